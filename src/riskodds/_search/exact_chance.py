"""The exact chance of a turn plan.

Most orders can be worked out *backwards*. For "Brazil -> Peru, Peru -> Argentina", the chance of
taking Argentina from each size of stack on Peru gives the chance of both from each size on Brazil.
That needs only one small table for each territory, which is called its *worth*.

It fails where orders depend on each other, as when two stacks attack one target. Those orders are
carried out *forwards* by `exact_outcomes`, which follows every way that they can go.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from .._combat.engine import plane_of
from .._dice.roll import Floats
from .attack_lists import BREAK_OFF, ROLL, SOFTEN
from .battlefield import Battlefield
from .exact_outcomes import (
    CAN_FAIL,
    CHANCE,
    LOSSES,
    POOL_COUNT,
    ExactOutcomes,
    Step,
    TradePlaced,
    may_have_dropped_a_defeat,
    weight_of_both,
)
from .goal_targets import GoalTargets
from .turn_plans import PlannedOrder, TurnPlan


class ExactChance(NamedTuple):
    """A plan's chance, its mean losses when it wins, and whether it can fail at all."""

    win: float
    losses: float
    can_fail: bool


def exact_chance(battlefield: Battlefield, plan: TurnPlan, targets: GoalTargets) -> ExactChance:
    """Return the chance that the plan makes its kills and meets the goal.

    This is the figure that an answer shows, so nothing in it is sampled. Orders that depend on no
    other are worked backwards, into worths. The rest are followed forwards, outcome by outcome.
    Raises `TooManyOutcomesError` if that would take too long.
    """
    if targets.from_pool:
        return _chance_of_enough_conquests(battlefield, plan, targets)
    attacked = [target for target in plan.conquests if target in targets.territories]
    # With one door there is no choice, so it is simply a target that must be taken.
    doors = attacked if targets.any_one and len(attacked) > 1 else []
    needed = [land for kill in plan.kills for land in battlefield.card_holders[kill.victim]]
    if not doors:
        needed += attacked
    start = _signed_armies_after_placing(battlefield, plan)
    stack_limit = max(start[order.source] for order in plan.orders) + plan.traded_armies + 1

    worths, forward_steps = _worked_backwards(battlefield, _steps_of(plan), needed, stack_limit)
    outcomes = ExactOutcomes(battlefield, start, worths, stack_limit)
    touched = {territory for step in forward_steps for territory in (step.source, step.target)}
    for territory in sorted(worths.keys() - touched):
        outcomes.forget_unread(territory, later=[])
    last_orders = _orders_after_the_last_main_attack(plan, attacked)
    for index, step in enumerate(forward_steps):
        later = forward_steps[index + 1 :]
        is_last_order = step in last_orders and len(later) < len(last_orders)
        if is_last_order and not doors and step.target not in needed:
            # The player stops once the goal is met, so a fallback's detour then costs nothing.
            outcomes.count_as_won({other.target for other in later}.intersection(attacked))
        outcomes.carry_out(step, plan.stop_at)
        if isinstance(step, PlannedOrder) and step.target in doors:
            outcomes.count_as_won([step.target])
        outcomes.forget_unread(step.source, later)

    if doors:  # An outcome that is still going on has taken no door.
        weight, can_fail = outcomes.won, outcomes.can_fail or outcomes.is_any_going_on()
    else:  # An outcome that has missed a target was dropped, so all the rest have won.
        weight, can_fail = outcomes.won + outcomes.weight_going_on(), outcomes.can_fail
    return _chance_in(weight, can_fail=can_fail)


def _chance_of_enough_conquests(
    battlefield: Battlefield, plan: TurnPlan, targets: GoalTargets
) -> ExactChance:
    """Return the exact chance of a goal that needs any so many territories from a pool.

    No one conquest there must succeed, so nothing can be worked backwards. Every outcome is
    followed through the orders, with a count of its conquests, and wins once it has enough.
    """
    start = _signed_armies_after_placing(battlefield, plan)
    stack_limit = max(start[order.source] for order in plan.orders) + 1
    start[POOL_COUNT] = 1 - targets.from_pool
    worths, _ = _worked_backwards(battlefield, [], list(targets.territories), stack_limit)
    outcomes = ExactOutcomes(battlefield, start, worths, stack_limit, targets.pool)
    for index, order in enumerate(plan.orders):
        later = plan.orders[index + 1 :]
        outcomes.carry_out(order, plan.stop_at)
        outcomes.forget_unread(order.source, later)
        # An outcome that missed a target with no attack left on it has been dropped already.
        still_attacked = targets.territories.intersection(other.target for other in later)
        outcomes.count_as_won([POOL_COUNT, *still_attacked])
    return _chance_in(outcomes.won, can_fail=outcomes.can_fail or outcomes.is_any_going_on())


def _chance_in(weight: Floats, *, can_fail: bool) -> ExactChance:
    """Return the chance and the mean losses that the weight of the winning outcomes stands for."""
    win = float(weight[CHANCE])
    return ExactChance(win, float(weight[LOSSES] / win) if win else 0.0, can_fail)


def wins_with_no_loss(battlefield: Battlefield, plan: TurnPlan, targets: GoalTargets) -> bool:
    """Return whether the dice allow a run that loses no army, and that run meets the goal.

    It tells a plan whose chance is too small for a float from one that really cannot win.
    """
    armies = Counter(battlefield.stacks) + Counter(dict(plan.placed))
    for step in _steps_of(plan):
        if isinstance(step, TradePlaced):
            armies[step.target] += step.armies
            continue
        can_attack = armies[step.source] > 1 and step.target not in armies
        if can_attack and step.manner is ROLL and plane_of(battlefield.rules[step.target]).is_open:
            attackers = np.array(armies[step.source])
            moved = int(step.legal_move_in(attackers, battlefield.attack_dice[step.target]))
            armies[step.source] -= moved
            armies[step.target] = moved
    has_killed = all(battlefield.card_holders[kill.victim] <= armies.keys() for kill in plan.kills)
    return has_killed and targets.are_met_by(armies)


def _signed_armies_after_placing(battlefield: Battlefield, plan: TurnPlan) -> dict[int, int]:
    """Return the signed armies on the battlefield just before the plan's first attack.

    The plan's exact chance is worked out from there.
    """
    armies = battlefield.stacks | {enemy: -count for enemy, count in battlefield.enemies.items()}
    for territory, new_armies in plan.placed:
        armies[territory] += new_armies
    return armies


def _steps_of(plan: TurnPlan) -> list[Step]:
    """Return the plan's orders, with the placings of its kills' trades among them.

    The plan's exact chance is worked out a step at a time, so a trade's armies must arrive between
    the right two attacks.
    """
    steps: list[Step] = list(plan.orders)
    for kill in reversed(plan.kills):
        placings = [TradePlaced(territory, territory, armies) for territory, armies in kill.placed]
        steps[kill.next_order : kill.next_order] = placings
    return steps


def _orders_after_the_last_main_attack(
    plan: TurnPlan, targets: Collection[int]
) -> Sequence[PlannedOrder]:
    """Return the end of the plan, once each target has been tried. It has only fallbacks.

    A player who has met the goal by then never makes those, so their losses must not be counted.
    """
    untried = set(targets)
    for index, order in enumerate(plan.orders):
        if order.manner is not SOFTEN:
            untried.discard(order.target)
        if not untried:
            return plan.orders[index + 1 :]
    return ()


def _worked_backwards(
    battlefield: Battlefield, steps: list[Step], needed: list[int], stack_limit: int
) -> tuple[dict[int, Floats], list[Step]]:
    """Return the worth of each territory that must be held, and the steps that no worth covers.

    Folding orders into worths, from the last to the first, is the cheap way to a plan's exact
    chance. It serves for an order that must succeed and that no other depends on. The rest are
    returned, to be followed forwards, outcome by outcome.

    `needed` are the territories that the plan must take. A worth has a column for each number of
    armies below `stack_limit`, and the rows `CHANCE`, `LOSSES` and `CAN_FAIL`.
    """
    armies = np.arange(stack_limit)
    nothing_to_do = np.zeros((3, stack_limit))
    nothing_to_do[CHANCE] = 1
    must_be_held = nothing_to_do.copy()
    must_be_held[CHANCE, 0], must_be_held[CAN_FAIL, 0] = 0, 1

    worths = dict.fromkeys(needed, must_be_held)
    attacks_on = Counter(step.target for step in steps if isinstance(step, PlannedOrder))
    forward_steps: list[Step] = []
    entangled: set[int] = set()  # The territories that a later forward step touches.
    for step in reversed(steps):
        source, target = step.source, step.target
        is_independent = source not in entangled and target not in entangled
        if isinstance(step, TradePlaced) and is_independent:
            if target in worths:
                reinforced = np.where(
                    armies > 0, np.minimum(armies + step.armies, stack_limit - 1), 0
                )
                worths[target] = worths[target][:, reinforced]
            continue
        must_succeed = target in worths and attacks_on[target] == 1
        is_plain = isinstance(step, PlannedOrder) and step.manner is not BREAK_OFF
        if isinstance(step, PlannedOrder) and is_independent and must_succeed and is_plain:
            ahead, behind = worths.pop(target), worths.get(source, nothing_to_do)
            worths[source] = _worth_before(battlefield, step, ahead, behind)
        else:
            forward_steps.append(step)
            entangled |= {source, target}
    return worths, forward_steps[::-1]


def _worth_before(
    battlefield: Battlefield, order: PlannedOrder, ahead: Floats, behind: Floats
) -> Floats:
    """Return the worth of an order's source, given those of its target and source afterwards.

    This is one step of working a plan's chance out backwards. `ahead` is the worth of those who
    move in, and `behind` of those who stay. Both must succeed, after the battle is won.
    """
    stack_limit, defenders = ahead.shape[1], battlefield.enemies[order.target]
    armies = np.arange(stack_limit)
    moved = order.legal_move_in(armies, battlefield.attack_dice[order.target])
    ahead, behind = ahead[:, moved], behind[:, armies - moved]
    chance, losses = weight_of_both(ahead, behind)
    can_fail = np.sign(ahead[CAN_FAIL] + behind[CAN_FAIL])

    # This battle costs the armies at its start less those left, so each goes in on its own side.
    after_battle = np.array([chance, losses - armies * chance, can_fail])
    battles = battlefield.battles(order.target, order.manner, stack_limit, defenders)
    worth = battles.onward(defenders, after_battle)
    worth[LOSSES] += armies * worth[CHANCE]
    if may_have_dropped_a_defeat(battles, order, stack_limit, defenders):
        worth[CAN_FAIL] += 1
    return worth
