"""Roll by hand, or blitz? In RISK: Global Domination a player may choose before every roll."""

from dataclasses import dataclass, replace

import numpy as np

from .._combat.battle import battle
from .._combat.engine import FairDice, Mask, backwards, balanced_win, plane_of
from .._core import limits
from .._core.chances import BARELY, settle
from .._core.counts import count
from .._core.errors import RiskError
from .._core.result import Result, context
from .._dice.roll import Floats
from .._dice.rules import BALANCED, CLASSIC, FAIR, Rules, cups_of
from .need import armies_needed

_CLEARLY = 1 + 1e-12
"""Rolling must beat the blitz by more than rounding can."""


@dataclass(frozen=True)
class Advice(Result):
    """The best `move` now, "roll" or "blitz", and the chance under each way of playing.

    `certain_with` is the fewest attackers whose blitz is certain. `commit` is a slider setting
    that is still certain and loses fewer armies on average, if there is one.
    """

    attackers: int
    defenders: int
    move: str
    win_dice: float
    win_blitz: float
    win_best: float
    certain_with: int | None
    commit: int | None
    rules: Rules = context()


def advise(attackers: int, defenders: int, *, rules: Rules = CLASSIC) -> Advice:
    """Whether to roll once with fair dice, or blitz with Balanced Blitz. Up to 2,000 a side."""
    attackers = count(attackers, "Attackers", least=1, most=limits.TABLE, scope="a side for advice")
    defenders = count(defenders, "Defenders", most=limits.TABLE, scope="a side for advice")
    cups_of(rules)
    fair, balanced = replace(rules, dice=FAIR), replace(rules, dice=BALANCED)
    by_hand = battle(attackers, defenders, rules=fair).win
    blitz, best = (grid.item(-1) for grid in play_grids(rules, attackers, defenders))
    try:
        certain_with = armies_needed(defenders, chance=1, rules=balanced).needs[0].attackers
    except RiskError:
        certain_with = None
    commit = None
    if certain_with and certain_with < attackers:
        commit = _slider(range(certain_with, attackers), defenders, balanced)
    move = "roll" if should_roll(np.array(blitz), np.array(best)) else "blitz"
    # A fair chance is the mean of those it leads to, so no rolling makes an unsure blitz sure.
    best = settle(best, possible=by_hand > 0, certain=blitz == 1)
    return Advice(attackers, defenders, move, by_hand, blitz, best, certain_with, commit, fair)


def play_grids(rules: Rules, attackers: int, defenders: int) -> tuple[Floats, Floats]:
    """The chance by blitzing now, and by the best play, from every state up to these sizes."""
    plane = plane_of(rules)
    by_hand = FairDice(plane).win_grid(attackers, defenders)
    blitz = balanced_win(by_hand)
    best = backwards(plane, blitz.copy(), np.maximum)
    # A long shot can round to 0 on the way back, and rolling for it still beats a hopeless blitz.
    return blitz, np.maximum(best, np.minimum(by_hand, BARELY), out=best)


def should_roll(blitz: Floats, best: Floats) -> Mask:
    return best > blitz * _CLEARLY


def _slider(smaller: range, defenders: int, balanced: Rules) -> int | None:
    """The certain blitz that costs least, as armies committed, if it beats sending them all."""
    all_in = battle(smaller.stop, defenders, rules=balanced).mean_attacker_losses
    least, commit = all_in - 1e-9, None
    for attackers in smaller:
        blitz = battle(attackers, defenders, rules=balanced)
        if blitz.win == 1 and blitz.mean_attacker_losses < least:
            least, commit = blitz.mean_attacker_losses, attackers - 1
        if abs(blitz.mean_attacker_losses - all_in) < 1e-9:
            break  # From here on, the extra armies never get to fight.
    return commit
