"""Crossing the open field, where both sides roll all their dice.

Every roll there removes the same number of armies. So with `total` armies standing, all that
can be is one `Window` of defender counts, and a roll is a convolution.

step   What one roll adds to the defenders.
block  A fixed number of rolls, taken as one step.
rim    The states of the field that are one roll from an edge. Depth 0 is the outermost line.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..._core.chances import NEGLIGIBLE
from ..._dice.roll import Floats, Roll
from .plane import Plane
from .states import NOTHING, States
from .window import Window

_TRIM_EVERY = 16


class _Block(NamedTuple):
    """So many `rolls`, which remove so many `armies`.

    Row `n` of each matrix holds the attacker's, or the defender's, losses in the first `n` rolls.
    """

    rolls: int
    armies: int
    step: Window
    by_losses: Floats
    by_kills: Floats


def cross(plane: Plane, stacks: Window, defenders: int) -> States:
    """The states in which battles of `stacks` against `defenders` first leave the open field.

    Stacks of different sizes join roll by roll. After that we can leap, unless the field has a
    slanted edge: a walk could cross such an edge and come back, so every roll must be watched.
    """
    roll = plane.full_roll
    step = _step(roll)
    can_leap = plane.lead is None and not plane.floor
    live: dict[int, Window] = {}
    exits: list[tuple[int, int, float]] = []
    total, last_to_join = stacks.stop + defenders, stacks.low + defenders
    while total > last_to_join or (live and not can_leap):
        total -= 1
        window = live.pop(total, None)
        if total >= last_to_join:
            window = _joined(window, defenders, stacks.chances[total - last_to_join])
        if window is None:
            continue
        field = plane.open_field(total)
        if window.low < field.start or window.stop > field.stop:
            for part in window.within(0, field.start), window.within(field.stop, total):
                exits += [
                    (total - held, held, chance)
                    for held, chance in enumerate(part.chances.tolist(), part.low)
                ]
            window = window.within(field.start, field.stop)
        if total // roll.pairs % _TRIM_EVERY == 0:
            window = window.trimmed()
        if len(window.chances):
            live[total - roll.pairs] = window.plus(step)
    parts = []
    for total, window in live.items():
        field = plane.open_field(total)
        parts.append(_leap(plane, total, window.within(field.start, field.stop)))
        if window.low < field.start or window.stop > field.stop:
            parts.append(
                _outside(plane, States(total - window.values, window.values, window.chances))
            )
    if exits:
        lefts, helds, chances = np.array(exits).T
        parts.append(States(lefts.astype(np.int64), helds.astype(np.int64), chances))
    return States.joined(parts) if parts else NOTHING


def _step(roll: Roll) -> Window:
    """What one roll adds to the defenders."""
    return Window(-roll.pairs, np.array(roll.chances))


def _joined(window: Window | None, defenders: int, chance: float) -> Window:
    if window is None:
        return Window(defenders, np.array([chance]))
    if window.stop <= defenders:
        window = Window(window.low, window.padded(window.low, defenders + 1))
    window.chances[-1] += chance
    return window


def _outside(plane: Plane, states: States) -> States:
    past = (states.attackers < plane.attacker_edge) | (states.defenders < plane.defender_edge)
    return states.where(past)


def _leap(plane: Plane, total: int, window: Window) -> States:
    """Jump to where an edge comes in reach, then advance a block of rolls at a time.

    Armies only fall, so nothing that leaves the field returns, and inside it the chances are
    those of a walk with no edges at all. We need them only on the rim. For a whole block, those
    are a matrix times the part of the window near that edge.
    """
    roll = plane.full_roll
    block = _block(roll, rolls=128 if total > 600 else 48)
    total, window = _jump(plane, block, total, window)
    near_defender_edge, near_attacker_edge = _advance(plane, block, total, window)
    rim = _rim(
        plane,
        total,
        _on_rim(near_defender_edge, block.by_kills, roll.pairs),
        _on_rim(near_attacker_edge, block.by_losses, roll.pairs),
    )
    return _outside(plane, rim.after(roll))


def _jump(plane: Plane, block: _Block, total: int, window: Window) -> tuple[int, Window]:
    """The total and the window after all the blocks that stay clear of the edges."""
    blocks = len(window.chances) and _rolls_clear_of_edges(plane, total, window) // block.rolls
    if not blocks:
        return total, window
    return total - blocks * block.armies, window.plus(block.step.times(blocks))


def _advance(
    plane: Plane, block: _Block, total: int, window: Window
) -> tuple[list[Floats], list[Floats]]:
    """Before each block until the field is empty: what can reach the defender's, and the
    attacker's, rim during it."""
    reach = block.armies + plane.full_roll.pairs
    near_defender_edge, near_attacker_edge = [], []
    field = plane.open_field(total)
    while len((window := window.trimmed()).chances):
        near_defender_edge.append(window.padded(field.start, field.start + reach))
        near_attacker_edge.append(window.padded(field.stop - reach, field.stop)[::-1])
        total -= block.armies
        field = plane.open_field(total)
        window = window.plus(block.step).within(field.start, field.stop)
    return near_defender_edge, near_attacker_edge


def _rim(plane: Plane, total: int, by_defender_edge: Floats, by_attacker_edge: Floats) -> States:
    """The states of the rim, from each edge's chances by depth and by rolls made since `total`."""
    pairs = plane.full_roll.pairs
    depths, rolls = np.indices((pairs, len(by_defender_edge) // pairs), np.int64).reshape(2, -1)
    totals = total - pairs * rolls
    defenders, attackers = plane.defender_edge + depths, plane.attacker_edge + depths
    rows = States(totals - defenders, defenders, by_defender_edge)
    columns = States(attackers, totals - attackers, by_attacker_edge)
    # The corner belongs to both edges, and is counted with the defender's.
    in_rows = rows.attackers >= plane.attacker_edge
    in_columns = columns.defenders >= plane.defender_edge + pairs
    return States.joined(
        [
            rows.where(in_rows & (rows.chances > NEGLIGIBLE)),
            columns.where(in_columns & (columns.chances > NEGLIGIBLE)),
        ]
    )


def _rolls_clear_of_edges(plane: Plane, total: int, window: Window) -> int:
    """How many rolls leave all but a negligible chance in the field, by Hoeffding's bound."""
    roll, field = plane.full_roll, plane.open_field(total)
    mean_loss = sum(lost * chance for lost, chance in enumerate(roll.chances))
    spread = roll.pairs * math.sqrt(-math.log(NEGLIGIBLE) / 2)

    def rolls(room: int, mean: float) -> int:
        # The root of: mean * n + spread * sqrt(n) = room.
        root = 2 * room / (spread + math.sqrt(spread**2 + 4 * max(mean, 0) * room))
        return max(int(root**2), room // roll.pairs)

    return min(
        rolls(field.stop - window.stop, mean_loss),
        rolls(window.low - field.start, roll.pairs - mean_loss),
    )


@lru_cache(maxsize=16)
def _block(roll: Roll, rolls: int) -> _Block:
    """Like the odds of one roll, it depends only on the dice."""
    armies = roll.pairs * rolls
    by_losses, by_kills = np.zeros((2, rolls, armies + 1))
    power, backwards = np.ones(1), np.array(roll.chances[::-1])
    for rolled in range(rolls):
        by_losses[rolled, : len(power)], by_kills[rolled, : len(power)] = power, power[::-1]
        power = np.correlate(power, backwards, "full")
    step = Window(-armies, power / power.sum()).trimmed()
    return _Block(rolls, armies, step, by_losses, by_kills)


def _on_rim(near_edge: list[Floats], powers: Floats, pairs: int) -> Floats:
    """The chance at each depth of the rim after each roll, depth by depth."""
    width = powers.shape[1]
    blocks = np.array(near_edge).reshape(-1, width + pairs - 1)
    return np.concatenate(
        [(blocks[:, depth : depth + width] @ powers.T).ravel() for depth in range(pairs)]
    )
