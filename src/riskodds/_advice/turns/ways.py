"""Every way that some strikes can have gone, kept small.

Territories whose states depend on each other form a *group*, with a row for each way that they can
stand. Groups join only when a strike links them, and keep only what a later strike still reads.
"""

from collections.abc import Collection, Mapping
from functools import reduce
from typing import NamedTuple

import numpy as np

from ..._combat.engine import Mask
from ..._dice.roll import Floats, Ints
from ..budget import Budget, OutOfWorkError
from .plays import Strike
from .task import Task

_FEW, _FAINT = 3_000, 1e-17
"""Where a step makes more than a few rows, it drops those fainter than this."""

_MOST_ROWS = 2_000_000
"""In one step. It bounds the memory, and keeps what a step drops under 1e-10."""


class _Group(NamedTuple):
    """`states[i]` are those of `territories[i]`. `weights` are chances, and weighted losses."""

    territories: list[int]
    states: Ints
    weights: Floats

    def of(self, territory: int) -> Ints:
        states: Ints = self.states[self.territories.index(territory)]
        return states

    def where(self, rows: Mask | Ints) -> "_Group":
        return _Group(self.territories, self.states[:, rows], self.weights[:, rows])


class Ways:
    """`worths` are those of the territories that must be held. `won` is the weight retired."""

    def __init__(
        self, task: Task, start: Mapping[int, int], worths: Mapping[int, Floats], budget: Budget
    ) -> None:
        self._task, self._start, self._worths, self._budget = task, start, worths, budget
        self._groups: list[_Group] = []
        self.won, self.can_fail = np.zeros(2), False

    def total(self) -> Floats:
        """The weight of the ways still under way."""
        return reduce(both, (one.weights.sum(axis=1) for one in self._groups), np.array([1.0, 0]))

    def fight(self, strike: Strike) -> None:
        whole = self._take(strike[:2])
        fights = (whole.of(strike.source) > 1) & (whole.of(strike.target) <= 0)
        if fights.any():
            idle, fought = whole.where(~fights), self._fought(whole.where(fights), strike)
            parts = zip(idle[1:], fought[1:], strict=True)
            whole = _Group(whole.territories, *(np.concatenate(part, axis=1) for part in parts))
        self._groups.append(whole)

    def retire(self, territories: Collection[int]) -> None:
        """Count the ways in which the player holds all of these as won, and go on with the rest."""
        group = self._take(territories)
        states = group.states[[group.territories.index(at) for at in territories]]
        met = np.count_nonzero(states <= 0, axis=0) == 0
        self.won = self.won + both(self.total(), group.weights[:, met].sum(axis=1))
        self._groups.append(group.where(~met))
        self._budget.require(30 + 5 * len(self._groups))

    def narrow(self, territory: int, later: list[Strike]) -> None:
        """Forget all about its group that the `later` strikes do not read, and merge equal rows."""
        group = self._take([territory])
        sources, targets = ({strike[end] for strike in later} for end in (0, 1))
        live = [at for at in group.territories if at in sources or at in targets]
        for at in group.territories:
            if at in self._worths and at not in targets:
                group = self._valued(group, at, is_final=at not in live)
        for at in live:
            states, aims = group.of(at), [strike.target for strike in later if strike.source == at]
            if at not in targets:  # An enemy's territory can no more attack than one army can.
                np.maximum(states, 1, out=states)
            one_will_do = at not in self._worths or self._worths[at][0, 1] == 1
            if one_will_do and all(aim in live for aim in aims):
                states[reduce(np.logical_and, (group.of(one) > 0 for one in [at, *aims]))] = 1
        kept = group.states[[group.territories.index(at) for at in live]]
        self._budget.require(50 + 15 * len(live) + kept.shape[1] * (0.04 + 0.01 * len(live)))
        firsts, same = _distinct(kept)
        weights = np.array([np.bincount(same, part, len(firsts)) for part in group.weights], float)
        self._groups.append(_Group(live, kept[:, firsts], weights))

    def _fought(self, group: _Group, strike: Strike) -> _Group:
        source, target = map(group.territories.index, strike[:2])
        attackers, defenders = group.states[source], -group.states[target]
        firsts, battle = _distinct(np.array([attackers, defenders]))
        endings = int(attackers.max() + defenders.max())
        self._allow(len(battle) * endings, 90 + endings * (len(battle) / 100 + len(firsts) / 25))
        left, held, chances = self._task.battles(strike).endings(
            attackers[firsts], defenders[firsts]
        )
        joint = chances[battle] * group.weights[0][:, None]
        if joint.size > _FEW and ((joint > 0) & (joint < _FAINT)).any():
            joint[joint < _FAINT], self.can_fail = 0, True
        rows, ends = joint.nonzero()
        self._budget.require(len(rows) * (0.05 + 0.01 * len(group.territories)))
        left, held = left[ends], held[ends]
        moved = self._task.moved_in(strike)[left] * (held == 0)
        states = group.states[:, rows]
        weights = group.weights[:, rows] * chances[battle[rows], ends]
        weights[1] += weights[0] * (states[source] - left)
        states[source], states[target] = left - moved, moved - held
        return _Group(group.territories, states, weights)

    def _valued(self, group: _Group, territory: int, *, is_final: bool) -> _Group:
        """Less the rows in which it is too late to take it; times its worth, if it `is_final`."""
        is_held = group.of(territory) > 0
        if not is_held.all():
            group, self.can_fail = group.where(is_held), True
        if not is_final:
            return group
        worth = self._worths[territory][:, group.of(territory)]
        self.can_fail |= bool(worth[2].any())
        return group._replace(weights=both(group.weights, worth))

    def _take(self, territories: Collection[int]) -> _Group:
        """One group that holds all of these. The caller puts it back."""
        parts = [one for one in self._groups if any(at in one.territories for at in territories)]
        self._groups = [one for one in self._groups if all(one is not part for part in parts)]
        fresh = [at for at in territories if all(at not in part.territories for part in parts)]
        if fresh or not parts:
            states = np.array([self._start[at] for at in fresh], np.int64)[:, None]
            parts.append(_Group(fresh, states, np.array([[1.0], [0]])))
        return reduce(self._joined, parts)

    def _joined(self, one: _Group, other: _Group) -> _Group:
        sizes = one.weights.shape[1], other.weights.shape[1]
        self._allow(sizes[0] * sizes[1], 30 + sizes[0] * sizes[1] / 20)
        rows = np.indices(sizes).reshape(2, -1)
        one, other = one.where(rows[0]), other.where(rows[1])
        states = np.concatenate([one.states, other.states])
        return _Group(one.territories + other.territories, states, both(one.weights, other.weights))

    def _allow(self, rows: int, work: float) -> None:
        if rows > _MOST_ROWS:
            raise OutOfWorkError
        self._budget.require(work)


def both(one: Floats, other: Floats) -> Floats:
    """The weight of two independent things happening: chances multiply, and losses add."""
    return np.array([one[0] * other[0], one[0] * other[1] + one[1] * other[0]])


def _distinct(states: Ints) -> tuple[Ints, Ints]:
    """One row of each kind, and the kind of every row."""
    keys, kinds = np.zeros(states.shape[1], np.int64), 1
    for column in states if states.size else ():
        low = int(column.min())
        width = int(column.max()) - low + 1
        if kinds * width > 2**62:
            keys, kinds = np.unique(keys, return_inverse=True)[1].astype(np.int64), len(keys)
        keys, kinds = keys * width + (column - low), kinds * width
    if kinds > 16 * len(keys) + 1_000:
        _, firsts, same = np.unique(keys, return_index=True, return_inverse=True)
        return firsts, same
    # So few kinds are quicker to tick off than to sort.
    rows = np.full(kinds, -1)
    rows[keys] = np.arange(len(keys))
    is_seen = rows >= 0
    return rows[is_seen], (is_seen.cumsum() - 1)[keys]
