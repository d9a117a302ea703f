"""Searches stop after so many steps, not by the clock, so one input always gets one answer."""

import math
from dataclasses import dataclass


class OutOfWorkError(Exception):
    """Raised to leave a deep search whose steps are gone."""


@dataclass
class Budget:
    """The number of steps that a search has `left`."""

    left: float = math.inf

    def step(self) -> None:
        """Use up one step. Raises `OutOfWorkError` if there is none left.

        This stops a proof that would take too long, at the same point on every machine.
        """
        self.left -= 1
        if self.left < 0:
            raise OutOfWorkError
