"""The one way in: a route and a body, to a status and JSON text."""

from collections.abc import Callable, Iterable
from importlib import import_module
from typing import Any, get_type_hints

from .._core.errors import Remedy, RiskError, UnreadableError, explained, noting, quoted
from .._core.questions import QUESTIONS, Lane
from .._core.result import Record
from .._files.schema import parse_json, validated
from .._report import as_json
from . import page
from .page.translating import translatable
from .route import Route

Answer = Callable[[Any], Record | dict[str, Any]]
"""A function of one `request`, whose annotation is the model of the body it takes."""

API = {
    name: Route("answers", f"answer_{name}", question.lane)
    for name, question in QUESTIONS.items()
    if question.lane
} | {"batch": Route("batch", "answer_batch", Lane.OTHER)}
"""All that is under /api/v1."""

_WAYS_OUT = {
    Remedy.NAME_A_PATH: 'For example: "via": ["Alaska", "Alberta"]',
    Remedy.LIST_TERRITORIES: "/api/v1/map lists the territories.",
    Remedy.OPEN_AS_GAME: 'Send it to /api/v1/review, as "log".',
    Remedy.OPEN_AS_LOG: 'Send it to /api/v1/luck, as "log".',
    Remedy.OPEN_AS_POSITION: 'Send it to /api/v1/path or /api/v1/plan, as "scenario".',
    Remedy.TRY_A_PATH: "/api/v1/path can work out a route you name.",
}

ROUTES = {
    **{f"/api/v1/{name}": route for name, route in API.items()},
    **{f"/page/{name}": route for name, route in page.ROUTES.items()},
}


def answer_to(route: str) -> Answer:
    module, function, _ = ROUTES[route]
    answer: Answer = getattr(import_module(f".{module}", __package__), function)
    return answer


def respond(route: str, body: bytes) -> tuple[int, str]:
    """The HTTP status and the JSON text that answer `body`, sent to one of the `ROUTES`."""
    status, pieces = stream(route, body)
    return status, "".join(pieces)


def stream(route: str, body: bytes) -> tuple[int, Iterable[str]]:
    """The same, with the text in pieces that are written as they are asked for."""
    if route not in ROUTES:
        return 404, [refusal(f"There is no route {quoted(route)}.")]
    answer = answer_to(route)
    with noting() as warnings:
        try:
            result = answer(validated(get_type_hints(answer)["request"], _parsed(body)))
        except RiskError as error:
            return 400, [refusal(_explained_for(route, error), warnings.values())]
    return 200, as_json(result, warnings.values())


def refusal(message: str, warnings: Iterable[str] = ()) -> str:
    """Return the JSON of an error, with any warnings that came before it."""
    return "".join(as_json({"detail": message}, warnings))


def _explained_for(route: str, error: RiskError) -> str:
    """Return an error's message, with a way out that suits whoever asked."""
    if route.startswith("/page/"):
        return translatable(explained(error, page.WAYS_OUT))
    return explained(error, _WAYS_OUT)


def _parsed(body: bytes) -> Any:
    try:
        text = body.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise UnreadableError("The request must be JSON, in UTF-8.") from None
    return parse_json(text or "{}")
