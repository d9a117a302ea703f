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


class Page(ABC):
    """`scale` is the room there is, as a share of the room that the plot asked for."""

    figure: Figure
    scale = 1.0

    @abstractmethod
    def panels(
        self, title: str, size: tuple[float, float], count: int, across: int, margins: bool = False
    ) -> list[Axes]:
        """Axes in rows of `across`, for a plot whose `size` would be so many inches."""

    @abstractmethod
    def key(self, colours: dict[str, str]) -> None:
        """Say what each colour means."""

    @abstractmethod
    def texts(self) -> list[Text]:
        """All that is written."""

    def subtitle(self, axes: Axes, text: str) -> None:
        """A line under the title, wherever that is."""
        above = axes.get_title()
        axes.title.set_text(f"{above}\n{text}" if above else text)

    def axes(self, title: str, size: tuple[float, float], margins: bool = False) -> Axes:
        """The only panel. `margins` leaves room for a printer."""
        return self.panels(title, size, 1, 1, margins)[0]


class _Own(Page):
    def __init__(self) -> None:
        self.figure = ThemedFigure(layout="constrained")

    def panels(
        self, title: str, size: tuple[float, float], count: int, across: int, margins: bool = False
    ) -> list[Axes]:
        self.figure.set_size_inches(size)
        self.figure.suptitle(_wrapped(title, size[0]), fontsize=13, fontweight="bold")
        if margins:
            self.figure.set_layout_engine("constrained", w_pad=0.3, h_pad=0.2)
        grid = self.figure.add_gridspec(math.ceil(count / across), across)
        return [self.figure.add_subplot(grid[index]) for index in range(count)]

    def key(self, colours: dict[str, str]) -> None:
        fits = sum(len(words) + 7 for words in colours) < 14 * self.figure.get_figwidth()
        across = len(colours) if fits else 2
        self.figure.legend(handles=_patches(colours), loc="outside lower center", ncols=across)

    def texts(self) -> list[Text]:
        return self.figure.findobj(Text)


class _Lent(Page):
    """One axes, which is divided if need be, or one for each panel. The rest is the caller's."""

    def __init__(self, given: list[Axes]) -> None:
        root = given[0].figure.figure  # Axes may be in a subfigure.
        assert isinstance(root, Figure)
        self.figure, self._given = root, given
        self._width, self._height = (side / root.dpi for side in given[0].bbox.size)

    def panels(
        self, title: str, size: tuple[float, float], count: int, across: int, margins: bool = False
    ) -> list[Axes]:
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
        host.set_axis_off()
        down = math.ceil(count / across)
        # Insets are not laid out, so each leaves 0.4 inches a side for its title and labels.
        x, y = min(0.4 / self._width, 0.15 / across), min(0.4 / self._height, 0.25 / down)
        return [
            host.inset_axes(
                (
                    column / across + x,
                    1 - (row + 1) / down + y,
                    1 / across - 1.5 * x,
                    1 / down - 2 * y,
                )
            )
            for row, column in (divmod(index, across) for index in range(count))
        ]


def page_on(ax: object) -> Page:
    """A page of its own for None, or else one on the axes, or the list or array of them."""
    if ax is None:
        return _Own()
    given = list(np.array(list(ax) if isinstance(ax, Iterable) else ax, dtype=object).flat)
    if not given or not all(isinstance(axes, Axes) for axes in given):
        raise RiskError(f"ax must be Matplotlib's Axes, or a list of them, not {quoted(ax)}.")
    return _Lent(given)


def _wrapped(title: str, inches: float) -> str:
    most = max(int(inches * _LETTERS_PER_INCH), 20)
    return "\n".join(fill(line, most) for line in title.split("\n"))


def _patches(colours: dict[str, str]) -> list[Patch]:
    return [Patch(facecolor=colour, label=label) for label, colour in colours.items()]
