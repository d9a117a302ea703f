"""A table's row, and the words and numbers in it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from ..._core.counts import parse_count
from ..._core.errors import RiskError, UnreadableError, quoted
from .headings import resembles

NUMBER = re.compile(r"'?\d[\d.,\s]*([eE]\+?\d+)?")

_NOTHING = re.compile(r"[-\u2013\u2014?]*|n[/.]?a\.?|none|null|nobody|no.?one", re.IGNORECASE)
_NO = re.compile(r"n|no|0([.,]0+)?|false|nein|non|nee|n[aã]o|falsch|faux|falso|onwaar", re.I)
_TOTAL = re.compile(r"((grand|sub|game)\W?)?(totals?|sums?)\W*|\W*(totals?|averages?)\W*", re.I)


def says_nothing(cell: str) -> bool:
    """Return whether a cell is blank, or holds what people write in place of a blank."""
    return bool(_NOTHING.fullmatch(cell))


def says_no(cell: str) -> bool:
    """Return whether a cell says no, as a person or a spreadsheet writes it in our languages."""
    return bool(_NO.fullmatch(cell))


def says_total(cell: str) -> bool:
    return bool(_TOTAL.fullmatch(cell.strip()))


class Other(NamedTuple):
    """A filled cell in none of the table's own columns, at `position` in its line.

    `beside` are the columns that it adjoins. It `is_apart` if it has no heading, or if a column
    with none parts it from the table. `read_as` is the column of ours that it was judged to be.
    """

    heading: str
    text: str
    position: int
    beside: tuple[str, ...]
    is_apart: bool
    read_as: str | None = None

    def doubt(self, column: str) -> str:
        """Return the message for a cell that looks as if it belongs in `column`."""
        where = "is in a column with no heading"
        if self.heading:
            where = f"is under {quoted(self.heading)}, which is no heading that we know"
        return (
            f'{quoted(self.text)} {where}. If that column means "{column}", head it so. '
            'If not, head it "notes", or remove it.'
        )


@dataclass(frozen=True)
class Row:
    """A row's cells by column, its `place`, and its first `line` in any file.

    `ends_before` is a required column that the row is too short to reach. A row `is_typed` if it
    comes from a typed list. Its owner is certain if the name is in quotes there, or heads a column.
    """

    place: str
    line: int | None
    cells: dict[str, str]
    others: list[Other] = field(default_factory=list)
    decimal_comma: bool = False
    ends_before: str | None = None
    is_typed: bool = False
    is_owner_certain: bool = False

    def text(self, column: str) -> str:
        return self.cells.get(column, "")

    def filled(self, column: str) -> str:
        """Return the text, unless it only stands for a blank."""
        return "" if says_nothing(self.text(column)) else self.text(column)

    def read_as(self, column: str) -> list[str]:
        """Return the cells under other headings that were judged to belong in this column."""
        return [other.text for other in self.others if other.read_as == column]

    def check_whole(self) -> None:
        if self.ends_before:
            raise UnreadableError(
                f"This row ends before its {self.ends_before} cell. Is the file cut short?"
            )

    def check_not_lost(self, column: str, read: Callable[[str], object], *names: str) -> None:
        """Refuse a cell that `read` can use, under a heading that is only close to `column`."""
        if self.text(column):
            return
        for other in self.others:
            is_close = any(resembles(other.heading, name) for name in (column, *names))
            if is_close and not other.read_as and _reads(read, other.text):
                raise UnreadableError(other.doubt(column))

    def number(self, column: str) -> int:
        if not self.text(column):
            raise UnreadableError(f"The {column} cell is empty. Fill it in, or remove the row.")
        return self.number_in(self.text(column), column.replace("_", " ").capitalize())

    def number_in(self, text: str, what: str) -> int:
        """Return a whole number, however it was written: 12, 12.0, 12,00, 1,200 or 1 200."""
        text = text.lstrip("'")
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


def _reads(read: Callable[[str], object], text: str) -> bool:
    try:
        return bool(read(text))
    except RiskError:
        return False
