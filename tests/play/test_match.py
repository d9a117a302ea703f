"""Matches, with functions and with programs, well behaved and not."""

import contextlib
import io
import json
import os
import shlex
import signal
import subprocess
import sys
import time
from multiprocessing.context import SpawnProcess
from pathlib import Path

import pytest

from riskodds import RiskError, RiskWarning, load_map, play
from riskodds._files.scenarios import scenario_data
from riskodds._scenario.scenario import scenario_of
from tests.conftest import ROOT

SMALL = ROOT / "examples/archipelago.map"
RISK = [sys.executable, "-m", "riskodds"]
unix_only = pytest.mark.skipif(os.name != "posix", reason="it needs signals and process groups")


def quick(*players, **options):
    return play.match(players, **{"games": 2, "cores": 1, "map": load_map(SMALL), **options})


def program(tmp_path, code):
    """A program that notes its own process and its child's, and then runs `code`."""
    file = tmp_path / "program.py"
    file.write_text(
        "import os, subprocess, sys, time\n"
        "child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(60)'],"
        " stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)\n"
        f"print(os.getpid(), child.pid, file=open({str(tmp_path / 'pids')!r}, 'a'), flush=True)\n"
        + code
    )
    return f"cmd:{shlex.join([sys.executable, str(file)])}"


def still_running(tmp_path):
    pids = (tmp_path / "pids").read_text().split()
    assert pids
    for _ in range(100):  # A killed process takes a moment to go.
        found = subprocess.run(["ps", "-o", "stat=", "-p", ",".join(pids)], capture_output=True)
        if not (alive := [stat for stat in found.stdout.split() if not stat.startswith(b"Z")]):
            break
        time.sleep(0.05)
    return alive


def test_every_deal_is_played_from_every_seat_and_recorded(tmp_path):
    result = quick("greedy", "random", "random", games=6, record=tmp_path)
    records = [play.load_record(file) for file in sorted(tmp_path.iterdir())]
    assert records[0].start == records[2].start != records[3].start == records[5].start
    seats = [list(record.players.values()).index("greedy") for record in records]
    assert seats == [0, 1, 2] * 2
    winners = [record.players.get(record.winner) for record in records]
    assert result.players[0].wins == winners.count("greedy") > 2
    assert sum(score.wins for score in result.players) + result.unfinished == result.games


def test_the_result_is_the_same_on_any_number_of_cores(tmp_path):
    (tmp_path / "dicey.py").write_text(
        "import random\ndef any_move(state):\n"
        "    print('thinking')\n    return random.choice(state.legal_moves())\n"
    )
    players = f"{tmp_path}/dicey.py:any_move", "random"
    for cores in 1, 3:
        quick(*players, games=4, turns=20, cores=cores, record=tmp_path / str(cores))
    one, three = ([f.read_text() for f in sorted((tmp_path / n).iterdir())] for n in "13")
    assert (one, len(one)) == (three, 4)


def test_a_player_sees_only_the_size_of_other_hands():
    seen = []

    def watcher(state):
        seen.extend((who == state.player, hand) for who, hand in state.position.hands)
        return play.greedy(state)

    play.match([watcher, "greedy"], games=2, turns=10)
    assert {(own, type(hand)) for own, hand in seen} == {(True, tuple), (False, int)}


def cheat(state):
    return play.Place(state.position.territories(state.player)[0], state.to_place + 100)


def crash(state):
    return 1 / 0


def hang(state):
    while True:
        try:
            time.sleep(1)
        except Exception:
            continue


def late(state):
    with contextlib.suppress(BaseException):
        time.sleep(0.1)
    return play.greedy(state)


@pytest.mark.parametrize(
    ("player", "cause"),
    [
        (cheat, "to place, not 10"),
        (crash, "ZeroDivisionError at line"),
        (lambda state: None, "None is not a move"),
        (lambda state: sys.exit(), "SystemExit"),
        pytest.param(hang, "no move within", marks=unix_only),
        (late, "no move within 0.05 s"),
    ],
)
def test_a_function_that_misbehaves_forfeits(player, cause):
    result = quick(player, "random", timeout=0.05)
    assert [(score.wins, score.forfeits) for score in result.players] == [(0, 2), (2, 0)]
    assert cause in result.first_forfeit.cause
    assert cause in " ".join(str(result).split())


def test_the_others_play_on_after_a_forfeit(tmp_path):
    result = quick(crash, "greedy", "greedy", games=3, record=tmp_path)
    record = play.load_record(tmp_path / "game-1.json")
    assert (list(record.forfeits), result.players[0].wins) == (["red"], 0)
    assert record.winner in ("blue", "green")


@unix_only
@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("time.sleep(60)", "no move within"),
        ("sys.exit(3)", "It ended"),
        ("for _ in sys.stdin: print('pass', flush=True)", 'It wrote "pass". That is not JSON.'),
        ('for _ in sys.stdin: print(\'{"move": "place"}\', flush=True)', "needs its territory"),
        ('for _ in sys.stdin: print(\'{"move": "end"}\', flush=True)', "must first place"),
        ("while True: print('x' * 999, end='')", "not JSON"),
    ],
    ids=["hangs", "dies", "chatters", "garbles", "cheats", "floods"],
)
def test_a_program_that_misbehaves_forfeits_and_is_not_left_running(tmp_path, code, cause):
    timeout = 0.1 if "sleep" in code else 10
    result = quick(program(tmp_path, code), "random", timeout=timeout)
    assert [(score.wins, score.forfeits) for score in result.players] == [(0, 2), (2, 0)]
    assert cause in result.first_forfeit.cause
    assert not still_running(tmp_path)


def test_what_a_function_prints_cannot_steer_the_terminal(capsys):
    def painter(state):
        print("\x1b[2Jout")
        print("\x1b[2Jerr", file=sys.stderr)
        return "\x1b[2J"

    result = quick(painter, "random")
    assert capsys.readouterr() == ("", "\ufffd[2Jout\n\ufffd[2Jerr\n" * 2)
    assert result.first_forfeit.cause.startswith('"\ufffd[2J" is illegal')


def test_built_in_players_play_the_games_that_they_always_have():
    for cores in 1, 2:
        result = play.match(["greedy"] * 4, games=12, seed=3, cores=cores)
        assert [score.wins for score in result.players] == [1, 6, 4, 1]


def test_a_match_of_built_in_players_on_one_core_needs_no_processes():
    """A browser's Python has none of these modules."""
    code = (
        "import sys\n"
        "sys.modules.update(multiprocessing=None, pebble=None, psutil=None)\n"
        "from riskodds.play import match\n"
        "print(match(['greedy', 'random'], games=2, cores=1).players[0].wins)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "2\n"


def test_risk_bot_plays_as_the_function_does():
    outside = quick(f"cmd:{shlex.join(RISK)} bot greedy", "random", games=4)
    inside = quick("greedy", "random", games=4)
    assert [score.wins for score in outside.players] == [score.wins for score in inside.players]
    assert outside.first_forfeit is None


def test_risk_bot_answers_each_scenario_and_names_a_bad_line(risk, monkeypatch):
    scenario = scenario_data(scenario_of(play.deal(2, seed=1)))
    lines = [json.dumps(scenario), '{"winner": null}', "", json.dumps(scenario | {"turn": None})]
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("\n".join(lines).encode())))
    status, out, err = risk("bot greedy")
    assert (status, json.loads(out)["move"]) == (2, "place")
    assert 'line 4: A scenario for a bot needs a "turn"' in err


@unix_only
@pytest.mark.parametrize("cores", ["1", "2"])
def test_ctrl_c_stops_the_match_and_its_programs(tmp_path, cores):
    line = [*RISK, "match", program(tmp_path, "time.sleep(60)"), "greedy", "--cores", cores]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "start_new_session": True}
    with subprocess.Popen(line, **options) as match:
        while not (tmp_path / "pids").exists() or not (tmp_path / "pids").read_text():
            assert match.poll() is None
            time.sleep(0.05)
        os.killpg(match.pid, signal.SIGINT)
        out, err = match.communicate()
    assert (match.returncode, out, err.strip()) == (130, b"", b"")
    assert not still_running(tmp_path)


@unix_only
def test_ctrl_c_stops_a_program_that_is_only_starting(tmp_path, monkeypatch):
    started, start = [], subprocess.Popen

    def interrupted(*args, **options):
        started.append(start(*args, **options))
        os.kill(os.getpid(), signal.SIGINT)
        time.sleep(0.1)
        return started[0]

    monkeypatch.setattr(subprocess, "Popen", interrupted)
    with pytest.raises(KeyboardInterrupt):
        quick(program(tmp_path, "time.sleep(60)"), "greedy")
    assert started[0].poll() == -signal.SIGKILL


@unix_only
def test_ctrl_c_is_not_lost_while_the_workers_start(monkeypatch):
    workers, start = [], SpawnProcess.start

    def interrupted(worker):
        start(worker)
        workers.append(worker)
        signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(SpawnProcess, "start", interrupted)
    with pytest.raises(KeyboardInterrupt):
        quick("greedy", "random", cores=2)
    assert {worker.is_alive() for worker in workers} == {False}


def test_a_game_that_never_ends_is_unfinished():
    def idle(state):
        return state.legal_moves()[-1]

    result = quick(idle, idle, turns=10)
    assert (result.unfinished, "Nobody had won 2" in str(result)) == (2, True)


def test_the_command_s_json_and_the_example_bot(risk):
    assert len(Path(ROOT, "examples/bot.py").read_text().splitlines()) < 25
    data = json.loads(risk("match examples/bot.py:careful random --games 6 --cores 1 --json").out)
    careful, other = data["players"]
    assert (data["games"], data["unfinished"], careful["wins"], other["forfeits"]) == (6, 0, 6, 0)
    assert (careful["low"], careful["high"]) == (pytest.approx(0.6097, abs=1e-4), 1)
    assert (other["low"], other["high"]) == (0, pytest.approx(0.3903, abs=1e-4))


def test_an_uneven_number_of_games_is_pointed_out():
    with pytest.warns(RiskWarning, match="multiple of 2"):
        assert quick("greedy", "random", games=1).games == 1


@pytest.mark.parametrize(
    ("players", "options", "message"),
    [
        (["greedy"], {}, "at least 2"),
        (["gredy", "random"], {}, "Did you mean greedy"),
        (["nowhere.py:f", "random"], {}, "no such file"),
        ([f"{ROOT}/examples/bot.py:carful", "random"], {}, "Did you mean careful"),
        (["cmd:no-such-program", "random"], {}, "no program called"),
        (["greedy", "random"], {"games": 0}, "at least 1"),
        (["greedy", "random"], {"timeout": float("nan")}, "timeout"),
        (["greedy", "random"], {"record": SMALL}, "cannot be a folder"),
    ],
)
def test_what_is_refused_at_once(players, options, message):
    with pytest.raises(RiskError, match=message):
        quick(*players, **options)
