"""The best turn found, for a goal or for the game: a placing, and a list of orders."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from .._board.goals import Goal, Names, turn_goal
from .._board.position import Position, vacant
from .._core import limits
from .._core.errors import RiskError
from .._core.frozen import FrozenMapping
from .._core.names import listing
from .._core.result import OPTIONAL, Result, context
from .._estimate.estimator import why_no_estimate
from .._game.moves import Fortify
from .._game.supply import Supply, spoils_of
from .._scenario.scenario import Situation
from .._search.goal import GoalSearch
from .._search.judge import Found
from .cheapest import cheapest
from .choice import trading_or_holding
from .free_turn import best_venture, worst_threat
from .need import wanted_chances
from .orders import Kill, Order, fortify_of, kills_of, named, orders_of
from .prospects import Prospects, passing, passing_if_whole, prospects_in
from .starts import Answer, Start, answer_to, checked_effort, starts_of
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
    _position: Position = context()
    _supply: Supply = context()
    _goal: Goal = context()
    _wanted: float | None = context()
    _is_free: bool = context()
    _ends_in_trade: bool = context()
    _end: Position | None = context()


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
    starts, effort = starts_of(scenario, player, reinforce), checked_effort(effort)
    position, player = starts[0].state.position, starts[0].state.player
    asked = continent, eliminate, take, break_continent
    choices = _choices(starts, reinforce)
    if all(one is None for one in asked) and card is False:
        if chance is not None:
            raise RiskError("A wanted chance needs a goal to be the chance of.")
        return _with_threat(_free_turn(choices, effort), effort)
    goal = turn_goal(position, player, *asked, card)
    if chance is None:
        answer = answer_to(goal, choices, effort)
        _refuse_unlisted(answer.search)
        return _with_passing(turn_of(answer), choices)
    if reinforce is not None:
        raise RiskError("Give the new armies or a wanted chance, not both.")
    wanted, *more = wanted_chances(chance)
    if more:
        raise RiskError("A turn takes one wanted chance.")
    _refuse_unlisted(GoalSearch(position, player, goal, limits.STACK))
    answer = cheapest(goal, starts[0], wanted, effort)
    return _with_passing(replace(turn_of(answer), _wanted=wanted), [answer.start])


def best_turn_less_threat(
    scenario: Situation, *, player: str, reinforce: int | None, effort: float
) -> Turn:
    """`best_turn` with no goal, and no `threat`. At a small effort that is most of the work."""
    starts = starts_of(scenario, player, reinforce)
    return _free_turn(_choices(starts, reinforce), checked_effort(effort))


def turn_of(answer: Answer) -> Turn:
    """The turn that spells out what a search found, or that says why it found nothing."""
    search, found = answer.search, answer.found
    turn = _bare_turn(answer.start, search.goal)
    if search.is_met:
        reason = f"The goal is already met: {turn.player} holds all of it."
        return replace(turn, win=1.0, mean_losses_if_won=0.0, reason=reason)
    if search.obstacle:
        return replace(turn, reason=f"It cannot be done: {search.obstacle}.")
    if found is None:
        return replace(turn, reason="No way was found: the stacks in reach seem too weak.")
    return _with_prospects(_with_orders(turn, found), prospects_in(answer))


def _choices(starts: list[Start], reinforce: int | None) -> list[Start]:
    """A figure for the new armies leaves no choice of how many sets to trade."""
    return starts if reinforce is not None else list(trading_or_holding(starts))


def _free_turn(starts: Sequence[Start], effort: float) -> Turn:
    position, player = starts[0].state.position, starts[0].state.player
    if reason := why_no_estimate(position):
        raise RiskError(f"{reason} List every territory, or give a goal.")
    stay = passing(starts)
    if len(position.players) > 1 and (venture := best_venture(starts, stay, effort)):
        turn = _with_orders(_bare_turn(venture.start, venture.goal), venture.found)
        turn = _with_prospects(turn, venture.prospects)
    else:
        reason = "No attack was found that does better than staying put."
        turn = replace(
            _with_prospects(_bare_turn(stay.start, Goal()), Prospects(stay.ending, None, 1)),
            goal="stay put",
            win=1.0,
            reinforce=named(stay.outlook.field, stay.play.placed),
            mean_losses_if_won=0.0,
            reason=reason if len(position.players) > 1 else f"The game is over: {player} has won.",
        )
    return replace(turn, estimate_if_passing=stay.ending.estimate, _is_free=True)


def _with_threat(turn: Turn, effort: float) -> Turn:
    if not turn._end or turn._ends_in_trade:
        return turn
    return replace(turn, threat=worst_threat(turn._end, turn.player, effort))


def _with_orders(turn: Turn, found: Found) -> Turn:
    return replace(
        turn,
        win=found.win,
        reinforce=named(found.field, found.play.placed),
        orders=orders_of(found.field, found.play),
        kills=kills_of(found.field, found.play),
        mean_losses_if_won=found.losses,
    )


def _with_prospects(turn: Turn, prospects: Prospects | None) -> Turn:
    if not prospects:
        return turn
    won, lost, _ = prospects
    if won and _trade_is_due(turn, won.position):  # The turn goes on, so it is too soon to fortify.
        turn, won = replace(turn, _ends_in_trade=True), won._replace(fortify=None)
    return replace(
        turn,
        fortify=fortify_of(turn._position, won.fortify) if won else None,
        estimate=prospects.estimate,
        estimate_if_won=won.estimate if won else None,
        estimate_if_lost=lost.estimate if lost else None,
        _end=won.position if won else None,
    )


def _trade_is_due(turn: Turn, end: Position) -> bool:
    """Whether the last kill forces a trade, whose armies the orders do not use."""
    planned = turn._supply.position
    for kill in turn.kills:
        planned = spoils_of(planned, turn.player, kill.name).position
    return len(end.players) > 1 and end.game.sets_traded > planned.game.sets_traded


def _with_passing(turn: Turn, starts: Sequence[Start]) -> Turn:
    stay = passing_if_whole(starts)
    return replace(turn, estimate_if_passing=stay.ending.estimate) if stay else turn


def _bare_turn(start: Start, goal: Goal) -> Turn:
    state, supply, move_in, _ = start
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
        _is_free=False,
        _ends_in_trade=False,
        _end=None,
    )


def _refuse_unlisted(search: GoalSearch) -> None:
    if search.unlisted:
        names, are = listing(search.unlisted, "and", 6), "are" if search.unlisted[1:] else "is"
        raise RiskError(
            f"To {search.goal}, {search.front.player} needs {names}, which {are} not listed in "
            "the position. Add who holds each, or 0 armies for one that is empty."
        )
