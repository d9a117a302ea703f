import json
import os
import pty
import re
import signal
import subprocess
import sys
from contextlib import suppress
from functools import partial

import pytest

import riskodds
from riskodds import Rules, Tactics, campaign
from riskodds._cli.app import risk as group
from riskodds._dice.modifiers import NAMED

RISK = [sys.executable, "-m", "riskodds"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("0 5", "Attackers must be at least 1"),
        ("-3 2", "Attackers cannot be negative"),
        ("ten 5", "written in digits"),
        ("2.5 1", "whole number"),
        ("20", "DEFENDERS is missing"),
        ("20 10 5", "risk path 20 10 5"),
        ("99999999999 5", "limit of 1,000,000"),
        ("pth 10 2", "Did you mean path"),
        ("5 3 --wile 3+", "--while"),
        ("5 3 --leave", "requires an argument"),
        ("15+15 20 --until 2", "--until goes with one battle"),
        ("luck 21 8 8 0 --while 3+", "Luck needs no tactics"),
        ("serve --leave 2", "table or curve.\nExample: risk serve"),
        ("5 3 --with bunkr", "Did you mean bunker"),
        ("5 3 --json --csv", "not both"),
        ("5 3 --plot odds.gif", ".png, .svg or .pdf"),
        ("5 3 --plot no/such/folder/odds.png", "cannot be written"),
        ("5 3 --attack-faces 8,x", "--attack-faces"),
        ("path 10", "defenders are missing"),
        ("path 10 2 --stage 2", "this path has 1"),
        ("10 3:bunker", "--with bunker"),
        ("-s --balanced", "not single rolls"),
        ("luck examples/position.csv", "This is a position"),
        ("path examples/australia.json --map examples/archipelago.map", "on the classic board"),
        ("path 10 2 --via Peru", "one scenario or position file"),
        ("path nowhere.json", "nowhere.json: There is no such file"),
        ("path examples", "cannot be read"),
        ("path examples/position.csv", "--via"),
        ("path examples/archipelago.map --via Harbour,Cliffs", "--map"),
        ("path examples/game-log.csv", "risk luck"),
        ("need 5 --chance 80", "Did you mean 80%"),
        ("table --attackers 30-2", "upwards"),
        ("table --attackers 2-99999999999", "limit of 2,000"),
        ("7 5 --until 2 --edition global-domination", "--fair"),
        ("15 15 20", "risk 15+15 20"),
        ("luck 21 8 8", "four numbers"),
        ("convert examples/position.csv position.xlsx", ".csv or .tsv"),
        ("serve --port 70000", "65,535"),
    ],
)
def test_bad_input(risk, line, message):
    status, out, err = risk(line)
    assert (status, out) == (2, "")
    assert message in err


def test_a_battle_may_be_typed_as_the_answers_write_it(risk):
    assert risk("20 v 10") == risk("20 vs 10") == risk("20 10")


def test_options_may_come_first(risk):
    assert risk("--with bunker 9 4") == risk("battle 9 4 --with bunker")
    assert risk("--with bunker -s") == risk("rolls --with bunker")
    assert risk("--json path 9 4") == risk("path 9 4 --json")


def test_options_add_to_a_scenario_or_override_it(risk, tmp_path):
    file = tmp_path / "game.json"
    held = {"Peru": {"owner": "a", "armies": 15}, "Brazil": {"owner": "b", "armies": 4}}
    rules = Rules(modifiers=["bunker"], dice="balanced-3.3", attack_dice=2)
    riskodds.save_scenario(
        riskodds.Scenario(held, path=list(held), rules=rules, tactics=Tactics(leave=2)), file
    )
    found = json.loads(
        risk("path --with wall --fair --while 6+ --attack-faces 8,6,6 --json", file).out
    )
    rules = Rules(modifiers=["bunker", "wall"], attack_faces=[8, 6, 6])
    assert (
        found["win"]
        == campaign(15, [4], rules=rules, tactics=Tactics(attack_while="6+", leave=2)).win
    )


def test_the_help_names_every_command_on_one_screen(risk):
    shown = risk("--help").out
    assert set(re.findall(r"\w+", shown.partition("Commands:")[2])) >= set(group.commands)
    assert len(shown.splitlines()) <= 30


def test_a_position_on_an_imported_map(risk, tmp_path):
    sheet, scenario = tmp_path / "position.tsv", tmp_path / "game.json"
    risk("convert examples/archipelago.map", sheet)
    sheet.write_text(
        sheet.read_text()
        .replace("Cliffs\t\t", "Cliffs\tme\t9")
        .replace("Wreck\t\t", "Wreck\tyou\t3")
    )
    risk("convert --map examples/archipelago.map", sheet, scenario)
    for source in (
        [sheet, "--map", "examples/archipelago.map"],
        [scenario],
        [risk("convert", scenario).out.strip()],
    ):
        assert (
            json.loads(risk("path --via cliffs,wreck --via atoll --json", *source).out)["win"]
            == campaign(9, [3, 0]).win
        )


def test_need_reads_a_scenario(risk):
    assert risk("need examples/australia.json --json") == risk("need 14 1 1 1 --json")


def test_ranges(risk):
    table = json.loads(risk("table --attackers 10-30:10,1,000 --defenders 7 --json").out)
    assert (table["attacker_counts"], table["defender_counts"]) == ([10, 20, 30, 1000], [7])


def test_help_and_version(risk):
    assert risk("--version").out == f"risk {riskodds.__version__}\n"
    assert risk("") == risk("--help") == risk("help")
    assert risk("modifiers") == risk("help modifiers")
    assert all(name in risk("modifiers").out for name in NAMED)
    assert "Risk Legacy" in risk("editions").out
    assert all("Examples:" in risk(name, "--help").out for name in group.commands)


@pytest.mark.parametrize(
    ("words", "offered"),
    [
        ("risk pa", "path"),
        ("risk 20 10 --with bu", "bunker"),
        ("risk 20 10 --wh", "--while"),
        ("risk --w", "--with"),
        ("risk --v", "--version"),
        ("risk ", "serve"),
    ],
)
def test_completion(risk, words, offered):
    assert "_RISK_COMPLETE=bash_complete" in risk("completion bash").out
    asking = {
        "_RISK_COMPLETE": "bash_complete",
        "COMP_WORDS": words,
        "COMP_CWORD": str(words.count(" ")),
    }
    assert (
        f"plain,{offered}"
        in subprocess.check_output(RISK, env=os.environ | asking, text=True).split()
    )


def on_a_terminal(*args, interrupt_at=None, **env):
    ours, theirs = pty.openpty()
    env = (
        {k: v for k, v in os.environ.items() if k != "NO_COLOR"}
        | {"TERM": "xterm", "COLUMNS": "80"}
        | env
    )
    # A test run in the background ignores Ctrl-C, and its children would too.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    process = subprocess.Popen(
        [*RISK, *args], stdout=theirs, stderr=theirs, env=env, preexec_fn=heed
    )
    os.close(theirs)
    seen = b""
    with suppress(OSError):  # Linux ends a terminal's output with an error.
        while chunk := os.read(ours, 65536):
            seen += chunk
            if interrupt_at and interrupt_at in seen:
                process.send_signal(signal.SIGINT)
                interrupt_at = None
    os.close(ours)
    return process.wait(), seen.decode()


def test_colour_only_where_it_is_wanted():
    assert "\x1b[32m" in on_a_terminal("20", "10")[1]
    assert "\x1b" not in on_a_terminal("20", "10", NO_COLOR="1")[1]


def test_a_terminal_gets_groups_and_a_pipe_every_outcome(risk):
    assert on_a_terminal("60", "60")[1].count("wins by") <= 60
    assert (
        on_a_terminal("60", "60", "--all")[1].count("wins by")
        == risk("60 60").out.count("wins by")
        == 119
    )


def test_long_work_shows_progress_and_ctrl_c_ends_it_quietly():
    line = ["need", *["15"] * 300, "--balanced"]
    status, seen = on_a_terminal(*line, interrupt_at=b"Working it out")
    assert status == 130
    assert "Traceback" not in seen
    assert "Abort" not in seen


def test_a_closed_pipe_ends_quietly():
    with subprocess.Popen(
        [*RISK, "table", "--attackers", "2-900", "--csv"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as process:
        assert process.stdout.readline().startswith(b"attackers")
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="It needs a full device.")
@pytest.mark.parametrize(
    ("line", "status", "said"),
    [
        ("20 10 >/dev/full", 2, "Error: Cannot write the answer: No space left on device.\n"),
        ("--help >/dev/full", 2, "Error: Cannot write the answer: No space left on device.\n"),
        ("20 10 --csv >&-", 2, "Error: Cannot write the answer: Bad file descriptor.\n"),
        ("20 10 2>&-", 0, ""),
        ("20 x 2>/dev/full", 2, ""),
        ("20 10 >&- 2>&-", 2, ""),
    ],
)
def test_output_that_cannot_be_written(line, status, said):
    ran = subprocess.run(["sh", "-c", f'"$@" {line}', "sh", *RISK], capture_output=True, text=True)
    assert (ran.returncode, ran.stderr) == (status, said)


@pytest.mark.parametrize("encoding", ["ascii", "cp437", "cp1252"])
def test_a_console_that_is_not_utf8(encoding):
    args = ["path", "9", "王=2", "3", "--while", "at-least"]
    out = subprocess.check_output([*RISK, *args], env=os.environ | {"PYTHONIOENCODING": encoding})
    assert b"Chance of taking them all" in out
    out = subprocess.check_output(
        [*RISK, *args, "--csv"], env=os.environ | {"PYTHONIOENCODING": encoding}
    )
    assert "王" in out.decode()
