"""The mean and the spread of losses, over some of the ways that a fight can go."""

import math
from typing import Any, NamedTuple

from .._dice.roll import Ints
from .engine import Chances


class Tally(NamedTuple):
    """The `chance` of those ways, their `mean`, and their `squares` about it, weighted by chance.

    Squares about the mean keep the digits of a small spread around a large mean.
    """

    chance: Any = 0
    mean: Any = 0
    squares: Any = 0

    @classmethod
    def of(cls, chances: Chances, losses: Ints) -> "Tally":
        if not (chance := chances.sum()):
            return cls()
        mean = losses @ chances / chance
        off = losses - mean
        return cls(chance, mean, off * off @ chances)

    def plus(self, other: "Tally") -> "Tally":
        if not (self.chance and other.chance):
            return self if self.chance else other
        chance, gap = self.chance + other.chance, other.mean - self.mean
        share = other.chance / chance
        squares = self.squares + other.squares + gap * gap * self.chance * share
        return Tally(chance, self.mean + gap * share, squares)

    @property
    def std(self) -> float:
        return math.sqrt(self.squares / self.chance)
