"""Dominating12's log: its sentences, pasted one to a line, or as a JSON list of messages."""

import re
from collections.abc import Callable
from itertools import pairwise

from ..._core.errors import UnreadableError, located
from ..._core.names import Spellings, clean
from ..schema import parse_json
from .damage import Line, check_lines, without_chat
from .events import (
    Began,
    Dealt,
    Defeated,
    Drew,
    Ended,
    Event,
    Fought,
    Joined,
    Left,
    Logged,
    Missed,
    Moved,
    Paid,
    Placed,
    Round,
    Traded,
    Won,
    players_in,
)
from .logged_game import Site
from .times import without_time

SITE = Site(dealt=3, dealt_to_capital=14, trade_at=5, trade_after_kill=True)
_LONGEST = 400
"""No sentence is longer, and the patterns would be slow on a line that was."""

_PLACE = r"(.+) \(((?:[^()]|\([^()]*\))+)\)"  # Either name may hold brackets of its own.
_TROOPS = r"(\d{1,7}) troops?"
_LOSSES = r"killing (\d{1,7}), losing (\d{1,7})"
_SENTENCES: dict[str, Callable[..., Event | None]] = {
    r"Game (?:created|finished)|.+ (?:received|lost) \d+ (?:rating|tokens?)": lambda: None,
    "Game started": Dealt,
    "(.+) joined the game": Joined,
    "(.+) left the game": Left,
    r"Round (\d{1,7}) started": lambda number: Round(int(number)),
    "(.+) started the turn": Began,
    "(.+) (?:ended the turn|ran out of time)": Ended,
    "(.+) missed the turn": Missed,
    "(.+) received a card": Drew,
    "(.+) was defeated by (.+)": Defeated,
    "(.+) won the game": Won,
    rf"(.+) received {_TROOPS} for (\d{{1,7}}) territor(?:y|ies)": (
        lambda who, armies, held: Paid(who, int(armies), territories=int(held))
    ),
    f"(.+) received {_TROOPS} for holding (.+)": (
        lambda who, armies, continent: Paid(who, int(armies), continent)
    ),
    f"(.+) received {_TROOPS} for turning in cards.*": lambda who, armies: Traded(who, int(armies)),
    f"(.+) received {_TROOPS} on (.+)": (
        lambda who, armies, territory: Placed(territory, who, who, int(armies), is_extra=True)
    ),
    f"{_PLACE} was reinforced by (.+) with {_TROOPS}": (
        lambda territory, owner, who, armies: Placed(territory, owner, who, int(armies))
    ),
    f"{_PLACE} attacked {_PLACE},? (conquering it, )?{_LOSSES}": (
        lambda source, who, target, other, conquers, kills, losses: Fought(
            source=source,
            attacker=who,
            target=target,
            defender=other,
            kills=int(kills),
            losses=int(losses),
            conquers=bool(conquers),
        )
    ),
    f"{_PLACE} occupied (.+) with {_TROOPS}": (
        lambda source, who, target, armies: Moved(source, who, target, who, int(armies) - 1)
    ),
    f"{_PLACE} was fortified from {_PLACE} with {_TROOPS}": (
        lambda target, other, source, who, armies: Moved(
            source, who, target, other, int(armies), is_fortifying=True
        )
    ),
}
_PATTERNS = {re.compile(sentence): event for sentence, event in _SENTENCES.items()}
_SIGNS_OF_A_LOG = re.compile(r" started the turn\b|\bkilling \d+, losing \d")
_VERBS = re.compile(
    r"Game (?:created|started|finished)|Round \d+ started|\b(?:joined|left|won) the game"
    r"|\b(?:started|ended|missed) the turn|\bran out of time|\bwas defeated by|\blost \d+ rating"
    r"|\breceived (?:a card|\d+(?: (?:troops?|rating|tokens?)\b|$))"
    r"|\) (?:attacked|occupied)\b|^(?:attacked|occupied) .*\d|\bwas (?:reinforced|fortified)\b",
    re.IGNORECASE,
)
"""Every sentence has just one of these."""


def is_log(text: str) -> bool:
    return bool(_SIGNS_OF_A_LOG.search(text.replace("\xa0", " ")))


def events_in(text: str) -> list[Logged]:
    """Return the events in the order in which they happened, though the log may be newest first."""
    lines, spellings = [], Spellings()
    for number, written in enumerate(_lines(text), start=1):
        with located(f"line {number}"):
            lines.append(_read(number, written, spellings))
    lines = without_chat([line for line in lines if line.text])
    check_lines(lines, _VERBS)
    log = [Logged(line.number, line.event) for line in lines if line.event is not None]
    return log[::-1] if _is_backwards(log) else log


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


def _read(number: int, written: str, spellings: Spellings) -> Line:
    """Return a line with its event, if it has one. Players are named as they were first spelt."""
    text = clean(written, "A line")
    if len(text) > _LONGEST:
        return Line(number, text, is_sentence=False, event=None)
    text = without_time(text).strip('"')
    for pattern, event_from in _PATTERNS.items():
        if found := pattern.fullmatch(text.removesuffix(".").rstrip()):
            event = event_from(*found.groups())
            if event is not None:
                names = {key: spellings.of(name) for key, name in players_in(event).items()}
                event = event._replace(**names)  # type: ignore[arg-type]
            return Line(number, text, is_sentence=True, event=event)
    return Line(number, text, is_sentence=False, event=None)


def _is_backwards(log: list[Logged]) -> bool:
    """Return whether the newest line is first. A turn's income comes just after its start."""
    pairs = [(type(first.event), type(second.event)) for first, second in pairwise(log)]
    return pairs.count((Paid, Began)) > pairs.count((Began, Paid))
