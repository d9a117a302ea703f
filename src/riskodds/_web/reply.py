"""A response that is sent as a worker writes it, and given up when its client leaves."""

import asyncio
from contextlib import suppress

from fastapi import Response
from starlette.types import Receive, Scope, Send

from .._api.door import ROUTES, refusal
from .lanes import Lanes

_GRACE = 0.25
"""Seconds that abandoned work may go on. Most ends sooner than a new worker could start."""

_PATIENCE = 30
"""Seconds that a client may hold a worker up by not reading."""

_FAILED = "The work on this request stopped before it was done. The server's output may say why."


class Reply(Response):
    def __init__(self, lanes: Lanes, route: str, body: bytes) -> None:
        super().__init__()
        self._lanes, self._route, self._request = lanes, route, body
        self._has_begun = self._is_abandoned = False

    async def __call__(self, _scope: Scope, receive: Receive, send: Send) -> None:
        answering = asyncio.create_task(self._answer(send))
        watching = asyncio.create_task(self._cancel_once_abandoned(answering, receive))
        await asyncio.wait([answering])
        watching.cancel()

    async def _cancel_once_abandoned(self, answering: asyncio.Task[None], receive: Receive) -> None:
        await receive()  # The body has been read, so this can only say that the client has gone.
        self._is_abandoned = True
        await asyncio.sleep(_GRACE)
        answering.cancel()

    async def _answer(self, send: Send) -> None:
        with suppress(EOFError, OSError):  # The worker died, or the client does not read.
            await self._relay(send)
        if not self._has_begun:
            await self._send(send, 500, refusal(_FAILED).encode(), more=False)

    async def _relay(self, send: Send) -> None:
        async with self._lanes.worker(ROUTES[self._route].lane) as worker:
            if self._is_abandoned:
                return
            status = await worker.ask(self._route, self._request)
            while worker.is_answering:
                chunk = await worker.read()
                await self._send(send, status, chunk, more=worker.is_answering)

    async def _send(self, send: Send, status: int, chunk: bytes, *, more: bool) -> None:
        async with asyncio.timeout(_PATIENCE):
            if not self._has_begun:
                self._has_begun = True
                headers = [(b"content-type", b"application/json")]
                if not more:
                    headers.append((b"content-length", b"%d" % len(chunk)))
                await send({"type": "http.response.start", "status": status, "headers": headers})
            await send({"type": "http.response.body", "body": chunk, "more_body": more})
