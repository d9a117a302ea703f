"""Judging sketches by one goal: roughly on draws of the dice, and then exactly."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from .._core.chances import settle
from .._dice.roll import Floats
from .draws import SOME, Draws
from .exact import chance_of, wins_with_no_loss
from .field import Field
from .plays import SOFTEN, Chance, Play, Sketch
from .scoring import GoalScorer
from .sharing import play_of
from .ways import TooManyWaysError

MOST_ROWS = 1_500_000
"""For working out one play exactly. One that needs more loses its least useful helpers."""

_PER_ORDER, _PER_ARMY = 3e-3, 4e-4
"""What a longer list and a wasted army take off the score, in log odds: enough to break a tie."""
_TOO_SELDOM = 1e-250
"""Below this chance, the losses that go with it are lost in rounding."""


class Found(NamedTuple):
    """A play and its exact chance. `losses` is None where it wins too seldom to tell."""

    field: Field
    sketch: Sketch
    play: Play
    win: float
    losses: float | None


class Sampled(NamedTuple):
    """What many draws say of a sketch."""

    win: float
    credit: float
    waste: float


class Judge:
    """The goal is to take all of `targets`, or `any_one` of them. It remembers its verdicts."""

    def __init__(self, field: Field, targets: frozenset[int], *, any_one: bool) -> None:
        self.field, self.targets, self.any_one = field, targets, any_one
        self.sampled: dict[Sketch, Sampled] = {}
        self._plays: dict[Sketch, Play] = {}
        self._chances: dict[Play, Chance | None] = {}

    def play_of(self, sketch: Sketch) -> Play:
        if sketch not in self._plays:
            self._plays[sketch] = play_of(self.field, sketch, self.targets, self.any_one)
        return self._plays[sketch]

    def scores(self, sketches: Sequence[Sketch], draws: int) -> Floats:
        """In log odds, which tell plays apart near 0 and near 1."""
        plays = [self.play_of(sketch) for sketch in sketches]
        ends = self._draws.ends(plays, draws)
        shortfalls = self._scorer.shortfalls(plays, ends)
        credits, waste = self._scorer.credits(shortfalls), self._scorer.waste(plays, ends)
        if draws > SOME:
            wins = (shortfalls == 0).mean(axis=1)
            rows = zip(sketches, wins.tolist(), credits.tolist(), waste.tolist(), strict=True)
            for sketch, *figures in rows:
                self.sampled.setdefault(sketch, Sampled(*figures))
        fuss = _PER_ORDER * np.array([len(play.orders) for play in plays]) + _PER_ARMY * waste
        scores: Floats = np.log(credits / (1 - credits + 0.5 / draws)) - fuss
        return scores

    def trouble(self, sketch: Sketch) -> float:
        """The armies that a sampled sketch wastes, and one more for each order to follow."""
        return self.sampled[sketch].waste + len(sketch.attacks)

    def exactly(self, sketch: Sketch, play: Play | None = None) -> Found | None:
        """The sketch with its exact chance, unless that is 0 or takes too long to work out."""
        play = (play or self.play_of(sketch)).possible(self.field.stacks)
        chance = self.chance(play)
        # A chance of 0 may only be too small to have been kept.
        if not chance or not (
            chance.win or wins_with_no_loss(self.field, play, self.targets, any_one=self.any_one)
        ):
            return None
        win = settle(chance.win, possible=True, certain=not chance.can_fail)
        losses = max(chance.losses, 0) if win > _TOO_SELDOM else None
        return Found(self.field, sketch, play, win, losses)

    def chance(self, play: Play) -> Chance | None:
        """None if it takes too long to work out."""
        play = play.possible(self.field.stacks)
        taken = {order.target for order in play.orders if order.manner is not SOFTEN}
        needed = [self.field.lands[kill.victim] for kill in play.kills]
        reaches = not taken.isdisjoint(self.targets) if self.any_one else taken >= self.targets
        if not (reaches and all(map(taken.issuperset, needed))):
            return Chance(0, 0)
        if play not in self._chances:
            try:
                self._chances[play] = chance_of(
                    self.field, play, self.targets, any_one=self.any_one, most_rows=MOST_ROWS
                )
            except TooManyWaysError:
                self._chances[play] = None
        return self._chances[play]

    @cached_property
    def _scorer(self) -> GoalScorer:
        return GoalScorer(self.field, self.targets, any_one=self.any_one)

    @cached_property
    def _draws(self) -> Draws:
        return Draws(self.field)
