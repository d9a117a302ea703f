"""What a turn is for: the part of its plan that the estimate hangs on.

A plan may kill green with its first three orders, and then march on for twenty more until the stack
runs out. The chance of all twenty-three is tiny, and would tell a player nothing. The turn is for
the kill, and the rest is done with what is left.
"""

import math

import numpy as np
from numpy.typing import NDArray

from ..._board.goals import Goal, winning_goals
from ..._board.position import Position
from ..._board.territories import continents_of, held_by, opponents_of
from ..._combat.engine import plane_of, sparing_plane
from ..._dice.roll import Floats
from ..._search.attack_lists import SOFTEN
from ..._search.dice_samples import FEW_SAMPLES
from ..._search.estimate_scorer import EstimateScorer
from ..._search.goal_judge import GoalChanceJudge
from ..._search.goal_targets import GoalTargets
from ..._search.turn_plans import TurnPlan
from .candidate import PlanForGoal

_MOST_OF_THE_GAIN = 0.8
_FAIR_PART_OF_THE_GAIN, _LIKELY = 0.35, 0.5
"""A part that is unlikely gives way to a shorter one that is likely, and brings this much."""
_MOST_CUTS = 12


def with_headline(scorer: EstimateScorer, plan: TurnPlan) -> PlanForGoal | None:
    """Return the plan with its headline as its goal, and with the exact chance of that goal.

    A search with no goal gives only orders, but a player wants to hear what they are for, and how
    likely that is. It is None if the plan takes nothing, or its chance cannot be worked out.
    """
    battlefield = scorer.battlefield
    position, player = battlefield.position, battlefield.player
    plan = _without_idle_softening(plan.without_impossible_orders(battlefield.stacks), position)
    if not plan.conquests:
        return None
    goal = _goal_of(position, player, plan.before(_orders_that_matter(scorer, plan)))
    targets = GoalTargets.of(goal, position, player)
    if targets.from_pool:  # Its chance counts no trade after a kill, so its plan must count none.
        plan = plan.before(plan.kills[0].next_order) if plan.kills else plan
    part = plan.part_for(targets).without_impossible_orders(battlefield.stacks, targets.each_enough)
    if goal.wins_by:  # Nothing is left to do after that.
        plan = part
    exact = GoalChanceJudge(battlefield, targets).chance_of(part)
    if exact is None:
        return None
    return PlanForGoal(plan, goal, exact.win, exact.losses, orders_for_goal=len(part.orders))


def _without_idle_softening(plan: TurnPlan, position: Position) -> TurnPlan:
    """Return the plan, less any order to soften whose very first roll could take its target.

    Such an order never rolls. That is known only where no earlier order has changed the armies.
    """
    placed = dict(plan.placed)
    first_kill = plan.kills[0].next_order if plan.kills else len(plan.orders)
    touched: set[int] = set()
    kept_indexes = []
    for index, order in enumerate(plan.orders):
        source, target = order.source, order.target
        if order.manner is SOFTEN and index < first_kill and touched.isdisjoint((source, target)):
            attackers = position.armies_at[source] + placed.get(source, 0)
            plane = sparing_plane(plane_of(position.setup.rules_at(target)).cups)
            if not plane.roll(attackers, position.armies_at[target]):
                continue
        touched.update((source, target))
        kept_indexes.append(index)
    return plan.with_only(kept_indexes)


def _orders_that_matter(scorer: EstimateScorer, plan: TurnPlan) -> int:
    """Return how many of the plan's orders, from the first, make up its headline.

    A plan may kill with three orders, and then march on until the stack runs out. The chance of all
    that is tiny, so only the start is named as the goal. It is the shortest start that adds most of
    the value that the whole plan adds. A start that will probably fail is named only if the turn is
    really a gamble on it. A plan that will probably win the whole game is never cut.
    """
    position, player = scorer.battlefield.position, scorer.battlefield.player
    cuts = _places_to_cut(plan)
    if len(cuts) == 1:
        return cuts[0]
    gains, successes = _sampled_starts(scorer, [plan.before(cut) for cut in cuts])
    mean_gains, chances = gains.mean(axis=1), successes.mean(axis=1)
    if chances[-1] >= _LIKELY and _goal_of(position, player, plan).wins_by:
        return cuts[-1]

    whole_gain = max(mean_gains[-1], 0)
    with_most = np.flatnonzero(mean_gains >= _MOST_OF_THE_GAIN * whole_gain)
    chosen = int(with_most[0]) if with_most.size else len(cuts) - 1
    if chances[chosen] >= _LIKELY:
        return cuts[chosen]
    likely = [start for start in range(chosen) if chances[start] >= _LIKELY]
    fair_gain = _FAIR_PART_OF_THE_GAIN * whole_gain
    is_gamble = gains[-1][~successes[chosen]].mean() < fair_gain
    if is_gamble:
        return cuts[
            max((start for start in likely if mean_gains[start] >= fair_gain), default=chosen)
        ]
    return cuts[max(likely, default=0)]


def _sampled_starts(
    scorer: EstimateScorer, starts: list[TurnPlan]
) -> tuple[Floats, NDArray[np.bool_]]:
    """Return, by start and sample, the gain over making no attack, and whether all was conquered.

    Each start is the first few orders of one plan. These figures decide which is its headline.
    """
    plans = [starts[0].before(0), *starts]
    boards = scorer.boards_after(plans, FEW_SAMPLES)
    values = scorer.valuation.values(boards).reshape(len(plans), FEW_SAMPLES)
    is_own = (boards.owners == scorer.valuation.seat).reshape(-1, len(plans), FEW_SAMPLES)
    successes = [is_own[plan.conquests, number].all(axis=0) for number, plan in enumerate(plans)]
    return values[1:] - values[0], np.array(successes[1:])


def _places_to_cut(plan: TurnPlan) -> list[int]:
    """Return the lengths, in orders, that the plan's headline could have. The last is all of it.

    A headline ends just after a conquest has been tried, and leaves out no fallback for one. Each
    length costs samples to judge, so a long plan gets only a few, and those that end in a kill.
    """
    last_tries = {
        order.target: index for index, order in enumerate(plan.orders) if order.manner is not SOFTEN
    }
    cuts = []
    last_needed = -1
    for index, order in enumerate(plan.orders):
        if order.manner is not SOFTEN:
            last_needed = max(last_needed, last_tries[order.target])
        if index == last_needed:
            cuts.append(index + 1)
    after_kills = {kill.next_order for kill in plan.kills}
    step = math.ceil(len(cuts) / _MOST_CUTS)
    return sorted({*cuts[::-step], *after_kills.intersection(cuts)})


def _goal_of(position: Position, player: str, plan: TurnPlan) -> Goal:
    """Return a goal that says in a player's words what the plan's conquests add up to.

    That is winning the game, or else its kills and continents. It also names what breaks a bonus,
    any capital, and where else the marches end, but no territory that is only marched through.
    """
    taken = plan.conquests
    for winning in winning_goals(position, player):
        if GoalTargets.of(winning, position, player).are_met_by(taken):
            return winning
    setup, opponents = position.setup, opponents_of(position, player)
    held_after = {*taken, *held_by(position, player)}
    victims = tuple(name for name in opponents if held_after.issuperset(held_by(position, name)))
    continents = tuple(
        name
        for name, members in setup.continents.items()
        if held_after.issuperset(members) and not set(members).isdisjoint(taken)
    )
    worth_naming = set(setup.capitals)
    for opponent in opponents:
        for continent in continents_of(position, opponent):
            worth_naming.update([land for land in taken if land in setup.continents[continent]][:1])
    main_sources = {
        order.target: order.source for order in reversed(plan.orders) if order.manner is not SOFTEN
    }
    only_crossed = set(main_sources.values()) - worth_naming
    covered = set(Goal(continents, victims).targets(position, player))
    others = (land for land in taken if land not in covered and land not in only_crossed)
    return Goal(continents, victims, tuple(setup.names[land] for land in others))
