import csv
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from riskodds import battle, campaign, win_table
from riskodds._report import as_text
from riskodds._report.groups import grouped
from riskodds._report.style import Style
from tests import strategies

COMMANDS = {
    "battle": "12 5 --while 4+",
    "rolls": "-s --with capital",
    "dice": "dice --with stronghold",
    "path": "path 6 '$a^$=1' 王=2:bunker 1 1 1 1",
    "table": "table --attackers 2-6 --defenders 1-4",
    "losses": "table --attackers 2-6 --defenders 1-4 --show losses",
    "curve": "curve 1-6 --with attack-all-1",
    "advise": "advise 11 10",
    "luck": "luck 21 8 8 0",
    "log": "luck examples/game-log.csv",
    "need": "need 3 2",
    "plan": "plan examples/position.csv --player blue --eliminate yellow",
    "defend": "defend 9 --territories 3 --against 9",
    "map": "map examples/archipelago.map",
}


@pytest.mark.parametrize("line", COMMANDS.values(), ids=COMMANDS)
def test_every_command_gives_text_json_and_csv(risk, line):
    text = risk(line)
    assert (text.status, text.err) == (0, "")
    assert "\x1b" not in text.out
    assert json.loads(risk(line, "--json").out)
    rows = list(csv.reader(risk(line, "--csv").out.splitlines()))
    assert len(rows) > 1
    assert len(set(map(len, rows))) == 1


def test_the_classic_battle_report():
    lines = [" ".join(line.split()) for line in str(battle(20, 10)).splitlines()]
    assert lines[:9] == [
        "When 20 armies attack 10:",
        "19 can attack; 1 stays home.",
        "Probability of winning:",
        "Attacker: 0.965",
        "Defender: 0.035",
        "Expected losses:",
        "Attacker: 8.267",
        "Defender: 9.900",
        "Probabilities of various outcomes:",
    ]
    assert "Attacker wins by 14: 0.096 | " + "x" * 60 in lines
    assert lines[27:31] == [
        "Attacker wins by 2: 0.005 | xx",
        "-" * 40,
        "Defender wins by 1: 0.007 | xxxx",
        "Defender wins by 2: 0.011 | xxxxxx",
    ]


@pytest.mark.parametrize(
    ("line", "phrases"),
    [
        (
            "-s",
            [
                "3 attacker die vs. 2 defender die:",
                "Attacker loses 2, defender loses 0: 2275 / 7776 = 0.293",
                "2387/2592",
                "2387/2797 = 0.853",
            ],
        ),
        ("dice", ["3667 of 7776 rolls (47.16%)", "4724 of 7776"]),
        ("2 1 --exact", ["0.417 = 5/12"]),
        ("1 5", ["One army cannot attack"]),
        ("5 4 --while more", ["need at least 6 armies"]),
        ("3 30", ["0.000 (1 in ", "1.000 (fails 1 in "]),
        ("30 3 --balanced", ["1.000 (certain)"]),
        ("1,000 900", ["When 1000 armies attack 900"]),
        ("path examples/north-america.json --stage ontario", ["17.0%", "10.7%", "2.44", "8.3%"]),
        ("path 20 2 2 --balanced", ["taking them all: 100%"]),
        ("path 3 1 1 1 1 --stage 4", ["never gets to fight"]),
        ("path 3 1 1 --exact --stage 1", ["exactly", "125/216"]),
        ("advise 30 10", ["blitz now", "slider to 15"]),
        (
            "defend 20 --territories 4 --against 20",
            ["58.81%  2, 2, 2, 14", "57.23%", "Proven best"],
        ),
        ("luck 21 8 8 0", ["percentile 7.10", "6.38 armies below expectation"]),
        ("luck 21 8 17 6", ["broken off"]),
        (COMMANDS["plan"], ["Attackers left", "Move in", "crosses"]),
        ("map", ["42 territories, 83 borders, 6 continents"]),
    ],
)
def test_what_a_report_says(risk, line, phrases):
    out = " ".join(risk(line).out.split("\n"))
    assert [phrase for phrase in phrases if phrase not in out] == []


def test_a_battle_called_off_is_not_a_defeat(risk):
    out = risk("12 5 --while 9+").out
    assert "Called off at 8 v 3: 0.163" in out
    assert "Defender wins by" not in out


@given(st.integers(2, 400), st.integers(1, 400), strategies.tactics, st.integers(8, 60))
def test_groups_hold_every_outcome(a, d, tactics, most):
    odds = battle(a, d, tactics=tactics)
    groups = grouped(odds.outcomes, most)
    assert len(groups) <= most
    assert sum(group.chance for group in groups) == approx(1)
    assert sum(group.chance for group in groups if group.kind == "won") == approx(odds.win)


@pytest.mark.parametrize(
    "make",
    [
        lambda: battle(85_340, 100_000),
        lambda: campaign(5000, [3000, 2500]),
        lambda: win_table(range(2, 900), range(1, 900)),
    ],
)
def test_large_results_fit_a_terminal(make):
    lines = as_text(make(), Style(width=80, stages=(1,))).splitlines()
    assert len(lines) < 90
    assert max(map(len, lines)) <= 80


def test_a_label_stays_text(risk):
    assert "\x1b" not in risk("path 5", "\x1b[2Jx=1").out
    assert "\x1b" not in risk("path", "\x1b[2J.json").err
    assert "1,'=SUM(A1)," in risk("path 5 '=SUM(A1)=1' --csv").out
