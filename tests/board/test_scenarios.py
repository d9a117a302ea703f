import base64
import json
import os
import zlib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from riskodds import (
    IllegalMoveError,
    RiskError,
    Rules,
    Scenario,
    Tactics,
    UnreadableError,
    campaign,
    load_map,
    load_scenario,
    save_scenario,
    scenario_link,
)
from riskodds._board.map import Continent, Map, Territory, split_names
from riskodds._files.files import exported, scenario_in
from riskodds._files.tables.row import says_nothing
from riskodds._files.text import decode
from riskodds._scenario.scenario import Holding
from tests import strategies
from tests.conftest import ROOT

SAMPLES = Path(__file__).parent / "samples"
BOARD = load_map()
HELD = {"Alaska": Holding("gray", 9), "Kamchatka": Holding("gray", 1), "Alberta": Holding("red", 2)}


def test_the_classic_board():
    links = {(t.name, other) for t in BOARD.territories for other in t.borders}
    assert (len(BOARD.territories), len(links) // 2, len(BOARD.continents)) == (42, 83, 6)
    assert links == {(b, a) for a, b in links}


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("QUÉBEC", "Quebec"),
        ("north-west territory", "Northwest Territory"),
        ("NW Territory", "Northwest Territory"),
        ("Western U.S.", "Western United States"),
        ("kam", "Kamchatka"),
        ("newguinea", "New Guinea"),
    ],
)
def test_names_as_people_type_them(typed, name):
    assert BOARD.territory(typed).name == name


@pytest.mark.parametrize(
    ("typed", "message"),
    [("Ontaria", "Did you mean Ontario"), ("Ind", "India or Indonesia"), ("", "no territory")],
)
def test_names_that_match_nothing_or_too_much(typed, message):
    with pytest.raises(RiskError, match=message):
        BOARD.territory(typed)


def test_a_whole_name_wins_over_splitting_at_commas():
    board = Map(
        tuple(Territory(n, "c", ()) for n in ("Paris", "Texas", "Paris, Texas")),
        (Continent("c", 1),),
    )
    assert split_names(board, ["paris,texas", "Texas, Paris", "Texas,Paris, Texas"]) == [
        "Paris, Texas",
        "Texas",
        "Paris",
        "Texas",
        "Paris, Texas",
    ]


@pytest.mark.parametrize(
    ("path", "message"),
    [
        (["Peru", "Brazil"], "Peru is empty"),
        (
            ["Alaska", "Ontario"],
            "Alaska does not border Ontario. From Alaska you can attack Alberta or North",
        ),
        (["Alaska", "Kamchatka"], "gray's own territory"),
        (["Alaska", "Alberta", "Ontario", "Alberta"], "already on the path"),
    ],
)
def test_illegal_paths(path, message):
    with pytest.raises(IllegalMoveError, match=message):
        Scenario(HELD, path=path)


def test_the_example_gives_the_same_odds_as_its_numbers():
    odds = load_scenario(ROOT / "examples/north-america.json").campaign()
    assert odds.win == campaign(10, [1, 1, 3, 1, 2, 1, 1]).win
    assert odds.stages[2].name == "Ontario"


@pytest.mark.parametrize("name", ["format-1.json", "format-1.link"])
def test_format_1_opens_whole(name):
    """These samples were released. They must open like this in every later version."""
    scenario = load_scenario(SAMPLES / name)
    assert dict(scenario.territories) == {
        "Höhe": Holding("Zoë", 14),
        "Tal": Holding("red", 3, ["bunker", "defend-low-1"]),
        "See": Holding(None, 0, ["wall"]),
    }
    assert (scenario.path, scenario.tactics) == (("Höhe", "Tal", "See"), Tactics(leave=2))
    assert scenario.rules == Rules(
        modifiers=["zombies"],
        dice="balanced-3.3",
        attack_dice=2,
        defend_dice=1,
        attack_faces=[8, 6, 6],
        defend_faces=[8, 8],
    )
    assert scenario.map.territories[0] == Territory("Höhe", "Land", ("Tal",), (10, 20))
    assert scenario.map.continents == (Continent("Land", 2),)


owners = st.text(st.sampled_from("=+-@'\" ,;|\t\n<é王aA.1\x1b"), min_size=1, max_size=6).filter(
    str.split
)
holdings = st.dictionaries(
    st.sampled_from([territory.name for territory in BOARD.territories]),
    st.builds(
        Holding,
        owners.filter(lambda name: not says_nothing(name.strip())),
        st.integers(0, 10**6),
        strategies.modifiers,
    ),
    max_size=8,
)


@pytest.mark.filterwarnings("ignore:.*cannot be worked out")  # Modifiers may add up to six dice.
@given(holdings, strategies.rules(), strategies.tactics)
def test_a_scenario_reads_back_as_written(held, rules, tactics):
    scenario = Scenario(held, rules=rules, tactics=tactics)
    assert scenario_in(exported(scenario, "json")) == scenario
    assert load_scenario("http://127.0.0.1:8042/" + scenario_link(scenario)) == scenario


@pytest.mark.filterwarnings("ignore:.*a player of their own")  # Two names may be nearly alike.
@given(holdings, st.sampled_from(["csv", "tsv"]))
def test_a_position_reads_back_as_written(held, kind):
    assert scenario_in(decode(exported(Scenario(held), kind).encode())) == Scenario(held)


def link_of(data):
    return "#s1=" + base64.urlsafe_b64encode(zlib.compress(data)).decode()


def test_a_link_may_have_a_zlib_header():
    assert load_scenario(link_of(b'{"format": 1, "territories": {}}')) == Scenario()


@pytest.mark.parametrize(
    ("link", "message"),
    [
        (scenario_link(Scenario(HELD))[:-9], "damaged"),
        ("#s1=é!", "damaged"),
        ("#s5=abc", "newer format"),
        (link_of(b" " * 10**7), "limit of 5 MB"),
    ],
    ids=["cut", "garbled", "newer", "huge"],
)
def test_broken_links(link, message):
    with pytest.raises(UnreadableError, match=message):
        load_scenario(link)


def text_of(**keys):
    return json.dumps({"format": 1, "territories": {"Peru": {"owner": "a", "armies": 3}}} | keys)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"format": 1,\n "territories": {]}', "line 2, column 18: This is not valid JSON"),
        ('{"format": 1, "territories": {},}', "comma after the last item"),
        ('{"format": 1, "territories": {', "cut short"),
        ('{"format": 1, "format": 1}', "listed twice"),
        ('{"territories": {}}', '"format" is missing'),
        ('{"a":' * 100_000, "nested too deeply"),
        (text_of(format=5, novelty=1), "newer format, 5"),
        (text_of(tactic={}), "Did you mean tactics"),
        (
            text_of(territories={"Peru": {"owner": "a", "armys": 3}}),
            r"territories\.Peru: .*Did you mean armies",
        ),
        (
            text_of(territories={"Peru": {"owner": "a", "armies": True}}),
            r"Peru\.armies: Expected a whole number, not true",
        ),
        (
            text_of(territories={"Peru": {"owner": "a", "armies": -1}}),
            "Peru: Armies cannot be negative",
        ),
        (text_of(territories={"Peru": {"armies": 1}}), "Peru: Armies need an owner"),
        (
            text_of(territories={"Perú": {"armies": 0}, "peru": {"armies": 0}}),
            "Peru is listed twice",
        ),
        (text_of(territories={"Peruu": {"armies": 0}}), "territories: .*Did you mean Peru"),
        (text_of(path=["Peru", "Siam"]), "path: Peru does not border Siam"),
        (text_of(rules={"modifiers": ["bunkr"]}), "rules: .*Did you mean bunker"),
        (text_of(tactics={"attack_while": "3"}), r'tactics: .*Did you mean "3\+"'),
    ],
    ids=range(17),
)
def test_a_broken_scenario_names_the_place_and_the_cause(tmp_path, text, message):
    (tmp_path / "game.json").write_text(text)
    with pytest.raises(RiskError, match=rf"game\.json: .*{message}"):
        load_scenario(tmp_path / "game.json")


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    file = tmp_path / "game.json"
    save_scenario(Scenario(HELD), file)

    def full_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(RiskError, match="No space left"):
        save_scenario(Scenario(), file)
    assert load_scenario(file) == Scenario(HELD)
    assert list(tmp_path.iterdir()) == [file]
