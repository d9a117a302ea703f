"""What all the games of a match share, and what is kept of each game once it has ended.

Both are plain values, so that they can be sent between the processes that play a match.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .._board.game import Game
from .._board.map import Map
from .._dice.rules import Rules
from .._game.referee import Player


@dataclass(frozen=True, kw_only=True)
class MatchTerms:
    """The arguments of `match`, once they have been checked."""

    players: Sequence[str | Player]
    games: int
    seed: int
    map: Map
    rules: Rules
    game: Game
    neutral: bool
    turns: int
    timeout: float
    record_folder: Path | None

    @property
    def names(self) -> list[str]:
        """Return the name under which each player appears in the result and in records."""
        return [_name_of(player) for player in self.players]


@dataclass(frozen=True, kw_only=True)
class GameEnd:
    """Who won a game, if anyone did, and the cause of each forfeit.

    The `number` of the first game is 0. A player is given by their index in `MatchTerms.players`,
    because two players may have the same name.
    """

    number: int
    winner: int | None
    forfeits: dict[int, str]


def _name_of(player: str | Player) -> str:
    """Return a bot's name in a match's scores: as it was typed, or its function's or class's."""
    if isinstance(player, str):
        return player
    return getattr(player, "__name__", type(player).__name__)
