import numpy as np
import pytest
from hypothesis import given

from riskodds import Rules, Tactics, win_table
from riskodds._combat.engine import model_of, plane_of, rank
from riskodds._dice.roll import top_dice
from riskodds._dice.rules import cups_of
from riskodds._report.groups import _bins
from tests import strategies
from tests.combat.odd_dice import odd_rules


@pytest.mark.parametrize(
    ("modifiers", "leave", "fewest", "most"),
    [
        ([], 1, [1, 2, 3, 3], [1, 2, 3, 8]),
        (["castle"], 1, [1, 2, 2, 2], [1, 2, 3, 8]),
        ([], 3, [1, 1, 1, 3], [1, 1, 1, 6]),
    ],
)
def test_moving_in(modifiers, leave, fewest, most):
    plane, left = plane_of(Rules(modifiers=modifiers), Tactics(leave=leave)), [2, 3, 4, 9]
    assert list(map(plane.move_in, left)) == list(zip(fewest, most, strict=True))
    assert [side.tolist() for side in plane.move_in(np.array(left))] == [fewest, most]


@given(strategies.rules() | odd_rules(), strategies.tactics)
def test_more_armies_never_hurt_where_the_model_says_so(rules, tactics):
    wins = win_table(range(1, 60), range(30), rules=rules, tactics=tactics).wins
    rises = (np.diff(wins, axis=0) > -1e-12).all()
    assert rises or not model_of(rules, tactics).more_never_hurts(29)


def test_nothing_overflows_from_integers_of_32_bits():
    """That is NumPy's default in a browser."""
    attackers, defenders = np.array([[10**6, 2, 10**6, 1], [0, 0, 1, 10**6]], dtype=np.int32)
    assert rank(attackers, defenders).argsort().tolist() == [0, 1, 2, 3]
    kinds = np.array([0, 0, 1, 2], dtype=np.int32)
    assert _bins(kinds, defenders - attackers, np.full(4, 0.25), 10).argsort().tolist() == [
        0,
        1,
        2,
        3,
    ]
    assert top_dice(cups_of(Rules()).attack, 3, 2)[1].dtype == np.int64
