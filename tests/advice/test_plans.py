import random
from dataclasses import replace
from functools import cache
from itertools import product

import pytest
from pytest import approx

from riskodds import (
    Continent,
    Map,
    RiskError,
    Rules,
    Scenario,
    Tactics,
    Territory,
    battle,
    best_plan,
    load_map,
    load_scenario,
)
from riskodds._dice.rules import cups_of
from tests.conftest import ROOT
from tests.strategies import seeds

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


@pytest.mark.parametrize("seed", seeds(120))
def test_plans_equal_a_search_of_them_all(seed):
    rng = random.Random(seed)
    (scenario, targets), reinforce = random_position(rng), rng.choice([0, 0, 1, 3])
    plan = best_plan(scenario, player="me", take=targets, reinforce=reinforce)
    assert plan.proven
    assert plan.win == approx(brute_force(scenario, targets, reinforce), rel=1e-9, abs=1e-15)
    if plan.win:
        assert carried_out(scenario, plan) == approx(plan.win, rel=1e-9)
        assert sum(plan.reinforce.values()) == reinforce
    elif scenario.rules.dice == "fair":
        assert "cannot be reached" in plan.reason
    elif "cannot" in plan.reason:
        by_hand = replace(scenario, rules=Rules())
        assert brute_force(by_hand, targets, reinforce) == 0
    else:
        assert "Rolling by hand, or two stacks in turn, may still win" in plan.reason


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
        ({"player": "bule", "continent": "Asia"}, "Did you mean blue"),
        ({"player": "blue"}, "one goal"),
        ({"player": "blue", "continent": []}, "at least one continent"),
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


def test_a_plan_says_what_it_is_best_among():
    game = position(India=("me", 10), China=("me", 10), Siam=("foe", 14))
    plan = best_plan(game, player="me", take=["Siam"])
    assert (plan.win, plan.proven) == (approx(0.219, abs=5e-4), True)
    assert "Proven best with one attacker for each territory" in str(plan)


def test_a_hopeless_blitz_is_not_called_impossible():
    game = position(India=("me", 8), China=("me", 8), Siam=("foe", 16))
    plan = best_plan(replace(game, rules=Rules(dice="balanced-3.3")), player="me", take="Siam")
    assert (plan.win, plan.reason.split(":")[0]) == (0, "No plan was found")


@pytest.mark.parametrize("goal", [["Siam"], ["Siam", "China"], ["Siam", "Indonesia"]])
def test_a_chance_too_small_to_keep_is_not_called_impossible(goal):
    held = {"India": ("me", 5), "China": ("foe", 1), "Indonesia": ("foe", 2000)}
    plan = best_plan(position(**held, Siam=("foe", 2000)), player="me", take=goal)
    assert 0 < plan.win < 1e-290
    assert {attack.target for attack in plan.attacks} >= set(goal)
    assert "cannot" not in str(plan)


def test_a_failure_too_rare_to_keep_is_not_called_certain():
    own = dict.fromkeys(["China", "Afghanistan", "Ural", "Mongolia", "Egypt"], ("me", 1))
    game = position(**own, India=("me", 500), Siam=("foe", 1), **{"Middle East": ("foe", 1)})
    easy = replace(game, rules=Rules(attack_faces=[12] * 5, defend_faces=[2]))
    plan = best_plan(easy, player="me", eliminate="foe")
    assert plan.path is None
    assert all(1 - 1e-15 < chance < 1 for chance in (plan.win, plan.attacks[0].conquered))
    sure = replace(game, rules=Rules(modifiers=["attack-all+5", "zombies"]))
    assert best_plan(sure, player="me", eliminate="foe").win == 1


def test_goals_combine(risk):
    game = load_scenario(ROOT / "examples/position.csv")
    both = best_plan(game, player="blue", eliminate=["green", "yellow"], reinforce=60)
    theirs = [name for name, held in game.territories.items() if held.owner in ("green", "yellow")]
    assert both.goal == "eliminate green and yellow"
    assert {attack.target for attack in both.attacks} >= set(theirs)
    line = "plan examples/position.csv --player blue --reinforce 60"
    assert risk(f"{line} --eliminate green --eliminate yellow").out == f"{both}\n"
    mixed = risk(f"{line} --continent Asia --continent Australia --eliminate green").out
    assert "to take Asia and Australia, and eliminate green" in mixed


@pytest.mark.parametrize("slip", ["gren", "greenn", "green player", "green,yellow"])
def test_a_near_miss_of_a_player(risk, slip):
    ran = risk("plan examples/position.csv --player blue --eliminate", slip)
    assert (ran.status, ran.out) == (2, "")
    assert "There is no player called" in ran.err
    with pytest.raises(RiskError, match="There is no player called"):
        best_plan(load_scenario(ROOT / "examples/position.csv"), player="blue", eliminate=slip)


def test_a_plan_through_empty_territories_says_so():
    plan = best_plan(position(Siam=("me", 9), Ural=("foe", 1)), player="me", eliminate="foe")
    assert "China is empty" in str(plan)


@pytest.mark.parametrize("seed", seeds(10))
def test_no_obstacle_is_claimed_where_the_luckiest_armies_get_through(seed):
    rng = random.Random(seed)
    for _ in range(20):
        scenario, targets = random_position(rng)
        held = {
            name: replace(one, armies=rng.randint(1, 4) if one.owner == "me" else 1)
            for name, one in scenario.territories.items()
            if one.armies
        }
        # With one die a side, any number may move in, so this is the most that rules allow.
        weak = replace(scenario, territories=held, rules=Rules(attack_dice=1))
        plan = best_plan(weak, player="me", take=targets)
        assert (plan.win > 0) == (brute_force(weak, targets, 0) > 0)
