"""Positions at the limits get a bounded search, and still a true answer."""

from itertools import combinations

import pytest
from pytest import approx

from riskodds import (
    Game,
    Holding,
    RiskError,
    Rules,
    Scenario,
    assault,
    best_plan,
    best_turn,
    campaign,
    threats,
)

from .reference import map_of


@pytest.fixture(scope="module")
def dense():
    """150 territories that all border each other."""
    held = {f"T{n}": {"owner": "green", "armies": 3} for n in range(150)}
    held |= {f"T{n}": {"owner": "blue", "armies": n} for n in range(2, 12)}
    held |= {"T77": {"owner": "red", "armies": 9}}
    return Scenario(held, map=map_of(held, combinations(held, 2)))


@pytest.mark.parametrize("ask", [best_plan, best_turn])
def test_a_map_with_too_many_borders_is_refused(dense, ask):
    with pytest.raises(
        RiskError, match=r"22,350 borders, counted each way, past the limit of 12,000"
    ):
        ask(dense, player="blue", eliminate="red")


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
