"""The plain method: visit every state. It serves small battles and exact fractions."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from operator import attrgetter
from typing import TypeVar

from ..._dice.roll import Roll
from .plane import Plane
from .states import States

Weight = TypeVar("Weight", int, float)


def sweep(plane: Plane, start: States) -> States:
    """How battles from `start` end."""
    return States.of(_sweep(plane, start.to_mapping(), attrgetter("chances")))


def exact_sweep(plane: Plane, start: States) -> States:
    """The same in fractions, worked in integers since fractions reduce at every step.

    Each army that falls multiplies the denominator by `base`, so all routes to a state share one.
    """
    chances = start.to_mapping()
    top = max(map(sum, chances))
    base = math.lcm(*(roll.throws for roll in plane.all_rolls))
    common = math.lcm(*(chance.denominator for chance in chances.values()))

    @cache
    def denominator(total: int) -> int:
        return int(common * base ** (top - total))

    @cache
    def shares(roll: Roll) -> list[int]:
        return [n * base**roll.pairs // roll.throws for n in roll.counts]

    weights = {
        state: chance.numerator * (denominator(sum(state)) // chance.denominator)
        for state, chance in chances.items()
    }
    ends = _sweep(plane, weights, shares)
    return States.of({end: Fraction(n, denominator(sum(end))) for end, n in ends.items()}, object)


def _sweep(
    plane: Plane,
    start: Mapping[tuple[int, int], Weight],
    shares: Callable[[Roll], Sequence[Weight]],
) -> dict[tuple[int, int], Weight]:
    # Every roll costs an army, so taking the largest totals first visits each state once.
    by_total: defaultdict[int, dict[int, Weight]] = defaultdict(dict)
    for (attackers, defenders), weight in start.items():
        by_total[attackers + defenders][attackers] = weight
    ends, rolls_at = {}, plane.rolls
    while by_total:
        total = max(by_total)
        for attackers, weight in by_total.pop(total).items():
            rolls = rolls_at(attackers, total - attackers)
            if not rolls:
                ends[attackers, total - attackers] = weight
            for roll in rolls:
                after, left = by_total[total - roll.pairs], attackers
                for share in shares(roll):
                    if left in after:
                        after[left] += weight * share
                    elif share:
                        after[left] = weight * share
                    left -= 1
    return ends
