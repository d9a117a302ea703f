from dataclasses import replace
from functools import cache
from itertools import count

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx

from riskodds import RiskError, Rules, Tactics, advise, armies_needed, battle, campaign, win_table
from tests import reference, strategies
from tests.combat.odd_dice import SURE_WITH_ONE_DIE, odd_rules

BLITZ = Rules(dice="balanced-3.3")


@given(
    st.lists(st.integers(0, 8), min_size=1, max_size=3),
    st.integers(2, 40),
    strategies.rules() | odd_rules(),
    strategies.tactics,
    st.booleans(),
)
def test_need_agrees_with_a_search_by_hand(path, attackers, rules, tactics, blitz):
    if blitz:
        rules, tactics = replace(rules, dice=BLITZ.dice), Tactics(leave=tactics.leave)
    options = {"rules": rules, "tactics": tactics}
    # Asking for a chance that some stack has means that there is an answer to find.
    chance = campaign(attackers, path, **options).win
    assume(chance > 1e-9)
    least = 1 if chance == 1 else chance - 1e-12
    by_hand = next(n for n in count(1) if campaign(n, path, **options).win >= least)
    assert armies_needed(path, chance=chance, **options).needs[0].attackers == by_hand


def test_fewer_armies_can_do_better():
    rules = Rules(attack_faces=[10, 1], modifiers=["attack-all+1", "attack-low+1"])
    (need,) = armies_needed(2, chance="60%", rules=rules).needs
    assert (need.attackers, need.win) == (2, approx(0.625, abs=5e-4))
    assert battle(3, 2, rules=rules).win < 0.6


def test_only_the_smallest_stack_can_be_certain():
    (need,) = armies_needed(6, chance="100%", rules=SURE_WITH_ONE_DIE).needs
    assert (need.attackers, need.win) == (2, 1)


def test_need_for_large_stacks_whose_chance_rises_and_dips():
    rules = Rules(attack_faces=[10, 1], modifiers=["attack-all+1", "attack-low+1"])
    wins = win_table(range(1, 2001), [600], rules=rules).wins[:, 0]
    by_hand = 1 + int((wins >= 0.9).argmax())
    assert armies_needed(600, chance=0.9, rules=rules).needs[0].attackers == by_hand > 500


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
        (5, {"tactics": Tactics(leave=600_000)}, "more attackers than the limit"),
        (20_000, {"tactics": Tactics(attack_while="more")}, "more attackers than the limit"),
        (
            900_000,
            {"rules": Rules(attack_faces=[6, 1], defend_faces=[12, 12])},
            "no number of attackers up to the limit of 1,000,000 a side in a battle reaches 50%",
        ),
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


def test_a_long_shot_beats_a_hopeless_blitz():
    advice = advise(2, 2000)
    assert (advice.move, advice.win_blitz, advice.win_best) == ("roll", 0, 1e-300)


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
        rolls = reference.roll(rules, *thrown).items() if thrown else ()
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
