from collections import Counter
from fractions import Fraction
from itertools import combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from riskodds import Game, RiskError, RiskWarning, Scenario, turn_goals
from riskodds._board.cards import Trades, sure_trades, trade_odds, worth
from riskodds._board.hands import KINDS, UNKNOWN, hand_of, hand_size, hand_text, parse_hand
from riskodds._game.reinforcements import reinforcements_from_kill, reinforcements_of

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


def set_values(hand, game):
    return {trades.armies: chance for trades, chance in trade_odds(hand, game).items()}


def sure_value(hand, game):
    return sure_trades(hand, game, 1).armies


def holding(own, victim, game):
    held = {"Peru": {"owner": "me", "armies": 5}, "Brazil": {"owner": "them", "armies": 1}}
    return Scenario(held, cards={"me": own, "them": victim}, game=game)


def spoils(own, victim, game, traded_first):
    """The cards that a kill wins, whether it forces a trade, and for how many armies."""
    state = holding(own, victim, game).state("me")
    position = reinforcements_of(state).position if traded_first else state.position
    won = reinforcements_from_kill(position, "me", "them")
    return hand_size(victim), won.sets > 0, won.armies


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
    kept = [rest for rest in kept if rest.count(WILD) == max(one.count(WILD) for one in kept)]
    drawn = list(product(KINDS[:3], repeat=victim)) if isinstance(victim, int) else [victim]
    hands = {tuple(sorted([*mine, *theirs])) for mine in kept for theirs in drawn}
    forced = len(min(hands)) >= 6
    least = min(map(traded_down, hands)) if forced else 0
    won = spoils(hand_of(own), hand_of(victim), FIXED, traded_first=trade)
    assert won == (len(drawn[0]), forced, least)


def test_the_largest_hands_have_spoils():
    assert spoils(30, 30, FIXED, traded_first=False)[2] > 100


@pytest.mark.parametrize(
    ("trade_at", "victim", "armies"), [(6, 3, 0), (6, 4, 4), (5, 3, 4), (5, 2, 0), (None, 9, 0)]
)
def test_the_hand_that_forces_a_trade(trade_at, victim, armies):
    assert spoils(2, victim, Game(trade_at=trade_at), traded_first=False)[2] == armies


def test_a_list_of_values_repeats_its_last():
    games = [Game(sets="4, 6,8", sets_traded=traded) for traded in range(5)]
    assert [sure_value(5, game) for game in games] == [4, 6, 8, 8, 8]
    assert games[0] == Game(sets=[4, 6, 8])


def test_risiko_s_sets():
    game = Game(edition="risiko")
    sets = {three: worth(three, game) for three in set(combinations(DECK[::4] + [WILD] * 2, 3))}
    assert {three: value for three, value in sets.items() if value} == {
        (ART, ART, ART): 4,
        (INF, INF, INF): 6,
        (CAV, CAV, CAV): 8,
        (INF, CAV, ART): 10,
        **{(kind, kind, WILD): 12 for kind in (INF, CAV, ART)},
    }
    assert (game.trade_at, game.fortify, sure_value(5, game)) == (None, "adjacent", 4)


@pytest.mark.parametrize(
    ("hand", "game", "trades"),
    [
        (8, Game(sets_traded=2), (2, 8 + 10)),
        (7, Game(), (1, 4)),
        ((INF, CAV, CAV, CAV, ART, ART, ART), Game(), (2, 4 + 6)),
        ((INF, INF, UNKNOWN), Game(), (0, 0)),
        ((CAV, WILD, UNKNOWN), FIXED, (1, 6)),
        (9, Game(edition="legacy"), (0, 0)),
    ],
)
def test_every_sure_set_counts(hand, game, trades):
    assert sure_trades(hand, game) == Trades(*trades)
    assert reinforcements_of(holding(hand, 0, game).state("me"))[1:3] == (trades[0], 3 + trades[1])


@pytest.mark.parametrize(
    ("cards", "reinforce", "sets"),
    [(3, 0, 0), (3, 6, 0), (3, 7, 1), (6, 0, 1), (6, 12, 1), (6, 13, 2), (6, 99, 2), (8, 0, 2)],
)
def test_a_given_figure_includes_the_sets_that_it_has_room_for_or_are_due(cards, reinforce, sets):
    supply = reinforcements_of(holding(["infantry"] * cards, 0, Game()).state("me"), reinforce)
    assert (supply.armies, supply.sets) == (reinforce, sets)
    assert len(supply.position.cards("me") or ()) == cards - 3 * sets


def test_an_edition_whose_cards_are_not_modelled_says_so():
    with pytest.warns(RiskWarning, match="cards of Risk Legacy are not modelled"):
        assert turn_goals(holding(5, 0, Game(edition="legacy")), player="me").new_armies == 3
    counted = holding(5, 0, Game(edition="legacy", sets="fixed"))
    assert turn_goals(counted, player="me").new_armies == 7


@given(st.lists(st.sampled_from([*KINDS[:3], UNKNOWN]), max_size=9))
def test_a_hand_s_text_reads_back(cards):
    assert parse_hand(hand_text(hand_of(cards))) == hand_of(cards)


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
        ("I A wild", (INF, ART, WILD)),
        ("A I wild", (INF, ART, WILD)),
        ("inf a", (INF, ART)),
        ("3 (infantry, infantry, cavalry)", (INF, INF, CAV)),
        ("3 cards: inf, ?, cav", (INF, CAV, UNKNOWN)),
        ("2 cards and a joker", (WILD, UNKNOWN, UNKNOWN)),
        ("3 + art", (ART, UNKNOWN, UNKNOWN, UNKNOWN)),
        ("2 inf 1 cav", (INF, INF, CAV)),
        ("2 unknown", 2),
        ("a wild", (WILD,)),
        ("-", 0),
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
        ("wild 2", "not clear"),
        ("3 inf inf cav", "not clear"),
        ("3 inf, inf, cav", "not clear"),
        ("3, inf, inf, cav", "not clear"),
        ("3 cards inf inf cav", "not clear"),
        ("4 (infantry, wild)", "counts 4 cards, but names 2"),
        ("A wild", "could be artillery"),
        ("inf a wild", "could be artillery"),
        ("yes", "no kind of card"),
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
    assert (Game().trade_at, Game(edition="global-domination").trade_at) == (6, 5)
    assert Game(trade_at="none") == Game(trade_at=None) != Game()


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"edition": "risko"}, "Did you mean risiko"),
        ({"sets": "escalating"}, "Choose progressive, fixed, risiko or none"),
        ({"sets": "4,six"}, "written in digits"),
        ({"sets": []}, "at least 1"),
        ({"trade_at": 7}, "at 6 cards, at 5, or none"),
        ({"fortify": "adjacant"}, "Did you mean adjacent"),
        ({"fortify": 3}, "must be text"),
        ({"sets_traded": -1}, "negative"),
    ],
)
def test_what_is_no_game(keys, message):
    with pytest.raises(RiskError, match=message):
        Game(**keys)
