from collections import Counter
from fractions import Fraction
from itertools import combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from riskodds import Game, RiskError
from riskodds._board.cards import KINDS, hand_of, parse_hand, set_values, spoils, sure_value

INF, CAV, ART, WILD = KINDS
DECK = [INF] * 14 + [CAV] * 14 + [ART] * 14 + [WILD] * 2
FIXED = Game(sets="fixed")


def value_of(three):
    """Tries everything that each wild could stand for."""
    values = [0]
    for kinds in product(*(KINDS[:3] if card == WILD else [card] for card in three)):
        values.append({1: {INF: 4, CAV: 6, ART: 8}[kinds[0]], 2: 0, 3: 10}[len(set(kinds))])
    return max(values)


def plays(hand):
    for three in set(combinations(sorted(hand), 3)):
        if value_of(three):
            yield value_of(three), list((Counter(hand) - Counter(three)).elements())


def best_set(hand):
    return max((value for value, _ in plays(hand)), default=0)


def traded_down(hand):
    return 0 if len(hand) <= 4 else max(value + traded_down(rest) for value, rest in plays(hand))


@pytest.mark.parametrize("cards", range(6))
def test_a_count_against_every_hand_in_the_deck(cards):
    values = Counter()
    for hand, times in Counter(combinations(DECK, cards)).items():
        values[best_set(hand)] += times
        assert set_values(hand, FIXED) == {best_set(hand): 1}
    assert set_values(cards, FIXED) == {v: Fraction(n, values.total()) for v, n in values.items()}
    assert sure_value(cards, FIXED) == min(values)
    assert set_values(cards, Game()).get(0, 0) == Fraction(values[0], values.total())


def test_progressive_sets():
    assert set_values(3, Game())[4] == Fraction(5600, 13244)
    worths = [sure_value(5, Game(sets_traded=traded)) for traded in range(9)]
    assert worths == [4, 6, 8, 10, 12, 15, 20, 25, 30]
    assert (sure_value(4, Game()), sure_value((INF, CAV, WILD), Game())) == (0, 4)


@pytest.mark.parametrize(
    ("own", "victim", "traded_first", "won"),
    [
        (2, 3, False, (3, False, 0)),
        (2, 4, False, (4, True, 10)),
        (4, 4, False, (4, True, 10 + 12)),
        (5, 3, True, (3, False, 0)),
        (5, 4, True, (4, True, 12)),
        (5, 9, True, (9, True, 12 + 15 + 20)),
        (0, 0, False, (0, False, 0)),
    ],
)
def test_progressive_spoils(own, victim, traded_first, won):
    assert spoils(own, victim, Game(sets_traded=3), traded_first=traded_first) == won


known = st.lists(st.sampled_from(KINDS), max_size=5).filter(lambda hand: hand.count(WILD) < 2)


@given(known, known | st.integers(0, 4), st.booleans())
def test_fixed_spoils_against_playing_every_hand_out(own, victim, trade):
    trade = trade and best_set(own) > 0
    kept = [rest for value, rest in plays(own) if value == best_set(own)] if trade else [own]
    drawn = list(product(KINDS[:3], repeat=victim)) if isinstance(victim, int) else [victim]
    hands = {tuple(sorted([*mine, *theirs])) for mine in kept for theirs in drawn}
    forced = len(min(hands)) >= 6
    least = min(map(traded_down, hands)) if forced else 0
    won = spoils(hand_of(own), hand_of(victim), FIXED, traded_first=trade)
    assert won == (len(drawn[0]), forced, least)


def test_the_largest_hands_have_spoils():
    assert spoils(30, 30, FIXED, traded_first=True).armies > 100


@pytest.mark.parametrize(
    ("text", "hand"),
    [
        ("4", 4),
        (" 3 cards ", 3),
        ("None", 0),
        ("wild,Infantry", (INF, WILD)),
        ("inf / cav / art", (INF, CAV, ART)),
        ("i a a", (INF, ART, ART)),
        ("2 cavalry and a cannon", (CAV, CAV, ART)),
        ("2x horse + wild card", (CAV, CAV, WILD)),
    ],
)
def test_hands_as_people_type_them(text, hand):
    assert parse_hand(text) == hand


@pytest.mark.parametrize(
    ("hand", "message"),
    [
        (40, "limit of 30 in a hand"),
        ("40", "limit of 30 in a hand"),
        ("999999999 wild", "limit of 30 in a hand"),
        ([INF] * 40, "limit of 30 in a hand"),
        ("-1", "negative"),
        ("2.5", "whole number"),
        ("3,4", "whole number"),
        (True, "whole number"),
        ("", "count, or kinds"),
        (None, "count, or a list"),
        ({INF: 2}, "count, or a list"),
        ("infantri", "Did you mean infantry"),
        ("wild 2", 'called "2"'),
        ([3], "must be text"),
        ("3 wild", "only 2 wild cards"),
    ],
)
def test_what_is_no_hand(hand, message):
    with pytest.raises(RiskError, match=message):
        hand_of(hand)


def test_a_game_is_filled_in_from_its_edition():
    assert Game() == Game(edition="Classic", sets="progressive", fortify="connected")
    assert Game(edition="Risk Legacy", sets="FIXED") == Game(edition="legacy", sets="fixed")


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"edition": "risko"}, "Did you mean risiko"),
        ({"sets": "escalating"}, "Choose progressive or fixed"),
        ({"fortify": "adjacant"}, "Did you mean adjacent"),
        ({"fortify": 3}, "must be text"),
        ({"sets_traded": -1}, "negative"),
    ],
)
def test_what_is_no_game(keys, message):
    with pytest.raises(RiskError, match=message):
        Game(**keys)
