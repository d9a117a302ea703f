"""The ways that a player can lay armies out: a placing, and one fortifying move."""

import random
from collections import Counter
from collections.abc import Hashable
from itertools import combinations_with_replacement
from math import comb
from typing import NamedTuple

from ..._board.position import Position, fortifiable, held_by
from ..._core import limits
from ..._core.errors import RiskError
from ..._search.plays import Placing


class Layout(NamedTuple):
    """`move` is a source, a target and the armies moved."""

    placed: Placing
    move: tuple[int, int, int] | None = None

    @property
    def moved(self) -> int:
        return self.move[2] if self.move else 0


class Layouts:
    """New ones bring armies to the `useful` territories. None takes a stack past the limit."""

    def __init__(self, position: Position, player: str, new: int) -> None:
        self._armies, self._new, self._random = position.armies_at, new, random.Random(0)
        entries, owners = position.setting.entries, position.owner_at

        def pressure(at: int) -> float:
            around = sum(self._armies[one] for one in entries[at] if owners[one] != player)
            return around / self._armies[at]

        self.own = self.useful = sorted(held_by(position, player), key=pressure, reverse=True)
        reach = {at: fortifiable(position, at) for at in self.own if self._armies[at] > 1}
        self._reach = {source: sorted(targets) for source, targets in reach.items() if targets}
        self.most_armies = new + sum(sorted(self._armies[at] for at in self.own)[-2:])
        roomiest = min(self.own, key=self._armies.__getitem__)
        self._plainest = Layout(((roomiest, new),) if new else ())
        if not self.fits(self._plainest):
            raise RiskError(
                f"These new armies take a territory past the limit of {limits.STACK:,}."
            )

    def count(self) -> int:
        moves = sum(len(to) * (self._armies[at] - 1) for at, to in self._reach.items())
        return comb(self._new + len(self.own) - 1, self._new) * (moves + 1)

    def every(self) -> list[Layout]:
        """One for each way that the armies can end up: the one that moves fewest."""
        moves = [
            (source, target, armies)
            for source, targets in self._reach.items()
            for target in targets
            for armies in range(1, self._armies[source])
        ]
        found: dict[tuple[int, ...], Layout] = {}
        for move in (None, *sorted(moves, key=lambda move: move[2])):
            for some in combinations_with_replacement(self.own, self._new):
                layout = Layout(tuple(sorted(Counter(some).items())), move)
                found.setdefault(self.armies(layout), layout)
        return list(filter(self.fits, found.values()))

    def fresh(self, number: int) -> Layout:
        """All the new armies on one of the useful territories, and after that with a change too."""
        at = self.useful[number % len(self.useful)]
        layout = Layout(((at, self._new),) if self._new else ())
        layout = layout if self.fits(layout) else self._plainest
        return layout if number < len(self.useful) else self.varied(layout)

    def varied(self, layout: Layout, other: Layout | None = None) -> Layout:
        """With another fortifying move, or some of the new armies elsewhere, or both."""
        placed, move, kind = Counter(dict(layout.placed)), layout.move, self._random.random()
        if self._reach and (kind < 0.45 or not placed):
            move = self._other_move(move)
        if placed and kind > 0.3:
            source = self._random.choice(list(placed))
            armies = placed[source] if self._random.random() < 0.25 else self._some(placed[source])
            placed[source] -= armies
            placed[self._random.choice(self.useful)] += armies
        other = _plain(placed, move)
        return other if self.fits(other) else layout

    def outline(self, layout: Layout) -> Hashable:
        return layout.move and layout.move[:2]

    def armies(self, layout: Layout) -> tuple[int, ...]:
        """Every territory's armies afterwards."""
        armies = list(self._armies)
        for at, new in layout.placed:
            armies[at] += new
        if layout.move:
            source, target, moved = layout.move
            armies[source] -= moved
            armies[target] += moved
        return tuple(armies)

    def _other_move(self, move: tuple[int, int, int] | None) -> tuple[int, int, int] | None:
        choice, chance = self._random.choice, self._random.random
        source = move[0] if move and chance() < 0.6 else choice(list(self._reach))
        targets = [at for at in self._reach[source] if at in self.useful] or self._reach[source]
        target = move[1] if move and move[1] in targets and chance() < 0.6 else choice(targets)
        most = self._armies[source] - 1
        nudged = (move[2] if move else 0) + choice((-1, 1)) * self._some(most)
        armies = choice((most, self._random.randint(0, most), nudged, nudged))
        return (source, target, min(armies, most)) if armies > 0 else None

    def fits(self, layout: Layout) -> bool:
        pairs = zip(self.armies(layout), self._armies, strict=True)
        return all(after <= max(before, limits.STACK) for after, before in pairs)

    def _some(self, most: int) -> int:
        """From 1 to `most`, and mostly few."""
        return 1 + int(self._random.random() ** 3 * most)


def _plain(placed: Counter[int], move: tuple[int, int, int] | None) -> Layout:
    """Armies that would be placed on a move's source go straight to its target."""
    if move and placed[move[0]]:
        source, target, armies = move
        direct = min(placed[source], armies)
        placed.update({source: -direct, target: direct})
        move = (source, target, armies - direct) if armies > direct else None
    return Layout(tuple(sorted((+placed).items())), move)
