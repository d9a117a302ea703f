"""The search for one goal, from a position to the plan that is chosen for it.

It spends its work where the chance is in doubt. A goal that is all but sure, or hopeless, gets a
few dozen attack lists. A long turn near even odds gets a thousand.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from .._board.goals import Goal
from .._board.position import Position
from .._board.territories import held_by
from .aims import aims_for
from .attack_lists import AttackList
from .battlefield import Battlefield, battlefield_for
from .dice_samples import MANY_SAMPLES, MOST_SAMPLES
from .estimate_scorer import EstimateScorer
from .evolution import Evolution
from .finalists import (
    FAINT_CHANCE,
    finalists,
    least_as_good,
    with_plain_moves,
    without_idle_helpers,
    worked_out,
)
from .goal_judge import GoalChanceJudge, PlanWithChance, SampledFigures
from .goal_targets import GoalTargets
from .list_mutator import AttackListMutator
from .out_of_reach import (
    unlisted_on_the_way,
    why_not_all_targets,
    why_not_any_target,
    why_not_so_many,
)
from .paying_kills import most_armies_from_kills, paying_victims_in_reach
from .pool_mutator import PoolMutator
from .size_limits import TURN_LIMITS, within_limits
from .tie_breaks import index_of_preferred, with_best_last_moves

_MOST_LISTS = 1000
"""The lists tried at an effort of 1, for a long turn whose chance is in doubt."""
_LISTS_FOR_AN_ORDER = 65
"""A shorter turn gets so many for each of its orders, times its targets."""
_SMALL_CHANCE, _SMALL_RISK = 0.15, 0.1
"""A chance this near to 0, or to 1, leaves little to gain, and so gets less of the work."""
_CUT_FOR_A_PAYING_KILL = 0.5
_CLOSE_QUARTERS, _LISTS_AT_CLOSE_QUARTERS = 6, 4500
"""With so few enemies in all, routes are few and teamwork decides. That is harder to find, but
each list is cheap to try, so it gets more lists."""
_FEW_TARGETS, _MANY_TARGETS = 6, 12
_FIRST_LISTS, _FIRST_LISTS_FOR_EACH = 8, 2
"""So many lists are built from nothing at the start, and so many more for each target and aim."""
_ROUTES_COMPARED = 8
"""Of the routes about as likely as any, the estimate chooses among so many."""
SLACK = 0.1
"""In log odds, how much worse a step may be, on the way to something better."""

# For carrying lists from each number of new armies to the next.
_ROUND_NUMBER, _LISTS_CARRIED = 6, 30
_EFFORT_FOR_ONE_MORE_ARMY, _THE_SAME_WITH_FEW_TARGETS = 0.06, 0.25
"""With few targets, one more army is likelier to call for other orders."""
_TARGETS_SEARCHED_AFRESH = 3
_EFFORT_OF_A_GLIMPSE, _AS_GOOD_AS_SURE = 0.03, 0.95
_LEAST_CHANCE_CARRIED = 0.05


class GoalSearch:
    """The search for how `player` can meet `goal` with so many `new_armies`.

    `obstacle` is a proof that the goal is out of reach, if there is one. `unlisted` names the
    territories that the goal needs, but of which the position says nothing. Raises `RiskError` at
    once for a position past the limits.
    """

    def __init__(self, position: Position, player: str, goal: Goal, new_armies: int) -> None:
        self.goal = goal
        self.targets = GoalTargets.of(goal, position, player)
        named = goal.targets(position, player)
        targets = [*named, *sorted((self.targets.territories | self.targets.pool) - set(named))]
        self.battlefield = battlefield_for(position, player, targets, new_armies, position.unlisted)
        self.is_met = self.targets.are_met_by(())
        self.unlisted = self._unlisted_needed()
        self.obstacle = None if self.is_met else self._obstacle()
        self._is_open = not (self.is_met or self.obstacle or self.unlisted)
        if self._is_open:
            self.battlefield = self._battlefield_to_search()

    @cached_property
    def judge(self) -> GoalChanceJudge:
        return GoalChanceJudge(self.battlefield, self.targets)

    @property
    def is_in_reach(self) -> bool:
        """Whether there is anything to search for."""
        return self._is_open and self.targets.are_met_by(self.battlefield.enemies)

    def attack_lists(self, effort: float = 1, seeds: Iterable[AttackList] = ()) -> list[AttackList]:
        """Search for attack lists that meet the goal, and return the best found, the best first.

        They are ranked on samples, and have no exact chance yet. The `seeds` are lists to start
        from, which may have been found for another number of new armies.
        """
        if not self.is_in_reach:
            return []
        aims = [] if self.targets.from_pool else aims_for(self.battlefield, self.targets)
        mutator: AttackListMutator | PoolMutator
        if aims:
            mutator = AttackListMutator(self.battlefield, aims)
        else:
            mutator = PoolMutator(self.battlefield, self.targets)
        target_count = len(self.targets.territories) + self.targets.from_pool
        # A few targets make short lists, which differ by little and are cheap to try more often.
        samples = MOST_SAMPLES if 1 < target_count <= _FEW_TARGETS else MANY_SAMPLES
        evolution = Evolution(mutator, self.judge.scores, careful_samples=samples, slack=SLACK)
        choices = min(target_count, _MANY_TARGETS) + len(aims)
        first_lists = round((_FIRST_LISTS + _FIRST_LISTS_FOR_EACH * choices) * min(effort, 1))
        usable_seeds = [mutator.builder.completed(seed) for seed in seeds if self._can_follow(seed)]
        evolution.run(
            first_ideas=max(first_lists, len(aims), 1),
            budget=lambda best: effort * self._lists_worth_trying(best),
            seeds=usable_seeds,
        )
        return evolution.ranked()

    def best(
        self,
        effort: float = 1,
        *,
        seeds: Sequence[AttackList] = (),
        wanted_chance: float = 0,
        scorer: EstimateScorer | None = None,
    ) -> PlanWithChance | None:
        """Return a short and plain plan that is as good as the likeliest found, or None.

        Of such plans it is the one that the `scorer` prefers, or else the one that wastes least.
        It never gives up enough chance to go below the `wanted_chance`.
        """
        if not seeds:
            seeds = self._lists_for_one_army_fewer(effort)
            if seeds:
                effort *= self._effort_for_one_more_army
        ranked = self.attack_lists(effort, seeds)
        if not ranked:
            return None

        def choose(attack_lists: Sequence[AttackList]) -> AttackList:
            thriftiest = sorted(attack_lists, key=self.judge.trouble)[:_ROUTES_COMPARED]
            plans = [self.judge.plan_for(attack_list) for attack_list in thriftiest]
            return thriftiest[index_of_preferred(scorer, plans) if scorer else 0]

        as_good = finalists(self.judge, ranked, choose, wanted_chance)
        if not as_good:
            return None
        least = least_as_good(max(found.win for found in as_good), wanted_chance)
        by_list = {found.attack_list: found for found in as_good}
        found = by_list[choose(list(by_list))]
        if found.attack_list != as_good[0].attack_list:  # The first has lost its helpers already.
            found = without_idle_helpers(self.judge, found, least)
        found = with_plain_moves(self.judge, found, least)
        if scorer:
            found = found._replace(plan=with_best_last_moves(scorer, found.plan))
        return found

    def first_found(
        self, effort: float, *, seeds: Sequence[AttackList] = ()
    ) -> PlanWithChance | None:
        """Return the plan that does best on the samples, with its exact chance, or None.

        It is for when only the chance is wanted. Most of a short search's time would otherwise go
        on making the orders short and plain.
        """
        ranked = self.attack_lists(effort, seeds)
        return worked_out(self.judge, ranked[0]) if ranked else None

    def following(self, attack_list: AttackList) -> PlanWithChance | None:
        """Return the plan and exact chance of a list that was found for other new armies, or None.

        That is much quicker than searching again.
        """
        if self.is_in_reach and self._can_follow(attack_list):
            return self.judge.with_chance(attack_list)
        return None

    def _lists_for_one_army_fewer(self, effort: float) -> list[AttackList]:
        """Return the best lists for one new army fewer, or none if this search should start afresh.

        Most of the work is done with a round number of armies, and a little with each one more. So
        what is found for one number is kept for the next, and one more army seldom looks worse.
        """
        position, player = self.battlefield.position, self.battlefield.player
        new_armies = self.battlefield.new_armies
        round_number = new_armies - new_armies % _ROUND_NUMBER
        is_easy = self.targets.fewest_conquests <= _TARGETS_SEARCHED_AFRESH
        # With a chain of kills, the trades matter far more than one army, and lists are slow.
        is_long = len(self._paying_victims) > 1
        if round_number == new_armies or is_easy or is_long or not self._is_in_doubt(effort):
            return []
        carried: list[AttackList] = []
        for fewer_armies in range(round_number, new_armies):
            search = GoalSearch(position, player, self.goal, fewer_armies)
            own_effort = effort * self._effort_for_one_more_army if carried else effort
            carried = search.attack_lists(own_effort, carried)[:_LISTS_CARRIED]
            if not carried or search.judge.sampled[carried[0]].win < _LEAST_CHANCE_CARRIED:
                return []
        return carried

    def _is_in_doubt(self, effort: float) -> bool:
        """Return whether a very short search finds the goal neither hopeless nor all but sure.

        Only such a goal is worth the cost of searching with fewer armies first.
        """
        glimpse = self.attack_lists(effort * _EFFORT_OF_A_GLIMPSE)
        credit = self.judge.sampled[glimpse[0]].credit if glimpse else 0
        return FAINT_CHANCE < credit < _AS_GOOD_AS_SURE

    @property
    def _effort_for_one_more_army(self) -> float:
        has_few_targets = self.targets.fewest_conquests <= _FEW_TARGETS
        return _THE_SAME_WITH_FEW_TARGETS if has_few_targets else _EFFORT_FOR_ONE_MORE_ARMY

    @property
    def _is_at_close_quarters(self) -> bool:
        """Whether several stacks must take several targets, among very few enemies."""
        needs_several = self.targets.fewest_conquests > 1
        has_several = len(self.battlefield.stacks) > 1
        return needs_several and has_several and len(self.battlefield.enemies) <= _CLOSE_QUARTERS

    def _lists_worth_trying(self, best: AttackList) -> float:
        """Return how many lists the search is worth at an effort of 1, given the best so far."""
        sampled = self.judge.sampled[best]
        if self._is_at_close_quarters:
            return _LISTS_AT_CLOSE_QUARTERS * _share_at_stake(sampled)
        return self._share_of_the_work * lists_worth_trying(best, sampled)

    @cached_property
    def _share_of_the_work(self) -> float:
        """The share of the usual lists that this search gets, so that a whole analysis stays quick.

        Each kill that pays brings more continents into reach, and each of those is a long search.
        Kills and wins matter most, and gain most from more lists, so they are never cut.
        """
        if self.goal.victims or not (self.goal.continents or self.goal.broken):
            return 1
        return 1 / (1 + _CUT_FOR_A_PAYING_KILL * len(self._paying_victims))

    @cached_property
    def _paying_victims(self) -> list[str]:
        battlefield = self.battlefield
        return paying_victims_in_reach(
            battlefield.position, battlefield.player, battlefield.new_armies
        )

    def _why_out_of_reach(self, battlefield: Battlefield) -> str | None:
        """Return why no dice could meet the goal on this battlefield, if that can be proven."""
        if self.targets.any_one:
            return why_not_any_target(battlefield)
        if not self.targets.from_pool:
            return why_not_all_targets(battlefield)
        named_only = replace(battlefield, targets=tuple(sorted(self.targets.territories)))
        too_many = why_not_so_many(battlefield, self.targets.fewest_conquests)
        return too_many or why_not_all_targets(named_only)

    def _obstacle(self) -> str | None:
        """Return why the goal cannot be met, even with all that kills could bring, if it cannot."""
        battlefield = self.battlefield
        position, player = battlefield.position, battlefield.player
        obstacle = self._why_out_of_reach(battlefield)
        if not obstacle:
            return None
        from_kills = most_armies_from_kills(position, player, battlefield.new_armies)
        if not from_kills:
            return obstacle
        most_armies = battlefield.new_armies + from_kills
        richer = battlefield_for(
            position, player, battlefield.targets, most_armies, position.unlisted
        )
        return self._why_out_of_reach(richer)

    def _unlisted_needed(self) -> list[str]:
        """Return the unlisted territories that are targets, or that the only way there crosses.

        If there are any, no chance can be given, and the user is asked to say who holds them.
        """
        battlefield, unlisted = self.battlefield, self.battlefield.position.unlisted
        needed = [target for target in battlefield.targets if target in unlisted]
        if unlisted and not needed and self._why_out_of_reach(battlefield):
            wider, crossed = unlisted_on_the_way(battlefield)
            if not self._why_out_of_reach(wider):
                needed = crossed
        return battlefield.names_of(needed)

    def _battlefield_to_search(self) -> Battlefield:
        """Return the battlefield of the goal, and of any players who could be killed on the way.

        A kill off the direct route may force a trade that pays for the goal, so its land is let in.
        """
        whole = self.battlefield
        position, player, new_armies = whole.position, whole.player, whole.new_armies
        has_choices = self.targets.any_one or self.targets.from_pool > 0
        checked = within_limits(whole, TURN_LIMITS, needs_every_target=not has_choices)
        victims = self._paying_victims
        if not victims:
            return checked
        their_land = [territory for victim in victims for territory in held_by(position, victim)]
        closed = position.unlisted | (whole.enemies.keys() - checked.enemies.keys())
        # A trade can make a stack of a territory with one army, so it counts as having a new one.
        targets = {*whole.targets, *their_land}
        wider = battlefield_for(position, player, targets, max(new_armies, 1), closed)
        wider = within_limits(wider, TURN_LIMITS, needs_every_target=False)
        return replace(wider, new_armies=new_armies)

    def _can_follow(self, attack_list: AttackList) -> bool:
        """Return whether all the list's attacks and kills are on this battlefield.

        A list from another search may use a stack or a route that this one does not have.
        """
        exits, card_holders = self.battlefield.exits, self.battlefield.card_holders
        attacks = attack_list.attacks
        has_borders = all(attack.target in exits.get(attack.source, ()) for attack in attacks)
        victims = [stage.victim for stage in attack_list.stages if stage.victim]
        return has_borders and all(victim in card_holders for victim in victims)


def lists_worth_trying(best: AttackList, sampled: SampledFigures) -> float:
    """Return how many lists a search is worth: more if the best is long, and is in doubt.

    So the work goes where another route could still change the answer.
    """
    target_count = sum(len(stage.targets) for stage in best.stages)
    lists = min(_LISTS_FOR_AN_ORDER * len(best.attacks) * target_count, _MOST_LISTS)
    return lists * _share_at_stake(sampled)


def _share_at_stake(sampled: SampledFigures) -> float:
    """Return 1 for a chance that is in doubt, and less the nearer it is to 0 or to 1.

    It scales the search's work, since a goal that is hopeless or all but sure has little to gain.
    """
    risk = 1 - sampled.win + 0.5 / MANY_SAMPLES
    return float(min(sampled.credit / _SMALL_CHANCE, (risk / _SMALL_RISK) ** 0.75, 1))
