"""Goals, turns, threats and guards, worded for the page; and the moves that a player makes."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby
from typing import Any

import numpy as np
from pydantic import StrictBool

from ..._advice.goals import GoalOdds
from ..._advice.orders import named
from ..._advice.threats.threats import Threat
from ..._advice.turn import Turn
from ..._board.goals import turn_goal
from ..._combat.engine import model_of
from ..._core.chances import percent
from ..._files.scenarios import scenario_data, scenario_from
from ..._files.schema import Model, Whole
from ..._report import goals as goals_report
from ..._report import guard as guard_report
from ..._report import threats as threats_report
from ..._report import turn as turn_report
from ..._report.words import unlisted_note
from ..._search.judge import Found
from ..._search.plays import SOFTEN
from .. import answers, requests
from .board import BoardRequest
from .figures import share

_MOST_ENDINGS = 24
_COUNTING = (
    "Count the attackers left before anyone moves in, the one that stays home too. "
    "The board then moves in for you."
)
_HEADINGS = {
    "won": "Taken, with attackers left:",
    "stopped": "Stopped, with attackers and defenders left:",
    "lost": "Held, with defenders left:",
}


class BattleModel(Model):
    source: str
    target: str
    left: tuple[Whole, Whole]
    move_in: Whole | None = None


class FortifyModel(Model):
    source: str
    target: str
    armies: Whole


class GoalModel(Model):
    continent: list[str] | None = None
    eliminate: list[str] | None = None
    take: list[str] | None = None
    break_continent: str | None = None
    card: StrictBool = False


class PlayRequest(BoardRequest):
    player: str
    place: dict[str, Whole] | None = None
    own_armies: StrictBool = False
    battle: BattleModel | None = None
    goal: GoalModel | None = None
    fortify: FortifyModel | None = None


def goals(request: requests.GoalsRequest) -> dict[str, Any]:
    table = answers.answer_goals(request)

    def row(one: GoalOdds) -> dict[str, Any]:
        label = goals_report.label(one)
        return {
            "label": label[0].upper() + label[1:],
            "goal": _goal(one.kind, one.name),
            "win": share(one.win) | ({"text": "cannot"} if one.impossible else {}),
            "cost": goals_report.cost(one),
            "gain": goals_report.gain(one),
        }

    return {
        "title": goals_report.title(table),
        "useful": [row(one) for one in table.goals if goals_report.is_useful(one)],
        "hopeless": [row(one) for one in table.goals if not goals_report.is_useful(one)],
        "caution": unlisted_note(table._position),
        "notes": goals_report.notes(table),
    }


def turn(request: requests.TurnRequest) -> dict[str, Any]:
    best = answers.answer_turn(request)
    arrows = _arrows((order.source, order.target, order.spare) for order in best.orders)
    placing = turn_report.first_moves(best._supply, best.move_in, best.reinforce)
    return {
        "win": share(best.win, 2),
        "sentence": turn_report.sentence(best),
        "cost": turn_report.cost(best) if best.orders else "",
        "placing": placing if best.reinforce else None,
        "reinforce": dict(best.reinforce),
        "orders": [
            arrow | {"text": text, "table": table}
            for arrow, (text, table) in zip(arrows, turn_report.steps(best), strict=True)
        ],
        "next": _endings(best) if best.orders and not best.reinforce else [],
        "move_in": dict(best.orders[0].move_in) if best.orders else {},
        "caution": turn_report.caution(best),
        "notes": [_COUNTING, *turn_report.notes(best)] if best.orders else [],
    }


def threats(request: requests.ThreatsRequest) -> dict[str, Any]:
    found = answers.answer_threats(request)
    set_chances = {one.name: one.set_chance for one in found.opponents}

    def row(threat: Threat) -> dict[str, Any]:
        sentence, has_set = threats_report.sentence(threat), set_chances[threat.opponent]
        if threats_report.with_a_set(threat):  # The figure beside it weighs the two.
            sentence += (
                f" A set is {percent(has_set, 0)} likely." if has_set < 1 else " They have one."
            )
        return {
            "opponent": threat.opponent,
            "goal": _goal(threat.kind, threat.name),
            "label": threats_report.label(found, threat),
            "sentence": sentence,
            "win": share(threat.win, 0),
            "grave": threat.kind != "take",
        } | _attack(threat._found)

    taken = [threat for threat in found.threats if threat.kind == "take"]
    return {
        "worst": list(map(row, threats_report.worst_of_each(found))),
        "quiet": threats_report.quiet(found),
        "danger": {threat.name: share(threat.win, 0) for threat in reversed(taken)},
        "caution": unlisted_note(found._position),
        "notes": [threats_report.FLOOR] * bool(found.threats),
    }


def guard(request: requests.GuardRequest) -> dict[str, Any]:
    best = answers.answer_guard(request)
    return {
        "after": share(best.after),
        "sentence": guard_report.sentence(best),
        "steps": guard_report.steps(best),
        "openings": list(map(guard_report.caution, best.opens)),
        "caution": unlisted_note(best._position),
        "notes": guard_report.notes(best),
        "reinforce": dict(best.reinforce),
        "fortify": best.fortify,
    }


def play(request: PlayRequest) -> dict[str, Any]:
    """The scenario after a placing, a battle or a fortifying move, and whether the goal is met."""
    scenario, player, done = scenario_from(request.scenario), request.player, None
    now = scenario.position
    if request.place and request.own_armies and now.set_value(player):
        now = now.after_trading(player)
    before = now = now.after_placing(player, request.place or {})
    if battle := request.battle:
        now = now.after_battle(battle.source, battle.target, battle.left, move_in=battle.move_in)
    if battle and request.goal:
        goal = turn_goal(before, player, *dict(request.goal).values())
        held = (now.owner_at[at] == player for at in goal.targets(before, player))
        if (any if goal.any_one else all)(held):
            done = f"Done: {goal}. Choose another goal, or see Threats to end the turn."
    if request.fortify:
        now = now.after_fortifying(**dict(request.fortify))
    return {"scenario": scenario_data(scenario.with_position(now)), "done": done}


def _goal(kind: str, name: str | None) -> dict[str, Any]:
    """A row's goal, as the keywords of a turn."""
    others: dict[str, dict[str, Any]] = {"card": {"card": True}, "break": {"break_continent": name}}
    return others.get(kind, {kind: [name]})


def _attack(found: Found | None) -> dict[str, Any]:
    """The placing and the arrows of a threat."""
    if not found:
        return {"placed": {}, "arrows": []}
    names = found.field.position.setting.names
    orders = ((names[o.source], names[o.target], o.manner is SOFTEN) for o in found.play.orders)
    return {"placed": dict(named(found.field, found.play.placed)), "arrows": _arrows(orders)}


def _arrows(orders: Iterable[tuple[str, str, bool]]) -> list[dict[str, Any]]:
    arrows, attacked = [], set()
    for source, target, spare in orders:
        kind = "soften" if spare else "fallback" if target in attacked else "attack"
        arrows.append({"source": source, "target": target, "kind": kind})
        attacked |= set() if spare else {target}
    return arrows


def _endings(best: Turn) -> list[dict[str, Any]]:
    """The likeliest ways for the first order to end, by kind, from the attacker's best."""
    order, position = best.orders[0], best._position
    rules = position.setting.rules_at(position.setting.number(order.target))
    attackers, defenders = position.armies(order.source), position.armies(order.target)
    battles = model_of(replace(rules, dice=order.dice)).battles(
        attackers + 1, defenders, spare=order.spare
    )
    left, held, (chances,) = battles.endings(np.array([attackers]), np.array([defenders]))
    likely = sorted(i for i in np.argsort(-chances)[:_MOST_ENDINGS].tolist() if chances[i])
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
