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
"""Outcomes in this share at either end are too rare to have bins of their own."""
_COUNTS = ("attackers_left", "defenders_left", "moved_in", "avail", "leave")
_WON, _STOPPED, _LOST = range(len(_KINDS))
_KEYS_FOR_A_KIND, _MIDDLE_KEY = 2**40, 2**30
"""Each kind has its own run of keys, and counts from well inside it, as bins may be negative."""


class Group(NamedTuple):
    """Outcomes of one `kind`: "won", "stopped" (called off) or "lost". `spans` has their counts."""

    kind: str
    chance: float
    percentile: float
    spans: dict[str, tuple[int, int]]

    def counted(self, name: str) -> str:
        """Return the span of one of the counts, such as "3-5" for "attackers_left"."""
        return span(*self.spans[name])

    @property
    def label(self) -> tuple[str, str]:
        """Return the label of this group's bar in a histogram, such as ("Attacker wins by", "3-5").

        The numbers are the armies left. They are apart from the words so that a terminal can line
        them up, and a plot can show them alone.
        """
        attackers, defenders = self.counted("attackers_left"), self.counted("defenders_left")
        if self.kind == "stopped":
            return "Called off at", f"{attackers} v {defenders}"
        if self.kind == "won":
            return "Attacker wins by", attackers
        return "Defender wins by", defenders


def grouped(outcomes: Sequence[Outcome], most: int | None) -> list[Group]:
    """Return a battle's outcomes merged into at most `most` groups, the attacker's best first.

    A large battle has too many outcomes to show, so histograms and tables have a bar or a row for
    each group. A group has its total chance, its mean percentile and its range of armies left.
    Wins, losses and attacks called off are never mixed. If all fit, each outcome is its own group.
    """
    if not outcomes:
        return []
    data = columns(outcomes)
    attackers, defenders, chances = data["attackers_left"], data["defenders_left"], data["chance"]
    could_go_on = (attackers > 1) | (defenders == 0)
    kinds = np.where(data["won"], _WON, np.where(could_go_on, _STOPPED, _LOST))
    if most and len(outcomes) > most:
        keys = _bins(kinds, defenders - attackers, chances, most)
    else:
        keys = np.arange(len(outcomes), dtype=np.int64)

    # Once sorted by key, each group is a run of outcomes, which `reduceat` sums from its start.
    order = keys.argsort(kind="stable")
    starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
    totals = np.add.reduceat(chances[order], starts)
    percentiles = np.add.reduceat((chances * data["percentile"])[order], starts) / totals
    spans = {name: _spans(data[name][order], starts) for name in _COUNTS if name in data}
    highest_chance = 1 if len(totals) == 1 else NEARLY  # One of several is never certain.
    totals = np.minimum(totals, highest_chance)
    figures = zip(kinds[order][starts].tolist(), totals.tolist(), percentiles.tolist(), strict=True)
    return [
        Group(_KINDS[kind], chance, percentile, {name: spans[name][index] for name in spans})
        for index, (kind, chance, percentile) in enumerate(figures)
    ]


def _spans(counts: Ints, starts: Ints) -> list[tuple[int, int]]:
    """Return the lowest and the highest of each run of `counts`. Runs begin at `starts`.

    Counts of [5, 4, 3, 2, 1] with starts of [0, 2] give [(4, 5), (1, 3)]. Each run is the armies in
    one group of a battle's outcomes, and its span labels that group's bar or row, as in "4-5".
    """
    lowest = np.minimum.reduceat(counts, starts).tolist()
    highest = np.maximum.reduceat(counts, starts).tolist()
    return list(zip(lowest, highest, strict=True))


def _bins(kinds: Ints, deficits: Ints, chances: Floats, most: int) -> Ints:
    """Return a key for each outcome of a battle. Those with the same key share a histogram's bar.

    This fits a large battle into `most` bars. `kinds` says whether each outcome is won, called off
    or lost, and kinds never share a key. A deficit is the defenders left less the attackers left.

    Bins of deficits have the narrowest round width (1, 2, 5, 10 and so on) that fits the likely
    outcomes, and each far tail joins its nearest bin.
    """
    share_so_far = chances.cumsum() / chances.sum()
    share_before = share_so_far - chances / chances.sum()
    is_likely = (share_so_far > _TAIL) & (share_before < 1 - _TAIL)
    clipped = np.zeros_like(deficits)
    for kind in (_WON, _STOPPED, _LOST):
        likely_deficits = deficits[is_likely & (kinds == kind)]
        if likely_deficits.size:
            within_likely = deficits.clip(likely_deficits.min(), likely_deficits.max())
            clipped = np.where(kinds == kind, within_likely, clipped)
    middle_keys = kinds.astype(np.int64) * _KEYS_FOR_A_KIND + _MIDDLE_KEY
    round_widths = (digit * 10**power for power in count() for digit in (1, 2, 5))
    while True:
        keys: Ints = middle_keys + clipped // next(round_widths)
        likely_bins = len(set(keys[is_likely].tolist()))
        if likely_bins + len(_KINDS) <= most:  # A kind with no likely outcome needs a bin too.
            return keys
