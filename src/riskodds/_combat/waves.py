"""What each stack of an assault does to the defenders, as small matrices.

A *state* is a row: a 1, the mean armies lost and killed so far, the chance that the territory has
fallen, and then the chance of each count of defenders in a *window*. The window depends on which
stacks are done, and not on their order. One more battle is a product with a matrix.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from itertools import combinations

import numpy as np

from .._dice.roll import Floats, Ints
from .engine import Battles, DiceModel, Plane, backwards
from .tactics import Tactics

Stacks = tuple[int, ...]
"""Sizes of stacks, each of two or more. Where their order does not count, the largest is first."""

_ONE, LOST, KILLED, WON, _WINDOW = range(5)
START = np.eye(_WINDOW)[_ONE]
"""The state before any battle. Its window is empty, since the 1 stands for the full garrison."""

_BATTLES_AT_ONCE, _CELLS_AT_ONCE = 32, 2_500_000


class Waves(ABC):
    """The battles of some stacks against up to `defenders`."""

    def __init__(self, model: DiceModel, defenders: int) -> None:
        self._plane, self._defenders, self._roll_by_roll = (
            model.plane,
            defenders,
            model.roll_by_roll,
        )

    @abstractmethod
    def width(self, done: Stacks) -> int:
        """The length of a state once these stacks have fought."""

    @abstractmethod
    def step(self, done: Stacks, stack: int) -> Floats:
        """The matrix from a state after `done` to the state after `stack` has fought too."""

    def prospect(self, order: Stacks, state: Floats) -> tuple[bool, bool]:
        """Whether an order that ends in `state` can win, and can fail, however rarely."""
        if not self._roll_by_roll:
            return bool(state[WON]), bool(state[_WINDOW:].any())
        if self._plane.is_open:
            return True, self._defenders > 0
        # By the defenders that the earlier stacks leave: whether the rest can win, and can fail.
        can = np.array([(1.0, 0.0)] + [(0.0, 1.0)] * self._defenders)
        for stack in reversed(order):
            ends = np.tile(can, (stack + 1, 1, 1))
            can = backwards(self._plane, ends, lambda mean, _: mean > 0)[stack]
        can_win, can_fail = can[self._defenders]
        return bool(can_win), bool(can_fail)


def waves_of(model: DiceModel, stacks: Stacks, defenders: int) -> Waves:
    kills_add_up = model.roll_by_roll and not model.plane.chooses
    return (_Rolled if kills_add_up else _Listed)(model, stacks, defenders)


def groups(stacks: Stacks, size: int) -> list[Stacks]:
    """Each distinct choice of so many."""
    return list(dict.fromkeys(combinations(stacks, size)))


def more(stacks: Stacks, stack: int) -> Stacks:
    return tuple(sorted((*stacks, stack), reverse=True))


def less(stacks: Stacks, gone: Iterable[int]) -> Stacks:
    rest = list(stacks)
    for stack in gone:
        rest.remove(stack)
    return tuple(rest)


class _Rolled(Waves):
    """While the defenders throw all their dice, kills just add up, in whatever order they come.

    So the window is only the few counts that are short of dice. The 1 stands for the chances of
    all the larger counts, which every order of the same stacks shares.
    """

    def __init__(self, model: DiceModel, stacks: Stacks, defenders: int) -> None:
        super().__init__(model, defenders)
        self._edge = edge = model.plane.defender_edge
        size = max(defenders + 1, edge)
        self._results, self._kills = _results_of(model.plane, stacks, size), dict[int, Floats]()
        for stack, results in self._results.items():
            results[:, 0], results[:, 1] = stack - results[:, 0], range(size) - results[:, 1]
            ends = model.endings(model.start(stack, defenders))
            self._kills[stack] = np.bincount(defenders - ends.defenders, ends.chances).astype(float)
        self._shared: dict[Stacks, Floats] = {(): np.eye(1, size, defenders)[0]}
        for fought in range(1, len(stacks)):
            self._shared |= {done: self._shared_after(done) for done in groups(stacks, fought)}

    def width(self, done: Stacks) -> int:
        return _WINDOW + (self._edge - 1 if done else 0)

    def step(self, done: Stacks, stack: int) -> Floats:
        results = self._results[stack]
        matrix = _keeping_totals(self.width(done), self.width((stack,)))
        matrix[_ONE, LOST:] = self._shared[done] @ results
        matrix[_WINDOW:, LOST:] = results[1 : 1 + len(matrix) - _WINDOW]
        return matrix

    def _shared_after(self, done: Stacks) -> Floats:
        """The chance of each count of defenders that the 1 stands for."""
        kills = self._kills[done[-1]]
        left = np.convolve(self._shared[done[:-1]], kills[::-1])[len(kills) - 1 :]
        left[: self._edge] = 0
        return left


def _results_of(plane: Plane, stacks: Stacks, size: int) -> dict[int, Floats]:
    """By stack and defenders: the mean armies left, and the chance of each count below the edge.

    The whole grid may not fit in memory, so it is made a slab of stacks at a time.
    """
    edge, carried = plane.defender_edge, plane.attacker_edge + plane.full_roll.pairs
    # Here no roll is made in the rows that are carried over from the slab before.
    later = Plane(plane.cups, Tactics(attack_while=f"{carried}+"))
    results: dict[int, Floats] = {}
    first, behind = 0, None
    while first + carried <= max(stacks, default=0) or behind is None:
        rows = min(max(stacks, default=1) + 1 - first, max(_CELLS_AT_ONCE // size, 2 * carried))
        grid = np.zeros((rows, size, 2 + edge))
        grid[..., 0], grid[..., 1] = np.arange(first, first + rows)[:, None], np.arange(size)
        grid[:, :edge, 2:] = np.eye(edge)
        if behind is not None:
            grid[:carried] = behind
        backwards(plane if behind is None else later, grid)
        results |= {
            stack: grid[stack - first].copy() for stack in stacks if first <= stack < first + rows
        }
        first, behind = first + rows - carried, grid[-carried:].copy()
    return results


class _Attacks:
    """One stack's battle against each count of defenders.

    `totals` has a row for each: the means lost and killed, and the chance of winning.
    """

    def __init__(self, battles: Battles, stack: int) -> None:
        counts = np.arange(battles.defenders + 1)
        self.totals, failures = np.zeros((len(counts), 3)), []
        for held in np.array_split(counts, 1 + len(counts) // _BATTLES_AT_ONCE):
            attackers, left, chances = battles.endings(np.full_like(held, stack), held)
            self.totals[held] = chances @ np.stack([stack - attackers, -left, left == 0], axis=1)
            rows, ends = ((chances > 0) & (left > 0)).nonzero()
            failures.append((held[rows], left[ends], chances[rows, ends]))
        self.totals[:, 1] += counts
        self._held, self._left, self._chances = map(np.concatenate, zip(*failures, strict=True))

    def failures(self, held: range) -> tuple[Ints, Ints, Floats]:
        """Each way to fail against these counts: the defenders before and after, and its chance."""
        wanted = slice(*self._held.searchsorted([held.start, held.stop]))
        return self._held[wanted], self._left[wanted], self._chances[wanted]


class _Listed(Waves):
    """The window is every count of defenders that may be left, of which a blitz has few."""

    def __init__(self, model: DiceModel, stacks: Stacks, defenders: int) -> None:
        super().__init__(model, defenders)
        battles = model.battles_of_any_size(max(stacks, default=1) + 1, defenders)
        self._attacks = {stack: _Attacks(battles, stack) for stack in set(stacks)}
        self._left: dict[Stacks, range] = {(): range(defenders, defenders + 1)}
        for size in range(1, len(stacks) + 1):
            self._left |= {done: self._window(done) for done in groups(stacks, size)}

    def width(self, done: Stacks) -> int:
        return _WINDOW + (len(self._left[done]) if done else 0)

    def step(self, done: Stacks, stack: int) -> Floats:
        attacks, after = self._attacks[stack], more(done, stack)
        rows, columns = self._left[done], self._left[after]
        matrix = _keeping_totals(self.width(done), self.width(after))
        fought = matrix[_WINDOW:] if done else matrix[:LOST]
        fought[:, LOST:_WINDOW] = attacks.totals[rows.start : rows.stop]
        held, left, chances = attacks.failures(rows)
        fought[held - rows.start, left + (_WINDOW - columns.start)] = chances
        return matrix

    def _window(self, done: Stacks) -> range:
        ways = (self._attacks[last].failures(self._left[less(done, [last])]) for last in set(done))
        left = np.concatenate([after for _, after, _ in ways])
        return range(left.min(), left.max() + 1) if left.size else range(0)


def _keeping_totals(before: int, after: int) -> Floats:
    matrix = np.zeros((before, after))
    matrix[:_WINDOW, :_WINDOW] = np.eye(_WINDOW)
    return matrix
