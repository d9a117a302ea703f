"""Conquest maps, whose lines are NAME,X,Y,CONTINENT and the names of neighbours."""

from collections import Counter
from collections.abc import Container

from ..._board.map import Continent, Map, check_size
from ..._core.errors import UnreadableError, located, quoted
from ..._core.names import listing, suggestion
from .entries import Entry, by_key, check_ending, is_number, joined, number, point, unanswered
from .sections import CUT_SHORT, Lines, MapText

_MOST_SLIPS = 20


def conquest(file: MapText) -> Map:
    continent_lines, lines = file.needed("Continents", "Territories")
    check_size(len(lines))
    continents = _continents(continent_lines)
    listed, written = [], {}
    for line, text in lines:
        name, x, y, continent, *neighbours = _fields(text, continents)
        if not name or not continent:
            raise UnreadableError(
                f"line {line}: Expected NAME,X,Y,CONTINENT and neighbours, not {quoted(text)}."
                + CUT_SHORT * file.ends_on(line)
            )
        if continent.casefold() not in continents:
            raise UnreadableError(_no_continent(file, line, continent, continents))
        with located(f"line {line}"):
            continent = continents[continent.casefold()].name
            listed.append(Entry(line, name.casefold(), name, continent, point(x, y)))
        written[name.casefold()] = {other.casefold(): other for other in neighbours if other}
    entries, last = by_key(listed), listed[-1]
    if any(key not in entries for theirs in written.values() for key in theirs):
        raise UnreadableError(_no_neighbour(file, entries, written))
    borders = {key: list(theirs) for key, theirs in written.items()}
    if file.breaks_off_in(last.line):
        check_ending(last.line, last.key, entries, borders)
    return joined(entries, borders, continents.values())


def _continents(lines: Lines) -> dict[str, Continent]:
    continents: dict[str, Continent] = {}
    for line, text in lines:
        with located(f"line {line}"):
            name, _, bonus = (part.strip() for part in text.rpartition("="))
            if not name or ("=" in name and not is_number(bonus)):
                raise UnreadableError(f"Expected a continent as NAME=BONUS, not {quoted(text)}.")
            if name.casefold() in continents:
                raise UnreadableError(f"The continent {name} is listed twice.")
            continents[name.casefold()] = Continent(name, number(bonus, "The bonus"))
    return continents


def _fields(text: str, continents: Container[str]) -> list[str]:
    """Name, X, Y, continent and neighbours. Whatever the line leaves out is empty."""
    name, *rest = (field.strip() for field in f"{text},,,".split(","))
    first, second, third = (field.casefold() for field in rest[:3])
    if first in continents:
        is_placed = is_number(first) and is_number(second) and third in continents
    else:
        is_placed = not first or is_number(first) or is_number(second) or third in continents
    return [name, *rest] if is_placed else [name, "", "", *rest]


def _no_continent(file: MapText, line: int, name: str, continents: dict[str, Continent]) -> str:
    # A name may hold "=", so a second one shows as a slip only when a territory leaves it out.
    for continent_line, text in file.under("Continents"):
        if text.count("=") > 1 and text.partition("=")[0].strip().casefold() == name.casefold():
            return f'line {continent_line}: {quoted(text)} has more than one "=". Write NAME=BONUS.'
    if file.breaks_off_in(line) and _begins(name.casefold(), list(continents)):
        hint = CUT_SHORT
    else:
        hint = suggestion(name, (known.name for known in continents.values()))
    return f"line {line}: {quoted(name)} is not under [Continents].{hint}"


def _no_neighbour(
    file: MapText, entries: dict[str, Entry], written: dict[str, dict[str, str]]
) -> str:
    """Return why some neighbours have no line.

    Borders mostly go both ways, which gives the clues.
    """
    borders = {key: list(theirs) for key, theirs in written.items()}
    unknown = [(e, key) for e in entries.values() for key in borders[e.key] if key not in entries]
    last = list(entries.values())[-1]
    breaks_off = file.breaks_off_in(last.line)

    def said(entry: Entry, key: str, hint: str) -> str:
        name = quoted(written[entry.key][key])
        return f"line {entry.line}: The neighbour {name} is not a territory of this map.{hint}"

    def close(key: str, among: list[str]) -> str:
        return suggestion(key, (entries[other].name for other in among))

    if breaks_off and unknown[-1] == (last, *borders[last.key][-1:]):
        stub = unknown[-1][1]
        if _begins(stub, [*entries, *(key for _, key in unknown)]):
            return said(last, stub, CUT_SHORT)
    # A misspelt neighbour still lists this territory, and is not listed back.
    slips = [close(key, unanswered(entry.key, borders)) for entry, key in unknown[:_MOST_SLIPS]]
    if all(slips):
        return said(*unknown[0], slips[0])
    missing = Counter(key for _, key in unknown)
    if (
        len(unknown) > 2
        or (len(unknown) == 2 and unknown[0][0] is last)
        or max(missing.values()) > 1
        or len({entry.continent for entry in entries.values()}) < len(file.under("Continents"))
        or (breaks_off and unanswered(last.key, borders))
    ):
        names = {key: written[entry.key][key] for entry, key in unknown}
        return (
            f"line {last.line}: The territories end with no line for "
            f"{listing(map(quoted, names.values()), most=4)}, first named on line "
            f"{unknown[0][0].line}.{CUT_SHORT}"
        )
    entry, key = unknown[0]
    hint = slips[0] or close(key, [k for k in entries if k not in (entry.key, *borders[entry.key])])
    return said(entry, key, f" It has no line under [Territories].{hint}")


def _begins(stub: str, keys: list[str]) -> bool:
    return any(key != stub and key.startswith(stub) for key in keys)
