"""Plots over attackers and defenders."""

import numpy as np
from matplotlib.colors import LinearSegmentedColormap, ListedColormap
from matplotlib.ticker import MaxNLocator, PercentFormatter

from ..._advice.blitz import Advice, play_grids, should_roll
from ..._advice.curve import NeedCurve
from ..._combat.table import WinTable
from .. import advise as advice_report
from .. import curve as curve_report
from ..need import wanted
from ..table import figure, sample, title
from .pages import Page
from .theme import AMBER, GREEN, INK

_SMALLEST_FONT = 5.8
_PALE_GREEN = "#b9e6d6"
_SHADES = LinearSegmentedColormap.from_list("", ["#eeaa9c", "#fffdf5", "#9fdcc5"])
_COSTS = LinearSegmentedColormap.from_list("", ["#fffdf5", "#e8a15c"])
_NEEDS = LinearSegmentedColormap.from_list("", [AMBER, GREEN, "#2f6690", INK])


def table(odds: WinTable, page: Page) -> None:
    """A crib sheet that fits both A4 and Letter, and stays legible in black and white."""
    down, across = odds.wins.shape
    axes = page.axes(title(odds), (8.2, 10.8) if down >= across else (10.8, 8.2), margins=True)
    chances = odds.mean_losses is None
    shades, most = (_SHADES, 1) if chances else (_COSTS, None)
    image = axes.imshow(
        odds.figures, cmap=shades, vmin=0, vmax=most, aspect="auto", interpolation="nearest"
    )
    size = min(11, page.scale * min(300 / max(down, across), 210 / min(down, across)))
    numbered = size > _SMALLEST_FONT
    for axis, counts in (axes.yaxis, odds.attacker_counts), (axes.xaxis, odds.defender_counts):
        ticks = sample(len(counts), None if numbered else max(round(20 * page.scale), 5))
        axis.set_ticks(ticks, [str(counts[i]) for i in ticks], weight="bold", size=9)
    if numbered:
        for (i, j), win in np.ndenumerate(odds.figures):
            text = figure(odds, win)
            font = {"size": size * (0.75 if len(text) > 2 or "<" in text else 1)}
            weight = "bold" if chances and 0.5 <= win < 0.995 else "normal"
            axes.text(j, i, text, font, ha="center", va="center", weight=weight)
        axes.hlines(np.arange(down - 1) + 0.5, -0.5, across - 0.5, "white", linewidth=0.8)
        axes.vlines(np.arange(across - 1) + 0.5, -0.5, down - 0.5, "white", linewidth=0.8)
    else:
        axes.figure.colorbar(
            image, ax=axes, format=PercentFormatter(1) if chances else None, shrink=0.5
        )
    axes.xaxis.tick_top()
    axes.xaxis.set_label_position("top")
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    axes.set(xlabel="Defenders", ylabel="Attackers, counting the one that stays home")


def curve(needs: NeedCurve, page: Page) -> None:
    axes = page.axes(curve_report.title(needs), (8, 5.5))
    order = np.argsort(needs.defender_counts)
    defenders, attackers = (
        np.array(needs.defender_counts)[order],
        np.array(needs.attackers, float)[order],
    )
    axes.plot(defenders, defenders, ":", color="#7b8794", label="As many as defend")
    shades = _NEEDS(np.linspace(0, 1, len(needs.wanted)))
    for chance, line, shade in zip(needs.wanted, attackers.T, shades, strict=True):
        axes.plot(
            defenders, line, ".-" if len(line) <= 60 else "-", color=shade, label=wanted(chance)
        )
    handles, labels = axes.get_legend_handles_labels()
    axes.legend(
        handles[::-1], labels[::-1], loc="upper left", title="Chance wanted", alignment="left"
    )
    for axis in axes.xaxis, axes.yaxis:
        axis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    axes.grid()
    axes.set(
        xlabel="Defenders", ylabel="Attackers, counting the one that stays home", ylim=(0, None)
    )


def advise(advice: Advice, page: Page) -> None:
    most = max(20, round(1.25 * max(advice.attackers, advice.defenders)))
    blitz, best = (grid[2:, 1:] for grid in play_grids(advice.rules, most, most))
    moves = np.where(should_roll(blitz, best), 0, np.where(blitz < 1, 1, 2))
    axes = page.axes(f"{advice_report.title(advice)}: {advice_report.move(advice)}", (7.5, 7.5))
    edges = (0.5, most + 0.5, 1.5, most + 0.5)
    colours = {"Roll by hand": AMBER, "Blitz": _PALE_GREEN, "Blitz, and it is certain": GREEN}
    palette = ListedColormap(list(colours.values()))
    axes.imshow(
        moves, cmap=palette, vmin=0, vmax=2, origin="lower", extent=edges, interpolation="nearest"
    )
    if most <= 50:
        axes.hlines(np.arange(2, most) + 0.5, *edges[:2], "white", linewidth=0.5)
        axes.vlines(np.arange(1, most) + 0.5, *edges[2:], "white", linewidth=0.5)
    here = advice.defenders, advice.attackers
    axes.plot(*here, "o", color=INK, markeredgecolor="white", markersize=10)
    axes.annotate("You are here", here, (10, -4), textcoords="offset points", weight="bold")
    for axis in axes.xaxis, axes.yaxis:
        axis.set_major_locator(MaxNLocator(integer=True))
    axes.set(xlabel="Defenders", ylabel="Attackers, counting the one that stays home")
    page.key(colours)
