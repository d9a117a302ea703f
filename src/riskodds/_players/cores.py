"""Sharing the games of a match among a pool of worker processes, one for each core.

Each worker has a `Host` of its own, and so its own copy of every outside bot. A bot never runs in
a worker itself, so a bot that hangs or dies costs no worker. Workers ignore Ctrl-C. The process
that started them hears it, and kills them together with their bots.
"""

import signal
import sys
from collections.abc import Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from contextlib import contextmanager, suppress
from itertools import islice
from multiprocessing.context import SpawnContext, SpawnProcess
from multiprocessing.synchronize import Barrier
from typing import Any, TypeVar

import psutil
from pebble import ProcessExpired, ProcessPool

from .._core.errors import RiskError
from .host import Host
from .processes import SECONDS_BETWEEN_CHECKS, kill_with_descendants
from .terms import GameEnd, MatchTerms

_Answer = TypeVar("_Answer")

_GAMES_IN_HAND_PER_WORKER = 2
"""A worker never waits for its next game, and a million games are never queued at once."""


def play_on_many_cores(terms: MatchTerms, cores: int) -> Generator[GameEnd]:
    """Play a match's games in `cores` worker processes, and yield each ending as it comes.

    This is how `match` uses several cores to finish sooner. After the last game, each worker lets
    its bots exit. On an error or Ctrl-C, or if this is closed, the workers and bots are killed.
    """
    context = _WorkerKeepingContext()
    pool = ProcessPool(
        max_workers=cores,
        initializer=_set_up_worker,
        initargs=(terms, context.Barrier(cores)),
        context=context,
    )
    try:
        with _delaying_ctrl_c():  # The first task starts the workers.
            first_game = pool.schedule(_play_in_worker, args=(0,))
        yield from _play_all(pool, terms.games, cores, first_game)
        closing: set[Future[None]] = {pool.schedule(_close_worker) for _ in range(cores)}
        while closing:
            _take_finished(closing)
    except (ProcessExpired, BrokenExecutor):
        raise RiskError(
            "A process that was playing the games has died. In a Python script, call match under "
            '`if __name__ == "__main__":`.'
        ) from None
    finally:
        pool.stop()  # type: ignore[no-untyped-call]
        context.kill_processes()
        pool.join()


def _play_all(
    pool: ProcessPool, games: int, cores: int, first_game: Future[GameEnd]
) -> Iterator[GameEnd]:
    """Yield the ending of each of a match's `games`, as the pool of workers finishes it.

    Game 0 is already scheduled, as `first_game`. The rest are handed out a few at a time, so that
    no worker waits for its next game, and a very long match is never queued all at once.
    """
    numbers_to_play = iter(range(1, games))
    in_hand = {first_game}
    while True:
        room = cores * _GAMES_IN_HAND_PER_WORKER - len(in_hand)
        for game_number in islice(numbers_to_play, room):
            in_hand.add(pool.schedule(_play_in_worker, args=(game_number,)))
        if not in_hand:
            return
        yield from _take_finished(in_hand)


def _take_finished(tasks: set[Future[_Answer]]) -> list[_Answer]:
    """Wait a moment, remove the finished tasks from the set, and return their answers.

    The wait is short so that Ctrl-C is heard on Windows too.

    A match polls its workers with this, to collect each game as it ends. The list may be empty.
    """
    finished, _ = wait(tasks, timeout=SECONDS_BETWEEN_CHECKS, return_when=FIRST_COMPLETED)
    tasks.difference_update(finished)
    return [task.result() for task in finished]


class _WorkerKeepingContext(SpawnContext):
    """Makes the pool's workers, and remembers them so that their bots can be killed with them.

    The pool alone would end only the workers. They are spawned on every system, because Windows
    cannot fork, and because forking is not safe once there are threads.
    """

    def __init__(self) -> None:
        self._workers: list[SpawnProcess] = []

    def Process(self, **options: Any) -> SpawnProcess:  # type: ignore[override]  # noqa: N802
        """Return a new worker for the pool, and note it so that its bots can be killed later."""
        worker = SpawnProcess(**options)
        self._workers.append(worker)
        return worker

    def kill_processes(self) -> None:
        """Kill every worker that is still playing a match's games, and the bots that it started.

        Otherwise a bot could go on running after its match has been stopped.
        """
        for worker in self._workers:
            if worker.is_alive():
                with suppress(psutil.NoSuchProcess):
                    kill_with_descendants(psutil.Process(worker.pid))


@contextmanager
def _delaying_ctrl_c() -> Iterator[None]:
    """Hold back Ctrl-C until the block ends. Windows has no way to do so.

    A worker that starts in the block inherits this, so it cannot be interrupted while it loads.

    A match starts its workers in this way, so that Ctrl-C reaches only the main process, which then
    stops them all cleanly.
    """
    if sys.platform == "win32":
        yield
        return
    earlier_mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, earlier_mask)


# The rest runs in the workers. Each has its own values of these two.

_host: Host
_all_workers_closing: Barrier


def _set_up_worker(terms: MatchTerms, all_workers_closing: Barrier) -> None:
    global _host, _all_workers_closing
    _host = Host(terms)
    _all_workers_closing = all_workers_closing


def _play_in_worker(game_number: int) -> GameEnd:
    return _host.play(game_number)


def _close_worker() -> None:
    """Let this worker's bots finish by themselves, now that the match is over.

    The pool is given one such task for each worker.
    """
    _host.close(gently=True)
    # Waiting keeps this worker from also taking the task that should close another.
    _all_workers_closing.wait()
