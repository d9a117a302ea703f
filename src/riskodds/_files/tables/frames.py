"""Data frames and rows of dicts, taken as a sheet so that they are read as files are."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeAlias

from ..._core import limits
from ..._core.errors import RiskError, quoted
from .grid import Grid
from .sheet import Line, Sheet

if TYPE_CHECKING:
    from pandas import DataFrame

Table: TypeAlias = "DataFrame | Iterable[Mapping[str, Any]]"

_MISSING = {"None", "nan", "<NA>", "NaT"}
"""Told by their text, which needs no pandas. Its NA also refuses to be compared."""


def is_table(given: object) -> bool:
    """Return whether this is the rows themselves, and not the name of a file."""
    return isinstance(given, Iterable) and not isinstance(given, str | bytes)


def sheet_of(table: Any, columns: Sequence[str], unit: str = "row") -> Sheet:
    """Return the cells of a `Table`.

    A frame's rows go by their index, and dicts are counted as `unit`.
    """
    rows: list[Sequence[object]]
    if hasattr(table, "itertuples"):
        table = table.head(limits.SHEET_ROWS)
        places = [f"index {quoted(label)}" for label in table.index]
        # A column such as "territory" may have been made the index.
        if named := [name for name in table.index.names if name and name not in table.columns]:
            table = table.reset_index(named)
        rows = [table.columns, *table.itertuples(index=False, name=None)]
    else:
        dicts = list(islice(table, limits.SHEET_ROWS))
        places = [f"{unit} {number}" for number in range(1, len(dicts) + 1)]
        for place, row in zip(places, dicts, strict=True):
            if not isinstance(row, Mapping):
                raise RiskError(
                    f"A row is a dict of {', '.join(columns)}, not {quoted(row)}.", place=(place,)
                )
        header = list(dict.fromkeys(key for row in dicts for key in row) or columns)
        rows = [
            header,
            *([row.get(key) for key in header[: limits.SHEET_COLUMNS]] for row in dicts),
        ]
    grid = Grid("")
    for number, cells in enumerate(rows, start=1):
        for column, cell in enumerate(cells, start=1):
            grid.put(_plain(cell), number, column)
    grid.check_whole()
    lines = zip(["The header", *places], grid.sheet().lines, strict=False)
    return Sheet([Line(place, None, line.cells) for place, line in lines])


def _plain(cell: object) -> object:
    """Return a cell as a spreadsheet would hold it. A list is of modifiers, or of cards."""
    if isinstance(cell, str):
        return cell
    if isinstance(cell, Iterable) and getattr(cell, "ndim", None) != 0:
        return ", ".join(map(str, cell))
    return None if str(cell) in _MISSING else cell
