"""The record of a game, from which it replays with no dice."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from .._core import limits
from .._core.counts import count
from .._core.errors import located
from .._core.frozen import FrozenMapping
from .moves import Move
from .state import MoveResult, State


class Played(NamedTuple):
    """A move, and its `result`: an attack's attackers and defenders left, or the card drawn."""

    move: Move
    result: MoveResult = None


class Reported(NamedTuple):
    """A battle that a log tells of, but that does not fit the board. It changes nothing."""

    attacker: str
    defender: str
    kills: int
    losses: int


Step = Played | State | Reported


@dataclass(frozen=True)
class GameRecord:
    """A game's `start` and its `steps`: each a move with its result, or else a whole `State`.

    A state stands wherever the moves are not known. `players` says who played each seat, and
    `forfeits` why any of them is out of the running. A record that was read from a log has those
    whom it `declared` the winners, and `notes` on what had to be guessed. `luck_only` gives
    any reasons why its play cannot be judged, such as that it was played in teams. A
    `guessed_map` was built from the log, and so lacks some of the real borders.
    """

    start: State
    steps: tuple[Step, ...] = ()
    players: Mapping[str, str] = FrozenMapping()
    forfeits: Mapping[str, str] = FrozenMapping()
    declared: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    luck_only: tuple[str, ...] = ()
    guessed_map: bool = False

    def states(self) -> Iterator[State]:
        """Yield the start, and the state after each step. A false step is an `IllegalMoveError`."""
        state = self.start
        yield state
        for number, step in enumerate(self.steps, start=1):
            if isinstance(step, State):
                state = step
            elif isinstance(step, Played):
                with located(f"step {number}"):
                    state = state.after(*step)
            yield state

    @cached_property
    def end(self) -> State:
        """The state after the last step."""
        *_, last = self.states()
        return last

    @property
    def winner(self) -> str | None:
        """Who won, or None if the game was left unfinished, or a team won."""
        return self.winners[0] if len(self.winners) == 1 else None

    @property
    def winners(self) -> tuple[str, ...]:
        """Nobody, one player, or a team."""
        if self.declared or self.luck_only:  # Such a board may not show who won.
            return self.declared
        last = winner_of(self.end, self.forfeits)
        return (last,) if last else ()


def checked_turns(number: object, least: int = 1) -> int:
    return count(number, "Turns", least=least, most=limits.GAME_TURNS, scope="in a game")


def winner_of(state: State, forfeits: Mapping[str, str]) -> str | None:
    """Return who has won the game, or else the last player who has not forfeited."""
    if state.winner or not forfeits:
        return state.winner
    running = [player for player in state.position.players if player not in forfeits]
    return running[0] if len(running) == 1 else None
