"""Rows as a position."""

from collections.abc import Mapping
from dataclasses import replace

from ..._board.holding import Holding
from ..._board.languages import means_neutral
from ..._board.map import Map, territories_meant
from ..._board.territories import NEUTRAL, is_neutral
from ..._core.errors import UnreadableError, located, quoted, warn
from ..._core.names import Spellings, fold
from ..._scenario.scenario import Scenario
from ..modifiers import BLOCKING, modifiers_in
from ..slips import EMPTYING
from ..tables.row import NUMBER, Row, says_nothing
from ..tables.sheet import Sheet
from .hands import hands_in
from .layouts import heads_continent, rows_in
from .owners import check_owners


def parse_position(content: str | Sheet, board: Map) -> Scenario:
    """Return the position in a table or a typed list, as a scenario with no path."""
    rows = rows_in(content, board)
    held: dict[str, Holding] = {}
    places: dict[str, str] = {}
    players = Spellings()
    territory_rows = [row for row in rows if _is_of_territory(row, board)]
    # A table that is longer than the map is refused below, for a territory that it repeats.
    first_rows = territory_rows[: len(board.territories)]
    check_owners([(_owner(row), row) for row in first_rows if _owner(row)])
    for row in territory_rows:
        with located(row.place):
            row.check_whole()
            if not row.text("territory"):
                raise UnreadableError("The territory cell is empty. Name it, or remove the row.")
            name = board.territory(row.text("territory")).name
            if name in places:
                raise UnreadableError(f"{name} is listed twice: here and on {places[name]}.")
            places[name] = row.place
            if holding := _holding(row):
                held[name] = replace(holding, owner=holding.owner and players.of(holding.owner))
    if not places:
        raise UnreadableError("The table has a header and no territories. Add a row for each.")
    _check_none_unread(rows, board, places)
    owners = [holding.owner for holding in held.values() if holding.owner]
    return Scenario(held, map=board, cards=hands_in(rows, owners))


def _is_of_territory(row: Row, board: Map) -> bool:
    """Other rows give only a hand, or head a continent."""
    if "territory" not in row.cells:
        for other in row.others:
            if other.read_as:
                raise UnreadableError(
                    f"{row.place}: {quoted(other.text)} is in the table of hands. "
                    "Move its column beside the territories."
                )
        return False
    if row.filled("owner") or row.filled("armies") or row.filled("modifiers"):
        return True
    name = row.text("territory")
    return bool(name) and (bool(territories_meant(board, name)) or not heads_continent(name, board))


def _owner(row: Row) -> str:
    """Return who holds the row's territory, or "" if its cell says that nobody does."""
    owner = row.filled("owner")
    if BLOCKING.fullmatch(owner) or fold(owner) in EMPTYING:
        return ""
    if means_neutral(owner) and not is_neutral(owner):
        return NEUTRAL
    return owner


def _holding(row: Row) -> Holding | None:
    """Return what stands there, or None if the row is not filled in."""
    modifiers, blocked = modifiers_in(row)
    owner = _owner(row)
    if BLOCKING.fullmatch(row.filled("owner")):
        blocked = True
    if row.filled("armies") or (owner and not blocked):
        return Holding(owner, row.number("armies"), modifiers, blocked)
    if blocked:
        return Holding(modifiers=modifiers, blocked=True)
    if modifiers:
        warn("This row has no armies, so it is left out, modifiers and all. If empty, write 0.")
    return None


def _check_none_unread(rows: list[Row], board: Map, listed: Mapping[str, str]) -> None:
    """Refuse a second block whose header is missing, or is not one that we know."""
    unlisted = {
        fold(territory.name) for territory in board.territories if territory.name not in listed
    }
    for row in rows:
        texts = [other.text for other in row.others if not says_nothing(other.text)]
        for index, text in enumerate(texts):
            owner_and_armies = texts[index + 1 : index + 3]
            if fold(text) in unlisted and any(map(NUMBER.fullmatch, owner_and_armies)):
                raise UnreadableError(
                    f"{row.place}: {quoted(text)} seems to be in a second table. "
                    "Head its columns territory, owner and armies too, or remove them."
                )
