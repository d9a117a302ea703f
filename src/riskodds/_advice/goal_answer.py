"""The search for one goal, made from each opening that could suit it."""

from collections.abc import Sequence
from typing import NamedTuple

from .._board.goals import Goal, every_goal
from .._estimate.estimator import why_no_estimate
from .._search.estimate_scorer import EstimateScorer
from .._search.goal_judge import PlanWithChance
from .._search.goal_search import GoalSearch
from .._search.paying_kills import paying_victims_in_reach
from .openings import TurnOpening, trading_most

_GOALS_IN_FULL = 20
"""A table of more goals than this shares out that many searches' work."""


class GoalAnswer(NamedTuple):
    """A `search` from one `opening`, and what it `found`. A whole board has a `scorer`."""

    opening: TurnOpening
    search: GoalSearch
    found: PlanWithChance | None
    scorer: EstimateScorer | None = None

    @property
    def win(self) -> float:
        return self.found.win if self.found else float(self.search.is_met)


def answer_to(
    goal: Goal, openings: Sequence[TurnOpening], effort: float, *, in_table: bool = False
) -> GoalAnswer:
    """Return the likeliest plan that is found for the goal, from any of the openings."""
    suitable = _suitable_for_a_goal(openings)
    answers = (_answer_from(opening, goal, effort, in_table) for opening in suitable)
    return max(answers, key=lambda answer: answer.win)


def scorer_for(opening: TurnOpening, search: GoalSearch) -> EstimateScorer | None:
    """Return what judges the search's plans by the estimate, if the board can have an estimate."""
    if not search.is_in_reach or why_no_estimate(opening.state.position):
        return None
    return EstimateScorer(
        search.battlefield,
        opening.estimator(),
        conquered=opening.state.turn.conquered,
        each_enough=search.targets.each_enough,
    )


def _answer_from(opening: TurnOpening, goal: Goal, effort: float, in_table: bool) -> GoalAnswer:
    """Search as a table of goals would, and then further, so the answer is never below its row."""
    position, player = opening.reinforcements.position, opening.state.player
    search = GoalSearch(position, player, goal, opening.reinforcements.armies)
    scorer = scorer_for(opening, search)
    share_in_a_table = min(_GOALS_IN_FULL / len(every_goal(position, player)), 1)
    found = search.best(effort * share_in_a_table, scorer=scorer)
    if found and share_in_a_table < 1 and not in_table:
        seeds = [found.attack_list]
        further = search.best(effort, seeds=seeds, wanted_chance=found.win, scorer=scorer)
        if further and further.win >= found.win:
            found = further
    return GoalAnswer(opening, search, found, scorer)


def _suitable_for_a_goal(openings: Sequence[TurnOpening]) -> list[TurnOpening]:
    """Return the openings that could give a goal its best chance.

    Keeping a set leaves fewer armies now, so it can help only by making a kill force a trade.
    """

    def has_a_paying_kill(opening: TurnOpening) -> bool:
        position, _, new_armies, _ = opening.reinforcements
        return bool(paying_victims_in_reach(position, opening.state.player, new_armies))

    trading = trading_most(openings)
    return [opening for opening in openings if opening in trading or has_a_paying_kill(opening)]
