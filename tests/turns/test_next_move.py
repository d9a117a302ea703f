"""Following `Turn.next_move` through the referee is legal, and works as often as the turn says."""

import random
from dataclasses import replace

import pytest
from pytest import approx

from riskodds import Game, RiskError, Rules, best_turn, load_scenario
from riskodds.play import End, Fortify, Hold, MoveIn, Trade, deal, greedy, play_game
from tests.conftest import ROOT

from .reference import small_position

RUNS = 400


def followed(turn, state, rng):
    """The moves to the end of the turn, and the state before the last, or once it is won."""
    moves = []
    while not state.winner:
        moves.append(turn.next_move(state))
        after = state.play(moves[-1], rng)
        if isinstance(moves[-1], End | Fortify):
            break
        state = after
    return moves, state


def how_often_met(turn, start):
    rng = random.Random(0)
    ends = (followed(turn, start, rng)[1].position for _ in range(RUNS))
    return sum(turn.planned_goal.is_met(start.position, end, turn.player) for end in ends) / RUNS


def within_three_deviations(chance):
    return approx(chance, abs=3 * (chance * (1 - chance) / RUNS) ** 0.5 + 1 / RUNS)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("dice", ["fair", "balanced-3.3"])
def test_a_kill_by_several_stacks_is_made_as_often_as_the_turn_says(seed, dice):
    scenario = replace(
        small_position(random.Random(seed)), rules=Rules(dice=dice), game=Game(fortify="none")
    )
    turn = best_turn(scenario, player="me", eliminate="foe", effort=0.1)
    assert how_often_met(turn, scenario.state("me")) == within_three_deviations(turn.win)


def test_a_turn_that_keeps_its_set_and_trades_after_a_kill_works_as_often_as_it_says():
    scenario = load_scenario(ROOT / "tests/faults/samples/hold-the-set.txt")
    held = {**scenario.territories, "Eastern Australia": {"owner": "yellow", "armies": 24}}
    cards = {"blue": ["infantry", "infantry", "infantry", "cavalry"], "green": 4}
    scenario = replace(scenario, territories=held, cards=cards, game=Game(sets_traded=2))
    turn, start = best_turn(scenario, player="blue", eliminate="yellow"), scenario.state("blue")
    moves, _ = followed(turn, start, random.Random(1))
    assert (moves[0], sum(isinstance(move, Trade) for move in moves)) == (Hold(), 2)
    assert 0.3 < turn.win < 0.7
    assert how_often_met(turn, start) == within_three_deviations(turn.win)


def test_a_break_stops_at_its_first_conquest_in_the_continent():
    scenario = load_scenario(ROOT / "examples/online-game.csv")
    scenario = replace(scenario, game=Game(fortify="none"))
    turn = best_turn(scenario, player="blue", break_continent="North America", effort=0.2)
    start = scenario.state("blue")
    assert how_often_met(turn, start) == within_three_deviations(turn.win)
    _, end = followed(turn, start, random.Random(1))
    taken = set(end.position.territories("blue")) - set(start.position.territories("blue"))
    assert taken == {"Central America"}


def test_every_move_is_legal_from_any_moment_of_a_game_even_if_the_advice_is_ignored():
    start = deal(3, seed=2, game=Game(sets_traded=5))
    record = play_game(start, dict.fromkeys(start.order, greedy), seed=2)
    states = {(one.phase, one.turn.conquered): one for one in record.states() if not one.winner}
    assert len(states) >= 5
    rng = random.Random(0)
    for state in states.values():
        turn = best_turn(state, player=state.player, effort=0.05)
        moves, _ = followed(turn, state, rng)
        if state.phase == "move_in":
            assert moves[0] == MoveIn(turn.move_in)
        strayed = state.play(greedy(state), rng)
        if strayed.player == state.player:
            moves, end = followed(turn, strayed, rng)
            assert end.winner or isinstance(moves[-1], End | Fortify)


def test_it_gives_the_same_move_when_asked_twice_and_none_out_of_turn():
    state = deal(["red", "blue"], seed=1)
    turn, rng = best_turn(state, player="red", effort=0.05), random.Random(0)
    while state.player == "red":
        move = turn.next_move(state)
        assert turn.next_move(state) == move
        state = state.play(move, rng)
    with pytest.raises(RiskError, match="This turn is red's, and it is blue's move"):
        turn.next_move(state)
