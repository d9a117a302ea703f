"""Words in German, French, Spanish, Italian, Dutch and Portuguese, read only when asked for.

`languages.csv` has a row for each word and a column for each language. A cell lists its spellings
between bars, the one to show first. docs/files.md says where they come from.
"""

import csv
import re
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files
from typing import Literal

from .._core.names import Spellings, clean, fold, keyboard_forms, matches, only

Kind = Literal["place", "colour", "card", "heading"]

_LANGUAGES = ("de", "fr", "es", "it", "nl", "pt")
_SHORTEST_PREFIX = 4
_NEUTRAL = re.compile("neutr(al|aal|ale|e|o|a)s?")


def display_names() -> dict[str, dict[str, str]]:
    """Return, by language, the name to show for each classic territory and continent."""
    return {code: {row["en"][0]: row[code][0] for row in _rows("place")} for code in _LANGUAGES}


def colours() -> dict[str, str]:
    """Return the English for each folded colour word."""
    return dict(in_english("colour"))


@cache
def in_english(kind: Kind) -> dict[str, str]:
    """Return the English for each folded word of a kind, English ones included."""
    return {
        form: row["en"][0]
        for row in _rows(kind)
        for words in row.values()
        for word in words
        for form in keyboard_forms(word)
    }


def is_colour(name: str) -> bool:
    return fold(name) in in_english("colour")


def means_neutral(name: str) -> bool:
    """Return whether this is "neutral" in any of our languages, or its plural."""
    return bool(_NEUTRAL.fullmatch(fold(name)))


def places_meant(name: str) -> list[str]:
    """Return the classic places that a name, or the start of one, may be a translation of."""
    key, places = fold(name), in_english("place")
    if key in places:
        return [places[key]]
    begun = (place for form, place in places.items() if form.startswith(key))
    return list(dict.fromkeys(begun)) if len(key) >= _SHORTEST_PREFIX else []


def find_player(name: str, players: Iterable[str], roster: Iterable[str] = ()) -> str:
    """Return the one of `players` that `name` means. `roster` may hold others, who are out."""
    name, players = clean(name, "A player"), list(players)
    return only(name, players_meant(name, players, roster), players, "player")


def players_meant(name: str, players: list[str], roster: Iterable[str] = ()) -> list[str]:
    """Return the players that `name` may mean. It is translated only if it is nobody's own."""
    namesakes = matches(name, players)
    if namesakes or matches(name, roster):
        return namesakes
    return _same_colour(name, players)


def spelt_as(name: str, players: Sequence[str]) -> str:
    """Return the player whose whole name or colour this is, or else the name itself."""
    if name in players:
        return name
    spellings = Spellings()
    for player in players:
        spellings.of(player)
    name = spellings.of(clean(name, "A player"))
    alike = [] if name in players else _same_colour(name, players)
    return only(name, alike, alike, "player") if alike else name


def _same_colour(name: str, players: Iterable[str]) -> list[str]:
    """Return the players who are called by the colour that `name` is, in any language."""
    english = in_english("colour")
    colour = english.get(fold(name))
    return [player for player in players if colour and english.get(fold(player)) == colour]


@cache
def _rows(kind: Kind) -> list[dict[str, list[str]]]:
    """Return each word of a kind, as its spellings by language."""
    text = files(__package__).joinpath("languages.csv").read_text(encoding="utf-8")
    return [
        {code: row[code].split("|") for code in ("en", *_LANGUAGES)}
        for row in csv.DictReader(text.splitlines())
        if row["kind"] == kind
    ]
