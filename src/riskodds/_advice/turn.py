"""The best turn found for a goal: where to place the new armies, and a list of orders."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from .._board.goals import Goal, Names, turn_goal
from .._board.position import Position, vacant
from .._core import limits
from .._core.errors import RiskError
from .._core.frozen import FrozenMapping
from .._core.names import listing
from .._core.result import OPTIONAL, Result, context
from .._game.supply import Supply
from .._scenario.scenario import Situation
from .._search.goal import GoalSearch
from .cheapest import cheapest
from .need import wanted_chances
from .orders import Kill, Order, kills_of, named, orders_of
from .starts import Answer, Start, answer_to, checked_effort, starts_of


@dataclass(frozen=True, kw_only=True)
class Turn(Result):
    """So many `sets` to trade, where to `reinforce`, and `orders` to follow until the goal is met.

    `win` is their exact chance, with the trades that the `kills` force. They are the best found.
    `reason` says why there are no orders, if there are none. If a conquest was waiting for its
    armies, `move_in` go in before anything else.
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
    reason: str | None = None
    empty: tuple[str, ...]
    _position: Position = context()
    _supply: Supply = context()
    _goal: Goal = context()
    _wanted: float | None = context()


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
    """The likeliest turn found for a goal, with all the player's stacks working together.

    The goal is to take each `continent`, `eliminate` each opponent and `take` each territory
    named; or to `break_continent`; or to win a `card`. The new armies are those that the player is
    sure of, or `reinforce`, or the fewest found that reach `chance`. An `effort` of 2 tries twice
    as many lists of orders. The same input always gives the same turn.
    """
    starts, effort = starts_of(scenario, player, reinforce), checked_effort(effort)
    position, player = starts[0].state.position, starts[0].state.player
    goal = turn_goal(position, player, continent, eliminate, take, break_continent, card)
    if chance is None:
        answer = answer_to(goal, starts, effort)
        _refuse_unlisted(answer.search)
        return turn_of(answer)
    if reinforce is not None:
        raise RiskError("Give the new armies or a wanted chance, not both.")
    wanted, *more = wanted_chances(chance)
    if more:
        raise RiskError("A turn takes one wanted chance.")
    _refuse_unlisted(GoalSearch(position, player, goal, limits.STACK))
    return replace(turn_of(cheapest(goal, starts[0], wanted, effort)), _wanted=wanted)


def turn_of(answer: Answer) -> Turn:
    """The turn that spells out what a search found, or that says why it found nothing."""
    start, search, found = answer
    turn = bare_turn(start, search.goal)
    if search.is_met:
        reason = f"The goal is already met: {turn.player} holds all of it."
        return replace(turn, win=1.0, mean_losses_if_won=0.0, reason=reason)
    if search.obstacle:
        return replace(turn, reason=f"It cannot be done: {search.obstacle}.")
    if found is None:
        return replace(turn, reason="No way was found: the stacks in reach seem too weak.")
    return replace(
        turn,
        win=found.win,
        reinforce=named(found.field, found.play.placed),
        orders=orders_of(found.field, found.play),
        kills=kills_of(found.field, found.play),
        mean_losses_if_won=found.losses,
    )


def bare_turn(start: Start, goal: Goal) -> Turn:
    state, supply, move_in = start
    return Turn(
        player=state.player,
        goal=str(goal),
        win=0.0,
        new_armies=supply.armies,
        sets=supply.sets,
        move_in=move_in,
        empty=vacant(state.position),
        _position=state.position,
        _supply=supply,
        _goal=goal,
        _wanted=None,
    )


def _refuse_unlisted(search: GoalSearch) -> None:
    if search.unlisted:
        names, are = listing(search.unlisted, "and", 6), "are" if search.unlisted[1:] else "is"
        raise RiskError(
            f"To {search.goal}, {search.front.player} needs {names}, which {are} not listed in "
            "the position. Add who holds each, or 0 armies for one that is empty."
        )
