"""The advice goes for a win that is in reach, and warns of an opponent's."""

import random
from dataclasses import replace

import pytest
from pytest import approx

from riskodds import (
    Game,
    Holding,
    RiskError,
    Step,
    battle,
    best_guard,
    best_turn,
    campaign,
    standings,
    threats,
    turn_goals,
)

from .boards import CAPITALS, SEVENTY, capital, line_of

EFFORT = 0.05
BY_CAPITALS = campaign(43, [2, Step(4, modifiers=["capital"]), Step(4, modifiers=["capital"])]).win
BY_SHARE = battle(2 + 24, 12).win

QUIET_SEVENTY = replace(
    SEVENTY,
    territories={
        name: replace(holding, owner="neutral") if holding.owner == "green" else holding
        for name, holding in SEVENTY.territories.items()
    },
)
"""The same without green, whose own faint win takes seconds to search."""

each_board = pytest.mark.parametrize(
    ("scenario", "way", "chance"),
    [(CAPITALS, "capitals", BY_CAPITALS), (SEVENTY, "70%", BY_SHARE)],
    ids=["capitals", "70%"],
)


def test_the_chances_that_the_boards_were_made_for():
    assert (round(BY_CAPITALS, 4), round(BY_SHARE, 3)) == (0.9979, 0.989)


@each_board
def test_the_advised_turn_wins_the_game(scenario, way, chance):
    turn = best_turn(scenario, player="blue", effort=EFFORT)
    assert turn.goal.endswith("to win the game")
    assert (turn.win_by, turn.win, turn.estimate_if_won) == (way, approx(chance, abs=5e-4), 1)
    state, dice = scenario.state("blue"), random.Random(0)
    while state.player == "blue" and not state.winner:
        state = state.play(turn.next_move(state), dice)
    assert state.winner == "blue"


@each_board
def test_the_win_leads_the_goals(scenario, way, chance):
    first = turn_goals(scenario, player="blue", effort=EFFORT).goals[0]
    assert (first.kind, first.name, first.win) == ("win", way, approx(chance, abs=5e-4))


@each_board
def test_the_other_side_is_warned_first_of_the_win(scenario, way, chance):
    answer = threats(scenario, player="red", effort=EFFORT)
    first = answer.threats[0]
    assert (first.opponent, first.kind, first.name) == ("blue", "win", way)
    assert first.win == approx(chance, abs=5e-4)
    assert str(answer).splitlines()[2].startswith("  Blue wins the game, if they ")


def test_a_guard_holds_the_capital_that_stands_in_the_way():
    guard = best_guard(CAPITALS, player="red", effort=EFFORT)
    assert (guard.kind, guard.before) == ("win", approx(BY_CAPITALS, abs=5e-4))
    assert (dict(guard.reinforce), guard.after < 0.4) == ({"Middle East": 19}, True)


def test_a_guard_says_so_when_the_win_is_over_another_player_s_land():
    guard = best_guard(QUIET_SEVENTY, player="red", effort=EFFORT)
    assert (guard.kind, guard.after) == ("win", approx(BY_SHARE, abs=5e-4))
    assert str(guard).startswith("Nothing was found that helps")


def test_a_guard_holds_the_one_territory_that_would_complete_a_share():
    land = [Holding("foe", 1)] * 5 + [Holding("foe", 6), *[Holding("me", 4)] * 4]
    guard = best_guard(line_of(*land, win_by="70%"), player="me", effort=EFFORT)
    assert (guard.kind, guard.before) == ("win", approx(battle(6 + 3, 4).win))
    assert guard.after == approx(battle(6 + 3, 4 + 3 + 3).win)


def test_a_likely_elimination_is_guarded_against_before_a_faint_win():
    walled_off = line_of(
        Holding("me", 2), capital("foe", 9), capital("neutral", 18), Holding("third", 1)
    )
    assert threats(walled_off, player="me", effort=EFFORT).threats[0].kind == "win"
    assert best_guard(walled_off, player="me", effort=EFFORT).kind == "eliminate"


def test_a_game_for_the_world_has_no_such_win():
    scenario = replace(CAPITALS, game=Game(win_by="world"))
    answer = threats(scenario, player="red", effort=0.01)
    assert "win" not in [threat.kind for threat in answer.threats]
    assert "win_by" not in answer.to_dict()
    assert "Rules: won by taking the world" in str(answer)


@pytest.mark.parametrize("player", ["red", "blue"])
def test_a_board_that_is_won_gets_no_advice(player):
    won = replace(SEVENTY, game=Game(win_by="60%"))
    for ask in turn_goals, threats, best_guard:
        with pytest.raises(RiskError, match="The game is over: blue has won, by holding 60%"):
            ask(won, player=player)
    with pytest.raises(RiskError, match="The game is over"):
        best_turn(won, player=player, card=True)
    turn = best_turn(won, player=player, effort=0.01)
    assert (turn.reason, turn.orders) == ("The game is over: blue has won.", ())
    assert standings(won, player=player).players[0].estimate == 1
