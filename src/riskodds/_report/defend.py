"""The best spread, in words."""

from itertools import groupby

from .._advice.defend import Defence
from .._core.chances import percent
from .style import Lines, Rows, Style, records
from .words import armies, territories, with_settings

_MOST_REPEATS = 6


def text(defence: Defence, style: Style) -> Lines:
    """Yield the lines that `risk defend` prints: how best to garrison a line of territories."""
    line = f"{armies(sum(defence.spread))} on {territories(len(defence.spread))}"
    title = f"{line}, against {defence.attackers}{with_settings(defence.rules)}:"
    yield from style.heading(title)
    yield from style.table(table(defence), "<><")
    yield from style.note(proof(defence), "  ")


def table(defence: Defence) -> list[tuple[str, str, str]]:
    """Return a table of the best spread of defenders along a line of territories, and an even one.

    Each has its chance to stop the attacker. `risk defend` and the page show both, so that the
    player sees where to put armies, and what that gains over sharing them equally.
    """
    return [
        ("", "Holds", "Armies, in the order attacked"),
        (
            "Best" if defence.proven else "Best found",
            percent(defence.holds, 2),
            _garrisons_text(defence.spread),
        ),
        ("Even", percent(defence.even_holds, 2), _garrisons_text(defence.even_spread)),
    ]


def proof(defence: Defence) -> str:
    """Return the note under the table of `risk defend`, which the page shows too.

    It says whether the advised spread of defenders is proven best or is only the best found, so
    that the answer claims no more than is known. It also explains the table's word "Holds".
    """
    holds = "The line holds if the attacker fails to take all of it."
    if defence.proven:
        return f"Proven best: every spread was tried. {holds}"
    return f"Not proven best: there are too many spreads to try them all. {holds}"


def rows(defence: Defence, _style: Style) -> Rows:
    """Return a row for the best spread of defenders and one for an even one, for CSV or a frame."""
    best = {"spread": "best", "holds": defence.holds, "proven": defence.proven}
    even = {"spread": "even", "holds": defence.even_holds, "proven": False}
    return records(
        [best | _garrison_columns(defence.spread), even | _garrison_columns(defence.even_spread)]
    )


def _garrison_columns(spread: tuple[int, ...]) -> dict[str, int]:
    return {f"territory_{number}": garrison for number, garrison in enumerate(spread, start=1)}


def _garrisons_text(spread: tuple[int, ...]) -> str:
    """Return the garrisons along a line as text, such as "5, 3, 1 (8 times)".

    It is a cell in the table of `risk defend`. A long run is shortened so that the table fits.
    """
    parts = []
    for garrison, run in groupby(spread):
        times = len(list(run))
        if times > _MOST_REPEATS:
            parts.append(f"{garrison} ({times} times)")
        else:
            parts += [str(garrison)] * times
    return ", ".join(parts)
