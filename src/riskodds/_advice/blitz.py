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

_BEYOND_ROUNDING = 1 + 1e-12
"""Rolling must beat the blitz by more than rounding can."""
_SAME_LOSSES = 1e-9
"""Mean losses that are closer than this differ only by rounding."""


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
    """Return whether to roll once with fair dice, or blitz with Balanced Blitz.

    Each side may have up to 2,000 armies.
    """
    attackers = count(attackers, "Attackers", least=1, most=limits.TABLE, scope="a side for advice")
    defenders = count(defenders, "Defenders", most=limits.TABLE, scope="a side for advice")
    cups_of(rules)  # Working out each side's dice refuses rules that make no sense.
    fair = replace(rules, dice=FAIR)
    balanced = replace(rules, dice=BALANCED)
    by_hand = battle(attackers, defenders, rules=fair).win
    blitz_grid, best_grid = play_grids(rules, attackers, defenders)
    by_blitz = blitz_grid.item(attackers, defenders)
    by_best_play = best_grid.item(attackers, defenders)
    certain_with = _fewest_for_certainty(defenders, balanced)
    commit = None
    if certain_with and certain_with < attackers:
        commit = _best_slider(attackers, defenders, balanced, certain_with=certain_with)
    return Advice(
        attackers=attackers,
        defenders=defenders,
        move="roll" if should_roll(np.array(by_blitz), np.array(by_best_play)) else "blitz",
        win_dice=by_hand,
        win_blitz=by_blitz,
        # A fair chance is the mean of those it leads to, so no rolling makes an unsure blitz sure.
        win_best=settle(by_best_play, possible=by_hand > 0, certain=by_blitz == 1),
        certain_with=certain_with,
        commit=commit,
        rules=fair,
    )


def play_grids(rules: Rules, attackers: int, defenders: int) -> tuple[Floats, Floats]:
    """Return the chance by blitzing now, and by the best play, from every state up to this size.

    Both go by attackers and defenders. The best play may roll by hand, and switch to a blitz at any
    point. Where it beats blitzing now, the advice is to roll.
    """
    plane = plane_of(rules)
    by_hand = FairDice(plane).win_grid(attackers, defenders)
    blitz = balanced_win(by_hand)
    best = backwards(plane, blitz.copy(), np.maximum)
    # A long shot can round to 0 on the way back, and rolling for it still beats a hopeless blitz.
    return blitz, np.maximum(best, np.minimum(by_hand, BARELY), out=best)


def should_roll(blitz: Floats, best: Floats) -> Mask:
    """Return where the best play clearly beats a blitz, and so must start with a roll by hand."""
    return best > blitz * _BEYOND_ROUNDING


def _fewest_for_certainty(defenders: int, balanced: Rules) -> int | None:
    """Return the fewest attackers whose blitz cannot fail, or None if no number is enough.

    Balanced Blitz cuts off rare endings, so a large enough stack is sure to win. The advice on
    whether to roll or blitz tells the player that size.
    """
    try:
        return armies_needed(defenders, chance=1, rules=balanced).needs[0].attackers
    except RiskError:
        return None


def _best_slider(
    attackers: int, defenders: int, balanced: Rules, *, certain_with: int
) -> int | None:
    """Return the armies to commit to the certain blitz that loses fewest on average.

    RISK: Global Domination has a slider for how many armies join a blitz, and a smaller blitz can
    be as sure to win and yet lose fewer. This is the setting to advise. It tries each stack from
    `certain_with`, the smallest that cannot fail, and is None if none beats sending them all.
    """
    losses_with_all = battle(attackers, defenders, rules=balanced).mean_attacker_losses
    losses_to_beat = losses_with_all - _SAME_LOSSES
    commit = None
    for stack in range(certain_with, attackers):
        blitz = battle(stack, defenders, rules=balanced)
        if blitz.win == 1 and blitz.mean_attacker_losses < losses_to_beat:
            losses_to_beat = blitz.mean_attacker_losses
            commit = stack - 1  # The slider does not count the army that stays home.
        if abs(blitz.mean_attacker_losses - losses_with_all) < _SAME_LOSSES:
            break  # From here on, the extra armies never get to fight.
    return commit
