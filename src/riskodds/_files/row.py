"""A table's row, and the numbers in it."""

import re
from dataclasses import dataclass

from .._core.counts import parse_count
from .._core.errors import UnreadableError, quoted


@dataclass(frozen=True)
class Row:
    """The wanted cells of a row, by column name, its `place`, and its first `line` in any file."""

    line: int | None
    place: str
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
