"""How to spread armies along a line of territories."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations

import numpy as np

from .._combat.campaign import campaign
from .._combat.engine import model_of
from .._core import limits
from .._core.counts import count
from .._core.errors import RiskError
from .._core.result import Result, context
from .._dice.roll import Floats
from .._dice.rules import CLASSIC, Rules

_Spread = tuple[int, ...]
_TIE = 1 - 1e-12
_MOST_SPREADS, _MOST_PRODUCTS, _MOST_NUMBERS = 3_000_000, 8e9, 1.5e7
_CLIMBING_BATTLES, _USUAL_STACK = 100_000, 200
"""The battles that a climb may work out. Against a larger stack it gets fewer."""


@dataclass(frozen=True)
class Defence(Result):
    """The best `spread`, in the order attacked, and the chance that it `holds` somewhere."""

    attackers: int
    spread: tuple[int, ...]
    holds: float
    proven: bool
    even_spread: tuple[int, ...]
    even_holds: float
    rules: Rules = context()


def best_spread(armies: int, *, territories: int, against: int, rules: Rules = CLASSIC) -> Defence:
    """The spread of `armies`, one or more on each territory, that a stack is least likely to take.

    `against` is the attacking stack, which goes all out. Of equally good spreads, the most even
    is given. Where there are too many to try them all, `proven` is False.
    """
    armies = count(armies, "Armies", least=1, most=limits.PLAN, scope="in a defence")
    territories = count(territories, "Territories", least=1, most=limits.STAGES)
    against = count(against, "Attackers", least=1, most=limits.PLAN, scope="in a stack")
    if armies < territories:
        raise RiskError(
            f"{territories} territories need at least {territories} armies, one on each, "
            f"not {armies}."
        )
    line = _Line(rules, armies, territories, against)
    half = math.comb(armies - territories // 2, (territories + 1) // 2)
    proven = (
        math.comb(armies - 1, territories - 1) <= _MOST_SPREADS
        and half * against**2 <= _MOST_PRODUCTS
        and half * (against + territories) <= _MOST_NUMBERS
    )

    def holds(spread: _Spread) -> float:
        return campaign(against, spread, rules=rules).stages[-1].summary.if_lost.chance

    even = line.even()
    spread = line.best_of_all() if proven else line.best_found()
    return Defence(against, spread, holds(spread), proven, even, holds(even), rules)


class _Line:
    """A campaign as a product of matrices over the stack's size, in which 0 means stopped."""

    def __init__(self, rules: Rules, armies: int, territories: int, against: int) -> None:
        self.armies, self.territories, self.size = armies, territories, against + 1
        self.spare = armies - territories
        self.battles = model_of(rules).battles(self.size, self.spare + 1)
        self.start, self.stopped = np.eye(self.size)[[against, 0]]

    def forwards(self, stacks: Floats, defenders: int) -> Floats:
        """Rows of chances by stack size, after one more territory and its garrison."""
        left = stacks @ self.battles.conquests(defenders)
        return np.concatenate([left[..., :1], left[..., 2:], left[..., 1:2]], axis=-1)

    def backwards(self, holds: Floats, defenders: int) -> Floats:
        """Rows of chances to hold, by stack size, with one more territory in front."""
        by_left = np.concatenate([holds[..., :1], holds[..., :-1]], axis=-1)
        return by_left @ self.battles.conquests(defenders).T

    def holds(self, spread: _Spread) -> float:
        stacks = self.start
        for defenders in spread:
            stacks = self.forwards(stacks, defenders)
        return float(stacks[0])

    def even(self) -> _Spread:
        """As even as can be, with the odd armies at whichever end serves better."""
        each, odd = divmod(self.armies, self.territories)
        spread = (each,) * (self.territories - odd) + (each + 1,) * odd
        return _most_even({one: self.holds(one) for one in (spread, spread[::-1])})

    def best_of_all(self) -> _Spread:
        """Meet in the middle: every front half times every back half that uses the rest."""
        fronts = self._halves(self.territories // 2, front=True)
        backs = self._halves((self.territories + 1) // 2, front=False)
        tables = [
            (starts, backs[self.spare - used][0], rows @ backs[self.spare - used][1].T)
            for used, (starts, rows) in fronts.items()
        ]
        best = max(table.max() for _, _, table in tables)
        finalists = {}
        for starts, ends, table in tables:
            squares = [np.array([_unevenness(half) for half in some]) for some in (starts, ends)]
            unevenness = np.where(table >= best * _TIE, np.add.outer(*squares), np.inf)
            for i, j in np.argwhere((unevenness == unevenness.min()) & (table >= best * _TIE)):
                finalists[starts[i] + ends[j]] = float(table[i, j])
        return _most_even(finalists)

    def _halves(self, length: int, *, front: bool) -> dict[int, tuple[list[_Spread], Floats]]:
        """By the spare armies they use: every spread of `length` territories, and its row."""
        halves: dict[int, tuple[list[_Spread], Floats]] = {
            0: ([()], (self.start if front else self.stopped)[None])
        }
        for _ in range(length):
            grown: dict[int, tuple[list[_Spread], list[Floats]]] = {}
            for extra in range(self.spare + 1):
                for used, (spreads, rows) in halves.items():
                    if used + extra <= self.spare:
                        longer, blocks = grown.setdefault(used + extra, ([], []))
                        longer += [(*s, extra + 1) if front else (extra + 1, *s) for s in spreads]
                        blocks.append((self.forwards if front else self.backwards)(rows, extra + 1))
            halves = {used: (some, np.vstack(rows)) for used, (some, rows) in grown.items()}
        return halves

    def best_found(self) -> _Spread:
        """Climb from the best of the usual shapes: a thin line with the rest at one end."""
        shapes = [self.even()]
        for each in range(1, min(self.armies // self.territories, 8) + 1):
            shape = (each,) * (self.territories - 1) + (
                self.armies - each * (self.territories - 1),
            )
            shapes += [shape, shape[::-1]]
        tried = {shape: self.holds(shape) for shape in shapes}
        most = _CLIMBING_BATTLES / self.territories / max(self.size / _USUAL_STACK, 1) ** 2
        for spread in sorted(tried, key=tried.__getitem__, reverse=True):
            improved = True
            while improved:
                improved = False
                for near in _neighbours(spread):
                    if len(tried) > most:
                        return _most_even(tried)
                    if near not in tried:
                        tried[near] = self.holds(near)
                    if improved := tried[near] * _TIE > tried[spread]:
                        spread = near
                        break
        return _most_even(tried)


def _neighbours(spread: _Spread) -> Iterator[_Spread]:
    for source, target in permutations(reversed(range(len(spread))), 2):
        for moved in sorted({1, 2, spread[source] // 2, spread[source] - spread[target]}):
            if 0 < moved < spread[source]:
                near = list(spread)
                near[source] -= moved
                near[target] += moved
                yield tuple(near)


def _unevenness(spread: _Spread) -> int:
    return sum(armies**2 for armies in spread)


def _most_even(holds: dict[_Spread, float]) -> _Spread:
    best = max(holds.values())
    return min((s for s in holds if holds[s] >= best * _TIE), key=lambda s: (_unevenness(s), s))
