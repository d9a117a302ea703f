"""Counts of armies as bots give them: one number, or an array of any shape."""

from typing import SupportsIndex

import numpy as np
from numpy.typing import ArrayLike

from .._core.counts import count
from .._core.errors import RiskError
from .._dice.roll import Ints

INTEGERS = frozenset({int, np.int64, np.int32, np.int16, np.uint8, np.uint16, np.uint32})
"""The types of count that skip the full checks."""

SMALL, LARGE = 100, 1_000
"""The sizes of the grids we keep. The small one spares ordinary games the wait for the large."""


def codes(a: Ints, d: Ints) -> Ints:
    """Each pair as one number, since those are told apart far faster than rows."""
    return a << 32 | d


def paired(attackers: ArrayLike, defenders: ArrayLike, most: int, scope: str) -> tuple[Ints, Ints]:
    """The checked counts, as arrays of one shape."""
    a = counts(attackers, "Attackers", most, scope)
    d = counts(defenders, "Defenders", most, scope)
    try:
        a, d = np.broadcast_arrays(a, d)
    except ValueError:
        raise RiskError(f"Arrays of shapes {a.shape} and {d.shape} do not pair up.") from None
    return a, d


def counts(values: ArrayLike, what: str, most: int, scope: str) -> Ints:
    if isinstance(values, SupportsIndex) and np.ndim(values) == 0:
        return np.array(count(values, what, most=most, scope=scope), dtype=np.int64)
    try:
        array = np.asarray(values)
    except ValueError:
        raise RiskError(f"{what} must be an array with rows of one length.") from None
    suspects = (
        array.flat if array.dtype.kind not in "iu" or not array.size else (array.min(), array.max())
    )
    if array.dtype.kind == "f" and np.isnan(array).any():  # One gap makes floats of a whole column.
        raise RiskError(f"{what} has a missing value. Fill it in, or drop its row.")
    for value in suspects:
        count(value, what, most=most, scope=scope)
    return array.astype(np.int64, copy=False)
