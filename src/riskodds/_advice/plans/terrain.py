"""A planning problem in numbers, and what a tree of attacks is worth in it.

Territories are indices. A *worth* is a vector: the chance of success for each size of stack.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..._combat.engine.battles import Conquests
from ..._dice.roll import Floats
from ..._dice.rules import Rules, cups_of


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
        # A view in which `rest[n, m]` is the worth of `n - m` armies, or 0 if `m > n`.
        self._rest = sliding_window_view(self._padded, size)[:, ::-1]

    def best(self, one: Floats, other: Floats, least: int = 0) -> Floats:
        """For each number of armies, the best chance with at least `least` given to `one`."""
        self._padded[self._size - 1 :] = other
        best: Floats = (self._rest[:, least:] * one[least:]).max(axis=1, initial=0)
        return best


class Terrain:
    """The player's `stacks`, the `enemies` they could reach, and the `targets` among those.

    `work` estimates the microseconds spent. Searches stop by it, and not by the clock, so that
    the same input always gives the same plan.
    """

    def __init__(
        self,
        borders: Sequence[Sequence[int]],
        stacks: dict[int, int],
        enemies: dict[int, tuple[int, Rules]],
        targets: frozenset[int],
        reinforce: int,
    ) -> None:
        self.stacks, self.enemies, self.targets, self.reinforce = (
            stacks,
            enemies,
            targets,
            reinforce,
        )
        self.exits = {v: [w for w in borders[v] if w in enemies] for v in (*stacks, *enemies)}
        self.size = max(stacks.values()) + reinforce + 1
        self.work = 0.0
        self.armies, self.reserves = Pooling(self.size), Pooling(reinforce + 1)
        garrisons: defaultdict[Rules, set[int]] = defaultdict(set)
        for defenders, rules in enemies.values():
            garrisons[rules].add(defenders)
        tables = {rules: Conquests(rules, self.size, some) for rules, some in garrisons.items()}
        self._tables = {target: tables[rules] for target, (_, rules) in enemies.items()}
        self.fewest_in = {w: len(cups_of(rules).attack.faces) for w, (_, rules) in enemies.items()}

    def battle(self, target: int) -> Floats:
        """The matrix of `Conquests` for the attack on `target`."""
        return self._tables[target].against(self.enemies[target][0])

    def attack(self, target: int, onward: Floats | None, then: Floats | None) -> Floats:
        """The worth of taking `target`, given the worths of what follows. None is nothing to do."""
        fewest, after = self.fewest_in[target], np.zeros(self.size)
        self.work += 3 + self.size**2 / 6000
        if then is None:
            after[2:] = 1 if onward is None else onward[1:-1]
        elif onward is None:
            after[fewest + 1 :] = then[1 : max(1, self.size - fewest)]
        else:
            self.work += 5 + self.size**2 / 1000
            after = self.armies.best(onward, then, fewest)
        return self.battle(target) @ after

    def reinforced(self, stack: int, worth: Floats) -> Floats:
        """A stack's chance, for each number of new armies placed on it."""
        return worth[self.stacks[stack] : self.stacks[stack] + self.reinforce + 1]

    def together(self, one: Floats, other: Floats | None) -> Floats:
        """The chance that both succeed, for each number of new armies shared between them."""
        self.work += 2 + (self.reinforce and 4 + self.reinforce**2 / 1000)
        if other is None:
            return one
        return self.reserves.best(one, other) if self.reinforce else one * other

    def chance(self, forest: Forest) -> float:
        total = None
        for stack, tree in forest.items():
            total = self.together(self.reinforced(stack, tree.worth), total)
        assert total is not None
        return float(total[-1])
