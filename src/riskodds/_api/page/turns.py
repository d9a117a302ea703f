"""Goals and turns for the page: their wording, and what the map draws of them."""

from dataclasses import replace
from typing import NotRequired, TypedDict

from pydantic import StrictBool

from ..._advice.analysis.analysis import analysis_of
from ..._advice.standings import standings
from ..._advice.turn import Turn, turn_with_no_attack
from ..._game.moves import Fortify
from ..._report import goals as goals_report
from ..._report import standings as standings_report
from ..._report import turn as turn_report
from ..._report.wording import said
from .. import answers, requests
from .arrows import Arrow, arrows_of, traded_armies
from .figures import Share, naming_modifiers, share
from .mending import mended_request
from .next_battle import NextBattle, next_battle

_COUNTING = "Count the attackers left before anyone moves in, the one that stays home too."


class TurnRequest(requests.TurnRequest):
    no_attack: StrictBool = False


class GoalsAnswer(TypedDict):
    wording: goals_report.GoalsWording


class TurnAnswer(TypedDict):
    wording: turn_report.TurnWording
    win: Share
    new_armies: int
    reinforce: dict[str, int]
    orders: list[Arrow]
    """One for each step of the wording."""
    fortify: Fortify | None
    kills: dict[str, str]
    """Who is put out, by the territory that is their last."""
    traded: dict[str, int]
    """Where the armies from those kills go."""
    next: NextBattle | None
    """It is known once the new armies are placed."""
    standings: NotRequired[standings_report.StandingsWording]
    """Everyone's share after the advised turn, unless the new armies were typed in."""


def goals(request: requests.GoalsRequest) -> GoalsAnswer:
    table = answers.answer_goals(mended_request(request))
    wording = goals_report.wording(table)
    modifiers = naming_modifiers(table.position, "", table.position.setup.names)
    return GoalsAnswer(wording=replace(wording, notes=said(*wording.notes, modifiers)))


def turn(request: TurnRequest) -> TurnAnswer:
    """Return the turn that is asked for.

    The advised turn brings its standings, since only this process has the analysis behind both.
    """
    request = mended_request(request)
    if request.no_attack:
        return _with_no_attack(request)
    best = answers.answer_turn(request)
    answer = worded(best)
    if best.is_advised and request.reinforce is None:
        shares = standings(request.all_out(), player=request.player, effort=request.effort)
        answer["standings"] = standings_report.wording(shares)
    return answer


def _with_no_attack(request: TurnRequest) -> TurnAnswer:
    """Return the best turn with no attack, under a headline that does not call it advised."""
    analysis = analysis_of(request.all_out(), request.player, request.reinforce, request.effort)
    answer = worded(turn_with_no_attack(analysis))
    headline = f"The best turn found for {analysis.player} that makes no attack."
    answer["wording"] = replace(answer["wording"], headline=headline)
    return answer


def worded(best: Turn) -> TurnAnswer:
    """Return a turn as the page shows it."""
    return TurnAnswer(
        wording=_wording_for_page(best),
        win=share(best.win, 2),
        new_armies=best.new_armies,
        reinforce=dict(best.reinforce),
        orders=arrows_of((order.source, order.target, order.spare) for order in best.orders),
        fortify=best.fortify,
        kills=_last_stands(best),
        traded=traded_armies(best.kills),
        next=next_battle(best),
    )


def _wording_for_page(best: Turn) -> turn_report.TurnWording:
    """Return the turn's wording, with the modifiers on its targets and how to enter a battle."""
    wording = turn_report.wording(best)
    if not best.orders:
        return wording
    targets = [order.target for order in best.orders]
    steps = [
        replace(step, text=naming_modifiers(best.position, step.text, [target]))
        for step, target in zip(wording.steps, targets, strict=True)
    ]
    return replace(
        wording,
        headline=naming_modifiers(best.position, wording.headline, targets),
        steps=tuple(steps),
        notes=(_COUNTING, *wording.notes),
    )


def _last_stands(best: Turn) -> dict[str, str]:
    """Return each player whom the orders kill, by the last of their territories to be attacked."""
    victims = {*best.planned_goal.victims, *(kill.name for kill in best.kills)}
    targets = dict.fromkeys(order.target for order in best.orders if not order.spare)
    last_targets = {best.position.owner(target): target for target in targets}
    return {target: owner for owner, target in last_targets.items() if owner and owner in victims}
