"""Quick answers for bots, which ask about the same dice millions of times.

near, far  Whether a pair of counts lies within the largest grid that we keep.
maker      A function that makes a grid of one figure, for given rules, tactics and sizes.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, SupportsIndex, overload

import numpy as np
from numpy.typing import ArrayLike

from .._core.counts import count
from .._core.errors import RiskError
from .._dice.roll import Floats, Ints
from .._dice.rules import CLASSIC, Rules
from .battle import battle
from .engine import loss_grid, model_of, plane_of
from .tactics import ALL_OUT, Tactics

_SMALL, _LARGE = 100, 1_000
"""The sizes of the grids we keep. The small one spares ordinary games the wait for the large."""

_CELLS_PER_BATTLE, _MOST_CELLS = 20_000, 25_000_000
"""One battle costs about as much as this many cells of a grid; and the largest grid we make."""


@overload
def win_chance(
    attackers: int, defenders: int, *, rules: Rules = ..., tactics: Tactics = ...
) -> float: ...
@overload
def win_chance(
    attackers: ArrayLike, defenders: ArrayLike, *, rules: Rules = ..., tactics: Tactics = ...
) -> Any: ...
def win_chance(
    attackers: Any, defenders: Any, *, rules: Rules = CLASSIC, tactics: Tactics = ALL_OUT
) -> Any:
    """The chance of conquest: a float for two counts, an array for arrays (which broadcast).

    Fewer than two attackers give 0, and otherwise an empty territory gives 1. Safe across
    threads. Raises `RiskError` for counts that are negative, not whole, or past the limits.
    """
    if type(attackers) in _INTEGERS and type(defenders) in _INTEGERS:
        larger = attackers if attackers > defenders else defenders
        if attackers >= 0 and defenders >= 0 and larger <= _LARGE:
            try:
                grid = _kept(_win_grid, rules, tactics, _SMALL if larger <= _SMALL else _LARGE)
            except TypeError:  # Rules that are not `Rules`, which the slow way explains.
                pass
            else:
                return grid.item(attackers, defenders)
    wins = _look_up(_win_grid, 0, attackers, defenders, rules, tactics)
    return wins if wins.ndim else float(wins)


@overload
def mean_losses(
    attackers: int, defenders: int, *, rules: Rules = ..., tactics: Tactics = ...
) -> tuple[float, float]: ...
@overload
def mean_losses(
    attackers: ArrayLike, defenders: ArrayLike, *, rules: Rules = ..., tactics: Tactics = ...
) -> tuple[Any, Any]: ...
def mean_losses(
    attackers: Any, defenders: Any, *, rules: Rules = CLASSIC, tactics: Tactics = ALL_OUT
) -> tuple[Any, Any]:
    """The attacker's and the defender's mean losses, for counts or arrays as in `win_chance`."""
    # Only a run of rolls has a recurrence for losses. Otherwise each battle is worked by itself.
    make = _loss_grid if model_of(rules, tactics).roll_by_roll else None
    losses = _look_up(make, slice(1, 3), attackers, defenders, rules, tactics)
    if losses.ndim == 1:
        return float(losses[0]), float(losses[1])
    return losses[..., 0], losses[..., 1]


_INTEGERS = frozenset({int, np.int64, np.int32, np.int16, np.uint8, np.uint16, np.uint32})
_Maker = Callable[[Rules, Tactics, int, int], Floats]


def _win_grid(rules: Rules, tactics: Tactics, attackers: int, defenders: int) -> Floats:
    return model_of(rules, tactics).win_grid(attackers, defenders)


def _loss_grid(rules: Rules, tactics: Tactics, attackers: int, defenders: int) -> Floats:
    return loss_grid(plane_of(rules, tactics), attackers, defenders)


@lru_cache(maxsize=16)
def _kept(make: _Maker, rules: Rules, tactics: Tactics, size: int) -> Floats:
    return make(rules, tactics, size, size)


@lru_cache(maxsize=65_536)
def _figures(attackers: int, defenders: int, rules: Rules, tactics: Tactics) -> tuple[float, ...]:
    result = battle(max(attackers, 1), defenders, rules=rules, tactics=tactics)
    return result.win, result.mean_attacker_losses, result.mean_defender_losses


def _look_up(
    make: _Maker | None,
    figure: int | slice,
    attackers: ArrayLike,
    defenders: ArrayLike,
    rules: Rules,
    tactics: Tactics,
) -> Floats:
    """Read a grid where there is one, and take `figure` of single battles elsewhere."""
    a, d = _paired(attackers, defenders, *model_of(rules, tactics).limit())
    if make is None:
        return _one_by_one(a, d, rules, tactics)[..., figure]
    most_a, most_d = int(a.max(initial=0)), int(d.max(initial=0))
    if max(most_a, most_d) <= _LARGE:
        size = _SMALL if max(most_a, most_d) <= _SMALL else _LARGE
        return np.asarray(_kept(make, rules, tactics, size)[a, d])
    far = (a > _LARGE) | (d > _LARGE)
    if _worth_a_grid(most_a * most_d, battles=len(np.unique(_codes(a[far], d[far])))):
        return np.asarray(make(rules, tactics, most_a, most_d)[a, d])
    worked = _one_by_one(a[far], d[far], rules, tactics)[:, figure]
    answers = np.empty(a.shape + worked.shape[1:])
    answers[far] = worked
    if not far.all():
        answers[~far] = _kept(make, rules, tactics, _LARGE)[a[~far], d[~far]]
    return answers


def _worth_a_grid(cells: int, battles: int) -> bool:
    return battles > 500 and cells <= min(_MOST_CELLS, _CELLS_PER_BATTLE * battles)


def _one_by_one(a: Ints, d: Ints, rules: Rules, tactics: Tactics) -> Floats:
    """The three figures of each pair, along a new last axis. Each distinct pair is fought once."""
    codes, inverse = np.unique(_codes(a, d).ravel(), return_inverse=True)
    figures = [_figures(*divmod(code, 1 << 32), rules, tactics) for code in codes.tolist()]
    worked: Floats = np.array(figures).reshape(-1, 3)[inverse]
    return worked.reshape(*a.shape, 3)


def _codes(a: Ints, d: Ints) -> Ints:
    """Each pair as one number, since those are told apart far faster than rows."""
    return a << 32 | d


def _paired(attackers: ArrayLike, defenders: ArrayLike, most: int, scope: str) -> tuple[Ints, Ints]:
    """The checked counts, as arrays of one shape."""
    a = _counts(attackers, "Attackers", most, scope)
    d = _counts(defenders, "Defenders", most, scope)
    try:
        a, d = np.broadcast_arrays(a, d)
    except ValueError:
        raise RiskError(f"Arrays of shapes {a.shape} and {d.shape} do not pair up.") from None
    return a, d


def _counts(values: ArrayLike, what: str, most: int, scope: str) -> Ints:
    if isinstance(values, SupportsIndex) and np.ndim(values) == 0:
        return np.array(count(values, what, most=most, scope=scope), dtype=np.int64)
    try:
        array = np.asarray(values)
    except ValueError:
        raise RiskError(f"{what} must be an array with rows of one length.") from None
    suspects = (
        array.flat if array.dtype.kind not in "iu" or not array.size else (array.min(), array.max())
    )
    for value in suspects:
        count(value, what, most=most, scope=scope)
    return array.astype(np.int64, copy=False)
