"""The next battle of a turn, and the ways that it may end, for the player to say which came."""

from dataclasses import replace
from typing import Literal, TypedDict

import numpy as np

from ..._advice.orders import Order
from ..._advice.turn import Turn
from ..._board.position import Position
from ..._board.transitions import after_conquest
from ..._combat.engine import model_of
from ..._combat.tactics import Tactics
from ..._core.chances import percent
from ..._game.reinforcements import ready_to_place
from ..._report.turn_steps import rules_at

EndingKind = Literal["won", "stopped", "lost"]

_MOST_ENDINGS = 24
_HEADINGS: dict[EndingKind, str] = {
    "won": "Taken, with attackers left:",
    "stopped": "Stopped, with attackers and defenders left:",
    "lost": "Held, with defenders left:",
}


class Ending(TypedDict):
    label: str
    left: tuple[int, int]
    """The attackers and the defenders."""
    text: str


class EndingGroup(TypedDict):
    kind: EndingKind
    heading: str
    endings: list[Ending]


class NextBattle(TypedDict):
    order: int
    """Its index among the orders."""
    groups: list[EndingGroup]
    move_in: dict[int, int]
    """How many to move in, by the attackers left."""
    asks_move_in: bool
    """Whether the player may as well choose another number."""


def next_battle(turn: Turn) -> NextBattle | None:
    """Return the first order that can be made, or None while armies wait to be placed or moved."""
    if not turn.orders or turn.reinforce or turn.move_in is not None:
        return None
    index = turn.follower.next_order(ready_to_place(turn.opening.state, 0))
    if index is None:
        return None
    order = turn.orders[index]
    return NextBattle(
        order=index,
        groups=_ending_groups(turn.position, order),
        move_in=dict(order.move_in),
        asks_move_in=not _is_move_in_relied_on(turn, index),
    )


def _is_move_in_relied_on(turn: Turn, index: int) -> bool:
    """Return whether a later order depends on how many this order moves in."""
    order, *later_orders = turn.orders[index:]
    before = turn.position
    source, target = before.setup.number(order.source), before.setup.number(order.target)
    after = after_conquest(before, source, target, 1, 1)
    if turn.planned_goal.is_met(before, after, turn.player):
        return False
    return any(later.source in (order.source, order.target) for later in later_orders)


def _ending_groups(position: Position, order: Order) -> list[EndingGroup]:
    """Return the likeliest ways for an order to end, by kind, from the attacker's best."""
    endings_by_kind: dict[EndingKind, list[Ending]] = {kind: [] for kind in _HEADINGS}
    for attackers, defenders, chance in _likeliest_endings(position, order):
        kind: EndingKind
        if defenders == 0:
            kind, label = "won", str(attackers)
        elif attackers > 1:
            kind, label = "stopped", f"{attackers} v {defenders}"
        else:
            kind, label = "lost", str(defenders)
        ending = Ending(label=label, left=(attackers, defenders), text=percent(chance))
        endings_by_kind[kind].append(ending)
    return [
        EndingGroup(kind=kind, heading=_HEADINGS[kind], endings=endings)
        for kind, endings in endings_by_kind.items()
        if endings
    ]


def _likeliest_endings(position: Position, order: Order) -> list[tuple[int, int, float]]:
    """Return the attackers left, the defenders left and the chance of each likely ending."""
    rules = replace(rules_at(position, order.target), dice=order.dice)
    tactics = Tactics(attack_while=f"{order.stop_at + 1}+")
    attackers, defenders = position.armies(order.source), position.armies(order.target)
    battles = model_of(rules, tactics).battles(attackers + 1, defenders, spare=order.spare)
    attackers_left, defenders_left, (chances,) = battles.endings(
        np.array([attackers]), np.array([defenders])
    )
    likeliest = np.argsort(-chances)[:_MOST_ENDINGS].tolist()
    return [
        (int(attackers_left[index]), int(defenders_left[index]), float(chances[index]))
        for index in sorted(likeliest)
        if chances[index]
    ]
