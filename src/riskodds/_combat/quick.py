"""Battles drawn by one look in a table, for a search that plays out millions of them.

They are only close: luck has so many levels, and large battles follow the normal curve. What a
search finally shows is worked out exactly.
"""

from collections.abc import Sequence
from functools import cache, partial
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._dice.roll import Floats, Ints
from .._dice.rules import Rules, is_balanced
from .engine import model_of, plane_of, stored
from .tactics import Tactics

LEVELS = 256
"""How many grades of luck there are, from the attacker's best to worst."""

_SIZES = (24, 48, 96)
"""The tables reach one of these, on each side."""
_NEARLY_OUT = 8
_BLITZ_SPREAD = 0.55
"""About how much Balanced Blitz narrows the spread of a large battle."""


class Dice(NamedTuple):
    """How a battle is fought. One that `softens` stops before it could take the territory."""

    rules: Rules
    tactics: Tactics
    softens: bool


class QuickBattles:
    """Battles with each of these `dice`, up to about these sizes. One kind more is no battle."""

    def __init__(self, dice: Sequence[Dice], attackers: int, defenders: int) -> None:
        self._rows, self._columns = (_size_for(armies) for armies in (attackers, defenders))
        self._is_large = attackers >= self._rows or defenders >= self._columns
        key = "quick", tuple(dice), self._rows, self._columns
        self._table = stored(key, lambda: _table(dice, self._rows, self._columns))
        self._curves = np.array([*map(_curve, dice), (0, 0, 0)])

    def fought(self, dice: Ints, attackers: Ints, defenders: Ints, luck: Ints) -> tuple[Ints, Ints]:
        """The armies lost and killed. Each row of battles has the dice with that number.

        `defenders` are negative. Nothing happens where they are not, or with under two attackers.
        """
        stack = np.minimum(np.maximum(attackers, 0), self._rows - 1)
        garrison = np.minimum(np.maximum(-defenders, 0), self._columns - 1)
        cell = ((dice[:, None] * self._columns + garrison) * self._rows + stack) * LEVELS + luck
        both = self._table.take(cell)
        lost, killed = both & 255, both >> 8
        if self._is_large:
            # A side too large for the table loses as its largest does, unless that nearly runs out.
            is_beyond = (attackers > stack) & (lost > stack - _NEARLY_OUT)
            is_beyond |= (-defenders > garrison) & (killed > garrison - _NEARLY_OUT)
            if is_beyond.any():
                rows = is_beyond.nonzero()[0]
                lost, killed = lost.astype(int), killed.astype(int)
                large = attackers[is_beyond], -defenders[is_beyond], luck[is_beyond]
                lost[is_beyond], killed[is_beyond] = _by_curve(self._curves[dice[rows]], *large)
        return lost, killed


def _by_curve(curves: Floats, attackers: Ints, defenders: Ints, luck: Ints) -> tuple[Ints, Ints]:
    cost, spread, spared = curves.T
    to_kill = defenders - spared
    needed = cost * to_kill + spread * np.sqrt(to_kill) * _deviations().take(luck)
    fighting = attackers - 1
    lost = np.clip(needed.round(), 0, fighting)
    killed = np.where(
        lost < fighting, to_kill, to_kill * fighting / np.maximum(needed, fighting + 1)
    )
    return lost.astype(int), killed.astype(int)


def _curve(dice: Dice) -> tuple[float, float, int]:
    """What each defender costs, its standard deviation, and how many defenders are spared."""
    rules, _, softens = dice
    plane = plane_of(rules)
    spread = plane.spread_of_a_kill * (_BLITZ_SPREAD if is_balanced(rules) else 1)
    return plane.cost_of_a_kill, spread, plane.defend_dice * softens


@cache
def _deviations() -> Floats:
    return np.array([NormalDist().inv_cdf((level + 0.5) / LEVELS) for level in range(LEVELS)])


def _size_for(armies: int) -> int:
    return next((size for size in _SIZES if armies < size), _SIZES[-1])


def _table(dice: Sequence[Dice], rows: int, columns: int) -> NDArray[np.int16]:
    """By dice, garrison, stack and luck: the armies lost, plus 256 times those killed."""
    table = np.zeros((len(dice) + 1, columns, rows, LEVELS), np.int16)
    for kind, kind_of_dice in enumerate(dice):
        table[kind] = stored(
            ("levels", kind_of_dice, rows, columns), partial(_levels, kind_of_dice, rows, columns)
        )
    return table.ravel()


def _levels(dice: Dice, rows: int, columns: int) -> NDArray[np.int16]:
    rules, tactics, softens = dice
    battles = model_of(rules, tactics).battles(rows, columns - 1, spare=softens)
    levels, attackers = np.zeros((columns, rows, LEVELS), np.int16), np.arange(2, rows)
    for defenders in range(1, columns):
        left, held, chances = battles.endings(attackers, np.full_like(attackers, defenders))
        # Each ending gets as many of the levels as its chance rounds to.
        times = np.diff(np.rint(chances.cumsum(axis=1) * LEVELS).astype(int), axis=1, prepend=0)
        ending = (np.arange(times.size) % len(left)).repeat(times.ravel()).reshape(-1, LEVELS)
        levels[defenders, 2:] = attackers[:, None] - left[ending] + 256 * (defenders - held[ending])
    return levels
