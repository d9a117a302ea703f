"""The ways to win. Nothing else in the code decides who has won.

The last player on the board wins every game. Each other way is to hold enough of some territories:
all of the capitals, or 30 of the 42. To add one, write a class that says which territories count
and how many are needed, and give it a row in `WAYS_TO_WIN`.
"""

import math
import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from .._core.errors import RiskError, quoted
from .._core.names import listing
from .._dice.roll import Ints

if TYPE_CHECKING:
    from .position import Position
    from .setup import BoardSetup

NOBODY = -1


class WayToWin:
    """To take the world, which is to be the last player. The other ways build on this.

    `name` is how a game asks for it, and must match the class's `pattern`, as its `example` does.
    The page lists it by its `title`.
    """

    pattern = example = "world"
    title = "The world"

    def __init__(self, name: str, setup: "BoardSetup") -> None:
        self.name = name
        self.setup = setup

    @property
    def description(self) -> str:
        """What a player does to win, as it follows "won by"."""
        return "taking the world"

    @cached_property
    def counted(self) -> Sequence[int]:
        """The territories that count towards a win. For the world, none is enough by itself."""
        return ()

    @property
    def needed(self) -> int:
        """How many of the counted territories win the game."""
        return len(self.counted)

    def is_known_in(self, position: "Position") -> bool:
        """Return whether the position lists enough to show a win. More may count, if unlisted."""
        return not position.unlisted

    def winner(self, position: "Position") -> str | None:
        """Return who has won, if anyone has."""
        players = position.players
        if len(players) == 1 and not position.unlisted:
            return players[0]
        if not (players and self.counted and self.is_known_in(position)):
            return None
        held = Counter(position.owner_at[territory] for territory in self.counted)
        leader = max(players, key=held.__getitem__)
        return leader if held[leader] >= self.needed else None

    def winning_seats(self, owners: Ints, seats: int) -> Ints:
        """Return the winner's seat, or `NOBODY`, for each of many whole boards at once.

        `owners` has a row for each territory and a column for each board.
        """
        highest = owners.max(axis=0)
        lowest = np.where(owners == NOBODY, seats, owners).min(axis=0)
        winners = np.where(highest == lowest, highest, NOBODY)
        if self.counted:
            counted_owners = owners[list(self.counted)]
            held = (counted_owners[:, None] == np.arange(seats)[:, None]).sum(axis=0)
            winners = np.where(held.max(axis=0) >= self.needed, held.argmax(axis=0), winners)
        return winners


class Capitals(WayToWin):
    """To hold every capital. Losing your own does not put you out."""

    pattern = example = "capitals"
    title = "Every capital"

    @property
    def description(self) -> str:
        return "holding every capital"

    @cached_property
    def counted(self) -> Sequence[int]:
        return self.setup.capitals


class ShareOfTheMap(WayToWin):
    """To hold a share of the territories that are not blocked, rounded up."""

    pattern, example = r"(100|[1-9][0-9]?(\.[0-9]{1,2})?)%", "70%"
    title = "A share"

    @property
    def description(self) -> str:
        return f"holding {self.name} of the map ({self.needed} territories)"

    @cached_property
    def counted(self) -> Sequence[int]:
        every_territory = range(len(self.setup.names))
        return [territory for territory in every_territory if territory not in self.setup.blocked]

    @cached_property
    def needed(self) -> int:
        # Whole hundredths of a percent keep 70% of 10 from rounding up to 8.
        hundredths = round(100 * float(self.name.removesuffix("%")))
        return math.ceil(hundredths * len(self.counted) / 10_000)

    def is_known_in(self, position: "Position") -> bool:
        return True


WAYS_TO_WIN = (WayToWin, Capitals, ShareOfTheMap)
WORLD, CAPITALS = WayToWin.example, Capitals.example


def checked_way(given: object) -> str:
    """Return the name of a way to win as we keep it, or raise `RiskError`."""
    name = "".join(given.split()).lower() if isinstance(given, str) else ""
    if not any(re.fullmatch(way.pattern, name) for way in WAYS_TO_WIN):
        examples = listing(way.example for way in WAYS_TO_WIN)
        raise RiskError(
            f"There is no way to win called {quoted(given)}. Choose one such as {examples}."
        )
    return name


def way_named(name: str | None, setup: "BoardSetup") -> WayToWin:
    """Return the way to win on this board. With no name, it is capitals if there are some.

    One capital would give the game to its holder at once, so that takes at least two.
    """
    if name is None or name == CAPITALS:
        name = CAPITALS if len(setup.capitals) > 1 else WORLD
    way = next(way for way in WAYS_TO_WIN if re.fullmatch(way.pattern, name))
    return way(name, setup)


def way_to_win(position: "Position") -> WayToWin:
    return position.setup.way_to_win(position.game.win_by)


def unusual_way_to_win(position: "Position") -> str | None:
    """Return the name of the way to win, or None if it is the usual one, of taking the world."""
    name = way_to_win(position).name
    return None if name == WORLD else name


def winner_of(position: "Position") -> str | None:
    return way_to_win(position).winner(position)


def refuse_if_won(position: "Position") -> None:
    """Raise `RiskError` if someone has won with opponents left, since there is no next turn."""
    way = way_to_win(position)
    winner = way.winner(position)
    if winner and len(position.players) > 1:
        raise RiskError(
            f"The game is over: {winner} has won, by {way.description}. "
            f'To play on, choose another way to win, such as "{WORLD}".'
        )
