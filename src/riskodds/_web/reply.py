"""A response that is sent as a worker writes it, and given up when its client leaves."""

import asyncio

from fastapi import Response
from starlette.types import Receive, Scope, Send

from .._api.door import refusal
from .lanes import Lanes

_PATIENCE = 30
"""Seconds that a client may hold a worker up by not reading."""

_FAILED = "The work on this request stopped before it was done. The server's output may say why."


class Reply(Response):
    def __init__(self, lanes: Lanes, route: str, body: bytes) -> None:
        super().__init__()
        self._lanes, self._request = lanes, (route, body)

    async def __call__(self, _scope: Scope, receive: Receive, send: Send) -> None:
        has_begun = False

        async def deliver(status: int, chunk: bytes, more: bool) -> None:
            nonlocal has_begun
            async with asyncio.timeout(_PATIENCE):
                if not has_begun:
                    has_begun, headers = True, [(b"content-type", b"application/json")]
                    if not more:
                        headers.append((b"content-length", b"%d" % len(chunk)))
                    await send(
                        {"type": "http.response.start", "status": status, "headers": headers}
                    )
                await send({"type": "http.response.body", "body": chunk, "more_body": more})

        over = self._lanes.ask(*self._request, deliver)
        # The body has been read, so all that is left to hear is that the client has gone.
        gone = asyncio.ensure_future(receive())
        gone.add_done_callback(lambda _: over.cancel())
        try:
            await asyncio.wait([over])
        finally:
            gone.cancel()
        if not (has_begun or over.cancelled()):
            await deliver(500, refusal(_FAILED).encode(), False)
