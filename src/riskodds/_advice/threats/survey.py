"""What each opponent can do to a player next turn, found on demand by the search behind turns.

A danger is the same whichever others are asked for, so a guard's figure is that of the threats.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ..._board.cards import trade_odds
from ..._board.goals import Goal
from ..._board.position import Position
from ..._core.chances import settle
from ..budget import Budget
from ..turns.arena import Arena
from ..turns.attempt import FIRST_LOOK, Attempt, settled, within_stack
from ..turns.plays import Play
from ..turns.routes import best_routes
from ..turns.search import Search
from ..turns.task import Task

_ALL_WORK, _MOST_WORK = 3e6, 7e4
"""For the searches of a whole survey, and for one."""

_PLANNED_IN_FULL, _PLANNING = 60, 5e5
"""On a map of more territories than this, the plan for a kill gets only so much work."""

_SMALL_MAP = 10
"""On so few territories there is time for finer rounds."""

_AS_GOOD_AS_SURE = 1 - 1e-5


class Danger(NamedTuple):
    """One opponent's goal. The dicts are by their new armies, of which the fewest is the income.

    `odds` are the chances of having so many. A search is missing where 0 is proven.
    """

    opponent: str
    goal: Goal
    odds: dict[int, float]
    wins: dict[int, float]
    searches: dict[int, Search]

    @property
    def win(self) -> float:
        return mean(self.odds, self.wins)


def mean(odds: dict[int, float], wins: dict[int, float]) -> float:
    """The chance over all that may be held, which is 0 or 1 only if each of them is."""
    held = [wins[new] for new, chance in odds.items() if chance]
    total = sum(chance * wins[new] for new, chance in odds.items()) / sum(odds.values())
    return held[0] if len(set(held)) == 1 else settle(total, possible=True, certain=False)


class Survey:
    """The dangers to `player`. Its work is tallied on `budget`, but not limited by it."""

    def __init__(self, position: Position, player: str, arena: Arena, budget: Budget) -> None:
        self.position, self.player, self._arena, self._budget = position, player, arena, budget
        self.opponents = [name for name in position.players if name != player]
        self.goals = [
            Goal(victims=(player,)),
            *(Goal(broken=name) for name in position.continents(player)),
            *(Goal(territories=(name,)) for name in position.territories(player)),
        ]
        self._anywhere = Goal(victims=(player,), card=True)
        self._work = min(_ALL_WORK / len(self.goals) / max(len(self.opponents), 1), _MOST_WORK)
        self.danger, self._routes = cache(self._danger), cache(self._all_routes)
        for opponent in self.opponents:  # What is past the limits is refused at once.
            Attempt(position, opponent, self._anywhere, 1)

    def worst(self, goal: Goal) -> Danger | None:
        dangers = (self.danger(opponent, goal) for opponent in self.opponents)
        return max(dangers, key=lambda danger: danger.win, default=None)

    def _danger(self, opponent: str, goal: Goal) -> Danger:
        odds, searches, wins = self._odds(opponent), dict[int, Search](), dict[int, float]()
        fewest, most = min(odds), max(odds)
        # The fewest and the most get a search each, and the rest borrow from both.
        for new in dict.fromkeys([fewest, most, *odds]):
            attempt, win = Attempt(self.position, opponent, goal, new), 0.0
            if attempt.is_open:
                borrowed = [play for one in searches.values() if (play := one.likeliest())]
                searches[new], win = self._searched(attempt, borrowed, new in (fewest, most))
            # A set need not be played.
            wins[new] = max(win, wins.get(fewest, 0))
        return Danger(opponent, goal, odds, wins, searches)

    def _searched(
        self, attempt: Attempt, borrowed: list[Play], is_own: bool
    ) -> tuple[Search, float]:
        goal, floor, work = attempt.goal, 0.0, self._work
        if goal.victims and is_own:
            is_large = len(attempt.front.setting.names) > _PLANNED_IN_FULL
            planning = Budget(_PLANNING) if is_large or borrowed else Budget()
            search, (floor, *_), _ = attempt.started(self._arena, planning)
            self._budget.spend(planning.spent)
            work = max(work, FIRST_LOOK * work / _MOST_WORK)
        else:
            search = Search(Task(attempt.front, self._arena, any_one=goal.any_one), [])
        task = search.task
        for seed in (*self._seeds(attempt), *borrowed):
            search.adopt(seed)
        if not is_own:
            search.polish(work / 8)
        elif search.best.win < _AS_GOOD_AS_SURE:
            search.improve(work)
            if len(task.front.setting.names) <= _SMALL_MAP:
                search.improve(2 * work, rounds=2)
        self._budget.spend(search.spent + 30 * len(attempt.front.enemies))
        best = search.likeliest()
        win = settled(task, best, search.best) if best else 0
        # With no proof that it cannot be done, it is never put at 0.
        return search, max(win, floor, settle(0, possible=True, certain=False))

    def _seeds(self, attempt: Attempt) -> Iterator[Play]:
        front, goal = attempt.front, attempt.goal
        if goal.victims:
            return
        for routes in self._routes(front.player, front.new):
            yield from (routes[at][1] for at in front.targets if at in routes)
        for at in front.targets if goal.any_one else ():
            if not set(front.targets).issuperset(front.setting.entries[at]):
                door = self.danger(front.player, Goal(territories=(front.setting.names[at],)))
                if front.new in door.searches and (play := door.searches[front.new].likeliest()):
                    yield play

    def _all_routes(self, opponent: str, new: int) -> list[dict[int, tuple[float, Play]]]:
        attempt = Attempt(self.position, opponent, self._anywhere, new)
        task = Task(attempt.front, self._arena, any_one=True)
        self._budget.spend(len(task.front.enemies) * len(task.manners) * (200 + task.size**2 / 50))
        return [best_routes(task, manner) for manner in task.manners]

    def _odds(self, opponent: str) -> dict[int, float]:
        position = self.position
        odds = {within_stack(position.income(opponent), opponent): 0.0}
        for (_, value), chance in trade_odds(position.cards(opponent), position.game).items():
            new = within_stack(position.income(opponent) + value, opponent)
            odds[new] = odds.get(new, 0) + float(chance)
        return odds
