"""What a log can say happened, in no site's words. Names are as the log gives them."""

from typing import NamedTuple


class Dealt(NamedTuple):
    """The game began."""


class Joined(NamedTuple):
    player: str


class Left(NamedTuple):
    player: str


class Round(NamedTuple):
    number: int


class Began(NamedTuple):
    player: str


class Ended(NamedTuple):
    player: str


class Missed(NamedTuple):
    player: str


class Paid(NamedTuple):
    """Income, for one `continent` or for a number of `territories`."""

    player: str
    armies: int
    continent: str | None = None
    territories: int | None = None


class Traded(NamedTuple):
    player: str
    armies: int


class Placed(NamedTuple):
    """The `player` places armies, perhaps on the land of another `owner`, who is a teammate.

    `is_extra` armies go straight onto a territory, and are no part of the income or a set. Their
    line does not say who holds the territory, so their `owner` is only a guess.
    """

    territory: str
    owner: str
    player: str
    armies: int
    is_extra: bool = False


class Fought(NamedTuple):
    """Any number of rolls. If it `conquers`, one army moves in at once."""

    source: str
    attacker: str
    target: str
    defender: str
    kills: int
    losses: int
    conquers: bool


class Moved(NamedTuple):
    """Armies moved into a conquest, beyond the first; or fortifying, perhaps to a teammate."""

    source: str
    owner: str
    target: str
    receiver: str
    armies: int
    is_fortifying: bool = False


class Drew(NamedTuple):
    player: str


class Defeated(NamedTuple):
    """The `player` is out. Any land that they still hold goes to the `attacker`."""

    player: str
    attacker: str


class Won(NamedTuple):
    player: str


Seating = Dealt | Joined | Left
Timing = Round | Began | Ended | Missed
Deed = Paid | Traded | Placed | Fought | Moved | Drew
Event = Seating | Timing | Deed | Defeated | Won


class Logged(NamedTuple):
    """An event, and the number of the line that tells of it."""

    line: int
    event: Event


def is_same(first: Event, second: Event) -> bool:
    """Return whether two events are alike. `==` would take `Began("Al")` for `Ended("Al")`."""
    return type(first) is type(second) and first == second


def players_in(event: Event) -> dict[str, str]:
    """Return those fields of the event that name players."""
    fields = ("player", "owner", "attacker", "defender", "receiver")
    return {key: name for key, name in event._asdict().items() if key in fields}


def actor_in(event: Event) -> str | None:
    """Return the player who must be taking a turn for this event to happen, if there is one.

    Trades and their extra armies have none, since a log may list them long afterwards.
    """
    match event:
        case Paid() | Placed(is_extra=False) | Drew() | Ended():
            return event.player
        case Fought():
            return event.attacker
        case Moved():
            return event.owner
    return None


def holdings_in(event: Event) -> list[tuple[str, str]]:
    """Return each territory whose owner the event names, and who held it just before."""
    match event:
        case Placed(territory, owner, is_extra=False):
            return [(territory, owner)]
        case Fought(source, owner, target, other) | Moved(source, owner, target, other):
            return [(source, owner), (target, other)]
    return []


def changes_in(event: Event) -> list[tuple[str, int]]:
    """Return the armies that each territory gains by an event.

    A conquered territory ends with one army.
    """
    match event:
        case Placed(territory, armies=armies):
            return [(territory, armies)]
        case Fought(source, _, target, _, kills, losses, conquers):
            return [(source, -losses - conquers), (target, conquers - kills)]
        case Moved(source, _, target, _, armies):
            return [(source, -armies), (target, armies)]
    return []
