"""What the dice of each battle did to the attacker's estimate.

Each way that the battle could end is scored as if the turn stopped there. The swing is the mean
score of fighting on from where the battle stopped, less that from where it began. Nothing in the
scores depends on what happened, so swings average zero, whenever players choose to stop.
"""

from typing import NamedTuple

import numpy as np

from .._advice.luck.gains import endings
from .._combat.engine import Mask, States
from .._dice.roll import Floats, Ints
from .._estimate.boards import Boards, board_of
from .._estimate.estimator import Estimator
from .._game.history import PastBattle, PastTurn

_KNOTS = 6
"""So many conquests are scored, and as many defeats. The endings between are interpolated."""


class Account(NamedTuple):
    """A turn, with its player's estimate `before` and `after`, and the swing of each battle."""

    turn: PastTurn
    before: float
    after: float
    swings: list[float]

    @property
    def dice(self) -> float:
        return sum(self.swings)

    @property
    def play(self) -> float:
        return self.after - self.before - self.dice


def swings_in(turn: PastTurn) -> list[float]:
    """One for each of the turn's battles."""
    if not turn.battles:
        return []
    position = turn.battles[0].before.position
    estimator = Estimator(position, turn.start.order, last=turn.player)
    return [_swing(estimator, battle, position.game.sets_traded) for battle in turn.battles]


def _swing(estimator: Estimator, battle: PastBattle, sets_before: int) -> float:
    possible = endings(battle.attackers, battle.defenders, battle.rules)
    survivors = _knots(
        np.arange(2, battle.attackers + 1), possible.attackers, possible.defenders == 0
    )
    holdouts = _knots(
        np.arange(1, battle.defenders + 1), possible.defenders, possible.defenders > 0
    )
    boards = _boards(estimator, battle, survivors, holdouts)
    boards.sets[:] = battle.before.position.game.sets_traded - sets_before
    scores = estimator.judged(boards).estimates[:, estimator.players.index(battle.attacker)]
    all_in, one_in, defeats = np.split(scores, [len(survivors), 2 * len(survivors)])

    def mean_score(ends: States) -> float:
        won: Floats = np.interp(ends.attackers, survivors, np.maximum(all_in, one_in))
        lost: Floats = np.interp(ends.defenders, holdouts, defeats)
        return float(np.where(ends.defenders == 0, won, lost) @ ends.chances)

    rest = endings(battle.attackers_left, battle.defenders_left, battle.rules)
    return mean_score(rest) - mean_score(possible)


def _knots(allowed: Ints, counts: Ints, of_this_kind: Mask) -> Ints:
    """A few counts, spread evenly over those that such an ending can have."""
    span = counts[of_this_kind] if of_this_kind.any() else allowed
    return np.unique(np.linspace(span.min(), span.max(), _KNOTS).round().astype(np.int64))


def _boards(estimator: Estimator, battle: PastBattle, survivors: Ints, holdouts: Ints) -> Boards:
    """Each conquest with all moving in, then each with one moving in, then each defeat."""
    position, players = battle.before.position, estimator.players
    seat, conquests = players.index(battle.attacker), slice(2 * len(survivors))
    boards = board_of(position, players).repeated(2 * len(survivors) + len(holdouts))
    ones = np.ones_like(survivors)
    boards.armies[battle.source] = np.concatenate([ones, survivors - 1, np.ones_like(holdouts)])
    boards.armies[battle.target] = np.concatenate([survivors - 1, ones, holdouts])
    boards.owners[battle.target, conquests] = seat
    with_a_card = slice(None) if battle.before.turn.conquered else conquests
    boards.cards[seat, with_a_card] += 1
    if battle.defender in players and position.owner_at.count(battle.defender) == 1:
        victim = players.index(battle.defender)
        boards.cards[seat, conquests] += boards.cards[victim, conquests]
        boards.cards[victim, conquests] = 0
    return boards
