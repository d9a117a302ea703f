"""A defender who chooses, bonus dice, `until` and `equal-dice`."""

from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

import riskodds
from riskodds import RiskError, Rules, Step, Tactics, battle, campaign, edition_rules
from riskodds._combat.engine import can_reach, plane_of
from tests import reference, strategies

from .test_assault import check

DUTCH, ALL_OUT = edition_rules("dutch"), Tactics()
ODD = ["defend-low-2", "attack-all+5", "defend-all+5", "attack-high+2", "zombies", "defend-leader"]

choosing = st.builds(
    lambda modifiers, **faces: edition_rules("dutch", modifiers=modifiers, **faces),
    st.lists(st.sampled_from([*ODD, "bonus-attack-die", "bonus-defend-die"]), max_size=2),
    attack_faces=st.sampled_from([[3, 3, 2], [4, 2], [3]]),
    defend_faces=st.sampled_from([[3, 3], [4, 2], [2, 2, 2]]),
)
stopping = st.builds(replace, strategies.tactics, until=st.none() | st.integers(0, 4))
fewer = settings(max_examples=settings().max_examples // 2)


def down_to(ends, until):
    return sum(chance for (_, left), chance in ends.items() if left <= until)


def assert_same(found, exact):
    assert (found, found == 0, found == 1) == (approx(exact, abs=1e-12), exact == 0, exact == 1)


def test_known_figures():
    wins = battle(11, 10, rules=DUTCH).win, battle(21, 20, rules=DUTCH).win
    assert wins == approx((0.4529, 0.4668), abs=5e-5)
    assert battle(7, 5, tactics=Tactics(until=2)).reached == approx(0.800, abs=5e-4)
    assert {"reached", "replies"}.isdisjoint(battle(7, 5).to_dict())


def test_koole_s_rule_and_an_exception_near_the_end():
    def exceptions(a, d):
        replies = battle(a, d, rules=DUTCH).replies
        return [one.against for one in replies if one.dice != 1 + (one.against[1] <= 3)]

    assert (exceptions(30, 20), exceptions(11, 10)) == ([], [(4, 4)])
    text = " ".join(str(battle(11, 10, rules=DUTCH)).split())
    assert "second-highest shows 3 or less, and otherwise 1 die. But throw 2 against 4-4." in text


@given(st.integers(1, 11), st.integers(1, 7), choosing | strategies.rules(), stopping)
def test_battles_and_tables_match_the_reference(a, d, rules, tactics):
    ends = reference.ranked(reference.battle(a, d, rules, tactics))
    options = {"rules": rules, "tactics": tactics}
    exact, fast = battle(a, d, exact=True, **options), battle(a, d, **options)
    found = [((o.attackers_left, o.defenders_left), o.chance_exact) for o in exact.outcomes]
    assert found == list(ends.items())
    assert [o.chance for o in fast.outcomes] == approx(list(ends.values()), rel=1e-12)
    table = riskodds.win_table([a], [d], **options)
    for win in fast.win, table.wins.item():
        assert_same(win, down_to(ends, 0))
    if tactics.until is not None:
        assert exact.reached_exact == down_to(ends, tactics.until)
        for reached in fast.reached, table.reached.item():
            assert_same(reached, exact.reached_exact)
    plane = plane_of(rules, tactics)
    assert all(can_reach(plane, (a, d), end) for end in list(ends)[:2])
    for one in fast.replies or ():
        attack = (*one.against, *[1] * 3)[: reference.dice_thrown(a, d, rules, tactics)[0]]
        assert one.dice == reference.reply(a, d, rules, tactics, attack)


@fewer
@given(st.integers(2, 150), st.integers(1, 150), st.integers(1, 60), strategies.rules(), stopping)
def test_the_fast_engine_stops_where_exact_integers_do(a, d, until, rules, tactics):
    options = {"rules": rules, "tactics": replace(tactics, until=until)}
    fast, exact = battle(a, d, **options), battle(a, d, exact=True, **options)
    assert_same(fast.reached, exact.reached_exact)
    assert_same(fast.win, exact.win_exact)
    assert fast.mean_defender_losses == approx(exact.mean_defender_losses)


@fewer
@given(st.integers(1, 12), st.lists(st.integers(1, 5), min_size=1, max_size=3), choosing, stopping)
def test_a_path_stops_only_at_its_last_territory(a, path, rules, tactics):
    stacks, whole = {a: Fraction(1)}, replace(tactics, until=None)
    for defenders in path[:-1]:
        before, stacks = stacks, {}
        for stack, chance in before.items():
            for (left, held), share in reference.battle(stack, defenders, rules, whole).items():
                if not held:
                    moved = max(left - tactics.leave, 1)
                    stacks[moved] = stacks.get(moved, 0) + chance * share
    lasts = [(p, reference.battle(n, path[-1], rules, tactics)) for n, p in stacks.items()]
    odds = campaign(a, path, rules=rules, tactics=tactics)
    assert_same(odds.win, sum(p * down_to(ends, 0) for p, ends in lasts))
    if tactics.until is not None:
        assert_same(odds.reached, sum(p * down_to(ends, tactics.until) for p, ends in lasts))


@fewer
@given(st.lists(st.integers(1, 6), min_size=1, max_size=3), st.integers(1, 6), choosing)
def test_an_assault_on_a_defender_who_chooses(stacks, defenders, rules):
    check(stacks, defenders, rules, lambda a, d: reference.battle(a, d, rules, ALL_OUT))


@pytest.mark.parametrize("path", [[7], [2, 6]])
@pytest.mark.parametrize("rules", [Rules(), DUTCH])
def test_need(path, rules):
    options = {"rules": rules, "tactics": Tactics(until=3)}
    (need,) = riskodds.armies_needed(path, chance=0.8, **options).needs
    chances = [campaign(n, path, **options).reached for n in range(1, need.attackers + 1)]
    assert max(chances[:-1]) < 0.8 <= chances[-1] == approx(need.reached)


def test_luck_and_defence_against_a_defender_who_chooses():
    ends = reference.ranked(reference.battle(7, 5, DUTCH, ALL_OUT, floor=9))
    worse = list(ends.values())[list(ends).index((6, 3)) :]
    luck = riskodds.battle_luck(7, 5, 6, 3, rules=DUTCH).battles[0]
    assert luck.percentile == approx(100 * (sum(worse) - worse[0] / 2))
    least = min(campaign(8, [n, 6 - n], rules=DUTCH).win for n in range(1, 6))
    assert riskodds.best_spread(6, territories=2, against=8, rules=DUTCH).holds == approx(1 - least)


def test_a_hopeless_defender_still_chooses():
    """Its chance is far below the least double, and the choice must not turn into a tie."""
    near, far = (battle(a, 2, rules=DUTCH) for a in (200, 2_000))
    assert (far.replies, far.win < 1) == (near.replies, True)
    assert {one.dice for one in far.replies} == {1, 2}


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("2001 5 --edition dutch", "2,000 a side with defender-chooses"),
        ("luck 2001 5 2001 0 --edition dutch", "2,000 a side with defender-chooses"),
        ("5 5 --edition dutch --balanced", "shows no dice"),
        ("advise 5 5 --edition dutch", "shows no dice"),
        ("rolls --edition dutch", "depend on the armies"),
        ("5 5 --edition dutch --attack-dice 5 --defend-dice 5", "252 throws"),
        ("defend 400 --territories 2 --against 400 --edition dutch", "200 a side"),
        ("5 5 --until 2 --balanced", "cannot be broken off"),
        ("5 5 --while equal-dice --balanced", "cannot be broken off"),
        ("need 2 --until 2", "already"),
        ("need 5 --while equal-dice --with risiko,castle", "equal-dice"),
        ("luck 5 5 5 1 --until 2", "needs no tactics"),
        ("turn x.csv --until 2", "orders say when to stop"),
        ("5 5 --edition duch", "mean dutch"),
        ("5 5 --with bonus-attack-die --attack-dice 5", "6 dice"),
    ],
)
def test_refusals(risk, line, reason):
    status, _, said = risk(line)
    assert (status, reason in " ".join(said.split())) == (2, True), said


def test_one_territory_s_defender_limits_the_path():
    with pytest.raises(RiskError, match="defender-chooses"):
        campaign(3_000, [1, Step(2, modifiers=["defender-chooses"])])
