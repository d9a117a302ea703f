"""The exact chance of a play.

weight  A chance, and the losses so far weighted by that chance.
worth   For each state of a territory, the weight of all that is left to do there, and the chance
        that it fails.

Strikes that must all succeed and share nothing, as a plan's do, fold backwards into worths. The
rest are carried out forwards, by `Ways`.
"""

from collections import Counter

import numpy as np

from ..._dice.roll import Floats
from ..budget import Budget
from .plays import Chance, Manner, Play, Strike
from .task import Task
from .ways import Ways, both


def chance_of(task: Task, play: Play, budget: Budget) -> Chance:
    """Raises `OutOfWorkError` if the play has too many ways to go."""
    firsts: dict[int, int] = {}
    for index, strike in enumerate(play.strikes):
        if strike.manner is not Manner.SPARE and strike.target in task.targets:
            firsts.setdefault(strike.target, index)
    any_one = task.any_one and len(firsts) > 1
    worths, forwards = _folded(task, play, [] if any_one else list(firsts), budget)
    ways = Ways(task, task.start(play), worths, budget)
    for territory in sorted(worths.keys() - {at for s in forwards.values() for at in s[:2]}):
        ways.narrow(territory, [])
    later = list(forwards.values())
    for index, strike in forwards.items():
        # The player stops once the goal is met, so a detour after that costs nothing.
        if not any_one and strike.target not in firsts and index > max(firsts.values()):
            ways.retire(firsts.keys() & {one.target for one in later})
        ways.fight(strike)
        if any_one and strike.target in firsts:
            ways.retire([strike.target])
        del later[0]
        ways.narrow(strike.source, later)
    won, losses = ways.won if any_one else ways.won + ways.total()
    can_fail = ways.can_fail or (any_one and ways.total()[0] > 0)
    return Chance(float(won), float(losses / won) if won else 0.0, bool(can_fail))


def _folded(
    task: Task, play: Play, needed: list[int], budget: Budget
) -> tuple[dict[int, Floats], dict[int, Strike]]:
    """The worths of the territories that must be held, and by index the strikes not in them."""
    size, left = task.size, np.arange(task.size)
    free = np.array([[1.0], [0], [0]]).repeat(size, axis=1)
    held = np.where(left > 0, free, free[::-1])
    worths, forwards, busy = dict.fromkeys(needed, held), dict[int, Strike](), set[int]()
    times = Counter(strike.target for strike in play.strikes)
    for index, strike in reversed(list(enumerate(play.strikes))):
        source, target = strike[:2]
        if target not in worths or times[target] > 1 or source in busy or target in busy:
            forwards[index] = strike
            busy |= {source, target}
            continue
        budget.require(35 + size**2 / 1000)
        moved = task.moved_in(strike)
        onward, behind = worths.pop(target)[:, moved], worths.get(source, free)[:, left - moved]
        win, losses = both(onward, behind)
        battle = task.battles(strike).conquests(task.front.enemies[target])[:size, :size]
        # The battle costs the armies at its start less those left.
        worth = np.array([win, losses - left * win, onward[2] + onward[0] * behind[2]]) @ battle.T
        worth[1] += left * worth[0]
        worths[source] = worth
    return worths, dict(reversed(forwards.items()))
