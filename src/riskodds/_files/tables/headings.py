"""What a heading means: "Troop count" and "Armeen" both head the armies."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from ..._board.languages import in_english
from ..._core.names import fold, is_near_miss, is_slip

_LONGEST = 100
_SHORTEST_WITH_WRONG_LETTER = 5
"""A shorter name is too near to other words, as "wall" is to "will"."""
_SYNONYMS = {
    "territory": "territories country countries",
    "owner": "owners player players holder heldby ownedby controlledby",
    "armies": "army troops troop units",
    "modifiers": "modifier mods mod",
    "cards": "card hand hands spoils",
}
_LOOSE = {
    "territory": "region regions province area zone",
    "owner": "colour name who",
}
_PADDING = {"count", "held", "in", "name", "no", "num", "number", "of", "owned", "size", "type"}
_BLOCK_NUMBER = re.compile(r"(?<!\d)\d\d?$")  # As in "Owner 2".


class Rank(IntEnum):
    """Of two headings for one column the lower is read, so "Colour" gives way to "Spieler"."""

    OWN_NAME = 0
    SYNONYM = 1
    TRANSLATION = 2
    LOOSE = 3


class Heading(NamedTuple):
    column: str
    rank: Rank


@lru_cache(maxsize=4096)
def meaning(cell: str) -> Heading | None:
    """The column that a cell would head."""
    if whole := _looked_up(cell[:_LONGEST]):
        return whole
    telling = [word for word in _words(cell) if word not in _PADDING]
    # Word by word serves "Cards in hand", which says it twice.
    for parts in [" ".join(telling)], telling:
        columns = {heading and heading.column for heading in map(_looked_up, parts)}
        if len(columns) == 1 and (column := columns.pop()):
            return Heading(column, Rank.LOOSE)
    return None


def columns_in(cells: Iterable[str]) -> set[str]:
    """Return the columns that these cells would head."""
    return {heading.column for heading in map(meaning, cells) if heading}


def places_in(cells: Sequence[str], span: slice) -> dict[str, list[int]]:
    """Return where each column is headed within `span`: in one place, unless two are as likely."""
    claims: defaultdict[str, defaultdict[Rank, list[int]]] = defaultdict(lambda: defaultdict(list))
    for index in range(len(cells))[span]:
        if heading := meaning(cells[index]):
            claims[heading.column][heading.rank].append(index)
    return {column: ranks[min(ranks)] for column, ranks in claims.items()}


@lru_cache(maxsize=4096)
def resembles(heading: str, name: str) -> bool:
    """Whether `heading` may be `name` misspelt, or with other words added."""
    for word in (heading[:_LONGEST].casefold(), *_words(heading)):
        if fold(word) == fold(name) or (word[:1] == name[:1] and is_slip(word, name)):
            return True
        if is_misspelt(word, name):
            return True
    return False


def is_misspelt(heading: str, name: str) -> bool:
    """Return whether the whole heading is a slip for `name`, as "modifyers" is for "modifiers"."""
    if len(name) < _SHORTEST_WITH_WRONG_LETTER or fold(heading) in ("modified", "modifiedby"):
        return False
    return is_near_miss(heading[:_LONGEST], name)


def _words(cell: str) -> list[str]:
    return re.findall(r"[^\W_]+", cell[:_LONGEST].casefold())


def _looked_up(text: str) -> Heading | None:
    key = _BLOCK_NUMBER.sub("", fold(text))
    english = in_english("heading").get(key, key)
    for rank, table in (Rank.SYNONYM, _SYNONYMS), (Rank.LOOSE, _LOOSE):
        for column, words in table.items():
            if english in words.split():
                return Heading(column, rank)
    if key not in in_english("heading"):
        return None
    return Heading(english, Rank.OWN_NAME if key == fold(english) else Rank.TRANSLATION)
