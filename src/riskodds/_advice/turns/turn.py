"""The best turn found for a goal: where to place the new armies, and a list of orders."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from ..._board.goals import Goal, Names, turn_goal
from ..._board.position import Position, vacant
from ..._core import limits
from ..._core.errors import RiskError
from ..._core.frozen import FrozenMapping
from ..._core.names import listing
from ..._core.result import Record, Result, context
from ..._dice.rules import BALANCED, FAIR
from ..._game.supply import Supply, supply_of
from ..._scenario.scenario import Scenario
from ..budget import Budget
from ..need import wanted_chances
from .arena import Arena
from .attempt import Attempt, Way, supply_for
from .changes import forks
from .cheapest import cheapest
from .plays import Manner
from .trials import MANY, Trials


@dataclass(frozen=True)
class Order(Record):
    """One attack, skipped if its source cannot attack or its target is already taken.

    With `spare` it stops before any roll that could take the target. `dice` says whether to roll
    by hand or blitz. `move_in` maps the attackers left after a conquest to the number to move.
    """

    source: str
    target: str
    spare: bool
    dice: str
    move_in: Mapping[int, int]
    _likely_left: range = context()


@dataclass(frozen=True)
class Turn(Result):
    """Where to `reinforce`, then `orders` to follow until the goal is met, and their exact chance.

    It is the best found, which is never worse than `best_plan`. `reason` says why there are no
    orders, if there are none. The board's `empty` territories are taken with no fight.
    """

    player: str
    goal: str
    win: float
    reinforce: Mapping[str, int]
    orders: tuple[Order, ...]
    mean_losses_if_won: float | None
    new_armies: int
    sets: int
    reason: str | None
    empty: tuple[str, ...]
    _position: Position = context()
    _supply: Supply = context()
    _goal: Goal = context()
    _wanted: float | None = context()


def best_turn(
    scenario: Scenario | Position,
    *,
    player: str,
    continent: Names = None,
    eliminate: Names = None,
    take: Names = None,
    break_continent: str | None = None,
    card: bool = False,
    reinforce: int | None = None,
    chance: float | str | None = None,
) -> Turn:
    """The likeliest turn found for a goal, with all the player's stacks working together.

    The goal is to take each `continent`, `eliminate` each opponent and `take` each territory
    named; or to `break_continent`; or to win a `card`. The new armies are those that the player is
    sure of, or `reinforce`, or the fewest found that reach `chance`. The same input always gives
    the same turn.
    """
    state, supply = supply_for(scenario, player, reinforce)
    position, player = state.position, state.player
    goal = turn_goal(position, player, continent, eliminate, take, break_continent, card)
    attempt = Attempt(position, player, goal, supply.armies if chance is None else limits.STACK)
    if attempt.unlisted:
        are = "is" if len(attempt.unlisted) == 1 else "are"
        raise RiskError(
            f"To {goal}, {player} needs {listing(attempt.unlisted, 'and', 6)}, which {are} not "
            "listed in the position. Add who holds each, or 0 armies for one that is empty."
        )
    if chance is None:
        return turn_of(supply, attempt, attempt.best_way(Arena()))
    if reinforce is not None:
        raise RiskError("Give the new armies or a wanted chance, not both.")
    wanted, *more = wanted_chances(chance)
    if more:
        raise RiskError("A turn takes one wanted chance.")
    attempt, way = cheapest(position, player, goal, wanted)
    return replace(turn_of(supply_of(state, attempt.front.new), attempt, way), _wanted=wanted)


def turn_of(supply: Supply, attempt: Attempt, way: Way | None) -> Turn:
    """The turn that spells a way out, or that says why there is none."""
    front, goal = attempt.front, attempt.goal
    facts = vacant(front.position), front.position, supply, goal, None
    nothing = Turn(
        front.player,
        str(goal),
        0.0,
        FrozenMapping(),
        (),
        None,
        front.new,
        supply.sets,
        None,
        *facts,
    )
    if attempt.is_met:
        reason = f"The goal is already met: {front.player} holds all of it."
        return replace(nothing, win=1.0, mean_losses_if_won=0.0, reason=reason)
    if attempt.obstacle:
        return replace(nothing, reason=f"It cannot be done: {attempt.obstacle}.")
    if way is None:
        return replace(nothing, reason="No way was found: the stacks in reach seem too weak.")
    placed = FrozenMapping((front.setting.names[at], new) for at, new in way.play.placed)
    return replace(
        nothing, win=way.win, reinforce=placed, orders=_orders(way), mean_losses_if_won=way.losses
    )


def _orders(way: Way) -> tuple[Order, ...]:
    task, play, names = way.task, way.play, way.task.front.setting.names
    most = {at: max(state, 0) for at, state in task.start(play).items()}
    trials, split = Trials(task, Budget(), MANY, 0), forks(play.strikes)
    orders = []
    for index, strike in enumerate(play.strikes):
        source, target, manner, _ = strike
        moved = task.moved_in(strike)[: max(most[source], 2) + 1]
        if manner is not Manner.SPARE:
            most[target] = max(most[target], int(moved.max()))
        likely = range(2, len(moved))
        if index in split and len(lefts := trials.left_after(play, index)) > 20:
            likely = range(max(int(lefts.min()), 2), min(int(lefts.max()) + 1, len(moved)))
        dice = BALANCED if manner is Manner.BLITZ else FAIR
        table = FrozenMapping(enumerate(moved[2:].tolist(), start=2))
        orders.append(
            Order(names[source], names[target], manner is Manner.SPARE, dice, table, likely)
        )
    return tuple(orders)
