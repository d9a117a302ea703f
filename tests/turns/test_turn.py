import json
import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from riskodds import (
    Game,
    Holding,
    RiskError,
    Rules,
    Scenario,
    Tactics,
    best_plan,
    best_turn,
    edition_rules,
    load_scenario,
)
from riskodds._advice.analysis.goal_answers import GoalAnswer
from riskodds._advice.openings import openings_of
from riskodds._advice.turn import turn_of
from riskodds._board.goals import Goal
from riskodds._search.aims import aims_for
from riskodds._search.dice_samples import MANY_SAMPLES, DiceSamples
from riskodds._search.goal_scorer import GoalScorer
from riskodds._search.goal_search import GoalSearch
from riskodds._search.list_mutator import AttackListMutator
from tests import strategies
from tests.conftest import ROOT, long_test
from tests.turns.reference import best_possible, map_of, replay, small_position

BLITZ = Rules(dice="balanced-3.3")
GAME = load_scenario(ROOT / "examples/online-game.csv")


def position(rules=Rules(), **held):  # noqa: B008
    return Scenario(
        {name.replace("_", " "): {"owner": o, "armies": n} for name, (o, n) in held.items()},
        rules=rules,
    )


def walled(**held):
    """India and China against Siam, with no way round."""
    own = dict.fromkeys(["Middle_East", "Afghanistan", "Ural", "Siberia", "Mongolia"], ("me", 1))
    return position(**own | {"Indonesia": ("me", 1)} | held)


@settings(max_examples=3 * settings().max_examples)
@given(
    st.randoms(use_true_random=False),
    strategies.rules() | strategies.rules("balanced-3.3") | st.just(edition_rules("dutch")),
)
def test_any_list_of_orders_has_the_chance_of_its_replay(rng, rules):
    """Lists that no search would keep have the most to go wrong in them."""
    rng = random.Random(rng.random())
    scenario = small_position(rng, 4)
    foes = scenario.position.territories("foe")
    odd = replace(scenario.holding(name := rng.choice(foes)), armies=rng.randint(0, 3))
    odd = replace(odd, modifiers=rng.choice([[], ["castle"], ["bunker"]]))
    held = {**scenario.territories, name: odd}
    # Some of the enemies' land goes to two others, whose cards may force a trade.
    cards = {"me": rng.randint(0, 2)}
    for other, name in zip(("rich", "poor"), rng.sample(foes, 2), strict=True):
        if held[name].armies and rng.random() < 0.6:
            held[name], cards[other] = replace(held[name], owner=other), rng.randint(1, 5)
    game = Game(sets=[2, 3], trade_at=rng.choice([5, 6]))
    wanted, any_one = rng.sample(foes, rng.randint(1, len(foes))), rng.random() < 0.3
    scenario = replace(scenario, territories=held, rules=rules, cards=cards, game=game)
    goal = Goal(territories=tuple(wanted), card=any_one)
    (start,) = openings_of(scenario, "me", rng.choice([0, 2]))
    search = GoalSearch(scenario.position, "me", goal, start.reinforcements.armies)
    if not search.is_in_reach:
        return
    field, targets = search.battlefield, search.targets
    changes = AttackListMutator(field, aims_for(field, targets))
    changes.rng.seed(rng.randrange(1000))
    sketch = changes.fresh(rng.randrange(100))
    for _ in range(rng.randint(0, 25)):
        sketch = changes.varied(sketch)
    if not (found := search.judge.with_chance(sketch)):
        return
    turn, is_met = (
        turn_of(GoalAnswer(start, search, found), search.goal).to_dict(),
        any if any_one else all,
    )
    win, losses = replay(scenario, turn, lambda held: is_met(name in held for name in wanted))
    assert found.win == approx(win, abs=1e-10)
    assert found.win < 1 or win == approx(1, abs=1e-12)
    if not turn["kills"] or not any_one:
        assert (found.losses or 0) * found.win == approx(losses * win, abs=1e-9)
    ends = DiceSamples(field).endings([found.plan], MANY_SAMPLES)
    shortfalls = GoalScorer(field, targets).shortfalls([found.plan], ends)
    assert (shortfalls == 0).mean() == approx(win, abs=0.06)


@pytest.mark.parametrize("seed", strategies.seeds(3))
def test_a_turn_lies_between_the_plan_and_the_best_possible_play(seed):
    scenario = small_position(random.Random(seed), 3)
    foes = scenario.position.territories("foe")
    turn = best_turn(scenario, player="me", eliminate="foe", reinforce=0)
    best = best_possible(scenario, "me", foes)
    assert best_plan(scenario, player="me", eliminate="foe").win - 0.002 <= turn.win <= best + 1e-12
    assert turn.win > best - 0.08
    replayed = replay(scenario, turn.to_dict(), lambda held: held >= set(foes))
    assert (turn.win, turn.mean_losses_if_won) == approx(replayed, abs=1e-9)


@pytest.mark.parametrize("dice", ["--fair", pytest.param("--balanced", marks=long_test)])
def test_the_printed_turn_on_a_whole_board(risk, dice):
    line = f"turn examples/online-game.csv --player blue --eliminate green --reinforce 16 {dice}"
    turn = json.loads(risk(line, "--json").out)
    game = replace(GAME, rules=BLITZ) if dice == "--balanced" else GAME
    greens = set(game.position.territories("green"))
    replayed = replay(game, turn, lambda held: held >= greens)
    assert (turn["win"], turn["mean_losses_if_won"]) == approx(replayed, abs=1e-9)
    assert sum(turn["reinforce"].values()) == 16
    assert turn["win"] > best_plan(game, player="blue", eliminate="green", reinforce=16).win + 0.01

    # No softening or fallback order is idle.
    for index, order in enumerate(turn["orders"]):
        rest = turn["orders"][:index] + turn["orders"][index + 1 :]
        if any(other["target"] == order["target"] and not other["spare"] for other in rest):
            without, _ = replay(game, turn | {"orders": rest}, lambda held: held >= greens)
            assert without < turn["win"] - 0.0002


def test_two_stacks_take_what_one_cannot():
    game = walled(India=("me", 10), China=("me", 10), Siam=("foe", 14))
    turn = best_turn(game, player="me", take="Siam", reinforce=0)
    assert turn.win == approx(0.787, abs=5e-4)
    assert turn == best_turn(game.position, player="ME", take=["siam"], reinforce=0)
    assert '"risk turn" may do better' in str(best_plan(game, player="me", take="Siam"))
    alone = walled(India=("me", 10), China=("me", 1), Siam=("foe", 14))
    assert "risk turn" not in str(best_plan(alone, player="me", take="Siam"))


def test_softening_keeps_the_way_open():
    game = walled(India=("me", 6), China=("me", 14), Siam=("foe", 8), Indonesia=("foe", 6))
    text = str(best_turn(game, player="me", eliminate="foe", reinforce=0))
    assert "1. Soften Siam from India, but don't take it." in text
    assert "2. Attack Siam from China, and move everything in." in text
    assert "3. Attack Indonesia from Siam." in text


def test_balanced_blitz_rolls_by_hand_when_behind_and_blitzes_when_ahead():
    def turn(attackers):
        game = walled(rules=BLITZ, India=("me", attackers), China=("me", 1), Siam=("foe", 10))
        return best_turn(game, player="me", take="Siam", reinforce=0)

    behind, ahead = turn(4), turn(16)
    assert (behind.orders[0].dice, behind.win > 0, "by hand" in str(behind)) == ("fair", True, True)
    assert ([order.dice for order in ahead.orders], ahead.win) == (["balanced-3.3"], 1)


def test_new_armies_are_the_income_and_a_sure_set():
    game = replace(walled(India=("me", 3), China=("me", 1), Siam=("foe", 9)), cards={"me": 5})
    turn = best_turn(replace(game, tactics=Tactics(leave=3)), player="me", take="Siam")
    assert (turn.new_armies, sum(turn.reinforce.values())) == (7, 7)
    assert "an income of 3 and a set worth 4" in str(turn)
    assert best_turn(replace(game, cards={"me": 4}), player="me", take="Siam").new_armies == 3


def test_the_card_is_the_cheapest_of_the_likeliest():
    game = walled(India=("me", 40), China=("me", 1), Siam=("foe", 4), Middle_East=("foe", 1))
    game = replace(
        game,
        territories={
            t.name: game.holding(t.name)
            if game.holding(t.name).armies
            else {"owner": "foe", "armies": 3}
            for t in game.map.territories
        },
    )
    turn = best_turn(game, player="me", card=True, reinforce=0)
    assert [(order.source, order.target) for order in turn.orders] == [("India", "Middle East")]
    assert 0.999 < turn.win < 1


def test_breaking_a_continent_tries_each_door():
    held = {"P": ("me", 4), "Q": ("me", 4), "a": ("foe", 3), "b": ("foe", 3)}
    board = map_of(held, ["Pa", "Qb", "ab"], lambda name: "Land" if name in "ab" else "Home")
    game = Scenario({n: {"owner": o, "armies": k} for n, (o, k) in held.items()}, map=board)
    turn = best_turn(game, player="me", break_continent="land", reinforce=0)
    assert turn.win == approx(best_possible(game, "me", "ab", any_one=True))
    assert (turn.goal, len(turn.orders)) == ("break Land", 2)


@pytest.mark.parametrize(("rules", "chance"), [(Rules(), "90%"), (Rules(), 0.5), (BLITZ, "100%")])
def test_the_new_armies_for_a_chance(rules, chance):
    game = walled(rules=rules, India=("me", 5), China=("me", 4), Siam=("foe", 14))
    turn = best_turn(game, player="me", take="Siam", chance=chance)
    wanted, new = {"90%": 0.9, "100%": 1}.get(chance, chance), sum(turn.reinforce.values())
    assert turn.win >= wanted > best_turn(game, player="me", take="Siam", reinforce=new - 1).win
    assert turn.win == approx(replay(game, turn.to_dict(), lambda held: "Siam" in held)[0])
    assert f"With {new} new armies" in str(turn)


def test_what_is_met_impossible_or_only_very_unlikely():
    game = walled(India=("me", 5), China=("me", 1), Siam=("foe", 2000), Peru=("foe", 1))

    def turn(**goal):
        return best_turn(game, player="me", reinforce=0, **goal)

    assert (turn(take="India").win, turn(take="India").orders) == (1, ())
    assert (turn(take="Peru").win, turn(take="Peru").reason[:17]) == (0, "It cannot be done")
    assert 0 < turn(take="Siam").win < 1e-250
    assert "cannot be done" not in str(turn(take="Siam"))


def test_no_false_certainty():
    easy = Rules(attack_faces=[12] * 5, defend_faces=[2])
    game = walled(rules=easy, India=("me", 500), China=("me", 400), Siam=("foe", 1))
    assert 1 - 1e-15 < best_turn(game, player="me", take="Siam").win < 1


def test_a_blizzard_is_walked_round_and_left_out_of_its_continent():
    held = {"Siam": {"owner": "me", "armies": 9}, "New Guinea": {"blocked": True}}
    held |= dict.fromkeys(["Indonesia", "Western Australia", "Eastern Australia"], Holding())
    turn = best_turn(Scenario(held), player="me", continent="Australia")
    assert [order.target for order in turn.orders] == [
        "Indonesia",
        "Western Australia",
        "Eastern Australia",
    ]
    assert (turn.win, "are empty" in str(turn)) == (1, True)
    for question in best_turn, best_plan:
        with pytest.raises(RiskError, match="New Guinea is blocked"):
            question(Scenario(held), player="me", take="New Guinea")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"player": "bule", "card": True}, "Did you mean blue"),
        ({"player": "neutral", "card": True}, "not a player"),
        ({"eliminate": "purple"}, 'no player called "purple"'),
        ({"eliminate": "blue"}, "cannot eliminate"),
        ({}, "or give a goal"),
        ({"card": True, "take": "Japan"}, "stand alone"),
        ({"card": "yes"}, "true or false"),
        ({"break_continent": "Asia"}, "No opponent holds all of Asia"),
        ({"card": True, "reinforce": 5001}, "limit of 5,000"),
        ({"card": True, "effort": 0}, "effort is over 0"),
        ({"card": True, "reinforce": 1, "chance": 0.5}, "not both"),
        ({"card": True, "chance": [0.5, 0.6]}, "one wanted chance"),
        ({"take": "China", "chance": "100%"}, "fair dice can always fail"),
        ({"player": "green", "card": True}, "Japan has 5,001 armies, past the limit"),
    ],
)
def test_refusals(options, message):
    game = position(
        Mongolia=("blue", 9),
        Japan=("green", 5001),
        China=("neutral", 2),
        Peru=("neutral", 2),
        Argentina=("red", 2),
        Brazil=("neutral", 1),
    )
    with pytest.raises(RiskError, match=message):
        best_turn(game, **{"player": "blue"} | options)
