"""One goal, from a position to the play chosen for it."""

from copy import copy
from typing import NamedTuple

import numpy as np

from ..._board.goals import Goal
from ..._board.position import Position
from ..._core import limits
from ..._core.chances import settle
from ..._core.counts import count
from ..._core.errors import warn
from ..._dice.editions import EDITIONS
from ..._game.state import State
from ..._game.supply import Supply, supply_of
from ..._scenario.scenario import Situation, state_for
from ..budget import Budget, OutOfWorkError
from ..front import Front, front_of, obstacle, unlisted_needed, within_limits
from ..plans.plan import Plan, plan_on
from ..thinning import thinned
from .arena import Arena
from .exact import chance_of
from .grammar import completed
from .plays import Chance, Manner, Move, Play, Strike, Table
from .routes import best_routes
from .search import Search
from .task import Task

FIRST_LOOK = 2.2e5
"""The work of the search that every goal gets, in rough microseconds."""

LAST_LOOK = FIRST_LOOK / 8
"""The work of making the play that was found cheaper."""

_ALL_WORK, _LEAST_MORE, _MOST_MORE = 1.1e6, 1.2e5, 9e5
"""After the first look, a turn gets what its plan left of the whole, within these bounds."""


class Way(NamedTuple):
    """A play and its chance. `losses` is None where it wins too seldom to tell."""

    task: Task
    play: Play
    win: float
    losses: float | None


class Attempt:
    """Raises `RiskError` at once for a position past the limits. `obstacle` is a proof of 0."""

    def __init__(self, position: Position, player: str, goal: Goal, new: int) -> None:
        self.goal, any_one = goal, goal.any_one
        self.front = front_of(
            position, player, goal.targets(position, player), new, position.unlisted
        )
        self.unlisted = unlisted_needed(self.front, any_one=any_one)
        self.is_met = not self.front.targets and not any_one
        self.obstacle = None if self.is_met else obstacle(self.front, any_one=any_one)
        self.is_open = not (self.is_met or self.obstacle)
        if self.is_open:
            self.front = thinned(within_limits(self.front, "a turn", any_one=any_one))

    def best_way(self, arena: Arena, at_least: float = 0) -> Way | None:
        """The full search. It gives up no chance to go below `at_least`."""
        if not self.is_open:
            return None
        planning = Budget()
        started = self.started(arena, planning)
        started.improve(FIRST_LOOK)
        more = min(max(_ALL_WORK - planning.spent, _LEAST_MORE), _MOST_MORE)
        started.improve(more, rounds=round(more / FIRST_LOOK), most_scale=4)
        return started.way(at_least)

    def started(self, arena: Arena, budget: Budget) -> "Started":
        """A search that starts from the best plan that `budget` allows, or the best routes."""
        task = Task(self.front, arena, any_one=self.goal.any_one)
        if self.goal.any_one:
            routes = [best_routes(task, manner, budget.limit) for manner in task.manners]
            seeds = [some[at][1] for some in routes for at in task.targets if at in some]
            search = Search(task, seeds)
            # A card is wanted cheaply, so it may cost a tenth of a point.
            return Started(search, Chance(0, 0) if self.goal.card else search.best, None)
        plan = plan_on(self.front, self.goal, budget)
        seeds = [_play_of(plan, task, manner) for manner in task.manners if plan.attacks]
        floor = Chance(plan.win, 0, can_fail=plan.win < 1)
        return Started(Search(task, seeds), floor, seeds[0] if seeds else None)


class Started(NamedTuple):
    """A search, the `floor` that its answer must reach, and the `plan` that reaches it."""

    search: Search
    floor: Chance
    plan: Play | None

    def improve(self, work: float, rounds: int = 1, most_scale: float = 1.5) -> None:
        """Large armies and maps take more work for each step, and are given some of it."""
        task = self.search.task
        scale = min(max(1, task.size / 100, len(task.front.enemies) / 60), most_scale)
        self.search.improve(work * scale, rounds)

    def way(self, at_least: float = 0, work: float = LAST_LOOK) -> Way | None:
        task, floor = self.search.task, self.floor
        if at_least > floor.win:
            floor = Chance(at_least, 0, can_fail=at_least < 1)
        play = self.search.chosen(floor, work)
        if play is None:
            return Way(task, self.plan, self.floor.win, None) if self.plan else None
        chance = self.search.known[play]
        # The plan's own sum may differ in its last digit.
        win = max(settled(task, play, chance), self.floor.win)
        return Way(task, play, win, max(chance.losses, 0) if chance.win > 1e-250 else None)


def settled(task: Task, play: Play, chance: Chance) -> float:
    """A play's chance, which is 1 only if no run of rolls can fail, however rare."""
    is_sure = not chance.can_fail
    if is_sure and any(strike.manner is not Manner.BLITZ for strike in play.strikes):
        even = copy(task)
        even.arena = Arena(even=True)
        try:
            is_sure = not chance_of(even, play, Budget(1e6)).can_fail
        except OutOfWorkError:
            is_sure = False
    return settle(chance.win, possible=True, certain=is_sure)


def supply_for(scenario: Situation, player: str, reinforce: int | None) -> tuple[State, Supply]:
    """Where the player's turn stands, and the armies that they are sure of or `reinforce` gives."""
    state = state_for(scenario, player)
    warn_of_uncounted_sets(state.position)
    if reinforce is not None:
        reinforce = count(reinforce, "New armies", most=limits.STACK, scope="in a turn")
    supply = supply_of(state, reinforce)
    return state, supply._replace(armies=within_stack(supply.armies, state.player))


def warn_of_uncounted_sets(position: Position) -> None:
    edition = EDITIONS[position.game.edition]
    if position.hands and position.game.sets == edition.sets == "none":
        warn(f"The cards of {edition.title} are not modelled. To count sets, give their values.")


def within_stack(new: int, player: str) -> int:
    if new > limits.STACK:
        warn(f"{player} may get more new armies than the limit, so {limits.STACK} are counted.")
    return min(new, limits.STACK)


def _play_of(plan: Plan, task: Task, manner: Manner) -> Play:
    front: Front = task.front
    number = front.setting.number
    strikes = [
        Strike(
            number(attack.source),
            number(attack.target),
            manner,
            Move(0, table=Table(np.array([0, 0, *attack.move_in.values()]))),
        )
        for attack in plan.attacks
    ]
    placed = tuple(sorted((number(stack), new) for stack, new in plan.reinforce.items()))
    play = completed(task, Play(placed, ()), strikes)
    assert play
    return play
