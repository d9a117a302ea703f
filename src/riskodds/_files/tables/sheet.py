"""A table's cells, before anything is known of what they mean."""

from dataclasses import dataclass
from typing import NamedTuple


class Line(NamedTuple):
    """A row of cells. `place` is what its author calls it, and `number` its line in any file."""

    place: str
    number: int | None
    cells: list[str]

    def cell(self, index: int) -> str:
        return self.cells[index].strip() if index < len(self.cells) else ""


@dataclass(frozen=True)
class Sheet:
    """`separator` is the one that parted the cells, if they came from text."""

    lines: list[Line]
    separator: str = ""
