"""Odds and advice about a turn that were once wrong, each with its right value."""

import itertools
import json
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
from pytest import approx

from riskodds import (
    Game,
    IllegalMoveError,
    Rules,
    Scenario,
    best_guard,
    best_turn,
    load_scenario,
    threats,
    turn_goals,
)
from riskodds._advice.threats.known_attacks import KnownAttacks
from riskodds._combat.engine import fewest_rolls, plane_of
from riskodds._game.history import turns_of
from riskodds.play import Attack, Hold, Place, Played, deal, greedy, load_record, play_game
from tests.conftest import ROOT

SAMPLES = Path(__file__).parent / "samples"
A_SET_AND_A_SPARE = ["infantry", "infantry", "infantry", "cavalry"]


def australia(**cards):
    scenario = load_scenario(SAMPLES / "hold-the-set.txt")
    return replace(scenario, cards=cards, game=Game(sets_traded=2))


def test_a_goal_keeps_the_set_if_a_kill_then_forces_two_trades():
    scenario = australia(blue=A_SET_AND_A_SPARE, green=4)
    turn = best_turn(scenario, player="blue", eliminate="yellow")
    assert (turn.sets, turn.new_armies, turn.kills[0].trade) == (0, 3, 18)
    assert turn.win == approx(0.9803, abs=1e-4)
    assert "Keep your set" in str(turn)


def test_the_table_of_goals_keeps_the_set_where_the_turn_does():
    goals = turn_goals(australia(blue=A_SET_AND_A_SPARE, green=4), player="blue")
    rows = {row.name: (round(row.win, 3), row.sets) for row in goals.goals}
    assert (rows["yellow"], rows["Australia"], rows["green"]) == ((0.98, 0), (0.98, 0), (1, 1))
    assert (goals.sweeps[0].win, goals.sweeps[0].sets) == (approx(0.9803, abs=1e-4), 0)
    assert "keeps your set" in str(goals)


def test_a_goal_trades_if_no_kill_would_pay():
    turn = best_turn(australia(blue=A_SET_AND_A_SPARE), player="blue", eliminate="yellow")
    assert (turn.sets, turn.win) == (1, approx(0.7067, abs=1e-4))


def test_five_cards_cannot_be_held_in_a_threat():
    found = threats(australia(blue=5, green=3), player="yellow")
    kill = found.threats[0]
    assert [kill.win, kill.win_without_set, kill.win_with_set] == approx([0.7067] * 3, abs=1e-4)
    assert "Blue eliminates yellow: 71%." in str(found)
    assert "--reinforce" not in str(found)


def test_five_cards_cannot_be_held_by_giving_a_figure_for_the_new_armies():
    turn = best_turn(australia(blue=5, green=3), player="blue", eliminate="yellow", reinforce=3)
    with_no_cards = best_turn(australia(), player="blue", eliminate="yellow", reinforce=3)
    assert (turn.sets, turn.kills, turn.win) == (1, (), approx(with_no_cards.win))


def test_a_threat_may_keep_the_second_of_two_sets():
    scenario = australia(blue=["infantry"] * 3 + ["cavalry"] * 3, green=3)
    kill = threats(scenario, player="yellow").threats[0]
    assert kill.win == approx(best_turn(scenario, player="blue", eliminate="yellow").win)


def test_a_player_who_is_already_safe_is_given_no_move():
    guard = best_guard(load_scenario(SAMPLES / "nothing-to-guard.json"), player="blue")
    assert (guard.reinforce, guard.fortify, guard.opens, guard.sets) == ({}, None, (), 0)
    assert guard.after == guard.before < 0.001
    assert "already safe" in str(guard)


def test_a_guard_opens_no_door_to_gain_under_a_point():
    board = {
        "Siam": ("blue", 14),
        "Indonesia": ("blue", 1),
        "New Guinea": ("blue", 1),
        "Western Australia": ("blue", 1),
        "Eastern Australia": ("blue", 9),
        "India": ("red", 9),
    }
    scenario = Scenario({name: {"owner": who, "armies": n} for name, (who, n) in board.items()})
    guard = best_guard(scenario, player="blue", reinforce=0)
    assert guard.before < 0.01
    assert guard.opens == ()


def test_a_guard_against_long_attacks_rates_few_layouts_exactly(monkeypatch):
    rated, worst = [], KnownAttacks.worst_chance
    monkeypatch.setattr(
        KnownAttacks, "worst_chance", lambda *given: rated.append(1) or worst(*given)
    )
    guard = best_guard(load_scenario(SAMPLES / "before-a-kill.json"), player="blue", effort=0.1)
    assert guard.after > 0.9
    assert 0 < len(rated) < 60


def risiko(territories, cards=0):
    names = [territory.name for territory in deal(2).position.map.territories]
    board = {name: {"owner": "red", "armies": 1} for name in names}
    board |= {name: {"owner": "blue", "armies": 3} for name in names[:territories]}
    return Scenario(board, cards={"blue": cards}, game=Game(edition="risiko"))


@pytest.mark.parametrize(("territories", "income"), [(1, 0), (2, 0), (3, 1), (8, 2), (9, 3 + 5)])
def test_risiko_has_no_minimum_income(territories, income):
    assert risiko(territories).position.income("blue") == income


def test_risiko_lets_a_player_hold_five_cards():
    state = risiko(6, ["infantry"] * 5).state("blue")
    assert Hold() in state.legal_moves()
    assert state.after(Hold()).to_place == 2


def test_a_game_of_risiko_goes_on_through_turns_with_no_income():
    start = deal(6, seed=1, game=Game(edition="risiko"))
    record = play_game(start, dict.fromkeys(start.order, greedy), seed=1, turns=60)
    assert not record.forfeits
    assert any(state.position.income(state.player) == 0 for state in record.states())


def test_a_record_of_risiko_that_paid_the_minimum_opens_whole():
    file = ROOT / "tests/play/samples/record-1-risiko.json"
    record, saved = load_record(file), json.loads(file.read_bytes())["steps"]
    moves = [step.move for step in record.steps if isinstance(step, Played)]
    assert len(record.steps) > len(moves) == len(saved)
    placed = [step["armies"] for step in saved if step["move"] == "place"]
    assert [move.armies for move in moves if isinstance(move, Place)] == placed
    assert len(turns_of(record)) == 26


def test_a_record_with_an_impossible_roll_is_refused():
    with pytest.raises(IllegalMoveError, match=r"step 1: 10 v 1 with rolls=1 cannot stop at 8 v 1"):
        load_record(SAMPLES / "impossible-roll.json")


def attack(attackers, defenders, rolls, result, rules=None):
    board = {
        "Peru": {"owner": "red", "armies": attackers},
        "Brazil": {"owner": "blue", "armies": defenders},
    }
    turn = {"player": "red", "phase": "attack"}
    state = Scenario(board, turn=turn, rules=rules or Rules()).state()
    return state.after(Attack("Peru", "Brazil", rolls), result)


@pytest.mark.parametrize(
    "battle",
    [
        (2, 5, 1, (2, 3)),
        (10, 1, 1, (9, 0)),
        (10, 2, 1, (9, 0)),
        (3, 5, 1, (1, 4)),
        (4, 2, 2, (1, 1)),
        (9, 9, None, (9, 0), Rules(attack_faces=[1, 1, 1])),
    ],
)
def test_the_referee_refuses_what_no_dice_can_give(battle):
    with pytest.raises(IllegalMoveError):
        attack(*battle)


@pytest.mark.parametrize("rules", [Rules(), Rules(modifiers=["risiko"]), Rules(defend_dice=1)])
def test_the_fewest_rolls_are_those_of_a_search_of_every_run(rules):
    plane = plane_of(rules)

    @cache
    def slowly(attackers, defenders, end):
        if (attackers, defenders) == end:
            return 0
        most = min(plane.full_roll.pairs, attackers - 1, defenders)
        afterwards = [
            (attackers - lost, defenders - (pairs - lost))
            for pairs in range(1, most + 1)
            for lost in range(pairs + 1)
        ]
        return 1 + min((slowly(*state, end) for state in afterwards), default=99)

    for start in itertools.product(range(2, 10), range(1, 9)):
        for end in itertools.product(range(1, start[0] + 1), range(start[1] + 1)):
            if end != (1, 0):
                assert fewest_rolls(plane, start, end) == slowly(*start, end), (start, end)
