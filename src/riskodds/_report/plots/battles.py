"""Plots of battles and campaigns."""

import math
from collections.abc import Sequence
from textwrap import fill, shorten

from matplotlib.axes import Axes

from ..._combat.battle import Battle
from ..._combat.campaign import Campaign
from ..._combat.outcomes import Outcome
from ..._core.chances import percent
from ..._core.names import plural
from ..groups import Group, grouped
from ..path import labelled, sentence, stops_short
from ..table import sample
from ..words import down_to, expected_losses, headline_chance, with_settings
from .pages import Page
from .theme import AMBER, COLOURS, GRAY, GREEN, RED, chance_axis

_MEANINGS = {
    "lost": "Defender wins, with this many left",
    "stopped": "Called off, with these left",
    "won": "Attacker wins, with this many left",
}
_MOST_BARS, _MOST_WEDGES = 60, 24
_MOST_RINGS_IN_ONE_ROW = 5
_RING = {"width": 0.45, "edgecolor": "white", "linewidth": 0.6}


def battle(odds: Battle, page: Page) -> None:
    """Draw the plot of `risk battle`: a histogram of outcomes, under the chance and mean losses.

    If the attack stops at so many defenders, the title has the chance of getting that far.
    """
    if odds.reached is None:
        verdict = f"wins {headline_chance(odds.win, odds.loss)}"
    else:
        verdict = f"gets that far {percent(odds.reached)}"
    armies = f"{odds.attackers:,} v {odds.defenders:,}{with_settings(odds.rules, odds.tactics)}"
    axes = page.axes(f"{armies}: the attacker {verdict}", (9, 5))
    histogram(page, axes, odds.outcomes)
    page.subtitle(axes, expected_losses(odds))


def histogram(page: Page, axes: Axes, outcomes: Sequence[Outcome]) -> list[Group]:
    """Draw a bar for the chance of each ending of a battle, from the attacker's worst to best.

    The plots of a battle and of its luck both use this. Many outcomes are grouped into few bars. It
    returns each bar's group, so that the plot of luck can point at what really happened.
    """
    groups = grouped(outcomes, _MOST_BARS)[::-1]
    chances = [group.chance for group in groups]
    colours = [COLOURS[group.kind] for group in groups]
    axes.bar(range(len(groups)), chances, width=0.86, color=colours)
    labels = [numbers for _words, numbers in (group.label for group in groups)]
    is_crowded = max(map(len, labels)) * len(labels) > 80 * page.scale
    ticks = sample(len(groups), most=max(round(_MOST_BARS * page.scale), 10))
    axes.set_xticks(
        ticks,
        [labels[tick] for tick in ticks],
        rotation=90 if is_crowded else 0,
        size=8 if is_crowded else 9,
    )
    middle = len(groups) / 2
    axes.set_xlim(min(-1, middle - 4), max(len(groups), middle + 3))  # Few bars stay narrow.
    chance_axis(axes)
    kinds = {group.kind for group in groups}
    page.key({words: COLOURS[kind] for kind, words in _MEANINGS.items() if kind in kinds})
    return groups


def path(odds: Campaign, page: Page) -> None:
    """Draw the plot of `risk path`: a ring for each territory, to show where the stack may stall.

    A ring's wedges are the chances that the territory is conquered, repels the stack, or is never
    reached, and its middle has the chance of success. If the last territory is only to be worn down
    to so many defenders, stopping there gets an amber wedge and counts as success.
    """
    count = len(odds.stages)
    across = count if count <= _MOST_RINGS_IN_ONE_ROW else max(4, math.ceil(math.sqrt(1.5 * count)))
    down = math.ceil(count / across)
    size = max(2.2 * across, 7), 2.5 * down + 1.1
    panels = page.panels(sentence(odds), size=size, count=count, across=across)
    font_size = max(10 * page.scale, 7)
    key = {"Conquered (a wedge for each number left)": GREEN, "Repelled": RED, "Unreached": GRAY}
    for axes, stage in zip(panels, odds.stages, strict=True):
        groups = grouped(stage.outcomes, _MOST_WEDGES)
        wedges = [(group.chance, GREEN) for group in groups if group.kind == "won"]
        if stage is odds.stages[-1] and stops_short(odds):
            aim_met = odds.reached or 0
            repelled = max(1 - aim_met - stage.unreached, 0)
            wedges += [(stops_short(odds), AMBER), (repelled, RED)]
            key = {f"Down to {down_to(odds.tactics)}": AMBER} | key
        else:
            aim_met = stage.conquered
            wedges += [(group.chance, RED) for group in groups if group.kind != "won"]
        wedges.append((stage.unreached, GRAY))
        chances, colours = zip(*wedges, strict=True)
        axes.pie(chances, colors=colours, startangle=90, counterclock=False, wedgeprops=dict(_RING))
        label = percent(aim_met)
        axes.text(0, 0, label, ha="center", va="center", size=1.2 * font_size, weight="bold")
        name = fill(shorten(labelled(stage), width=48, placeholder="..."), width=24)
        page.subtitle(axes, f"{name}\n{plural(stage.defenders, 'defender')}")
        axes.title.set_fontsize(font_size)
    page.key(key)
