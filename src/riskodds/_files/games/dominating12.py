"""Dominating12's log: its sentences, pasted one to a line, or as a JSON list of messages."""

import re
from collections.abc import Callable
from itertools import pairwise

from ..._core.errors import UnreadableError, located, quoted
from ..._core.names import Spellings, clean
from ..schema import parse_json
from .events import (
    Began,
    Dealt,
    Drew,
    Event,
    Fought,
    Missed,
    Moved,
    Paid,
    Placed,
    Traded,
    Won,
    holdings_in,
)
from .times import without_time

DEALT = 3
"""The armies that each territory starts with."""
TRADE_AT = 5
"""The hand that is taken to force a trade after a kill."""
_LONGEST = 400
"""No sentence is longer, and the patterns would be slow on a line that was."""

_PLACE = r"(.+) \(((?:[^()]|\([^()]*\))+)\)"  # Either name may hold brackets of its own.
_TROOPS = r"(\d{1,7}) troops?"
_LOSSES = r"killing (\d{1,7}), losing (\d{1,7})"
_SENTENCES: dict[str, Callable[..., Event]] = {
    "Game started": Dealt,
    "(.+) started the turn": Began,
    "(.+) missed the turn": Missed,
    "(.+) received a card": Drew,
    "(.+) won the game": Won,
    rf"(.+) received {_TROOPS} for \d+ territor(?:y|ies)": lambda who, n: Paid(who, int(n)),
    f"(.+) received {_TROOPS} for holding (.+)": lambda who, n, land: Paid(who, int(n), land),
    f"(.+) received {_TROOPS} for turning in cards.*": lambda who, n: Traded(who, int(n)),
    f"(.+) received {_TROOPS} on (.+)": lambda who, n, at: Placed(at, who, int(n), is_extra=True),
    f"{_PLACE} was reinforced by .+ with {_TROOPS}": lambda at, who, n: Placed(at, who, int(n)),
    f"{_PLACE} attacked {_PLACE},? (conquering it, )?{_LOSSES}": (
        lambda source, who, target, other, conquers, kills, losses: Fought(
            source, who, target, other, int(kills), int(losses), bool(conquers)
        )
    ),
    f"{_PLACE} occupied (.+) with {_TROOPS}": (
        lambda source, who, target, n: Moved(source, who, target, who, int(n) - 1)
    ),
    f"{_PLACE} was fortified from {_PLACE} with {_TROOPS}": (
        lambda target, other, source, who, n: Moved(source, who, target, other, int(n))
    ),
}
_PATTERNS = {re.compile(sentence): event for sentence, event in _SENTENCES.items()}
_PLAYERS = ("player", "owner", "attacker", "defender", "receiver")
_MARKS = re.compile(r" started the turn\b|\bkilling \d+, losing \d")
_DEEDS = re.compile(
    r"\) (attacked|occupied|was reinforced|was fortified) | started the turn| won the game"
    r"| received (a card|\d+( troops?\b|$))"
)


def is_log(text: str) -> bool:
    return bool(_MARKS.search(text.replace("\xa0", " ")))


def events_in(text: str) -> list[Event]:
    """In the order in which they happened, though the log may have the newest first."""
    events, players = [], Spellings()
    for number, line in enumerate(_lines(text), start=1):
        with located(f"line {number}"):
            event = _event_in(line)
        if event is not None:
            names = {key: players.of(name) for key, name in _players_in(event)}
            events.append(event._replace(**names))  # type: ignore[arg-type]
    _check_names(events)
    return events[::-1] if _is_backwards(events) else events


def _lines(text: str) -> list[str]:
    if text.lstrip().startswith("{"):  # An object on each line.
        text = f"[{','.join(line.rstrip(', ') for line in text.splitlines() if line.strip())}]"
    if not re.match(r'\s*\[\s*[{"]', text):
        return text.split("\n")
    entries = parse_json(text)
    assert isinstance(entries, list)
    lines = [entry.get("message") if isinstance(entry, dict) else entry for entry in entries]
    if not all(isinstance(line, str) for line in lines):
        raise UnreadableError('Every entry of this log must have a "message", which is text.')
    return list(map(str, lines))


def _event_in(line: str) -> Event | None:
    """None for a line that changes nothing."""
    sentence = without_time(clean(line[:_LONGEST], "A line")).strip('"')
    for pattern, event in _PATTERNS.items():
        if found := pattern.fullmatch(sentence.removesuffix(".")):
            return event(*found.groups())
    if _DEEDS.search(sentence):  # To pass over it would change the game without a word.
        raise UnreadableError("This line cannot be read. Is it cut short, or broken in two?")
    return None


def _check_names(events: list[Event]) -> None:
    """Whatever stands before a sentence, and is not known for a time, would join its first name."""
    # A name in brackets is safe from that. Only the line for extra armies has its owner outside.
    bracketed = (event for event in events if not (isinstance(event, Placed) and event.is_extra))
    known = {owner for event in bracketed for _, owner in holdings_in(event)}
    for name in dict.fromkeys(event.player for event in events if isinstance(event, Began)):
        for player in known if name not in known else ():
            if name.endswith(player):
                extra = quoted(name.removesuffix(player).strip())
                raise UnreadableError(
                    f"A line begins with {extra}, which is not a time that can be read. "
                    "Remove all that stands before each sentence."
                )


def _players_in(event: Event) -> list[tuple[str, str]]:
    return [(key, name) for key, name in event._asdict().items() if key in _PLAYERS]


def _is_backwards(events: list[Event]) -> bool:
    """A turn's income comes just after its start."""
    pairs = [tuple(map(type, pair)) for pair in pairwise(events)]
    return pairs.count((Paid, Began)) > pairs.count((Began, Paid))
