"""A goal as the search sees it: territories by number."""

from collections.abc import Container
from typing import NamedTuple

from .._board.goals import Goal
from .._board.position import Position


class GoalTargets(NamedTuple):
    """The goal is to take all of the `territories`, or else `any_one` of them."""

    territories: frozenset[int]
    any_one: bool = False

    @classmethod
    def of(cls, goal: Goal, position: Position, player: str) -> "GoalTargets":
        return cls(frozenset(goal.targets(position, player)), goal.any_one)

    def are_met_by(self, taken: Container[int]) -> bool:
        """Return whether taking these territories meets the goal."""
        is_taken = (territory in taken for territory in self.territories)
        return any(is_taken) if self.any_one else all(is_taken)

    @property
    def each_enough(self) -> frozenset[int]:
        """The territories that each meet the goal alone, so that taking one ends the turn."""
        return self.territories if self.any_one else frozenset()
