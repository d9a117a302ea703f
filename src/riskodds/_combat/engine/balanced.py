"""Balanced Blitz, as SMG Studio described it for version 3.3 of RISK: Global Domination."""

import numpy as np

from ..._dice.roll import Floats
from .states import Mask, States

_CUTOFF = 0.05
_WIN_POWER = 1.3
_TAIL = 0.1
_OUTCOME_POWER = 1.8


def balanced_win(fair: Floats) -> Floats:
    """The chance of conquest under Balanced Blitz, which depends only on the fair one."""
    win: Floats = np.clip((_sharpened(fair) - _TAIL) / (1 - 2 * _TAIL), 0, 1)
    return win


def reshaped(outcomes: States) -> States:
    """The ranked outcomes of one all-out battle, under Balanced Blitz."""
    chances = reshaped_chances(outcomes.chances, outcomes.defenders == 0)
    return States(outcomes.attackers, outcomes.defenders, chances).where(chances > 0)


def reshaped_chances(chances: Floats, won: Mask) -> Floats:
    """The same for each row of ranked `chances`, in which `won` marks the conquests."""
    fair = np.minimum(_total(chances * won), 1)
    chances = _rescaled(chances, won, _sharpened(fair))
    running = np.clip(chances.cumsum(axis=-1), _TAIL, 1 - _TAIL)
    kept = np.diff(running, axis=-1, prepend=_TAIL)
    return _rescaled(kept**_OUTCOME_POWER, won, balanced_win(fair))


def _sharpened(win: Floats) -> Floats:
    win = np.where(win <= _CUTOFF, 0.0, np.where(win >= 1 - _CUTOFF, 1.0, win))
    sharpened: Floats = win**_WIN_POWER / (win**_WIN_POWER + (1 - win) ** _WIN_POWER)
    return sharpened


def _rescaled(chances: Floats, won: Mask, win: Floats) -> Floats:
    """Conquests scaled to total `win`, and failures to total the rest."""
    totals = np.where(won, _total(chances * won), _total(chances * ~won))
    shares = np.divide(chances, totals, out=np.zeros_like(chances), where=totals > 0)
    return shares * np.where(won, win, 1 - win)


def _total(chances: Floats) -> Floats:
    total: Floats = chances.sum(axis=-1, keepdims=True)
    return total
