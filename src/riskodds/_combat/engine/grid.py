"""Answers for every size of battle at once, worked backwards from the endings."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

import numpy as np

from ..._core.chances import BARELY, NEARLY
from ..._dice.roll import Floats, Roll
from . import chosen
from .plane import Plane
from .states import Mask

_HARMLESS = 1e-13
"""A weak stack with less chance than this cannot outdo a stronger one by enough to matter."""


def backwards(
    plane: Plane, grid: Floats, choose: Callable[[Any, Any], Any] | None = None
) -> Floats:
    """Turn `grid[a, d]`, the worth of ending there, into the mean worth of starting there.

    It works in place, and the worth may be a vector. `choose(rolling_on, stopping)` lets a
    player decide before each roll.
    """
    if plane.chooses:
        return chosen.backwards(plane, grid, choose)
    most_attackers, most_defenders = grid.shape[0] - 1, grid.shape[1] - 1
    width = most_defenders + 1
    cells = grid.reshape(-1, *grid.shape[2:])

    @cache
    def moves(roll: Roll) -> list[tuple[int, float]]:
        return [
            (lost * width + roll.pairs - lost, chance) for lost, chance in enumerate(roll.chances)
        ]

    full_moves = moves(plane.full_roll)
    for total in range(plane.fewest + 1, most_attackers + most_defenders + 1):
        # States with one total do not lead to each other, and lie at even strides in memory.
        field, strips = plane.diagonal(total, most_attackers, most_defenders)
        if field:
            fewest, most = field.start, field.stop - 1
            start, stop = (total - most) * width + most, (total - fewest) * width + fewest + 1
            mean = sum(
                chance * cells[start - back : stop - back : width - 1]
                for back, chance in full_moves
            )
            run = slice(start, stop, width - 1)
            cells[run] = choose(mean, cells[run]) if choose else mean
        for defenders, roll in strips:
            cell = (total - defenders) * width + defenders
            mean = sum(chance * cells[cell - back] for back, chance in moves(roll))
            cells[cell] = choose(mean, cells[cell]) if choose else mean
    return grid


def can_end(plane: Plane, ends: Floats) -> Mask:
    """Whether some run of rolls leads from each state to an ending marked in `ends`.

    This is what `possible.py` defines, for every start at once.
    """
    return backwards(plane, ends.copy(), lambda mean, _: mean > 0) > 0


def loss_grid(plane: Plane, attackers: int, defenders: int) -> Floats:
    """`grid[a, d]` holds the attacker's and the defender's mean losses, with fair dice."""
    armies = np.indices((attackers + 1, defenders + 1), dtype=np.float64)
    return np.stack(
        [np.maximum(side - backwards(plane, side.copy()), 0) for side in armies], axis=-1
    )


def win_grid(plane: Plane, attackers: int, defenders: int) -> Floats:
    """`grid[a, d]` is the chance that `a` beat `d` with fair dice, up to the given sizes."""
    wins = np.zeros((attackers + 1, defenders + 1))
    wins[2 * plane.leave :, 0] = 1
    if plane.is_open and not plane.until:
        fewest = [plane.fewest_attackers(held) for held in range(defenders + 1)]
        open_ended = np.arange(attackers + 1)[:, None] >= np.array(fewest)
        open_ended[:, 0] = False
        return np.clip(backwards(plane, wins), BARELY, NEARLY, out=wins, where=open_ended)
    return _chance_grid(plane, wins)


def reach_grid(plane: Plane, attackers: int, defenders: int) -> Floats:
    """The same for the chance of leaving no more defenders than the plane's `until`."""
    ends = np.zeros((attackers + 1, defenders + 1))
    ends[:, : plane.until + 1] = 1
    return _chance_grid(plane, ends)


def _chance_grid(plane: Plane, ends: Floats) -> Floats:
    """The chance of a marked ending from each state: 0 or 1 only where the rules make it so."""
    can_win, can_lose = can_end(plane, ends), can_end(plane, 1 - ends)
    backwards(plane, ends)[~can_lose] = 1
    return np.clip(ends, BARELY, NEARLY, out=ends, where=can_win & can_lose)


def more_never_hurts(plane: Plane, defenders: int) -> bool:
    """Whether one more attacker is at least as likely to conquer with any number left, or more.

    Two stacks that both throw all their dice can be given the same rolls, and then the larger
    stays ahead. So only the stacks that are short of dice need comparing.
    """
    if not plane.is_open:
        return False
    if plane.fewest == plane.attacker_edge:
        return True
    for most in (16, 128, 1_024):
        ordered, weak_chance = _weak_stacks(plane, most)
        if not ordered[: defenders + 1].all():
            return False
        if defenders <= most or weak_chance < _HARMLESS:
            return True
    return False


@lru_cache(maxsize=64)
def _weak_stacks(plane: Plane, defenders: int) -> tuple[Mask, float]:
    """Whether weak stacks do no better than the next larger, against each count up to
    `defenders`; and the best chance that any has against the last few."""
    sizes = plane.attacker_edge + 1
    ends = np.zeros((sizes, defenders + 1, sizes))
    ends[:, 0] = np.tri(sizes)  # `ends[a, 0, n]`: whether a conquest with `a` leaves `n` or more.
    ends[:, 1 : plane.until + 1] = ends[:, :1]
    grid = backwards(plane, ends)
    ordered = np.asarray((np.diff(grid, axis=0) >= 0).all(axis=(0, 2)))
    return ordered, float(grid[:-1, -plane.full_roll.pairs :].max())
