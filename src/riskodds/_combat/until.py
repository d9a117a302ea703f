"""The chance of bringing the defenders down to the `until` of some tactics."""

from fractions import Fraction

from .._core.chances import settle
from .engine import Prospect, States


def reached(
    ends: States, until: int, can: Prospect, *, can_miss: bool, exact: bool
) -> tuple[float, Fraction | None]:
    """The chance, and perhaps its fraction. With `can_miss`, the battle may not even start."""
    down = ends.defenders <= until
    chance, certain = ends.chances[down].sum(), bool(down.all()) and not (can_miss or can.misses)
    settled = settle(chance, possible=can.reaches or bool(down.any()), certain=certain)
    return settled, Fraction(chance) if exact else None
