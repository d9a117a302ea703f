"""A front as the search uses it: its dice, what each enemy costs, and how far apart they are."""

import heapq
import math
from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from functools import lru_cache

from .._board.hands import size as hand_size
from .._board.position import Position, held_by
from .._combat.engine import Battles, model_of, plane_of
from .._combat.quick import Dice
from .._combat.tactics import ALL_OUT, Tactics
from .._dice.rules import BALANCED, FAIR, Rules, is_balanced
from .._game.supply import Supply, spoils_of
from .front import Front
from .plays import BLITZ, ROLL, SOFTEN, WARY, WHILE_STRONG, Manner

_LARGEST_SOFTENED = 90
"""To soften more defenders than this gains nothing over a plain attack, and costs another table."""

_LARGEST_WARY = 90
"""Breaking off is tried only among stacks that the draws' tables hold."""

_FAR = 10**6
_SMALLEST_TABLE = 32


class Field:
    """All that is worked out once for a front.

    `tolls` are the mean armies that each conquest takes, the one left behind included, and
    `spreads` are their standard deviations.
    """

    def __init__(self, front: Front, *, counts_kills: bool = True) -> None:
        self.front, self.position = front, front.position
        self.stacks, self.enemies, self.new = front.stacks, front.enemies, front.new
        self.rules = {at: front.setting.rules_at(at) for at in self.enemies}
        self.dice = {at: plane_of(rules).attack_dice for at, rules in self.rules.items()}
        self.manners = (BLITZ, ROLL) if is_balanced(self.position.rules) else (ROLL,)
        known = (*self.stacks, *self.enemies)
        self.exits = {at: [to for to in front.exits[at] if to in self.enemies] for at in known}
        self.entries: dict[int, list[int]] = {at: [] for at in known}
        for source, exits in self.exits.items():
            for target in exits:
                self.entries[target].append(source)
        costs = {at: _cost(self.rules[at], armies) for at, armies in self.enemies.items()}
        self.tolls = {at: mean + 1 for at, (mean, _) in costs.items()}
        self.spreads = {at: spread for at, (_, spread) in costs.items()}
        self.lands = self._lands_of_card_holders() if counts_kills else {}
        self.strength = sum(self.stacks.values()) - len(self.stacks) + self.new
        self.breaks_off = False
        self._distances: dict[int, dict[int, float]] = {}
        self._spoils: dict[tuple[str, ...], Supply] = {(): Supply(self.position, 0, 0)}

    def distances(self, target: int) -> dict[int, float]:
        """From each territory, the least sum of tolls that takes `target`."""
        if target not in self._distances:
            found = dict.fromkeys(self.exits, float(_FAR))
            queue = [(0.0, target)]
            while queue:
                distance, here = heapq.heappop(queue)
                if found[here] == _FAR:
                    found[here] = distance
                    further = distance + self.tolls.get(here, 0)
                    for source in self.entries[here]:
                        if found[source] == _FAR:
                            heapq.heappush(queue, (further, source))
            self._distances[target] = found
        return self._distances[target]

    def can_soften(self, target: int) -> bool:
        return 1 < self.enemies[target] <= _LARGEST_SOFTENED

    def allow_breaking_off(self) -> None:
        """A goal never gains by it. It is left out with over three dice, or a choice of them."""
        planes = [plane_of(rules) for rules in set(self.rules.values())]
        is_plain = all(plane.attack_dice <= WHILE_STRONG and not plane.chooses for plane in planes)
        largest = max(self.stacks.values(), default=0) + self.new
        self.breaks_off = is_plain and largest <= _LARGEST_WARY

    def can_break_off(self, target: int) -> bool:
        return self.breaks_off and 0 < self.enemies[target] <= _LARGEST_WARY

    def spoils(self, victims: tuple[str, ...]) -> Supply:
        """What the last of these kills brings, once those before it have been made."""
        if victims not in self._spoils:
            before = self.spoils(victims[:-1]).position
            self._spoils[victims] = spoils_of(before, self.front.player, victims[-1])
        return self._spoils[victims]

    def battles(self, target: int, manner: Manner, size: int, defenders: int) -> Battles:
        """The battles for `target` of stacks below `size`, against up to so many defenders."""
        model = model_of(*dice_for(self.rules[target], manner)[:2])
        if not model.plane.chooses:  # Rounded up, so that questions share their tables.
            size, defenders = _rounded_up(size), _rounded_up(defenders)
        return model.battles_of_any_size(size, defenders, spare=manner is SOFTEN)

    def against(self, armies: Sequence[int]) -> "Field":
        """The same for working out a chance, if the enemies had these armies."""
        other = copy(self)
        other.enemies = {at: armies[at] for at in self.enemies}
        return other

    def _lands_of_card_holders(self) -> dict[str, frozenset[int]]:
        """The territories of each opponent who has cards, if all of them are in reach."""
        position: Position = self.position
        holders = [name for name in position.players if hand_size(position.cards(name))]
        lands = {name: frozenset(held_by(position, name)) for name in holders}
        return {name: land for name, land in lands.items() if land <= self.enemies.keys()}


@lru_cache(maxsize=256)
def dice_for(rules: Rules, manner: Manner) -> Dice:
    """How an attack in this manner is fought. All but a blitz are rolled by hand."""
    tactics = Tactics(attack_while=f"{WHILE_STRONG + 1}+") if manner is WARY else ALL_OUT
    return Dice(
        replace(rules, dice=BALANCED if manner is BLITZ else FAIR), tactics, manner is SOFTEN
    )


@lru_cache(maxsize=4096)
def _cost(rules: Rules, defenders: int) -> tuple[float, float]:
    """Roughly, the mean and standard deviation of a large stack's losses to these defenders."""
    plane, mean, variance = plane_of(rules), 0.0, 0.0
    few = min(defenders, plane.defend_dice - 1)
    # The last few defenders throw fewer dice, and so cost less.
    for held, times in [*((held, 1) for held in range(1, few + 1)), (defenders, defenders - few)]:
        roll = plane.roll(plane.attacker_edge, held) if times else None
        if roll:
            lost = sum(n * chance for n, chance in enumerate(roll.chances))
            scatter = sum((n - lost) ** 2 * chance for n, chance in enumerate(roll.chances))
            killed = max(roll.pairs - lost, 1e-3)
            mean += times * lost / killed
            variance += times * scatter * roll.pairs**2 / killed**3
    return mean, math.sqrt(variance)


def _rounded_up(size: int) -> int:
    """To a power of two while tables are cheap, and then to a multiple of 250."""
    if size <= 1024:
        return max(_SMALLEST_TABLE, 1 << (size - 1).bit_length())
    return -(-size // 250) * 250
