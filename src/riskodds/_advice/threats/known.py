"""The attacks found so far, worked out again for other layouts of the player's armies."""

import math
from operator import itemgetter
from typing import Any, NamedTuple

from ..budget import Budget, OutOfWorkError
from ..turns.exact import chance_of
from ..turns.plays import Manner, Play
from ..turns.task import Task
from .survey import Danger, mean

_SHARPNESS = 3


class Rating(NamedTuple):
    """`worst` is the greatest chance that any opponent is known to have.

    `guide` is about that in log odds, but falls too when a lesser attack gets weaker. A search
    needs that, as no one army can help where two doors are equally weak.
    """

    worst: float
    guide: float


class _Attack:
    def __init__(self, task: Task, play: Play, own: set[int]) -> None:
        self.task, self.play = task, play
        self.struck = sorted(own.intersection(strike.target for strike in play.strikes))
        self._key, self._wins = itemgetter(*self.struck), dict[Any, float]()

    def win(self, armies: tuple[int, ...], budget: Budget) -> float:
        key = self._key(armies)
        if key not in self._wins:
            work = Budget(1e5)
            try:
                self._wins[key] = chance_of(self.task.against(armies), self.play, work).win
            except OutOfWorkError:
                self._wins[key] = 0
            budget.spend(60 + min(work.spent, work.limit))
        return self._wins[key]


class Known:
    """Attacks on the territories in `own`, by opponent and by their new armies."""

    def __init__(self, own: list[int]) -> None:
        self._own = set(own)
        self._odds: dict[str, dict[int, float]] = {}
        self._attacks: dict[tuple[str, int], dict[Play, _Attack]] = {}

    def learn(self, danger: Danger) -> None:
        """Keep the likeliest attack through each door, since any may become the weakest."""
        self._odds[danger.opponent] = danger.odds
        for new, search in danger.searches.items():
            task, doors = search.task, dict[tuple[int, bool], Play]()
            for play in search.ranked():
                door = next(s for s in play.strikes if s.target in task.goal).target
                by_hand = all(strike.manner is not Manner.BLITZ for strike in play.strikes)
                doors.setdefault((door if task.any_one else -1, by_hand), play)
            attacks = self._attacks.setdefault((danger.opponent, new), {})
            for play in doors.values():
                attacks.setdefault(play, _Attack(task, play, self._own))

    def struck(self) -> list[int]:
        """The territories on which armies would hinder one of the attacks."""
        attacks = (attack for some in self._attacks.values() for attack in some.values())
        return sorted({at for attack in attacks for at in attack.struck})

    def rate(self, armies: tuple[int, ...], budget: Budget) -> Rating:
        worst, total = 0.0, 1e-300
        for opponent, odds in self._odds.items():
            wins = {}
            for new, chance in odds.items():
                attacks = self._attacks.get((opponent, new), {}).values() if chance else ()
                each = [attack.win(armies, budget) for attack in attacks]
                wins[new] = max(each, default=0.0)
                total += chance * sum((win / (1 + 1e-4 - win)) ** _SHARPNESS for win in each)
                budget.spend(3 + len(each))
            worst = max(worst, mean(odds, wins))
        return Rating(worst, math.log(total) / _SHARPNESS)
