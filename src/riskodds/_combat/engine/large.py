"""`Battles` of thousands a side, in which endings too faint to matter are left out."""

import numpy as np

from ..._dice.roll import Floats, Ints
from .band import Band
from .battles import Battles
from .states import States
from .store import stored

_WHOLE = 1 - 1e-10
"""The endings kept for a battle must add up to this much."""
_BAND_BYTES = 250
"""A band takes about so many bytes, times its length, times the square root of that."""


class LargeBattles(Battles):
    """It has `endings` and `onward`, but no matrix of `conquests`: that would not fit."""

    def _made_grid(self) -> Band:  # type: ignore[override]
        def will_do(band: Band) -> bool:
            return band.size >= self.size and band.defenders >= self.defenders

        def make() -> Band:
            return Band(self.plane, self._corner, self.size, self.defenders)

        # It follows the battles that are evenly matched, until one side has no more.
        cost = min(max(self.plane.cost_of_a_kill, 0.01), 100)
        length = min(self.defenders, self.size / cost) * (1 + cost)
        return stored(("band", self.plane), make, will_do, round(_BAND_BYTES * length**1.5))

    def endings(self, attackers: Ints, defenders: Ints) -> States:
        # Any ending lies between the best of the strongest attack and the worst of the weakest.
        extremes = np.array([attackers.max(), attackers.min()])
        chances = self._chances(extremes, np.array([defenders.min(), defenders.max()]), slice(None))
        possible = np.flatnonzero(chances.any(axis=0))
        wanted = slice(possible[0], possible[-1] + 1)
        chances = self._chances(attackers, defenders, wanted)
        if chances.sum(axis=1).min() < _WHOLE:  # With odd dice, more armies can do worse.
            wanted = slice(None)
            chances = self._chances(attackers, defenders, wanted)
        left, held, _ = (part[wanted] for part in self._all_endings)
        return States(left, held, self._shaped(chances, held == 0))

    def onward(self, defenders: int, worths: Floats) -> Floats:
        size = worths.shape[1]
        first, matrix = self._doubtful(defenders)
        last = first + len(matrix) - 1
        rows, columns = max(min(size - first, len(matrix)), 0), min(size, matrix.shape[1])
        means = worths[:, :1].repeat(size, axis=1)
        means[:, first : first + rows] = worths[:, :columns] @ matrix[:rows, :columns].T
        if size > last + 1:
            # Any larger stack loses just as the last one does.
            by_losses = np.trim_zeros(matrix[-1, :0:-1], "b")
            least = last - (matrix.shape[1] - 1)
            for row, worth in zip(means, worths, strict=True):
                row[last + 1 :] = np.convolve(worth, by_losses)[last + 1 - least : size - least]
        return means

    def _doubtful(self, defenders: int) -> tuple[int, Floats]:
        """Return the least stack that can conquer, and the `conquests` from there until all do."""
        edge = self._edges[0]
        stacks = np.arange(self.size)[:, None]
        conquering = np.arange(edge - 1)  # The corner's first endings.
        column = self._grid[stacks, defenders, conquering]
        (possible,) = column.any(axis=1).nonzero()
        if not possible.size:
            return self.size, np.zeros((0, 1))
        first, last = int(possible[0]), min(int(possible[-1]) + 1, self.size - 1)

        def make() -> Floats:
            starts, left = np.arange(first, last + 1)[:, None], np.arange(last - first + edge + 1)
            # Beyond the edge, only the losses count.
            alike = np.maximum(starts - np.maximum(left - edge, 0), 0)
            matrix: Floats = column[alike, np.clip(left - 2, 0, edge - 2)]
            matrix[:, :2] = 0
            failure = 1 - matrix.sum(axis=1)
            matrix[:, 0] = np.where(failure > 1 - _WHOLE, failure, 0)
            return self._shaped(matrix[:, ::-1], left[::-1] > 0)[:, ::-1].copy()

        return first, stored(("doubtful", self.plane, self._blitz, defenders, last), make)
