"""Outcomes gathered into few enough groups to read, for text, plots and the page alike."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from .._combat.outcomes import Outcome, columns
from .._core.chances import NEARLY
from .._dice.roll import Floats, Ints
from .words import span

_KINDS = ("won", "stopped", "lost")
_TAIL = 2e-4
_COUNTS = ("attackers_left", "defenders_left", "moved_in", "avail", "leave")


class Group(NamedTuple):
    """Outcomes of one `kind`: "won", "stopped" (called off) or "lost". `spans` has their counts."""

    kind: str
    chance: float
    percentile: float
    spans: dict[str, tuple[int, int]]

    def counted(self, name: str) -> str:
        return span(*self.spans[name])

    @property
    def label(self) -> tuple[str, str]:
        """The words and the numbers, apart so that they can be lined up."""
        attackers, defenders = self.counted("attackers_left"), self.counted("defenders_left")
        if self.kind == "stopped":
            return "Called off at", f"{attackers} v {defenders}"
        return (
            ("Attacker wins by", attackers)
            if self.kind == "won"
            else ("Defender wins by", defenders)
        )


def grouped(outcomes: Sequence[Outcome], most: int | None) -> list[Group]:
    """The outcomes in their ranking, one to a group if there are no more than `most`."""
    if not outcomes:
        return []
    data = columns(outcomes)
    attackers, defenders, chances = data["attackers_left"], data["defenders_left"], data["chance"]
    kinds = np.where(data["won"], 0, np.where((attackers > 1) | (defenders == 0), 1, 2))
    keys = np.arange(len(outcomes), dtype=np.int64)
    if most and len(outcomes) > most:
        keys = _bins(kinds, defenders - attackers, chances, most)
    order = keys.argsort(kind="stable")
    firsts = np.flatnonzero(np.diff(keys[order], prepend=-1))
    totals = np.add.reduceat(chances[order], firsts)
    percentiles = np.add.reduceat((chances * data["percentile"])[order], firsts) / totals
    spans = {
        name: zip(
            *(end.reduceat(data[name][order], firsts).tolist() for end in (np.minimum, np.maximum)),
            strict=True,
        )
        for name in _COUNTS
        if name in data
    }
    totals = np.minimum(totals, 1 if len(totals) == 1 else NEARLY)
    return [
        Group(_KINDS[kind], chance, percentile, dict(zip(spans, ends, strict=True)))
        for kind, chance, percentile, *ends in zip(
            kinds[order][firsts].tolist(),
            totals.tolist(),
            percentiles.tolist(),
            *spans.values(),
            strict=True,
        )
    ]


def _bins(kinds: Ints, deficits: Ints, chances: Floats, most: int) -> Ints:
    """Bins of one round width over the likely outcomes; each far tail joins its nearest bin."""
    running = chances.cumsum() / chances.sum()
    likely = (running > _TAIL) & (running - chances / chances.sum() < 1 - _TAIL)
    held = np.zeros_like(deficits)
    for kind in range(len(_KINDS)):
        if (core := deficits[likely & (kinds == kind)]).size:
            held = np.where(kinds == kind, deficits.clip(core.min(), core.max()), held)
    # Counted so that bins run 1-10, 11-20 and so on, for either side's survivors.
    widths = (digit * 10**power for power in count() for digit in (1, 2, 5))
    choices = (kinds.astype(np.int64) * 2**40 + 2**30 + held // width for width in widths)
    fitting: Ints = next(
        keys for keys in choices if len(set(keys[likely].tolist())) + len(_KINDS) <= most
    )
    return fitting
