"""Bots that play from a process of their own: programs, and functions in Python files.

Whatever such a bot does, the referee is safe from it. If the bot hangs or dies, it forfeits the
game, its process is stopped, and a new process is started for its next game.
"""

import json
import os
import pickle
import sys
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from random import Random

from .._core.errors import RiskError, UnreadableError, quoted
from .._files.scenarios import scenario_data
from .._files.schema import parse_json
from .._game.moves import Move, move_from
from .._game.referee import ForfeitError, RemotePlayer
from .._game.state import State
from .._scenario.scenario import scenario_of
from . import python_bot
from .named import Command, FunctionInFile
from .processes import MORE_FOLLOWS, BotProcess, ProcessEndedError
from .timing import FIRST_MOVE_FACTOR, TooSlowError

LEAST_SECONDS_TO_LOAD = 30
"""However short the time for a move, Python has this long to start and to run a bot's file."""


class OutsideBot(ABC):
    """A player that asks another process for its moves. It must be stopped after the match."""

    def __init__(self, timeout: float) -> None:
        """Make a bot that will play from another process, with `timeout` seconds for each move.

        The process starts later. Its first move is allowed longer, and the two flags keep track of
        that.
        """
        self._timeout = timeout
        self._process: BotProcess | None = None
        self._is_first_move_of_process = True
        self._has_timed_out_on_a_first_move = False

    @abstractmethod
    def begin_game(self, random_seed: str) -> None:
        """Get ready for a game. Raise `RiskError` if this bot turns out to be unable to play."""

    @abstractmethod
    def end_game(self, winner: str | None) -> None:
        """Take note that the game is over."""

    def stop(self, *, gently: bool) -> None:
        """End the bot's process, if it has one. If `gently`, it may first finish by itself.

        This is done after a match, and when a bot hangs or misbehaves, so that its next game starts
        with a new process.
        """
        if self._process:
            self._process.stop(gently=gently)
            self._process = None

    def _start(
        self, command: Sequence[str], environment: Mapping[str, str] | None = None
    ) -> BotProcess:
        """Start the `command` that runs a user's bot, and return the process to ask for moves.

        The process is kept until the bot is stopped. If it cannot start, the bot forfeits the game.
        """
        self._process = BotProcess(command, environment)
        self._is_first_move_of_process = True
        try:
            self._process.start()
        except OSError as error:
            self.stop(gently=False)
            raise ForfeitError(f"It could not be started: {error.strerror}.") from None
        return self._process

    def _receive_move(self, process: BotProcess) -> str:
        """Wait for the bot's process to write its next move, and return that line of text.

        A bot that is too slow is stopped and forfeits the game, so that it cannot hang a match. A
        new process has longer for its first move, since it must warm up.
        """
        is_first_move = self._is_first_move_of_process
        self._is_first_move_of_process = False
        seconds = self._timeout
        # A bot that has once wasted the longer time is not given it again in every game.
        if is_first_move and not self._has_timed_out_on_a_first_move:
            seconds *= FIRST_MOVE_FACTOR
        try:
            return process.receive(seconds)
        except TimeoutError:
            if is_first_move:
                self._has_timed_out_on_a_first_move = True
            self.stop(gently=False)
            raise TooSlowError(seconds) from None

    def _forfeit_for_ending(self) -> ForfeitError:
        """Return the forfeit of a bot whose process has ended, having cleared up after it."""
        self.stop(gently=False)
        return ForfeitError("It ended, or closed its pipes, before it gave a move.")


class ProgramBot(OutsideBot):
    """A program in any language, which reads a scenario on each line and writes a move.

    It is started when it is first asked for a move. After each game it is sent `{"winner": NAME}`,
    and may then either wait for the next game or exit.
    """

    def __init__(self, command: Command, timeout: float) -> None:
        super().__init__(timeout)
        self._command = command
        self._is_left_from_last_game = False

    def begin_game(self, random_seed: str) -> None:
        self._is_left_from_last_game = self._process is not None

    def end_game(self, winner: str | None) -> None:
        if self._process:
            self._process.send(_json_line({"winner": winner}), takes_reply=False)

    def __call__(self, state: State) -> Move:
        """Return the move of a user's program, when the referee of a match asks for one.

        The state is sent as a scenario on one line of JSON, and the reply is read as a move. A
        program that dies, is too slow, or writes something else forfeits the game.
        """
        try:
            reply = self._reply_to(_json_line(scenario_data(scenario_of(state))))
        except ProcessEndedError:
            raise self._forfeit_for_ending() from None
        try:
            return move_from(parse_json(reply))
        except RiskError as error:
            self.stop(gently=False)  # What it writes next might answer the wrong question.
            reason = "That is not JSON." if isinstance(error, UnreadableError) else error.cause
            raise ForfeitError(f"It wrote {quoted(reply.strip())}. {reason}") from None

    def _reply_to(self, line: bytes) -> str:
        """Send a `line` with the game's state to a bot's program, and return its line of reply.

        The program is started if it is not running. It may exit after each game, so if one left
        from the last game turns out to have ended, it is started again and does not forfeit.
        """
        if self._process and self._is_left_from_last_game:
            self._is_left_from_last_game = False
            # It may still be on its way out, so the only way to know is to ask it.
            self._process.send(line, takes_reply=True)
            try:
                return self._receive_move(self._process)
            except ProcessEndedError:
                self.stop(gently=True)
        process = self._process or self._start(self._command.words)
        process.send(line, takes_reply=True)
        return self._receive_move(process)


class PythonFileBot(OutsideBot, RemotePlayer):
    """A function in a Python file. `python_bot.py` runs it, and describes the messages."""

    def __init__(self, function: FunctionInFile, timeout: float) -> None:
        """Make the player for a function in a user's Python file, which runs in another process.

        That process sends a whole turn's moves for one request, and `_more_moves_follow` says that
        some are still to be read. `_seed_to_send` holds a new game's seed until its first request.
        """
        super().__init__(timeout)
        self._function = function
        self._has_ever_loaded = False
        self._seed_to_send: str | None = None
        self._more_moves_follow = False

    def begin_game(self, random_seed: str) -> None:
        """Get a bot from a Python file ready for a game of a match.

        The seed goes with its next request, so that its use of `random` can be repeated. Before the
        first game its file is loaded too, and a failure raises `RiskError`.
        """
        self._seed_to_send = random_seed
        if self._has_ever_loaded:
            return
        # A file that has never loaded is a mistake to put right, and no match is played with it.
        try:
            self._start_and_load()
        except ForfeitError as error:
            raise RiskError(str(error), place=(self._function.file,)) from None
        self._has_ever_loaded = True

    def end_game(self, winner: str | None) -> None:
        """After a game, stop the bot's process if it said that more moves were coming.

        Those moves would be taken for its replies in the next game. It happens only if a bot
        tampers with its process, which then plays on after the referee has ended the game.
        """
        if self._more_moves_follow:
            self._more_moves_follow = False
            self.stop(gently=False)

    def next_move(self, state: State, rng: Random, forfeits: Mapping[str, str]) -> Move:
        """Return the next move of a bot from a Python file, when the referee of a match asks.

        To save time, its process is asked once for a whole turn, and is given a copy of the
        referee's dice, `rng`, to play it out. Later calls only read the next line. A process that
        dies or is too slow forfeits the game.
        """
        process = self._process or self._start_and_load()
        if not self._more_moves_follow:
            process.send(self._turn_message(state, rng, forfeits), takes_reply=True)
        self._more_moves_follow = False
        try:
            line = self._receive_move(process)
        except ProcessEndedError:
            raise self._forfeit_for_ending() from None
        self._more_moves_follow = line.startswith(MORE_FOLLOWS)
        return move_from(self._parsed(line.removeprefix(MORE_FOLLOWS)))

    def _turn_message(self, state: State, rng: Random, forfeits: Mapping[str, str]) -> bytes:
        """Return the pickled message that asks the bot's process to play the turn from `state`.

        It has the referee's dice, `rng`, and who has forfeited, so that the process can play a
        whole turn without asking again. The board setup is large, so only a game's first message
        has it, with the seed for the bot's `random`.
        """
        new_game = None
        if self._seed_to_send is not None:
            new_game = python_bot.NewGame(state.position.setup, random_seed=self._seed_to_send)
            self._seed_to_send = None
        return pickle.dumps(python_bot.TurnRequest.of(state, rng, forfeits, new_game))

    def _start_and_load(self) -> BotProcess:
        """Return a new Python process that has loaded the user's bot from its file.

        The bot runs there so that a hang or a crash cannot harm the match. If loading fails or
        takes too long, the process is stopped, and `ForfeitError` gives the cause.
        """
        environment = {
            # A set of names then has one order, so that a seed gives the same games every time.
            "PYTHONHASHSEED": "0",
            **os.environ,
            "PYTHONIOENCODING": "utf-8:replace",
            # The bot can import whatever this process can.
            "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)),
        }
        process = self._start(python_bot.COMMAND, environment)
        seconds = max(self._timeout * FIRST_MOVE_FACTOR, LEAST_SECONDS_TO_LOAD)
        process.send(pickle.dumps(self._function), takes_reply=True)
        try:
            self._parsed(process.receive(seconds))
            return process
        except TimeoutError:
            cause = f"It had not loaded after {seconds:g} s."
        except ProcessEndedError:
            cause = "It ended Python as it was loaded."
        except ForfeitError as error:
            cause = str(error)
        self.stop(gently=False)
        raise ForfeitError(cause)

    def _parsed(self, line: str) -> object:
        """Return the JSON in a line from the bot's process: a move, or `{}` once it has loaded.

        The process may instead report a failure, such as a crash in the user's function. That, or a
        line that is not JSON, raises `ForfeitError` with the cause for the bot's author.
        """
        try:
            answer = json.loads(line)
        except ValueError:
            self.stop(gently=False)
            raise ForfeitError(f"It wrote {quoted(line.strip())} into the match's pipe.") from None
        if isinstance(answer, dict) and python_bot.FAILURE in answer:
            raise ForfeitError(answer[python_bot.FAILURE])
        return answer


def _json_line(message: object) -> bytes:
    return json.dumps(message).encode() + b"\n"
