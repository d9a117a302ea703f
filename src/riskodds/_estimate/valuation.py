"""What a search maximises: one player's estimate, bent by any hurry, or by land to be kept."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .._dice.roll import Floats
from .boards import Boards
from .danger import danger_to, openness_of_bonuses, safety_of_home
from .estimator import Estimator

PATIENT = 0.05
"""The impatience of advice. It is just enough to prefer the sooner of two equal wins."""
_RECKLESS = 1.5
"""Impatience beyond this goes into wanting fewer players, since the discount has no more to say."""
NEAR_TIE = 0.025
"""The estimate cannot tell apart boards that are this close."""
_NEAR_TIE_SHARE_OF_HOPE, _NEAR_TIE_SHARE_OF_RISK = 0.1, 0.2
"""For a player who is all but lost, or has all but won, a near tie is narrower."""
_DANGER_WORTH_A_NEAR_TIE, _OPENNESS_WORTH_A_NEAR_TIE = 0.5, 0.2
_HARM_OF_LOSING_KEPT_LAND = 0.9


class Valuation(NamedTuple):
    """Values the boards at the end of `player`'s turn.

    An `impatience` of 0 gives the estimate itself, and one of 1 the discounted estimate. Each of
    the `kept` groups of territories takes more off the value the more it is in danger. Within a
    `near_tie`, good sense overrules the estimate.
    """

    estimator: Estimator
    player: str
    impatience: float = PATIENT
    kept: Sequence[Sequence[int]] = ()
    near_tie: float = NEAR_TIE

    @property
    def seat(self) -> int:
        return self.estimator.players.index(self.player)

    def values(self, boards: Boards) -> Floats:
        """Return the value of each board to the player."""
        return self.shares_and_values(boards)[1]

    def near_tie_at(self, estimate: float) -> float:
        """Return how far below this estimate another may be, and still not be told from it."""
        narrowed = _NEAR_TIE_SHARE_OF_HOPE * estimate, _NEAR_TIE_SHARE_OF_RISK * (1 - estimate)
        return min(self.near_tie, *narrowed)

    def cautious_values(self, boards: Boards) -> Floats:
        """Return each board's value, less up to a near tie for an exposed capital or bonus.

        It is for choosing among layouts of the same land, which may include a continent that has
        just been taken. Otherwise a door could be left open to gain a tenth of a point.
        """
        estimates, values = self.shares_and_values(boards)
        hope = estimates[:, self.seat].max()
        if not hope:
            return values
        danger = 1 - safety_of_home(self.seat, self.estimator.map_arrays, boards, boards)
        points_off = self.near_tie_at(hope) * np.minimum(danger / _DANGER_WORTH_A_NEAR_TIE, 1)
        cautious: Floats = values * (1 - points_off / hope)
        return cautious

    def values_of_fortifying(self, boards: Boards) -> Floats:
        """Return each board's cautious value, less up to a near tie for opening a bonus cheaply.

        The boards are the choices of one fortifying move. Each is measured against the least open.
        """
        values = self.cautious_values(boards)
        hope = values.max()
        if not hope:
            return values
        openness = openness_of_bonuses(self.seat, self.estimator.map_arrays, boards)
        excess = (openness - openness.min()) / _OPENNESS_WORTH_A_NEAR_TIE
        guarded: Floats = values - self.near_tie_at(hope) * np.minimum(excess, 1)
        return guarded

    def shares_and_values(self, boards: Boards) -> tuple[Floats, Floats]:
        """Return the estimates by board and seat, and the value of each board to the player.

        The value is the player's estimate, lowered if the game looks long and they are impatient,
        and lowered again by any danger to land that must be kept.
        """
        estimates, discounted = self.estimator.judged(boards)
        discount = discounted.sum(axis=1)  # It is near 1 if the game will soon be over.
        values = estimates[:, self.seat] * discount ** min(self.impatience, _RECKLESS)
        if self.impatience > _RECKLESS:
            # Among three equal stacks any attack is a bad one, so such a game would never end.
            players_left = np.count_nonzero(estimates, axis=1)
            values /= players_left ** (self.impatience - _RECKLESS)
        if self.kept:
            dangers = danger_to(self.kept, self.estimator.map_arrays, boards)
            values *= (1 - _HARM_OF_LOSING_KEPT_LAND * dangers).prod(axis=0)
        return estimates, values
