"""A planning problem in numbers, and what a tree of attacks is worth in it.

Territories are numbers. A *worth* is a vector: the chance of success for each size of stack.
A worth of None means that there is nothing to do, which always succeeds.

For example, a stack in Siam takes Indonesia, marches on to New Guinea, and also takes India with
the armies that stayed behind. Its tree has the `target` Indonesia, a tree for New Guinea as
`onward`, and a tree for India as `then`. Worths are worked out from the last attacks to the first.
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
    """Return the worth of `tree`, or None if there is no tree and so nothing to do."""
    return tree.worth if tree else None


def walk(roots: Iterable[Tree]) -> Iterator[Tree]:
    """Yield every attack of these trees in the order in which a player makes them.

    One march is finished before the armies that stayed behind begin the next.
    """
    pending = list(roots)[::-1]
    while pending:
        tree = pending.pop()
        yield tree
        if tree.then:
            pending.append(tree.then)
        if tree.onward:
            pending.append(tree.onward)


class Pooling:
    """The best ways to share armies between two tasks that must both succeed."""

    def __init__(self, size: int) -> None:
        """Make room to compare every way of sharing fewer than `size` armies between two tasks.

        The proof of a route does that very often, so one buffer is made here and used each time.
        """
        self._size = size
        self._padded = np.zeros(2 * size - 1)
        # A view in which `_rest[given, total]` is the second task's chance with
        # `total - given` armies. The padding makes that 0 where more are given than there are.
        self._rest = sliding_window_view(self._padded, size)[::-1]

    def best(self, first: Floats, second: Floats, least: int = 0) -> Floats:
        """Return, for each total of armies, the best chance that both tasks succeed.

        The tasks are the two sides of a fork, or two stacks that share the new armies, and a
        route's chance assumes that the armies are shared for the best. `first` and `second` are the
        tasks' worths. The first task gets at least `least` armies.
        """
        self._padded[self._size - 1 :] = second
        chance_by_share = self._rest[least:] * first[least:, None]
        best: Floats = np.maximum.reduce(chance_by_share, initial=0)
        return best


class ProofBoard:
    """The player's `stacks`, the `enemies` they could reach, and the `targets` among those.

    With `even`, worths only tell what is possible, as in `Battles`. A worth has `size` entries,
    which is enough for the largest stack with all the new armies on it.
    """

    def __init__(self, battlefield: Battlefield, *, even: bool = False) -> None:
        """Fetch the exact table of battles for each enemy, so that routes can be compared quickly.

        With `even`, the tables tell only what is possible. That shows whether a chance which has
        rounded to 0 or 1 is really so.
        """
        self.stacks = battlefield.stacks
        self.enemies = battlefield.enemies
        self.new_armies = battlefield.new_armies
        self.targets = frozenset(sorted(battlefield.targets))
        self.exits = battlefield.exits
        self.size = max(self.stacks.values()) + self.new_armies + 1
        self._stack_pooling = Pooling(self.size)
        self._new_army_pooling = Pooling(self.new_armies + 1)

        # Territories that are fought under the same rules share one table of battles.
        rules_at = {target: battlefield.position.setup.rules_at(target) for target in self.enemies}
        largest_garrison: defaultdict[Rules, int] = defaultdict(int)
        for target, rules in rules_at.items():
            largest_garrison[rules] = max(largest_garrison[rules], self.enemies[target])
        battles_under = {
            rules: model_of(rules).battles(self.size, garrison, even=even)
            for rules, garrison in largest_garrison.items()
        }
        self._battles = {target: battles_under[rules] for target, rules in rules_at.items()}
        self.planes = {target: battles.plane for target, battles in self._battles.items()}
        # A stack too small to move this many in has nothing left to go on with.
        self._fewest_in = {
            target: plane.move_in(self.size + 1)[0] for target, plane in self.planes.items()
        }

    def battle(self, target: int) -> Floats:
        """Return the chances for an attack on `target`, by stack size and then by attackers left.

        Column 0 holds the chance that the attack fails.
        """
        return self._battles[target].conquests(self.enemies[target])

    def attack(self, target: int, onward: Floats | None, then: Floats | None) -> Floats:
        """Return the worth of taking `target`, with the best move in after it.

        A route's exact chance is built from these, from its last attack back to its first. `onward`
        is the worth of what those who move in must do, and `then` of what those who stay must.
        Either is None if they have nothing to do.
        """
        worth_by_survivors = np.zeros(self.size)
        fewest = self._fewest_in[target]
        if onward is not None and then is not None:
            worth_by_survivors = self._stack_pooling.best(onward, then, fewest)
        elif onward is not None:  # All but one move in.
            worth_by_survivors[2:] = onward[1:-1]
        elif then is not None:  # As few as are allowed move in.
            worth_by_survivors[fewest + 1 :] = then[1 : max(1, self.size - fewest)]
        else:  # Any conquest will do, and a conquest leaves two or more.
            worth_by_survivors[2:] = 1
        return self.battle(target) @ worth_by_survivors

    def forest_of(self, attacks: Sequence[Attack]) -> Forest:
        """Return the trees of a list that attacks each territory once.

        Trees are the form in which a route's exact chance is worked out, and in which it is proven
        best.
        """
        trees: Forest = {}
        for source, target, _ in reversed(attacks):
            onward = trees.pop(target, None)
            then = trees.get(source)
            worth = self.attack(target, worth_of(onward), worth_of(then))
            trees[source] = Tree(target, onward, then, worth)
        return {stack: trees[stack] for stack in self.stacks if stack in trees}

    def reinforced(self, stack: int, worth: Floats) -> Floats:
        """Return the part of `worth` that gives a stack's chance for each number of new armies."""
        armies = self.stacks[stack]
        return worth[armies : armies + self.new_armies + 1]

    def together(self, first: Floats, second: Floats | None) -> Floats:
        """Return the chance that two stacks both succeed, for each number of new armies to share.

        This is how the stacks of a route are combined into one chance. Each argument has one
        stack's chance for each number of new armies that it gets, and the armies are shared for the
        best. `second` is None if there is no other stack.
        """
        if second is None:
            return first
        if not self.new_armies:
            return first * second
        return self._new_army_pooling.best(first, second)

    def chance(self, forest: Forest) -> float:
        """Return the chance that a whole plan succeeds, with the new armies placed for the best.

        It is the figure by which routes are compared, and which the proof tries to beat.
        """
        by_new_armies = None
        for stack, tree in forest.items():
            by_new_armies = self.together(self.reinforced(stack, tree.worth), by_new_armies)
        assert by_new_armies is not None
        return float(by_new_armies[-1])
