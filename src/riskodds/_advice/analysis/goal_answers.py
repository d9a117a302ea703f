"""The search for one goal, made from each opening that could suit it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, islice
from typing import NamedTuple

from ..._board.goals import Goal
from ..._board.position import Position
from ..._board.territories import continents_of, held_by
from ..._estimate.estimator import why_no_estimate
from ..._search.estimate_scorer import EstimateScorer
from ..._search.goal_judge import PlanWithChance
from ..._search.goal_search import GoalSearch
from ..._search.paying_kills import paying_victims_in_reach
from ..openings import TurnOpening, trading_most
from .candidate import Candidate, PlanForGoal, judged

_EFFORT_OF_A_GLIMPSE, _WORTH_SEARCHING_ON = 0.06, 0.95
"""Keeping a set is searched on if a glimpse finds this share of the chance with it traded."""
_EFFORT_TO_KEEP_A_SET, _ALL_BUT_SURE = 0.4, 0.995
_CONTINENTS_TRIED, _CHOICES_TRIED = 8, 4
"""For a goal of any so many continents: the cheapest are combined, and the best few searched."""
_MOST_COMBINATIONS = 1000


class GoalAnswer(NamedTuple):
    """A `search` from one `opening`, and what it `found`.

    `obstacle` says why the goal cannot be met, where that is proven.
    """

    opening: TurnOpening
    search: GoalSearch
    found: PlanWithChance | None
    obstacle: str | None = None

    @property
    def win(self) -> float:
        return self.found.win if self.found else float(self.search.is_met)

    def as_candidate(self) -> Candidate | None:
        """Return what was found, judged by the estimate. It is None if the board is not whole."""
        found = self.found
        if found is None or why_no_estimate(self.opening.state.position):
            return None
        orders = len(found.plan.orders)
        planned = PlanForGoal(found.plan, self.search.goal, found.win, found.losses, orders)
        return judged(self.opening, scorer_for(self.opening, self.search, found), planned)


def answer_to(goal: Goal, openings: Sequence[TurnOpening], effort: float) -> GoalAnswer:
    """Return the likeliest plan that is found for the goal, from any of the openings.

    A goal of any so many continents is searched once for each likely choice of them. It is called
    impossible only if every choice was tried, and each is proven to be out of reach.
    """
    state = openings[0].state
    choices, are_all = with_continents_chosen(goal, state.position, state.player)
    answers = [answer for choice in choices for answer in _answers_for(choice, openings, effort)]
    if goal.hold_continents:
        sooner = dict.fromkeys(_met_on_the_way(goal, answer) for answer in answers if answer.found)
        for choice in sooner:
            if not any({*choice.continents} == {*other.continents} for other in choices):
                answers += _answers_for(choice, openings, effort)
    best = max(answers, key=lambda answer: (answer.win, not answer.search.unlisted))
    is_proven = are_all and all(answer.search.obstacle for answer in answers)
    return best._replace(obstacle=best.search.obstacle if is_proven else None)


def with_continents_chosen(goal: Goal, position: Position, player: str) -> tuple[list[Goal], bool]:
    """Return the goal as a few goals that name their continents, and whether no choice is left out.

    A search needs to know its targets. So "hold any three continents", for a player who has two,
    becomes one goal for each of the cheapest thirds. Any other goal is returned alone.
    """
    counted = {*continents_of(position, player), *goal.continents}
    lacking = goal.hold_continents - len(counted) if goal.hold_continents else 0
    plain = replace(goal, hold_continents=0)
    if lacking <= 0:
        return [plain], True

    def cost_of(continents: Sequence[str]) -> int:
        targets = replace(plain, continents=(*goal.continents, *continents)).targets(
            position, player
        )
        return sum(position.armies_at[target] + 1 for target in targets)

    others = [name for name, members in position.setup.continents.items() if members]
    others = sorted(
        (name for name in others if name not in counted), key=lambda name: cost_of([name])
    )
    cheapest = others[: lacking + _CONTINENTS_TRIED]
    choices = sorted(islice(combinations(cheapest, lacking), _MOST_COMBINATIONS), key=cost_of)
    goals = [replace(plain, continents=(*goal.continents, *choice)) for choice in choices]
    return goals[:_CHOICES_TRIED], len(goals) <= _CHOICES_TRIED


def _met_on_the_way(goal: Goal, answer: GoalAnswer) -> Goal:
    """Return a goal of any so many continents, with those that the answer's orders complete first.

    A continent may look cheap, but lie beyond another that would do as well.
    """
    assert answer.found
    position, player = answer.opening.state.position, answer.opening.state.player
    held = set(held_by(position, player))
    counted = {*continents_of(position, player), *goal.continents}
    completed = []
    for order in answer.found.plan.orders:
        held.add(order.target)
        continent = position.map.territories[order.target].continent
        if continent not in counted and held.issuperset(position.setup.continents[continent]):
            counted.add(continent)
            if len(counted) <= goal.hold_continents:
                completed.append(continent)
    return replace(goal, continents=(*goal.continents, *completed), hold_continents=0)


def scorer_for(
    opening: TurnOpening, search: GoalSearch, found: PlanWithChance | None = None
) -> EstimateScorer:
    """Return what judges the search's plans by the estimate, or a plan that was `found` for it."""
    return EstimateScorer(
        found.battlefield if found else search.battlefield,
        opening.valuation(),
        conquered=opening.state.turn.conquered,
        each_enough=search.targets.each_enough,
    )


def search_from(opening: TurnOpening, goal: Goal) -> GoalSearch:
    position, new_armies = opening.reinforcements.position, opening.reinforcements.armies
    return GoalSearch(position, opening.state.player, goal, new_armies)


def _answer_from(
    opening: TurnOpening, goal: Goal, effort: float, earlier: Sequence[GoalAnswer] = ()
) -> GoalAnswer:
    """Return the likeliest plan that one search finds for the goal, from this one opening.

    It starts from what any `earlier` answers found. On a whole board, the estimate chooses between
    routes that are equally likely.
    """
    search = search_from(opening, goal)
    can_estimate = search.is_in_reach and not why_no_estimate(opening.state.position)
    scorer = scorer_for(opening, search) if can_estimate else None
    seeds = [answer.found.attack_list for answer in earlier if answer.found]
    return GoalAnswer(opening, search, search.best(effort, seeds=seeds, scorer=scorer))


def _answers_for(
    goal: Goal, openings: Sequence[TurnOpening], effort: float
) -> Iterator[GoalAnswer]:
    """Yield an answer from each opening that could give the goal its best chance.

    Keeping a set leaves fewer armies now, so it can help only by making a kill force a trade. So an
    opening that keeps one gets only a glimpse, which is a very short search, unless that looks
    promising.
    """
    trading = trading_most(openings)
    answers = [_answer_from(opening, goal, effort) for opening in trading]
    yield from answers
    best_chance = max(answer.win for answer in answers)
    if best_chance > _ALL_BUT_SURE:
        return
    for opening in openings:
        if opening not in trading and _has_a_paying_kill(opening):
            glimpse = _answer_from(opening, goal, effort * _EFFORT_OF_A_GLIMPSE, answers)
            kills_on_the_way = glimpse.found is not None and bool(glimpse.found.plan.kills)
            if kills_on_the_way and glimpse.win >= _WORTH_SEARCHING_ON * best_chance:
                yield _answer_from(opening, goal, effort * _EFFORT_TO_KEEP_A_SET, [glimpse])
            yield glimpse


def _has_a_paying_kill(opening: TurnOpening) -> bool:
    position, new_armies = opening.reinforcements.position, opening.reinforcements.armies
    return bool(paying_victims_in_reach(position, opening.state.player, new_armies))
