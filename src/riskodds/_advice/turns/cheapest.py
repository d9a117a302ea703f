"""The fewest new armies found that give a turn a wanted chance.

Orders that have been found are quick to work out again with more or fewer armies. So each search
only has to show whether other orders can do with one army less than those.
"""

from bisect import bisect_left
from functools import cache

from ..._board.goals import Goal
from ..._board.position import Position
from ..._combat.engine import model_of
from ..._core import limits
from ..._core.errors import RiskError
from ..._core.progress import report
from ..need import is_enough
from .arena import Arena
from .attempt import Attempt, Started, Way
from .plays import Chance
from .search import Search
from .task import Task


def cheapest(
    position: Position, player: str, goal: Goal, wanted: float
) -> tuple[Attempt, Way | None]:
    """Raises `RiskError` if no number within the limit is found to be enough."""
    arena, too_few, enough, new, best = Arena(), -1, limits.STACK + 1, 0, None
    while too_few + 1 < enough:
        report(f"Trying {new} new armies")
        attempt = Attempt(position, player, goal, new)
        if attempt.is_met:
            return attempt, None
        if wanted == 1 and _can_always_fail(attempt):
            raise RiskError(
                "No number of new armies makes this certain, since fair dice can always fail. "
                "Ask for less, such as 99.9%, or use Balanced Blitz."
            )
        way = attempt.best_way(arena, wanted)
        if way and is_enough(way.win, wanted):
            best, enough = (attempt, way), new
        else:
            too_few = new
        if way and (found := _resized(attempt, way, range(too_few + 1, enough), wanted)):
            best, enough = found, found[0].front.new
        new = enough - 1 if best else min(4 * new + 8, limits.STACK)
    if not best:
        raise RiskError(_why_not(attempt, wanted))
    return best


def _resized(
    attempt: Attempt, way: Way, counts: range, wanted: float
) -> tuple[Attempt, Way] | None:
    """The same orders with the fewest of `counts` new armies that are enough, if any is."""

    @cache
    def with_new(new: int) -> tuple[Attempt, Way] | None:
        other = Attempt(attempt.front.position, attempt.front.player, attempt.goal, new)
        if not other.is_open:
            return None
        search = Search(Task(other.front, way.task.arena, any_one=attempt.goal.any_one), [])
        search.adopt(way.play)
        search.polish(5e4)
        found = Started(search, Chance(0, 0), None).way(wanted)
        return (other, found) if found and is_enough(found.win, wanted) else None

    # The answer is usually near the start, and large armies are slow to work out.
    low, stride = 0, 2
    while low < len(counts):
        high = min(low + stride, len(counts)) - 1
        if with_new(counts[high]):
            index = bisect_left(counts, True, low, high, key=lambda new: bool(with_new(new)))
            return with_new(counts[index])
        low, stride = high + 1, 2 * stride
    return None


def _can_always_fail(attempt: Attempt) -> bool:
    """Whether the goal needs a battle in which any roll can be lost."""
    front = attempt.front
    models = [model_of(front.setting.rules_at(at)) for at in front.targets]
    is_risky = (
        front.position.armies_at[at] > 0 and model.roll_by_roll and model.plane.is_open
        for at, model in zip(front.targets, models, strict=True)
    )
    return (all if attempt.goal.any_one else any)(is_risky)


def _why_not(attempt: Attempt, wanted: float) -> str:
    if attempt.obstacle:
        return f"It cannot be done with up to {limits.STACK} new armies: {attempt.obstacle}."
    return (
        f"No turn was found that reaches {100 * wanted:.10g}% with up to the limit of "
        f"{limits.STACK} new armies."
    )
