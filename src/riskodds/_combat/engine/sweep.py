"""The plain method: visit every state. It serves small battles and exact fractions."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cache, partial
from typing import Any, TypeVar

from ..._dice.roll import Roll
from .plane import Plane
from .states import States, rank

Weight = TypeVar("Weight", int, float)


def sweep(plane: Plane, start: States) -> States:
    """Return the endings of battles from `start`, from the attacker's best to worst."""
    ends = States.of(_sweep(plane, start.to_mapping(), plane.moves))
    return ends.where(rank(ends.attackers, ends.defenders).argsort())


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
        return [count * base**roll.pairs // roll.throws for count in roll.counts]

    weights = {
        state: chance.numerator * (denominator(sum(state)) // chance.denominator)
        for state, chance in chances.items()
    }
    ends = _sweep(plane, weights, partial(plane.moves_with, shares))
    return States.of(
        {end: Fraction(numerator, denominator(sum(end))) for end, numerator in ends.items()}, object
    )


def _sweep(
    plane: Plane,
    start: Mapping[tuple[int, int], Weight],
    moves: Callable[[int, int], Sequence[tuple[int, int, Weight]]],
) -> dict[tuple[int, int], Weight]:
    """Return the weight of each ending, by passing each state's weight on along its `moves`."""
    if not start:
        return {}
    held = [defenders for _, defenders in start]
    columns = range(max(held), max(min(*held, plane.until + 1 - plane.defend_dice), 0) - 1, -1)
    rows = defaultdict[int, list[Any]](lambda: [0] * (columns.start + 1))
    for (attackers, defenders), weight in start.items():
        rows[attackers][defenders] = weight
    # Armies only fall, so taking the largest counts first visits each state once.
    ends = {}
    while rows:
        row = rows[attackers := max(rows)]
        for defenders in columns:
            if weight := row[defenders]:
                if onward := moves(attackers, defenders):
                    for next_attackers, next_defenders, share in onward:
                        rows[next_attackers][next_defenders] += weight * share
                else:
                    ends[attackers, defenders] = weight
        del rows[attackers]
    return ends
