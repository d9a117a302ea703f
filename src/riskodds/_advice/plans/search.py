"""Finding a good plan of any size, by simulated annealing over who attacks whom."""

import heapq
import math
import random

from ..budget import Budget
from .terrain import Forest, Terrain, Tree, worth_of

Sources = dict[int, int]
"""Where each territory is attacked from. Attacks from one source go in the dict's order."""

_MOST_WORK, _MOST_ATTEMPTS, _STEPS = 2e6, 36, 3
_HOT, _COLD = (0.6, 3, 12), 0.015
"""In log odds. Small stacks and Balanced Blitz make cliffs that only a hot start gets over."""
_LEAK = 1e-9
"""While searching, a hopeless attack keeps this chance, so that the less hopeless plan scores."""


def good_plan(terrain: Terrain, whole: Budget) -> Forest:
    """The best plan found within a fixed amount of work, which comes out of `whole`."""
    budget = Budget(min(5e5 + 4e4 * len(terrain.targets), _MOST_WORK, whole.limit))
    search = _Search(terrain, budget)
    best = search.shortest_ways()
    steps = 40 + _STEPS * (len(best) + len(terrain.stacks)) ** 2
    for attempt in range(_MOST_ATTEMPTS):
        # Two attempts start afresh, in unlike ways, and the third refines the best so far.
        ways = search.shortest_ways(whim=attempt >= 3)
        start = (ways, search.long_march(ways), best)[attempt % 3]
        found = search.anneal(start, steps, budget.limit / 3, _HOT[attempt // 3 % len(_HOT)])
        best = max(best, found, key=search.score)
        # The proof will perfect the order of attacks, but not the choice of what to cross.
        if budget.used > 0.9 or (attempt >= 2 and best.keys() == terrain.targets):
            break
    whole.spend(budget.spent)
    return _Search(terrain, budget, leak=0).forest(best)


class _Search:
    def __init__(self, terrain: Terrain, budget: Budget, leak: float = _LEAK) -> None:
        self.terrain, self.budget, self.leak, self.random = terrain, budget, leak, random.Random(0)
        self.trees: dict[tuple[int, Tree | None, Tree | None], Tree] = {}
        self.scores: dict[tuple[int, ...], tuple[float, float]] = {}
        self.entries: dict[int, list[int]] = {target: [] for target in terrain.enemies}
        for source, exits in terrain.exits.items():
            for target in exits:
                self.entries[target].append(source)

    def shortest_ways(self, *, whim: bool = False) -> Sources:
        """Each target by its cheapest way from a stack, the strong stacks reaching furthest.

        On a `whim`, strengths are taken at random, so that other stacks get their turn.
        """
        stacks = self.terrain.stacks
        queue = [
            (-armies * (self.random.random() if whim else 1.0), at, at)
            for at, armies in stacks.items()
        ]
        heapq.heapify(queue)
        sources: Sources = {}
        while queue:
            cost, here, source = heapq.heappop(queue)
            if here not in sources:
                sources[here] = source
                for there in self.terrain.exits[here]:
                    heapq.heappush(queue, (cost + self._toll(there), there, here))
        return self._pruned({w: v for w, v in sources.items() if v != w})

    def long_march(self, plan: Sources) -> Sources:
        """The same territories depth first, which forks least if dead ends are taken first."""
        exits, stacks, todo = self.terrain.exits, self.terrain.stacks, set(plan)
        trail = sorted(stacks, key=stacks.__getitem__)
        sources: Sources = {}
        while trail:
            if ahead := [target for target in exits[trail[-1]] if target in todo]:
                target = min(ahead, key=lambda one: len(todo.intersection(exits[one])))
                sources[target] = trail[-1]
                todo.remove(target)
                trail.append(target)
            else:
                trail.pop()
        return self._pruned(sources)

    def anneal(self, sources: Sources, steps: int, work: float, hot: float) -> Sources:
        best = score, _ = self.score(sources), sources
        began = self.budget.spent
        for step in range(steps):
            progress = max(step / steps, (self.budget.spent - began) / work)
            if progress >= 1:
                break
            changed = self._changed(sources)
            new_score = self.score(changed)
            heat = hot * (_COLD / hot) ** progress
            if new_score >= score - heat * self.random.expovariate(1):
                sources, score = changed, new_score
                if score > best[0]:
                    best = score, sources
        return best[1]

    def score(self, sources: Sources) -> float:
        """Log odds, which tell plans apart near 0 and near 1. Ties go to the simpler plan."""
        key = (*sources, *sources.values())
        if key not in self.scores:
            forest, sums = self.forest(sources), Budget()
            chance = min(self.terrain.chance(forest, sums), 1)
            fuss = 2 * len(sources) - len(set(sources.values())) + len(forest)
            score = math.log((chance + 1e-300) / (1 - chance + 1e-9)) - 1e-4 * fuss
            self.scores[key] = score, 15 + 1.3 * len(sources) + sums.spent
        # A plan seen before is charged again, so that a search that goes in circles still ends.
        score, work = self.scores[key]
        self.budget.spend(work)
        return score

    def forest(self, sources: Sources) -> Forest:
        attacks = _attacks(sources)
        stacks = [stack for stack in self.terrain.stacks if stack in attacks]
        trees: Forest = {}
        for source in reversed(_below(stacks, attacks)):
            for target in reversed(attacks.get(source, ())):
                trees[source] = self._tree(target, trees.get(target), trees.get(source))
        return {stack: trees[stack] for stack in stacks}

    def _tree(self, target: int, onward: Tree | None, then: Tree | None) -> Tree:
        """Trees are shared, so a change costs only the attacks that lead up to it."""
        key = target, onward, then
        if (tree := self.trees.get(key)) is None:
            if len(self.trees) * self.terrain.size > 5e6:
                self.trees.clear()
            worth = self.terrain.attack(target, worth_of(onward), worth_of(then), self.budget)
            worth += self.leak * math.prod(part.worth[1] for part in (onward, then) if part)
            tree = self.trees[key] = Tree(target, onward, then, worth)
        return tree

    def _changed(self, sources: Sources) -> Sources:
        target = self.random.choice(list(sources))
        sources = dict(sources)
        if self.random.random() < 0.1:
            sources[target] = sources.pop(target)  # Make it the last attack from its source.
            return sources
        for _ in range(3):
            sources, entry = self._regrafted(sources, target)
            # A graft often makes a fork, which moving the other branch may undo.
            rivals = [w for w, v in sources.items() if v == sources.get(entry) and w != entry]
            if not rivals or self.random.random() < 0.35:
                break
            target = self.random.choice(rivals)
        return sources

    def _regrafted(self, sources: Sources, root: int) -> tuple[Sources, int]:
        """Cut off the branch at `root`, and join it on elsewhere, perhaps by another end."""
        self.budget.spend(15 + 1.3 * len(sources))
        attacks = _attacks(sources)
        branch = {target: sources[target] for target in _below([root], attacks)}
        trunk = self._pruned({w: v for w, v in sources.items() if w not in branch})
        busy = set(trunk.values())
        joints = [
            (entry, source)
            for entry in branch
            for source in self.entries[entry]
            if source not in branch and (entry, source) != (root, sources[root])
        ]
        if not joints:
            return sources, root
        # Joining end to end makes no fork, so those joints are tried most.
        weights = [
            (4 if entry == root or entry not in attacks else 1)
            * (1 if source in busy else 4 if self._is_held(source, trunk) else 0.5)
            for entry, source in joints
        ]
        entry, source = self.random.choices(joints, weights)[0]
        way = self._way_to(source, trunk, branch)
        if way is None:
            return sources, root
        here, came_from = entry, source
        while True:
            back, branch[here] = branch[here], came_from
            if here == root:
                break
            if back not in self.terrain.exits[here]:
                return sources, root  # A one-way border cannot be turned round.
            here, came_from = back, here
        parts = (trunk, way | branch) if self.random.random() < 0.5 else (way | branch, trunk)
        return self._pruned(parts[0] | parts[1]), next(iter(way), entry)

    def _way_to(self, goal: int, trunk: Sources, branch: Sources) -> Sources | None:
        """A cheap way from the trunk to `goal`, through territories that are not in the plan."""
        queue, leads_to = [(0.0, goal, goal)], {}
        while queue:
            self.budget.spend(3)
            cost, here, following = heapq.heappop(queue)
            if here in leads_to:
                continue
            leads_to[here] = following
            if self._is_held(here, trunk):
                way = {}
                while here != goal:
                    way[leads_to[here]], here = here, leads_to[here]
                return way
            for source in self.entries[here]:
                if source not in branch:
                    toll = self._toll(here) * self.random.uniform(0.5, 1.5)
                    heapq.heappush(queue, (cost + toll, source, here))
        return None

    def _is_held(self, territory: int, trunk: Sources) -> bool:
        return territory in trunk or territory in self.terrain.stacks

    def _toll(self, target: int) -> float:
        return self.terrain.enemies[target] + 1

    def _pruned(self, sources: Sources) -> Sources:
        """Without the attacks that lead to no target."""
        needed: set[int] = set()
        for here in self.terrain.targets:
            while here in sources and here not in needed:
                needed.add(here)
                here = sources[here]
        if len(needed) == len(sources):
            return sources
        return {target: source for target, source in sources.items() if target in needed}


def _attacks(sources: Sources) -> dict[int, list[int]]:
    attacks: dict[int, list[int]] = {}
    for target, source in sources.items():
        attacks.setdefault(source, []).append(target)
    return attacks


def _below(roots: list[int], attacks: dict[int, list[int]]) -> list[int]:
    """The roots and all they lead to, each before those it attacks."""
    order = list(roots)
    for source in order:
        order += attacks.get(source, ())
    return order
