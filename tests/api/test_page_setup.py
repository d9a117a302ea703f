"""What Set up asks: typed lines, their completions, hands and sets."""

import pytest

from riskodds._board.map import Continent, Map, Territory

from .test_page import answer, ask

PLAYERS = ["yellow", "gray", "red", "blue", "purple", "green"]
BOARD = {
    "format": 2,
    "territories": {
        "Egypt": {"owner": "green", "armies": 2},
        "Peru": {"owner": "Rot", "armies": 7},
        "Japan": {"owner": "gray", "armies": 0},
        "Ural": {"blocked": True},
    },
}


def read(text, scenario=BOARD, **more):
    return answer("line", scenario=scenario, text=text, players=PLAYERS, **more)["said"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("egy blue 5", "Egypt: blue 5."),
        ("egy 5 blue", "Egypt: blue 5."),
        ("egy 5", "Egypt: green 5."),
        ("egy b", "Egypt: blue 2."),
        ("egy +3; peru -9", "Egypt: green 5; Peru: empty."),
        ("egy + 3", "Egypt: green 5."),
        ("egy+3, peru - 2", "Egypt: green 5; Peru: Rot 5."),
        ("egy bunker", "Egypt: green 2, bunker."),
        (
            "egy Capital blue 4 peru ammo shortage",
            "Egypt: blue 4, capital; Peru: Rot 7, ammo-shortage.",
        ),
        ("egy defend-high+1 3", "Egypt: green 3, defend-high+1."),
        ("peru empty egy none", "Peru: empty; Egypt: empty."),
        ("brazil neutral 2", "New to the game: neutral. Brazil: neutral 2."),
        ("egy: grey 5 armies", "Egypt: gray 5."),
        ("Kazakhstan blue 1", "Afghanistan: blue 1."),
        ("egy 5, egy +1", "Egypt: green 6."),
        ("jap 4", "Japan: gray 4."),
        ("egy blue north af y 3 peru 1", "Egypt: blue 2; North Africa: yellow 3; Peru: Rot 1."),
        ("egy 5 green peru gray", "Egypt: green 5; Peru: gray 7."),
        ("egy 5 greenl gray 3", "Egypt: green 5; Greenland: gray 3."),
        ("egy, congo peru blue 1", "Egypt: blue 1; Congo: blue 1; Peru: blue 1."),
        ("Ägypten blau 5 uk red", "Egypt: blue 5; Great Britain: Rot 1."),
        ("egy block ural unblock blue 2", "Egypt: blocked; Ural: blue 2."),
        ("egy black", "New to the game: black. Egypt: black 2."),
        (
            "egy Mary Ann 5 peru mary",
            "New to the game: Mary Ann. Egypt: Mary Ann 5; Peru: Mary Ann 7.",
        ),
    ],
)
def test_a_line(text, said):
    assert read(text) == said


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (" , ", "Name a territory"),
        ("egy", "Say who holds Egypt"),
        ("egy 5 6", "Name a territory before"),
        ("egy 5, brazl 3", "Did you mean Brazil?"),
        ("egy brazl blue 3", "Did you mean Brazil?"),
        ("egy bluee 3", "Did you mean blue?"),
        ("egy gr 3", "green or gray"),
        ("north 3", "could be"),
        ("congo 3", "Nobody holds Congo"),
        ("ural blue 3", "blocked"),
        ("egy 2000000", "Armies"),
        ("egy 2.5", "2.5"),
        ("egy blue red", "red"),
        ("egy bunkr", "Did you mean bunker?"),
        ("egy plus 3", "start the name with a capital"),
        ("egy + blue", 'no territory called "+"'),
        ("egy 3 empty", "cannot go with 3 armies"),
        ("green peru 3", 'Name a territory before "green"'),
    ],
)
def test_a_bad_line_says_why(text, why):
    status, found = ask("line", {"scenario": BOARD, "text": text, "players": PLAYERS})
    assert 400 <= status < 500
    assert why in found["detail"]


def test_the_brush_gets_what_has_never_been_held():
    assert read("congo 3 egy 4", brush="blue") == "Congo: blue 3; Egypt: green 4."


def test_the_placeholder_s_example_works_on_an_empty_board():
    found = answer("line", scenario={"format": 2, "territories": {}}, text="egy blue 5, peru 3")
    assert found["said"] == "New to the game: blue. Egypt: blue 5; Peru: blue 3."


def test_a_line_adds_to_the_modifiers_that_are_there():
    peru = {"owner": "red", "armies": 1, "modifiers": ["wall"]}
    scenario = {"format": 2, "territories": {"Peru": peru}}
    [change] = answer("line", scenario=scenario, text="peru bunker wall 4")["changes"]
    assert (change["armies"], change["modifiers"]) == (4, ["bunker", "wall"])


def test_a_count_is_not_taken_for_part_of_a_name():
    zones = tuple(Territory(f"Zone {n}", "All", ()) for n in (1, 15))
    scenario = {"format": 2, "territories": {}, "map": Map(zones, (Continent("All", 1),)).to_dict()}
    assert read("zone 1 5 red zone 15 red 2", scenario) == "Zone 1: red 5; Zone 15: red 2."


@pytest.mark.parametrize(
    ("text", "language", "lines"),
    [
        ("egy", "en", ["Egypt "]),
        ("egy 5, north a", "en", ["egy 5, North Africa "]),
        ("egy gr", "en", ["egy gray ", "egy green "]),
        ("egy 5 gre", "en", ["egy 5 Great Britain ", "egy 5 Greenland "]),
        ("egy ", "en", [f"egy {name} " for name in PLAYERS]),
        ("egy blo", "en", ["egy blocked "]),
        ("egy blue 5", "en", []),
        ("egy blue ", "en", []),
        ("agy", "de", ["Ägypten "]),
    ],
)
def test_completion(text, language, lines):
    options = answer("complete", text=text, players=PLAYERS, language=language)["options"]
    assert [option["line"] for option in options] == lines


def test_a_hand_as_shown_reads_back():
    kinds = ["infantry", "cavalry", "artillery", "wild"]
    [shown] = answer("cards", cards={"green": kinds})["hands"]
    assert answer("hand", text=shown["text"]) == {"hand": kinds}
    assert answer("hand", text=" ") == {"hand": 0}


@pytest.mark.parametrize(
    ("game", "chosen"),
    [
        ({}, ["4 (0 traded)", "Any distance"]),
        ({"sets_traded": 7, "fortify": "adjacent"}, ["25 (7 traded)", "Next door"]),
        ({"sets": "fixed", "sets_traded": 1000}, ["Fixed values", "Any distance"]),
    ],
)
def test_the_choices_for_a_game(game, chosen):
    found = answer("cards", game=game)
    assert [one["label"] for one in found["sets"] + found["fortify"] if one["chosen"]] == chosen
