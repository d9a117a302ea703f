"""The standings in words. `wording` says it all, for both the terminal and the page."""

from dataclasses import dataclass

from .._advice.standings import Standings
from .._board.winning import winner_of
from .._core.result import Record
from .assumed import rules_line
from .estimates import ASSUMES, about
from .style import Lines, Rows, Style, records
from .wording import Wording, paragraphs, quoted_from_library, said, small_print

_COLUMNS = ("name", "estimate", "territories", "armies", "income", "cards")


@dataclass(frozen=True, kw_only=True)
class ContenderRow(Record):
    """A player's estimate, as a number and in words."""

    name: str
    estimate: float | None
    text: str


@dataclass(frozen=True, kw_only=True)
class StandingsWording(Wording):
    """The standings in words."""

    short_headline: str
    rows: tuple[ContenderRow, ...]
    """The likeliest winner comes first."""


def wording(standings: Standings) -> StandingsWording:
    """Return every sentence and row of `risk standings`, for the terminal and the page to lay out.

    They say who is winning the game. The result's `remark` usually comments on the estimates, and
    closes the report. With no estimates it says why there are none, and so it is a caution.
    """
    remark = quoted_from_library(standings.remark, standings.position)
    has_estimates = _has_estimates(standings)
    return StandingsWording(
        headline=title(standings),
        short_headline=_short_headline(standings),
        caution="" if has_estimates else remark,
        rows=tuple(contender_row(player.name, player.estimate) for player in standings.players),
        closing=(remark,) if has_estimates else (),
        notes=_notes(standings),
    )


def text(standings: Standings, style: Style) -> Lines:
    """Yield the lines that `risk standings` prints: each player's estimate, and what they hold."""
    words = wording(standings)
    wins = "Wins" if _has_estimates(standings) else ""
    header = "Player", wins, "Territories", "Armies", "Income", "Cards"
    table = [
        (row.name, row.text, player.territories, player.armies, player.income, player.cards)
        for row, player in zip(words.rows, standings.players, strict=True)
    ]
    yield from style.heading(words.headline)
    yield from paragraphs(words.summary, style)
    yield ""
    yield from style.table([header, *table], "<>>>>>")
    yield ""
    yield from style.caution(words.caution)
    yield from paragraphs(words.closing, style)
    yield from small_print(words.notes, style)


def rows(standings: Standings, _style: Style) -> Rows:
    return records((player.to_dict() for player in standings.players), *_COLUMNS)


def title(standings: Standings) -> str:
    """Return the heading of the standings and their plot, which says what moment they are for.

    That may be in mid-turn, or after the next player's advised turn. If they are `instant`, no turn
    was searched, and they are for the board as it stands.
    """
    if standings.is_under_way:
        return f"Who is winning, if {standings.to_move} makes no more attacks this turn:"
    if not standings.instant:
        return f"Who is winning, after {standings.to_move}'s advised turn:"
    if standings.to_move:
        return f"Who is winning, with {standings.to_move} to move:"
    return "Who is winning:"


def contender_row(name: str, estimate: float | None) -> ContenderRow:
    return ContenderRow(name=name, estimate=estimate, text=about(estimate))


def _short_headline(standings: Standings) -> str:
    """Return the short label that the page puts on its display of who is winning.

    It tells the player what kind of figure they see: an instant one, for the board as it stands, or
    an analysed one, for after the advised turn.
    """
    # In mid-turn the player's attacks to come are not counted, so their share may well dip.
    if standings.is_under_way:
        return f"If {standings.to_move} stops now:"
    if not _has_estimates(standings) or winner_of(standings.position):
        return "Who wins?"
    return "Who wins? (instant)" if standings.instant else "Who wins? (analysed)"


def _has_estimates(standings: Standings) -> bool:
    return standings.players[0].estimate is not None


def _notes(standings: Standings) -> tuple[str, ...]:
    """Return the small print under the standings, which says how far to trust the estimates.

    It gives the rules and what the estimates assume. It says if no turn was searched, and if they
    are averaged because the order of play is unknown. With no estimates, or a winner, it is empty.
    """
    if not _has_estimates(standings) or winner_of(standings.position):
        return ()
    unknowns = []
    if not standings.to_move:
        unknowns.append("who moves next")
    if not standings.knows_order and len(standings.players) > 2:
        unknowns.append("the order of play")
    instant = "This is the instant figure, which searches no turn." if standings.instant else ""
    averaged = f"It is averaged over {' and '.join(unknowns)}." if unknowns else ""
    return said(rules_line(standings.position), ASSUMES, " ".join(said(instant, averaged)))
