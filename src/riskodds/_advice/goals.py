"""The table of goals that a player wants at the start of a turn. It is a view of the `analysis`."""

from dataclasses import dataclass, field

from .._board.goals import Goal
from .._board.hands import hand_size
from .._board.position import Position
from .._board.territories import income_of, opponents_of, vacant
from .._board.winning import refuse_if_won, unusual_way_to_win
from .._core.progress import counted
from .._core.result import OPTIONAL, Record, Result, context
from .._game.reinforcements import Reinforcements, reinforcements_from_kill
from .._scenario.scenario import Situation
from .._search.goal_judge import PlanWithChance
from .analysis.analysis import Analysis, analysis_of
from .analysis.candidate import Candidate
from .analysis.goal_answers import GoalAnswer

_FAINT_CHANCE = 0.01
"""A win or a sweep that is less likely than this is left out."""


@dataclass(frozen=True, kw_only=True)
class GoalOdds(Record):
    """One goal: its `kind` is "win", "eliminate", "continent", "break" or "card".

    `win` is its best chance, with so many `sets` traded first. `bonus` is the armies a turn that it
    wins, or denies. `cards` are those that it wins. After a kill, `forced_trade` is the least that
    they must be traded for at once, or 0. `via` are the players who are killed on the way. It is
    `impossible` only where that is proven. `estimate` is that of winning the game after the best
    way to go for it, if there are orders and the board is whole.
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
    goal: Goal = context()


@dataclass(frozen=True, kw_only=True)
class Sweep(Record):
    """The chance to eliminate all of `names` in this turn, in that order."""

    names: tuple[str, ...]
    win: float
    wins_game: bool
    estimate: float | None
    sets: int


@dataclass(frozen=True, kw_only=True)
class Goals(Result):
    """Every goal for one turn, each taken alone, and any `sweeps` of several kills.

    A win that is in reach comes first. The rest are ranked by their estimates, or on a board that
    is not whole, by their chances. `estimate` is that of the `advised` turn.
    """

    player: str
    income: int
    new_armies: int
    estimate: float | None
    estimate_if_passing: float | None
    sweeps: tuple[Sweep, ...]
    goals: tuple[GoalOdds, ...]
    win_by: str | None = field(default=None, metadata=OPTIONAL)
    empty: tuple[str, ...]
    position: Position = context()
    reinforcements: Reinforcements = context()
    advised: Candidate | None = context()
    best_chance_of_advised_goal: float = context()
    no_attack: Candidate | None = context()


def turn_goals(
    scenario: Situation, *, player: str, reinforce: int | None = None, effort: float = 1
) -> Goals:
    """Any win in reach, every kill, every continent to take or to break, a card, and any sweeps.

    Each chance is that of the orders that `best_turn` gives for it. `reinforce` replaces the new
    armies that the player is sure of.
    """
    analysis = analysis_of(scenario, player, reinforce, effort)
    position, reinforcements = analysis.position, analysis.openings[0].reinforcements
    refuse_if_won(position)
    advised = analysis.advised_if_any
    rows = [
        _row(goal, analysis)
        for goal in counted(analysis.single_goals, "Goal")
        if not analysis.answer(goal).search.unlisted
    ]
    rows.sort(key=lambda row: (row.estimate or 0, row.win), reverse=True)
    wins = [_row(goal, analysis) for goal in analysis.wins]
    likeliest_win = max(wins, key=lambda row: row.win, default=None)
    if likeliest_win and likeliest_win.win >= _FAINT_CHANCE:
        rows.insert(0, likeliest_win)
    return Goals(
        player=analysis.player,
        income=income_of(position, analysis.player),
        new_armies=reinforcements.armies,
        estimate=advised.estimate if advised else None,
        estimate_if_passing=analysis.no_attack.estimate if analysis.no_attack else None,
        sweeps=_sweeps(analysis),
        goals=tuple(rows),
        win_by=unusual_way_to_win(position),
        empty=vacant(position),
        position=position,
        reinforcements=reinforcements,
        advised=advised,
        best_chance_of_advised_goal=analysis.best_chance_of(advised) if advised else 0,
        no_attack=analysis.no_attack,
    )


def _row(goal: Goal, analysis: Analysis) -> GoalOdds:
    """Return one row of the table of goals: its chance, what it costs, and what it gains.

    `risk goals` shows these rows, so that a player can compare all that the turn could go for. A
    kill gains cards and perhaps a trade, and a continent gains or denies its bonus. The row for a
    card is named for the territory to attack.
    """
    answer, position = analysis.answer(goal), analysis.position
    found, name = answer.found, goal.name
    bonus = cards = forced_trade = 0
    if goal.kind == "eliminate":
        cards = hand_size(position.cards(goal.victims[0]))
        forced_trade = _trade_forced_by(goal.victims[0], answer)
    elif goal.kind == "card":
        name = position.setup.names[found.plan.orders[0].target] if found else None
        cards = 1
    elif goal.kind != "win":
        bonus = position.setup.bonuses[str(name)]
    return GoalOdds(
        kind=goal.kind,
        name=name,
        win=answer.win,
        mean_losses_if_won=found.losses if found else None,
        bonus=bonus,
        cards=cards,
        forced_trade=forced_trade,
        impossible=answer.obstacle is not None,
        via=_killed_on_the_way(found),
        estimate=analysis.best_estimate_for(goal),
        sets=answer.opening.reinforcements.sets,
        goal=goal,
    )


def _killed_on_the_way(found: PlanWithChance | None) -> tuple[str, ...]:
    return tuple(kill.victim for kill in found.plan.kills) if found else ()


def _trade_forced_by(victim: str, answer: GoalAnswer) -> int:
    """Return the least that the kill must be traded for at once, after any kills on the way.

    The table of goals shows these armies beside each kill, as part of what it gains. They are 0 if
    the victim's cards force no trade.
    """
    position = answer.opening.reinforcements.position
    if answer.found:
        position = answer.found.battlefield.reward_for(_killed_on_the_way(answer.found)).position
    return reinforcements_from_kill(position, answer.opening.state.player, victim).armies


def _sweeps(analysis: Analysis) -> tuple[Sweep, ...]:
    """Return the sweeps, the longest first, less any that is faint or no likelier than a longer.

    Killing two is not worth a row if killing those two and a third is about as likely.
    """
    position = analysis.position
    sweeps: list[Sweep] = []
    for goal in counted(analysis.sweeps, "Sweep"):
        answer = analysis.answer(goal)
        to_beat = sweeps[-1].win if sweeps else 0
        if answer.found and answer.win >= to_beat + _FAINT_CHANCE:
            names = _in_order_of_falling(goal.victims, answer.found)
            kills_everyone = len(names) == len(opponents_of(position, analysis.player))
            sweep = Sweep(
                names=names,
                win=answer.win,
                wins_game=kills_everyone and not position.unlisted,
                estimate=analysis.best_estimate_for(goal),
                sets=answer.opening.reinforcements.sets,
            )
            sweeps.append(sweep)
    return tuple(sweeps)


def _in_order_of_falling(victims: tuple[str, ...], found: PlanWithChance) -> tuple[str, ...]:
    """Return the victims, and anyone killed on the way, in the order in which they fall.

    The table of goals names a sweep's victims in that order, since it is the order to play them in.
    """
    owner_at, plan = found.battlefield.position.owner_at, found.plan
    last_order = {owner_at[order.target]: index for index, order in enumerate(plan.orders)}
    last_order |= {kill.victim: kill.next_order - 1 for kill in plan.kills}
    everyone = dict.fromkeys([*victims, *_killed_on_the_way(found)])
    return tuple(sorted(everyone, key=last_order.__getitem__))
