"""A goal as the search sees it: territories by number."""

from collections.abc import Container
from typing import NamedTuple

import numpy as np

from .._board.goals import Goal
from .._board.position import Position
from .._combat.engine import Mask


class GoalTargets(NamedTuple):
    """The goal is to take all of the `territories`, or else `any_one` of them.

    With all of them, it may also be to take so many `from_pool` of the `pool`, whichever they are.
    """

    territories: frozenset[int]
    any_one: bool = False
    pool: frozenset[int] = frozenset()
    from_pool: int = 0

    @classmethod
    def of(cls, goal: Goal, position: Position, player: str) -> "GoalTargets":
        """Return the territories that the goal calls for in this position, for the search.

        A goal of holding so many territories also gets a pool: all the other land that it could
        take.
        """
        named = frozenset(goal.targets(position, player))
        more = goal.hold_territories - position.owner_at.count(player) - len(named)
        if more <= 0:
            return cls(named, goal.any_one)
        pool = frozenset(Goal(card=True).targets(position, player)) - named
        if more == 1 and pool and not named:
            return cls(pool, any_one=True)
        return cls(named, pool=pool, from_pool=more)

    def are_met_by(self, taken: Container[int]) -> bool:
        """Return whether taking these territories meets the goal.

        The goal needs `any_one` of its `territories`, or else all of them and so many `from_pool`.
        The search uses it to check that a plan's conquests, or those in reach, are enough.
        """
        is_taken = (territory in taken for territory in self.territories)
        if self.any_one:
            return any(is_taken)
        return all(is_taken) and sum(other in taken for other in self.pool) >= self.from_pool

    def are_met_on(self, is_held: Mask) -> Mask:
        """Return whether the goal is met on each board. `is_held` goes by territory and board.

        It parts a plan's sampled endings into successes and failures, so that each can be given its
        own estimate.
        """
        named = is_held[list(self.territories)]
        if self.any_one:
            return np.asarray(named.any(axis=0))
        return np.asarray(
            named.all(axis=0) & (is_held[list(self.pool)].sum(axis=0) >= self.from_pool)
        )

    def includes(self, other: "GoalTargets") -> bool:
        """Return whether every way of meeting this goal is sure to meet the `other` too.

        Taking Africa includes breaking it, for example. The analysis can then use a plan for this
        goal for the other too, so that the easier goal is never shown as less likely.
        """
        if other.any_one:
            is_within = (self.territories | self.pool) <= other.territories
            return is_within if self.any_one else is_within or other.are_met_by(self.territories)
        return self == other or (not self.any_one and other.are_met_by(self.territories))

    @property
    def each_enough(self) -> frozenset[int]:
        """The territories that each meet the goal alone, so that taking one ends the turn."""
        return self.territories if self.any_one else frozenset()

    @property
    def fewest_conquests(self) -> int:
        return 1 if self.any_one else len(self.territories) + self.from_pool
