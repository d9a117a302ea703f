"""The best turn found, for a goal or for the game: a placing, and a list of orders."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from .._board.goal_names import Names, goal_named
from .._board.goals import Goal
from .._board.position import Position
from .._board.territories import vacant
from .._board.winning import winner_of
from .._core import limits
from .._core.errors import RiskError
from .._core.frozen import FrozenMapping
from .._core.names import listing
from .._core.result import OPTIONAL, Result, context
from .._estimate.estimator import why_no_estimate
from .._game.moves import Fortify, Move
from .._game.reinforcements import Reinforcements, reinforcements_from_kill
from .._game.state import State
from .._scenario.scenario import Situation
from .._search.goal_judge import PlanWithChance
from .._search.goal_search import GoalSearch
from .._search.turn_plans import TurnPlan
from .cheapest import cheapest
from .following import PlanFollower
from .free_turn import best_venture, worst_threat
from .goal_answer import GoalAnswer, answer_to
from .need import wanted_chances
from .openings import TurnOpening, checked_effort, openings_of
from .orders import Kill, Order, fortify_of, kills_of, orders_of, placing_by_name
from .prospects import TurnEstimates, estimates_in, passing, passing_if_whole
from .threats.threats import Threat


@dataclass(frozen=True, kw_only=True)
class Turn(Result):
    """So many `sets` to trade, where to `reinforce`, and `orders` to follow until the goal is met.

    `win` is their exact chance, with the trades that the `kills` force. They are the best found.
    `reason` says why there are no orders, if there are none. If a conquest was waiting for its
    armies, `move_in` go in before anything else.

    On a whole board it has the `estimate` of winning the game after it, and the same if the orders
    work, if they fail, and with no attack. `fortify` is for a typical ending in which they work. So
    is `threat`, the worst that is then left open, which only a turn with no goal has.
    """

    player: str
    goal: str
    win: float
    reinforce: Mapping[str, int] = FrozenMapping()
    orders: tuple[Order, ...] = ()
    kills: tuple[Kill, ...] = ()
    mean_losses_if_won: float | None = None
    new_armies: int
    sets: int
    move_in: int | None = field(default=None, metadata=OPTIONAL)
    fortify: Fortify | None = None
    estimate: float | None = None
    estimate_if_won: float | None = None
    estimate_if_lost: float | None = None
    estimate_if_passing: float | None = None
    threat: Threat | None = None
    reason: str | None = None
    empty: tuple[str, ...]
    opening: TurnOpening = context()
    plan: TurnPlan = context()
    planned_goal: Goal = context()
    wanted_chance: float | None = context()
    has_no_goal: bool = context()
    ends_in_trade: bool = context()
    typical_end: Position | None = context()

    @property
    def position(self) -> Position:
        """The position that the orders opening from, before any trade."""
        return self.opening.state.position

    @property
    def reinforcements(self) -> Reinforcements:
        return self.opening.reinforcements

    def next_move(self, state: State) -> Move:
        """Return the legal move that carries this turn on from `state`, until the turn ends.

        Once the orders are done, or the goal is met, it fortifies as suits the real board. Raises
        `RiskError` if it is another player's move, or the game is over.
        """
        return self.follower.next_move(state)

    @cached_property
    def follower(self) -> PlanFollower:
        return PlanFollower(
            self.opening, self.plan, None if self.has_no_goal else self.planned_goal
        )


def best_turn(
    scenario: Situation,
    *,
    player: str,
    continent: Names = None,
    eliminate: Names = None,
    take: Names = None,
    break_continent: str | None = None,
    card: bool = False,
    reinforce: int | None = None,
    chance: float | str | None = None,
    effort: float = 1,
) -> Turn:
    """The likeliest turn found for a goal; or with no goal, the best found for winning the game.

    A goal is to take each `continent`, `eliminate` each opponent and `take` each territory
    named; or to `break_continent`; or to win a `card`. The new armies are those that the player is
    sure of, or `reinforce`, or the fewest found that reach `chance`. An `effort` of 2 tries twice
    as many lists of orders. The same input always gives the same turn.
    """
    openings, effort = openings_of(scenario, player, reinforce), checked_effort(effort)
    position, player = openings[0].state.position, openings[0].state.player
    goal = goal_named(
        position,
        player,
        continent=continent,
        eliminate=eliminate,
        take=take,
        break_continent=break_continent,
        card=card,
    )
    if goal is None:
        if chance is not None:
            raise RiskError("A wanted chance needs a goal to be the chance of.")
        return _with_threat(_free_turn(openings, effort), effort)
    if chance is None:
        answer = answer_to(goal, openings, effort)
        _refuse_unlisted(answer.search)
        return _with_passing(turn_of(answer), openings)
    if reinforce is not None:
        raise RiskError("Give the new armies or a wanted chance, not both.")
    wanted, *more = wanted_chances(chance)
    if more:
        raise RiskError("A turn takes one wanted chance.")
    _refuse_unlisted(GoalSearch(position, player, goal, limits.STACK))
    answer = cheapest(goal, openings[0], wanted, effort)
    return _with_passing(replace(turn_of(answer), wanted_chance=wanted), [answer.opening])


def best_turn_less_threat(
    scenario: Situation, *, player: str, reinforce: int | None, effort: float
) -> Turn:
    """`best_turn` with no goal, and no `threat`. At a small effort that is most of the work."""
    openings = openings_of(scenario, player, reinforce)
    return _free_turn(openings, checked_effort(effort))


def turn_of(answer: GoalAnswer) -> Turn:
    """The turn that spells out what a search found, or that says why it found nothing."""
    search, found = answer.search, answer.found
    turn = _bare_turn(answer.opening, search.goal)
    if search.is_met:
        reason = f"The goal is already met: {turn.player} holds all of it."
        return replace(turn, win=1.0, mean_losses_if_won=0.0, reason=reason)
    if search.obstacle:
        return replace(turn, reason=f"It cannot be done: {search.obstacle}.")
    if found is None:
        return replace(turn, reason="No way was found: the stacks in reach seem too weak.")
    return _with_prospects(_with_orders(turn, found), estimates_in(answer))


def _free_turn(openings: Sequence[TurnOpening], effort: float) -> Turn:
    position, player = openings[0].state.position, openings[0].state.player
    if reason := why_no_estimate(position):
        raise RiskError(f"{reason} List every territory, or give a goal.")
    stay = passing(openings)
    if not winner_of(position) and (venture := best_venture(openings, stay, effort)):
        turn = _with_orders(_bare_turn(venture.opening, venture.goal), venture.found)
        turn = _with_prospects(turn, venture.estimates)
    else:
        reason = "No attack was found that does better than staying put."
        turn = replace(
            _with_prospects(_bare_turn(stay.opening, Goal()), TurnEstimates(stay.ending, None, 1)),
            goal="stay put",
            win=1.0,
            reinforce=placing_by_name(position, stay.plan.placed),
            plan=stay.plan,
            mean_losses_if_won=0.0,
            reason=f"The game is over: {player} has won." if winner_of(position) else reason,
        )
    return replace(turn, estimate_if_passing=stay.ending.estimate, has_no_goal=True)


def _with_threat(turn: Turn, effort: float) -> Turn:
    if not turn.typical_end or turn.ends_in_trade:
        return turn
    return replace(turn, threat=worst_threat(turn.typical_end, turn.player, effort))


def _with_orders(turn: Turn, found: PlanWithChance) -> Turn:
    return replace(
        turn,
        win=found.win,
        reinforce=placing_by_name(turn.position, found.plan.placed),
        plan=found.plan,
        orders=orders_of(found.battlefield, found.plan),
        kills=kills_of(turn.position, found.plan),
        mean_losses_if_won=found.losses,
    )


def _with_prospects(turn: Turn, prospects: TurnEstimates | None) -> Turn:
    if not prospects:
        return turn
    won, lost, _ = prospects
    if won and _trade_is_due(turn, won.position):  # The turn goes on, so it is too soon to fortify.
        turn, won = replace(turn, ends_in_trade=True), won._replace(fortify=None)
    return replace(
        turn,
        fortify=fortify_of(turn.position, won.fortify) if won else None,
        estimate=prospects.estimate,
        estimate_if_won=won.estimate if won else None,
        estimate_if_lost=lost.estimate if lost else None,
        typical_end=won.position if won else None,
    )


def _trade_is_due(turn: Turn, end: Position) -> bool:
    """Whether the last kill forces a trade, whose armies the orders do not use."""
    planned = turn.reinforcements.position
    for kill in turn.kills:
        planned = reinforcements_from_kill(planned, turn.player, kill.name).position
    return not winner_of(end) and end.game.sets_traded > planned.game.sets_traded


def _with_passing(turn: Turn, openings: Sequence[TurnOpening]) -> Turn:
    stay = passing_if_whole(openings)
    return replace(turn, estimate_if_passing=stay.ending.estimate) if stay else turn


def _bare_turn(opening: TurnOpening, goal: Goal) -> Turn:
    state, reinforcements, move_in, _ = opening
    return Turn(
        player=state.player,
        goal=str(goal),
        win=0.0,
        new_armies=reinforcements.armies,
        sets=reinforcements.sets,
        move_in=move_in,
        empty=vacant(state.position),
        opening=opening,
        plan=TurnPlan(),
        planned_goal=goal,
        wanted_chance=None,
        has_no_goal=False,
        ends_in_trade=False,
        typical_end=None,
    )


def _refuse_unlisted(search: GoalSearch) -> None:
    if search.unlisted:
        names, are = listing(search.unlisted, "and", 6), "are" if search.unlisted[1:] else "is"
        raise RiskError(
            f"To {search.goal}, {search.battlefield.player} needs {names}, which {are} not "
            "listed in the position. Add who holds each, or 0 armies for one that is empty."
        )
