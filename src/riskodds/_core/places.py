"""The names of territories and continents as tokens in a sentence, so that they can be translated.

A report writes `f"Attack {place(target)}."`, which puts a mark on each side of the name. The page
translates exactly what is marked, so a player who is called Brazil keeps that name. Everything
else shows the sentence `unmarked`. The marks are control codes, which no user's name can hold.
"""

import re
from collections.abc import Iterable

START, END = "\x02", "\x03"
"""`names.js` looks for the same two marks."""


def place(name: str) -> str:
    """Return the name of a territory or a continent, marked to go into a sentence."""
    return f"{START}{name}{END}"


def places(names: Iterable[str]) -> tuple[str, ...]:
    """Return each of the names, marked."""
    return tuple(place(name) for name in names)


def unmarked(text: str) -> str:
    """Return `text` as people read it in English."""
    return text.replace(START, "").replace(END, "")


def with_places_marked(text: str, names: Iterable[str]) -> str:
    """Return a sentence from the library with a mark on each of these `names` that it holds.

    An error's message, and a result's `reason` or `remark`, are public and so are plain text. A
    sentence that a report writes uses `place`, which cannot mistake a player for a place.
    """
    present = [name for name in names if name in text]
    if not present:
        return text
    longest_first = sorted(present, key=len, reverse=True)
    any_name = "|".join(re.escape(name) for name in longest_first)
    return re.sub(rf"\b(?:{any_name})\b", lambda match: place(match[0]), text)
