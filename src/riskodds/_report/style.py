"""Laying text out for a terminal or a pipe."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from .places import unmarked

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
    stages: tuple[int, ...] = ()

    @property
    def most_rows(self) -> int | None:
        return None if self.every_row else MOST_ROWS

    def paint(self, text: str, tone: str) -> str:
        return f"\x1b[{_TONES[tone]}m{text}\x1b[0m" if self.colour and text else text

    def wrap(self, text: str, indent: str = "") -> list[str]:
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
        return [self.paint(line, "stopped") for line in self.wrap(text, "  ") if text]

    def table(self, rows: Iterable[Sequence[object]], align: str, indent: str = "  ") -> list[str]:
        """Columns under a header row. `align` has a "<" or a ">" for each."""
        cells = [[unmarked(str(cell)) for cell in row] for row in rows]
        widths = [max(map(cell_width, column)) for column in zip(*cells, strict=True)]

        def padded(cell: str, side: str, width: int) -> str:
            gap = " " * (width - cell_width(cell))
            return cell + gap if side == "<" else gap + cell

        header, *lines = (indent + "  ".join(map(padded, row, align, widths)) for row in cells)
        return [self.paint(header.rstrip(), "faint"), *lines]


def cell_width(text: str) -> int:
    """Columns taken on a terminal, where colour codes take none and some letters take two."""
    if "\x1b" in text:
        text = re.sub(r"\x1b\[\d+m", "", text)
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def records(items: Iterable[Mapping[str, object]], *columns: str) -> Rows:
    """A header and rows from dicts. `columns` is needed only if there may be none."""
    listed = list(items)
    header = columns or tuple(listed[0])
    yield header
    for item in listed:
        yield [item.get(column) for column in header]
