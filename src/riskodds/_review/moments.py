"""Choosing the few turns that decided a game. Only those are worth a close look.

There are three kinds of moment: a mistake, fine play and luck. For each kind, the turns are ranked
by a cheap first look. The top few get the close look of `verdict.py`, which has the last word.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from .._core.errors import RiskError
from .._core.progress import counted, report
from .hindsight import best_estimate
from .swings import Account
from .verdict import DICE, FINE_PLAY, LEAST_MISTAKE, NOTABLE_DICE, PLAY, Moment, moments_of

_GLANCE = 0.02
"""The effort of the search that every turn gets."""
_HOPELESS = 0.01
"""A player with less hope than this has nothing to throw away."""
_RESERVES = 1
"""A first look can mislead, so this many more turns of each kind may get a close one."""
_MOST_MISTAKES, _MOST_FINE_PLAYS, _MOST_STROKES_OF_LUCK = 3, 1, 3


class _Kind(NamedTuple):
    """A kind of moment, of which a review shows at `most` so many.

    A turn may hold such a moment if its `size`, at first sight, is the `least` or more.
    """

    includes: Callable[[Moment], bool]
    size: Callable[[Account], float]
    least: float
    most: int


_LUCK = _Kind(
    includes=lambda moment: moment.cause == DICE,
    size=lambda account: abs(account.dice),
    least=NOTABLE_DICE,
    most=_MOST_STROKES_OF_LUCK,
)
_FINE_PLAY = _Kind(
    includes=lambda moment: moment.cause == PLAY and not moment.preferred,
    size=lambda account: account.play,
    least=FINE_PLAY,
    most=_MOST_FINE_PLAYS,
)


def moments_in(accounts: Sequence[Account], effort: float) -> list[Moment]:
    """Return the greatest moments of each kind, in the order in which they happened."""
    whole_turns = [account for account in accounts if account.turn.is_whole]
    kinds = [_mistakes(whole_turns, effort), _FINE_PLAY, _LUCK]
    moments: list[Moment] = []
    studied: set[int] = set()
    for kind in kinds:
        ranked = sorted(whole_turns, key=kind.size, reverse=True)
        for rank, account in enumerate(ranked[: kind.most + _RESERVES]):
            number = account.turn.number
            if number in studied or kind.size(account) < kind.least:
                continue
            is_reserve = rank >= kind.most
            if is_reserve and len(_greatest(kind, moments)) == kind.most:
                continue
            report(f"Looking closely at turn {number}")
            moments += moments_of(account, effort)
            studied.add(number)
    chosen = [moment for kind in kinds for moment in _greatest(kind, moments)]
    return sorted(chosen, key=lambda moment: moment.turn)


def _greatest(kind: _Kind, moments: Sequence[Moment]) -> list[Moment]:
    """Return as many `moments` of this kind as a review shows, the largest change first."""
    of_this_kind = [moment for moment in moments if kind.includes(moment)]
    of_this_kind.sort(key=lambda moment: abs(moment.change), reverse=True)
    return of_this_kind[: kind.most]


def _mistakes(accounts: Sequence[Account], effort: float) -> _Kind:
    """Return the kind for mistakes. Sizing those takes a short search of every turn."""
    shortfalls = {
        account.turn.number: _shortfall(account, effort)
        for account in counted(accounts, "Weighing turn")
    }
    return _Kind(
        includes=lambda moment: moment.preferred is not None,
        size=lambda account: shortfalls[account.turn.number],
        least=LEAST_MISTAKE,
        most=_MOST_MISTAKES,
    )


def _shortfall(account: Account, effort: float) -> float:
    """Return, at a glance, how much better another turn would have been than the one played.

    It is 0, with no search, for a turn that could not have been a mistake.
    """
    worth = account.after - account.dice
    leaves_room_to_do_better = worth < 1 - LEAST_MISTAKE
    if not account.turn.is_finished or account.before <= _HOPELESS or not leaves_room_to_do_better:
        return 0
    try:
        return best_estimate(account.turn.start, _GLANCE * effort) - worth
    except RiskError:  # Its stacks are past the limits of a search.
        return 0
