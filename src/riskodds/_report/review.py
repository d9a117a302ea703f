"""A review in words, with a chart of bars for a terminal."""

from collections.abc import Mapping

from .._core.names import listing, plural
from .._review.review import Review
from . import moments, turn
from .estimates import ASSUMES
from .luck import verdict
from .style import Lines, Rows, Style, cell_width, records
from .words import percentile

_BARS = "▁▂▃▄▅▆▇█"
_WIDEST_CHART, _NARROWEST_CHART = 72, 20
NO_MOMENTS = "No one turn stands out, for its dice or for its play."
LUCK_NOTE = (
    "Luck is in armies, against what even dice would give. The percentile is how often they would "
    "have done worse."
)


def text(review: Review, style: Style) -> Lines:
    yield from [*style.heading(sentence(review)), ""]
    yield from style.note("Who was winning, from no hope (▁) to all but sure (█):", "  ")
    yield from [*_chart(review, style), "", *style.table(player_table(review), "<>>>><"), ""]
    for moment in review.moments:
        tone = "won" if moment.change > 0 else "lost"
        yield "  " + style.paint(moments.heading(moment), tone)
        yield from style.wrap(moments.sentence(moment), "    ")
        if moment.preferred:
            yield from turn.instructions(moment.preferred, style, "      ")
        yield ""
    if not review.moments:
        yield from [*style.wrap(NO_MOMENTS, "  "), ""]
    for note in review.notes:
        yield from style.caution(note)
    yield from style.note(f"{LUCK_NOTE} {ASSUMES}", "  ")


def rows(review: Review, _style: Style) -> Rows:
    return records(
        {"turn": number, "player": one.player, "dice": one.dice, "play": one.play}
        | {f"estimate_{name}": share for name, share in one.estimates.items()}
        for number, one in enumerate(review.turns, start=1)
    )


def sentence(review: Review) -> str:
    """The verdict, fit to send to the winner."""
    turns, found = plural(len(review.turns), "turn"), []
    if review.winners:
        winners = [one for one in review.players if one.name in review.winners]
        luck = f", and was {verdict(winners[0].percentile)}" if len(winners) == 1 else ""
        found.append(f"{listing(review.winners, 'and')} won in {turns}{luck}.")
    else:
        leader = max(review.estimates, key=review.estimates.__getitem__)
        found.append(f"After {turns} nobody has won, and {leader} is the favourite.")
    if review.moments:
        biggest = max(review.moments, key=lambda one: abs(one.change))
        found.append(
            f"The biggest moment was {biggest.player}'s {biggest.cause} in turn {biggest.turn}."
        )
    return " ".join(found)


def player_table(review: Review) -> list[list[str]]:
    table = [["Player", "Kills", "Losses", "Luck", "Percentile", "Verdict"]]
    for one in review.players:
        armies = f"{one.kills:,}", f"{one.losses:,}", f"{one.luck:+z.1f}"
        table.append([one.name, *armies, percentile(one.percentile), verdict(one.percentile)])
    return table


def timeline(review: Review) -> list[Mapping[str, float]]:
    """The estimates at the start of each turn, and then at the end."""
    return [*(one.estimates for one in review.turns), review.estimates]


def _chart(review: Review, style: Style) -> Lines:
    """A row of bars for each player, over a scale of turns."""
    points, margin = timeline(review), max(cell_width(one.name) for one in review.players) + 2
    width = max(min(style.width - margin - 2, _WIDEST_CHART), _NARROWEST_CHART)
    indices = [round(column * (len(points) - 1) / (width - 1)) for column in range(width)]
    for one in review.players:
        shares = (points[index][one.name] for index in indices)
        bars = (_BARS[min(int(s * len(_BARS)), len(_BARS) - 1)] if s else " " for s in shares)
        yield f"  {one.name}{' ' * (margin - cell_width(one.name))}{''.join(bars)}"
    scale = ""
    for index in dict.fromkeys(indices[: width - 3 : 10]):
        scale = scale.ljust(indices.index(index)) + (f" {index + 1}" if index else "turn 1")
    yield style.paint(" " * (margin + 2) + scale, "faint")
