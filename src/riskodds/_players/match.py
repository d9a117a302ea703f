"""A match: many games between the same players, each deal played from every seat."""

import math
import os
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from .._board.game import USUAL, Game
from .._board.map import Map, classic_map
from .._core import limits
from .._core.counts import count
from .._core.errors import RiskError, quoted, warn
from .._core.progress import report
from .._core.result import Record, Result, context
from .._dice.editions import EDITIONS
from .._dice.rules import CLASSIC, Rules
from .._files.text import FilePath
from .._game.deal import deal
from .._game.record import checked_turns
from .._game.referee import MOST_TURNS, Player
from .cores import endings_of
from .table import GameEnd, Terms

GAMES = 120
"""Two to six, eight or ten players can each take every seat equally often."""
TIMEOUT = 10.0

_SIGMAS = 1.959964
"""Those that take in 95% of a normal distribution."""


@dataclass(frozen=True)
class Score(Record):
    """One player's match. `low` and `high` bound their share of wins, with 95% confidence."""

    name: str
    wins: int
    forfeits: int
    low: float
    high: float


@dataclass(frozen=True)
class Forfeit(Record):
    """The `game`, counted from 1, in which a `player` forfeited, and the `cause`."""

    game: int
    player: str
    cause: str


@dataclass(frozen=True)
class Match(Result):
    """The `players`' scores, in the order given. Nobody won the `unfinished` games."""

    games: int
    unfinished: int
    players: tuple[Score, ...]
    first_forfeit: Forfeit | None
    _terms: Terms = context()


def match(
    players: Iterable[str | Player],
    *,
    games: int | None = None,
    seed: int = 0,
    map: Map | None = None,
    rules: Rules = CLASSIC,
    game: Game = USUAL,
    turns: int = MOST_TURNS,
    timeout: float = TIMEOUT,
    record: FilePath | None = None,
    cores: int | None = None,
) -> Match:
    """Play `games` between 2 to 10 players, each a function or a name as `risk match` takes it.

    A game is unfinished after `turns`, and a move may take `timeout` seconds. Each game is saved
    in the folder `record`, if that is given. The result is the same on any number of `cores`.
    Functions play in this process, and so on one core.
    """
    players = _checked_players(players)
    board = map or classic_map()
    # What cannot be dealt is refused at once.
    deal(len(players), map=board, rules=rules, game=game)
    if games is None:  # Enough more that the last deal is played from every seat too.
        games = GAMES + -GAMES % len(players)
    terms = Terms(
        players,
        count(games, "Games", least=1, most=limits.MATCH_GAMES, scope="in a match"),
        count(seed, "The seed", least=-(2**64), most=2**64),
        *(board, rules, game),
        checked_turns(turns),
        _checked_timeout(timeout),
        None if record is None else _folder(record),
    )
    _warn_of(terms)
    cores = _usable_cores() if cores is None else count(cores, "Cores", least=1, most=limits.CORES)
    endings: dict[int, GameEnd] = {}
    report(f"Game 0 of {terms.games}")
    with closing(endings_of(terms, cores)) as played:
        for number, ending in played:
            endings[number] = ending
            report(f"Game {len(endings)} of {terms.games}")
    return _summed(terms, [endings[number] for number in range(terms.games)])


def _summed(terms: Terms, endings: list[GameEnd]) -> Match:
    winners = [ending.winner for ending in endings]
    scores = []
    for index, name in enumerate(terms.names):
        wins, forfeits = winners.count(index), sum(index in one.forfeits for one in endings)
        scores.append(Score(name, wins, forfeits, *_wilson(wins, terms.games)))
    forfeits_in_order = (
        Forfeit(number, terms.names[index], cause)
        for number, ending in enumerate(endings, start=1)
        for index, cause in ending.forfeits.items()
    )
    first = next(forfeits_in_order, None)
    return Match(terms.games, winners.count(None), tuple(scores), first, terms)


def _wilson(wins: int, games: int) -> tuple[float, float]:
    """Wilson's score interval, which stays sensible with no wins, or with all."""
    square = _SIGMAS**2
    centre = (wins + square / 2) / (games + square)
    reach = _SIGMAS * math.sqrt(wins * (games - wins) / games + square / 4) / (games + square)
    return (centre - reach if wins else 0.0), (centre + reach if wins < games else 1.0)


def _warn_of(terms: Terms) -> None:
    seats, edition = len(terms.players), EDITIONS[terms.game.edition]
    if terms.games % seats:
        warn(f"The last deal is not played from every seat. For that, play a multiple of {seats}.")
    if terms.game.sets == edition.sets == "none":
        warn(f"The cards of {edition.title} are not modelled, so these games have none.")


def _checked_players(players: object) -> list[str | Player]:
    listed = list(players) if isinstance(players, Iterable) and not isinstance(players, str) else []
    if not listed or not all(isinstance(one, str) or callable(one) for one in listed):
        raise RiskError(
            f"Give a list of players, each a function or a name, not {quoted(players)}."
        )
    return listed


def _checked_timeout(seconds: object) -> float:
    if isinstance(seconds, int | float) and 0 < seconds <= limits.MOVE_SECONDS:
        return seconds
    raise RiskError(
        f"The timeout is over 0 and at most {limits.MOVE_SECONDS:,} seconds, not {quoted(seconds)}."
    )


def _folder(name: FilePath) -> Path:
    try:
        Path(name).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise RiskError(f"{name} cannot be a folder for records: {error.strerror}.") from None
    return Path(name)


def _usable_cores() -> int:
    """Those that this process may run on, where the system says."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
