import json
from dataclasses import replace
from unittest.mock import patch

import pytest
from pytest import approx

from riskodds import (
    Scenario,
    best_guard,
    best_turn,
    load_scenario,
    save_scenario,
    scenario_link,
    standings,
    threats,
    turn_goals,
)
from riskodds._advice.analysis import analysis
from riskodds._advice.analysis.analysis import forget_analyses
from riskodds._api.door import respond
from riskodds._core.places import END, START, place, unmarked
from riskodds._files.scenarios import scenario_data
from riskodds._report import as_csv
from riskodds._report.estimates import about
from tests.api.test_page import answer, ask_marked
from tests.conftest import ROOT
from tests.web.journey import GAME as WHOLE

HELD = {
    "Siam": {"blocked": True},
    "Indonesia": {"owner": "blue", "armies": 5},
    "New Guinea": {"owner": "blue", "armies": 6},
    "Western Australia": {"owner": "green", "armies": 7},
    "Eastern Australia": {"owner": "red", "armies": 2},
}
CARDS = {"blue": ["infantry", "infantry", "infantry", "wild"], "green": 2}
DATA, GAME = {"format": 2, "territories": HELD, "cards": CARDS}, Scenario(HELD, cards=CARDS)
ASKED = {"scenario": DATA, "player": "blue"}


def test_each_goal_can_be_asked_as_a_turn():
    rows = [row for row in answer("goals", **ASKED)["wording"]["rows"] if not row["is_sweep"]]
    assert [row["chance"] for row in rows] == [
        row.win for row in turn_goals(GAME, player="blue").goals if row.win >= 0.05
    ]
    for row in rows:
        turn = best_turn(GAME, player="blue", **row["goal"])
        assert answer("turn", **ASKED, **row["goal"])["win"]["chance"] == turn.win
        assert row["label"].lower().startswith(turn.goal.lower())


def test_a_turn_offers_the_endings_of_its_first_order_once_the_armies_are_placed():
    goal = {"take": ["Western Australia"]}
    assert answer("turn", **ASKED, **goal)["next"]["label"].startswith("Trade a set, and place")
    found = answer("turn", **ASKED, **goal, reinforce=0)
    first, kinds = found["next"]["battle"], [order["kind"] for order in found["orders"]]
    assert kinds[:2] in (["soften", "attack"], ["attack", "fallback"])
    assert first["source"] == found["orders"][0]["source"]
    ends = [tuple(end["left"]) for group in first["groups"] for end in group["endings"]]
    assert (1, 7) in ends
    for left in ends:
        GAME.position.after_battle(first["source"], first["target"], left)


@pytest.mark.parametrize("house_rules", [{}, {"fortify_moves": 3, "trade_after_kill": True}])
def test_the_next_move_of_the_advice_plays_a_whole_turn(house_rules):
    hands = {"blue": ["infantry"] * 3, "green": 2, "yellow": 3}
    scenario = scenario_data(replace(WHOLE, cards=hands, game=replace(WHOLE.game, **house_rules)))
    for _ in range(40):
        moves = answer("turn", scenario=scenario, player="blue", effort=0.02)["next"]["moves"]
        asked = scenario | {"question": {"ask": "goals", "player": "blue"}}
        if not moves:  # Only the player can say which of the cards that a kill showed are traded.
            moves = answer("board", scenario=asked)["choices"]["trade"]["sets"][0]["moves"]
        scenario = answer("play", scenario=asked, moves=moves)["scenario"]
        if scenario.get("turn", {}).get("player") != "blue":
            return
    raise AssertionError("The turn never ends.")


def test_threats_come_with_their_attacks():
    found, worst = answer("threats", **ASKED), {}
    for threat in threats(GAME, player="blue").threats:
        worst.setdefault(threat.name, threat.win)
    assert {name: one["chance"] for name, one in found["danger"].items()} == approx(
        {name: worst[name] for name in ("Indonesia", "New Guinea")}
    )
    for row, attack in zip(found["wording"]["rows"], found["attacks"], strict=True):
        assert HELD[attack["arrows"][0]["source"]]["owner"] == row["opponent"]
        assert sum(attack["placed"].values()) == 3


def test_the_headline_is_a_sure_break_before_a_faint_kill():
    held = HELD | {
        "Western Australia": {"owner": "blue", "armies": 12},
        "Eastern Australia": {"owner": "blue", "armies": 4},
        "Indonesia": {"owner": "blue", "armies": 1, "modifiers": ["bunker"]},
        "Siam": {"owner": "red", "armies": 12},
    }
    found = answer("threats", scenario={"format": 3, "territories": held}, player="blue")
    rows = found["wording"]["rows"]
    assert rows[0]["label"] == "blue eliminated"
    assert rows[found["gravest"]]["label"] == "Australia broken"
    assert rows[found["gravest"]]["sentence"].endswith("Indonesia has bunker.")


def test_standings_say_when_a_turn_is_under_way():
    data = scenario_data(WHOLE)
    found = answer("standings", scenario=data)["wording"]
    assert [(one["name"], one["text"]) for one in found["rows"]] == [
        (one.name, about(one.estimate)) for one in standings(WHOLE, effort=0).players
    ]
    under_way = answer("standings", scenario=data | {"turn": {"player": "red", "phase": "attack"}})
    assert found["short_headline"] == "Who wins? (instant)"
    assert under_way["wording"]["short_headline"] == "If red stops now:"


QUICKLY = {"scenario": scenario_data(WHOLE), "player": "blue", "effort": 0.02}


def test_a_draft_searches_only_for_a_win_and_leaves_the_full_answer_as_it_was():
    forget_analyses()
    with patch.object(analysis, "answer_to", wraps=analysis.answer_to) as search:
        draft = answer("turn", **QUICKLY, is_draft=True)
    (goal,) = [call.args[0] for call in search.call_args_list]
    assert set(goal.victims) == {"red", "yellow", "green"}
    assert draft["orders"]
    assert "next" not in draft
    after_the_draft = answer("turn", **QUICKLY)
    forget_analyses()
    assert after_the_draft == answer("turn", **QUICKLY)


def test_the_advised_turn_brings_standings_that_agree_with_it():
    shown = answer("turn", **QUICKLY)["standings"]
    shares = {row["name"]: row["estimate"] for row in shown["rows"]}
    assert shares["blue"] == approx(best_turn(WHOLE, player="blue", effort=0.02).estimate)
    assert shown["short_headline"] == "Who wins? (analysed)"


@pytest.mark.parametrize(
    "asked", [{"card": True}, {"reinforce": 1}, {"keep": ["South America"]}, {"no_attack": True}]
)
def test_any_other_turn_brings_the_standings_that_it_leaves(asked):
    found = answer("turn", **QUICKLY, **asked)
    (blue,) = (row["text"] for row in found["standings"]["rows"] if row["name"] == "blue")
    assert f"Then blue wins {blue} of games" in " ".join(found["wording"]["summary"])


def test_no_attack_can_be_asked_for_and_is_the_row_of_the_goals():
    found, row = answer("turn", **QUICKLY, no_attack=True), answer("goals", **QUICKLY)["wording"]
    assert (found["orders"], sum(found["reinforce"].values())) == ([], 5)
    assert row["no_attack"]["estimate"] in found["wording"]["summary"][0]
    assert "advised" not in found["wording"]["headline"]
    status, refusal = ask_marked("turn", ASKED | {"no_attack": True})
    assert (status, "whole board" in refusal["detail"]) == (400, True)


def test_a_guard_can_be_played():
    found, guard = answer("guard", **ASKED), best_guard(GAME, player="blue")
    assert found["after"]["chance"] == guard.after
    scenario = DATA | {"question": {"ask": "guard", "player": "blue"}}
    after = answer("play", scenario=scenario, moves=found["moves"])["scenario"]
    now = load_scenario(answer("board", scenario=after)["link"])
    assert threats(now, player="blue").threats[0].win == guard.after


def test_the_question_is_kept_in_files_and_links(tmp_path):
    sample = ROOT / "tests/board/samples/format-2-question.json"
    game = load_scenario(sample)
    assert (game.question.eliminate, game.question.reinforce) == (("green",), 0)
    save_scenario(load_scenario(scenario_link(game)), tmp_path / "again.json")
    assert load_scenario(tmp_path / "again.json") == game


@pytest.mark.parametrize(
    ("route", "question", "goal"),
    [
        ("turn", best_turn, {"eliminate": ["green"]}),
        ("goals", turn_goals, {}),
        ("threats", threats, {}),
        ("guard", best_guard, {}),
    ],
)
def test_the_terminal_says_the_pages_lines_and_only_the_page_gets_marks(route, question, goal):
    result = question(GAME, player="blue", **goal)
    _, found = ask_marked(route, ASKED | goal)
    wording = found["wording"]
    assert "\\u0002" in json.dumps(wording)
    printed = " ".join(str(result).split())
    for line in [wording["headline"], *wording["summary"], *wording["closing"]]:
        assert unmarked(line) in printed
    assert unmarked(wording["notes"][-1]) in printed

    status, for_programs = respond(f"/api/v1/{route}", json.dumps(ASKED | goal).encode())
    assert status == 200
    assert "\\u0002" not in for_programs
    assert not {START, END} & set(str(result) + as_csv(result))


def test_a_player_who_is_named_like_a_territory_is_not_marked_as_one():
    held = HELD | {"Western Australia": {"owner": "Brazil", "armies": 7}}
    asked = {"scenario": {"format": 3, "territories": held}, "player": "blue"}
    _, found = ask_marked("turn", asked | {"eliminate": ["Brazil"]})
    assert "eliminate Brazil is" in found["wording"]["headline"]
    assert place("Western Australia") in found["wording"]["steps"][0]["text"]


def test_no_name_can_bring_its_own_marks():
    held = HELD | {"Eastern Australia": {"owner": place("Peru"), "armies": 2}}
    _, found = ask_marked("standings", {"scenario": {"format": 3, "territories": held}})
    assert "\ufffdPeru\ufffd" in [row["name"] for row in found["wording"]["rows"]]
