"""Plots of luck."""

from textwrap import shorten

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from ..._advice.luck import Luck
from ..._advice.luck.judging import compared_with
from ..._combat.outcomes import Outcome, Outcomes, Start
from ..._dice.rules import cups_of
from ..luck import running_luck, sentence
from .battles import histogram
from .pages import Page
from .theme import INK, player_colours

_DASHES = ("-", "--", "-.", ":")
_MOST_PLAYERS = 12


def luck(result: Luck, page: Page) -> None:
    axes = page.axes(sentence(result), (9, 5.4))
    if result._of_game:
        _game(axes, result)
    else:
        _battle(page, axes, result)


def _game(axes: Axes, result: Luck) -> None:
    lines = sorted(running_luck(result).items(), key=lambda item: -item[1][-1][1])
    if len(lines) > _MOST_PLAYERS:
        lines = lines[: _MOST_PLAYERS // 2] + lines[-_MOST_PLAYERS // 2 :]
    drawn, colours = [], player_colours([name for name, _ in lines])
    for index, (name, points) in enumerate(lines):
        battles, armies = zip(*points, strict=True)
        colour, dashes = colours[name], _DASHES[index % len(_DASHES)]
        drawn += axes.step(battles, armies, dashes, where="post", linewidth=2, color=colour)
    labels = [
        f"{shorten(name, 30, placeholder='...')} {points[-1][1]:+z.1f}" for name, points in lines
    ]
    axes.legend(drawn, labels, loc="center left", bbox_to_anchor=(1, 0.5))
    axes.axhline(0, color=INK, linewidth=0.7)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set(xlabel="Battle", ylabel="Luck so far, in armies")
    axes.grid(axis="y")


def _battle(page: Page, axes: Axes, result: Luck) -> None:
    battle = result.battles[0]
    start = Start(battle.attackers, battle.defenders, cups_of(result.rules))
    outcomes = Outcomes(Outcome, start, compared_with(battle, result.rules), certain=False)
    groups = histogram(page, axes, outcomes)

    def distance(index: int) -> int:
        ends = {"attackers_left": battle.attackers_left, "defenders_left": battle.defenders_left}
        spans = groups[index].spans
        return sum(max(spans[side][0] - n, n - spans[side][1], 0) for side, n in ends.items())

    bar = min(range(len(groups)), key=distance)
    axes.annotate(
        "What happened",
        (bar, groups[bar].chance),
        (bar, 0.95),
        textcoords=("data", "axes fraction"),
        ha="center",
        weight="bold",
        arrowprops={"arrowstyle": "-|>", "color": INK},
    )
    axes.margins(y=0.2)
