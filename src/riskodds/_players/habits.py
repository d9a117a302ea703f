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
    """Return how many plain defenders the territory's garrison is worth."""
    if "capital" in position.setup.modifiers[territory]:
        return position.armies_at[territory] * _EXTRA_DIE_STRENGTH
    return position.armies_at[territory]


def threat_to(position: Position, territory: int) -> int:
    """Return the largest opponent's stack that can attack the territory, or 0 if none can."""
    largest = 0
    for entry in position.setup.entries[territory]:
        owner = position.owner_at[entry]
        if owner and owner != position.owner_at[territory] and not is_neutral(owner):
            largest = max(largest, position.armies_at[entry])
    return largest


def free_armies(position: Position, territory: int) -> int:
    """Return the armies that may leave a territory. It is below 0 for a capital that needs more."""
    armies = position.armies_at[territory]
    if is_capital(position, territory):
        return armies - max(threat_to(position, territory), _LEAST_CAPITAL_GARRISON)
    return armies - 1


def is_border(position: Position, territory: int) -> bool:
    """Return whether there is foreign land that the territory can attack."""
    owner = position.owner_at[territory]
    return any(position.owner_at[target] != owner for target in position.setup.exits[territory])


def fronts_of(state: State) -> list[Front]:
    """Return every attack that the player could make, given armies enough."""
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


def first_attack_to_take(state: State, targets: Collection[int], margin: float) -> Front | None:
    """Return the attack that starts to take all the `targets`, or None if they are too strong.

    Each stack in turn marches as far as it can afford, at `margin` armies for each defender. The
    first one also has the armies that are still to be placed.

    It is a count of armies that stands in for a search, in the players that have none.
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
            armies -= margin * defence_of(position, target) + 1
            if armies < 0:
                break
            first_attack = first_attack or Front(source, target)
            remaining.remove(target)
            source = target
    return None if remaining else first_attack


def first_attack_to_kill(state: State, margin: float) -> Front | None:
    """Return the attack that starts the kill of the smallest opponent in reach, if there is one."""
    lands = [held_by(state.position, name) for name in opponents_of(state.position, state.player)]
    for land in sorted(lands, key=len):
        if front := first_attack_to_take(state, land, margin):
            return front
    return None


def attack_on(state: State, front: Front) -> Attack:
    """Return the attack. From a capital it is one roll, so that it can stop before the garrison."""
    names = state.position.setup.names
    rolls = 1 if is_capital(state.position, front.source) else None
    return Attack(names[front.source], names[front.target], rolls)


def place_all_on(state: State, territory: int) -> Place:
    return Place(state.position.setup.names[territory], state.to_place)


def placing_for_capital(state: State) -> Place | None:
    """Return the placing that a capital needs to be guarded, or None if none needs any.

    A capital wants as many armies as the largest stack that can attack it, and never only a few.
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
    """Return the move that ends the turn, which sends the largest idle stack towards a post.

    The `posts` are the territories where the player wants its armies, in order of need. A capital
    that is short of armies comes before them all.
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
    """Return the choice that is fewest steps from the destination, over its owner's land.

    It lets a fortifying move bring armies closer when it cannot take them all the way.
    """
    reached = [destination]
    for territory in reached:
        if territory in choices:
            return territory
        for entry in position.setup.entries[territory]:
            if position.owner_at[entry] == position.owner_at[destination] and entry not in reached:
                reached.append(entry)
    return None
