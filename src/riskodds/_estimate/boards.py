"""Many boards of one game side by side, and what they all share."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._board.cards import next_values
from .._board.hands import size
from .._board.position import Position
from .._combat.engine import plane_of
from .._core.errors import RiskError
from .._dice.editions import EDITIONS
from .._dice.roll import Ints
from .._dice.rules import CLASSIC

Singles = NDArray[np.float32]
"""Single precision is ample for an estimate, and twice as quick."""

_USUAL_SET = {"fixed": 8, "risiko": 9, "none": 0}
"""About what a set brings, where its cards decide that."""
_SETS_AHEAD, _MOST_SETS = 4, 20
_SOFTEST, _TOUGHEST = 0.2, 5.0
"""The estimate has met nothing like dice that make a defender worth less than this, or more."""


class Boards(NamedTuple):
    """The last axis of each array is the board. An owner is a seat, or -1 for nobody's."""

    owners: Ints
    armies: Ints
    cards: Ints
    sets: Ints
    """How many more have been traded than in the game's position."""

    def some(self, which: Ints) -> "Boards":
        """Copies of the boards with these numbers."""
        return Boards(*(part[..., which] for part in self))


def board_of(position: Position, players: Sequence[str]) -> Boards:
    """The position as one board. `players` are by seat."""
    seats: dict[str | None, int] = {name: seat for seat, name in enumerate(players)}
    hands = dict(position.hands)
    return Boards(
        np.array([seats.get(owner, -1) for owner in position.owner_at])[:, None],
        np.array(position.armies_at)[:, None],
        np.array([size(hands.get(name, 0)) for name in players])[:, None],
        np.zeros(1, int),
    )


class Ground:
    """The map, the dice and the sets of a position, as arrays.

    `members[continent, territory]` is 1 or 0. `toughness` is what a defender is worth on each
    territory, against one with classic dice. `set_values` and `set_growth` go by `Boards.sets`.
    """

    def __init__(self, position: Position) -> None:
        setting, game, territories = position.setting, position.game, len(position.owner_at)
        continents = {name: some for name, some in setting.continents.items() if some}
        self.members = np.zeros((len(continents), territories), np.float32)
        for row, some in zip(self.members, continents.values(), strict=True):
            row[list(some)] = 1
        self.bonuses = np.array([setting.bonuses[name] for name in continents], np.float32)
        self.size = territories - len(setting.blocked)
        self.least_income = EDITIONS[game.edition].least_income
        kinds = {kind: _toughness(position, at) for kind, at in _one_of_each(setting.modifiers)}
        self.toughness = np.array([kinds[kind] for kind in setting.modifiers], np.float32)
        # A row for each first way in, each second, and so on. The padding points past the map.
        self._entries = np.full((max(1, *map(len, setting.entries)), territories), territories)
        for at, entries in enumerate(setting.entries):
            self._entries[: len(entries), at] = entries
        if isinstance(game.sets, str) and game.sets in _USUAL_SET:
            values = np.full(_MOST_SETS + _SETS_AHEAD, _USUAL_SET[game.sets], np.float32)
        else:
            values = np.array(next_values(game, _MOST_SETS + _SETS_AHEAD), np.float32)
        self.set_values = values[:_MOST_SETS]
        self.set_growth = (values[_SETS_AHEAD:] - self.set_values) / _SETS_AHEAD

    @property
    def borders(self) -> int:
        """About how much work one board is."""
        return self._entries.size

    def greatest_beside(self, figures: Singles) -> Singles:
        """For each territory, the greatest figure of those that can attack it, and at least 0."""
        padded = np.concatenate([figures, np.zeros_like(figures[:1])])
        greatest = np.zeros_like(figures)
        for entries in self._entries:
            np.maximum(greatest, padded[entries], out=greatest)
        return greatest


def _one_of_each(modifiers: Sequence[Sequence[str]]) -> list[tuple[Sequence[str], int]]:
    return list({kind: at for at, kind in enumerate(modifiers)}.items())


def _toughness(position: Position, territory: int) -> float:
    try:
        cost = plane_of(position.setting.rules_at(territory)).cost_of_a_kill
    except RiskError:  # No battle can be fought there with these dice.
        return _TOUGHEST
    return min(max(cost / plane_of(CLASSIC).cost_of_a_kill, _SOFTEST), _TOUGHEST)
