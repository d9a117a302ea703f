"""Judging attack lists by their chance of one goal: roughly on samples, and then exactly."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from .._core.chances import settle
from .._dice.roll import Floats
from .army_sharing import plan_for
from .attack_lists import AttackList
from .battlefield import Battlefield
from .dice_samples import FEW_SAMPLES, DiceSamples
from .exact_chance import ExactChance, exact_chance, wins_with_no_loss
from .exact_outcomes import TooManyOutcomesError
from .goal_scorer import GoalScorer
from .goal_targets import GoalTargets
from .turn_plans import TurnPlan

_PENALTY_FOR_AN_ORDER, _PENALTY_FOR_A_WASTED_ARMY = 3e-3, 4e-4
"""In log odds. They are just enough to break a tie."""
_TOO_SELDOM = 1e-250
"""Below this chance, the losses that go with it are lost in rounding."""


class PlanWithChance(NamedTuple):
    """A plan, its exact chance, and its mean `losses` if it wins, unless it wins too seldom."""

    battlefield: Battlefield
    attack_list: AttackList
    plan: TurnPlan
    win: float
    losses: float | None


class SampledFigures(NamedTuple):
    """What many samples say of an attack list. `GoalScorer` explains its `credit` and `waste`."""

    win: float
    credit: float
    waste: float


class GoalChanceJudge:
    """Judges attack lists on one battlefield, for one goal. It remembers what it has worked out."""

    def __init__(self, battlefield: Battlefield, targets: GoalTargets) -> None:
        """Start with nothing judged. A search meets the same lists often, so results are kept."""
        self.battlefield = battlefield
        self.targets = targets
        self.sampled: dict[AttackList, SampledFigures] = {}
        """The lists that have been scored on many samples."""
        self._plans: dict[AttackList, TurnPlan] = {}
        self._chances: dict[TurnPlan, ExactChance | None] = {}

    def plan_for(self, attack_list: AttackList) -> TurnPlan:
        """Return the attack list as a turn plan, with its placings and its rules for moving in.

        Only a plan can be played on samples, or given an exact chance. Each is made once, and kept.
        """
        plan = self._plans.get(attack_list)
        if plan is None:
            plan = self._plans[attack_list] = plan_for(self.battlefield, attack_list, self.targets)
        return plan

    def scores(self, attack_lists: Sequence[AttackList], samples: int) -> Floats:
        """Return a score for each attack list, for the search to rank, from samples of the dice.

        It is about the log odds of meeting the goal, which tell plans apart near 0 and near 1. A
        little is taken off for each order and each wasted army, to break ties.
        """
        plans = [self.plan_for(attack_list) for attack_list in attack_lists]
        endings = self._dice_samples.endings(plans, samples)
        shortfalls = self._scorer.shortfalls(plans, endings)
        credits = self._scorer.credits(shortfalls)
        waste = self._scorer.waste(plans, endings)
        if samples > FEW_SAMPLES:
            wins = (shortfalls == 0).mean(axis=1)
            all_figures = map(SampledFigures, wins.tolist(), credits.tolist(), waste.tolist())
            for attack_list, figures in zip(attack_lists, all_figures, strict=True):
                self.sampled.setdefault(attack_list, figures)
        orders = np.array([len(plan.orders) for plan in plans])
        penalties = _PENALTY_FOR_AN_ORDER * orders + _PENALTY_FOR_A_WASTED_ARMY * waste
        # Half a sample is taken to fail, so that a list which wins them all has finite odds.
        scores: Floats = np.log(credits / (1 - credits + 0.5 / samples)) - penalties
        return scores

    def trouble(self, attack_list: AttackList) -> float:
        """Return the armies that a sampled list wastes, plus one for each order to follow."""
        return self.sampled[attack_list].waste + len(attack_list.attacks)

    def with_chance(
        self, attack_list: AttackList, plan: TurnPlan | None = None
    ) -> PlanWithChance | None:
        """Return the list's plan, or this `plan` for it, with its exact chance.

        The samples only rank lists, so any plan that is shown gets its chance from here. It is None
        if the plan cannot win, or would take too long to work out.
        """
        found = self.chance_of(plan or self.plan_for(attack_list))
        return found._replace(attack_list=attack_list) if found else None

    def chance_of(self, plan: TurnPlan) -> PlanWithChance | None:
        """Return a plan with its exact chance of the goal, and with no attack list behind it.

        The plan may come from another search. It is None if the plan cannot win, or would take too
        long to work out.
        """
        plan = plan.without_impossible_orders(self.battlefield.stacks)
        chance = self._exact_chance(plan)
        if chance is None:
            return None
        # A chance of 0 may only be too small to have been kept.
        if not chance.win and not wins_with_no_loss(self.battlefield, plan, self.targets):
            return None
        win = settle(chance.win, possible=True, certain=not chance.can_fail)
        losses = max(chance.losses, 0) if win > _TOO_SELDOM else None
        return PlanWithChance(self.battlefield, AttackList(()), plan, win, losses)

    def can_work_out(self, attack_list: AttackList) -> bool:
        """Return whether the list's exact chance is quick enough to find."""
        plan = self.plan_for(attack_list).without_impossible_orders(self.battlefield.stacks)
        return self._exact_chance(plan) is not None

    def _exact_chance(self, plan: TurnPlan) -> ExactChance | None:
        """Return the chance of a plan with no impossible orders, or None if it takes too long.

        It is the chance that an answer shows for the goal. A plan that does not even attack all
        that it needs gets 0 at once. Any other is slow to work out, so its result is kept.
        """
        taken = set(plan.conquests)
        lands = self.battlefield.card_holders
        makes_its_kills = all(taken >= lands[kill.victim] for kill in plan.kills)
        if not (makes_its_kills and self.targets.are_met_by(taken)):
            return ExactChance(win=0, losses=0, can_fail=True)
        if plan not in self._chances:
            try:
                self._chances[plan] = exact_chance(self.battlefield, plan, self.targets)
            except TooManyOutcomesError:
                self._chances[plan] = None
        return self._chances[plan]

    @cached_property
    def _scorer(self) -> GoalScorer:
        return GoalScorer(self.battlefield, self.targets)

    @cached_property
    def _dice_samples(self) -> DiceSamples:
        return DiceSamples(self.battlefield)
