"""Attacks, sketches and plays."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from .._dice.roll import Ints


class Manner(IntEnum):
    ROLL = 0
    BLITZ = 1
    SOFTEN = 2
    """By hand, and stopping before any roll that could take the target."""


ROLL, BLITZ, SOFTEN = Manner

Attack = tuple[int, int, Manner]
"""A source, a target and a manner. The search makes many thousands, so it is a plain tuple."""


class Stage(NamedTuple):
    """The `attacks` that are to take all of `targets`, and so to eliminate any `victim`."""

    targets: frozenset[int]
    victim: str | None = None
    attacks: tuple[Attack, ...] = ()


WHOLLY = 10**6
"""A leaning that sends every army one way at a fork."""


class Sketch(NamedTuple):
    """Its `stages` in order. `leanings` give some territories more than they seem to need."""

    stages: tuple[Stage, ...]
    leanings: tuple[tuple[int, int], ...] = ()

    @property
    def attacks(self) -> list[Attack]:
        return [attack for stage in self.stages for attack in stage.attacks]


WHOLE = 16
"""Shares are counted in so many parts."""


class Order(NamedTuple):
    """After a conquest, a `share` of those left move in, plus `extra`, within the rules."""

    source: int
    target: int
    manner: Manner
    share: int = WHOLE
    extra: int = 0

    def moved_in(self, left: Ints, dice: int) -> Ints:
        """The number that goes in for each number `left`, if at most so many `dice` are thrown."""
        wanted = left * self.share // WHOLE + self.extra
        moved: Ints = np.maximum(np.minimum(np.maximum(wanted, dice), left - 1), 0)
        return moved


Placing = tuple[tuple[int, int], ...]
"""The new armies on each territory that gets any."""


class Kill(NamedTuple):
    """The `victim` must be out before the order `next_order`. Then their trade is `placed`."""

    victim: str
    next_order: int
    placed: Placing


class Play(NamedTuple):
    """The new armies `placed`, the `orders`, and the `kills` that the turn goes on from."""

    placed: Placing
    orders: tuple[Order, ...]
    kills: tuple[Kill, ...] = ()

    def moving(self, index: int, share: int, extra: int) -> "Play":
        """The same, with another rule for moving in after one order."""
        orders = list(self.orders)
        orders[index] = orders[index]._replace(share=share, extra=extra)
        return self._replace(orders=tuple(orders))


class Chance(NamedTuple):
    """A play's exact chance, and the mean of the armies that it loses when it wins."""

    win: float
    losses: float
    can_fail: bool = True
