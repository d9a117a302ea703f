"""Which candidate to advise: the best, or where the estimate cannot tell, the most sensible.

Say that no attack is rated 31%, and taking a card with the capital still guarded 30%. The estimate
is not good to a point, so the card is advised.
"""

from collections.abc import Callable, Sequence
from operator import attrgetter

from .candidate import Candidate

_LIKELY_WIN = 0.5

# What each of these counts for, among turns that are nearly tied.
_A_CARD = 1.0
_BEING_SAFE = 2.0
_A_NEW_BONUS = 0.8
_A_SET_SPENT = -0.3
_AN_ATTACK_THAT_TAKES_NOTHING = -0.7
_A_GOAL_THAT_IS_MISSED = -0.7
_AN_ORDER_BEYOND_THE_GOAL, _MOST_ORDERS_COUNTED = -0.1, 4
_LEADING_BY_THE_WHOLE_MARGIN = 0.7


def advised_of(
    candidates: Sequence[Candidate],
    figure: Callable[[Candidate], float] = attrgetter("estimate"),
) -> Candidate:
    """Return the candidate to advise, from those within a near tie of the best `figure`.

    One that will probably win the whole game this turn comes first, since that is worth more than a
    guess, however high, at winning later. Otherwise the estimate cannot tell them apart, so good
    sense decides: be safe, earn a card, and make no futile attack.
    """
    leader = max(candidates, key=figure)
    hope, near_tie = leader.estimate, leader.valuation.near_tie

    def shortfall(candidate: Candidate) -> float:
        """Return how far it is below the leader, in points of the estimate."""
        return hope * (1 - figure(candidate) / figure(leader)) if figure(leader) > 0 else 0.0

    wins = [rival for rival in candidates if rival.goal.wins_by and shortfall(rival) < near_tie]
    likeliest_win = max(wins, key=attrgetter("win"), default=None)
    if likeliest_win and likeliest_win.win >= _LIKELY_WIN:
        return likeliest_win
    margin = leader.valuation.near_tie_at(hope)
    near = [rival for rival in candidates if shortfall(rival) < margin]
    if len(near) < 2:
        return leader

    def merit(candidate: Candidate) -> float:
        return _good_sense(candidate) - _LEADING_BY_THE_WHOLE_MARGIN * shortfall(candidate) / margin

    return max(near, key=merit)


def _good_sense(candidate: Candidate) -> float:
    """Return a score for what any player would want, if the estimate has no opinion.

    That is to be safe, to earn this turn's card, to take a continent that can be kept, to save a
    set whose value is rising unless it pays for a kill, and to try nothing idle or likely to fail.
    """
    state = candidate.opening.state
    sense = _BEING_SAFE * candidate.safety + _A_NEW_BONUS * candidate.new_bonus_chance
    if not state.turn.conquered and state.position.game.sets != "none":
        sense += _A_CARD * candidate.conquest_chance
    if state.position.game.sets == "progressive" and not candidate.goal.victims:
        sense += _A_SET_SPENT * candidate.opening.reinforcements.sets
    if candidate.plan.orders:
        sense += _AN_ATTACK_THAT_TAKES_NOTHING * (1 - candidate.conquest_chance)
        sense += _A_GOAL_THAT_IS_MISSED * (1 - candidate.win)
    if candidate.orders_for_goal:
        beyond = len(candidate.plan.orders) - candidate.orders_for_goal
        sense += _AN_ORDER_BEYOND_THE_GOAL * min(beyond, _MOST_ORDERS_COUNTED)
    return sense
