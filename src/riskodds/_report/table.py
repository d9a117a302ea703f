"""A win table in words."""

import math
from dataclasses import replace

from .._combat.table import WinTable
from .._core.chances import percent
from .style import MOST_ROWS, Lines, Rows, Style
from .words import down_to, with_settings


def text(table: WinTable, style: Style) -> Lines:
    attackers, defenders = table.attacker_counts, table.defender_counts
    side = len(str(max(attackers))) + 1
    cell = max(3, len(str(max(defenders))), len(figure(table, table.figures.max())))
    fit = max((style.width - side - 2) // (cell + 1), 2)
    if not style.every_row and len(defenders) <= 3 * fit and len(attackers) <= MOST_ROWS:
        shown, across = list(range(len(attackers))), list(range(len(defenders)))
    else:
        shown = sample(len(attackers), None if style.every_row else MOST_ROWS)
        across = sample(len(defenders), None if style.every_row else fit)
    yield from style.heading(title(table))
    yield from style.note(
        "Attackers down the side, counting the one that stays home; defenders across."
    )
    block = len(across) if style.every_row else fit
    for start in range(0, len(across), block):
        some = across[start : start + block]
        yield ""
        yield style.paint(
            " " * (side + 2) + "".join(f" {defenders[j]:>{cell}}" for j in some), "strong"
        )
        for i in shown:
            row = zip(table.figures[i, some].tolist(), table.chances[i, some].tolist(), strict=True)
            cells = (style.paint(f" {figure(table, one):>{cell}}", _tone(win)) for one, win in row)
            yield f"{style.paint(f'{attackers[i]:>{side}}', 'strong')} |{''.join(cells)}"
    if len(shown) * len(across) < table.wins.size:
        yield from [
            "",
            *style.note("Only some rows and columns fit here; --all or --csv gives every one."),
        ]


def rows(table: WinTable, _style: Style) -> Rows:
    yield ["attackers", *table.defender_counts]
    for attackers, wins in zip(table.attacker_counts, table.figures, strict=True):
        yield [attackers, *wins.tolist()]


def title(table: WinTable) -> str:
    if table.mean_losses is not None:
        side = "defender" if table.mean_attacker_losses is None else "attacker"
        return f"The {side}'s mean losses, won or lost{with_settings(table.rules, table.tactics)}"
    aim = f"leaving {down_to(table.tactics)}" if table.tactics.until else "conquest"
    others = with_settings(table.rules, replace(table.tactics, until=None))
    return f"Chance of {aim} in percent{others}"


def figure(table: WinTable, shown: float) -> str:
    """A cell: a whole percentage, or armies."""
    return percent(shown, 0)[:-1] if table.mean_losses is None else f"{shown:.1f}"


def sample(size: int, most: int | None) -> list[int]:
    """At most `most` evenly spaced indices, ending with the last."""
    return list(range(size - 1, -1, -math.ceil(size / (most or size))))[::-1]


def _tone(chance: float) -> str:
    return "won" if chance >= 0.8 else "stopped" if chance >= 0.5 else "lost"
