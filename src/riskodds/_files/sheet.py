"""The one reader and writer of tables, for positions, battle logs and results."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice, pairwise

from .._core.counts import parse_count
from .._core.errors import UnreadableError, quoted
from .._core.names import clean, fold, listing
from .._game.languages import in_english

_SEPARATORS = {"\t": "tab", ";": "semicolon", ",": "comma", "|": "bar"}
_HEADER_WITHIN = 200
_END = "\ufffe"
_TOTALS = ("total", "totals", "total:", "sum")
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


@dataclass(frozen=True)
class Row:
    """The wanted cells of a row, by column name, and the `line` it starts on."""

    line: int
    cells: dict[str, str]
    decimal_comma: bool

    def text(self, column: str) -> str:
        return self.cells.get(column, "")

    def number(self, column: str) -> int:
        """A whole number, however a spreadsheet wrote it: 12, 12.0, 12,00, 1,200 or 1 200."""
        text, what = self.text(column).lstrip("'"), column.replace("_", " ").capitalize()
        if not text:
            raise UnreadableError(f"The {column} cell is empty. Fill it in, or remove the row.")
        if grouped := re.fullmatch(r"([1-9]\d{0,2})([.,])(\d{3})", text):
            # Where the mark may be a decimal one, "1.000" could be one or a thousand.
            round_number, comma = grouped[3] == "000", grouped[2] == ","
            if (self.decimal_comma and round_number) or not (self.decimal_comma or comma):
                raise UnreadableError(
                    f"{what} {quoted(text)} could have a thousands mark or a decimal one. "
                    f"Write {grouped[1]}{grouped[3]} or {grouped[1]}."
                )
            return parse_count(grouped[1] + grouped[3], what)
        scientific = re.fullmatch(r"(\d)[.,]?(\d*)[eE]\+?(\d\d?)", text)
        if scientific and len(scientific[2]) >= (power := int(scientific[3])):  # No digit was lost.
            text = (
                f"{scientific[1]}{scientific[2][:power]}.{scientific[2][power:].rstrip('0') or 0}"
            )
        text = re.sub(r"(?<=\d)[.,](0{1,2}|0{4,})$|(?<=^0)[.,]000$", "", text)
        if re.fullmatch(r"\d{1,3}(\.\d{3})+", text):
            text = text.replace(".", "")
        return parse_count(text, what)


def has_columns(text: str, columns: Sequence[str]) -> bool:
    """Whether some row of `text` is a header with all of `columns`."""
    return _best_header(text, columns)[0] == len(columns)


def read_rows(text: str, required: Sequence[str], optional: Sequence[str] = ()) -> Iterator[Row]:
    """The rows below the header. Titles, totals, empty rows and other columns are passed over."""
    found, separator, start, header = _best_header(text, required)
    if found < len(required):
        missing = [name for name in required if fold(name) not in header]
        problem = f"line {start}: The header has no {listing(missing)} column." if found else ""
        raise UnreadableError(
            f"{problem or 'No header row was found.'} "
            f"The table needs the columns {listing(required, 'and')}."
        )
    places = {}
    for name in (*required, *optional):
        if header.count(fold(name)) > 1:
            raise UnreadableError(f"line {start}: There are two {name} columns. Keep one.")
        if fold(name) in header:
            places[name] = header.index(fold(name))
    for line, cells in _records(text, separator, skip=start):
        if _is_filler(cells) or _headings(cells) == header:
            continue
        spilt = separator == "," and _spills(cells, header)
        if spilt or any(cell.strip() for cell in cells[len(header) :]):
            raise UnreadableError(
                f"line {line}: This row has more cells than the header. "
                f"Put quotes around any cell that holds a {_SEPARATORS[separator]}."
            )
        if short := [name for name in required if places[name] >= len(cells)]:
            raise UnreadableError(
                f"line {line}: This row ends before its {short[0]} cell. Is the file cut short?"
            )
        wanted = {name: _text(cells[i]) for name, i in places.items() if i < len(cells)}
        is_total = not all(map(wanted.get, required)) and any(
            cell.casefold() in _TOTALS for cell in wanted.values()
        )
        if any(wanted.values()) and not is_total:
            yield Row(line, wanted, decimal_comma=separator == ";")


def write_rows(rows: Iterable[Iterable[object]], separator: str = ",") -> str:
    """A table whose text cells stay text in a spreadsheet."""
    out = io.StringIO()
    csv.writer(out, delimiter=separator, lineterminator="\n").writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )
    return out.getvalue()


def _text(cell: str) -> str:
    text = clean(cell.replace("\u200b", ""), "A cell")
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def _spills(cells: list[str], header: list[str]) -> bool:
    """Whether a number such as 1,200, left unquoted, has run into a column with no heading."""
    return any(
        name and not next_name and re.fullmatch(r"\d{1,3},\d{3}", f"{cell.strip()},{next_cell}")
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
            cells = next(csv.reader([content[:50_000]], delimiter=separator, skipinitialspace=True))
            header = _headings(cells)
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
