"""The player that follows the advice of `risk turn`, with a quicker analysis."""

from operator import attrgetter

from .._advice.analysis.choosing import advised_of
from .._advice.analysis.free_candidates import free_candidates
from .._advice.following import PlanFollower
from .._advice.openings import openings_from
from .._board.position import Position
from .._core.errors import RiskError
from .._estimate.estimator import why_no_estimate
from .._estimate.network import Weights
from .._estimate.valuation import NEAR_TIE
from .._game.moves import Attack, Move
from .._game.phases import TRADE, sets_due
from .._game.reinforcements import plain_trade
from .._game.state import State
from .simple import greedy

EFFORT = 0.15

_LEAST_IMPATIENCE, _MOST_IMPATIENCE = 0.15, 10
_SETS_OF_A_LONG_GAME, _ARMIES_A_TERRITORY_IN_A_LONG_GAME = 15, 12
"""Impatience starts to grow at either of these, and has grown by 1 at twice as many."""


class Strong:
    """Asks what to do, follows that plan, and asks again, until it is told not to attack.

    Between moves it remembers its plan. It drops the plan if a state does not follow from its move.
    """

    def __init__(
        self, effort: float = EFFORT, weights: Weights | None = None, near_tie: float = NEAR_TIE
    ) -> None:
        """Make a bot that searches with this `effort`. Training gives it new network `weights`."""
        self._effort = effort
        self._weights = weights
        self._near_tie = near_tie
        self._follower: PlanFollower | None = None
        self._has_attacked = False  # Since its plan was made. If so, it plans again once that ends.

    def __call__(self, state: State) -> Move:
        """Return the next move of the plan in hand, or else the first move of a new plan."""
        if reason := why_no_estimate(state.position):
            raise RiskError(reason)
        move = self._move_by_the_plan(state) or self._move_by_a_new_plan(state)
        self._has_attacked |= isinstance(move, Attack)
        return move

    def _move_by_the_plan(self, state: State) -> Move | None:
        """Return the next move of the plan in hand, or None if it is time to ask again."""
        follower = self._follower
        if follower is None or not follower.is_following(state):
            return None
        if not self._has_attacked:
            return follower.next_move(state)
        # A kill's cards are known by now, so a new plan can use them better than the old one.
        return None if state.phase == TRADE else follower.planned_move(state)

    def _move_by_a_new_plan(self, state: State) -> Move:
        """Search for the best rest of the turn, remember that plan, and return its first move."""
        self._follower = None
        if sets_due(state.position, state.turn) and not state.position.set_value(state.player):
            return plain_trade(state)  # Its cards are unknown, so no search can count on them.
        impatience = _impatience_in(state.position)
        # Good sense settles a near tie for safety, which would keep a long game from ending.
        near_tie = self._near_tie if impatience == _LEAST_IMPATIENCE else 0
        try:
            valuations = {
                opening: opening.valuation(self._weights)._replace(
                    impatience=impatience, near_tie=near_tie
                )
                for opening in openings_from(state, state.order)
            }
            candidates = free_candidates(valuations, self._effort, quick=True)
        except RiskError:  # Stacks have outgrown what can be searched.
            return greedy(state)
        advised = advised_of(candidates, figure=attrgetter("value"))
        self._follower = PlanFollower(advised.opening, advised.plan, candidate=advised)
        self._has_attacked = False
        return self._follower.next_move(state)


def _impatience_in(position: Position) -> float:
    """Return how much to favour a sooner win, which grows as the game drags on.

    Patient players stall. A state does not count its turns, but a long game shows in the sets that
    have been traded, or in the armies that have piled up.
    """
    by_sets = position.game.sets_traded / _SETS_OF_A_LONG_GAME
    armies_a_territory = sum(position.armies_at) / len(position.armies_at)
    by_armies = armies_a_territory / _ARMIES_A_TERRITORY_IN_A_LONG_GAME
    overtime = max(by_sets - 1, by_armies - 1, 0)
    return min(_LEAST_IMPATIENCE + overtime, _MOST_IMPATIENCE)


_STRONG = Strong()


def strong(state: State) -> Move:
    """Follows the advice of `best_turn` with no goal, at a lower effort."""
    return _STRONG(state)
