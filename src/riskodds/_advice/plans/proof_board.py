"""A planning problem in numbers, and what a tree of attacks is worth in it.

Territories are numbers. A *worth* is a vector: the chance of success for each size of stack.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..._combat.engine import model_of
from ..._dice.roll import Floats
from ..._dice.rules import Rules
from ..._search.attack_lists import Attack
from ..._search.battlefield import Battlefield


@dataclass(frozen=True, eq=False, slots=True)
class Tree:
    """Attack `target`; go `onward` from it with those who move in; `then` attack on from here."""

    target: int
    onward: "Tree | None"
    then: "Tree | None"
    worth: Floats


Forest = dict[int, Tree]
"""A plan: the tree of each stack that attacks."""


def worth_of(tree: Tree | None) -> Floats | None:
    return tree.worth if tree else None


def walk(roots: Iterable[Tree]) -> Iterator[Tree]:
    """Every attack, in the order it is made."""
    pending = list(roots)[::-1]
    while pending:
        yield (tree := pending.pop())
        pending += filter(None, (tree.then, tree.onward))


class Pooling:
    """The best ways to share armies between two tasks that must both succeed."""

    def __init__(self, size: int) -> None:
        self._size, self._padded = size, np.zeros(2 * size - 1)
        # A view in which `rest[m, n]` is the worth of `n - m` armies, or 0 if `m > n`.
        self._rest = sliding_window_view(self._padded, size)[::-1]

    def best(self, one: Floats, other: Floats, least: int = 0) -> Floats:
        """For each number of armies, the best chance with at least `least` given to `one`."""
        self._padded[self._size - 1 :] = other
        best: Floats = np.maximum.reduce(self._rest[least:] * one[least:, None], initial=0)
        return best


class ProofBoard:
    """The player's `stacks`, the `enemies` they could reach, and the `targets` among those.

    With `even`, worths only tell what is possible, as in `Battles`.
    """

    def __init__(self, battlefield: Battlefield, *, even: bool = False) -> None:
        self.stacks, self.enemies, self.reinforce = (
            battlefield.stacks,
            battlefield.enemies,
            battlefield.new_armies,
        )
        self.targets = frozenset(sorted(battlefield.targets))
        self.exits = battlefield.exits
        self.size = max(self.stacks.values()) + self.reinforce + 1
        self._armies, self._reserves = Pooling(self.size), Pooling(self.reinforce + 1)
        rules = {target: battlefield.position.setup.rules_at(target) for target in self.enemies}
        most: defaultdict[Rules, int] = defaultdict(int)
        for target, defenders in self.enemies.items():
            most[rules[target]] = max(most[rules[target]], defenders)
        battles = {
            one: model_of(one).battles(self.size, held, even=even) for one, held in most.items()
        }
        self._battles = {target: battles[one] for target, one in rules.items()}
        self.planes = {target: some.plane for target, some in self._battles.items()}
        # A stack too small to move this many in has nothing left to go on with.
        self._fewest_in = {at: plane.move_in(self.size + 1)[0] for at, plane in self.planes.items()}

    def battle(self, target: int) -> Floats:
        """The matrix of `Battles.conquests` for the attack on `target`."""
        return self._battles[target].conquests(self.enemies[target])

    def attack(self, target: int, onward: Floats | None, then: Floats | None) -> Floats:
        """The worth of taking `target`, given the worths of what follows. None is nothing to do."""
        after = np.zeros(self.size)
        fewest = self._fewest_in[target]
        if then is None:
            after[2:] = 1 if onward is None else onward[1:-1]
        elif onward is None:
            after[fewest + 1 :] = then[1 : max(1, self.size - fewest)]
        else:
            after = self._armies.best(onward, then, fewest)
        return self.battle(target) @ after

    def forest_of(self, attacks: Sequence[Attack]) -> Forest:
        """Return the trees of a list that attacks each territory once."""
        trees: Forest = {}
        for source, target, _ in reversed(attacks):
            onward, then = trees.pop(target, None), trees.get(source)
            worth = self.attack(target, worth_of(onward), worth_of(then))
            trees[source] = Tree(target, onward, then, worth)
        return {stack: trees[stack] for stack in self.stacks if stack in trees}

    def reinforced(self, stack: int, worth: Floats) -> Floats:
        """A stack's chance, for each number of new armies placed on it."""
        return worth[self.stacks[stack] : self.stacks[stack] + self.reinforce + 1]

    def together(self, one: Floats, other: Floats | None) -> Floats:
        """The chance that both succeed, for each number of new armies shared between them."""
        if other is None:
            return one
        return self._reserves.best(one, other) if self.reinforce else one * other

    def chance(self, forest: Forest) -> float:
        total = None
        for stack, tree in forest.items():
            total = self.together(self.reinforced(stack, tree.worth), total)
        assert total is not None
        return float(total[-1])
