"""All-out battles for every stack size at once, as matrices for searches to multiply."""

from collections.abc import Collection
from functools import lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..._dice.roll import Floats
from ..._dice.rules import Rules, is_balanced
from .balanced import reshaped_chances
from .grid import backwards
from .plane import plane_of


class Conquests:
    """Battles under `rules`, for stacks below `size` against each of `garrisons`."""

    def __init__(self, rules: Rules, size: int, garrisons: Collection[int]) -> None:
        plane = plane_of(rules)
        self._size, self._edge, self._blitz = size, plane.attacker_edge, is_balanced(rules)
        # The worth of an ending is a vector: 1 at the attackers left in a conquest, else at 0.
        ends = np.zeros((size + self._edge, max(garrisons) + 1, self._edge + 1))
        ends[:2, :, 0] = 1
        for left in range(2, self._edge + 1):
            ends[left, 0, left] = 1
        grid = backwards(plane, ends)
        self._columns = {defenders: grid[:, defenders].copy() for defenders in garrisons}
        self.against = lru_cache(maxsize=64)(self._against)

    def _against(self, defenders: int) -> Floats:
        """`matrix[a, n]` is the chance that `a` conquer with `n` left. Column 0 is failure."""
        size, edge, columns = self._size, self._edge, self._columns[defenders]
        # A stack that ends at the edge or above always had all its dice, so only its losses count.
        by_losses = np.concatenate([columns[edge:, edge][::-1], np.zeros(size - 1)])
        matrix: Floats = sliding_window_view(by_losses, size)[::-1].copy()
        matrix[:, :edge] = columns[:size, : min(edge, size)]
        if self._blitz:
            # The failures can stay lumped: only their total bears on the conquests.
            matrix = reshaped_chances(matrix[:, ::-1], np.arange(size)[::-1] > 0)[:, ::-1].copy()
        matrix[matrix < 1e-290] = 0  # Products of denormal numbers are very slow.
        return matrix
