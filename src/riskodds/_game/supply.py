"""The armies that a player can count on in a turn, before any dice are thrown.

Searches plan with these, so they follow the same rules as the referee.
"""

from functools import lru_cache
from typing import NamedTuple

from .._board.cards import Trades, sets_owed, sure_trades
from .._board.hands import joined
from .._board.position import Position, after_sets, with_hand
from .moves import Hold, Move, Trade
from .phases import MOVE_IN, OVER, TRADE, beginning, forces_trade, placing, sets_due
from .state import State


class Supply(NamedTuple):
    """So many `armies` to place, once so many `sets` are traded, which leaves this `position`.

    `income` is the part that is not from those sets, if the turn is at its start and no figure was
    given in its place.
    """

    position: Position
    sets: int
    armies: int
    income: int | None = None


def supply_of(state: State, reinforce: int | None = None) -> Supply:
    """What is left to place, and every set that the player is sure of and may trade now.

    `reinforce` replaces that figure. It is taken to include as many of the sets as it has room
    for, and any that must be traded, so that no set is counted again after a kill.
    """
    hand, game = state.hand, state.position.game
    due = sets_due(state.position, state.turn)
    if state.phase == TRADE and not state.turn.conquered:
        trades = sure_trades(hand, game)
    elif state.phase == TRADE:
        trades = sure_trades(hand, game, due)
    else:
        trades = Trades()
    if reinforce is not None:
        while trades.sets > due and state.to_place + trades.armies > reinforce:
            trades = sure_trades(hand, game, trades.sets - 1)
    position, player = after_sets(state.position, state.player, trades.sets), state.player
    own = state.to_place + trades.armies
    armies = own if reinforce is None else reinforce
    is_start = armies == own and state.turn == beginning(state.position, player)
    return Supply(position, trades.sets, armies, state.to_place if is_start else None)


def supplied(state: State, reinforce: int | None = None) -> State:
    """The state once that supply's sets are traded, with its armies ready to place."""
    if state.phase in (MOVE_IN, OVER):
        return state
    supply, player = supply_of(state, reinforce), state.player
    turn = placing(player, supply.armies, conquered=state.turn.conquered)
    return State(supply.position, state.order, turn)


def plain_trade(state: State) -> Move:
    """The best set if the player is sure of one; else any, if they must trade; else hold."""
    if state.position.set_value(state.player):
        return Trade()
    return state.legal_moves()[0] if sets_due(state.position, state.turn) else Hold()


def supplies_of(state: State) -> list[Supply]:
    """A supply for each number of sets that the player may choose to trade, the most first."""
    supplies = [supply_of(state)]
    while supplies[-1].sets > sets_due(state.position, state.turn):
        trades = sure_trades(state.hand, state.position.game, supplies[-1].sets - 1)
        position = after_sets(state.position, state.player, trades.sets)
        armies = state.to_place + trades.armies
        supplies.append(Supply(position, trades.sets, armies, supplies[0].income))
    return supplies


@lru_cache(maxsize=512)
def spoils_of(position: Position, player: str, victim: str) -> Supply:
    """The least that eliminating `victim` brings at once. Only the position's cards change."""
    hand = joined(position.cards(player), position.cards(victim))
    position = with_hand(with_hand(position, victim, 0), player, hand)
    if not forces_trade(hand, position.game):
        return Supply(position, 0, 0)
    trades = sure_trades(hand, position.game, sets_owed(hand, position.game, after_kill=True))
    return Supply(after_sets(position, player, trades.sets), *trades)
