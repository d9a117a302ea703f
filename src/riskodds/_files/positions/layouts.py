"""The ways that people lay a position out. Each is brought to rows with the usual columns."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import dropwhile, islice

from ..._board.languages import is_colour
from ..._board.map import Map, continent_called, territories_meant
from ..._core import limits
from ..._core.errors import UnreadableError, located
from ..._core.names import fold, listing
from ..modifiers import BLOCKED, MODIFIERS, modifier_headed
from ..tables.blocks import Shape, missing_columns, read_rows
from ..tables.delimited import HEADER_WITHIN, sheet_in
from ..tables.headings import columns_in
from ..tables.row import NUMBER, Row, says_no, says_nothing, says_total
from ..tables.sheet import Line, Sheet
from ..tables.unread import judge_unread_columns
from ..typed import Reader
from .hands import HANDS

_HANDS = Shape(("owner",), ("cards",))
BOARD = Shape(("territory", "owner"), ("armies",), ("modifiers", "cards"), companion=_HANDS)

_BY_PLAYER = Shape(("territory",), optional=("modifiers",))
_NO_PLAYER = re.compile(r"|#|id|n[or]|index|bonus|([ck]ontinente?|region|note|comment|remark)s?")
_LONGEST_NAME = 200
_ARMIES = re.compile(r"('s)?[ _](armies|troops)$", re.IGNORECASE)
# A bullet or a number before a line, and the marks between its words, but for that in 1,200.
_DECORATION = re.compile(r"^\s*([-*\u2022]|\d+[.)])\s|\s[-\u2013\u2014](?=\s)|;|,(?!\d{3})")


def rows_in(content: str | Sheet, board: Map) -> list[Row]:
    """Return the rows of a position, and of any table of hands with it."""
    sheet = sheet_in(content) if isinstance(content, str) else content
    if any(BOARD.fits(line.cells) for line in sheet.lines):
        return _judged_rows(sheet, BOARD)
    for index, line in enumerate(sheet.lines):
        if _heads_players(line):
            table = replace(sheet, lines=sheet.lines[index:])
            return [_with_owner(row) for row in _judged_rows(table, _BY_PLAYER)]
    if not any(map(_is_part_of_header, sheet.lines)):
        if header := _implied_header(sheet, board):
            body = dropwhile(lambda line: _is_title(line, board), sheet.lines)
            return _judged_rows(replace(sheet, lines=[header, *body]), BOARD)
        if isinstance(content, str) and _is_list(content, board):
            # One more than any map has is enough to find a territory listed twice.
            return list(islice(_listed(content, board), limits.TERRITORIES + 1))
    raise missing_columns(sheet, BOARD)


def _judged_rows(sheet: Sheet, shape: Shape) -> list[Row]:
    return judge_unread_columns(read_rows(sheet, shape), [MODIFIERS, HANDS])


def heads_continent(text: str, board: Map) -> bool:
    """Return whether this is a heading such as "Asia" or "Asia (+7)"."""
    without_bonus = re.sub(r"[\W\d]+$|\bbonus\b.*", "", text[:_LONGEST_NAME], flags=re.IGNORECASE)
    return bool(continent_called(board, text) or continent_called(board, without_bonus))


def _is_part_of_header(line: Line) -> bool:
    """Return whether a line of several cells has a heading for territories or for armies.

    A heading for owners does not count, since an owner may be called "Player 1".
    """
    return len(line.cells) > 1 and bool(columns_in(line.cells) & {"territory", "armies"})


def _heads_players(line: Line) -> bool:
    """Return whether this is a header such as "Territory, Red, Blue"."""
    plain = columns_in(cell for cell in line.cells if not re.search(r"\d", cell))  # "Player 1".
    players = [cell for cell in line.cells if _is_player(cell)]
    return plain - {"modifiers"} == {"territory"} and len(players) > 2  # With "Territory" itself.


def _is_player(heading: str) -> bool:
    is_other = _NO_PLAYER.fullmatch(fold(heading)) or says_total(heading)
    return not (is_other or modifier_headed(heading) or "modifiers" in columns_in([heading]))


def _with_owner(row: Row) -> Row:
    """Return a row with a column for each player, as one with an owner and armies."""
    cells = [cell for cell in row.others if _is_player(cell.heading) and not cell.read_as]
    with located(row.place):
        counts = {
            _ARMIES.sub("", cell.heading): row.number_in(
                cell.text, f"The armies under {cell.heading}"
            )
            for cell in cells
            if not (says_nothing(cell.text) or _says_no_in_words(cell.text))
        }
        owners = [player for player, armies in counts.items() if armies]
        if len(owners) > 1:
            raise UnreadableError(f"{listing(owners, 'and')} have armies in this row. Keep one.")
    held = {"owner": "".join(owners), "armies": str(max(counts.values(), default=""))}
    others = [cell for cell in row.others if cell not in cells]
    return replace(row, cells=row.cells | held, others=others, is_owner_certain=True)


def _says_no_in_words(text: str) -> bool:
    """Return whether a cell says no. A 0 is a number of armies."""
    return says_no(text) and not NUMBER.fullmatch(text)


def _implied_header(sheet: Sheet, board: Map) -> Line | None:
    """Return the header that a table lacks: a territory, an owner and armies, in any order."""
    for line in sheet.lines[:HEADER_WITHIN]:
        filled = [index for index in range(len(line.cells)) if line.cell(index)]
        first_three = filled[: len(BOARD.required)]
        counts = [index for index in first_three if NUMBER.fullmatch(line.cell(index))]
        names = [index for index in first_three if index not in counts]
        if len(counts) != 1 or len(names) != len(BOARD.names):
            continue
        # "green" is a player, though it also begins Greenland.
        places = [index for index in names if territories_meant(board, line.cell(index))]
        places.sort(key=lambda index: is_colour(line.cell(index)))
        if places:
            names.remove(places[0])
            columns = {places[0]: "territory", names[0]: "owner", counts[0]: "armies"}
            cells = [columns.get(index, "") for index in range(first_three[-1] + 1)]
            return Line(line.place, None, [*cells, *BOARD.optional])
    return None


def _is_title(line: Line, board: Map) -> bool:
    """Return whether a line is a title.

    With no header to go by, that is a line with no count and no territory in it.
    """
    cells = filter(None, map(str.strip, line.cells))
    return not any(NUMBER.fullmatch(cell) or territories_meant(board, cell) for cell in cells)


def _is_list(text: str, board: Map) -> bool:
    reader = Reader(board, [])
    lines = islice(_plain_lines(text), HEADER_WITHIN)
    return any(reader.begins_with_territory(line) for _, line in lines)


def _listed(text: str, board: Map) -> Iterator[Row]:
    """Yield a row for each territory in lines such as "Alaska: red 5"."""
    reader = Reader(board, [], in_full=True)
    for number, line in _plain_lines(text):
        if heads_continent(line, board) and not reader.begins_with_territory(line):
            continue
        place = f"line {number}"
        with located(place):
            entries = list(reader.entries(line))
        for entry in entries:
            if entry.armies and not entry.armies.isdecimal():
                raise UnreadableError(f"{place}: Give the armies with no sign, not {entry.armies}.")
            modifiers = [*entry.modifiers, BLOCKED] if entry.blocked else entry.modifiers
            cells = {
                "owner": entry.owner or (entry.armies and entry.earlier_owner) or "",
                "armies": entry.armies or "",
                "modifiers": ",".join(modifiers),
            }
            for name in entry.territories:
                yield Row(
                    place,
                    number,
                    {"territory": name} | cells,
                    is_typed=True,
                    is_owner_certain=entry.owner in reader.quoted_players,
                )


def _plain_lines(text: str) -> Iterator[tuple[int, str]]:
    """Yield the numbered lines of a list, less its comments, rules and bullets."""
    for number, line in enumerate(text.split("\n"), start=1):
        if re.search(r"[^\W_]", line) and not line.lstrip().startswith(("#", "//")):
            yield number, _DECORATION.sub(" ", line)
