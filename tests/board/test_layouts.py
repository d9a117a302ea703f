"""The ways that people lay out a position and its hands. A slash here ends a line."""

import pytest

from riskodds import RiskError, RiskWarning, Rules, Scenario, Tactics, load_map
from riskodds._files.files import exported, scenario_in
from riskodds._files.text import decode
from tests.conftest import ROOT

HEADER = "territory,owner,armies"
BOARD = {"Alaska": {"owner": "red", "armies": 5}, "Alberta": {"owner": "blue", "armies": 3}}
ROWS = "Alaska,red,5/Alberta,blue,3"


def read(text):
    return scenario_in(text.replace("/", "\n"))


@pytest.mark.parametrize(
    "text",
    [
        f"Region,Player,Troops/{ROWS}",
        f"Territory name,Held by,Number of armies/{ROWS}",
        "Region,Territory,Owner,Armies/North America,Alaska,red,5/,Alberta,blue,3",
        f"{HEADER}/North America/Alaska,red,5/ASIA (+7),,/== Europa ==/Alberta,blue,3",
        f"Continent,{HEADER}/North America/,Alaska,red,5/,Alberta,blue,3",
        f"{HEADER}/Alaska,red,5//armies,territory,owner/3,Alberta,blue",
        f"{HEADER},,territory 2,owner 2,armies 2/Alaska,red,5,,Alberta,blue,3",
        f"{HEADER},{HEADER}/Alaska,red,5/,,,Alberta,blue,3",
        f"{HEADER},territory.1,owner.1,armies.1/Alaska,red,5,Alberta,blue,3/Total,,5,Total,,3",
        f"Friday,,,,{HEADER}/{HEADER},,Alaska,red,5/Alberta,blue,3",
        "Territory,Red,Blue/Alaska,5,/Alberta,,3".lower(),
        "Friday/#,Continent,Land,red,blue,green,Total,Notes/1,NA,Alaska,5,0,-,5,hm/2,,Alberta,,3",
        "territory;red armies;blue armies/North America/Alaska;5;/Alberta;;3/Total;5;3",
        ROWS,
        f"sep=,/Friday's game//{ROWS}",
        ROWS.replace(",", "\t"),
        "North America/Alaska;5;red/Alberta;3;blue",
        "red,Alaska,5/blue,Alberta,3",
        "Alaska: red 5/Alberta: blue 3",
        "Alaska: red, 5/Alberta, blue 3",
        "alaska red 5, alberta 3 blue",
        "# Friday/North America:/- Alaska - red - 5/- Alberta (blue) 3 armies/Peru:",
        "1. Alaska = red 5/2. Alberta = blue 3",
    ],
)
def test_one_position_in_many_layouts(text):
    assert read(text) == Scenario(BOARD)


@pytest.mark.parametrize(
    ("text", "owners"),
    [
        ("green,Alaska,5", ["green"]),
        ("Territory,Player 1,Player 2/Alaska,5,/Alberta,,3", ["Player 1", "Player 2"]),
        (f"{HEADER},notes/Alaska,Player 1,5,cards/Alberta,Player 2,3", ["Player 1", "Player 2"]),
        ("Alaska: Robert 5/Alberta: Rob 3/Peru: al 1", ["Robert", "Rob", "al"]),
        ("Alaska: green 5, Peru 2/Alberta: 3 Mary Ann", ["green", "green", "Mary Ann"]),
    ],
)
def test_owners_are_as_written(text, owners):
    assert [held.owner for held in read(text).territories.values()] == owners


@pytest.mark.parametrize(
    "text",
    [
        "Peru,red,2,capital/Ural,,,blocked/Siam,,0",
        "Peru: red 2 capital/Ural: blocked/Siam: empty",
        "Territory,red,blue,Capital,Blocked/Peru,2,,x/Ural,,,,x/Siam,0,0",
    ],
)
def test_every_layout_has_modifiers_and_blocked_and_empty_territories(text):
    peru = {"owner": "red", "armies": 2, "modifiers": ["capital"]}
    assert read(text) == Scenario({"Peru": peru, "Ural": {"blocked": True}, "Siam": {"armies": 0}})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{HEADER},{HEADER}/Peru,a,1,Peru,b,2", "line 2: Peru is listed twice"),
        (f"{HEADER},,territory 2,armies 2/Peru,a,1,,Siam,2", "two territory columns"),
        (f"{HEADER},,,,/Peru,a,1,,Siam,b,2", 'line 2: "Siam" seems to be in a second table'),
        (f"{HEADER}/Asia,red,5", "line 2: Asia is a continent"),
        ("Territory,Red,Blue/Alaska,5,2", "line 2: Red and Blue have armies in this row"),
        ("Territory,Red,Blue/Alaska,x,", "line 2: The armies under Red must be a number"),
        ("Territory,Side,Strength/Alaska,red,5", "The armies under Side must be a number"),
        ("Territory,Strength/Alaska,5", "line 1: The header has no owner or armies column"),
        ("Alaska,red,1,200", "line 1: 1,200 could be one number"),
        ("Alaska,1,5", 'line 1: Name a territory before "5"'),
        ("Alaska: red 5/Alberta: blue", "line 2: The armies cell is empty"),
        ("Alaska: red 5/Alberta: 3", "line 2: Armies need an owner"),
        ("Alaska: red 5/Alaska: red 3", "line 2: Alaska is listed twice"),
        ("Alaska: red 5/Albreta: red 3", "line 2: .*Did you mean Alberta"),
        ("Alaska: red 1,200", 'line 1: Name a territory before "200"'),
        pytest.param("Peru " * 801, "line 1: .*limit of 4,000 characters", id="long line"),
        pytest.param(HEADER + "/a" * 20_000, "limit of 20,000 rows", id="long table"),
        ("Alaska: red +5", "line 1: Give the armies with no sign"),
        ("Green:/Alaska 5", 'line 1: Name a territory before "Green"'),
    ],
)
def test_an_unclear_layout_is_refused(text, message):
    with pytest.raises(RiskError, match=message):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        f"{HEADER},,player,cards/Alaska,red,5,,blue,5/Alberta,blue,3,,red,1",
        f"{HEADER},player,cards/Alaska,red,5,blue,5/Alberta,blue,3,red,1/,,,Total,6",
        f"{HEADER},,Name,Hand/Alaska,red,5,,blue,5/Alberta,blue,3/,,,,red,1",
        f"{HEADER},,player,territories,cards/Alaska,red,5,,blue,1,5/Alberta,blue,3,,red,1,1",
        f"{HEADER},,player,cards/Alaska,red,5,,blue,5/Alberta,blue,3,,red,1/Total,,8,,,6",
        f"player,cards,{HEADER}/blue,5,Alaska,red,5/red,1,Alberta,blue,3",
        f"{HEADER}/Alaska,red,5,,player,cards/Alberta,blue,3,,red,1/,,,,blue,5",
        f"{HEADER}/{ROWS}//Player,Cards/Blue,5/Red,1/green,0",
        f"Player,Cards/blue,5/red,1//{HEADER}/{ROWS}",
        f"{HEADER},colour,cards/Alaska,red,5,crimson,1/Alberta,blue,3,navy,5",
        *(
            f"{HEADER},{heading}/Alaska,red,5,1/Alberta,blue,3,5"
            for heading in [
                "Hand",
                "Spoils",
                "Card count",
                "Cards in hand",
                "No. of cards",
                "# cards",
            ]
        ),
    ],
)
def test_hands_go_to_their_own_players(text):
    assert read(text) == Scenario(BOARD, cards={"red": 1, "blue": 5})


def with_cards(*cells):
    rows = (
        f'{name},red,1,"{cell}"' for name, cell in zip(["Peru", "Siam", "Ural"], cells, strict=True)
    )
    return "/".join([f"{HEADER},cards", *rows])


@pytest.mark.parametrize(
    ("text", "hand"),
    [
        (
            with_cards("3 (infantry, infantry, cavalry)", "", ""),
            ("infantry", "infantry", "cavalry"),
        ),
        (with_cards("infantry", "wild", "infantry"), ("infantry", "infantry", "wild")),
        (with_cards("cavalry", "", "cavalry"), ("cavalry", "cavalry")),
        (with_cards("inf wild", "wild, inf", "inf wild"), ("infantry", "wild")),
        (with_cards("0", "3", "3"), 3),
        (with_cards("1", "1", "1") + "/Japan,blue,1,4/China,blue,1,4", 1),
    ],
)
def test_a_hand_over_several_rows(text, hand):
    assert read(text).cards["red"] == hand


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (with_cards("lots", "", ""), 'line 2: cards: There is no kind of card called "lots"'),
        (f"{HEADER},,player,infantry/Alaska,red,5,,red,2", '"2" is under "infantry"'),
        (with_cards("40", "", ""), "line 2: .*past the limit of 30"),
        (with_cards("2", "3", ""), 'line 3: red has "3" here and "2" on line 2'),
        (with_cards("1", "1", ""), "could be one hand or parts of one"),
        (with_cards("cavalry", "cavalry", "cavalry"), "could be one hand or parts of one"),
        (with_cards("inf cav", "wild", ""), "could be one hand or parts of one"),
        (with_cards("", "", "") + "/Japan,,,4", "line 5: This row has cards, but no owner"),
        (f"{HEADER}/{ROWS}/player,cards/bleu,2", 'line 5: "bleu" has cards, but no territory'),
        (
            f"{HEADER},,,cards/Alaska,red,5,,blue,5/Alberta,blue,3",
            "line 2: These cards could be blue",
        ),
    ],
)
def test_an_unclear_hand_is_refused(text, message):
    with pytest.raises(RiskError, match=message):
        read(text)


def test_a_blank_row_is_not_listed_and_one_with_0_is_empty():
    scenario = read(f"{HEADER}/Peru,,/Siam,,0/Ural,red,0")
    assert list(scenario.territories) == ["Siam", "Ural"]
    text = decode(exported(scenario, "csv").encode())
    assert {"Peru,,,", "Siam,,0,"} <= set(text.splitlines())
    assert scenario_in(text) == scenario


def test_modifiers_on_a_blank_row_are_not_lost_in_silence():
    with pytest.warns(RiskWarning, match="line 2: This row has no armies"):
        assert not read(f"{HEADER},modifiers/Peru,,,wall").territories


@pytest.mark.parametrize(
    ("settings", "lost"),
    [
        ({"rules": Rules(modifiers=["wall"])}, "the rules"),
        ({"tactics": Tactics(leave=2), "path": ["Alaska", "Alberta"]}, "the path or the tactics"),
        ({"order": ["blue", "red"]}, "the order of play"),
        ({"turn": {"player": "red", "phase": "attack"}}, "the turn under way"),
    ],
)
def test_a_table_says_what_it_drops(settings, lost):
    with pytest.warns(RiskWarning, match=f"no place for {lost}\\."):
        exported(Scenario(BOARD, **settings), "csv")


def test_a_table_says_that_it_drops_a_map():
    with pytest.warns(RiskWarning, match="no place for the map"):
        exported(Scenario(map=load_map(ROOT / "examples/archipelago.map")), "tsv")
