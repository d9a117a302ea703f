"""Signs that a table does not say what its author meant."""

import re
from collections.abc import Iterable, Mapping, Sequence

from .._board.languages import in_english
from .._core.names import fold, keyboard_forms
from .._dice.modifiers import NAMED

_TOTAL = re.compile(r"((grand|sub|game)\W?)?(totals?|sums?)\W*|\W*(totals?|averages?)\W*", re.I)
_NO_NAME = re.compile(r"[\W_]*|all( players)?|n/?a|none|everyone|both", re.IGNORECASE)
_NO = re.compile(r"\W*(no?|false|0(\.0+)?)?\W*", re.IGNORECASE)
_NEUTRAL = re.compile("neutr(e|o|a|aal|ale|als)s?")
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


def modifier_in(heading: str, cells: Iterable[str]) -> str | None:
    """The modifier, or "blocked", that a column is headed by, unless all its cells say no."""
    words, key = {fold(word): word for word in (*NAMED, "blocked", "blizzard")}, fold(heading[:100])
    word = words.get(key.removeprefix("is").removesuffix("s")) or words.get(key)
    return word if word and not all(map(_NO.fullmatch, cells)) else None


def means_neutral(owner: str) -> bool:
    """Whether an owner is "neutral" in another language, or in the plural."""
    return bool(_NEUTRAL.fullmatch(fold(owner)))


def meant_owner(owner: str, held: Mapping[str, int]) -> str | None:
    """The well-off owner whose name one with a territory or two may be a slip for."""
    if held[owner] > 2:
        return None
    return next((name for name in held if held[name] > 2 and _is_slip(owner, name)), None)


def _is_slip(typed: str, name: str) -> bool:
    """Two letters swapped, or one more or fewer. Real names differ by one, as Tim and Tom do."""
    if set(keyboard_forms(typed)) & set(keyboard_forms(name)):
        return True
    short, long = sorted((fold(typed), fold(name)), key=len)
    if not 2 < len(long) < 100 or {short, long} <= in_english("colour").keys():
        return False
    return any(
        short in (long[:i] + long[i + 1 :], long[:i] + long[i : i + 2][::-1] + long[i + 2 :])
        for i in range(len(long))
        if long[i].isalpha()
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
