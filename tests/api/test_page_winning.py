"""The ways to win on the page: dealing a game for one, and ending it in mid-turn."""

from collections import Counter

import pytest

from riskodds import load_map
from riskodds._files.games.records import record_from
from riskodds._files.scenarios import scenario_from
from tests.api.test_page import answer

EMPTY = {"format": 4, "territories": {}}
HELD = {land.name: {"blocked": True} for land in load_map().territories} | {
    "Indonesia": {"owner": "blue", "armies": 9, "modifiers": ["headquarters"]},
    "Siam": {"owner": "blue", "armies": 1},
    "New Guinea": {"owner": "red", "armies": 1, "modifiers": ["capital"]},
    "Eastern Australia": {"owner": "red", "armies": 5},
}


@pytest.mark.parametrize(
    ("win_by", "how"),
    [("capitals", "every capital"), ("70%", "70% of the map (3 territories)")],
)
def test_a_win_in_mid_turn_ends_the_game_for_everyone(win_by, how):
    scenario = EMPTY | {
        "territories": HELD,
        "game": {"win_by": win_by},
        "turn": {"player": "blue", "phase": "attack"},
        "question": {"ask": "turn", "player": "blue", "take": ["New Guinea"]},
    }
    reminder = answer("board", scenario=scenario)["winning"]["reminder"]
    assert reminder == f"This game is won by holding {how}."
    attack = {"move": "attack", "source": "Indonesia", "target": "New Guinea", "result": [9, 0]}
    played = answer("play", scenario=scenario, moves=[attack, {"move": "move_in", "armies": 3}])
    assert played["question"]["goal"] is None
    assert record_from(played["record"]).end.winner == "blue"
    for player in ("blue", "red"):
        asked = played["scenario"] | {"question": {"ask": "goals", "player": player}}
        board = answer("board", scenario=asked)
        assert board["winning"]["game_over"] == f"blue has won the game, by holding {how}."
        assert not {"trade", "place", "move_in", "end"} & set(board["choices"])


def test_an_edition_resets_a_capital_s_income_and_keeps_the_way_to_win():
    scenario = EMPTY | {"game": {"win_by": "70%", "capital_income": 5}}
    changed = answer("edition", scenario=scenario, edition="global-domination")
    game = scenario_from(changed["scenario"]).game
    assert (game.win_by, game.capital_income) == ("70%", 2)
    assert changed["replaced"] == ["5 income from a capital"]


def test_a_deal_for_capitals_with_a_neutral():
    rules = EMPTY | {"game": {"win_by": "capitals", "edition": "global-domination"}}
    seats = {"red": "person", "blue": "person"}
    dealt = answer("deal", scenario=rules, seats=seats, seed="one", neutral=True)["scenario"]
    holdings = dealt["territories"].values()
    assert Counter(held["owner"] for held in holdings) == {"red": 14, "blue": 14, "neutral": 14}
    assert sorted(held["owner"] for held in holdings if "modifiers" in held) == ["blue", "red"]
    assert (dealt["turn"], dealt["game"]["capital_income"]) == ({"player": "red"}, 2)
