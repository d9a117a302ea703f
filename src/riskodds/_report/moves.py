"""How many to move in, where that depends on how many attackers are left.

A terminal shows it as two rows:

    Attackers left  2-4  5-7    8
    Move in           1    3    4
"""

from collections.abc import Iterable, Mapping
from itertools import groupby

from .style import Lines, Style
from .words import span

MoveTable = list[tuple[str, str]]
"""Pairs of the attackers left, such as "5-7", and the number to move in."""

_TOP_LABEL = "Attackers left"
_BOTTOM_LABEL = "Move in".ljust(len(_TOP_LABEL))
_GAP = 2


def move_table(move_in: Mapping[int, int], counts_left: Iterable[int]) -> MoveTable:
    """Return a short table of how many armies to move in after a conquest, for a player to read.

    `move_in` maps the attackers left to the number to move, and `counts_left` are the counts to
    show. Neighbours that agree share a pair: {2: 1, 3: 1, 4: 3} gives [("2-3", "1"), ("4", "3")].
    """
    table = []
    for moved, run in groupby(counts_left, key=lambda left: move_in[left]):
        counts = list(run)
        table.append((span(counts[0], counts[-1]), str(moved)))
    return table


def move_lines(table: MoveTable, style: Style, indent: str) -> Lines:
    """Yield a table for moving in as two rows of a terminal: "Attackers left" over "Move in".

    It stands under an attack in `risk turn` or `risk plan`, where the player looks up how many to
    move after the conquest. A table too wide for the terminal goes on in further pairs of rows.
    """
    column_width = max((len(left) for left, _ in table), default=1) + _GAP
    room = style.width - len(indent) - len(_TOP_LABEL) - _GAP
    columns = max(room // column_width, 1)
    for start in range(0, len(table), columns):
        pairs = table[start : start + columns]
        top = "".join(left.rjust(column_width) for left, _ in pairs)
        bottom = "".join(moved.rjust(column_width) for _, moved in pairs)
        yield style.paint(f"{indent}{_TOP_LABEL}{top}", "faint")
        yield f"{indent}{_BOTTOM_LABEL}{bottom}"
