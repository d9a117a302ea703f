"""Proving that no other route is likelier to meet a goal, or else finding the one that is.

It works by branch and bound. Sets of territories are bit masks.

todo    The territories that the part of the plan in hand must take.
exits   The territories that can be attacked from somewhere.
share   How `todo` is parted between one stack (*mine*) and the stacks after it (*theirs*).
option  A first attack, and how it parts the rest: *ahead* for those who move in, and *behind* for
        those who stay.
bound   A worth in which each choice of attack may depend on the size of the stack at that moment.
        No fixed plan can do better, and the best one usually does as well.

Bounds are worked out once for each set. Plans are then built best bound first, and a choice is
dropped once its bound, set in the plan around it, does not beat the best plan so far.

For example, a stack in Siam must take Indonesia, New Guinea and India. One option attacks
Indonesia, with New Guinea ahead and India behind. Another attacks India, with nothing ahead and
both islands behind. If the first option's plan has a chance of 60%, and the second option's bound
is 55%, then no plan that starts with India is ever built.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache, partial, reduce
from itertools import combinations
from operator import itemgetter
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from ..._dice.roll import Floats
from .budget import Budget, OutOfWorkError
from .proof_board import Forest, ProofBoard, Tree, walk, worth_of

_MOST_STEPS = 200_000
"""A step is one attack worked out, or one way to part the territories tried."""
_VARYING_STEPS = 60_000
"""At most so many steps go to trying other territories to cross, in a large position."""
_USUAL_STACK = 80
"""With larger stacks than this each step takes longer, so there are fewer."""
_MOST_TERRITORIES, _MOST_LOOPS = 60, 24
"""No proof is tried for a plan with more territories, or more loops of borders, than this."""
SMALL_POSITION = 11
"""With no more enemies than this in reach, every choice of territories to cross is tried."""
_BEYOND_ROUNDING = 1 + 1e-12
"""One chance beats another only by this factor, which is more than rounding can give."""

Score = Callable[[Floats], float]
"""The most that the whole plan could achieve, given the worth of the part in hand."""


class _Share(NamedTuple):
    """One stack takes `mine`, and the stacks after it take `theirs`."""

    mine: int
    theirs: int
    bound: Floats


class _Option(NamedTuple):
    """Attack `target`. Those who move in take `ahead`, and those who stay take `behind`."""

    target: int
    ahead: int
    behind: int
    bound: Floats


Choice = TypeVar("Choice", _Share, _Option)


class _Choices(NamedTuple, Generic[Choice]):
    """Every way to start on a set of territories, and the `bound` over all of those ways."""

    bound: Floats
    choices: list[Choice]


def perfected(proof_board: ProofBoard, forest: Forest) -> tuple[Forest, bool]:
    """Return the likeliest route that is found from `forest`, and whether it is proven best.

    It is proven if no other route that takes the same territories has a better chance. In a small
    position, every other choice of crossings is tried too. In a large one, those nearest to the
    choice made are, for as long as the work allows.
    """
    cost_of_a_step = max(proof_board.size / _USUAL_STACK, 1) ** 2
    proof = _Proof(proof_board, forest, Budget(_MOST_STEPS / cost_of_a_step))
    with suppress(OutOfWorkError):
        proof.improve(proof.taken)
        if len(proof_board.enemies) <= SMALL_POSITION:
            proof.try_every_crossing()
        elif proof.taken != _mask(proof_board.targets) and proof.settled:
            proof.vary_crossings()
    return proof.best, proof.taken in proof.settled or proof.is_certain


class _Proof:
    """The `best` plan so far, its `chance`, and the territories `taken` by it.

    `settled` holds each set of territories for which no better plan is left to find.
    """

    def __init__(self, proof_board: ProofBoard, forest: Forest, budget: Budget) -> None:
        """Get ready to prove that the route `forest` is the likeliest, or to find a better one.

        Sets of territories are bit masks, so that the answers for each can be kept and looked up
        quickly. The `budget` limits the work.
        """
        self.proof_board = proof_board
        self.budget = budget
        self.best = forest
        self.chance = proof_board.chance(forest)
        self.settled: set[int] = set()
        self.taken = _mask(tree.target for tree in walk(forest.values()))
        self.exits = {source: _mask(exits) for source, exits in proof_board.exits.items()}
        # Weak stacks come first, since they have few choices that are any good.
        self.stacks = sorted(proof_board.stacks, key=lambda stack: proof_board.stacks[stack])
        # `later_exits[rank]` holds the exits of `stacks[rank]` and of every stack after it.
        self.later_exits = [0] * (len(self.stacks) + 1)
        for rank in reversed(range(len(self.stacks))):
            self.later_exits[rank] = self.later_exits[rank + 1] | self.exits[self.stacks[rank]]
        self._known_exits: dict[int, int] = {}
        self._known_reach: dict[tuple[int, int], int] = {}
        self._known_options: dict[tuple[int, int], _Choices[_Option]] = {}
        self._known_shares: dict[tuple[int, int], _Choices[_Share]] = {}

    @property
    def is_certain(self) -> bool:
        """Whether the best plan is so near to certain that nothing can beat it."""
        return self.chance * _BEYOND_ROUNDING > 1

    def improve(self, territories: int) -> None:
        """Replace the best route so far with any likelier one that takes just these `territories`.

        They are a bit mask. Once this returns, they are `settled`: no route through them does
        better. A set that is too large to prove anything about is passed over.
        """
        self.budget.step()
        if territories in self.settled or not self._is_worth_trying(territories):
            return
        can_reach_all = self._reach(self.later_exits[0], territories) == territories
        if can_reach_all and not self.is_certain:
            for forest in self._forests(0, territories, _with_all_new_armies):
                self.best = forest
                self.taken = territories
                self.chance = self.proof_board.chance(forest)
        self.settled.add(territories)

    def try_every_crossing(self) -> None:
        """Look for a likelier route with every choice of enemy territories to pass through.

        A route may have to take territories that the goal does not call for, to reach those that it
        does. These are its crossings. In a small position every set of them can be tried, so the
        route that is left is the best of all, and not only the best through the same territories.
        """
        others = sorted(self.proof_board.enemies.keys() - self.proof_board.targets)
        for size in range(len(others) + 1):
            for crossed in combinations(others, size):
                self.improve(_mask([*self.proof_board.targets, *crossed]))

    def vary_crossings(self) -> None:
        """Look for a likelier route by adding, dropping or swapping one crossing at a time.

        A large position has too many sets of crossings to try them all. Each set is a bit mask.
        """
        self.budget.left = min(self.budget.left, _VARYING_STEPS)
        start = None
        while start != self.taken:
            start = self.taken
            crossed = _members(start & ~_mask(self.proof_board.targets))
            removals = [1 << territory for territory in crossed]
            additions = [
                1 << enemy for enemy in self.proof_board.enemies if not start & (1 << enemy)
            ]
            for removed in (0, *removals):
                for added in (0, *additions):
                    self.improve((start & ~removed) | added)

    def _is_worth_trying(self, territories: int) -> bool:
        """Return whether every route through these `territories` might be compared in time.

        They are a bit mask. Each loop of borders among them multiplies the ways round.
        """
        size = territories.bit_count()
        if size <= SMALL_POSITION:
            return True
        inner_exits = [self.exits[territory] & territories for territory in _members(territories)]
        borders = sum(exits.bit_count() for exits in inner_exits) / 2
        return size <= _MOST_TERRITORIES and borders - size <= _MOST_LOOPS

    def _forests(self, rank: int, todo: int, score: Score) -> Iterator[Forest]:
        """Yield each route that may beat the best so far, in which some stacks take all of `todo`.

        This is the proof's branching over which stack takes what. The stacks are those from `rank`
        on, and `todo` is a bit mask. `score` turns their chances into the most that the whole route
        could reach, so that hopeless branches are skipped.
        """
        if not todo:
            yield {}
            return
        stack = self.stacks[rank]

        def score_with(worth: Floats, later_stacks: Floats | None) -> float:
            """Return the most that the route could reach, with these chances for its stacks."""
            return score(
                self.proof_board.together(self.proof_board.reinforced(stack, worth), later_stacks)
            )

        for share in self._promising(self._shares_of(rank, todo).choices, score):
            if not share.mine:
                yield from self._forests(rank + 1, share.theirs, score)
                continue
            # This stack's tree is built while the later stacks are taken to meet their bound.
            later_bound = self._stacks_bound(rank + 1, share.theirs)
            score_tree = partial(score_with, later_stacks=later_bound)
            for tree in self._trees(self.exits[stack], share.mine, score_tree):
                assert tree is not None
                score_later_stacks = partial(score_with, tree.worth)
                for later_trees in self._forests(rank + 1, share.theirs, score_later_stacks):
                    yield {stack: tree} | later_trees

    def _trees(self, exits: int, todo: int, score: Score) -> Iterator[Tree | None]:
        """Yield each tree by which one stack takes all of `todo`, if it may beat the best route.

        This is the proof's branching over the order of one stack's attacks. The stack can first
        attack its `exits`, and both are bit masks. `score` turns a tree's worth into the most that
        the whole route could reach, so that hopeless branches are skipped.
        """
        if not todo:
            yield None
            return

        def score_with(target: int, onward: Floats | None, then: Floats | None) -> float:
            return score(self._attack(target, onward, then))

        options = self._options_of(exits, todo).choices
        for target, ahead, behind, _ in self._promising(options, score):
            # What lies ahead is built while what lies behind is taken to meet its bound.
            score_onward = partial(score_with, target, then=self._bound(exits, behind))
            for onward in self._trees(self.exits[target], ahead, score_onward):
                score_then = partial(score_with, target, worth_of(onward))
                for then in self._trees(exits, behind, score_then):
                    worth = self._attack(target, worth_of(onward), worth_of(then))
                    yield Tree(target, onward, then, worth)

    def _promising(self, choices: list[Choice], score: Score) -> Iterator[Choice]:
        """Yield choices, best bound first, for as long as the bound beats the best plan so far.

        The rest cannot lead to a likelier route. Skipping them is what makes the proof quick
        enough.
        """
        scored = [(score(choice.bound), choice) for choice in choices]
        for best_possible, choice in sorted(scored, key=itemgetter(0), reverse=True):
            if best_possible <= self.chance * _BEYOND_ROUNDING:
                return
            yield choice

    def _bound(self, exits: int, todo: int) -> Floats | None:
        """Return the bound on taking `todo` from `exits`, or None if there is nothing to take."""
        return self._options_of(exits, todo).bound if todo else None

    def _stacks_bound(self, rank: int, todo: int) -> Floats | None:
        """Return the bound on the stacks from `rank` on taking `todo`, or None if it is empty."""
        return self._shares_of(rank, todo).bound if todo else None

    def _options_of(self, exits: int, todo: int) -> _Choices[_Option]:
        """Return each way for one stack to start on `todo`, with a bound on the chance of each.

        An option is a first attack on one of the `exits`, with what is left to those who move in
        and to those who stay. Both arguments are bit masks. The bounds let the proof skip most
        options.
        """
        first_targets = exits & todo
        key = first_targets, todo
        if key not in self._known_options:
            options = []
            for target in _members(first_targets):
                onward_exits = self.exits[target]
                rest = todo & ~(1 << target)
                for ahead, behind in self._splits(onward_exits, exits, rest):
                    onward = self._bound(onward_exits, ahead)
                    then = self._bound(exits, behind)
                    bound = self._attack(target, onward, then)
                    options.append(_Option(target, ahead, behind, bound))
            best_bound = reduce(np.maximum, [option.bound for option in options])
            self._known_options[key] = _Choices(best_bound, options)
        return self._known_options[key]

    def _shares_of(self, rank: int, todo: int) -> _Choices[_Share]:
        """Return the useful ways to part `todo` between the stack at `rank` and those after it.

        `todo` is a bit mask of territories to take. Each way has a bound on its chance, which lets
        the proof skip most of them.
        """
        if (rank, todo) not in self._known_shares:
            shares = list(self._useful_shares(rank, todo))
            no_chance = np.zeros(self.proof_board.new_armies + 1)
            best_bound = np.maximum.reduce([no_chance, *(share.bound for share in shares)])
            self._known_shares[rank, todo] = _Choices(best_bound, shares)
        return self._known_shares[rank, todo]

    def _useful_shares(self, rank: int, todo: int) -> Iterator[_Share]:
        """Yield each way to part the territories in `todo` between one stack and those after it.

        It leaves out any in which the stack at `rank` has too few armies for its part, or too small
        a chance for the route to beat the best so far.
        """
        stack = self.stacks[rank]
        exits = self.exits[stack]
        most_armies = self.proof_board.stacks[stack] + self.proof_board.new_armies
        for mine, theirs in self._splits(exits, self.later_exits[rank + 1], todo):
            if not mine:
                yield _Share(mine, theirs, self._shares_of(rank + 1, theirs).bound)
            elif mine.bit_count() < most_armies:  # Each conquest leaves an army behind.
                own_bound = self.proof_board.reinforced(stack, self._options_of(exits, mine).bound)
                if own_bound.max() > self.chance * _BEYOND_ROUNDING:
                    later_bound = self._stacks_bound(rank + 1, theirs)
                    yield _Share(mine, theirs, self.proof_board.together(own_bound, later_bound))

    def _splits(self, exits: int, other_exits: int, todo: int) -> Iterator[tuple[int, int]]:
        """Yield each way to part `todo` in two, so that each part can be walked from its own exits.

        The proof needs every way to share targets between two stacks, or the two sides of a fork.
        All the sets are bit masks. The part for `exits` is *mine*, and grows by one territory of
        its *frontier* at a time. A territory that has had its turn is *barred* from later branches,
        so that no split comes twice.
        """
        pending = [(0, 0, exits, 0)]
        while pending:
            self.budget.step()
            mine, added, frontier, barred = pending.pop()
            # Whatever the other side can no longer reach must be mine.
            theirs = self._reach(other_exits, todo & ~(mine | added))
            if barred & ~theirs:
                continue
            newly_mine = todo & ~theirs & ~mine
            frontier |= self._exits_of_all(newly_mine)
            mine = todo & ~theirs
            yield mine, theirs
            for territory in _members(frontier & theirs & ~barred):
                pending.append((mine, 1 << territory, frontier, barred))
                barred |= 1 << territory

    def _reach(self, exits: int, within: int) -> int:
        """Return the territories of `within` that can be walked to from `exits`, staying inside.

        All three are bit masks. The proof uses it to see whether a stack could take all of its
        part.
        """
        entrances = exits & within
        key = entrances, within
        if key not in self._known_reach:
            reached = newly_reached = entrances
            while newly_reached:
                newly_reached = self._exits_of_all(newly_reached) & within & ~reached
                reached |= newly_reached
            self._known_reach[key] = reached
        return self._known_reach[key]

    def _exits_of_all(self, territories: int) -> int:
        """Return every territory that can be attacked from any of `territories`.

        Both are bit masks, and the answer is kept, because the proof asks again and again.
        """
        if territories not in self._known_exits:
            exits = 0
            for territory in _members(territories):
                exits |= self.exits[territory]
            self._known_exits[territories] = exits
        return self._known_exits[territories]

    def _attack(self, target: int, onward: Floats | None, then: Floats | None) -> Floats:
        """Return what `ProofBoard.attack` does, at the cost of one step of the budget."""
        self.budget.step()
        return self.proof_board.attack(target, onward, then)


def _with_all_new_armies(chances: Floats) -> float:
    """Return a whole plan's score, given its chance for each number of new armies."""
    return float(chances[-1])


def _mask(territories: Iterable[int]) -> int:
    """Return the set of `territories` as a bit mask: 0 and 2 give 0b101."""
    return sum(1 << territory for territory in territories)


@lru_cache(maxsize=4096)
def _members(mask: int) -> tuple[int, ...]:
    """Return the territories in a bit mask, lowest first: 0b101 gives 0 and 2.

    The proof of a route keeps its sets of territories as masks, and this lets it loop over one.
    """
    members = []
    while mask:
        lowest_bit = mask & -mask
        mask ^= lowest_bit
        members.append(lowest_bit.bit_length() - 1)
    return tuple(members)
