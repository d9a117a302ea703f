"""The look that all plots share. Its green and red differ in lightness, for colour-blind eyes."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure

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


@contextmanager
def themed() -> Iterator[None]:
    with rc_context(THEME), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # `fonts` says so once, for all.
        yield


class ThemedFigure(Figure):
    """Matplotlib reads some settings only as it draws, so the figure takes the theme along."""

    def draw(self, renderer: RendererBase) -> None:
        with themed():
            super().draw(renderer)

    def savefig(self, *args: Any, **options: Any) -> None:
        with themed():
            super().savefig(*args, **options)

    def _repr_png_(self) -> bytes:
        """A notebook shows a plain figure only once pyplot has been put to use."""
        picture = io.BytesIO()
        self.savefig(picture, format="png")
        return picture.getvalue()


def restyle(axes: Axes) -> None:
    """Bring axes into the theme that were made without it."""
    axes.title.set_parse_math(False)
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[:].set_color(THEME["axes.edgecolor"])
    axes.tick_params(grid_color=THEME["grid.color"])
    axes.set_axisbelow(True)


def chance_axis(axes: Axes) -> None:
    axes.yaxis.set_major_formatter(_percent_tick)
    axes.grid(axis="y")


def _percent_tick(chance: float, _position: float) -> str:
    """Not a lambda, so that a figure can be pickled."""
    return f"{100 * chance:g}%"
