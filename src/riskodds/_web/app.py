"""HTTP around `_api`: routes, limits, and who may ask."""

import mimetypes
import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

from fastapi import FastAPI, Request, Response
from fastapi.staticfiles import StaticFiles
from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from .._api.door import API, ROUTES, refusal
from .._api.openapi import description
from .._api.page.catalogue import catalogue
from .._core import limits
from .._report import as_json
from .._scenario.scenario import Scenario
from .lanes import Lanes
from .reply import Reply

_STATIC = Path(__file__).parent / "static"
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
_PAGE_BYTES = 3 * limits.FILE_BYTES
"""Room for the largest file in base64, and a map beside it."""


def make_app(lanes: Lanes, host: str, opening: Scenario | None = None) -> FastAPI:
    """Return the board and the API.

    The page starts with the `opening` scenario, if there is one.
    """
    # FastAPI's own documentation pages load scripts from other hosts, so they stay off.
    app = FastAPI(docs_url=None, redoc_url=None)
    app.openapi = cache(description)  # type: ignore[method-assign]
    names = {"localhost", "127.0.0.1", "::1", host.lower()}
    if host not in ("localhost", "127.0.0.1", "::1"):
        names |= {socket.gethostname().lower(), f"{socket.gethostname().lower()}.local"}

    app.add_middleware(_guarded, names=names)

    for route in ROUTES:
        most_bytes = _PAGE_BYTES if route.startswith("/page/") else limits.FILE_BYTES
        app.post(route)(_endpoint(lanes, route, most_bytes))

    @app.get("/page/catalogue")
    def page_catalogue() -> Response:
        return _json(200, "".join(as_json(catalogue(opening))))

    @app.api_route("/api/{rest:path}", methods=["GET", "POST", "PUT", "PATCH", "DELETE"])
    def no_such_command(rest: str) -> Response:
        known = rest.removeprefix("v1/") in API and rest.startswith("v1/")
        message = f"POST JSON to /api/v1/ and one of: {', '.join(API)}. See /openapi.json."
        return _json(405 if known else 404, refusal(message))

    mimetypes.add_type("text/javascript", ".js")  # The Windows registry may say otherwise.
    app.mount("/", StaticFiles(directory=_STATIC, html=True))
    return app


def _endpoint(
    lanes: Lanes, route: str, most_bytes: int
) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        body = bytearray()
        try:
            async for chunk in request.stream():
                body += chunk
                if max(len(body), int(request.headers.get("content-length", 0))) > most_bytes:
                    limit = f"{limits.FILE_BYTES // 2**20} MB"
                    return _json(413, refusal(f"This request is past the limit of {limit}."))
        except ClientDisconnect:
            return _json(400, refusal("This request was cut short."))
        return Reply(lanes, route, bytes(body))

    return endpoint


def _guarded(app: ASGIApp, names: set[str]) -> ASGIApp:
    """`app` with our headers, and closed to strangers."""

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                if scope["path"] == "/icon.svg":  # Browsers ask whenever the address changes.
                    headers["Cache-Control"] = "max-age=3600"
            await send(message)

        await (_stranger(Request(scope), names) or app)(scope, receive, send_with_headers)

    return guarded


def _stranger(request: Request, names: set[str]) -> Response | None:
    """Return a refusal if another site is behind this request, by its own name or its page."""
    host, origin = request.headers.get("host", ""), request.headers.get("origin")
    name = None
    with suppress(ValueError):
        name = urlsplit(f"//{host}").hostname
    if name not in names and name != request.scope["server"][0]:
        return _json(400, refusal("The Host header does not name this machine. Use its address."))
    if origin is not None and origin.partition("://")[2].lower() != host.lower():
        return _json(403, refusal("Pages from other sites may not use this board."))
    return None


def _json(status: int, text: str) -> Response:
    return Response(text, status, media_type="application/json")
