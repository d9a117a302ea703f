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
    extra: tuple[int, ...] = ()
    """The faces of bonus dice. They join every throw, and as many of its lowest are dropped."""

    def thrown(self, dice: int) -> list[int]:
        """The faces of all that is thrown for so many `dice`, largest first."""
        return sorted([*self.faces[:dice], *self.extra], reverse=True)


class Cups(NamedTuple):
    """Both cups, who wins a tie, and whether the defender picks up dice after the attacker's."""

    attack: Cup
    defend: Cup
    attacker_wins_ties: bool = False
    defender_chooses: bool = False
