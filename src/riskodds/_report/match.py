"""A match in words, and as rows for a spreadsheet."""

from .._core.errors import printable
from .._core.names import plural
from .._game.deal import deal
from .._players.match import Match
from .assumed import starting_rules_line
from .style import Lines, Rows, Style, records
from .words import with_settings


def text(match: Match, style: Style) -> Lines:
    """Yield the lines that `risk match` prints: how often each bot won, and under what rules.

    They also count the unfinished games, and give the cause of the first forfeit so that a bot's
    author can mend it. One game is dealt here only to have a position whose rules can be named.
    """
    terms = match.terms
    yield from style.heading(f"{plural(match.games, 'game')}{with_settings(terms.rules)}:")
    yield ""
    yield from _score_table(match, style)
    yield ""
    if match.unfinished:
        turns = plural(terms.turns, "turn")
        yield from style.wrap(f"Nobody had won {match.unfinished} of them after {turns}.", "  ")
    if forfeit := match.first_forfeit:
        player = printable(forfeit.player)
        yield from style.caution(f"The first forfeit was in game {forfeit.game}, by {player}:")
        yield from style.wrap(forfeit.cause, "    ")
    start = deal(
        len(match.players),
        seed=0,
        map=terms.map,
        rules=terms.rules,
        game=terms.game,
        neutral=terms.neutral,
    )
    yield from style.note(starting_rules_line(start.position), "  ")
    note = f"An even share is {1 / len(match.players):.0%}."
    if terms.record_folder:
        note += f" The games are in {printable(str(terms.record_folder))}."
    yield from style.note(note, "  ")


def _score_table(match: Match, style: Style) -> Lines:
    """Yield the table of `risk match`, in which a user compares the bots that played.

    Each has its wins, its share of the games, and a 95% interval for that share, which shows
    whether a lead could be luck. The column of forfeits is blank if nobody forfeited.
    """
    shows_forfeits = match.first_forfeit is not None
    header = "Player", "Wins", "Share", "95% sure", "Forfeits" if shows_forfeits else ""
    scores = [
        (
            printable(score.name),
            score.wins,
            f"{score.wins / match.games:.0%}",
            f"{score.low:.0%} to {score.high:.0%}",
            score.forfeits if shows_forfeits else "",
        )
        for score in match.players
    ]
    yield from style.table([header, *scores], "<>>>>")


def rows(match: Match, _style: Style) -> Rows:
    """Return a row for each player, which also holds the totals of the match."""
    totals = {"games": match.games, "unfinished": match.unfinished}
    return records(score.to_dict() | totals for score in match.players)
