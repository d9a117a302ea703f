"""How battles end. This picks the method; docs/method.md explains each."""

from collections.abc import Callable

import numpy as np

from ..._core.chances import NEGLIGIBLE
from . import balanced
from .field import cross
from .plane import Plane, shared_plane
from .states import NOTHING, States
from .strips import finish
from .sweep import exact_sweep, sweep
from .window import Window

Blitz = Callable[[Plane, int, int], States]

_SMALL = 400
"""Up to this many states, the plain sweep beats the overhead of arrays."""

_SELDOM_SAFE = 250
"""So few attackers can nearly always be ground down, so there is nothing to share."""


def start_of(attackers: int, defenders: int, *, exact: bool = False) -> States:
    """The one state a battle starts from."""
    return States.of({(attackers, defenders): 1}, object if exact else float)


def one_blitz(plane: Plane, attackers: int, defenders: int) -> States:
    return balanced.reshaped(_fought(plane, start_of(attackers, defenders)))


def endings(
    plane: Plane, start: States, *, blitz: bool = False, blitz_of: Blitz = one_blitz
) -> States:
    """The ranked outcomes from `start`: distinct stacks, largest first, against one territory.

    A campaign meets the same blitz at many stages, so it may pass a `blitz_of` that remembers.
    """
    if not start.size or start.defenders[0] == 0:
        return start
    if start.chances.dtype == object:
        return exact_sweep(plane, start).ranked()
    return _blitzed(shared_plane(plane.cups), start, blitz_of) if blitz else _rolled(plane, start)


def _rolled(plane: Plane, start: States) -> States:
    if start.size == 1 or start.attackers[0] < _SELDOM_SAFE:
        return _fought(plane, start)
    strongest = _fought(plane, _strongest(start))
    return _sharing(plane, start, strongest, strongest, lambda rest: [_fought(plane, rest)])


def _blitzed(plane: Plane, start: States, blitz_of: Blitz) -> States:
    def one_by_one(rest: States) -> list[States]:
        # Balanced Blitz is not linear, so each stack is reshaped by itself.
        return [
            blitz_of(plane, *armies).scaled(chance) for armies, chance in rest.to_mapping().items()
        ]

    fair = _fought(plane, _strongest(start))
    blitz = balanced.reshaped(fair)
    if start.size == 1:
        return blitz.scaled(start.chances[0])
    # Its tails are cut off, so they matter only if they can move a sum.
    return _sharing(plane, start, fair.where(fair.chances > 1e-15), blitz, one_by_one)


def _sharing(
    plane: Plane,
    start: States,
    fair: States,
    strongest: States,
    fight_out: Callable[[States], list[States]],
) -> States:
    """Stacks that never come near an edge lose just what the strongest does: one convolution."""
    top, defenders = int(start.attackers[0]), int(start.defenders[0])
    edge = max(plane.attacker_edge, plane.fewest_attackers(defenders), plane.floor + 1)
    safe = (start.attackers - top + fair.attackers.min() >= edge) & ~fair.defenders.any()
    parts = [] if safe.all() else fight_out(start.where(~safe))
    if safe.any():
        losses = Window.of(strongest.attackers - top, strongest.chances)
        left = Window.of(start.attackers[safe], start.chances[safe]).plus(losses).trimmed()
        parts.append(States(left.values, np.zeros_like(left.values), left.chances))
    return States.joined(parts).ranked()


def _fought(plane: Plane, start: States) -> States:
    if _is_small(start):
        return sweep(plane, start).ranked()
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


def _strongest(start: States) -> States:
    return start_of(int(start.attackers[0]), int(start.defenders[0]))
