from collections import Counter
from functools import cache
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from riskodds import RiskError, Rules, Tactics, assault, battle
from tests import reference, strategies

from .odd_dice import odd_rules

BALANCED = Rules(dice="balanced-3.3")


def fought(order, defenders, endings):
    """The chances of winning and failing, and the means lost and killed."""
    left, lost = Counter({defenders: 1}), 0
    for stack in order:
        before, left = left, Counter()
        for held, chance in before.items():
            for (a, d), share in endings(stack, held).items():
                left[d] += chance * share
                lost += chance * share * (stack - a)
    killed = sum(chance * (defenders - d) for d, chance in left.items())
    return left.pop(0, 0), left.total(), lost, killed


def check(stacks, defenders, rules, endings):
    odds, endings = assault(stacks, defenders, rules=rules), cache(endings)
    orders = {order: fought(order, defenders, endings) for order in set(permutations(stacks))}
    win, fail, lost, killed = orders[odds.order]
    wins = [figures[0] for figures in orders.values()]
    assert (odds.win, odds.win, odds.worst_win) == approx((win, max(wins), min(wins)), abs=1e-10)
    assert odds.worst_win == approx(orders[odds.worst_order][0], abs=1e-10)
    assert (odds.mean_attacker_losses, odds.mean_defender_losses) == approx(
        (lost, killed), abs=1e-9
    )
    assert (odds.win == 0, odds.win == 1) == (win == 0, fail == 0)
    assert lost <= min(one[2] for one in orders.values() if one[0] >= win) + 2e-9


def by_battle(rules):
    def endings(stack, held):
        outcomes = battle(stack, held, rules=rules).outcomes
        return {(end.attackers_left, end.defenders_left): end.chance for end in outcomes}

    return endings


few = st.lists(st.integers(1, 7), min_size=1, max_size=4)


@given(few, st.integers(1, 10), strategies.rules() | odd_rules())
def test_against_every_order_roll_by_roll(stacks, defenders, rules):
    check(stacks, defenders, rules, lambda a, d: reference.battle(a, d, rules, Tactics()))


@given(few, st.integers(1, 14), strategies.rules("balanced-3.3"))
def test_against_every_order_of_blitzes(stacks, defenders, rules):
    check(stacks, defenders, rules, by_battle(rules))


@pytest.mark.parametrize("rules", [Rules(), BALANCED], ids=["fair", "balanced"])
@pytest.mark.parametrize(("stacks", "defenders"), [([3, 9, 5, 4, 5, 2], 18), ([70, 8, 31], 110)])
def test_more_stacks_and_larger_ones(stacks, defenders, rules):
    check(stacks, defenders, rules, by_battle(rules))


def test_known_figures():
    odds = assault([15, 15], 20), assault([15, 15], 20, rules=BALANCED), assault([10, 10], 14)
    assert [round(one.win, 3) for one in odds] == [0.908, 0.988, 0.787]


@pytest.mark.parametrize("rules", [Rules(), BALANCED], ids=["fair", "balanced"])
@pytest.mark.parametrize(
    ("stack", "held"), [(1, 0), (2, 0), (1, 3), (20, 10), (300, 340), (2, 900)]
)
def test_a_lone_stack_is_a_battle(stack, held, rules):
    alone, one = assault([stack], held, rules=rules).to_dict(), battle(stack, held, rules=rules)
    for key in "win", "mean_attacker_losses", "mean_defender_losses":
        assert alone[key] == approx(getattr(one, key), abs=1e-9)
    assert (alone["win"] == 0, alone["win"] == 1) == (one.win == 0, one.win == 1)


def test_ten_different_stacks():
    odds = assault(range(410, 510, 10), 2000)
    assert (sorted(odds.order), 0.999 < odds.win < 1) == (sorted(odds.stacks), True)


@pytest.mark.parametrize(
    ("stacks", "defenders", "message"),
    [
        (15, 20, "list of stacks"),
        ("15+15", 20, "list of stacks"),
        ([], 20, "at least 1"),
        ([5, 0], 20, "at least 1"),
        ([5, 2.5], 20, "whole number"),
        ([5] * 11, 20, "limit of 10 in an assault"),
        ([5, 5001], 20, "limit of 5,000"),
        ([5, 5], 5001, "limit of 5,000"),
    ],
)
def test_bad_input(stacks, defenders, message):
    with pytest.raises(RiskError, match=message):
        assault(stacks, defenders)


@pytest.mark.parametrize(
    "line", ["9+4 8", "9 + 4 8", "9+ 4 8", "9 +4 8", "'9 + 4' 8", "assault 9+4 8", "--fair 9+4 8"]
)
def test_ways_to_type_it(risk, line):
    out = risk(line).out
    assert out.startswith("9+4 v 8: the attacker wins 74.1%")
    assert "Attack with the 4 first, then the 9.\n  The other way round wins 74.0%." in out


@pytest.mark.parametrize("line", ["+15 20", "15 +20", "15 20 --while 2+"])
def test_a_sign_does_not_make_an_assault(risk, line):
    assert risk(line) == risk("15 20")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        *((f"15+15 20 {o}", "goes with one battle") for o in ("--while 3+", "--exact", "--plot a")),
        *((line, "risk 15+15 20") for line in ("15+15", "20 10+5", "5+5 3 3", "assault 5 5 3")),
        ("15+2.5 20", "A stack must be a whole number"),
    ],
)
def test_refusals(risk, line, message):
    status, out, err = risk(line)
    assert (status, out, message in err) == (2, "", True)
