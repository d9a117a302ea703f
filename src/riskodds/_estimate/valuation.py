"""What a search maximises: one player's estimate, bent by any hurry, or by land to be kept."""

from collections.abc import Sequence
from typing import NamedTuple

from .._dice.roll import Floats
from .boards import Boards
from .danger import danger_to
from .estimator import Estimator

PATIENT = 0.05
"""The impatience of advice. It is just enough to prefer the sooner of two equal wins."""
_HARM_OF_LOSING_KEPT_LAND = 0.9


class Valuation(NamedTuple):
    """Values the boards at the end of `player`'s turn.

    An `impatience` of 0 gives the estimate itself, and one of 1 the discounted estimate. Each of
    the `kept` groups of territories takes more off the value the more it is in danger.
    """

    estimator: Estimator
    player: str
    impatience: float = PATIENT
    kept: Sequence[Sequence[int]] = ()

    @property
    def seat(self) -> int:
        return self.estimator.players.index(self.player)

    def values(self, boards: Boards) -> Floats:
        """Return the value of each board to the player."""
        return self.shares_and_values(boards)[1]

    def shares_and_values(self, boards: Boards) -> tuple[Floats, Floats]:
        """Return the estimates by board and seat, and the value of each board to the player.

        The value is the player's estimate, lowered if the game looks long and they are impatient,
        and lowered again by any danger to land that must be kept.
        """
        estimates, discounted = self.estimator.judged(boards)
        discount = discounted.sum(axis=1)  # It is near 1 if the game will soon be over.
        values = estimates[:, self.seat] * discount**self.impatience
        if self.kept:
            dangers = danger_to(self.kept, self.estimator.map_arrays, boards)
            values *= (1 - _HARM_OF_LOSING_KEPT_LAND * dangers).prod(axis=0)
        return estimates, values
