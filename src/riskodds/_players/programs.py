"""Both ends of the line protocol: seating an outside program, and being one.

A program reads a scenario on each line and writes a move on each line. After a game it is sent
`{"winner": NAME}`, which takes no reply.
"""

import json
import os
import signal
import subprocess
import sys
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from .._core.errors import RiskError, UnreadableError, located, quoted
from .._files.scenarios import scenario_data, scenario_from
from .._files.schema import parse_json
from .._game.moves import Move, move_data, move_from
from .._game.referee import ForfeitError, Player, crash_of
from .._game.state import State
from .._scenario.scenario import scenario_of

START_UP = 12
"""A program's first move may take so many times as long as the others."""

_LONGEST_REPLY = 10_000
_LAST_WORDS = 1
"""Seconds for a program to end by itself, once its input has closed."""


class Program:
    """A player that is another program. It is started when first asked, and kept between games."""

    def __init__(self, command: Sequence[str], timeout: float) -> None:
        self._command, self._timeout = command, timeout
        self._process: subprocess.Popen[bytes] | None = None
        self._can_start = True
        # Pipes cannot time out on every system, but a wait for a thread can.
        self._talker = ThreadPoolExecutor(1)
        # Ctrl-C interrupts only the main thread, so it cannot lose a program that is half started.
        self._starter = ThreadPoolExecutor(1)

    def __call__(self, state: State) -> Move:
        reply = self._exchange(scenario_data(scenario_of(state)), wants_reply=True)
        try:
            return move_from(parse_json(reply))
        except RiskError as error:
            why = "That is not JSON." if isinstance(error, UnreadableError) else error.cause
            self.stop()  # What it writes next might answer the wrong question.
            raise ForfeitError(f"It wrote {quoted(reply.strip())}. {why}") from None

    def tell_winner(self, winner: str | None) -> None:
        if self._process:
            with suppress(ForfeitError):
                self._exchange({"winner": winner}, wants_reply=False)

    def stop(self, *, gently: bool = False) -> None:
        """End it, and whatever it started."""
        process = self._starter.submit(lambda: self._process).result()  # After any start under way.
        self._process = None
        if not process:
            return
        assert process.stdin
        assert process.stdout
        try:
            if gently:
                with suppress(OSError, subprocess.TimeoutExpired):
                    process.stdin.close()
                    process.wait(_LAST_WORDS)
        finally:
            _kill(process)
            for pipe in process.stdin, process.stdout:
                with suppress(OSError):
                    pipe.close()

    def _exchange(self, message: object, *, wants_reply: bool) -> str:
        is_new = self._process is None
        # One that has failed to start in all that time is not waited for again.
        seconds = self._timeout * (START_UP if is_new and self._can_start else 1)
        try:
            process = self._process or self._starter.submit(self._start).result()
            line = json.dumps(message).encode() + b"\n"
            return self._talker.submit(_talk, process, line, wants_reply).result(seconds)
        except TimeoutError:
            self._can_start &= not is_new
            cause = f"It gave no move within {seconds:g} s."
        except (OSError, EOFError):
            cause = "It ended, or closed its pipes, before it gave a move."
        self.stop()
        raise ForfeitError(cause)

    def _start(self) -> subprocess.Popen[bytes]:
        # In a session of its own, it can be stopped together with its children.
        self._process = subprocess.Popen(
            self._command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
        )
        return self._process


def _talk(process: subprocess.Popen[bytes], line: bytes, wants_reply: bool) -> str:
    assert process.stdin
    assert process.stdout
    process.stdin.write(line)
    process.stdin.flush()
    if not wants_reply:
        return ""
    if reply := process.stdout.readline(_LONGEST_REPLY):
        return reply.decode(errors="replace")
    raise EOFError


def _kill(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError):
        if sys.platform == "win32":
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def serve(player: Player, lines: Iterable[str], reply: Callable[[str], None]) -> None:
    """Be a program: answer each scenario in `lines` with the player's move."""
    for number, line in enumerate(lines, start=1):
        if not line.strip():
            continue
        with located(f"line {number}"):
            data = parse_json(line)
            if isinstance(data, dict) and "winner" in data:
                continue
            reply(json.dumps(move_data(_move_in_reply(player, data))))


def _move_in_reply(player: Player, data: object) -> Move:
    scenario = scenario_from(data)
    if not scenario.turn:
        raise RiskError('A scenario for a bot needs a "turn", which says whose move it is.')
    state = scenario.state()
    if state.winner:
        raise RiskError(f"{state.winner} has won, so there is no move to make.")
    try:
        move = player(state.seen_by(state.player))
    except Exception as error:
        raise RiskError(f"The player failed: {crash_of(error)}") from None
    state.play(move)  # An illegal move is better explained here than by the other engine.
    return move
