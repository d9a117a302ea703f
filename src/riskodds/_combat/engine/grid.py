"""Answers for every size of battle at once, worked backwards from the endings."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..._core.chances import BARELY, NEARLY
from ..._dice.roll import Floats, Roll
from ..._dice.rules import Rules, is_balanced
from ..tactics import Tactics
from .balanced import balanced_win
from .plane import Plane, plane_of, shared_plane
from .states import Mask


def backwards(
    plane: Plane, grid: Floats, choose: Callable[[Any, Any], Any] | None = None
) -> Floats:
    """Turn `grid[a, d]`, the worth of ending there, into the mean worth of starting there.

    It works in place, and the worth may be a vector. `choose(rolling_on, stopping)` lets a
    player decide before each roll.
    """
    most_attackers, most_defenders = grid.shape[0] - 1, grid.shape[1] - 1
    width = most_defenders + 1
    cells = grid.reshape(-1, *grid.shape[2:])

    def moves(roll: Roll) -> list[tuple[int, float]]:
        return [(lost * width + roll.pairs - lost, p) for lost, p in enumerate(roll.chances)]

    full_moves = moves(plane.full_roll)
    weak_attackers = range(plane.fewest, min(plane.attacker_edge, most_attackers + 1))
    weak_defenders = range(1, min(plane.defender_edge, width))
    for total in range(plane.fewest + 1, most_attackers + most_defenders + 1):
        # States with one total do not lead to each other, and lie at even strides in memory.
        field = plane.open_field(total)
        fewest, most = max(field.start, total - most_attackers), min(field.stop - 1, most_defenders)
        if fewest <= most:
            start, stop = (total - most) * width + most, (total - fewest) * width + fewest + 1
            mean = sum(p * cells[start - back : stop - back : width - 1] for back, p in full_moves)
            run = slice(start, stop, width - 1)
            cells[run] = choose(mean, cells[run]) if choose else mean
        for defenders in {*weak_defenders, *(total - attackers for attackers in weak_attackers)}:
            attackers = total - defenders
            inside = 0 < defenders < width and attackers <= most_attackers
            if inside and (roll := plane.roll(attackers, defenders)):
                cell = attackers * width + defenders
                mean = sum(p * cells[cell - back] for back, p in moves(roll))
                cells[cell] = choose(mean, cells[cell]) if choose else mean
    return grid


def can_end(plane: Plane, ends: Floats) -> Mask:
    """Whether some run of rolls leads from each state to an ending marked in `ends`."""
    return backwards(plane, ends.copy(), lambda mean, _: mean > 0) > 0


def win_grid(rules: Rules, tactics: Tactics, attackers: int, defenders: int) -> Floats:
    """`grid[a, d]` is the chance that `a` beat `d`, up to the given sizes."""
    plane = plane_of(rules, tactics)
    if not is_balanced(rules):
        return _fair_wins(plane, attackers, defenders)
    wins = balanced_win(_fair_wins(shared_plane(plane.cups), attackers, defenders))
    wins[: plane.fewest] = 0
    return wins


def loss_grid(plane: Plane, attackers: int, defenders: int) -> Floats:
    """`grid[a, d]` holds the attacker's and the defender's mean losses, with fair dice."""
    armies = np.indices((attackers + 1, defenders + 1), dtype=np.float64)
    return np.stack(
        [np.maximum(side - backwards(plane, side.copy()), 0) for side in armies], axis=-1
    )


def _fair_wins(plane: Plane, attackers: int, defenders: int) -> Floats:
    wins = np.zeros((attackers + 1, defenders + 1))
    wins[2 * plane.leave :, 0] = 1
    if all(roll.counts[0] and roll.counts[-1] for roll in plane.all_rolls):
        # Either side can sweep any roll, so nothing is sure once the dice are thrown.
        fewest = [plane.fewest_attackers(d) for d in range(defenders + 1)]
        open_ended = np.arange(attackers + 1)[:, None] >= np.array(fewest)
        open_ended[:, 0] = False
        backwards(plane, wins)
    else:
        can_win, can_lose = can_end(plane, wins), can_end(plane, 1 - wins)
        open_ended = can_win & can_lose
        backwards(plane, wins)[~can_lose] = 1
    return np.clip(wins, BARELY, NEARLY, out=wins, where=open_ended)
