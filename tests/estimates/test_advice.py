import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from riskodds import (
    Game,
    RiskError,
    Rules,
    Scenario,
    best_guard,
    best_turn,
    load_scenario,
    threats,
    turn_goals,
)
from riskodds._advice.analysis.goal_answers import GoalAnswer
from riskodds._advice.openings import openings_of
from riskodds._advice.turn import turn_of
from riskodds._board.goals import Goal
from riskodds._search.dice_samples import MOST_SAMPLES
from riskodds._search.free_search import FreeTurnSearch
from riskodds._search.goal_judge import GoalChanceJudge
from riskodds._search.goal_search import GoalSearch
from riskodds._search.goal_targets import GoalTargets
from riskodds._search.idea_mutator import IdeaMutator
from riskodds.play import Attack, MoveIn, Place
from tests.conftest import ROOT
from tests.turns.reference import map_of, replay, small_position

HOME = load_scenario(ROOT / "examples/stay-home.csv")
SWEEP = replace(load_scenario(ROOT / "examples/sweep.csv"), game=Game(sets_traded=8))
DICE = [Rules(), Rules(dice="balanced-3.3"), Rules(modifiers=["bunker"]), Rules(attack_dice=2)]


@settings(deadline=None)
@given(st.integers(0, 10**6), st.sampled_from(DICE))
def test_any_free_turn_has_the_chance_of_its_replay(seed, rules):
    """It may break off, post armies elsewhere, and move in as it likes."""
    rng = random.Random(seed)
    game = replace(small_position(rng), rules=rules)
    (start,) = openings_of(game, "me", rng.choice([0, 5]))
    new = start.reinforcements.armies
    search = FreeTurnSearch(game.position, new, start.valuation(), conquered=False)
    intents = IdeaMutator(search.battlefield)
    sketch = intents.fresh(rng.randrange(100))
    for _ in range(rng.randint(0, 8)):
        sketch = intents.varied(sketch, rng.choice(intents.ideas))
    sketch = sketch._replace(stop_at=rng.choice([1, 3, 4, 6]))
    play, targets = search.plan_for(sketch), sketch.conquests
    assert sum(armies for _, armies in play.placed) == new
    if not targets or not (
        found := GoalChanceJudge(search.battlefield, GoalTargets(targets)).with_chance(sketch, play)
    ):
        return
    names = tuple(game.position.setup.names[at] for at in targets)
    goal = GoalSearch(game.position, "me", Goal(territories=names), new)
    turn = turn_of(GoalAnswer(start, goal, found), goal.goal).to_dict()
    assert found.win == approx(replay(game, turn, set(names).issubset)[0], abs=1e-10)
    owners = search.scorer.boards_after([play], MOST_SAMPLES).owners[list(targets)]
    assert (owners == search.scorer.valuation.seat).all(axis=0).mean() == approx(
        found.win, abs=0.04
    )


def test_it_takes_a_card_and_stays_home():
    turn = best_turn(HOME, player="blue")
    assert turn.win > 0.8
    assert turn.estimate >= turn.estimate_if_passing - 0.025
    end = Scenario({}).with_position(turn.typical_end)
    breaks = [one.win for one in threats(end, player="blue").threats if one.name == "Australia"]
    assert (max(breaks) < 0.4, turn.threat.name) == (True, "Australia")
    assert turn.threat.win == approx(max(breaks), abs=0.03)


def test_a_likely_goal_is_seen_to_be_bad():
    table = turn_goals(HOME, player="blue", effort=0.2)
    (europe,) = [row for row in table.goals if (row.kind, row.name) == ("break", "Europe")]
    assert (europe.win > 0.99, europe.estimate < table.estimate_if_passing) == (True, True)
    estimates = [row.estimate or 0 for row in table.goals]
    assert (estimates, table.goals[0].kind) == (sorted(estimates, reverse=True), "card")
    assert str(table).index("No attack") < str(table).index("Break Europe")


def test_it_sweeps():
    turn = best_turn(SWEEP, player="blue")
    assert (turn.sets, turn.kills[0].name) == (1, "green")
    assert set(turn.typical_end.players) <= {"blue", "red"}
    assert turn.estimate > turn.estimate_if_passing + 0.3
    mean = turn.win * turn.estimate_if_won + (1 - turn.win) * turn.estimate_if_lost
    assert turn.estimate == approx(mean)


def corridor(own, enemy, **more):
    held = {"a": {"owner": "me", "armies": own}, "b": {"owner": "foe", "armies": enemy}}
    held |= {name: {"owner": "foe", "armies": 1} for name in "cd"}
    return Scenario(held, map=map_of(held, ["ab", "bc", "cd"]), **more)


def test_it_may_say_not_to_attack():
    turn = best_turn(corridor(4, 40), player="me")
    assert (turn.goal, turn.orders, dict(turn.reinforce)) == ("make no attack", (), {"a": 3})
    assert turn.estimate == turn.estimate_if_passing
    assert "place 3 on a" in str(turn)


@pytest.mark.parametrize("rules", DICE)
def test_it_wins_a_game_that_is_there_to_win(rules):
    turn = best_turn(corridor(60, 5, rules=rules), player="me")
    assert turn.goal == "eliminate foe to win the game"
    assert (turn.estimate_if_won, turn.threat) == (1, None)
    assert turn.win > 0.99


def test_a_goal_leaves_the_last_move_in_to_the_estimate():
    turn = best_turn(HOME, player="blue", take="China")
    (order,) = turn.orders
    state = HOME.state("blue").play(Place("Siam", turn.new_armies))
    left = state.position.armies("Siam")
    state = state.after(Attack("Siam", "China"), (left, 0)).play(MoveIn(order.move_in[left]))
    state = state.play(turn.fortify) if turn.fortify else state
    assert state.position.armies("Siam") > left - 4
    assert "move" in str(turn).split("Attack China")[1].splitlines()[0]


def test_a_guard_that_is_not_needed_places_nothing():
    held = {"z": ("me", 9), "a": ("me", 60), "b": ("foe", 1), "c": ("foe", 1)}
    held = {name: {"owner": owner, "armies": armies} for name, (owner, armies) in held.items()}
    guard = best_guard(Scenario(held, map=map_of(held, ["za", "ab", "bc"])), player="me")
    assert (guard.after < 1e-10, dict(guard.reinforce)) == (True, {})


def test_a_board_that_is_not_whole():
    part = replace(HOME, territories={n: t for n, t in HOME.territories.items() if n != "Japan"})
    with pytest.raises(RiskError, match=r"Japan is not listed\. List every territory, or give a"):
        best_turn(part, player="blue")
    turn = best_turn(part, player="blue", card=True)
    assert (turn.estimate, turn.estimate_if_passing, turn.fortify) == (None, None, None)
    assert "An estimate needs the whole board" in str(turn)
