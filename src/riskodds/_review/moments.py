"""Choosing the few turns that decided a game. Only those are worth a close look."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import chain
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


class _Kind(NamedTuple):
    """A kind of moment, of which a review shows at `most` so many.

    A turn may hold one if its `size`, at first sight, is the `least` or more.
    """

    includes: Callable[[Moment], bool]
    size: Callable[[Account], float]
    least: float
    most: int


_LUCK = _Kind(lambda one: one.cause == DICE, lambda one: abs(one.dice), NOTABLE_DICE, most=3)
_FINE_PLAY = _Kind(
    lambda one: one.cause == PLAY and not one.preferred, lambda one: one.play, FINE_PLAY, most=1
)


def moments_in(accounts: Sequence[Account], effort: float) -> list[Moment]:
    """In the order in which they happened."""
    whole = [one for one in accounts if one.turn.is_whole]
    kinds = [_mistakes(whole, effort), _FINE_PLAY, _LUCK]
    by_turn: dict[int, list[Moment]] = {}

    def greatest(kind: _Kind) -> list[Moment]:
        found = filter(kind.includes, chain.from_iterable(by_turn.values()))
        return sorted(found, key=lambda one: -abs(one.change))[: kind.most]

    for kind in kinds:
        ranked = sorted(whole, key=kind.size, reverse=True)[: kind.most + _RESERVES]
        for place, account in enumerate(ranked):
            number = account.turn.number
            is_wanted = place < kind.most or len(greatest(kind)) < kind.most
            if is_wanted and kind.size(account) >= kind.least and number not in by_turn:
                report(f"Looking closely at turn {number}")
                by_turn[number] = list(moments_of(account, effort))
    return sorted(chain.from_iterable(map(greatest, kinds)), key=lambda one: one.turn)


def _mistakes(accounts: Sequence[Account], effort: float) -> _Kind:
    gaps = {one.turn.number: _gap(one, effort) for one in counted(accounts, "Weighing turn")}
    return _Kind(
        lambda one: bool(one.preferred), lambda one: gaps[one.turn.number], LEAST_MISTAKE, most=3
    )


def _gap(account: Account, effort: float) -> float:
    """At a glance, how much better than the turn that was played another would have been."""
    worth = account.after - account.dice
    if account.turn.is_finished and account.before > _HOPELESS and worth < 1 - LEAST_MISTAKE:
        with suppress(RiskError):  # Its stacks are past the limits of a search.
            return best_estimate(account.turn.start, _GLANCE * effort) - worth
    return 0
