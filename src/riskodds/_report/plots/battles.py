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


def battle(odds: Battle, page: Page) -> None:
    if odds.reached is None:
        verdict = f"wins {headline_chance(odds.win, odds.loss)}"
    else:
        verdict = f"gets that far {percent(odds.reached)}"
    armies = f"{odds.attackers:,} v {odds.defenders:,}{with_settings(odds.rules, odds.tactics)}"
    axes = page.axes(f"{armies}: the attacker {verdict}", (9, 5))
    histogram(page, axes, odds.outcomes)
    page.subtitle(axes, expected_losses(odds))


def histogram(page: Page, axes: Axes, outcomes: Sequence[Outcome]) -> list[Group]:
    """Bars from the attacker's worst to best, and the group that each stands for."""
    groups = grouped(outcomes, 60)[::-1]
    axes.bar(
        range(len(groups)),
        [g.chance for g in groups],
        0.86,
        color=[COLOURS[g.kind] for g in groups],
    )
    labels = [group.label[1] for group in groups]
    upright = max(map(len, labels)) * len(labels) > 80 * page.scale
    ticks = sample(len(groups), max(round(60 * page.scale), 10))
    axes.set_xticks(
        ticks, [labels[i] for i in ticks], rotation=90 * upright, size=8 if upright else 9
    )
    axes.set_xlim(min(-1, len(groups) / 2 - 4), max(len(groups), len(groups) / 2 + 3))
    chance_axis(axes)
    kinds = {group.kind for group in groups}
    page.key({words: COLOURS[kind] for kind, words in _MEANINGS.items() if kind in kinds})
    return groups


def path(odds: Campaign, page: Page) -> None:
    size = len(odds.stages)
    across = size if size <= 5 else max(4, math.ceil(math.sqrt(1.5 * size)))
    down = math.ceil(size / across)
    panels = page.panels(sentence(odds), (max(2.2 * across, 7), 2.5 * down + 1.1), size, across)
    font = max(10 * page.scale, 7)
    key = {"Conquered (a wedge for each number left)": GREEN, "Repelled": RED, "Unreached": GRAY}
    for axes, stage in zip(panels, odds.stages, strict=True):
        wedges = [
            (g.chance, GREEN if g.kind == "won" else RED) for g in grouped(stage.outcomes, 24)
        ]
        aim = stage.conquered
        if stage is odds.stages[-1] and (stopped := stops_short(odds)):
            aim, key = odds.reached or 0, {f"Down to {down_to(odds.tactics)}": AMBER} | key
            wedges = [wedge for wedge in wedges if wedge[1] == GREEN]
            wedges += [(stopped, AMBER), (max(1 - aim - stage.unreached, 0), RED)]
        chances, colours = zip(*wedges, (stage.unreached, GRAY), strict=True)
        ring = {"width": 0.45, "edgecolor": "white", "linewidth": 0.6}
        axes.pie(chances, colors=colours, startangle=90, counterclock=False, wedgeprops=ring)
        axes.text(0, 0, percent(aim), ha="center", va="center", size=1.2 * font, weight="bold")
        name = fill(shorten(labelled(stage), 48, placeholder="..."), 24)
        page.subtitle(axes, f"{name}\n{plural(stage.defenders, 'defender')}")
        axes.title.set_fontsize(font)
    page.key(key)
