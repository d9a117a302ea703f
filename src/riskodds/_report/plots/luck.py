"""Plots of luck: a line for each player of a game, or one battle among its other endings."""

from itertools import cycle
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
    """Draw the plot of `risk luck`: each player's luck over a game, or one battle's endings."""
    axes = page.axes(sentence(result), (9, 5.4))
    if result.is_of_game:
        _draw_game(axes, result)
    else:
        _draw_battle(page, axes, result)


def _draw_game(axes: Axes, result: Luck) -> None:
    """Draw a line of each player's total luck, battle by battle, for the plot of `risk luck`.

    It shows whom the dice favoured in a game, and when. Of many players, only the most and the
    least lucky are drawn, so that the lines can be told apart.
    """
    lines = running_luck(result)
    final_luck = {name: points[-1][1] for name, points in lines.items()}
    names = sorted(lines, key=lambda name: final_luck[name], reverse=True)
    if len(names) > _MOST_PLAYERS:
        half = _MOST_PLAYERS // 2
        names = names[:half] + names[-half:]
    colours = player_colours(names)
    drawn = []
    for name, dashes in zip(names, cycle(_DASHES)):
        battles, armies = zip(*lines[name], strict=True)
        drawn += axes.step(battles, armies, dashes, where="post", linewidth=2, color=colours[name])
    labels = [f"{shorten(name, 30, placeholder='...')} {final_luck[name]:+z.1f}" for name in names]
    axes.legend(drawn, labels, loc="center left", bbox_to_anchor=(1, 0.5))
    axes.axhline(0, color=INK, linewidth=0.7)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set(xlabel="Battle", ylabel="Luck so far, in armies")
    axes.grid(axis="y")


def _draw_battle(page: Page, axes: Axes, result: Luck) -> None:
    """Draw the chance of each ending of one battle, with an arrow at the real ending.

    It is the plot of `risk luck` for a single battle, and shows how unusual the player's dice were.
    """
    battle = result.battles[0]
    start = Start(battle.attackers, battle.defenders, cups_of(result.rules))
    outcomes = Outcomes(Outcome, start, compared_with(battle, result.rules), certain=False)
    groups = histogram(page, axes, outcomes)

    def armies_from_what_happened(bar: int) -> int:
        """Return by how many armies the endings in this bar of the histogram miss the real ending.

        The arrow "What happened" points at the bar for which this is least.
        """
        spans = groups[bar].spans
        attackers_off = _distance_outside(spans["attackers_left"], battle.attackers_left)
        defenders_off = _distance_outside(spans["defenders_left"], battle.defenders_left)
        return attackers_off + defenders_off

    # A very rare ending has no bar of its own, so the arrow goes to the nearest.
    bar = min(range(len(groups)), key=armies_from_what_happened)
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


def _distance_outside(span: tuple[int, int], armies: int) -> int:
    """Return how far `armies` is from the nearer end of `span`, or 0 if it is inside."""
    fewest, most = span
    return max(fewest - armies, armies - most, 0)
