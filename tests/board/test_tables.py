"""Tables that could be misread: each is read rightly, refused or warned of."""

import pytest

from riskodds import RiskError
from riskodds._files.files import log_in, scenario_in

NOTES = "territory,owner,armies,notes\n"
LOG = "attacker,defender,attackers,defenders,attackers_left,defenders_left\n"
LOG += "a,b,9,4,6,0\nb,a,9,4,6,0\n"


def armies(text):
    return {name: held.armies for name, held in scenario_in(text).territories.items()}


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize(
    "text",
    [
        NOTES + 'Siam,blue,12,"big push\nIndonesia,green,14,\nIndia,red,2,"safe"\n',
        NOTES + 'Siam,blue,12,"big push\nIndia,red,2,"safe"\n',
        NOTES + 'Siam,blue,12,"big push\nPeru,,,"free"\n',
        NOTES + 'Siam,blue,12,"\nIndia,red,2,"\n',
        NOTES + 'Siam,"blue,12,\nIndia,"red",2,\n',
        'notes,territory,owner,armies\n"big push,Siam,blue,12\n"safe",India,red,2\n',
    ],
    ids=range(6),
)
def test_a_stray_quote_is_refused(text, separator):
    with pytest.raises(RiskError, match="line 2: A quote opens here and runs on to line"):
        scenario_in(text.replace(",", separator))


def test_a_stray_quote_in_a_log_is_refused():
    with pytest.raises(RiskError, match="line 2: A quote opens here"):
        log_in(LOG.replace("_left\n", "_left,notes\n").replace("0\n", '0,"ouch\n'))


@pytest.mark.parametrize(
    "text",
    [
        NOTES + 'Siam,blue,12,"big push,\nthen India, China, and ""Ural""\n\n3 turns" \n',
        'notes,territory,owner,armies\n"big\npush",Siam,blue,12\n',
        "territory,owner,armies,score\nSiam,blue,12,200\nPeru,,,7\n",
        NOTES + "Siam,blue,12,20\n",
        "territory,owner,armies,modified,mode,discards,mods\nSiam,blue,12,today,x,2,\n",
        NOTES + "Siam,blue,12,\nGrand total,-,12,\n",
    ],
    ids=range(6),
)
def test_an_innocent_table_gets_no_warning(text):
    assert armies(text) == {"Siam": 12}


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("crads", "3"),
        ("Cards traded", "3"),
        ("My hand", "wild"),
        ("Captial", "x"),
        ("Capital city", "yes"),
    ],
)
def test_a_heading_that_is_only_close_to_one_of_ours_is_refused(heading, cell):
    with pytest.raises(RiskError, match=f'line 2: "{cell}" is under "{heading}"'):
        scenario_in(f"territory,owner,armies,{heading}\nSiam,blue,12,{cell}\n")


@pytest.mark.parametrize("yes", ["yes", "Y", "x", "1", "1.0", "TRUE", "WAHR", "\u2713"])
@pytest.mark.parametrize(
    ("heading", "name"),
    [("capital", "capital"), ("Has bunker?", "bunker"), ("Walls", "wall"), ("zombies", "zombies")],
)
def test_a_modifier_with_a_column_of_its_own(heading, name, yes):
    rows = [f"Siam,a,1,,{yes}", f"Peru,a,1,{name},{yes}", "Ural,a,1,,FALSE", "China,a,1,,-"]
    found = scenario_in("\n".join([f"territory,owner,armies,mods,{heading}", *rows]))
    assert [held.modifiers for held in found.territories.values()] == [(name,), (name,), (), ()]


@pytest.mark.parametrize(
    "table", ["Is blocked?\nSiam,,,x", "blizzard\nSiam,,0,1", "\nSiam,blocked,"]
)
def test_ways_to_say_blocked(table):
    assert scenario_in(f"territory,owner,armies,{table}").holding("Siam").blocked


@pytest.mark.parametrize("cell", ["maybe", "2", "Bangkok"])
def test_a_modifier_s_cell_is_yes_or_no(cell):
    with pytest.raises(RiskError, match=f'line 2: The capital cell is "{cell}"'):
        scenario_in(f"territory,owner,armies,capital\nSiam,a,1,{cell}")


def log_with(heading, cell):
    return log_in(LOG.replace("_left\n", f"_left,{heading}\n").replace("0\n", f"0,{cell}\n"))


def test_a_log_s_other_columns():
    assert log_with("Capital", "x")[0].modifiers == ("capital",)
    assert log_with("dice_type", "balanced")[0].dice == "balanced-3.3"
    assert log_with("Attacker dice", "6 5 3")[0].dice is None


def owned(many, one):
    rows = [f"{name},{many},1" for name in ("Siam", "India", "China")]
    return scenario_in("\n".join(["territory,owner,armies", *rows, f"Peru,{one},1"]))


@pytest.mark.parametrize("names", ["red rde", "Bob Bobb", "yellow yelow", "Grün gruen"])
def test_a_slip_in_an_owner_s_name(names):
    with pytest.raises(RiskError, match=f"line 5: .* Did you mean {names.split()[0]}"):
        owned(*names.split())


@pytest.mark.parametrize("names", ["Tim Tom", "p1 p10", "p12 p21", "red Red", "a ab"])
def test_names_that_are_only_alike_get_no_warning(names):
    assert owned(*names.split()).position.armies("Peru") == 1


def test_a_neutral_in_another_language():
    assert owned("bleu", "neutre").position.players == ("bleu",)


@pytest.mark.parametrize("names", ["gray grey", "Grey GRAY", "darkgray DarkGrey"])
def test_gray_and_grey_are_one_player(names):
    assert owned(*names.split()).position.players == (names.split()[0],)


@pytest.mark.parametrize("nobody", ["-", "\u2014", "?", "none", "N/A", "NA", "Nobody", "empty"])
def test_nobody_is_no_player(nobody):
    assert armies(f"{NOTES}Siam,{nobody},0\nPeru,{nobody},-") == {"Siam": 0}
    with pytest.raises(RiskError, match=r'line 2: Armies need an owner.*"neutral"'):
        scenario_in(f"{NOTES}Siam,{nobody},3")


def test_a_thousands_comma_that_runs_into_a_note():
    with pytest.raises(RiskError, match="line 2: 1,200 could be one number or two cells"):
        scenario_in(NOTES + "Alaska,a,1,200\nPeru,b,3,safe\n")


@pytest.mark.parametrize("names", ["Total,-", "TOTALS:,all", "-,Sum", "Total,Total", "Subtotal,"])
def test_a_total_is_no_battle(names):
    assert len(log_in(f"{LOG}{names},18,8,12,0\n")) == 2


@pytest.mark.parametrize("row", ["Total,2 battles,18,8,12,0", "Yhteensä,kaikki,18,8,12,0"])
def test_what_may_be_a_total_is_refused(row):
    with pytest.raises(RiskError, match=r"line 4: .* If this row is a total"):
        log_in(LOG + row)


def test_a_player_may_be_called_total():
    assert [battle.attacker for battle in log_in(LOG.replace("a,", "Total,"))] == ["Total", "b"]


def test_a_header_alone_is_refused():
    with pytest.raises(RiskError, match="a header and no territories"):
        scenario_in(NOTES + ",,,\n")
