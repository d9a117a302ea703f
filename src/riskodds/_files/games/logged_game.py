"""What a log does not say outright: its trades, rules, order of play and first armies."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence

from ..._board.cards import next_values
from ..._board.game import USUAL, Game
from ..._board.position import is_neutral
from ..._core import limits
from .events import (
    Began,
    Dealt,
    Drew,
    Event,
    Fought,
    Missed,
    Paid,
    Placed,
    Traded,
    Won,
    changes_in,
    holdings_in,
)
from .logged_map import first_owners

_FIXED_VALUES = {4, 6, 8, 10}
_LEAST_SET = min(_FIXED_VALUES)
_LONGEST_SERIES = 200
_NO_OPENING = (
    "The log lacks its opening. The first board is worked back from the battles, with a guess "
    "for land that never fell, and cards drawn before then are not known."
)


def with_trades_in_place(events: Sequence[Event]) -> Iterator[Event]:
    """A log may list a trade long after it was made, or never. Then it shows only as a turn that
    places more than it was paid. One that is never listed is worth as much as the one before."""
    misplaced = dict(_misplaced(events))
    waiting: defaultdict[str, deque[int]] = defaultdict(deque)
    for trade in misplaced.values():
        waiting[trade.player].append(trade.armies)
    value = next((event.armies for event in events if isinstance(event, Traded)), _LEAST_SET)
    player, is_paid, overspent = "", False, 0
    for index, event in enumerate(events):
        if index in misplaced:
            continue
        match event:
            case Began():
                player, is_paid, overspent = event.player, False, 0
            case Paid():
                is_paid, overspent = True, overspent - event.armies
            case Traded():
                value, overspent = event.armies, overspent - event.armies
            case Placed(is_extra=False):
                overspent += event.armies
        while is_paid and overspent >= (1 if waiting[player] else max(value, _LEAST_SET)):
            value = waiting[player].popleft() if waiting[player] else max(value, _LEAST_SET)
            overspent -= value
            yield Traded(player, value)
        yield event


def _misplaced(events: Sequence[Event]) -> Iterator[tuple[int, Traded]]:
    """The trades that are listed outside their player's turn, each with its index."""
    player = None
    for index, event in enumerate(events):
        if isinstance(event, Began | Won):
            player = event.player if isinstance(event, Began) else None
        elif isinstance(event, Traded) and event.player != player:
            yield index, event


def game_of(events: Sequence[Event], trade_at: int) -> Game:
    """The simplest rule for sets that gives the values that the log lists."""
    values = [event.armies for event in events if isinstance(event, Traded) and event.armies]
    if not values:
        has_cards = any(isinstance(event, Drew) for event in events)
        return Game(sets="progressive" if has_cards else "none", trade_at=trade_at)
    series = next_values(USUAL, _LONGEST_SERIES)
    if values == sorted({*values}) and {*values} <= {*series}:
        return Game(sets="progressive", sets_traded=series.index(values[0]), trade_at=trade_at)
    if values != sorted(values) and {*values} <= _FIXED_VALUES:
        return Game(sets="fixed", trade_at=trade_at)
    rising = values[: values.index(max(values)) + 1]
    return Game(sets=rising[: limits.SETS_TRADED], trade_at=trade_at)


def order_of(events: Sequence[Event]) -> tuple[str, ...]:
    """By their first turns, and then anyone who was out before theirs."""
    movers = [event.player for event in events if isinstance(event, Began | Missed)]
    owners = [owner for event in events for _, owner in holdings_in(event)]
    return tuple(name for name in dict.fromkeys([*movers, *owners]) if not is_neutral(name))


def first_armies(events: Sequence[Event], dealt: int) -> tuple[dict[str, int], list[str]]:
    """The armies on each territory at the first line, and a note if they had to be worked out.

    A conquest kills all that stood there, which gives the count. Other counts can only be guessed.
    """
    armies = dict.fromkeys(first_owners(events), dealt)
    if any(isinstance(event, Dealt) for event in events):
        return armies, []
    gained, unsettled = Counter[str](), set(armies)
    for event in events:
        for territory, gain in changes_in(event):
            gained[territory] += gain
            if territory in unsettled:  # It must have had at least one all along.
                armies[territory] = max(armies[territory], 1 - gained[territory])
        if isinstance(event, Fought) and event.conquers and event.target in unsettled:
            armies[event.target] = max(1 - gained[event.target], 1)  # It has just one now.
            unsettled.remove(event.target)
    return armies, [_NO_OPENING] if set(armies.values()) != {dealt} else []


def doubled_turns(events: Sequence[Event]) -> list[str]:
    """A note on the first player to move twice running, when nobody has missed a turn."""
    player, number = None, 0
    for event in events:
        if isinstance(event, Began) and event.player == player:
            return [f"{player} takes turns {number} and {number + 1}. Were lines pasted twice?"]
        if isinstance(event, Began | Missed):
            player, number = event.player, number + isinstance(event, Began)
    return []
