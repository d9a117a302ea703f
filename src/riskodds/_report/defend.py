"""The best spread, in words."""

from itertools import groupby

from .._advice.defend import Defence
from .._core.chances import percent
from .style import Lines, Rows, Style, records
from .words import armies, territories, with_settings


def text(defence: Defence, style: Style) -> Lines:
    line = f"{armies(sum(defence.spread))} on {territories(len(defence.spread))}"
    title = f"{line}, against {defence.attackers}{with_settings(defence.rules)}:"
    yield from style.heading(title)
    yield from style.table(table(defence), "<><")
    yield from style.note(proof(defence), "  ")


def table(defence: Defence) -> list[tuple[str, str, str]]:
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
    holds = "The line holds if the attacker fails to take all of it."
    if defence.proven:
        return f"Proven best: every spread was tried. {holds}"
    return f"Not proven best: there are too many spreads to try them all. {holds}"


def rows(defence: Defence, _style: Style) -> Rows:
    return records(
        {"spread": kind, "holds": holds, "proven": kind == "best" and defence.proven}
        | {f"territory_{number}": n for number, n in enumerate(spread, start=1)}
        for kind, holds, spread in (
            ("best", defence.holds, defence.spread),
            ("even", defence.even_holds, defence.even_spread),
        )
    )


def _spread(spread: tuple[int, ...]) -> str:
    runs = [(str(n), len(list(run))) for n, run in groupby(spread)]
    return ", ".join(
        f"{n} ({times} times)" if times > 6 else ", ".join([n] * times) for n, times in runs
    )
