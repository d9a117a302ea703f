"""What copying does to a log: chat among its lines, and lines that are broken or run together.

To pass over a damaged line would change the game without a word, so each is refused by number.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from ..._core.errors import UnreadableError, quoted
from .events import Began, Event, Fought, Joined, Missed, Placed, holdings_in, players_in

_BROKEN = "This line cannot be read. Is it cut short, or broken in two? Give each sentence a line."
_JOINED = "This line holds more than one sentence. Give each sentence a line."
_SPEAKER = re.compile(r"<(.{1,60}?)>|\[(.{1,60}?)\]|(.{1,60}?)(?: says| said| wrote)?:")
_ASIDE = re.compile(r" [(\[][^()\[\]]*[)\]]$")
"""What may follow a speaker's name, as in "Bo (to the team): well done"."""


class Line(NamedTuple):
    """A line's `text`, without its time. One of the site's sentences may still have no `event`."""

    number: int
    text: str
    is_sentence: bool
    event: Event | None


_Fault = tuple[int, str]
"""A line's number, and what is wrong with it."""


def without_chat(lines: Sequence[Line]) -> list[Line]:
    """Return the lines but for those that a player says, such as "Bo: I guess Ann won the game"."""
    players = _seated(lines)

    def is_chat(line: Line) -> bool:
        found = _SPEAKER.match(line.text)
        if not found:
            return False
        speaker = next(filter(None, found.groups()))
        return speaker in players or _ASIDE.sub("", speaker) in players

    return [line for line in lines if not is_chat(line)]


def check_lines(lines: Sequence[Line], verbs: re.Pattern[str]) -> None:
    """Raise an `UnreadableError` for a damaged line. A whole sentence has one of the `verbs`."""
    broken = [
        *_miscounted(lines, verbs),
        *_broken_in_a_verb(lines, verbs),
        *_unfinished(lines),
        *_broken_in_a_name(lines),
    ]
    # A broken line can make a strange name, and words before every line make them all seem broken.
    starters = {line.event.player for line in lines if isinstance(line.event, Began)}
    if len(starters) > 1 and starters.isdisjoint(_owners(lines)):
        faults = [*_strangers(lines), *sorted(broken)]
    else:
        faults = [*sorted(broken), *_strangers(lines)]
    if faults:
        number, cause = faults[0]
        raise UnreadableError(cause, place=(f"line {number}",))


def _miscounted(lines: Sequence[Line], verbs: re.Pattern[str]) -> Iterator[_Fault]:
    """Yield the lines with several sentences, or with only part of one."""
    for line in lines:
        found = len(verbs.findall(line.text))
        if found > 1:
            yield line.number, _JOINED
        elif found and not line.is_sentence:
            yield line.number, _BROKEN


def _broken_in_a_verb(lines: Sequence[Line], verbs: re.Pattern[str]) -> Iterator[_Fault]:
    """Yield the start of any lines that mean nothing apart, but have a verb when put together."""
    for is_sentence, run in groupby(lines, key=lambda line: line.is_sentence):
        if is_sentence:
            continue
        pieces = list(run)
        for index, piece in enumerate(pieces):
            texts = [line.text for line in pieces[index : index + 2]]
            if verbs.search(" ".join(texts)) or verbs.search("".join(texts)):
                yield piece.number, _BROKEN


def _unfinished(lines: Sequence[Line]) -> Iterator[_Fault]:
    """Yield the sentences that lack their full stop, and seem to go on, in a log that has stops."""
    sentences = [line for line in lines if line.is_sentence]
    if 2 * sum(line.text.endswith(".") for line in sentences) <= len(sentences):
        return
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        is_extra = isinstance(line.event, Placed) and line.event.is_extra  # These have no stop.
        if line.event is None or line.text.endswith(".") or is_extra:
            continue
        if following is None:
            may_go_on = isinstance(line.event, Fought)  # "losing 1" may have been "losing 12."
        else:
            may_go_on = not following.is_sentence and following.text.endswith(".")
        if may_go_on:
            yield line.number, _BROKEN


def _broken_in_a_name(lines: Sequence[Line]) -> Iterator[_Fault]:
    """Yield the lines that end in the middle of a name that the log has whole somewhere else."""
    names = _seated(lines) | _territories(lines)
    for first, second in pairwise(lines):
        if first.is_sentence == second.is_sentence:
            continue
        for whole in (f"{first.text} {second.text}", first.text + second.text):
            if second.is_sentence:
                piece = first.text
                is_split = any(whole.startswith(name) for name in names if len(name) > len(piece))
            else:
                piece = second.text
                is_split = any(whole.endswith(name) for name in names if len(name) > len(piece))
            if is_split:
                yield first.number, _BROKEN


def _strangers(lines: Sequence[Line]) -> Iterator[_Fault]:
    """Yield the lines whose first name is no name of this game, as other words have joined it."""
    owners, seated, territories = _owners(lines), _seated(lines), _territories(lines)
    starts_first = sorted(lines, key=lambda line: not isinstance(line.event, Began))
    for number, _, _, event in starts_first:
        if event is None:
            continue
        for name in players_in(event).values():
            if name in owners:
                continue
            if extra := _words_before(name, owners):
                yield number, _begins_with(extra)
            elif name not in seated:
                yield number, f"Nobody called {quoted(name)} is in this game. Remove any chat."
        for territory, _ in holdings_in(event):
            speaker, colon, rest = territory.partition(": ")
            if colon and rest in territories:
                yield number, _begins_with(f"{speaker}:")


def _words_before(name: str, players: set[str]) -> str | None:
    """Return what stands before a player's name at the end of `name`, if one does end it."""
    for player in sorted(players, key=len, reverse=True):
        extra = name.removesuffix(player)
        if extra != name and not extra[-1].isalpha():  # "JoAnn" is a name of its own.
            return extra.strip()
    return None


def _begins_with(extra: str) -> str:
    return (
        f"A line begins with {quoted(extra)}, which is not a time that can be read. "
        "Remove any chat, and all that stands before each sentence."
    )


def _holdings(lines: Sequence[Line]) -> list[tuple[str, str]]:
    return [pair for line in lines if line.event is not None for pair in holdings_in(line.event)]


def _owners(lines: Sequence[Line]) -> set[str]:
    """Return the players who are named in brackets, where nothing can have joined their names."""
    return {owner for _, owner in _holdings(lines)}


def _territories(lines: Sequence[Line]) -> set[str]:
    return {territory for territory, _ in _holdings(lines)}


def _seated(lines: Sequence[Line]) -> set[str]:
    """Return everyone who holds land, joins the game, or has a turn."""
    events = (line.event for line in lines)
    seated = {event.player for event in events if isinstance(event, Joined | Began | Missed)}
    return seated | _owners(lines)
