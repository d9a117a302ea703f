"""The turns of a log: each started once, none pasted twice, and whether they overlap."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from ..._core.errors import UnreadableError
from .events import (
    Began,
    Dealt,
    Drew,
    Ended,
    Event,
    Fought,
    Logged,
    Missed,
    Paid,
    Round,
    Won,
    actor_in,
    is_same,
)


def check_told_once(log: Sequence[Logged]) -> None:
    """Raise an `UnreadableError` at the first line that tells of something for a second time."""
    repeats = [
        *_second_games(log),
        *_repeated_turns(log),
        *_repeated_endings(log),
        *_repeated_conquests(log),
    ]
    if repeats:
        _, line, cause = min(repeats)
        raise UnreadableError(cause, place=(f"line {line}",))


_Repeat = tuple[int, int, str]
"""An event's index, the line to blame, and the cause."""
_PASTED_TWICE = "Was part of the log pasted twice? Remove the repeated lines."


def _second_games(log: Sequence[Logged]) -> Iterator[_Repeat]:
    """Yield the places at which the game, or its count of rounds, starts again."""
    has_begun, last_round, won_at = False, 0, None
    for index, (line, event) in enumerate(log):
        match event:
            case Dealt() if has_begun:
                cause = "The game starts again here. Was the log pasted twice? Keep one game, once."
                yield index, line, cause
            case Round(number):
                if number <= last_round:
                    yield index, line, f"Round {number} follows round {last_round}. {_PASTED_TWICE}"
                last_round = number
            case Won():
                won_at = line
            case Began():
                has_begun = True
                if won_at:
                    cause = (
                        f"This line names a winner, but a turn starts after it, at line {line}. "
                        "Remove any chat, and any lines that were pasted twice."
                    )
                    yield index, won_at, cause


def _repeated_turns(log: Sequence[Logged]) -> Iterator[_Repeat]:
    """Yield the turns that come too soon, and that copy their player's last turn."""
    has_rounds = any(isinstance(event, Round) for _, event in log)
    began_at: dict[str, int] = {}
    for index, (line, event) in enumerate(log):
        if isinstance(event, Round | Missed):
            began_at.clear()
        elif isinstance(event, Began):
            earlier = began_at.get(event.player)
            if earlier is not None and _is_a_copy(log, earlier, index):
                yield index, line, f"This repeats line {log[earlier].line}. {_PASTED_TWICE}"
            if not has_rounds:  # Then only the very next turn is known to be too soon.
                began_at.clear()
            began_at[event.player] = index


def _is_a_copy(log: Sequence[Logged], earlier: int, later: int) -> bool:
    """Return whether two turns agree for as long as both last, in more than their income."""

    def turn_from(start: int) -> Iterator[Event]:
        events = (log[index].event for index in range(start + 1, len(log)))
        return takewhile(lambda event: not isinstance(event, Began | Round), events)

    pairs = list(zip(turn_from(earlier), turn_from(later), strict=False))
    has_deeds = any(not isinstance(event, Paid) for event, _ in pairs)
    return has_deeds and all(is_same(*pair) for pair in pairs)


def _repeated_endings(log: Sequence[Logged]) -> Iterator[_Repeat]:
    """Yield each end of a turn, or card drawn, that comes again before its player has started."""
    seen_at: dict[tuple[type, str], int] = {}
    for index, (line, event) in enumerate(log):
        match event:
            case Began(player) | Paid(player, continent=None):
                seen_at.pop((Ended, player), None)
                seen_at.pop((Drew, player), None)
            case Ended(player) | Drew(player):
                if earlier := seen_at.get((type(event), player)):
                    yield index, line, f"This repeats line {earlier}. {_PASTED_TWICE}"
                seen_at[type(event), player] = line


def _repeated_conquests(log: Sequence[Logged]) -> Iterator[_Repeat]:
    """Yield each conquest that is just the same as the last conquest of that territory."""
    last_conquest: dict[str, Logged] = {}
    for index, (line, event) in enumerate(log):
        if isinstance(event, Fought) and event.conquers:
            earlier = last_conquest.get(event.target)
            if earlier and is_same(earlier.event, event):
                yield index, line, f"This repeats line {earlier.line}. {_PASTED_TWICE}"
            last_conquest[event.target] = Logged(line, event)


def each_started_once(events: Sequence[Event]) -> Iterator[Event]:
    """Yield the events, with one start and one income for each turn.

    A log may start a turn again before it has ended, and it may lack the line that starts one.
    """
    latest: str | None = None
    payments: dict[str, set[str | None]] = {}  # What each open turn has been paid for.
    is_well_marked = {Round, Ended} <= set(map(type, events))

    def is_in_turn(player: str) -> bool:
        # Without such marks, a turn is over as soon as another starts.
        return player in payments and (is_well_marked or player == latest)

    for event in events:
        match event:
            case Began(player):
                if is_in_turn(player):
                    continue
                latest, payments[player] = player, set()
            case Paid(player, continent=continent):
                is_paid = continent in payments.get(player, ())
                if is_paid and is_in_turn(player):
                    continue
                if continent is None and (is_paid or player not in payments):
                    latest, payments[player] = player, set()
                    yield Began(player)
                payments.get(player, set()).add(continent)
            case Ended(player):
                payments.pop(player, None)
            case Round():
                payments.clear()
            case Missed():
                latest = None
        yield event


def has_simultaneous_turns(events: Sequence[Event]) -> bool:
    """Return whether anyone goes on with a turn after another player has started theirs."""
    latest, playing = None, set[str]()
    for event in events:
        actor = actor_in(event)
        if actor in playing and actor != latest:
            return True
        match event:
            case Began(player):
                latest = player
                playing.add(player)
            case Ended(player):
                playing.discard(player)
            case Round():
                playing.clear()
    return False


def stops_in_mid_turn(events: Sequence[Event]) -> bool:
    """Return whether the log marks the ends of turns, but not the end of its last."""
    marks = [event for event in events if isinstance(event, Began | Ended | Won)]
    if not isinstance(marks[-1], Began):
        return False
    return any(isinstance(mark, Ended) for mark in marks) or len(marks) == 1


def doubled_turns(events: Sequence[Event]) -> list[str]:
    """Return a note on the first player to move twice running, when nobody has missed a turn."""
    player, number = None, 0
    for event in events:
        if isinstance(event, Began):
            if event.player == player:
                return [f"{player} takes turns {number} and {number + 1}. Are lines missing?"]
            player, number = event.player, number + 1
        elif isinstance(event, Missed):
            player = None
    return []
