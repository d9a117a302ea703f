"""Battles for every size of stack and garrison at once, for searches to look up and multiply.

A battle ends on an edge of the plane. Until a side is down to its own edge it throws all its dice,
so only its losses count: 20 v 9 ends at 12 v 0 just as often as 12 v 9 ends at 4 v 0. So one grid
for each ending in the *corner*, where the two edges meet, gives every ending of every battle.

A defender who chooses looks at more than the losses. Then the corner is the whole grid.
"""

from functools import cached_property, partial

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..._core import limits
from ..._core.errors import RiskError
from ..._dice.roll import Floats, Ints
from .balanced import reshaped_chances
from .grid import backwards, can_end
from .plane import Plane
from .states import Mask, States
from .store import stored
from .window import Window

_CORNER = 40

_DENORMAL = 1e-290
"""Products of numbers much smaller than this are very slow."""


class Battles:
    """The battles on `plane` of stacks below `size` against up to `defenders`.

    With `blitz`, they are reshaped by Balanced Blitz. With `even`, all that can happen is taken as
    equally likely, so that a chance is 0 or 1 only if the rules make it so, never by rounding.
    """

    def __init__(
        self, plane: Plane, size: int, defenders: int, *, blitz: bool = False, even: bool = False
    ) -> None:
        self.plane, self.size, self.defenders = plane, size, defenders
        self._blitz, self._even = blitz, even
        edge, depth = plane.attacker_edge, plane.defender_edge
        if plane.chooses:
            _check_size(size, defenders)
            edge, depth = max(edge, size - 1), max(depth, defenders)
        self._edges = edge, depth
        self._corner = [
            (left, held)
            for held in range(plane.spare, depth + 1)
            for left in range(1 if held else 2, edge + 1)
            if not plane.roll(left, held)
        ]
        self._key = plane, size, defenders, even and not blitz  # A blitz has no rare endings.
        self._grid = self._made_grid()

    def _made_grid(self) -> Floats:
        """`grid[a, d, end]` is the chance that `a` against `d` ends at `corner[end]`."""

        def make() -> Floats:
            edge, depth = self._edges
            shape = max(self.size, edge + 1), max(self.defenders, depth) + 1, len(self._corner)
            ends = np.zeros(shape)
            ends[*zip(*self._corner, strict=True), range(len(self._corner))] = 1
            by_rule = self._even and not self._blitz
            return (
                can_end(self.plane, ends).astype(float) if by_rule else backwards(self.plane, ends)
            )

        return stored(("grid", *self._key), make)

    @staticmethod
    def suits(plane: Plane) -> bool:
        """Return whether the plane's edges are straight, and meet in a small corner."""
        small = plane.attacker_edge * plane.defender_edge <= _CORNER
        return small and plane.lead is None and not plane.chooses and not plane.until

    def endings(self, attackers: Ints, defenders: Ints) -> States:
        """Return endings from the attacker's best to worst, with a row of chances per battle."""
        left, held, _ = self._all_endings
        within = (left <= attackers.max()) & (held <= defenders.max())
        chances = self._chances(attackers, defenders, within)
        return States(left[within], held[within], self._shaped(chances, held[within] == 0))

    def conquests(self, defenders: int) -> Floats:
        """`matrix[a, n]` is the chance that `a` conquer with `n` left. Column 0 is any failure."""
        key = "conquests", self.plane, self.size, defenders, self._blitz, self._even
        return stored(key, lambda: self._conquests(defenders))

    def onward(self, defenders: int, worths: Floats) -> Floats:
        """Each row's mean by the stack that attacks, given its worth by those left to move in.

        The first column is the worth of any failure.
        """
        size = worths.shape[1]
        means: Floats = worths @ self.conquests(defenders)[:size, :size].T
        return means

    def losses(self, defenders: int) -> tuple[Window, Floats]:
        """With fair dice: the losses of a conqueror who stays clear of the edge; and for each
        stack, its chances of conquering with 2, 3 and so on left, short of the edge."""
        edge, column = self._edges[0], self._grid[:, defenders]
        return Window(0, column[edge:, edge - 2]).trimmed(), column[:, : edge - 2]

    def drawn(self, attackers: Ints, defenders: Ints, luck: Floats) -> tuple[Ints, Ints]:
        """How each battle ends with fair dice, given a `luck` that is uniform from 0 to 1.

        The luck picks an ending in the corner, and what is left of it picks a place on the line of
        endings which that one stands for.
        """
        left, held, undecided = attackers.copy(), defenders.copy(), np.arange(len(luck))
        stacks, garrisons = attackers, defenders
        for (corner_left, corner_held), axis, totals in self._running_totals:
            line, place = (stacks, garrisons) if axis else (garrisons, stacks)
            chance = totals.take(line * totals.shape[1] + place)
            ends_here = luck < chance
            ended = undecided[ends_here]
            left[ended], held[ended] = corner_left, corner_held
            if axis is not None:
                places = place[ends_here]
                survivors = left if axis == 0 else held
                survivors[ended] += places - _first_past(totals, line[ends_here], luck[ends_here])
            goes_on = ~ends_here
            undecided, stacks, garrisons = undecided[goes_on], stacks[goes_on], garrisons[goes_on]
            luck = (luck - chance)[goes_on]
        return left, held

    @cached_property
    def _running_totals(self) -> list[tuple[tuple[int, int], int | None, Floats]]:
        """Return each ending of the corner, its line's axis if any, and its running chances."""
        lines = []
        for index, ending in enumerate(self._corner):
            axes = [axis for axis in (0, 1) if ending[axis] == self._edges[axis]]
            if len(axes) < 2:  # On both edges, the battle never starts.
                axis = axes[0] if axes else None
                totals = stored(("totals", *self._key, index), partial(self._totals, index, axis))
                lines.append((ending, axis, totals))
        return sorted(lines, key=lambda line: line[1] is None)

    def _totals(self, end: int, axis: int | None) -> Floats:
        chances = self._grid[..., end] if axis == 1 else self._grid[..., end].T
        return np.ascontiguousarray(chances if axis is None else chances.cumsum(axis=1))

    def _chances(self, attackers: Ints, defenders: Ints, wanted: Mask | slice) -> Floats:
        """Return the chances with fair dice of the `wanted` endings, in a row for each battle."""
        left, held, corner = (part[wanted] for part in self._all_endings)
        starts = (
            attackers[:, None] - np.maximum(left - self._edges[0], 0),
            defenders[:, None] - np.maximum(held - self._edges[1], 0),
        )
        # A start off the grid goes to the row or column of 0, which never reaches that ending.
        chances: Floats = self._grid[np.maximum(starts[0], 0), np.maximum(starts[1], 0), corner]
        return chances

    def _conquests(self, defenders: int) -> Floats:
        size, (edge, depth), column = self.size, self._edges, self._grid[:, defenders]
        far = column[edge:, edge - 2][::-1]
        by_losses = np.concatenate([np.zeros(edge), far, np.zeros(size - 1)])[1 - 2 * size :]
        matrix: Floats = sliding_window_view(by_losses, size)[::-1].copy()
        matrix[:, 2:edge] = column[:size, : max(min(edge, size) - 2, 0)]
        matrix[:, :2] = 0
        # The corner's last endings stand for all with that many defenders left, or more.
        last = sum(held == depth for _, held in self._corner)
        matrix[:, 0] = column[:size, edge - 1 :].sum(axis=1)
        matrix[:, 0] += self._grid[:size, depth:defenders, -last:].sum(axis=(1, 2))
        matrix[:2, 0] = 1
        # The failures can stay lumped: only their total bears on the conquests.
        matrix = self._shaped(matrix[:, ::-1], np.arange(size)[::-1] > 0)[:, ::-1]
        return np.where(matrix < _DENORMAL, 0, matrix)

    def _shaped(self, chances: Floats, won: Mask) -> Floats:
        """Return fair dice's chances as a blitz reshapes them, or made even, as was asked."""
        if self._blitz:
            chances = reshaped_chances(chances, won)
        if self._even:
            chances = (chances > 0) / np.count_nonzero(chances, axis=1, keepdims=True)
        return chances

    @cached_property
    def _all_endings(self) -> tuple[Ints, Ints, Ints]:
        """Return the attackers and defenders left at every ending, and its index in the corner."""
        edge, depth = self._edges
        lines = []
        for index, (corner_left, corner_held) in enumerate(self._corner):
            lefts = np.arange(corner_left, self.size if corner_left == edge else corner_left + 1)
            helds = np.arange(
                corner_held, self.defenders + 1 if corner_held == depth else corner_held + 1
            )
            lines.append(np.stack(np.broadcast_arrays(lefts[:, None], helds, index)).reshape(3, -1))
        left, held, corner = np.concatenate(lines, axis=1)
        ranked = np.lexsort((-left, held))
        return left[ranked], held[ranked], corner[ranked]


def _first_past(totals: Floats, rows: Ints, luck: Floats) -> Ints:
    """Return the first place in each row whose total exceeds the luck, bisecting all at once."""
    width = totals.shape[1]
    starts = rows * width
    places, span = starts.copy(), width
    while span > 1:
        half = span // 2
        places += half * (totals.take(places + (half - 1)) <= luck)
        span -= half
    return np.asarray(places - starts)


def _check_size(size: int, defenders: int) -> None:
    if size * defenders * (size + defenders) > limits.CHOOSING_CELLS:
        raise RiskError(
            "With defender-chooses, these armies are past the limit for this question: 200 a side, "
            "or 500 against 50. Ask about one battle or a path instead."
        )
