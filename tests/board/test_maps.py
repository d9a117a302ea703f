import json
import math
import re
from itertools import combinations

import pytest

from riskodds import RiskError, RiskWarning, Scenario, load_map
from riskodds._api.page.layout import GAP, laid_out
from riskodds._board.map import Continent, Map, Territory
from riskodds._core.errors import noting
from riskodds._files.files import exported, map_in, scenario_in

CONQUEST = "[Map]\n\n[Continents]\nMoor=2\n\n[Territories]\nFen,1,1,Moor,Tor\nTor,9,9,Moor,Fen\n"
DOMINATION = (
    "[continents]\nMoor 2\nVale 3\n\n[countries]\n1 Fen 1 40 7\n2 Tor 1 9 9\n\n"
    "[borders]\n1 2\n2 1\n"
)
GRAPH = '{"1":{"name":"Fen","links":{"2":"Tor"}},"2":{"name":"Tor","links":{"1":"Fen"}}}'


def countries(first, second="2 Tor 1 9 9"):
    return DOMINATION.replace("1 Fen 1 40 7\n2 Tor 1 9 9", f"{first}\n{second}")


def first(text):
    territory = map_in(text).territories[0]
    return territory.name, territory.continent, territory.point


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (countries("1 Fen 1", "2 Tor 1"), ("Fen", "Moor", None)),
        (countries("1 Fen 2"), ("Fen", "Vale", None)),
        (countries("1 Old Fen 2", "2 Tor 1"), ("Old Fen", "Vale", None)),
        (countries("1 Area 1 2", "2 Area 2 1"), ("Area 1", "Vale", None)),
        (countries("1 Area 1 2 7 0", "2 Area 2 1 9 9"), ("Area 1", "Vale", (7, 0))),
        (countries("1 Area 51 2 7 0"), ("Area 51", "Vale", (7, 0))),
        (countries("1 The 2 Fens 1 7 0"), ("The 2 Fens", "Moor", (7, 0))),
        (CONQUEST.replace("1,1,", "").replace("9,9,", ""), ("Fen", "Moor", None)),
        (CONQUEST.replace("1,1,", ",,"), ("Fen", "Moor", None)),
        (CONQUEST.replace("Moor", "1"), ("Fen", "1", (1, 1))),
        (CONQUEST.replace("Moor", "E=mc2"), ("Fen", "E=mc2", (1, 1))),
        (CONQUEST.replace("\n", ",,\n"), ("Fen", "Moor", (1, 1))),
        (GRAPH, ("Fen", "World", None)),
        (GRAPH.replace('{"2":"Tor"}', '[1, 2, "2"]'), ("Fen", "World", None)),
        (GRAPH.replace("Tor", "Fen"), ("Fen (1)", "World", None)),
    ],
)
def test_ordinary_maps(text, expected):
    assert first(text) == expected
    scenario = scenario_in(text)
    assert [len(territory.borders) for territory in scenario.map.territories] == [1, 1]
    assert scenario_in(exported(scenario, "json")) == scenario


@pytest.mark.parametrize("spare", ["0", "junk", "1 1", "5 junk"])
def test_what_follows_a_point_is_passed_over(spare):
    with pytest.warns(RiskWarning, match=f'line 6: "{spare}" after the X and Y of Fen'):
        assert first(countries(f"1 Fen 1 2 7 {spare}")) == ("Fen", "Moor", (2, 7))


def test_bonuses():
    for text in (CONQUEST.replace("=2", "=+2"), DOMINATION.replace("Moor 2", "Moor +2 red")):
        assert map_in(text).continents[0] == Continent("Moor", 2)
    assert map_in(DOMINATION.replace("Moor 2", "Zone 1 +2")).continents[0] == Continent("Zone 1", 2)
    with pytest.warns(RiskWarning, match="If the bonus is 5, write Zone_1 5"):
        map_in(DOMINATION.replace("Moor 2", "Zone 1 5"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CONQUEST.replace("nents]", "nent]"), r"line 3: .*Did you mean \[Continents\]"),
        (CONQUEST.replace("nents]", "nents"), r"line 3: .*Did you mean \[Continents\]"),
        (CONQUEST[7:].replace("ories", "ory"), r"line 4: .*Did you mean \[Territories\]"),
        (DOMINATION.replace("countries", "contries"), r"line 5: .*Did you mean \[countries\]"),
        (DOMINATION.replace("borders", "boarders"), r"line 9: .*Did you mean \[borders\]"),
        (CONQUEST.replace("[Continents]", ""), r"no section \[Continents\]"),
        (CONQUEST.replace("Moor=2", ""), r"nothing under \[Continents\]"),
        (CONQUEST.replace("=2", "=2=3"), 'line 4: "Moor=2=3" has more than one "="'),
        (CONQUEST.replace("=2", "==2"), 'line 4: .* more than one "="'),
        (CONQUEST.replace("Moor,Tor", "Moor,Tor,Mere"), 'line 7: The neighbour "Mere"'),
        (CONQUEST.replace("Moor,Fen\n", "Moor,Fen,Mere"), 'line 8: The neighbour "Mere"'),
        (CONQUEST.replace("Moor,Tor", "Moor,Torr"), "line 7: .*Did you mean Tor"),
        (CONQUEST.replace("1,1,Moor", "Mor"), "line 7: .*Did you mean Moor"),
        (CONQUEST.replace("1,1,Moor,Tor", "1"), "line 7: Expected NAME,X,Y"),
        (DOMINATION.replace("1 2\n", "1 2 3\n"), 'line 10: The neighbour "3"'),
        (DOMINATION.replace("1 2\n", ""), "no line for Fen"),
        (countries("1 Fen 1 40"), "line 6: Expected NUMBER NAME"),
        (countries("1 Fen 1 x 1"), "line 6: X must be a number"),
        (GRAPH.replace('{"2":"Tor"}', '{"3":"Mere"}'), 'territory "1": The link "3"'),
        (GRAPH.replace('"name":"Tor",', ""), 'territory "2": Expected .*"name"'),
        (GRAPH.replace('{"2":"Tor"}', "[[]]"), "A link must be text"),
    ],
)
def test_a_whole_file_is_blamed_for_its_own_fault(text, message):
    with pytest.raises(RiskError, match=message) as error:
        map_in(text)
    assert "cut short" not in str(error.value)


def classic_as(style):
    board = load_map()
    if style == "conquest":
        continents = [f"{c.name}={c.bonus}" for c in board.continents]
        rows = [",".join([t.name, "10,10", t.continent, *t.borders]) for t in board.territories]
        return "\n".join(["[Continents]", *continents, "[Territories]", *rows])
    at = {
        p.name: str(n) for ps in (board.territories, board.continents) for n, p in enumerate(ps, 1)
    }
    continents = [f"{c.name} {c.bonus} red" for c in board.continents]
    rows = [f"{at[t.name]} {t.name} {at[t.continent]} 10 10" for t in board.territories]
    borders = [" ".join(map(at.get, (t.name, *t.borders))) for t in board.territories]
    return "\n".join(["[continents]", *continents, "[countries]", *rows, "[borders]", *borders])


@pytest.mark.parametrize("style", ["conquest", "domination"])
def test_a_map_that_is_cut_short_is_told_so(style):
    text = classic_as(style)
    assert len(map_in(text).territories) == 42
    line_ends = (found.end() for found in re.finditer("\n", text))
    for end in {*range(15, len(text), 41), *range(len(text) - 40, len(text)), *line_ends}:
        with noting() as said:
            try:
                map_in(text[:end])
            except RiskError as error:
                said = [str(error)]
        assert "cut short" in "".join(said), text[:end][-60:]


def test_a_map_in_pieces_is_warned_of_only_as_a_map_file():
    with pytest.warns(RiskWarning, match="not connected: no borders lead from Fen to Mere"):
        board = map_in(CONQUEST + "Mere,20,20,Moor\n")
    saved = exported(Scenario(map=board), "json")
    assert map_in(saved) == board
    for text in (json.dumps(json.loads(saved)["map"]), GRAPH[:-1] + ',"3":{"name":3,"links":{}}}'):
        with pytest.warns(RiskWarning, match="not connected"):
            map_in(text)


def graph(size, is_border):
    borders = [
        tuple(str(b) for b in range(size) if a != b and is_border(a, b)) for a in range(size)
    ]
    territories = tuple(Territory(str(a), "All", borders[a]) for a in range(size))
    return Map(territories, (Continent("All", 0),))


@pytest.mark.parametrize(
    "board",
    [
        load_map(),
        graph(1, min),
        graph(2, max),
        graph(30, max),
        graph(30, lambda a, b: a == 0),
        graph(30, lambda a, b: b == a + 1),
        graph(30, lambda a, b: a // 4 == b // 4),
        graph(30, lambda a, b: False),
    ],
    ids=["classic", "one", "two", "complete", "star", "chain", "islands", "dust"],
)
def test_a_layout_gives_every_territory_room(board):
    points = laid_out(board)
    assert list(points) == [territory.name for territory in board.territories]
    assert all(math.dist(a, b) >= GAP for a, b in combinations(points.values(), 2))
    assert points == laid_out(board)


def test_a_layout_keeps_neighbours_and_continents_close():
    board = load_map()
    points = laid_out(board)
    for one in board.territories:
        gaps = {
            t: math.dist(points[one.name], points[t.name]) for t in board.territories if t != one
        }
        assert min(gaps, key=gaps.get).continent == one.continent
        assert all(gaps[board.territory(name)] < 6 * GAP for name in one.borders)
