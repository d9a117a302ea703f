"""The next move of an advised turn, which the page offers as one button."""

from typing import TypedDict

from ..._advice.turn import Turn
from ..._board.cards import best_known_set
from ..._core.names import plural
from ..._core.places import place
from ..._game.moves import Attack, Fortify, Hold, Move, MoveIn, Place, Trade, move_data
from ..._game.phases import PLACE, TRADE
from ..._game.reinforcements import ready_to_place
from ..._game.state import State
from ..._report.words import capitalised, placing
from .battle import EndingGroup, endings_of
from .shapes import MoveData


class AdvisedBattle(TypedDict):
    source: str
    target: str
    groups: list[EndingGroup]
    move_in: dict[int, int]
    """How many to move in, by the attackers left."""


class NextMove(TypedDict):
    label: str
    moves: list[MoveData]
    """There are none if the advice is to trade, and only the player can say with which cards."""
    battle: AdvisedBattle | None


def next_move(turn: Turn, state: State, typed_armies: int | None) -> NextMove:
    """Return the turn's next move from `state`. All its trading and placing count as one."""
    sets_in_typed_armies = 0
    if typed_armies is not None:
        state = ready_to_place(state, typed_armies)
        sets_in_typed_armies = turn.sets
    move = turn.next_move(state)
    if _needs_its_cards_named(state, move):
        return NextMove(label="Trade a set", moves=[], battle=None)
    battle = None
    match move:
        case Trade() | Hold() | Place():
            return _trading_and_placing(turn, state, sets_in_typed_armies)
        case Attack(source, target):
            order = turn.orders[turn.follower.next_order(state) or 0]
            label = f"{'Soften' if order.spare else 'Attack'} {place(target)} from {place(source)}"
            groups = endings_of(state.position, order)
            move_in = dict(order.move_in)
            battle = AdvisedBattle(source=source, target=target, groups=groups, move_in=move_in)
        case MoveIn(armies):
            label = f"Move {armies} in"
        case Fortify(source, target, armies):
            label = f"Fortify {place(target)} with {armies} from {place(source)}"
        case _:
            label = "End the turn"
    return NextMove(label=label, moves=[move_data(move)], battle=battle)


def _trading_and_placing(turn: Turn, state: State, sets: int) -> NextMove:
    """Return the moves up to the first attack, after so many `sets` that need no move."""
    moves: list[Move] = []
    while state.phase in (TRADE, PLACE):
        move = turn.next_move(state)
        if _needs_its_cards_named(state, move):
            break
        moves.append(move)
        state = state.after(move)
    sets += sum(isinstance(move, Trade) for move in moves)
    placed = {move.territory: move.armies for move in moves if isinstance(move, Place)}
    deeds = []
    if sets:
        deeds.append("trade a set" if sets == 1 else f"trade {plural(sets, 'set')}")
    if placed:
        deeds.append(placing(placed))
    label = capitalised(", and ".join(deeds) or "keep the cards")
    return NextMove(label=label, moves=[move_data(move) for move in moves], battle=None)


def _needs_its_cards_named(state: State, move: Move) -> bool:
    """Return whether the move is a trade that would guess at which known cards are left."""
    is_partly_known = not isinstance(state.hand, int)
    has_known_set = best_known_set(state.hand, state.position.game) is not None
    return isinstance(move, Trade) and is_partly_known and not has_known_set
