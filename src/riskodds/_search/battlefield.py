"""The part of a position that bears on a goal, and the figures that the search needs about it.

To take Australia from Siam, the battlefield is the stack on Siam and the four enemies in Australia.
It also has any other stack that could march there, and the enemies on its way.
"""

import heapq
import math
from collections.abc import Collection, Iterable, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from .._board.hands import hand_size
from .._board.position import Position
from .._board.territories import held_by
from .._combat.engine import Battles, model_of, plane_of
from .._combat.quick import Dice
from .._combat.tactics import ALL_OUT, Tactics
from .._dice.rules import BALANCED, FAIR, Rules, is_balanced
from .._game.reinforcements import Reinforcements, reinforcements_from_kill
from .attack_lists import BLITZ, BREAK_OFF, LEAST_STOP_AT, ROLL, SOFTEN, Manner
from .walking import reachable

UNREACHABLE = 1e6
"""The distance to a target that cannot be reached at all."""

_LARGEST_SOFTENED = 90
"""To soften more defenders than this gains nothing over a plain attack, and costs another table."""
_LARGEST_BREAKING_OFF = 90
"""Breaking off is tried only among stacks that the dice samples' tables hold."""
_SMALLEST_TABLE, _LARGEST_CHEAP_TABLE, _LARGE_TABLE_STEP = 32, 1024, 250
_FEWEST_KILLS_A_ROLL = 1e-3
"""It keeps a cost finite with dice that never kill."""


@dataclass(eq=False)
class Battlefield:
    """The player's `stacks`, and the `enemies` on some way from those to one of the `targets`.

    Both map territories to their armies, before the `new_armies` are placed. The battlefield
    `has_every_route` unless some enemies were barred. Attacks may break off only if it
    `allows_breaking_off`.
    """

    position: Position
    player: str
    targets: tuple[int, ...]
    new_armies: int
    stacks: dict[int, int]
    enemies: dict[int, int]
    has_every_route: bool = True
    allows_breaking_off: bool = False
    _distances: dict[int, dict[int, float]] = field(default_factory=dict, init=False)
    _kill_rewards: dict[tuple[str, ...], Reinforcements] = field(default_factory=dict, init=False)

    @cached_property
    def exits(self) -> dict[int, list[int]]:
        """The enemies that can be attacked from each stack, and from each enemy once taken.

        The search builds its marches along these borders, and so never leaves the battlefield.
        """
        all_exits = self.position.setup.exits
        return {
            source: [target for target in all_exits[source] if target in self.enemies]
            for source in (*self.stacks, *self.enemies)
        }

    @cached_property
    def entries(self) -> dict[int, list[int]]:
        """The territories of the battlefield from which each can be attacked.

        The search follows these backwards from a target, to find the stacks that could get there.
        """
        entries: dict[int, list[int]] = {territory: [] for territory in self.exits}
        for source, targets in self.exits.items():
            for target in targets:
                entries[target].append(source)
        return entries

    @cached_property
    def rules(self) -> dict[int, Rules]:
        """The rules of the battle for each enemy, with the modifiers of its territory."""
        return {enemy: self.position.setup.rules_at(enemy) for enemy in self.enemies}

    @cached_property
    def attack_dice(self) -> dict[int, int]:
        """The most dice that may be thrown against each enemy. So many must move in."""
        return {enemy: plane_of(rules).attack_dice for enemy, rules in self.rules.items()}

    @cached_property
    def manners(self) -> tuple[Manner, ...]:
        """The manners in which a battle can be fought to the end, the usual one first."""
        return (BLITZ, ROLL) if is_balanced(self.position.rules) else (ROLL,)

    @cached_property
    def expected_costs(self) -> dict[int, float]:
        """The mean armies that each conquest uses up: those lost, and the one left behind.

        They are rough figures, by which the search picks routes and shares out armies.
        """
        return {
            enemy: _rough_losses(self.rules[enemy], defenders)[0] + 1
            for enemy, defenders in self.enemies.items()
        }

    @cached_property
    def cost_deviations(self) -> dict[int, float]:
        """The standard deviation of each of the `expected_costs`.

        It tells the search how risky each conquest is, and so where spare armies help most.
        """
        return {
            enemy: _rough_losses(self.rules[enemy], defenders)[1]
            for enemy, defenders in self.enemies.items()
        }

    @cached_property
    def card_holders(self) -> dict[str, frozenset[int]]:
        """The territories of each opponent who has cards, if all of them are on the battlefield.

        These are the players whom this turn could kill for their cards.
        """
        position = self.position
        lands = {
            name: frozenset(held_by(position, name))
            for name in position.players
            if hand_size(position.cards(name))
        }
        return {name: land for name, land in lands.items() if land <= self.enemies.keys()}

    @cached_property
    def spare_armies(self) -> int:
        """All the armies that could leave the stacks, the new ones included."""
        return sum(self.stacks.values()) - len(self.stacks) + self.new_armies

    def names_of(self, territories: Iterable[int]) -> list[str]:
        return [self.position.setup.names[territory] for territory in territories]

    def distances_to(self, target: int) -> dict[int, float]:
        """Return, for each territory, the least expected cost of a march that takes `target`.

        The search steers its marches by these distances. It asks often, so each answer is kept.
        """
        if target not in self._distances:
            self._distances[target] = self._cheapest_marches_to(target)
        return self._distances[target]

    def can_soften(self, target: int) -> bool:
        return 1 < self.enemies[target] <= _LARGEST_SOFTENED

    def can_break_off(self, target: int) -> bool:
        return self.allows_breaking_off and 0 < self.enemies[target] <= _LARGEST_BREAKING_OFF

    def reward_for(self, victims: tuple[str, ...]) -> Reinforcements:
        """Return the trade that the last of these kills forces, once those before it are made.

        A plan counts on those armies for the attacks that follow the kill. The trade depends on the
        earlier kills, since their cards join the hand and their sets raise the price.
        """
        if not victims:
            return Reinforcements(self.position, sets=0, armies=0)
        if victims not in self._kill_rewards:
            before = self.reward_for(victims[:-1]).position
            self._kill_rewards[victims] = reinforcements_from_kill(before, self.player, victims[-1])
        return self._kill_rewards[victims]

    def battles(self, target: int, manner: Manner, stack_limit: int, defenders: int) -> Battles:
        """Return the table of exact battle odds for `target`, for stacks below the limit.

        A plan's exact chance is worked out from these tables. Sizes are rounded up so that many
        plans can share one. That is not done where the defender chooses how many dice to throw,
        because those tables are too costly to make larger than needed.
        """
        dice = dice_for(self.rules[target], manner)
        model = model_of(dice.rules, dice.tactics)
        if not model.plane.chooses:
            stack_limit = _shared_table_size(stack_limit)
            defenders = _shared_table_size(defenders)
        return model.battles_of_any_size(stack_limit, defenders, spare=dice.softens)

    def without(self, barred: Collection[int]) -> "Battlefield":
        """Return what is left of the battlefield if none of `barred` may be attacked.

        It lets a search go round a territory whose battle is too large to work out.
        """
        if not barred:
            return self
        allowed = self.enemies.keys() - set(barred)
        rest = _battlefield(self.position, self.player, self.targets, self.new_armies, allowed)
        return replace(rest, has_every_route=False)

    def with_breaking_off(self) -> "Battlefield":
        """Return the battlefield, with attacks allowed to break off if the samples can play that.

        A turn with no goal may do best to stop an attack that is going badly, and save the stack.
        The samples play that from one table, for stopping at three armies, by setting any more
        aside. This is right only if the stack fits the table, and no die is lost by setting armies
        aside. So the attacker must have at most three dice, and the defender no choice of how many
        to throw.
        """
        planes = [plane_of(rules) for rules in set(self.rules.values())]
        always_throws_all_dice = all(plane.attack_dice <= LEAST_STOP_AT for plane in planes)
        defender_chooses_dice = any(plane.chooses for plane in planes)
        has_usual_dice = always_throws_all_dice and not defender_chooses_dice
        largest_stack = max(self.stacks.values(), default=0) + self.new_armies
        is_allowed = has_usual_dice and largest_stack <= _LARGEST_BREAKING_OFF
        return replace(self, allows_breaking_off=is_allowed)

    def with_garrisons(self, armies: Sequence[int]) -> "Battlefield":
        """Return a copy with these armies on the enemies. It serves only for exact chances.

        A guard uses it to try an opponent's known attack against another layout, with no new
        search.
        """
        other = copy(self)
        other.enemies = {enemy: armies[enemy] for enemy in self.enemies}
        return other

    def _cheapest_marches_to(self, target: int) -> dict[int, float]:
        """Return the distances to `target`, by Dijkstra's method, working backwards from it.

        Each is the expected cost of the cheapest march from one territory that takes `target`. They
        tell the search which stack to send, and by which way.
        """
        costs, entries = self.expected_costs, self.entries
        distances = dict.fromkeys(self.exits, UNREACHABLE)
        queue = [(0.0, target)]
        while queue:
            distance, territory = heapq.heappop(queue)
            if distances[territory] != UNREACHABLE:
                continue
            distances[territory] = distance
            from_a_neighbour = distance + costs.get(territory, 0)
            for source in entries[territory]:
                if distances[source] == UNREACHABLE:
                    heapq.heappush(queue, (from_a_neighbour, source))
        return distances


def battlefield_for(
    position: Position,
    player: str,
    targets: Iterable[int],
    new_armies: int,
    closed: Collection[int] = (),
) -> Battlefield:
    """Return the part of the position that a search for these `targets` needs to look at.

    That is the player's stacks that could reach a target, and the enemies on the way. The `closed`
    territories may not be attacked or crossed, as when nothing is known of them.
    """
    others = {territory for territory, owner in enumerate(position.owner_at) if owner != player}
    return _battlefield(position, player, tuple(targets), new_armies, others.difference(closed))


@lru_cache(maxsize=256)
def dice_for(rules: Rules, manner: Manner) -> Dice:
    """Return the dice and the tactics of an attack in this manner. Only a blitz is not rolled.

    The samples and the exact chances both pick their tables of battles by this, so they agree.
    """
    tactics = Tactics(attack_while=f"{LEAST_STOP_AT + 1}+") if manner is BREAK_OFF else ALL_OUT
    dice = BALANCED if manner is BLITZ else FAIR
    return Dice(replace(rules, dice=dice), tactics, softens=manner is SOFTEN)


def _battlefield(
    position: Position, player: str, targets: tuple[int, ...], new_armies: int, allowed: set[int]
) -> Battlefield:
    """Return the stacks that can reach a target through `allowed`, and the enemies on the way.

    All the rest of the map cannot bear on the goal, so leaving it out makes the search quicker.
    """
    setup, armies = position.setup, position.armies_at
    leading_to_a_target = reachable(allowed.intersection(targets), setup.entries, allowed)
    stacks = {
        territory: armies[territory]
        for territory in held_by(position, player)
        if armies[territory] + new_armies > 1
        and not leading_to_a_target.isdisjoint(setup.exits[territory])
    }
    on_the_way = reachable(stacks, setup.exits, leading_to_a_target) - stacks.keys()
    enemies = {territory: armies[territory] for territory in sorted(on_the_way)}
    return Battlefield(position, player, targets, new_armies, stacks, enemies)


@lru_cache(maxsize=4096)
def _rough_losses(rules: Rules, defenders: int) -> tuple[float, float]:
    """Return about the mean and the standard deviation of a large stack's losses to `defenders`.

    The search steers by these quick figures, as each conquest's expected cost, and none is ever
    shown. They come from the losses in one roll, times the rolls that it takes to kill everyone.
    """
    plane = plane_of(rules)
    # The last few defenders throw fewer dice, and so cost less. Each is a part of its own.
    short_of_dice = min(defenders, plane.defend_dice - 1)
    parts = [(standing, 1) for standing in range(1, short_of_dice + 1)]
    parts.append((defenders, defenders - short_of_dice))
    mean = variance = 0.0
    for standing, to_kill in parts:
        roll = plane.roll(plane.attacker_edge, standing) if to_kill else None
        if roll:
            chances = list(enumerate(roll.chances))
            mean_lost = sum(lost * chance for lost, chance in chances)
            variance_lost = sum((lost - mean_lost) ** 2 * chance for lost, chance in chances)
            mean_killed = max(roll.pairs - mean_lost, _FEWEST_KILLS_A_ROLL)
            mean += to_kill * mean_lost / mean_killed
            variance += to_kill * variance_lost * roll.pairs**2 / mean_killed**3
    return mean, math.sqrt(variance)


def _shared_table_size(size: int) -> int:
    """Return `size` rounded up, so that many questions can share one table of battles.

    The tables are slow to build, and are kept. A small size goes up to a power of two, and a large
    one to a round number, since doubling it would cost too much.
    """
    if size <= _LARGEST_CHEAP_TABLE:
        next_power_of_two = 1 << (size - 1).bit_length()
        return max(_SMALLEST_TABLE, next_power_of_two)
    return math.ceil(size / _LARGE_TABLE_STEP) * _LARGE_TABLE_STEP
