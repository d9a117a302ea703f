"""Spreads, arrays, tables of losses and curves."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from riskodds import (
    RiskError,
    Rules,
    Tactics,
    armies_needed,
    battle,
    campaign,
    need_curve,
    win_table,
)
from tests import strategies
from tests.combat.odd_dice import odd_rules

BLITZ = Rules(dice="balanced-3.3")


def std(weighted):
    total = sum(chance for _, chance in weighted)
    mean = sum(value * chance for value, chance in weighted) / total
    return math.sqrt(sum((value - mean) ** 2 * chance for value, chance in weighted) / total)


@given(st.integers(1, 40), st.integers(0, 30), strategies.rules(), strategies.tactics)
def test_a_battle_s_spread(attackers, defenders, rules, tactics):
    odds = battle(attackers, defenders, rules=rules, tactics=tactics)
    spreads = [
        std([(getattr(one, side), one.chance) for one in odds.outcomes])
        for side in ("attackers_left", "defenders_left")
    ]
    assert [odds.std_attacker_losses, odds.std_defender_losses] == approx(spreads, abs=1e-9)


@pytest.mark.parametrize("exact", [False, True])
def test_a_campaign_s_spread_is_that_of_every_way_it_can_go(exact):
    ways = []  # Losses, kills, chance, and whether it succeeds.
    for one in battle(9, 3).outcomes:
        onward = battle(one.attackers_left - 1, 4).outcomes if one.won else []
        ways += [
            (8 - two.attackers_left, 7 - two.defenders_left, one.chance * two.chance, two.won)
            for two in onward
        ] or [(9 - one.attackers_left, 3 - one.defenders_left, one.chance, False)]
    summary = campaign(9, [3, 4], exact=exact).stages[-1].summary
    for row, kinds in (summary.overall, {0, 1}), (summary.if_won, {1}), (summary.if_lost, {0}):
        spreads = [std([(way[i], way[2]) for way in ways if way[3] in kinds]) for i in (0, 1)]
        assert [row.std_attacker_losses, row.std_defender_losses] == approx(spreads, abs=1e-9)


def test_a_sure_loss_has_no_spread_however_large():
    whole = campaign(100_000, [40_000, 9], rules=Rules(modifiers=["defend-all+5"]))
    assert whole.stages[-1].summary.overall.std_attacker_losses == approx(0, abs=1e-9)


def test_outcomes_as_arrays_are_the_caller_s_own():
    for holder in battle(9, 4), battle(3, 1, exact=True), campaign(9, [2, 2]).stages[1]:
        arrays = holder.to_arrays()
        assert list(arrays) == list(holder.outcomes[0].to_dict())
        for name, array in arrays.items():
            assert array.tolist() == [getattr(one, name) for one in holder.outcomes]
        arrays["chance"][:] = 0
        assert holder.outcomes[0].chance > 0


@pytest.mark.parametrize("rules", [Rules(), BLITZ])
def test_a_table_of_losses(rules):
    odds, asked = battle(130, 7, rules=rules), ([3, 130], [7])
    losses, kills = (win_table(*asked, show=show, rules=rules) for show in ("losses", "kills"))
    assert losses.mean_attacker_losses[1, 0] == approx(odds.mean_attacker_losses)
    assert kills.to_frame().loc[130, 7] == approx(odds.mean_defender_losses)
    assert np.array_equal(losses.wins, win_table(*asked, rules=rules).wins)
    assert f"{odds.mean_attacker_losses:.1f}" in str(losses)


def test_tables_that_are_refused():
    with pytest.raises(RiskError, match='"wins", "losses" or "kills"'):
        win_table(show="loses")
    with pytest.raises(RiskError, match="limit of 5,000"):
        win_table(range(2, 300), range(1, 300), show="losses", rules=BLITZ)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"rules": BLITZ},
        {"rules": Rules(modifiers=["fortification", "capital"])},
        {"tactics": Tactics(until=1, leave=2)},
    ],
)
def test_a_curve_is_the_need_of_each_count(options):
    curve = need_curve([2, 9, 140], chance=["50%", 0.99], **options)
    for defenders, row in zip(curve.defender_counts, curve.attackers, strict=True):
        needs = armies_needed(defenders, chance=curve.wanted, **options).needs
        assert row == tuple(need.attackers for need in needs)


@given(odd_rules(), st.integers(1, 5))
def test_no_fewer_will_do_even_where_more_can_hurt(rules, defenders):
    wins = win_table(range(1, 40), [defenders], rules=rules).wins[:, 0]
    if wins.max() > 0:
        [[fewest]] = need_curve([defenders], chance=wins.max(), rules=rules).attackers
        assert fewest <= wins.argmax() + 1


def test_a_curve_says_what_is_out_of_reach(risk):
    assert need_curve([3], chance=0.5, rules=Rules(modifiers=["defend-all+5"])).attackers == (
        (None,),
    )
    with pytest.raises(RiskError, match="fair dice can always fail"):
        need_curve(chance=1)
    assert risk("need 1-4 --with bunker") == risk("curve 1-4 --with bunker")
