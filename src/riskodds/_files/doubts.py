"""Signs that a table does not say what its author meant."""

import re
from collections.abc import Iterable, Sequence

from .._core.names import fold

_TOTAL = re.compile(r"((grand|sub|game)\W?)?(totals?|sums?)\W*|\W*(totals?|averages?)\W*", re.I)
_NO_NAME = re.compile(r"[\W_]*|all( players)?|n/?a|none|everyone|both", re.IGNORECASE)
_NUMBER = re.compile(r"\d[\d.,\s]*")


def says_total(cell: str) -> bool:
    return bool(_TOTAL.fullmatch(cell.strip()))


def is_total(names: Iterable[str], cells: Iterable[str]) -> bool:
    """Whether a row says "Total" and names nobody. A player called Total has an opponent."""
    return any(map(says_total, cells)) and all(
        says_total(name) or _NO_NAME.fullmatch(name) for name in names
    )


def resembles(heading: str, column: str) -> bool:
    """Whether `heading` may be `column` misspelt, shortened or with a word added."""
    from difflib import SequenceMatcher

    return any(
        word != "modified"
        and (
            (len(word) > 2 and column.startswith(word.removesuffix("s")))
            or (len(word) < len(column) + 3 and SequenceMatcher(None, word, column).ratio() >= 0.75)
        )
        for word in map(fold, [heading[:100], *re.findall(r"[^\W_]+", heading[:100])])
    )


def swallows_rows(cells: Sequence[str], separator: str, numbers: Sequence[int], width: int) -> bool:
    """Whether a cell of several lines holds what looks like a row, with numbers in their places."""
    for index, cell in enumerate(cells):
        first, *rest = (line.split(separator) for line in cell.split("\n"))
        if rest and index <= max(numbers):
            rest.append([*cells[:index], *first])
        for row in rest:
            found = [row[place].strip(' "') for place in numbers if place < len(row)]
            if len(found) == len(numbers) and all(map(_NUMBER.fullmatch, found)):
                return True
            if len(row) == width and not any(found):  # An empty or blocked territory.
                return True
    return False


def split_number(cell: str, next_cell: str) -> str | None:
    """The number, such as 1,200, that two cells make if its comma was taken for a separator."""
    whole = f"{cell.strip()},{next_cell.rstrip()}"
    return whole if re.fullmatch(r"[1-9]\d{0,2},\d{3}(\.0+)?", whole) else None


def holds_numbers(cells: Iterable[str]) -> bool:
    """Whether a column is plainly one of numbers: not all of them could end a larger one."""
    filled = [cell for cell in map(str.strip, cells) if cell]
    return all(map(_NUMBER.fullmatch, filled)) and not all(split_number("1", c) for c in filled)
