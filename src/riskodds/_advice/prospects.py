"""What a plan does to the estimate of who will win, with the fortifying move that ends it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .._board.position import Position
from .._board.territories import held_by
from .._dice.roll import Floats
from .._estimate.boards import Boards
from .._estimate.estimator import why_no_estimate
from .._search.battlefield import battlefield_for
from .._search.dice_samples import FEW_SAMPLES
from .._search.estimate_scorer import EstimateScorer
from .._search.fortifying import Transfer, best_transfer
from .._search.goal_targets import GoalTargets
from .._search.turn_plans import TurnPlan
from .goal_answer import GoalAnswer
from .openings import TurnOpening

_OF_EACH_KIND = 15
"""So many draws stand for the plan's working, and so many for its failing."""
_TILT = 6
"""If no draw ends one way, the dice are tilted this much, to see how that would look."""
_PLACES, _FORTIFIED_PLACES = 12, 3
"""In staying put, so many borders are tried for the new armies, and the best few with a move."""


class EndingEstimate(NamedTuple):
    """The mean `estimate` and `prospect` over some draws; and for a typical one, the `fortify`
    and the `position` after it."""

    estimate: float
    discounted: float
    fortify: Transfer | None
    position: Position


class TurnEstimates(NamedTuple):
    """A plan's endings if it has `won` or `lost`, where either was seen, and its exact chance."""

    won: EndingEstimate | None
    lost: EndingEstimate | None
    win: float

    @property
    def estimate(self) -> float:
        return self._mean([one.estimate for one in (self.won, self.lost) if one])

    @property
    def discounted(self) -> float:
        return self._mean([one.discounted for one in (self.won, self.lost) if one])

    def _mean(self, figures: list[float]) -> float:
        return self.win * figures[0] + (1 - self.win) * figures[-1]


class Passing(NamedTuple):
    """A turn with no attack, from one `opening`."""

    opening: TurnOpening
    scorer: EstimateScorer
    plan: TurnPlan
    ending: EndingEstimate


def estimates_of(
    scorer: EstimateScorer, plan: TurnPlan, targets: GoalTargets, win: float
) -> TurnEstimates:
    """It works if it meets the `targets`."""

    def ending(works: bool) -> EndingEstimate | None:
        for tilt in 1, _TILT if works else 1 / _TILT:
            boards = scorer.boards_after([plan], FEW_SAMPLES, tilt)
            is_held = boards.owners[list(targets.territories)] == scorer.seat
            has_worked = is_held.any(axis=0) if targets.any_one else is_held.all(axis=0)
            if (some := np.flatnonzero(has_worked == works)).size:
                return _ending(scorer, _spread(boards.picked(some), scorer.seat))
        return None

    return TurnEstimates(ending(True) if win > 0 else None, ending(False) if win < 1 else None, win)


def estimates_in(answer: GoalAnswer) -> TurnEstimates | None:
    """None where there are no orders, or the board is not whole."""
    _, search, found, scorer = answer
    if not (found and scorer):
        return None
    return estimates_of(scorer, found.plan, search.targets, found.win)


def passing_if_whole(openings: Sequence[TurnOpening]) -> Passing | None:
    return None if why_no_estimate(openings[0].state.position) else passing(openings)


def passing(openings: Sequence[TurnOpening]) -> Passing:
    """The best found of placing and fortifying, with no attack."""
    found = []
    for opening in openings:
        position, player, new = (
            opening.reinforcements.position,
            opening.state.player,
            opening.reinforcements.armies,
        )
        battlefield = battlefield_for(position, player, (), new)
        scorer = EstimateScorer(
            battlefield, opening.estimator(), conquered=opening.state.turn.conquered
        )
        plans = [TurnPlan(((at, new),), ()) for at in _borders(position, player)[:_PLACES] if new]
        plans = plans or [TurnPlan((), ())]
        for index in (-scorer.scores(plans, 1)).argsort(kind="stable")[:_FORTIFIED_PLACES]:
            ending = _ending(scorer, scorer.boards_after([plans[index]], 1))
            found.append(Passing(opening, scorer, plans[index], ending))
    return max(found, key=lambda one: one.ending.discounted)


def transfer_after(scorer: EstimateScorer, plan: TurnPlan) -> Transfer | None:
    """The best fortifying move after a plan that makes no attack."""
    return _fortified(scorer, scorer.boards_after([plan], 1))[0]


def _fortified(scorer: EstimateScorer, board: Boards) -> tuple[Transfer | None, Boards]:
    player = scorer.battlefield.player
    return best_transfer(scorer.estimator, player, scorer.position_of(board), board)


def _borders(position: Position, player: str) -> list[int]:
    """The player's territories that touch another's, or else all; the largest stacks first."""
    setup, own = position.setup, held_by(position, player)
    borders = [at for at in own if {*setup.exits[at], *setup.entries[at]}.difference(own)]
    return sorted(borders or own, key=position.armies_at.__getitem__, reverse=True)


def _spread(boards: Boards, seat: int) -> Boards:
    """A few boards that stand for them all: evenly spaced, from fewest armies left to most."""
    ranked = (boards.armies * (boards.owners == seat)).sum(axis=0).argsort(kind="stable")
    count = min(len(ranked), _OF_EACH_KIND)
    return boards.picked(ranked[((np.arange(count) + 0.5) * len(ranked) / count).astype(int)])


def _ending(scorer: EstimateScorer, boards: Boards) -> EndingEstimate:
    """Fortifying is taken to gain as much on each board as on the middle one."""
    middle = len(boards.sets) // 2
    move, after = _fortified(scorer, boards.picked(np.array([middle])))
    both = boards.followed_by(after)
    estimates, prospects = (part[:, scorer.seat] for part in scorer.estimator.judged(both))

    def mean(figures: Floats) -> float:
        return float(np.clip(figures[:-1].mean() + figures[-1] - figures[middle], 0, 1))

    return EndingEstimate(mean(estimates), mean(prospects), move, scorer.position_of(after))
