"""What is kept of the games that were played: one row for the start of each turn."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from riskodds._dice.roll import Ints
from riskodds._estimate.boards import Singles

NO_WINNER = -1


class Lessons(NamedTuple):
    """Rows from games with the same number of seats. A game's rows follow one another.

    The `figures`, and who is `alive`, are by row and seat. A game's last row is the board on which
    it stopped, and has no `turns_to_come`. If that board is won, `winners` has the winner's seat.
    """

    figures: Singles
    alive: Singles
    turns_to_come: Ints
    winners: Ints

    @property
    def seats(self) -> int:
        return int(self.alive.shape[1])


def joined_by_seats(several: Iterable[Lessons]) -> list[Lessons]:
    """Return the same rows, as one `Lessons` for each number of seats."""
    by_seats: dict[int, list[Lessons]] = {}
    for lessons in several:
        by_seats.setdefault(lessons.seats, []).append(lessons)
    return [
        Lessons(*(np.concatenate(arrays) for arrays in zip(*by_seats[seats], strict=True)))
        for seats in sorted(by_seats)
    ]
