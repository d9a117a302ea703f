"""A win table in words."""

import math
from dataclasses import replace

from .._combat.table import WinTable
from .._core.chances import percent
from .style import MOST_ROWS, Lines, Rows, Style
from .words import down_to, with_settings

_NARROWEST_CELL = 3
_MOST_BLOCKS = 3
"""A table that is too wide is shown whole in up to so many blocks, one under another."""
_GOOD_CHANCE, _EVEN_CHANCE = 0.8, 0.5


def text(table: WinTable, style: Style) -> Lines:
    """Yield the grid that `risk table` prints: the odds for each count of attackers and defenders.

    A grid that is too wide for the terminal is cut into blocks, one under another. One that is far
    too large shows only evenly spaced rows and columns.
    """
    attackers, defenders = table.attacker_counts, table.defender_counts
    label_width = len(str(max(attackers))) + 1
    margin = label_width + len(" |")
    widest_figure = figure(table, table.figures.max())
    cell_width = max(_NARROWEST_CELL, len(str(max(defenders))), len(widest_figure))
    columns_that_fit = max((style.width - margin) // (cell_width + 1), 2)
    is_small = len(defenders) <= _MOST_BLOCKS * columns_that_fit and len(attackers) <= MOST_ROWS
    if style.every_row or is_small:
        shown_rows, shown_columns = list(range(len(attackers))), list(range(len(defenders)))
    else:
        shown_rows = sample(len(attackers), MOST_ROWS)
        shown_columns = sample(len(defenders), columns_that_fit)

    def block_lines(columns: list[int]) -> Lines:
        """Yield one block of the grid of odds, with only the `columns` that fit the terminal.

        It has a header of defenders, and a line for each count of attackers. Each cell is coloured
        by the attacker's chance.
        """
        header = "".join(f" {defenders[column]:>{cell_width}}" for column in columns)
        yield style.paint(" " * margin + header, "strong")
        for row in shown_rows:
            label = style.paint(f"{attackers[row]:>{label_width}}", "strong")
            values = table.figures[row, columns].tolist()
            chances = table.chances[row, columns].tolist()
            cells = "".join(
                style.paint(f" {figure(table, value):>{cell_width}}", _tone(chance))
                for value, chance in zip(values, chances, strict=True)
            )
            yield f"{label} |{cells}"

    yield from style.heading(title(table))
    yield from style.note(
        "Attackers down the side, counting the one that stays home; defenders across."
    )
    block_size = len(shown_columns) if style.every_row else columns_that_fit
    for start in range(0, len(shown_columns), block_size):
        yield ""
        yield from block_lines(shown_columns[start : start + block_size])
    if len(shown_rows) * len(shown_columns) < table.wins.size:
        yield ""
        yield from style.note(
            "Only some rows and columns fit here; --all or --csv gives every one."
        )


def rows(table: WinTable, _style: Style) -> Rows:
    yield ["attackers", *table.defender_counts]
    for attackers, wins in zip(table.attacker_counts, table.figures, strict=True):
        yield [attackers, *wins.tolist()]


def title(table: WinTable) -> str:
    """Return the heading of `risk table` and its plot, which says what the cells hold.

    They hold one side's mean losses, or the chance of conquest, or with `tactics.until` the chance
    of wearing the defenders down to so many. Any unusual rules are named too.
    """
    if table.mean_losses is not None:
        side = "defender" if table.mean_attacker_losses is None else "attacker"
        return f"The {side}'s mean losses, won or lost{with_settings(table.rules, table.tactics)}"
    aim = f"leaving {down_to(table.tactics)}" if table.tactics.until else "conquest"
    others = with_settings(table.rules, replace(table.tactics, until=None))
    return f"Chance of {aim} in percent{others}"


def figure(table: WinTable, value: float) -> str:
    """Return one cell of `risk table` or its plot: a percentage such as "85", or mean losses.

    The percent sign is left to the heading, so that more columns fit.
    """
    if table.mean_losses is None:
        return percent(value, 0).removesuffix("%")
    return f"{value:.1f}"


def sample(size: int, most: int | None) -> list[int]:
    """Return at most `most` evenly spaced indices below `size`, ending with the last.

    `sample(10, 4)` gives [0, 3, 6, 9], and a `most` of None gives them all. Tables and plots use it
    to choose which rows, columns or ticks to show when there is no room for every one.
    """
    step = math.ceil(size / most) if most else 1
    last = size - 1
    return list(range(last % step, size, step))


def _tone(chance: float) -> str:
    """Return the colour of a cell of `risk table`, so that good odds stand out at a glance.

    Tones are named for a battle's endings: "won" is green, "stopped" is yellow and "lost" is red.
    """
    if chance >= _GOOD_CHANCE:
        return "won"
    if chance >= _EVEN_CHANCE:
        return "stopped"
    return "lost"
