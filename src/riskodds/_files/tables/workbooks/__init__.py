"""Excel and OpenDocument workbooks.

python-calamine reads both, but lays out a whole sheet before any limit can be checked: a file of
5 KB took it 2.5 GB. It also reads a failed formula as a blank.
"""

import io
import zipfile
from collections.abc import Iterable, Sequence

from ...._core import limits
from ...._core.errors import RiskError, UnreadableError, quoted, warn
from ...._core.names import listing
from ..blocks import Shape
from ..grid import Grid
from ..headings import columns_in
from ..sheet import Line, Sheet


def best_sheet(data: bytes, shapes: Sequence[Shape]) -> tuple[Grid, Sheet]:
    """Return the sheet with a table of the first of `shapes` that any has, or else the nearest.

    A table that goes with that shape, on a sheet of its own, is added to the end.
    """
    grids = sorted(_grids(data), key=lambda grid: grid.hidden)
    sheets = [(grid, grid.sheet()) for grid in grids if grid.last_row]
    if not sheets:
        raise UnreadableError("The workbook is empty.")
    for shape in shapes:
        if found := [(grid, sheet) for grid, sheet in sheets if _table_on(sheet, shape)]:
            break
    else:
        return max(sheets, key=lambda pair: _most_headings(pair[1]))
    chosen, cells = found[0]
    if others := [quoted(grid.name) for grid, _ in found[1:] if not grid.hidden]:
        warn(
            f"The sheet {quoted(chosen.name)} is read, and not {listing(others)}. "
            "To read another, move it to the front."
        )
    for grid, sheet in sheets:
        if shape.companion and not grid.hidden and not _table_on(sheet, shape):
            for place, number, more in _table_on(sheet, shape.companion):
                cells.lines.append(Line(f"{place} of {quoted(grid.name)}", number, more))
    return chosen, cells


def _table_on(sheet: Sheet, shape: Shape) -> list[Line]:
    """Return the lines from a header of this shape down, if it has any below it."""
    headers = (index for index, line in enumerate(sheet.lines[:-1]) if shape.fits(line.cells))
    return sheet.lines[next(headers, len(sheet.lines)) :]


def _most_headings(sheet: Sheet) -> int:
    return max((len(columns_in(line.cells)) for line in sheet.lines), default=0)


def _within_limit(grids: Iterable[Grid]) -> list[Grid]:
    """Return the sheets as a list. Raises `UnreadableError` if together they are too large.

    A few bytes can repeat a cell a million times, and do so on every sheet.
    """
    kept, size = [], 0
    for grid in grids:
        kept.append(grid)
        size += min(grid.size, limits.FILE_BYTES) + min(grid.last_row, limits.SHEET_ROWS)
        if size > 2 * limits.FILE_BYTES:
            raise UnreadableError(
                f"Its sheets' text is past the limit of {2 * limits.FILE_BYTES // 2**20} MB. "
                "Save the one sheet as CSV, and give that."
            )
    return kept


def _grids(data: bytes) -> list[Grid]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > limits.WORKBOOK_BYTES:
                raise UnreadableError(
                    f"Unpacked, it is past the limit of {limits.WORKBOOK_BYTES // 2**20} MB. "
                    "Save the one sheet as CSV, and give that."
                )
            if archive.testzip():  # This also finds a part that is larger than it says.
                raise zipfile.BadZipFile
            if "content.xml" in archive.namelist():
                from .ods import grids_in_ods

                return _within_limit(grids_in_ods(archive))
            if any(name.endswith("workbook.xml") for name in archive.namelist()):
                from .xlsx import grids_in_xlsx

                return _within_limit(grids_in_xlsx(data))
    except (RiskError, ImportError):
        raise
    except Exception:  # Zip, XML and openpyxl raise nearly anything for a damaged file.
        raise UnreadableError(
            "This is a workbook or an archive, but it is damaged, cut short or has a password."
        ) from None
    raise UnreadableError(
        "This is an archive, and not an .xlsx or .ods workbook. Unpack it, or save it as CSV."
    )
