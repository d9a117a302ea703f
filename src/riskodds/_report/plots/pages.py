"""Where a plot's title, panels and key go: on a figure of its own, or on a caller's axes."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable
from textwrap import fill

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.text import Text
from matplotlib.transforms import ScaledTranslation

from ..._core.errors import RiskError, quoted
from ..._core.names import plural
from .theme import ThemedFigure, restyle

_LETTERS_PER_INCH = 9
_SHORTEST_LINE = 20
_INSET_MARGIN = 0.4
"""Inches on each side of an inset for its title and labels, since insets are not laid out."""


class Page(ABC):
    """What a plot is drawn on. `scale` is its room, as a share of what the plot asked for."""

    figure: Figure
    scale = 1.0

    @abstractmethod
    def panels(
        self, title: str, size: tuple[float, float], count: int, across: int, margins: bool = False
    ) -> list[Axes]:
        """Return `count` axes for a plot to draw on, in rows of `across`, under this title.

        `size` is the width and height that the plot would like, in inches. `margins` leaves room
        for a printer. Plots ask for axes here so that they work on a new figure or on the caller's.
        """

    @abstractmethod
    def key(self, colours: dict[str, str]) -> None:
        """Say what each colour means."""

    @abstractmethod
    def texts(self) -> list[Text]:
        """Return all the text in the plot."""

    def subtitle(self, axes: Axes, text: str) -> None:
        """Add a line to the title of `axes`, under any that it already has."""
        above = axes.get_title()
        axes.title.set_text(f"{above}\n{text}" if above else text)

    def axes(self, title: str, size: tuple[float, float], margins: bool = False) -> Axes:
        """Return the axes of a plot with one panel. `margins` leaves room for a printer."""
        return self.panels(title, size, count=1, across=1, margins=margins)[0]


class _OwnPage(Page):
    """A new figure, which the plot has to itself."""

    def __init__(self) -> None:
        self.figure = ThemedFigure(layout="constrained")

    def panels(
        self, title: str, size: tuple[float, float], count: int, across: int, margins: bool = False
    ) -> list[Axes]:
        """Size and title the new figure, and return `count` axes on it, in rows of `across`.

        A plot draws on these when the user gave no axes of their own. `size` is in inches, and
        `margins` leaves room at the edges for a printer.
        """
        self.figure.set_size_inches(size)
        self.figure.suptitle(_wrapped(title, size[0]), fontsize=13, fontweight="bold")
        if margins:
            self.figure.set_layout_engine("constrained", w_pad=0.3, h_pad=0.2)
        grid = self.figure.add_gridspec(math.ceil(count / across), across)
        return [self.figure.add_subplot(grid[index]) for index in range(count)]

    def key(self, colours: dict[str, str]) -> None:
        """Add a legend under the plot. `colours` maps each meaning, like "Repelled", to a colour.

        The legend is one line if that fits the figure's width, and otherwise two columns.
        """
        letters = sum(len(words) + 7 for words in colours)  # A patch is as wide as 7 letters.
        fits_on_a_line = letters < 14 * self.figure.get_figwidth()
        across = len(colours) if fits_on_a_line else 2
        self.figure.legend(handles=_patches(colours), loc="outside lower center", ncols=across)

    def texts(self) -> list[Text]:
        return self.figure.findobj(Text)


class _LentPage(Page):
    """One axes, which is divided if need be, or one for each panel. The rest is the caller's."""

    def __init__(self, given: list[Axes]) -> None:
        """Take the axes that a user passed to `Result.plot`, to draw inside their own figure.

        The first one's size is noted in inches, so that titles and labels can be scaled to fit it.
        """
        root = given[0].figure.figure  # Axes may be in a subfigure.
        assert isinstance(root, Figure)
        self.figure, self._given = root, given
        self._width, self._height = (side / root.dpi for side in given[0].bbox.size)

    def panels(
        self, title: str, size: tuple[float, float], count: int, across: int, margins: bool = False
    ) -> list[Axes]:
        """Return `count` axes for a plot to draw on, out of those that the user passed as `ax`.

        This lets a plot sit inside the user's own figure. Several axes must be one for each panel.
        A single one gets the title, and is divided into rows of `across` if need be. `self.scale`
        then tells the plot how much of the `size` that it wanted, in inches, it really has.
        """
        host, *others = self._given
        for axes in self._given:
            restyle(axes)
        if others:
            if len(self._given) != count:
                raise RiskError(
                    f"This plot has {plural(count, 'panel')}, and ax has {len(self._given)}. "
                    "Give one Axes, or one for each panel."
                )
            return self._given
        self.scale = min(1, self._width / size[0], self._height / size[1])
        host.set_title(_wrapped(title, 1.2 * self._width), size=10, weight="bold")
        return [host] if count == 1 else self._divided(host, count, across)

    def key(self, colours: dict[str, str]) -> None:
        """Add a legend under the plot. `colours` maps each meaning, like "Repelled", to a colour.

        The figure is the user's own, so the legend hangs from the middle one of the axes that they
        gave, clear of its labels, and not from the figure.
        """
        axes = self._given[len(self._given) // 2]
        ticks = 0.5 if axes.axison else 0  # Inches, for the labels under it.
        below = axes.transAxes + ScaledTranslation(0, -ticks, self.figure.dpi_scale_trans)
        axes.legend(
            handles=_patches(colours),
            loc="upper center",
            bbox_to_anchor=(0.5, 0),
            bbox_transform=below,
            ncols=len(colours) if sum(map(len, colours)) < 10 * self._width else 1,
            fontsize=9,
        )

    def texts(self) -> list[Text]:
        return [text for axes in self._given for text in axes.findobj(Text)]

    def _divided(self, host: Axes, count: int, across: int) -> list[Axes]:
        """Return `count` panels set into `host`. All lengths here are shares of its sides.

        A caller may give us one axes of their own figure, while a plot such as a campaign's needs
        a panel for each battle.
        """
        host.set_axis_off()
        down = math.ceil(count / across)
        side_margin = min(_INSET_MARGIN / self._width, 0.15 / across)
        top_margin = min(_INSET_MARGIN / self._height, 0.25 / down)
        width = 1 / across - 1.5 * side_margin
        height = 1 / down - 2 * top_margin
        panels = []
        for index in range(count):
            row, column = divmod(index, across)
            left = column / across + side_margin
            bottom = 1 - (row + 1) / down + top_margin
            panels.append(host.inset_axes((left, bottom, width, height)))
        return panels


def page_on(ax: object) -> Page:
    """Return the `Page` that a plot is drawn on, given the `ax` that was passed to `Result.plot`.

    For None it is a new figure. Otherwise it is the user's own axes (one, a list or an array), so
    that they can put the plot in a figure of theirs. Anything else raises `RiskError`.
    """
    if ax is None:
        return _OwnPage()
    given = list(np.array(list(ax) if isinstance(ax, Iterable) else ax, dtype=object).flat)
    if not given or not all(isinstance(axes, Axes) for axes in given):
        raise RiskError(f"ax must be Matplotlib's Axes, or a list of them, not {quoted(ax)}.")
    return _LentPage(given)


def _wrapped(title: str, inches: float) -> str:
    """Return the title in lines that fit a width of so many inches."""
    most = max(int(inches * _LETTERS_PER_INCH), _SHORTEST_LINE)
    return "\n".join(fill(line, most) for line in title.split("\n"))


def _patches(colours: dict[str, str]) -> list[Patch]:
    return [Patch(facecolor=colour, label=label) for label, colour in colours.items()]
