"""How far a battle's dice fell from their mean, and how rare a sum of such gains is.

A battle's *margin* is the attackers less the defenders at its end. Luck is the change in the mean
margin of fighting on to the end. Every roll leaves that mean where it was, on average, so luck
averages zero whenever players choose to stop.
"""

from collections.abc import Sequence
from functools import lru_cache
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from ..._combat.engine import FairDice, Plane, States, Window, model_of
from ..._core.chances import settle
from ..._dice.roll import Floats
from ..._dice.rules import Rules, cups_of
from ..._files.log import LoggedBattle

_KNOTS = 9
"""Of the states that a battle could have been broken off in, so many are worked out in full."""
_ALL_BUT_NORMAL = 300
"""A sum with a standard deviation of so many armies is too slow to work out term by term."""


class Tails(NamedTuple):
    """The chances that the dice would have done `worse`, the `same` and `better`."""

    worse: float
    same: float
    better: float

    @property
    def percentile(self) -> float:
        share = (self.worse + self.same / 2) / sum(self)
        return 100 * settle(share, possible=True, certain=False)


@lru_cache(maxsize=4096)
def endings(attackers: int, defenders: int, rules: Rules, floor: int = 0) -> States:
    """Ranked. With a `floor`, the battle stops once no more armies than that are left in all."""
    model = FairDice(Plane(cups_of(rules), floor=floor)) if floor else model_of(rules)
    return model.endings(model.start(attackers, defenders))


def gain_of(battle: LoggedBattle, rules: Rules, alternatives: States) -> tuple[float, Window]:
    """The attacker's luck, and how much more it would have been at each of the `alternatives`."""
    attackers, defenders, left, held = battle.armies
    if not battle.broken_off:
        gain = Window.of(
            alternatives.attackers - alternatives.defenders - (left - held), alternatives.chances
        )
        return 0 - float(gain.values @ gain.chances), gain
    luck = _mean_margin(left, held, rules) - _mean_margin(attackers, defenders, rules)
    worths = _mean_margins(alternatives, rules)
    return luck, _in_whole_armies(
        worths - worths @ alternatives.chances - luck, alternatives.chances
    )


def for_the_defender(gain: Window) -> Window:
    return Window(1 - gain.stop, gain.chances[::-1])


def tails_of(gains: Sequence[Window]) -> Tails:
    """Of one player's dice over some battles."""
    means = [float(gain.values @ gain.chances) for gain in gains]
    spreads = zip(gains, means, strict=True)
    variance = sum(float((gain.values - mean) ** 2 @ gain.chances) for gain, mean in spreads)
    if variance > _ALL_BUT_NORMAL**2:
        worse = NormalDist(sum(means), variance**0.5).cdf(0)
        return Tails(worse, 0, 1 - worse)
    total = _sum(gains)
    return Tails(*(total.chances[np.sign(total.values) == sign].sum() for sign in (-1, 0, 1)))


def _mean_margin(attackers: int, defenders: int, rules: Rules) -> float:
    ends = endings(attackers, defenders, rules)
    return float((ends.attackers - ends.defenders) @ ends.chances)


def _mean_margins(states: States, rules: Rules) -> Floats:
    """Of fighting on from each. It changes smoothly with the margin so far."""
    margins = states.attackers - states.defenders
    by_margin = margins.argsort(kind="stable")
    knots = by_margin[np.unique(np.linspace(0, states.size - 1, _KNOTS).round().astype(int))]
    means = [_mean_margin(int(states.attackers[k]), int(states.defenders[k]), rules) for k in knots]
    between: Floats = np.interp(margins, margins[knots], means)
    return between


def _in_whole_armies(values: Floats, chances: Floats) -> Window:
    """Each chance is shared between the whole numbers on either side, which keeps the mean."""
    below = np.floor(values).astype(np.int64)
    above = chances * (values - below)
    return Window.total([Window.of(below, chances - above), Window.of(below + 1, above)])


def _sum(windows: Sequence[Window]) -> Window:
    """Summed by halves, so that most convolutions are short."""
    if len(windows) == 1:
        return windows[0]
    half = len(windows) // 2
    return _sum(windows[:half]).plus(_sum(windows[half:])).trimmed()
