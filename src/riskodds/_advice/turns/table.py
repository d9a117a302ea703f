"""The table of goals that a player wants at the start of a turn."""

from dataclasses import dataclass

from ..._board.goals import every_goal
from ..._board.hands import size
from ..._board.position import Position, vacant
from ..._core.progress import counted
from ..._core.result import Record, Result, context
from ..._game.supply import Supply, spoils_of
from ..._scenario.scenario import Scenario
from ..budget import Budget
from .arena import Arena
from .attempt import FIRST_LOOK, LAST_LOOK, Attempt, Way, supply_for

_PLANNING, _SEARCHING = 6e6, 12 * FIRST_LOOK
"""The work for the whole table. On the classic board there is enough for every goal."""

_CARD, _KILL = 2, 4
"""What a card and one rival fewer count for when the rows are ranked, in armies."""


@dataclass(frozen=True)
class GoalOdds(Record):
    """One goal: its `kind` is "eliminate", "continent", "break" or "card".

    `bonus` is the armies a turn that it wins, or denies. `cards` are those that it wins. After a
    kill, `forced_trade` is the least that they must be traded for at once, or 0. It is
    `impossible` only where that is proven.
    """

    kind: str
    name: str | None
    win: float
    mean_losses_if_won: float | None
    bonus: int
    cards: int
    forced_trade: int
    impossible: bool


@dataclass(frozen=True)
class Goals(Result):
    """Every goal for one turn, each taken alone, the most rewarding first."""

    player: str
    income: int
    new_armies: int
    goals: tuple[GoalOdds, ...]
    empty: tuple[str, ...]
    _position: Position = context()
    _supply: Supply = context()


def turn_goals(
    scenario: Scenario | Position, *, player: str, reinforce: int | None = None
) -> Goals:
    """Every kill, every continent to take or to break, and the cheapest card.

    Each chance is that of real orders, from a shorter search than `best_turn`'s. `reinforce`
    replaces the new armies that the player is sure of.
    """
    state, supply = supply_for(scenario, player, reinforce)
    position, player, new = state.position, state.player, supply.armies
    goals = [
        goal for goal in every_goal(position, player) if not (goal.card and state.turn.conquered)
    ]
    attempts = [Attempt(supply.position, player, goal, new) for goal in goals]
    attempts = [attempt for attempt in attempts if not attempt.unlisted]
    waiting = sum(attempt.is_open for attempt in attempts)
    arena, planning, work, rows = Arena(), _PLANNING, _SEARCHING / max(waiting, 12), []
    least = min(5e4, _PLANNING / 3 / max(waiting, 1))
    for attempt in counted(attempts, "Goal"):
        way = None
        if attempt.is_open:
            # Most plans need far less than an even share, so each may take several.
            budget = Budget(max(planning * min(1, 5 / waiting), least))
            started = attempt.started(arena, budget)
            started.improve(work)
            way = started.way(work=min(work / 2, LAST_LOOK))
            planning, waiting = planning - budget.spent, waiting - 1
        rows.append(_row(attempt, way))
    rows.sort(key=lambda row: -row.win * _gain(row))
    return Goals(
        player, position.income(player), new, tuple(rows), vacant(position), position, supply
    )


def _row(attempt: Attempt, way: Way | None) -> GoalOdds:
    goal, front = attempt.goal, attempt.front
    position, name, bonus, cards, trade = front.position, goal.name, 0, int(goal.card), 0
    if goal.victims:
        cards = size(position.cards(goal.victims[0]))
        trade = spoils_of(position, front.player, goal.victims[0]).armies
    elif goal.card:
        name = front.setting.names[way.play.strikes[0].target] if way else None
    else:
        bonus = position.setting.bonuses[str(name)]
    win, losses = (way.win, way.losses) if way else (0.0, None)
    return GoalOdds(goal.kind, name, win, losses, bonus, cards, trade, not attempt.is_open)


def _gain(row: GoalOdds) -> float:
    return max(row.bonus, 0.1) + _CARD * row.cards + _KILL * (row.kind == "eliminate")
