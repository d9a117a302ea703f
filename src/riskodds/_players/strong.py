"""The player that follows the advice of `risk turn`, at a lower effort."""

from .._advice.choice import choices
from .._advice.following import PlanFollower
from .._advice.openings import openings_from
from .._core.errors import RiskError
from .._estimate.estimator import why_no_estimate
from .._estimate.network import Weights
from .._game.moves import Attack, Move
from .._game.phases import TRADE, sets_due
from .._game.reinforcements import plain_trade
from .._game.state import State
from .simple import greedy

EFFORT = 0.1


class Strong:
    """Asks what to do, follows that plan, and asks again, until it is told not to attack.

    Between moves it remembers its plan. It drops the plan if a state does not follow from its move.
    """

    def __init__(self, effort: float = EFFORT, weights: Weights | None = None) -> None:
        self._effort = effort
        self._weights = weights
        self._follower: PlanFollower | None = None
        self._has_attacked = False

    def __call__(self, state: State) -> Move:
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
        self._follower = None
        if sets_due(state.position, state.turn) and not state.position.set_value(state.player):
            return plain_trade(state)  # Its cards are unknown, so no search can count on them.
        try:
            best = choices(openings_from(state, state.order), self._effort, self._weights)[0]
        except RiskError:  # Stacks have outgrown what can be searched.
            return greedy(state)
        plan = best.search.plan_for(best.attack_list)
        self._follower = PlanFollower(best.opening, plan, weights=self._weights)
        self._has_attacked = False
        return self._follower.next_move(state)


_STRONG = Strong()


def strong(state: State) -> Move:
    """Follows the advice of `best_turn` with no goal, at a lower effort."""
    return _STRONG(state)
