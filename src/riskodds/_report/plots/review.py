"""The plot of a review."""

from textwrap import fill, shorten

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from ..._review.review import Review
from ..._review.verdict import DICE
from ..estimates import ASSUMES
from ..moments import heading
from ..review import sentence, timeline
from .pages import Page
from .theme import INK, chance_axis, player_colours


def review(found: Review, page: Page) -> None:
    """A line for each player, until they are out, with a label on each deciding moment."""
    axes, points = page.axes(sentence(found), (10, 5.8)), timeline(found)
    colours = player_colours([one.name for one in found.players])
    lines = []
    for one in found.players:
        shares = [point[one.name] for point in points]
        last = max(index for index, share in enumerate(shares) if share or not index)
        shares = shares[: last + 2]
        width = 2.6 if one.name in found.winners else 1.6
        lines += axes.plot(shares, color=colours[one.name], lw=width)
    names = [shorten(one.name, 20, placeholder="...") for one in found.players]
    labels = [
        f"{name}, luck {one.luck:+z.0f}" for name, one in zip(names, found.players, strict=True)
    ]
    axes.legend(lines, labels, loc="center left", bbox_to_anchor=(1, 0.5))
    _mark_moments(axes, found, colours)
    axes.set(xlim=(0, 1.02 * len(found.turns)), ylim=(0, 1.03))
    axes.set_ylabel("Estimated share of wins")
    axes.set_xlabel(f"Turns played\n\n{fill(ASSUMES, 100)}", size="small")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    chance_axis(axes)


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
