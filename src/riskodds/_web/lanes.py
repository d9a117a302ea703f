"""Which requests wait for which. Each lane has its own queue, and its own worker processes.

Threads would not do: a search holds the interpreter's lock, and a thread cannot be stopped.
"""

import asyncio
import os
import subprocess
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any, NamedTuple

from .._api.door import ROUTES
from .._core.questions import Lane
from .frames import CHUNK, framed, receive

_WORKERS = 2
"""In each lane. They bound the memory."""

_GRACE = 0.25
"""Seconds that abandoned work may go on. Most ends sooner than a new worker could start."""

_NICENESS = 3

Deliver = Callable[[int, bytes, bool], Awaitable[None]]
"""Takes the status, a chunk of the answer, and whether more follow."""


class _Job(NamedTuple):
    route: str
    body: bytes
    deliver: Deliver
    over: asyncio.Future[None]


class Lanes:
    """One for light questions, one for searches, and one for all the rest."""

    def __init__(self) -> None:
        self._jobs = {lane: asyncio.Queue[_Job]() for lane in Lane}

    async def run(self) -> None:
        """Keep the workers going, until cancelled."""
        async with asyncio.TaskGroup() as group:
            for lane, jobs in [*self._jobs.items()] * _WORKERS:
                group.create_task(_work_through(jobs, is_urgent=lane is Lane.LIGHT))

    def ask(self, route: str, body: bytes, deliver: Deliver) -> asyncio.Future[None]:
        """Done once the answer is delivered, or has failed. Cancelling it stops the work."""
        over = asyncio.Future[None]()
        self._jobs[ROUTES[route].lane].put_nowait(_Job(route, body, deliver, over))
        return over


async def _work_through(jobs: asyncio.Queue[_Job], *, is_urgent: bool) -> None:
    while True:
        async with _worker(is_urgent=is_urgent) as worker:
            while await _did(worker, await jobs.get()):
                pass


async def _did(worker: Process, job: _Job) -> bool:
    """Whether the worker got through the job, and so is fit for another."""
    if job.over.cancelled():
        return True
    relay = asyncio.create_task(_relay(worker, job))
    try:
        await asyncio.wait([relay, job.over], return_when=asyncio.FIRST_COMPLETED)
        await asyncio.wait([relay], timeout=_GRACE)
    finally:
        relay.cancel()
        await asyncio.wait([relay])
    if not job.over.cancelled():
        job.over.set_result(None)
    return not relay.cancelled() and relay.exception() is None


async def _relay(worker: Process, job: _Job) -> None:
    assert worker.stdin
    assert worker.stdout
    worker.stdin.write(framed(job.route.encode(), job.body))
    status, more = int(await receive(worker.stdout)), True
    while more:
        chunk = await receive(worker.stdout)
        await job.deliver(status, chunk, more := len(chunk) >= CHUNK)


@asynccontextmanager
async def _worker(*, is_urgent: bool) -> AsyncIterator[Process]:
    """A new one, once it is ready. It is in a group of its own, which Ctrl-C does not reach."""
    apart: dict[str, Any]
    if sys.platform == "win32":
        priority = 0 if is_urgent else subprocess.BELOW_NORMAL_PRIORITY_CLASS
        apart = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | priority}
    else:
        apart = {"process_group": 0}
    worker = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", f"{__package__}.worker"),
        stdin=PIPE,
        stdout=PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        **apart,
    )
    try:
        assert worker.stdout
        # One that dies here fails its first job, which tells the client and paces the next try.
        with suppress(EOFError, OSError):
            if sys.platform != "win32" and not is_urgent:
                os.setpriority(os.PRIO_PROCESS, worker.pid, os.nice(0) + _NICENESS)
            await receive(worker.stdout)
        yield worker
    finally:
        with suppress(ProcessLookupError):
            worker.kill()
        await worker.communicate()
