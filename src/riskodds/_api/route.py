"""Answering one request."""

from collections.abc import Callable
from typing import Any, get_type_hints

from .._core.errors import RiskError, UnreadableError
from .._core.result import Result
from .._files.schema import parse_json, validated
from .._report import as_json

Route = Callable[[Any], Result | dict[str, Any]]
"""A function of one `request`, whose annotation is the model of the body it takes."""


def respond(route: Route, body: bytes) -> tuple[int, str]:
    """The HTTP status and the JSON text that answer `body`."""
    try:
        try:
            text = body.decode("utf-8-sig")
        except UnicodeDecodeError:
            raise UnreadableError("The request must be JSON, in UTF-8.") from None
        answer = route(validated(get_type_hints(route)["request"], parse_json(text or "{}")))
    except RiskError as error:
        return 400, refusal(str(error))
    return 200, "".join(as_json(answer))


def refusal(message: str) -> str:
    return "".join(as_json({"detail": message}))
