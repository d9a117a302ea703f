"""How to spread armies along a line of territories, so that a stack is least likely to take it.

A *spread* is the garrisons in the order that they are attacked, such as (1, 1, 8). Its *spare*
armies are those beyond the one that each territory must have, which here is 7. If there are few
enough spreads, all are tried. Otherwise a climb moves armies about for as long as that helps.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations
from typing import NamedTuple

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
_TIED_SHARE = 1 - 1e-12
"""A chance that is this share of the best or more is as good, but for rounding."""
_MOST_SPREADS, _MOST_PRODUCTS, _MOST_NUMBERS = 3_000_000, 8e9, 1.5e7
"""The limits on trying every spread: their number, the multiplications, and the memory."""
_THICKEST_THIN_LINE = 8
"""A climb starts from lines with up to so many armies on every territory but one."""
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
    """Return the spread of `armies`, at least one to a territory, that is most likely to hold.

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
    line = _Line(rules, armies=armies, territories=territories, against=against)
    proven = _can_try_every_spread(armies=armies, territories=territories, against=against)

    def holds(spread: _Spread) -> float:
        return campaign(against, spread, rules=rules).stages[-1].summary.if_lost.chance

    even_spread = line.even_spread()
    spread = line.best_of_all() if proven else line.best_by_climbing()
    return Defence(
        attackers=against,
        spread=spread,
        holds=holds(spread),
        proven=proven,
        even_spread=even_spread,
        even_holds=holds(even_spread),
        rules=rules,
    )


def _can_try_every_spread(*, armies: int, territories: int, against: int) -> bool:
    """Return whether every spread of the armies can be tried, within limits of time and memory.

    If so, the best defence is proven. Otherwise it is found by a climb, which may miss the best.
    """
    spreads = math.comb(armies - 1, territories - 1)
    back_halves = math.comb(armies - territories // 2, (territories + 1) // 2)
    return (
        spreads <= _MOST_SPREADS
        and back_halves * against**2 <= _MOST_PRODUCTS
        and back_halves * (against + territories) <= _MOST_NUMBERS
    )


class _Halves(NamedTuple):
    """Some `spreads` over half of the line, each with a row of `chances` by the size of the stack.

    For a front half, that is the chance that the stack comes through with that size. For a back
    half, it is the chance of holding against a stack of that size.
    """

    spreads: list[_Spread]
    chances: Floats


class _Line:
    """A campaign as a product of matrices over the stack's size, in which 0 means stopped."""

    def __init__(self, rules: Rules, *, armies: int, territories: int, against: int) -> None:
        """Get ready to work out how likely any spread of `armies` is to stop a stack of `against`.

        A vector has an entry for each size of the attacking stack, and entry 0 means that it has
        been stopped. `spare` are the armies beyond the one that each territory must have.
        """
        self.armies = armies
        self.territories = territories
        self.spare = armies - territories
        self.size = against + 1
        self.battles = model_of(rules).battles(self.size, self.spare + 1)
        # These are the stack before the line, and the chance of holding once past its end.
        self.start, self.stopped = np.eye(self.size)[[against, 0]]

    def forwards(self, stacks: Floats, defenders: int) -> Floats:
        """Return the chance of each size of stack after one more territory, for each row.

        It is one step of finding how likely a spread is to hold. `stacks` has the chance of each
        size of the attacking stack before it meets these `defenders`. A size of 0 means that it has
        been stopped.
        """
        left = stacks @ self.battles.conquests(defenders)
        # One army stays behind, so each size moves down by one. No conquest leaves just one army,
        # so that column is all zeros, and serves to fill the top.
        stopped, zeros, conquered = left[..., :1], left[..., 1:2], left[..., 2:]
        return np.concatenate([stopped, conquered, zeros], axis=-1)

    def backwards(self, holds: Floats, defenders: int) -> Floats:
        """Return the chance to hold each size of stack, with one more territory in front.

        `holds` is that chance for the rest of the line, and the new territory has these
        `defenders`. The back half of a spread is built up in this way, to be paired with every
        front half.
        """
        # One army stays behind, so the rest of the line meets one fewer than a conquest leaves.
        holds_by_attackers_left = np.concatenate([holds[..., :1], holds[..., :-1]], axis=-1)
        return holds_by_attackers_left @ self.battles.conquests(defenders).T

    def holds(self, spread: _Spread) -> float:
        """Return the chance that the stack is stopped somewhere along `spread`.

        This is the figure that the best defence makes as high as it can.
        """
        stacks = self.start
        for defenders in spread:
            stacks = self.forwards(stacks, defenders)
        return float(stacks[0])

    def even_spread(self) -> _Spread:
        """Return the most even spread, with the odd armies at whichever end serves better.

        It is shown beside the best defence, so that a player sees what the best one gains.
        """
        each, odd = divmod(self.armies, self.territories)
        odd_ones_last = (each,) * (self.territories - odd) + (each + 1,) * odd
        both_ways = odd_ones_last, odd_ones_last[::-1]
        return _most_even_of_the_best({spread: self.holds(spread) for spread in both_ways})

    def best_of_all(self) -> _Spread:
        """Return the best spread of all, by pairing each front half with each back that fits it.

        This gives the proven best defence of a line. Each half's chances are worked out once, so
        that a whole spread costs only one product. Of spreads that tie, the most even is given.
        """
        fronts = self._halves(self.territories // 2, is_front=True)
        backs = self._halves((self.territories + 1) // 2, is_front=False)
        pairings = []
        for spare_in_front, front in fronts.items():
            back = backs[self.spare - spare_in_front]
            pairings.append((front, back, front.chances @ back.chances.T))
        best = max(holds.max() for _, _, holds in pairings)

        # Millions of spreads may tie, so only the most even of each pairing go on.
        finalists = {}
        for front, back, holds in pairings:
            is_best = holds >= best * _TIED_SHARE
            unevenness = np.add.outer(
                [_unevenness(half) for half in front.spreads],
                [_unevenness(half) for half in back.spreads],
            )
            least_unevenness = np.where(is_best, unevenness, np.inf).min()
            for row, column in np.argwhere(is_best & (unevenness == least_unevenness)):
                finalists[front.spreads[row] + back.spreads[column]] = float(holds[row, column])
        return _most_even_of_the_best(finalists)

    def _halves(self, length: int, *, is_front: bool) -> dict[int, _Halves]:
        """Return every spread over `length` territories at one end, by the spare armies it uses.

        Any whole spread is a front half and a back half, so pairing these tries them all cheaply.
        """
        chances = self.start if is_front else self.stopped
        halves = {0: _Halves(spreads=[()], chances=chances[np.newaxis])}
        for _ in range(length):
            halves = self._one_longer(halves, is_front=is_front)
        return halves

    def _one_longer(self, halves: dict[int, _Halves], *, is_front: bool) -> dict[int, _Halves]:
        """Return `halves` with one more territory towards the middle, garrisoned in every way.

        A half is the garrisons at one end of the line, filed by the spare armies that they use.
        Growing halves and then pairing them is far quicker than working out every whole spread.
        """
        spreads: defaultdict[int, list[_Spread]] = defaultdict(list)
        chances: defaultdict[int, list[Floats]] = defaultdict(list)
        for extra in range(self.spare + 1):
            garrison = extra + 1
            for used_before, shorter in halves.items():
                used = used_before + extra
                if used > self.spare:
                    continue
                if is_front:
                    spreads[used] += [(*spread, garrison) for spread in shorter.spreads]
                    chances[used].append(self.forwards(shorter.chances, garrison))
                else:
                    spreads[used] += [(garrison, *spread) for spread in shorter.spreads]
                    chances[used].append(self.backwards(shorter.chances, garrison))
        return {used: _Halves(spreads[used], np.vstack(chances[used])) for used in spreads}

    def best_by_climbing(self) -> _Spread:
        """Return the best spread found by climbing from each usual shape, the best shape first.

        It finds a good defence where there are too many spreads to try them all. A climb goes on to
        the first neighbour that is likelier to hold, until none is or the work runs out.
        """
        tried = {shape: self.holds(shape) for shape in self._usual_shapes()}
        cost_of_a_battle = max(self.size / _USUAL_STACK, 1) ** 2
        most_tries = _CLIMBING_BATTLES / self.territories / cost_of_a_battle
        for shape in sorted(tried, key=lambda shape: tried[shape], reverse=True):
            spread: _Spread | None = shape
            while spread:
                spread = self._better_neighbour(spread, tried, most_tries)
        return _most_even_of_the_best(tried)

    def _better_neighbour(
        self, spread: _Spread, tried: dict[_Spread, float], most_tries: float
    ) -> _Spread | None:
        """Return the first neighbour that beats `spread`, adding each one weighed to `tried`.

        It is one step of the climb to a better defence. A neighbour has some armies moved from one
        territory to another, and `tried` has each spread's chance to hold. The answer is None if no
        neighbour is better, or once more than `most_tries` have been tried.
        """
        for neighbour in _neighbours(spread):
            if len(tried) > most_tries:
                return None
            if neighbour not in tried:
                tried[neighbour] = self.holds(neighbour)
            if tried[neighbour] * _TIED_SHARE > tried[spread]:
                return neighbour
        return None

    def _usual_shapes(self) -> Iterator[_Spread]:
        """Yield the even spread, and then thin lines with all the other armies at either end.

        The best defence is usually near one of these, so the climb starts from them.
        """
        yield self.even_spread()
        thickest = min(self.armies // self.territories, _THICKEST_THIN_LINE)
        for garrison in range(1, thickest + 1):
            thin_line = (garrison,) * (self.territories - 1)
            the_rest = self.armies - sum(thin_line)
            yield (*thin_line, the_rest)
            yield (the_rest, *thin_line)


def _neighbours(spread: _Spread) -> Iterator[_Spread]:
    """Yield the spreads made by moving one army, two, half, or enough to swap two garrisons.

    A spread is the garrisons along a line. These are the steps that a climb to a better one tries.
    """
    for source, target in permutations(reversed(range(len(spread))), 2):
        for moved in sorted({1, 2, spread[source] // 2, spread[source] - spread[target]}):
            if 0 < moved < spread[source]:
                neighbour = list(spread)
                neighbour[source] -= moved
                neighbour[target] += moved
                yield tuple(neighbour)


def _unevenness(spread: _Spread) -> int:
    """Return the sum of the garrisons' squares, which is least when they are all alike."""
    return sum(armies**2 for armies in spread)


def _most_even_of_the_best(holds: dict[_Spread, float]) -> _Spread:
    """Return the most even spread of those that tie for the best chance in `holds`.

    Many spreads may be as likely to stop the attack, and this picks the one to advise.
    """
    best = max(holds.values())
    tied = [spread for spread, chance in holds.items() if chance >= best * _TIED_SHARE]
    return min(tied, key=lambda spread: (_unevenness(spread), spread))
