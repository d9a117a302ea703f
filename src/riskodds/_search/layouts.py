"""The ways that a player can lay armies out without attacking: a placing, and a fortifying move."""

import random
from collections import Counter
from collections.abc import Hashable, Mapping
from itertools import combinations_with_replacement
from math import comb
from typing import NamedTuple

from .._board.position import Position
from .._board.territories import fortifiable, held_by
from .._core import limits
from .._core.errors import RiskError
from .attack_lists import Placing
from .fortifying import Transfer

# These chances were found by trial. A change draws one number, so some change both things.
_CHANGES_THE_MOVE_BELOW, _CHANGES_THE_PLACING_ABOVE = 0.45, 0.3
_SHIFT_ALL_CHANCE = 0.25
_KEEP_AN_END_CHANCE = 0.6
"""How often a changed move keeps its source, and how often its target."""


class Layout(NamedTuple):
    placed: Placing = ()
    move: Transfer | None = None

    @property
    def moved(self) -> int:
        return self.move.armies if self.move else 0


class Layouts:
    """Lists and varies a player's layouts. None takes a stack past the limit.

    `own` has the player's territories, the most pressed first. New layouts bring armies to those
    that are `useful`, which the search narrows as it learns where attacks come.
    """

    def __init__(self, position: Position, player: str, new_armies: int) -> None:
        """List the player's territories and legal fortifying moves, from which layouts are made.

        A guard, or a turn with no attack, searches among those layouts. Raises `RiskError` if the
        new armies would take even the smallest stack past the limit.
        """
        self._armies = position.armies_at
        self._new_armies = new_armies
        self._rng = random.Random(0)
        self.own = sorted(
            held_by(position, player), key=lambda own: _pressure_on(position, own), reverse=True
        )
        self.useful = self.own
        sources = [own for own in self.own if self._armies[own] > 1]
        self._move_targets = {
            source: targets
            for source in sources
            if (targets := sorted(fortifiable(position, source)))
        }
        two_largest = sorted(self._armies[own] for own in self.own)[-2:]
        self.largest_possible_stack = new_armies + sum(two_largest)
        self._plainest = self._all_placed_on(min(self.own, key=self._armies.__getitem__))
        if not self.fits(self._plainest):
            raise RiskError(
                f"These new armies take a territory past the limit of {limits.STACK:,}."
            )

    def count(self) -> int:
        """Return how many layouts there are, counting twice any that end up the same.

        If they are few, a guard can try them all, and needs no search.
        """
        placings = comb(self._new_armies + len(self.own) - 1, self._new_armies)
        moves = sum(
            len(targets) * (self._armies[source] - 1)
            for source, targets in self._move_targets.items()
        )
        return placings * (moves + 1)

    def every(self) -> list[Layout]:
        """Return a layout for each way that the armies can end up: the one that moves fewest.

        Where there are few layouts, a guard rates every one of these, and so cannot miss the best.
        """
        moves = [
            Transfer(source, target, armies)
            for source, targets in self._move_targets.items()
            for target in targets
            for armies in range(1, self._armies[source])
        ]
        by_result: dict[tuple[int, ...], Layout] = {}
        for move in (None, *sorted(moves, key=lambda move: move.armies)):
            for places in combinations_with_replacement(self.own, self._new_armies):
                layout = Layout(tuple(sorted(Counter(places).items())), move)
                by_result.setdefault(self.armies_after(layout), layout)
        return list(filter(self.fits, by_result.values()))

    def fresh(self, number: int) -> Layout:
        """Return the layout of this number for a search to start from.

        The first few put all the new armies on each useful territory in turn. Later ones are random
        changes to those.
        """
        layout = self._all_placed_on(self.useful[number % len(self.useful)])
        if not self.fits(layout):
            layout = self._plainest
        return layout if number < len(self.useful) else self.varied(layout)

    def varied(self, layout: Layout, _mate: Layout | None = None) -> Layout:
        """Return the layout with another fortifying move, some new armies elsewhere, or both.

        This is the random step by which a search for a guard, or a turn with no attack, moves on.
        """
        placed, move = Counter(dict(layout.placed)), layout.move
        kind = self._rng.random()
        if self._move_targets and (kind < _CHANGES_THE_MOVE_BELOW or not placed):
            move = self._other_move(move)
        if placed and kind > _CHANGES_THE_PLACING_ABOVE:
            source = self._rng.choice(list(placed))
            shifts_all = self._rng.random() < _SHIFT_ALL_CHANCE
            shifted = placed[source] if shifts_all else self._mostly_few(placed[source])
            placed[source] -= shifted
            placed[self._rng.choice(self.useful)] += shifted
        changed = simplified_layout(placed, move)
        return changed if self.fits(changed) else layout

    def outline(self, layout: Layout) -> Hashable:
        """Return where the move goes from and to. Layouts that agree on that are much alike."""
        return (layout.move.source, layout.move.target) if layout.move else None

    def armies_after(self, layout: Layout) -> tuple[int, ...]:
        """Return the armies on every territory of the map, once the layout is made.

        That is the board against which a layout's threats, or its estimate, are worked out.
        """
        armies = list(self._armies)
        for territory, new_armies in layout.placed:
            armies[territory] += new_armies
        if move := layout.move:
            armies[move.source] -= move.armies
            armies[move.target] += move.armies
        return tuple(armies)

    def fits(self, layout: Layout) -> bool:
        """Return whether the layout takes no stack past the limit that a search can work out."""
        pairs = zip(self.armies_after(layout), self._armies, strict=True)
        return all(after <= max(before, limits.STACK) for after, before in pairs)

    def _all_placed_on(self, territory: int) -> Layout:
        return Layout(((territory, self._new_armies),)) if self._new_armies else Layout()

    def _other_move(self, move: Transfer | None) -> Transfer | None:
        """Return another fortifying move for the search to try, or None for no move.

        It is random, but often keeps the old move's source, its target, or about its size.
        """
        rng = self._rng
        if move and rng.random() < _KEEP_AN_END_CHANCE:
            source = move.source
        else:
            source = rng.choice(list(self._move_targets))
        in_reach = self._move_targets[source]
        targets = [target for target in in_reach if target in self.useful] or in_reach
        if move and move.target in targets and rng.random() < _KEEP_AN_END_CHANCE:
            target = move.target
        else:
            target = rng.choice(targets)
        most = self._armies[source] - 1
        nudged = (move.armies if move else 0) + rng.choice((-1, 1)) * self._mostly_few(most)
        armies = rng.choice((most, rng.randint(0, most), nudged, nudged))
        return Transfer(source, target, min(armies, most)) if armies > 0 else None

    def _mostly_few(self, most: int) -> int:
        """Return a number from 1 to `most` at random, and usually a small one."""
        return 1 + int(self._rng.random() ** 3 * most)


def _pressure_on(position: Position, territory: int) -> float:
    """Return the foreign armies that border the territory, for each army on it.

    It ranks a player's territories by how exposed they are. A guard that knows of no attack yet
    brings its armies to the first.
    """
    owner, neighbours = position.owner_at[territory], position.setup.entries[territory]
    foreign = (neighbour for neighbour in neighbours if position.owner_at[neighbour] != owner)
    return sum(position.armies_at[enemy] for enemy in foreign) / position.armies_at[territory]


def simplified_layout(placing_by_territory: Mapping[int, int], move: Transfer | None) -> Layout:
    """Return the layout in which armies are not placed on a move's source only to be moved on.

    They are placed on its target directly. The board ends up the same, with less for a player to
    do.
    """
    placed = Counter(placing_by_territory)
    if move and placed[move.source]:
        direct = min(placed[move.source], move.armies)
        placed[move.source] -= direct
        placed[move.target] += direct
        move = move._replace(armies=move.armies - direct) if move.armies > direct else None
    placing = ((territory, armies) for territory, armies in placed.items() if armies)
    return Layout(tuple(sorted(placing)), move)
