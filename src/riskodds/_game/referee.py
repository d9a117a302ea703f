"""Playing a game out: asking each player for moves, throwing the dice, and keeping the record."""

import random
from collections.abc import Callable, Mapping
from pathlib import Path
from traceback import extract_tb

from .._core.errors import IllegalMoveError, RiskError, printable, quoted
from .._core.frozen import FrozenMapping, assign
from .._core.names import listing
from .moves import End, Move, MoveIn, Place
from .phases import MOVE_IN, PLACE, TRADE
from .record import GameRecord, Played, checked_turns, winner_of
from .state import State

Player = Callable[[State], Move]
"""A function from the state that the player may see to a move."""

MOST_TURNS = 500
"""A game that has lasted so many turns, over all players, is left unfinished."""


class ForfeitError(Exception):
    """A player has failed to give a move. It holds the cause."""


def play_game(
    start: State,
    players: Mapping[str, Player],
    *,
    seed: int | str | None = None,
    turns: int = MOST_TURNS,
) -> GameRecord:
    """Play from `start` until someone wins, or `turns` have been played over all players.

    The same `seed` gives the same dice and cards. A player who makes an illegal move, or raises
    an error, forfeits. Their armies stay on the board, and never attack again.
    """
    if missing := [name for name in start.position.players if name not in players]:
        raise RiskError(f"Nobody is given to play {listing(missing)}.")
    turns_left = checked_turns(turns)
    state, rng = start, random.Random(seed)
    steps: list[Played] = []
    forfeits: dict[str, str] = {}
    while turns_left and not winner_of(state, forfeits):
        player = state.player
        try:
            move = _idle(state) if player in forfeits else _asked(players[player], state)
            step = Played(move, state.sample(move, rng))
            state = state.after(*step)
        except (ForfeitError, IllegalMoveError) as error:
            if player in forfeits:  # Even an idle turn would pass a limit.
                break
            is_illegal = isinstance(error, IllegalMoveError)
            forfeits[player] = f"{quoted(move)} is illegal: {error}" if is_illegal else str(error)
        else:
            steps.append(step)
            turns_left -= state.player != player
    record = GameRecord(start, tuple(steps), forfeits=FrozenMapping(forfeits))
    assign(record, end=state)  # It is known, so it need not be replayed.
    return record


def _asked(player: Player, state: State) -> Move:
    try:
        return player(state.seen_by(state.player))
    except ForfeitError:
        raise
    except (Exception, SystemExit) as error:
        raise ForfeitError(crash_of(error)) from None


def crash_of(error: BaseException) -> str:
    """What went wrong in a player's own code, and where."""
    frames = extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if "riskodds" not in Path(frame.filename).parts[-3:]]
    frame = (theirs or frames)[-1]
    place = f"line {frame.lineno} of {Path(frame.filename).name}"
    return printable(f"{type(error).__name__} at {place}: {str(error)[:300]}")


def _idle(state: State) -> Move:
    """The least that a turn allows."""
    if state.phase == TRADE:
        return state.legal_moves()[0]
    if state.phase == PLACE:
        return Place(state.position.territories(state.player)[0], state.to_place)
    if state.phase == MOVE_IN:
        return MoveIn(state.move_in_range()[0])
    return End()
