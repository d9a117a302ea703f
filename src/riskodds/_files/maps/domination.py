"""Domination maps, whose lines are NUMBER NAME CONTINENT X Y, with the borders by number."""

import re
from collections import Counter
from typing import NamedTuple

from ..._board.map import Continent, Map, check_size
from ..._core.errors import UnreadableError, located, quoted, warn
from ..._core.names import clean
from .entries import Entry, by_key, check_ending, is_number, joined, number, numbered, point
from .sections import CUT_SHORT, Lines, MapText


class _Country(NamedTuple):
    """A line after its number: some `words`, a run of `numbers`, and whatever is `left`."""

    words: list[str]
    numbers: list[str]
    left: list[str]

    @property
    def stem(self) -> str:
        return " ".join(self.words).casefold()


def domination(file: MapText) -> Map:
    continent_lines, country_lines, border_lines = file.needed("continents", "countries", "borders")
    check_size(len(country_lines))
    continents = _continents(continent_lines)
    entries = by_key(_entries(country_lines, continents))
    borders: dict[str, list[str]] = {}
    for line, text in border_lines:
        with located(f"line {line}"):
            key, *neighbours = keys = list(map(_key, _words(text)))
            if unknown := next((other for other in keys if other not in entries), None):
                raise UnreadableError(
                    f"The {'number' if unknown == key else 'neighbour'} {quoted(unknown)} is not a "
                    "territory of this map: no line under [countries] has it."
                )
            borders.setdefault(key, []).extend(neighbours)
    listed = [other in borders for other in entries]
    if not all(listed):
        lacking = list(entries.values())[listed.index(False)]
        ends_early = file.ends_on(line) and not any(listed[listed.index(False) :])
        raise UnreadableError(
            f"line {line}: The borders end with no line for {lacking.name} (number {lacking.key})."
            + (CUT_SHORT if ends_early else " Add one, if only with its number.")
        )
    if file.breaks_off_in(line):
        check_ending(line, key, entries, borders)
    return joined(entries, borders, continents)


def _continents(lines: Lines) -> list[Continent]:
    named, bonuses = [], []
    for ordinal, (line, text) in enumerate(lines, start=1):
        with located(f"line {line}"):
            # A colour has no plus sign, so "Zone 1 +2" is Zone 1.
            parts = re.fullmatch(r"(.+?) ([-+\u2212]?\d+)(?: ([^+\s]\S*))?", " ".join(_words(text)))
            if not parts:
                raise UnreadableError(f"Expected NAME BONUS COLOUR, not {quoted(text)}.")
            name, bonus, colour = parts.groups("")
            if re.fullmatch(r"-?\d\d?", colour):
                warn(
                    f"{quoted(text)} is read as {name}, with a bonus of {bonus}. If the bonus is "
                    f"{colour}, write {name}_{bonus} {colour}."
                )
            named.append((str(ordinal), _spaced(name)))
            bonuses.append(number(bonus, "The bonus"))
    return list(map(Continent, numbered(named), bonuses))


def _entries(lines: Lines, continents: list[Continent]) -> list[Entry]:
    countries = [_country(_words(text)[1:]) for _, text in lines]
    stems = Counter(country.stem for country in countries)
    has_points = any(len(country.numbers) >= 3 for country in countries)
    entries = []
    for (line, text), country in zip(lines, countries, strict=True):
        with located(f"line {line}"):
            # In a series such as "Area 1" and "Area 2", a number is surely part of the name.
            fields = _fields(country, len(continents), has_points, stems[country.stem] > 1)
            if not fields:
                raise UnreadableError(f"Expected NUMBER NAME CONTINENT X Y, not {quoted(text)}.")
            *name, continent, x, y = fields
            index = number(continent, "The continent")
            if not 1 <= index <= len(continents):
                raise UnreadableError(
                    f"There is no continent {index}: {len(continents)} are listed."
                )
            key, continent = _key(_words(text)[0]), continents[index - 1].name
            entries.append(Entry(line, key, _spaced(" ".join(name)), continent, point(x, y)))
    names = numbered([(entry.key, entry.name) for entry in entries])
    return [entry._replace(name=name) for entry, name in zip(entries, names, strict=True)]


def _country(words: list[str]) -> _Country:
    """Return a country's line in three parts: the words before its numbers, those, and the rest.

    Its numbers are the last run of three or more, or else any that end the line. The first word is
    never among them.
    """
    # "1 East Africa 4 120 80" has the shape "aaa###".
    shape = "".join(
        "#" if index > 0 and is_number(word) else "a" for index, word in enumerate(words)
    )
    runs = [run.span() for run in re.finditer("#+", shape) if len(run[0]) >= 3]
    start, end = runs[-1] if runs else (len(shape.rstrip("#")), len(shape))
    return _Country(words[:start], words[start:end], words[end:])


def _fields(country: _Country, continents: int, has_points: bool, in_series: bool) -> list[str]:
    """Return the words of the name, then continent, X and Y.

    The list is empty if the line has too few.

    The format has no spaces in names, but people write them, so a spare number may end the name
    or follow the point.
    """
    words, numbers, left = country

    def is_continent(text: str) -> bool:
        return text.isdecimal() and 1 <= int(text[:9]) <= continents

    ends_name = len(numbers) > 1 and (in_series or not is_continent(numbers[0]))
    if len(numbers) >= 3:
        used = numbers if ends_name else numbers[:3]
        if spare := " ".join([*numbers[len(used) :], *left]):
            name = " ".join([*words, *used[:-3]])
            warn(
                f"{quoted(spare)} after the X and Y of {name} is passed over. "
                "Write any spaces in a name as underscores."
            )
        return [*words, *used]
    if has_points:
        if len(numbers) == 1 and not any(map(is_number, words[1:])):
            return [*words, *numbers, "", ""]
    elif len(numbers) == 1 or ends_name:
        return [*words, *numbers, "", ""]
    return [*words, *numbers] if len(words) + len(numbers) >= 4 else []


def _words(text: str) -> list[str]:
    return text.partition(" ;")[0].split()


def _spaced(name: str) -> str:
    return clean(name.replace("_", " "), "A name") or name


def _key(text: str) -> str:
    return str(number(text, "A territory's number"))
