"""The dice on the table once every modifier has been applied."""

from typing import NamedTuple


class Cup(NamedTuple):
    """One side's dice, and what is done to them after a throw."""

    faces: tuple[int, ...]
    """Faces per die, largest first: a side with fewer armies takes them up in this order."""
    shift_high: int = 0
    shift_low: int = 0
    shift_all: int = 0
    bonus: int = 0
    """Added to the highest die last, so it may pass the top face."""
    lowest_face: int = 1
    """A die that shows less is thrown again."""


class Cups(NamedTuple):
    """Both cups, and who wins a tie."""

    attack: Cup
    defend: Cup
    attacker_wins_ties: bool = False
