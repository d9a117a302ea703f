"""Sets of cards: which a hand holds, and the armies that they are worth.

A card that is not known is taken as a random draw from the rest of the classic deck.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement, product
from math import ceil, comb, prod
from typing import NamedTuple

from .._dice.editions import EDITIONS
from .game import Game
from .hands import CLASSIC_DECK, KINDS, UNKNOWN, Hand, cards_in, hand_size, hand_with

Cards = tuple[str, ...]
"""Known cards, in the order of the `KINDS`."""

SET_SIZE = 3
MOST_KEPT = 4
"""A player who is made to trade goes on until they hold no more than this."""

INFANTRY, CAVALRY, ARTILLERY, WILD = KINDS
WILDS = CLASSIC_DECK[-1]

_PROGRESSIVE = (4, 6, 8, 10, 12, 15)
_PROGRESSIVE_STEP = 5
"""Once those values are used up, each set is worth this much more than the one before."""
_FIXED = {(INFANTRY,) * 3: 4, (CAVALRY,) * 3: 6, (ARTILLERY,) * 3: 8, KINDS[:3]: 10}


def _fixed_sets_with_wilds() -> dict[Cards, int]:
    """Return every set with its fixed value. A wild stands for whichever card makes it dearest."""
    sets = {}
    for cards in combinations_with_replacement(KINDS, SET_SIZE):
        pictured = Counter(card for card in cards if card != WILD)
        values = [value for plain_set, value in _FIXED.items() if pictured <= Counter(plain_set)]
        if values:
            sets[cards] = max(values)
    return sets


_WITH_WILDS = _fixed_sets_with_wilds()
_RISIKO: dict[Cards, int] = {
    (ARTILLERY,) * 3: 4,
    (INFANTRY,) * 3: 6,
    (CAVALRY,) * 3: 8,
    KINDS[:3]: 10,
    **{(kind, kind, WILD): 12 for kind in KINDS[:3]},
}
_VALUES: dict[object, dict[Cards, int]] = {"fixed": _WITH_WILDS, "risiko": _RISIKO, "none": {}}
"""The sets of each rule in which the cards decide the value, or in which there are no sets."""


class Trades(NamedTuple):
    """So many `sets`, handed in one after another, and all the `armies` that they bring."""

    sets: int = 0
    armies: int = 0


def worth(cards: Cards, game: Game) -> int:
    """Return the armies that three cards would bring as the next set, or 0 if they are no set."""
    if game.sets in _VALUES:
        return _VALUES[game.sets].get(cards, 0)
    return next_values(game, 1)[0] if cards in _WITH_WILDS else 0


def next_values(game: Game, sets: int) -> list[int]:
    """Return what the next so many sets are worth, in a game where that goes by their number."""
    if isinstance(game.sets, tuple):
        values, step = game.sets, 0
    else:
        values, step = _PROGRESSIVE, _PROGRESSIVE_STEP
    last = len(values) - 1
    return [
        values[min(traded, last)] + step * max(traded - last, 0)
        for traded in range(game.sets_traded, game.sets_traded + sets)
    ]


def next_set_value(game: Game) -> int | None:
    """Return what the next set is worth, or None if its cards decide that, or there are no sets."""
    return None if game.sets in _VALUES else next_values(game, 1)[0]


@lru_cache(maxsize=4096)
def possible_sets(hand: Hand, game: Game) -> tuple[Cards, ...]:
    """Return every set that the hand holds, or that its unknown cards may complete."""
    held = Counter(cards_in(hand))
    return tuple(
        cards
        for cards in _VALUES.get(game.sets, _WITH_WILDS)
        if (Counter(cards) - held).total() <= held[UNKNOWN] and cards.count(WILD) < SET_SIZE
    )


def trade_odds(hand: Hand, game: Game) -> dict[Trades, Fraction]:
    """Return the chance of each result of trading every set in the hand, the least first."""
    ways = Counter[Trades]()
    for cards, draws in _completions(hand):
        values = _values_in(cards, game)
        ways[Trades(len(values), sum(values))] += draws
    return {trades: Fraction(ways[trades], ways.total()) for trades in sorted(ways)}


@lru_cache(maxsize=4096)
def sure_trades(hand: Hand, game: Game, most: int | None = None) -> Trades:
    """Return the sets that the hand is sure to hold, up to `most`, and their least worth."""
    possible_values = [_values_in(cards, game)[:most] for cards, _ in _completions(hand)]
    sets = min(len(values) for values in possible_values)
    armies = min(sum(values[:sets]) for values in possible_values)
    return Trades(sets, armies)


def most_armies(hands: Iterable[tuple[str, Hand]], game: Game) -> int:
    """Return a ceiling on what all the cards in these players' hands could be traded for."""
    sets = sum(hand_size(hand) for _, hand in hands) // SET_SIZE
    if game.sets in _VALUES:
        return sets * max(_VALUES[game.sets].values(), default=0)
    return sum(next_values(game, sets))


def sets_owed(hand: Hand, game: Game, *, after_kill: bool = False) -> int:
    """Return how many sets must be traded at the start of a turn, or in a trade `after_kill`."""
    has_limit = EDITIONS[game.edition].limits_hands or game.trade_at is not None
    if not (after_kill or has_limit):
        return 0
    cards_too_many = max(hand_size(hand) - MOST_KEPT, 0)
    return ceil(cards_too_many / SET_SIZE)


def best_known_set(hand: Hand, game: Game) -> Cards | None:
    """Return the best set among the known cards, unless unknown ones are sure to make a better."""
    known = tuple(card for card in cards_in(hand) if card != UNKNOWN)
    sets = _best_sets(known, _rule(game))
    is_best = sets and worth(sets[0], game) >= sure_trades(hand, game, 1).armies
    return sets[0] if is_best else None


def without(hand: Hand, cards: Cards | None) -> Hand:
    """Return the hand less a set. If nobody saw which set, the rest are no longer known."""
    if cards is None:
        return hand_size(hand) - SET_SIZE
    left = list(cards_in(hand))
    for card in cards:
        left.remove(card if card in left else UNKNOWN)
    return hand_with(left)


def _values_in(cards: Cards, game: Game) -> list[int]:
    """Return what each set in these cards brings, in the order in which they would be traded."""
    sets = _best_sets(cards, _rule(game))
    if game.sets in _VALUES:
        return [worth(three_cards, game) for three_cards in sets]
    return next_values(game, len(sets))


def _rule(game: Game) -> object:
    """Return the rule for sets, or None if a set's cards do not decide its value.

    All games of that second kind play a hand in the same way, so they can share a cache.
    """
    return game.sets if game.sets in _VALUES else None


@lru_cache(maxsize=2**15)
def _best_sets(cards: Cards, rule: object) -> tuple[Cards, ...]:
    """Return the sets that these cards play, one after another, each the dearest that is left.

    Of two that are equally dear, it plays the one that leaves better sets, and then keeps wilds.
    """
    values = _VALUES.get(rule, dict.fromkeys(_WITH_WILDS, 1))
    held = Counter(cards)
    runs = []
    for first in values:
        if Counter(first) <= held:
            left = tuple((held - Counter(first)).elements())
            runs.append((first, *_best_sets(left, rule)))

    def merit(run: tuple[Cards, ...]) -> tuple[int, ...]:
        first = run[0]
        total = sum(values[three_cards] for three_cards in run)
        return values[first], total, -first.count(WILD)

    return max(runs, key=merit, default=())


def _completions(hand: Hand) -> Iterator[tuple[Cards, int]]:
    """Yield all that the hand may really be, each with the number of draws that make it."""
    held = Counter(cards_in(hand))
    deck = [max(all_of - held[kind], 0) for kind, all_of in zip(KINDS, CLASSIC_DECK, strict=True)]
    unknown = min(held[UNKNOWN], sum(deck))  # Two hands together may claim more than the deck has.
    infantry_left, *others_left = deck
    for others in product(*(range(min(left, unknown) + 1) for left in others_left)):
        infantry = unknown - sum(others)
        if 0 <= infantry <= infantry_left:
            drawn = (infantry, *others)
            pairs = zip(KINDS, drawn, strict=True)
            cards = tuple(kind for kind, more in pairs for _ in range(held[kind] + more))
            yield cards, prod(map(comb, deck, drawn))
