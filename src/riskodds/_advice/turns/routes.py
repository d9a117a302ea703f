"""The likeliest way for one stack to take each territory, all found in one sweep."""

import heapq
from itertools import count, pairwise

import numpy as np

from ..._dice.roll import Floats
from ..budget import Budget
from .plays import Manner, Play, Strike
from .task import Task

_MOST_RIVALS, _MOST_WORK = 12, 1.5e6
_TIE = 1 - 1e-12


def best_routes(
    task: Task, manner: Manner, work: float = _MOST_WORK
) -> dict[int, tuple[float, Play]]:
    """For each enemy in reach, its chance and its route, with all the new armies on one stack.

    A way is dropped where another arrives at least as likely with every number of armies or more.
    If `work` runs out, the enemies that only weaker ways lead to are left out.
    """
    front, size, order = task.front, task.size, count()
    budget = Budget(min(work, _MOST_WORK))
    rivals: dict[int, list[Floats]] = {at: [] for at in front.enemies}
    best: dict[int, tuple[float, Play]] = {}
    queue = [
        (
            -float(armies + front.new),
            next(order),
            [at],
            (np.arange(size) == armies + front.new).astype(np.float64),
        )
        for at, armies in front.stacks.items()
    ]
    heapq.heapify(queue)
    while queue:
        _, _, path, stack = heapq.heappop(queue)
        here = path[-1]
        if here in rivals:
            at_least = stack[::-1].cumsum()
            known = rivals[here]
            if len(known) == _MOST_RIVALS or any((one >= at_least * _TIE).all() for one in known):
                continue
            known.append(at_least)
            if here not in best or at_least[-1] * _TIE > best[here][0]:
                strikes = tuple(Strike(a, b, manner) for a, b in pairwise(path))
                placed = ((path[0], front.new),) if front.new else ()
                best[here] = float(at_least[-1]), Play(placed, strikes)
        for target in front.exits[here] if budget.used < 1 else ():
            if target in rivals and target not in path:
                budget.spend(15 + size**2 / 3000 + task.table_work)
                battles = task.battles(Strike(here, target, manner))
                left = stack @ battles.conquests(front.enemies[target])[:size, :size]
                arriving = np.concatenate([[0], left[2:], [0]])
                if strength := float(arriving @ np.arange(size)):
                    heapq.heappush(queue, (-strength, next(order), [*path, target], arriving))
    return best
