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
_TOTAL = re.compile(r"((grand|sub|game)\W?)?(totals?|sums?)\W*|\W*(totals?|averages?)\W*", re.I)


def says_nothing(cell: str) -> bool:
    """Whether a cell is blank, or holds what people write in place of a blank."""
    return bool(_NOTHING.fullmatch(cell))


def says_total(cell: str) -> bool:
    return bool(_TOTAL.fullmatch(cell.strip()))


class Other(NamedTuple):
    """A filled cell in none of the table's own columns. `beside` are those that it adjoins."""

    heading: str
    text: str
    beside: tuple[str, ...] = ()


@dataclass(frozen=True)
class Row:
    """A row's cells by column, its `place`, and its first `line` in any file.

    `ends_before` is a required column that the row is too short to reach.
    """

    place: str
    line: int | None
    cells: dict[str, str]
    others: list[Other] = field(default_factory=list)
    decimal_comma: bool = False
    ends_before: str | None = None

    def text(self, column: str) -> str:
        return self.cells.get(column, "")

    def filled(self, column: str) -> str:
        """The text, unless it only stands for a blank."""
        return "" if says_nothing(self.text(column)) else self.text(column)

    def check_whole(self) -> None:
        if self.ends_before:
            raise UnreadableError(
                f"This row ends before its {self.ends_before} cell. Is the file cut short?"
            )

    def check_not_lost(self, column: str, read: Callable[[str], object], *names: str) -> None:
        """Refuse a cell that `read` can use, under a heading that is only close to `column`."""
        for heading, text, _ in () if self.text(column) else self.others:
            if any(resembles(heading, name) for name in (column, *names)) and _reads(read, text):
                raise UnreadableError(
                    f"{quoted(text)} is under {quoted(heading)}, which is no heading that we know. "
                    f'If that column means "{column}", head it so. If not, rename or remove it.'
                )

    def number(self, column: str) -> int:
        if not self.text(column):
            raise UnreadableError(f"The {column} cell is empty. Fill it in, or remove the row.")
        return self.number_in(self.text(column), column.replace("_", " ").capitalize())

    def number_in(self, text: str, what: str) -> int:
        """A whole number, however a spreadsheet wrote it: 12, 12.0, 12,00, 1,200 or 1 200."""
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
