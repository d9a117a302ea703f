"""Columns whose heading we do not know, judged by what their cells hold."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from ..._core.errors import UnreadableError, located, quoted, warn
from ..._core.names import fold
from .headings import is_misspelt, meaning
from .row import Other, Row, says_no, says_nothing

# Parts of a folded heading, in each of our languages.
_NOTES = re.compile(
    "note|notas?$|notiz|notitie|[ck]omm?ent|remar[kq]|[bn]e?merkung|opmerking|observa|memo"
    "|descri|plan|strateg|todo|thought|idea"
)
_NAMES = re.compile("[ck]ontinent.*|from|to|source|target|winner|loser|team|map|borders?")


class Likeness(Enum):
    """How much a cell looks like a value of some column of ours."""

    UNLIKE = auto()
    MENTION = auto()
    """It has a value among other words, as "my capital" has."""
    POSSIBLE = auto()
    """It is a value, but also an everyday word, as "fair" is."""
    PLAIN = auto()
    """It is a value, or a slip for one, and is unlikely to be anything else."""


@dataclass(frozen=True)
class Contents:
    """What one of our columns holds.

    Unless it `is_readable` under any heading, a column of such cells is refused.
    `is_something_else` knows the columns that only look like it.
    """

    column: str
    likeness: Callable[[str], Likeness]
    is_readable: bool = True
    is_something_else: Callable[[str, Sequence[str]], bool] = lambda heading, texts: False


class _Cell(NamedTuple):
    place: str
    other: Other


def judge_unread_columns(rows: list[Row], kinds: Sequence[Contents]) -> list[Row]:
    """Return the rows, with `read_as` set on each cell whose column holds one of these kinds.

    A column that may or may not be ours is refused, since either guess could change the odds.
    """
    columns: defaultdict[tuple[str, int], list[_Cell]] = defaultdict(list)
    for row in rows:
        for other in row.others:
            if not (says_nothing(other.text) or says_no(other.text)):
                columns[other.heading, other.position].append(_Cell(row.place, other))
    read_as: dict[Other, str] = {}
    for cells in columns.values():
        for kind in kinds:
            if _is_read_as(kind, cells):
                read_as |= {cell.other: kind.column for cell in cells}
                break
    return [_marked(row, read_as) for row in rows]


def _marked(row: Row, read_as: dict[Other, str]) -> Row:
    others = [other._replace(read_as=read_as.get(other)) for other in row.others]
    return replace(row, others=others)


def _is_read_as(kind: Contents, cells: list[_Cell]) -> bool:
    """Return whether a column is to be read as this kind, and warn or refuse where in doubt."""
    heading = cells[0].other.heading
    texts = [cell.other.text for cell in cells]
    if _holds_names(heading) or kind.is_something_else(heading, texts):
        return False
    likeness = {text: kind.likeness(text) for text in set(texts)}
    plain = [cell for cell in cells if likeness[cell.other.text] is Likeness.PLAIN]
    mentions = [cell for cell in cells if likeness[cell.other.text] is Likeness.MENTION]
    are_all_values = set(likeness.values()) <= {Likeness.POSSIBLE, Likeness.PLAIN}
    is_notes = bool(_NOTES.search(fold(heading)))
    is_apart = any(cell.other.is_apart for cell in cells)

    if kind.is_readable and not is_apart:
        is_plainly_ours = are_all_values and (bool(plain) or not is_notes)
        if is_plainly_ours or is_misspelt(heading, kind.column):
            warn(
                f"The column {quoted(heading)} is read as {kind.column}. "
                f'If that is right, head it "{kind.column}". If not, remove it.'
            )
            return True
    if plain and not is_notes:
        place, other = plain[0]
        raise UnreadableError(other.doubt(kind.column), place=(place,))
    doubtful = plain if is_notes else mentions
    if doubtful:
        place, other = doubtful[0]
        with located(place):
            warn(
                f"{quoted(other.text)} is taken for a note, and changes nothing. "
                f'To have it count, put it in a column headed "{kind.column}".'
            )
    return False


def _holds_names(heading: str) -> bool:
    """Return whether a column names places or players, who may well be called Castle."""
    known = meaning(heading)
    if known and known.column in ("territory", "owner", "attacker", "defender"):
        return True
    return bool(_NAMES.fullmatch(fold(heading)))
