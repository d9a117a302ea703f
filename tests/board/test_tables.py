"""Tables that could be misread: each is read rightly, refused or warned of."""

import pytest

from riskodds import RiskError, RiskWarning
from riskodds._files.files import scenario_in
from riskodds._files.log import parse_log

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
        NOTES + 'Siam,"blue,12,\nIndia,"red",2,\n',
        'notes,territory,owner,armies\n"big push,Siam,blue,12\n"safe",India,red,2\n',
    ],
    ids=range(5),
)
def test_a_stray_quote_is_refused(text, separator):
    with pytest.raises(RiskError, match="line 2: A quote opens here and runs on to line"):
        scenario_in(text.replace(",", separator))


def test_a_stray_quote_in_a_log_is_refused():
    with pytest.raises(RiskError, match="line 2: A quote opens here"):
        parse_log(LOG.replace("_left\n", "_left,notes\n").replace("0\n", '0,"ouch\n'))


def test_a_note_that_quotes_a_row_is_warned_of():
    with pytest.warns(RiskWarning, match="line 2: A quote opens here and runs on to line 3"):
        assert armies(NOTES + 'Siam,blue,12,"was\nSiam,red,2,"\n') == {"Siam": 12}


@pytest.mark.parametrize(
    "text",
    [
        NOTES + 'Siam,blue,12,"big push,\nthen India, China, and ""Ural""\n\n3 turns" \n',
        'notes,territory,owner,armies\n"big\npush",Siam,blue,12\n',
        "territory,owner,armies,score\nSiam,blue,12,200\nPeru,,,7\n",
        NOTES + "Siam,blue,12, 200\n",
        "territory,owner,armies,modified,mode,discards,mods\nSiam,blue,12,today,x,2,\n",
        NOTES + "Siam,blue,12,\nGrand total,-,12,\n",
    ],
    ids=range(6),
)
def test_an_innocent_table_gets_no_warning(text):
    assert armies(text) == {"Siam": 12}


@pytest.mark.parametrize("heading", ["mods", "Mod", "modifers", "card", "crads", "Cards held"])
def test_a_heading_close_to_an_optional_one(heading):
    with pytest.warns(RiskWarning, match=f'line 1: The column "{heading}" is passed over'):
        scenario_in(f"territory,owner,armies,{heading}\nSiam,blue,12,capital\n")


@pytest.mark.parametrize(
    ("heading", "word"),
    [("capital", "capital"), ("Is blocked?", "blocked"), ("Walls", "wall"), ("zombies", "zombies")],
)
def test_a_modifier_with_a_column_of_its_own(heading, word):
    table = f"territory,owner,armies,modifiers,{heading}\nSiam,blue,12,,"
    with pytest.warns(RiskWarning, match=f'write {word} in a column headed "modifiers"'):
        scenario_in(table + "yes")
    assert armies(table + "FALSE") == {"Siam": 12}


def owned(many, one):
    rows = [f"{name},{many},1" for name in ("Siam", "India", "China")]
    return scenario_in("\n".join(["territory,owner,armies", *rows, f"Peru,{one},1"]))


@pytest.mark.parametrize("names", ["red rde", "Bob Bobb", "yellow yelow", "Grün gruen"])
def test_a_slip_in_an_owner_s_name(names):
    with pytest.warns(RiskWarning, match=f"line 5: .* Did you mean {names.split()[0]}"):
        owned(*names.split())


@pytest.mark.parametrize("names", ["Tim Tom", "blue bleu", "p1 p10", "p12 p21", "red Red", "a ab"])
def test_names_that_are_only_alike_get_no_warning(names):
    assert owned(*names.split()).position.armies("Peru") == 1


def test_a_neutral_in_another_language():
    with pytest.warns(RiskWarning, match='"neutre" is read as a player'):
        owned("bleu", "neutre")


@pytest.mark.parametrize("heading", ["die", "dcie", "dice_type"])
def test_a_heading_close_to_dice(heading):
    with pytest.warns(RiskWarning, match='head it "dice"'):
        parse_log(LOG.replace("_left\n", f"_left,{heading}\n").replace("0\n", "0,balanced\n"))


def test_a_thousands_comma_that_runs_into_a_note():
    with pytest.warns(RiskWarning, match="line 2: 1,200 is read as two cells"):
        scenario_in(NOTES + "Alaska,a,1,200\nPeru,b,3,safe\n")


@pytest.mark.parametrize("names", ["Total,-", "TOTALS:,all", "-,Sum", "Total,Total", "Subtotal,"])
def test_a_total_is_no_battle(names):
    assert len(parse_log(f"{LOG}{names},18,8,12,0\n")) == 2


@pytest.mark.parametrize("row", ["Total,2 battles,18,8,12,0", "Yhteensä,-,18,8,12,0"])
def test_what_may_be_a_total_is_warned_of(row):
    with pytest.warns(RiskWarning, match="line 4: .* If this row is a total"):
        parse_log(LOG + row)


def test_a_player_may_be_called_total():
    assert [battle.attacker for battle in parse_log(LOG.replace("a,", "Total,"))] == ["Total", "b"]


def test_a_header_alone_is_refused():
    with pytest.raises(RiskError, match="a header and no territories"):
        scenario_in(NOTES + ",,,\n")
