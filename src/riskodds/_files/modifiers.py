"""A row's modifiers: those listed in one cell, and those with a column of their own."""

import re
from functools import lru_cache

from .._core.errors import UnreadableError, quoted
from .._core.names import fold, is_near_miss
from .._dice.modifiers import NAMED, is_modifier, parse_modifiers
from .tables.row import Row, says_no, says_nothing
from .tables.unread import Contents, Likeness

BLOCKED = "blocked"
BLOCKING = re.compile(r"(?<![^\s,;|])(blocked|blizzards?)(?![^\s,;|])", re.IGNORECASE)

_HEADINGS = {fold(name): name for name in (*NAMED, BLOCKED)}
_HEADINGS |= {"blizzard": BLOCKED, "capitol": "capital"}
# With the words that a spreadsheet writes for TRUE and FALSE in each of our languages.
_YES = re.compile(
    r"y|yes|x|[\u2713\u2714\u2611\u2705]\ufe0f?|1([.,]0+)?|true"
    r"|ja|oui|s[iíì]|sim|wahr|vrai|verdade(i?)ro|vero|waar",
    re.IGNORECASE,
)
_MOST_WORDS_IN_A_NAME = 3
_MOST_WORDS_IN_A_MENTION = 2
"""With more words beside the modifier, a cell is only prose."""
_SHORTEST_SLIP = 5
"""A shorter word is too often something else, as "will" and "walk" are."""


def modifiers_in(row: Row) -> tuple[list[str], bool]:
    """Return the modifiers, and whether the row is marked as blocked."""
    names = _listed(row.filled("modifiers"))
    for text in row.read_as("modifiers"):
        names += [name for name in _listed(text) if name not in names]
    for other in row.others:
        name = modifier_headed(other.heading)
        if name and _is_ticked(name, other.text) and name not in names:
            names.append(name)
    if any(_YES.fullmatch(other.text) for other in row.others):
        for name in _HEADINGS.values():
            if name not in names:
                row.check_not_lost(name, _YES.fullmatch)
    return [name for name in names if name != BLOCKED], BLOCKED in names


@lru_cache(maxsize=1024)
def modifier_headed(heading: str) -> str | None:
    """The modifier, or "blocked", that a heading such as "Walls" or "Is capital?" names."""
    key = re.sub(r"^(is|has)|\d+$", "", fold(heading[:100]))
    return _HEADINGS.get(key) or _HEADINGS.get(key.removesuffix("s")) or _HEADINGS.get(f"{key}s")


def _likeness(text: str) -> Likeness:
    """Return how much a cell looks like a list of modifiers."""
    words = re.split(r"[\s,;|/&]+", text[:200])
    modifiers, other_words = 0, 0
    while words:
        size = _words_in_first_modifier(words)
        if size:
            modifiers += 1
        elif words[0].casefold() not in ("", "+", "and"):
            other_words += 1
        if other_words > _MOST_WORDS_IN_A_MENTION:
            return Likeness.UNLIKE
        del words[: size or 1]
    if not modifiers:
        return Likeness.UNLIKE
    return Likeness.MENTION if other_words else Likeness.PLAIN


def _words_in_first_modifier(words: list[str]) -> int:
    """Return how many of the first words name a modifier, if with a slip, or else 0."""
    for size in range(min(len(words), _MOST_WORDS_IN_A_NAME), 0, -1):
        phrase = " ".join(words[:size])
        if is_modifier(phrase) or fold(phrase) in _HEADINGS:
            return size
    for size in range(1, min(len(words), _MOST_WORDS_IN_A_NAME) + 1):
        if _is_slip_for_modifier(fold(" ".join(words[:size])), size):
            return size
    return 0


@lru_cache(maxsize=4096)
def _is_slip_for_modifier(folded: str, words: int) -> bool:
    names = (name for name in _HEADINGS.values() if name.count("-") + 1 >= words)
    return len(folded) >= _SHORTEST_SLIP and any(is_near_miss(folded, name) for name in names)


MODIFIERS = Contents(
    "modifiers", _likeness, is_something_else=lambda heading, _: bool(modifier_headed(heading))
)


def _listed(text: str) -> list[str]:
    rest, times_blocked = BLOCKING.subn("", text)
    return [*parse_modifiers(rest), *[BLOCKED] * times_blocked]


def _is_ticked(name: str, text: str) -> bool:
    if _YES.fullmatch(text) or modifier_headed(text) == name:
        return True
    if says_no(text) or says_nothing(text):
        return False
    raise UnreadableError(f"The {name} cell is {quoted(text)}. Write yes or no, or leave it empty.")
