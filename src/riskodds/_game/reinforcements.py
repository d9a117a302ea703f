"""The armies that a player can count on in a turn, before any dice are thrown.

Searches plan with these, so they follow the same rules as the referee.
"""

from functools import lru_cache
from typing import NamedTuple

from .._board.cards import Trades, sets_owed, sure_trades
from .._board.position import Position
from .._board.transitions import after_sets, after_taking_cards
from .moves import Hold, Move, Trade
from .phases import (
    FORTIFY,
    MOVE_IN,
    OVER,
    TRADE,
    beginning,
    forces_trade,
    placing,
    sets_due,
    trades_freely,
)
from .state import State


class Reinforcements(NamedTuple):
    """So many `armies` to place, once so many `sets` are traded, which leaves this `position`.

    `income` is the part that is not from those sets, if the turn is at its start and no figure was
    given in its place.
    """

    position: Position
    sets: int
    armies: int
    income: int | None = None


def reinforcements_of(state: State, figure: int | None = None) -> Reinforcements:
    """Return what is left to place, with every set that the player is sure of and may trade now.

    A `figure` replaces those armies. It is taken to include as many of the sets as it has room for,
    and any that must be traded, so that no set is counted again after a kill.
    """
    choices = reinforcement_choices(state)
    if figure is None:
        return choices[0]
    fitting = next((choice for choice in choices if choice.armies <= figure), choices[-1])
    return fitting if fitting.armies == figure else fitting._replace(armies=figure, income=None)


def reinforcement_choices(state: State) -> list[Reinforcements]:
    """Return the reinforcements for each number of sets that may be traded, the most first."""
    position, player = state.position, state.player
    is_at_start = state.turn == beginning(position, player)
    return [
        Reinforcements(
            position=after_sets(position, player, trades.sets),
            sets=trades.sets,
            armies=state.to_place + trades.armies,
            income=state.to_place if is_at_start else None,
        )
        for trades in _possible_trades(state)
    ]


@lru_cache(maxsize=512)
def reinforcements_from_kill(position: Position, player: str, victim: str) -> Reinforcements:
    """Return the least that killing `victim` brings at once. Only the position's cards change."""
    position = after_taking_cards(position, player, victim)
    hand, game = position.cards(player), position.game
    if game.trade_after_kill:
        trades = sure_trades(hand, game)
    elif forces_trade(hand, game):
        trades = sure_trades(hand, game, sets_owed(hand, game, after_kill=True))
    else:
        return Reinforcements(position, sets=0, armies=0)
    return Reinforcements(after_sets(position, player, trades.sets), trades.sets, trades.armies)


def ready_to_place(state: State, figure: int | None = None) -> State:
    """Return the state once the sets of `reinforcements_of` are traded, ready to place."""
    if state.phase in (MOVE_IN, FORTIFY, OVER):
        return state
    reinforcements = reinforcements_of(state, figure)
    turn = placing(state.player, reinforcements.armies, conquered=state.turn.conquered)
    return State(reinforcements.position, state.order, turn)


def plain_trade(state: State) -> Move:
    """Return the best set if the player is sure of one, any set if one is due, or else to hold."""
    if state.position.set_value(state.player):
        return Trade()
    return state.legal_moves()[0] if sets_due(state.position, state.turn) else Hold()


def _possible_trades(state: State) -> list[Trades]:
    """Return each number of sure sets that the player may trade now, the most first."""
    if state.phase != TRADE:
        return [Trades()]
    hand, game = state.hand, state.position.game
    due = sets_due(state.position, state.turn)
    is_free = trades_freely(game, conquered=state.turn.conquered)
    most = sure_trades(hand, game, None if is_free else due).sets
    return [sure_trades(hand, game, sets) for sets in range(most, min(due, most) - 1, -1)]
