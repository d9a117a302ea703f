"""Whether a review tells the dice from the play."""

import random
from dataclasses import replace
from statistics import fmean, stdev

import numpy as np
import pytest
from pytest import approx

from riskodds import Game, Scenario, battle, battle_luck, game_luck, load_scenario, review
from riskodds._advice.luck import luck_over
from riskodds._game.history import turns_of
from riskodds._review.swings import swings_in
from riskodds.play import (
    Attack,
    End,
    GameRecord,
    MoveIn,
    Place,
    Played,
    deal,
    greedy,
    play_game,
    strong,
)
from tests import strategies


def timid(state):
    """`greedy`, but a roll at a time, and only while well ahead."""
    move = greedy(state)
    if not isinstance(move, Attack):
        return move
    is_ahead = state.position.armies(move.source) > state.position.armies(move.target) + 2
    return replace(move, rolls=1) if is_ahead else End()


def is_even(percentiles):
    bound = 163 / len(percentiles) ** 0.5  # Kolmogorov and Smirnov's, at 1%.
    return np.abs(np.sort(percentiles) - np.linspace(0, 100, len(percentiles))).max() < bound


def is_about_zero(figures):
    return abs(fmean(figures)) < 3 * stdev(figures) / len(figures) ** 0.5


@pytest.mark.parametrize("player", [greedy, timid])
def test_between_equal_players_the_dice_favour_nobody(player):
    shares, percentiles = [], []
    for seed in strategies.seeds(60):
        start = deal(3, seed=seed)
        record = play_game(start, dict.fromkeys(start.order, player), seed=seed, turns=9)
        turns = turns_of(record)
        shares += [sum(swings_in(turn)) for turn in turns]
        percentiles += [
            one.percentile for one in luck_over(turns, start.position.rules).players[:2]
        ]
    assert stdev(shares) > 0.01
    assert is_about_zero(shares)
    assert is_even(percentiles)


def fought(rng, attackers, defenders, goes_on):
    left, held = attackers, defenders
    while left > 1 and held and goes_on(attackers - left, defenders - held):
        throws = (
            sorted((rng.randint(1, 6) for _ in range(dice)), reverse=True)
            for dice in (min(left - 1, 3), min(held, 2))
        )
        for attack, defence in zip(*throws, strict=False):
            left, held = (left, held - 1) if attack > defence else (left - 1, held)
    keys = "attackers", "defenders", "attackers_left", "defenders_left"
    counts = dict(zip(keys, (attackers, defenders, left, held), strict=True))
    return {"attacker": "a", "defender": "b", **counts}


@pytest.mark.parametrize(
    "goes_on",
    [lambda lost, killed: lost <= killed, lambda lost, killed: killed < lost + 3],
    ids=["stops when behind", "stops when ahead"],
)
def test_luck_is_fair_under_any_habit_of_stopping(goes_on):
    rng, attackers = random.Random(1), []
    for _ in strategies.seeds(200):
        log = [fought(rng, rng.randint(5, 14), rng.randint(3, 10), goes_on) for _ in range(15)]
        attackers.append(game_luck(log).players[0])
    assert is_about_zero([one.luck for one in attackers])
    assert is_even([one.percentile for one in attackers])


def test_a_battle_in_two_parts_has_the_luck_of_the_whole():
    parts = battle_luck(20, 10, 16, 8), battle_luck(16, 8, 12, 0)
    whole = battle_luck(20, 10, 12, 0)
    assert sum(part.players[0].luck for part in parts) == approx(whole.players[0].luck)


def test_a_few_battles_with_fewer_dice_are_left_out_of_a_table():
    log = [fought(random.Random(seed), 9, 4, lambda *_: True) for seed in range(9)]
    luck = game_luck([*log, log[0] | {"attackers_left": 8, "defenders_left": 4}])
    assert luck.players == game_luck(log).players
    assert luck.notes[0].endswith("fewer dice than could be thrown: Battle 10.")


def duel(**armies):
    """Blue holds the west and red the east, with 2 on each territory but those named."""
    west = ("North America", "South America", "Africa")
    territories = {
        one.name: {
            "owner": "blue" if one.continent in west else "red",
            "armies": armies.get(one.name, 2),
        }
        for one in Scenario().map.territories
    }
    return Scenario(territories, order=["blue", "red"], game=Game(sets="none")).state()


def record_of_one_turn(start, place, *battles):
    """Each battle is a source, a target and how it ends. Everything moves into a conquest."""
    steps = [Played(Place(place, start.to_place))]
    for source, target, (left, held) in battles:
        steps.append(Played(Attack(source, target), (left, held)))
        steps += [Played(MoveIn(left - 1))] * (not held)
    return GameRecord(start, (*steps, Played(End())))


def one_turn(*turn):
    return review(record_of_one_turn(*turn))


def causes(found):
    return [(one.cause, one.change > 0) for one in found.moments]


BLUNDER = record_of_one_turn(
    duel(Alaska=25, Kamchatka=60, Brazil=40), "Peru", ("Alaska", "Kamchatka", (1, 32))
)


def test_a_blunder_is_put_down_to_the_play():
    found = review(BLUNDER)
    (moment,) = found.moments
    assert (moment.turn, moment.player, moment.cause) == (1, "blue", "play")
    assert moment.change < -0.1
    assert moment.preferred.estimate > found.estimates["blue"] + 0.1
    assert "25 against 60" in " ".join(str(found).split())


def test_a_reckless_attack_that_works_is_still_a_mistake():
    found = one_turn(
        duel(Alaska=25, Kamchatka=50, Brazil=30), "Peru", ("Alaska", "Kamchatka", (20, 0))
    )
    assert found.estimates["blue"] > found.turns[0].estimates["blue"]
    assert causes(found) == [("play", False), ("dice", True)]


def sweep_fought(loaded):
    """The advice on a board with a sure sweep, with the dice of one battle `loaded`."""
    scenario = load_scenario("examples/sweep.csv")
    state = start = replace(scenario, game=Game(sets_traded=8)).state("blue")
    rng, steps, battles = random.Random(0), [], 0
    while state.player == "blue" and not state.winner:
        move = End() if battles > loaded and state.phase == "attack" else strong(state)
        result = state.sample(move, rng)
        if isinstance(move, Attack) and (battles := battles + 1) > loaded:
            move, result = replace(move, rolls=None), (1, state.position.armies(move.target))
        steps.append(Played(move, result))
        state = state.after(move, result)
    return review(GameRecord(start, tuple(steps)))


@pytest.mark.parametrize("loaded", [0, 1])
def test_a_sound_attack_that_fails_is_put_down_to_the_dice(loaded):
    found = sweep_fought(loaded)
    assert ("dice", False) in causes(found)
    assert ("play", False) not in causes(found)


def test_a_sweep_that_is_passed_over_is_a_mistake():
    start = replace(load_scenario("examples/sweep.csv"), game=Game(sets_traded=8)).state("blue")
    home = start.position.territories("blue")[0]
    start = (
        start if start.phase == "place" else replace(start, turn=replace(start.turn, phase="place"))
    )
    (moment,) = one_turn(start, home).moments
    assert moment.cause == "play"
    assert "eliminate" in moment.preferred.goal


def test_a_run_of_loaded_dice_in_a_whole_game_is_found():
    state = start = deal(["blue", "red", "green"], seed=3)
    rng, steps, turn = random.Random(3), [], 1
    while turn <= 9:
        move = greedy(state)
        result = state.sample(move, rng)
        if isinstance(move, Attack):  # Blue never loses an army in turn 4. All else is middling.
            odds = battle(state.position.armies(move.source), state.position.armies(move.target))
            end = next(one for one in odds.outcomes if turn == 4 or one.percentile <= 60)
            result = end.attackers_left, end.defenders_left
        steps.append(Played(move, result))
        player, state = state.player, state.after(move, result)
        turn += state.player != player
    found = review(GameRecord(start, tuple(steps)))
    luckiest = max((one for one in found.moments if one.cause == "dice"), key=lambda m: m.change)
    assert (luckiest.turn, luckiest.player) == (4, "blue")
    assert luckiest.change == approx(found.turns[3].dice, abs=0.02)
    assert luckiest.change > 0.04
    following = [*(one.estimates for one in found.turns[1:]), found.estimates]
    for one, after in zip(found.turns, following, strict=True):
        assert one.dice + one.play == approx(after[one.player] - one.estimates[one.player])


def test_boards_with_no_moves_between_them_are_charted_and_not_judged():
    boards = duel(Alaska=9), duel(Alaska=30), duel(Kamchatka=30)
    found = review(GameRecord(boards[0], boards[1:]))
    assert [(turn.dice, turn.play) for turn in found.turns] == [(None, None)] * 2
    assert (
        found.estimates["blue"]
        < found.turns[0].estimates["blue"]
        < found.turns[1].estimates["blue"]
    )
    assert found.moments == ()
    assert "2 rounds whose moves are not all known" in found.notes[0]
