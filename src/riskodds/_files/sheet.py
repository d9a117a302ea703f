"""The one reader and writer of tables, for positions, battle logs and results."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice, pairwise

from .._board.languages import in_english
from .._core.errors import UnreadableError, located, quoted, warn
from .._core.names import clean, fold, listing
from . import doubts
from .row import Row

NO_VALUE = "#NO VALUE"
"""Stands for a formula that was saved without its result."""

_SEPARATORS = {"\t": "tab", ";": "semicolon", ",": "comma", "|": "bar"}
_HEADER_WITHIN = 200
_END = "\ufffe"
_FAILED = re.compile(r"#(N/A|NAME\?|(REF|VALUE|DIV/0|NUM|NULL|SPILL)!)|Err:\d{3}")
_SYNONYMS = {
    "territories": "territory",
    "country": "territory",
    "player": "owner",
    "troops": "armies",
    "army": "armies",
    "modifier": "modifiers",
}
# A spreadsheet runs a cell that starts with one of these signs, unless an apostrophe leads.
_FORMULA = re.compile(r"'*[=+\-@]")


class SheetText(str):
    """A workbook's sheet as a table, with a line for each of its rows."""


class GivenText(str):
    """A program's own rows as a table. They are on no line of a file, so each has its place."""

    places: Sequence[str]


def place_in(text: str, line: int) -> str:
    """What the author of a table calls one of its lines."""
    if isinstance(text, GivenText):
        return text.places[line - 1]
    return f"{'row' if isinstance(text, SheetText) else 'line'} {line}"


def has_columns(text: str, columns: Sequence[str]) -> bool:
    """Whether some row of `text` is a header with all of `columns`."""
    return _best_header(text, columns)[0] == len(columns)


def header_of(text: str, columns: Sequence[str]) -> tuple[int, int]:
    """How many of `columns` the likeliest header has, and its line."""
    found, _, line, _ = _best_header(text, columns)
    return found, line


def read_rows(
    text: str, required: Sequence[str], optional: Sequence[str], *, numbers: Sequence[str]
) -> Iterator[Row]:
    """The rows below the header. Titles, totals, empty rows and other columns are passed over.

    `numbers` are the required columns that hold counts. The rest of them hold names.
    """
    table = _Table(text, required, optional, numbers)
    body = []
    for line, cells in _records(text, table.separator, skip=table.start):
        if _is_filler(cells) or _headings(cells) == table.header:
            continue
        with located(table.place(line)):
            table.check_quotes(line, cells)
            row = table.row(line, cells)
        if row:
            body.append((line, cells))
            yield row
    table.doubt_headings(body)
    table.doubt_commas(body)


class _Table:
    """Where a table's header puts each column, and what that makes of the rows below."""

    def __init__(
        self, text: str, required: Sequence[str], optional: Sequence[str], numbers: Sequence[str]
    ) -> None:
        self.text, self.lines = text, text.split("\n")
        self.required, self.optional, self.numbers = required, optional, numbers
        found, self.separator, self.start, self.header = _best_header(text, required)
        if found < len(required):
            missing = listing(name for name in required if fold(name) not in self.header)
            problem = f"{self.place(self.start)}: The header has no {missing} column."
            raise UnreadableError(
                f"{problem if found else 'No header row was found.'} "
                f"The table needs the columns {listing(required, 'and')}."
            )
        self.places = {}
        for name in (*required, *optional):
            if self.header.count(fold(name)) > 1:
                raise UnreadableError(
                    f"{self.place(self.start)}: There are two {name} columns. Keep one."
                )
            if fold(name) in self.header:
                self.places[name] = self.header.index(fold(name))

    def place(self, line: int) -> str:
        return place_in(self.text, line)

    def row(self, line: int, cells: list[str]) -> Row | None:
        """The row, unless it is a total or has nothing that is wanted."""
        spilt = self.separator == "," and _spills(cells, self.header)
        if spilt or any(cell.strip() for cell in cells[len(self.header) :]):
            raise UnreadableError(
                "This row has more cells than the header. "
                f"Put quotes around any cell that holds a {_SEPARATORS[self.separator]}."
            )
        if short := [name for name in self.required if self.places[name] >= len(cells)]:
            raise UnreadableError(
                f"This row ends before its {short[0]} cell. Is the file cut short?"
            )
        wanted = {name: _text(cells[i]) for name, i in self.places.items() if i < len(cells)}
        names = [wanted[name] for name in self.required if name not in self.numbers]
        unfinished = not all(map(wanted.get, self.required))
        if (
            not any(wanted.values())
            or doubts.is_total(names, cells)
            or (unfinished and any(map(doubts.says_total, wanted.values())))
        ):
            return None
        for name, cell in wanted.items():
            if cell == NO_VALUE:
                raise UnreadableError(
                    f"The {name} cell is a formula with no saved value. "
                    "Open the workbook in a spreadsheet program, and save it."
                )
            if name in self.required and _FAILED.fullmatch(cell):
                raise UnreadableError(f"The {name} cell is a formula that failed, with {cell}.")
        in_file = None if isinstance(self.text, GivenText) else line
        return Row(in_file, self.place(line), wanted, decimal_comma=self.separator == ";")

    def check_quotes(self, line: int, cells: list[str]) -> None:
        """A stray quote runs on to the next one, and makes one cell of the rows between."""
        last = line + "".join(cells).count("\n")
        numbers = [self.places[name] for name in self.numbers]
        if last == line or not doubts.swallows_rows(
            cells, self.separator, numbers, len(self.header)
        ):
            return
        cause = f"A quote opens here and runs on to line {last}, so the rows between are one cell."
        lines = (f"{text.rstrip()}\n" for text in self.lines[line - 1 : last])
        try:
            next(csv.reader(lines, delimiter=self.separator, skipinitialspace=True, strict=True))
        except csv.Error:
            raise UnreadableError(f"{cause} Close the quote, or remove it.") from None
        # The quotes are in good order, so it may be a note that quotes a row.
        warn(f"{cause} If they are not a note, close the quote or remove it.")

    def doubt_headings(self, body: list[tuple[int, list[str]]]) -> None:
        """Warn of a column with something in it, whose heading is close to an optional one.

        A modifier with a column of its own would be lost in the same way.
        """
        missing = [name for name in self.optional if name not in self.places]
        for index, heading in enumerate(_cells(self.lines[self.start - 1], self.separator)):
            if index in self.places.values() or _is_filler(cells := _column(body, index)):
                continue
            mends = [
                f'If it holds the {name}, head it "{name}".'
                for name in missing
                if doubts.resembles(heading, name)
            ]
            if word := doubts.modifier_in(heading, cells):
                mends = [f'Where it applies, write {word} in a column headed "modifiers".']
            for mend in mends:
                with located(self.place(self.start)):
                    warn(f"The column {quoted(heading.strip())} is passed over. {mend}")

    def doubt_commas(self, body: list[tuple[int, list[str]]]) -> None:
        """Warn of a count such as 1,200, left unquoted, that may have run into a note."""
        counts = {self.places[name] for name in self.numbers}
        for name in self.numbers if self.separator == "," else ():
            index = self.places[name]
            ends = _column(body, index + 1)
            if index + 1 in counts or doubts.holds_numbers(ends):
                continue
            for (line, cells), end in zip(body, ends, strict=True):
                if (whole := doubts.split_number(cells[index], end)) and (
                    whole in self.lines[line - 1]
                ):
                    with located(self.place(line)):
                        warn(
                            f"{whole} is read as two cells, which makes the {name} "
                            f"{cells[index]}. If it is one number, leave out its comma."
                        )
                    break


def write_rows(rows: Iterable[Iterable[object]], separator: str = ",") -> str:
    """A table whose text cells stay text in a spreadsheet."""
    out = io.StringIO()
    csv.writer(out, delimiter=separator, lineterminator="\n").writerows(
        map(_written, row) for row in rows
    )
    return out.getvalue()


def _written(cell: object) -> object:
    if isinstance(cell, bool):
        return str(cell).lower()
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def _text(cell: str) -> str:
    text = clean(cell.replace("\u200b", ""), "A cell")
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def _cells(line: str, separator: str) -> list[str]:
    return next(csv.reader([line[:50_000]], delimiter=separator, skipinitialspace=True))


def _column(body: list[tuple[int, list[str]]], index: int) -> list[str]:
    return [cells[index] if index < len(cells) else "" for _, cells in body]


def _spills(cells: list[str], header: list[str]) -> bool:
    """Whether a number such as 1,200, left unquoted, has run into a column with no heading."""
    return any(
        name and not next_name and doubts.split_number(cell, next_cell)
        for (name, cell), (next_name, next_cell) in pairwise(zip(header, cells, strict=False))
    )


def _is_filler(cells: list[str]) -> bool:
    """An empty row, or the rule under a typed header."""
    return not "".join(cells).strip(" \t\xa0-=:")


def _headings(cells: list[str]) -> list[str]:
    keys = [fold(cell[:100]) for cell in cells]
    # A word stands for a column only if no plainer one does: "colour" gives way to "Spieler".
    for synonyms in (_SYNONYMS, in_english("heading"), {"colour": "owner"}):
        meant = [fold(synonyms[key]) if key in synonyms else key for key in keys]
        present = set(keys)
        keys = [key if word in present else word for key, word in zip(keys, meant, strict=True)]
    return keys


def _best_header(text: str, required: Sequence[str]) -> tuple[int, str, int, list[str]]:
    """How many required columns the likeliest header has, its separator, line and headings."""
    best: tuple[int, str, int, list[str]] = (0, ",", 0, [])
    wanted = set(map(fold, required))
    # Each line is tried alone, so that a stray quote in a title cannot swallow the header.
    for line, content in enumerate(islice(io.StringIO(text), _HEADER_WITHIN), start=1):
        for separator in _SEPARATORS:
            header = _headings(_cells(content, separator))
            if (found := len(wanted.intersection(header))) > best[0]:
                best = found, separator, line, header
    return best


def _records(text: str, separator: str, skip: int) -> Iterator[tuple[int, list[str]]]:
    # The reader would take a quote left open to the end of the file, in silence. A last line of
    # our own shows whether it did. (Strict reading would refuse a space after a closing quote.)
    lines = chain(islice(io.StringIO(text), skip, None), [_END])
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = skip + 1
    with suppress(csv.Error):
        for cells in reader:
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                break
            yield line, cells
            line = skip + reader.line_num + 1
    raise UnreadableError(f"line {line}: A quoted cell is never closed, or is far too long.")
