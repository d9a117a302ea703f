"""The fewest new armies found that give a turn a wanted chance.

An attack list that has been found is quick to work out again with more or fewer armies. So each
search only has to show whether other orders can do with one army less than the best so far.
"""

from bisect import bisect_left
from functools import cache

from .._board.goals import Goal
from .._combat.engine import model_of
from .._core import limits
from .._core.errors import RiskError
from .._core.progress import report
from .._estimate.estimator import why_no_estimate
from .._game.reinforcements import reinforcements_of
from .._search.attack_lists import AttackList
from .._search.goal_search import GoalSearch
from .._search.tie_breaks import with_best_last_moves
from .analysis.goal_answers import GoalAnswer, scorer_for, with_continents_chosen
from .need import is_enough
from .openings import TurnOpening


def cheapest(goal: Goal, opening: TurnOpening, wanted: float, effort: float) -> GoalAnswer:
    """Return a turn with the `wanted` chance of the goal, and the fewest new armies found for it.

    It answers a question such as "how many armies do I need to take Australia 80% of the time?". A
    goal of any so many continents is tried with each likely choice of them. Raises `RiskError` if
    no number is enough.
    """
    choices, _ = with_continents_chosen(goal, opening.state.position, opening.state.player)
    answers, refusals = [], []
    for choice in choices:
        try:
            answers.append(_cheapest_for(choice, opening, wanted, effort))
        except RiskError as refusal:
            refusals.append(refusal)
    if not answers:
        raise refusals[0]
    return min(answers, key=lambda answer: answer.opening.reinforcements.armies)


def _cheapest_for(goal: Goal, opening: TurnOpening, wanted: float, effort: float) -> GoalAnswer:
    """Return a turn with the `wanted` chance and the fewest new armies, for fixed targets.

    It closes in between a number that is too few and one that is enough. Each attack list that is
    found is tried with other numbers too, which is far quicker than another search.
    """
    too_few, enough = -1, limits.STACK + 1
    new_armies = 0
    best: GoalAnswer | None = None
    seeds: list[AttackList] = []
    while too_few + 1 < enough:
        report(f"Trying {new_armies} new armies")
        answer = _unsearched(goal, opening, new_armies)
        if answer.search.is_met:
            return answer
        if wanted == 1:
            _refuse_if_never_certain(answer.search)
        found = answer.search.best(effort, seeds=seeds, wanted_chance=wanted)
        if found and is_enough(found.win, wanted):
            best, enough = answer._replace(found=found), new_armies
        else:
            too_few = new_armies
        if found:
            seeds = [found.attack_list]
            untried = range(too_few + 1, enough)
            if resized := _with_fewest_armies(goal, opening, found.attack_list, untried, wanted):
                best, enough = resized, resized.opening.reinforcements.armies
        # Until some number is enough, it tries 0, 8, 40, 168 and so on.
        new_armies = enough - 1 if best else min(4 * new_armies + 8, limits.STACK)
    if not best:
        raise RiskError(_why_none_is_enough(answer.search, wanted))
    return _with_last_moves(best)


def _unsearched(goal: Goal, opening: TurnOpening, new_armies: int) -> GoalAnswer:
    """Return an answer for so many new armies, whose search is ready but has not been run.

    The search for the fewest new armies makes one for each number that it tries.
    """
    reinforcements = reinforcements_of(opening.state, new_armies)
    search = GoalSearch(reinforcements.position, opening.state.player, goal, new_armies)
    return GoalAnswer(opening._replace(reinforcements=reinforcements), search, found=None)


def _with_fewest_armies(
    goal: Goal, opening: TurnOpening, attack_list: AttackList, counts: range, wanted: float
) -> GoalAnswer | None:
    """Return the attack list with the fewest new armies, of `counts`, that give the wanted chance.

    The search for the fewest new armies uses it to lower its answer, since working a known list out
    again is far quicker than a new search. It is None if no count is enough.
    """

    @cache
    def answer_if_enough(new_armies: int) -> GoalAnswer | None:
        """Return the list's plan with so many new armies, if it has the wanted chance."""
        answer = _unsearched(goal, opening, new_armies)
        found = answer.search.following(attack_list)
        return answer._replace(found=found) if found and is_enough(found.win, wanted) else None

    # The answer is usually near the start, and large armies are slow to work out. So it looks at
    # ever longer runs of the counts, and bisects the first run whose end is enough.
    start, length = 0, 2
    while run := counts[start : start + length]:
        if answer_if_enough(run[-1]):
            index = bisect_left(run[:-1], True, key=lambda armies: bool(answer_if_enough(armies)))
            return answer_if_enough(run[index])
        start, length = start + length, 2 * length
    return None


def _with_last_moves(answer: GoalAnswer) -> GoalAnswer:
    """Return the answer with its last moves in chosen by the estimate, if the board has one.

    Those moves cannot change the goal's chance. So they are left until the fewest new armies have
    been found, and are then chosen for what is best in the game.
    """
    if not answer.found or why_no_estimate(answer.opening.state.position):
        return answer
    plan = with_best_last_moves(scorer_for(answer.opening, answer.search), answer.found.plan)
    return answer._replace(found=answer.found._replace(plan=plan))


def _refuse_if_never_certain(search: GoalSearch) -> None:
    """Raise `RiskError` unless the goal can be met with no battle in which any roll can be lost.

    It saves trying ever more armies for a chance of 100% that fair dice can never give.
    """
    position = search.battlefield.position

    def can_be_sure(target: int) -> bool:
        model = model_of(position.setup.rules_at(target))
        return not (position.armies_at[target] and model.roll_by_roll and model.plane.is_open)

    targets = search.targets
    if not targets.are_met_by(set(filter(can_be_sure, targets.territories | targets.pool))):
        raise RiskError(
            "No number of new armies makes this certain, since fair dice can always fail. "
            "Ask for less, such as 99.9%, or use Balanced Blitz."
        )


def _why_none_is_enough(search: GoalSearch, wanted: float) -> str:
    """Return the error to show when no number of new armies gives the `wanted` chance.

    It says that the goal cannot be done only where the search has an `obstacle`, which is a proof.
    """
    if search.obstacle:
        return f"It cannot be done with up to {limits.STACK:,} new armies: {search.obstacle}."
    return (
        f"No turn was found that reaches {100 * wanted:.10g}% with up to the limit of "
        f"{limits.STACK:,} new armies."
    )
