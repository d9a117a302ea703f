"""Goals: what a turn sets out to do."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from .._core.errors import RiskError, quoted, warn
from .._core.names import clean, fold, listing, suggestion
from .languages import find_player, players_meant
from .map import names_in
from .position import Position, held_by, is_neutral, owners, vacant

Names = str | Iterable[str] | None


@dataclass(frozen=True)
class Goal:
    """To hold all of some `continents`, all that some `victims` hold, and some `territories`.

    Or else to take any one territory: of a continent that is to be `broken`, or for a `card`, from
    the victims if there are any.
    """

    continents: tuple[str, ...] = ()
    victims: tuple[str, ...] = ()
    territories: tuple[str, ...] = ()
    broken: str | None = None
    card: bool = False

    @classmethod
    def of(cls, kind: str, name: str | None) -> "Goal":
        """The goal of one part that has this `kind` and `name`."""
        if kind == "card" or name is None:
            return cls(card=True)
        return {
            "eliminate": cls(victims=(name,)),
            "continent": cls(continents=(name,)),
            "take": cls(territories=(name,)),
            "break": cls(broken=name),
        }[kind]

    @property
    def any_one(self) -> bool:
        return self.card or self.broken is not None

    def __str__(self) -> str:
        if self.any_one:
            return "win a card" if self.card else f"break {self.broken}"
        taken = (*self.continents, *self.territories)
        parts = [f"take {listing(taken, 'and', 5)}"] if taken else []
        parts += [f"eliminate {listing(self.victims, 'and')}"] if self.victims else []
        return (", and " if len(taken) > 1 else " and ").join(parts)

    @property
    def kind(self) -> str:
        """What a goal of one part is to do: "eliminate", "continent", "take", "break" or "card"."""
        if self.any_one:
            return "card" if self.card else "break"
        return "eliminate" if self.victims else "continent" if self.continents else "take"

    @property
    def name(self) -> str | None:
        """What a goal of one part is about."""
        return self.broken or next(iter((*self.victims, *self.continents, *self.territories)), None)

    def keywords(self) -> dict[str, Any]:
        """The keywords of `best_turn` that ask for it."""
        lists = {"continent": self.continents, "eliminate": self.victims, "take": self.territories}
        given = {key: list(names) for key, names in lists.items()}
        given_too = {"break_continent": self.broken, "card": self.card}
        return {key: value for key, value in (given | given_too).items() if value}

    def is_met(self, before: Position, after: Position, player: str) -> bool:
        """Whether what the player did between the two positions has reached it."""
        taken = (after.owner_at[at] == player for at in self.targets(before, player))
        return any(taken) if self.any_one else all(taken)

    def targets(self, position: Position, player: str) -> list[int]:
        """The numbers of the territories that it calls for, and that the player lacks."""
        setting = position.setting
        continents = self.continents if self.broken is None else [self.broken]
        wanted = [
            *(at for name in continents for at in setting.continents[name]),
            *(at for name in self.victims for at in held_by(position, name)),
            *map(setting.number, self.territories),
        ]
        if self.card and not wanted:
            closed = setting.blocked | position.unlisted
            wanted = [at for at in range(len(setting.names)) if at not in closed]
        return [at for at in dict.fromkeys(wanted) if position.owner_at[at] != player]


def goal_of(
    position: Position, player: str, continent: Names, eliminate: Names, take: Names
) -> Goal:
    """The goal that these keywords name. A victim who is not on the board is already out."""
    board, setting = position.map, position.setting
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
    goal = Goal(
        tuple(dict.fromkeys(board.continent(name).name for name in _each(continent, "continent"))),
        tuple(dict.fromkeys(victims)),
        tuple(dict.fromkeys(board.territory(name).name for name in territories)),
    )
    blocked = [name for name in goal.territories if position.holding(name).blocked]
    blocked += [f"All of {name}" for name in goal.continents if not setting.continents[name]]
    if blocked:
        raise RiskError(f"{blocked[0]} is blocked, so nobody can take it.")
    return goal


def turn_goal(
    position: Position,
    player: str,
    continent: Names,
    eliminate: Names,
    take: Names,
    broken: str | None,
    card: bool,
) -> Goal:
    """The same for a turn, in which a victim must be on the board."""
    if not isinstance(card, bool):
        raise RiskError(f"card is true or false, not {quoted(card)}.")
    kinds = card + (broken is not None) + any(n is not None for n in (continent, eliminate, take))
    if not kinds:
        raise RiskError(
            "Give a goal: a continent to take or to break, a player to eliminate, territories to "
            "take, or a card."
        )
    if kinds > 1:
        raise RiskError("Breaking a continent and winning a card each stand alone. Give one goal.")
    if card:
        return Goal(card=True)
    if broken is None:
        victims = [player_in(position, name) for name in _each(eliminate, "player to eliminate")]
        return goal_of(position, player, continent, victims or None, take)
    goal = Goal(broken=position.map.continent(broken).name)
    if goal not in every_goal(position, player):
        empty = [n for n in vacant(position) if position.map.territory(n).continent == goal.broken]
        why = f" Nobody holds {listing(empty, 'or', 4)}." * bool(empty)
        raise RiskError(
            f"No opponent holds all of {goal.broken}, so there is no bonus to break.{why}"
        )
    return goal


def every_goal(position: Position, player: str) -> list[Goal]:
    """Each kill, each continent to take, each to break, and a card."""
    opponents, own = [one for one in position.players if one != player], position.continents(player)
    return [
        *(Goal(victims=(name,)) for name in opponents),
        *(
            Goal(continents=(name,))
            for name, members in position.setting.continents.items()
            if members and name not in own
        ),
        *(Goal(broken=name) for one in opponents for name in position.continents(one)),
        Goal(card=True),
    ]


def player_in(position: Position, name: str) -> str:
    """The player that `name` means, who must be on the board."""
    player = find_player(name, owners(position), position.setting.roster)
    if is_neutral(player):
        raise RiskError(f"{player} is not a player: it never moves, and is nobody's opponent.")
    return player


def _near_miss(position: Position, name: str) -> str | None:
    """What to say if `name` means nobody on the board, but is close to somebody's."""
    if _is_on_board(position, name) or name in position.setting.roster:
        return None
    known = owners(position)
    # "red,green" and "red player" are no closer to "red" by likeness than "rex" is.
    words = [one for one in known if fold(one) in map(fold, name.replace(",", " ").split())]
    hint = suggestion(name, known) or (words and f" Did you mean {listing(words, 'and')}?")
    return f"There is no player called {quoted(name)}.{hint}" if hint else None


def _victim(position: Position, name: str) -> str:
    name = clean(name, "A player")
    if _is_on_board(position, name):
        return find_player(name, owners(position))
    if slip := _near_miss(position, name):
        warn(f"{slip} They count as already eliminated.")
    return name


def _is_on_board(position: Position, name: str) -> bool:
    name = clean(name, "A player")
    # An empty name is left for `find_player` to refuse.
    return not name or bool(players_meant(name, owners(position), position.setting.roster))


def _each(names: Names, what: str) -> list[str]:
    if names is None:
        return []
    listed = [names] if isinstance(names, str) or not isinstance(names, Iterable) else list(names)
    if not listed:
        raise RiskError(f"Name at least one {what}.")
    return listed
