"""Positions at the limits get a bounded search, and still a true answer."""

from itertools import combinations

import pytest
from pytest import approx

from riskodds import (
    Game,
    Holding,
    Rules,
    Scenario,
    assault,
    battle,
    best_plan,
    best_turn,
    campaign,
    threats,
)
from riskodds._search.front import first_sources, front_of
from riskodds._search.thinning import thinned

from .reference import map_of


@pytest.fixture(scope="module")
def dense():
    """150 territories that all border each other."""
    held = {f"T{n}": {"owner": "green", "armies": 3} for n in range(150)}
    held |= {f"T{n}": {"owner": "blue", "armies": n} for n in range(2, 12)}
    held |= {"T77": {"owner": "red", "armies": 9}}
    return Scenario(held, map=map_of(held, combinations(held, 2)))


@pytest.mark.parametrize("targets", [[77], range(12, 150)])
def test_a_dense_map_keeps_few_borders_and_a_way_to_every_target(dense, targets):
    front = thinned(front_of(dense.position, "blue", targets, 0))
    assert max(len(front.entries[at]) for at in front.enemies) <= 13
    assert first_sources(front.stacks, front.exits, front.enemies).keys() >= set(targets)


def test_a_dense_map_gets_a_good_answer_that_claims_no_proof(dense):
    plan = best_plan(dense, player="blue", eliminate="red")
    assert (plan.win, plan.proven) == (approx(battle(11, 9).win), False)
    assert best_turn(dense, player="blue", eliminate="red", reinforce=0).win > 0.95


@pytest.mark.parametrize("dice", ["fair", "balanced-3.3"])
def test_stacks_of_thousands_have_exact_chances(dice):
    held = {"P": Holding("me", 1500), "a": Holding("foe", 1900), "b": Holding("foe", 3)}
    held |= {"Q": Holding("me", 5000), "c": Holding("neutral", 1)}
    game = Scenario(held, map=map_of(held, ["Pa", "ab", "Qc"]), rules=Rules(dice=dice))
    turn = best_turn(game, player="me", eliminate="foe", reinforce=170)
    assert (turn.reinforce, turn.win > 0.5) == ({"P": 170}, True)
    if {order.dice for order in turn.orders} == {dice}:
        assert turn.win == approx(campaign(1670, [1900, 3], rules=game.rules).win, abs=1e-9)
    else:
        assert turn.win > campaign(1670, [1900, 3], rules=game.rules).win


def test_new_armies_in_their_thousands_are_never_cut():
    held = {"P": Holding("me", 1), "a": Holding("foe", 700)}
    game = Scenario(held, map=map_of(held, ["Pa"]), cards={"me": 5}, game=Game(sets_traded=200))
    assert best_turn(game, player="me", eliminate="foe").win > 0.9999
    assert threats(game, player="foe").threats[0].win > 0.9999


def test_two_large_stacks_work_together():
    held = {"P": Holding("me", 400), "Q": Holding("me", 300), "a": Holding("foe", 800)}
    turn = best_turn(
        Scenario(held, map=map_of(held, ["Pa", "Qa"])), player="me", take="a", reinforce=0
    )
    assert turn.win == approx(assault([400, 300], 800).win, abs=1e-3)
