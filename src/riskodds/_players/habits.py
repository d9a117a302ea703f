"""The rules of thumb that `turtle` and `raider` share. Territories are numbers."""

import math
from collections.abc import Collection, Iterable
from typing import NamedTuple

from .._board.position import Position
from .._board.territories import fortifiable, held_by, is_neutral, opponents_of
from .._game.moves import Attack, End, Fortify, Move, MoveIn, Place
from .._game.state import State

_LEAST_CAPITAL_GARRISON = 4
_EXTRA_DIE_STRENGTH = 1.7
"""About how many plain defenders each army on a `capital` is worth, with its extra die."""


class Front(NamedTuple):
    """One of the player's territories, and a foreign one that it can attack."""

    source: int
    target: int


def is_capital(position: Position, territory: int) -> bool:
    return territory in position.setup.capitals


def defence_of(position: Position, territory: int) -> float:
    """Return how many plain defenders the territory's garrison is worth.

    A capital that throws an extra die counts for more than its armies. The bots `turtle` and
    `raider` compare their stacks with this figure, in place of working out a battle's odds.
    """
    if "capital" in position.setup.modifiers[territory]:
        return position.armies_at[territory] * _EXTRA_DIE_STRENGTH
    return position.armies_at[territory]


def threat_to(position: Position, territory: int) -> int:
    """Return the armies in the largest opponent's stack that can attack the territory, or 0.

    The bots `turtle` and `raider` use it to judge how many armies a capital or a door needs.
    Neutral armies never attack, so they are not counted.
    """
    largest = 0
    for entry in position.setup.entries[territory]:
        owner = position.owner_at[entry]
        if owner and owner != position.owner_at[territory] and not is_neutral(owner):
            largest = max(largest, position.armies_at[entry])
    return largest


def free_armies(position: Position, territory: int) -> int:
    """Return how many armies the bots `turtle` and `raider` will let leave a territory.

    That is all but one, except on a capital, which keeps enough to match the largest stack that can
    attack it, and never only a few. So it is below 0 for a capital that needs more.
    """
    armies = position.armies_at[territory]
    if is_capital(position, territory):
        return armies - max(threat_to(position, territory), _LEAST_CAPITAL_GARRISON)
    return armies - 1


def is_border(position: Position, territory: int) -> bool:
    """Return whether there is foreign land that the territory can attack."""
    owner = position.owner_at[territory]
    return any(position.owner_at[target] != owner for target in position.setup.exits[territory])


def fronts_of(state: State) -> list[Front]:
    """Return every pair of the player's territory and a foreign one that it could attack.

    The armies on them are not looked at. The bot `turtle` picks its attacks from these pairs, and
    finds from them which of its territories are borders to defend.
    """
    position, player = state.position, state.player
    return [
        Front(source, target)
        for source in held_by(position, player)
        for target in position.setup.exits[source]
        if position.owner_at[target] != player
    ]


def lead_on(state: State, front: Front) -> float:
    """Return by how much the free armies, with those still to place, outnumber the defence."""
    attackers = free_armies(state.position, front.source) + state.to_place
    return attackers - defence_of(state.position, front.target)


def wanted_land(state: State) -> list[int]:
    """Return the foreign land in the easiest continent to complete, of those that pay a bonus.

    This is where `turtle` and `raider` try to grow. A continent is easier the fewer defenders it
    has, and the more of the player's armies are in it already.

    The list is empty if no such continent is left to take.
    """
    position = state.position
    wanted: list[int] = []
    least_difficulty = math.inf
    for continent, members in position.setup.continents.items():
        foreign = [member for member in members if position.owner_at[member] != state.player]
        if not foreign or position.setup.bonuses[continent] <= 0:
            continue
        cost = sum(defence_of(position, territory) + 1 for territory in foreign)
        own_armies = sum(position.armies_at[member] for member in members if member not in foreign)
        difficulty = cost * len(members) / (own_armies + len(members))
        if difficulty < least_difficulty:
            wanted = foreign
            least_difficulty = difficulty
    return wanted


def first_attack_to_take(
    state: State, targets: Collection[int], armies_per_defender: float
) -> Front | None:
    """Return the attack that starts to take all the `targets`, or None if they are too strong.

    The bots `turtle` and `raider` have no search, so they count armies in this way to decide
    whether to go for a kill or a continent. Each stack in turn, the largest first, marches as far
    as it can afford, at `armies_per_defender` and one left behind in each conquest. The first to
    attack also has the armies that are still to be placed.
    """
    position = state.position
    exits = position.setup.exits
    remaining = set(targets)
    stacks = [
        own for own in held_by(position, state.player) if not remaining.isdisjoint(exits[own])
    ]
    stacks.sort(key=lambda stack: free_armies(position, stack), reverse=True)
    first_attack = None
    for stack in stacks:
        armies: float = free_armies(position, stack)
        if first_attack is None:
            armies += state.to_place
        source = stack
        while choices := sorted(remaining.intersection(exits[source])):
            # The target with the fewest ways on comes first, so that it is not left behind.
            target = min(choices, key=lambda choice: len(remaining.intersection(exits[choice])))
            armies -= armies_per_defender * defence_of(position, target) + 1
            if armies < 0:
                break
            first_attack = first_attack or Front(source, target)
            remaining.remove(target)
            source = target
    return None if remaining else first_attack


def first_attack_to_kill(state: State, armies_per_defender: float) -> Front | None:
    """Return the attack that starts to eliminate an opponent this turn, or None if none can be.

    The bots `turtle` and `raider` look for such a kill before they go for a raid or a continent,
    since it wins cards. The opponent with fewest territories is tried first. A kill is in reach if
    the stacks can pay `armies_per_defender` all the way.
    """
    lands = [held_by(state.position, name) for name in opponents_of(state.position, state.player)]
    for land in sorted(lands, key=len):
        if front := first_attack_to_take(state, land, armies_per_defender):
            return front
    return None


def attack_on(state: State, front: Front) -> Attack:
    """Return the game's move for the attack that `turtle` or `raider` has chosen.

    It is fought to the end, except from a capital. There it is a single roll, so that the bot can
    stop before it spends the armies that guard the capital.
    """
    names = state.position.setup.names
    rolls = 1 if is_capital(state.position, front.source) else None
    return Attack(names[front.source], names[front.target], rolls)


def place_all_on(state: State, territory: int) -> Place:
    return Place(state.position.setup.names[territory], state.to_place)


def placing_for_capital(state: State) -> Place | None:
    """Return the placing that a capital needs to be guarded, or None if none needs any.

    A capital wants as many armies as the largest stack that can attack it, and never only a few.

    The bots `turtle` and `raider` place these armies before any others, so as not to lose it.
    """
    position = state.position
    for territory in held_by(position, state.player):
        shortfall = -free_armies(position, territory)
        if shortfall > 0:
            return Place(position.setup.names[territory], min(shortfall, state.to_place))
    return None


def conquest_of(state: State) -> Front:
    """Return the attack that has just taken a territory."""
    number = state.position.setup.number
    return Front(number(str(state.turn.source)), number(str(state.turn.target)))


def move_in_up_to(state: State, armies: int) -> MoveIn:
    """Return the legal move in that is nearest to so many `armies`."""
    fewest, most = state.move_in_range()
    return MoveIn(min(max(armies, fewest), most))


def fortify_or_end(state: State, posts: Iterable[int]) -> Move:
    """Return how `turtle` or `raider` ends its turn: by fortifying, or else with `End`.

    The `posts` are the territories where the bot wants its armies, in order of need. A capital that
    is short of armies comes before them all. The largest stack that stands anywhere else, and can
    get nearer to one of them, sends all its free armies.
    """
    position = state.position
    names = position.setup.names
    own = held_by(position, state.player)
    needy_capitals = [territory for territory in own if free_armies(position, territory) < 0]
    destinations = [*needy_capitals, *posts]
    idle = [
        stack for stack in own if stack not in destinations and free_armies(position, stack) > 0
    ]
    idle.sort(key=lambda stack: free_armies(position, stack), reverse=True)
    for source in idle:
        reachable = fortifiable(position, source)
        for destination in destinations:
            target = _nearest_to(position, destination, [source, *reachable])
            if target is not None and target != source:
                return Fortify(names[source], names[target], free_armies(position, source))
    return End()


def _nearest_to(position: Position, destination: int, choices: Collection[int]) -> int | None:
    """Return the choice that is fewest steps from the destination, over its owner's land, or None.

    The `choices` are where a stack could fortify to. This lets `turtle` and `raider` bring armies
    closer to where they are wanted, when one move cannot take them all the way.
    """
    reached = [destination]
    for territory in reached:
        if territory in choices:
            return territory
        for entry in position.setup.entries[territory]:
            if position.owner_at[entry] == position.owner_at[destination] and entry not in reached:
                reached.append(entry)
    return None
