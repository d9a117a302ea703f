"""Armies needed for a range of defenders, in words."""

from dataclasses import replace

from .._advice.curve import NeedCurve
from .need import wanted
from .style import Lines, Rows, Style
from .table import sample
from .words import down_to, with_settings


def text(curve: NeedCurve, style: Style) -> Lines:
    """Yield the table that `risk curve` prints, of the attackers needed to take a territory.

    It has a row for each count of defenders, and a column for each chance that the user wants.
    """
    shown = sample(len(curve.defender_counts), style.most_rows)
    table = [
        (curve.defender_counts[row], *(needed or "-" for needed in curve.attackers[row]))
        for row in shown
    ]
    yield from style.heading(f"{title(curve)}:")
    header = "Defenders", *map(wanted, curve.wanted)
    yield from style.table([header, *table], ">" * len(header))
    notes = ["Attackers are all the armies on your territory, those that stay home too."]
    if not all(all(curve.attackers[row]) for row in shown):
        notes.append(f"A dash means that no number up to {curve.most_attackers:,} is enough.")
    if len(shown) < len(curve.defender_counts):
        notes.append("Only some rows fit here; --all or --csv gives every one.")
    yield from style.note(" ".join(notes), "  ")


def rows(curve: NeedCurve, _style: Style) -> Rows:
    """Yield the attackers needed for each count of defenders and chance, for CSV or a frame."""
    yield ["defenders", *map(wanted, curve.wanted)]
    for defenders, attackers in zip(curve.defender_counts, curve.attackers, strict=True):
        yield [defenders, *attackers]


def title(curve: NeedCurve) -> str:
    """Return the heading of `risk curve` and its plot: "Attackers needed to take a territory".

    `tactics.until` changes the aim to wearing the defenders down to so many. Any other unusual
    rules or tactics are named at the end.
    """
    aim = f"leave {down_to(curve.tactics)}" if curve.tactics.until else "take a territory"
    other_settings = with_settings(curve.rules, replace(curve.tactics, until=None))
    return f"Attackers needed to {aim}{other_settings}"
