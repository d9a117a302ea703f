"""Finding the tables on a sheet. Each is a block of columns, below or beside any others."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, takewhile

from ..._core import limits
from ..._core.errors import UnreadableError, located
from ..._core.names import clean, listing
from .delimited import FORMULA, SEPARATORS
from .grid import NO_VALUE
from .headings import Rank, columns_in, meaning, places_in
from .row import NUMBER, Other, Row, says_nothing, says_total
from .sheet import Line, Sheet

_FAILED = re.compile(r"#(N/A|NAME\?|(REF|VALUE|DIV/0|NUM|NULL|SPILL)!)|Err:\d{3}")
_EVERYONE = re.compile(r"all( players)?|everyone|both", re.IGNORECASE)
_THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}(\.0+)?")
_ROWS_TO_TRUST = 3


@dataclass(frozen=True)
class Shape:
    """A kind of table. It must have its `names` and `counts` columns.

    `companion` is a second kind of table that may stand with it.
    """

    names: tuple[str, ...]
    counts: tuple[str, ...] = ()
    optional: tuple[str, ...] = ()
    companion: "Shape | None" = None

    @property
    def required(self) -> tuple[str, ...]:
        return self.names + self.counts

    def fits(self, cells: Sequence[str]) -> bool:
        """Return whether these cells are a header for this kind of table."""
        return columns_in(cells) >= set(self.required)


def read_rows(sheet: Sheet, shape: Shape) -> list[Row]:
    """Return the rows of every table of this shape or its companion, less totals and blanks.

    A table runs down from its header until another header takes any of its columns.
    """
    shapes = [shape, shape.companion] if shape.companion else [shape]
    rows: list[Row] = []
    blocks: list[_Block] = []
    every_block: list[_Block] = []
    for line in sheet.lines:
        with located(line.place):
            begun = list(_blocks_headed_by(line, shapes, sheet.separator))
            blocks = [block for block in blocks if not any(map(block.overlaps, begun))]
            _check_width(line, blocks + begun, sheet.separator)
            rows += filter(None, (block.read(line) for block in blocks))
        blocks += begun
        every_block += begun
    if not any(block.shape is shape for block in every_block):
        raise missing_columns(sheet, shape)
    if sheet.separator == ",":
        for block in every_block:
            block.check_thousands()
    return rows


def missing_columns(sheet: Sheet, shape: Shape) -> UnreadableError:
    """Return the error for a sheet with no such table, naming what its best header lacks."""
    needed = set(shape.required)
    problem = "No header row was found."
    most_present = 0
    for line in sheet.lines:
        present = needed & columns_in(line.cells)
        if most_present < len(present) < len(needed):
            missing = listing(name for name in shape.required if name not in present)
            problem = f"{line.place}: The header has no {missing} column."
            most_present = len(present)
    columns = listing(shape.required, "and")
    return UnreadableError(f"{problem} The table needs the columns {columns}.")


class _Block:
    """Where a header puts each column of one table, and what that makes of the lines below."""

    def __init__(self, header: Line, span: slice, shape: Shape, separator: str) -> None:
        self.header = header
        self.span = span
        self.shape = shape
        self.separator = separator
        self.body: list[Line] = []
        self.places: dict[str, int] = {}
        for column, places in places_in(header.cells, span).items():
            if column in shape.required + shape.optional:
                if len(places) > 1:
                    raise UnreadableError(f"There are two {column} columns. Keep one.")
                self.places[column] = places[0]
        self.first, self.last = min(self.places.values()), max(self.places.values())

    def overlaps(self, other: "_Block") -> bool:
        return self.first <= other.last and other.first <= self.last

    def read(self, line: Line) -> Row | None:
        """Return the line's row of this table, or None if that is blank, a rule or a total."""
        cells = {column: _text(line.cell(index)) for column, index in self.places.items()}
        is_blank_or_rule = not "".join(cells.values()).strip("-=: ")
        if is_blank_or_rule or self._is_total(cells, line):
            return None
        for column, cell in cells.items():
            if cell == NO_VALUE:
                raise UnreadableError(
                    f"The {column} cell is a formula with no saved value. "
                    "Open the workbook in a spreadsheet program, and save it."
                )
            if _FAILED.fullmatch(cell):
                raise UnreadableError(f"The {column} cell is a formula that failed, with {cell}.")
        self.body.append(line)
        others = list(self._others(line))
        unreached = (name for name in self.shape.required if self.places[name] >= len(line.cells))
        ends_before = next(unreached, None) if self.separator else None
        return Row(line.place, line.number, cells, others, self.separator == ";", ends_before)

    def check_thousands(self) -> None:
        """Refuse a count such as 1,200, left unquoted, that may have run into the next column."""
        counts = [self.places[name] for name in self.shape.counts]
        for index in counts:
            if index + 1 in counts or self._holds_numbers(index + 1):
                continue
            for line in self.body:
                if _THOUSANDS.fullmatch(whole := f"{line.cell(index)},{line.cell(index + 1)}"):
                    raise UnreadableError(
                        f"{line.place}: {whole} could be one number or two cells. For one, leave "
                        "out its comma. For two, put another column between them."
                    )

    def _holds_numbers(self, index: int) -> bool:
        """Return whether a column plainly holds numbers, and not the ends of larger ones."""
        cells = [line.cell(index) for line in self.body if line.cell(index)]
        if not self.header.cell(index) or not all(map(NUMBER.fullmatch, cells)):
            return False
        is_full = len(cells) == len(self.body) and len(cells) >= _ROWS_TO_TRUST
        return is_full or not all(_THOUSANDS.fullmatch(f"1,{cell}") for cell in cells)

    def _others(self, line: Line) -> Iterator[Other]:
        """Yield the line's filled cells that are in none of the table's own columns."""
        for index in range(len(line.cells))[self.span]:
            if index not in self.places.values() and line.cell(index):
                beside = tuple(
                    name for name, place in self.places.items() if abs(place - index) == 1
                )
                yield Other(
                    heading=_text(self.header.cell(index)),
                    text=_text(line.cell(index)),
                    position=index,
                    beside=beside,
                    is_apart=index not in self._attached,
                )

    @cached_property
    def _attached(self) -> set[int]:
        """The headed columns that no column without a heading parts from the table's own."""
        headed = range(len(self.header.cells))
        attached = {index for index in headed[self.first : self.last] if self.header.cell(index)}
        attached.update(takewhile(self.header.cell, headed[self.last :]))
        attached.update(takewhile(self.header.cell, reversed(headed[: self.first])))
        return attached

    def _is_total(self, cells: dict[str, str], line: Line) -> bool:
        """Return whether a row is a total.

        A player may be called Total, so a total must also name nobody or be unfinished.
        """
        required = [cells[column] for column in self.shape.required]
        if not all(required) and any(map(says_total, required)):
            return True
        names = [cells[column] for column in self.shape.names]
        return any(map(says_total, line.cells)) and all(
            says_total(name) or says_nothing(name) or _EVERYONE.fullmatch(name) for name in names
        )


def _blocks_headed_by(line: Line, shapes: Sequence[Shape], separator: str) -> Iterator[_Block]:
    """Yield the tables that `line` heads. It is cut wherever both parts are whole headers."""
    cells = line.cells[: limits.SHEET_COLUMNS]

    def shape_of(part: list[str]) -> Shape | None:
        return next((shape for shape in shapes if shape.fits(part)), None)

    if not shape_of(cells) or _has_count_inside(cells):
        return
    cuts = [0]
    for index, cell in enumerate(cells):
        before, after = cells[cuts[-1] : index], cells[index:]
        if _may_begin(cell, shapes) and shape_of(before) and shape_of(after):
            cuts.append(index)
    for start, stop in pairwise([*cuts, limits.SHEET_COLUMNS]):
        if shape := shape_of(cells[start:stop]):
            yield _Block(line, slice(start, stop), shape, separator)


def _may_begin(cell: str, shapes: Sequence[Shape]) -> bool:
    """Return whether a table may begin at `cell`: a gap, or a plain heading for names."""
    if heading := meaning(cell):
        heads_names = any(heading.column in shape.names for shape in shapes)
        return heads_names and heading.rank < Rank.LOOSE
    return not cell.strip()


def _has_count_inside(cells: list[str]) -> bool:
    """Return whether a number stands among the headings, as in the row "Player 1, 5, cards"."""
    headed = [index for index, cell in enumerate(cells) if meaning(cell)]
    return any(map(NUMBER.fullmatch, cells[headed[0] : headed[-1]]))


def _check_width(line: Line, blocks: list[_Block], separator: str) -> None:
    """Refuse a row with cells past the end of its header, as an unquoted separator gives."""
    width = max((len(block.header.cells) for block in blocks), default=len(line.cells))
    if separator and "".join(line.cells[width:]).strip():
        raise UnreadableError(
            "This row has more cells than the header. "
            f"Put quotes around any cell that holds a {SEPARATORS[separator]}."
        )


def _text(cell: str) -> str:
    """Return a cell's clean text, without any apostrophe that keeps it from being a formula."""
    text = clean(cell.replace("\u200b", ""), "A cell")
    return text[1:] if text.startswith("'") and FORMULA.match(text) else text
