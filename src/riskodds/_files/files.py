"""Opening and saving. A file's kind is told from its content, never from its name."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .._board.map import Map, classic_map
from .._board.position import Position
from .._core.errors import Remedy, RiskError, UnreadableError, located, quoted
from .._scenario.scenario import Scenario, scenario_of
from . import log, positions
from .frames import Table, is_table, table_text
from .maps import connected, is_graph, is_map, parse_graph, parse_map
from .saving import write_whole
from .scenarios import is_link, parse_link, scenario_from, scenario_text
from .schema import MapModel, parse_json, validated
from .sheet import has_columns
from .text import FilePath, check_length, decode, read_bytes


def load_map(file: FilePath | None = None, *, encoding: str | None = None) -> Map:
    """The classic board, or the map in a Conquest, Domination or JSON file.

    Raises a `RiskError` that names the file, the line and the cause.
    """
    if file is None:
        return classic_map()
    with located(str(file)), opened(read_bytes(file), encoding, "map") as text:
        return map_in(text)


def load_scenario(
    file: "FilePath | Table", *, map: Map | FilePath | None = None, encoding: str | None = None
) -> Scenario:
    """The scenario in a JSON file or a link, or the position in a table or a workbook.

    The table may also be given itself, as a data frame or a dict for each row.
    A position is on the classic board unless `map` is given. A `.map` file gives an empty board.
    `encoding` is that of both files, and is guessed if it is not given.
    Raises a `RiskError` that names the file, the place and the cause.
    """
    board = map if map is None or isinstance(map, Map) else load_map(map, encoding=encoding)
    if is_table(file):
        return scenario_in(table_text(file, positions.COLUMNS), board)
    if isinstance(file, str) and is_link(file):
        with located("The link"):
            return parse_link(file, board)
    with located(str(file)), opened(read_bytes(file), encoding) as text:
        return scenario_in(text, board)


def save_scenario(scenario: Scenario | Position, file: FilePath) -> Path | None:
    """Save all of it as .json, or its position alone as .csv or .tsv. Never leaves half a file.

    If the file held something else, that is kept in a copy beside it, whose path is returned.
    """
    scenario = scenario_of(scenario)
    with located(str(file)):
        data = exported(scenario, Path(file).suffix.lower().removeprefix(".")).encode()
    return write_whole(file, data, keep=True)


@contextmanager
def opened(data: bytes, encoding: str | None = None, kind: str = "position") -> Iterator[str]:
    """The text of a file. Of a workbook it is the sheet with that `kind` of table, if one has it.

    Errors and warnings inside then name the sheet.
    """
    if not data.startswith(b"PK\x03\x04"):
        yield decode(data, encoding)
        return
    if kind == "map":
        raise UnreadableError("This is a workbook or an archive, not a map. Give the .map file.")
    check_length(len(data))
    from .workbooks import table_in

    tables = [positions.COLUMNS, log.COLUMNS]
    grid, text = table_in(data, tables[::-1] if kind == "log" else tables)
    with located(f"sheet {quoted(grid.name)}"):
        grid.check_whole()
        yield text


def exported(scenario: Scenario, kind: str) -> str:
    """The text of a "json", "csv" or "tsv" file."""
    if kind == "json":
        return scenario_text(scenario)
    if kind not in ("csv", "tsv"):
        raise RiskError("End the name in .json for a scenario, or in .csv or .tsv for a position.")
    # Without this mark, Excel takes UTF-8 for the Windows encoding.
    return "\ufeff" + positions.position_text(scenario, "," if kind == "csv" else "\t")


def kind_of(text: str) -> str:
    """One of "link", "json", "map", "log" and "position"."""
    if is_link(text):
        return "link"
    if text.lstrip().startswith("{"):
        return "json"
    if has_columns(text, positions.COLUMNS):
        return "position"
    if has_columns(text, log.COLUMNS[:2]):
        return "log"
    if is_map(text):
        return "map"
    return "json" if text.lstrip().startswith(("[", "//", "/*")) else "position"


def scenario_in(text: str, board: Map | None = None) -> Scenario:
    """The scenario in the text of a file."""
    match kind_of(text):
        case "link":
            return parse_link(text, board)
        case "json":
            data = parse_json(text)
            if isinstance(data, dict) and "continents" in data:
                return Scenario(map=connected(validated(MapModel, data).value()))
            if is_graph(data):
                return Scenario(map=parse_graph(data))
            return scenario_from(data, board)
        case "map":
            return Scenario(map=parse_map(text))
        case "log":
            raise UnreadableError(
                "This is a battle log, not a position.", remedy=Remedy.OPEN_AS_LOG
            )
        case _:
            return positions.parse_position(text, board or classic_map())


def map_in(text: str) -> Map:
    """The map in the text of a file."""
    if kind_of(text) in ("position", "log"):
        raise UnreadableError(
            "line 1: This is not a map. A Conquest map has a [Territories] section, and a "
            "Domination map has [countries] and [borders]."
        )
    return scenario_in(text).map
