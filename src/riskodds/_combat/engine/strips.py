"""Finishing battles a line at a time: beside the open field, or against few defenders."""

import math
from collections import defaultdict
from itertools import accumulate

import numpy as np

from ..._core.chances import NEGLIGIBLE
from ..._dice.roll import Floats
from .plane import Plane
from .states import States
from .sweep import sweep
from .window import Window


def finish(plane: Plane, states: States, most_defenders: int) -> States:
    """How battles end from `states`. None with over `most_defenders` may be in the open field."""
    rows = {
        defenders: max(
            plane.attacker_edge, plane.fewest_attackers(defenders), plane.floor + 1 - defenders
        )
        for defenders in range(most_defenders, plane.until, -1)
    }
    columns = {
        attackers: max(plane.defender_edge, plane.floor + 1 - attackers)
        for attackers in range(plane.attacker_edge - 1, plane.fewest - 1, -1)
    }
    states = _drain(plane, states, rows, along_attackers=True)
    states = _drain(plane, states, columns, along_attackers=False)
    corner = (
        (states.attackers < plane.attacker_edge)
        & (states.defenders < plane.defender_edge)
        & (states.defenders > plane.until)
    )
    return States.joined([states.where(~corner), sweep(plane, states.where(corner))])


def _drain(plane: Plane, states: States, edges: dict[int, int], *, along_attackers: bool) -> States:
    """Roll on until nothing is left on some neighbouring lines, the highest first.

    One side's count is fixed on a line. The other's is *moving*, and runs up from the line's edge.
    """
    if not edges:
        return states
    order = slice(None, None, 1 if along_attackers else -1)
    moving, fixed = states[:2][order]
    lowest = min(edges)
    on_lines = (fixed >= lowest) & (fixed <= max(edges))
    waiting = defaultdict[int, list[Window]](list)
    for offset in np.bincount((fixed[on_lines] - lowest).astype(np.intp)).nonzero()[0].tolist():
        here = fixed == (line := lowest + offset)
        waiting[line].append(Window.of(moving[here], states.chances[here]))
    if not waiting:
        return states
    stopped = []
    for line, edge in edges.items():
        roll = plane.roll(edge, line) if along_attackers else plane.roll(line, edge)
        if line not in waiting or not roll:
            continue
        arrivals = Window.total(waiting.pop(line))
        stopped.append((line, arrivals.within(0, edge)))
        if arrivals.stop <= edge:
            continue
        # The battle stays on the line only if the moving side loses every pair.
        *leaving, stay = roll.chances[order]
        low, visits = _visits(arrivals, edge, roll.pairs, stay)
        stopped.append(
            (line, Window(low - roll.pairs, stay * visits[: max(edge + roll.pairs - low, 0)]))
        )
        for lost, chance in enumerate(leaving):
            if chance and len(visits):
                waiting[line - roll.pairs + lost].append(Window(low - lost, chance * visits))
    stopped += [(line, Window.total(parts)) for line, parts in waiting.items()]
    return States.joined([states.where(~on_lines), _as_states(stopped, order)])


def _as_states(lines: list[tuple[int, Window]], order: slice) -> States:
    chances = np.concatenate([window.chances for _, window in lines])
    lengths = [len(window.chances) for _, window in lines]
    starts = accumulate(lengths, initial=0)
    heads = [
        (window.low - start, line) for (line, window), start in zip(lines, starts, strict=False)
    ]
    moving, fixed = np.array(heads, np.int64).T.repeat(lengths, axis=1)
    moving += np.arange(len(chances))
    attackers, defenders = (moving, fixed)[order]
    return States(attackers, defenders, chances)


def _visits(arrivals: Window, edge: int, stride: int, stay: float) -> Window:
    """Solve `visits[n] = arrivals[n] + stay * visits[n + stride]`, doubling the reach each pass."""
    # After so many rolls, the chance of being still on the line is negligible.
    if stay == 0:
        rolls = 0.0
    elif stay == 1:
        rolls = math.inf
    else:
        rolls = math.log(NEGLIGIBLE, stay) + 1
    low = int(max(edge, arrivals.low - stride * rolls))
    visits: Floats = arrivals.padded(low, arrivals.stop)
    reach = 1
    while reach < rolls and reach * stride < len(visits):
        visits[: -reach * stride] += stay**reach * visits[reach * stride :]
        reach *= 2
    return Window(low, visits).trimmed()
