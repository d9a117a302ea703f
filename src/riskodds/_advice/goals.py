"""The table of goals that a player wants at the opening of a turn."""

from collections.abc import Sequence
from dataclasses import dataclass

from .._board.goals import Goal, every_goal
from .._board.hands import hand_size
from .._board.position import Position
from .._board.territories import vacant
from .._board.winning import way_to_win
from .._core.progress import counted
from .._core.result import Record, Result, context
from .._game.reinforcements import Reinforcements, reinforcements_from_kill
from .._scenario.scenario import Situation
from .._search.paying_kills import likely_sweeps
from .goal_answer import GoalAnswer, answer_to
from .openings import TurnOpening, checked_effort, openings_of
from .prospects import estimates_in, passing_if_whole

_FAINT_SWEEP = 0.01


@dataclass(frozen=True)
class GoalOdds(Record):
    """One goal: its `kind` is "eliminate", "continent", "break" or "card".

    `bonus` is the armies a turn that it wins, or denies. `cards` are those that it wins. After a
    kill, `forced_trade` is the least that they must be traded for at once, or 0. `via` are the
    players who are killed on the way. It is `impossible` only where that is proven. `estimate` is
    that of winning the game after trying for it, if there are orders and the board is whole. So
    many `sets` are traded first.
    """

    kind: str
    name: str | None
    win: float
    mean_losses_if_won: float | None
    bonus: int
    cards: int
    forced_trade: int
    impossible: bool
    via: tuple[str, ...]
    estimate: float | None
    sets: int


@dataclass(frozen=True)
class Sweep(Record):
    """The chance to eliminate all of `names` in this turn, in that order."""

    names: tuple[str, ...]
    win: float
    wins_game: bool
    estimate: float | None
    sets: int


@dataclass(frozen=True)
class Goals(Result):
    """Every goal for one turn, each taken alone, and any `sweeps` of several kills.

    They are ranked by their estimates, or on a board that is not whole, by their chances.
    """

    player: str
    income: int
    new_armies: int
    estimate_if_passing: float | None
    sweeps: tuple[Sweep, ...]
    goals: tuple[GoalOdds, ...]
    empty: tuple[str, ...]
    position: Position = context()
    reinforcements: Reinforcements = context()


def turn_goals(
    scenario: Situation, *, player: str, reinforce: int | None = None, effort: float = 1
) -> Goals:
    """Every kill, every continent to take or to break, the cheapest card, and any sweeps.

    Each chance is that of the orders that `best_turn` gives for it; on a large map, that may find
    better. `reinforce` replaces the new armies that the player is sure of.
    """
    openings, effort = openings_of(scenario, player, reinforce), checked_effort(effort)
    state, reinforcements = openings[0][:2]
    position, player = state.position, state.player
    goals = [one for one in every_goal(position, player) if not (one.card and state.turn.conquered)]
    answers = [answer_to(goal, openings, effort, in_table=True) for goal in counted(goals, "Goal")]
    rows = [_row(answer) for answer in answers if not answer.search.unlisted]
    rows.sort(key=lambda row: (row.estimate or 0, row.win), reverse=True)
    stay = passing_if_whole(openings)
    return Goals(
        player,
        position.income(player),
        reinforcements.armies,
        stay.ending.estimate if stay else None,
        _sweeps(openings, effort),
        tuple(rows),
        vacant(position),
        position,
        reinforcements,
    )


def _sweeps(openings: Sequence[TurnOpening], effort: float) -> tuple[Sweep, ...]:
    """The longest first. Each is left out if it is faint, or a longer one is about as likely."""
    state, reinforcements = openings[0][:2]
    position, sweeps = reinforcements.position, list[Sweep]()
    groups = dict.fromkeys(
        victims
        for opening in openings
        for victims in likely_sweeps(
            opening.reinforcements.position, state.player, opening.reinforcements.armies
        )
    )
    for victims in counted(sorted(groups, key=len, reverse=True), "Sweep"):
        if sweeps and sweeps[-1].win > 1 - _FAINT_SWEEP:
            break
        answer = answer_to(Goal(victims=victims), openings, effort, in_table=True)
        found = answer.found
        if found and found.win >= _FAINT_SWEEP + max((one.win for one in sweeps), default=0):
            orders = list(enumerate(found.plan.orders))
            lasts = {position.owner_at[order.target]: index for index, order in orders}
            lasts |= {kill.victim: kill.next_order - 1 for kill in found.plan.kills}
            names = sorted(
                {*victims, *(kill.victim for kill in found.plan.kills)}, key=lasts.__getitem__
            )
            winning = way_to_win(position).winning_goal(position, state.player)
            wins_game = set(names) == set(winning.victims) and not position.unlisted
            sets = answer.opening.reinforcements.sets
            sweeps.append(Sweep(tuple(names), found.win, wins_game, _estimate(answer), sets))
    return tuple(sweeps)


def _row(answer: GoalAnswer) -> GoalOdds:
    opening, search, found, _ = answer
    goal, player = search.goal, opening.state.player
    position, name, bonus, cards, trade = (
        opening.reinforcements.position,
        goal.name,
        0,
        int(goal.card),
        0,
    )
    via = tuple(kill.victim for kill in found.plan.kills) if found else ()
    if goal.victims:
        cards = hand_size(position.cards(goal.victims[0]))
        before = found.battlefield.reward_for(via).position if found else position
        trade = reinforcements_from_kill(before, player, goal.victims[0]).armies
    elif goal.card:
        name = position.setup.names[found.plan.orders[0].target] if found else None
    else:
        bonus = position.setup.bonuses[str(name)]
    losses = found.losses if found else None
    is_proven = search.obstacle is not None
    figures = answer.win, losses, bonus, cards, trade
    return GoalOdds(
        goal.kind, name, *figures, is_proven, via, _estimate(answer), opening.reinforcements.sets
    )


def _estimate(answer: GoalAnswer) -> float | None:
    prospects = estimates_in(answer)
    return prospects.estimate if prospects else None
