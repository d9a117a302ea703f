"""Proving a plan best, by branch and bound. Sets of territories are bit masks.

The bound on taking a set from somewhere lets each choice of attack depend on the size of the
stack at that moment. No fixed plan can do better, and the best one usually does as well.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import combinations
from typing import Any, TypeVar

import numpy as np

from ..._dice.roll import Floats
from .terrain import Forest, Terrain, Tree, walk, worth_of

_MOST_WORK, _VARYING_WORK = 1.6e6, 5e5
_MOST_TERRITORIES, _MOST_LOOPS = 60, 24
_SMALL_POSITION = 11
_BETTER = 1 + 1e-12

Score = Callable[[Floats], float]
"""The most that the whole plan could achieve, given the worth of the part in hand."""

Option = TypeVar("Option", bound=tuple[Any, ...])
"""A choice, with its bound last."""


def perfected(terrain: Terrain, forest: Forest) -> tuple[Forest, bool]:
    """The best plan that takes what `forest` takes, and whether there was time to prove it.

    In a small position, every other choice of territories to cross is tried too. In a
    large one, those nearest to the choice made are, for as long as the work allows.
    """
    proof = _Proof(terrain, forest)
    with suppress(_OutOfWorkError):
        proof.improve(proof.taken)
        if len(terrain.enemies) <= _SMALL_POSITION:
            others = sorted(terrain.enemies.keys() - terrain.targets)
            for size in range(len(others) + 1):
                for some in combinations(others, size):
                    proof.improve(_mask([*terrain.targets, *some]))
        elif proof.taken != _mask(terrain.targets) and proof.settled:
            proof.vary_crossings()
    # Nothing beats certainty, whatever the size.
    return proof.best, proof.taken in proof.settled or proof.chance * _BETTER > 1


class _OutOfWorkError(Exception):
    pass


class _Proof:
    def __init__(self, terrain: Terrain, forest: Forest) -> None:
        self.terrain, self.deadline = terrain, terrain.work + _MOST_WORK
        self.best, self.chance = forest, terrain.chance(forest)
        self.settled: set[int] = set()
        self.taken = _mask(tree.target for tree in walk(forest.values()))
        self.exits = {source: _mask(exits) for source, exits in terrain.exits.items()}
        # Weak stacks first: they have few choices that are any good.
        self.stacks = sorted(terrain.stacks, key=terrain.stacks.__getitem__)
        self.later_exits = [0] * (len(self.stacks) + 1)
        for index in reversed(range(len(self.stacks))):
            self.later_exits[index] = self.later_exits[index + 1] | self.exits[self.stacks[index]]
        self._reached: dict[tuple[int, int], int] = {}
        self._options: dict[tuple[int, int], tuple[Floats, list[tuple[int, int, int, Floats]]]] = {}
        self._shares: dict[tuple[int, int], tuple[Floats, list[tuple[int, int, Floats]]]] = {}

    def _is_worth_trying(self, territories: int) -> bool:
        """Each loop of borders multiplies the ways round. Past a point, no proof would finish."""
        size = territories.bit_count()
        borders = sum((self.exits[one] & territories).bit_count() for one in _members(territories))
        return size <= _SMALL_POSITION or (
            size <= _MOST_TERRITORIES and borders / 2 - size <= _MOST_LOOPS
        )

    def improve(self, territories: int) -> None:
        """Replace the best plan with any better one that takes just `territories`."""
        if territories in self.settled or not self._is_worth_trying(territories):
            return
        walkable = self._reach(self.later_exits[0], territories) == territories
        if walkable and self.chance * _BETTER <= 1:
            for forest in self._forests(0, territories, lambda chances: float(chances[-1])):
                self.best, self.chance, self.taken = (
                    forest,
                    self.terrain.chance(forest),
                    territories,
                )
        self.settled.add(territories)

    def vary_crossings(self) -> None:
        """Cross one territory more, one fewer, or another in place of one, while that helps."""
        self.deadline = min(self.deadline, self.terrain.work + _VARYING_WORK)
        start = None
        while start != self.taken:
            start = self.taken
            crossed = _members(start & ~_mask(self.terrain.targets))
            others = [1 << one for one in self.terrain.enemies if not start >> one & 1]
            for fewer in (start, *(start ^ 1 << one for one in crossed)):
                for more in (0, *others):
                    self.improve(fewer | more)

    def _forests(self, index: int, todo: int, score: Score) -> Iterator[Forest]:
        """Promising plans in which the stacks from `index` on take `todo`."""
        if not todo:
            yield {}
            return
        stack, terrain = self.stacks[index], self.terrain
        shares = self._shares_of(index, todo)[1]
        for mine, theirs, _ in self._promising(shares, score):
            if not mine:
                yield from self._forests(index + 1, theirs, score)
                continue
            rest = self._shares_of(index + 1, theirs)[0] if theirs else None

            def with_rest(worth: Floats, rest: Floats | None = rest) -> float:
                return score(terrain.together(terrain.reinforced(stack, worth), rest))

            for tree in self._trees(self.exits[stack], mine, with_rest):
                assert tree

                def with_tree(others: Floats, worth: Floats = tree.worth) -> float:
                    return score(terrain.together(terrain.reinforced(stack, worth), others))

                for others in self._forests(index + 1, theirs, with_tree):
                    yield {stack: tree} | others

    def _trees(self, exits: int, todo: int, score: Score) -> Iterator[Tree | None]:
        """Promising trees that take `todo` from a territory with these `exits`."""
        if not todo:
            yield None
            return
        attack = self.terrain.attack
        for target, ahead, behind, _ in self._promising(self._options_of(exits, todo)[1], score):
            rest = self._bound(exits, behind)

            def with_rest(worth: Floats, target: int = target, rest: Floats | None = rest) -> float:
                return score(attack(target, worth, rest))

            for onward in self._trees(self.exits[target], ahead, with_rest):

                def with_onward(
                    worth: Floats, target: int = target, onward: Tree | None = onward
                ) -> float:
                    return score(attack(target, worth_of(onward), worth))

                for then in self._trees(exits, behind, with_onward):
                    yield Tree(
                        target, onward, then, attack(target, worth_of(onward), worth_of(then))
                    )

    def _promising(self, options: list[Option], score: Score) -> Iterator[Option]:
        """Best bound first, for as long as the bound beats the best plan so far."""
        self._spend(len(options))
        bounds = [score(option[-1]) for option in options]
        for index in sorted(range(len(options)), key=bounds.__getitem__, reverse=True):
            if bounds[index] <= self.chance * _BETTER:
                return
            yield options[index]

    def _bound(self, exits: int, todo: int) -> Floats | None:
        return self._options_of(exits, todo)[0] if todo else None

    def _options_of(
        self, exits: int, todo: int
    ) -> tuple[Floats, list[tuple[int, int, int, Floats]]]:
        """The bound on taking `todo`, and each first attack with what it leaves to either side."""
        key = exits & todo, todo
        if key not in self._options:
            options = []
            for target in _members(exits & todo):
                onward_exits = self.exits[target]
                for ahead, behind in self._splits(onward_exits, exits, todo ^ 1 << target):
                    bounds = self._bound(onward_exits, ahead), self._bound(exits, behind)
                    options.append((target, ahead, behind, self.terrain.attack(target, *bounds)))
            self._options[key] = np.maximum.reduce([option[-1] for option in options]), options
        return self._options[key]

    def _shares_of(self, index: int, todo: int) -> tuple[Floats, list[tuple[int, int, Floats]]]:
        """The bound for the stacks from `index` on, and each share that the first might take."""
        if (index, todo) not in self._shares:
            stack, terrain = self.stacks[index], self.terrain
            shares: list[tuple[int, int, Floats]] = []
            for mine, theirs in self._splits(self.exits[stack], self.later_exits[index + 1], todo):
                if not mine:
                    shares.append((mine, theirs, self._shares_of(index + 1, theirs)[0]))
                elif mine.bit_count() < terrain.stacks[stack] + terrain.reinforce:
                    own = terrain.reinforced(stack, self._options_of(self.exits[stack], mine)[0])
                    if own.max() > self.chance * _BETTER:
                        rest = self._shares_of(index + 1, theirs)[0] if theirs else None
                        shares.append((mine, theirs, terrain.together(own, rest)))
            bounds = [np.zeros(terrain.reinforce + 1), *(share[-1] for share in shares)]
            self._shares[index, todo] = np.maximum.reduce(bounds), shares
        return self._shares[index, todo]

    def _splits(self, exits: int, other_exits: int, todo: int) -> Iterator[tuple[int, int]]:
        """Each way to part `todo` in two, so that each part can be walked from its own exits."""
        pending = [(0, 0, exits, 0)]
        while pending:
            self._spend(3)
            mine, added, frontier, barred = pending.pop()
            # Whatever the other side can no longer reach must be mine.
            theirs = self._reach(other_exits, todo & ~(mine | added))
            if barred & ~theirs:
                continue
            for territory in _members(todo & ~theirs & ~mine):
                frontier |= self.exits[territory]
            mine = todo & ~theirs
            yield mine, theirs
            for territory in _members(frontier & theirs & ~barred):
                pending.append((mine, 1 << territory, frontier, barred))
                barred |= 1 << territory

    def _reach(self, exits: int, within: int) -> int:
        key = exits & within, within
        if key not in self._reached:
            self._spend(within.bit_count() / 3)
            reached = fresh = key[0]
            while fresh:
                beyond = 0
                for territory in _members(fresh):
                    beyond |= self.exits[territory]
                fresh = beyond & within & ~reached
                reached |= fresh
            self._reached[key] = reached
        return self._reached[key]

    def _spend(self, work: float) -> None:
        self.terrain.work += work
        if self.terrain.work > self.deadline:
            raise _OutOfWorkError


def _mask(territories: Iterable[int]) -> int:
    return sum(1 << territory for territory in territories)


def _members(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        mask ^= lowest
        yield lowest.bit_length() - 1
