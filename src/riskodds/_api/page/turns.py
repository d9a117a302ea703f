"""Goals and turns, worded for the page."""

from dataclasses import replace
from itertools import groupby
from typing import Any

import numpy as np

from ..._advice.goals import GoalOdds, Sweep
from ..._advice.openings import checked_effort
from ..._advice.orders import Order
from ..._advice.turn import Turn, best_turn_less_threat
from ..._board.goal_names import GOAL_KEYWORDS
from ..._board.goals import Goal
from ..._board.transitions import after_conquest
from ..._combat.engine import model_of
from ..._combat.tactics import Tactics
from ..._core.chances import percent
from ..._game.reinforcements import ready_to_place
from ..._report import goals as goals_report
from ..._report import turn as turn_report
from ..._report.estimates import about
from ..._report.words import unlisted_note
from .. import answers, requests
from .arrows import arrows_of, traded_armies
from .figures import naming_modifiers, share
from .mending import mended_request

_MOST_ENDINGS = 24
_COUNTING = "Count the attackers left before anyone moves in, the one that stays home too."
_HEADINGS = {
    "won": "Taken, with attackers left:",
    "stopped": "Stopped, with attackers and defenders left:",
    "lost": "Held, with defenders left:",
}


def goals(request: requests.GoalsRequest) -> dict[str, Any]:
    table = answers.answer_goals(mended_request(request))

    def row(one: GoalOdds) -> dict[str, Any]:
        label = goals_report.label(one)
        return {
            "label": label[0].upper() + label[1:],
            "goal": Goal.of(one.kind, one.name).keywords(),
            "win": share(one.win) | ({"text": "cannot"} if one.impossible else {}),
            "cost": goals_report.cost(one),
            "gain": goals_report.gain(table, one),
            "estimate": about(one.estimate),
        }

    return {
        "title": goals_report.title(table),
        "useful": [
            *map(_sweep, table.sweeps),
            *map(row, filter(goals_report.is_useful, table.goals)),
        ],
        "hopeless": [row(one) for one in table.goals if not goals_report.is_useful(one)],
        "caution": unlisted_note(table.position),
        "notes": [
            *_staying_put(table.estimate_if_passing),
            *goals_report.notes(table),
            *filter(None, [naming_modifiers(table.position, "", table.position.setup.names)]),
        ],
    }


def turn(request: requests.TurnRequest) -> dict[str, Any]:
    return worded(_best_turn(mended_request(request)))


def worded(best: Turn) -> dict[str, Any]:
    arrows = arrows_of((order.source, order.target, order.spare) for order in best.orders)
    placing = turn_report.first_moves(best.reinforcements, best.move_in, best.reinforce)
    after_kills = {kill.next_order - 1: turn_report.after_kill(kill) for kill in best.kills}
    steps = zip(arrows, turn_report.steps(best), strict=True)
    position, targets = best.position, [order.target for order in best.orders]
    closing = [turn_report.breaking_off(best), *turn_report.endings(best)]
    return {
        "win": share(best.win, 2),
        "sentence": naming_modifiers(position, turn_report.sentence(best), targets),
        "prospects": turn_report.prospects(best),
        "cost": turn_report.cost(best) if best.orders else "",
        "placing": f"{turn_report.holding(best)} {placing}".strip() or None,
        "new_armies": best.new_armies,
        "reinforce": dict(best.reinforce),
        "orders": [
            arrow
            | {
                "text": naming_modifiers(position, text, [arrow["target"]]),
                "table": table,
                "kill": after_kills.get(index),
            }
            for index, (arrow, (text, table)) in enumerate(steps)
        ],
        "closing": list(filter(None, closing)),
        "fortify": best.fortify,
        "kills": _last_stands(best),
        "traded": traded_armies(best.kills),
        "next": None if best.reinforce else _next_battle(best),
        "caution": turn_report.caution(best),
        "notes": [_COUNTING, *turn_report.notes(best)] if best.orders else [],
    }


def _best_turn(request: requests.TurnRequest) -> Turn:
    """Less than the full effort is for a first answer, which does not wait for the threat."""
    goal = request.keywords(*GOAL_KEYWORDS)
    if checked_effort(request.effort) < 1 and not any(goal.values()):
        asked = request.keywords("player", "reinforce", "effort")
        return best_turn_less_threat(request.all_out(), **asked)
    return answers.answer_turn(request)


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
    victims = {*best.planned_goal.victims, *(kill.name for kill in best.kills)}
    targets = dict.fromkeys(order.target for order in best.orders if not order.spare)
    lasts = {best.position.owner(target): target for target in targets}
    return {target: owner for owner, target in lasts.items() if owner and owner in victims}


def _next_battle(best: Turn) -> dict[str, Any] | None:
    """The first order that can be made, how it may end, and how many then move in."""
    if not best.orders or best.move_in is not None:
        return None
    index = best.follower.next_order(ready_to_place(best.opening.state, 0))
    if index is None:
        return None
    return {
        "order": index,
        "groups": _endings(best, best.orders[index]),
        "move_in": dict(best.orders[index].move_in),
        "asks_move_in": not _is_relied_on(best, index),
    }


def _is_relied_on(best: Turn, index: int) -> bool:
    """Whether a later order depends on how many this one moves in. If not, the player chooses."""
    (first, *later), before = best.orders[index:], best.position
    source, target = map(before.setup.number, (first.source, first.target))
    is_last = best.planned_goal.is_met(
        before, after_conquest(before, source, target, 1, 1), best.player
    )
    is_needed = any(order.source in (first.source, first.target) for order in later)
    return is_needed and not is_last


def _endings(best: Turn, order: Order) -> list[dict[str, Any]]:
    """The likeliest ways for an order to end, by kind, from the attacker's best."""
    position = best.position
    rules = position.setup.rules_at(position.setup.number(order.target))
    attackers, defenders = position.armies(order.source), position.armies(order.target)
    tactics = Tactics(attack_while=f"{order.stop_at + 1}+")
    battles = model_of(replace(rules, dice=order.dice), tactics).battles(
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
