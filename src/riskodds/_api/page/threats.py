"""Threats and guards, worded for the page."""

from typing import Any

from ..._advice.orders import kills_of, placing_by_name
from ..._advice.threats.threats import Threat, gravest
from ..._board.goals import Goal
from ..._core.chances import percent
from ..._report import guard as guard_report
from ..._report import threats as threats_report
from ..._report.words import unlisted_note
from ..._search.attack_lists import SOFTEN
from ..._search.goal_judge import PlanWithChance
from .. import answers, requests
from .arrows import arrows_of, traded_armies
from .figures import naming_modifiers, share
from .mending import mended_request


def threats(request: requests.ThreatsRequest) -> dict[str, Any]:
    found = answers.answer_threats(mended_request(request))
    set_chances = {one.name: one.set_chance for one in found.opponents}

    def row(threat: Threat) -> dict[str, Any]:
        sentence, has_set = threats_report.sentence(threat), set_chances[threat.opponent]
        if threats_report.with_a_set(threat):  # The figure beside it weighs the two.
            sentence += (
                f" A set is {percent(has_set, 0)} likely." if has_set < 1 else " They have one."
            )
        attack = _attack(threat.attack)
        targets = [arrow["target"] for arrow in attack["arrows"]]
        return {
            "opponent": threat.opponent,
            "goal": Goal.of(threat.kind, threat.name).keywords(),
            "label": threats_report.label(found, threat),
            "sentence": naming_modifiers(found.position, sentence, targets),
            "win": share(threat.win, 0),
            "grave": threat.kind != "take",
        } | attack

    taken = [threat for threat in found.threats if threat.kind == "take"]
    worst = threats_report.worst_of_each(found)
    headline = gravest(worst)
    return {
        "worst": list(map(row, worst)),
        "headline": row(headline) if headline else None,
        "quiet": threats_report.quiet(found),
        "danger": {threat.name: share(threat.win, 0) for threat in reversed(taken)},
        "caution": unlisted_note(found.position),
        "notes": [threats_report.FLOOR] * bool(found.threats),
    }


def guard(request: requests.GuardRequest) -> dict[str, Any]:
    best = answers.answer_guard(mended_request(request))
    return {
        "after": share(best.after),
        "sentence": naming_modifiers(
            best.position, guard_report.sentence(best), best.position.territories(best.player)
        ),
        "steps": guard_report.steps(best),
        "openings": list(map(guard_report.caution, best.opens)),
        "caution": unlisted_note(best.position),
        "notes": guard_report.notes(best),
        "reinforce": dict(best.reinforce),
        "fortify": best.fortify,
    }


def _attack(found: PlanWithChance | None) -> dict[str, Any]:
    """The placings and the arrows of a threat."""
    if not found:
        return {"placed": {}, "traded": {}, "arrows": []}
    position = found.battlefield.position
    names = position.setup.names
    orders = ((names[o.source], names[o.target], o.manner is SOFTEN) for o in found.plan.orders)
    return {
        "placed": dict(placing_by_name(position, found.plan.placed)),
        "traded": traded_armies(kills_of(position, found.plan)),
        "arrows": arrows_of(orders),
    }
