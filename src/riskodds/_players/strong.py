"""The player that follows the advice of `risk turn`, at a lower effort."""

from collections.abc import Generator

from .._advice.choice import Choice, choices, trading_or_holding
from .._advice.orders import fortify_of
from .._advice.starts import starts_from
from .._combat.engine import plane_of, sparing_plane
from .._core.errors import RiskError
from .._estimate.estimator import why_no_estimate
from .._estimate.network import Weights
from .._game.moves import Attack, End, Fortify, Hold, Move, MoveIn, Place, Trade
from .._game.phases import ATTACK, MOVE_IN, TRADE, sets_due
from .._game.state import State
from .._game.supply import plain_trade
from .._search.fortifying import fortified
from .._search.plays import BLITZ, SOFTEN, WARY, Order, Play
from .simple import greedy

EFFORT = 0.1

_Moves = Generator[Move, State, State]
"""It is sent the state that each move led to, and ends with the last of those."""


class Strong:
    """Asks what to do, follows those orders, and asks again, until it is told not to attack.

    Between moves it remembers its orders. It drops them if a state does not follow from its move.
    """

    def __init__(self, effort: float = EFFORT, weights: Weights | None = None) -> None:
        self._effort, self._weights = effort, weights
        self._last: tuple[State, Move, _Moves] | None = None

    def __call__(self, state: State) -> Move:
        if reason := why_no_estimate(state.position):
            raise RiskError(reason)
        last, self._last = self._last, None
        if last and _follows(state, *last[:2]):
            moves = last[2]
            move = moves.send(state)
        else:
            moves = self._turn(state)
            move = next(moves)
        if not isinstance(move, End | Fortify):
            self._last = state, move, moves
        return move

    def _turn(self, state: State) -> _Moves:
        while True:
            if sets_due(state.position, state.turn) and not state.position.set_value(state.player):
                state = yield plain_trade(state)  # Its cards are unknown, so nothing is sure.
                continue
            try:
                starts = list(trading_or_holding(starts_from(state, state.order)))
                choice = choices(starts, self._effort, self._weights)[0]
            except RiskError:  # Stacks have outgrown what can be searched.
                state = yield greedy(state)
                continue
            play = choice.search.play_of(choice.sketch)
            state = placed = yield from _opening(state, choice, play)
            for order in play.orders:
                state = yield from _carried_out(state, order, play)
            if state is placed:
                return (yield _ending(choice, play))


_STRONG = Strong()


def strong(state: State) -> Move:
    """Follows the advice of `best_turn` with no goal, at a lower effort."""
    return _STRONG(state)


def _opening(state: State, choice: Choice, play: Play) -> _Moves:
    if choice.start.move_in is not None:
        state = yield MoveIn(choice.start.move_in)
    for _ in range(choice.start.supply.sets):
        state = yield Trade()
    if state.phase == TRADE:
        state = yield Hold()
    for number, (at, armies) in enumerate(play.placed, start=1):
        # Cards may bring more than was sure.
        armies = state.to_place if number == len(play.placed) else armies
        state = yield Place(state.position.setting.names[at], armies)
    return state


def _carried_out(state: State, order: Order, play: Play) -> _Moves:
    """Nothing is done after a kill that forces a trade, since then it is time to ask again."""
    while state.phase == ATTACK and (attack := _next_attack(state, order, play)):
        state = yield attack
    if state.phase == MOVE_IN:
        fewest, most = state.move_in_range()
        state = yield MoveIn(min(max(order.wanted(most + 1), fewest), most))
    return state


def _next_attack(state: State, order: Order, play: Play) -> Attack | None:
    position, (source, target, manner, _, _) = state.position, order
    attackers, defenders = position.armies_at[source], position.armies_at[target]
    spare = attackers - (play.stop_at if manner is WARY else 1)
    holds_source, holds_target = (position.owner_at[at] == state.player for at in (source, target))
    if not holds_source or holds_target or spare < 1:
        return None
    plane, names = plane_of(position.setting.rules_at(target)), position.setting.names
    if manner is SOFTEN and not sparing_plane(plane.cups).roll(attackers, defenders):
        return None
    safe_rolls = (spare - 1) // plane.full_roll.pairs + 1
    rolls = {BLITZ: None, SOFTEN: 1, WARY: safe_rolls}.get(manner, attackers + defenders)
    return Attack(names[source], names[target], rolls)


def _ending(choice: Choice, play: Play) -> Fortify | End:
    outlook = choice.search.outlook
    move, _ = fortified(outlook, outlook.boards([play.until(0)], 1))
    return fortify_of(outlook.field.position, move) or End()


def _follows(state: State, before: State, move: Move) -> bool:
    """Whether `move` can have led to `state`, going by the board."""
    position, result = state.position, None
    if (
        position.setting.map is not before.position.setting.map
        and position.map != before.position.map
    ):
        return False
    if isinstance(move, Attack):
        result = position.armies(move.source), position.armies(move.target)
    try:
        expected = before.after(move, result)
    except RiskError:
        return False
    board = expected.position.owner_at, expected.position.armies_at, expected.turn
    return board == (position.owner_at, position.armies_at, state.turn)
