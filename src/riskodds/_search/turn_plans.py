"""Turn plans: attack lists with their numbers filled in, which a player could follow."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Container, Mapping
from typing import NamedTuple, TypeVar

import numpy as np

from .._dice.roll import Ints
from .attack_lists import LEAST_STOP_AT, SOFTEN, Manner, Placing
from .goal_targets import GoalTargets

Armies = TypeVar("Armies", int, Ints)

WHOLE_SHARE = 16
"""A share of a stack is counted in sixteenths, so that it needs only whole numbers."""
HALF_SHARE = WHOLE_SHARE // 2


class PlannedOrder(NamedTuple):
    """An attack, with its rule for moving in: a `share` of the attackers left, plus `extra`.

    So a share of 16 and an extra of -3 means "all but three", and 0 and 5 means "five".
    """

    source: int
    target: int
    manner: Manner
    share: int = WHOLE_SHARE
    extra: int = 0

    @property
    def splits_the_stack(self) -> bool:
        """Whether both the armies that move in and those that stay depend on the dice."""
        return 0 < self.share < WHOLE_SHARE

    def wanted_move_in(self, attackers_left: Armies) -> Armies:
        """Return how many the order would move in, were there no rules about it."""
        return attackers_left * self.share // WHOLE_SHARE + self.extra

    def legal_move_in(self, attackers_left: Ints, attack_dice: int) -> Ints:
        """Return how many move in after a conquest, for each number of `attackers_left`.

        It is what the order wants, held to the rules: at least one for each die, and never the last
        army. A plan's exact chance and the table that a player is shown both use it, so they agree.
        """
        enough = np.maximum(self.wanted_move_in(attackers_left), attack_dice)
        moved: Ints = np.maximum(np.minimum(enough, attackers_left - 1), 0)
        return moved


class PlannedKill(NamedTuple):
    """The `victim` must be out before the order `next_order`. Then the trade is `placed`."""

    victim: str
    next_order: int
    placed: Placing


class TurnPlan(NamedTuple):
    """The new armies `placed`, the `orders`, and the `kills` that the turn goes on from."""

    placed: Placing = ()
    orders: tuple[PlannedOrder, ...] = ()
    kills: tuple[PlannedKill, ...] = ()
    stop_at: int = 1

    @property
    def reserve(self) -> int:
        """The armies that an attack which breaks off keeps back, beyond the usual three."""
        return max(self.stop_at - LEAST_STOP_AT, 0)

    @property
    def conquests(self) -> list[int]:
        """The territories that the plan takes if all goes well, in the order of first attack."""
        targets = (order.target for order in self.orders if order.manner is not SOFTEN)
        return list(dict.fromkeys(targets))

    @property
    def traded_armies(self) -> int:
        """The armies that the plan's kills bring."""
        return sum(armies for kill in self.kills for _, armies in kill.placed)

    @property
    def placings(self) -> dict[int, Placing]:
        """The new armies and each kill's trade, by the index of the order that they come before."""
        return {0: self.placed} | {kill.next_order: kill.placed for kill in self.kills}

    def before(self, index: int) -> "TurnPlan":
        """Return the plan up to the order of this index, without any trade that is due there.

        The start of a plan can then be played or judged alone, to see how things stand at that
        point.
        """
        kills = tuple(kill for kill in self.kills if kill.next_order < index)
        return self._replace(orders=self.orders[:index], kills=kills)

    def part_for(self, targets: GoalTargets) -> "TurnPlan":
        """Return the start of the plan, up to its last order on one of the targets.

        That is the part whose exact chance is shown for the goal, and the rest is done with what is
        left. Where any one target will do, the part never goes on past a kill that follows an order
        on a target, since the goal does not wait on that kill.
        """
        wanted = targets.territories | targets.pool
        indexes = [index for index, order in enumerate(self.orders) if order.target in wanted]
        if targets.any_one:
            later_kills = (kill.next_order for kill in self.kills if kill.next_order > indexes[0])
            end = next(later_kills, len(self.orders))
            indexes = [index for index in indexes if index < end]
        return self.before(indexes[-1] + 1)

    def without_impossible_orders(
        self, stacks: Mapping[int, int], each_enough: Container[int] = ()
    ) -> "TurnPlan":
        """Return the plan, less the orders whose sources can never have two armies by then.

        Such orders would never be carried out, and would only puzzle a player. `stacks` are the
        armies before the turn. `each_enough` are the targets that each meet the goal alone. Taking
        one ends the turn, so no order can go on from it.
        """
        placings = self.placings
        most_armies = Counter(stacks)
        kept_indexes = []
        for index, order in enumerate(self.orders):
            for territory, new_armies in placings.get(index, ()):
                most_armies[territory] = max(most_armies[territory], 1) + new_armies
            if most_armies[order.source] > 1:
                kept_indexes.append(index)
                if order.manner is not SOFTEN and order.target not in each_enough:
                    most_moved = most_armies[order.source] - 1
                    most_armies[order.target] = max(most_armies[order.target], most_moved)
        return self.with_only(kept_indexes)

    def with_only(self, kept_indexes: list[int]) -> "TurnPlan":
        """Return the plan with only these of its orders, and with its kills renumbered to match.

        It serves to drop orders that would never be carried out. A kill that no order follows is
        dropped too, since nothing would use its trade.
        """
        renumbered_kills = (
            kill._replace(next_order=bisect_left(kept_indexes, kill.next_order))
            for kill in self.kills
        )
        return self._replace(
            orders=tuple(self.orders[index] for index in kept_indexes),
            kills=tuple(kill for kill in renumbered_kills if kill.next_order < len(kept_indexes)),
        )

    def with_move_in(self, index: int, share: int, extra: int = 0) -> "TurnPlan":
        """Return the plan with another rule for moving in after the order of this index.

        So many sixteenths of the survivors move in as `share` says, plus `extra`. The search tries
        such rules on a finished plan, to find one that is simpler or leaves a better board.
        """
        orders = list(self.orders)
        orders[index] = orders[index]._replace(share=share, extra=extra)
        return self._replace(orders=tuple(orders))
