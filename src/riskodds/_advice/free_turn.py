"""The turn that is advised when no goal is given, with its exact chance and its risks."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from .._board.goals import Goal
from .._board.position import Position, held_by
from .._core.errors import RiskError
from .._search.draws import SOME
from .._search.intents import Intents
from .._search.judge import Found, Judge
from .._search.plays import SOFTEN, Play
from .choice import Choice, choices
from .prospects import Passing, Prospects, prospects_of
from .starts import Start
from .threats.survey import Survey
from .threats.threats import Threat, threat_of

_FINALISTS, _MOST_TRIED = 4, 20
_FOR_A_THREAT = 0.25
"""The share of the usual work that each threat gets."""
_NOTABLE, _GRAVER = 0.01, 3
"""A threat below this is left out. Being eliminated counts as so many times a broken bonus."""


class Venture(NamedTuple):
    """What was `found` from one `start`, and the `goal` that its conquests add up to."""

    start: Start
    goal: Goal
    found: Found
    prospects: Prospects


def best_venture(starts: Sequence[Start], stay: Passing, effort: float) -> Venture | None:
    """The attack with the best prospect, of those that beat `stay` in that and in estimate."""
    ranked = [one for one in choices(starts, effort) if one.sketch.attacks]
    better = (
        one
        for one in chain(_ventures(ranked), _ventures(_raids(ranked, stay)))
        if one.prospects.estimate >= stay.ending.estimate
        and one.prospects.prospect > stay.ending.prospect
    )
    return max(better, key=lambda one: one.prospects.prospect, default=None)


def worst_threat(position: Position, player: str, effort: float) -> Threat | None:
    """To the player's life or to a bonus."""
    with suppress(RiskError):  # An opponent is past the limits.
        survey = Survey(position, player, _FOR_A_THREAT * effort)
        dangers = filter(
            None, (survey.worst(goal) for goal in survey.goals if not goal.territories)
        )
        notable = [one for one in dangers if one.win >= _NOTABLE]
        if notable:
            return threat_of(
                max(notable, key=lambda one: one.win * (_GRAVER if one.goal.victims else 1))
            )
    return None


def _raids(ranked: Sequence[Choice], stay: Passing) -> list[Choice]:
    """Single attacks beside the placing of `stay`, which was chosen with its fortifying in view."""
    if not stay.play.placed or not (same := [one for one in ranked if one.start == stay.start]):
        return []
    search = same[0].search
    if not search.field.stacks.keys() >= dict(stay.play.placed).keys():
        return []
    singles = [one for one in Intents(search.field).openings if len(one.attacks) == 1]
    raids = [one._replace(posted=stay.play.placed) for one in singles]
    scores = search.scores(raids, SOME).tolist() if raids else []
    found = (
        Choice(score, stay.start, search, one) for score, one in zip(scores, raids, strict=True)
    )
    return sorted(found, key=lambda one: -one.score)


def _ventures(ranked: Sequence[Choice]) -> Iterator[Venture]:
    """The best: one for each set of conquests, from each start."""
    seen = set[object]()
    for _, start, search, sketch in ranked[:_MOST_TRIED]:
        kind = sketch.conquests, start.supply.sets, start.move_in
        play = search.play_of(sketch).possible(search.field.stacks)
        if kind in seen or not play.orders or len(seen) == _FINALISTS:
            continue
        position, player = start.supply.position, start.state.player
        goal = _goal_of(position, player, play)
        targets = frozenset(goal.targets(position, player))
        if targets and (found := Judge(search.field, targets, any_one=False).exactly(sketch, play)):
            seen.add(kind)
            yield Venture(
                start, goal, found, prospects_of(search.outlook, play, targets, found.win)
            )


def _goal_of(position: Position, player: str, play: Play) -> Goal:
    """The kills and continents that it completes, and where else its marches end."""
    setting = position.setting
    taken = dict.fromkeys(order.target for order in play.orders if order.manner is not SOFTEN)
    after = {*taken, *held_by(position, player)}
    victims = tuple(
        name for name in position.players if name != player and after >= {*held_by(position, name)}
    )
    continents = tuple(
        name
        for name, members in setting.continents.items()
        if after.issuperset(members) and not taken.keys().isdisjoint(members)
    )
    if len(victims) == len(position.players) - 1:
        return Goal(victims=victims)
    named = set(Goal(continents, victims).targets(position, player))
    firsts = {order.target: order for order in reversed(play.orders) if order.manner is not SOFTEN}
    crossed = {order.source for order in firsts.values()}
    rest = tuple(setting.names[at] for at in taken if at not in named | crossed)
    return Goal(continents, victims, rest)
