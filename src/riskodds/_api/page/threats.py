"""Threats and guards for the page: their wording, and what the map draws of them."""

from dataclasses import replace
from typing import TypedDict

from ..._advice.orders import kills_of, placing_by_name
from ..._advice.threats.guard import Guard
from ..._advice.threats.threats import Threat, Threats, gravest
from ..._board.position import Position
from ..._game.moves import Fortify, Hold, Move, Place, Trade, move_data
from ..._game.phases import MOVE_IN, TRADE
from ..._game.state import State
from ..._report import guard as guard_report
from ..._report import threats as threats_report
from ..._report.threats import ThreatRow
from ..._report.wording import said
from ..._search.attack_lists import SOFTEN
from .. import answers, requests
from .arrows import Arrow, arrows_of, traded_armies
from .figures import Share, naming_modifiers, share
from .mending import mended_request
from .shapes import MoveData


class DrawnAttack(TypedDict):
    placed: dict[str, int]
    traded: dict[str, int]
    arrows: list[Arrow]


class ThreatsAnswer(TypedDict):
    wording: threats_report.ThreatsWording
    attacks: list[DrawnAttack]
    """One for each row of the wording."""
    gravest: int | None
    """The index of the row that matters most, if there are any."""
    danger: dict[str, Share]
    """The greatest chance that each territory is taken."""


class GuardAnswer(TypedDict):
    wording: guard_report.GuardWording
    after: Share
    reinforce: dict[str, int]
    fortify: Fortify | None
    sets: int
    moves: list[MoveData]
    """All that the guard does, for the referee."""


def threats(request: requests.ThreatsRequest) -> ThreatsAnswer:
    result = answers.answer_threats(mended_request(request))
    wording = threats_report.wording(result)
    listed = [row.threat for row in wording.rows]
    attacks = [_drawn_attack(threat) for threat in listed]
    rows = [
        _with_full_sentence(row, attack, result.position)
        for row, attack in zip(wording.rows, attacks, strict=True)
    ]
    gravest_threat = gravest(listed)
    return ThreatsAnswer(
        wording=replace(wording, rows=tuple(rows)),
        attacks=attacks,
        gravest=listed.index(gravest_threat) if gravest_threat else None,
        danger=_danger(result),
    )


def guard(request: requests.GuardRequest) -> GuardAnswer:
    request = mended_request(request)
    best = answers.answer_guard(request)
    wording = guard_report.wording(best)
    held = best.position.territories(best.player)
    return GuardAnswer(
        wording=replace(wording, headline=naming_modifiers(best.position, wording.headline, held)),
        after=share(best.after),
        reinforce=dict(best.reinforce),
        fortify=best.fortify,
        sets=best.sets,
        moves=[move_data(move) for move in _moves_of(best, request.all_out().state(best.player))],
    )


def _moves_of(guard: Guard, state: State) -> list[Move]:
    """Return a guard's moves from `state`. There are none while a conquest waits for its armies."""
    if state.phase == MOVE_IN or not (guard.reinforce or guard.fortify):
        return []
    moves: list[Move] = []
    for _ in range(guard.sets):
        moves.append(Trade())
        state = state.after(Trade())
    if state.phase == TRADE:
        moves.append(Hold())
    moves += [Place(territory, armies) for territory, armies in guard.reinforce.items()]
    return [*moves, guard.fortify] if guard.fortify else moves


def _with_full_sentence(row: ThreatRow, attack: DrawnAttack, position: Position) -> ThreatRow:
    """Return the row with all that its figure counts in its sentence, which is shown alone."""
    sentence = " ".join(said(row.sentence, row.set_note))
    targets = [arrow["target"] for arrow in attack["arrows"]]
    return replace(row, sentence=naming_modifiers(position, sentence, targets))


def _danger(result: Threats) -> dict[str, Share]:
    danger: dict[str, Share] = {}
    for threat in result.threats:  # The likeliest comes first.
        if threat.kind == "take":
            danger.setdefault(threat.name, share(threat.win, 0))
    return danger


def _drawn_attack(threat: Threat) -> DrawnAttack:
    if not threat.attack:
        return DrawnAttack(placed={}, traded={}, arrows=[])
    position, plan = threat.attack.battlefield.position, threat.attack.plan
    names = position.setup.names
    orders = [
        (names[order.source], names[order.target], order.manner is SOFTEN) for order in plan.orders
    ]
    return DrawnAttack(
        placed=dict(placing_by_name(position, plan.placed)),
        traded=traded_armies(kills_of(position, plan)),
        arrows=arrows_of(orders),
    )
