"""The process in which a function from a Python file plays, and the messages that it is sent.

The match sends pickled messages, and this process answers in lines of JSON. The first message is a
`FunctionInFile`, whose answer is `{}` once the file has been run. Each later message is a
`TurnRequest`, whose answer is the moves of that turn:

    +{"move": "place", "territory": "Peru", "armies": 3}
    +{"move": "attack", "source": "Peru", "target": "Brazil", "rolls": null}
    {"move": "end"}

The last line of any answer may instead be `{"failure": CAUSE}`.

Waking another process takes longer than a simple bot takes to move. So a request holds a copy of
the referee's dice, with which this process finds the result of each move without asking. Each move
is still sent as soon as it is made, so that the referee can time it, and loses none in a crash.
"""

import json
import operator
import os
import pickle
import random
import sys
import threading
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import fields
from typing import Any, BinaryIO, NamedTuple, Self

import psutil

from .._board.position import Position
from .._board.setup import BoardSetup
from .._core.errors import IllegalMoveError, RiskError, quoted
from .._game.moves import NAMES, Move, move_from
from .._game.phases import TurnSoFar
from .._game.record import winner_of
from .._game.referee import ForfeitError, Player, describe_crash
from .._game.state import State
from .processes import MORE_FOLLOWS

COMMAND = (sys.executable, "-P", "-u", "-c", f"from {__name__} import main; main()")
"""With -P no file in the current folder hides a module, and with -u no printed text is held."""

FAILURE = "failure"

_STDIN, _STDOUT, _STDERR = 0, 1, 2
_LONGEST_MOVE = 3_000
"""No real move needs this many characters of JSON."""


class NewGame(NamedTuple):
    """What stays the same for a whole game, and the seed of Python's `random` for the bot."""

    setup: BoardSetup
    random_seed: str


class TurnRequest(NamedTuple):
    """The referee's state and dice at the start of a bot's turn.

    The position's setup, which holds the map, is large and has caches that are worth keeping. So
    only the first request of a game has it, in `new_game`.
    """

    new_game: NewGame | None
    rest_of_position: dict[str, Any]
    order: tuple[str, ...]
    turn: TurnSoFar
    rng: random.Random
    forfeits: Mapping[str, str]

    @classmethod
    def of(
        cls, state: State, rng: random.Random, forfeits: Mapping[str, str], new_game: NewGame | None
    ) -> Self:
        """Return the message that asks a bot's process to play the turn that starts at `state`.

        The board setup is left out, since it is large and is sent only once a game, in `new_game`.
        With the referee's dice, `rng`, the process can play the whole turn without asking again.
        """
        rest_of_position = _fields_of(state.position)
        del rest_of_position["setup"]
        return cls(new_game, rest_of_position, state.order, state.turn, rng, forfeits)

    def state(self, setup: BoardSetup) -> State:
        """Return the state that this request was made of."""
        return State(Position(setup, **self.rest_of_position), self.order, self.turn)


def main() -> None:
    """Run the process in which a match plays a bot from a user's Python file.

    It loads the function that the match's first message names, and answers each later message with
    a turn's moves. It is a process of its own so that a hang or a crash cannot harm the match.
    """
    from_match, to_match = _take_over_pipes()
    threading.Thread(target=_exit_after, args=(psutil.Process().parent(),), daemon=True).start()
    with from_match, to_match:
        for answer in _answers_to(_messages_in(from_match)):
            to_match.write(answer.encode() + b"\n")
            to_match.flush()


def _take_over_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Return the pipes from and to the match, having put them out of the bot's way.

    The bot's standard input is then empty, and whatever it prints, even from C, goes to standard
    error.

    So a `print` or an `input` in a user's bot cannot spoil the messages that carry its moves.
    """
    from_match = os.fdopen(os.dup(_STDIN), "rb")
    to_match = os.fdopen(os.dup(_STDOUT), "wb")
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), _STDIN)
    os.dup2(_STDERR, _STDOUT)
    return from_match, to_match


def _exit_after(parent: psutil.Process) -> None:
    """End this process once its parent has gone, so that a hung bot cannot outlive a match."""
    while parent.is_running():
        time.sleep(1)
    for descendant in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            descendant.kill()
    os._exit(1)


def _messages_in(pipe: BinaryIO) -> Iterator[Any]:
    """Yield each message that a match sends to this bot's process, until it closes the pipe.

    The first names the function to load, and each later one asks for a turn.
    """
    while True:
        try:
            yield pickle.load(pipe)
        except EOFError:
            return


def _answers_to(messages: Iterator[Any]) -> Iterator[str]:
    """Yield the lines with which a bot's process answers the `messages` of its match.

    The first message names the user's function, and is answered by "{}" once that has loaded, or
    else by the failure. Each later one is answered by a turn's moves. The first of each game also
    brings the board setup, and a seed so that the bot's use of `random` can be repeated.
    """
    try:
        function = next(messages).load()
    except RiskError as error:
        yield _failure(error.cause)
        return
    yield "{}"
    for request in messages:
        if request.new_game:
            setup = request.new_game.setup
            random.seed(request.new_game.random_seed)
        yield from _lines_of_turn(function, request, setup)


def _lines_of_turn(function: Player, request: TurnRequest, setup: BoardSetup) -> Iterator[str]:
    """Play one turn with a user's bot, and yield each of its moves as a line of JSON for the match.

    The request has a copy of the referee's dice, so each result is found here, which is quicker
    than asking the match after every move. Every line but the last starts with `MORE_FOLLOWS`. It
    stops when the turn or the game ends, or the bot fails or makes an illegal move.
    """
    state = request.state(setup)
    player = state.player
    while True:
        try:
            line = _move_as_json(function, state.seen_by(player))
        except ForfeitError as error:
            yield _failure(str(error))
            return
        move = move_from(json.loads(line))  # This is the move exactly as the referee will read it.
        try:
            state = state.play(move, request.rng)
        except IllegalMoveError:  # The referee will find that too, and say why.
            break
        if state.player != player or winner_of(state, request.forfeits):
            break
        yield MORE_FOLLOWS + line
    yield line


def _move_as_json(function: Player, state: State) -> str:
    """Ask a user's bot for its move, and return that as a line of JSON to send to the match.

    The referee judges whether it is legal. If the bot crashes, or returns something that cannot be
    sent as a move, `ForfeitError` tells its author what went wrong.
    """
    try:
        move = function(state)
    except BaseException as error:  # Ctrl-C never comes here, so this is always the bot's doing.
        raise ForfeitError(describe_crash(error)) from None
    if type(move) not in NAMES:
        raise ForfeitError(f"{quoted(move)} is not a move of riskodds.play.")
    try:
        line = _ENCODER.encode({"move": NAMES[type(move)], **_fields_of(move)})
    except (TypeError, ValueError):
        raise ForfeitError(f"{quoted(move)} holds something that is no name or number.") from None
    if len(line) > _LONGEST_MOVE:
        raise ForfeitError(f"{quoted(move)} is too long to be a move.")
    return line


def _fields_of(value: Position | Move) -> dict[str, Any]:
    return {field.name: getattr(value, field.name) for field in fields(value)}


def _failure(cause: str) -> str:
    return json.dumps({FAILURE: cause})


def _as_json_value(value: Any) -> object:
    """Return a plain list or integer for, say, a NumPy integer, or raise `TypeError`.

    The JSON encoder calls this for a value that it does not know, so that a bot may put such values
    in its moves.
    """
    if isinstance(value, Iterable):
        return list(value)
    return operator.index(value)


_ENCODER = json.JSONEncoder(default=_as_json_value)
