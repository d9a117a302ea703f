"""Dominating12's log: its sentences, pasted one to a line, or as a JSON list of messages."""

import re
from collections.abc import Callable
from itertools import pairwise

from ..._core.errors import UnreadableError, located
from ..._core.names import Spellings, clean
from ..schema import parse_json
from .events import Began, Dealt, Drew, Event, Fought, Missed, Moved, Paid, Placed, Traded, Won

_DEALT = 3
_LONGEST = 400
"""No sentence is longer, and the patterns would be slow on a line that was."""

_PLACE = r"(.+) \(([^()]+)\)"  # A territory's own name may hold brackets too.
_TROOPS = r"(\d{1,7}) troops?"
_LOSSES = r"killing (\d{1,7}), losing (\d{1,7})"
_SENTENCES: dict[str, Callable[..., Event]] = {
    "Game started": lambda: Dealt(_DEALT),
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
_DEEDS = re.compile(r"\) (attacked|occupied|was reinforced|was fortified) ")

_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_DATE = (
    rf"(?:[A-Z][a-z]{{2,8}}, )?(?:\d{{1,4}}[-/.]\d\d?[-/.]\d{{1,4}}|Today|Yesterday"
    rf"|(?:{_MONTH} {_DAY}|{_DAY} {_MONTH})(?:,? \d{{4}})?)"
)
_CLOCK = r"\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AaPp][Mm])?(?:Z| UTC| GMT|[-+]\d\d:?\d\d)?"
_AGO = r"(?:\d+|an?|a few) [a-z]+ ago"
_TIME = rf"[\[(]?(?:{_DATE}(?:(?:T|,? | at | - ){_CLOCK})?|{_CLOCK}(?:,? {_DATE})?|{_AGO})[\])]?"
_TIME_BESIDE = re.compile(rf"^{_TIME}[-\u2013\u2014:|,; ]+|[-\u2013\u2014|,; ]+{_TIME}$")


def is_log(text: str) -> bool:
    return bool(_MARKS.search(text.replace("\xa0", " ")))


def events_in(text: str) -> list[Event]:
    """In the order in which they happened, though the log may have the newest first."""
    events, players = [], Spellings()
    for number, line in enumerate(_lines(text), start=1):
        with located(f"line {number}"):
            event = _event_in(line)
        if event:
            names = {key: players.of(name) for key, name in _players_in(event)}
            events.append(event._replace(**names))  # type: ignore[arg-type]
    return events[::-1] if _is_backwards(events) else events


def _lines(text: str) -> list[str]:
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
    sentence = _TIME_BESIDE.sub("", clean(line[:_LONGEST], "A line")).strip('"')
    for pattern, event in _PATTERNS.items():
        if found := pattern.fullmatch(sentence.removesuffix(".")):
            return event(*found.groups())
    if _DEEDS.search(sentence):  # To pass over it would change the game without a word.
        raise UnreadableError("This move cannot be read. Is the line cut short, or broken in two?")
    return None


def _players_in(event: Event) -> list[tuple[str, str]]:
    return [(key, name) for key, name in event._asdict().items() if key in _PLAYERS]


def _is_backwards(events: list[Event]) -> bool:
    """A turn's income comes just after its start."""
    pairs = [tuple(map(type, pair)) for pair in pairwise(events)]
    return pairs.count((Paid, Began)) > pairs.count((Began, Paid))
