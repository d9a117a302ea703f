"""How many to move in, where that depends on how many are left."""

from collections.abc import Iterable, Mapping
from itertools import groupby

from .style import Lines, Style
from .words import span

MoveTable = list[tuple[str, str]]


def move_table(move_in: Mapping[int, int], lefts: Iterable[int]) -> MoveTable:
    """Runs of `lefts`, and the number to move in for each."""
    runs = [(moved, list(run)) for moved, run in groupby(lefts, move_in.__getitem__)]
    return [(span(run[0], run[-1]), str(moved)) for moved, run in runs]


def move_lines(pairs: MoveTable, style: Style, indent: str) -> Lines:
    width = max((len(left) for left, _ in pairs), default=1) + 2
    fit = max((style.width - 16 - len(indent)) // width, 1)
    for start in range(0, len(pairs), fit):
        lefts, moved = (
            "".join(cell.rjust(width) for cell in cells)
            for cells in zip(*pairs[start : start + fit], strict=True)
        )
        yield style.paint(f"{indent}Attackers left{lefts}", "faint")
        yield f"{indent}Move in       {moved}"
