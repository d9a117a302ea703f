from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from riskodds import Rules, Tactics, battle
from riskodds._combat.engine import model_of
from riskodds._combat.engine.large import LargeBattles
from tests import reference, strategies


@given(st.integers(2, 14), st.integers(0, 9), st.integers(0, 3), strategies.rules(), st.booleans())
def test_battles_for_searches_keep_every_ending(attackers, defenders, room, rules, blitz):
    expected = reference.battle(attackers, defenders, rules, Tactics())
    if blitz:
        expected, rules = reference.balanced(expected), replace(rules, dice="balanced-3.3")
    battles = model_of(rules).battles(attackers + 1 + room, defenders + room)
    left, held, chances = battles.endings(np.array([attackers, 2]), np.array([defenders, room]))
    found = dict(zip(zip(left.tolist(), held.tolist(), strict=True), chances[0], strict=True))
    assert found == approx(dict.fromkeys(found, 0) | expected, abs=1e-12)

    conquests = [float(expected.get((n, 0), 0)) for n in range(1, battles.size)]
    row = battles.conquests(defenders)[attackers]
    assert row == approx([1 - sum(conquests), *conquests], abs=1e-12)
    even = model_of(rules).battles(battles.size, defenders, even=True)
    assert list(even.conquests(defenders)[attackers] > 0) == list(row > 0)


@given(st.integers(2, 60), st.integers(2, 40), strategies.rules(), st.booleans(), st.booleans())
def test_large_battles_agree_with_whole_ones(attackers, defenders, rules, blitz, spare):
    model = model_of(replace(rules, dice="balanced-3.3") if blitz and not spare else rules)
    whole = model.battles(150, 45, spare=spare)
    large = LargeBattles(whole.plane, 150, 45, blitz=blitz and not spare)
    battles = np.array([attackers, attackers + 9]), np.array([defenders, defenders // 2])
    for row in 0, 1:
        found, expected = (
            {(a, d): p for a, d, p in zip(left, held, chances[row], strict=True) if p > 1e-11}
            for left, held, chances in (large.endings(*battles), whole.endings(*battles))
        )
        assert found == approx(expected, abs=1e-10)
    worths = np.array([np.sqrt(np.arange(140.0)), np.arange(140) == 0])
    if not spare:
        assert large.onward(defenders, worths) == approx(whole.onward(defenders, worths), abs=1e-8)


@pytest.mark.parametrize("dice", ["fair", "balanced-3.3"])
def test_battles_of_thousands(dice):
    rules = Rules(dice=dice)
    battles, worths = model_of(rules).battles_of_any_size(4000, 2000), np.ones((1, 4000))
    worths[0, 0] = 0
    wins = battles.onward(2000, worths)[0]
    for attackers in 1000, 1650, 1750, 3999:
        assert wins[attackers] == approx(battle(attackers, 2000, rules=rules).win, abs=1e-10)
