"""What a play does to the estimate of who will win, with the fortifying move that ends it."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from .._board.position import Position, held_by
from .._dice.roll import Floats
from .._estimate.boards import Boards
from .._estimate.estimator import why_no_estimate
from .._search.draws import SOME
from .._search.field import Field
from .._search.fortifying import Transfer, fortified
from .._search.front import front_of
from .._search.outlook import Outlook
from .._search.plays import Play
from .starts import Answer, Start, estimator_for

_OF_EACH_KIND = 15
"""So many draws stand for the play's working, and so many for its failing."""
_TILT = 6
"""If no draw ends one way, the dice are tilted this much, to see how that would look."""
_PLACES, _FORTIFIED_PLACES = 12, 3
"""In staying put, so many borders are tried for the new armies, and the best few with a move."""


class Aftermath(NamedTuple):
    """The mean `estimate` and `prospect` over some draws; and for a typical one, the `fortify`
    and the `position` after it."""

    estimate: float
    prospect: float
    fortify: Transfer | None
    position: Position


class Prospects(NamedTuple):
    """A play's endings if it has `won` or `lost`, where either was seen, and its exact chance."""

    won: Aftermath | None
    lost: Aftermath | None
    win: float

    @property
    def estimate(self) -> float:
        return self._mean([one.estimate for one in (self.won, self.lost) if one])

    @property
    def prospect(self) -> float:
        return self._mean([one.prospect for one in (self.won, self.lost) if one])

    def _mean(self, figures: list[float]) -> float:
        return self.win * figures[0] + (1 - self.win) * figures[-1]


class Passing(NamedTuple):
    """A turn with no attack, from one `start`."""

    start: Start
    outlook: Outlook
    play: Play
    ending: Aftermath


def prospects_of(
    outlook: Outlook, play: Play, targets: Collection[int], win: float, *, any_one: bool = False
) -> Prospects:
    """It works if it takes all the `targets`, or `any_one` of them."""

    def ending(works: bool) -> Aftermath | None:
        for tilt in 1, _TILT if works else 1 / _TILT:
            boards = outlook.boards([play], SOME, tilt)
            is_held = boards.owners[list(targets)] == outlook.seat
            has_worked = is_held.any(axis=0) if any_one else is_held.all(axis=0)
            if (some := np.flatnonzero(has_worked == works)).size:
                return _ending(outlook, _spread(boards.some(some), outlook.seat))
        return None

    return Prospects(ending(True) if win > 0 else None, ending(False) if win < 1 else None, win)


def prospects_in(answer: Answer) -> Prospects | None:
    """None where there are no orders, or the board is not whole."""
    _, search, found, outlook = answer
    if not (found and outlook):
        return None
    return prospects_of(outlook, found.play, search.targets, found.win, any_one=search.goal.any_one)


def passing_if_whole(starts: Sequence[Start]) -> Passing | None:
    return None if why_no_estimate(starts[0].state.position) else passing(starts)


def passing(starts: Sequence[Start]) -> Passing:
    """The best found of placing and fortifying, with no attack."""
    found = []
    for start in starts:
        position, player, new = start.supply.position, start.state.player, start.supply.armies
        field = Field(front_of(position, player, (), new))
        outlook = Outlook(field, estimator_for(start), conquered=start.state.turn.conquered)
        plays = [Play(((at, new),), ()) for at in _borders(position, player)[:_PLACES] if new]
        plays = plays or [Play((), ())]
        for index in (-outlook.scores(plays, 1)).argsort(kind="stable")[:_FORTIFIED_PLACES]:
            ending = _ending(outlook, outlook.boards([plays[index]], 1))
            found.append(Passing(start, outlook, plays[index], ending))
    return max(found, key=lambda one: one.ending.prospect)


def _borders(position: Position, player: str) -> list[int]:
    """The player's territories that touch another's, or else all; the largest stacks first."""
    setting, own = position.setting, held_by(position, player)
    borders = [at for at in own if {*setting.exits[at], *setting.entries[at]}.difference(own)]
    return sorted(borders or own, key=position.armies_at.__getitem__, reverse=True)


def _spread(boards: Boards, seat: int) -> Boards:
    """A few boards that stand for them all: evenly spaced, from fewest armies left to most."""
    ranked = (boards.armies * (boards.owners == seat)).sum(axis=0).argsort(kind="stable")
    count = min(len(ranked), _OF_EACH_KIND)
    return boards.some(ranked[((np.arange(count) + 0.5) * len(ranked) / count).astype(int)])


def _ending(outlook: Outlook, boards: Boards) -> Aftermath:
    """Fortifying is taken to gain as much on each board as on the middle one."""
    middle = len(boards.sets) // 2
    move, after = fortified(outlook, boards.some(np.array([middle])))
    both = Boards(*(np.concatenate(parts, axis=-1) for parts in zip(boards, after, strict=True)))
    estimates, prospects = (part[:, outlook.seat] for part in outlook.estimator.judged(both))

    def mean(figures: Floats) -> float:
        return float(np.clip(figures[:-1].mean() + figures[-1] - figures[middle], 0, 1))

    return Aftermath(mean(estimates), mean(prospects), move, outlook.position_of(after))
