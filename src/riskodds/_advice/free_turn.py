"""The turn that is advised when no goal is given, with its exact chance and its risks."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from .._board.goals import Goal
from .._board.position import Position
from .._board.territories import held_by
from .._board.winning import way_to_win
from .._core.errors import RiskError
from .._search.attack_lists import SOFTEN
from .._search.dice_samples import FEW_SAMPLES
from .._search.goal_judge import GoalChanceJudge, PlanWithChance
from .._search.goal_targets import GoalTargets
from .._search.idea_mutator import IdeaMutator
from .._search.turn_plans import TurnPlan
from .choice import Choice, choices
from .openings import TurnOpening
from .prospects import Passing, TurnEstimates, estimates_of
from .threats.threat_search import ThreatSearch
from .threats.threats import Threat, gravest, threat_of

_FINALISTS, _MOST_TRIED = 4, 20
_FOR_A_THREAT = 0.25
"""The share of the usual work that each threat gets."""
_NOTABLE = 0.01
"""A threat below this is left out."""


class Venture(NamedTuple):
    """What was `found` from one `opening`, and the `goal` that its conquests add up to."""

    opening: TurnOpening
    goal: Goal
    found: PlanWithChance
    estimates: TurnEstimates


def best_venture(openings: Sequence[TurnOpening], stay: Passing, effort: float) -> Venture | None:
    """The attack with the best prospect, of those that beat `stay` in that and in estimate."""
    ranked = [one for one in choices(openings, effort) if one.attack_list.attacks]
    better = (
        one
        for one in chain(_ventures(ranked), _ventures(_raids(ranked, stay)))
        if one.estimates.estimate >= stay.ending.estimate
        and one.estimates.discounted > stay.ending.discounted
    )
    return max(better, key=lambda one: one.estimates.discounted, default=None)


def worst_threat(position: Position, player: str, effort: float) -> Threat | None:
    """To the player's life or to a bonus."""
    with suppress(RiskError):  # An opponent is past the limits.
        survey = ThreatSearch(position, player, _FOR_A_THREAT * effort)
        dangers = filter(
            None, (survey.worst(goal) for goal in survey.goals if not goal.territories)
        )
        return gravest(threat_of(danger) for danger in dangers if danger.win >= _NOTABLE)
    return None


def _raids(ranked: Sequence[Choice], stay: Passing) -> list[Choice]:
    """Single attacks beside the placing of `stay`, which was chosen with its fortifying in view."""
    if not stay.plan.placed or not (same := [one for one in ranked if one.opening == stay.opening]):
        return []
    search = same[0].search
    if not search.battlefield.stacks.keys() >= dict(stay.plan.placed).keys():
        return []
    singles = [one for one in IdeaMutator(search.battlefield).ideas if len(one.attacks) == 1]
    raids = [one._replace(posted=stay.plan.placed) for one in singles]
    scores = search.scores(raids, FEW_SAMPLES).tolist() if raids else []
    found = (
        Choice(score, stay.opening, search, one) for score, one in zip(scores, raids, strict=True)
    )
    return sorted(found, key=lambda one: -one.score)


def _ventures(ranked: Sequence[Choice]) -> Iterator[Venture]:
    """The best: one for each set of conquests, from each opening."""
    seen = set[object]()
    for _, opening, search, attack_list in ranked[:_MOST_TRIED]:
        kind = attack_list.conquests, opening.reinforcements.sets, opening.move_in
        plan = search.plan_for(attack_list).without_impossible_orders(search.battlefield.stacks)
        if kind in seen or not plan.orders or len(seen) == _FINALISTS:
            continue
        position, player = opening.reinforcements.position, opening.state.player
        goal = _goal_of(position, player, plan)
        targets = GoalTargets.of(goal, position, player)
        if targets.territories and (
            found := GoalChanceJudge(search.battlefield, targets).with_chance(attack_list, plan)
        ):
            seen.add(kind)
            yield Venture(
                opening, goal, found, estimates_of(search.scorer, plan, targets, found.win)
            )


def _goal_of(position: Position, player: str, plan: TurnPlan) -> Goal:
    """The kills and continents that it completes, and where else its marches end."""
    setup = position.setup
    taken = dict.fromkeys(order.target for order in plan.orders if order.manner is not SOFTEN)
    after = {*taken, *held_by(position, player)}
    victims = tuple(
        name for name in position.players if name != player and after >= {*held_by(position, name)}
    )
    continents = tuple(
        name
        for name, members in setup.continents.items()
        if after.issuperset(members) and not taken.keys().isdisjoint(members)
    )
    if Goal(victims=victims) == way_to_win(position).winning_goal(position, player):
        return Goal(victims=victims)
    named = set(Goal(continents, victims).targets(position, player))
    firsts = {order.target: order for order in reversed(plan.orders) if order.manner is not SOFTEN}
    crossed = {order.source for order in firsts.values()}
    rest = tuple(setup.names[at] for at in taken if at not in named | crossed)
    return Goal(continents, victims, rest)
