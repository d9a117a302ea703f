import random
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from pytest import approx

from riskodds import RiskError, Rules, Tactics, battle
from riskodds._combat.engine import FairDice, Plane, States, can_reach
from riskodds._combat.engine.sweep import sweep
from riskodds._combat.outcomes import columns
from riskodds._dice.rules import cups_of
from tests import reference, strategies

NEVER_WINS, NEVER_LOSES = (
    Rules(modifiers=["defend-all+5"]),
    Rules(modifiers=["attack-all+5", "zombies"]),
)


def assert_precise(found, exact):
    """Chances of 1e-30 or more to well past eight digits, and no ending that cannot happen."""
    assert found.keys() <= exact.keys()
    for end, chance in exact.items():
        assert abs(found.get(end, 0) - float(chance)) <= 1e-10 * float(chance) + 1e-39


def test_twenty_against_ten():
    odds = battle(20, 10)
    assert (odds.win, odds.mean_attacker_losses, odds.mean_defender_losses) == approx(
        (0.965, 8.267, 9.900), abs=5e-4
    )
    assert battle(2, 1, exact=True).win_exact == Fraction(5, 12)


@pytest.mark.parametrize(
    ("name", "win"),
    [
        ("attack-all+1", 0.855666067),
        ("defend-low-1", 0.703566421),
        ("defend-high+1", 0.200518881),
        ("defend-all+1", 0.067388208),
    ],
)
def test_shifts(name, win):
    assert battle(10, 10, rules=Rules(modifiers=[name])).win == approx(win, abs=5e-10)


@given(st.integers(1, 16), st.integers(1, 12), strategies.rules(), strategies.tactics)
def test_exact_battles_match_the_reference(a, d, rules, tactics):
    odds = battle(a, d, rules=rules, tactics=tactics, exact=True)
    expected = reference.ranked(reference.battle(a, d, rules, tactics))
    assert [((o.attackers_left, o.defenders_left), o.chance_exact) for o in odds.outcomes] == list(
        expected.items()
    )
    win = sum(chance for (_, left), chance in expected.items() if left == 0)
    assert (odds.win_exact, odds.win == 0, odds.win == 1) == (win, win == 0, win == 1)
    chances = list(expected.values())
    percentiles = [
        float(100 * (sum(chances[i + 1 :]) + chance / 2)) for i, chance in enumerate(chances)
    ]
    assert [o.percentile for o in odds.outcomes] == approx(percentiles)


@given(st.integers(2, 160), st.integers(1, 160), strategies.rules(), strategies.tactics)
def test_the_fast_engine_matches_exact_integers(a, d, rules, tactics):
    fast, exact = (battle(a, d, rules=rules, tactics=tactics, exact=flag) for flag in (False, True))
    assert_precise(
        {(o.attackers_left, o.defenders_left): o.chance for o in fast.outcomes},
        {(o.attackers_left, o.defenders_left): o.chance_exact for o in exact.outcomes},
    )
    assert (fast.win == 0, fast.win == 1) == (exact.win_exact == 0, exact.win_exact == 1)


@given(
    st.lists(st.integers(2, 200), min_size=1, max_size=30, unique=True),
    st.integers(1, 60),
    strategies.rules(),
    strategies.tactics,
    st.sampled_from([0, 0, 30, 90]),
)
@example([99, 134], 1, Rules(), Tactics(), 30)
def test_the_engine_takes_many_stacks_and_can_break_off(stacks, d, rules, tactics, floor):
    plane = Plane(cups_of(rules), tactics, floor)
    start = {(a, d): Fraction(1, len(stacks)) for a in sorted(stacks, reverse=True)}
    fast = FairDice(plane).endings(States.of(start))
    exact = FairDice(plane, exact=True).endings(States.of(start, object))
    assert_precise(fast.to_mapping(), exact.to_mapping())


@pytest.mark.parametrize(
    "rules", [Rules(), Rules(modifiers=["capital"]), Rules(modifiers=["attack-all+2"])]
)
def test_long_jumps_match_the_plain_sweep(rules):
    plane, start = Plane(cups_of(rules)), States.of({(900, 800): 1})
    assert_precise(FairDice(plane).endings(start).to_mapping(), sweep(plane, start).to_mapping())


def test_far_tails():
    assert battle(100, 300).win == approx(6.3042307e-15, rel=1e-8, abs=0)
    assert battle(1001, 1000).win == approx(0.99891132343, abs=5e-12)


@pytest.mark.parametrize(
    "rules", [Rules(), NEVER_WINS, NEVER_LOSES, Rules(modifiers=["defend-all+4", "wall"])]
)
@pytest.mark.parametrize(("a", "d"), [(853_400, 10**6), (10**6, 1), (2, 10**6), (10**6, 10**6)])
def test_the_largest_sizes_still_sum_to_one(a, d, rules):
    chances = columns(battle(a, d, rules=rules).outcomes)["chance"]
    assert abs(chances.sum() - 1) < 1e-10
    assert 0 < chances.min() <= chances.max() <= 1


def test_lopsided_battles_have_their_known_means():
    assert battle(10**6, 1).mean_attacker_losses == approx(441 / 855, rel=1e-12)
    assert battle(2, 10**6).mean_defender_losses == approx(55 / 161, rel=1e-12)


def test_zero_and_one_come_from_the_rules_and_not_from_rounding():
    assert 0 < battle(2, 10**6).win < 1e-30
    assert 1 - 1e-15 < battle(10**6, 1).win < 1
    assert battle(10**6, 5, rules=NEVER_WINS).win == 0
    assert battle(2, 10**6, rules=NEVER_LOSES).win == 1


@pytest.mark.parametrize(
    ("a", "d", "tactics", "attacks"),
    [
        (5, 4, Tactics(attack_while="more"), False),
        (5, 4, Tactics(attack_while="at-least"), True),
        (5, 1, Tactics(leave=3), False),
        (6, 1, Tactics(leave=3), True),
        (1, 5, Tactics(), False),
        (1, 0, Tactics(), False),
        (2, 0, Tactics(attack_while="9+"), True),
    ],
)
def test_whether_an_attack_starts(a, d, tactics, attacks):
    odds = battle(a, d, tactics=tactics)
    assert (odds.win > 0) == attacks
    if not attacks:
        assert [(o.won, o.attackers_left, o.defenders_left, o.chance) for o in odds.outcomes] == [
            (False, a, d, 1)
        ]


@given(st.integers(2, 30), st.integers(1, 20), strategies.rules("balanced-3.3"))
def test_balanced_blitz_matches_the_reference(a, d, rules):
    odds = battle(a, d, rules=rules)
    expected = reference.balanced(reference.battle(a, d, rules, Tactics()))
    found = {(o.attackers_left, o.defenders_left): o.chance for o in odds.outcomes}
    for end in found.keys() | expected.keys():
        assert found.get(end, 0) == approx(expected.get(end, 0), abs=1e-11)
    assert (odds.win == 1) == all(o.won for o in odds.outcomes)


@given(st.integers(1, 12), st.integers(1, 9), strategies.rules())
def test_reachable_endings(a, d, rules):
    plane = Plane(cups_of(rules))
    states = {
        end for floor in range(a + d + 1) for end in reference.battle(a, d, rules, Tactics(), floor)
    }
    every = ((x, y) for x in range(1, a + 1) for y in range(d + 1))
    assert {end for end in every if can_reach(plane, (a, d), end)} == states


@pytest.mark.parametrize("rng", [random.Random(1), np.random.default_rng(1)])
def test_samples_follow_the_odds(rng):
    odds = battle(6, 4)
    seen = Counter(odds.sample(rng) for _ in range(20_000))
    assert [seen[o] / 20_000 for o in odds.outcomes] == approx(
        [o.chance for o in odds.outcomes], abs=0.01
    )


@pytest.mark.parametrize(
    ("a", "options", "message"),
    [
        (10**6 + 1, {}, "limit of 1,000,000"),
        (301, {"exact": True}, "limit of 300"),
        (20_001, {"tactics": Tactics(attack_while="more")}, "limit of 20,000"),
        (5, {"rules": Rules(dice="balanced-3.3"), "exact": True}, "irrational"),
        (
            5,
            {"rules": Rules(dice="balanced-3.3"), "tactics": Tactics(attack_while="3+")},
            "broken off",
        ),
        (5, {"rules": "bunker"}, "riskodds.Rules"),
    ],
)
def test_refusals(a, options, message):
    with pytest.raises(RiskError, match=message):
        battle(a, 5, **options)


def test_the_longest_fractions_can_be_written():
    rules = Rules(attack_faces=[12, 11, 7, 5], defend_faces=[11, 11, 7])
    top, bottom = battle(300, 300, rules=rules, exact=True).to_dict()["win_exact"].split("/")
    assert top.isdigit()
    assert len(bottom) > 1000
