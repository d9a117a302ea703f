"""Listening, and saying where."""

import asyncio
import errno
import ipaddress
import os
import socket
from collections.abc import Callable, Sequence
from threading import Thread

import ifaddr
import uvicorn

from .._core.errors import RiskError, quoted
from .._scenario.scenario import Scenario
from .app import make_app
from .lanes import Lanes

_HEED = 0.2
"""Seconds between looks for Ctrl-C, which on Windows does not interrupt a wait for a thread."""


def listen(host: str, ports: Sequence[int]) -> socket.socket:
    """Return a socket on the first of `ports` that is free."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for port in ports:
        try:
            listener = socket.create_server((host, port), family=family)
        except (OSError, TypeError, UnicodeError) as error:
            number = getattr(error, "errno", None)
            if number != errno.EADDRINUSE:
                why = os.strerror(number) if number and number > 0 else "no such address"
                raise RiskError(
                    f"Cannot listen on {quoted(host)}, port {port}: {why}. Check --host and --port."
                ) from None
        else:
            # Connections inherit this. Without it, small answers wait 40 ms to be sent.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise RiskError(f"Port {ports[0]} is busy. Choose another with --port, or any with --port 0.")


def url_of(listener: socket.socket) -> str:
    """Return where a browser on this machine finds the board."""
    address, port = listener.getsockname()[:2]
    return _url({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address), port)


def phone_urls(listener: socket.socket) -> list[str]:
    """Return where another device finds it, if the listener lets other devices in."""
    address, port = listener.getsockname()[:2]
    addresses = [ipaddress.ip_address(address)]
    if addresses[0].is_unspecified:
        found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
        own = (ipaddress.ip_address(ip if isinstance(ip, str) else ip[0]) for ip in found)
        addresses = [ip for ip in own if ip.version == addresses[0].version]
    return [_url(str(ip), port) for ip in addresses if not ip.is_loopback]


def run(
    listener: socket.socket, host: str, opening: Scenario | None, ready: Callable[[], None]
) -> None:
    """Serve until interrupted, and then stop at once. The workers end when this process does.

    In the main thread, Uvicorn would catch Ctrl-C and wait for every answer under way.
    """
    serving = Thread(target=asyncio.run, args=[_serve(listener, host, opening)], daemon=True)
    serving.start()
    ready()
    while serving.is_alive():
        serving.join(_HEED)
    raise RiskError("The server stopped, for the reason above.")


async def _serve(listener: socket.socket, host: str, opening: Scenario | None) -> None:
    async with asyncio.TaskGroup() as background:
        app = make_app(Lanes(background), host, opening)
        config = uvicorn.Config(app, log_level="error", lifespan="off", ws="none")
        await uvicorn.Server(config).serve([listener])


def _url(address: str, port: int) -> str:
    return f"http://[{address}]:{port}/" if ":" in address else f"http://{address}:{port}/"
