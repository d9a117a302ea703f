"""What a log can say happened, in no site's words. Names are as the log gives them."""

from typing import NamedTuple


class Dealt(NamedTuple):
    """The game began."""


class Began(NamedTuple):
    player: str


class Missed(NamedTuple):
    player: str


class Paid(NamedTuple):
    """Income, for land or for one `continent`."""

    player: str
    armies: int
    continent: str | None = None


class Traded(NamedTuple):
    player: str
    armies: int


class Placed(NamedTuple):
    """`is_extra` armies go straight onto a territory, and are no part of the income or a set."""

    territory: str
    owner: str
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


class Drew(NamedTuple):
    player: str


class Won(NamedTuple):
    player: str


Event = Dealt | Began | Missed | Paid | Traded | Placed | Fought | Moved | Drew | Won


def holdings_in(event: Event) -> list[tuple[str, str]]:
    """Each territory that the event names, and who held it just before."""
    match event:
        case Placed(territory, owner):
            return [(territory, owner)]
        case Fought(source, owner, target, other) | Moved(source, owner, target, other):
            return [(source, owner), (target, other)]
    return []


def changes_in(event: Event) -> list[tuple[str, int]]:
    """The armies that each territory gains by it. One that is conquered ends with one."""
    match event:
        case Placed(territory, _, armies):
            return [(territory, armies)]
        case Fought(source, _, target, _, kills, losses, conquers):
            return [(source, -losses - conquers), (target, conquers - kills)]
        case Moved(source, _, target, _, armies):
            return [(source, -armies), (target, armies)]
    return []
