"""The exact chance of a play.

weight  A chance, and the losses so far weighted by that chance.
worth   For each state of a territory: the weight of all that is left to do from there, and a last
        row that is above 0 wherever that can fail.

Orders that must all succeed and share nothing fold backwards into worths. The rest are carried out
forwards, over every way that they can go, by `Ways`.
"""

from collections import Counter
from collections.abc import Collection

import numpy as np

from .._combat.engine import plane_of
from .._dice.roll import Floats
from .field import Field
from .plays import ROLL, SOFTEN, WARY, Chance, Order, Play
from .ways import Added, Step, Ways, both, can_lose_the_rarest

_WIN, _LOSSES, _FAILS = range(3)


def chance_of(
    field: Field, play: Play, targets: Collection[int], *, any_one: bool, most_rows: int
) -> Chance:
    """The chance that it makes its kills and takes all the `targets`, or `any_one` of them.

    Raises `TooManyWaysError` if that takes more than `most_rows` rows in all.
    """
    firsts: dict[int, int] = {}
    for index, order in enumerate(play.orders):
        if order.manner is not SOFTEN and order.target in targets:
            firsts.setdefault(order.target, index)
    doors = list(firsts) if any_one and len(firsts) > 1 else []
    needed = [at for kill in play.kills for at in field.lands[kill.victim]]
    needed += [] if doors else firsts
    start = field.stacks | {at: -armies for at, armies in field.enemies.items()}
    for at, new in play.placed:
        start[at] += new
    traded = sum(new for kill in play.kills for _, new in kill.placed)
    size = max(start[order.source] for order in play.orders) + traded + 1

    worths, forwards = _folded(field, _steps(play), needed, size)
    ways = Ways(field, start, worths, size, most_rows)
    for territory in sorted(worths.keys() - {at for step in forwards for at in step[:2]}):
        ways.narrow(territory, [])
    tail = play.orders[max(firsts.values()) + 1 :]
    for index, step in enumerate(forwards):
        later = forwards[index + 1 :]
        # The player stops once the goal is met, so a detour after that costs nothing.
        if not doors and step in tail and step.target not in needed and len(later) < len(tail):
            ways.retire(firsts.keys() & {one.target for one in later})
        ways.make(step, play.stop_at)
        if isinstance(step, Order) and step.target in doors:
            ways.retire([step.target])
        ways.narrow(step.source, later)
    won, losses = ways.won if doors else ways.won + ways.total()
    can_fail = ways.can_fail or (bool(doors) and ways.is_going_on())
    return Chance(float(won), float(losses / won) if won else 0.0, can_fail)


def wins_with_no_loss(field: Field, play: Play, targets: Collection[int], *, any_one: bool) -> bool:
    """Whether the dice allow a run in which no army is lost, and the play then meets its goal."""
    armies = dict(field.stacks)
    for step in [*(Added(at, at, new) for at, new in play.placed), *_steps(play)]:
        if isinstance(step, Added):
            armies[step.target] = armies.get(step.target, 0) + step.armies
            continue
        can_attack = armies.get(step.source, 0) > 1 and step.target not in armies
        if can_attack and step.manner is ROLL and plane_of(field.rules[step.target]).is_open:
            moved = int(step.moved_in(np.array(armies[step.source]), field.dice[step.target]))
            armies[step.source], armies[step.target] = armies[step.source] - moved, moved
    has_killed = all(field.lands[kill.victim] <= armies.keys() for kill in play.kills)
    return has_killed and (any if any_one else all)(at in armies for at in targets)


def _steps(play: Play) -> list[Step]:
    steps: list[Step] = list(play.orders)
    for _, index, placed in reversed(play.kills):
        steps[index:index] = [Added(at, at, armies) for at, armies in placed]
    return steps


def _folded(
    field: Field, steps: list[Step], needed: list[int], size: int
) -> tuple[dict[int, Floats], list[Step]]:
    """The worths of the territories that must be held, and the steps that are not in them."""
    armies = np.arange(size)
    free = np.array([[1.0], [0], [0]]).repeat(size, axis=1)
    held = np.where(armies > 0, free, free[::-1])
    worths, forwards, busy = dict.fromkeys(needed, held), list[Step](), set[int]()
    times = Counter(step.target for step in steps if isinstance(step, Order))
    for step in reversed(steps):
        source, target = step[:2]
        is_wary = isinstance(step, Order) and step.manner is WARY
        is_alone = source not in busy and target not in busy and not is_wary
        if is_alone and isinstance(step, Added):
            reinforced = np.minimum(armies + step.armies, size - 1) * (armies > 0)
            if target in worths:
                worths[target] = worths[target][:, reinforced]
        elif is_alone and isinstance(step, Order) and target in worths and times[target] == 1:
            worths[source] = _before(field, step, worths.pop(target), worths.get(source, free))
        else:
            forwards.append(step)
            busy |= {source, target}
    return worths, forwards[::-1]


def _before(field: Field, order: Order, ahead: Floats, behind: Floats) -> Floats:
    """The worth of an order's source, given those of its target and its source afterwards."""
    left, defenders = np.arange(ahead.shape[1]), field.enemies[order.target]
    moved = order.moved_in(left, field.dice[order.target])
    ahead, behind = ahead[:, moved], behind[:, left - moved]
    win, losses = both(ahead, behind)
    fails = np.sign(ahead[_FAILS] + behind[_FAILS])
    battles = field.battles(order.target, order.manner, len(left), defenders)
    # The battle costs the armies at its start, less those left.
    worth = battles.onward(defenders, np.array([win, losses - left * win, fails]))
    worth[_LOSSES] += left * worth[_WIN]
    worth[_FAILS] += can_lose_the_rarest(battles, order, len(left), defenders)
    return worth
