"""Goals: what a turn sets out to do."""

from collections.abc import Iterable
from dataclasses import dataclass

from .._core.errors import RiskError, quoted, warn
from .._core.names import clean, find, fold, listing, suggestion
from .map import names_in
from .position import Position, held_by, owners

Names = str | Iterable[str] | None


@dataclass(frozen=True)
class Goal:
    """To hold all of some `continents`, all that some `victims` hold, and some `territories`."""

    continents: tuple[str, ...] = ()
    victims: tuple[str, ...] = ()
    territories: tuple[str, ...] = ()

    def __str__(self) -> str:
        taken = (*self.continents, *self.territories)
        parts = [f"take {listing(taken, 'and', 5)}"] if taken else []
        parts += [f"eliminate {listing(self.victims, 'and')}"] if self.victims else []
        return (", and " if len(taken) > 1 else " and ").join(parts)

    def targets(self, position: Position, player: str) -> list[int]:
        """The numbers of the territories that it calls for, and that the player lacks."""
        setting = position._setting
        wanted = [
            *(at for name in self.continents for at in setting.continents[name]),
            *(at for name in self.victims for at in held_by(position, name)),
            *map(setting.number, self.territories),
        ]
        return [at for at in dict.fromkeys(wanted) if position._owners[at] != player]


def goal_of(
    position: Position, player: str, continent: Names, eliminate: Names, take: Names
) -> Goal:
    """The goal that these keywords name. A victim who is not on the board is already out."""
    board = position.map
    if continent is None and eliminate is None and take is None:
        raise RiskError(
            "Give at least one goal: a continent, a player to eliminate, or territories to take."
        )
    territories = [] if take is None else names_in(board, take)
    if take is not None and not territories:
        raise RiskError("Name at least one territory to take.")
    victims = [_victim(position, name) for name in _each(eliminate, "player to eliminate")]
    if player in victims:
        raise RiskError(f"{player} cannot eliminate {player}. Name an opponent.")
    return Goal(
        tuple(dict.fromkeys(board.continent(name).name for name in _each(continent, "continent"))),
        tuple(dict.fromkeys(victims)),
        tuple(dict.fromkeys(board.territory(name).name for name in territories)),
    )


def near_miss(position: Position, name: str) -> str | None:
    """What to say if `name` means nobody on the board, but is close to somebody's."""
    if _is_on_board(position, name):
        return None
    known = owners(position)
    # "red,green" and "red player" are no closer to "red" by likeness than "rex" is.
    words = [one for one in known if fold(one) in map(fold, name.replace(",", " ").split())]
    hint = suggestion(name, known) or (words and f" Did you mean {listing(words, 'and')}?")
    return f"There is no player called {quoted(name)}.{hint}" if hint else None


def _victim(position: Position, name: str) -> str:
    name = clean(name, "A player")
    if _is_on_board(position, name):
        return find(name, owners(position), "player")
    if slip := near_miss(position, name):
        warn(f"{slip} They count as already eliminated.")
    return name


def _is_on_board(position: Position, name: str) -> bool:
    return any(fold(owner).startswith(fold(name)) for owner in owners(position))


def _each(names: Names, what: str) -> list[str]:
    if names is None:
        return []
    listed = [names] if isinstance(names, str) or not isinstance(names, Iterable) else list(names)
    if not listed:
        raise RiskError(f"Name at least one {what}.")
    return listed
