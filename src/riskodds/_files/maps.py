"""The two community `.map` formats, Conquest and Domination, told apart by their sections."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from .._core.counts import count, parse_count
from .._core.errors import UnreadableError, located, quoted
from .._core.names import clean, suggestion
from .._game.map import Continent, Map, Territory, check_size

Lines = list[tuple[int, str]]

_HEADING = re.compile(r"\[ ?([A-Za-z]+) ?\]")
_MAP_HEADING = re.compile(
    r"^[ \t]*\[ *(map|files|continents|territories|countries) *\]", re.I | re.M
)
_COMMENTS = (";", "//", "# ")
_FARTHEST = 10**6


class _Entry(NamedTuple):
    """A territory as its file gives it. Other lines refer to it by `key`."""

    line: int
    key: str
    name: str
    continent: str
    point: tuple[int, int]


def is_map(text: str) -> bool:
    return bool(_MAP_HEADING.search(text))


def parse_map(text: str) -> Map:
    """The map in a Conquest or a Domination file."""
    sections = _sections(text)
    if "territories" in sections or "map" in sections:
        return _conquest(*_needed(sections, text, "Continents", "Territories"))
    return _domination(*_needed(sections, text, "continents", "countries", "borders"))


def _sections(text: str) -> dict[str, Lines]:
    sections: dict[str, Lines] = {}
    current: Lines = []
    for number, raw in enumerate(text.split("\n"), start=1):
        line = clean(raw, "A line")
        if heading := _HEADING.fullmatch(line.partition(";")[0].strip()):
            current = sections.setdefault(heading[1].lower(), [])
        elif line and not line.startswith(_COMMENTS):
            current.append((number, line))
    return sections


def _needed(sections: dict[str, Lines], text: str, *names: str) -> list[Lines]:
    for name in names:
        if not sections.get(name.lower()):
            last = text.rstrip().count("\n") + 1
            raise UnreadableError(
                f"line {last}: The file ends with nothing under [{name}]. Is it cut short?"
            )
    return [sections[name.lower()] for name in names]


def _conquest(continent_lines: Lines, territory_lines: Lines) -> Map:
    check_size(len(territory_lines))
    continents: dict[str, Continent] = {}
    for line, text in continent_lines:
        with located(f"line {line}"):
            name, _, bonus = (part.strip() for part in text.rpartition("="))
            if not name:
                raise UnreadableError(f"Expected a continent as NAME=BONUS, not {quoted(text)}.")
            if name.casefold() in continents:
                raise UnreadableError(f"The continent {name} is listed twice.")
            continents[name.casefold()] = Continent(name, _number(bonus, "The bonus"))
    entries, borders = [], []
    for line, text in territory_lines:
        with located(f"line {line}"):
            fields = [field.strip() for field in text.split(",")]
            if len(fields) < 4 or not fields[0]:
                raise UnreadableError(
                    f"Expected NAME,X,Y,CONTINENT and neighbours, not {quoted(text)}. "
                    "Is the file cut short?"
                )
            name, x, y, continent, *neighbours = fields
            if continent.casefold() not in continents:
                hint = suggestion(continent, (known.name for known in continents.values()))
                raise UnreadableError(f"{quoted(continent)} is not under [Continents].{hint}")
            continent = continents[continent.casefold()].name
            entries.append(_Entry(line, name.casefold(), name, continent, _point(x, y)))
            borders.append((line, name, list(filter(None, neighbours))))
    return _joined(entries, borders, continents.values())


def _domination(continent_lines: Lines, country_lines: Lines, border_lines: Lines) -> Map:
    check_size(len(country_lines))
    named_bonuses = []
    for line, text in continent_lines:
        with located(f"line {line}"):
            found = re.fullmatch(r"(.+?) (-?\d+)(?: \S+)?", _uncommented(text))
            if not found:
                raise UnreadableError(f"Expected NAME BONUS COLOUR, not {quoted(text)}.")
            named_bonuses.append((found[1], _number(found[2], "The bonus")))
    names = _unique([(str(i), name) for i, (name, _) in enumerate(named_bonuses, start=1)])
    continents = [Continent(names[i], bonus) for i, (_, bonus) in enumerate(named_bonuses)]

    entries = []
    for line, text in country_lines:
        with located(f"line {line}"):
            fields = _uncommented(text).split()
            if len(fields) < 5:
                raise UnreadableError(
                    f"Expected NUMBER NAME CONTINENT X Y, not {quoted(text)}. "
                    "Is the file cut short?"
                )
            key, *words, continent, x, y = fields
            index = _number(continent, "The continent")
            if not 1 <= index <= len(continents):
                raise UnreadableError(
                    f"There is no continent {index}: {len(continents)} are listed."
                )
            entries.append(_Entry(line, _id(key), " ".join(words), names[index - 1], _point(x, y)))
    names = _unique([(entry.key, entry.name) for entry in entries])
    entries = [entry._replace(name=name) for entry, name in zip(entries, names, strict=True)]

    borders = []
    for line, text in border_lines:
        with located(f"line {line}"):
            key, *neighbours = map(_id, _uncommented(text).split())
            borders.append((line, key, neighbours))
    return _joined(entries, borders, continents)


def _joined(
    entries: list[_Entry],
    borders: list[tuple[int, str, list[str]]],
    continents: Iterable[Continent],
) -> Map:
    """The map, once every reference has been followed."""
    by_key: dict[str, _Entry] = {}
    for entry in entries:
        if (first := by_key.setdefault(entry.key, entry)) is not entry:
            raise UnreadableError(
                f"line {entry.line}: The territory {quoted(entry.name)} is listed twice, or shares "
                f"its number: see line {first.line}."
            )

    def named(line: int, key: str) -> str:
        if key.casefold() not in by_key:
            hint = "" if key.isdigit() else suggestion(key, (entry.name for entry in entries))
            raise UnreadableError(
                f"line {line}: The neighbour {quoted(key)} is not a territory of this map."
                f"{hint or ' Is the file cut short?'}"
            )
        return by_key[key.casefold()].name

    reached: dict[str, dict[str, None]] = {}
    for line, key, neighbours in borders:
        reached.setdefault(named(line, key), {}).update({named(line, n): None for n in neighbours})
    for entry in entries:
        if entry.name not in reached:
            raise UnreadableError(
                f"line {borders[-1][0]}: The borders end with no line for {entry.name} "
                f"(number {entry.key}). Is the file cut short?"
            )
    territories = (
        Territory(e.name, e.continent, tuple(n for n in reached[e.name] if n != e.name), e.point)
        for e in entries
    )
    return Map(tuple(territories), tuple(continents))


def _unique(named: list[tuple[str, str]]) -> list[str]:
    """Names with spaces for underscores, and with its number added to any that repeats."""
    names = [clean(name.replace("_", " "), "A name") or name for _, name in named]
    times = Counter(name.casefold() for name in names)
    return [
        f"{name} ({key})" if times[name.casefold()] > 1 else name
        for (key, _), name in zip(named, names, strict=True)
    ]


def _uncommented(text: str) -> str:
    return text.partition(" ;")[0]


def _id(text: str) -> str:
    return str(_number(text, "A territory's number"))


def _point(x: str, y: str) -> tuple[int, int]:
    return _number(x, "X"), _number(y, "Y")


def _number(text: str, what: str) -> int:
    return count(parse_count(text, what), what, least=-_FARTHEST, most=_FARTHEST)
