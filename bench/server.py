"""Targets for the server under load. Its memory is that of all its processes together."""

import json
import os
import signal
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from timing import Row, seconds

Request = tuple[str, dict[str, Any]]

_BOARD = (Path(__file__).parent / "positions" / "capitals.csv").read_text()
_LIGHT = "/api/v1/battle", {"attackers": 20, "defenders": 10}
_ADVISE: tuple[str, dict[str, Any]] = "/api/v1/advise", {"attackers": 2000, "defenders": 2000}
_PATH: tuple[str, dict[str, Any]] = "/api/v1/path", {"attackers": 100_000, "defenders": [333] * 300}
_SEARCH: Request = "/api/v1/threats", {"scenario": _BOARD, "player": "blue", "effort": 10}
"""It must outlast the second for which a client waits before it leaves."""


def server() -> Iterator[Row]:
    with running_server() as (host, process):
        yield from _under_load(host, process.pid)
        yield _abandoned(host, process.pid)
        yield _interrupted(host, process)


@contextmanager
def running_server() -> Iterator[tuple[str, subprocess.Popen[str]]]:
    """Start `risk serve` on a free port, and yield its host and its process once it answers."""
    with subprocess.Popen(
        [sys.executable, "-m", "riskodds", "serve", "--no-browser", "--port", "0"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        process_group=0,
        preexec_fn=partial(signal.signal, signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            assert process.stdout
            host = urlsplit(process.stdout.readline().strip()).netloc
            time_to_answer(host, _LIGHT)
            yield host, process
        finally:
            process.kill()


def _under_load(host: str, pid: int) -> Iterator[Row]:
    load, peak, waits = [_PATH, *[_ADVISE] * 20, *[_SEARCH] * 2], 0.0, []
    with ThreadPoolExecutor(len(load)) as clients:
        answers = [clients.submit(time_to_answer, host, request) for request in load]
        while not all(answer.done() for answer in answers):
            peak = max(peak, _megabytes(pid))
            waits.append(time_to_answer(host, _LIGHT))
            time.sleep(0.03)
    last = max(answer.result() for answer in answers)
    work = "Server: twenty of the largest `advise`, the largest `path` and two searches at once"
    yield Row(work, "1,000 MB", f"{peak:.0f} MB, done in {seconds(last)}", peak <= 1000)
    usual, slow = statistics.median(waits), statistics.quantiles(waits, n=100)[-1]
    measured = f"{seconds(usual)} (99 in 100 within {seconds(slow)})"
    yield Row("Server: a light request meanwhile", "30 ms", measured, usual <= 0.03)


def _abandoned(host: str, pid: int) -> Row:
    with _asking(host, _SEARCH):
        time.sleep(1)
        workers = _family(pid)
    began = time.perf_counter()
    while workers <= _family(pid) and time.perf_counter() < began + 5:
        time.sleep(0.01)
    taken = time.perf_counter() - began
    return Row(
        "Server: a search stops once its client leaves", "500 ms", seconds(taken), taken <= 0.5
    )


def _interrupted(host: str, process: subprocess.Popen[str]) -> Row:
    with _asking(host, _SEARCH), _asking(host, _PATH):
        time.sleep(1)
        began = time.perf_counter()
        os.killpg(process.pid, signal.SIGINT)
        _, said = process.communicate()
        taken = time.perf_counter() - began
    met = taken <= 1 and "Traceback" not in said
    return Row("Server: one Ctrl-C during long work", "1 s, no traceback", seconds(taken), met)


def _asking(host: str, request: Request) -> closing[HTTPConnection]:
    connection = HTTPConnection(host)
    connection.request("POST", request[0], json.dumps(request[1]))
    return closing(connection)


def time_to_answer(host: str, request: Request) -> float:
    """How long the whole answer takes to come."""
    began = time.perf_counter()
    with _asking(host, request) as connection:
        response = connection.getresponse()
        assert response.status == 200, response.read()
        while response.read(2**20):
            pass
    return time.perf_counter() - began


def _family(pid: int) -> set[int]:
    """The process, and those that any of its threads started."""
    family = {pid}
    for children in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):  # A thread may end at any moment.
            family.update(map(int, children.read_text().split()))
    return family


def _megabytes(pid: int) -> float:
    """Resident, with shared libraries counted once for each process."""
    pages = 0
    for member in _family(pid):
        with suppress(OSError):
            pages += int(Path(f"/proc/{member}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20
