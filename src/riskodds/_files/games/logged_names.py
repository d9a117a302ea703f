"""Matching the territories of a log to those of a map, which may call a few by other names."""

from collections.abc import Sequence

from ..._board.map import Map, territories_meant
from ..._core.errors import RiskError, quoted
from ..._core.names import keyboard_forms, listing
from .events import Event, Fought

_WITHOUT_THE_MAP = "leave out the map, and one is built from the log"

Attacks = list[tuple[str, str]]


def names_on(
    board: Map, logged: list[str], events: Sequence[Event], *, may_guess: bool
) -> tuple[dict[str, str], list[str]]:
    """Return the map's name for each logged territory, and a note on any that were guessed.

    Raises a `RiskError` if a name is left over, or if the map lacks a border that the log crosses.
    """
    battles = (event for event in events if isinstance(event, Fought))
    attacks = list(dict.fromkeys((battle.source, battle.target) for battle in battles))
    names = {name: found for name in logged if (found := _same_name(board, name))}
    if len({*names.values()}) < len(names):
        raise RiskError("Two of the log's territories have one name on this map. Is it another?")
    unknown = [name for name in logged if name not in names]
    if may_guess and len(unknown) < len(names):  # With more unknown, it is some other map.
        _add_guesses(names, unknown, board, attacks)
    _check_all_named(names, logged, board)
    for source, target in attacks:
        if names[target] not in board.territory(names[source]).borders:
            raise RiskError(
                f"In the log {names[source]} attacks {names[target]}, but on this map it cannot. "
                f"Add that border to the map; or {_WITHOUT_THE_MAP}."
            )
    if not unknown:
        return names, []
    guesses = ", ".join(f"{quoted(name)} is taken for {names[name]}" for name in unknown)
    return names, [
        f"The map lacks some of the log's names. Going by borders and spelling, {guesses}. "
        "If that is wrong, give the map's territories the log's names."
    ]


def _same_name(board: Map, name: str) -> str | None:
    """Return the territory with this whole name. A log, unlike a person, never shortens one."""
    found = territories_meant(board, name)
    if len(found) != 1:
        return None
    logged_form, forms = keyboard_forms(name)[0], keyboard_forms(found[0])
    is_only_its_start = logged_form not in forms and any(f.startswith(logged_form) for f in forms)
    return None if is_only_its_start else found[0]


def _add_guesses(names: dict[str, str], unknown: list[str], board: Map, attacks: Attacks) -> None:
    """Add each unknown name that only one spare territory fits. Each may narrow down the rest."""
    has_added = True
    while has_added:
        has_added = False
        for name in (name for name in unknown if name not in names):
            fitting = _fitting(name, names, board, attacks)
            if len(fitting) > 1:
                fitting = [place for place in territories_meant(board, name) if place in fitting]
            if len(fitting) == 1:
                names[name], has_added = fitting[0], True


def _fitting(name: str, names: dict[str, str], board: Map, attacks: Attacks) -> list[str]:
    """Return the spare territories that have every border that the log shows `name` to have."""
    targets = {names[target] for source, target in attacks if source == name and target in names}
    sources = [names[source] for source, target in attacks if target == name and source in names]
    taken = set(names.values())
    return [
        territory.name
        for territory in board.territories
        if territory.name not in taken
        and targets.issubset(territory.borders)
        and all(territory.name in board.territory(source).borders for source in sources)
    ]


def _check_all_named(names: dict[str, str], logged: list[str], board: Map) -> None:
    unknown = [quoted(name) for name in logged if name not in names]
    if not unknown:
        return
    spare = [place.name for place in board.territories if place.name not in names.values()]
    unused = f" The log never names the map's {listing(spare, 'or', 6)}." if spare else ""
    raise RiskError(
        f"The map has no territory called {listing(unknown, 'or', 6)}.{unused} "
        f"Give the map's territories the log's names; or {_WITHOUT_THE_MAP}."
    )
