from dataclasses import replace

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from riskodds import Tactics
from riskodds._combat.engine import model_of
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
