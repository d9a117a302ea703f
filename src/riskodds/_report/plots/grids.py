"""Plots over attackers and defenders."""

import numpy as np
from matplotlib.axes import Axes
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
_ATTACKERS_LABEL = "Attackers, counting the one that stays home"
_PORTRAIT, _LANDSCAPE = (8.2, 10.8), (10.8, 8.2)
_MOST_DOTS = 60
_MOST_RULED_SQUARES = 50
_ROLL, _BLITZ, _CERTAIN_BLITZ = range(3)


def table(odds: WinTable, page: Page) -> None:
    """Draw the plot of `risk table`: a shaded grid of odds, by attackers and defenders.

    It is a crib sheet to print, so it fits both A4 and Letter, and is legible in black and white.
    Cells hold chances or mean losses. If they are too small for figures, a colour bar is the key.
    """
    down, across = odds.wins.shape
    axes = page.axes(title(odds), size=_PORTRAIT if down >= across else _LANDSCAPE, margins=True)
    shows_chances = odds.mean_losses is None
    image = axes.imshow(
        odds.figures,
        cmap=_SHADES if shows_chances else _COSTS,
        vmin=0,
        vmax=1 if shows_chances else None,
        aspect="auto",
        interpolation="nearest",
    )
    font_that_fits = min(300 / max(down, across), 210 / min(down, across))
    font_size = min(11, page.scale * font_that_fits)
    has_room_for_figures = font_size > _SMALLEST_FONT
    most_ticks = None if has_room_for_figures else max(round(20 * page.scale), 5)
    for axis, counts in (axes.yaxis, odds.attacker_counts), (axes.xaxis, odds.defender_counts):
        ticks = sample(len(counts), most_ticks)
        axis.set_ticks(ticks, [str(counts[tick]) for tick in ticks], weight="bold", size=9)
    if has_room_for_figures:
        _write_figures(odds, axes, font_size)
    else:
        tick_format = PercentFormatter(xmax=1) if shows_chances else None
        axes.figure.colorbar(image, ax=axes, format=tick_format, shrink=0.5)
    axes.xaxis.tick_top()
    axes.xaxis.set_label_position("top")
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    axes.set(xlabel="Defenders", ylabel=_ATTACKERS_LABEL)


def _write_figures(odds: WinTable, axes: Axes, font_size: float) -> None:
    """Write the figure in each cell of the printable grid of odds, and rule the cells off.

    Chances from 50 to 99 are in bold, so that the battles which favour the attacker, but are not
    sure, stand out even in black and white.
    """
    for (row, column), value in np.ndenumerate(odds.figures):
        text = figure(odds, value)
        is_wide = len(text) > 2 or "<" in text
        size = 0.75 * font_size if is_wide else font_size
        is_favoured = odds.mean_losses is None and 0.5 <= value < 0.995
        weight = "bold" if is_favoured else "normal"
        axes.text(column, row, text, size=size, ha="center", va="center", weight=weight)
    down, across = odds.figures.shape
    axes.hlines(np.arange(down - 1) + 0.5, -0.5, across - 0.5, colors="white", linewidth=0.8)
    axes.vlines(np.arange(across - 1) + 0.5, -0.5, down - 0.5, colors="white", linewidth=0.8)


def curve(needs: NeedCurve, page: Page) -> None:
    """Draw the plot of `risk curve`, from which a player reads how many attackers they need.

    It has attackers against defenders, with a line for each chance wanted. A dotted line marks
    equal armies, for comparison.
    """
    axes = page.axes(curve_report.title(needs), size=(8, 5.5))
    order = np.argsort(needs.defender_counts)
    defenders = np.array(needs.defender_counts)[order]
    attackers = np.array(needs.attackers, float)[order]
    axes.plot(defenders, defenders, ":", color="#7b8794", label="As many as defend")
    shades = _NEEDS(np.linspace(0, 1, len(needs.wanted)))
    line_style = ".-" if len(defenders) <= _MOST_DOTS else "-"
    for chance, needed, shade in zip(needs.wanted, attackers.T, shades, strict=True):
        axes.plot(defenders, needed, line_style, color=shade, label=wanted(chance))
    handles, labels = axes.get_legend_handles_labels()
    axes.legend(  # Reversed, the key is in the same order as the lines, from the top.
        handles[::-1], labels[::-1], loc="upper left", title="Chance wanted", alignment="left"
    )
    for axis in axes.xaxis, axes.yaxis:
        axis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    axes.grid()
    axes.set(xlabel="Defenders", ylabel=_ATTACKERS_LABEL, ylim=(0, None))


def advise(advice: Advice, page: Page) -> None:
    """Draw the plot of `risk advise`: whether to roll by hand or blitz, for each size of battle.

    The battle that was asked about is marked, so that the player can see how the advice will change
    as the armies fall.
    """
    most = max(20, round(1.25 * max(advice.attackers, advice.defenders)))
    # A battle needs at least two attackers and one defender.
    win_blitz, win_best = (grid[2:, 1:] for grid in play_grids(advice.rules, most, most))
    blitzes = np.where(win_blitz < 1, _BLITZ, _CERTAIN_BLITZ)
    moves = np.where(should_roll(win_blitz, win_best), _ROLL, blitzes)
    heading = f"{advice_report.title(advice)}: {advice_report.move(advice)}"
    axes = page.axes(heading, size=(7.5, 7.5))
    left, right, bottom, top = 0.5, most + 0.5, 1.5, most + 0.5
    colours = {"Roll by hand": AMBER, "Blitz": _PALE_GREEN, "Blitz, and it is certain": GREEN}
    axes.imshow(
        moves,
        cmap=ListedColormap(list(colours.values())),
        vmin=_ROLL,
        vmax=_CERTAIN_BLITZ,
        origin="lower",
        extent=(left, right, bottom, top),
        interpolation="nearest",
    )
    if most <= _MOST_RULED_SQUARES:
        axes.hlines(np.arange(2, most) + 0.5, left, right, colors="white", linewidth=0.5)
        axes.vlines(np.arange(1, most) + 0.5, bottom, top, colors="white", linewidth=0.5)
    here = advice.defenders, advice.attackers
    axes.plot(*here, "o", color=INK, markeredgecolor="white", markersize=10)
    axes.annotate("You are here", here, xytext=(10, -4), textcoords="offset points", weight="bold")
    for axis in axes.xaxis, axes.yaxis:
        axis.set_major_locator(MaxNLocator(integer=True))
    axes.set(xlabel="Defenders", ylabel=_ATTACKERS_LABEL)
    page.key(colours)
