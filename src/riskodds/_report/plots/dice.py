"""Plots of one roll."""

import numpy as np
from matplotlib.colors import LinearSegmentedColormap

from ..._core.chances import percent
from ..._dice.odds import DieOdds, RollOdds
from ..rolls import break_even
from ..words import RANKS, with_settings
from .pages import Page
from .theme import AMBER, GREEN, INK, RED, chance_axis

_LOSS_SHADES = LinearSegmentedColormap.from_list("", [GREEN, AMBER, RED])
_NARROWEST_LABELLED = 0.07
"""A part of a bar has no room for a label unless it is this share of the whole."""
_DARK_SHADE = 0.7
"""Past this point along the shades, a label is written in white."""


def rolls(odds: RollOdds, page: Page) -> None:
    """Draw the plot of `risk rolls`, in which a player compares the odds of single rolls.

    Each pairing of dice, such as 3 v 2, has a bar that is divided among the results of the roll.
    The parts run from green, where only the defender loses armies, to red.
    """
    axes = page.axes(f"One roll{with_settings(odds.rules)}", size=(9, 1.6 + 0.6 * len(odds.rolls)))
    for row, roll in enumerate(odds.rolls):
        start = 0.0
        for outcome in roll.outcomes:
            lost, killed = outcome.attacker_losses, outcome.defender_losses
            share_lost = lost / (lost + killed)
            colour = _LOSS_SHADES(share_lost)
            axes.barh(row, outcome.chance, left=start, color=colour, edgecolor="white")
            if outcome.chance * page.scale > _NARROWEST_LABELLED:
                label = f"{percent(outcome.chance)}\n{lost} : {killed}"
                ink = "white" if share_lost > _DARK_SHADE else INK
                middle = start + outcome.chance / 2
                axes.text(middle, row, label, ha="center", va="center", color=ink, size=9)
            start += outcome.chance
    pairings = [f"{roll.attack_dice} v {roll.defend_dice}" for roll in odds.rolls]
    axes.set_yticks(range(len(pairings)), pairings)
    axes.set(xlim=(0, 1), xticks=[], ylabel="Dice")
    axes.set_xlabel(f"Chance, and armies lost (attacker : defender)\n{break_even(odds)}")
    axes.invert_yaxis()
    axes.spines[:].set_visible(False)


def dice(odds: DieOdds, page: Page) -> None:
    """Draw the plot of `risk dice`, which shows which side the dice favour and why.

    A roll compares each side's highest die, then the second-highest, and so on. Each such pair has
    a panel, with each side's chance of showing each face. All panels share one scale.
    """
    heading, count = f"Die against die{with_settings(odds.rules)}", len(odds.ranks)
    panels = page.panels(heading, size=(1 + 4.2 * count, 4.4), count=count, across=count)
    for axes, rank in zip(panels, odds.ranks, strict=True):
        faces = np.arange(1, len(rank.attack_counts) + 1)
        for counts, offset, colour in (
            (rank.attack_counts, -0.2, GREEN),
            (rank.defend_counts, 0.2, RED),
        ):
            axes.bar(faces + offset, np.array(counts) / sum(counts), width=0.38, color=colour)
        gap = " " if page.scale > 0.8 else "\n"  # A small panel needs two lines.
        die = RANKS[rank.rank - 1]
        page.subtitle(axes, f"{die} die:{gap}the attacker wins {percent(rank.win, 2)}")
        axes.title.set_fontsize(max(11 * page.scale, 8))
        axes.set(xticks=faces, xlabel="Face")
        chance_axis(axes)
    top = max(axes.get_ylim()[1] for axes in panels)
    for axes in panels:
        axes.set_ylim(0, top)
    page.key({"Attacker": GREEN, "Defender": RED})
