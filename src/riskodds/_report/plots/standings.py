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


def standings(result: Standings, page: Page) -> None:
    """Draw the plot of `risk standings`, which shows who is winning the game.

    Each player has a bar for their estimate, with their armies, income and cards beside it. A
    dotted line marks an even share. A position with no estimates raises `RiskError`.
    """
    players = result.players
    best_estimate = players[0].estimate
    if best_estimate is None:
        raise RiskError(result.remark)
    axes = page.axes(title(result).removesuffix(":"), size=(8, 2 + 0.55 * len(players)))
    right_edge = max(1.5 * best_estimate, 0.4)  # This leaves room for words beside the bars.
    backing = {"facecolor": "white", "edgecolor": "none", "pad": 1}
    for row, player in enumerate(players):
        share = player.estimate or 0
        axes.barh(row, share, height=0.7, color=_LEADER if row == 0 else _OTHERS)
        facts = f"{armies(player.armies)}, {player.income} a turn, {plural(player.cards, 'card')}"
        left = share + right_edge / 80
        axes.text(left, row, about(share), va="bottom", color=INK, weight="bold", bbox=backing)
        axes.text(left, row + 0.06, facts, va="top", color=_FAINT, size="small", bbox=backing)
    axes.axvline(1 / len(players), color=_FAINT, linestyle=":", linewidth=1, zorder=0.5)
    names = [shorten(player.name, width=24, placeholder="...") for player in players]
    axes.set_yticks(range(len(players)), names, parse_math=False)
    axes.set(xlim=(0, right_edge), ylim=(len(players) - 0.5, -0.5))
    last_tick = min(right_edge, 1) + 1e-9  # A tick may be a rounding error past the edge.
    axes.set_xticks([tick for tick in axes.get_xticks() if tick <= last_tick])
    axes.xaxis.set_major_formatter(PercentFormatter(xmax=1, decimals=0))
    axes.set_xlabel(fill(f"The dotted line is an even share. {ASSUMES}", width=95), size="small")
    axes.tick_params(axis="y", length=0)
