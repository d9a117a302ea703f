import json
import socket
from http.client import HTTPConnection
from types import SimpleNamespace
from urllib.parse import urlsplit

import ifaddr
import pytest

from riskodds import battle
from riskodds._web.server import listen, phone_urls

BATTLE = json.dumps({"attackers": 20, "defenders": 10})


def send(url, path, body=None, **headers):
    connection = HTTPConnection(urlsplit(url).netloc, timeout=60)
    connection.request("GET" if body is None else "POST", path, body, headers)
    return connection


def fetch(*args, **headers):
    connection = send(*args, **headers)
    response = connection.getresponse()
    try:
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


def test_light_requests_pass_a_heavy_one(url):
    heavy = send(url, "/api/v1/need", json.dumps({"defenders": 10**6}))
    for _ in range(5):
        assert fetch(url, "/api/v1/battle", BATTLE)[0] == 200
    heavy.sock.setblocking(False)
    with pytest.raises(BlockingIOError):
        heavy.sock.recv(1, socket.MSG_PEEK)
    heavy.sock.setblocking(True)
    assert heavy.getresponse().status == 200
    heavy.close()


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
