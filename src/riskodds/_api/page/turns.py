"""Goals and turns for the page: their wording, and what the map draws of them."""

from dataclasses import replace
from typing import NotRequired, TypedDict

from pydantic import StrictBool

from ..._advice.analysis.analysis import Analysis, analysis_of
from ..._advice.analysis.candidate import Candidate
from ..._advice.standings import standings
from ..._advice.turn import Turn, draft_of_turn, turn_with_no_attack
from ..._board.winning import winner_of
from ..._game.moves import Fortify
from ..._report import goals as goals_report
from ..._report import standings as standings_report
from ..._report import turn as turn_report
from ..._report.estimates import ASSUMES
from ..._report.wording import said
from .. import answers, requests
from .arrows import Arrow, arrows_of, traded_armies
from .figures import Share, naming_modifiers, share
from .mending import mended_request
from .next_move import NextMove, next_move

_COUNTING = "Count the attackers left before anyone moves in, the one that stays home too."


class TurnRequest(requests.TurnRequest):
    no_attack: StrictBool = False
    is_draft: StrictBool = False
    """It asks for a quick guess at the advised turn, which has no move to follow."""


class GoalsAnswer(TypedDict):
    wording: goals_report.GoalsWording


class TurnAnswer(TypedDict):
    wording: turn_report.TurnWording
    win: Share
    reinforce: dict[str, int]
    orders: list[Arrow]
    """One for each step of the wording."""
    fortify: list[Fortify]
    """A game may allow several fortifying moves."""
    kills: dict[str, str]
    """Who is put out, by the territory that is their last."""
    traded: dict[str, int]
    """Where the armies from those kills go."""
    standings: standings_report.StandingsWording | None
    """Everyone's share after this turn, if the board has estimates."""
    next: NotRequired[NextMove]
    """There is none for a goal that has no orders, for a draft, or for a turn of the past."""


def goals(request: requests.GoalsRequest) -> GoalsAnswer:
    table = answers.answer_goals(mended_request(request))
    wording = goals_report.wording(table)
    modifiers = naming_modifiers(table.position, "", table.position.setup.names)
    return GoalsAnswer(wording=replace(wording, notes=said(*wording.notes, modifiers)))


def turn(request: TurnRequest) -> TurnAnswer:
    """Return the turn that is asked for, with its next move."""
    request = mended_request(request)
    if request.is_draft and not request.keep:
        return worded(draft_of_turn(_analysis_for(request)))
    if request.no_attack:
        best = turn_with_no_attack(_analysis_for(request))
    else:
        best = answers.answer_turn(request)
    answer = worded(best)
    if request.no_attack:
        headline = f"The best turn found for {best.player} that makes no attack."
        answer["wording"] = replace(answer["wording"], headline=headline)
    elif best.is_advised and request.reinforce is None and not request.keep:
        # These are the same shares, in the words of `risk standings`.
        shares = standings(request.all_out(), player=request.player, effort=request.effort)
        answer["standings"] = standings_report.wording(shares)
    if (best.orders or best.is_advised) and not winner_of(best.position):
        state = request.all_out().state(best.player)
        answer["next"] = next_move(best, state, request.reinforce)
    return answer


def _analysis_for(request: TurnRequest) -> Analysis:
    return analysis_of(request.all_out(), request.player, request.reinforce, request.effort)


def worded(best: Turn) -> TurnAnswer:
    """Return a turn as the page shows it."""
    return TurnAnswer(
        wording=_wording_for_page(best),
        win=share(best.win, 2),
        reinforce=dict(best.reinforce),
        orders=arrows_of((order.source, order.target, order.spare) for order in best.orders),
        fortify=[best.fortify, *(best.later_fortify or ())] if best.fortify else [],
        kills=_last_stands(best),
        traded=traded_armies(best.kills),
        standings=_standings_after(best.candidate, best.player) if best.candidate else None,
    )


def _standings_after(candidate: Candidate, player: str) -> standings_report.StandingsWording:
    """Return the shares that a turn leaves, so that the bar gives the same figure as the turn."""
    shares = zip(candidate.valuation.estimator.players, candidate.shares.tolist(), strict=True)
    ranked = sorted(shares, key=lambda contender: contender[1], reverse=True)
    return standings_report.StandingsWording(
        headline=f"Who is winning, after the turn that is shown for {player}:",
        short_headline="After this turn:",
        rows=tuple(standings_report.contender_row(name, estimate) for name, estimate in ranked),
        notes=(ASSUMES,),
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
