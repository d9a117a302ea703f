"""Laying text out for a terminal or a pipe. The marks around the names of places end here."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from .._core.places import unmarked

MOST_ROWS = 60

Lines = Iterator[str]
Rows = Iterator[Sequence[object]]

_TONES = {"won": 32, "lost": 31, "stopped": 33, "faint": 2, "strong": 1}
"""Terminal codes for green, red, yellow, dim and bold. Reports do without the command's Click."""


class Style(NamedTuple):
    """How to show a result. `stages` are the indices of those whose full tables are wanted."""

    colour: bool = False
    width: int = 100
    every_row: bool = False
    """Whether a long table is shown in full, as it is in a pipe."""
    lesser_rows: bool = False
    """Whether to list goals and threats that hardly matter."""
    stages: tuple[int, ...] = ()

    @property
    def most_rows(self) -> int | None:
        return None if self.every_row else MOST_ROWS

    def paint(self, text: str, tone: str) -> str:
        """Return `text` with a terminal's codes for a tone, such as green for "won".

        Reports colour all their text through this, so that a pipe, with `colour` off, gets it
        plain.
        """
        if not self.colour or not text:
            return text
        return f"\x1b[{_TONES[tone]}m{text}\x1b[0m"

    def wrap(self, text: str, indent: str = "") -> list[str]:
        """Return a report's sentence as indented lines that fit the terminal. No word is split.

        The hidden marks around the names of places are removed, since only the page needs them.
        """
        text = unmarked(text)
        if len(indent + text) <= self.width:
            return [indent + text]
        from textwrap import wrap

        return wrap(
            text,
            self.width,
            initial_indent=indent,
            subsequent_indent=indent,
            break_on_hyphens=False,
            break_long_words=False,
        )

    def heading(self, text: str) -> list[str]:
        return [self.paint(line, "strong") for line in self.wrap(text)]

    def note(self, text: str, indent: str = "") -> list[str]:
        return [self.paint(line, "faint") for line in self.wrap(text, indent)]

    def caution(self, text: str) -> list[str]:
        """Return a report's warning as indented yellow lines, or no lines if it is empty."""
        if not text:
            return []
        return [self.paint(line, "stopped") for line in self.wrap(text, "  ")]

    def table(self, rows: Iterable[Sequence[object]], align: str, indent: str = "  ") -> list[str]:
        """Return a report's table as lines for a terminal, with its columns lined up.

        The first row is the header, and is faint. `align` has a character for each column: "<" for
        left, or ">" for right.
        """
        cells = [[unmarked(str(cell)) for cell in row] for row in rows]
        widths = [max(map(cell_width, column)) for column in zip(*cells, strict=True)]

        def padded(cell: str, side: str, width: int) -> str:
            gap = " " * (width - cell_width(cell))
            return cell + gap if side == "<" else gap + cell

        header, *lines = (indent + "  ".join(map(padded, row, align, widths)) for row in cells)
        return [self.paint(header.rstrip(), "faint"), *lines]


def cell_width(text: str) -> int:
    """Return how many columns of a terminal `text` takes, so that tables can be lined up.

    `len` would be wrong: colour codes take none, and some letters, such as Chinese ones, take two.
    """
    if "\x1b" in text:
        text = re.sub(r"\x1b\[\d+m", "", text)
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def records(items: Iterable[Mapping[str, object]], *columns: str) -> Rows:
    """Yield a header, and then a row of values for each item, for CSV or a data frame.

    [{"a": 1, "b": 2}] gives ("a", "b") and then [1, 2]. By default the first item's keys are the
    columns. A key that an item lacks gives None.
    """
    listed = list(items)
    header = columns or tuple(listed[0])
    yield header
    for item in listed:
        yield [item.get(column) for column in header]
