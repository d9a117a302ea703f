"""Boards that the tests of the ways to win share."""

from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from riskodds import Game, Holding, Scenario, load_scenario
from tests.turns.reference import map_of

SAMPLES = Path(__file__).parent / "samples"
CAPITALS_FILE = SAMPLES / "capitals-win-in-one.csv"
SEVENTY_FILE = SAMPLES / "seventy-percent.csv"

CAPITALS = load_scenario(CAPITALS_FILE)
SEVENTY = replace(load_scenario(SEVENTY_FILE), game=Game(win_by="70%"))


def line_of(*holdings, **game):
    """Return a scenario whose territories, T0, T1 and so on, stand in a line."""
    names = [f"T{number}" for number in range(len(holdings))]
    board = map_of(names, pairwise(names))
    return Scenario(dict(zip(names, holdings, strict=True)), map=board, game=Game(**game))


def capital(owner, armies=1):
    return Holding(owner, armies, ["headquarters"])
