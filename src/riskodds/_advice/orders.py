"""A turn plan spelt out for people: territories by name, and a table for each move in."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from .._board.position import Position
from .._core.frozen import FrozenMapping
from .._core.result import Record, context
from .._dice.rules import BALANCED, FAIR
from .._game.moves import Fortify
from .._search.attack_lists import BLITZ, BREAK_OFF, SOFTEN, Placing
from .._search.battlefield import Battlefield
from .._search.dice_samples import sampled_attackers_left
from .._search.fortifying import Transfer
from .._search.turn_plans import PlannedOrder, TurnPlan

_ENOUGH_SAMPLES = 20
"""With fewer conquests than this in the samples, we cannot tell which counts are likely."""


@dataclass(frozen=True, kw_only=True)
class Order(Record):
    """One attack, skipped if its source cannot attack or its target is already taken.

    It breaks off, or is skipped, with `stop_at` armies or fewer on its source. With `spare` it
    stops before any roll that could take the target. `dice` says whether to roll by hand or blitz.
    `move_in` maps the attackers left after a conquest to the number to move, and `likely_left` is
    the part of that table which is worth showing.
    """

    source: str
    target: str
    spare: bool
    dice: str
    move_in: Mapping[int, int]
    stop_at: int
    likely_left: range = context()
    planned: PlannedOrder = context()
    """The same order as the search has it, with the rule that `move_in` was made from."""


@dataclass(frozen=True)
class Kill(Record):
    """Once `name` is out, place the `trade` that this forces as `reinforce` says.

    Then go on from `orders[next_order]`. If they are still in by that order, the turn is over.
    """

    name: str
    next_order: int
    trade: int
    reinforce: Mapping[str, int]


def placing_by_name(position: Position, placed: Placing) -> FrozenMapping[str, int]:
    return FrozenMapping((position.setup.names[territory], armies) for territory, armies in placed)


def fortify_of(position: Position, transfer: Transfer | None) -> Fortify | None:
    """Return a fortifying move of the search as a move of the game, with names for numbers."""
    if transfer is None:
        return None
    names = position.setup.names
    return Fortify(names[transfer.source], names[transfer.target], transfer.armies)


def kills_of(position: Position, plan: TurnPlan) -> tuple[Kill, ...]:
    """Return the plan's kills as users see them, each with its trade and where that is placed."""
    return tuple(
        Kill(
            name=kill.victim,
            next_order=kill.next_order,
            trade=sum(armies for _, armies in kill.placed),
            reinforce=placing_by_name(position, kill.placed),
        )
        for kill in plan.kills
    )


def orders_of(battlefield: Battlefield, plan: TurnPlan) -> tuple[Order, ...]:
    """Return the plan's orders as users see them, with names and a table for each move in.

    The dice decide how many attackers are left, so each table has a row for every number that there
    could be. For that, it follows the most armies that each territory could have by then.
    """
    names, placings = battlefield.position.setup.names, plan.placings
    most_armies = dict(battlefield.stacks)
    orders = []
    for index, planned in enumerate(plan.orders):
        source, target = planned.source, planned.target
        for territory, new_armies in placings.get(index, ()):
            most_armies[territory] = most_armies.get(territory, 0) + new_armies
        possible_left = range(2, max(most_armies[source], 2) + 1)
        moved = planned.legal_move_in(np.array(possible_left), battlefield.attack_dice[target])
        if planned.manner is not SOFTEN:
            most_armies[target] = max(most_armies.get(target, 0), int(moved.max()))
        order = Order(
            source=names[source],
            target=names[target],
            spare=planned.manner is SOFTEN,
            dice=BALANCED if planned.manner is BLITZ else FAIR,
            move_in=FrozenMapping(zip(possible_left, moved.tolist(), strict=True)),
            stop_at=plan.stop_at if planned.manner is BREAK_OFF else 1,
            likely_left=_likely_left(battlefield, plan, index, possible_left),
            planned=planned,
        )
        orders.append(order)
    return tuple(orders)


def _likely_left(battlefield: Battlefield, plan: TurnPlan, index: int, possible: range) -> range:
    """Return the counts of attackers left that samples show, for an order that needs a table.

    At a fork, the number to move in depends on the survivors. A report shows only these rows.
    """
    if not plan.orders[index].splits_the_stack:
        return possible
    sampled = sampled_attackers_left(battlefield, plan, index)
    if len(sampled) <= _ENOUGH_SAMPLES:
        return possible
    return range(
        max(int(sampled.min()), possible.start), min(int(sampled.max()) + 1, possible.stop)
    )
