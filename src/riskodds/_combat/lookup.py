"""Quick answers for bots, which ask about the same dice millions of times.

near, far  Whether a pair of counts lies within the largest grid that we keep.
maker      A function that makes a grid of one figure, for given rules, tactics and sizes.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike

from .._dice.roll import Floats, Ints
from .._dice.rules import CLASSIC, FAIR, Rules
from .arrays import INTEGERS, LARGE, SMALL, codes, pair_of, paired
from .battle import battle
from .engine import model_of
from .tactics import ALL_OUT, Tactics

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
    if type(attackers) in INTEGERS and type(defenders) in INTEGERS:
        larger = attackers if attackers > defenders else defenders
        if attackers >= 0 and defenders >= 0 and larger <= LARGE:
            try:
                grid = _kept(_win_grid, rules, tactics, SMALL if larger <= SMALL else LARGE)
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
    if type(attackers) in INTEGERS and type(defenders) in INTEGERS:
        larger = attackers if attackers > defenders else defenders
        if attackers >= 0 and defenders >= 0 and type(rules) is Rules and type(tactics) is Tactics:
            if larger > (LARGE if rules.dice == FAIR else SMALL):
                return _figures(int(attackers), int(defenders), rules, tactics)[1:]
            grid = _kept(_loss_grid, rules, tactics, SMALL if larger <= SMALL else LARGE)
            return grid.item(attackers, defenders, 0), grid.item(attackers, defenders, 1)
    losses = _look_up(_loss_grid, slice(1, 3), attackers, defenders, rules, tactics)
    if losses.ndim == 1:
        return float(losses[0]), float(losses[1])
    return losses[..., 0], losses[..., 1]


_Maker = Callable[[Rules, Tactics, int, int], Floats]


def _win_grid(rules: Rules, tactics: Tactics, attackers: int, defenders: int) -> Floats:
    return model_of(rules, tactics).win_grid(attackers, defenders)


def _loss_grid(rules: Rules, tactics: Tactics, attackers: int, defenders: int) -> Floats:
    return model_of(rules, tactics).loss_grid(attackers, defenders)


@lru_cache(maxsize=16)
def _kept(make: _Maker, rules: Rules, tactics: Tactics, size: int) -> Floats:
    return make(rules, tactics, size, size)


@lru_cache(maxsize=65_536)
def _figures(
    attackers: int, defenders: int, rules: Rules, tactics: Tactics
) -> tuple[float, float, float]:
    """Return one battle's chance of conquest, and the mean losses of each side."""
    result = battle(max(attackers, 1), defenders, rules=rules, tactics=tactics)
    return result.win, result.mean_attacker_losses, result.mean_defender_losses


def _look_up(
    make: _Maker,
    figure: int | slice,
    attackers: ArrayLike,
    defenders: ArrayLike,
    rules: Rules,
    tactics: Tactics,
) -> Floats:
    """Read a grid where there is one, and take `figure` of single battles elsewhere."""
    stacks, garrisons = paired(attackers, defenders, *model_of(rules, tactics).limit())
    # Only a run of rolls has a recurrence for losses, so a grid of blitzes' losses stays small.
    slow = make is _loss_grid and rules.dice != FAIR
    near = SMALL if slow else LARGE
    most_attackers, most_defenders = int(stacks.max(initial=0)), int(garrisons.max(initial=0))
    if max(most_attackers, most_defenders) <= near:
        size = SMALL if max(most_attackers, most_defenders) <= SMALL else LARGE
        return np.asarray(_kept(make, rules, tactics, size)[stacks, garrisons])
    far = (stacks > near) | (garrisons > near)
    cells = most_attackers * most_defenders * (most_attackers + most_defenders if slow else 1)
    if _worth_a_grid(cells, battles=len(np.unique(codes(stacks[far], garrisons[far])))):
        return np.asarray(make(rules, tactics, most_attackers, most_defenders)[stacks, garrisons])
    worked = _one_by_one(stacks[far], garrisons[far], rules, tactics)[:, figure]
    answers = np.empty(stacks.shape + worked.shape[1:])
    answers[far] = worked
    if not far.all():
        answers[~far] = _kept(make, rules, tactics, near)[stacks[~far], garrisons[~far]]
    return answers


def _worth_a_grid(cells: int, battles: int) -> bool:
    """Return whether one grid of so many cells is quicker than so many single battles."""
    return battles > 500 and cells <= min(_MOST_CELLS, _CELLS_PER_BATTLE * battles)


def _one_by_one(stacks: Ints, garrisons: Ints, rules: Rules, tactics: Tactics) -> Floats:
    """Return the `_figures` of each pair along a new last axis, fighting each pair just once."""
    pairs, inverse = np.unique(codes(stacks, garrisons).ravel(), return_inverse=True)
    figures = [_figures(*pair_of(code), rules, tactics) for code in pairs.tolist()]
    worked: Floats = np.array(figures).reshape(-1, 3)[inverse]
    return worked.reshape(*stacks.shape, 3)
