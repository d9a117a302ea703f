"""Threats and guards, worded for the page."""

from typing import Any

from ..._advice.orders import kills_of, named
from ..._advice.threats.threats import Threat
from ..._board.goals import Goal
from ..._core.chances import percent
from ..._report import guard as guard_report
from ..._report import threats as threats_report
from ..._report.words import unlisted_note
from ..._search.judge import Found
from ..._search.plays import SOFTEN
from .. import answers, requests
from .arrows import arrows_of, traded_armies
from .figures import naming_modifiers, share
from .mending import mended_request

_GRAVITY = {"eliminate": 3, "break": 1, "take": 0.1}
"""How much each kind of threat counts, beside its chance, in choosing the headline."""


def threats(request: requests.ThreatsRequest) -> dict[str, Any]:
    found = answers.answer_threats(mended_request(request))
    set_chances = {one.name: one.set_chance for one in found.opponents}

    def row(threat: Threat) -> dict[str, Any]:
        sentence, has_set = threats_report.sentence(threat), set_chances[threat.opponent]
        if threats_report.with_a_set(threat):  # The figure beside it weighs the two.
            sentence += (
                f" A set is {percent(has_set, 0)} likely." if has_set < 1 else " They have one."
            )
        attack = _attack(threat._found)
        targets = [arrow["target"] for arrow in attack["arrows"]]
        return {
            "opponent": threat.opponent,
            "goal": Goal.of(threat.kind, threat.name).keywords(),
            "label": threats_report.label(found, threat),
            "sentence": naming_modifiers(found._position, sentence, targets),
            "win": share(threat.win, 0),
            "grave": threat.kind != "take",
        } | attack

    taken = [threat for threat in found.threats if threat.kind == "take"]
    worst = threats_report.worst_of_each(found)
    gravest = max(worst, key=lambda one: one.win * _GRAVITY[one.kind], default=None)
    return {
        "worst": list(map(row, worst)),
        "headline": row(gravest) if gravest else None,
        "quiet": threats_report.quiet(found),
        "danger": {threat.name: share(threat.win, 0) for threat in reversed(taken)},
        "caution": unlisted_note(found._position),
        "notes": [threats_report.FLOOR] * bool(found.threats),
    }


def guard(request: requests.GuardRequest) -> dict[str, Any]:
    best = answers.answer_guard(mended_request(request))
    return {
        "after": share(best.after),
        "sentence": naming_modifiers(
            best._position, guard_report.sentence(best), best._position.territories(best.player)
        ),
        "steps": guard_report.steps(best),
        "openings": list(map(guard_report.caution, best.opens)),
        "caution": unlisted_note(best._position),
        "notes": guard_report.notes(best),
        "reinforce": dict(best.reinforce),
        "fortify": best.fortify,
    }


def _attack(found: Found | None) -> dict[str, Any]:
    """The placings and the arrows of a threat."""
    if not found:
        return {"placed": {}, "traded": {}, "arrows": []}
    names = found.field.position.setting.names
    orders = ((names[o.source], names[o.target], o.manner is SOFTEN) for o in found.play.orders)
    return {
        "placed": dict(named(found.field, found.play.placed)),
        "traded": traded_armies(kills_of(found.field, found.play)),
        "arrows": arrows_of(orders),
    }
