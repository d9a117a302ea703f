"""The look that all plots share. Its green and red differ in lightness, for colour-blind eyes."""

from textwrap import fill
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch

GREEN, AMBER, RED, GRAY, INK = "#35b58a", "#e9b949", "#b5372b", "#d3d6da", "#1f2933"
COLOURS = {"won": GREEN, "stopped": AMBER, "lost": RED}

THEME: dict[Any, Any] = {
    "text.parse_math": False,  # A dollar sign in a name is just a dollar sign.
    "text.usetex": False,
    "font.size": 10,
    "text.color": INK,
    "axes.labelcolor": INK,
    "axes.edgecolor": "#9aa5b1",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.titlesize": 11,
    "grid.color": "#e8eaed",
    "figure.constrained_layout.h_pad": 0.11,
    "figure.constrained_layout.w_pad": 0.11,
    "legend.frameon": False,
    "svg.hashsalt": "riskodds",
}


def page(title: str, width: float, height: float) -> Figure:
    figure = Figure(figsize=(width, height), layout="constrained")
    lines = (fill(line, int(width * 9)) for line in title.split("\n"))
    figure.suptitle("\n".join(lines), fontsize=13, fontweight="bold")
    return figure


def key(figure: Figure, colours: dict[str, str]) -> None:
    patches = [Patch(facecolor=colour, label=label) for label, colour in colours.items()]
    figure.legend(handles=patches, loc="outside lower center", ncols=len(patches))


def chance_axis(axes: Axes) -> None:
    axes.yaxis.set_major_formatter(lambda chance, _: f"{100 * chance:g}%")
    axes.grid(axis="y")
