"""Plots of one roll."""

import numpy as np
from matplotlib.colors import LinearSegmentedColormap

from ..._core.chances import percent
from ..._dice.odds import DieOdds, RollOdds
from ..rolls import break_even
from ..words import RANKS, with_settings
from .pages import Page
from .theme import AMBER, GREEN, INK, RED, chance_axis


def rolls(odds: RollOdds, page: Page) -> None:
    axes = page.axes(f"One roll{with_settings(odds.rules)}", (9, 1.6 + 0.6 * len(odds.rolls)))
    shades = LinearSegmentedColormap.from_list("", [GREEN, AMBER, RED])
    for row, roll in enumerate(odds.rolls):
        start = 0.0
        for outcome in roll.outcomes:
            lost, killed = outcome.attacker_losses, outcome.defender_losses
            share = lost / (lost + killed)
            axes.barh(row, outcome.chance, left=start, color=shades(share), edgecolor="white")
            if outcome.chance * page.scale > 0.07:
                label = f"{percent(outcome.chance)}\n{lost} : {killed}"
                ink = "white" if share > 0.7 else INK
                axes.text(
                    start + outcome.chance / 2,
                    row,
                    label,
                    ha="center",
                    va="center",
                    color=ink,
                    size=9,
                )
            start += outcome.chance
    axes.set_yticks(
        range(len(odds.rolls)), [f"{r.attack_dice} v {r.defend_dice}" for r in odds.rolls]
    )
    axes.set(xlim=(0, 1), xticks=[], ylabel="Dice")
    axes.set_xlabel(f"Chance, and armies lost (attacker : defender)\n{break_even(odds)}")
    axes.invert_yaxis()
    axes.spines[:].set_visible(False)


def dice(odds: DieOdds, page: Page) -> None:
    heading, count = f"Die against die{with_settings(odds.rules)}", len(odds.ranks)
    panels = page.panels(heading, (1 + 4.2 * count, 4.4), count, count)
    for axes, rank in zip(panels, odds.ranks, strict=True):
        faces = np.arange(1, len(rank.attack_counts) + 1)
        for counts, offset, colour in (
            (rank.attack_counts, -0.2, GREEN),
            (rank.defend_counts, 0.2, RED),
        ):
            axes.bar(faces + offset, np.array(counts) / sum(counts), 0.38, color=colour)
        title = f"{RANKS[rank.rank - 1]} die: the attacker wins {percent(rank.win, 2)}"
        page.subtitle(axes, title if page.scale > 0.8 else title.replace(": ", ":\n"))
        axes.title.set_fontsize(max(11 * page.scale, 8))
        axes.set(xticks=faces, xlabel="Face")
        chance_axis(axes)
    top = max(axes.get_ylim()[1] for axes in panels)
    for axes in panels:
        axes.set_ylim(0, top)
    page.key({"Attacker": GREEN, "Defender": RED})
