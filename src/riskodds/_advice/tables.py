"""What battle tables cost, once armies are so large that only a few tables fit in memory."""

import gc
from collections.abc import Iterable

_CELLS_KEPT = 16_000_000
"""As in `Battles`."""


def table_work(size: int, garrisons: Iterable[int]) -> float:
    """The work, on average, of getting the table of conquests for one of these garrisons."""
    return max(1 - _CELLS_KEPT // size**2 / len(set(garrisons)), 0) * size**2 / 150


def make_room(size: int, defenders: int) -> None:
    """Free the tables of earlier searches. They are in cycles, which Python is slow to notice."""
    if size * (size + defenders) > 250_000:
        gc.collect()
