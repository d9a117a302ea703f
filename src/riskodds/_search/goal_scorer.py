"""Scoring the sampled endings of plans by whether they meet a goal.

A sample that fails still earns a little credit for coming close. One that leaves a single defender
earns more than one that leaves ten, so the search has a slope to climb even when no plan wins.
"""

from collections.abc import Sequence

import numpy as np

from .._board.territories import held_by
from .._dice.roll import Floats, Ints
from .battlefield import Battlefield
from .dice_samples import Endings
from .goal_targets import GoalTargets
from .turn_plans import TurnPlan

_NEAR_MISS_CREDIT, _FADING = 0.1, 0.8
_CREDIT_BY_SHORTFALL = np.concatenate([[1], _NEAR_MISS_CREDIT * _FADING ** np.arange(400)])
_USUAL_GARRISON = 15
"""Against larger garrisons than this, the credit fades more slowly."""
_STRANDED_ARMY_WORTH = 0.5
"""What an army is worth where it will have no enemy beside it."""
_WASTE_SAMPLE_STEP = 8
"""Waste only breaks ties, so one sample in so many is enough for it."""


class GoalScorer:
    """Scores endings on one battlefield, for one goal."""

    def __init__(self, battlefield: Battlefield, targets: GoalTargets) -> None:
        """Work out once what is needed to score any plan's sampled endings against the goal.

        That is which territories the goal wants, how slowly the credit for a near miss fades
        against large garrisons, and where armies would be stranded with no enemy beside them.
        """
        self._battlefield = battlefield
        self._targets = targets
        position = battlefield.position
        self._is_target = np.zeros(len(position.owner_at), bool)
        self._is_target[list(targets.territories)] = True
        self._is_in_pool = np.zeros(len(position.owner_at), bool)
        self._is_in_pool[list(targets.pool)] = True
        garrisons = (battlefield.enemies.get(target, 0) for target in targets.territories)
        largest_garrison = max(garrisons, default=0)
        self._armies_in_a_step = max(round((largest_garrison / _USUAL_GARRISON) ** 0.5), 1)

        held_afterwards = set(held_by(position, battlefield.player))
        if not targets.any_one:
            held_afterwards |= targets.territories
        is_inland = np.array([held_afterwards.issuperset(exits) for exits in position.setup.exits])
        self._army_worths = np.where(is_inland, _STRANDED_ARMY_WORTH, 1.0)
        self._armies_at_start = np.zeros(len(position.owner_at))
        self._armies_at_start[list(battlefield.stacks)] = list(battlefield.stacks.values())

    def shortfalls(self, plans: Sequence[TurnPlan], endings: Endings) -> Ints:
        """Return, by plan and sample, the armies that the goal still lacks: 0 where it is met.

        Those are the defenders left on its targets, plus one to move into each. They let a near
        miss score better than a rout, so that the search can improve even when no plan wins yet.
        """
        lacking = _armies_lacking(endings.armies[:, self._is_target[endings.territories]])
        shortfalls: Ints = lacking.min(axis=1) if self._targets.any_one else lacking.sum(axis=1)
        if self._targets.from_pool:
            in_pool = _armies_lacking(endings.armies[:, self._is_in_pool[endings.territories]])
            shortfalls += np.sort(in_pool, axis=1)[:, : self._targets.from_pool].sum(axis=1)
        for index, plan in enumerate(plans):
            for kill in plan.kills:
                # The samples play on after a kill that failed, but the real turn would end there.
                land = self._battlefield.card_holders[kill.victim]
                if not self._targets.any_one:
                    land -= self._targets.territories  # Those are counted already.
                if land:
                    armies = endings.armies[index, endings.rows_of(list(land))]
                    shortfalls[index] += _armies_lacking(armies).sum(axis=0)
        return shortfalls

    def credits(self, shortfalls: Ints) -> Floats:
        """Return, for each plan, about its chance, and a little more for coming close.

        Each sample earns 1 if it meets the goal, and otherwise a small credit that fades as its
        shortfall of armies grows. So the search can rank plans even when none of them wins yet.
        """
        steps = shortfalls
        if self._armies_in_a_step > 1:
            steps = (shortfalls + self._armies_in_a_step - 1) // self._armies_in_a_step
        credits: Floats = _CREDIT_BY_SHORTFALL.take(steps, mode="clip").mean(axis=1)
        return credits

    def waste(self, plans: Sequence[TurnPlan], endings: Endings) -> Floats:
        """Return, for each plan, the mean armies lost, and a part of those that end up stranded.

        Of plans that are equally likely, the search prefers the one that wastes least. An army is
        stranded if it has no enemy beside it. The new armies are the same in every plan, so they
        are not counted.
        """
        own_armies = np.maximum(endings.armies[:, :, ::_WASTE_SAMPLE_STEP], 0).mean(axis=2)
        gained = own_armies - self._armies_at_start[endings.territories]
        traded = np.array([plan.traded_armies for plan in plans])
        waste: Floats = traded - gained @ self._army_worths[endings.territories]
        return waste


def _armies_lacking(signed_armies: Ints) -> Ints:
    """Return 0 for a territory that is held, and otherwise its defenders, plus one to move in."""
    return np.maximum(1 - signed_armies, 0)
