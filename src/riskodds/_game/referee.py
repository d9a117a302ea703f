"""Playing a game out: asking each player for moves, throwing the dice, and keeping the record.

`State` knows which moves are legal. The referee decides what becomes of a player who gives no legal
move: that player forfeits, and the others play on.
"""

import random
from collections.abc import Callable, Mapping
from pathlib import Path
from traceback import FrameSummary, extract_tb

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

_LONGEST_ERROR_MESSAGE = 300
_PACKAGE_FOLDER = Path(__file__).parent.parent


class ForfeitError(Exception):
    """A player has failed to give a legal move. The message is the cause."""


class RemotePlayer:
    """A player in another process, to which it would be slow to send the state for every move.

    It is given all that the referee knows, so that its process can follow a whole turn by itself.
    It must show the bot only `state.seen_by`. The referee still checks and plays every move.
    """

    def next_move(self, state: State, rng: random.Random, forfeits: Mapping[str, str]) -> Move:
        """Return the bot's move, or raise `ForfeitError`. `rng` must be left as it is."""
        raise NotImplementedError


def play_game(
    start: State,
    players: Mapping[str, Player | RemotePlayer],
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
    rng = random.Random(seed)
    state = start
    steps: list[Played] = []
    forfeits: dict[str, str] = {}
    while turns_left and not winner_of(state, forfeits):
        name = state.player
        player = players[name]
        try:
            if name in forfeits:
                move = _idle_move(state)
            elif isinstance(player, RemotePlayer):
                move = player.next_move(state, rng, forfeits)
            else:
                move = _ask_for_move(player, state)
            step, state = _play_move(state, move, rng)
        except ForfeitError as error:
            if name in forfeits:  # Even an idle turn would pass a limit, so the game cannot go on.
                break
            forfeits[name] = printable(str(error))  # The cause may quote the player's own text.
            continue
        steps.append(step)
        if state.player != name:
            turns_left -= 1
    record = GameRecord(start, tuple(steps), forfeits=FrozenMapping(forfeits))
    assign(record, end=state)  # The last state is known, so the record need not replay the game.
    return record


def _ask_for_move(player: Player, state: State) -> Move:
    """Return the player's move, having shown it only what it may see. Raise `ForfeitError`."""
    try:
        return player(state.seen_by(state.player))
    except ForfeitError:
        raise
    except (Exception, SystemExit) as error:
        raise ForfeitError(describe_crash(error)) from None


def _play_move(state: State, move: Move, rng: random.Random) -> tuple[Played, State]:
    """Return the move with its result, and the state that follows. An illegal move forfeits."""
    try:
        result = state.sample(move, rng)
        return Played(move, result), state.after(move, result)
    except IllegalMoveError as error:
        raise ForfeitError(f"{quoted(move)} is illegal: {error}") from None


def _idle_move(state: State) -> Move:
    """Return the move that does least, which is played for a player who has forfeited."""
    if state.phase == TRADE:
        return state.legal_moves()[0]
    if state.phase == PLACE:
        first_territory = state.position.territories(state.player)[0]
        return Place(first_territory, state.to_place)
    if state.phase == MOVE_IN:
        fewest, _ = state.move_in_range()
        return MoveIn(fewest)
    return End()


def describe_crash(error: BaseException) -> str:
    """Return what went wrong in a player's code, as in "KeyError at line 7 of bot.py: 'Peru'".

    The line is the last one outside riskodds, since that is the one that a bot's author can change.
    """
    frames = extract_tb(error.__traceback__)
    players_frames = [frame for frame in frames if not _is_in_riskodds(frame)]
    frame = (players_frames or frames)[-1]
    place = f"line {frame.lineno} of {Path(frame.filename).name}"
    message = str(error)[:_LONGEST_ERROR_MESSAGE]
    return printable(f"{type(error).__name__} at {place}: {message}")


def _is_in_riskodds(frame: FrameSummary) -> bool:
    return Path(frame.filename).is_relative_to(_PACKAGE_FOLDER)
