"""The goals of holding any so many territories or continents, against the slow reference."""

import random
from dataclasses import replace
from itertools import combinations

import pytest
from pytest import approx

from riskodds import Game, Holding, RiskError, Rules, Scenario, battle, best_turn
from tests.conftest import seeds
from tests.turns.reference import best_possible, map_of, replay, small_position

from .boards import line_of

EFFORT = 0.2


def small_game(seed):
    """Return a small position in which each enemy territory is a continent of its own."""
    scenario = small_position(random.Random(seed))
    links = [(land.name, other) for land in scenario.map.territories for other in land.borders]
    board = map_of(scenario.territories, links, lambda name: "Home" if name in "PQR" else name * 3)
    return replace(scenario, map=board, game=Game(fortify="none"))


@pytest.mark.parametrize("dice", ["fair", "balanced-3.3"])
@pytest.mark.parametrize("named", [(), ("a",)], ids=["alone", "with a territory"])
@pytest.mark.parametrize("seed", seeds(2, in_all=6))
def test_holding_so_many_territories_has_the_chance_of_its_replay(seed, named, dice):
    scenario = replace(small_game(seed), rules=Rules(dice=dice))
    own, enemies = map(scenario.position.territories, ("me", "foe"))
    wanted = len(own) + max(len(enemies) - 1, 2)
    turn = best_turn(
        scenario,
        player="me",
        hold_territories=wanted,
        take=named or None,
        reinforce=2,
        effort=EFFORT,
    )
    win, losses = replay(
        scenario, turn.to_dict(), lambda held: len(held) >= wanted and held.issuperset(named)
    )
    assert turn.win == approx(win, abs=1e-10)
    assert turn.mean_losses_if_won == approx(losses, abs=1e-8)
    assert turn.win > 0


@pytest.mark.parametrize("seed", seeds(2, in_all=6))
def test_any_two_are_about_as_likely_as_the_best_two_that_could_be_named(seed):
    scenario = small_game(seed)
    own, enemies = map(scenario.position.territories, ("me", "foe"))
    ask = {"player": "me", "reinforce": 0, "effort": EFFORT}
    named = max(best_turn(scenario, take=pair, **ask).win for pair in combinations(enemies, 2))
    any_two = best_turn(scenario, hold_territories=len(own) + 2, **ask).win
    any_one = best_turn(scenario, hold_territories=len(own) + 1, **ask).win
    assert named - 0.005 <= any_two <= any_one + 1e-10
    assert any_one == approx(best_turn(scenario, card=True, **ask).win)


def test_a_spare_target_is_a_fallback():
    """Each of three stacks has its own enemy, and any two conquests will do."""
    held = {name: Holding("me", 4) for name in "PQR"} | {name: Holding("foe", 2) for name in "abc"}
    scenario = Scenario(held, map=map_of(held, zip("PQR", "abc", strict=True)))
    each = battle(4, 2).win
    turn = best_turn(scenario, player="me", hold_territories=5, reinforce=0)
    assert turn.win == approx(each**3 + 3 * each**2 * (1 - each))
    assert turn.win > best_possible(scenario, "me", "ab")


@pytest.mark.parametrize("named", [(), ("aaa",)], ids=["alone", "with a continent"])
@pytest.mark.parametrize("seed", seeds(2, in_all=6))
def test_holding_so_many_continents_has_the_replayed_chance_of_the_best_choice(seed, named):
    scenario = small_game(seed)
    enemies = set(scenario.position.territories("foe"))
    turn = best_turn(
        scenario,
        player="me",
        hold_continents=3,
        continent=named or None,
        reinforce=2,
        effort=EFFORT,
    )

    def is_met(held):
        return len(held & enemies) >= 2 and (not named or "a" in held)

    pairs = [set(pair) for pair in combinations(sorted(enemies), 2) if is_met(set(pair))]
    chances = [replay(scenario, turn.to_dict(), pair.issubset)[0] for pair in pairs]
    assert turn.win == approx(max(chances), abs=1e-10)
    # Where the orders fork, they may by luck complete another pair, which is not counted.
    assert 0 < turn.win <= replay(scenario, turn.to_dict(), is_met)[0] + 1e-10


def test_a_continent_on_the_way_to_cheaper_ones_is_enough():
    held = {"home": Holding("me", 8), "mine": Holding("me", 1), "gate": Holding("foe", 5)}
    beyond = {f"isle {number}": Holding("foe", 1) for number in range(5)}
    links = [("mine", "home"), ("home", "gate"), *(("gate", isle) for isle in beyond)]
    board = map_of(held | beyond, links, lambda name: name.replace("mine", "home").upper())
    turn = best_turn(
        Scenario(held | beyond, map=board), player="me", hold_continents=2, reinforce=0
    )
    assert ([order.target for order in turn.orders], turn.win) == (
        ["gate"],
        approx(battle(8, 5).win),
    )


def test_europe_australia_and_any_third():
    territories = Scenario({}).map.territories
    holdings = {land.name: Holding("foe", 30) for land in territories}
    for land in territories:
        if land.continent in ("Europe", "Australia", "South America"):
            holdings[land.name] = Holding("me", 1)
    holdings |= {"Iceland": Holding("foe", 2), "Scandinavia": Holding("me", 6)}
    holdings |= {"Argentina": Holding("foe", 3), "Peru": Holding("me", 7)}
    mission = {"continent": ["Europe", "Australia"], "hold_continents": 3}
    turn = best_turn(Scenario(holdings), player="me", reinforce=0, effort=EFFORT, **mission)
    assert turn.goal == "take Europe and Australia, and hold 3 continents"
    assert turn.win == approx(battle(6, 2).win * battle(7, 3).win)


def test_what_is_held_already_counts():
    scenario = line_of(Holding("me", 2), Holding("me", 2), Holding("foe", 9))
    turn = best_turn(scenario, player="me", hold_territories=2)
    assert (turn.win, turn.reason) == (1, "The goal is already met: me holds enough.")


def test_a_goal_that_needs_land_that_is_not_listed_is_refused():
    scenario = Scenario({"Siam": Holding("me", 12), "India": Holding("foe", 2)})
    with pytest.raises(RiskError, match=r"needs land such as .* not listed"):
        best_turn(scenario, player="me", hold_territories=3)
