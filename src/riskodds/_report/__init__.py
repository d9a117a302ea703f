"""A result as text, JSON, CSV or a plot. Each question's module has `text` and `rows`."""

from collections.abc import Iterable, Iterator
from importlib import import_module
from types import ModuleType
from typing import Any

from .._core.questions import question_of
from .._core.result import Result, json_fields, plain
from .style import Style


def as_text(result: Result, style: Style = Style()) -> str:
    lines = _report(result).text(result, style)
    return "\n".join(line.rstrip() for line in lines)


def as_csv(result: Result, style: Style = Style()) -> str:
    from .._files.sheet import write_rows

    return write_rows(_report(result).rows(result, style))


def as_json(answer: Result | dict[str, Any], warnings: Iterable[str] = ()) -> Iterator[str]:
    """JSON in pieces, so that a huge answer neither fills memory nor holds up other threads."""
    from json import JSONEncoder

    encode = JSONEncoder(allow_nan=False, default=plain).encode
    data = answer if isinstance(answer, dict) else json_fields(answer)
    if warnings := list(warnings):
        data = data | {"warnings": warnings}
    yield "{"
    for index, (key, value) in enumerate(data.items()):
        yield f"{', ' * bool(index)}{encode(key)}: "
        if isinstance(value, tuple) or hasattr(value, "ndim"):
            yield "["
            yield from (", " * bool(i) + encode(item) for i, item in enumerate(value))
            yield "]"
        else:
            yield encode(value)
    yield "}"


def _report(result: Result) -> ModuleType:
    return import_module(f".{question_of(result).name}", __name__)
