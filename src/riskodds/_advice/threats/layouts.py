"""The ways that a player can lay armies out: a placing, and one fortifying move."""

import random
from collections import Counter
from collections.abc import Iterator
from itertools import combinations_with_replacement
from math import comb
from typing import NamedTuple

from ..._board.position import Position, fortifiable, held_by
from ..._core import limits
from ..turns.plays import Placing


class Layout(NamedTuple):
    """`move` is a source, a target and the armies moved."""

    placed: Placing
    move: tuple[int, int, int] | None = None


class Layouts:
    """Placing armies to move them is never better than placing them at once, so none does."""

    def __init__(self, position: Position, player: str, new: int) -> None:
        self._armies, self._new, self._random = position.armies_at, new, random.Random(0)
        entries, owners = position.setting.entries, position.owner_at

        def pressure(at: int) -> float:
            around = sum(self._armies[one] for one in entries[at] if owners[one] != player)
            return around / self._armies[at]

        self.own = sorted(held_by(position, player), key=pressure, reverse=True)
        reach = {at: fortifiable(position, at) for at in self.own if self._armies[at] > 1}
        self._reach = {source: sorted(targets) for source, targets in reach.items() if targets}

    def first(self) -> Layout:
        """All on the territory that is most outnumbered."""
        return Layout(((self.own[0], self._new),) if self._new else ())

    def count(self) -> int:
        moves = sum(len(to) * (self._armies[at] - 1) for at, to in self._reach.items())
        return comb(self._new + len(self.own) - 1, self._new) * (moves + 1)

    def every(self) -> Iterator[Layout]:
        """Those with no move first, and then by the armies moved."""
        moves = [
            (source, target, armies)
            for source, targets in self._reach.items()
            for target in targets
            for armies in range(1, self._armies[source])
        ]
        for move in (None, *sorted(moves, key=lambda move: move[2])):
            for some in combinations_with_replacement(self.own, self._new):
                yield Layout(tuple(sorted(Counter(some).items())), move)

    def near(self, layout: Layout, useful: list[int]) -> Layout:
        """A random change that brings armies to one of the `useful` territories."""
        choice, chance = self._random.choice, self._random.random
        placed, move, kind = Counter(dict(layout.placed)), layout.move, chance()
        if self._reach and (kind < 0.45 or not placed):
            source = move[0] if move and chance() < 0.6 else choice(list(self._reach))
            targets = [at for at in self._reach[source] if at in useful] or self._reach[source]
            target = move[1] if move and move[1] in targets and chance() < 0.6 else choice(targets)
            most = self._armies[source] - 1
            nudged = (move[2] if move else 0) + choice((-1, 1)) * self._some(most)
            armies = choice((most, self._random.randint(0, most), nudged, nudged))
            move = (source, target, min(armies, most)) if armies > 0 else None
        if placed and kind > 0.3:
            source = choice(list(placed))
            armies = placed[source] if chance() < 0.25 else self._some(placed[source])
            placed[source] -= armies
            placed[choice(useful)] += armies
        return _plain(placed, move)

    def armies(self, layout: Layout) -> tuple[int, ...] | None:
        """Every territory's armies afterwards, unless that takes one past what can be attacked."""
        armies = list(self._armies)
        changes = list(layout.placed)
        if layout.move:
            source, target, moved = layout.move
            changes += [(source, -moved), (target, moved)]
        for at, change in changes:
            armies[at] += change
        return None if any(armies[at] > limits.TABLE for at, _ in changes) else tuple(armies)

    def _some(self, most: int) -> int:
        return 1 + int(self._random.random() ** 3 * most)


def _plain(placed: Counter[int], move: tuple[int, int, int] | None) -> Layout:
    """Armies that would be placed on a move's source go straight to its target."""
    if move and placed[move[0]]:
        source, target, armies = move
        direct = min(placed[source], armies)
        placed.update({source: -direct, target: direct})
        move = (source, target, armies - direct) if armies > direct else None
    return Layout(tuple(sorted((+placed).items())), move)
