"""Talking to a bot's process with a time limit, and ending it with all that it started.

Windows cannot wait on a pipe for a limited time, and on any system a pipe stays open for as long
as a bot's own child holds it. So background threads do all the reading, writing and closing of
pipes. The match only waits for those threads, and it can always stop waiting.
"""

import io
import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO, NamedTuple

import psutil

from .printing import printable_lines

SECONDS_BETWEEN_CHECKS = 0.1
"""A long wait is cut into short ones, because Ctrl-C does not interrupt a wait on Windows."""

MORE_FOLLOWS = "+"
"""A reply may have several lines. Each but the last then starts with this mark."""

_SECONDS_TO_FINISH = 1
"""A process is given this long to end by itself, once its input has been closed."""

_LONGEST_LINE = 10_000
"""A longer line is cut up, so that a bot that never ends its line cannot fill the memory."""


class ProcessEndedError(Exception):
    """The process has ended, or has closed its pipes, without giving a reply."""


class _Message(NamedTuple):
    content: bytes
    takes_reply: bool


class BotProcess:
    """One run of a command, which reads messages and replies in lines. It must be stopped.

    What the process writes to its standard error is shown on ours, made printable.
    """

    def __init__(self, command: Sequence[str], environment: Mapping[str, str] | None) -> None:
        """Get ready to run the `command` of a user's bot. Nothing runs until `start` is called.

        The two queues carry messages to and from a background thread that works the pipes, so that
        a bot which hangs can never block the match.
        """
        self._command = command
        self._environment = environment
        self._process: psutil.Popen | None = None
        self._starter = ThreadPoolExecutor(max_workers=1)
        self._threads: list[Thread] = []
        # None among the messages closes the process's input. An empty reply means it has ended.
        self._messages: SimpleQueue[_Message | None] = SimpleQueue()
        self._replies: SimpleQueue[str] = SimpleQueue()

    def start(self) -> None:
        """Start the bot's process, so that a match can ask it for moves, or raise `OSError`."""
        # Ctrl-C interrupts only the main thread. So on another thread it cannot come between
        # starting the process and noting it down, which would leave the process running.
        self._starter.submit(self._start_with_threads).result()

    def send(self, message: bytes, *, takes_reply: bool) -> None:
        """Send a message, without waiting for the process to read it."""
        self._messages.put(_Message(message, takes_reply))

    def receive(self, seconds: float) -> str:
        """Return the next line that the bot writes, such as a move, waiting at most `seconds`.

        It raises `TimeoutError` or `ProcessEndedError`, so that a match can tell a slow bot from a
        dead one, and go on.
        """
        line = self._wait_for_line(seconds)
        if not line:
            raise ProcessEndedError
        return line

    def stop(self, *, gently: bool) -> None:
        """End a bot's process and all that it started, so that nothing outlives its match.

        If `gently`, its input is first closed, and it has a moment to finish by itself.
        """
        self._starter.shutdown()  # This waits for a start that is under way.
        if self._process is None:
            return
        # Once the process has ended, nothing shows whose children these were.
        descendants = _descendants_of(self._process)
        try:
            if gently:
                self._messages.put(None)
                with suppress(psutil.TimeoutExpired):
                    self._process.wait(_SECONDS_TO_FINISH)
        finally:
            kill_with_descendants(self._process)
            _kill_all(descendants)
            self._messages.put(None)
        self._process.wait()
        for thread in self._threads:
            thread.join(_SECONDS_TO_FINISH)

    def _start_with_threads(self) -> None:
        """Start the bot's process, and the threads that carry its messages and show its text.

        The threads do all the waiting on pipes, so that a bot which hangs cannot hang the match.
        """
        # In a group of its own, the process does not hear Ctrl-C, which is ours to handle.
        windows_flags = 0
        if sys.platform == "win32":
            windows_flags = subprocess.CREATE_NEW_PROCESS_GROUP
        process = psutil.Popen(
            self._command,
            env=self._environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
            creationflags=windows_flags,
        )
        self._process = process
        self._threads = [
            Thread(target=self._carry_messages, args=(process.stdin, process.stdout), daemon=True),
            Thread(target=_show_printed_text, args=(process.stderr,), daemon=True),
        ]
        for thread in self._threads:
            thread.start()

    def _carry_messages(self, to_process: IO[bytes], from_process: IO[bytes]) -> None:
        """Write each queued message to the bot, and queue its reply, until a None says to stop.

        This runs on a background thread, so that the match never blocks on a bot's pipe and can
        enforce its time limit. A last, empty reply tells the match that no more will come.
        """
        with from_process:
            with suppress(OSError), to_process:
                while message := self._messages.get():
                    to_process.write(message.content)
                    to_process.flush()
                    if message.takes_reply:
                        self._read_reply(from_process)
            self._replies.put("")
            # A process that writes as it finishes would fail if nothing were reading.
            while from_process.read(_LONGEST_LINE):
                pass

    def _read_reply(self, from_process: IO[bytes]) -> None:
        """Pass each line of one reply from the bot to the match, which is waiting for them.

        A reply may be a whole turn of moves. Each line but the last starts with `MORE_FOLLOWS`.
        """
        while True:
            line = from_process.readline(_LONGEST_LINE).decode(errors="replace")
            self._replies.put(line)
            if not line.startswith(MORE_FOLLOWS):
                return

    def _wait_for_line(self, seconds: float) -> str:
        """Return the next line from the bot, or "" if its process has ended without one.

        After `seconds` it raises `TimeoutError`, which enforces the time limit on a move. It waits
        in short spells, so that it notices a dead bot early, and so that Ctrl-C is heard on
        Windows.
        """
        assert self._process
        deadline = time.monotonic() + seconds
        has_ended = False
        while (seconds_left := deadline - time.monotonic()) > 0:
            try:
                return self._replies.get(timeout=min(seconds_left, SECONDS_BETWEEN_CHECKS))
            except Empty:
                if has_ended:  # Its pipe is still open only because a child of it holds it.
                    return ""
                # Wait once more even so, since a last reply may be on its way.
                has_ended = self._process.poll() is not None
        raise TimeoutError


def _show_printed_text(pipe: IO[bytes]) -> None:
    """Copy a bot's standard error to ours until the pipe closes, so that its author can debug it.

    Control codes are replaced, so that the bot cannot steer the terminal.
    """
    with io.TextIOWrapper(pipe, encoding="utf-8", errors="replace") as text:
        while line := text.readline(_LONGEST_LINE):
            # Keep reading even if our own stream is closed, or the process would be held up.
            with suppress(OSError, ValueError):
                print(printable_lines(line), end="", file=sys.stderr, flush=True)


def kill_with_descendants(process: psutil.Process) -> None:
    """Kill a process, its children, their children, and so on.

    A match ends its bots and workers in this way, so that nothing they started is left running.
    """
    with suppress(psutil.Error):
        process.suspend()  # Now it cannot start another child while we list them.
    _kill_all([process, *_descendants_of(process)])


def _descendants_of(process: psutil.Process) -> list[psutil.Process]:
    """Return all that a bot's process has started, so that none of it outlives the match."""
    try:
        return process.children(recursive=True)
    except psutil.NoSuchProcess:
        return []


def _kill_all(processes: Iterable[psutil.Process]) -> None:
    """Kill these processes of a bot, so that none is left running once the bot is stopped.

    Any that has already ended is passed over.
    """
    for process in processes:
        with suppress(psutil.Error):
            process.kill()
        if sys.platform != "win32":
            # If it leads a group, the group also holds descendants whose parents have ended.
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
