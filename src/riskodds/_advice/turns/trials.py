"""Scoring plays quickly, by running each on the same few hundred throws of the dice.

Plays that meet the same luck differ only by their merits, and share most of their work.
"""

import math
import random
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..._dice.roll import Ints
from ..budget import Budget
from .arena import EVERY_SIZE, GARRISONS, LEVELS, STACKS, Draws
from .plays import Manner, Play, Strike
from .task import Task

_NEAR_MISS, _FADING = 0.04, 0.8
"""A run that fails earns this credit, fading with each army short. It guides hopeless plays."""

_PER_ARMY, _PER_STRIKE = 4e-4, 1.5e-3
"""In log odds: enough to break a tie."""

FEW, MANY = 509, 2039
_STRIDES = {FEW: 63, MANY: 653}
"""Korobov lattices, which spread luck more evenly than chance would. Each stride is the one with
the least P2 error for its count, over 32 dimensions."""

_MOST_KEPT = 4_000_000


class Sampled(NamedTuple):
    score: float
    win: float


class _Runs:
    """A territory's state in every trial. It is hashed by identity."""

    def __init__(self, states: Ints, *, is_start: bool = False) -> None:
        self.states, self.is_start = states, is_start

    @cached_property
    def short(self) -> Ints:
        """The armies that it would still take to hold it."""
        return np.maximum(1 - self.states, 0)


class Trials:
    """`FEW` or `MANY` runs of the dice, which `seed` chooses."""

    def __init__(self, task: Task, budget: Budget, count: int, seed: int) -> None:
        self.task, self.budget, self.count, self._random = task, budget, count, random.Random(seed)
        self._starts: dict[int, _Runs] = {}
        self._luck: dict[tuple[int, ...], Ints] = {}
        self._draws: dict[tuple[int, Manner, bool], Draws] = {}
        self._moves: dict[Strike, Ints] = {}
        self._fought: dict[tuple[Strike, int, _Runs, _Runs], tuple[_Runs, _Runs, float]] = {}
        self._scores: dict[Play, Sampled] = {}
        self._credit = np.concatenate([[1], _NEAR_MISS * _FADING ** np.arange(200)])

        # Tables by state, in which a negative one counts from the end.
        most = max(task.front.enemies.values())
        states = np.concatenate([np.arange(task.size), np.arange(-most, 0)])
        stack = STACKS.searchsorted(np.maximum(states, 0), side="right") - 1
        garrison = np.where(states > 0, len(GARRISONS), GARRISONS.searchsorted(-states))
        self._as_source, self._as_target = stack * LEVELS, garrison * len(STACKS) * LEVELS
        self._stacks = max(int(stack.max()) + 1, 3)

    def score(self, play: Play) -> Sampled:
        """The score is in log odds, which tell plays apart near 0 and near 1."""
        if play not in self._scores:
            runs, losses = self._run(play)
            shorts = [runs[at].short for at in self.task.targets if at in runs]
            short = np.minimum.reduce(shorts) if self.task.any_one else sum(shorts[1:], shorts[0])
            credit = float(self._credit.take(short, mode="clip").sum()) / self.count
            odds = (credit + 1e-30) / (1 - credit + 0.5 / self.count)
            score = math.log(odds) - _PER_ARMY * losses - _PER_STRIKE * len(play.strikes)
            self._scores[play] = Sampled(score, 1 - np.count_nonzero(short) / self.count)
            self.budget.spend(8 + len(play.strikes) + (5 + len(shorts)) * (1 + self.count / 1000))
        return self._scores[play]

    def left_after(self, play: Play, index: int) -> Ints:
        """The attackers left in each run in which that strike conquers."""
        source, target = play.strikes[index][:2]
        before, after = (
            self._run(Play(play.placed, play.strikes[:stop]))[0] for stop in (index, index + 1)
        )
        held = before[target].states <= 0 if target in before else True
        left: Ints = after[source].states + after[target].states
        return left[held & (after[target].states > 0)]

    def _run(self, play: Play) -> tuple[dict[int, _Runs], float]:
        if len(self._fought) * self.count > _MOST_KEPT:
            self._fought.clear()
        start, runs, losses = self.task.start(play), dict[int, _Runs](), 0.0
        times: dict[tuple[int, bool], int] = {}
        for strike in play.strikes:
            source, target, manner, _ = strike
            # Luck goes with the target, so that a change of route or a new helper keeps it.
            kind = target, manner is Manner.SPARE
            times[kind] = time = times.get(kind, 0) + 1
            key = (
                strike,
                time,
                runs.get(source) or self._start(start[source]),
                runs.get(target) or self._start(start[target]),
            )
            fought = self._fought.get(key) or self._fought.setdefault(key, self._fight(*key))
            runs[source], runs[target], lost = fought
            losses += lost
        return runs, losses

    def _fight(
        self, strike: Strike, time: int, source: _Runs, target: _Runs
    ) -> tuple[_Runs, _Runs, float]:
        self.budget.spend(13 + self.count / 100)
        draws, is_spare = self._draws_for(strike, target.is_start), strike.manner is Manner.SPARE
        cell = self._as_source.take(source.states)
        cell += self._as_target.take(target.states)
        cell += self._luck_for(strike.target, is_spare, time)
        lost = draws.lost.take(cell)
        attackers, defenders = source.states - lost, target.states + draws.killed.take(cell)
        if self.task.front.enemies[strike.target] >= EVERY_SIZE:  # The draw may be for more.
            np.minimum(defenders, np.maximum(target.states, 0), out=defenders)
        if not is_spare:
            moved = self._moves_for(strike).take(attackers)
            moved *= defenders == 0
            attackers -= moved
            defenders += moved
        return _Runs(attackers), _Runs(defenders), sum(lost[:64].tolist()) / 64

    def _start(self, state: int) -> _Runs:
        if state not in self._starts:
            self._starts[state] = _Runs(np.full(self.count, state), is_start=True)
        return self._starts[state]

    def _luck_for(self, *stream: int) -> Ints:
        """Every level about equally often, in an order of the stream's own."""
        if stream not in self._luck:
            stride = pow(_STRIDES[self.count], len(self._luck), self.count)
            ranks = np.arange(self.count) * stride + self._random.randrange(self.count)
            self._luck[stream] = ranks % self.count * LEVELS // self.count
            self.budget.spend(20)
        return self._luck[stream]

    def _draws_for(self, strike: Strike, is_untouched: bool) -> Draws:
        key = strike.target, strike.manner, is_untouched
        if key not in self._draws:
            last = int(GARRISONS.searchsorted(self.task.front.enemies[strike.target]))
            garrisons = range(last if is_untouched else 0, last + 1)
            rules = self.task.rules[strike.target]
            self._draws[key] = self.task.arena.draws(rules, strike.manner, self._stacks, garrisons)
        return self._draws[key]

    def _moves_for(self, strike: Strike) -> Ints:
        if strike not in self._moves:
            self._moves[strike] = np.zeros_like(self._as_source)
            self._moves[strike][: self.task.size] = self.task.moved_in(strike)
            self.budget.spend(8)
        return self._moves[strike]
