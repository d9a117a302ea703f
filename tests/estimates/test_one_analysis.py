"""`turn`, `goals` and `standings` are views of one analysis, so their figures must agree."""

import json
from dataclasses import replace
from random import Random

import pytest
from pytest import approx

from riskodds import (
    Game,
    Holding,
    RiskError,
    Scenario,
    best_guard,
    best_turn,
    load_scenario,
    standings,
    turn_goals,
)
from riskodds._advice.analysis.analysis import analysis_of, forget_analyses
from riskodds._advice.analysis.headline import _without_idle_softening
from riskodds._advice.analysis.purposes import purpose_of
from riskodds._search.attack_lists import ROLL, SOFTEN
from riskodds._search.turn_plans import PlannedOrder, TurnPlan
from tests.conftest import ROOT, long_test, seeds
from training.settled import settled_start

SAMPLES = ROOT / "tests/estimates/samples"
EFFORT = 0.15


def sample(name, **game):
    scenario = load_scenario(SAMPLES / name)
    return replace(scenario, game=Game(**game)) if game else scenario


def views(scenario, player="blue", effort=EFFORT):
    asked = {"player": player, "effort": effort}
    return best_turn(scenario, **asked), turn_goals(scenario, **asked), standings(scenario, **asked)


@pytest.mark.parametrize("seed", seeds(2, in_all=6))
def test_the_views_agree(seed):
    rng = Random(f"views {seed}")
    state = settled_start(rng, None, rng.randint(2, 5), Game(), capitals=seed % 3 == 1)
    turn, goals, table = views(state, state.player)
    shares = {player.name: player.estimate for player in table.players}
    assert shares[state.player] == turn.estimate == goals.estimate
    assert sum(shares.values()) == approx(1)
    assert turn.estimate_if_passing == goals.estimate_if_passing <= turn.estimate + 0.03
    assert max(row.estimate or 0 for row in (*goals.goals, *goals.sweeps)) <= turn.estimate + 0.03
    assert (turn.estimate_if_lost or 0) <= (turn.estimate_if_won or 1)

    chances = {(row.kind, row.name if row.kind != "card" else None): row.win for row in goals.goals}
    assert chances["card", None] == max(chances.values())
    assert not turn.orders or turn.win <= chances["card", None]
    for (kind, name), chance in chances.items():
        assert kind != "break" or chance >= chances["continent", name]

    likeliest = max(goals.goals, key=lambda row: row.win * (1 - row.win))
    forget_analyses()
    asked = best_turn(state, player=state.player, effort=EFFORT, **likeliest.goal.keywords())
    assert asked.win == likeliest.win


@pytest.mark.parametrize("name", ["capital.csv", "doorway.csv"])
def test_alternatives_really_differ_and_each_has_a_reason(name):
    turn = best_turn(sample(name), player="blue", effort=EFFORT)
    assert 1 <= len(turn.alternatives) <= 3
    assert len({turn.goal, *(other.goal for other in turn.alternatives)}) == 1 + len(
        turn.alternatives
    )
    for reasons in (turn.why, *(other.why for other in turn.alternatives)):
        assert 1 <= reasons.count(". ") + 1 <= 3
    as_json = json.loads(json.dumps(turn.to_dict()))
    assert list(as_json["alternatives"][0]) == ["goal", "win", "estimate", "why"]
    assert "Or else:" in str(turn)


@pytest.mark.parametrize(
    ("name", "game"),
    [
        ("late-sweep.csv", {"sets_traded": 7}),
        pytest.param("after-a-kill.json", {}, marks=long_test),
        pytest.param("move-in-table.json", {}, marks=long_test),
    ],
)
def test_the_advised_turn_is_as_good_as_the_win_in_the_goals(name, game):
    turn, goals, _ = views(sample(name, **game))
    win = goals.goals[0]
    assert (win.kind, turn.estimate >= win.win) == ("win", True)
    assert turn.win == win.win or not turn.goal.endswith("to win the game")


def test_a_card_is_as_likely_as_any_conquest():
    turn, goals, _ = views(sample("three.csv"))
    (card,) = [row for row in goals.goals if row.kind == "card"]
    assert card.win >= max(turn.win if turn.orders else 0, *(row.win for row in goals.goals))


def test_a_free_card_does_no_harm_since_the_set_may_be_kept():
    _, goals, _ = views(sample("free-card.csv"))
    (card,) = [row for row in goals.goals if row.kind == "card"]
    assert card.estimate >= goals.estimate_if_passing - 0.005


@pytest.mark.parametrize(
    ("name", "player"),
    [("one-percent.json", "red"), ("three-times-ten.csv", "blue"), ("duel.csv", "blue")],
)
def test_the_headline_is_no_long_shot(name, player):
    turn = best_turn(sample(name), player=player, effort=EFFORT)
    assert turn.win > 0.25
    assert ("With what is left:" in str(turn)) == (turn.orders_for_goal < len(turn.orders))


def test_a_safe_card_is_taken_and_the_capital_stays_guarded():
    turn = best_turn(sample("capital.csv"), player="blue", effort=EFFORT)
    assert (bool(turn.orders), turn.win > 0.9) == (True, True)
    assert turn.typical_end.armies("Siam") > 15


@pytest.mark.parametrize(("defenders", "orders_left"), [(2, 1), (6, 2)])
def test_no_order_softens_what_it_can_never_roll_against(defenders, orders_left):
    holdings = {"Peru": ("blue", 7), "Brazil": ("blue", 9), "Argentina": ("red", defenders)}
    position = Scenario({name: Holding(*held) for name, held in holdings.items()}).position
    peru, brazil, argentina = map(position.setup.number, holdings)
    orders = (PlannedOrder(peru, argentina, SOFTEN), PlannedOrder(brazil, argentina, ROLL))
    plan = _without_idle_softening(TurnPlan((), orders), position)
    assert plan.orders == orders[-orders_left:]


def test_kept_land_is_about_as_safe_as_a_guard_makes_it():
    asked = {"player": "blue", "effort": EFFORT}
    scenario = sample("doorway.csv")
    turn = best_turn(scenario, keep="australia", **asked)
    guard = best_guard(scenario, continent="Australia", **asked)
    assert turn.kept >= 1 - guard.after - 0.05
    assert turn.estimate_if_not_kept == best_turn(scenario, **asked).estimate
    assert "Australia survives the worst attack found" in str(turn)
    assert "kept" not in best_turn(scenario, **asked).to_dict()


def test_the_command_keeps_a_continent_and_a_territory(risk):
    line = f"turn {SAMPLES / 'capital.csv'} --player blue --effort 0.1 --json"
    turn = json.loads(risk(f"{line} --keep Australia --keep Siam").out)
    assert 0.9 < turn["kept"] <= 1


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"keep": "Europe"}, "blue does not hold Europe, so cannot keep it"),
        ({"keep": "Atlantis"}, "Atlantis"),
        ({"keep": []}, "Name at least one"),
        ({"keep": "Australia", "card": True}, "Leave out the goal"),
    ],
)
def test_what_cannot_be_kept_is_refused(keywords, message):
    with pytest.raises(RiskError, match=message):
        best_turn(sample("doorway.csv"), player="blue", **keywords)


def test_the_advised_turn_is_within_a_near_tie_of_every_candidate():
    analysis = analysis_of(sample("hurry.json"), "green", effort=EFFORT)
    highest = max(candidate.estimate for candidate in analysis.candidates)
    assert analysis.advised.estimate >= highest - 0.025
    assert len({purpose_of(candidate) for candidate in analysis.candidates}) > 2


def test_the_instant_standings_say_so():
    scenario = sample("capital.csv")
    for instant in (standings(scenario), standings(scenario, player="blue", effort=0)):
        assert (instant.instant, "the instant figure" in str(instant)) == (True, True)
    searched = standings(scenario, player="blue", effort=EFFORT)
    assert (searched.instant, "after blue's advised turn" in str(searched)) == (False, True)


def test_threats_and_goals_list_what_matters_unless_all_is_asked_for(risk):
    line = f"{SAMPLES / 'duel.csv'} --player blue --effort 0.05"
    for command in ("threats", "goals"):
        short, whole = risk(f"{command} {line}").out, risk(f"{command} {line} --all").out
        assert ("--all lists" in short, "--all lists" in whole) == (True, False)
        assert short.count("%") < whole.count("%") + 1


@pytest.mark.parametrize(
    ("name", "game", "door"),
    [
        ("three-doors.csv", {"sets": "fixed"}, "Greenland"),
        ("far-stack.csv", {"sets_traded": 5}, "Siam"),
    ],
)
def test_fortifying_empties_no_door_against_a_strong_or_a_distant_stack(name, game, door):
    turn = best_turn(sample(name, **game), player="blue", effort=EFFORT)
    assert turn.typical_end.armies(door) > 3
