"""A match: many games between the same players, with each deal played from every seat.

This file checks what `match` is given, has the games played, and adds up the scores.
"""

import math
import os
from collections.abc import Generator, Iterable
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
from .host import Host
from .terms import GameEnd, MatchTerms

USUAL_GAMES = 120
"""Two to six, eight or ten players can each take every seat equally often in this many games."""

USUAL_TIMEOUT = 10.0
"""The seconds that a move may take."""

_Z_FOR_95_PERCENT = 1.959964
"""95% of a normal distribution lies within this many standard deviations of its mean."""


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
    terms: MatchTerms = context()


def match(
    players: Iterable[str | Player],
    *,
    games: int | None = None,
    seed: int = 0,
    map: Map | None = None,
    rules: Rules = CLASSIC,
    game: Game = USUAL,
    neutral: bool = False,
    turns: int = MOST_TURNS,
    timeout: float = USUAL_TIMEOUT,
    record: FilePath | None = None,
    cores: int | None = None,
) -> Match:
    """Play `games` between 2 to 10 bots, and return each one's wins, to show which is stronger.

    Each player is a function, or a name as `risk match` takes it. A game is unfinished after
    `turns`, and a move may take `timeout` seconds. Each game is saved in the folder `record`, if
    that is given. The result is the same on any number of `cores`.

    A bot that is given by name runs in a process of its own, which is stopped if it hangs. A
    function plays in this process, and so on one core.
    """
    players = _checked_players(players)
    board = map or classic_map()
    # This refuses what cannot be dealt.
    deal(len(players), map=board, rules=rules, game=game, neutral=neutral)
    if games is None:
        deals = math.ceil(USUAL_GAMES / len(players))
        games = deals * len(players)
    terms = MatchTerms(
        players=players,
        games=count(games, "Games", least=1, most=limits.MATCH_GAMES, scope="in a match"),
        seed=count(seed, "The seed", least=-(2**64), most=2**64),
        map=board,
        rules=rules,
        game=game,
        neutral=neutral,
        turns=checked_turns(turns),
        timeout=_checked_timeout(timeout),
        record_folder=None if record is None else _made_folder(record),
    )
    _warn_about(terms)

    endings: list[GameEnd] = []
    report(f"Game 0 of {terms.games}")
    with closing(_play_games(terms, _cores_to_use(terms, cores))) as finishing_games:
        for ending in finishing_games:
            endings.append(ending)
            report(f"Game {len(endings)} of {terms.games}")
    return _result_of(terms, endings)


def _play_games(terms: MatchTerms, cores: int) -> Generator[GameEnd]:
    """Play all the games of a match, here or on several `cores`, and yield each ending as it comes.

    `match` counts them to show progress and to add up the scores. Closing this, as on Ctrl-C, stops
    every process that it started.
    """
    host = Host(terms)  # This refuses a name that means no player, before any worker starts.
    if cores > 1:
        from .cores import play_on_many_cores

        yield from play_on_many_cores(terms, cores)
        return
    try:
        for game_number in range(terms.games):
            yield host.play(game_number)
        host.close(gently=True)
    finally:
        host.close(gently=False)


def _result_of(terms: MatchTerms, endings: list[GameEnd]) -> Match:
    """Return the match's result: each player's wins and forfeits, added up over the games.

    Each share of wins has a 95% interval, so that the user can tell a better bot from a lucky one.
    """
    winners = [ending.winner for ending in endings]
    scores = []
    for index, name in enumerate(terms.names):
        wins = winners.count(index)
        forfeited_games = [ending for ending in endings if index in ending.forfeits]
        low, high = _wilson_interval(wins, terms.games)
        scores.append(Score(name, wins=wins, forfeits=len(forfeited_games), low=low, high=high))
    return Match(
        games=terms.games,
        unfinished=winners.count(None),
        players=tuple(scores),
        first_forfeit=_first_forfeit(terms, endings),
        terms=terms,
    )


def _first_forfeit(terms: MatchTerms, endings: list[GameEnd]) -> Forfeit | None:
    """Return the earliest game that a bot forfeited, with the cause, or None if there was none.

    A match reports this one so that the bot's author can mend the fault. It goes by the games'
    numbers, and not by when they finished, so it is the same on any number of cores.
    """
    for ending in sorted(endings, key=lambda ending: ending.number):
        for index, cause in ending.forfeits.items():
            return Forfeit(game=ending.number + 1, player=terms.names[index], cause=cause)
    return None


def _wilson_interval(wins: int, games: int) -> tuple[float, float]:
    """Return Wilson's 95% interval for a share of wins, which is sound even with none or all.

    A match shows it beside each bot's wins, so that the user can tell a real lead from luck.
    """
    z_squared = _Z_FOR_95_PERCENT**2
    centre = (wins + z_squared / 2) / (games + z_squared)
    spread = math.sqrt(wins * (games - wins) / games + z_squared / 4)
    half_width = _Z_FOR_95_PERCENT * spread / (games + z_squared)
    # The ends are exactly 0 and 1 in these cases, but rounding would leave them slightly off.
    low = 0.0 if wins == 0 else centre - half_width
    high = 1.0 if wins == games else centre + half_width
    return low, high


def _warn_about(terms: MatchTerms) -> None:
    """Warn the user before a match if its scores will mean less than they seem to.

    That is so if the last deal is not played from every seat, which favours some bots, or if the
    edition's cards are left out because we do not model them.
    """
    seats = len(terms.players)
    if terms.games % seats != 0:
        warn(f"The last deal is not played from every seat. For that, play a multiple of {seats}.")
    edition = EDITIONS[terms.game.edition]
    if terms.game.sets == "none" and edition.sets == "none":
        warn(f"The cards of {edition.title} are not modelled, so these games have none.")


def _checked_players(players: object) -> list[str | Player]:
    """Return the players that `match` was given as a list, or raise `RiskError`."""
    if isinstance(players, Iterable) and not isinstance(players, str):
        listed = list(players)
        if listed and all(isinstance(player, str) or callable(player) for player in listed):
            return listed
    raise RiskError(f"Give a list of players, each a function or a name, not {quoted(players)}.")


def _checked_timeout(seconds: object) -> float:
    """Return the seconds that a bot may take for a move, or raise `RiskError`."""
    if isinstance(seconds, int | float) and 0 < seconds <= limits.MOVE_SECONDS:
        return seconds
    raise RiskError(
        f"The timeout is over 0 and at most {limits.MOVE_SECONDS:,} seconds, not {quoted(seconds)}."
    )


def _made_folder(name: FilePath) -> Path:
    """Return the folder in which a match saves its games, having made it if it was not there.

    A path that cannot be a folder raises `RiskError` now, before any game is played.
    """
    folder = Path(name)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise RiskError(f"{name} cannot be a folder for records: {error.strerror}.") from None
    return folder


def _cores_to_use(terms: MatchTerms, cores_asked_for: int | None) -> int:
    """Return how many processes should share a match's games, so that it finishes sooner.

    It is the number asked for, or else every core, but never more than there are games.
    """
    if cores_asked_for is None:
        cores = _available_cores()
    else:
        cores = count(cores_asked_for, "Cores", least=1, most=limits.CORES)
    if any(callable(player) for player in terms.players):
        return 1  # A function that was handed to us may exist only in this process.
    return min(cores, terms.games)


def _available_cores() -> int:
    """Return how many cores this process may run on, or else how many the machine has.

    By default a match plays its games in so many processes.
    """
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
