"""Results as pictures. Matplotlib is an extra, so it loads only when one is drawn."""

import io
import warnings
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from ..._core.errors import RiskError
from ..._core.questions import question_of
from ..._core.result import Result
from ..._files.saving import write_whole
from ..._files.text import FilePath

_KINDS = ("png", "svg", "pdf")


def check_plot(file: FilePath) -> str:
    """The kind of picture that `file` names, if we are able to draw it."""
    kind = Path(file).suffix.lower().removeprefix(".")
    if kind not in _KINDS:
        raise RiskError(f"{file}: A plot's name must end in .png, .svg or .pdf.")
    if not find_spec("matplotlib"):
        raise RiskError('Plots need Matplotlib. Install it with "pip install matplotlib".')
    return kind


def save_plot(result: Result, file: FilePath) -> None:
    kind, picture = check_plot(file), io.BytesIO()
    import matplotlib

    from .theme import THEME

    question = question_of(result)
    draw = getattr(import_module(f".{question.plots}", __name__), question.name)
    with matplotlib.rc_context(THEME), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        draw(result).savefig(picture, format=kind, dpi=150)
    write_whole(file, picture.getvalue())
