"""What a position says about who holds what. Territories are numbers, and names are exact."""

from typing import TYPE_CHECKING

from .._dice.editions import EDITIONS

if TYPE_CHECKING:
    from .position import Position

NEUTRAL = "neutral"
TERRITORIES_PER_ARMY = 3


def is_neutral(owner: str) -> bool:
    return owner.casefold().rstrip(".") == NEUTRAL


def owners(position: "Position") -> list[str]:
    """Return everyone who holds a territory, the neutral too."""
    return [owner for owner in dict.fromkeys(position.owner_at) if owner]


def opponents_of(position: "Position", player: str) -> list[str]:
    return [name for name in position.players if name != player]


def held_by(position: "Position", player: str) -> list[int]:
    return [territory for territory, owner in enumerate(position.owner_at) if owner == player]


def armies_of(position: "Position", player: str) -> int:
    return sum(position.armies_at[territory] for territory in held_by(position, player))


def continents_of(position: "Position", player: str) -> list[str]:
    """Return the continents that the player holds whole, apart from any blocked territories."""
    held = set(held_by(position, player))
    continents = position.setup.continents
    return [name for name, members in continents.items() if members and held.issuperset(members)]


def income_of(position: "Position", player: str) -> int:
    """Return the armies that the player's land brings each turn. The neutral gets none."""
    territories = position.owner_at.count(player)
    if not territories or is_neutral(player):
        return 0
    least_income = EDITIONS[position.game.edition].least_income
    for_land = max(territories // TERRITORIES_PER_ARMY, least_income)
    bonus = sum(position.setup.bonuses[name] for name in continents_of(position, player))
    capitals = sum(position.owner_at[capital] == player for capital in position.setup.capitals)
    for_capitals = capitals * (position.game.capital_income or 0)
    return max(for_land + bonus + for_capitals, 0)  # A map may have bonuses below 0.


def vacant(position: "Position") -> tuple[str, ...]:
    """Return the names of the territories that nobody is said to hold, and are not blocked."""
    setup = position.setup
    unheld = (territory for territory, owner in enumerate(position.owner_at) if not owner)
    return tuple(setup.names[territory] for territory in unheld if territory not in setup.blocked)


def fortifiable(position: "Position", source: int) -> list[int]:
    """Return the territories to which the owner of `source` may move armies from it."""
    owner, exits = position.owner_at[source], position.setup.exits
    if position.game.fortify == "none":
        return []
    if position.game.fortify == "adjacent":
        return [target for target in exits[source] if position.owner_at[target] == owner]
    # A territory's owner is rubbed out of this copy once it is reached.
    unvisited_owners = list(position.owner_at)
    unvisited_owners[source] = None
    reached = [source]
    for territory in reached:
        for neighbour in exits[territory]:
            if unvisited_owners[neighbour] == owner:
                unvisited_owners[neighbour] = None
                reached.append(neighbour)
    return reached[1:]


def described(position: "Position", territory: int) -> str:
    """Return a territory as an error shows it, such as "Peru (red, 3)"."""
    name, owner = position.setup.names[territory], position.owner_at[territory]
    if owner:
        return f"{name} ({owner}, {position.armies_at[territory]})"
    return f"{name} (blocked)" if territory in position.setup.blocked else f"{name} (empty)"
