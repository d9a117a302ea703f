"""The worker processes of each lane, and the waiting for one of them.

Threads would not do: a search holds the interpreter's lock, and a thread cannot be stopped. Nor
would a general pool, such as AnyIO's. Its workers are shared and start on demand, so a search takes
the one that is ready, and the next light question waits while another loads.
"""

import asyncio
import os
import pickle
import subprocess
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from .._core.questions import Lane
from .worker import CHUNK

_WORKERS = 2
"""In each lane. They bound the memory."""

_NICENESS = 3
"""How far the other lanes give way to the light one."""


class Worker:
    """The server's end of a `worker.py`. Reading raises `EOFError` if that has died."""

    def __init__(self, process: Process) -> None:
        assert process.stdin
        assert process.stdout
        self._process, self._requests, self._answers = process, process.stdin, process.stdout
        self.is_answering = False

    async def wait_until_ready(self) -> None:
        await self._answers.readline()

    async def ask(self, route: str, body: bytes) -> int:
        """The status of the answer. Its text is then to be `read`, while `is_answering`."""
        self.is_answering = True
        self._requests.write(pickle.dumps((route, body)))
        return int(await self._answers.readuntil(b"\n"))

    async def read(self) -> bytes:
        chunk = await self._answers.read(CHUNK)
        if not chunk:
            raise EOFError
        self.is_answering = not chunk.endswith(b"\n")
        return chunk.removesuffix(b"\n")

    async def stop(self) -> None:
        with suppress(ProcessLookupError):
            self._process.kill()
        await self._process.communicate()


class Lanes:
    """Each lane's idle workers. They are started and stopped in `background`.

    The worker that answered last is asked first, since it keeps the analysis that it has just made.
    """

    def __init__(self, background: asyncio.TaskGroup) -> None:
        self._background = background
        self._idle = {lane: asyncio.LifoQueue[Worker]() for lane in Lane}
        for lane in [*Lane] * _WORKERS:
            background.create_task(self._add_worker(lane))

    @asynccontextmanager
    async def worker(self, lane: Lane) -> AsyncIterator[Worker]:
        """The next that is idle. It is replaced if it is handed back in the middle of an answer."""
        worker = await self._idle[lane].get()
        try:
            yield worker
        finally:
            if worker.is_answering:
                self._background.create_task(worker.stop())
                self._background.create_task(self._add_worker(lane))
            else:
                self._idle[lane].put_nowait(worker)

    async def _add_worker(self, lane: Lane) -> None:
        worker = Worker(await _start_process(is_urgent=lane is Lane.LIGHT))
        # One that dies here fails its first request, which tells the client and paces the next try.
        await worker.wait_until_ready()
        self._idle[lane].put_nowait(worker)


async def _start_process(*, is_urgent: bool) -> Process:
    """It is in a group of its own, which Ctrl-C does not reach."""
    windows_flags = 0
    if sys.platform == "win32":
        priority = 0 if is_urgent else subprocess.BELOW_NORMAL_PRIORITY_CLASS
        windows_flags = subprocess.CREATE_NEW_PROCESS_GROUP | priority
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", f"{__package__}.worker"),
        stdin=PIPE,
        stdout=PIPE,
        limit=CHUNK,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        process_group=0,
        creationflags=windows_flags,
    )
    if sys.platform != "win32" and not is_urgent:
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, process.pid, os.nice(0) + _NICENESS)
    return process
