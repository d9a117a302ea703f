"""Excel and OpenDocument workbooks, from which one sheet is taken as a table's text."""

import io
import zipfile
from collections.abc import Iterable, Sequence

from ..._core import limits
from ..._core.errors import RiskError, UnreadableError, quoted, warn
from ..._core.names import listing
from ..sheet import SheetText, header_of
from .grid import Grid


def table_in(data: bytes, tables: Sequence[Sequence[str]]) -> tuple[Grid, SheetText]:
    """The sheet with the columns of the first of `tables` that any has, or else the nearest."""
    sheets = sorted(((grid, grid.text()) for grid in _grids(data)), key=lambda s: s[0].hidden)
    nearest, most = None, 1
    for columns in tables:
        whole = []
        for grid, text in sheets:
            found, row = header_of(text, columns)
            if found == len(columns) and grid.last_row > row:
                whole.append((grid, text))
            elif found > most:
                nearest, most = (grid, text), found
        if whole:
            if others := [quoted(grid.name) for grid, _ in whole[1:] if not grid.hidden]:
                warn(
                    f"The sheet {quoted(whole[0][0].name)} is read, and not {listing(others)}. "
                    "To read another, move it to the front."
                )
            return whole[0]
    if not nearest:
        names = listing((quoted(grid.name) for grid, _ in sheets), "and")
        raise UnreadableError(
            f"No sheet has a header with the columns {listing(tables[0], 'and')}. "
            f"The workbook has {names or 'no sheets'}."
        )
    return nearest


def _within_limit(grids: Iterable[Grid]) -> list[Grid]:
    """A few bytes can repeat a cell a million times, and do so on every sheet."""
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
