"""The plot of threats."""

from textwrap import shorten

from matplotlib.ticker import PercentFormatter

from ..._advice.threats.threats import Threats
from ..._core.chances import percent
from ..._core.places import unmarked
from ..threats import NOTABLE, label, title, worst_of_each
from .pages import Page
from .theme import AMBER, INK, RED

_MOST_BARS = 20
_PALE = {RED: "#e6b4ae", AMBER: "#f7e5b7"}


def threats(result: Threats, page: Page) -> None:
    """Draw a bar for the worst threat to each thing. The kill and breaks come first, in red."""
    shown = worst_of_each(result)[:_MOST_BARS]
    axes = page.axes(title(result), (9, 2 + 0.42 * max(len(shown), 2)))
    for row, threat in enumerate(shown):
        colour = AMBER if threat.kind == "take" else RED
        with_set = threat.win_with_set
        axes.barh(row, with_set or 0, height=0.7, color=_PALE[colour])
        axes.barh(row, threat.win_without_set, height=0.7, color=colour)
        words = percent(threat.win_without_set, 0)
        if with_set and percent(with_set, 0) != words:
            words += f", or {percent(with_set, 0)}"
        words = f"{shorten(threat.opponent, 20, placeholder='...')}: {words}"
        axes.text((with_set or threat.win) + 0.012, row, words, va="center", color=INK)
    axes.set_yticks(
        range(len(shown)),
        [shorten(unmarked(label(result, threat)), 40, placeholder="...") for threat in shown],
        parse_math=False,  # Given axes may have made ticks before the theme was on.
    )
    for tick, threat in zip(axes.get_yticklabels(), shown, strict=True):
        tick.set_fontweight("normal" if threat.kind == "take" else "bold")
    axes.set(xlim=(0, 1.32), ylim=(max(len(shown), 1) - 0.5, -0.5), xticks=[0, 0.25, 0.5, 0.75, 1])
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.set_xlabel("The likeliest attack found. A better one may exist.")
    axes.spines["bottom"].set_bounds(0, 1)
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="x")
    if not shown:
        axes.text(0.5, 0, f"No threat of {NOTABLE:.0%} or more was found.", ha="center")
    if any(threat.win_with_set for threat in shown):
        page.key({"With their income": AMBER, "With a set too": _PALE[AMBER]})
