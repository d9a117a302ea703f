import random
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx

from riskodds import RiskError, Rules, Step, Tactics, battle, campaign
from tests import reference, strategies

BLITZ = Rules(dice="balanced-3.3")
steps = st.lists(
    st.builds(Step, st.integers(0, 6), modifiers=st.lists(strategies.shifts, max_size=1)),
    min_size=1,
    max_size=4,
)


def test_north_america():
    odds = campaign(10, [1, 1, 3, 1, 2, 1, 1])
    ontario = odds.stages[2]
    assert 1 - odds.stages[1].conquered == approx(0.002, abs=5e-4)
    assert ontario.repelled == approx(0.170, abs=5e-4)
    assert (ontario.outcomes[0].moved_in, ontario.outcomes[0].chance) == (
        7,
        approx(0.107, abs=5e-4),
    )
    assert ontario.summary.if_won.mean_attacker_losses == approx(2.44, abs=5e-3)
    assert [stage.conquered < 0.5 for stage in odds.stages].index(True) == 4
    assert odds.win == approx(0.083, abs=5e-4)


def test_australia():
    odds = campaign(12, [14, 1, 1, 1])
    assert (round(odds.stages[0].repelled, 3), round(odds.win, 4)) == (0.629, 0.1186)


@pytest.mark.parametrize(
    ("tactics", "win"),
    [
        ({}, 0.822097373),
        ({"attack_while": "3+"}, 0.801635094),
        ({"attack_while": "4+"}, 0.758444132),
        ({"attack_while": "dice-advantage"}, 0.786024735),
        ({"attack_while": "more"}, 0.741349254),
        ({"attack_while": "at-least"}, 0.795668253),
        ({"leave": 2}, 0.567574109),
        ({"leave": 3}, 0.187863043),
    ],
)
def test_tactics(tactics, win):
    assert campaign(15, [3, 2, 4], tactics=Tactics(**tactics)).win == approx(win, abs=5e-10)


def test_balanced_blitz():
    wins = [campaign(10, [2, 1, 1, 3], rules=rules).win for rules in (Rules(), BLITZ)]
    assert wins == approx([0.522810254, 0.819382359], abs=5e-10)
    assert campaign(100, [5, 5, 5], rules=BLITZ).win == 1


def assert_matches(odds, path, rules, tactics, fight):
    local = [
        (s.defenders, replace(rules, modifiers=(*rules.modifiers, *s.modifiers))) for s in path
    ]
    for stage, histories in zip(
        odds.stages, reference.campaign(odds.attackers, local, fight, tactics.leave), strict=True
    ):
        for kind in ("conquered", "repelled", "unreached"):
            chance, found = sum(h[0] for h in histories if h[1] == kind), getattr(stage, kind)
            assert found == approx(float(chance), abs=1e-11)
            if rules.dice == "fair":
                assert (found == 0, found == 1) == (chance == 0, chance == 1)
        for name, kinds in ("overall", "cru"), ("if_won", "c"), ("if_lost", "ru"):
            row, some = getattr(stage.summary, name), [h for h in histories if h[1][0] in kinds]
            total = sum(h[0] for h in some)
            if total > 1e-9:
                means = [float(sum(h[0] * h[i] for h in some) / total) for i in (3, 4)]
                found = [row.mean_attacker_losses, row.mean_defender_losses, row.mean_diff]
                assert found == approx([*means, means[1] - means[0]], abs=1e-6)
            elif total == 0:
                assert row.mean_diff is None
        ends = Counter()
        for chance, _, end, _, _ in histories:
            ends[end] += chance
        worse = ends.pop(None, 0) + sum(ends.values())
        outcomes = {(o.attackers_left, o.defenders_left): o for o in stage.outcomes}
        for end, chance in reference.ranked(ends).items():
            worse -= chance
            if chance > 1e-12:
                outcome = outcomes[end]
                standing = max(1, end[0] - tactics.leave) if outcome.won else end[0]
                assert (outcome.chance, outcome.percentile) == approx(
                    (chance, 100 * (worse + chance / 2)), abs=1e-8
                )
                assert (outcome.avail + outcome.leave, outcome.leave) == (
                    standing,
                    min(tactics.leave, standing),
                )


@given(st.integers(1, 24), steps, strategies.rules(), strategies.tactics, st.booleans())
def test_campaigns_match_the_reference(attackers, path, rules, tactics, exact):
    def fight(a, d, local):
        starts = reference.dice_thrown(a, d, local, tactics) if d else a >= 2 * tactics.leave
        return reference.battle(a, d, local, tactics) if starts else None

    assert_matches(
        campaign(attackers, path, rules=rules, tactics=tactics, exact=exact),
        path,
        rules,
        tactics,
        fight,
    )


@given(st.integers(1, 24), steps, strategies.rules("balanced-3.3"), st.integers(1, 3))
def test_blitzed_campaigns_match_the_reference(attackers, path, rules, leave):
    def fight(a, d, local):
        return (
            reference.balanced(reference.battle(a, d, local, Tactics())) if a >= 2 * leave else None
        )

    tactics = Tactics(leave=leave)
    assert_matches(
        campaign(attackers, path, rules=rules, tactics=tactics), path, rules, tactics, fight
    )


@given(
    st.integers(30, 300),
    st.lists(st.integers(0, 40), min_size=2, max_size=5),
    strategies.rules(),
    strategies.tactics,
)
def test_large_campaigns_match_exact_integers(attackers, path, rules, tactics):
    assume(attackers * sum(path) < 8_000)
    fast, exact = (
        campaign(attackers, path, rules=rules, tactics=tactics, exact=flag)
        for flag in (False, True)
    )
    for mine, true in zip(fast.stages, exact.stages, strict=True):
        for kind in ("conquered", "repelled", "unreached"):
            found, chance = getattr(mine, kind), getattr(true, kind)
            assert found == approx(chance, rel=1e-9, abs=1e-38)
            assert (found == 0, found == 1) == (chance == 0, chance == 1)


def test_strong_stacks_are_blitzed_as_if_one_by_one():
    expected = Counter()
    for first in battle(330, 90, rules=BLITZ).outcomes:
        for second in battle(first.attackers_left - 1, 40, rules=BLITZ).outcomes:
            expected[second.attackers_left] += first.chance * second.chance
    found = {
        o.attackers_left: o.chance for o in campaign(330, [90, 40], rules=BLITZ).stages[1].outcomes
    }
    assert found == approx(dict(expected), abs=1e-12)


def test_stages_the_stack_can_never_reach():
    far = campaign(4, [1] * 300).stages[3:]
    assert {(s.conquered, s.repelled, s.unreached, len(s.outcomes)) for s in far} == {(0, 0, 1, 0)}


def test_the_largest_campaign_sums_to_one():
    last = campaign(86_000, [25_000] * 4).stages[-1]
    assert last.conquered + last.repelled + last.unreached == approx(1, abs=1e-10)
    assert 0.5 < last.conquered < 0.99


def test_samples_follow_the_odds():
    odds, rng = campaign(9, [2, "3:bunker", 1]), random.Random(2)
    wins = sum(odds.sample(rng)[-1].won for _ in range(10_000))
    assert wins / 10_000 == approx(odds.win, abs=0.015)


@pytest.mark.parametrize(
    ("attackers", "path", "message"),
    [
        (5, [], "at least one"),
        (5, [1] * 301, "limit of 300 stages"),
        (5, [1, "Peru=x"], "Stage 2: Defenders must be a number"),
        (5, ["Peru=1:wall,wall,wall,wall"], "Peru: These rules give the defender 6 dice"),
        (100_001, [1, 1], "limit of 100,000"),
        (5, [60_000, 60_000], "limit of 100,000"),
    ],
)
def test_refusals(attackers, path, message):
    with pytest.raises(RiskError, match=message):
        campaign(attackers, path)
