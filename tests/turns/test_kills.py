"""Kills that force a trade, which pays for what follows."""

import random
from dataclasses import replace

import pytest
from pytest import approx

from riskodds import (
    Game,
    Holding,
    Scenario,
    best_guard,
    best_turn,
    load_scenario,
    threats,
    turn_goals,
)
from tests.conftest import ROOT
from tests.turns.reference import followed, map_of, replay

BOARDS = ROOT / "bench/positions"
SWEEP = ROOT / "examples/sweep.csv"
INF, CAV, ART = "infantry", "cavalry", "artillery"


def board(name, traded):
    return replace(load_scenario(BOARDS / name), game=Game(sets_traded=traded))


def line(cards, **game):
    """I can kill green cheaply, and with their cards reach red."""
    held = {"P": Holding("me", 6), "g": Holding("green", 1), "r": Holding("red", 14)}
    return Scenario(held, map=map_of(held, ["Pg", "Pr"]), cards=cards, game=Game(**game))


@pytest.mark.parametrize(
    ("cards", "game", "trade"),
    [
        ({"me": 2, "green": 4}, {"sets_traded": 6}, 20),
        ({"me": 4, "green": 4}, {"sets": [9, 11]}, 9 + 11),
        ({"me": 2, "green": 3}, {"sets_traded": 6, "trade_at": 5}, 20),
        ({"me": [INF, CAV], "green": [ART] * 4}, {"sets": "fixed"}, 10),
        ({"me": [CAV, CAV, ART, ART], "green": 4}, {"sets": "fixed"}, 12),
    ],
)
def test_a_kill_is_made_on_the_way_where_it_pays(cards, game, trade):
    scenario = line(cards, **game)
    turn = best_turn(scenario, player="me", take="r")
    (kill,) = turn.kills
    assert (kill.name, kill.trade, kill.reinforce) == ("green", trade, {"P": trade})
    assert turn.orders[kill.next_order].target == "r"
    assert turn.win == approx(
        replay(scenario, turn.to_dict(), lambda held: "r" in held)[0], abs=1e-9
    )
    assert f"trade cards for {trade}, and place {trade} on P" in " ".join(str(turn).split())


@pytest.mark.parametrize(
    ("cards", "game"), [({"me": 2, "green": 3}, {}), ({"me": 4, "green": 5}, {"trade_at": None})]
)
def test_a_kill_that_forces_no_trade_is_not_counted(cards, game):
    turn = best_turn(line(cards, sets_traded=6, **game), player="me", take="r")
    assert (turn.kills, [order.target for order in turn.orders]) == ((), ["r"])


def test_a_set_that_is_traded_first_is_not_counted_again():
    game = line({"me": 5, "green": 3}, sets_traded=6)
    assert best_turn(game, player="me", take="r").kills == ()
    assert best_turn(game, player="me", take="r", reinforce=25).kills == ()


def test_a_goal_is_not_called_impossible_if_a_trade_could_reach_it():
    held = {"P": Holding("me", 2), "g": Holding("green", 1)} | dict.fromkeys(
        "rstu", Holding("red", 1)
    )
    game = Scenario(
        held, map=map_of(held, ["Pg", "Pr", "rs", "st", "tu"]), cards={"me": 2, "green": 4}
    )
    rich = best_turn(
        replace(game, game=Game(sets_traded=8)), player="me", eliminate="red", reinforce=0
    )
    assert rich.win == approx(15 / 36, abs=1e-3)
    poor = best_turn(replace(game, cards={}), player="me", eliminate="red", reinforce=0)
    assert "cannot be done" in poor.reason


@pytest.mark.parametrize(
    ("name", "traded", "least"), [(SWEEP, 8, 0.5), ("sweeps/8.csv", 6, 0.85)], ids=["sweep", "win"]
)
def test_a_sweep_wins_through_the_referee_as_often_as_it_says(name, traded, least):
    game, rng, plays = board(name, traded), random.Random(0), 400
    others = [one for one in game.position.players if one != "blue"]
    turn = best_turn(game, player="blue", eliminate=others)
    data = turn.to_dict()
    wins = sum(followed(game.state("blue"), data, rng).winner == "blue" for _ in range(plays))
    assert turn.win > least
    assert wins / plays == approx(turn.win, abs=3.5 * (turn.win * (1 - turn.win) / plays) ** 0.5)


def test_two_kills_and_a_stack_that_is_not_left_stranded():
    game = board(SWEEP, 8)
    both = best_turn(game, player="blue", eliminate=["green", "yellow"])
    assert (both.win > 0.985, [(kill.name, kill.trade) for kill in both.kills]) == (
        True,
        [("green", 35)],
    )
    assert best_turn(game, player="blue", eliminate="green").orders[-1].target != "Madagascar"


def test_goals_lead_with_a_sweep():
    table = turn_goals(line({"me": 2, "green": 4, "red": 1}, sets_traded=6), player="me")
    (sweep,) = table.sweeps
    assert (sweep.names, sweep.wins_game, sweep.win > 0.9) == (("green", "red"), True, True)
    assert (table.goals[0].kind, table.goals[0].win) == ("win", sweep.win)
    assert str(table).splitlines()[5].startswith("  Win the game ")
    assert {row.name: row.via for row in table.goals if row.kind == "eliminate"} == {
        "green": (),
        "red": ("green",),
    }


def test_a_threat_and_a_guard_count_a_kill_on_the_way():
    game = board("chain.csv", 8)
    kill = threats(game, player="blue").threats[0]
    assert (kill.opponent, kill.kind, kill.via, kill.win > 0.97) == (
        "red",
        "eliminate",
        ("green",),
        True,
    )
    assert 0 <= best_turn(game, player="red", eliminate="blue").win - kill.win < 0.01
    guard = best_guard(game, player="blue", effort=0.3)
    assert guard.before > 0.95 and guard.after > 0.85  # noqa: PT018


def test_armies_that_must_first_move_in_are_moved_as_the_goal_needs():
    held = {"P": Holding("me", 20), "g": Holding(), "r": Holding("red", 9), "s": Holding("gray", 9)}
    turn = {"player": "me", "phase": "move_in", "source": "P", "target": "g"}
    game = Scenario(held, map=map_of(held, ["Pg", "Pr", "gs"]), turn=turn)
    behind, ahead = (best_turn(game, player="me", take=name) for name in "rs")
    assert (behind.move_in, ahead.move_in, behind.new_armies) == (3, 19, 0)
    assert "First move 19 into the territory just taken." in str(ahead)
