"""A match in words."""

from .._core.errors import printable
from .._core.names import plural
from .._players.match import Match
from .style import Lines, Rows, Style, records
from .words import with_settings


def text(match: Match, style: Style) -> Lines:
    terms = match._terms
    yield from style.heading(f"{plural(match.games, 'game')}{with_settings(terms.rules)}:")
    any_forfeit = match.first_forfeit is not None
    table = [
        (
            printable(score.name),
            score.wins,
            f"{score.wins / match.games:.0%}",
            f"{score.low:.0%} to {score.high:.0%}",
            score.forfeits if any_forfeit else "",
        )
        for score in match.players
    ]
    header = "Player", "Wins", "Share", "95% sure", "Forfeits" if any_forfeit else ""
    yield from ["", *style.table([header, *table], "<>>>>"), ""]
    if match.unfinished:
        yield from style.wrap(
            f"Nobody had won {match.unfinished} of them after {plural(terms.turns, 'turn')}.", "  "
        )
    if first := match.first_forfeit:
        player = printable(first.player)
        yield from style.caution(f"The first forfeit was in game {first.game}, by {player}:")
        yield from style.wrap(first.cause, "    ")
    even = f"An even share is {1 / len(match.players):.0%}."
    saved = f" The games are in {printable(str(terms.record))}." if terms.record else ""
    yield from style.note(even + saved, "  ")


def rows(match: Match, _style: Style) -> Rows:
    totals = {"games": match.games, "unfinished": match.unfinished}
    return records(score.to_dict() | totals for score in match.players)
