"""Bots that run in a process of their own: whatever one does, it loses only its own game."""

import io
import json
import os
import runpy
import shlex
import signal
import subprocess
import sys
import time
from multiprocessing import connection
from types import SimpleNamespace

import pytest

from riskodds import RiskError, play
from riskodds._files.scenarios import scenario_data
from riskodds._players import named, outside, processes
from riskodds._scenario.scenario import scenario_of
from tests.play.test_match import RISK, program, quick, still_running, unix_only

START_A_CHILD = "child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(60)'])"


def python_bot(tmp_path, body, *, name="bot"):
    """Return the name of a bot that counts its `moves`, runs `body`, and then plays greedily."""
    lines = [
        "import ctypes, os, random, signal, subprocess, sys, time",
        "from riskodds.play import MoveIn, Place, greedy",
        f"PIDS = {str(tmp_path / 'pids')!r}",
        "moves = 0",
        "def bot(state):",
        "    global moves",
        "    moves += 1",
        *(f"    {line}" for line in body.splitlines()),
        "    return greedy(state)",
    ]
    file = tmp_path / f"{name}.py"
    file.write_text("\n".join(lines))
    return f"{file}:bot"


def noting_processes(code):
    """Return a bot's code that starts a child, notes both processes, and then runs `code`."""
    return f"{START_A_CHILD}\nopen(PIDS, 'a').write(f'{{os.getpid()}} {{child.pid}} ')\n{code}"


def once_at_third_move(tmp_path, code):
    """Return a bot's code that runs `code` in mid-turn, in only one of the match's processes."""
    claim = f"os.mkdir({str(tmp_path / 'claimed')!r})"
    lines = ["if moves == 3:", f"    try: {claim}", "    except OSError: return greedy(state)"]
    return "\n".join([*lines, *(f"    {line}" for line in code.splitlines())])


def forfeits(result):
    return [score.forfeits for score in result.players]


def steps_in(folder):
    return [json.loads(file.read_text())["steps"] for file in sorted(folder.iterdir())]


BARE_EXCEPT = "while True:\n    try: time.sleep(60)\n    except: pass"
BUSY_IN_C = "sum(range(10**15))"


@unix_only
@pytest.mark.parametrize(
    ("code", "cause", "cores"),
    [
        (BARE_EXCEPT, "no move within 0.5 s", 1),
        (BARE_EXCEPT, "no move within 0.5 s", 2),
        (BUSY_IN_C, "no move within 0.5 s", 1),
        ("os._exit(0)", "It ended", 1),
        ("os._exit(0)", "It ended", 2),
        ("os.kill(os.getpid(), signal.SIGKILL)", "It ended", 1),
        ("sys.exit(3)", "SystemExit at line", 1),
        ("raise KeyboardInterrupt", "KeyboardInterrupt at line", 1),
        ("input()", "EOFError at line", 1),
        ("return lambda: 0", "is not a move", 1),
        ("return Place(object(), 1)", "no name or number", 1),
        ("return Place('Atlantis', 1)", "is illegal", 1),
    ],
)
def test_a_python_bot_that_misbehaves_forfeits_only_that_game(tmp_path, code, cause, cores):
    bot = python_bot(tmp_path, once_at_third_move(tmp_path, noting_processes(code)))
    result = quick(bot, "random", games=4, timeout=0.5, cores=cores)
    assert (forfeits(result), result.unfinished) == ([1, 0], 0)
    assert cause in result.first_forfeit.cause
    assert not still_running(tmp_path)


def test_a_crash_loses_no_move_and_does_not_disturb_another_bot(tmp_path):
    crasher = python_bot(tmp_path, "if moves == 3: os._exit(1)")
    other = python_bot(tmp_path, "open(PIDS, 'a').write(f'{os.getpid()} ')", name="other")
    players = [crasher, other, "greedy"]
    result = play.match(players, games=3, turns=9, cores=1, record=tmp_path / "games")
    assert forfeits(result) == [3, 0, 0]
    assert len(set((tmp_path / "pids").read_text().split())) == 1
    record = play.load_record(tmp_path / "games/game-1.json")
    first_states = list(record.states())[:2]
    assert [step.move for step in record.steps[:2]] == list(map(play.greedy, first_states))


def test_a_function_plays_the_same_games_from_its_file_as_when_handed_over(tmp_path):
    """Its process follows each turn with a copy of the dice, which must never fall out of step."""
    body = (
        "others = [hand for who, hand in state.position.hands if who != state.player]\n"
        "assert all(isinstance(hand, int) for hand in others)\n"
        "import numpy\n"
        "if state.phase == 'move_in':\n"
        "    return MoveIn(numpy.int64(random.randint(*state.move_in_range())))"
    )
    name = python_bot(tmp_path, body)
    function = runpy.run_path(name.removesuffix(":bot"))["bot"]

    def with_plain_numbers(state):
        move = function(state)
        return play.MoveIn(int(move.armies)) if isinstance(move, play.MoveIn) else move

    for folder, player in ("file", name), ("function", with_plain_numbers):
        players = [player, "greedy", "random"]
        result = play.match(players, games=6, turns=60, cores=1, record=tmp_path / folder)
        assert result.first_forfeit is None
    assert steps_in(tmp_path / "file") == steps_in(tmp_path / "function")


@pytest.mark.parametrize(
    ("code", "message", "cores"),
    [
        ("1 / 0", "bot.py: It failed as it was loaded: ZeroDivisionError at line 1 of bot.py", 2),
        ("import os; os._exit(0)", "bot.py: It ended Python as it was loaded", 1),
        ("while True: pass", "bot.py: It had not loaded after 0.5 s", 1),
    ],
)
def test_a_file_that_cannot_be_loaded_is_refused(tmp_path, monkeypatch, code, message, cores):
    monkeypatch.setattr(outside, "LEAST_SECONDS_TO_LOAD", 0.5)
    (tmp_path / "bot.py").write_text(code)
    timeout = 0.01 if "while" in code else 10
    with pytest.raises(RiskError, match=message):
        quick(f"{tmp_path}/bot.py:bot", "random", timeout=timeout, cores=cores)


def test_a_bot_may_finish_by_itself_on_every_core(tmp_path):
    saving = "lambda: open(PIDS + str(os.getpid()), 'w').write('saved')"
    body = (
        "if moves == 1:\n"
        "    open(PIDS + str(os.getpid()), 'w').close()\n"
        f"    import atexit; atexit.register({saving})"
    )
    quick(python_bot(tmp_path, body), "random", games=8, cores=2)
    assert {file.read_text() for file in tmp_path.glob("pids*")} == {"saved"}


def waiting_match(tmp_path, cores):
    """Return a running `risk match`, once its Python bot has hung."""
    bot = python_bot(tmp_path, noting_processes(BARE_EXCEPT))
    line = [*RISK, "match", bot, "greedy", "--cores", cores]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    match = subprocess.Popen(line, start_new_session=True, **pipes)
    while not (tmp_path / "pids").exists() or not (tmp_path / "pids").read_text():
        assert match.poll() is None
        time.sleep(0.05)
    return match


@unix_only
@pytest.mark.parametrize("cores", ["1", "2"])
def test_ctrl_c_stops_a_python_bot_that_ignores_it(tmp_path, cores):
    with waiting_match(tmp_path, cores) as match:
        os.killpg(match.pid, signal.SIGINT)
        out, err = match.communicate(timeout=30)
    assert (match.returncode, out, err.strip()) == (130, b"", b"")
    assert not still_running(tmp_path)


@unix_only
def test_a_hung_python_bot_does_not_outlive_a_match_that_is_killed(tmp_path):
    with waiting_match(tmp_path, "1") as match:
        match.kill()
    assert not still_running(tmp_path)


PLAYS_ONE_GAME = """
import json
for line in sys.stdin:
    scenario = json.loads(line)
    if "winner" in scenario:
        break
    turn = scenario["turn"]
    move = {"move": "end"}
    if turn["phase"] == "place":
        holdings = scenario["territories"].items()
        own = [name for name, holding in holdings if turn["player"] in str(holding)]
        move = {"move": "place", "territory": own[0], "armies": turn["to_place"]}
    print(json.dumps(move), flush=True)
"""


@unix_only
@pytest.mark.parametrize(
    "last_words",
    ["", "time.sleep(0.2)", f"{START_A_CHILD}; sys.exit(1)"],
    ids=["at once", "slowly", "leaving its pipes to a child"],
)
def test_a_program_that_exits_after_a_game_is_started_again(tmp_path, last_words):
    result = quick(program(tmp_path, PLAYS_ONE_GAME + last_words), "random", games=4, turns=4)
    assert result.first_forfeit is None
    assert len((tmp_path / "pids").read_text().splitlines()) == 4
    assert not still_running(tmp_path)


@unix_only
def test_a_program_that_cannot_be_started_forfeits(tmp_path):
    file = tmp_path / "no-first-line"
    file.write_text("echo")
    file.chmod(0o755)
    assert "could not be started" in quick(f"cmd:{file}", "random").first_forfeit.cause


PAINT = r"'\x1b]0;title\x07\x9b2J\tpaint\r\n'"
PAINTED = "\ufffd]0;title\ufffd\ufffd2J\tpaint\n"


@pytest.mark.parametrize("cores", [1, 2])
def test_what_bots_print_cannot_steer_the_terminal(tmp_path, capfd, cores):
    writes = f"os.write(1, {PAINT}.encode()); os.write(2, {PAINT}.encode()); print(end={PAINT})"
    function = python_bot(tmp_path, f"{writes}\nraise ValueError({PAINT})")
    command = program(tmp_path, f"os.write(2, {PAINT}.encode()); print({PAINT})")
    result = quick(function, command, "random", games=3, cores=cores, record=tmp_path / "games")
    out, err = capfd.readouterr()
    # A program that is started for each game prints once, and the function three times.
    assert (out, err) == ("", PAINTED * 3 * 4)
    causes = play.load_record(tmp_path / "games/game-1.json").forfeits.values()
    assert [("\ufffd]0;title" in cause) for cause in causes] == [True, True]
    assert "\x1b" not in str(result)


def test_what_a_function_prints_in_risk_bot_cannot_steer_the_terminal(tmp_path, risk, monkeypatch):
    line = json.dumps(scenario_data(scenario_of(play.deal(2, seed=1))))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(line.encode())))
    bot = python_bot(tmp_path, r"print('\x1b[2J')")
    status, out, err = risk(f"bot {bot}")
    assert (status, json.loads(out)["move"], err) == (0, "place", "\ufffd[2J\n")


# What follows uses stand-ins for Windows, so that it runs on any system.


def test_on_windows_a_command_loses_its_quotes_and_keeps_its_backslashes(monkeypatch):
    monkeypatch.setattr(named, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(named.shutil, "which", lambda path: path)
    line = r"""cmd:"C:\Program Files\bot.exe" C:\O'Neill\#1 --book="a b\" "" """
    words = r"C:\Program Files\bot.exe", r"C:\O'Neill\#1", "--book=a b\\", ""
    assert named.player_named(line).words == words


@unix_only
def test_a_launcher_is_run_by_the_path_at_which_it_was_found(tmp_path, monkeypatch):
    launcher = tmp_path / "launcher.cmd"
    launcher.write_text(f"#!/bin/sh\nexec {shlex.join(RISK)} bot greedy")
    launcher.chmod(0o755)
    monkeypatch.setattr(named.shutil, "which", lambda name: str(tmp_path / f"{name}.cmd"))
    assert quick("cmd:launcher", "random").first_forfeit is None


@unix_only
def test_with_no_process_groups_a_timeout_still_ends_a_grandchild(tmp_path, monkeypatch):
    monkeypatch.setattr(processes, "sys", SimpleNamespace(platform="win32", stderr=sys.stderr))
    monkeypatch.setattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0, raising=False)
    monkeypatch.delattr(os, "killpg")
    holder = program(tmp_path, "time.sleep(60)").removeprefix("cmd:")
    launcher = shlex.join(["sh", "-c", f"{holder}; true"])
    assert forfeits(quick(f"cmd:{launcher}", "random", timeout=0.1)) == [2, 0]
    assert not still_running(tmp_path)


@unix_only
def test_many_cores_need_no_pipe_to_be_of_one_class(monkeypatch):
    """On Windows a pipe's end is a `PipeConnection`, which is no `Connection`."""
    members = dict(vars(connection.Connection))
    pipe_connection = type("PipeConnection", connection.Connection.__bases__, members)
    connection.reduction.register(pipe_connection, connection.reduce_connection)
    monkeypatch.setattr(connection, "Connection", pipe_connection)
    on_two_cores = quick("greedy", "random", games=4, cores=2)
    assert on_two_cores.players == quick("greedy", "random", games=4, cores=1).players


def test_a_script_with_no_main_guard_is_told_so(tmp_path):
    script = tmp_path / "script.py"
    script.write_text("from riskodds.play import match\nmatch(['greedy', 'random'], cores=2)")
    ended = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=60)
    assert "has died. In a Python script, call match under" in ended.stderr
