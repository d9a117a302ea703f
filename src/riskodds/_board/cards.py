"""Sets of cards: which a hand holds, and the armies that they are worth.

A card that is not known is taken as a random draw from the rest of the classic deck.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement, product
from math import comb, prod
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

_PROGRESSIVE, _THEN_MORE = (4, 6, 8, 10, 12, 15), 5
_FIXED = {(INFANTRY,) * 3: 4, (CAVALRY,) * 3: 6, (ARTILLERY,) * 3: 8, KINDS[:3]: 10}
_WITH_WILDS = {
    cards: max(values)
    for cards in combinations_with_replacement(KINDS, SET_SIZE)
    for plain in [Counter(card for card in cards if card != WILD)]
    if (values := [value for whole, value in _FIXED.items() if plain <= Counter(whole)])
}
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
    """The armies that these three cards would bring as the next set, or 0 if they are no set."""
    if game.sets in _VALUES:
        return _VALUES[game.sets].get(cards, 0)
    return next_values(game, 1)[0] if cards in _WITH_WILDS else 0


def next_values(game: Game, sets: int) -> list[int]:
    """What the next so many sets are worth, in a game where that goes by their number."""
    values, then_more = (
        (game.sets, 0) if isinstance(game.sets, tuple) else (_PROGRESSIVE, _THEN_MORE)
    )
    last = len(values) - 1
    return [
        values[min(traded, last)] + then_more * max(traded - last, 0)
        for traded in range(game.sets_traded, game.sets_traded + sets)
    ]


def next_set_value(game: Game) -> int | None:
    """Return what the next set is worth, or None if its cards decide that, or there are no sets."""
    return None if game.sets in _VALUES else next_values(game, 1)[0]


@lru_cache(maxsize=4096)
def possible_sets(hand: Hand, game: Game) -> tuple[Cards, ...]:
    """Every set that the hand holds, or that its unknown cards may complete."""
    held = Counter(cards_in(hand))
    return tuple(
        cards
        for cards in _VALUES.get(game.sets, _WITH_WILDS)
        if (Counter(cards) - held).total() <= held[UNKNOWN] and cards.count(WILD) < SET_SIZE
    )


def trade_odds(hand: Hand, game: Game) -> dict[Trades, Fraction]:
    """The chance of each result of trading every set in the hand, from the least to the most."""
    ways = Counter[Trades]()
    for cards, draws in _completions(hand):
        values = _values_in(cards, game)
        ways[Trades(len(values), sum(values))] += draws
    return {trades: Fraction(ways[trades], ways.total()) for trades in sorted(ways)}


@lru_cache(maxsize=4096)
def sure_trades(hand: Hand, game: Game, most: int | None = None) -> Trades:
    """The sets that the hand is sure to hold, up to `most`, and the least that they are worth."""
    runs = [_values_in(cards, game)[:most] for cards, _ in _completions(hand)]
    sets = min(map(len, runs))
    return Trades(sets, min(sum(values[:sets]) for values in runs))


def most_armies(hands: Iterable[tuple[str, Hand]], game: Game) -> int:
    """A ceiling on what all the cards in these players' hands could be traded for."""
    sets = sum(hand_size(hand) for _, hand in hands) // SET_SIZE
    if game.sets in _VALUES:
        return sets * max(_VALUES[game.sets].values(), default=0)
    return sum(next_values(game, sets))


def sets_owed(hand: Hand, game: Game, *, after_kill: bool = False) -> int:
    """Return how many sets must be traded at the start of a turn, or in a trade `after_kill`."""
    has_limit = EDITIONS[game.edition].limits_hands or game.trade_at is not None
    if not (after_kill or has_limit):
        return 0
    return len(range(hand_size(hand), MOST_KEPT, -SET_SIZE))


def best_known_set(hand: Hand, game: Game) -> Cards | None:
    """The best set among the known cards, unless the unknown ones are sure to make a better."""
    known = tuple(card for card in cards_in(hand) if card != UNKNOWN)
    sets = _best_sets(known, _rule(game))
    is_best = sets and worth(sets[0], game) >= sure_trades(hand, game, 1).armies
    return sets[0] if is_best else None


def without(hand: Hand, cards: Cards | None) -> Hand:
    """What is left once a set is handed in. If nobody saw which, the rest are no longer known."""
    if cards is None:
        return hand_size(hand) - SET_SIZE
    left = list(cards_in(hand))
    for card in cards:
        left.remove(card if card in left else UNKNOWN)
    return hand_with(left)


def _values_in(cards: Cards, game: Game) -> list[int]:
    sets = _best_sets(cards, _rule(game))
    if game.sets in _VALUES:
        return [worth(one, game) for one in sets]
    return next_values(game, len(sets))


def _rule(game: Game) -> object:
    """Which set is best is the same in all games in which the cards do not decide the value."""
    return game.sets if game.sets in _VALUES else None


@lru_cache(maxsize=2**15)
def _best_sets(cards: Cards, rule: object) -> tuple[Cards, ...]:
    """The sets that these cards play, each the dearest left. Ties keep later sets, then wilds."""
    values = _VALUES.get(rule, dict.fromkeys(_WITH_WILDS, 1))
    held = Counter(cards)
    runs = [
        (first, *_best_sets(tuple((held - Counter(first)).elements()), rule))
        for first in values
        if Counter(first) <= held
    ]

    def merit(run: tuple[Cards, ...]) -> tuple[int, ...]:
        return values[run[0]], sum(values[one] for one in run), -run[0].count(WILD)

    return max(runs, key=merit, default=())


def _completions(hand: Hand) -> Iterator[tuple[Cards, int]]:
    """All that the hand may really be, each with the number of draws that make it."""
    held = Counter(cards_in(hand))
    deck = [max(all_of - held[kind], 0) for kind, all_of in zip(KINDS, CLASSIC_DECK, strict=True)]
    unknown = min(held[UNKNOWN], sum(deck))  # Two hands together may claim more than the deck has.
    for others in product(*(range(min(left, unknown) + 1) for left in deck[1:])):
        drawn = (unknown - sum(others), *others)
        if 0 <= drawn[0] <= deck[0]:
            pairs = zip(KINDS, drawn, strict=True)
            cards = tuple(kind for kind, more in pairs for _ in range(held[kind] + more))
            yield cards, prod(map(comb, deck, drawn))
