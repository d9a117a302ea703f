import random
from dataclasses import replace
from functools import cache
from itertools import product

import pytest
from pytest import approx

from riskodds import RiskError, Rules, Scenario, Tactics, battle, best_plan, load_map, load_scenario
from riskodds._dice.rules import cups_of
from riskodds._game.map import Continent, Map, Territory
from tests.conftest import ROOT

WORLD = [territory.name for territory in load_map().territories]


def position(**held):
    return Scenario(
        {name: {"owner": owner, "armies": armies} for name, (owner, armies) in held.items()}
    )


def random_position(rng):
    """Up to three stacks and five enemies, with some one-way borders and some modifiers."""
    stacks, enemies = "PQR"[: rng.choice([1, 1, 2, 3])], "abcde"[: rng.randint(3, 5)]
    borders = {name: set() for name in stacks + enemies}
    links = [(rng.choice(stacks + enemies[:i]), name) for i, name in enumerate(enemies)]
    for source, target in links + [
        rng.sample(stacks + enemies, 2) for _ in range(rng.randint(0, 4))
    ]:
        borders[source].add(target)
        if rng.random() < 0.85:
            borders[target].add(source)
    board = Map(
        tuple(Territory(n, "all", tuple(sorted(b))) for n, b in borders.items()),
        (Continent("all", 1),),
    )
    held = {name: {"owner": "me", "armies": rng.randint(1, 24 // len(stacks))} for name in stacks}
    for name in enemies:
        modifiers = rng.choice([[], [], [], ["bunker"], ["castle"], ["capital"]])
        held[name] = {"owner": "foe", "armies": rng.randint(0, 3), "modifiers": modifiers}
    rules = Rules(dice=rng.choice(["fair", "fair", "balanced-3.3"]))
    return Scenario(held, map=board, rules=rules), rng.sample(enemies, rng.randint(2, len(enemies)))


@cache
def conquests(scenario, armies, target):
    held = scenario.holding(target)
    rules = replace(scenario.rules, modifiers=held.modifiers)
    wins = [
        (o.attackers_left, o.chance)
        for o in battle(armies, held.armies, rules=rules).outcomes
        if o.won
    ]
    return wins, len(cups_of(rules).attack.faces)


def brute_force(scenario, targets, reinforce):
    """The best chance over every plan, every move and every placing."""

    def trees(source, free):
        yield (), free
        for target in free.intersection(scenario.map.territory(source).borders):
            for onward, rest in trees(target, free - {target}):
                for then, left in trees(source, rest):
                    yield ((target, onward), *then), left

    def forests(stacks, free):
        if not stacks:
            yield from [()] * free.isdisjoint(targets)
            return
        for tree, rest in trees(stacks[0], free):
            yield from ((tree, *others) for others in forests(stacks[1:], rest))

    @cache
    def chance(tree, armies):
        if not tree:
            return 1
        (target, onward), then = tree[0], tree[1:]
        wins, dice = conquests(scenario, armies, target)
        return sum(
            p
            * max(
                chance(onward, n) * chance(then, left - n) for n in range(min(dice, left - 1), left)
            )
            for left, p in wins
        )

    names = [territory.name for territory in scenario.map.territories]
    stacks = [name for name in names if scenario.holding(name).owner == "me"]
    placings = [p for p in product(range(reinforce + 1), repeat=len(stacks)) if sum(p) == reinforce]
    best = 0
    for forest, placing in product(forests(stacks, frozenset(names) - set(stacks)), placings):
        total = 1
        for stack, tree, new in zip(stacks, forest, placing, strict=True):
            total *= chance(tree, scenario.holding(stack).armies + new)
        best = max(best, total)
    return best


def carried_out(scenario, plan):
    """The chance that doing just what the plan says takes every target."""
    start = {
        name: held.armies + plan.reinforce.get(name, 0)
        for name, held in scenario.territories.items()
        if held.owner == "me"
    }

    def chance(armies, attacks):
        if not attacks:
            return 1
        attack, total = attacks[0], 0
        wins, dice = conquests(scenario, armies[attack.source], attack.target)
        assert attack.target in scenario.map.territory(attack.source).borders
        for left, p in wins:
            moved = attack.move_in[left]
            assert min(dice, left - 1) <= moved < left
            total += p * chance(
                armies | {attack.source: left - moved, attack.target: moved}, attacks[1:]
            )
        return total

    return chance(start, plan.attacks)


@pytest.mark.parametrize("seed", range(120))
def test_plans_equal_a_search_of_them_all(seed):
    rng = random.Random(seed)
    (scenario, targets), reinforce = random_position(rng), rng.choice([0, 0, 1, 3])
    plan = best_plan(scenario, player="me", take=targets, reinforce=reinforce)
    assert plan.proven
    assert plan.win == approx(brute_force(scenario, targets, reinforce), rel=1e-9, abs=1e-15)
    if plan.win:
        assert carried_out(scenario, plan) == approx(plan.win, rel=1e-9)
        assert sum(plan.reinforce.values()) == reinforce
    else:
        assert "cannot be reached" in plan.reason


def test_a_simple_path_has_the_campaign_s_chance_whatever_the_tactics():
    scenario = load_scenario(ROOT / "examples/australia.json")
    plan = best_plan(
        replace(scenario, tactics=Tactics(leave=3)), player="blue", continent="australia"
    )
    assert plan.win == scenario.campaign(via=plan.path).win


def test_a_fork_where_a_path_would_dead_end():
    held = dict.fromkeys(("Venezuela", "Argentina", "Egypt", "Congo", "Western Europe"), ("me", 1))
    plan = best_plan(
        position(**held, Brazil=("me", 12), Peru=("x", 2), **{"North Africa": ("x", 2)}),
        player="me",
        eliminate="x",
    )
    assert ([attack.source for attack in plan.attacks], plan.path) == (["Brazil", "Brazil"], None)


def test_asia_is_proven_and_always_the_same():
    rng = random.Random(1)
    held = {name: ("foe", rng.randint(1, 6)) for name in WORLD} | {"Ukraine": ("me", 60)}
    plan = best_plan(position(**held), player="me", continent="Asia")
    assert (plan.proven, len(plan.attacks)) == (True, 12)
    assert plan == best_plan(
        position(**dict(reversed(held.items()))), player="me", continent="Asia"
    )


def test_the_whole_world_gets_a_good_plan_and_no_false_proof():
    plan = best_plan(
        position(**dict.fromkeys(WORLD, ("foe", 3)) | {"Brazil": ("me", 150)}),
        player="me",
        eliminate="foe",
    )
    assert (plan.proven, len(plan.attacks)) == (False, 41)
    assert plan.path  # With equal territories, a path with no fork is as good as can be.


@pytest.mark.parametrize(
    ("goal", "win", "reason"),
    [
        ({"take": ["Siam"]}, 1, "already met"),
        ({"eliminate": "purple"}, 1, "nobody of that name is on the board, only me and foe"),
        ({"continent": "Australia"}, 0, "has a way to Eastern Australia"),
        ({"continent": "Africa"}, 0, "6 territories need an army each"),
        ({"take": ["Argentina"]}, 0, "too weak"),
    ],
)
def test_goals_met_or_out_of_reach(goal, win, reason):
    plan = best_plan(
        position(Siam=("me", 1), China=("me", 3), Peru=("foe", 1)), player="me", **goal
    )
    assert (plan.win, plan.attacks) == (win, ())
    assert reason in plan.reason


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"player": "bleu", "continent": "Asia"}, "Did you mean blue"),
        ({"player": "blue"}, "one goal"),
        ({"player": "blue", "continent": "Asia", "eliminate": "green"}, "one goal"),
        ({"player": "blue", "take": 5}, "list of territories"),
        ({"player": "blue", "eliminate": "Blue"}, "cannot eliminate"),
        ({"player": "blue", "continent": "Asia", "reinforce": 501}, "limit of 500"),
        ({"player": "green", "continent": "Asia"}, "Japan has 501 armies, past the limit of 500"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(RiskError, match=message):
        best_plan(position(Siam=("blue", 9), Japan=("green", 501)), **options)


def test_a_stack_past_the_limit_is_walked_round_or_named():
    scenario = position(Indonesia=("me", 40), Siam=("foe", 2001), China=("foe", 1))
    assert best_plan(scenario, player="me", continent="Australia").win == 1
    with pytest.raises(RiskError, match="runs through Siam, past the limit of 2,000"):
        best_plan(scenario, player="me", take=["China"])
