"""Many boards of one game side by side, and the map that they all share, as arrays."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._board.cards import next_values
from .._board.hands import hand_size
from .._board.position import Position
from .._board.winning import NOBODY, way_to_win
from .._combat.engine import plane_of
from .._core.errors import RiskError
from .._dice.editions import EDITIONS
from .._dice.roll import Ints
from .._dice.rules import CLASSIC

Singles = NDArray[np.float32]
"""Single precision is ample for an estimate, and twice as quick."""

_USUAL_SET_VALUE = {"fixed": 8, "risiko": 9, "none": 0}
"""About what a set brings, where its cards decide that."""
_SETS_AHEAD, _MOST_SETS = 4, 20
_SOFTEST, _TOUGHEST = 0.2, 5.0
"""The estimate has met nothing like dice that make a defender worth less than this, or more."""


class Boards(NamedTuple):
    """The last axis of each array is the board.

    `owners` and `armies` go by territory, and an owner is a seat or `NOBODY`. `cards` go by seat.
    `sets` is how many more have been traded than in the game's position.
    """

    owners: Ints
    armies: Ints
    cards: Ints
    sets: Ints

    @property
    def size(self) -> int:
        """How many boards there are."""
        return len(self.sets)

    def picked(self, numbers: Ints) -> "Boards":
        """Return copies of the boards with these numbers."""
        return Boards(*(array[..., numbers] for array in self))

    def repeated(self, times: int) -> "Boards":
        """Return so many copies of the first board."""
        return self.picked(np.zeros(times, int))

    def followed_by(self, others: "Boards") -> "Boards":
        """Return these boards and then the `others`, so that all can be judged in one batch."""
        pairs = zip(self, others, strict=True)
        return Boards(*(np.concatenate(pair, axis=-1) for pair in pairs))


def board_of(position: Position, players: Sequence[str]) -> Boards:
    """Return the position as one board, which is the form that the estimate reads.

    `players` are by seat. Each array gets a last axis of length 1, for the board.
    """
    seats: dict[str | None, int] = {name: seat for seat, name in enumerate(players)}
    hands = dict(position.hands)
    return Boards(
        owners=np.array([seats.get(owner, NOBODY) for owner in position.owner_at])[:, None],
        armies=np.array(position.armies_at)[:, None],
        cards=np.array([hand_size(hands.get(name, 0)) for name in players])[:, None],
        sets=np.zeros(1, int),  # It counts only the sets traded since this position: none yet.
    )


class MapArrays:
    """The map, the dice and the sets of a position, as arrays.

    `members[continent, territory]` is 1 or 0. `toughness` is what a defender is worth on each
    territory, against one with classic dice. `set_values` and `set_growth` go by `Boards.sets`.
    """

    def __init__(self, position: Position) -> None:
        """Turn all that a game's boards share into arrays, once, for the estimate's features.

        That is the continents and their bonuses, the borders, the way to win, how tough each
        territory's dice make it, and what the coming sets are worth.
        """
        setup = position.setup
        continents = {name: members for name, members in setup.continents.items() if members}
        self.members = np.zeros((len(continents), len(setup.names)), np.float32)
        for row, members in zip(self.members, continents.values(), strict=True):
            row[list(members)] = 1
        self.bonuses = np.array([setup.bonuses[name] for name in continents], np.float32)
        self.open_territories = len(setup.names) - len(setup.blocked)
        self.least_income = EDITIONS[position.game.edition].least_income
        self.capitals = list(setup.capitals)
        self.capital_income = position.game.capital_income or 0
        self.way_to_win = way_to_win(position)
        self.toughness = _toughness_of_each(position)
        self._entries = _padded_entries(setup.entries)
        values = _coming_set_values(position)
        self.set_values = values[:_MOST_SETS]
        self.set_growth = (values[_SETS_AHEAD:] - self.set_values) / _SETS_AHEAD

    @property
    def borders(self) -> int:
        """About how much work one board is."""
        return self._entries.size

    def greatest_beside(self, figures: Singles) -> Singles:
        """Return, for each territory, the greatest figure of those that can attack it, or 0.

        `figures` go first by territory. Given each player's stacks, it finds the largest stack that
        threatens each territory, on all the boards at once.
        """
        padded = np.concatenate([figures, np.zeros_like(figures[:1])])
        greatest = np.zeros_like(figures)
        for entries in self._entries:
            np.maximum(greatest, padded[entries], out=greatest)
        return greatest


def _padded_entries(entries: Sequence[Sequence[int]]) -> Ints:
    """Return a row with each territory's first entry, a row with its second, and so on.

    Rows of one length let NumPy look across every border at once. A territory that has no more
    entries gets the number one past the map's last, where `greatest_beside` keeps a 0.
    """
    past_the_map = len(entries)
    padded = np.full((max(1, *map(len, entries)), len(entries)), past_the_map)
    for territory, sources in enumerate(entries):
        padded[: len(sources), territory] = sources
    return padded


def _coming_set_values(position: Position) -> Singles:
    """Return what the next set is worth, the one after it, and so on.

    The estimate needs these to price the cards in each hand. Where a set's worth depends on its
    cards, every set is given the usual worth.
    """
    game, sets = position.game, _MOST_SETS + _SETS_AHEAD
    if isinstance(game.sets, str) and game.sets in _USUAL_SET_VALUE:
        return np.full(sets, _USUAL_SET_VALUE[game.sets], np.float32)
    return np.array(next_values(game, sets), np.float32)


def _toughness_of_each(position: Position) -> Singles:
    """Return what a defender is worth on each territory, where classic dice make it worth 1.

    This is how the estimate allows for modifiers, such as a capital's extra die. Territories with
    the same modifiers are worked out once.
    """
    all_modifiers = position.setup.modifiers
    examples = {modifiers: territory for territory, modifiers in enumerate(all_modifiers)}
    toughness = {
        modifiers: _toughness(position, example) for modifiers, example in examples.items()
    }
    return np.array([toughness[modifiers] for modifiers in all_modifiers], np.float32)


def _toughness(position: Position, territory: int) -> float:
    """Return what it costs to kill a defender there, over what it costs with classic dice.

    The estimate multiplies a garrison by this, to allow for modifiers such as a capital's extra
    die. It is held within the range that the estimate can make sense of.
    """
    try:
        cost = plane_of(position.setup.rules_at(territory)).cost_of_a_kill
    except RiskError:  # No battle can be fought there with these dice.
        return _TOUGHEST
    return min(max(cost / plane_of(CLASSIC).cost_of_a_kill, _SOFTEST), _TOUGHEST)
