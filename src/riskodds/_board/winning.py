"""The way to win. Nothing else in the code decides who has won."""

import numpy as np

from .._dice.roll import Ints
from .goals import Goal
from .position import Position
from .territories import opponents_of

NOBODY = -1


class WayToWin:
    """To be the last player on the board."""

    def winner(self, position: Position) -> str | None:
        """Return who has won, if anyone has. Others may yet hold territories that are unlisted."""
        players = position.players
        return players[0] if len(players) == 1 and not position.unlisted else None

    def winning_seats(self, owners: Ints, seats: int) -> Ints:
        """Return the winner's seat, or `NOBODY`, for each of many whole boards at once.

        `owners` has a row for each territory and a column for each board.
        """
        highest = owners.max(axis=0)
        lowest = np.where(owners == NOBODY, seats, owners).min(axis=0)
        return np.where(highest == lowest, highest, NOBODY)

    def winning_goal(self, position: Position, player: str) -> Goal:
        """Return what the player must do this turn to win."""
        return Goal(victims=tuple(opponents_of(position, player)))


_WORLD = WayToWin()


def way_to_win(position: Position) -> WayToWin:
    return _WORLD


def winner_of(position: Position) -> str | None:
    return way_to_win(position).winner(position)
