"""Excel workbooks, through openpyxl."""

import io
import warnings
from collections.abc import Iterator
from contextlib import closing
from typing import IO, Any

from defusedxml.ElementTree import iterparse
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import coordinate_to_tuple, range_boundaries

from ...._core import limits
from ..grid import NO_VALUE, Grid

_EXCEL_ROWS = 2**20


def grids_in_xlsx(data: bytes) -> Iterator[Grid]:
    # It warns of styles and extensions that it would lose on saving, which we never do.
    warnings.filterwarnings("ignore", category=UserWarning, module=r"openpyxl\.")
    # Unless read-only, it makes an object for every cell of a merged range, however vast.
    reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    reader.read()
    parts = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
    with closing(reader.wb):
        for sheet in reader.wb.worksheets:
            grid = _grid(sheet)
            with reader.archive.open(parts[sheet.title]) as source:
                _add_merges_and_formulas(grid, source)
            yield grid


def _grid(sheet: Any) -> Grid:
    grid = Grid(sheet.title, hidden=sheet.sheet_state != "visible")
    sheet.reset_dimensions()  # Some programs state them wrongly.
    for row, values in enumerate(sheet.iter_rows(values_only=True), start=1):
        for column, value in enumerate(values[: limits.SHEET_COLUMNS], start=1):
            grid.put(value, row, column)
        if grid.last_row > limits.SHEET_ROWS or row > _EXCEL_ROWS:
            break
    return grid


def _add_merges_and_formulas(grid: Grid, source: IO[bytes]) -> None:
    """Add the merged cells, and the formulas that have no value.

    A read-only sheet tells of neither.
    """
    for _, element in iterparse(source):
        match element.tag.rpartition("}")[2]:
            case "mergeCell":
                left, top, _, bottom = range_boundaries(element.get("ref"))
                grid.merge(top or 1, left or 1, bottom or 1)
            case "c" if _lacks_value(element):
                grid.put(NO_VALUE, *coordinate_to_tuple(element.get("r")))
            case "row":
                element.clear()


def _lacks_value(cell: Any) -> bool:
    """Return whether a cell is a formula that was never worked out.

    A formula that gave "" is marked as text.
    """
    has_formula = len(cell) and cell[0].tag.endswith("}f") and "r" in cell.attrib
    return bool(has_formula) and not cell.findtext("{*}v") and cell.get("t") != "str"
