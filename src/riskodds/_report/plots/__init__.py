"""Results as pictures. Matplotlib is an extra, so it loads only when one is drawn."""

import io
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from ..._core.errors import RiskError
from ..._core.names import listing
from ..._core.questions import QUESTIONS, question_of
from ..._core.result import Result
from ..._files.saving import write_whole
from ..._files.text import FilePath

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_KINDS = ("png", "svg", "pdf")


def check_plot(file: FilePath) -> str:
    """Return "png", "svg" or "pdf" for a plot's file, or raise `RiskError` if we cannot draw it.

    `--plot` calls this before it works out the answer, so that a wrong file name or a missing
    Matplotlib does not waste the user's wait.
    """
    kind = Path(file).suffix.lower().removeprefix(".")
    if kind not in _KINDS:
        raise RiskError(f"{file}: A plot's name must end in .png, .svg or .pdf.")
    _check_installed()
    return kind


def save_plot(result: Result, file: FilePath) -> None:
    """Draw the result and save it as `file`, which is what `--plot` does.

    The file is written only once the picture is whole, so that a failure leaves no broken file.
    """
    kind = check_plot(file)
    picture = io.BytesIO()
    drawn(result).savefig(picture, format=kind, dpi=150)
    write_whole(file, picture.getvalue())


def drawn(result: Result, ax: object = None) -> "Figure":
    """Draw the result on a new figure, or on the axes `ax`, and return the figure.

    Both `--plot` and `Result.plot` come here. The table of questions names the module that draws
    each kind of result, in a function with the question's name.
    """
    question = question_of(result)
    if not question.plots:
        plotted = sorted(other.result for other in QUESTIONS.values() if other.plots)
        others = listing(plotted, "and")
        raise RiskError(
            f"{question.result} has no plot; to_frame() gives its table. Plots are of {others}."
        )
    _check_installed()
    from .fonts import warn_of_missing_letters
    from .pages import page_on
    from .theme import themed

    draw = getattr(import_module(f".{question.plots}", __name__), question.name)
    with themed():
        page = page_on(ax)
        draw(result, page)
        warn_of_missing_letters(page.texts())
    return page.figure


def _check_installed() -> None:
    if not find_spec("matplotlib"):
        raise RiskError('Plots need Matplotlib. Install it with "pip install matplotlib".')
