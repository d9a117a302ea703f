import csv
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from riskodds import RiskError, Rules, Scenario, load_map, load_scenario
from riskodds._advice.luck import luck_over
from riskodds._files.files import exported, log_in, scenario_in
from riskodds._files.text import decode
from riskodds._scenario.scenario import Holding
from tests.conftest import ROOT

CONQUEST = """[Map]
author=nobody

[Continents]
Höhen=3
 Low Lands = 2


[Territories]
; the summit only attacks downhill
Peak,10,10,Höhen,ledge, 12 ,Ledge,
Ledge,40,10,HÖHEN,12

12,40,50,low lands,Ledge,12
"""
DOMINATION = """; a comment
name Quirks
[files]
pic none.png

[continents]
Süd_West 2 #80ff8f
Nord 1 yellow

[countries]
1 Old_Town 1 10 10
2 3 1 40 10
7 3 2 40 50
8 Isle 2 90 50

[borders]
1 2 2  7\x20
2 1
7 2 8
8
"""
CLEAN = "territory,owner,armies,modifiers\nAlaska,Zoë,1200,\nAlberta,red,12,bunker wall\n"
POSITION = Scenario(
    {"Alaska": Holding("Zoë", 1200), "Alberta": Holding("red", 12, ["bunker", "wall"])}
)
guessing = pytest.mark.filterwarnings("ignore:.*was read as Windows-1252")


def saved(tmp_path, content):
    file = tmp_path / "sample.txt"
    file.write_bytes(content if isinstance(content, bytes) else content.encode())
    return file


@guessing
@pytest.mark.parametrize("encoding", ["latin-1", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_both_map_formats(tmp_path, encoding, newline):
    def read(text):
        board = load_map(saved(tmp_path, text.replace("\n", newline).encode(encoding)))
        return [(t.name, t.continent, t.borders) for t in board.territories]

    assert read(CONQUEST) == [
        ("Peak", "Höhen", ("Ledge", "12")),
        ("Ledge", "Höhen", ("12",)),
        ("12", "Low Lands", ("Ledge",)),
    ]
    assert read(DOMINATION) == [
        ("Old Town", "Süd West", ("3 (2)", "3 (7)")),
        ("3 (2)", "Süd West", ("Old Town",)),
        ("3 (7)", "Nord", ("3 (2)", "Isle")),
        ("Isle", "Nord", ()),
    ]


def test_a_one_way_border_is_kept():
    board = scenario_in(CONQUEST).map
    assert (
        Scenario({"Peak": Holding("a", 5)}, path=["peak", "ledge", "12"], map=board).campaign().win
        == 1
    )
    with pytest.raises(RiskError, match="one-way"):
        Scenario({"Ledge": Holding("a", 5)}, path=["Ledge", "Peak"], map=board)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            CONQUEST.replace("HÖHEN,12", "HÖHEN,Peek"),
            'line 12: The neighbour "Peek" .* Did you mean Peak',
        ),
        (CONQUEST.replace("HÖHEN", "Hills"), 'line 12: "Hills" is not under'),
        (CONQUEST + "peak,1,1,Höhen\n", "line 15: .*listed twice.*line 11"),
        (CONQUEST[: CONQUEST.index(",40,50") + 4], "line 14: .*cut short"),
        (CONQUEST[: CONQUEST.index("[Terr")], r"line 6: .*\[Territories\]"),
        (DOMINATION.replace("7 2 8", "7 2 9"), 'line 19: The neighbour "9"'),
        (DOMINATION.replace("Isle 2", "Isle 3"), "line 14: There is no continent 3"),
        (DOMINATION[: DOMINATION.index("7 2 8")], "line 18: .*cut short"),
        ("[Map]\n[Continents]\nc=1\n[Territories]\n" + "t,1,1,c\n" * 1001, "limit of 1,000"),
        (CLEAN, "not a map"),
        (b"\x89PNG\r\n\x1a\n", "looks like image/png"),
        (b"BM6\x10\x0e\x00\x00\x00\x00\x006\x00", "looks like image/bmp"),
        (b"PK\x03\x04", "a workbook"),
        (b"\n" * (5 * 2**20 + 1), "limit of 5 MB"),
        (b"", "empty"),
    ],
    ids=range(15),
)
def test_a_wrong_map_names_the_file_the_line_and_the_cause(tmp_path, content, message):
    with pytest.raises(RiskError, match=rf"sample\.txt: .*{message}"):
        load_map(saved(tmp_path, content))


@guessing
@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        *(CLEAN.replace(",", separator) for separator in (";", "\t", "|", " , ")),
        *(
            CLEAN.encode(name)
            for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
        ),
        CLEAN.replace("\n", "\r\n"),
        "sep=,\nFriday's \"big game\n,,\n" + CLEAN.replace("\nAlb", "\n\n,,,\nAlb"),
        "Notes,ARMIES ,Modifiers,Owner,Territory\nx,1200,,Zoë,alaska\n"
        ',12,"wall, bunker",red,ALBERTA\n,,,,Peru\n',
        CLEAN.replace("1200", '"1,200"').replace(",12,", ",12.0,"),
        CLEAN.replace("1200", "1 200").replace(",12,", ',"12" ,'),
        CLEAN.replace(",", ";").replace("1200", "1.200").replace(";12;", ";12,00;"),
        CLEAN.replace("1200,", "1200"),
        CLEAN.replace("1200,", "1200,none").replace("modifiers", "modifiers,Country,Player")
        + ",Total,1212\n",
        CLEAN.replace("1200", "1.200E+03").replace(",12,", ",1.20E+01,") + "Total,,1212,\n",
        f"```csv\n{CLEAN}```\n",
        "| territory | owner | armies | modifiers |\n|---|---|---|---|\n"
        "| Alaska | Zoë | 1,200 | |\n| Alberta | red | 12 | wall bunker |",
    ],
    ids=range(21),
)
def test_a_position_as_people_save_it(tmp_path, content):
    assert load_scenario(saved(tmp_path, content)) == POSITION


def test_one_player_in_two_cases_is_one_player():
    for spelling in ("RED", "red.", "\uff52\uff45\uff44"):
        assert scenario_in(f"{CLEAN}Peru,{spelling},1\n").holding("Peru").owner == "red"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN + "alaska,red,1\n", "line 4: Alaska is listed twice: here and on line 2"),
        (CLEAN + "Preu,red,1\n", "line 4: .*Did you mean Peru"),
        (CLEAN + "Peru,red", "line 4: .*cut short"),
        (CLEAN + "Peru,red,\n", "line 4: The armies cell is empty"),
        (CLEAN + "Peru,,3\n", "line 4: Armies need an owner"),
        (CLEAN + "Peru,red,2.5\n", "line 4: Armies must be a whole number"),
        (CLEAN + "Peru,red,1.2E+05\n", "line 4: Armies must be a number"),
        (CLEAN + "Peru,red,1.000\n", "line 4: .*Write 1000 or 1"),
        (CLEAN + 'Peru,"red,1\nSiam,red,1\n', "line 4: A quoted cell is never closed"),
        ("territory,owner,armies\nPeru,red,1,200\n", "line 2: This row has more cells"),
        ("territory,owner,armies,\nPeru,red,1,200\n", "line 2: 1,200 could be one number"),
        ("territory,owner,armies,Armies\n", "line 1: There are two armies columns"),
        ("territory,owner\nPeru,red\n", "line 1: The header has no armies column"),
        ("Dear Bob,\nhello\n", "No header row"),
        (CLEAN.encode("utf-16")[:-1], "cut short"),
    ],
    ids=range(15),
)
def test_a_wrong_position_names_the_file_the_line_and_the_cause(tmp_path, content, message):
    with pytest.raises(RiskError, match=rf"sample\.txt: .*{message}"):
        load_scenario(saved(tmp_path, content))


@pytest.mark.parametrize("name", ["=1+1", "+x", "-x", "@x", "'=x"])
def test_a_name_is_never_a_formula(name):
    scenario = Scenario({"Alaska": Holding(name, 2)})
    text = decode(exported(scenario, "csv").encode())
    assert list(csv.reader(text.splitlines()))[1][1] == "'" + name
    assert scenario_in(text) == scenario


SEEDS = [
    CONQUEST.encode(),
    DOMINATION.encode(),
    CLEAN.encode(),
    CLEAN.encode("utf-16"),
    (ROOT / "examples/game-log.csv").read_bytes()[:200],
    *(file.read_bytes() for file in sorted((ROOT / "tests/board/samples").iterdir())),
]
scraps = st.binary(max_size=3) | st.sampled_from(
    [*(bytes([c]) for c in b'",;\n[]{}=-0 .'), b"9" * 30, b"null", b"1e999", b"\\ud800"]
)


@settings(max_examples=8 * settings().max_examples)
@given(
    st.sampled_from(SEEDS),
    st.lists(st.tuples(st.floats(0, 1), st.integers(0, 12), scraps), min_size=1, max_size=4),
)
@pytest.mark.filterwarnings("ignore::riskodds.RiskWarning")  # A misspelt player may hold cards.
def test_a_mutated_file_loads_or_gets_our_own_error(data, mutations):
    for place, length, scrap in mutations:
        start = int(place * len(data))
        data = data[:start] + scrap + data[start + length :]
    with suppress(RiskError):
        assert luck_over(log_in(decode(data)), Rules()).players
    try:
        scenario = scenario_in(decode(data))
    except RiskError as error:
        message = str(error)
    else:
        message = str(scenario.map)
        assert scenario_in(exported(scenario, "json")) == scenario
    assert not set(message) & set("\x00\x07\x1b\x9b\r")
