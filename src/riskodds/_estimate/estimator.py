"""Estimates for the boards that one position can lead to."""

import math
from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

import numpy as np

from .._board.position import Position
from .._board.winning import NOBODY
from .._core.names import listing
from .._dice.roll import Floats, Ints
from .boards import Boards, MapArrays, board_of
from .features import features_of, with_orders_of_play
from .network import Weights, check_features, log_discounted_estimates, shipped_weights

MOST_PLAYERS = 10
_CELLS_AT_ONCE, _FEWEST_BOARDS_AT_ONCE = 60_000, 8
"""Territories, times seats, times boards. So many fit in a processor's cache."""
_ORDER_OF_PLAY_AXIS, _BOARD_AXIS, _SEAT_AXIS = range(3)


def why_no_estimate(position: Position) -> str | None:
    """Return why the position can have no estimate, or None if it is a whole game.

    The estimate needs every territory, and no more players than it allows. Callers check this
    first, and then either do without an estimate or tell the user the reason.
    """
    if position.unlisted:
        names = [position.setup.names[territory] for territory in sorted(position.unlisted)]
        are = "are" if len(names) > 1 else "is"
        return (
            f"An estimate needs the whole board, and {listing(names, 'and', 3)} {are} not listed."
        )
    if not 0 < len(position.players) <= MOST_PLAYERS:
        return f"An estimate is for up to {MOST_PLAYERS} players, not {len(position.players)}."
    return None


class Judgement(NamedTuple):
    """Both are by board and seat. A board's `estimates` add up to 1."""

    estimates: Floats
    discounted: Floats


class Estimator:
    """Judges boards on which the player `first` moves next, or `last` has just moved, or either.

    With no `order` of play it averages over all that there could be. If those are more than
    `most_orders`, it takes a few in which each player has each place once.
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
        """Get ready to judge, by listing each order of play that fits what is known of it.

        Who moves next changes who is likely to win. `order` is the order round the table, if that
        is known. `first` is about to move, or `last` has just moved. Estimates are averaged over
        the orders that fit, or over a few of them if there are more than `most_orders`.
        """
        self.players = position.players
        self.map_arrays = MapArrays(position)
        self.board = board_of(position, self.players)
        self._weights = weights or shipped_weights()
        if order:
            seats = [self.players.index(name) for name in order if name in self.players]
            orders = _rotations(seats)
        else:
            orders = self._possible_orders(first or last, most_orders)
        if first:
            orders = [seats for seats in orders if self.players[seats[0]] == first]
        elif last:
            orders = [seats for seats in orders if self.players[seats[-1]] == last]
        # By order of play and seat: how many others move before that player.
        self._places: Ints = np.argsort(orders, axis=1)

    def judged(self, boards: Boards) -> Judgement:
        """Return each player's estimate and discounted estimate, by board and seat.

        The network gives the discounted estimates, which add up to less than 1. Scaling them to add
        up to 1 gives the estimates. Both are averaged over the orders of play that are possible.
        """
        discounted = self._by_order_of_play(boards)
        estimates = discounted / discounted.sum(axis=_SEAT_AXIS, keepdims=True)
        return Judgement(
            estimates=estimates.mean(axis=_ORDER_OF_PLAY_AXIS),
            discounted=discounted.mean(axis=_ORDER_OF_PLAY_AXIS),
        )

    def shares(self) -> dict[str, float]:
        """Return each player's estimate in the position itself."""
        (estimates,) = self.judged(self.board).estimates.tolist()
        return dict(zip(self.players, estimates, strict=True))

    def _by_order_of_play(self, boards: Boards) -> Floats:
        """Return the discounted estimates, by order of play, board and seat.

        Many boards are judged in batches, which is quicker because each fits in the cache.
        """
        cells_in_a_board = len(boards.owners) * len(self.players)
        most_at_once = max(_CELLS_AT_ONCE // cells_in_a_board, _FEWEST_BOARDS_AT_ONCE)
        if boards.size <= most_at_once:
            return self._of_one_batch(boards)
        batches = np.array_split(np.arange(boards.size), math.ceil(boards.size / most_at_once))
        return np.concatenate(
            [self._of_one_batch(boards.picked(batch)) for batch in batches], axis=_BOARD_AXIS
        )

    def _of_one_batch(self, boards: Boards) -> Floats:
        """Return the network's discounted estimates for a few boards.

        This is where boards become features and go through the network, for every estimate that is
        made. The answer goes by order of play, board and seat. The network's last column, which is
        for nobody winning in time, is left out.
        """
        features = with_orders_of_play(features_of(self.map_arrays, boards), self._places)
        check_features(self._weights.features, features.names)
        logs = log_discounted_estimates(self._weights.layers, features.figures, features.alive)
        shape = len(self._places), boards.size, len(self.players)
        discounted: Floats = np.exp(logs[:, :-1].astype(float)).reshape(shape)
        # A board that is won needs no guess.
        winners = self.map_arrays.way_to_win.winning_seats(boards.owners, len(self.players))
        is_won = winners != NOBODY
        discounted[:, is_won] = np.eye(len(self.players))[winners[is_won]]
        return discounted

    def _possible_orders(self, known_player: str | None, most_orders: int) -> list[list[int]]:
        """Return the orders of play to average over, when the real one is not known.

        Each is a list of seats. A `known_player` is put both first and last, and the caller keeps
        whichever fits. If there would be more than `most_orders`, only the rotations of one are
        given.
        """
        others = [seat for seat, name in enumerate(self.players) if name != known_player]
        if math.factorial(len(others)) <= most_orders:
            orders = [list(seats) for seats in permutations(others)]
        else:  # They are lined up by what they have, so that their names cannot matter.
            figures = features_of(self.map_arrays, self.board).figures[0].round(4).tolist()
            orders = _rotations(sorted(others, key=figures.__getitem__))
        if known_player is None:
            return orders
        known_seat = self.players.index(known_player)
        moving_first = [[known_seat, *seats] for seats in orders]
        moving_last = [[*seats, known_seat] for seats in orders]
        return moving_first + moving_last


def _rotations(seats: list[int]) -> list[list[int]]:
    """Return the same order round the table, with each of the seats moving first in turn."""
    return [seats[first:] + seats[:first] for first in range(len(seats))]
