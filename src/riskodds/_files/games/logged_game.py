"""What a log does not say outright: its trades, order of play and first armies."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..._board.territories import is_neutral
from .events import (
    Began,
    Dealt,
    Ended,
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
from .logged_land import first_owners

_LEAST_SET = 4
_NO_OPENING = (
    "The log lacks its opening. The first board is worked back from the battles, with a guess "
    "for land that never fell, and cards drawn before then are not known. Turns count from the "
    "first that it shows."
)


class Site(NamedTuple):
    """The armies that a site deals to a territory and to a capital, and how it trades after a kill.

    The last two are as in a `Game`.
    """

    dealt: int
    dealt_to_capital: int
    trade_at: int
    trade_after_kill: bool


class FirstArmies(NamedTuple):
    """The `armies` on each territory at a log's first line, and those that are `capitals`."""

    armies: dict[str, int]
    capitals: list[str]
    notes: list[str]


def with_trades_in_place(events: Sequence[Event], *, is_simultaneous: bool) -> Iterator[Event]:
    """Yield the events, with each trade where it was really made.

    A log may list a trade long after it was made, or never. Then it shows only as a turn that
    places more than it was paid. A trade that is never listed is worth as much as the one before.
    """
    misplaced = dict(_misplaced(events, is_simultaneous=is_simultaneous))
    waiting: defaultdict[str, deque[int]] = defaultdict(deque)
    for trade in misplaced.values():
        waiting[trade.player].append(trade.armies)
    value = next((event.armies for event in events if isinstance(event, Traded)), _LEAST_SET)
    paid, overspent = set[str](), Counter[str]()
    for index, event in enumerate(events):
        if index in misplaced:
            continue
        match event:
            case Began(player):
                paid.discard(player)
                overspent[player] = 0
            case Paid(player, armies):
                paid.add(player)
                overspent[player] -= armies
            case Traded(player, value):
                overspent[player] -= value
            case Placed(player=player, is_extra=False) if player in paid:
                overspent[player] += event.armies
                while overspent[player] >= (1 if waiting[player] else max(value, _LEAST_SET)):
                    value = waiting[player].popleft() if waiting[player] else max(value, _LEAST_SET)
                    overspent[player] -= value
                    yield Traded(player, value)
        yield event


def _misplaced(events: Sequence[Event], *, is_simultaneous: bool) -> Iterator[tuple[int, Traded]]:
    """Yield the trades that are listed outside their player's turn, each with its index."""
    playing = set[str]()
    for index, event in enumerate(events):
        match event:
            case Began(player):
                playing = {*playing, player} if is_simultaneous else {player}
            case Ended(player):
                playing.discard(player)
            case Won():
                playing.clear()
            case Traded(player) if player not in playing:
                yield index, event


def order_of(events: Sequence[Event]) -> tuple[str, ...]:
    """By their first turns, and then anyone who was out before theirs."""
    movers = [event.player for event in events if isinstance(event, Began | Missed)]
    owners = [owner for event in events for _, owner in holdings_in(event)]
    return tuple(name for name in dict.fromkeys([*movers, *owners]) if not is_neutral(name))


def first_armies(events: Sequence[Event], site: Site, *, has_capitals: bool) -> FirstArmies:
    """Return the armies at the first line. `has_capitals` is whether anything else shows them."""
    needed, fallen = _worked_back(events, site.dealt)
    if not any(isinstance(event, Dealt) for event in events):
        is_as_dealt = set(needed.values()) == {site.dealt}
        return FirstArmies(needed, capitals=[], notes=[] if is_as_dealt else [_NO_OPENING])
    capitals = [name for name in fallen if needed[name] == site.dealt_to_capital]
    standing = [name for name in needed if name not in fallen]
    overdrawn = [name for name in standing if site.dealt < needed[name] <= site.dealt_to_capital]
    # A missing line could leave one player short of armies, but hardly two.
    owners = first_owners(events)
    if has_capitals or capitals or len({owners[name] for name in overdrawn}) > 1:
        capitals += overdrawn
    armies = dict.fromkeys(needed, site.dealt) | dict.fromkeys(capitals, site.dealt_to_capital)
    return FirstArmies(armies, capitals, notes=[])


def _worked_back(events: Sequence[Event], dealt: int) -> tuple[dict[str, int], list[str]]:
    """Return the first armies that the battles need, and the territories that ever fell.

    A conquest kills all that stood there, which gives the count. Other counts are only the least.
    """
    armies = dict.fromkeys(first_owners(events), dealt)
    gained, fallen = Counter[str](), dict[str, None]()
    for event in events:
        for territory, gain in changes_in(event):
            gained[territory] += gain
            if territory not in fallen:  # It must have had at least one all along.
                armies[territory] = max(armies[territory], 1 - gained[territory])
        if isinstance(event, Fought) and event.conquers and event.target not in fallen:
            armies[event.target] = max(1 - gained[event.target], 1)  # It has just one now.
            fallen[event.target] = None
    return armies, list(fallen)
