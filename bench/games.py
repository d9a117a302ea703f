"""Targets for whole games."""

import time
from collections.abc import Iterator

from riskodds.play import match
from timing import Row


def games() -> Iterator[Row]:
    began, played = time.perf_counter(), 100
    match(["greedy"] * 4, games=played, cores=1)
    rate = played / (time.perf_counter() - began)
    yield Row("Games of four `greedy`, on one core", "10 a second", f"{rate:.1f}", rate >= 10)
