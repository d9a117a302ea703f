"""A review in words, with a chart of bars for a terminal."""

from collections.abc import Mapping

from .._core.names import listing
from .._game.history import length_of
from .._review.review import Review, ReviewedPlayer
from . import moments
from . import turn as turn_report
from .assumed import starting_rules_line
from .estimates import ASSUMES
from .luck import NO_LUCK, verdict
from .style import Lines, Rows, Style, cell_width, records
from .words import percentile

_BARS = "▁▂▃▄▅▆▇█"
_WIDEST_CHART, _NARROWEST_CHART = 72, 20
_GAP = 2
"""The spaces before a player's name in the chart, and the fewest after it."""
_COLUMNS_PER_LABEL, _ROOM_FOR_A_LABEL = 10, 3
_NO_FIGURE = "-"
_GIVEN_AWAY_NOTE = (
    'A point is 1% of games won. "Gave away" is the points lost to the play in an average turn. '
    "Like the mistakes, it is a matter of opinion."
)
_LUCK_NOTE = (
    "Luck is in armies, against what even dice would give. The percentile is how often they would "
    "have done worse."
)


def text(review: Review, style: Style) -> Lines:
    yield from [*style.heading(sentence(review)), ""]
    if not review.luck_only:
        yield from style.note("Who was winning, from no hope (▁) to all but sure (█):", "  ")
        yield from [*_chart(review, style), ""]
    yield from [*style.table(player_table(review), "<>>>><>"), ""]
    for moment in review.moments:
        tone = "won" if moment.change > 0 else "lost"
        yield "  " + style.paint(moments.heading(moment), tone)
        yield from style.wrap(moments.sentence(moment), "    ")
        if moment.preferred:
            yield from turn_report.instructions(moment.preferred, style, "      ")
        yield ""
    if not review.moments and not review.luck_only:
        yield from [*style.wrap(no_moments(review), "  "), ""]
    for note in review.notes:
        yield from style.caution(note)
    if not review.luck_only:  # Otherwise the rules of the game may not be known.
        yield from style.note(starting_rules_line(review.past_turns[0].start.position), "  ")
    assumed = "" if review.luck_only else f" {ASSUMES}"
    yield from style.note(table_note(review) + assumed, "  ")


def rows(review: Review, _style: Style) -> Rows:
    """Return a row for each turn, with every player's estimate at its start."""
    table = []
    for number, turn in enumerate(review.turns, start=1):
        row = {"turn": number, "player": turn.player, "dice": turn.dice, "play": turn.play}
        for player in review.players:
            row[f"estimate_{player.name}"] = turn.estimates.get(player.name)
        table.append(row)
    return records(table)


def sentence(review: Review) -> str:
    """Return the verdict, fit to send to the winner."""
    sentences = [_outcome(review)]
    if review.luck_only and has_luck(review):
        sentences.append("Only the luck is judged.")
    elif review.luck_only:
        sentences.append("Neither the play nor the luck can be judged.")
    if review.moments:
        biggest = max(review.moments, key=lambda moment: abs(moment.change))
        if review.only_player:
            start = f"{biggest.player}'s biggest moment was the"
        else:
            start = f"The biggest moment was {biggest.player}'s"
        if review.only_turn is None:
            cause = "mistake" if biggest.preferred else biggest.cause
            sentences.append(f"{start} {cause} in turn {biggest.turn}.")
    return " ".join(sentences)


def _outcome(review: Review) -> str:
    """Return who won and how, or else who leads, as far as that is known."""
    length = length_of(review.past_turns)
    winners = listing(review.winners, "and")
    if not review.winners:
        if not review.estimates:
            return f"After {length} nobody has won."
        leader = max(review.estimates, key=lambda player: review.estimates[player])
        return f"After {length} nobody has won, and {leader} is the favourite."
    survivors = review.past_turns[-1].end.position.players
    if quitters := [player for player in review.forfeits if player in survivors]:
        return f"{winners} won after {length}, because {listing(quitters, 'and')} forfeited."
    if len(review.winners) == 1:
        percentiles = {player.name: player.percentile for player in review.players}
        winners_percentile = percentiles.get(review.winners[0])
        if winners_percentile is not None:
            luck = verdict(winners_percentile)
            return f"{winners} won in {length}, and was {luck}."
    return f"{winners} won in {length}."


def has_luck(review: Review) -> bool:
    """Return whether any battle could be judged."""
    return any(player.luck is not None for player in review.players)


def no_moments(review: Review) -> str:
    """Return what to say in place of the moments, when there are none."""
    if review.luck_only:
        return f"The play is not judged. {review.notes[0]}"
    if not any(account.turn.is_whole for account in review.accounts):
        return "No turn is known well enough to judge its dice or its play."
    if review.only_turn is not None:
        return f"Nothing stands out in turn {review.only_turn}, in the dice or in the play."
    whose = f" of {review.only_player}'s" if review.only_player else ""
    return f"No one turn{whose} stands out, for its dice or for its play."


def player_table(review: Review) -> list[list[str]]:
    """Return a header and a row for each player: their luck, and what their play gave away."""
    header = ["Player", "Kills", "Losses", "Luck", "Percentile", "Verdict"]
    table = [header, *map(_luck_row, review.players)]
    if _has_given_away(review):
        header.append("Gave away")
        for row, player in zip(table[1:], review.players, strict=True):
            row.append(
                _NO_FIGURE if player.given_away is None else f"{100 * player.given_away:.1f}"
            )
    return table


def table_note(review: Review) -> str:
    """Return what the columns of the table of players mean."""
    return f"{_LUCK_NOTE} {_GIVEN_AWAY_NOTE}" if _has_given_away(review) else _LUCK_NOTE


def _has_given_away(review: Review) -> bool:
    return any(player.given_away is not None for player in review.players)


def _luck_row(player: ReviewedPlayer) -> list[str]:
    """Return a player's kills, losses and luck as text. With no battles, there is no verdict."""
    counts = [player.name, f"{player.kills:,}", f"{player.losses:,}"]
    if player.luck is None or player.percentile is None:
        return [*counts, _NO_FIGURE, _NO_FIGURE, "no battles to judge"]
    rank = player.percentile
    words = verdict(rank)
    if words == NO_LUCK:  # That is too wide for a column on the page.
        words = "about even"
    return [*counts, f"{player.luck:+z.1f}", percentile(rank), words]


def unit_of(review: Review) -> str:
    """Return what the chart counts along its foot."""
    return "round" if all(past.is_round for past in review.past_turns) else "turn"


def timeline(review: Review) -> list[Mapping[str, float]]:
    """Return the estimates at the start of each turn, and then at the end. Some may be empty."""
    return [*(turn.estimates for turn in review.turns), review.estimates]


def _chart(review: Review, style: Style) -> Lines:
    """Yield a row of bars for each player, and then a scale of turns."""
    points = timeline(review)
    name_width = max(cell_width(player.name) for player in review.players) + _GAP
    margin = _GAP + name_width
    width = max(min(style.width - margin, _WIDEST_CHART), _NARROWEST_CHART)
    # The game is stretched or squeezed to the width, so a turn may have many columns or none.
    point_by_column = [round(column * (len(points) - 1) / (width - 1)) for column in range(width)]
    for player in review.players:
        padding = " " * (name_width - cell_width(player.name))
        bars = "".join(_bar(points[point].get(player.name)) for point in point_by_column)
        yield " " * _GAP + player.name + padding + bars
    yield style.paint(" " * margin + _scale(review, point_by_column), "faint")


def _scale(review: Review, point_by_column: list[int]) -> str:
    """Return the line under the chart, in which a few turns are numbered where their bars begin."""
    labelled_points = point_by_column[:-_ROOM_FOR_A_LABEL:_COLUMNS_PER_LABEL]
    scale = ""
    for point in dict.fromkeys(labelled_points):
        if point == 0:
            label = f"{unit_of(review)} 1"
        elif point == len(review.turns):
            label = " end"
        else:
            label = f" {point + 1}"
        scale = scale.ljust(point_by_column.index(point)) + label
    return scale


def _bar(share: float | None) -> str:
    """Return the bar for a share of wins. It is blank for a player who is out."""
    if share is None:
        return "?"
    if not share:
        return " "
    return _BARS[min(int(share * len(_BARS)), len(_BARS) - 1)]
