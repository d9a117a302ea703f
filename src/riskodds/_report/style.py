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
        """Return `text` in the colour of this tone, if colour is wanted."""
        if not self.colour or not text:
            return text
        return f"\x1b[{_TONES[tone]}m{text}\x1b[0m"

    def wrap(self, text: str, indent: str = "") -> list[str]:
        """Return `text` as indented lines that fit the width. No word is ever split."""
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
        """Return the lines of a caution, or no lines if it is empty."""
        if not text:
            return []
        return [self.paint(line, "stopped") for line in self.wrap(text, "  ")]

    def table(self, rows: Iterable[Sequence[object]], align: str, indent: str = "  ") -> list[str]:
        """Return the rows in columns, the first as a header. `align` has "<" or ">" for each."""
        cells = [[unmarked(str(cell)) for cell in row] for row in rows]
        widths = [max(map(cell_width, column)) for column in zip(*cells, strict=True)]

        def padded(cell: str, side: str, width: int) -> str:
            gap = " " * (width - cell_width(cell))
            return cell + gap if side == "<" else gap + cell

        header, *lines = (indent + "  ".join(map(padded, row, align, widths)) for row in cells)
        return [self.paint(header.rstrip(), "faint"), *lines]


def cell_width(text: str) -> int:
    """Return the columns that `text` takes. Colour codes take none, and some letters take two."""
    if "\x1b" in text:
        text = re.sub(r"\x1b\[\d+m", "", text)
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def records(items: Iterable[Mapping[str, object]], *columns: str) -> Rows:
    """Yield a header and the items' rows. By default the first item's keys are the columns."""
    listed = list(items)
    header = columns or tuple(listed[0])
    yield header
    for item in listed:
        yield [item.get(column) for column in header]
