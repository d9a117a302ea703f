"""Dice and tactics together: which roll, if any, is made with so many armies a side."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache, partial
from operator import attrgetter
from typing import Any, overload

import numpy as np

from ..._core.errors import Remedy, RiskError, quoted
from ..._dice.cups import Cups
from ..._dice.roll import Ints, Roll, roll
from ..._dice.rules import Rules, cups_of, is_balanced
from ..tactics import ALL_OUT, NEVER, Tactics
from .policy import Policy, policy_of


class Plane:
    """The rules of movement on the plane of (attackers, defenders).

    In the *open field*, at or beyond both `attacker_edge` and `defender_edge`, every roll is
    `full_roll`. On the strip beside an edge, the roll depends only on the weak side's count.
    The battle is broken off once no more than `floor` armies stand in all, or with `spare`, before
    any roll that could take the territory. It also stops with `until` defenders or fewer.

    Where the defender `chooses`, `roll` still says whether a roll is made, and what all the dice
    would do. The dice really thrown differ from state to state: see `rolls`.
    """

    def __init__(
        self, cups: Cups, tactics: Tactics = ALL_OUT, floor: int = 0, *, spare: bool = False
    ) -> None:
        self.cups, self.leave, self.floor, self.spare = cups, tactics.leave, floor, spare
        self.attack_dice, self.defend_dice = len(cups.attack.faces), len(cups.defend.faces)
        rule = tactics.attack_while
        self.lead = {"more": 1, "at-least": 0}.get(rule)
        self._lead_in_dice = {"dice-advantage": 1, "equal-dice": 0}.get(rule)
        self.until, self.chooses, self._tactics = tactics.until or 0, cups.defender_chooses, tactics
        self.fewest = max(2 * self.leave, int(rule[:-1]) if rule.endswith("+") else 0)
        # A rule that compares the armies is the same along a strip only past both dice counts.
        widest = 0 if self.lead is None else max(self.attack_dice, self.defend_dice)
        self.attacker_edge = max(self.fewest, self.leave + max(self.attack_dice, widest))
        self.defender_edge = max(self.defend_dice + spare, widest, self.until + 1)
        self.roll = lru_cache(maxsize=1024)(self._roll)
        self.moves = lru_cache(maxsize=1024)(partial(self.moves_with, attrgetter("chances")))

    def fewest_attackers(self, defenders: int) -> int:
        """How many it takes to roll against `defenders`, or to walk in if there are none."""
        if defenders == 0:
            return 2 * self.leave
        if defenders <= self.until:
            return NEVER
        if self.lead is not None:
            return max(self.fewest, self.leave + defenders + self.lead)
        if self._lead_in_dice is not None:
            dice = min(self.defend_dice, defenders) + self._lead_in_dice
            return max(self.fewest, self.leave + dice) if dice <= self.attack_dice else NEVER
        return self.fewest

    @overload
    def move_in(self, left: int) -> tuple[int, int]: ...
    @overload
    def move_in(self, left: Ints) -> tuple[Ints, Ints]: ...
    def move_in(self, left: Any) -> tuple[Any, Any]:
        """The fewest and the most that may move in after a conquest with `left` attackers.

        The most is all but the garrison, and at least one. The fewest is one for each die that
        so many could throw.
        """
        if isinstance(left, np.ndarray):
            most = np.maximum(left - self.leave, 1)
            return np.minimum(most, self.attack_dice), most
        most = max(left - self.leave, 1)
        return min(most, self.attack_dice), most

    def _roll(self, attackers: int, defenders: int) -> Roll | None:
        """The roll made here, or None if the battle ends here."""
        if (
            defenders == 0
            or attackers < self.fewest_attackers(defenders)
            or attackers + defenders <= self.floor
        ):
            return None
        made = roll(self.cups, *self.pairing(attackers, defenders))
        return None if self.spare and made.pairs == defenders and made.counts[0] else made

    def rolls(self, attackers: int, defenders: int) -> tuple[Roll, ...]:
        """The roll made here, if any, in a part for each number of dice that the defender picks."""
        if not (made := self.roll(attackers, defenders)):
            return ()
        if self.chooses:
            return self.policy(attackers, defenders).reply(attackers, defenders).rolls
        return (made,)

    def moves_with(
        self, shares: Callable[[Roll], Sequence[Any]], attackers: int, defenders: int
    ) -> list[tuple[int, int, Any]]:
        """The attackers and defenders that one roll can leave, each with its share."""
        return [
            (attackers - lost, defenders - made.pairs + lost, share)
            for made in self.rolls(attackers, defenders)
            for lost, share in enumerate(shares(made))
            if share
        ]

    def pairing(self, attackers: int, defenders: int) -> tuple[int, int]:
        """The most dice that each side may throw."""
        return min(self.attack_dice, attackers - self.leave), min(self.defend_dice, defenders)

    def policy(self, attackers: int, defenders: int) -> Policy:
        """The defender's choices. They allow for the tactics, but not for `floor` or `spare`."""
        return policy_of(shared_plane(self.cups, self._tactics), attackers, defenders)

    def diagonal(
        self, total: int, attackers: int, defenders: int
    ) -> tuple[range, list[tuple[int, Roll]]]:
        """The defender counts at which a roll is made with `total` armies, up to the given sizes.

        First come those of the open field, and then those of the strips, each with its roll.
        """
        field, fewest = self.open_field(total), max(total - attackers, self.until + 1)
        by_attackers = max(fewest, self.defender_edge, total - self.attacker_edge + 1)
        stop = min(defenders, total - self.fewest) + 1
        weak = (*range(fewest, min(self.defender_edge, stop)), *range(by_attackers, stop))
        return (
            range(max(field.start, fewest), min(field.stop, stop)),
            [(held, made) for held in weak if (made := self.roll(total - held, held))],
        )

    def open_field(self, total: int) -> range:
        """The defender counts at which `full_roll` is made, with `total` armies standing."""
        most = total - self.attacker_edge
        if self.lead is not None:
            most = min(most, (total - self.leave - self.lead) // 2)
        if total <= self.floor or self.fewest_attackers(self.defender_edge) == NEVER:
            most = 0
        return range(self.defender_edge, max(most + 1, self.defender_edge))

    @cached_property
    def full_roll(self) -> Roll:
        return roll(self.cups, self.attack_dice, self.defend_dice)

    @cached_property
    def all_rolls(self) -> list[Roll]:
        return [
            roll(self.cups, attack_dice + 1, defend_dice + 1)
            for attack_dice in range(self.attack_dice)
            for defend_dice in range(self.defend_dice)
        ]

    @cached_property
    def is_open(self) -> bool:
        """Whether either side can sweep any roll, so that no battle is sure once it starts."""
        return all(roll.counts[0] and roll.counts[-1] for roll in self.all_rolls)

    @property
    def cost_of_a_kill(self) -> float:
        """The attackers that a defender costs, on average, in the open field."""
        lost = sum(losses * chance for losses, chance in enumerate(self.full_roll.chances))
        return lost / max(self.full_roll.pairs - lost, 1e-9)

    @property
    def spread_of_a_kill(self) -> float:
        """The standard deviation of that cost, over many defenders, for each root of a defender."""
        chances, pairs = self.full_roll.chances, self.full_roll.pairs
        lost = sum(losses * chance for losses, chance in enumerate(chances))
        variance = sum((losses - lost) ** 2 * chance for losses, chance in enumerate(chances))
        return math.sqrt(variance * pairs**2 / max(pairs - lost, 1e-9) ** 3)

    @property
    def stops(self) -> bool:
        """Whether the tactics name an `until`, be it 0."""
        return self._tactics.until is not None

    @property
    def period(self) -> int:
        """Armies fall a roll's worth at a time, so any pattern this makes repeats after so many."""
        return math.lcm(*range(1, self.full_roll.pairs + 1))


@lru_cache(maxsize=64)
def shared_plane(cups: Cups, tactics: Tactics) -> Plane:
    return Plane(cups, tactics)


@lru_cache(maxsize=64)
def sparing_plane(cups: Cups) -> Plane:
    return Plane(cups, spare=True)


def plane_of(rules: Rules, tactics: Tactics = ALL_OUT) -> Plane:
    """The fight under `rules` and `tactics`, which must make sense together."""
    cups = cups_of(rules)
    if not isinstance(tactics, Tactics):
        raise RiskError(f"tactics must be a riskodds.Tactics, not {quoted(tactics)}.")
    if is_balanced(rules) and tactics.attack_while != ALL_OUT.attack_while:
        raise RiskError(
            f'A blitz cannot be broken off, so "while {tactics.attack_while}" does not go with '
            'Balanced Blitz. Use "while 2+", or fair dice.',
            remedy=Remedy.USE_FAIR_DICE,
        )
    if tactics.until and is_balanced(rules):
        raise RiskError(
            f'A blitz cannot be broken off, so "until {tactics.until}" does not go with '
            "Balanced Blitz. Roll by hand, with fair dice.",
            remedy=Remedy.USE_FAIR_DICE,
        )
    return shared_plane(cups, tactics)
