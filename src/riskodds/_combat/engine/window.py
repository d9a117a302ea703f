"""A distribution over whole numbers, kept only where it is not negligible."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..._core.chances import NEGLIGIBLE
from ..._dice.roll import Floats, Ints


class Window(NamedTuple):
    """`chances[i]` is the chance of the value `low + i`."""

    low: int
    chances: Floats

    @classmethod
    def of(cls, values: Ints, chances: Floats) -> "Window":
        low = int(values.min())
        places = (values - low).astype(np.intp, copy=False)
        return cls(low, np.bincount(places, chances).astype(np.float64, copy=False))

    @classmethod
    def total(cls, parts: Sequence["Window"]) -> "Window":
        """Their chances added up, value by value."""
        if len(parts) == 1:
            return parts[0]
        low = min(part.low for part in parts)
        chances = np.zeros(max(part.stop for part in parts) - low)
        for start, part in parts:
            chances[start - low : start - low + len(part)] += part
        return cls(low, chances)

    @property
    def stop(self) -> int:
        return self.low + len(self.chances)

    @property
    def values(self) -> Ints:
        return np.arange(self.low, self.stop, dtype=np.int64)

    def plus(self, other: "Window") -> "Window":
        """The distribution of the sum. An FFT would be faster, but would drown tiny chances."""
        return Window(self.low + other.low, np.convolve(self.chances, other.chances))

    def times(self, copies: int) -> "Window":
        """Return the sum of one or more independent copies, by repeated squaring."""
        total = self
        for bit in f"{copies:b}"[1:]:
            total = total.plus(total).trimmed()
            if bit == "1":
                total = total.plus(self)
        # Squaring doubles the rounding error in the total each time.
        return Window(total.low, total.chances / total.chances.sum())

    def trimmed(self) -> "Window":
        kept = (self.chances > NEGLIGIBLE).nonzero()[0]
        if not len(kept):
            return Window(self.low, self.chances[:0])
        return Window(self.low + int(kept[0]), self.chances[kept[0] : kept[-1] + 1])

    def within(self, start: int, stop: int) -> "Window":
        """The part from `start` up to `stop`."""
        start = max(start, self.low)
        return Window(start, self.chances[start - self.low : max(stop, start) - self.low])

    def padded(self, start: int, stop: int) -> Floats:
        """The chance of every value from `start` up to `stop`."""
        chances = np.zeros(stop - start)
        part = self.within(start, stop)
        if len(part.chances):
            chances[part.low - start : part.stop - start] = part.chances
        return chances
