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
_BITS_FOR_DEFENDERS = 32


def codes(attackers: Ints, defenders: Ints) -> Ints:
    """Return each pair of counts as one number, since numbers sort far faster than rows."""
    return attackers << _BITS_FOR_DEFENDERS | defenders


def pair_of(code: int) -> tuple[int, int]:
    """Return the attackers and the defenders that one of the `codes` stands for."""
    return divmod(code, 1 << _BITS_FOR_DEFENDERS)


def paired(attackers: ArrayLike, defenders: ArrayLike, most: int, scope: str) -> tuple[Ints, Ints]:
    """Return the checked counts of the two sides, as arrays of one shape."""
    stacks = counts(attackers, "Attackers", most, scope)
    garrisons = counts(defenders, "Defenders", most, scope)
    try:
        stacks, garrisons = np.broadcast_arrays(stacks, garrisons)
    except ValueError:
        shapes = f"{stacks.shape} and {garrisons.shape}"
        raise RiskError(f"Arrays of shapes {shapes} do not pair up.") from None
    return stacks, garrisons


def counts(values: ArrayLike, what: str, most: int, scope: str) -> Ints:
    """Return `values` as an array, or raise `RiskError` unless all are counts up to `most`."""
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
