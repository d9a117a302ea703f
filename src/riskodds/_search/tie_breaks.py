"""What a goal leaves open is settled by the estimate: which route, and the last moves in."""

from collections.abc import Collection, Sequence

import numpy as np

from .attack_lists import SOFTEN
from .dice_samples import SAMPLES_13
from .estimate_scorer import EstimateScorer
from .turn_plans import HALF_SHARE, WHOLE_SHARE, TurnPlan

_PENALTY_FOR_AN_ORDER = 0.01
"""A further order must raise the value of the endings by this part of itself."""
_SHARES_TRIED = (WHOLE_SHARE, 0, HALF_SHARE)


def index_of_preferred(scorer: EstimateScorer, plans: Sequence[TurnPlan]) -> int:
    """Return the index of the plan that leaves the player best placed to win the game.

    The plans are about equally likely to meet a goal, so the estimate picks the one to show. Each
    order costs a little, so that a longer plan must be clearly better.
    """
    if len(plans) == 1:
        return 0
    penalties = _PENALTY_FOR_AN_ORDER * np.array([len(plan.orders) for plan in plans])
    return int((scorer.scores(plans, SAMPLES_13) - penalties).argmax())


def with_best_last_moves(scorer: EstimateScorer, plan: TurnPlan) -> TurnPlan:
    """Return the plan with all, half or the fewest moving in, wherever the goal does not mind.

    Those moves cannot change the goal's chance, so the estimate picks what is best for the game.
    """
    indexes = _orders_with_a_free_move_in(plan, turn_ending_targets=scorer.each_enough)
    if not indexes:
        return plan
    trials = [plan.with_move_in(index, share) for index in indexes for share in _SHARES_TRIED]
    scores = scorer.scores(trials, SAMPLES_13).reshape(len(indexes), len(_SHARES_TRIED))
    for index, best in zip(indexes, scores.argmax(axis=1), strict=True):
        plan = plan.with_move_in(index, _SHARES_TRIED[best])
    return plan


def _orders_with_a_free_move_in(plan: TurnPlan, turn_ending_targets: Collection[int]) -> list[int]:
    """Return the indexes of the conquests after which any number of armies may move in.

    The move cannot change the goal's chance there, so the estimate is free to choose it for
    defence. That is so if no later order starts from either territory, or if the conquest is one of
    `turn_ending_targets`, each of which meets the goal alone.
    """
    indexes = []
    later_sources: set[int] = set()
    for index, order in reversed(list(enumerate(plan.orders))):
        ends_the_turn = order.target in turn_ending_targets
        is_march_end = later_sources.isdisjoint((order.source, order.target))
        if order.manner is not SOFTEN and (ends_the_turn or is_march_end):
            indexes.append(index)
        later_sources.add(order.source)
    return indexes
