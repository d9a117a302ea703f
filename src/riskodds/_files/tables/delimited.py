"""CSV and its like, read and written."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from ..._core import limits
from ..._core.errors import UnreadableError
from .headings import columns_in
from .sheet import Line, Sheet

SEPARATORS = {"\t": "tab", ";": "semicolon", ",": "comma", "|": "bar"}
FORMULA = re.compile(r"'*[=+\-@]")
"""A spreadsheet runs a cell that starts with one of these signs, unless an apostrophe leads."""

HEADER_WITHIN = 200
_LONGEST_HEADER = 50_000
_END = "\ufffe"


class Header(NamedTuple):
    """The line that is most like a header, and the separator that makes it so."""

    number: int
    separator: str
    cells: list[str]


def header_in(text: str) -> Header:
    """Return the text's header.

    Each line is tried alone, so that a stray quote in a title cannot swallow the header.
    """
    readings = (
        Header(number, separator, _cells(line, separator))
        for number, line in enumerate(islice(io.StringIO(text), HEADER_WITHIN), start=1)
        for separator in SEPARATORS
    )
    return max(readings, key=_likeness)


def sheet_in(text: str) -> Sheet:
    """Return the cells of a table's text."""
    first, separator, _ = header_in(text)
    lines = text.split("\n")
    titles = enumerate((_cells(line, separator) for line in lines[: first - 1]), start=1)
    records = chain(titles, _records(lines, separator, first))
    filled = (Line(f"line {number}", number, cells) for number, cells in records if any(cells))
    kept = list(islice(filled, limits.SHEET_ROWS + 1))
    if len(kept) > limits.SHEET_ROWS:
        raise UnreadableError(f"It is past the limit of {limits.SHEET_ROWS:,} rows.")
    return Sheet(kept, separator)


def write_rows(rows: Iterable[Iterable[object]], separator: str = ",") -> str:
    """Return a table whose text cells stay text in a spreadsheet."""
    out = io.StringIO()
    csv.writer(out, delimiter=separator, lineterminator="\n").writerows(
        map(_written, row) for row in rows
    )
    return out.getvalue()


def _written(cell: object) -> object:
    if isinstance(cell, bool):
        return str(cell).lower()
    return f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell


def _likeness(header: Header) -> tuple[int, int]:
    """Return how like a header a line is.

    The most headings win, and then the most cells, which serves a table with no header.
    """
    width = sum(bool(cell.strip()) for cell in header.cells)
    return len(columns_in(header.cells)) if width > 1 else 0, width


def _cells(line: str, separator: str) -> list[str]:
    return next(csv.reader([line[:_LONGEST_HEADER]], delimiter=separator, skipinitialspace=True))


def _records(lines: list[str], separator: str, first: int) -> Iterator[tuple[int, list[str]]]:
    """Yield each record from line `first` on, with the line that it starts on."""
    # The reader would take a quote left open to the end of the file, in silence. A last line of
    # our own shows whether it did. (Strict reading would refuse a space after a closing quote.)
    source = chain((f"{line}\n" for line in lines[first - 1 :]), [_END])
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True)
    start = first
    with suppress(csv.Error):
        for cells in reader:
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                break
            end = first + reader.line_num - 1
            if end > start and _are_rows(lines[start - 1 : end], separator):
                raise UnreadableError(
                    f"line {start}: A quote opens here and runs on to line {end}, so the rows "
                    "between are one cell. Close the quote, or remove it."
                )
            yield start, cells
            start = end + 1
    raise UnreadableError(f"line {start}: A quoted cell is never closed, or is far too long.")


def _are_rows(lines: list[str], separator: str) -> bool:
    """Return whether a record's lines are rows, each with a count or a blank, and not a note."""
    count_or_blank = re.compile(r'[ "]*(\d[\d., ]*)?[ "]*')
    split = [line.rstrip(f" {separator}").split(separator) for line in lines]
    with_counts = sum(any(map(count_or_blank.fullmatch, cells[2:])) for cells in split)
    return with_counts > 1
