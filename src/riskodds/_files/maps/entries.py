"""What every map format comes down to: entries that refer to each other by key."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ..._board.map import Continent, Map, Territory, components
from ..._core.counts import count, parse_count
from ..._core.errors import UnreadableError, quoted, warn
from ..._core.names import listing
from .sections import CUT_SHORT

Borders = Mapping[str, Sequence[str]]
"""The keys of each entry's neighbours, by its own key."""

_FARTHEST = 10**6


class Entry(NamedTuple):
    """A territory as its file gives it. Other lines refer to it by `key`."""

    line: int
    key: str
    name: str
    continent: str
    point: tuple[int, int] | None


def by_key(entries: Iterable[Entry]) -> dict[str, Entry]:
    found: dict[str, Entry] = {}
    for entry in entries:
        if (first := found.setdefault(entry.key, entry)) is not entry:
            raise UnreadableError(
                f"line {entry.line}: The territory {quoted(entry.name)} is listed twice, or shares "
                f"its number: see line {first.line}."
            )
    return found


def joined(entries: Mapping[str, Entry], borders: Borders, continents: Iterable[Continent]) -> Map:
    """Return the map, with every key replaced by its name."""
    territories = []
    for key, entry in entries.items():
        names = (entries[other].name for other in dict.fromkeys(borders[key]) if other != key)
        territories.append(Territory(entry.name, entry.continent, tuple(names), entry.point))
    return Map(tuple(territories), tuple(continents))


def unanswered(key: str, borders: Borders) -> list[str]:
    """Return the entries that border this one, though it does not border them."""
    own = {key, *borders[key]}
    return [other for other, theirs in borders.items() if other not in own and key in theirs]


def check_ending(line: int, last: str, entries: Mapping[str, Entry], borders: Borders) -> None:
    """Warn if the line that a file breaks off in seems to have lost some of its borders."""
    links = {(a, b) for a, theirs in borders.items() for b in theirs if last not in (a, b)}
    lost = [entries[key].name for key in unanswered(last, borders)]
    if lost and all((b, a) in links for a, b in links):
        warn(
            f"line {line}: {entries[last].name} has no border back to {listing(lost)}, though "
            f"the map's other borders go both ways.{CUT_SHORT}"
        )


def connected(board: Map) -> Map:
    """Return the map, with a warning if it is in pieces."""
    largest, *rest = components(board)
    if rest:
        apart = listing((name for piece in rest for name in piece), most=5)
        warn(f"This map is not connected: no borders lead from {largest[0]} to {apart}.")
    return board


def numbered(named: Sequence[tuple[str, str]]) -> list[str]:
    """Return the names of some (key, name) pairs, with its key added to any that repeats."""
    times = Counter(name.casefold() for _, name in named)
    return [f"{name} ({key})" if times[name.casefold()] > 1 else name for key, name in named]


def is_number(text: str) -> bool:
    """Return whether the text is meant as a number.

    `number` says what is wrong with the likes of 1.5.
    """
    return bool(re.fullmatch(r"[-+\u2212]?\d[\d.,_']*", text))


def number(text: str, what: str) -> int:
    return count(parse_count(text, what), what, least=-_FARTHEST, most=_FARTHEST)


def point(x: str, y: str) -> tuple[int, int] | None:
    return (number(x, "X"), number(y, "Y")) if x or y else None
