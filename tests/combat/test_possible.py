"""A chance is 0 only if no run of rolls leads there, and 1 only if every run does."""

from collections import Counter

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from riskodds import Rules, Step, Tactics, battle, campaign, win_chance, win_table
from riskodds._combat.engine import plane_of
from riskodds._combat.engine.possible import prospects, shrunk
from tests import reference, strategies
from tests.combat.odd_dice import SURE_WITH_ONE_DIE, odd_rules

any_rules = odd_rules() | strategies.rules()


def sureness(chance):
    return chance == 0, chance == 1


def test_a_loss_that_the_unluckiest_rolls_miss():
    odds = battle(100, 6, rules=SURE_WITH_ONE_DIE, exact=True)
    assert odds.loss == pytest.approx(6.7e-82, rel=0.01, abs=0)
    for attackers in (100, 826_220):
        odds = battle(attackers, 6, rules=SURE_WITH_ONE_DIE)
        assert 0 < odds.loss < 1e-45
        assert max(odds.win, win_chance(attackers, 6, rules=SURE_WITH_ONE_DIE)) < 1
    assert campaign(100, [6, 0], rules=SURE_WITH_ONE_DIE).stages[0].repelled > 0


@given(st.integers(2, 250), st.integers(1, 8), any_rules, strategies.tactics, st.booleans())
@example(100, 6, SURE_WITH_ONE_DIE, Tactics(), False)
def test_lopsided_battles_match_the_reference(a, d, rules, tactics, swap):
    a, d = (d, a) if swap else (a, d)
    ends = reference.battle(a, d, rules, tactics)
    win = sum(chance for (_, left), chance in ends.items() if left == 0)
    odds = battle(a, d, rules=rules, tactics=tactics)
    table = win_table([a], [d], rules=rules, tactics=tactics).wins
    assert sureness(odds.win) == sureness(table[0, 0]) == sureness(win)
    assert sureness(odds.loss) == sureness(1 - win)
    assert (odds.outcomes[0].chance == 1) == (len(ends) == 1)


@given(
    st.integers(2, 130),
    st.lists(
        st.builds(Step, st.integers(0, 4), modifiers=st.lists(strategies.shifts, max_size=1)),
        min_size=2,
        max_size=3,
    ),
    any_rules,
    strategies.tactics,
)
@example(130, [Step(2), Step(4)], SURE_WITH_ONE_DIE, Tactics())
def test_lopsided_campaigns_match_exact_fractions(attackers, path, rules, tactics):
    fast, exact = (
        campaign(attackers, path, rules=rules, tactics=tactics, exact=flag)
        for flag in (False, True)
    )
    for stage, true in zip(fast.stages, exact.stages, strict=True):
        chances = Counter()
        for outcome in true.outcomes:
            chances[outcome.won] += outcome.chance_exact
        assert sureness(stage.conquered) == sureness(chances[True])
        assert sureness(stage.repelled) == sureness(chances[False])
        assert sureness(stage.unreached) == sureness(1 - chances.total())
        assert any(o.chance == 1 for o in stage.outcomes) == any(
            o.chance_exact == 1 for o in true.outcomes
        )


@given(st.integers(2, 2_500), st.integers(1, 2_500), odd_rules(), strategies.tactics, st.data())
def test_a_shrunk_battle_has_the_same_prospect(a, d, rules, tactics, data):
    plane = plane_of(rules, tactics)
    # Prospects change along the lines that one result of a roll, repeated, draws.
    pairs = plane.full_roll.pairs
    lost, near = data.draw(st.integers(0, pairs)), data.draw(st.booleans())
    if near:
        a, d = 2 + a % 20 + a // 3 * lost, 1 + d % 20 + a // 3 * (pairs - lost)
    whole, _ = prospects(a, [(plane, d), (plane, 0)])  # Only a lone battle is shrunk.
    assert prospects(a, [(plane, d)]) == [whole]


def test_the_largest_battles_shrink():
    assert max(shrunk(plane_of(SURE_WITH_ONE_DIE), 10**6, 10**6)) < 500


def test_a_blitzed_campaign_keeps_its_rarest_stacks():
    rules, path = Rules(dice="balanced-3.3"), [3] * 80
    weakest = {360}
    for stage in campaign(360, path, rules=rules).stages:
        ends = [o for a in weakest for o in battle(a, 3, rules=rules).outcomes]
        assert (stage.conquered == 1) == all(o.won for o in ends)
        if stage.conquered < 1:
            break
        weakest = {min(o.attackers_left for o in ends) - 1}
    assert stage.conquered < 1
