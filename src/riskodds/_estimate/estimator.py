"""Estimates for the boards that one position can lead to."""

from collections.abc import Sequence
from itertools import permutations
from math import factorial
from typing import NamedTuple

import numpy as np

from .._board.position import Position
from .._core.names import listing
from .._dice.roll import Floats, Ints
from .boards import Boards, Ground, board_of
from .features import features_of, in_order
from .network import Weights, log_prospects, shipped

MOST_PLAYERS = 10
_CELLS_AT_ONCE = 60_000
"""Territories, times seats, times boards. So many fit in a processor's cache."""


def why_no_estimate(position: Position) -> str | None:
    """None if the position is a whole game."""
    if position.unlisted:
        names = [position.setting.names[at] for at in sorted(position.unlisted)]
        are = "are" if names[1:] else "is"
        return (
            f"An estimate needs the whole board, and {listing(names, 'and', 3)} {are} not listed."
        )
    if not 0 < len(position.players) <= MOST_PLAYERS:
        return f"An estimate is for up to {MOST_PLAYERS} players, not {len(position.players)}."
    return None


class Judgement(NamedTuple):
    """By board and seat. A board's `estimates` add up to 1."""

    estimates: Floats
    prospects: Floats


class Estimator:
    """Either the player `first` moves next, or the player `last` has just moved, or we don't know.

    With no `order` of play it averages over all that there could be; or if those are more than
    `most_orders`, over a few in which each player takes each place once.
    """

    def __init__(
        self,
        position: Position,
        order: Sequence[str] = (),
        *,
        first: str | None = None,
        last: str | None = None,
        most_orders: int = 6,
        weights: Weights | None = None,
    ) -> None:
        self.players, self.ground = position.players, Ground(position)
        self.board, self._weights = board_of(position, self.players), weights or shipped()
        if order:
            turns = _rotations([self.players.index(one) for one in order if one in self.players])
        else:
            turns = self._possible_orders(first or last, most_orders)
        if first:
            turns = [one for one in turns if self.players[one[0]] == first]
        elif last:
            turns = [one for one in turns if self.players[one[-1]] == last]
        self._places: Ints = np.argsort(turns, axis=1)

    def prospects(self, boards: Boards) -> Floats:
        """By board and seat."""
        prospects: Floats = self._by_order(boards).mean(axis=0)
        return prospects

    def shares(self) -> dict[str, float]:
        """Each player's estimate in the position itself."""
        return dict(zip(self.players, self.judged(self.board).estimates[0].tolist(), strict=True))

    def judged(self, boards: Boards) -> Judgement:
        prospects = self._by_order(boards)
        estimates = prospects / prospects.sum(axis=2, keepdims=True)
        return Judgement(estimates.mean(axis=0), prospects.mean(axis=0))

    def _by_order(self, boards: Boards) -> Floats:
        count, orders = len(boards.sets), len(self._places)
        most = max(_CELLS_AT_ONCE // (len(boards.owners) * len(self.players)), 8)
        if count > most:
            parts = np.array_split(np.arange(count), -(-count // most))
            return np.concatenate([self._by_order(boards.some(part)) for part in parts], axis=1)
        features = features_of(self.ground, boards)
        figures, alive = in_order(features, self._places), np.tile(features.alive, (orders, 1))
        logs = log_prospects(self._weights, figures, alive)[:, :-1].astype(float)
        prospects: Floats = np.exp(logs).reshape(orders, *features.alive.shape)
        is_won = features.alive.sum(axis=1) == 1
        prospects[:, is_won] = features.alive[is_won]
        return prospects

    def _possible_orders(self, fixed: str | None, most: int) -> list[list[int]]:
        """With any `fixed` player first, and also last."""
        free = [seat for seat, name in enumerate(self.players) if name != fixed]
        if factorial(len(free)) <= most:
            turns = [list(one) for one in permutations(free)]
        else:  # They are lined up by what they have, so that their names cannot matter.
            figures = features_of(self.ground, self.board).figures[0].round(4).tolist()
            turns = _rotations(sorted(free, key=figures.__getitem__))
        if fixed is None:
            return turns
        seat = self.players.index(fixed)
        return [*([seat, *one] for one in turns), *([*one, seat] for one in turns)]


def _rotations(seats: list[int]) -> list[list[int]]:
    return [seats[first:] + seats[:first] for first in range(len(seats))]
