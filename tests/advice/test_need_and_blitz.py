from dataclasses import replace
from functools import cache
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from riskodds import RiskError, Rules, Tactics, advise, armies_needed, battle, campaign
from riskodds._dice.rules import cups_of
from tests import reference, strategies

BLITZ = Rules(dice="balanced-3.3")


@given(
    st.lists(st.integers(0, 8), min_size=1, max_size=3),
    st.sampled_from([0.01, 0.3, 0.5, 0.8, 0.95, 0.999]),
    strategies.rules(),
    strategies.tactics,
)
def test_need_agrees_with_a_search_by_hand(path, chance, rules, tactics):
    options = {"rules": rules, "tactics": tactics}
    by_hand = next(
        (n for n in range(1, 50) if campaign(n, path, **options).win >= chance - 1e-12), None
    )
    if by_hand:
        assert armies_needed(path, chance=chance, **options).needs[0].attackers == by_hand


def test_need_for_a_path():
    by_hand = next(n for n in count(1) if campaign(n, [3, 2, 1]).win >= 0.95)
    assert armies_needed([3, 2, 1], chance="95%").needs[0].attackers == by_hand == 15


def test_need_at_large_sizes():
    (need,) = armies_needed(50_000, chance=0.9).needs
    assert battle(need.attackers - 1, 50_000).win < 0.9 <= need.win


def test_a_chance_that_is_met_exactly():
    assert armies_needed(1, chance=5 / 12).needs[0].attackers == 2


def test_certain_blitzes():
    needs = [armies_needed(d, chance=1, rules=BLITZ).needs[0] for d in (1, 2, 3, 4, 5, 10, 50)]
    assert [(need.attackers, need.win) for need in needs] == [
        (n, 1) for n in (4, 6, 7, 9, 10, 16, 56)
    ]


def test_the_useful_chances():
    assert [need.wanted for need in armies_needed(5).needs] == [0.5, 0.8, 0.9, 0.95, 0.99]
    assert armies_needed(5, rules=BLITZ).needs[-1].wanted == 1


@pytest.mark.parametrize(
    ("defenders", "options", "message"),
    [
        (5, {"chance": "100%"}, "fair dice can always fail"),
        (5, {"rules": Rules(modifiers=["defend-all+5"])}, "these dice cannot win"),
        (
            5,
            {
                "rules": Rules(modifiers=["capital"]),
                "tactics": Tactics(attack_while="dice-advantage"),
            },
            "dice-advantage",
        ),
        (900_000, {"chance": 0.5, "rules": Rules(modifiers=["capital"])}, "limit of 1,000,000"),
        (5, {"chance": "80"}, "Did you mean 80%"),
        (5, {"chance": "1"}, "100%"),
        (5, {"chance": 80}, "at most 1"),
        (5, {"chance": "nan"}, "above 0"),
        (5, {"chance": "0%"}, "above 0"),
        (5, {"chance": "most"}, "80% or 0.8"),
    ],
)
def test_need_says_why_not(defenders, options, message):
    with pytest.raises(RiskError, match=message):
        armies_needed(defenders, **options)


def test_eleven_against_ten():
    advice = advise(11, 10)
    assert (advice.win_dice, advice.win_blitz, advice.win_best) == approx(
        (0.5676, 0.6094, 0.6616), abs=5e-5
    )
    assert (advice.move, advice.certain_with, advice.commit) == ("roll", 16, None)


@given(
    st.integers(1, 16),
    st.integers(0, 8),
    st.sampled_from([[], ["capital"], ["zombies"], ["zombie-attack", "wall"]]),
)
def test_advice_matches_a_plain_recursion(attackers, defenders, modifiers):
    rules = Rules(modifiers=modifiers)

    def blitz(a, d):
        return battle(a, d, rules=replace(rules, dice=BLITZ.dice))

    @cache
    def by_rolling(a, d):
        thrown = reference.dice_thrown(a, d, rules, Tactics())
        rolls = reference.roll(cups_of(rules), *thrown).items() if thrown else ()
        return sum(
            p * max(by_rolling(a - x, d - y), blitz(a - x, d - y).win) for (x, y), p in rolls
        )

    advice = advise(attackers, defenders, rules=rules)
    now, rolled = blitz(attackers, defenders), by_rolling(attackers, defenders)
    assert advice.win_best == approx(max(now.win, rolled))
    assert advice.move == ("roll" if rolled > now.win + 1e-12 else "blitz")
    smaller = (blitz(a, defenders) for a in range(2, attackers))
    cheaper = {
        b.attackers - 1: b.mean_attacker_losses
        for b in smaller
        if b.win == 1 and b.mean_attacker_losses < now.mean_attacker_losses - 1e-9
    }
    assert advice.commit == min(cheaper, key=cheaper.get, default=None)
