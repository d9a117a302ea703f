"""The plot of the standings."""

from textwrap import fill, shorten

from matplotlib.ticker import PercentFormatter

from ..._advice.standings import Standings
from ..._core.errors import RiskError
from ..._core.names import plural
from ..estimates import ASSUMES, about
from ..standings import title
from ..words import armies
from .pages import Page
from .theme import INK

_LEADER, _OTHERS, _FAINT = "#3e4c59", "#b4bec8", "#616e7c"
"""Shades of slate, since players are often named for colours."""


def standings(found: Standings, page: Page) -> None:
    """A bar for each player, against a line at an even share."""
    if found.players[0].estimate is None:
        raise RiskError(found.remark)
    players, widest = found.players, found.players[0].estimate
    axes = page.axes(title(found).removesuffix(":"), (8, 2 + 0.55 * len(players)))
    room = max(1.5 * widest, 0.4)
    for row, one in enumerate(players):
        share = one.estimate or 0
        axes.barh(row, share, 0.7, color=_OTHERS if row else _LEADER)
        facts = f"{armies(one.armies)}, {one.income} a turn, {plural(one.cards, 'card')}"
        behind = {"facecolor": "white", "edgecolor": "none", "pad": 1}
        left = share + room / 80
        axes.text(left, row, about(share), va="bottom", color=INK, weight="bold", bbox=behind)
        axes.text(left, row + 0.06, facts, va="top", color=_FAINT, size="small", bbox=behind)
    axes.axvline(1 / len(players), color=_FAINT, linestyle=":", linewidth=1, zorder=0.5)
    names = [shorten(one.name, 24, placeholder="...") for one in players]
    axes.set_yticks(range(len(players)), names, parse_math=False)
    axes.set(xlim=(0, room), ylim=(len(players) - 0.5, -0.5))
    axes.set_xticks([tick for tick in axes.get_xticks() if tick <= min(room, 1) + 1e-9])
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.set_xlabel(fill(f"The dotted line is an even share. {ASSUMES}", 95), size="small")
    axes.tick_params(axis="y", length=0)
