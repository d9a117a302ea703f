"""Measuring, and the rows of the report."""

import statistics
import time
from collections.abc import Callable
from typing import NamedTuple


class Row(NamedTuple):
    work: str
    target: str
    measured: str
    met: bool


def medians(*works: Callable[[], object], runs: int) -> list[float]:
    """Each work's median time. They take turns, so that a busy moment slows them all alike."""
    times: list[list[float]] = [[] for _ in works]
    for _ in range(runs):
        for work, taken in zip(works, times, strict=True):
            began = time.perf_counter()
            work()
            taken.append(time.perf_counter() - began)
    return list(map(statistics.median, times))


def within(work: str, limit: float, run: Callable[[], object], runs: int = 5) -> Row:
    (taken,) = medians(run, runs=runs)
    return Row(work, seconds(limit), seconds(taken), taken <= limit)


def seconds(time: float) -> str:
    scale, unit = (1, "s") if time >= 1 else (1e3, "ms") if time >= 1e-3 else (1e6, "µs")
    return f"{time * scale:.3g} {unit}"
