"""Strikes, moves and plays."""

from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..._combat.engine import Plane
from ..._dice.roll import Ints


class Manner(IntEnum):
    ROLL = 0
    BLITZ = 1
    SPARE = 2


class Move(NamedTuple):
    """Move in a `share` of those left, plus `extra`, as far as the rules allow.

    A plan's own `table` stands in for the share, where there is one.
    """

    share: float
    extra: int = 0
    table: "Table | None" = None


@dataclass(frozen=True, eq=False)
class Table:
    """The number to move in for each number left. It is hashed by identity, which is quick."""

    moved: Ints


ALL, FEWEST = Move(1), Move(0)


class Strike(NamedTuple):
    source: int
    target: int
    manner: Manner
    move: Move = ALL


Placing = tuple[tuple[int, int], ...]
"""The new armies on each stack that gets any, in order."""


class Play(NamedTuple):
    placed: Placing
    strikes: tuple[Strike, ...]


class Chance(NamedTuple):
    """A play's chance, and the mean of the armies that it loses when it wins."""

    win: float
    losses: float
    can_fail: bool = True


@lru_cache(maxsize=1024)
def moved_in(move: Move, plane: Plane, size: int) -> Ints:
    """The number that `move` sends in, for each number left below `size`."""
    left = np.arange(size)
    wanted = move.table.moved.take(left, mode="clip") if move.table else move.share * left + 0.499
    moved: Ints = np.clip(wanted.astype(np.int64) + move.extra, *plane.move_in(left))
    moved[:2] = 0
    return moved
