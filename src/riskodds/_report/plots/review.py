"""The plot of a review: who was winning at each turn, or only the luck if that is unknown."""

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


def review(result: Review, page: Page) -> None:
    axes = page.axes(sentence(result), (10, 5.8))
    if result.luck_only:
        _luck_alone(axes, result)
    else:
        _who_was_winning(axes, result)


def _luck_alone(axes: Axes, result: Review) -> None:
    """Draw a bar for each player's luck, over the reason why there is nothing more."""
    colours = player_colours([player.name for player in result.players])
    rows = range(len(result.players))
    armies = [player.luck or 0 for player in result.players]
    bars = axes.barh(rows, armies, color=list(colours.values()), height=0.6)
    labels = [
        "no battles to judge" if player.luck is None else f"{player.luck:+z.1f}"
        for player in result.players
    ]
    axes.bar_label(bars, labels, padding=4)
    axes.set_yticks(rows, [_short_name(player) for player in result.players])
    axes.invert_yaxis()
    reach = 1.2 * max(1, *map(abs, armies))
    axes.set_xlim(-reach, reach)
    axes.axvline(0, color=INK, linewidth=0.7)
    if not has_luck(result):
        axes.set_xticks([])
    axes.set_xlabel(f"Luck, in armies\n\n{fill(no_moments(result), 100)}", size="small")


def _who_was_winning(axes: Axes, result: Review) -> None:
    """Draw a line for each player, until they are out, with a label on each deciding moment."""
    points = timeline(result)
    colours = player_colours([player.name for player in result.players])
    marker = "" if all(points) else "."  # A board between two gaps has no line to show it.
    lines = []
    for player in result.players:
        shares = _until_out([point.get(player.name, nan) for point in points])
        width = 2.6 if player.name in result.winners else 1.6
        lines += axes.plot(shares, color=colours[player.name], linewidth=width, marker=marker)
    labels = [_with_luck(player) for player in result.players]
    axes.legend(lines, labels, loc="center left", bbox_to_anchor=(1, 0.5))
    _mark_moments(axes, result, colours)
    axes.set(xlim=(0, 1.02 * len(result.turns)), ylim=(0, 1.03))
    axes.set_ylabel("Estimated share of wins")
    axes.set_xlabel(f"{unit_of(result).title()}s played\n\n{fill(ASSUMES, 100)}", size="small")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    chance_axis(axes)


def _until_out(shares: list[float]) -> list[float]:
    """Return a player's shares up to the first of the zeros that end them, if any do."""
    last_in_play = max((index for index, share in enumerate(shares) if share != 0), default=0)
    first_out = last_in_play + 1
    return shares[: first_out + 1]


def _short_name(player: ReviewedPlayer) -> str:
    return shorten(player.name, 20, placeholder="...")


def _with_luck(player: ReviewedPlayer) -> str:
    """Return a player's label in the legend, with their luck in armies if that is known."""
    if player.luck is None:
        return _short_name(player)
    return f"{_short_name(player)}, luck {player.luck:+z.0f}"


def _mark_moments(axes: Axes, result: Review, colours: dict[str, str]) -> None:
    """Draw a letter at the end of each moment's turn, and a key in the seldom used top left."""
    points = timeline(result)
    for row, moment in enumerate(result.moments):
        end = moment.turn, points[moment.turn][moment.player]
        colour = colours[moment.player]
        marker = "s" if moment.cause == DICE else "o"
        axes.plot(*end, marker, color=colour, markersize=13, markeredgecolor="white", clip_on=False)
        letter = chr(ord("A") + row)
        axes.text(*end, letter, color="white", size=8, weight="bold", ha="center", va="center")
        label = f"{letter}  {shorten(heading(moment), 60, placeholder='...')}"
        behind = {"facecolor": "white", "edgecolor": "none", "alpha": 0.85, "pad": 1.5}
        place = 0.012, 0.985 - 0.05 * row
        axes.text(*place, label, transform=axes.transAxes, va="top", size=9, color=INK, bbox=behind)
