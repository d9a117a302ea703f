"""How many armies each stack needs, and from that, how many move in after each conquest.

A *need* is the armies that must stand on a territory for all that is still to be done from it. It
is a mean and a standard deviation, and is worked out from the last attack back to the first.

Say that a stack takes Peru from Brazil, and then both go on. Peru needs 6, give or take 2, and
Brazil needs 3, give or take 1. Of 12 armies, 3 are beyond the means. Peru gets about two of those
and Brazil one, so that each has the same margin in its own deviations. That is about the likeliest
way for both to succeed.
"""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from .attack_lists import ALL_ONE_WAY, SOFTEN, Attack, main_attacks
from .battlefield import Battlefield
from .turn_plans import WHOLE_SHARE, PlannedOrder

LEAST_DEVIATION = 0.3
"""It is added to every deviation, so that even a sure need gets some of the spare armies."""
_HELPERS_SHARE = 0.35
"""The part of a target's cost that falls to an attack which only softens it, or is a fallback."""
_SAFE_MARGIN = 1.5
"""The margin with which a trade is taken to pay for all that follows it."""

Need = tuple[float, float]
"""A mean and a standard deviation. One is made for every attack tried, so it is a plain tuple."""

GARRISON_ONLY: Need = (1, 0)


class OrdersAndNeeds(NamedTuple):
    """`needs_before` has the needs wherever armies are placed, by the index of the next order."""

    orders: tuple[PlannedOrder, ...]
    needs_before: dict[int, dict[int, Need]]


def orders_and_needs(
    battlefield: Battlefield,
    attacks: Sequence[Attack],
    extra_armies: Mapping[int, int],
    trades: Mapping[int, int],
) -> OrdersAndNeeds:
    """Return the attacks with their rules for moving in, and the needs that placings must meet.

    This is the first half of turning an attack list into a turn plan. It works from the last attack
    to the first, because how many should move in depends on what is still to be done. `trades` are
    the armies that kills bring, by the index of the next attack. `extra_armies` are the search's
    own adjustments to the needs.
    """
    tally = _NeedTally(battlefield, attacks, extra_armies)
    orders = []
    needs_before = {}
    for index in reversed(range(len(attacks))):
        orders.append(tally.order_for(attacks[index], index))
        if index == 0 or index in trades:
            needs_before[index] = tally.needs_of_territories_held_before(index)
            if trades.get(index):
                tally.deduct_trade(trades[index], needs_before[index])
    return OrdersAndNeeds(tuple(reversed(orders)), needs_before)


class _NeedTally:
    """The needs of the attacks that it has been given so far, which come last first."""

    def __init__(
        self, battlefield: Battlefield, attacks: Sequence[Attack], extra_armies: Mapping[int, int]
    ) -> None:
        """Start with no needs, ready to work back through `attacks` and decide each move in.

        `extra_armies` are the search's own adjustments: so many more, or fewer, for a territory.
        """
        self._battlefield = battlefield
        self._costs = battlefield.expected_costs
        self._deviations = battlefield.cost_deviations
        self._extra_armies = extra_armies
        self._main_attacks = main_attacks(attacks)
        self._needs: dict[int, Need] = {}
        # The territories whose armies will surely be used, and not only if another attack fails.
        self._needed_beyond_fallbacks: set[int] = set()
        self._later_targets = defaultdict[int, set[int]](set)

    def order_for(self, attack: Attack, index: int) -> PlannedOrder:
        """Return the attack as an order, by deciding how many armies move in if it conquers.

        Attacks must be given last first, so that the needs of all later ones are known. The rule is
        a `share` of the surviving attackers, in sixteenths, plus a fixed `extra` number. This
        attack's cost is then added to its source's need, for the attacks that come before it.
        """
        source, target, manner = attack
        is_main = self._main_attacks[target] == index
        if manner is SOFTEN:
            # It never conquers, so its rule for moving in is never used.
            share, extra, need_afterwards = WHOLE_SHARE, 0, self._needs.get(source, GARRISON_ONLY)
        else:
            share, extra, need_afterwards = self._move_in(source, target)
            self._later_targets[source].add(target)
        # The source's armies are surely used, unless this is a fallback that leads to nothing sure.
        if is_main or manner is SOFTEN or target in self._needed_beyond_fallbacks:
            self._needed_beyond_fallbacks.add(source)

        cost, cost_deviation = self._costs[target], self._deviations[target]
        if not is_main:
            cost, cost_deviation = cost * _HELPERS_SHARE, cost_deviation * _HELPERS_SHARE
        mean, deviation = need_afterwards
        self._needs[source] = mean + cost, math.hypot(deviation, cost_deviation)
        return PlannedOrder(source, target, manner, share, extra)

    def needs_of_territories_held_before(self, index: int) -> dict[int, Need]:
        """Return the need of each territory that is held before the attack of this index.

        New armies, or a kill's trade, can be placed only on those, and are shared out by these
        needs.
        """
        needs = {}
        for territory, (mean, deviation) in self._needs.items():
            if territory in self._battlefield.stacks:
                needs[territory] = mean + self._extra_armies.get(territory, 0), deviation
            elif self._main_attacks[territory] < index:
                needs[territory] = mean, deviation
        return needs

    def deduct_trade(self, trade: int, needs: Mapping[int, Need]) -> None:
        """Scale the needs down to what the stacks must still bring, once a trade pays its part.

        A kill's trade arrives in mid-turn, so the attacks before it need not save armies for all
        that comes after it.
        """
        total = sum(mean - 1 + _SAFE_MARGIN * deviation for mean, deviation in needs.values())
        before, self._needs = self._needs, {}
        if total > trade:
            unpaid_share = 1 - trade / total
            for territory in needs:
                mean, deviation = before[territory]
                self._needs[territory] = 1 + (mean - 1) * unpaid_share, deviation * unpaid_share

    def _move_in(self, source: int, target: int) -> tuple[int, int, Need]:
        """Return the rule for moving in from `source` to `target`, and the need after that battle.

        The rule is a share of the survivors and a fixed extra number. All move in if only the
        target has more to do, and the fewest if only the source has. If both have, the stack forks.
        """
        ahead, behind = self._needs.get(target), self._needs.get(source)
        if not behind or (ahead and self._sends_all_ahead(source, target)):
            return WHOLE_SHARE, 0, ahead or GARRISON_ONLY
        if not ahead or self._keeps_all_behind(target):
            # As many as the dice must still go in, and those are lost to the attacks from behind.
            mean, deviation = behind
            return 0, 0, (mean + self._battlefield.attack_dice[target] - 1, deviation)
        return _shared_at_a_fork(ahead, behind, self._extra_armies.get(target, 0))

    def _sends_all_ahead(self, source: int, target: int) -> bool:
        """Return whether nobody stays for the source's later attacks.

        It settles the move in at a fork. Nobody stays if those attacks are only fallbacks, or if
        the target makes the same attacks. The search can overrule that through the target's extra
        armies: `ALL_ONE_WAY` sends everyone in, and a figure below 0 keeps some back.
        """
        extra = self._extra_armies.get(target, 0)
        is_covered = self._later_targets[source] <= self._later_targets[target]
        is_spare = is_covered or source not in self._needed_beyond_fallbacks
        return extra == ALL_ONE_WAY or (is_spare and extra >= 0)

    def _keeps_all_behind(self, target: int) -> bool:
        """Return whether the fewest should move into `target` at a fork, to keep the stack whole.

        They should if the target makes only fallbacks, which may never be needed. The search can
        overrule that through the target's extra armies.
        """
        extra = self._extra_armies.get(target, 0)
        return extra == -ALL_ONE_WAY or (target not in self._needed_beyond_fallbacks and extra <= 0)


def _shared_at_a_fork(ahead: Need, behind: Need, extra_ahead: int) -> tuple[int, int, Need]:
    """Return how to split a stack that must go on both from its conquest and from its source.

    `ahead` is the need of those who move in, and `behind` of those who stay. The answer is the
    share and the extra that move in, which give both sides the same margin, and their joint need.
    """
    (mean_ahead, deviation_ahead), (mean_behind, deviation_behind) = ahead, behind
    mean_ahead += extra_ahead
    mean = mean_ahead + mean_behind
    deviation = deviation_ahead + deviation_behind + 2 * LEAST_DEVIATION
    share = round(WHOLE_SHARE * (deviation_ahead + LEAST_DEVIATION) / deviation)
    # With just the mean left, each side gets its own mean. The half undoes rounding down.
    extra = round(mean_ahead - mean * share / WHOLE_SHARE + 0.5)
    # The army that is left behind is already in the conquest's expected cost.
    return share, extra, (mean - 1, deviation)
