import json
import os
import signal
import subprocess
import sys
from contextlib import ExitStack, closing
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from select import select
from types import SimpleNamespace
from urllib.parse import urlsplit

import ifaddr
import pytest

from riskodds import armies_needed, battle, win_table
from riskodds._web.server import listen, phone_urls

from .conftest import server

BATTLE = json.dumps({"attackers": 20, "defenders": 10})
PATIENCE = 60  # Seconds. It only keeps a broken server from hanging the tests.
ENDLESS = "/api/v1/need", {"defenders": [280] * 300, "chance": [n / 101 for n in range(1, 101)]}
"""Minutes of work."""


def asking(url, path, body):
    """A client that has sent its request, and has not read the answer."""
    connection = HTTPConnection(urlsplit(url).netloc, timeout=PATIENCE)
    connection.request("POST", path, json.dumps(body))
    return closing(connection)


def fetch(url, path, body=None, **headers):
    connection = HTTPConnection(urlsplit(url).netloc, timeout=PATIENCE)
    connection.request("GET" if body is None else "POST", path, body, headers)
    try:
        response = connection.getresponse()
        return response.status, json.loads(response.read())
    finally:
        connection.close()


def test_it_answers_on_loopback(url):
    assert urlsplit(url).hostname == "127.0.0.1"
    assert fetch(url, "/api/v1/battle", BATTLE) == (200, battle(20, 10).to_dict())
    assert fetch(url, "/api/v1/battle", BATTLE, Host="localhost:1")[0] == 200
    assert "/api/v1/plan" in fetch(url, "/openapi.json")[1]["paths"]


@pytest.mark.parametrize(
    ("path", "body", "headers", "status"),
    [
        ("/", None, {"Host": "example.invalid"}, 400),
        ("/api/v1/battle", BATTLE, {"Host": "localhost.example.invalid"}, 400),
        ("/api/v1/battle", BATTLE, {"Host": "["}, 400),
        ("/api/v1/battle", BATTLE, {"Origin": "http://example.invalid"}, 403),
        ("/api/v1/battle", "{", {}, 400),
        ("/api/v1/battle", " " * (5 * 2**20 + 1), {}, 413),
        ("/api/v1/battle", [b" " * 2**20] * 6, {}, 413),
        ("/api/v1/battle", None, {}, 405),
        ("/api/v1/fight", BATTLE, {}, 404),
        ("/../app.py", None, {}, 404),
        ("/docs", None, {}, 404),
    ],
    ids=range(11),
)
def test_refusals(url, path, body, headers, status):
    found, answer = fetch(url, path, body, **headers)
    assert found == status
    assert answer["detail"]


def test_small_answers_have_a_length_and_large_ones_are_streamed(url):
    for size, header in (3, "Content-Length"), (300, "Transfer-Encoding"):
        sizes = list(range(2, size))
        with asking(url, "/api/v1/table", {"attackers": sizes, "defenders": sizes}) as connection:
            response = connection.getresponse()
            assert response.headers[header]
            assert response.headers["X-Content-Type-Options"] == "nosniff"
            assert json.load(response) == win_table(sizes, sizes).to_dict()


def test_long_work_holds_up_no_light_question_and_stops_when_its_client_leaves(url):
    with ExitStack() as clients:
        held = [clients.enter_context(asking(url, *ENDLESS)).sock for _ in range(8)]
        assert fetch(url, "/api/v1/battle", BATTLE)[0] == 200
        assert fetch(url, "/api/v1/advise", BATTLE)[0] == 200
        assert select(held, [], [], 0)[0] == []
    # This shares their lane, so it is answered only if they have been stopped.
    assert fetch(url, "/api/v1/need", '{"defenders": 3}') == (200, armies_needed(3).to_dict())


@pytest.mark.skipif(sys.platform == "win32", reason="It sends POSIX signals.")
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGTERM", -15), ("SIGKILL", -9)])
def test_one_signal_ends_the_server_and_its_workers_quietly(name, status):
    # A test run in the background ignores Ctrl-C, and its children would too.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with server(stderr=subprocess.PIPE, process_group=0, preexec_fn=heed) as process:
        url = process.stdout.readline().strip()
        assert fetch(url, "/page/catalogue")[0] == 200  # This leaves a thread behind.
        assert fetch(url, "/api/v1/need", '{"defenders": 3}')[0] == 200
        with asking(url, *ENDLESS):
            assert fetch(url, "/api/v1/battle", BATTLE)[0] == 200
            os.killpg(process.pid, getattr(signal, name))
            # The workers share this pipe, so it closes only when they have all gone.
            _, said = process.communicate(timeout=PATIENCE)
    assert (process.returncode, said.partition("to stop it.")[2].strip()) == (status, "")


@pytest.mark.skipif(sys.platform != "linux", reason="It finds the workers in /proc.")
def test_a_worker_that_dies_costs_one_answer():
    with server() as process:
        url = process.stdout.readline().strip()
        assert fetch(url, "/api/v1/battle", BATTLE)[0] == 200
        threads = Path(f"/proc/{process.pid}/task").glob("*/children")
        for pid in " ".join(children.read_text() for children in threads).split():
            os.kill(int(pid), signal.SIGKILL)
        statuses = [fetch(url, "/api/v1/battle", BATTLE)[0] for _ in range(3)]
    assert (statuses[0], statuses[-1]) == (500, 200)


def test_a_busy_port(url, risk):
    busy = urlsplit(url).port
    status, out, err = risk("serve --port", busy)
    assert (status, out) == (2, "")
    assert f"Port {busy} is busy" in err
    with listen("127.0.0.1", [busy, 0]) as listener:
        assert listener.getsockname()[1] != busy


def test_the_address_for_a_phone(monkeypatch):
    def bound_to(address):
        return SimpleNamespace(getsockname=lambda: (address, 8042))

    ips = [SimpleNamespace(ip=ip) for ip in ("127.0.0.1", "192.0.2.7", ("::1", 0, 0))]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [SimpleNamespace(ips=ips)])
    assert phone_urls(bound_to("0.0.0.0")) == ["http://192.0.2.7:8042/"]
    assert phone_urls(bound_to("127.0.0.1")) == []
