"""The look that all plots share. Its green and red differ in lightness, for colour-blind eyes."""

import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import cycle
from typing import Any

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure

GREEN, AMBER, RED, GRAY, INK = "#35b58a", "#e9b949", "#b5372b", "#d3d6da", "#1f2933"
COLOURS = {"won": GREEN, "stopped": AMBER, "lost": RED}
_PLAYERS = {
    "blue": "#2f6fc4",
    "red": "#c8372d",
    "green": "#2f9457",
    "yellow": "#d9a400",
    "purple": "#8a4fc0",
    "orange": "#e0731f",
    "teal": "#17a2a8",
    "pink": "#d6569b",
    "gray": "#77808a",
    "brown": "#8a5a3c",
    "black": "#1b1f24",
}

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
    """Apply our fonts and colours to whatever Matplotlib draws inside the `with` block.

    All our plots then look alike, and the user's own settings are left as they were.
    """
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
        """Return the figure as PNG bytes. A notebook calls this to show the result of `plot()`.

        Without it, a notebook shows no picture until pyplot has been used.
        """
        picture = io.BytesIO()
        self.savefig(picture, format="png")
        return picture.getvalue()


def restyle(axes: Axes) -> None:
    """Give a user's own axes the look of our plots, before one is drawn on them.

    Axes take their look when they are made, and those passed as `ax` were made without our theme.
    """
    axes.title.set_parse_math(False)
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[:].set_color(THEME["axes.edgecolor"])
    axes.tick_params(grid_color=THEME["grid.color"])
    axes.set_axisbelow(True)


def player_colours(names: Sequence[str]) -> dict[str, str]:
    """Return a colour for each player's line or bar in a plot.

    A player who is named for a colour, such as "Red", gets that colour, since any other would
    mislead. The rest get the colours that are left.
    """
    named_for = {name: _PLAYERS.get(name.lower().replace("grey", "gray")) for name in names}
    unused = [colour for colour in _PLAYERS.values() if colour not in named_for.values()]
    spare = cycle(unused or [INK])
    return {name: colour or next(spare) for name, colour in named_for.items()}


def chance_axis(axes: Axes) -> None:
    """Mark the upright axis in percentages, with grid lines."""
    axes.yaxis.set_major_formatter(_percent_tick)
    axes.grid(axis="y")


def _percent_tick(chance: float, _position: float) -> str:
    """Return a tick's label. It is not a lambda, so that a figure can be pickled."""
    return f"{100 * chance:g}%"
