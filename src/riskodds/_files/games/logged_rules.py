"""The rules of a logged game, read from what its players did: their sets, and their fortifying."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from ..._board.cards import next_values
from ..._board.game import USUAL, Game
from ..._core import limits
from .events import Began, Drew, Event, Moved, Traded
from .logged_game import Site
from .logged_map import LoggedMap

_FIXED_VALUES = {4, 6, 8, 10}
_LONGEST_SERIES = 200
_MOVES_THAT_SHOW_A_RULE = 10
"""Where armies may go any distance, about half of the moves go further than next door."""


def game_of(events: Sequence[Event], site: Site, logged_map: LoggedMap) -> Game:
    """Return the simplest rules that allow all that the log shows.

    So a turn that is advised under them could have been played in the real game.
    """
    return replace(
        _with_sets_of(events),
        trade_at=site.trade_at,
        trade_after_kill=site.trade_after_kill,
        fortify=_fortifying_rule(events, logged_map),
        fortify_moves=min(_most_fortifying_moves(events), limits.FORTIFY_MOVES),
    )


def _with_sets_of(events: Sequence[Event]) -> Game:
    """Return a game with the simplest rule for sets that gives the values that the log lists."""
    values = [event.armies for event in events if isinstance(event, Traded) and event.armies]
    if not values:
        has_cards = any(isinstance(event, Drew) for event in events)
        return Game(sets="progressive" if has_cards else "none")
    series = next_values(USUAL, _LONGEST_SERIES)
    if values == sorted({*values}) and {*values} <= {*series}:
        return Game(sets="progressive", sets_traded=series.index(values[0]))
    if values != sorted(values) and {*values} <= _FIXED_VALUES:
        return Game(sets="fixed")
    rising = values[: values.index(max(values)) + 1]
    return Game(sets=rising[: limits.SETS_TRADED])


def _fortifying_rule(events: Sequence[Event], logged_map: LoggedMap) -> str:
    """Return "adjacent" if the log has many fortifying moves and all go next door."""
    moves = [event for event in events if isinstance(event, Moved) and event.is_fortifying]
    board, names = logged_map.board, logged_map.names
    go_next_door = all(
        names[move.target] in board.territory(names[move.source]).borders for move in moves
    )
    return "adjacent" if go_next_door and len(moves) >= _MOVES_THAT_SHOW_A_RULE else "connected"


def _most_fortifying_moves(events: Sequence[Event]) -> int:
    """Return the most fortifying moves that anyone made in one turn, and at least 1."""
    most = 1
    made_this_turn = Counter[str]()
    for event in events:
        if isinstance(event, Began):
            made_this_turn[event.player] = 0
        elif isinstance(event, Moved) and event.is_fortifying:
            made_this_turn[event.owner] += 1
            most = max(most, made_this_turn[event.owner])
    return most
