"""A row's modifiers: those listed in one cell, and those with a column of their own."""

import re
from functools import lru_cache

from .._core.errors import UnreadableError, quoted
from .._core.names import fold
from .._dice.modifiers import NAMED, parse_modifiers
from .tables.row import Row, says_nothing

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
_NO = re.compile(r"n|no|0([.,]0+)?|false|nein|non|nee|n[aã]o|falsch|faux|falso|onwaar", re.I)


def modifiers_in(row: Row) -> tuple[list[str], bool]:
    """The modifiers, and whether the row is marked as blocked."""
    row.check_not_lost("modifiers", _listed)
    names = _listed(row.filled("modifiers"))
    for heading, text, _ in row.others:
        name = modifier_headed(heading)
        if name and _is_ticked(name, text) and name not in names:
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


def _listed(text: str) -> list[str]:
    rest, times_blocked = BLOCKING.subn("", text)
    return [*parse_modifiers(rest), *[BLOCKED] * times_blocked]


def _is_ticked(name: str, text: str) -> bool:
    if _YES.fullmatch(text) or modifier_headed(text) == name:
        return True
    if _NO.fullmatch(text) or says_nothing(text):
        return False
    raise UnreadableError(f"The {name} cell is {quoted(text)}. Write yes or no, or leave it empty.")
