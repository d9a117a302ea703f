import json
from base64 import b64encode

import pytest

from riskodds import RiskError, RiskWarning, game_luck, load_scenario
from riskodds._api.door import respond
from riskodds._cli.app import risk as group
from riskodds._files.text import decode


def position(*owners):
    rows = zip(["Alaska", "Alberta", "Peru"], owners, strict=False)
    return "territory,owner,armies\n" + "".join(f"{name},{owner},3\n" for name, owner in rows)


@pytest.mark.parametrize(
    ("encoding", "owners"),
    [
        ("Windows-1251", "Иван Ольга"),
        ("Shift-JIS", "たなか すずき"),
        ("Shift-JIS", "プレイヤー"),
    ],
)
def test_a_guess_is_right_and_is_told(encoding, owners):
    text = position(*owners.split())
    with pytest.warns(RiskWarning, match=f"was read as {encoding}, as in"):
        assert decode(text.encode(encoding)) == text
    assert decode(text.encode(encoding), encoding) == text


@pytest.mark.parametrize(
    "name",
    [
        *["Zoë", "Þórður", "Søren Åse", "O\u2019Brien", "Mª José", "¿Qué?", "Šárka", "Œuf"],
        *["Hawai\u2018i", "NordÖsterreich", "Fëanáro", "£5 ½ 3m³", "“push”—then", "Conceição"],
    ],
)
def test_western_text_needs_no_option(name):
    with pytest.warns(RiskWarning, match="was read as Windows-1252"):
        assert decode(position(name).encode("cp1252")) == position(name)


def test_a_row_added_in_another_encoding_is_not_read_in_silence():
    data = position("Zoë", "Łukasz").encode() + "Peru,Zoë,3\n".encode("cp1252")
    with pytest.warns(RiskWarning, match="It is not UTF-8"):
        decode(data)


@pytest.mark.parametrize(
    ("encoding", "name"), [("Windows-1250", "Jiří"), ("MacRoman", "Zoë"), ("Shift-JIS", "髙橋")]
)
def test_a_named_encoding_is_used_in_silence(encoding, name):
    data = position(name).encode(encoding.replace("Shift-JIS", "cp932"))
    assert decode(data, encoding) == position(name)


@pytest.mark.parametrize(
    ("encoding", "message"),
    [("klingon", "no encoding called"), ("zip", "no encoding called"), ("utf-8", "not utf-8 text")],
)
def test_a_wrong_encoding(encoding, message):
    with pytest.raises(RiskError, match=message):
        decode(position("Zoë").encode("cp1252"), encoding)


def test_every_door_takes_an_encoding(risk, tmp_path):
    data = position("Kočka", "b").encode("cp1250")
    file, log = tmp_path / "game.csv", tmp_path / "log.csv"
    file.write_bytes(data)
    header = "attacker,defender,attackers,defenders,attackers_left,defenders_left"
    log.write_text(f"{header}\nKočka,b,9,4,6,0", "cp1250")
    assert load_scenario(file, encoding="cp1250").holding("Alaska").owner == "Kočka"
    assert game_luck(log, encoding="cp1250").players[0].name == "Kočka"
    assert "Kočka" in risk("luck --encoding windows-1250", log).out
    assert risk("plan --encoding windows-1250 --player Kočka --take Alberta", file).status == 0
    content = b64encode(data).decode()
    url = f"data:text/csv;charset=windows-1250;base64,{content}"
    for route, body in {
        "/page/open": {"name": "game.csv", "content": content, "encoding": "cp1250"},
        "/api/v1/plan": {"scenario": url, "player": "Kočka", "take": "Alberta"},
    }.items():
        assert "Kočka" in str(json.loads(respond(route, json.dumps(body).encode())[1]))


def test_a_command_that_takes_a_map_takes_an_encoding():
    for command in group.commands.values():
        names = {option.name for option in command.params}
        assert "encoding" in names or not names & {"file", "map_file"}
