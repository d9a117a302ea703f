"""Goals, turns, threats and guards, worded for the page."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby
from typing import Any, TypeVar

import numpy as np

from ..._advice.goals import GoalOdds, Sweep
from ..._advice.orders import Kill, Order, kills_of, named
from ..._advice.starts import checked_effort
from ..._advice.threats.threats import Threat
from ..._advice.turn import Turn, best_turn_less_threat
from ..._board.goals import Goal
from ..._board.position import Position, after_conquest
from ..._combat.engine import model_of
from ..._combat.tactics import Tactics
from ..._core.chances import percent
from ..._files.scenarios import scenario_data
from ..._report import goals as goals_report
from ..._report import guard as guard_report
from ..._report import threats as threats_report
from ..._report import turn as turn_report
from ..._report.estimates import about
from ..._report.words import unlisted_note
from ..._search.judge import Found
from ..._search.plays import SOFTEN
from .. import answers, requests
from .figures import share, with_modifiers_named
from .mending import mended

_MOST_ENDINGS = 24
_GRAVITY = {"eliminate": 3, "break": 1, "take": 0.1}
"""How much each kind of threat counts, beside its chance, in choosing the headline."""
_COUNTING = "Count the attackers left before anyone moves in, the one that stays home too."
_HEADINGS = {
    "won": "Taken, with attackers left:",
    "stopped": "Stopped, with attackers and defenders left:",
    "lost": "Held, with defenders left:",
}

Request = TypeVar("Request", bound=requests.ThreatsRequest)


def goals(request: requests.GoalsRequest) -> dict[str, Any]:
    table = answers.answer_goals(_fitted(request))

    def row(one: GoalOdds) -> dict[str, Any]:
        label = goals_report.label(one)
        return {
            "label": label[0].upper() + label[1:],
            "goal": Goal.of(one.kind, one.name).keywords(),
            "win": share(one.win) | ({"text": "cannot"} if one.impossible else {}),
            "cost": goals_report.cost(one),
            "gain": goals_report.gain(one),
            "estimate": about(one.estimate),
        }

    return {
        "title": goals_report.title(table),
        "useful": [
            *map(_sweep, table.sweeps),
            *map(row, filter(goals_report.is_useful, table.goals)),
        ],
        "hopeless": [row(one) for one in table.goals if not goals_report.is_useful(one)],
        "caution": unlisted_note(table._position),
        "notes": [
            *_staying_put(table.estimate_if_passing),
            *goals_report.notes(table),
            *filter(None, [_naming(table._position, "", table._position.setting.names)]),
        ],
    }


def turn(request: requests.TurnRequest) -> dict[str, Any]:
    return worded(_best_turn(_fitted(request)))


def worded(best: Turn) -> dict[str, Any]:
    arrows = _arrows((order.source, order.target, order.spare) for order in best.orders)
    placing = turn_report.first_moves(best._supply, best.move_in, best.reinforce)
    after_kills = {kill.next_order - 1: turn_report.after_kill(kill) for kill in best.kills}
    steps = zip(arrows, turn_report.steps(best), strict=True)
    position, targets = best._position, [order.target for order in best.orders]
    closing = [turn_report.breaking_off(best), *turn_report.endings(best)]
    return {
        "win": share(best.win, 2),
        "sentence": _naming(position, turn_report.sentence(best), targets),
        "prospects": turn_report.prospects(best),
        "cost": turn_report.cost(best) if best.orders else "",
        "placing": f"{turn_report.holding(best)} {placing}".strip() or None,
        "new_armies": best.new_armies,
        "reinforce": dict(best.reinforce),
        "orders": [
            arrow
            | {
                "text": _naming(position, text, [arrow["target"]]),
                "table": table,
                "kill": after_kills.get(index),
            }
            for index, (arrow, (text, table)) in enumerate(steps)
        ],
        "closing": list(filter(None, closing)),
        "fortify": best.fortify,
        "kills": _last_stands(best),
        "traded": _traded(best.kills),
        "next": None if best.reinforce else _next_battle(best),
        "caution": turn_report.caution(best),
        "notes": [_COUNTING, *turn_report.notes(best)] if best.orders else [],
    }


def threats(request: requests.ThreatsRequest) -> dict[str, Any]:
    found = answers.answer_threats(_fitted(request))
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
            "sentence": _naming(found._position, sentence, targets),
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
    best = answers.answer_guard(_fitted(request))
    return {
        "after": share(best.after),
        "sentence": _naming(
            best._position, guard_report.sentence(best), best._position.territories(best.player)
        ),
        "steps": guard_report.steps(best),
        "openings": list(map(guard_report.caution, best.opens)),
        "caution": unlisted_note(best._position),
        "notes": guard_report.notes(best),
        "reinforce": dict(best.reinforce),
        "fortify": best.fortify,
    }


def _fitted(request: Request) -> Request:
    """With its order of play and its turn fitted to a board that may have been edited."""
    if not isinstance(request.scenario, dict):
        return request
    return request.model_copy(update={"scenario": scenario_data(mended(request.scenario)[0])})


def _best_turn(request: requests.TurnRequest) -> Turn:
    """Less than the full effort is for a first answer, which does not wait for the threat."""
    goal = request.keywords("continent", "eliminate", "take", "break_continent", "card")
    if checked_effort(request.effort) < 1 and not any(goal.values()):
        asked = request.keywords("player", "reinforce", "effort")
        return best_turn_less_threat(request.all_out(), **asked)
    return answers.answer_turn(request)


def _naming(position: Position, text: str, territories: Iterable[str]) -> str:
    places = ((name, position.holding(name).modifiers) for name in territories)
    return with_modifiers_named(text, places)


def _staying_put(estimate: float | None) -> list[str]:
    return [] if estimate is None else [f"Staying put wins {about(estimate)} of games."]


def _sweep(sweep: Sweep) -> dict[str, Any]:
    label = goals_report.sweep_label(sweep)
    return {
        "label": label[0].upper() + label[1:],
        "goal": Goal(victims=sweep.names).keywords(),
        "win": share(sweep.win),
        "cost": "",
        "gain": f"a sweep of {len(sweep.names)} players in one turn",
        "estimate": about(sweep.estimate),
        "sweep": True,
    }


def _last_stands(best: Turn) -> dict[str, str]:
    """Each player whom the orders kill, by the last of their territories to be attacked."""
    victims = {*best._goal.victims, *(kill.name for kill in best.kills)}
    targets = dict.fromkeys(order.target for order in best.orders if not order.spare)
    lasts = {best._position.owner(target): target for target in targets}
    return {target: owner for owner, target in lasts.items() if owner and owner in victims}


def _next_battle(best: Turn) -> dict[str, Any] | None:
    """The first order that can be made, how it may end, and how many then move in."""
    possible = best._position.attacks(best.player)
    for index, order in enumerate(best.orders):
        if (order.source, order.target) in possible and (endings := _endings(best, order)):
            return {
                "order": index,
                "groups": endings,
                "move_in": dict(order.move_in),
                "asks_move_in": not _is_relied_on(best, index),
            }
    return None


def _is_relied_on(best: Turn, index: int) -> bool:
    """Whether a later order depends on how many this one moves in. If not, the player chooses."""
    (first, *later), before = best.orders[index:], best._position
    source, target = map(before.setting.number, (first.source, first.target))
    is_last = best._goal.is_met(before, after_conquest(before, source, target, 1, 1), best.player)
    is_needed = any(order.source in (first.source, first.target) for order in later)
    return is_needed and not is_last


def _attack(found: Found | None) -> dict[str, Any]:
    """The placings and the arrows of a threat."""
    if not found:
        return {"placed": {}, "traded": {}, "arrows": []}
    names = found.field.position.setting.names
    orders = ((names[o.source], names[o.target], o.manner is SOFTEN) for o in found.play.orders)
    return {
        "placed": dict(named(found.field, found.play.placed)),
        "traded": _traded(kills_of(found.field, found.play)),
        "arrows": _arrows(orders),
    }


def _traded(kills: Iterable[Kill]) -> dict[str, int]:
    """Where all the armies from these kills go."""
    return sum((Counter(kill.reinforce) for kill in kills), Counter[str]())


def _arrows(orders: Iterable[tuple[str, str, bool]]) -> list[dict[str, Any]]:
    arrows, attacked = [], set()
    for source, target, spare in orders:
        kind = "soften" if spare else "fallback" if target in attacked else "attack"
        arrows.append({"source": source, "target": target, "kind": kind})
        attacked |= set() if spare else {target}
    return arrows


def _endings(best: Turn, order: Order) -> list[dict[str, Any]]:
    """The likeliest ways for an order to end, by kind, from the attacker's best."""
    position = best._position
    rules = position.setting.rules_at(position.setting.number(order.target))
    attackers, defenders = position.armies(order.source), position.armies(order.target)
    tactics = Tactics(attack_while=f"{order.stop_at + 1}+")
    battles = model_of(replace(rules, dice=order.dice), tactics).battles(
        attackers + 1, defenders, spare=order.spare
    )
    left, held, (chances,) = battles.endings(np.array([attackers]), np.array([defenders]))
    likely = sorted(i for i in np.argsort(-chances)[:_MOST_ENDINGS].tolist() if chances[i])
    if defenders and all((left[i], held[i]) == (attackers, defenders) for i in likely):
        return []  # There is no roll that is sure to spare it, or it is time to break off.
    kinds = np.where(held == 0, "won", np.where(left > 1, "stopped", "lost")).tolist()
    labels = {"won": "{0}", "stopped": "{0} v {1}", "lost": "{1}"}
    return [
        {
            "kind": kind,
            "heading": _HEADINGS[kind],
            "endings": [
                {"label": labels[kind].format(*end), "left": end, "text": percent(chances[index])}
                for index in some
                for end in [(int(left[index]), int(held[index]))]
            ],
        }
        for kind, some in groupby(
            sorted(likely, key=lambda i: list(_HEADINGS).index(kinds[i])), kinds.__getitem__
        )
    ]
