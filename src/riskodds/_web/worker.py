"""A process that answers the server's requests, one at a time, until the server goes.

It reads each route and body as a pickle. It writes an empty line once it is ready, and then two
lines for each request: the status, and the JSON, which has no line break of its own.
"""

import os
import pickle
import sys
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import TextIO

Requests = SimpleQueue[tuple[str, bytes]]

CHUNK = 2**18
"""The most bytes of an answer that are passed on at a time."""


def main() -> None:
    requests = Requests()
    Thread(target=_listen, args=(requests,), daemon=True).start()
    output = sys.stdout.fileno()
    sys.stdout = sys.stderr  # A stray print must not be taken for an answer.
    with suppress(BrokenPipeError), open(output, "w", CHUNK, "utf-8", newline="") as server:
        _answer(requests, server)


def _listen(requests: Requests) -> None:
    """Queue the server's requests, and end this process when the server's pipe closes.

    It runs in a thread of its own, so that no search outlives the server, however that ends.
    """
    with suppress(EOFError, pickle.UnpicklingError), open(sys.stdin.fileno(), "rb") as server:
        while True:
            requests.put(pickle.load(server))
    os._exit(0)


def _answer(requests: Requests, server: TextIO) -> None:
    from .._api.door import ROUTES, answer_to, stream  # Slow, so only once we are listening.

    for route in ROUTES:  # Loaded now, so that no first question waits for it.
        answer_to(route)
    print(file=server, flush=True)
    while True:
        status, pieces = stream(*requests.get())
        print(status, file=server)
        server.writelines(pieces)
        print(file=server, flush=True)


if __name__ == "__main__":
    main()
