"""How far a battle's dice fell from their mean, and how rare a sum of such gains is.

A battle's *margin* is the attackers less the defenders at its end. Luck is the change in the mean
margin of fighting on to the end. Every roll leaves that mean where it was, on average, so luck
averages zero whenever players choose to stop.

For example, if a battle ends with a margin of 3 on average, and this time ends at 6 v 0, then the
attacker's luck is 3 armies. A *gain* is a distribution: how much more luck other dice would have
given. Here an ending of 8 v 0 is a gain of 2. The gains of a player's battles add up, and the
chance that their sum is below 0 is the chance that other dice would have done worse.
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
_LARGEST_EXACT_DEVIATION = 300
"""A sum with a standard deviation of so many armies is too slow to work out term by term."""


class Tails(NamedTuple):
    """The chances that the dice would have done `worse`, the `same` and `better`."""

    worse: float
    same: float
    better: float

    @property
    def percentile(self) -> float:
        """How often in 100 the dice would have done worse, with ties counting half."""
        share = (self.worse + self.same / 2) / sum(self)
        return 100 * settle(share, possible=True, certain=False)


@lru_cache(maxsize=4096)
def endings(attackers: int, defenders: int, rules: Rules, floor: int = 0) -> States:
    """Return the ways in which a battle can end, with their chances, the attacker's best first.

    A battle's luck is judged against these. With a `floor`, the battle stops once no more armies
    than that are left in all, which gives the endings to compare with one that was broken off.
    """
    model = FairDice(Plane(cups_of(rules), floor=floor)) if floor else model_of(rules)
    return model.endings(model.start(attackers, defenders))


def gain_of(battle: LoggedBattle, rules: Rules, alternatives: States) -> tuple[float, Window]:
    """Return the attacker's luck in armies, and the gain: how other dice would have changed it.

    The `alternatives` are the endings that the battle could have had. One that was broken off is
    judged by how fighting on would end on average, so that choosing when to stop cannot look like
    luck.
    """
    if not battle.broken_off:
        real_margin = battle.attackers_left - battle.defenders_left
        other_margins = alternatives.attackers - alternatives.defenders
        gain = Window.of(other_margins - real_margin, alternatives.chances)
        return 0 - _mean(gain), gain  # A bare minus sign could give -0.0.
    margin_before = _mean_margin(battle.attackers, battle.defenders, rules)
    margin_after = _mean_margin(battle.attackers_left, battle.defenders_left, rules)
    luck = margin_after - margin_before
    mean_margins = _mean_margins(alternatives, rules)
    other_luck = mean_margins - mean_margins @ alternatives.chances
    return luck, _in_whole_armies(other_luck - luck, alternatives.chances)


def for_the_defender(gain: Window) -> Window:
    """Return an attacker's gain as the defender sees it, with the sign of every value reversed."""
    return Window(1 - gain.stop, gain.chances[::-1])


def tails_of(gains: Sequence[Window]) -> Tails:
    """Return how other dice would have done for a player, given the gain of each battle.

    That is the chance that they would have been worse in all, the same, and better, from which the
    player's percentile for the game is read.
    """
    variance = sum(_variance(gain) for gain in gains)
    if variance > _LARGEST_EXACT_DEVIATION**2:
        mean = sum(_mean(gain) for gain in gains)
        worse = NormalDist(mean, variance**0.5).cdf(0)
        return Tails(worse=worse, same=0, better=1 - worse)
    total = _sum(gains)
    return Tails(
        worse=total.chances[total.values < 0].sum(),
        same=total.chances[total.values == 0].sum(),
        better=total.chances[total.values > 0].sum(),
    )


def _mean(gain: Window) -> float:
    return float(gain.values @ gain.chances)


def _variance(gain: Window) -> float:
    return float((gain.values - _mean(gain)) ** 2 @ gain.chances)


def _mean_margin(attackers: int, defenders: int, rules: Rules) -> float:
    """Return the mean attackers less defenders that are left, if this battle is fought out."""
    ends = endings(attackers, defenders, rules)
    return float((ends.attackers - ends.defenders) @ ends.chances)


def _mean_margins(states: States, rules: Rules) -> Floats:
    """Return the mean margin of fighting on from each of `states`.

    This is how a battle that was broken off is compared with the other states that it could have
    reached. The mean changes smoothly with the margin so far, so only a few states, the *knots*,
    are worked out, and the rest are interpolated.
    """
    margins = states.attackers - states.defenders
    by_margin = margins.argsort(kind="stable")
    evenly_spaced = np.linspace(0, states.size - 1, _KNOTS).round().astype(int)
    knots = by_margin[np.unique(evenly_spaced)]
    means_at_knots = [
        _mean_margin(int(states.attackers[knot]), int(states.defenders[knot]), rules)
        for knot in knots
    ]
    means: Floats = np.interp(margins, margins[knots], means_at_knots)
    return means


def _in_whole_armies(values: Floats, chances: Floats) -> Window:
    """Return a distribution over whole numbers that has the same mean as these `values`.

    Gains must be in whole armies, so that those of many battles can be added up. Each chance is
    shared between the whole numbers on either side: 2.25 gives a quarter to 3.
    """
    rounded_down = np.floor(values).astype(np.int64)
    chances_up = chances * (values - rounded_down)
    lower = Window.of(rounded_down, chances - chances_up)
    upper = Window.of(rounded_down + 1, chances_up)
    return Window.total([lower, upper])


def _sum(gains: Sequence[Window]) -> Window:
    """Return the chance of each total of these gains, which ranks a player's luck over a game.

    Adding by halves keeps the convolutions short.
    """
    if len(gains) == 1:
        return gains[0]
    half = len(gains) // 2
    return _sum(gains[:half]).plus(_sum(gains[half:])).trimmed()
