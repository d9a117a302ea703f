"""The map that a log is played on: one that is given, the classic board, or the log's own."""

from collections.abc import Sequence
from contextlib import suppress

from ..._board.map import Continent, Map, Territory, check_size, classic_map, components
from ..._core.errors import RiskError
from .events import Event, Fought, Moved, Paid, holdings_in

_NO_CONTINENT = "Elsewhere"
_MOST_OF_CLASSIC = 32
"""A log that names so many classic territories, and no other, is taken to be on that board."""


def map_for(events: Sequence[Event], given: Map | None) -> tuple[Map, dict[str, str], list[str]]:
    """The map, its name for each of the log's territories, and any note on where it came from."""
    owners = first_owners(events)
    if given:
        return given, _names_on(given, list(owners), events), []
    if len(owners) >= _MOST_OF_CLASSIC:
        with suppress(RiskError):
            return classic_map(), _names_on(classic_map(), list(owners), events), []
    note = (
        "The map was built from the log. It has only the borders that were attacked across, "
        "and its continents are guesses. If you have the map's file, give it too."
    )
    return _built(events, owners), {name: name for name in owners}, [note]


def first_owners(events: Sequence[Event]) -> dict[str, str]:
    """A log gives no deal, so each territory goes to whoever it is first named with."""
    owners: dict[str, str] = {}
    for event in events:
        for territory, owner in holdings_in(event):
            owners.setdefault(territory, owner)
    return owners


def _names_on(board: Map, logged: list[str], events: Sequence[Event]) -> dict[str, str]:
    names = {name: board.territory(name).name for name in logged}
    if len({*names.values()}) < len(names):
        raise RiskError("Two of the log's territories have one name on this map. Is it another?")
    for event in events:
        if isinstance(event, Fought):
            source, target = board.territory(names[event.source]), names[event.target]
            if target not in source.borders:
                raise RiskError(
                    f"In the log {source.name} attacks {target}, but on this map it cannot. "
                    "Leave out the map, and one is built from the log."
                )
    return names


def _built(events: Sequence[Event], owners: dict[str, str]) -> Map:
    check_size(len(owners))
    homes, bonuses = _continents(events, owners)
    continents = tuple(
        Continent(name, bonuses.get(name, 0)) for name in dict.fromkeys(homes.values())
    )
    borders: dict[str, dict[str, None]] = {name: {} for name in owners}

    def join(event: Fought | Moved) -> None:
        if event.source != event.target:
            borders[event.source][event.target] = borders[event.target][event.source] = None

    def board() -> Map:
        territories = (Territory(name, homes[name], tuple(borders[name])) for name in owners)
        return Map(tuple(territories), continents)

    for event in events:
        if isinstance(event, Fought):
            join(event)
    # Where no attack joins two pieces, a fortifying move between them is the best clue to a border.
    piece_of = {name: piece for piece, some in enumerate(components(board())) for name in some}
    for event in events:
        if isinstance(event, Moved) and piece_of[event.source] != piece_of[event.target]:
            join(event)
            old, new = piece_of[event.source], piece_of[event.target]
            piece_of = {name: new if piece == old else piece for name, piece in piece_of.items()}
    return board()


def _continents(
    events: Sequence[Event], first: dict[str, str]
) -> tuple[dict[str, str], dict[str, int]]:
    """Each territory's continent, and each continent's bonus.

    A continent lies within what its holders had each time that it paid. A territory that could be
    in several goes to the one that is pinned down best.
    """
    owners, within, bonuses = dict(first), dict[str, set[str]](), dict[str, int]()
    for event in events:
        if isinstance(event, Fought) and event.conquers:
            owners[event.target] = event.attacker
        elif isinstance(event, Paid) and event.continent:
            held = {name for name, owner in owners.items() if owner == event.player}
            within[event.continent] = within.get(event.continent, held) & held
            bonuses[event.continent] = event.armies
    homes = dict.fromkeys(owners, _NO_CONTINENT)
    for continent in sorted(within, key=lambda name: -len(within[name])):
        homes |= dict.fromkeys(within[continent], continent)
    return homes, bonuses
