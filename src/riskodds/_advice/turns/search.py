"""Searching for a play: anneal on samples, then judge, polish and prune the finalists exactly."""

import math
from collections.abc import Callable, Iterable
from contextlib import suppress

from ..budget import Budget, OutOfWorkError
from .changes import Changes, tweaks
from .exact import chance_of
from .grammar import fitted, shorter
from .plays import Chance, Play
from .task import Task
from .trials import FEW, MANY, Trials

NEAR = 0.001
"""A tenth of a point. Plays this close are as good as each other."""

_ROUNDING = 1e-13
_HOT, _COLD = (0.12, 0.03, 0.08), 0.002
"""In log odds."""
_SMALL = 8
"""Against so few enemies, what is left after a first look are gains too fine for few trials."""
_MOST_STRIKES = 60
_PATIENCE = 0.15
"""The share of a round that goes by with no win and no clear gain before it is given up."""

Merit = Callable[[Play], tuple[float, ...]]


class Search:
    """The plays `known` for a task, with their exact chances. Work is in rough microseconds."""

    def __init__(self, task: Task, seeds: Iterable[Play]) -> None:
        self.task, self.known = task, dict[Play, Chance]()
        self._rounds, self._is_hopeless = 0, False
        self.spent = 0.0
        for seed in seeds:
            self.adopt(seed)

    def adopt(self, play: Play) -> None:
        """Start from this play too, which may have been made for other new armies or targets."""
        for one in fitted(self.task, play):
            self.chance(one, Budget(1e6))

    def chance(self, play: Play, budget: Budget) -> Chance | None:
        """The exact chance, unless it is too much work."""
        if play not in self.known and budget.used < 1:
            before = budget.spent
            with suppress(OutOfWorkError):
                self.known[play] = chance_of(self.task, play, budget)
            self.spent += budget.spent - before
        return self.known.get(play)

    def likeliest(self) -> Play | None:
        return max(self.known, key=self._likelihood, default=None)

    def ranked(self) -> list[Play]:
        return sorted(self.known, key=self._likelihood, reverse=True)

    @property
    def best(self) -> Chance:
        play = self.likeliest()
        return self.known[play] if play else Chance(0, 0)

    def improve(self, work: float, rounds: int = 1) -> None:
        """Search on. A goal that no sample meets gets one round, and no more."""
        if self.best == Chance(1, 0, can_fail=False):  # A walk through empty territories.
            return
        for _ in range(rounds):
            if not self._is_hopeless:
                share = work / rounds
                found, wins = self._annealed(Budget(0.8 * share))
                self._is_hopeless = not wins and self.best.win < NEAR / 10
                if wins or not self.best.win:
                    self._judge(found, 0.1 * share + 100 * self.task.size**1.3)
        if not self._is_hopeless:
            self.polish(0.12 * work)

    def polish(self, work: float) -> None:
        """Try small changes to the likeliest play, while they help."""
        if play := self.likeliest():
            self._climbed(play, self._likelihood, Budget(work))

    def chosen(self, floor: Chance, work: float) -> Play | None:
        """Of the plays about as likely as any, the cheapest, less helpers that add too little.

        It is at least as likely as `floor`, if any is.
        """
        best = self.best
        least = max(min(floor.win, best.win) * (1 - _ROUNDING), math.ulp(0))
        must_be_sure = not (floor.can_fail or best.can_fail)

        def is_near(play: Play, to: Chance) -> bool:
            win, _, can_fail = self.known[play]
            return win >= max(to.win - NEAR, least) and not (must_be_sure and can_fail)

        def thrift(play: Play) -> tuple[float, ...]:
            return is_near(play, best), -round(self.known[play].losses, 6), *self._likelihood(play)

        if not best.win:
            return None
        play, budget = self._climbed(max(self.known, key=thrift), thrift, Budget(work)), Budget(1e6)
        while True:
            options = [less for less in shorter(self.task, play) if self.chance(less, budget)]
            options = [less for less in options if is_near(less, self.known[play])]
            if not options:
                return play
            play = max(options, key=self._likelihood)

    def _annealed(self, budget: Budget) -> tuple[Play, bool]:
        """The best play on fresh samples, and whether it won any."""
        hot, self._rounds = _HOT[self._rounds % len(_HOT)], self._rounds + 1
        is_fine = self._rounds > 1 and len(self.task.front.enemies) <= _SMALL
        trials = Trials(self.task, budget, MANY if is_fine else FEW, self._rounds)
        changes = Changes(self.task, budget, self._rounds)
        best = play = self.likeliest() or changes.first()
        score = best_score = trials.score(play).score
        most = max(_MOST_STRIKES, len(play.strikes))
        # A small position has only so many plays to try.
        enemies, stacks = len(self.task.front.enemies), len(self.task.front.stacks)
        steps = (20 + 30 * is_fine) * enemies * (enemies + stacks**2 - 1 + 3 * (enemies > 2))
        last_gain = 0.0
        for step in range(steps):
            progress = max(step / steps, budget.used)
            if progress >= 1 or (progress > last_gain + _PATIENCE and not trials.score(best).win):
                break
            other = changes.of(play)
            if len(other.strikes) <= most:
                heat, new_score = hot * (_COLD / hot) ** progress, trials.score(other).score
                if new_score >= score - heat * changes.random.expovariate(1):
                    play, score = other, new_score
                    if score > best_score + hot:
                        last_gain = progress
                    if score > best_score:
                        best, best_score = play, score
        self.spent += budget.spent
        return best, trials.score(best).win > 0

    def _judge(self, play: Play, work: float) -> None:
        """Work a play out, less its idle helpers. While that is too much work, drop another."""
        trials, tries = Trials(self.task, Budget(), MANY, 0), 0
        while play not in self.known:
            less = max(shorter(self.task, play), key=trials.score, default=None)
            if not less or trials.score(less).win < trials.score(play).win - NEAR / 2:
                tries += 1
                if self.chance(play, Budget(work / tries)) or not less:
                    return
            play = less

    def _climbed(self, play: Play, merit: Merit, budget: Budget) -> Play:
        while True:
            others = (other for other in tweaks(self.task, play) if self.chance(other, budget))
            better = next((other for other in others if merit(other) > merit(play)), None)
            if not better:
                return play
            play = better

    def _likelihood(self, play: Play) -> tuple[float, ...]:
        win, losses, can_fail = self.known[play]
        return not can_fail, float(f"{win:.13g}"), -round(losses, 6), -len(play.strikes)
