"""How battles end with fair dice. This picks the method; docs/method.md explains each."""

from collections.abc import Callable

import numpy as np

from ..._core.chances import NEGLIGIBLE
from .chosen import forwards
from .field import cross
from .plane import Plane
from .states import NOTHING, States
from .strips import finish
from .sweep import sweep
from .window import Window

_SMALL = 400
"""Up to this many states, the plain sweep beats the overhead of arrays."""

_SELDOM_SAFE = 250
"""So few attackers can nearly always be ground down, so there is nothing to share."""


def start_of(attackers: int, defenders: int, *, exact: bool = False) -> States:
    """The one state a battle starts from."""
    armies = np.array((attackers, defenders), np.int64)
    return States(armies[:1], armies[1:], np.array((1,), object if exact else float))


def rolled(plane: Plane, start: States) -> States:
    """The ranked endings from `start`: distinct stacks, largest first, against one territory."""
    if plane.chooses:
        ends = forwards(plane, start).ranked()
        return ends.where(ends.chances > NEGLIGIBLE)
    if start.size == 1 or start.attackers[0] < _SELDOM_SAFE:
        return fought(plane, start)
    best = fought(plane, strongest(start))
    ends = sharing(plane, start, best, best, lambda rest: [fought(plane, rest)])
    return ends.where(ends.chances > NEGLIGIBLE)


def sharing(
    plane: Plane,
    start: States,
    fair: States,
    best: States,
    fight_out: Callable[[States], list[States]],
) -> States:
    """Stacks that never come near an edge lose just what the strongest does: one convolution.

    `best` holds the strongest stack's endings, and `fair` those that it has with fair dice.
    """
    top, defenders = int(start.attackers[0]), int(start.defenders[0])
    edge = max(plane.attacker_edge, plane.fewest_attackers(defenders), plane.floor + 1)
    safe = (start.attackers - top + fair.attackers.min() >= edge) & ~fair.defenders.any()
    parts = [] if safe.all() else fight_out(start.where(~safe))
    if safe.any():
        losses = Window.of(best.attackers - top, best.chances)
        left = Window.of(start.attackers[safe], start.chances[safe]).plus(losses)
        parts.append(States(left.values, np.zeros_like(left.values), left.chances))
    return States.joined(parts).ranked()


def fought(plane: Plane, start: States) -> States:
    """The same as `rolled`, with every stack fought out."""
    if _is_small(start):
        return sweep(plane, start)
    stacks = Window.of(start.attackers, start.chances)
    defenders = int(start.defenders[0])
    # Taking a defender count at a time costs about as much as letting seven stacks join.
    if 7 * defenders < 30 + len(stacks.chances):
        ends = finish(plane, start, defenders).ranked()
    else:
        ends = finish(plane, cross(plane, stacks, defenders), plane.defender_edge - 1).ranked()
    ends = ends.where(ends.chances > NEGLIGIBLE)
    # A million rounded steps let the total drift.
    return ends.scaled(start.chances.sum() / ends.chances.sum()) if ends.size else NOTHING


def _is_small(start: States) -> bool:
    return int(start.attackers[0]) * (int(start.defenders[0]) + 2) <= _SMALL


def strongest(start: States) -> States:
    return start_of(int(start.attackers[0]), int(start.defenders[0]))
