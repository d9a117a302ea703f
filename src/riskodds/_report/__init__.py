"""A result as text, JSON, CSV or a plot. Each topic's module has `text` and `rows`."""

from importlib import import_module
from typing import Any

from .._core.result import Result
from .style import Style


def as_text(result: Result, style: Style = Style()) -> str:
    lines = import_module(f".{result._topic}", __name__).text(result, style)
    return "\n".join(line.rstrip() for line in lines)


def as_csv(result: Result, style: Style = Style()) -> str:
    from .._board.sheet import write_rows

    return write_rows(import_module(f".{result._topic}", __name__).rows(result, style))


def as_json(data: dict[str, Any]) -> str:
    """Lists are encoded item by item, since one huge `dumps` would hold up every other thread."""
    from json import JSONEncoder

    encode = JSONEncoder(allow_nan=False).encode

    def encoded(value: Any) -> str:
        if isinstance(value, list):
            return f"[{', '.join([encode(item) for item in value])}]"
        return encode(value)

    return f"{{{', '.join(f'{encode(key)}: {encoded(value)}' for key, value in data.items())}}}"
