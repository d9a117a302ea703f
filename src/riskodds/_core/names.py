"""Names as people type them."""

import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache

from .errors import Remedy, RiskError, printable, quoted


def clean(name: object, what: str) -> str:
    """A name as we keep it. Every name comes in through here, so all are safe to print."""
    if not isinstance(name, str):
        raise RiskError(f"{what} must be text, not {quoted(name)}.")
    return unicodedata.normalize("NFC", printable(" ".join(name.split())))


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """What is left of a name once case, accents, spaces and punctuation are ignored."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(filter(str.isalnum, letters)) or name.strip()


class Spellings(dict[str, str]):
    """Players as first spelt, since "Red", "red" and "red." are one player."""

    def of(self, name: str) -> str:
        return self.setdefault(
            unicodedata.normalize("NFKC", name).casefold().rstrip(".") or name, name
        )


def listing(names: Iterable[str], joint: str = "or", most: int = 10) -> str:
    """Names in a sentence: "Alberta, Kamchatka or Peru"."""
    items = list(names)
    if len(items) > most:
        items[most - 1 :] = [f"{len(items) - most + 1} more"]
    return f" {joint} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def suggestion(name: str, known: Iterable[str]) -> str:
    """The sentence " Did you mean X?", or nothing if no known name is close."""
    from difflib import get_close_matches

    by_fold = {fold(item): item for item in known}
    close = get_close_matches(fold(name[:100]), by_fold, n=1, cutoff=0.65)
    return f" Did you mean {by_fold[close[0]]}?" if close else ""


def find(
    name: str,
    known: Iterable[str],
    kind: str,
    aliases: Mapping[str, str] = {},
    otherwise: tuple[str, Remedy] | None = None,
) -> str:
    """The known name that `name` means: itself, another spelling, or a unique prefix.

    `otherwise` is a hint and a remedy, for names too many to list.
    """
    name, known = clean(name, f"A {kind}"), list(known)
    if name in known:
        return name
    key = fold(name)
    spellings = [(fold(item), item) for item in known]
    others = [(fold(alias), item) for alias, item in aliases.items()]
    matches = (
        [item for item in known if item.casefold() == name.casefold()]
        or [item for spelling, item in spellings if spelling == key]
        or [item for spelling, item in others if spelling == key]
        or [item for spelling, item in spellings if key and spelling.startswith(key)]
    )
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise RiskError(f"{quoted(name)} could be {listing(matches)}. Write it in full.")
    hint, remedy = suggestion(name, known), None
    if not hint and known:
        hint, remedy = otherwise or (f" Choose {listing(known)}.", None)
    raise RiskError(f"There is no {kind} called {quoted(name)}.{hint}", remedy=remedy)
