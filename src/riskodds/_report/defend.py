"""The best spread, in words."""

from itertools import groupby

from .._advice.defend import Defence
from .._core.chances import percent
from .style import Lines, Rows, Style, records
from .words import armies, territories, with_settings

_MOST_REPEATS = 6


def text(defence: Defence, style: Style) -> Lines:
    line = f"{armies(sum(defence.spread))} on {territories(len(defence.spread))}"
    title = f"{line}, against {defence.attackers}{with_settings(defence.rules)}:"
    yield from style.heading(title)
    yield from style.table(table(defence), "<><")
    yield from style.note(proof(defence), "  ")


def table(defence: Defence) -> list[tuple[str, str, str]]:
    """Return a table that compares the best spread with an even one."""
    return [
        ("", "Holds", "Armies, in the order attacked"),
        (
            "Best" if defence.proven else "Best found",
            percent(defence.holds, 2),
            _spread(defence.spread),
        ),
        ("Even", percent(defence.even_holds, 2), _spread(defence.even_spread)),
    ]


def proof(defence: Defence) -> str:
    """Return whether the spread is proven best, and what it means for the line to hold."""
    holds = "The line holds if the attacker fails to take all of it."
    if defence.proven:
        return f"Proven best: every spread was tried. {holds}"
    return f"Not proven best: there are too many spreads to try them all. {holds}"


def rows(defence: Defence, _style: Style) -> Rows:
    """Return a row for the best spread and one for the even spread."""
    best = {"spread": "best", "holds": defence.holds, "proven": defence.proven}
    even = {"spread": "even", "holds": defence.even_holds, "proven": False}
    return records([best | _columns(defence.spread), even | _columns(defence.even_spread)])


def _columns(spread: tuple[int, ...]) -> dict[str, int]:
    return {f"territory_{number}": garrison for number, garrison in enumerate(spread, start=1)}


def _spread(spread: tuple[int, ...]) -> str:
    """Return the garrisons as a list, in which a long run is shortened to "1 (8 times)"."""
    parts = []
    for garrison, run in groupby(spread):
        times = len(list(run))
        if times > _MOST_REPEATS:
            parts.append(f"{garrison} ({times} times)")
        else:
            parts += [str(garrison)] * times
    return ", ".join(parts)
