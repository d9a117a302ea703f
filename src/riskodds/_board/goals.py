"""Goals: what a turn sets out to do. `goal_names.py` makes one from what a user asks for."""

from dataclasses import dataclass, replace
from typing import Any

from .._core.names import listing, plural
from .position import Position
from .territories import continents_of, held_by, opponents_of
from .winning import way_to_win


@dataclass(frozen=True)
class Goal:
    """To hold all of some `continents`, all that some `victims` hold, and some `territories`.

    With those, it may be to hold so many territories in all, or continents, whichever they are.
    Or else it is to take any one territory: of a continent that is to be `broken`, or for a `card`,
    from the victims if there are any. A goal that wins the game has its way to win in `wins_by`.
    """

    continents: tuple[str, ...] = ()
    victims: tuple[str, ...] = ()
    territories: tuple[str, ...] = ()
    broken: str | None = None
    card: bool = False
    hold_territories: int = 0
    hold_continents: int = 0
    wins_by: str | None = None

    @property
    def any_one(self) -> bool:
        """Whether taking any one of its targets is enough."""
        return self.card or self.broken is not None

    @property
    def kind(self) -> str:
        """What it is to do: "win", "eliminate", "continent", "take", "break" or "card"."""
        if self.wins_by:
            return "win"
        if self.card:
            return "card"
        if self.broken is not None:
            return "break"
        if self.victims:
            return "eliminate"
        return "continent" if self.continents else "take"

    @property
    def name(self) -> str | None:
        """The way to win, player, continent or territory that a goal of one part is about."""
        names = (*self.victims, *self.continents, *self.territories)
        return self.wins_by or self.broken or (names[0] if names else None)

    def __str__(self) -> str:
        if self.any_one:
            return "win a card" if self.card else f"break {self.broken}"
        places = (*self.continents, *self.territories)
        parts = []
        if places:
            parts.append(f"take {listing(places, 'and', 5)}")
        if self.victims:
            parts.append(f"eliminate {listing(self.victims, 'and')}")
        if self.hold_continents:
            parts.append(f"hold {plural(self.hold_continents, 'continent')}")
        if self.hold_territories:
            parts.append(f"hold {plural(self.hold_territories, 'territory', 'territories')}")
        text = (", and " if len(places) > 1 else " and ").join(parts)
        return f"{text} to win the game" if self.wins_by else text

    def keywords(self) -> dict[str, Any]:
        """Return the keywords of `best_turn` that ask for this goal."""
        keywords = {
            "continent": list(self.continents),
            "eliminate": list(self.victims),
            "take": list(self.territories),
            "break_continent": self.broken,
            "card": self.card,
            "hold_territories": self.hold_territories,
            "hold_continents": self.hold_continents,
        }
        return {keyword: value for keyword, value in keywords.items() if value}

    def is_met(self, before: Position, after: Position, player: str) -> bool:
        """Return whether what the player did between the two positions has reached the goal."""
        is_taken = (after.owner_at[target] == player for target in self.targets(before, player))
        if self.any_one:
            return any(is_taken)
        if self.hold_continents and len(continents_of(after, player)) < self.hold_continents:
            return False
        return all(is_taken) and after.owner_at.count(player) >= self.hold_territories

    def targets(self, position: Position, player: str) -> list[int]:
        """Return the territories that the goal names, and that the player lacks."""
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


def winning_goals(position: Position, player: str) -> list[Goal]:
    """Return the goals that would each win the game for the player. A game that is over has none.

    Killing everyone is one, unless nobody else holds land, so that the way to win comes first.
    """
    way = way_to_win(position)
    if way.winner(position):
        return []
    goals = []
    if way.counted and way.is_known_in(position):
        lacking = [land for land in way.counted if position.owner_at[land] != player]
        if way.needed == len(way.counted):
            goals.append(Goal(territories=tuple(position.setup.names[land] for land in lacking)))
        elif len(way.counted) + len(position.setup.blocked) == len(position.owner_at):
            goals.append(Goal(hold_territories=way.needed))
        else:
            raise NotImplementedError("No goal aims at only some of a part of the map.")
    players = position.players
    has_unplayed_land = any(position.owner_at[land] not in players for land in way.counted)
    if not position.unlisted and (has_unplayed_land or not goals):
        goals.append(Goal(victims=tuple(opponents_of(position, player))))
    return [replace(goal, wins_by=way.name) for goal in goals]
