"""Searches stop after counted work, not by the clock, so one input always gets one answer."""

import math
from dataclasses import dataclass


class OutOfWorkError(Exception):
    """Raised to leave a deep search whose budget is gone."""


@dataclass
class Budget:
    """Work, in rough microseconds."""

    limit: float = math.inf
    spent: float = 0.0

    @property
    def used(self) -> float:
        """The share that is spent: 1 or more once it is gone."""
        return self.spent / self.limit

    def spend(self, work: float) -> None:
        self.spent += work

    def require(self, work: float) -> None:
        """Spend it, and raise `OutOfWorkError` if that overdraws this budget."""
        self.spent += work
        if self.spent > self.limit:
            raise OutOfWorkError
