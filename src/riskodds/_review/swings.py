"""What the dice of each battle did to the attacker's estimate.

Each way that the battle could end is scored as if the turn stopped there. The swing is the mean
score of fighting on from where the battle stopped, less that from where it began. Nothing in the
scores depends on what happened, so swings average zero, whenever players choose to stop.

For example, an attack is an even chance. It leaves an estimate of 60% if it wins and 30% if it
fails, so it starts from a mean of 45%. A win is then a swing of 15 points.
"""

from typing import NamedTuple

import numpy as np

from .._advice.luck.gains import endings
from .._combat.engine import States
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
        """How much the turn's dice changed its player's estimate."""
        return sum(self.swings)

    @property
    def worth(self) -> float:
        """What the turn would have left of its player's estimate, if its dice had been even."""
        return self.after - self.dice

    @property
    def play(self) -> float:
        """How much of the change in the estimate the dice do not explain."""
        return self.after - self.before - self.dice


def swings_in(turn: PastTurn) -> list[float]:
    """Return what the dice of each battle did to the player's estimate. They sum to its luck."""
    if not turn.battles:
        return []
    position = turn.battles[0].before.position
    estimator = Estimator(position, turn.start.order, last=turn.player)
    return [_swing(estimator, battle, position.game.sets_traded) for battle in turn.battles]


def _swing(estimator: Estimator, battle: PastBattle, sets_before: int) -> float:
    """Return how much the dice of `battle` changed its attacker's estimate.

    `sets_before` is the number of sets that had been traded when `estimator` was made.
    """
    possible = endings(battle.attackers, battle.defenders, battle.rules)
    is_conquest = possible.defenders == 0
    survivors = _knots(possible.attackers[is_conquest], otherwise=(2, battle.attackers))
    holdouts = _knots(possible.defenders[~is_conquest], otherwise=(1, battle.defenders))
    boards = _boards_after(battle, estimator, survivors, holdouts)
    boards.sets[:] = battle.before.position.game.sets_traded - sets_before
    seat = estimator.players.index(battle.attacker)
    scores = estimator.judged(boards).estimates[:, seat]
    all_move_in, one_moves_in, defeats = np.split(scores, [len(survivors), 2 * len(survivors)])
    conquests = np.maximum(all_move_in, one_moves_in)

    def mean_score(ends: States) -> float:
        if_won: Floats = np.interp(ends.attackers, survivors, conquests)
        if_lost: Floats = np.interp(ends.defenders, holdouts, defeats)
        return float(np.where(ends.defenders == 0, if_won, if_lost) @ ends.chances)

    still_possible = endings(battle.attackers_left, battle.defenders_left, battle.rules)
    return mean_score(still_possible) - mean_score(possible)


def _knots(counts: Ints, *, otherwise: tuple[int, int]) -> Ints:
    """Return the few counts of armies left at which a battle's endings are scored.

    A battle can end with any of these `counts` left, and to score them all by the estimate would be
    slow. So a few are spread evenly over that range, and the rest are interpolated. If the battle
    cannot end this way at all, the range in `otherwise` keeps the interpolation defined.
    """
    fewest, most = (counts.min(), counts.max()) if counts.size else otherwise
    return np.unique(np.linspace(fewest, most, _KNOTS).round().astype(np.int64))


def _boards_after(
    battle: PastBattle, estimator: Estimator, survivors: Ints, holdouts: Ints
) -> Boards:
    """Return a board for each ending to score, in three runs.

    First come conquests with each number of `survivors`, of whom all that can move in. Next are
    the same with one moving in. Last are defeats, with each number of `holdouts` still defending.
    """
    position = battle.before.position
    players = estimator.players
    seat = players.index(battle.attacker)
    conquests = slice(2 * len(survivors))
    boards = board_of(position, players).repeated(2 * len(survivors) + len(holdouts))
    one_army = np.ones_like(survivors)
    all_but_one = survivors - 1
    boards.armies[battle.source] = np.concatenate([one_army, all_but_one, np.ones_like(holdouts)])
    boards.armies[battle.target] = np.concatenate([all_but_one, one_army, holdouts])
    boards.owners[battle.target, conquests] = seat
    if battle.before.turn.conquered:  # The turn's card is already earned.
        boards.cards[seat] += 1
    else:
        boards.cards[seat, conquests] += 1
    is_last_territory = position.owner_at.count(battle.defender) == 1
    if is_last_territory and battle.defender in players:
        victim = players.index(battle.defender)
        boards.cards[seat, conquests] += boards.cards[victim, conquests]
        boards.cards[victim, conquests] = 0
    return boards
