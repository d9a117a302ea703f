"""One process's share of a match: it seats the players, and plays whichever games it is given."""

import random
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, NoReturn

from .._board.game import Game
from .._board.map import Map
from .._core.frozen import FrozenMapping
from .._dice.rules import Rules
from .._files.files import save_record
from .._game.deal import deal
from .._game.moves import Move
from .._game.referee import ForfeitError, Player, play_game
from .._game.state import State
from .named import BUILT_IN, player_named
from .programs import START_UP, Program


class Terms(NamedTuple):
    """All that the games of one match share."""

    players: Sequence[str | Player]
    games: int
    seed: int
    map: Map
    rules: Rules
    game: Game
    turns: int
    timeout: float
    record: Path | None

    @property
    def names(self) -> list[str]:
        return [
            one if isinstance(one, str) else getattr(one, "__name__", type(one).__name__)
            for one in self.players
        ]


class GameEnd(NamedTuple):
    """Who won a game, and why any forfeited. Players go by their place in the `Terms`."""

    winner: int | None
    forfeits: dict[int, str]


class Host:
    """Raises `RiskError` for a player who cannot be seated. It must be closed."""

    def __init__(self, terms: Terms) -> None:
        self._terms = terms
        with redirect_stdout(sys.stderr):
            found = [
                player_named(one, terms.timeout) if isinstance(one, str) else one
                for one in terms.players
            ]
        self._programs = [one for one in found if isinstance(one, Program)]
        self._players = [
            one if one in (*BUILT_IN.values(), *self._programs) else _Timed(one, terms.timeout)
            for one in found
        ]

    def play(self, number: int) -> GameEnd:
        """The game of this number, from 0. Each deal is played once from every seat."""
        terms, seats = self._terms, len(self._players)
        dealt, shift = divmod(number, seats)
        start = deal(
            seats,
            seed=f"{terms.seed} deal {dealt}",
            map=terms.map,
            rules=terms.rules,
            game=terms.game,
        )
        seated = {seat: (place - shift) % seats for place, seat in enumerate(start.order)}
        players = {seat: self._players[index] for seat, index in seated.items()}
        # What a player prints must not be taken for the match's own answer.
        with _seeded(f"{terms.seed} players {number}"), redirect_stdout(sys.stderr):
            record = play_game(
                start, players, seed=f"{terms.seed} dice {number}", turns=terms.turns
            )
        winner = record.winner
        for program in self._programs:
            program.tell_winner(winner)
        if terms.record:
            names = FrozenMapping((seat, terms.names[index]) for seat, index in seated.items())
            file = terms.record / f"game-{number + 1:0{len(str(terms.games))}}.json"
            save_record(replace(record, players=names), file)
        forfeits = {seated[seat]: cause for seat, cause in record.forfeits.items()}
        return GameEnd(seated[winner] if winner else None, forfeits)

    def close(self, *, gently: bool) -> None:
        for program in self._programs:
            program.stop(gently=gently)


class _OutOfTime(BaseException):
    """No `except Exception` in a player's own code catches it."""


class _Timed:
    """A function that forfeits if it takes too long. That needs Unix, and the main thread."""

    def __init__(self, player: Player, timeout: float) -> None:
        self._player, self._timeout, self._seconds = player, timeout, timeout * START_UP

    def __call__(self, state: State) -> Move:
        if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
            return self._player(state)
        seconds, self._seconds = self._seconds, self._timeout
        before = signal.signal(signal.SIGALRM, _time_is_up)
        signal.setitimer(signal.ITIMER_REAL, seconds)
        try:
            return self._player(state)
        except _OutOfTime:
            raise ForfeitError(f"It gave no move within {seconds:g} s.") from None
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, before)


def _time_is_up(*_: object) -> NoReturn:
    raise _OutOfTime


@contextmanager
def _seeded(seed: str) -> Iterator[None]:
    """A player that calls `random` then plays the same game, whichever process it falls to."""
    before = random.getstate()
    random.seed(seed)
    try:
        yield
    finally:
        random.setstate(before)
