"""Goals: what a turn sets out to do. `goal_names.py` makes one from what a user asks for."""

from dataclasses import dataclass
from typing import Any

from .._core.names import listing
from .position import Position
from .territories import continents_of, held_by, opponents_of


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
        """Return the goal of one part that has this `kind` and `name`."""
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
        """Whether taking any one of its targets is enough."""
        return self.card or self.broken is not None

    @property
    def kind(self) -> str:
        """What a goal of one part is to do: "eliminate", "continent", "take", "break" or "card"."""
        if self.card:
            return "card"
        if self.broken is not None:
            return "break"
        if self.victims:
            return "eliminate"
        return "continent" if self.continents else "take"

    @property
    def name(self) -> str | None:
        """The player, continent or territory that a goal of one part is about."""
        names = (*self.victims, *self.continents, *self.territories)
        return self.broken or (names[0] if names else None)

    def __str__(self) -> str:
        if self.any_one:
            return "win a card" if self.card else f"break {self.broken}"
        places = (*self.continents, *self.territories)
        parts = []
        if places:
            parts.append(f"take {listing(places, 'and', 5)}")
        if self.victims:
            parts.append(f"eliminate {listing(self.victims, 'and')}")
        return (", and " if len(places) > 1 else " and ").join(parts)

    def keywords(self) -> dict[str, Any]:
        """Return the keywords of `best_turn` that ask for this goal."""
        keywords = {
            "continent": list(self.continents),
            "eliminate": list(self.victims),
            "take": list(self.territories),
            "break_continent": self.broken,
            "card": self.card,
        }
        return {keyword: value for keyword, value in keywords.items() if value}

    def is_met(self, before: Position, after: Position, player: str) -> bool:
        """Return whether what the player did between the two positions has reached the goal."""
        is_taken = (after.owner_at[target] == player for target in self.targets(before, player))
        return any(is_taken) if self.any_one else all(is_taken)

    def targets(self, position: Position, player: str) -> list[int]:
        """Return the territories that the goal calls for, and that the player lacks."""
        setup = position.setup
        continents = self.continents if self.broken is None else [self.broken]
        wanted = [
            *(territory for name in continents for territory in setup.continents[name]),
            *(territory for name in self.victims for territory in held_by(position, name)),
            *map(setup.number, self.territories),
        ]
        if self.card and not wanted:
            closed = setup.blocked | position.unlisted
            wanted = [territory for territory in range(len(setup.names)) if territory not in closed]
        return [target for target in dict.fromkeys(wanted) if position.owner_at[target] != player]


def every_goal(position: Position, player: str) -> list[Goal]:
    """Return each kill, each continent to take, each to break, and a card."""
    opponents = opponents_of(position, player)
    own = continents_of(position, player)
    continents = position.setup.continents
    to_take = [name for name, members in continents.items() if members and name not in own]
    to_break = [name for opponent in opponents for name in continents_of(position, opponent)]
    return [
        *(Goal(victims=(name,)) for name in opponents),
        *(Goal(continents=(name,)) for name in to_take),
        *(Goal(broken=name) for name in to_break),
        Goal(card=True),
    ]
