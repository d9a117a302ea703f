"""Figures that others have published. tests/figures/README.md credits each source."""

import csv
from pathlib import Path

import pytest
from pytest import approx

from riskodds import Rules, Tactics, armies_needed, battle, campaign, roll_odds, win_chance

BLITZ = Rules(dice="balanced-3.3")


def each_row(name):
    rows = list(csv.DictReader((Path(__file__).parent / "figures" / name).read_text().splitlines()))
    return pytest.mark.parametrize("row", rows, ids=lambda row: "-".join(row.values()))


@each_row("battles.csv")
def test_battle(row):
    dice = "balanced-3.3" if row["balanced"] == "yes" else "fair"
    options = {
        "rules": Rules(modifiers=row["with"].split(), dice=dice),
        "tactics": Tactics(attack_while=row["while"]),
    }
    armies, places = (int(row["attackers"]), int(row["defenders"])), len(row["win"]) - 2
    assert f"{battle(*armies, **options).win:.{places}f}" == row["win"]
    assert f"{win_chance(*armies, **options):.{places}f}" == row["win"]


@each_row("rolls.csv")
def test_roll(row):
    found = [
        (outcome.count, roll.throws)
        for roll in roll_odds(rules=Rules(modifiers=row["with"].split())).rolls
        for outcome in roll.outcomes
        if [roll.attack_dice, roll.defend_dice, outcome.defender_losses]
        == [int(row[key]) for key in ("attack_dice", "defend_dice", "defender_losses")]
    ]
    assert found == [(int(row["count"]), int(row["total"]))]


@each_row("needed.csv")
def test_armies_needed(row):
    rules = Rules(modifiers=row["with"].split())
    needs = armies_needed(int(row["defenders"]), chance=float(row["chance"]), rules=rules).needs
    assert needs[0].attackers == int(row["attackers"])


def test_norvig_campaign():
    defenders = [22, 8, 2, 2, 2, 7, 1, 1, 3, 1, 2, 3, 5, 1]
    assert campaign(72, defenders).win == approx(0.8105485936, abs=5e-11)


@pytest.mark.parametrize(
    ("dice", "chance"), [("fair", 0.0222128001707278), ("balanced-3.3", 0.0100282888709122)]
)
def test_smg_capital(dice, chance):
    outcomes = battle(31, 15, rules=Rules(modifiers=["capital"], dice=dice)).outcomes
    assert [o.chance for o in outcomes if o.won and o.attackers_left == 19] == approx(
        [chance], abs=1e-15
    )


def test_smg_armies_needed():
    assert armies_needed(50, chance="80%", rules=BLITZ).needs[0].attackers == 50
