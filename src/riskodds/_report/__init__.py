"""A result as text, JSON, CSV, a frame or a plot. A question's module has `text` and `rows`."""

from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any

from .._core.questions import question_of
from .._core.result import Record, Result, json_fields, plain
from .style import Style

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame


def as_text(result: Result, style: Style = Style()) -> str:
    lines = _report(result).text(result, style)
    return "\n".join(line.rstrip() for line in lines)


def as_csv(result: Result, style: Style = Style()) -> str:
    """Return the result's main table as CSV text, which is what `--csv` prints."""
    from .._files.tables.delimited import write_rows

    return write_rows(_report(result).rows(result, style))


def as_frame(result: Result) -> "DataFrame":
    """Return the result's main table as a pandas data frame, for `Result.to_frame`."""
    from .frame import frame_of

    return frame_of(result, _report(result).rows(result, Style()))


def as_figure(result: Result, ax: object = None) -> "Figure":
    """Return the result's plot, for `Result.plot`. It is drawn on the axes `ax`, if given."""
    from .plots import drawn

    return drawn(result, ax)


def as_json(answer: Record | dict[str, Any], warnings: Iterable[str] = ()) -> Iterator[str]:
    """Yield an answer as one JSON object, in pieces of text, with any `warnings` as a last key.

    It is what `--json` prints and what the server sends. It comes in pieces so that a huge answer
    neither fills memory nor holds up other threads.
    """
    from json import JSONEncoder

    encode = JSONEncoder(allow_nan=False, default=plain).encode
    data = answer if isinstance(answer, dict) else json_fields(answer)
    if warnings := list(warnings):
        data = data | {"warnings": warnings}
    yield "{"
    for index, (key, value) in enumerate(data.items()):
        comma = ", " if index else ""
        yield f"{comma}{encode(key)}: "
        if isinstance(value, tuple) or hasattr(value, "ndim"):  # Only these can be long.
            yield from _list_in_pieces(value, encode)
        else:
            yield encode(value)
    yield "}"


def _list_in_pieces(items: Iterable[object], encode: Callable[[object], str]) -> Iterator[str]:
    """Yield a JSON list one item at a time: "[", "1", ", 2", "]". `encode` writes one item.

    An answer's list, such as a large battle's outcomes, can be too long to build as one text.
    """
    yield "["
    comma = ""
    for item in items:
        yield comma + encode(item)
        comma = ", "
    yield "]"


def _report(result: Result) -> ModuleType:
    """Return the module that reports this kind of result, which has its question's name."""
    return import_module(f".{question_of(result).name}", __name__)
