"""Other ways to work out a battle's full distribution. Each returns its chance of conquest."""

import ctypes
import os
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import icepool
import numpy as np

from riskodds import roll_odds


def c_table() -> Callable[[int, int], float]:
    with tempfile.TemporaryDirectory() as folder:
        source, built = Path(__file__).with_name("full_table.c"), f"{folder}/full_table.so"
        compiler = os.environ.get("CC", "cc")
        subprocess.run([compiler, "-O3", "-shared", "-fPIC", "-o", built, source], check=True)
        full_table = ctypes.CDLL(built).full_table
    rolls = np.zeros((3, 2, 3))
    for roll in roll_odds().rolls:
        for one in roll.outcomes:
            rolls[roll.attack_dice - 1, roll.defend_dice - 1, one.attacker_losses] = one.chance

    def battle(attackers: int, defenders: int) -> float:
        wins, losses = np.zeros(attackers + 1), np.zeros(defenders + 1)
        if not full_table(attackers, defenders, rolls.ctypes, wins.ctypes, losses.ctypes):
            raise MemoryError
        return float(wins.sum())

    return battle


def icepool_chain() -> Callable[[int, int], float]:
    """Like us, icepool is given the odds of one roll ready made."""
    losses = {
        (roll.attack_dice, roll.defend_dice): icepool.Die(
            {(one.attacker_losses, one.defender_losses): one.count for one in roll.outcomes}
        )
        for roll in roll_odds().rolls
    }

    def step(a: int, d: int) -> Any:
        if a == 1 or d == 0:
            return a, d
        return losses[min(3, a - 1), min(2, d)].map(lambda x, y: (a - x, d - y), star=True)

    def battle(attackers: int, defenders: int) -> float:
        start = icepool.Die([(attackers, defenders)])
        ends = start.map(step, star=True, repeat=attackers + defenders)
        return float(ends.marginals[1].probability(0))

    return battle
