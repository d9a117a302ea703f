"""A result as text, JSON, CSV or a plot. Each topic's module has `text` and `rows`."""

from collections.abc import Iterator
from importlib import import_module
from typing import Any

from .._core.result import Result, json_fields, plain
from .style import Style


def as_text(result: Result, style: Style = Style()) -> str:
    lines = import_module(f".{result._topic}", __name__).text(result, style)
    return "\n".join(line.rstrip() for line in lines)


def as_csv(result: Result, style: Style = Style()) -> str:
    from .._files.sheet import write_rows

    return write_rows(import_module(f".{result._topic}", __name__).rows(result, style))


def as_json(answer: Result | dict[str, Any]) -> Iterator[str]:
    """JSON in pieces, so that a huge answer neither fills memory nor holds up other threads."""
    from json import JSONEncoder

    encode = JSONEncoder(allow_nan=False, default=plain).encode
    yield "{"
    for index, (key, value) in enumerate(
        (answer if isinstance(answer, dict) else json_fields(answer)).items()
    ):
        yield f"{', ' * bool(index)}{encode(key)}: "
        if isinstance(value, tuple) or hasattr(value, "ndim"):
            yield "["
            yield from (", " * bool(i) + encode(item) for i, item in enumerate(value))
            yield "]"
        else:
            yield encode(value)
    yield "}"
