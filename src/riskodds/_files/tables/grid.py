"""Gathering the cells of a workbook or a data frame, within the limits."""

from collections import defaultdict
from dataclasses import dataclass, field

from ..._core import limits
from ..._core.errors import UnreadableError
from .sheet import Line, Sheet

NO_VALUE = "#NO VALUE"
"""Stands for a formula that was saved without its result."""


@dataclass
class Grid:
    """Rows and columns count from 1.

    `last_row` has a value, though it may be past the limit. `size` is roughly that of the text.
    """

    name: str
    hidden: bool = False
    last_row: int = 0
    size: int = 0
    _rows: defaultdict[int, dict[int, str]] = field(default_factory=lambda: defaultdict(dict))
    _merged: list[tuple[range, int, str]] = field(default_factory=list)

    def put(self, value: object, row: int, column: int, down: int = 1, across: int = 1) -> None:
        """Set a cell, and as many of its repeats as are inside the limits."""
        if not (text := _shown(value)):
            return
        self.last_row = max(self.last_row, row + down - 1)
        columns = range(column, min(column + across, limits.SHEET_COLUMNS + 1))
        for index in range(row, min(row + down, limits.SHEET_ROWS + 1)):
            if self.size > limits.FILE_BYTES:
                return
            self.size += (len(text) + 1) * len(columns)
            self._rows[index].update(dict.fromkeys(columns, text))

    def merge(self, row: int, column: int, last_row: int) -> None:
        """Merge a cell that has been put with those below it."""
        if text := self._rows.get(row, {}).get(column):
            below = range(row + 1, min(last_row, limits.SHEET_ROWS) + 1)
            self.size += (len(text) + 1) * len(below)
            if self.size <= limits.FILE_BYTES:
                self._merged.append((below, column, text))

    def check_whole(self) -> None:
        """Only the sheet that is read must be inside the limits."""
        if self.last_row > limits.SHEET_ROWS:
            raise UnreadableError(f"It is past the limit of {limits.SHEET_ROWS:,} rows.")
        if self.size > limits.FILE_BYTES:
            raise UnreadableError(f"It is past the limit of {limits.FILE_BYTES // 2**20} MB.")

    def sheet(self) -> Sheet:
        """Return the grid as a sheet.

        A cell merged down stands in each row that has anything else.
        """
        for below, column, text in self._merged:
            for row in filter(self._rows.__contains__, below):
                self._rows[row][column] = text
        lines = []
        for row in range(1, max(self._rows, default=0) + 1):
            filled = self._rows.get(row, {})
            cells = [filled.get(column, "") for column in range(1, max(filled, default=0) + 1)]
            lines.append(Line(f"row {row}", row, cells))
        return Sheet(lines)


def _shown(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # A spreadsheet's own precision, which hides a sum's rounding.
    return "" if value is None else " ".join(str(value).split())
