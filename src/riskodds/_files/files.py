"""Opening and saving. A file's kind is told from its content, never from its name."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import cast

from .._board.map import Map, classic_map
from .._board.position import Position
from .._core.counts import count
from .._core.errors import Remedy, RiskError, UnreadableError, located, quoted, warn
from .._game.history import turns_of
from .._game.record import GameRecord
from .._scenario.scenario import Scenario, scenario_of
from .games import is_game, parse_game
from .games.records import record_text
from .log import LOG, LoggedBattle, parse_log
from .maps import connected, conquest_text, is_graph, is_map, parse_graph, parse_map
from .positions import BOARD, parse_position, position_text
from .saving import write_whole
from .scenarios import is_link, parse_link, scenario_from, scenario_text
from .schema import MapModel, parse_json, validated
from .tables.delimited import header_in, sheet_in
from .tables.frames import Table, is_table, sheet_of
from .tables.headings import columns_in
from .tables.sheet import Sheet
from .text import FilePath, check_length, decode, read_bytes

Content = str | Sheet
"""What a file holds: text, or the cells of a workbook or a data frame."""


def load_map(file: FilePath | None = None, *, encoding: str | None = None) -> Map:
    """Return the classic board, or the map in a Conquest, Domination or JSON file.

    Raises a `RiskError` that names the file, the line and the cause.
    """
    if file is None:
        return classic_map()
    with located(str(file)), opened(read_bytes(file), encoding, "map") as content:
        return map_in(content)


def load_scenario(
    file: "FilePath | Table",
    *,
    map: Map | FilePath | None = None,
    encoding: str | None = None,
    turn: int | None = None,
) -> Scenario:
    """Return the scenario in a JSON file or a link, or the position in a table, list or workbook.

    The table may also be given itself, as a data frame or a dict for each row.
    A position is on the classic board unless `map` is given. A `.map` file gives an empty board.
    `encoding` is that of both files, and is guessed if it is not given.
    With a `turn`, the file is a whole game, and the scenario is the start of that turn.
    Raises a `RiskError` that names the file, the place and the cause.
    """
    board = _given_map(map, encoding)
    if turn is not None:
        return _at_turn(load_record(cast(FilePath, file), map=board, encoding=encoding), turn)
    if is_table(file):
        return scenario_in(sheet_of(file, BOARD.required), board)
    if isinstance(file, str) and is_link(file):
        with located("The link"):
            return parse_link(file, board)
    with located(str(file)), opened(read_bytes(file), encoding) as content:
        return scenario_in(content, board)


def save_scenario(scenario: Scenario | Position, file: FilePath) -> Path | None:
    """Save all of it as .json, its position alone as .csv or .tsv, or its map alone as .map.

    It never leaves half a file. If the file held something else, that is kept in a copy beside it,
    whose path is returned.
    """
    scenario = scenario_of(scenario)
    with located(str(file)):
        data = exported(scenario, Path(file).suffix.lower().removeprefix(".")).encode()
    return write_whole(file, data, keep=True)


def load_record(
    file: FilePath, *, map: Map | FilePath | None = None, encoding: str | None = None
) -> GameRecord:
    """Return the game in a record that riskodds saved, or in a log from Dominating12.

    It is checked whole.

    With no `map`, a log is on the map that it shows, and the record's `notes` say so.
    """
    board = _given_map(map, encoding)
    with located(str(file)), opened(read_bytes(file), encoding, "log") as content:
        return game_in(content, board)


def load_any_map(
    file: FilePath, *, map: Map | FilePath | None = None, encoding: str | None = None
) -> Map:
    """Return the map that a file is played on, whether it holds a game, a position or a map."""
    board = _given_map(map, encoding)
    with located(str(file)), opened(read_bytes(file), encoding) as content:
        if kind_of(content) == "game":
            return game_in(content, board).start.position.map
        return scenario_in(content, board).map


def save_record(record: GameRecord, file: FilePath) -> Path | None:
    """Save it as JSON. If the file held something else, that is kept in a copy beside it."""
    if not isinstance(record, GameRecord):
        raise RiskError(f"Give a GameRecord, as play_game makes, not {quoted(record)}.")
    return write_whole(file, record_text(record).encode(), keep=True)


def _given_map(board: Map | FilePath | None, encoding: str | None) -> Map | None:
    return board if board is None or isinstance(board, Map) else load_map(board, encoding=encoding)


def _at_turn(record: GameRecord, number: int) -> Scenario:
    starts = [turn.start for turn in turns_of(record)] or [record.start]
    number = count(number, "The turn", least=1, most=len(starts), scope="in this game")
    for note in record.notes:
        warn(note)
    return scenario_of(starts[number - 1])


@contextmanager
def opened(data: bytes, encoding: str | None = None, kind: str = "position") -> Iterator[Content]:
    """The text of a file. Of a workbook it is the sheet with that `kind` of table, if one has it.

    Errors and warnings inside then name the sheet.
    """
    if not data.startswith(b"PK\x03\x04"):
        yield decode(data, encoding)
        return
    if kind == "map":
        raise UnreadableError("This is a workbook or an archive, not a map. Give the .map file.")
    check_length(len(data))
    from .tables.workbooks import best_sheet

    grid, sheet = best_sheet(data, [LOG, BOARD] if kind == "log" else [BOARD, LOG])
    with located(f"sheet {quoted(grid.name)}"):
        grid.check_whole()
        yield sheet


def exported(scenario: Scenario, kind: str) -> str:
    """Return the text of a "json", "csv" or "tsv" file; or of a "map" file, with the map alone."""
    if kind == "json":
        return scenario_text(scenario)
    if kind == "map":
        return conquest_text(scenario.map)
    if kind not in ("csv", "tsv"):
        raise RiskError(
            "End the name in .json for a scenario, or in .csv or .tsv for a position, "
            "or in .map for a map."
        )
    # Without this mark, Excel takes UTF-8 for the Windows encoding.
    return "\ufeff" + position_text(scenario, "," if kind == "csv" else "\t")


def kind_of(content: Content) -> str:
    """Return one of "link", "json", "map", "log" (a table of battles), "game" and "position"."""
    if isinstance(content, Sheet):
        return _kind_of_table([line.cells for line in content.lines]) or "position"
    if is_link(content):
        return "link"
    if is_game(content):
        return "game"
    if content.lstrip().startswith("{"):
        return "json"
    if kind := _kind_of_table([header_in(content).cells]):
        return kind
    if is_map(content):
        return "map"
    # Broken JSON is still JSON, so that its error says what is wrong with it.
    return "json" if re.match(r"\s*(\[|/[/*].*[{\[])", content, re.DOTALL) else "position"


def _kind_of_table(headers: list[list[str]]) -> str | None:
    if any(map(BOARD.fits, headers)):
        return "position"
    return "log" if any(columns_in(cells) >= set(LOG.names) for cells in headers) else None


def scenario_in(content: Content, board: Map | None = None) -> Scenario:
    """Return the scenario in a file."""
    kind = kind_of(content)
    if kind == "log":
        raise UnreadableError("This is a battle log, not a position.", remedy=Remedy.OPEN_AS_LOG)
    if kind == "game":
        raise UnreadableError("This is a whole game, not a position.", remedy=Remedy.OPEN_AS_GAME)
    if kind == "position" or isinstance(content, Sheet):
        return parse_position(content, board or classic_map())
    if kind == "link":
        return parse_link(content, board)
    if kind == "map":
        return Scenario(map=parse_map(content))
    data = parse_json(content)
    if isinstance(data, dict) and "continents" in data:
        return Scenario(map=connected(validated(MapModel, data).value()))
    if is_graph(data):
        return Scenario(map=parse_graph(data))
    return scenario_from(data, board)


def log_in(content: Content) -> list[LoggedBattle]:
    """Return the battles in a file."""
    sheet = content if isinstance(content, Sheet) else sheet_in(content)
    if _kind_of_table([line.cells for line in sheet.lines]) == "position":
        raise RiskError("This is a position, not a battle log.", remedy=Remedy.OPEN_AS_POSITION)
    return parse_log(sheet)


def game_in(content: Content, board: Map | None = None) -> GameRecord:
    """Return the whole game in a file."""
    if kind_of(content) == "log":
        cause = "This is a table of battles, which says nothing of the board."
        raise UnreadableError(cause, remedy=Remedy.OPEN_AS_LOG)
    if isinstance(content, Sheet):
        raise UnreadableError("This is a workbook. Give the log of a game as text.")
    return parse_game(content, board)


def map_in(content: Content) -> Map:
    """Return the map in a file."""
    if kind_of(content) in ("position", "log", "game"):
        raise UnreadableError(
            "line 1: This is not a map. A Conquest map has a [Territories] section, and a "
            "Domination map has [countries] and [borders]."
        )
    return scenario_in(content).map
