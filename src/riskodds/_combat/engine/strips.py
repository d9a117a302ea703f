"""Finishing battles a line at a time: beside the open field, or against few defenders."""

import math

import numpy as np

from ..._core.chances import NEGLIGIBLE
from ..._dice.roll import Floats, Ints
from .plane import Plane
from .states import Mask, States
from .sweep import sweep
from .window import Window


def finish(plane: Plane, states: States, most_defenders: int) -> States:
    """How battles end from `states`. None with over `most_defenders` may be in the open field."""
    for defenders in range(most_defenders, plane.until, -1):
        edge = max(
            plane.attacker_edge, plane.fewest_attackers(defenders), plane.floor + 1 - defenders
        )
        states = _drain(plane, states, edge, defenders, along_attackers=True)
    for attackers in range(plane.attacker_edge - 1, plane.fewest - 1, -1):
        edge = max(plane.defender_edge, plane.floor + 1 - attackers)
        states = _drain(plane, states, attackers, edge, along_attackers=False)
    corner = (
        (states.attackers < plane.attacker_edge)
        & (states.defenders < plane.defender_edge)
        & (states.defenders > plane.until)
    )
    return States.joined([states.where(~corner), sweep(plane, states.where(corner))])


def _drain(
    plane: Plane, states: States, attackers: int, defenders: int, *, along_attackers: bool
) -> States:
    """Roll on until nothing is left on the line that runs up from (attackers, defenders)."""
    roll = plane.roll(attackers, defenders)
    if roll is None:
        return states
    edge, fixed = (attackers, defenders) if along_attackers else (defenders, attackers)

    def split(some: States) -> tuple[Ints, Mask]:
        moving, other = some[:2] if along_attackers else some[1::-1]
        return moving, (other == fixed) & (moving >= edge)

    moving, on_line = split(states)
    if not on_line.any():
        return states
    # The battle stays on the line only if the strong side loses every pair.
    stay = roll.chances[-1 if along_attackers else 0]
    line = _visits(Window.of(moving[on_line], states.chances[on_line]), edge, roll.pairs, stay)
    armies = line.values, np.full(len(line.chances), fixed, dtype=np.int64)
    a, d = armies if along_attackers else armies[::-1]
    after = States(a, d, line.chances).after(roll)
    return States.joined([states.where(~on_line), after.where(~split(after)[1])])


def _visits(arrivals: Window, edge: int, stride: int, stay: float) -> Window:
    """Solve `visits[n] = arrivals[n] + stay * visits[n + stride]`, doubling the reach each pass."""
    rolls = 0.0 if stay == 0 else math.inf if stay == 1 else math.log(NEGLIGIBLE, stay) + 1
    low = int(max(edge, arrivals.low - stride * rolls))
    visits: Floats = arrivals.padded(low, arrivals.stop)
    reach = 1
    while reach < rolls and reach * stride < len(visits):
        visits[: -reach * stride] += stay**reach * visits[reach * stride :]
        reach *= 2
    return Window(low, visits).trimmed()
