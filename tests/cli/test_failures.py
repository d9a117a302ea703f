"""A command or a request that fails still gives its warnings, which may name the real cause."""

import base64
import json

from riskodds._api.door import respond

POLISH = "territory,owner,armies\nSiam,Michał,12\nIndia,Paweł,2\n".encode("windows-1250")


def test_a_failed_command_shows_its_warnings(risk, tmp_path):
    (tmp_path / "game.csv").write_bytes(POLISH)
    status, out, err = risk("turn --player Michał", tmp_path / "game.csv")
    warning, error = err.splitlines()
    assert (status, out) == (2, "")
    assert warning.startswith("Warning:")
    assert "It is not UTF-8" in warning
    assert error.startswith('Error: There is no player called "Michał"')


def test_a_failed_request_has_its_warnings():
    body = {"scenario": "data:;base64," + base64.b64encode(POLISH).decode(), "player": "Michał"}
    status, text = respond("/api/v1/turn", json.dumps(body).encode())
    answer = json.loads(text)
    assert (status, "There is no player called" in answer["detail"]) == (400, True)
    assert ["It is not UTF-8" in warning for warning in answer["warnings"]] == [True]
    assert "warnings" not in json.loads(respond("/api/v1/battle", b"{}")[1])
