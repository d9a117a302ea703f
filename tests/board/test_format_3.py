"""The order of play, the turn under way, and territories that are not listed."""

import json
from dataclasses import replace

import pytest

from riskodds import (
    Game,
    Holding,
    RiskError,
    Scenario,
    best_guard,
    best_plan,
    best_turn,
    load_scenario,
    save_scenario,
    scenario_link,
    threats,
    turn_goals,
)

from .test_scenarios import SAMPLES

SAMPLE = SAMPLES / "format-3.json"
PARTIAL = {"Siam": Holding("blue", 12), "Indonesia": Holding("green", 4)}
AUSTRALIA = ("New Guinea", "Western Australia", "Eastern Australia")


@pytest.mark.parametrize("name", ["format-3.json", "format-3.link"])
def test_format_3_opens_whole(name, tmp_path):
    """These samples must open like this in every later version."""
    scenario = load_scenario(SAMPLES / name)
    assert list(scenario.territories) == ["Siam", "Indonesia", "India", "China"]
    assert scenario.cards == {"blue": ("infantry", "wild", "unknown"), "red": 4}
    assert scenario.game == Game(sets=[4, 6, 8], sets_traded=3, trade_at=None, fortify="adjacent")
    state = scenario.state()
    assert (state.order, state.player, state.phase) == (("blue", "green", "red"), "blue", "move_in")
    assert (state.position.owner("Indonesia"), state.move_in_range()) == ("blue", (3, 8))
    save_scenario(state, tmp_path / "game.json")
    saved, sample = (json.loads(file.read_bytes()) for file in (tmp_path / "game.json", SAMPLE))
    in_format_4 = sample | {"format": 4, "game": sample["game"] | {"capital_income": 0}}
    assert (saved, scenario_link(scenario)[:4]) == (in_format_4, "#s4=")


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"order": ["blue"]}, "order: It leaves out green"),
        ({"order": ["blue", "green", "Blue"]}, "blue is listed twice"),
        ({"order": "blue,green"}, "list of players"),
        ({"turn": {"player": "red"}}, 'turn: There is no player called "red"'),
        ({"turn": {"phase": "attack"}}, "Give a dict of player"),
        ({"turn": {"player": "blue", "phase": "retreat"}}, "no phase called"),
        ({"turn": {"player": "blue", "to_place": 3}}, "needs its phase"),
        ({"turn": {"player": "blue", "phase": "trade"}}, "holds no set"),
        ({"turn": {"player": "blue", "phase": "place"}}, "must be 1 or more"),
        ({"turn": {"player": "blue", "phase": "attack", "to_place": 2}}, "must be 0"),
        ({"turn": {"player": "blue", "phase": "move_in"}}, "needs its source"),
        ({"turn": {"player": "blue", "phase": "attack", "fewest": 2}}, "go with the phase"),
        (
            {"turn": {"player": "blue", "phase": "move_in", "source": "Siam", "target": "Indo"}},
            "must have 0 armies",
        ),
    ],
)
def test_an_order_or_a_turn_that_cannot_be(keys, message):
    with pytest.raises(RiskError, match=message):
        Scenario(PARTIAL, **keys)


@pytest.mark.parametrize(
    ("turn", "new_armies"),
    [
        (None, 3 + 4),
        ({"player": "green", "phase": "attack"}, 3 + 4),
        ({"player": "blue"}, 3 + 4),
        ({"player": "blue", "phase": "trade", "to_place": 5}, 5 + 4),
        ({"player": "blue", "phase": "place", "to_place": 2}, 2),
        ({"player": "blue", "phase": "attack"}, 0),
    ],
)
def test_nobody_is_paid_twice(turn, new_armies):
    game = Scenario(PARTIAL, cards={"blue": ["wild", "cavalry", "cavalry"]}, turn=turn)
    assert best_turn(game, player="blue", card=True).new_armies == new_armies
    assert turn_goals(game, player="blue").new_armies == new_armies
    assert sum(best_guard(game, player="blue").reinforce.values()) == new_armies


def test_a_turn_earns_one_card():
    game = Scenario(PARTIAL, turn={"player": "blue", "phase": "attack", "conquered": True})
    assert "card" not in [row.kind for row in turn_goals(game, player="blue").goals]


def test_a_goal_that_needs_what_is_not_listed_is_refused_by_name():
    with pytest.raises(RiskError, match="needs Eastern Australia, New Guinea and Western Aus"):
        best_turn(Scenario(PARTIAL), player="blue", continent="Australia")
    beyond = Scenario(PARTIAL | {"Eastern Australia": Holding("red", 1)})
    with pytest.raises(RiskError, match="needs New Guinea, which is not listed"):
        best_turn(beyond, player="blue", eliminate="red")
    assert [row.name for row in turn_goals(beyond, player="blue").goals] == ["green", "Indonesia"]


def test_orders_and_threats_go_round_what_is_not_listed():
    held = PARTIAL | {"Eastern Australia": Holding("red", 1)}
    game = Scenario(held | {"Western Australia": Holding("green", 9)})
    turn = best_turn(game, player="blue", eliminate="red")
    assert "New Guinea" not in [order.target for order in turn.orders]
    kill = next(one for one in threats(game, player="red").threats if one.opponent == "blue")
    assert kill.win == pytest.approx(turn.win, abs=0.001)
    assert turn.win < 0.6 < best_plan(game, player="blue", eliminate="red").win


def test_what_is_listed_with_no_armies_is_empty_on_purpose():
    game = Scenario(PARTIAL | dict.fromkeys(AUSTRALIA, Holding()))
    game = load_scenario(scenario_link(replace(game, path=["Siam", "Indonesia"])))
    assert best_turn(game, player="blue", continent="Australia").win > 0.98
    assert game.with_position(game.position) == game


def test_the_command_refuses_a_victim_who_is_not_on_the_board(risk):
    ran = risk("plan examples/position.csv --player blue --eliminate Napoleon")
    assert (ran.status, 'There is no player called "Napoleon"' in ran.err) == (2, True)


def test_a_stored_game_may_have_both_a_gray_and_a_grey(tmp_path):
    held = {"Peru": {"owner": "gray", "armies": 5}, "Brazil": {"owner": "grey", "armies": 3}}
    stored = {"format": 2, "territories": held, "cards": {"gray": 2, "grey": 3}}
    (file := tmp_path / "game.json").write_text(json.dumps(stored))
    position = load_scenario(file).position
    assert [(position.territories(name), position.cards(name)) for name in ("gray", "grey")] == [
        (["Peru"], 2),
        (["Brazil"], 3),
    ]
