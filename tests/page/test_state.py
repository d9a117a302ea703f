"""The page's state has no DOM in it, so Node tests it: the one that Playwright brings."""

import json
import os
import subprocess
from pathlib import Path

import playwright
import pytest

from riskodds import load_map
from riskodds._api.page import board as board_route
from riskodds._api.page.mending import BoardRequest
from riskodds._files.games.records import record_from
from riskodds._files.scenarios import scenario_from
from tests.conftest import ROOT

NODE = Path(playwright.__file__).parent / "driver" / ("node.exe" if os.name == "nt" else "node")


@pytest.mark.parametrize("file", sorted(Path(__file__).parent.glob("*.mjs")), ids=lambda f: f.stem)
def test_in_node(file):
    command = [NODE, "--test", "--test-reporter=tap", file]
    ran = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    assert "# pass 0" not in ran.stdout


def called(file, function, *arguments):
    """What a function in one of the page's state modules returns."""
    module = (ROOT / "src/riskodds/_web/static/js/state" / file).as_uri()
    script = f"""const {{ {function} }} = await import({json.dumps(module)});
        console.log(JSON.stringify({function}(...{json.dumps(arguments)})));"""
    ran = subprocess.run(
        [NODE, "--input-type=module"], input=script.encode(), capture_output=True, check=True
    )
    return json.loads(ran.stdout)


HELD = {"Peru": {"owner": "blue", "armies": 4}, "Brazil": {"owner": "red", "armies": 0}}
NEWCOMER = {"Egypt": {"owner": "Ann", "armies": 2}}


@pytest.mark.parametrize(
    "changes",
    [
        {"order": ["red", "blue"], "turn": {"player": "red"}},
        {"turn": {"player": "blue", "phase": "trade", "to_place": 3}},
        {"turn": {"player": "blue", "phase": "move_in", "source": "Egypt", "target": "Peru"}},
        {"map": load_map(ROOT / "examples/archipelago.map").to_dict()},
    ],
    ids=["player gone", "set gone", "conquest gone", "own map"],
)
def test_python_reads_the_record_of_a_board_that_edits_have_spoilt(changes):
    names = [one["name"] for one in changes["map"]["territories"]] if "map" in changes else None
    held = dict(zip(names or HELD | NEWCOMER, (HELD | NEWCOMER).values(), strict=False))
    game = {"work": {"scenario": {"format": 3, "territories": held} | changes}}
    record = called("record.js", "recordOf", game)
    assert set(record_from(record).end.position.players) == {"blue", "Ann"}


def fitted_by_the_engine(scenario):
    return board_route.odds(BoardRequest(scenario=scenario))["fitted"]


@pytest.mark.parametrize(
    "changes",
    [
        {"order": ["blue", "red", "Zed"], "turn": {"player": "red", "phase": "attack"}},
        {"order": ["blue", "Zed", "Ann", "red"], "turn": {"player": "red"}},
        {"order": ["blue"], "turn": {"player": "red"}},
        {"turn": {"player": "Bo"}},
        {"turn": {"player": "blue", "phase": "trade", "to_place": 3}},
        {"turn": {"player": "blue", "phase": "place", "to_place": 2, "conquered": True}},
        {"turn": {"player": "blue", "phase": "move_in", "source": "Egypt", "target": "Peru"}},
    ],
    ids=["gone", "last gone", "unseated", "no order", "set gone", "placing", "conquest gone"],
)
def test_a_record_saved_with_the_server_away_mends_a_turn_as_the_engine_does(changes):
    held = {"Siam": {"owner": "Zed", "armies": 1}} | HELD | NEWCOMER
    scenario = {"format": 4, "territories": held} | changes
    game = {"work": {"scenario": scenario}}
    with_engine = called("record.js", "recordOf", game, fitted_by_the_engine(scenario))
    without_engine = called("record.js", "recordOf", game)
    assert record_from(without_engine) == record_from(with_engine)


@pytest.mark.parametrize(
    "turn",
    [
        {"player": "blue", "phase": "trade", "to_place": 3},
        {"player": "blue", "phase": "move_in", "source": "Peru", "target": "Brazil"},
    ],
    ids=lambda turn: turn["phase"],
)
def test_a_record_keeps_a_trade_or_a_move_in_that_an_edit_has_not_spoilt(turn):
    held = HELD | NEWCOMER | {"Brazil": {"owner": "blue", "armies": 0}}
    scenario = {"format": 4, "territories": held, "cards": {"blue": ["infantry"] * 3}, "turn": turn}
    game = {"work": {"scenario": scenario}}
    record = called("record.js", "recordOf", game, fitted_by_the_engine(scenario))
    assert record_from(record).end.phase == turn["phase"]


@pytest.mark.parametrize("capitals", [1, 2])
@pytest.mark.parametrize("rules", [{}, {"game": {"edition": "global-domination"}}])
def test_the_page_brings_an_old_game_up_to_date_as_the_library_does(capitals, rules):
    held = {"Peru": {"owner": "blue", "armies": 4}} | NEWCOMER
    for name in list(held)[:capitals]:
        held[name] = held[name] | {"modifiers": ["capital"]}
    board = {"format": 3, "territories": held, "rules": {"modifiers": [], "dice": "fair"}} | rules
    old = board | {"turn": {"player": "blue"}}
    rest = {key: value for key, value in old.items() if key != "territories"}
    record = {"steps": [{"change": {"rest": rest, "territories": held}}], "end": old}
    work = called("state.js", "wholeWork", {"scenario": old, "record": record})
    assert work["scenario"]["format"] == 4
    assert scenario_from(work["scenario"]) == scenario_from(old)
    assert called("record.js", "recordOf", {"work": work})["steps"] == []  # It is no edit.
