"""The table of goals that a player wants at the start of a turn."""

from collections.abc import Sequence
from dataclasses import dataclass

from .._board.goals import Goal, every_goal
from .._board.hands import size
from .._board.position import Position, vacant
from .._core.progress import counted
from .._core.result import Record, Result, context
from .._game.supply import Supply, spoils_of
from .._scenario.scenario import Situation
from .._search.aims import likely_sweeps
from .choice import trading_or_holding
from .prospects import passing_if_whole, prospects_in
from .starts import Answer, Start, answer_to, checked_effort, starts_of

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
    _position: Position = context()
    _supply: Supply = context()


def turn_goals(
    scenario: Situation, *, player: str, reinforce: int | None = None, effort: float = 1
) -> Goals:
    """Every kill, every continent to take or to break, the cheapest card, and any sweeps.

    Each chance is that of the orders that `best_turn` gives for it; on a large map, that may find
    better. `reinforce` replaces the new armies that the player is sure of.
    """
    starts, effort = starts_of(scenario, player, reinforce), checked_effort(effort)
    state, supply = starts[0][:2]
    position, player = state.position, state.player
    if reinforce is None:
        starts = list(trading_or_holding(starts))
    goals = [one for one in every_goal(position, player) if not (one.card and state.turn.conquered)]
    answers = [answer_to(goal, starts, effort, in_table=True) for goal in counted(goals, "Goal")]
    rows = [_row(answer) for answer in answers if not answer.search.unlisted]
    rows.sort(key=lambda row: (row.estimate or 0, row.win), reverse=True)
    stay = passing_if_whole(starts)
    return Goals(
        player,
        position.income(player),
        supply.armies,
        stay.ending.estimate if stay else None,
        _sweeps(starts, effort),
        tuple(rows),
        vacant(position),
        position,
        supply,
    )


def _sweeps(starts: Sequence[Start], effort: float) -> tuple[Sweep, ...]:
    """The longest first. Each is left out if it is faint, or a longer one is about as likely."""
    state, supply = starts[0][:2]
    position, sweeps = supply.position, list[Sweep]()
    groups = dict.fromkeys(
        victims
        for start in starts
        for victims in likely_sweeps(start.supply.position, state.player, start.supply.armies)
    )
    for victims in counted(sorted(groups, key=len, reverse=True), "Sweep"):
        if sweeps and sweeps[-1].win > 1 - _FAINT_SWEEP:
            break
        answer = answer_to(Goal(victims=victims), starts, effort, in_table=True)
        found = answer.found
        if found and found.win >= _FAINT_SWEEP + max((one.win for one in sweeps), default=0):
            orders = list(enumerate(found.play.orders))
            lasts = {position.owner_at[order.target]: index for index, order in orders}
            lasts |= {kill.victim: kill.next_order - 1 for kill in found.play.kills}
            names = sorted(
                {*victims, *(kill.victim for kill in found.play.kills)}, key=lasts.__getitem__
            )
            wins_game = len(names) == len(position.players) - 1 and not position.unlisted
            sets = answer.start.supply.sets
            sweeps.append(Sweep(tuple(names), found.win, wins_game, _estimate(answer), sets))
    return tuple(sweeps)


def _row(answer: Answer) -> GoalOdds:
    start, search, found, _ = answer
    goal, player = search.goal, start.state.player
    position, name, bonus, cards, trade = start.supply.position, goal.name, 0, int(goal.card), 0
    via = tuple(kill.victim for kill in found.play.kills) if found else ()
    if goal.victims:
        cards = size(position.cards(goal.victims[0]))
        before = found.field.spoils(via).position if found else position
        trade = spoils_of(before, player, goal.victims[0]).armies
    elif goal.card:
        name = position.setting.names[found.play.orders[0].target] if found else None
    else:
        bonus = position.setting.bonuses[str(name)]
    losses = found.losses if found else None
    is_proven = search.obstacle is not None
    figures = answer.win, losses, bonus, cards, trade
    return GoalOdds(goal.kind, name, *figures, is_proven, via, _estimate(answer), start.supply.sets)


def _estimate(answer: Answer) -> float | None:
    prospects = prospects_in(answer)
    return prospects.estimate if prospects else None
