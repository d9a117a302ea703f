"""The plot of a review."""

from math import nan
from textwrap import fill, shorten

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from ..._review.review import Review, ReviewedPlayer
from ..._review.verdict import DICE
from ..estimates import ASSUMES
from ..moments import heading
from ..review import has_luck, no_moments, sentence, timeline, unit_of
from .pages import Page
from .theme import INK, chance_axis, player_colours


def review(found: Review, page: Page) -> None:
    axes = page.axes(sentence(found), (10, 5.8))
    if found.luck_only:
        _luck_alone(axes, found)
    else:
        _who_was_winning(axes, found)


def _luck_alone(axes: Axes, found: Review) -> None:
    """Draw a bar for each player's luck, over the reason why there is nothing more."""
    colours = player_colours([player.name for player in found.players])
    rows = range(len(found.players))
    armies = [player.luck or 0 for player in found.players]
    bars = axes.barh(rows, armies, color=list(colours.values()), height=0.6)
    labels = [
        "no battles to judge" if player.luck is None else f"{player.luck:+z.1f}"
        for player in found.players
    ]
    axes.bar_label(bars, labels, padding=4)
    axes.set_yticks(rows, [_short_name(player) for player in found.players])
    axes.invert_yaxis()
    reach = 1.2 * max(1, *map(abs, armies))
    axes.set_xlim(-reach, reach)
    axes.axvline(0, color=INK, linewidth=0.7)
    if not has_luck(found):
        axes.set_xticks([])
    axes.set_xlabel(f"Luck, in armies\n\n{fill(no_moments(found), 100)}", size="small")


def _who_was_winning(axes: Axes, found: Review) -> None:
    """Draw a line for each player, until they are out, with a label on each deciding moment."""
    points = timeline(found)
    colours = player_colours([one.name for one in found.players])
    lines = []
    for one in found.players:
        shares = [point.get(one.name, nan) for point in points]
        last = max(index for index, share in enumerate(shares) if share or not index)
        shares = shares[: last + 2]
        width = 2.6 if one.name in found.winners else 1.6
        marker = "" if all(points) else "."  # A board between two gaps has no line to show it.
        lines += axes.plot(shares, color=colours[one.name], lw=width, marker=marker)
    labels = [_with_luck(player) for player in found.players]
    axes.legend(lines, labels, loc="center left", bbox_to_anchor=(1, 0.5))
    _mark_moments(axes, found, colours)
    axes.set(xlim=(0, 1.02 * len(found.turns)), ylim=(0, 1.03))
    axes.set_ylabel("Estimated share of wins")
    axes.set_xlabel(f"{unit_of(found).title()}s played\n\n{fill(ASSUMES, 100)}", size="small")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    chance_axis(axes)


def _short_name(player: ReviewedPlayer) -> str:
    return shorten(player.name, 20, placeholder="...")


def _with_luck(player: ReviewedPlayer) -> str:
    if player.luck is None:
        return _short_name(player)
    return f"{_short_name(player)}, luck {player.luck:+z.0f}"


def _mark_moments(axes: Axes, found: Review, colours: dict[str, str]) -> None:
    """A letter where each ends, and a key to the letters in the top left, which is seldom used."""
    points = timeline(found)
    for row, moment in enumerate(found.moments):
        end = moment.turn, points[moment.turn][moment.player]
        colour, marker = colours[moment.player], "s" if moment.cause == DICE else "o"
        axes.plot(*end, marker, color=colour, markersize=13, markeredgecolor="white", clip_on=False)
        letter = chr(ord("A") + row)
        axes.text(*end, letter, color="white", size=8, weight="bold", ha="center", va="center")
        label = f"{letter}  {shorten(heading(moment), 60, placeholder='...')}"
        behind = {"facecolor": "white", "edgecolor": "none", "alpha": 0.85, "pad": 1.5}
        place = 0.012, 0.985 - 0.05 * row
        axes.text(*place, label, transform=axes.transAxes, va="top", size=9, color=INK, bbox=behind)
