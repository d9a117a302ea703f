"""A candidate turn, and the one way in which every candidate is judged.

Its plan is played on samples of the dice. The endings are parted into those that meet its goal and
those that do not, and each part is given its best fortifying move. The two parts are then weighed
by the exact chance. If a goal has a chance of 80%, and the player wins 40% of games after it works
and 20% after it fails, the estimate is 36%.
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..._board.goals import Goal
from ..._board.position import Position
from ..._dice.roll import Floats
from ..._estimate.boards import Boards
from ..._estimate.danger import hold_on_a_new_bonus, safety_of
from ..._estimate.valuation import Valuation
from ..._search.battlefield import Battlefield
from ..._search.dice_samples import SAMPLES_23, SAMPLES_127
from ..._search.estimate_scorer import EstimateScorer, position_of
from ..._search.fortifying import Transfer, best_transfers
from ..._search.goal_targets import GoalTargets
from ..._search.turn_plans import TurnPlan
from ..openings import TurnOpening

_TILT = 6
"""If no sample ends one way, the dice are tilted this much, to see how that would look."""
_FORTIFIED_BOARDS, _BOARDS_FOR_EACH = 3, 25
"""Endings are fortified in up to so many groups, if each group gets so many boards."""


class Ending(NamedTuple):
    """How some of a plan's samples end, after fortifying.

    `shares` are the mean estimates by seat, and `value` the mean of what the search maximises. The
    `transfers` are the fortifying moves of a typical one, and `board` is that one afterwards.
    `samples` are all those boards, before they are fortified.
    """

    shares: Floats
    value: float
    transfers: tuple[Transfer, ...]
    board: Boards
    samples: Boards


@dataclass(frozen=True, kw_only=True, eq=False)
class Candidate:
    """A turn that could be advised: a `plan` from one `opening`, and the `goal` that it is for.

    `win` is the exact chance of that goal, and `losses` the mean armies lost on the way to it. The
    goal takes the first `orders_for_goal` orders, and the rest are made with what is left. A turn
    with no attack has an empty goal. So has one that only `strong` will see, which needs none.
    """

    opening: TurnOpening
    valuation: Valuation
    battlefield: Battlefield | None = None
    plan: TurnPlan
    goal: Goal = field(default_factory=Goal)
    win: float = 1.0
    losses: float | None = 0.0
    orders_for_goal: int = 0
    conquest_chance: float = 0.0
    """About the chance that it takes anything at all."""
    if_won: Ending | None
    if_lost: Ending | None = None

    @cached_property
    def shares(self) -> Floats:
        """Each seat's estimate after the turn."""
        won, lost = self._both_endings
        return self.win * won.shares + (1 - self.win) * lost.shares

    @property
    def estimate(self) -> float:
        return float(self.shares[self.valuation.seat])

    @property
    def value(self) -> float:
        won, lost = self._both_endings
        return self.win * won.value + (1 - self.win) * lost.value

    @cached_property
    def safety(self) -> float:
        """A rough figure, from 0 to 1, for how safe it leaves the player.

        It is the mean over a typical success and a typical failure, and helps to settle near ties.
        """
        won, lost = self._both_endings
        estimator, seat = self.valuation.estimator, self.valuation.seat
        boards = won.board.followed_by(lost.board)
        if_won, if_lost = safety_of(seat, estimator.map_arrays, estimator.board, boards).tolist()
        return float(self.win * if_won + (1 - self.win) * if_lost)

    @property
    def new_bonus_chance(self) -> float:
        """A rough chance that it takes a continent and keeps it, for settling near ties."""
        if self.if_won is None:
            return 0.0
        estimator, seat = self.valuation.estimator, self.valuation.seat
        hold = hold_on_a_new_bonus(seat, estimator.map_arrays, estimator.board, self.if_won.board)
        return self.win * hold

    @cached_property
    def typical_end(self) -> Position | None:
        """The position after a typical turn in which the goal is met, fortifying included."""
        return self.position_after(self.if_won) if self.if_won else None

    def position_after(self, ending: Ending) -> Position:
        return position_of(self.opening.reinforcements.position, self.valuation, ending.board)

    def estimate_after(self, ending: Ending | None) -> float | None:
        return float(ending.shares[self.valuation.seat]) if ending else None

    @property
    def _both_endings(self) -> tuple[Ending, Ending]:
        """The endings if it works and if it fails. One that was never seen is like the other."""
        won, lost = self.if_won or self.if_lost, self.if_lost or self.if_won
        assert won is not None
        assert lost is not None
        return won, lost


class PlanForGoal(NamedTuple):
    """A plan that is yet to be judged, with the exact figures that a `Candidate` explains."""

    plan: TurnPlan
    goal: Goal
    win: float
    losses: float | None
    orders_for_goal: int


def judged(opening: TurnOpening, scorer: EstimateScorer, planned: PlanForGoal) -> Candidate:
    """Return the plan as a candidate, with how the game stands if it meets its goal and if not.

    Every candidate is judged here, on the same samples, so that their estimates can be compared.
    """
    plan, win = planned.plan, planned.win
    targets = GoalTargets.of(planned.goal, scorer.battlefield.position, scorer.battlefield.player)
    boards = scorer.boards_after([plan], SAMPLES_127)

    def ending_if(works: bool) -> Ending | None:
        """Return the mean of the samples that meet the goal, or else of those that miss it.

        If it is so rare that no sample shows it, the dice are tilted that way to find some.
        """
        alike = _boards_that(works, targets, scorer, boards)
        if not alike.size:
            tilted = scorer.boards_after([plan], SAMPLES_23, _TILT if works else 1 / _TILT)
            alike = _boards_that(works, targets, scorer, tilted)
        return _ending_of(scorer, alike) if alike.size else None

    if_won = ending_if(works=True) if win > 0 else None
    if_lost = ending_if(works=False) if win < 1 or not if_won else None
    if if_won and if_lost:
        if_won, if_lost = _in_their_right_order(if_won, if_lost, win, scorer.valuation.seat)
    return Candidate(
        opening=opening,
        valuation=scorer.valuation,
        battlefield=scorer.battlefield,
        conquest_chance=_conquest_chance(scorer, boards),
        if_won=if_won,
        if_lost=if_lost,
        **planned._asdict(),
    )


def judged_quickly(opening: TurnOpening, scorer: EstimateScorer, plan: TurnPlan) -> Candidate:
    """Return the plan as a candidate with no goal, judged on few samples.

    It is for the player `strong`, which needs only a value, and shows nobody a chance.
    """
    boards = scorer.boards_after([plan], SAMPLES_23)
    return Candidate(
        opening=opening,
        valuation=scorer.valuation,
        battlefield=scorer.battlefield,
        plan=plan,
        conquest_chance=_conquest_chance(scorer, boards),
        if_won=_ending_of(scorer, boards),
    )


def _boards_that(
    works: bool, targets: GoalTargets, scorer: EstimateScorer, boards: Boards
) -> Boards:
    """Return the boards on which the goal is met, or else those on which it is not."""
    is_met = targets.are_met_on(boards.owners == scorer.valuation.seat)
    return boards.picked(np.flatnonzero(is_met == works))


def _conquest_chance(scorer: EstimateScorer, boards: Boards) -> float:
    """Return the share of the sampled boards on which anything was taken, which earns a card."""
    has_changed_hands = boards.owners != scorer.valuation.estimator.board.owners
    return float(has_changed_hands.any(axis=0).mean())


def _ending_of(scorer: EstimateScorer, boards: Boards) -> Ending:
    """Return the mean estimates and value of these sampled boards, once they are fortified.

    A turn ends with a fortifying move, so a plan would be underrated without one. But finding a
    move for each board would be slow. So they are sorted by the player's armies into a few groups,
    and each board is taken to gain as much by fortifying as the middle one of its group.
    """
    valuation = scorer.valuation
    own_armies = np.where(boards.owners == valuation.seat, boards.armies, 0).sum(axis=0)
    group_count = _FORTIFIED_BOARDS if boards.size >= _FORTIFIED_BOARDS * _BOARDS_FOR_EACH else 1
    groups = np.array_split(own_armies.argsort(kind="stable"), group_count)
    middles = [group[len(group) // 2] for group in groups]
    fortified = [_fortified(scorer, boards.picked(np.array([middle]))) for middle in middles]

    with_fortified = boards
    for _, board in fortified:
        with_fortified = with_fortified.followed_by(board)
    shares, values = valuation.shares_and_values(with_fortified)
    is_going_on = shares.max(axis=1) < 1
    for number, (group, middle) in enumerate(zip(groups, middles, strict=True)):
        gaining = group[is_going_on[group]]
        shares[gaining] += shares[boards.size + number] - shares[middle]
        values[gaining] += values[boards.size + number] - values[middle]
    mean_shares = np.maximum(shares[: boards.size], 0).mean(axis=0)
    typical_transfers, typical_board = fortified[len(fortified) // 2]
    return Ending(
        shares=mean_shares / mean_shares.sum(),
        value=float(values[: boards.size].mean()),
        transfers=typical_transfers,
        board=typical_board,
        samples=boards,
    )


def _fortified(scorer: EstimateScorer, board: Boards) -> tuple[tuple[Transfer, ...], Boards]:
    """Return the best fortifying moves on one sampled board, and that board after them."""
    position = position_of(scorer.battlefield.position, scorer.valuation, board)
    return best_transfers(scorer.valuation, position, board, position.game.fortify_moves)


def _in_their_right_order(
    won: Ending, lost: Ending, win: float, seat: int
) -> tuple[Ending, Ending]:
    """Return the two endings, both with their mean if failing was rated above working.

    Good dice do no harm, so such a rating is the estimate's noise. Pooling keeps the overall mean.
    """
    if won.shares[seat] >= lost.shares[seat]:
        return won, lost
    pooled = win * won.shares + (1 - win) * lost.shares
    return won._replace(shares=pooled), lost._replace(shares=pooled)
