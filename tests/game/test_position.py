import copy
import pickle
import random
from dataclasses import replace
from itertools import permutations

import pytest

from riskodds import (
    IllegalMoveError,
    RiskError,
    Rules,
    Scenario,
    Tactics,
    battle,
    best_plan,
    load_map,
    load_scenario,
    scenario_link,
)
from tests.conftest import ROOT

WORLD = [territory.name for territory in load_map().territories]
GAME = Scenario(
    {
        "Siam": {"owner": "blue", "armies": 9},
        "India": {"owner": "blue", "armies": 1},
        "Middle East": {"owner": "blue", "armies": 2},
        "Peru": {"owner": "blue", "armies": 1},
        "Indonesia": {"owner": "green", "armies": 4, "modifiers": ["castle"]},
        "China": {"owner": "neutral", "armies": 5},
    },
    path=["Siam", "Indonesia", "New Guinea"],
    tactics=Tactics(leave=2),
)
NOW = GAME.position


def held(names, owner="me"):
    return Scenario({name: {"owner": owner, "armies": 1} for name in names}).position


@pytest.mark.parametrize(
    ("territories", "income"),
    [
        (["Peru"], 3),
        (["Peru", "Brazil", "Argentina", "Venezuela"], 5),
        (WORLD[1:12], 3),
        (WORLD[1:9] + WORLD[-3:] + ["Peru"], 4),
        (WORLD, 14 + 24),
    ],
)
def test_income_by_the_1993_rules(territories, income):
    assert held(territories).income("me") == income


def test_the_neutral_and_the_absent_do_nothing():
    assert NOW.players == ("blue", "green")
    for name in "neutral", "nobody":
        assert (NOW.income(name), NOW.attacks(name), NOW.fortify_moves(name)) == (0, [], [])
    assert NOW.territories("Neutral") == ["China"]


def test_a_conquest_and_a_repulse():
    assert NOW.battle("siam", "indo") == battle(9, 4, rules=Rules(modifiers=["castle"]))
    taken = NOW.after_battle("Siam", "Indonesia", (7, 0), move_in=2)
    assert (taken.armies("Siam"), taken.holding("Indonesia").modifiers) == (5, ("castle",))
    assert (taken.owner("Indonesia"), taken.armies("Indonesia")) == ("blue", 2)
    assert NOW.after_battle("Siam", "Indonesia", (7, 0)).armies("Indonesia") == 6
    held_off = NOW.after_battle("Siam", "Indonesia", NOW.battle("Siam", "Indonesia").outcomes[-1])
    assert (held_off.armies("Siam"), held_off.owner("Indonesia")) == (1, "green")
    assert (taken.players, NOW.armies("Siam")) == (("blue",), 9)


@pytest.mark.parametrize(
    ("move", "message"),
    [
        (lambda: NOW.after_placing("blue", {"China": 1}), "cannot place armies on China"),
        (lambda: NOW.after_placing("neutral", {"China": 1}), "cannot place"),
        (lambda: NOW.after_battle("India", "China", (1, 5)), "No army can leave India"),
        (lambda: NOW.after_battle("China", "India", (5, 0)), "No army can leave China"),
        (lambda: NOW.after_battle("Siam", "India", (5, 0)), "own territory"),
        (lambda: NOW.after_battle("Siam", "Japan", (5, 0)), "does not border"),
        (lambda: NOW.after_battle("Siam", "China", (10, 0)), "cannot end at 10 v 0"),
        (lambda: NOW.after_battle("Siam", "China", (1, 0)), "cannot end at 1 v 0"),
        (lambda: NOW.after_battle("Siam", "China", (3, 6)), "cannot end at 3 v 6"),
        (lambda: NOW.after_battle("Siam", "China", (7, 0), move_in=2), "from 3 to 6"),
        (lambda: NOW.after_battle("Siam", "China", (7, 0), move_in=7), "from 3 to 6"),
        (lambda: NOW.after_battle("Siam", "China", (1, 2), move_in=1), "China holds"),
        (lambda: NOW.after_fortifying("Siam", "Peru", 1), "cannot fortify"),
        (lambda: NOW.after_fortifying("Siam", "Siam", 1), "cannot fortify"),
        (lambda: NOW.after_fortifying("Siam", "Middle East", 9), "From 1 to 8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_illegal_moves(move, message):
    with pytest.raises(IllegalMoveError, match=message):
        move()


@pytest.mark.parametrize(
    "slip",
    [
        lambda: NOW.after_placing("blue", ["Siam"]),
        lambda: NOW.after_placing("blue", {"Siam": -1}),
        lambda: NOW.after_placing("blue", {"Siam": 10**6}),
        lambda: NOW.after_battle("Siam", "China", 3),
        lambda: NOW.after_battle("Siam", "China", (3.5, 0)),
        lambda: NOW.armies(["Siam"]),
        lambda: NOW.attacks(None),
        lambda: GAME.with_position(GAME),
    ],
)
def test_slips_get_our_own_error(slip):
    with pytest.raises(RiskError):
        slip()


def test_positions_are_values():
    there_and_back = NOW.after_fortifying("Siam", "India", 3).after_fortifying("India", "Siam", 3)
    reordered = Scenario(dict(reversed(list(GAME.territories.items())))).position
    same = {NOW, there_and_back, reordered, copy.deepcopy(NOW), pickle.loads(pickle.dumps(NOW))}
    assert len(same) == 1
    assert replace(GAME, rules=Rules(modifiers=["bunker"])).position != NOW
    with pytest.raises(AttributeError):
        NOW.armies_at = ()


def test_a_position_goes_back_into_a_scenario_and_into_questions():
    assert GAME.with_position(NOW) == GAME
    taken = NOW.after_battle("Siam", "Indonesia", (7, 0))
    after = GAME.with_position(taken)
    assert (after.position, after.path, after.tactics) == (taken, ("Siam",), GAME.tactics)
    assert load_scenario(scenario_link(taken)).position == taken
    goal = {"player": "blue", "continent": "Australia"}
    assert best_plan(taken, **goal) == best_plan(after, **goal)


def is_allowed(move, *args):
    try:
        move(*args)
    except IllegalMoveError:
        return False
    return True


@pytest.mark.parametrize("seed", range(4))
def test_the_listed_moves_are_just_those_allowed_in_a_random_game(seed):
    rng, now = random.Random(seed), load_scenario(ROOT / "examples/position.csv").position
    for _ in range(60):
        player = rng.choice(now.players)
        now = now.after_placing(player, {rng.choice(now.territories(player)): now.income(player)})
        if attacks := now.attacks(player):
            attack = rng.choice(attacks)
            before, outcome = now, now.battle(*attack).sample(rng)
            now = now.after_battle(*attack, outcome)
            assert sum(map(now.armies, attack)) == outcome.attackers_left + outcome.defenders_left
            assert now.owner(attack[1]) == (player if outcome.won else before.owner(attack[1]))
    pairs = [pair for pair in permutations(WORLD, 2) if now.owner(pair[0]) == player]
    assert {p for p in pairs if is_allowed(now.battle, *p)} == set(now.attacks(player))
    allowed = {pair for pair in pairs if is_allowed(now.after_fortifying, *pair, 1)}
    assert allowed == set(now.fortify_moves(player))


def test_fortifying_runs_along_a_chain():
    assert sorted(NOW.fortify_moves("blue")) == [
        ("Middle East", "India"),
        ("Middle East", "Siam"),
        ("Siam", "India"),
        ("Siam", "Middle East"),
    ]
