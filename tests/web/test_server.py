import json
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from threading import Event, Thread
from types import SimpleNamespace
from urllib.parse import urlsplit

import ifaddr
import pytest
import uvicorn

from riskodds import armies_needed, battle
from riskodds._web.app import make_app
from riskodds._web.server import listen, phone_urls, url_of

BATTLE = json.dumps({"attackers": 20, "defenders": 10})
PATIENCE = 60  # Seconds. It only keeps a broken server from hanging the tests.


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


@pytest.fixture
def url_in_process():
    """A server in this process, where a test's patches reach it."""
    app = make_app("127.0.0.1")
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, lifespan="off", ws="none"))
    with listen("127.0.0.1", [0]) as listener:
        thread = Thread(target=server.run, args=([listener],))
        thread.start()
        yield url_of(listener)
        server.should_exit = True
        thread.join()


def test_a_request_is_answered_while_another_is_being_worked_out(url_in_process, monkeypatch):
    needs, started, released = armies_needed(3), Event(), Event()
    make = type(needs).__init__

    def held_up(*args, **fields):
        started.set()
        released.wait()
        make(*args, **fields)

    monkeypatch.setattr(type(needs), "__init__", held_up)
    with ThreadPoolExecutor() as pool:
        held = pool.submit(fetch, url_in_process, "/api/v1/need", json.dumps({"defenders": 3}))
        try:
            assert started.wait(PATIENCE)
            assert fetch(url_in_process, "/api/v1/battle", BATTLE) == (
                200,
                battle(20, 10).to_dict(),
            )
            assert not held.done()
        finally:
            released.set()
    assert held.result() == (200, needs.to_dict())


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
