import json
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from riskodds import RiskError, Scenario, load_scenario, scenario_link
from riskodds._api.door import respond
from riskodds._api.openapi import description
from riskodds._core.questions import QUESTIONS
from tests.conftest import ROOT


def example(name):
    return (ROOT / "examples" / name).read_text(encoding="utf-8")


# Two stacks and two rivals, on an island of their own.
SMALL = {
    "Siam": {"blocked": True},
    "Indonesia": {"owner": "blue", "armies": 6},
    "New Guinea": {"owner": "blue", "armies": 3},
    "Western Australia": {"owner": "green", "armies": 4},
    "Eastern Australia": {"owner": "red", "armies": 2},
}
LINK = scenario_link(Scenario(SMALL))

TWINS = [
    (
        "battle 9 4 --with bunker --leave 2 --exact",
        {
            "attackers": 9,
            "defenders": 4,
            "rules": {"modifiers": ["bunker"]},
            "tactics": {"leave": 2},
            "exact": True,
        },
    ),
    ("rolls --defend-faces 8,8", {"rules": {"defend_faces": [8, 8]}}),
    ("dice", {}),
    ("review examples/game.json --effort 0.2", {"log": example("game.json"), "effort": 0.2}),
    (
        "assault 9+4 8 --with wall",
        {"stacks": [9, 4], "defenders": 8, "rules": {"modifiers": ["wall"]}},
    ),
    (
        "path 9 1 Peru=2:wall 3",
        {
            "attackers": 9,
            "defenders": [1, {"defenders": 2, "name": "Peru", "modifiers": ["wall"]}, "3"],
        },
    ),
    (
        "path examples/australia.json --while 3+",
        {"scenario": json.loads(example("australia.json")), "tactics": {"attack_while": "3+"}},
    ),
    (
        "path examples/position.csv --via Ukraine,Ural",
        {"scenario": example("position.csv"), "via": ["Ukraine", "Ural"]},
    ),
    ("need 3 2 --chance 80%", {"defenders": [3, 2], "chance": 0.8}),
    ("table --attackers 2-3 --balanced", {"attackers": [2, 3], "rules": {"dice": "balanced-3.3"}}),
    (
        "path examples/online-capital.json --with bunker",
        {"scenario": example("online-capital.json"), "rules": {"modifiers": ["bunker"]}},
    ),
    (
        "need examples/position.csv --via Ukraine,Ural",
        {"scenario": example("position.csv"), "via": "Ukraine,Ural"},
    ),
    ("table --attackers 9 --show kills", {"attackers": [9], "show": "kills"}),
    ("curve 3-5 --chance 50%", {"defenders": [3, 4, 5], "chance": 0.5}),
    ("advise 11 10", {"attackers": 11, "defenders": 10}),
    (
        "plan examples/australia.json --player blue --take Indonesia --reinforce 2",
        {
            "scenario": example("australia.json"),
            "player": "blue",
            "take": ["Indonesia"],
            "reinforce": 2,
        },
    ),
    (
        f"turn {LINK} --player blue --eliminate green --cards blue=5 --sets fixed",
        {
            "scenario": LINK,
            "player": "blue",
            "eliminate": "green",
            "cards": {"blue": 5},
            "game": {"sets": "fixed"},
        },
    ),
    (
        "standings examples/online-game.csv --player red",
        {"scenario": example("online-game.csv"), "player": "red"},
    ),
    (
        f"goals {LINK} --player blue --reinforce 0",
        {"scenario": {"format": 2, "territories": SMALL}, "player": "blue", "reinforce": 0},
    ),
    (
        f"threats {LINK} --player red --cards blue=3",
        {"scenario": LINK, "player": "red", "cards": {"blue": 3}},
    ),
    (
        f"guard {LINK} --player blue --fortify none",
        {"scenario": LINK, "player": "blue", "fortify": "none"},
    ),
    ("defend 8 --territories 2 --against 9", {"armies": 8, "territories": 2, "against": 9}),
    ("luck 21 8 8 0", {"attackers": 21, "defenders": 8, "attackers_left": 8, "defenders_left": 0}),
    ("luck examples/game-log.csv", {"log": example("game-log.csv")}),
    ("map examples/archipelago.map", {"file": example("archipelago.map")}),
]


def post(name, body):
    status, text = respond(
        f"/api/v1/{name}", body if isinstance(body, bytes) else json.dumps(body).encode()
    )
    return status, json.loads(text)


@pytest.mark.parametrize(
    ("line", "body"), TWINS, ids=[line.replace(LINK, "LINK") for line, _ in TWINS]
)
def test_a_route_returns_what_the_command_prints(risk, line, body):
    name = line.split()[0]
    status, answer = post(name, body)
    assert (status, answer) == (200, json.loads(risk(line, "--json").out))
    spec = description()
    reference = spec["paths"][f"/api/v1/{name}"]["post"]["responses"]["200"]["content"][
        "application/json"
    ]["schema"]
    schema = spec["components"]["schemas"][reference["$ref"].split("/")[-1]]
    assert set(schema["required"]) <= answer.keys() <= schema["properties"].keys()


def test_every_route_has_a_twin():
    assert {line.split()[0] for line, _ in TWINS} == {
        name for name, question in QUESTIONS.items() if question.lane
    }


@pytest.mark.parametrize(
    ("name", "body", "message"),
    [
        ("battle", b"{", "not valid JSON"),
        ("battle", b"\xff", "UTF-8"),
        ("battle", [], "Expected an object"),
        ("battle", {"attackers": 5}, '"defenders" is missing'),
        ("battle", {"attackers": 2.5, "defenders": 1}, "attackers: Expected a whole number"),
        ("battle", {"attackers": 10**7, "defenders": 1}, "limit of 1,000,000"),
        (
            "battle",
            {"attackers": 5, "defenders": 1, "rules": {"modifier": []}},
            "Did you mean modifiers",
        ),
        ("path", {"attackers": 5}, 'or else a "scenario"'),
        ("path", {"scenario": str(ROOT / "examples/australia.json")}, "not its name"),
        ("map", {"file": str(ROOT / "examples/archipelago.map")}, "not its name"),
        ("luck", {"log": str(ROOT / "examples/game-log.csv")}, "not its name"),
    ],
    ids=range(11),
)
def test_refusals(name, body, message):
    status, answer = post(name, body)
    assert status == 400
    assert message in answer["detail"]


junk = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 9)
    | st.just(10**400)
    | st.floats()
    | st.sampled_from(["", "x", "3", "\ud800", "Peru"]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(
            st.sampled_from(["defenders", "format", "modifiers", "x"]), inner, max_size=2
        )
    ),
    max_leaves=3,
)


@settings(max_examples=10 * settings().max_examples)
@given(st.sampled_from(TWINS), st.data(), junk)
def test_any_value_gets_an_answer_or_a_refusal(twin, data, value):
    line, body = twin
    key = data.draw(st.sampled_from([*body, "rules"]))
    status, answer = post(line.split()[0], body | {key: value})
    assert (status, "detail" in answer) in [(200, False), (400, True)]


def test_warnings_come_with_the_answer(risk, tmp_path):
    walls = "territory,owner,armies,modifiers\nSiam,a,9,\nIndia,b,2,\nPeru,b,1," + "wall " * 5
    status, answer = post("path", {"scenario": walls, "via": "Siam,India"})
    assert (status, len(answer["warnings"])) == (200, 1)
    assert "An attack on Peru cannot be worked out" in answer["warnings"][0]
    (tmp_path / "walls.csv").write_text(walls)
    ran = risk("path --via Siam,India --json", tmp_path / "walls.csv")
    assert (ran.status, json.loads(ran.out)["win"]) == (0, answer["win"])
    assert ran.err == f"Warning: {json.loads(ran.out)['warnings'][0]}\n"
    assert (
        "Peru: These rules"
        in post(
            "path",
            {"scenario": walls, "via": "Siam,India,Middle East,Egypt,North Africa,Brazil,Peru"},
        )[1]["detail"]
    )

    body = {"scenario": example("position.csv"), "player": "blue", "eliminate": "gren"}
    status, answer = post("plan", body)
    assert (status // 100, "Did you mean green?" in answer["detail"]) == (4, True)


def test_each_front_end_adds_its_own_way_out(risk):
    with pytest.raises(RiskError) as raised:
        load_scenario(ROOT / "examples/position.csv").campaign()
    cause = str(raised.value)
    assert "via" not in cause
    assert risk("path examples/position.csv").err.startswith(f"Error: {cause} For example: --via")
    detail = post("path", {"scenario": example("position.csv")})[1]["detail"]
    assert detail.startswith(f'{cause} For example: "via"')


def test_an_error_carries_its_cause_and_place(tmp_path):
    (tmp_path / "game.csv").write_text("territory,owner,armies\nQqq,a,1")
    with pytest.raises(RiskError) as raised:
        load_scenario(tmp_path / "game.csv")
    error = pickle.loads(pickle.dumps(raised.value))
    assert error.place == (str(tmp_path / "game.csv"), "line 2")
    assert error.cause == 'There is no territory called "Qqq". Is it on another map?'


def test_an_unknown_route():
    assert respond("/api/v1/nothing", b"{}")[0] == 404


def test_every_answer_is_described_with_its_warnings():
    document = description()
    for path, route in document["paths"].items():
        answer = route["post"]["responses"]["200"]["content"]["application/json"]
        name = answer["schema"]["$ref"].rpartition("/")[2]
        assert "warnings" in document["components"]["schemas"][name]["properties"], path
