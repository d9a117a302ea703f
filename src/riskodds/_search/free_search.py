"""The search for a turn with no goal: the one whose endings have the best value."""

from collections.abc import Iterator, Sequence

import numpy as np

from .._board.goals import Goal, winning_goals
from .._board.position import Position
from .._board.territories import held_by, opponents_of
from .._dice.roll import Floats
from .._estimate.valuation import Valuation
from .army_sharing import plan_for
from .attack_lists import BREAK_OFF, LEAST_STOP_AT, SOFTEN, AttackList, Placing
from .battlefield import battlefield_for
from .dice_samples import FEW_SAMPLES, SAMPLES_7, SAMPLES_13, SAMPLES_23
from .estimate_scorer import EstimateScorer
from .evolution import Evolution
from .goal_search import GoalSearch
from .goal_targets import GoalTargets
from .idea_mutator import IdeaMutator
from .paying_kills import has_any_hope, likely_sweeps
from .size_limits import TURN_LIMITS, within_limits
from .turn_plans import WHOLE_SHARE, PlannedOrder, TurnPlan

_LISTS = 480
"""Those tried at an effort of 1, beyond the starting ideas."""
_FEW_ARMIES = 12
"""With fewer to spare than this there is less to choose from, and so less work."""
_USUAL_BORDERS = 500
"""A map with more gets fewer lists, since each costs more to score."""
_LOW_EFFORT = 0.3
"""Below this effort, lists are judged on fewer samples too."""
_EFFORT_FOR_A_KILL, _MOST_KILLS, _MOST_SWEEPS = 0.3, 2, 2
_MOST_EFFORT_FOR_A_KILL = 0.1
"""A thorough analysis searches for each kill as a goal too, so a rough list will do here."""
_PROMISING_KILL = 0.3
"""If one kill is this likely, sweeps are searched for too."""
_PENALTY_FOR_AN_ORDER = 5e-4
"""What a longer list takes off the score, in proportion. It is just enough to break a tie."""


class FreeTurnSearch:
    """The search for the valuation's player. Raises `RiskError` for a position past the limits."""

    def __init__(
        self, position: Position, new_armies: int, valuation: Valuation, *, conquered: bool
    ) -> None:
        player = valuation.player
        others = [territory for territory, owner in enumerate(position.owner_at) if owner != player]
        whole = battlefield_for(position, player, others, new_armies)
        checked = within_limits(whole, TURN_LIMITS, needs_every_target=False)
        self.battlefield = checked.with_breaking_off()
        self.scorer = EstimateScorer(self.battlefield, valuation, conquered=conquered)
        self._plans: dict[AttackList, TurnPlan] = {}

    def ranked(self, effort: float, work_share: float = 1) -> dict[AttackList, float]:
        """Search for a turn with no goal, and return attack lists with their scores, best first.

        It starts from the obvious ideas, and from any likely win or kill, and varies those. A
        `work_share` below 1 tries fewer lists, but judges each of them as well.
        """
        mutator = IdeaMutator(self.battlefield)
        is_hurried = effort < _LOW_EFFORT
        evolution = Evolution(
            mutator,
            self.scores,
            rough_samples=SAMPLES_7 if is_hurried else SAMPLES_13,
            careful_samples=SAMPLES_23 if is_hurried else FEW_SAMPLES,
        )
        lists = _LISTS * effort * work_share * min(self.battlefield.spare_armies / _FEW_ARMIES, 1)
        lists *= min(_USUAL_BORDERS / self.scorer.valuation.estimator.map_arrays.borders, 1) ** 0.5

        def budget(best: AttackList) -> float:
            has_choices = bool(best.attacks) or self.battlefield.new_armies > 0
            return len(mutator.ideas) + (lists if has_choices else 0)

        searched = [*self._wins(effort * work_share), *self._kills(effort * work_share)]
        evolution.run(len(mutator.ideas), budget, seeds=map(mutator.builder.completed, searched))
        return {attack_list: evolution.scores[attack_list] for attack_list in evolution.ranked()}

    def plan_for(self, attack_list: AttackList) -> TurnPlan:
        """Return the list with its numbers filled in, and with a place for every new army."""
        if attack_list not in self._plans:
            plan = plan_for(self.battlefield, attack_list, GoalTargets(attack_list.conquests))
            orders = self._with_own_rules(plan.orders, attack_list)
            breaks_off = any(order.manner is BREAK_OFF for order in orders)
            stop_at = max(attack_list.stop_at, LEAST_STOP_AT) if breaks_off else 1
            placed = self._with_the_rest_placed(plan.placed)
            self._plans[attack_list] = TurnPlan(placed, orders, plan.kills, stop_at)
        return self._plans[attack_list]

    def scores(self, attack_lists: Sequence[AttackList], samples: int) -> Floats:
        """Return the scorer's figure for each list, less a little for each thing to remember."""
        plans = [self.plan_for(attack_list) for attack_list in attack_lists]
        instructions = [len(plan.orders) + (1 if plan.stop_at > 1 else 0) for plan in plans]
        penalties = _PENALTY_FOR_AN_ORDER * np.array(instructions)
        scores: Floats = self.scorer.scores(plans, samples) - penalties
        return scores

    def _wins(self, effort: float) -> Iterator[AttackList]:
        """Yield the likeliest way to win by capitals or by a share, if there is any hope of one.

        Random changes would seldom hit on so long a list, so it is searched for as a goal.
        """
        battlefield = self.battlefield
        for goal in winning_goals(battlefield.position, battlefield.player):
            if not goal.victims and has_any_hope(battlefield, goal):
                for attack_list, _ in self._likeliest_way_to(goal, effort):
                    yield attack_list

    def _kills(self, effort: float) -> Iterator[AttackList]:
        """Yield the likeliest ways to make the cheapest kills, and any sweeps that those open.

        A kill pays only once it is complete, so small random changes would seldom lead to one.
        """
        battlefield = self.battlefield
        is_promising = False
        for victim in self._cheapest_victims():
            for attack_list, chance in self._likeliest_way_to(Goal(victims=(victim,)), effort):
                yield attack_list
                is_promising |= chance >= _PROMISING_KILL
        if is_promising:
            sweeps = likely_sweeps(battlefield.position, battlefield.player, battlefield.new_armies)
            for victims in sweeps[:_MOST_SWEEPS]:
                for attack_list, _ in self._likeliest_way_to(Goal(victims=victims), effort):
                    yield attack_list

    def _cheapest_victims(self) -> list[str]:
        """Return the one or two opponents who cost least to kill, and are about affordable.

        Only these get a search for their kill, to start the search with no goal from.
        """
        battlefield, position = self.battlefield, self.battlefield.position
        costs = {
            name: sum(
                battlefield.expected_costs.get(land, np.inf) for land in held_by(position, name)
            )
            for name in opponents_of(position, battlefield.player)
        }
        cheapest = sorted(costs, key=costs.__getitem__)[:_MOST_KILLS]
        return [name for name in cheapest if costs[name] <= battlefield.spare_armies + 1]

    def _likeliest_way_to(self, goal: Goal, effort: float) -> Iterator[tuple[AttackList, float]]:
        """Yield the best list of a short search, with its sampled chance, if it is usable here.

        It becomes a starting idea for the search with no goal, so it must stay on this battlefield.
        """
        battlefield = self.battlefield
        search = GoalSearch(battlefield.position, battlefield.player, goal, battlefield.new_armies)
        own_effort = min(_EFFORT_FOR_A_KILL * effort, _MOST_EFFORT_FOR_A_KILL)
        for attack_list in search.attack_lists(own_effort)[:1]:
            if attack_list.conquests <= battlefield.enemies.keys():
                yield attack_list, search.judge.sampled[attack_list].win

    def _with_own_rules(
        self, orders: Sequence[PlannedOrder], attack_list: AttackList
    ) -> tuple[PlannedOrder, ...]:
        """Return the orders, changed to move in and to break off as the attack list asks.

        With no goal, where the armies end up matters for defence, and not only for the next attack.
        At the end of a march, the stack by default goes where more enemies are left.
        """
        shares, taken = dict(attack_list.move_in_shares), attack_list.conquests
        later_sources: set[int] = set()
        changed = []
        for order in reversed(orders):
            source, target = order.source, order.target
            if order.manner is not SOFTEN:
                if target not in shares and later_sources.isdisjoint((source, target)):
                    ahead, behind = (
                        self._enemies_left(target, taken),
                        self._enemies_left(source, taken),
                    )
                    shares[target] = WHOLE_SHARE if ahead >= behind else 0
                if target in shares:
                    order = PlannedOrder(source, target, order.manner, shares[target])
                if attack_list.stop_at > 1 and self.battlefield.can_break_off(target):
                    order = order._replace(manner=BREAK_OFF)
            later_sources.add(source)
            changed.append(order)
        return tuple(reversed(changed))

    def _enemies_left(self, territory: int, taken: frozenset[int]) -> int:
        """Return the armies that will be left beside it, plus one for each of their territories."""
        enemies = self.battlefield.enemies
        neighbours = self.battlefield.exits[territory]
        return sum(enemies[neighbour] + 1 for neighbour in neighbours if neighbour not in taken)

    def _with_the_rest_placed(self, placing: Placing) -> Placing:
        """Return the placing, with any new armies that it leaves over put on the largest stack.

        Every new army must be placed, even in a turn whose attacks need none.
        """
        battlefield, position = self.battlefield, self.battlefield.position
        placed = dict(placing)
        unplaced = battlefield.new_armies - sum(placed.values())
        if unplaced:
            own = battlefield.stacks or held_by(position, battlefield.player)
            largest = max(own, key=position.armies_at.__getitem__)
            placed[largest] = placed.get(largest, 0) + unplaced
        return tuple(sorted(placed.items()))
