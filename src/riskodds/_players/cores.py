"""Sharing a match's games among processes, each with a `Host` of its own."""

import multiprocessing
import signal
import threading
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, wait
from typing import Any, NoReturn

from .._core.errors import RiskError
from .table import GameEnd, Host, Terms

_LAST_WORDS = 5
"""Seconds for a worker to stop its programs, before it is killed."""


def endings_of(terms: Terms, cores: int) -> Generator[tuple[int, GameEnd]]:
    """Each game's number and ending, as it finishes. Closing this stops all that it started."""
    table = Host(terms)  # A player who cannot be seated is refused here, and at once.
    # A function that was handed to us may exist only in this process.
    if cores > 1 and all(isinstance(player, str) for player in terms.players):
        yield from _shared(terms, min(cores, terms.games))
        return
    try:
        yield from ((number, table.play(number)) for number in range(terms.games))
        table.close(gently=True)
    finally:
        table.close(gently=False)


def _shared(terms: Terms, cores: int) -> Iterator[tuple[int, GameEnd]]:
    context = multiprocessing.get_context("spawn")  # Forking is not safe once there are threads.
    waiting = iter(range(terms.games))
    workers = []
    playing: dict[Any, int] = {}

    def hand_out(pipe: Connection) -> None:
        number = next(waiting, None)
        pipe.send(number)
        if number is not None:
            playing[pipe] = number

    try:
        for _ in range(cores):
            ours, theirs = context.Pipe()
            workers.append(context.Process(target=_work, args=(terms, theirs)))
            with _deaf_to_ctrl_c():
                workers[-1].start()
            theirs.close()
            hand_out(ours)
        while playing:
            for pipe in wait(playing):
                assert isinstance(pipe, Connection)
                number = playing.pop(pipe)
                yield number, _ending_from(pipe, number)
                hand_out(pipe)
        for worker in workers:
            worker.join(_LAST_WORDS)
    finally:
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.join(_LAST_WORDS)
            worker.kill()


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A process that starts meanwhile stays so, even while it loads. Only the main thread can."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def _ending_from(pipe: Connection, number: int) -> GameEnd:
    try:
        ending: GameEnd | str = pipe.recv()
    except (EOFError, OSError):
        raise RiskError(
            f"The process that was playing game {number + 1} has died. A player that can crash "
            'Python itself is safer as a program: "cmd:risk bot FILE.py:function".'
        ) from None
    if isinstance(ending, str):
        raise RiskError(ending)
    return ending


def _work(terms: Terms, pipe: Connection) -> None:
    """Play each game asked for. Ctrl-C is the parent's to handle, which then terminates us."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows does not inherit it.
    signal.signal(signal.SIGTERM, _interrupt)
    table = Host(terms)
    try:
        with suppress(EOFError, OSError, KeyboardInterrupt):
            while (number := pipe.recv()) is not None:
                try:
                    pipe.send(table.play(number))
                except RiskError as error:
                    pipe.send(str(error))
            table.close(gently=True)
    finally:
        table.close(gently=False)


def _interrupt(*_: object) -> NoReturn:
    raise KeyboardInterrupt
