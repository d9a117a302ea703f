"""The map that a log is played on: one that is given, the classic board, or the log's own."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from ..._board.map import (
    Continent,
    Map,
    Territory,
    check_size,
    classic_map,
    components,
    continent_called,
)
from ..._core.errors import RiskError
from ..._core.names import listing
from .events import Event, Fought, Moved
from .logged_land import Land, LoggedContinent
from .logged_names import names_on

_NO_CONTINENT = "Elsewhere"
_UNNAMED = "Land not named in the log"
_MOST_OF_CLASSIC = 32
"""A log that names so many classic territories, and no other, is taken to be on that board."""
_BUILT = (
    "The map was built from the log. It is sure only of the borders that were attacked across, "
    "and its continents are guesses, so only the clearest mistakes are shown. To judge more, "
    "give the map's file, or save this map and correct it."
)


class LoggedMap(NamedTuple):
    """A `board`, its `names` for the log's territories, and `notes` on what had to be guessed."""

    board: Map
    names: dict[str, str]
    notes: list[str]
    is_built: bool = False


def map_for(events: Sequence[Event], land: Land, given: Map | None) -> LoggedMap:
    """Return the map that is given; or else the classic board if it fits, or the log's own."""
    logged = list(land.first_owners)
    is_uncorrected = given is not None and _is_as_built(given, events, land)
    if given and not is_uncorrected:
        names, notes = names_on(given, logged, events, may_guess=True)
        return _with_bonuses(LoggedMap(given, names, notes), land)
    if len(logged) >= _MOST_OF_CLASSIC:
        with suppress(RiskError):
            names, notes = names_on(classic_map(), logged, events, may_guess=False)
            return _with_bonuses(LoggedMap(classic_map(), names, notes), land)
    return LoggedMap(_built(events, land), {name: name for name in logged}, [_BUILT], is_built=True)


def _is_as_built(given: Map, events: Sequence[Event], land: Land) -> bool:
    """Return whether a map is the guessed one, saved and given back with nothing corrected.

    Such a map is still a guess. The classic board never is, even if a log crosses all its borders.
    """

    def facts_of(board: Map) -> set[object]:
        places = {
            (land.name, land.continent, frozenset(land.borders)) for land in board.territories
        }
        return {*places, *board.continents}

    has_every_name = land.first_owners.keys() == {place.name for place in given.territories}
    if not has_every_name or given == classic_map():
        return False
    return facts_of(given) == facts_of(_built(events, land))


def with_unnamed_land(board: Map) -> Map:
    """Return a built map with one more territory, which stands for all that the log leaves out."""
    continents = board.continents
    if all(continent.name != _NO_CONTINENT for continent in continents):
        continents = (*continents, Continent(_NO_CONTINENT, 0))
    return Map((*board.territories, Territory(_UNNAMED, _NO_CONTINENT, ())), continents)


def _with_bonuses(found: LoggedMap, land: Land) -> LoggedMap:
    """Return the map with every bonus that the log pays, even if it had no such continent."""
    board, notes = found.board, list(found.notes)
    bonuses = {continent.name: continent.bonus for continent in board.continents}
    homes = {territory.name: territory.continent for territory in board.territories}
    confirmed, missing = set[str](), dict[str, LoggedContinent]()
    for name, (bonus, within) in land.continents.items():
        logged = LoggedContinent(bonus, {found.names[territory] for territory in within})
        own_name = continent_called(board, name) or _continent_like(logged, found, confirmed)
        if own_name is None:
            missing[name] = logged
            continue
        confirmed.add(own_name)
        if bonuses[own_name] != bonus:
            notes.append(
                f"The map gives {bonuses[own_name]} for {own_name}, but the log pays {bonus}, "
                "which is used."
            )
            bonuses[own_name] = bonus
    for territory, continent in _guessed_homes(missing).items():
        if homes[territory] not in confirmed:
            bonuses[homes[territory]] = 0  # What is left of that continent was never paid for.
            homes[territory], bonuses[continent] = continent, missing[continent].bonus
    if missing:
        notes.append(
            f"The log pays a bonus for {listing(missing, 'and', 4)}, which the map lacks. "
            "The bonus is the log's, and the land that earns it is a guess."
        )
    territories = tuple(replace(old, continent=homes[old.name]) for old in board.territories)
    emptied = {territory.continent for territory in board.territories} - {*homes.values()}
    continents = tuple(Continent(*pair) for pair in bonuses.items() if pair[0] not in emptied)
    return LoggedMap(Map(territories, continents), found.names, notes)


def _continent_like(logged: LoggedContinent, found: LoggedMap, taken: set[str]) -> str | None:
    """Return a continent of the map that could be the logged one under another name."""
    named = [place for place in found.board.territories if place.name in found.names.values()]
    for continent in found.board.continents:
        land = {territory.name for territory in named if territory.continent == continent.name}
        is_alike = continent.bonus == logged.bonus and land and land <= logged.within
        if is_alike and continent.name not in taken:
            return continent.name
    return None


def _built(events: Sequence[Event], land: Land) -> Map:
    owners = land.first_owners
    check_size(len(owners))
    homes = dict.fromkeys(owners, _NO_CONTINENT) | _guessed_homes(land.continents)
    bonuses = {name: continent.bonus for name, continent in land.continents.items()}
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
    piece_of = {
        name: piece for piece, members in enumerate(components(board())) for name in members
    }
    for event in events:
        if isinstance(event, Moved) and piece_of[event.source] != piece_of[event.target]:
            join(event)
            old, new = piece_of[event.source], piece_of[event.target]
            piece_of = {name: new if piece == old else piece for name, piece in piece_of.items()}
    return board()


def _guessed_homes(continents: dict[str, LoggedContinent]) -> dict[str, str]:
    """Return each territory's continent. Of several, it goes to the one pinned down best."""
    homes: dict[str, str] = {}
    for name in sorted(continents, key=lambda name: -len(continents[name].within)):
        homes |= dict.fromkeys(sorted(continents[name].within), name)
    return homes
