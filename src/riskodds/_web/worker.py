"""A process that answers the server's requests, one at a time, until the server goes."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread

from .._api.door import ROUTES, answer_to, stream
from .frames import CHUNK, framed, read


def main() -> None:
    requests = SimpleQueue[tuple[str, bytes]]()
    Thread(target=_listen, args=(requests,), daemon=True).start()
    with suppress(BrokenPipeError), open(sys.stdout.fileno(), "wb") as server:
        sys.stdout = sys.stderr  # A stray print must not be taken for a frame.
        for frame in _frames(requests):
            server.write(framed(frame))
            server.flush()


def _listen(requests: SimpleQueue[tuple[str, bytes]]) -> None:
    """In a thread of its own, so that no search outlives a server that was killed."""
    with suppress(EOFError), open(sys.stdin.fileno(), "rb") as server:
        while True:
            requests.put((read(server).decode(), read(server)))
    os._exit(0)


def _frames(requests: SimpleQueue[tuple[str, bytes]]) -> Iterator[bytes]:
    for route in ROUTES:  # Loaded now, so that no first question waits for it.
        answer_to(route)
    yield b""
    while True:
        status, pieces = stream(*requests.get())
        yield b"%d" % status
        yield from _chunks(pieces)


def _chunks(pieces: Iterable[str]) -> Iterator[bytes]:
    chunk = bytearray()
    for piece in pieces:
        chunk += piece.encode()
        if len(chunk) >= CHUNK:
            yield bytes(chunk)
            chunk.clear()
    yield bytes(chunk)


if __name__ == "__main__":
    main()
