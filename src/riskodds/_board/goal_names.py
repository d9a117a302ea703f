"""Where a user's words for a goal and its player arrive. They are matched here, and only here."""

from collections.abc import Iterable

from .._core.counts import count
from .._core.errors import RiskError, quoted
from .._core.names import listing
from .goals import Goal, every_goal
from .languages import find_player
from .map import names_in
from .position import Position
from .territories import is_neutral, owners, vacant

Names = str | Iterable[str] | None

GOAL_KEYWORDS = (
    "continent",
    "eliminate",
    "take",
    "break_continent",
    "card",
    "hold_territories",
    "hold_continents",
)
"""The keywords that name a goal: in the library, in a request, and in a scenario's question."""


def goal_named(
    position: Position,
    player: str,
    *,
    continent: Names = None,
    eliminate: Names = None,
    take: Names = None,
    break_continent: str | None = None,
    card: bool = False,
    hold_territories: int | None = None,
    hold_continents: int | None = None,
) -> Goal | None:
    """Return the goal that these keywords ask for, or None if they ask for none."""
    if not isinstance(card, bool):
        raise RiskError(f"card is true or false, not {quoted(card)}.")
    parts = continent, eliminate, take, hold_territories, hold_continents
    is_to_hold = any(part is not None for part in parts)
    if [is_to_hold, break_continent is not None, card].count(True) > 1:
        raise RiskError("Breaking a continent and winning a card each stand alone. Give one goal.")
    if card:
        return Goal(card=True)
    if break_continent is not None:
        return _goal_to_break(position, player, break_continent)
    if not is_to_hold:
        return None
    setup = position.setup
    open_territories = len(setup.names) - len(setup.blocked)
    open_continents = sum(1 for members in setup.continents.values() if members)
    return Goal(
        hold_territories=_number_to_hold(hold_territories, "Territories", open_territories),
        hold_continents=_number_to_hold(hold_continents, "Continents", open_continents),
        territories=_territories_to_take(position, take),
        victims=_victims(position, player, eliminate),
        continents=_continents_to_take(position, continent),
    )


def player_in(position: Position, name: str) -> str:
    """Return the player that `name` means, who must be on the board."""
    player = find_player(name, owners(position), position.setup.roster)
    if is_neutral(player):
        raise RiskError(f"{player} is not a player: it never moves, and is nobody's opponent.")
    return player


def _goal_to_break(position: Position, player: str, name: str) -> Goal:
    continent = position.map.continent(name).name
    goal = Goal(broken=continent)
    if goal in every_goal(position, player):
        return goal
    message = f"No opponent holds all of {continent}, so there is no bonus to break."
    empty = [
        land for land in vacant(position) if position.map.territory(land).continent == continent
    ]
    if empty:
        message += f" Nobody holds {listing(empty, 'or', 4)}."
    raise RiskError(message)


def _number_to_hold(number: object, what: str, on_the_map: int) -> int:
    if number is None:
        return 0
    return count(number, f"{what} to hold", least=1, most=on_the_map, scope="on this map")


def _victims(position: Position, player: str, names: Names) -> tuple[str, ...]:
    on_board, roster = owners(position), position.setup.roster
    victims = [
        find_player(name, on_board, roster) for name in names_given(names, "player to eliminate")
    ]
    if player in victims:
        raise RiskError(f"{player} cannot eliminate {player}. Name an opponent.")
    return tuple(dict.fromkeys(victims))


def _continents_to_take(position: Position, names: Names) -> tuple[str, ...]:
    continents = [position.map.continent(name).name for name in names_given(names, "continent")]
    for continent in continents:
        if not position.setup.continents[continent]:
            raise RiskError(f"All of {continent} is blocked, so nobody can take it.")
    return tuple(dict.fromkeys(continents))


def _territories_to_take(position: Position, names: Names) -> tuple[str, ...]:
    if names is None:
        return ()
    territories = [position.map.territory(name).name for name in names_in(position.map, names)]
    if not territories:
        raise RiskError("Name at least one territory to take.")
    for territory in territories:
        if position.holding(territory).blocked:
            raise RiskError(f"{territory} is blocked, so nobody can take it.")
    return tuple(dict.fromkeys(territories))


def names_given(names: Names, what: str) -> list[str]:
    """Return one name or several as a list. None is no names, but an empty list is a slip."""
    if names is None:
        return []
    is_one_name = isinstance(names, str) or not isinstance(names, Iterable)
    listed = [names] if is_one_name else list(names)
    if not listed:
        raise RiskError(f"Name at least one {what}.")
    return listed  # type: ignore[return-value]
