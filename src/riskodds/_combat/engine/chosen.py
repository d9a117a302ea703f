"""Battles in which the defender chooses. No two states need roll alike, so each is visited."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np

from ..._dice.roll import Floats, Ints
from .plane import Plane
from .states import States


def forwards(plane: Plane, start: States) -> States:
    """How battles from `start` end."""
    grid = np.zeros((start.attackers.max() + 1, start.defenders.max() + 1))
    grid[start.attackers, start.defenders] = start.chances
    cells = grid.reshape(-1)
    for here, moves in _diagonals(plane, grid, reversed):
        arrived, cells[here] = cells[here], 0
        for there, chances in moves:
            cells[there] += arrived * chances
    attackers, defenders = (side.astype(np.int64) for side in grid.nonzero())
    return States(attackers, defenders, grid[attackers, defenders])


def backwards(plane: Plane, grid: Floats, choose: Callable[[Any, Any], Any] | None) -> Floats:
    """As `grid.backwards`."""
    cells = grid.reshape(-1, *grid.shape[2:])
    for here, moves in _diagonals(plane, grid, iter):
        mean = sum((cells[there].T * chances).T for there, chances in moves)
        cells[here] = choose(mean, cells[here]) if choose else mean
    return grid


def rows(plane: Plane, stacks: int, defenders: int) -> Iterator[tuple[int, int]]:
    """As `_rows` in `possible.py`: the attackers that can face each count of defenders, as bits."""
    grid = np.zeros((max(stacks.bit_length(), 1), defenders + 1), bool)
    grid[:, defenders] = [stacks >> attackers & 1 for attackers in range(len(grid))]
    cells = grid.reshape(-1)
    for here, moves in _diagonals(plane, grid, reversed):
        for there, chances in moves:
            cells[there] |= cells[here] & (chances > 0)
    for left in range(defenders, -1, -1):
        yield left, int.from_bytes(np.packbits(grid[:, left], bitorder="little"), "little")


def _diagonals(
    plane: Plane, grid: Any, order: Callable[[range], Iterable[int]]
) -> Iterator[tuple[Ints, Iterable[tuple[Ints, Floats]]]]:
    """For each total of armies: the cells that roll, and for each move its cells and chances."""
    attackers, defenders = grid.shape[0] - 1, grid.shape[1] - 1
    policy = plane.policy(attackers, defenders)
    backs = np.array([[lost * (defenders + 1) + killed] for lost, killed in policy.moves])
    for total in order(range(attackers + defenders + 1)):
        field, strips = plane.diagonal(total, attackers, defenders)
        if field or strips:
            weak = np.array([left for left, _ in strips], np.int64)
            held = np.concatenate([np.arange(field.start, field.stop), weak])
            here = total * (defenders + 1) - held * defenders
            chances = policy.chances[policy.index[total - held, held]].T
            # A move that would leave the grid has no chance, so any cell will do for it.
            yield here, zip(np.maximum(here - backs, 0), chances, strict=True)
