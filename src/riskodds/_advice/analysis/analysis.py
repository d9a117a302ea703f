"""The analysis of one player's turn. Each part is worked out when it is first asked for, and kept.

A goal's chance is the best that any search has found for it. If the plan to take Africa is likelier
than the plan that was found to break it, then that same plan is the way to break it too. So a goal
is never less likely than one that includes it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache

from ..._board.goals import Goal, every_goal, winning_goals
from ..._board.winning import winner_of
from ..._core.errors import RiskError
from ..._core.progress import counted
from ..._estimate.estimator import why_no_estimate
from ..._estimate.valuation import Valuation
from ..._game.phases import FORTIFY
from ..._scenario.scenario import Situation
from ..._search.battlefield import Battlefield, battlefield_for
from ..._search.estimate_scorer import EstimateScorer
from ..._search.goal_judge import GoalChanceJudge
from ..._search.goal_targets import GoalTargets
from ..._search.paying_kills import has_any_hope, likely_sweeps, paying_victims_in_reach
from ..._search.turn_plans import TurnPlan
from ..openings import TurnOpening, checked_effort, openings_of
from .candidate import Candidate, judged
from .choosing import advised_of
from .free_candidates import free_candidates, no_attack_candidate
from .goal_answers import GoalAnswer, answer_to, search_from
from .headline import with_headline
from .purposes import purpose_of

_GOALS_IN_FULL = 20
"""A map with more goals than this shares out that many searches' work."""
_SHARE_FOR_PART_OF_A_SWEEP = 0.4
_LIKELY = 0.5
_IN_EARNEST = 0.6
"""A turn counts as going for a goal only if it has this share of the goal's best chance."""
_WORTH_ANOTHER_OPENING = 0.05
"""A goal this likely is also tried with each other choice of sets to trade."""


def analysis_of(
    scenario: Situation, player: str, reinforce: int | None = None, effort: float = 1
) -> "Analysis":
    """Return the analysis of `player`'s turn. The last few are kept, for the next view of them."""
    openings = openings_of(scenario, player, reinforce)
    return _kept_analysis(tuple(openings), checked_effort(effort))


def forget_analyses() -> None:
    """Drop the analyses that are kept, so that a test or a benchmark meets a fresh one."""
    _kept_analysis.cache_clear()


@lru_cache(maxsize=2)
def _kept_analysis(openings: tuple[TurnOpening, ...], effort: float) -> "Analysis":
    return Analysis(openings, effort)


class Analysis:
    """The candidate turns from some `openings`, and the chance of each goal."""

    def __init__(self, openings: Sequence[TurnOpening], effort: float) -> None:
        self.openings = openings
        self.effort = effort
        self.position = openings[0].state.position
        self.player = openings[0].state.player
        self.may_attack = openings[0].state.phase != FORTIFY
        self._searched_answers: dict[Goal, GoalAnswer] = {}
        self._answers: dict[Goal, GoalAnswer] = {}
        self._candidates_by_goal: dict[Goal, list[Candidate]] = {}

    # The goals.

    @cached_property
    def wins(self) -> list[Goal]:
        """The goals that would win the game, if there is any hope of them this turn."""
        goals = winning_goals(self.position, self.player)
        return [
            goal
            for goal in goals
            if any(has_any_hope(battlefield, goal) for battlefield in self._whole_battlefields)
        ]

    @cached_property
    def sweeps(self) -> list[Goal]:
        """The goals of several kills that might be made in this turn, the longest first."""
        groups = dict.fromkeys(
            victims
            for battlefield in self._whole_battlefields
            for victims in likely_sweeps(battlefield.position, self.player, battlefield.new_armies)
        )
        return [Goal(victims=victims) for victims in sorted(groups, key=len, reverse=True)]

    @cached_property
    def single_goals(self) -> list[Goal]:
        """Each kill, each continent to take or break, and a card unless one is earned already."""
        has_card = self.openings[0].state.turn.conquered
        goals = every_goal(self.position, self.player)
        return [goal for goal in goals if not (goal.card and has_card)]

    def answer(self, goal: Goal) -> GoalAnswer:
        """Return the likeliest plan for the goal that any of the searches has found.

        A plan to take Africa also breaks it, and may beat the plan that was found for breaking it.
        Using the better one keeps a goal from looking less likely than a harder goal that includes
        it.
        """
        if not self.may_attack:
            raise RiskError(f"{self.player} has begun to fortify, and so can attack no more.")
        goal = self._plain(goal)
        if goal not in self._answers:
            best = self._searched(goal)
            for rival in self._answers_from_other_searches(best):
                best = max(best, rival, key=lambda answer: answer.win)
            self._answers[goal] = best
        return self._answers[goal]

    # The candidates.

    @cached_property
    def valuations(self) -> dict[TurnOpening, Valuation]:
        return {opening: opening.valuation() for opening in self.openings}

    @cached_property
    def no_attack(self) -> Candidate | None:
        """The best turn with no attack, or None if the board is not whole."""
        return self._free[-1] if self._free else None

    @cached_property
    def candidates(self) -> list[Candidate]:
        """Every candidate. The board must be whole."""
        if winner_of(self.position) or not self.may_attack:
            return self._free
        goals = counted(self._table_goals, "Goal")
        return [*self._free, *(found for goal in goals for found in self.candidates_for(goal))]

    @cached_property
    def advised(self) -> Candidate:
        """The candidate to advise. Raises `RiskError` if the board is not whole, or too large."""
        if reason := why_no_estimate(self.position):
            raise RiskError(f"{reason} List every territory, or give a goal.")
        if isinstance(self._free_or_refusal, RiskError):
            raise self._free_or_refusal
        return self._with_a_fair_headline(advised_of(self.candidates))

    @cached_property
    def advised_if_any(self) -> Candidate | None:
        """The candidate to advise. A board that is not whole, or is too large, has none."""
        try:
            return self.advised
        except RiskError:
            return None

    def candidates_for(self, goal: Goal) -> list[Candidate]:
        """Return the goal's likeliest plan as a candidate, then its list from other openings.

        The other openings trade other numbers of sets. Keeping a set makes the goal less likely,
        but may give a better estimate.
        """
        plain = self._plain(goal)
        if plain not in self._candidates_by_goal:
            answer = self.answer(plain)
            ways = (variant.as_candidate() for variant in (answer, *self._reopened(answer)))
            self._candidates_by_goal[plain] = [self._named(way) for way in ways if way]
        return self._candidates_by_goal[plain]

    def best_estimate_for(self, goal: Goal) -> float | None:
        """Return the estimate of the best way to go for the goal. It need not be the likeliest.

        The search with no goal may have found a turn with the same purpose that leaves a better
        board, so those count too. It is None if the goal has no candidate.
        """
        own = self.candidates_for(goal)
        if not own:
            return None
        purpose, targets = purpose_of(own[0]), self._targets(goal)
        alike = [
            candidate
            for candidate in self._free
            if purpose_of(candidate) == purpose
            and self._targets(candidate.goal).includes(targets)
            and candidate.win >= _IN_EARNEST * own[0].win
        ]
        ways = [*own, *alike]
        advised = self.advised_if_any
        if advised and advised in ways:  # It was chosen over the others, so it is the best way.
            return advised.estimate
        return max(way.estimate for way in ways)

    def best_chance_of(self, candidate: Candidate) -> float:
        """Return the best chance in the table of goals for the candidate's goal, or else its own.

        A goal that has no row, such as taking Siam, gets the chance of any row that includes it.
        A candidate may give up some of that chance for a better board, such as by keeping a set.
        """
        if self._plain(candidate.goal) in self._table_goals:
            return self.answer(candidate.goal).win
        if not candidate.plan.orders:
            return candidate.win
        targets = self._targets(candidate.goal)
        including = [goal for goal in self._table_goals if self._targets(goal).includes(targets)]
        return max([candidate.win, *(self.answer(goal).win for goal in including)])

    # How those are worked out.

    @cached_property
    def _table_goals(self) -> list[Goal]:
        """Every goal that the table of `risk goals` could show, each of them once."""
        return list(dict.fromkeys(map(self._plain, [*self.wins, *self.sweeps, *self.single_goals])))

    @cached_property
    def _whole_battlefields(self) -> list[Battlefield]:
        """For each opening, the battlefield of every territory that could be attacked.

        They show cheaply which wins and sweeps are worth a search.
        """
        every_target = Goal(card=True).targets(self.position, self.player)
        return [
            battlefield_for(position, self.player, every_target, new_armies, position.unlisted)
            for position, _, new_armies, _ in (opening.reinforcements for opening in self.openings)
        ]

    @cached_property
    def _kills_in_a_paying_sweep(self) -> list[Goal]:
        """The goal of each kill that pays, where there are several, and so a sweep of them."""
        battlefield = self._whole_battlefields[0]
        victims = paying_victims_in_reach(battlefield.position, self.player, battlefield.new_armies)
        return [Goal(victims=(victim,)) for victim in victims] if len(victims) > 1 else []

    @cached_property
    def _free_or_refusal(self) -> list[Candidate] | RiskError:
        """The candidates of the search with no goal, or why a board past the limits has none.

        The error is kept as a value, so that a search that was refused is not tried again.
        """
        if winner_of(self.position):
            return [no_attack_candidate(self.valuations, self.effort)]
        try:
            return free_candidates(self.valuations, self.effort)
        except RiskError as refusal:
            return refusal

    @cached_property
    def _free(self) -> list[Candidate]:
        """The candidates of the search with no goal. The last of them makes no attack."""
        if why_no_estimate(self.position):
            return []
        if isinstance(self._free_or_refusal, RiskError):  # A goal may still be within the limits.
            return [no_attack_candidate(self.valuations, self.effort)]
        return self._free_or_refusal

    def _searched(self, goal: Goal) -> GoalAnswer:
        """Return what the goal's own search finds, with no plan borrowed from another search.

        On a map with very many goals each gets less effort, so that the whole analysis stays quick.
        So does a kill that is part of a sweep, since it can also borrow that sweep's plan.
        """
        if goal not in self._searched_answers:
            work_share = min(_GOALS_IN_FULL / len(every_goal(self.position, self.player)), 1)
            if goal in self._kills_in_a_paying_sweep:
                work_share *= _SHARE_FOR_PART_OF_A_SWEEP
            self._searched_answers[goal] = answer_to(goal, self.openings, self.effort * work_share)
        return self._searched_answers[goal]

    def _answers_from_other_searches(self, own: GoalAnswer) -> Iterator[GoalAnswer]:
        """Yield plans from other searches that meet this goal too, and are likelier than its `own`.

        They come from the goals that include this one, as taking Africa includes breaking it, and
        from the search with no goal. So an easier goal is never shown as less likely than a harder
        one.
        """
        if not own.search.is_in_reach or own.win == 1:
            return
        targets = own.search.targets
        for goal in self._table_goals:
            if goal != own.search.goal and self._targets(goal).includes(targets):
                try:
                    other = self._searched(goal)
                except RiskError:  # That goal is past the limits, and this one need not be.
                    continue
                if other.found and other.win > own.win:
                    yield self._borrowed(
                        own, other.opening, other.found.battlefield, other.found.plan
                    )
        for candidate in self._free:
            is_likelier = candidate.win > own.win and self._targets(candidate.goal).includes(
                targets
            )
            if is_likelier and candidate.battlefield:
                yield self._borrowed(own, candidate.opening, candidate.battlefield, candidate.plan)

    def _borrowed(
        self, own: GoalAnswer, opening: TurnOpening, battlefield: Battlefield, plan: TurnPlan
    ) -> GoalAnswer:
        """Return the answer with another search's plan, cut down to what this goal needs.

        The orders after its last target are dropped, and the exact chance is worked out again.
        """
        targets = own.search.targets
        part = plan.part_for(targets).without_impossible_orders(
            battlefield.stacks, targets.each_enough
        )
        return own._replace(
            opening=opening, found=GoalChanceJudge(battlefield, targets).chance_of(part)
        )

    def _reopened(self, answer: GoalAnswer) -> Iterator[GoalAnswer]:
        """Yield the answer's attacks after each other choice of sets, such as keeping one.

        That makes a candidate of "the same attack, but keep the cards", with no new search.
        """
        searched = self._searched(answer.search.goal)
        if not searched.found or searched.win < _WORTH_ANOTHER_OPENING or not self._free:
            return
        for opening in self.openings:
            if opening != answer.opening and opening.move_in == searched.opening.move_in:
                search = search_from(opening, searched.search.goal)
                found = search.following(searched.found.attack_list)
                # With fewer armies it should be less likely. If it is likelier, that is noise.
                if found and _IN_EARNEST * answer.win <= found.win <= answer.win:
                    yield GoalAnswer(opening, search, found)

    def _with_a_fair_headline(self, candidate: Candidate) -> Candidate:
        """Return the candidate, named for what it is really worth playing for.

        The plan for a sweep that works 1% of the time may be the best turn, only for its first
        kill. It is then headed by that kill, and the rest is done with what is left.
        """
        is_for_a_long_shot = candidate not in self._free and candidate.win < _LIKELY
        if not is_for_a_long_shot or candidate.goal.any_one or candidate.battlefield is None:
            return candidate
        opening = candidate.opening
        conquered = opening.state.turn.conquered
        scorer = EstimateScorer(candidate.battlefield, candidate.valuation, conquered=conquered)
        planned = with_headline(scorer, candidate.plan)
        if planned is None or planned.win <= candidate.win:
            return candidate
        renamed = judged(opening, scorer, planned)
        return renamed if renamed.win <= self.best_chance_of(renamed) else candidate

    def _plain(self, goal: Goal) -> Goal:
        """Return the goal as the searches are filed: the same however it was asked for."""
        victims = tuple(name for name in self.position.owner_at if name in goal.victims)
        return replace(goal, victims=tuple(dict.fromkeys(filter(None, victims))), wins_by=None)

    def _named(self, candidate: Candidate) -> Candidate:
        """Return the candidate, with its goal marked as a win if it is one.

        The searches are filed under plain goals, which do not say whether they end the game. A
        card that is won by one conquest is named for that territory, since that is what to attack.
        """
        conquests = set(candidate.plan.conquests)
        if candidate.goal.card and len(conquests) == 1:
            place = self.position.setup.names[conquests.pop()]
            candidate = replace(candidate, goal=Goal(territories=(place,)))
        targets = self._targets(candidate.goal)
        for win in winning_goals(self.position, self.player):
            if targets.includes(self._targets(win)):
                return replace(candidate, goal=replace(candidate.goal, wins_by=win.wins_by))
        return candidate

    def _targets(self, goal: Goal) -> GoalTargets:
        return GoalTargets.of(goal, self.position, self.player)


class DraftAnalysis(Analysis):
    """An analysis that searches for no goal but a win. The other goals are most of the work."""

    @cached_property
    def _table_goals(self) -> list[Goal]:
        return list(dict.fromkeys(map(self._plain, self.wins)))
