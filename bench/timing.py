"""Measuring, and the rows of the report."""

import statistics
import timeit
from collections.abc import Callable
from typing import NamedTuple


class Row(NamedTuple):
    """A target that is not `met` fails the run."""

    work: str
    target: str
    measured: str
    met: bool


def medians(*works: Callable[[], object], runs: int) -> list[float]:
    """Each work's median time. They take turns of ten, so that a busy spell slows all alike."""
    times: list[list[float]] = [[] for _ in works]
    for done in range(0, runs, 10):
        for work, taken in zip(works, times, strict=True):
            taken += timeit.repeat(work, "gc.enable()", number=1, repeat=min(10, runs - done))
    return list(map(statistics.median, times))


def within(work: str, limit: float, run: Callable[[], object], runs: int = 5) -> Row:
    (taken,) = medians(run, runs=runs)
    return Row(work, seconds(limit), seconds(taken), taken <= limit)


def seconds(time: float) -> str:
    scale, unit = (1, "s") if time >= 1 else (1e3, "ms") if time >= 1e-3 else (1e6, "µs")
    return f"{time * scale:.3g} {unit}"
