"""Every way that some orders can have gone, kept small.

Territories whose states depend on each other form a *group*, with a row for each way that they can
stand. Groups join only when an order links them, and keep only what a later order still reads.
"""

from collections.abc import Collection, Mapping, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from .._combat.engine import Battles, Mask
from .._dice.roll import Floats, Ints
from .field import Field
from .plays import BLITZ, WARY, WHILE_STRONG, Order

_FEW, _FAINT = 3_000, 1e-17
"""Where a step makes more than a few rows, it drops those fainter than this."""

_MOST_AT_ONCE = 2_000_000
"""Rows in one step. It bounds the memory, and keeps what a step drops under 1e-10."""

_SURELY_KEPT = 25
"""In a battle of so few armies in all, no ending is too rare for a double to hold."""


class TooManyWaysError(Exception):
    """A play can go in too many ways for its chance to be worked out."""


class Added(NamedTuple):
    """A trade's armies, placed on one territory, which is both `source` and `target`."""

    source: int
    target: int
    armies: int


Step = Order | Added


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
        self,
        field: Field,
        start: Mapping[int, int],
        worths: Mapping[int, Floats],
        size: int,
        most_rows: int,
    ) -> None:
        self._field, self._start, self._worths, self._size = field, start, worths, size
        self._rows_left = most_rows
        self._groups: list[_Group] = []
        self.won, self.can_fail = np.zeros(2), False

    def total(self) -> Floats:
        """The weight of the ways still under way."""
        return reduce(both, (one.weights.sum(axis=1) for one in self._groups), np.array([1.0, 0]))

    def is_going_on(self) -> bool:
        """Whether there is any such way, however faint."""
        return all(one.weights.size for one in self._groups)

    def make(self, step: Step, stop_at: int) -> None:
        """A wary order is not made with `stop_at` armies or fewer."""
        whole = self._take(step[:2])
        attackers, defenders = whole.of(step.source), whole.of(step.target)
        if isinstance(step, Added):
            attackers += step.armies * (attackers > 0)
        elif (
            fights := (attackers > (stop_at if step.manner is WARY else 1)) & (defenders <= 0)
        ).any():
            reserve = (stop_at - WHILE_STRONG) * (step.manner is WARY)
            idle, fought = whole.where(~fights), self._fought(whole.where(fights), step, reserve)
            states = np.hstack([idle.states, fought.states])
            whole = _Group(whole.territories, states, np.hstack([idle.weights, fought.weights]))
        self._groups.append(whole)

    def retire(self, territories: Collection[int]) -> None:
        """Count the ways in which the player holds all of these as won, and go on with the rest."""
        group = self._take(territories)
        states = group.states[[group.territories.index(at) for at in territories]]
        is_met = np.asarray((states > 0).all(axis=0))
        self.won = self.won + both(self.total(), group.weights[:, is_met].sum(axis=1))
        self._groups.append(group.where(~is_met))

    def narrow(self, territory: int, later: Sequence[Step]) -> None:
        """Forget all about its group that the `later` steps do not read, and merge equal rows."""
        group = self._take([territory])
        sources = {step.source for step in later}
        targets = {step.target for step in later if isinstance(step, Order)}
        live = [at for at in group.territories if at in sources or at in targets]
        for at in group.territories:
            if at in self._worths and at not in targets:
                group = self._valued(group, at, is_final=at not in live)
        for at in live:
            states = group.of(at)
            if at not in targets:  # An enemy's territory can no more attack than one army can.
                np.maximum(states, 1, out=states)
            aims = [step.target for step in later if step.source == at and isinstance(step, Order)]
            one_will_do = at not in self._worths or self._worths[at][0, 1] == 1
            if one_will_do and all(aim in live for aim in aims):
                # With nothing left to attack, it does not matter how many stand there.
                states[reduce(np.logical_and, (group.of(one) > 0 for one in [at, *aims]))] = 1
        kept = group.states[[group.territories.index(at) for at in live]]
        firsts, same = _distinct(kept)
        weights = np.array([np.bincount(same, part, len(firsts)) for part in group.weights], float)
        self._groups.append(_Group(live, kept[:, firsts], weights))

    def _fought(self, group: _Group, order: Order, reserve: int) -> _Group:
        source, target = map(group.territories.index, order[:2])
        attackers, defenders = group.states[source] - reserve, -group.states[target]
        firsts, battle = _distinct(np.array([attackers, defenders]))
        most = int(attackers.max()), int(defenders.max())
        self._allow(len(battle) * _likely_endings(attackers, defenders))
        garrison = self._field.enemies[order.target]
        battles = self._field.battles(order.target, order.manner, self._size, garrison)
        left, held, chances = battles.endings(attackers[firsts], defenders[firsts])
        self.can_fail |= can_lose_the_rarest(battles, order, *most)
        is_kept = chances[battle] > 0
        if is_kept.size > _FEW:
            is_faint = is_kept & (chances[battle] * group.weights[0][:, None] < _FAINT)
            is_kept, self.can_fail = is_kept & ~is_faint, self.can_fail or bool(is_faint.any())
        rows, ends = is_kept.nonzero()
        left, held = left[ends] + reserve, held[ends]
        moved = order.moved_in(left, self._field.dice[order.target]) * (held == 0)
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
        fresh = [
            at for at in dict.fromkeys(territories) if all(at not in p.territories for p in parts)
        ]
        if fresh or not parts:
            states = np.array([self._start[at] for at in fresh], np.int64)[:, None]
            parts.append(_Group(fresh, states, np.array([[1.0], [0]])))
        return reduce(self._joined, parts)

    def _joined(self, one: _Group, other: _Group) -> _Group:
        sizes = one.weights.shape[1], other.weights.shape[1]
        self._allow(sizes[0] * sizes[1])
        rows = np.indices(sizes).reshape(2, -1)
        one, other = one.where(rows[0]), other.where(rows[1])
        states = np.concatenate([one.states, other.states])
        return _Group(one.territories + other.territories, states, both(one.weights, other.weights))

    def _allow(self, rows: int) -> None:
        self._rows_left -= rows
        if rows > _MOST_AT_ONCE or self._rows_left < 0:
            raise TooManyWaysError


def both(one: Floats, other: Floats) -> Floats:
    """The weight of two independent things happening: chances multiply, and losses add."""
    return np.array([one[0] * other[0], one[0] * other[1] + one[1] * other[0]])


def can_lose_the_rarest(battles: Battles, order: Order, attackers: int, defenders: int) -> bool:
    """Whether a battle may have a bad ending so rare that it was not kept. A blitz has none."""
    rolls = battles.plane.all_rolls
    if (
        order.manner is BLITZ
        or not defenders
        or all(roll.counts[0] == roll.throws for roll in rolls)
    ):
        return False
    return attackers + defenders > _SURELY_KEPT * (8 if battles.plane.is_open else 1)


def _likely_endings(attackers: Ints, defenders: Ints) -> int:
    """About how many endings these battles have between them."""
    every = int(attackers.max() + defenders.max())
    apart = int(np.ptp(attackers) + np.ptp(defenders))
    # In a large battle, all but some twenty standard deviations of them are left out.
    return min(every, apart + 500 + round(25 * min(attackers.max(), defenders.max()) ** 0.5))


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
