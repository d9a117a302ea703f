"""The grid of `Battles` for thousands of armies a side, kept only where it is not faint.

A battle ends in the corner only if the sides were about evenly matched. So on each diagonal, where
the armies have one total, all but a band of cells are too faint to matter.
"""

from collections import deque
from collections.abc import Sequence

import numpy as np

from ..._dice.roll import Floats, Ints
from .plane import Plane

FAINT = 1e-14
"""A battle has a few hundred endings this faint, so together they stay far below 1e-9."""


class Band:
    """`band[a, d, end]` is the chance that `a` against `d` ends at `corner[end]`."""

    def __init__(
        self, plane: Plane, corner: Sequence[tuple[int, int]], size: int, defenders: int
    ) -> None:
        self.size, self.defenders = size, defenders
        recent = deque[Floats](maxlen=plane.full_roll.pairs)
        spans = deque[range](maxlen=plane.full_roll.pairs)
        # Unlike a list of arrays, this needs no second copy to be joined. Its first row is all 0.
        kept, firsts, widths = bytearray(np.zeros(len(corner))), [], []
        last_ending = max(left + held for left, held in corner)
        for total in range(size + defenders):
            # The attackers whose cells can be reached from those kept on the last diagonals.
            first = min((span.start for span in spans if span), default=0)
            stop = max((span.stop for span in spans), default=0) + plane.full_roll.pairs
            if total <= last_ending:
                first, stop = 0, total + 1
            first, stop = max(first, total - defenders), min(stop, size, total + 1)
            cells = _diagonal(plane, corner, total, range(first, stop), recent, spans)
            strong = np.flatnonzero(cells > FAINT) // len(corner)
            start, stop = (int(strong[0]), int(strong[-1]) + 1) if strong.size else (0, 0)
            recent.appendleft(cells[start:stop])
            spans.appendleft(range(first + start, first + stop) if strong.size else range(0))
            kept += recent[0].tobytes()
            widths.append(stop - start)
            firsts.append(spans[0].start)
        self._firsts = np.array(firsts)
        self._widths = np.array(widths)
        self._places = self._widths.cumsum() - self._widths + 1
        self._cells = np.frombuffer(kept).reshape(-1, len(corner))

    @property
    def nbytes(self) -> int:
        return self._cells.nbytes

    def __getitem__(self, cell: tuple[Ints | int, Ints | int, Ints | int]) -> Floats:
        attackers, defenders, end = cell
        total = np.add(attackers, defenders)
        along = attackers - self._firsts.take(total)
        is_kept = (along >= 0) & (along < self._widths.take(total))
        rows = (self._places.take(total) + along) * is_kept
        chances: Floats = self._cells.take(rows * self._cells.shape[1] + end)
        return chances


def _diagonal(
    plane: Plane,
    corner: Sequence[tuple[int, int]],
    total: int,
    attackers: range,
    recent: Sequence[Floats],
    spans: Sequence[range],
) -> Floats:
    """The cells of these attackers, from the `recent` diagonals, which cover these `spans`."""
    cells = np.zeros((len(attackers), len(corner)))

    def add_rolls(starts: range, chances: Sequence[float]) -> None:
        before, span = recent[len(chances) - 2], spans[len(chances) - 2]
        for lost, chance in enumerate(chances):
            first, stop = max(starts.start, span.start + lost), min(starts.stop, span.stop + lost)
            if first < stop:
                reached = before[first - lost - span.start : stop - lost - span.start]
                cells[first - attackers.start : stop - attackers.start] += chance * reached

    if attackers:
        field, strips = plane.diagonal(total, attackers.stop - 1, total - attackers.start)
        if field:
            add_rolls(
                range(total - field.stop + 1, total - field.start + 1), plane.full_roll.chances
            )
        for held, roll in strips:
            add_rolls(range(total - held, total - held + 1), roll.chances)
    for end, (left, held) in enumerate(corner):
        if left + held == total and left in attackers:
            cells[left - attackers.start, end] = 1
    return cells
