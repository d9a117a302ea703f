import random
from dataclasses import replace
from itertools import combinations_with_replacement

import pytest
from pytest import approx

from riskodds import (
    Game,
    RiskError,
    Rules,
    Scenario,
    best_guard,
    best_plan,
    best_turn,
    threats,
    turn_goals,
)
from riskodds._advice.threats.threat_search import ThreatSearch
from riskodds._board.goals import Goal
from tests.conftest import long_test
from tests.strategies import seeds
from tests.turns.reference import best_possible, map_of

BLITZ = Rules(dice="balanced-3.3")


def board(links, lands, **held):
    """Territories are letters. Those in `lands` form the continent Land."""
    return Scenario(
        {name: {"owner": owner, "armies": armies} for name, (owner, armies) in held.items()},
        map=map_of(held, links.split(), lambda name: "Land" if name in lands else "Rest"),
    )


def border(rng):
    """Three of my territories, two of them Land, against two opponents."""
    held = {name: ("me", rng.randint(1, 5)) for name in "abc"}
    held |= {"P": ("red", rng.randint(3, 8)), "Q": (rng.choice(["red", "gray"]), rng.randint(2, 7))}
    links = f"ab {rng.choice(['bc', 'ac', 'ac bc'])} Pa Q{rng.choice('abc')} Rc"
    return board(links, "ab", **held, R=("neutral", 1))


def figure(position, continent):
    kind = "break" if continent else "eliminate"
    return max(one.win for one in threats(position, player="me").threats if one.kind == kind)


def guarded(position, guard):
    position = position.after_placing("me", guard.reinforce)
    return position.after_fortifying(**guard.fortify.to_dict()) if guard.fortify else position


@pytest.mark.parametrize("seed", seeds(5))
def test_a_threat_lies_between_the_plan_and_the_best_possible_play(seed):
    game = border(random.Random(seed))
    for threat in threats(game, player="me").threats:
        player, now = threat.opponent, game.position
        targets = {"eliminate": "abc", "break": "ab"}.get(threat.kind, threat.name)
        takes = [[name] for name in targets] if threat.kind == "break" else [list(targets)]
        plan = max(best_plan(game, player=player, take=one, reinforce=3).win for one in takes)
        best = max(
            best_possible(
                game.with_position(now.after_placing(player, {n: some.count(n) for n in some})),
                player,
                targets,
                any_one=threat.kind == "break",
            )
            for some in combinations_with_replacement(now.territories(player), now.income(player))
        )
        assert plan - 0.002 <= threat.win == threat.win_without_set <= best + 1e-12
        assert (threat.win == 0) <= (best == 0)


def test_a_threat_is_averaged_over_the_sets_that_a_hand_may_hold():
    game = board("Pa Pb", "", P=("red", 6), a=("me", 9), b=("neutral", 1))
    game = replace(game, cards={"red": 3, "me": 1})

    def win(new):
        return best_turn(game, player="red", take="a", reinforce=new).win

    found, has_set = threats(game, player="me"), 5600 / 13244
    assert [one.to_dict() for one in found.opponents] == [
        {
            "name": "red",
            "territories": 1,
            "armies": 6,
            "income": 3,
            "cards": 3,
            "set_chance": has_set,
        }
    ]
    assert [(one.kind, one.name) for one in found.threats] == [("eliminate", "me"), ("take", "a")]
    for threat in found.threats:
        assert (threat.win_without_set, threat.win_with_set) == approx((win(3), win(7)))
        assert threat.win == approx(has_set * win(7) + (1 - has_set) * win(3))
    assert f"Red eliminates me: {win(3):.0%}, or {win(7):.0%} with a set." in str(found)
    assert "--player red --eliminate me --reinforce 3" in str(found)

    # Of 13,244 hands: three alike 364 ways each, one of each 2,744, and those with wilds.
    fixed = threats(replace(game, game=Game(sets="fixed")), player="me").threats[0]
    ways = {0: 7644, 4: 364 + 182, 6: 364 + 182, 8: 364 + 182, 10: 2744 + 1176 + 42}
    assert fixed.win == approx(sum(n * win(3 + value) for value, n in ways.items()) / 13244)


def test_safe_is_said_only_with_proof():
    walled = board("Pa ab", "", P=("red", 2), a=("me", 40), b=("me", 1), c=("me", 1))
    found = {
        one.name: one.win for one in threats(replace(walled, rules=BLITZ), player="me").threats
    }
    assert (found["me"], found["c"]) == (0, 0)
    assert 0 < found["b"] < found["a"] < 1e-6  # No blitz could do it, but rolls by hand could.
    assert "nobody can eliminate me" in str(threats(walled, player="me"))
    joined = board("Pa ab", "", P=("red", 2), a=("me", 2000), b=("me", 1))
    assert all(one.win > 0 for one in threats(joined, player="me").threats)
    assert "No attack was found with a 1% chance" in str(threats(joined, player="me"))


def test_two_stacks_together_are_a_greater_threat():
    game = board("Pa Qa", "a", P=("red", 10), Q=("red", 7), a=("me", 14), R=("neutral", 1))
    (broken,) = (one for one in threats(game, player="me").threats if one.kind == "break")
    assert (broken.win > 0.78, broken.at) == (True, "a")


@pytest.mark.parametrize(
    ("seed", "continent", "fortify"),
    [(1, "Land", "connected"), pytest.param(3, None, "adjacent", marks=long_test)],
)
def test_the_guard_is_the_best_of_every_placing_and_move(seed, continent, fortify):
    now = replace(border(random.Random(seed)), game=Game(fortify=fortify)).position
    guard = best_guard(now, player="me", continent=continent, reinforce=1)
    placed = [now.after_placing("me", {name: 1}) for name in "abc"]
    moved = {
        one.after_fortifying(source, target, armies)
        for one in placed
        for source, target in one.fortify_moves("me")
        for armies in range(1, one.armies(source))
    }
    goal = Goal(broken=continent) if continent else Goal(victims=("me",))
    every = (ThreatSearch(one, "me", 1).worst(goal).win for one in {*placed, *moved})
    assert guard.after == approx(min(every))
    assert guard.before == figure(now, continent)
    assert guard.after == figure(guarded(now, guard), continent) < guard.before


def test_a_guard_among_too_many_layouts_to_try_evens_up_two_doors():
    held = dict.fromkeys("abcde", ("me", 1)) | {"f": ("me", 21)}
    game = board("ab bc cd de ef Pa Qe", "abcdef", **held, P=("red", 12), Q=("gray", 12))
    guard = best_guard(game, player="me", continent="Land", reinforce=16)
    after = guarded(game.position, guard)
    assert (after.armies("a"), after.armies("e"), after.armies("f")) >= (17, 17, 1)
    assert guard.after == figure(after, "Land")


def test_a_guard_says_what_it_opens_and_when_nothing_helps():
    game = board("Pa ac Qc", "a", P=("red", 9), a=("me", 2), c=("me", 12), Q=("gray", 6))
    guard = best_guard(game, player="me", continent="Land")
    assert (guard.fortify.source, [(one.kind, one.name) for one in guard.opens]) == (
        "c",
        [("take", "c")],
    )
    assert "This opens another door: the chance to take c rises" in str(guard)
    still = best_guard(replace(game, game=Game(fortify="none")), player="me", continent="Land")
    assert (still.fortify, dict(still.reinforce)) == (None, {"a": 5})

    doomed = replace(game, rules=BLITZ).position.after_placing("red", {"P": 90})
    hopeless = best_guard(doomed, player="me", continent="Land")
    assert (hopeless.before, hopeless.after) == (1, 1)
    assert "Nothing was found that helps" in str(hopeless)


def test_a_guard_that_trades_a_set_counts_the_next_as_worth_more():
    game = board("Pa ac", "a", P=("red", 9), a=("me", 2), c=("me", 3))
    now = replace(game, cards={"me": 5, "red": 5}).position
    guard = best_guard(now, player="me", continent="Land")
    assert (guard.before, sum(guard.reinforce.values())) == (figure(now, "Land"), 9)
    assert guard.after == figure(guarded(now.after_trading("me"), guard), "Land")
    assert "makes the next one worth more" in str(guard)
    assert best_guard(now, player="me", continent="Land", reinforce=9).after == guard.after
    now = replace(game, cards={"me": ["infantry"] * 3, "red": 5}).position
    kept = best_guard(now, player="me", continent="Land", reinforce=9)
    assert kept.after == figure(guarded(now, kept), "Land") < guard.after


def test_a_guard_says_that_it_opens_a_capital_within_the_continent():
    game = board("Pa ac Qc", "ac", P=("red", 12), a=("me", 2), c=("me", 16), Q=("gray", 6))
    assert best_guard(game, player="me", continent="Land").opens == ()
    capital = {"c": {"owner": "me", "armies": 16, "modifiers": ["capital"]}}
    game = replace(game, territories={**game.territories, **capital})
    assert [one.name for one in best_guard(game, player="me", continent="Land").opens] == ["c"]


@pytest.mark.parametrize("ask", [threats, best_guard, turn_goals])
def test_an_empty_territory_is_pointed_out_though_no_attack_crosses_it(ask):
    whole = board("Pa Pb", "", P=("red", 5), a=("me", 4), b=("red", 3))
    assert ask(whole, player="me").empty == ()
    assert "empty" not in str(ask(whole, player="me"))
    short = replace(whole, territories={name: whole.territories[name] for name in "Pa"})
    assert ask(short, player="me").to_dict()["empty"] == ["b"]
    assert "b is not listed" in str(ask(short, player="me")).splitlines()[1]


def test_a_player_alone_on_the_board():
    game = board("ab", "a", a=("me", 2), b=("neutral", 9))
    assert threats(game, player="me").threats == ()
    assert "me is already safe" in str(best_guard(game, player="me"))


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda game: threats(game, player="gone"), 'no player called "gone"'),
        (lambda game: best_guard(game, player="gone"), 'no player called "gone"'),
        (lambda game: best_guard(game, player="me", continent="Rest"), "does not hold Rest"),
        (lambda game: best_guard(game, player="red", reinforce=-1), "negative"),
        (lambda game: threats(game, player="me"), "P has 5,001 armies, past the limit"),
    ],
    ids=range(5),
)
def test_refusals(ask, message):
    with pytest.raises(RiskError, match=message):
        ask(board("Pa", "a", P=("red", 5001), a=("me", 2)))
