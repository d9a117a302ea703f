"""The battle tables of one question, built on demand and shared by all its searches."""

from dataclasses import replace

import numpy as np

from ..._combat.engine import Battles, model_of
from ..._core import limits
from ..._dice.rules import BALANCED, FAIR, Rules
from .plays import Manner

LEVELS = 256
"""How many grades of luck a draw can have."""

EVERY_SIZE, _GROWTH = 64, 1.025


def _sizes(most: int) -> list[int]:
    sizes = list(range(EVERY_SIZE))
    while sizes[-1] < most:
        sizes.append(round(sizes[-1] * _GROWTH))
    return sizes


STACKS, GARRISONS = np.array(_sizes(2 * limits.STACK)), np.array(_sizes(limits.TABLE))
"""The sizes that draws are tabled for. Larger armies use a near one, which bounds the memory."""


class Draws:
    """`lost[g, s, level]` and `killed[...]` for the stack `STACKS[s]` against `GARRISONS[g]`.

    The last garrison is no battle at all.
    """

    def __init__(self) -> None:
        shape = (2, len(GARRISONS) + 1, len(STACKS), LEVELS)
        self.lost, self.killed = np.zeros(shape, np.int16)
        self._filled = [0] * len(GARRISONS)

    def fill(self, battles: Battles, stacks: int, garrisons: range) -> None:
        """Make sure of the first `stacks` rows for each of `garrisons`."""
        for garrison in garrisons:
            if garrison and self._filled[garrison] < stacks:
                attackers, defenders = STACKS[2:stacks], GARRISONS[garrison]
                left, held, chances = battles.endings(attackers, np.full_like(attackers, defenders))
                ends = np.rint(chances.cumsum(axis=1) * LEVELS).astype(np.intp)
                times = np.diff(ends, axis=1, prepend=0).ravel()
                drawn = (np.arange(times.size) % len(left)).repeat(times).reshape(-1, LEVELS)
                self.lost[garrison, 2:stacks] = attackers[:, None] - left[drawn]
                self.killed[garrison, 2:stacks] = defenders - held[drawn]
                self._filled[garrison] = stacks


class Arena:
    """No answer depends on what is in here already. `even` is as in `Battles`."""

    def __init__(self, *, even: bool = False) -> None:
        self._even = even
        self._battles: dict[tuple[Rules, Manner], Battles] = {}
        self._draws: dict[tuple[Rules, Manner], Draws] = {}

    def battles(self, rules: Rules, manner: Manner, size: int, defenders: int) -> Battles:
        """Battles for at least these sizes."""
        known = self._battles.get((rules, manner))
        if known is None or known.size < size or known.defenders < defenders:
            if known:
                size, defenders = max(size, known.size), max(defenders, known.defenders)
            model = model_of(replace(rules, dice=BALANCED if manner is Manner.BLITZ else FAIR))
            known = self._battles[rules, manner] = model.battles(
                _roomy(size), _roomy(defenders), spare=manner is Manner.SPARE, even=self._even
            )
        return known

    def draws(self, rules: Rules, manner: Manner, stacks: int, garrisons: range) -> Draws:
        """Draws for at least these rows of `STACKS` and `GARRISONS`."""
        if (rules, manner) not in self._draws:
            self._draws[rules, manner] = Draws()
        draws, defenders = self._draws[rules, manner], int(GARRISONS[garrisons[-1]])
        draws.fill(
            self.battles(rules, manner, int(STACKS[stacks - 1]) + 1, defenders), stacks, garrisons
        )
        return draws


def _roomy(size: int) -> int:
    return size + size // 8 + 12
