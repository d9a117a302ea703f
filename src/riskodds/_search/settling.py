"""What a goal leaves open, settled by the estimate: which of some routes, and the last moves in."""

from collections.abc import Collection, Sequence

import numpy as np

from .draws import FEWER
from .outlook import Outlook
from .plays import ALL_PARTS, SOFTEN, Play

_PER_ORDER = 0.01
"""A further order must raise the player's prospect by this part of itself."""


def preferred(outlook: Outlook, plays: Sequence[Play]) -> int:
    """The number of the play that leaves the player best placed."""
    if len(plays) == 1:
        return 0
    fuss = _PER_ORDER * np.array([len(play.orders) for play in plays])
    return int((outlook.scores(plays, FEWER) - fuss).argmax())


def with_last_moves(outlook: Outlook, play: Play, enough: Collection[int]) -> Play:
    """With the best found of all, half or the fewest moving in, wherever no later order minds.

    None does after taking one of `enough`, which ends the turn.
    """
    lasts, busy = [], set[int]()
    for index, order in reversed(list(enumerate(play.orders))):
        if order.manner is not SOFTEN and (order.target in enough or busy.isdisjoint(order[:2])):
            lasts.append(index)
        busy.add(order.source)
    if not lasts:
        return play
    shares = ALL_PARTS, 0, ALL_PARTS // 2
    scores = outlook.scores([play.moving(i, share, 0) for i in lasts for share in shares], FEWER)
    for index, best in zip(lasts, scores.reshape(-1, len(shares)).argmax(axis=1), strict=True):
        play = play.moving(index, shares[best], 0)
    return play
