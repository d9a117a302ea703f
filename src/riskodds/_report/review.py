"""A review in words, with a chart of bars for a terminal."""

from collections.abc import Mapping

from .._core.names import listing
from .._game.history import length_of
from .._review.review import Review, ReviewedPlayer
from . import moments, turn
from .estimates import ASSUMES
from .luck import verdict
from .style import Lines, Rows, Style, cell_width, records
from .words import percentile

_BARS = "▁▂▃▄▅▆▇█"
_WIDEST_CHART, _NARROWEST_CHART = 72, 20
_NO_FIGURE = "-"
LUCK_NOTE = (
    "Luck is in armies, against what even dice would give. The percentile is how often they would "
    "have done worse."
)


def text(review: Review, style: Style) -> Lines:
    yield from [*style.heading(sentence(review)), ""]
    if not review.luck_only:
        yield from style.note("Who was winning, from no hope (▁) to all but sure (█):", "  ")
        yield from [*_chart(review, style), ""]
    yield from [*style.table(player_table(review), "<>>>><"), ""]
    for moment in review.moments:
        tone = "won" if moment.change > 0 else "lost"
        yield "  " + style.paint(moments.heading(moment), tone)
        yield from style.wrap(moments.sentence(moment), "    ")
        if moment.preferred:
            yield from turn.instructions(moment.preferred, style, "      ")
        yield ""
    if not review.moments and not review.luck_only:
        yield from [*style.wrap(no_moments(review), "  "), ""]
    for note in review.notes:
        yield from style.caution(note)
    yield from style.note(LUCK_NOTE if review.luck_only else f"{LUCK_NOTE} {ASSUMES}", "  ")


def rows(review: Review, _style: Style) -> Rows:
    return records(
        {"turn": number, "player": one.player, "dice": one.dice, "play": one.play}
        | {f"estimate_{player.name}": one.estimates.get(player.name) for player in review.players}
        for number, one in enumerate(review.turns, start=1)
    )


def sentence(review: Review) -> str:
    """The verdict, fit to send to the winner."""
    found = [_outcome(review)]
    if review.luck_only and has_luck(review):
        found.append("Only the luck is judged.")
    elif review.luck_only:
        found.append("Neither the play nor the luck can be judged.")
    if review.moments:
        biggest = max(review.moments, key=lambda one: abs(one.change))
        found.append(
            f"The biggest moment was {biggest.player}'s {biggest.cause} in turn {biggest.turn}."
        )
    return " ".join(found)


def _outcome(review: Review) -> str:
    """Return who won and how, or else who leads, as far as that is known."""
    length, winners = length_of(review._past), listing(review.winners, "and")
    if not review.winners:
        if not review.estimates:
            return f"After {length} nobody has won."
        leader = max(review.estimates, key=review.estimates.__getitem__)
        return f"After {length} nobody has won, and {leader} is the favourite."
    left = review._past[-1].end.position.players
    if quitters := [player for player in review.forfeits if player in left]:
        return f"{winners} won after {length}, because {listing(quitters, 'and')} forfeited."
    dice = [player.percentile for player in review.players if player.name in review.winners]
    if len(review.winners) == 1 and dice and dice[0] is not None:
        return f"{winners} won in {length}, and was {verdict(dice[0])}."
    return f"{winners} won in {length}."


def has_luck(review: Review) -> bool:
    """Return whether any battle could be judged."""
    return any(player.luck is not None for player in review.players)


def no_moments(review: Review) -> str:
    """Return what to say in place of the moments, when there are none."""
    if review.luck_only:
        return f"The play is not judged. {review.notes[0]}"
    if not any(account.turn.is_whole for account in review._accounts):
        return "No turn is known well enough to judge its dice or its play."
    return "No one turn stands out, for its dice or for its play."


def player_table(review: Review) -> list[list[str]]:
    header = ["Player", "Kills", "Losses", "Luck", "Percentile", "Verdict"]
    return [header, *map(_player_row, review.players)]


def _player_row(player: ReviewedPlayer) -> list[str]:
    counts = [player.name, f"{player.kills:,}", f"{player.losses:,}"]
    if player.luck is None or player.percentile is None:
        return [*counts, _NO_FIGURE, _NO_FIGURE, "no battles to judge"]
    rank = player.percentile
    return [*counts, f"{player.luck:+z.1f}", percentile(rank), verdict(rank)]


def unit_of(review: Review) -> str:
    """Return what the chart counts along its foot."""
    return "round" if all(past.is_round for past in review._past) else "turn"


def timeline(review: Review) -> list[Mapping[str, float]]:
    """The estimates at the start of each turn, and then at the end. Some may be empty."""
    return [*(one.estimates for one in review.turns), review.estimates]


def _chart(review: Review, style: Style) -> Lines:
    """A row of bars for each player, over a scale of turns."""
    points, margin = timeline(review), max(cell_width(one.name) for one in review.players) + 2
    width = max(min(style.width - margin - 2, _WIDEST_CHART), _NARROWEST_CHART)
    indices = [round(column * (len(points) - 1) / (width - 1)) for column in range(width)]
    for one in review.players:
        bars = (_bar(points[index].get(one.name)) for index in indices)
        yield f"  {one.name}{' ' * (margin - cell_width(one.name))}{''.join(bars)}"
    scale = ""
    for index in dict.fromkeys(indices[: width - 3 : 10]):
        label = " end" if index == len(review.turns) else f" {index + 1}"
        scale = scale.ljust(indices.index(index)) + (label if index else f"{unit_of(review)} 1")
    yield style.paint(" " * (margin + 2) + scale, "faint")


def _bar(share: float | None) -> str:
    """Return the bar for a share of wins. It is blank for a player who is out."""
    if share is None:
        return "?"
    if not share:
        return " "
    return _BARS[min(int(share * len(_BARS)), len(_BARS) - 1)]
