"""Hands of cards, and the armies that their sets are worth."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import comb, prod
from operator import add, sub
from typing import NamedTuple

from .._core import limits
from .._core.counts import count, parse_count
from .._core.errors import RiskError, quoted
from .._core.names import clean, listing, matches, only
from .game import Game
from .languages import in_english

Hand = int | tuple[str, ...]
"""The kinds of a player's cards, or only their count: a random draw from the full deck."""

_Tally = tuple[int, ...]
"""How many cards there are of each of the `KINDS`."""

KINDS = ("infantry", "cavalry", "artillery", "wild")
_DECK: _Tally = (14, 14, 14, 2)
_OTHER_NAMES = {
    other: kind
    for kind, others in {
        "infantry": "soldier soldiers",
        "cavalry": "calvary horse horses",
        "artillery": "cannon cannons",
        "wild": "wilds wildcard wildcards joker jokers",
    }.items()
    for other in others.split()
}

_FIXED = {(3, 0, 0): 4, (0, 3, 0): 6, (0, 0, 3): 8, (1, 1, 1): 10}
_SETS: dict[_Tally, int] = {
    (*some, 3 - sum(some)): value
    for whole, value in _FIXED.items()
    for some in product(*(range(cards + 1) for cards in whole))
}
"""Each set and its fixed value. Dearer ones come later, so a wild stands for what pays most."""

_PROGRESSIVE, _THEN_MORE = (4, 6, 8, 10, 12, 15), 5
_MUST_TRADE, _MAY_KEEP = 6, 4


class Spoils(NamedTuple):
    """The `cards` that a kill wins, whether a trade is then `forced`, and its least `armies`."""

    cards: int
    forced: bool
    armies: int


def hand_of(given: object) -> Hand:
    """A checked hand, from a count, a list of kinds or text. One with no cards is 0."""
    if isinstance(given, str):
        return parse_hand(given)
    if isinstance(given, Mapping) or given is None:
        raise RiskError(f'A hand is a count, or a list such as ["wild"], not {quoted(given)}.')
    if not isinstance(given, Iterable):
        return _size(given)
    kinds = list(given)
    _size(len(kinds))
    hand = _in_order(map(_kind, kinds))
    for kind, most in zip(KINDS, _DECK, strict=True):
        if hand.count(kind) > most:
            raise RiskError(f"The deck has only {most} {kind} cards, not {hand.count(kind)}.")
    return hand or 0


def parse_hand(text: str) -> Hand:
    """The hand in text such as "4", "infantry, wild" or "2 cavalry and a cannon"."""
    words = re.sub(r"\b(cards?|and|an? (?=\w{4}))\b|[,;|/+&]", " ", text.casefold()).split()
    if words == ["none"]:
        return 0
    if not words:
        raise RiskError(f"A hand is a count, or kinds of card: {listing(KINDS)}.")
    if not any(letter.isalpha() for letter in "".join(words)):
        return _size(parse_count(re.sub(r"(?i)cards?", "", text), "Cards"))
    kinds = []
    for times, kind in re.findall(r"(?:(\d{1,9}) ?x? ?)?(\S+)", " ".join(words)):
        kinds += [kind] * _size(int(times or 1))
    return hand_of(kinds)


def hand_text(hand: Hand) -> str:
    """Text that `parse_hand` reads back."""
    return str(hand) if isinstance(hand, int) else " ".join(hand)


def size(hand: Hand) -> int:
    return hand if isinstance(hand, int) else len(hand)


def joined(one: Hand, other: Hand) -> Hand:
    """Both as one hand, which is only a count if any of its cards is unknown."""
    if (one and isinstance(one, int)) or (other and isinstance(other, int)):
        return size(one) + size(other)
    return _in_order((*_known(one), *_known(other))) or 0


def set_values(hand: Hand, game: Game) -> dict[int, Fraction]:
    """The chance of each value of the best set that the hand can play next. 0 is no set."""
    ways: defaultdict[int, int] = defaultdict(int)
    for tally, draws in _completed(_tally(hand), _unknown(hand)):
        value = _fixed_worth(tally, 1)
        ways[value and (value if game.sets == "fixed" else _progressive(game.sets_traded))] += draws
    return {value: Fraction(ways[value], sum(ways.values())) for value in sorted(ways)}


@lru_cache(maxsize=1024)
def sure_value(hand: Hand, game: Game) -> int:
    """The least that the hand's next set can be worth: 0 unless it is sure to hold one."""
    return min(set_values(hand, game))


def spoils(own_hand: Hand, victims_hand: Hand, game: Game, *, traded_first: bool) -> Spoils:
    """What a kill wins. With `traded_first`, `own_hand` has already played its best set."""
    traded = traded_first and any(set_values(own_hand, game))
    held = size(own_hand) - 3 * traded + size(victims_hand)
    if held < _MUST_TRADE:
        return Spoils(size(victims_hand), False, 0)
    trades = len(range(held, _MAY_KEEP, -3))
    if game.sets == "fixed":
        armies = min(
            _fixed_worth(tally, trades)
            for kept in (_after_best_set(own_hand) if traded else [_tally(own_hand)])
            for known in [tuple(map(add, kept, _tally(victims_hand)))]
            for tally, _ in _completed(known, held - sum(known))
        )
    else:
        armies = sum(_progressive(game.sets_traded + traded + n) for n in range(trades))
    return Spoils(size(victims_hand), True, armies)


def after_trading(hand: Hand) -> Hand:
    """What is left of a hand that has played its best set."""
    if isinstance(hand, int):
        return hand - 3
    kept = max(_after_best_set(hand), key=lambda tally: tally[-1])  # A wild is worth keeping.
    return tuple(kind for kind, cards in zip(KINDS, kept, strict=True) for _ in range(cards)) or 0


def _progressive(traded: int) -> int:
    """The worth of the next set, once so many have been traded."""
    listed = min(traded, len(_PROGRESSIVE) - 1)
    return _PROGRESSIVE[listed] + _THEN_MORE * (traded - listed)


@lru_cache(maxsize=2**15)
def _fixed_worth(tally: _Tally, sets: int) -> int:
    """The most that up to so many fixed sets from these cards are worth."""
    plays = _plays(tally) if sets else ()
    return max((value + _fixed_worth(rest, sets - 1) for value, rest in plays), default=0)


def _plays(tally: _Tally) -> Iterator[tuple[int, _Tally]]:
    """The fixed value of each set among these cards, and the cards that it leaves."""
    for cards, value in _SETS.items():
        if min(rest := tuple(map(sub, tally, cards))) >= 0:
            yield value, rest


def _after_best_set(hand: Hand) -> list[_Tally]:
    """The known cards that may be left, whichever of its best fixed sets the hand plays."""
    tally = _tally(hand)
    return [rest for value, rest in _plays(tally) if value == _fixed_worth(tally, 1)] or [tally]


def _completed(known: _Tally, unknown: int) -> Iterator[tuple[_Tally, int]]:
    """What `known` may become with cards drawn from the rest of the deck, and in how many ways."""
    deck = [max(left, 0) for left in map(sub, _DECK, known)]
    unknown = min(unknown, sum(deck))  # Two hands together may claim more than the deck has.
    for some in product(*(range(min(left, unknown) + 1) for left in deck[1:])):
        drawn = (unknown - sum(some), *some)
        if 0 <= drawn[0] <= deck[0]:
            yield tuple(map(add, known, drawn)), prod(map(comb, deck, drawn))


def _known(hand: Hand) -> tuple[str, ...]:
    return () if isinstance(hand, int) else hand


def _unknown(hand: Hand) -> int:
    return hand if isinstance(hand, int) else 0


def _tally(hand: Hand) -> _Tally:
    return tuple(map(_known(hand).count, KINDS))


def _kind(name: str) -> str:
    name = clean(name, "A kind of card")
    found = matches(name, KINDS, _OTHER_NAMES) or matches(name, (), in_english("card"))
    return only(name, found, list(KINDS), "kind of card")


def _in_order(kinds: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(kinds, key=KINDS.index))


def _size(cards: object) -> int:
    return count(cards, "Cards", most=limits.CARDS, scope="in a hand")
