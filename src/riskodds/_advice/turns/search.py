"""Searching for a play: anneal on samples, then judge, polish and prune the finalists exactly."""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from ..budget import Budget, OutOfWorkError
from .changes import Changes, tweaks
from .exact import chance_of
from .grammar import shorter
from .plays import Chance, Play
from .task import Task
from .trials import Trials

NEAR = 0.001
"""A tenth of a point. Plays this close are as good as each other."""

_ROUNDING = 1e-12
_HOT, _COLD = (0.12, 0.05, 0.25), 0.004
"""In log odds."""
_TRIALS = 512
_ROUNDS = 3
_MOST_STRIKES = 60
_HOPELESS = 1e-4


class Search:
    """The plays known for a task, with their exact chances. The answer is never below a seed."""

    def __init__(self, task: Task, seeds: Iterable[Play], floor: float = 0.0) -> None:
        self.task, self.known, self._rounds = task, dict[Play, Chance](), 0
        self._too_hard: set[Play] = set()
        for seed in seeds:
            self.chance(seed, Budget())
        self.floor = max([floor, *(chance.win for chance in self.known.values())])

    def chance(self, play: Play, budget: Budget) -> Chance | None:
        """The exact chance, unless it is too much work."""
        if play not in self.known and play not in self._too_hard:
            try:
                self.known[play] = chance_of(self.task, play, budget)
            except OutOfWorkError:
                self._too_hard.add(play)
        return self.known.get(play)

    def likeliest(self) -> Play | None:
        return max(self.known, key=self._merit, default=None)

    def improve(self, work: float) -> None:
        """Search on, for about so many microseconds."""
        budget, stale = Budget(work), 0
        for _ in range(_ROUNDS):
            before = self._best_win()
            part = Budget(0.25 * work)
            found, sampled = self._annealed(part)
            if sampled:
                self._judge(found, part, Budget(0.1 * work))
            elif before < _HOPELESS:
                self._judge(found, part, Budget(0.02 * work))
                return
            budget.spend(part.spent)
            stale = stale + 1 if self._best_win() < before + _ROUNDING else 0
        self._climb(self.likeliest(), self._merit, Budget(0.2 * work))

    def chosen(self, work: float) -> tuple[Play, Chance] | None:
        """Of the plays about as likely as any, the cheapest, less helpers that add too little."""
        if not self._best_win():
            return None
        enough = max(self._best_win() - NEAR, self.floor * (1 - _ROUNDING), math.ulp(0))

        def thrift(play: Play) -> tuple[bool, float, float]:
            win, losses, can_fail = self.known[play]
            is_enough = win >= enough and not (can_fail and self.floor >= 1 - _ROUNDING**2)
            return is_enough, -round(losses, 6), win - _ROUNDING * len(play.strikes)

        play = self._climb(max(self.known, key=thrift), thrift, Budget(work / 3))
        assert play
        play = self._pruned(play, Budget(work))
        return play, self.known[play]

    def _annealed(self, budget: Budget) -> tuple[Play, float]:
        self._rounds += 1
        trials = Trials(self.task, budget, _TRIALS, self._rounds)
        changes = Changes(self.task, budget, self._rounds)
        best = play = self.likeliest() or changes.first()
        score, hot = trials.score(play).score, _HOT[self._rounds % len(_HOT)]
        most = max(_MOST_STRIKES, len(play.strikes))
        # A small position has only so many plays to try.
        steps = 25 * len(self.task.front.enemies) * (len(self.task.front.stacks) + 3)
        for step in range(steps):
            progress = max(step / steps, budget.used)
            if progress >= 1:
                break
            other = changes.of(play)
            if len(other.strikes) > most:
                continue
            heat = hot * (_COLD / hot) ** progress
            if trials.score(other).score >= score - heat * changes.random.expovariate(1):
                play, score = other, trials.score(other).score
                if score > trials.score(best).score:
                    best = play
        return best, trials.score(best).win

    def _judge(self, play: Play, sampling: Budget, budget: Budget) -> None:
        """Work a play out. While that is too much work, give up its least useful helper."""
        trials = Trials(self.task, sampling, 4 * _TRIALS, 0)
        while True:
            less = max(shorter(self.task, play), key=trials.score, default=None)
            is_idle = less and trials.score(less).win > trials.score(play).win - NEAR / 2
            if (not is_idle and self.chance(play, Budget(budget.limit))) or not less:
                return
            play = less

    def _climb(
        self, play: Play | None, merit: Callable[[Play], tuple[float, ...]], budget: Budget
    ) -> Play | None:
        def neighbours(play: Play) -> Iterator[Play]:
            for other in tweaks(self.task, play):
                if budget.used < 1 and self.chance(other, budget):
                    yield other

        while play and (better := next((o for o in neighbours(play) if merit(o) > merit(play)), None)):
            play = better
        return play

    def _pruned(self, play: Play, budget: Budget) -> Play:
        while True:
            enough = max(self.known[play].win - NEAR, self.floor * (1 - _ROUNDING), math.ulp(0))
            options = [less for less in shorter(self.task, play) if self.chance(less, budget)]
            less = max(options, key=self._merit, default=None)
            if not less or self.known[less].win < enough:
                return play
            play = less

    def _merit(self, play: Play) -> tuple[float, float, int]:
        win, losses, _ = self.known[play]
        return float(f"{win:.12g}"), -round(losses, 6), -len(play.strikes)

    def _best_win(self) -> float:
        return max((chance.win for chance in self.known.values()), default=0.0)
