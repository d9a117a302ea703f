"""Proving a plan best, by branch and bound. Sets of territories are bit masks.

todo    The territories that the part of the plan in hand must take.
exits   The territories that can be attacked from somewhere.
share   How `todo` is parted between one stack (*mine*) and the stacks after it (*theirs*).
option  A first attack, and how it parts the rest: *ahead* for those who move in, and *behind* for
        those who stay.
bound   A worth in which each choice of attack may depend on the size of the stack at that moment.
        No fixed plan can do better, and the best one usually does as well.

Bounds are worked out once for each set. Plans are then built best bound first, and a choice is
dropped once its bound, set in the plan around it, does not beat the best plan so far.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache, partial, reduce
from itertools import combinations
from operator import or_
from typing import NamedTuple, TypeVar

import numpy as np

from ..._dice.roll import Floats
from .budget import Budget, OutOfWorkError
from .proof_board import Forest, ProofBoard, Tree, walk, worth_of

_MOST_STEPS, _VARYING_STEPS = 200_000, 60_000
"""A step is one attack worked out, or one way to part the territories tried."""
_USUAL_STACK = 80
"""With larger stacks than this each step takes longer, so there are fewer."""
_MOST_TERRITORIES, _MOST_LOOPS = 60, 24
SMALL_POSITION = 11
_BETTER = 1 + 1e-12

Score = Callable[[Floats], float]
"""The most that the whole plan could achieve, given the worth of the part in hand."""


class _Share(NamedTuple):
    mine: int
    theirs: int
    bound: Floats


class _Option(NamedTuple):
    target: int
    ahead: int
    behind: int
    bound: Floats


Choice = TypeVar("Choice", _Share, _Option)


def perfected(board: ProofBoard, forest: Forest) -> tuple[Forest, bool]:
    """The best plan that takes what `forest` takes, and whether there was time to prove it.

    In a small position, every other choice of territories to cross is tried too. In a
    large one, those nearest to the choice made are, for as long as the work allows.
    """
    proof = _Proof(board, forest, Budget(_MOST_STEPS / max(board.size / _USUAL_STACK, 1) ** 2))
    with suppress(OutOfWorkError):
        proof.improve(proof.taken)
        if len(board.enemies) <= SMALL_POSITION:
            others = sorted(board.enemies.keys() - board.targets)
            for size in range(len(others) + 1):
                for some in combinations(others, size):
                    proof.improve(_mask([*board.targets, *some]))
        elif proof.taken != _mask(board.targets) and proof.settled:
            proof.vary_crossings()
    # Nothing beats certainty, whatever the size.
    return proof.best, proof.taken in proof.settled or proof.chance * _BETTER > 1


class _Proof:
    def __init__(self, board: ProofBoard, forest: Forest, budget: Budget) -> None:
        self.board, self.budget = board, budget
        self.best, self.chance = forest, board.chance(forest)
        self.settled: set[int] = set()
        self.taken = _mask(tree.target for tree in walk(forest.values()))
        self.exits = {source: _mask(exits) for source, exits in board.exits.items()}
        # Weak stacks first: they have few choices that are any good.
        self.stacks = sorted(board.stacks, key=board.stacks.__getitem__)
        self.later_exits = [0] * (len(self.stacks) + 1)
        for index in reversed(range(len(self.stacks))):
            self.later_exits[index] = self.later_exits[index + 1] | self.exits[self.stacks[index]]
        self._exits_of: dict[int, int] = {}
        self._reached: dict[tuple[int, int], int] = {}
        self._options: dict[tuple[int, int], tuple[Floats, list[_Option]]] = {}
        self._shares: dict[tuple[int, int], tuple[Floats, list[_Share]]] = {}

    def _is_worth_trying(self, territories: int) -> bool:
        """Each loop of borders multiplies the ways round. Past a point, no proof would finish."""
        size = territories.bit_count()
        borders = sum((self.exits[one] & territories).bit_count() for one in _members(territories))
        return size <= SMALL_POSITION or (
            size <= _MOST_TERRITORIES and borders / 2 - size <= _MOST_LOOPS
        )

    def improve(self, territories: int) -> None:
        """Replace the best plan with any better one that takes just `territories`."""
        self.budget.step()
        if territories in self.settled or not self._is_worth_trying(territories):
            return
        walkable = self._reach(self.later_exits[0], territories) == territories
        if walkable and self.chance * _BETTER <= 1:
            for forest in self._forests(0, territories, lambda chances: float(chances[-1])):
                self.best, self.taken = forest, territories
                self.chance = self.board.chance(forest)
        self.settled.add(territories)

    def vary_crossings(self) -> None:
        """Cross one territory more, one fewer, or another in place of one, while that helps."""
        self.budget.left = min(self.budget.left, _VARYING_STEPS)
        start = None
        while start != self.taken:
            start = self.taken
            crossed = _members(start & ~_mask(self.board.targets))
            others = [1 << one for one in self.board.enemies if not start >> one & 1]
            for fewer in (start, *(start ^ 1 << one for one in crossed)):
                for more in (0, *others):
                    self.improve(fewer | more)

    def _forests(self, index: int, todo: int, score: Score) -> Iterator[Forest]:
        """Promising plans in which the stacks from `index` on take `todo`."""
        if not todo:
            yield {}
            return
        stack = self.stacks[index]
        for mine, theirs, _ in self._promising(self._shares_of(index, todo)[1], score):
            if not mine:
                yield from self._forests(index + 1, theirs, score)
                continue

            def plan_with(worth: Floats, others: Floats | None) -> float:
                return score(self.board.together(self.board.reinforced(stack, worth), others))

            at_best = partial(plan_with, others=self._others_bound(index + 1, theirs))
            for tree in filter(None, self._trees(self.exits[stack], mine, at_best)):
                for others in self._forests(index + 1, theirs, partial(plan_with, tree.worth)):
                    yield {stack: tree} | others

    def _trees(self, exits: int, todo: int, score: Score) -> Iterator[Tree | None]:
        """Promising trees that take `todo` from a territory with these `exits`."""
        if not todo:
            yield None
            return

        def plan_with(target: int, onward: Floats | None, then: Floats | None) -> float:
            return score(self._attack(target, onward, then))

        for target, ahead, behind, _ in self._promising(self._options_of(exits, todo)[1], score):
            at_best = partial(plan_with, target, then=self._bound(exits, behind))
            for onward in self._trees(self.exits[target], ahead, at_best):
                so_far = partial(plan_with, target, worth_of(onward))
                for then in self._trees(exits, behind, so_far):
                    worth = self._attack(target, worth_of(onward), worth_of(then))
                    yield Tree(target, onward, then, worth)

    def _promising(self, choices: list[Choice], score: Score) -> Iterator[Choice]:
        """Best bound first, for as long as the bound beats the best plan so far."""
        bounds = [score(choice.bound) for choice in choices]
        for index in sorted(range(len(choices)), key=bounds.__getitem__, reverse=True):
            if bounds[index] <= self.chance * _BETTER:
                return
            yield choices[index]

    def _bound(self, exits: int, todo: int) -> Floats | None:
        return self._options_of(exits, todo)[0] if todo else None

    def _others_bound(self, index: int, todo: int) -> Floats | None:
        return self._shares_of(index, todo)[0] if todo else None

    def _options_of(self, exits: int, todo: int) -> tuple[Floats, list[_Option]]:
        """The bound on taking `todo` from these `exits`, and each option."""
        key = exits & todo, todo
        if key not in self._options:
            options = []
            for target in _members(exits & todo):
                onward_exits = self.exits[target]
                for ahead, behind in self._splits(onward_exits, exits, todo ^ 1 << target):
                    bounds = self._bound(onward_exits, ahead), self._bound(exits, behind)
                    options.append(_Option(target, ahead, behind, self._attack(target, *bounds)))
            self._options[key] = reduce(np.maximum, [option.bound for option in options]), options
        return self._options[key]

    def _shares_of(self, index: int, todo: int) -> tuple[Floats, list[_Share]]:
        """The bound for the stacks from `index` on, and each share that the first might take."""
        if (index, todo) not in self._shares:
            stack, board = self.stacks[index], self.board
            shares = []
            for mine, theirs in self._splits(self.exits[stack], self.later_exits[index + 1], todo):
                if not mine:
                    shares.append(_Share(mine, theirs, self._shares_of(index + 1, theirs)[0]))
                elif mine.bit_count() < board.stacks[stack] + board.reinforce:
                    own = board.reinforced(stack, self._options_of(self.exits[stack], mine)[0])
                    if own.max() > self.chance * _BETTER:
                        both = self.board.together(own, self._others_bound(index + 1, theirs))
                        shares.append(_Share(mine, theirs, both))
            bounds = [np.zeros(board.reinforce + 1), *(share.bound for share in shares)]
            self._shares[index, todo] = np.maximum.reduce(bounds), shares
        return self._shares[index, todo]

    def _splits(self, exits: int, other_exits: int, todo: int) -> Iterator[tuple[int, int]]:
        """Each way to part `todo` in two, so that each part can be walked from its own exits."""
        pending = [(0, 0, exits, 0)]
        while pending:
            self.budget.step()
            mine, added, frontier, barred = pending.pop()
            # Whatever the other side can no longer reach must be mine.
            theirs = self._reach(other_exits, todo & ~(mine | added))
            if barred & ~theirs:
                continue
            frontier |= self._beyond(todo & ~theirs & ~mine)
            mine = todo & ~theirs
            yield mine, theirs
            for territory in _members(frontier & theirs & ~barred):
                pending.append((mine, 1 << territory, frontier, barred))
                barred |= 1 << territory

    def _reach(self, exits: int, within: int) -> int:
        key = exits & within, within
        if key not in self._reached:
            reached = fresh = key[0]
            while fresh:
                fresh = self._beyond(fresh) & within & ~reached
                reached |= fresh
            self._reached[key] = reached
        return self._reached[key]

    def _beyond(self, territories: int) -> int:
        """The exits of all of these together."""
        if territories not in self._exits_of:
            each = map(self.exits.__getitem__, _members(territories))
            self._exits_of[territories] = reduce(or_, each, 0)
        return self._exits_of[territories]

    def _attack(self, target: int, onward: Floats | None, then: Floats | None) -> Floats:
        self.budget.step()
        return self.board.attack(target, onward, then)


def _mask(territories: Iterable[int]) -> int:
    return sum(1 << territory for territory in territories)


@lru_cache(maxsize=4096)
def _members(mask: int) -> tuple[int, ...]:
    members = []
    while mask:
        lowest = mask & -mask
        mask ^= lowest
        members.append(lowest.bit_length() - 1)
    return tuple(members)
