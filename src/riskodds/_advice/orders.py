"""A play spelt out for people: territories by name, and a table for each move in."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from .._board.position import Position
from .._core.frozen import FrozenMapping
from .._core.result import Record, context
from .._dice.rules import BALANCED, FAIR
from .._game.moves import Fortify
from .._search.draws import lefts_after
from .._search.field import Field
from .._search.fortifying import Transfer
from .._search.plays import ALL_PARTS, BLITZ, SOFTEN, WARY, Placing, Play

_ENOUGH_DRAWS = 20
"""With fewer conquests than this in the draws, we cannot tell which counts are likely."""


@dataclass(frozen=True)
class Order(Record):
    """One attack, skipped if its source cannot attack or its target is already taken.

    It breaks off, or is skipped, with `stop_at` armies or fewer on its source. With `spare` it
    stops before any roll that could take the target. `dice` says whether to roll by hand or blitz.
    `move_in` maps the attackers left after a conquest to the number to move.
    """

    source: str
    target: str
    spare: bool
    dice: str
    move_in: Mapping[int, int]
    stop_at: int
    _likely_left: range = context()


@dataclass(frozen=True)
class Kill(Record):
    """Once `name` is out, place the `trade` that this forces as `reinforce` says.

    Then go on from `orders[next_order]`. If they are still in by that order, the turn is over.
    """

    name: str
    next_order: int
    trade: int
    reinforce: Mapping[str, int]


def named(field: Field, placed: Placing) -> FrozenMapping[str, int]:
    return FrozenMapping((field.front.setting.names[at], new) for at, new in placed)


def fortify_of(position: Position, move: Transfer | None) -> Fortify | None:
    names = position.setting.names
    return Fortify(names[move[0]], names[move[1]], move[2]) if move else None


def kills_of(field: Field, play: Play) -> tuple[Kill, ...]:
    return tuple(
        Kill(victim, next_order, sum(new for _, new in placed), named(field, placed))
        for victim, next_order, placed in play.kills
    )


def orders_of(field: Field, play: Play) -> tuple[Order, ...]:
    names, most = field.front.setting.names, dict(field.stacks)
    placings = {0: play.placed} | {kill.next_order: kill.placed for kill in play.kills}
    orders = []
    for index, order in enumerate(play.orders):
        source, target, manner = order[:3]
        for at, new in placings.get(index, ()):
            most[at] = most.get(at, 0) + new
        counts = range(2, max(most[source], 2) + 1)
        moved = order.moved_in(np.array(counts), field.dice[target]).tolist()
        if manner is not SOFTEN:
            most[target] = max(most.get(target, 0), *moved)
        likely = counts
        if (
            0 < order.share < ALL_PARTS
            and len(lefts := lefts_after(field, play, index)) > _ENOUGH_DRAWS
        ):
            likely = range(max(int(lefts.min()), 2), min(int(lefts.max()) + 1, counts.stop))
        dice = BALANCED if manner is BLITZ else FAIR
        table = FrozenMapping(zip(counts, moved, strict=True))
        stop_at = play.stop_at if manner is WARY else 1
        ends = names[source], names[target]
        orders.append(Order(*ends, manner is SOFTEN, dice, table, stop_at, likely))
    return tuple(orders)
