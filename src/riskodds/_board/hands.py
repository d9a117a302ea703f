"""Hands of cards, and the one grammar in which people write them."""

import re
from collections.abc import Iterable, Mapping

from .._core import limits
from .._core.counts import count, parse_count
from .._core.errors import RiskError, quoted
from .._core.names import clean, listing, matches, only
from .languages import in_english

Hand = int | tuple[str, ...]
"""The kinds of a player's cards, some perhaps `UNKNOWN`; or only their count, if all are."""

Hands = tuple[tuple[str, Hand], ...]
"""Each player who has cards, and their hand, in order of name."""

KINDS = ("infantry", "cavalry", "artillery", "wild")
UNKNOWN = "unknown"
CLASSIC_DECK = (14, 14, 14, 2)
"""How many cards there are of each of the `KINDS`."""

_NAMES = (*KINDS, UNKNOWN)
_OTHER_NAMES = {
    other: kind
    for kind, others in {
        "infantry": "soldier soldiers",
        "cavalry": "calvary horse horses",
        "artillery": "cannon cannons",
        "wild": "wilds wildcard wildcards joker jokers",
        UNKNOWN: "? unknowns",
    }.items()
    for other in others.split()
}

_NO_CARDS = re.compile(r"none|no cards?|[-\u2013\u2014]", re.IGNORECASE)
_COUNT = re.compile(r"([-+\u2212]?[\d.,]+) ?(?:cards?)?", re.IGNORECASE)
_COUNT_THEN_KINDS = re.compile(r"(\d+) ?(?:cards?)? ?(?:\((.*)\)|[:=](.*))", re.IGNORECASE)
_PLUS = re.compile(r"[+&]|\band\b", re.IGNORECASE)
_COMMA = re.compile(r"[,;|/]")
_SO_MANY = re.compile(r"(\d+) ?(?:[x\xd7] ?)?([^\d\s]+) ?", re.IGNORECASE)
_EXAMPLES = 'Write a hand as "4", "infantry wild", "2 cavalry, 1 wild" or "2 unknown + wild".'


def hand_of(given: object) -> Hand:
    """Return a checked hand, from a count, a list of kinds or text. One with no cards is 0."""
    if isinstance(given, str):
        return parse_hand(given)
    if isinstance(given, Mapping) or given is None:
        raise RiskError(f'A hand is a count, or a list such as ["wild"], not {quoted(given)}.')
    if not isinstance(given, Iterable):
        return _checked_size(given)
    names = list(given)
    _checked_size(len(names))
    kinds = [kind_of(name) for name in names]
    for kind, most in zip(KINDS, CLASSIC_DECK, strict=True):
        if kinds.count(kind) > most:
            raise RiskError(f"The deck has only {most} {kind} cards, not {kinds.count(kind)}.")
    return hand_with(kinds)


def hand_with(kinds: Iterable[str]) -> Hand:
    """Return the hand of these cards. Nothing is checked."""
    ordered = tuple(sorted(kinds, key=_NAMES.index))
    is_any_known = any(kind != UNKNOWN for kind in ordered)
    return ordered if is_any_known else len(ordered)


def cards_in(hand: Hand) -> tuple[str, ...]:
    """Return the kind of each card, known or not."""
    return (UNKNOWN,) * hand if isinstance(hand, int) else hand


def cards_held(hands: Hands) -> list[str]:
    """Return the kind of every card in every hand."""
    return [card for _, hand in hands for card in cards_in(hand)]


def hand_size(hand: Hand) -> int:
    return hand if isinstance(hand, int) else len(hand)


def joined(first: Hand, second: Hand) -> Hand:
    """Return both as one hand. What was known of either stays known."""
    return hand_with((*cards_in(first), *cards_in(second)))


def hand_text(hand: Hand) -> str:
    """Return text that `parse_hand` reads back."""
    return str(hand) if isinstance(hand, int) else " ".join(hand)


def kind_of(name: str) -> str:
    """Return the kind of card that a name means, in any of our languages."""
    name = clean(name, "A kind of card")
    kinds = matches(name, _NAMES, _OTHER_NAMES) or matches(name, (), in_english("card"))
    return only(name, kinds, list(_NAMES), "kind of card")


def parse_hand(text: str) -> Hand:
    """Return the hand in text such as "4", "infantry wild" or "3 (inf, inf, cav)"."""
    text = " ".join(text.split())
    if _NO_CARDS.fullmatch(text):
        return 0
    if counted := _COUNT.fullmatch(text):
        return _checked_size(parse_count(counted[1], "Cards"))
    if both := _COUNT_THEN_KINDS.fullmatch(text):
        number, in_brackets, after_a_colon = both.groups()
        kinds = _kinds_listed(in_brackets or after_a_colon or "")
        if len(kinds) != parse_count(number, "Cards"):
            raise RiskError(
                f"{quoted(text)} counts {number} cards, but names {len(kinds)}. "
                f'Name each of them, as "{UNKNOWN}" if need be.'
            )
        return hand_of(kinds)
    return hand_of(_kinds_listed(text))


def _kinds_listed(text: str) -> list[str]:
    """Return the cards in a list, such as "2 cavalry, wild + 2".

    A bare count of unknown cards must be added on with a plus, or it could be the total.
    """
    groups: list[list[str]] = []
    for term in filter(None, map(str.strip, _PLUS.split(text))):
        if counted := _COUNT.fullmatch(term):
            groups.append([UNKNOWN] * _checked_size(parse_count(counted[1], "Cards")))
        else:
            groups += (_kinds_in(part) for part in map(str.strip, _COMMA.split(term)) if part)
    if not groups:
        raise RiskError(f"A hand is a count, or kinds of card: {listing(KINDS)}.")
    # In "3 infantry, infantry, cavalry" the 3 is most likely the total.
    first_group, *later_groups = groups
    starts_with_several = text.lstrip()[0].isdigit() and len(first_group) > 1
    later_kinds = {kind for group in later_groups for kind in group} - {UNKNOWN}
    if starts_with_several and later_kinds.intersection(first_group):
        raise _unclear(text)
    return [kind for group in groups for kind in group]


def _kinds_in(part: str) -> list[str]:
    """Return the cards between two commas: kinds that all have a number, or of which none has."""
    words = re.sub(r"(?i)(?<=[^\d\s]) cards?$", "", part).split()
    if len(words) == 2 and words[0] in ("a", "an", "An", "one", "One") and len(words[1]) > 1:
        return [UNKNOWN if words[1].lower() == "card" else kind_of(words[1])]
    if any(map(str.isdigit, part)):
        pairs = _SO_MANY.findall(" ".join(words))
        if _SO_MANY.sub("", " ".join(words)) or _COUNT.fullmatch(part):
            raise _unclear(part)
        return [
            kind_of(name)
            for number, name in pairs
            for _ in range(_checked_size(parse_count(number, "Cards")))
        ]
    # Beside other initials, or at the end, "a" is artillery. Before a word it may be the article.
    initials = [word.lower() for word in words if len(word) == 1]
    if set(initials) == {"a"} and words[-1].lower() != "a":
        raise RiskError(
            f'In {quoted(part)}, "a" could be artillery, or mean one. Write "art" or "1".'
        )
    return [kind_of(word) for word in words]


def _unclear(text: str) -> RiskError:
    return RiskError(f"It is not clear what the number in {quoted(text)} counts. {_EXAMPLES}")


def _checked_size(cards: object) -> int:
    return count(cards, "Cards", most=limits.CARDS, scope="in a hand")
