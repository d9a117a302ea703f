"""The plot of threats."""

from textwrap import shorten

from matplotlib.ticker import PercentFormatter

from ..._advice.threats.threats import Threats
from ..._core.chances import percent
from ..._core.places import unmarked
from ..threats import NOTABLE, title, wording
from .pages import Page
from .theme import AMBER, INK, RED

_MOST_BARS = 20
_BARS_TO_FILL = 8
"""Lesser threats are drawn only until there are so many bars."""
_PALE = {RED: "#e6b4ae", AMBER: "#f7e5b7"}


def threats(result: Threats, page: Page) -> None:
    """Draw the plot of `risk threats`, which shows what the player is likeliest to lose next turn.

    Each thing at risk has a bar for the worst opponent's chance, with a pale part for what a set of
    cards would add. Wins, kills, breaks and lost capitals are red, and other territories amber.
    """
    rows = sorted(wording(result).rows, key=lambda row: not row.matters)
    count = max(sum(row.matters for row in rows), _BARS_TO_FILL)
    shown = rows[: min(count, _MOST_BARS)]
    axes = page.axes(title(result), (9, 2 + 0.42 * max(len(shown), 2)))
    for index, row in enumerate(shown):
        threat = row.threat
        colour = RED if row.is_grave else AMBER
        with_set = threat.win_with_set
        axes.barh(index, with_set or 0, height=0.7, color=_PALE[colour])
        axes.barh(index, threat.win_without_set, height=0.7, color=colour)
        words = percent(threat.win_without_set, 0)
        if with_set and percent(with_set, 0) != words:
            words += f", or {percent(with_set, 0)}"
        words = f"{shorten(threat.opponent, 20, placeholder='...')}: {words}"
        axes.text((with_set or threat.win) + 0.012, index, words, va="center", color=INK)
    axes.set_yticks(
        range(len(shown)),
        [shorten(unmarked(row.label), 40, placeholder="...") for row in shown],
        parse_math=False,  # Given axes may have made ticks before the theme was on.
    )
    for tick, row in zip(axes.get_yticklabels(), shown, strict=True):
        tick.set_fontweight("bold" if row.is_grave else "normal")
    axes.set(xlim=(0, 1.32), ylim=(max(len(shown), 1) - 0.5, -0.5), xticks=[0, 0.25, 0.5, 0.75, 1])
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.set_xlabel("The likeliest attack found. A better one may exist.")
    axes.spines["bottom"].set_bounds(0, 1)
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="x")
    if not shown:
        axes.text(0.5, 0, f"No threat of {NOTABLE:.0%} or more was found.", ha="center")
    if any(row.threat.win_with_set for row in shown):
        page.key({"With their income": AMBER, "With a set too": _PALE[AMBER]})
