"""Names as people type them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache

from .errors import Remedy, RiskError, printable, quoted

# The marks that people leave out: the accents of Latin, Greek and Cyrillic, the vowel points of
# Hebrew and Arabic, and those that only choose a glyph. Any other mark makes another letter.
_OPTIONAL = re.compile(
    "[\u0300-\u036f\u0483-\u0489\u0591-\u074a\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff"
    "\ufe00-\ufe2f\U000e0100-\U000e01ef]"
)
# Letters of their own, though Unicode builds them from another and an accent.
_OWN_LETTERS = "йїўѓќӂӑӓӗӝӟӣӥӧӯӱӳӵӹ"
# What a keyboard without them offers for letters that have no accent to drop.
_PLAIN = str.maketrans(
    dict(zip("łøđðħŧŋĸəǝɛɔɓɗƙ\u0131", "loddhtnkeeeobdki", strict=True))
    | {"æ": "ae", "œ": "oe", "þ": "th"}
    | dict.fromkeys("\u02b9\u02bb\u02bc\u02be\u02bf", "")  # Apostrophes that count as letters.
)
_SPELT_OUT = str.maketrans(
    {"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa", "đ": "dj", "ð": "th", "ə": "a"}
)
_GREY = re.compile(r"grey\b")
_SLIP_LENGTHS = range(3, 100)
_LONG_WORD = 7


def clean(name: object, what: str) -> str:
    """Return a name as we keep it. Every name comes through here, so all are safe to print."""
    if not isinstance(name, str):
        raise RiskError(f"{what} must be text, not {quoted(name)}.")
    return unicodedata.normalize("NFC", printable(" ".join(name.split())))


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """Return what is left of a name once case, accents, spaces and punctuation are ignored."""
    letters = "".join(map(_bare, unicodedata.normalize("NFKC", name).casefold()))
    return unicodedata.normalize("NFC", letters) or name.strip()


@lru_cache(maxsize=4096)
def keyboard_forms(name: str) -> tuple[str, ...]:
    """Return a name as an English keyboard may type it: Tromsø is "tromso" or "tromsoe"."""
    forms = fold(name), fold(name.casefold().translate(_SPELT_OUT))
    return tuple(form.translate(_PLAIN) or form for form in forms)


@lru_cache(maxsize=4096)
def _bare(character: str) -> str:
    if character in _OWN_LETTERS:
        return character
    return "".join(
        part
        for part in unicodedata.normalize("NFKD", character)
        if part.isalnum() or (unicodedata.category(part)[0] == "M" and not _OPTIONAL.match(part))
    )


class Spellings(dict[str, str]):
    """Players as first spelt, since "Red", "red" and "red." are one player.

    So are gray and grey, unless `greys_differ`, as they may in a scenario that was stored.
    """

    def __init__(self, *, greys_differ: bool = False) -> None:
        self._greys_differ = greys_differ

    def of(self, name: str) -> str:
        key = unicodedata.normalize("NFKC", name).casefold().rstrip(".")
        return self.setdefault(
            (key if self._greys_differ else _GREY.sub("gray", key)) or name, name
        )


def is_slip(typed: str, name: str) -> bool:
    """Return whether the two differ only by two letters swapped, or by one more or fewer.

    A changed letter is no slip, since real names differ by one, as Tim and Tom do.
    """
    if set(keyboard_forms(typed)) & set(keyboard_forms(name)):
        return True
    short, long = sorted((fold(typed), fold(name)), key=len)
    if len(long) not in _SLIP_LENGTHS:
        return False
    for index, letter in enumerate(long):
        before, after = long[:index], long[index + 1 :]
        dropped = before + after
        swapped = before + after[:1] + letter + after[1:]
        if letter.isalpha() and short in (dropped, swapped):
            return True
    return False


def is_near_miss(typed: str, word: str) -> bool:
    """Return whether `typed` is a word of ours with one slip in it, or a long word with two.

    A short word must keep its first letter, or Fred and Ted would be slips for red.
    """
    typed, word = fold(typed), fold(word)
    if len(typed) not in _SLIP_LENGTHS:
        return False
    is_long = len(word) >= _LONG_WORD
    if typed[0] == word[0]:
        allowed = 2 if is_long else 1
    elif is_long or typed[:2] == word[1::-1]:
        allowed = 1
    else:
        return False
    return 0 < edits_between(typed, word, allowed) <= allowed


def edits_between(first: str, second: str, most: int) -> int:
    """Return how many letters must be added, dropped, changed or swapped, or else `most` + 1."""
    while first and first[:1] == second[:1]:
        first, second = first[1:], second[1:]
    if not first or not second:
        return min(len(first) + len(second), most + 1)
    if most == 0 or abs(len(first) - len(second)) > most:
        return most + 1
    rests = [(first[1:], second), (first, second[1:]), (first[1:], second[1:])]
    if first[:2] == second[1::-1]:
        rests.append((first[2:], second[2:]))
    return 1 + min(edits_between(*rest, most - 1) for rest in rests)


def listing(names: Iterable[str], joint: str = "or", most: int = 10) -> str:
    """Return names as a sentence lists them: "Alberta, Kamchatka or Peru"."""
    items = list(names)
    if len(items) > most:
        items[most - 1 :] = [f"{len(items) - most + 1} more"]
    return f" {joint} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def plural(number: int, singular: str, many: str = "") -> str:
    """Return a number with its noun, such as "2 cards". `many` is for an irregular plural."""
    if number == 1:
        return f"{number:,} {singular}"
    return f"{number:,} {many or singular + 's'}"


def suggestion(name: str, known: Iterable[str], aliases: Mapping[str, str] = {}) -> str:
    """Return the sentence " Did you mean X?", or nothing if no known name or alias is close."""
    from difflib import get_close_matches

    spellings = [*aliases.items(), *((item, item) for item in known)]
    by_form = {keyboard_forms(spelling)[0]: item for spelling, item in spellings}
    close = get_close_matches(keyboard_forms(name[:100])[0], by_form, n=1, cutoff=0.65)
    return f" Did you mean {by_form[close[0]]}?" if close else ""


def find(name: str, known: Iterable[str], kind: str, aliases: Mapping[str, str] = {}) -> str:
    """Return the known name that `name` means: itself, another spelling, or a unique prefix."""
    name, known = clean(name, f"A {kind}"), list(known)
    return only(name, matches(name, known, aliases), known, kind)


def matches(name: str, known: Iterable[str], aliases: Mapping[str, str] = {}) -> list[str]:
    """Return the known names that a clean name may mean, by the closest likeness that finds any."""
    known = list(known)
    if name in known:
        return [name]
    key, typed = fold(name), keyboard_forms(name)[0]
    return (
        [item for item in known if item.casefold() == name.casefold()]
        or [item for item in known if fold(item) == key]
        or [item for alias, item in aliases.items() if fold(alias) == key]
        or [item for item in known if key and fold(item).startswith(key)]
        or [item for item in known if typed in keyboard_forms(item)]
        or [
            item
            for item in known
            if key and any(form.startswith(typed) for form in keyboard_forms(item))
        ]
    )


def only(
    name: str,
    matching: list[str],
    known: list[str],
    kind: str,
    aliases: Mapping[str, str] = {},
    otherwise: tuple[str, Remedy] | None = None,
) -> str:
    """Return the one `matching` name, or raise an error with a hint from `known` and `aliases`.

    `otherwise` is a hint and a remedy, for names too many to list.
    """
    if len(matching) == 1:
        return matching[0]
    if matching:
        raise RiskError(f"{quoted(name)} could be {listing(matching)}. Write it in full.")
    hint, remedy = suggestion(name, known, aliases), None
    if not hint and known:
        hint, remedy = otherwise or (f" Choose {listing(known)}.", None)
    raise RiskError(f"There is no {kind} called {quoted(name)}.{hint}", remedy=remedy)
