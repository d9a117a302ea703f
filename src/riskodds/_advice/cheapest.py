"""The fewest new armies found that give a turn a wanted chance.

A sketch that has been found is quick to work out again with more or fewer armies. So each search
only has to show whether other orders can do with one army less than those.
"""

from bisect import bisect_left
from collections.abc import Callable
from functools import cache

from .._board.goals import Goal
from .._combat.engine import model_of
from .._core import limits
from .._core.errors import RiskError
from .._core.progress import report
from .._game.supply import supply_of
from .._search.goal import GoalSearch
from .._search.plays import Sketch
from .._search.settling import with_last_moves
from .need import is_enough
from .starts import Answer, Start, outlook_for


def cheapest(goal: Goal, start: Start, wanted: float, effort: float) -> Answer:
    """Raises `RiskError` if no number within the limit is found to be enough."""

    def with_new(new: int) -> Answer:
        supply = supply_of(start.state, new)
        search = GoalSearch(supply.position, start.state.player, goal, new)
        return Answer(start._replace(supply=supply), search, None)

    too_few, enough, new, best = -1, limits.STACK + 1, 0, None
    seeds: list[Sketch] = []
    while too_few + 1 < enough:
        report(f"Trying {new} new armies")
        answer = with_new(new)
        if answer.search.is_met:
            return answer
        if wanted == 1 and _can_always_fail(answer.search):
            raise RiskError(
                "No number of new armies makes this certain, since fair dice can always fail. "
                "Ask for less, such as 99.9%, or use Balanced Blitz."
            )
        found = answer.search.best(effort, seeds, at_least=wanted)
        if found and is_enough(found.win, wanted):
            best, enough = answer._replace(found=found), new
        else:
            too_few = new
        if found:
            seeds = [found.sketch]
            if resized := _resized(with_new, found.sketch, range(too_few + 1, enough), wanted):
                best, enough = resized, resized.start.supply.armies
        new = enough - 1 if best else min(4 * new + 8, limits.STACK)
    if not best:
        raise RiskError(_why_not(answer.search, wanted))
    outlook = outlook_for(best.start, best.search)
    if not (outlook and best.found):
        return best
    play = with_last_moves(outlook, best.found.play, best.search.enough)
    return best._replace(found=best.found._replace(play=play), outlook=outlook)


def _resized(
    with_new: Callable[[int], Answer], sketch: Sketch, counts: range, wanted: float
) -> Answer | None:
    """The same sketch with the fewest of `counts` new armies that are enough, if any is."""

    @cache
    def if_enough(new: int) -> Answer | None:
        answer = with_new(new)
        found = answer.search.following(sketch)
        return answer._replace(found=found) if found and is_enough(found.win, wanted) else None

    # The answer is usually near the start, and large armies are slow to work out.
    low, stride = 0, 2
    while low < len(counts):
        high = min(low + stride, len(counts)) - 1
        if if_enough(counts[high]):
            index = bisect_left(counts, True, low, high, key=lambda new: bool(if_enough(new)))
            return if_enough(counts[index])
        low, stride = high + 1, 2 * stride
    return None


def _can_always_fail(search: GoalSearch) -> bool:
    """Whether the goal needs a battle in which any roll can be lost."""
    position = search.front.position
    targets = search.goal.targets(position, search.front.player)
    models = [model_of(position.setting.rules_at(at)) for at in targets]
    is_risky = (
        position.armies_at[at] > 0 and model.roll_by_roll and model.plane.is_open
        for at, model in zip(targets, models, strict=True)
    )
    return (all if search.goal.any_one else any)(is_risky)


def _why_not(search: GoalSearch, wanted: float) -> str:
    if search.obstacle:
        return f"It cannot be done with up to {limits.STACK:,} new armies: {search.obstacle}."
    return (
        f"No turn was found that reaches {100 * wanted:.10g}% with up to the limit of "
        f"{limits.STACK:,} new armies."
    )
