"""Attacks, sketches and plays."""

from bisect import bisect_left
from collections.abc import Mapping
from enum import IntEnum
from typing import NamedTuple, TypeVar

import numpy as np

from .._dice.roll import Ints


class Manner(IntEnum):
    ROLL = 0
    BLITZ = 1
    WARY = 2
    """By hand, and breaking off once the stack is down to the play's `stop_at`."""
    SOFTEN = 3
    """By hand, and stopping before any roll that could take the target."""


ROLL, BLITZ, WARY, SOFTEN = Manner

WHILE_STRONG = 3
"""The least `stop_at`. Above it a stack throws all its dice, so only its armies beyond it count."""

Left = TypeVar("Left", int, Ints)

Placing = tuple[tuple[int, int], ...]
"""The new armies on each territory that gets any."""

Attack = tuple[int, int, Manner]
"""A source, a target and a manner. The search makes many thousands, so it is a plain tuple."""


class Stage(NamedTuple):
    """The `attacks` that are to take all of `targets`, and so to eliminate any `victim`."""

    targets: frozenset[int]
    victim: str | None = None
    attacks: tuple[Attack, ...] = ()


ALL_ONE_WAY = 10**6
"""A leaning that sends every army one way at a fork."""


class Sketch(NamedTuple):
    """Its `stages` in order. `leanings` give some territories more than they seem to need.

    Only a turn with no goal has the rest: new armies `posted` whatever the attacks need, `shares`
    that move into some conquests, and the size at which stacks break off.
    """

    stages: tuple[Stage, ...]
    leanings: tuple[tuple[int, int], ...] = ()
    posted: Placing = ()
    shares: tuple[tuple[int, int], ...] = ()
    stop_at: int = 1

    @property
    def conquests(self) -> frozenset[int]:
        return frozenset(target for _, target, manner in self.attacks if manner is not SOFTEN)

    @property
    def attacks(self) -> list[Attack]:
        return [attack for stage in self.stages for attack in stage.attacks]


ALL_PARTS = 16
"""A share of the armies is counted in so many parts."""


class Order(NamedTuple):
    """After a conquest, a `share` of those left move in, plus `extra`, within the rules."""

    source: int
    target: int
    manner: Manner
    share: int = ALL_PARTS
    extra: int = 0

    def wanted(self, left: Left) -> Left:
        return left * self.share // ALL_PARTS + self.extra

    def moved_in(self, left: Ints, dice: int) -> Ints:
        """The number that goes in for each number `left`, if at most so many `dice` are thrown."""
        moved: Ints = np.maximum(np.minimum(np.maximum(self.wanted(left), dice), left - 1), 0)
        return moved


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
    stop_at: int = 1

    @property
    def reserve(self) -> int:
        """The armies that a wary attack never risks, beyond those that every such attack keeps."""
        return max(self.stop_at - WHILE_STRONG, 0)

    def until(self, stop: int) -> "Play":
        """The part before the order of this number, and before any trade that is due there."""
        kills = tuple(kill for kill in self.kills if kill.next_order < stop)
        return self._replace(orders=self.orders[:stop], kills=kills)

    def possible(self, stacks: Mapping[int, int]) -> "Play":
        """The same, less the orders whose sources can never have two armies by then."""
        placings = {0: self.placed} | {kill.next_order: kill.placed for kill in self.kills}
        able, kept = {at for at, armies in stacks.items() if armies > 1}, []
        for index, order in enumerate(self.orders):
            able.update(at for at, _ in placings.get(index, ()))
            if order.source in able:
                kept.append(index)
                able.update([order.target] * (order.manner is not SOFTEN))
        kills = (
            kill._replace(next_order=bisect_left(kept, kill.next_order)) for kill in self.kills
        )
        return self._replace(
            orders=tuple(self.orders[index] for index in kept),
            kills=tuple(kill for kill in kills if kill.next_order < len(kept)),
        )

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
