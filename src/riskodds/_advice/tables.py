"""What battle tables cost, once armies are so large that only a few tables fit in memory."""

from collections.abc import Iterable

from .._combat.engine import CELLS_KEPT


def table_work(size: int, garrisons: Iterable[int]) -> float:
    """The work, on average, of getting the table of conquests for one of these garrisons."""
    return max(1 - CELLS_KEPT // size**2 / len(set(garrisons)), 0) * size**2 / 150
