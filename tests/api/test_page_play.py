"""The page's moves, the choices that it is offered, and a turn that outlives edits."""

import pytest

from riskodds import load_map, load_scenario
from riskodds._files.games.records import record_from
from riskodds._files.scenarios import scenario_from
from tests.api.test_page import answer, ask

HELD = {
    "Siam": {"blocked": True},
    "Indonesia": {"owner": "blue", "armies": 5},
    "New Guinea": {"owner": "blue", "armies": 6},
    "Western Australia": {"owner": "green", "armies": 7},
    "Eastern Australia": {"owner": "red", "armies": 2},
}
SET = ["infantry", "infantry", "infantry"]
ATTACKING = {"player": "blue", "phase": "attack"}
MOVING_IN = ATTACKING | {"phase": "move_in", "source": "New Guinea", "target": "Western Australia"}
END = {"move": "end"}


def game(question=None, **keys):
    asked = {"ask": "goals", "player": "blue"} | (question or {})
    return {"format": 3, "territories": HELD, "question": asked} | keys


def attack(*left):
    return {"move": "attack", "source": "New Guinea", "target": "Western Australia", "result": left}


@pytest.mark.parametrize(
    ("hand", "figure", "left", "to_place"),
    [
        ([*SET, "wild"], None, ["wild"], 6),
        ([*SET, "wild"], 9, ["wild"], 8),
        ([*SET, "wild"], 3, [*SET, "wild"], 2),
        ([*SET, "cavalry", "cavalry"], 3, ["cavalry", "cavalry"], 2),
    ],
)
def test_placing_trades_the_sets_that_were_counted_or_are_owed(hand, figure, left, to_place):
    scenario = game({"reinforce": figure}, cards={"blue": hand})
    place = {"move": "place", "territory": "Indonesia", "armies": 1}
    found = answer("play", scenario=scenario, moves=[place])
    after = found["scenario"]
    assert (after["cards"]["blue"], after["turn"]["to_place"]) == (left, to_place)
    assert found["question"]["reinforce"] is None
    assert record_from(found["record"]).end == scenario_from(after).state()
    has_position = any("position" in step for step in found["record"]["steps"])
    assert has_position == (figure == 9 or len(hand) == 5)  # No move gives those armies.


@pytest.mark.parametrize(
    ("victims", "left", "goal", "news"),
    [
        (["green"], (4, 3), {"eliminate": ["green"]}, None),
        (["green"], (4, 0), None, "Done: eliminate green."),
        (["green", "red"], (4, 0), {"eliminate": ["red"]}, None),
        (["gray"], (4, 3), None, None),
    ],
)
def test_a_battle_leaves_what_is_still_to_do(victims, left, goal, news):
    scenario = game({"ask": "turn", "eliminate": victims}, turn=ATTACKING)
    found = answer("play", scenario=scenario, moves=[attack(*left)])
    assert (found["question"]["goal"], found["news"]) == (goal, news)
    assert record_from(found["record"]).end.position == scenario_from(found["scenario"]).position


def test_ending_a_turn_draws_the_card_and_makes_up_no_order():
    scenario = game(turn=ATTACKING | {"conquered": True})
    after = answer("play", scenario=scenario, moves=[END | {"result": "wild"}])["scenario"]
    assert (after["cards"], after["turn"]) == ({"blue": ["wild"]}, {"player": "green"})
    assert "order" not in after


def test_beginning_a_turn_fits_the_order_to_the_board():
    found = answer("begin", scenario=game(order=["red", "blue"], turn=ATTACKING), player="red")
    start = record_from(found["record"]).start
    assert (start.order, start.player, start.to_place) == (("red", "blue", "green"), "red", 3)
    assert found["scenario"]["turn"] == {"player": "red"}


CONQUERED = ATTACKING | {"conquered": True}
CONQUERED_AND_PLACING = CONQUERED | {"phase": "place", "to_place": 4}


@pytest.mark.parametrize(
    ("turn", "asked", "cards"),
    [
        (CONQUERED, {"player": "red"}, 3),
        (CONQUERED_AND_PLACING, {"player": "red"}, 3),
        (CONQUERED, {"player": "blue", "is_next_turn": True}, 3),
        (ATTACKING, {"player": "red"}, 2),
    ],
)
def test_a_turn_that_is_cut_short_draws_the_card_that_it_earned(turn, asked, cards):
    found = answer("begin", scenario=game(turn=turn, cards={"blue": 2}), **asked)
    assert found["scenario"]["cards"] == {"blue": cards}
    assert found["scenario"]["turn"] == {"player": asked["player"]}


@pytest.mark.parametrize("turn", [ATTACKING, CONQUERED, CONQUERED_AND_PLACING])
def test_marking_the_board_in_mid_turn_pays_nobody_again(turn):
    before = game(turn=turn)
    found = answer("begin", scenario=before, player="blue")
    assert scenario_from(found["scenario"]).state() == scenario_from(before).state()
    assert record_from(found["record"]).start == scenario_from(before).state()


def test_no_turn_begins_while_a_conquest_stands_empty():
    held = HELD | {"Western Australia": {"armies": 0}}
    scenario = game(territories=held, turn=MOVING_IN)
    status, found = ask("begin", {"scenario": scenario, "player": "red"})
    assert (status, "yet to move into Western Australia" in found["detail"]) == (400, True)


@pytest.mark.parametrize(
    ("hand", "figure", "armies", "keeps_set"),
    [(SET, None, 3, True), (SET, 9, 9, False), ([*SET, *SET], None, 0, False), (2, None, 3, False)],
)
def test_placing_by_hand_counts_no_set_that_was_not_asked_for(hand, figure, armies, keeps_set):
    scenario = game({"reinforce": figure}, cards={"blue": hand})
    placing = answer("board", scenario=scenario)["choices"]["place"]
    assert (placing["armies"], placing["keeps_set"]) == (armies, keeps_set)


def test_a_typed_modifier_that_counts_in_every_battle_is_not_counted_twice():
    scenario = game(rules={"modifiers": ["capital"]})
    status, found = ask("line", {"scenario": scenario, "text": "indonesia capital"})
    assert (status, "already counts in every battle" in found["detail"]) == (400, True)


def test_the_last_kill_wins():
    held = {one.name: {"armies": 0} for one in load_map().territories} | HELD
    held["Eastern Australia"] = {"armies": 0}
    scenario = game(territories=held, turn=ATTACKING)
    moves = [attack(4, 0), {"move": "move_in", "armies": 3}]
    after = answer("play", scenario=scenario, moves=moves)["scenario"]
    assert (
        answer("board", scenario=game(**after))["winning"]["game_over"] == "blue has won the game."
    )


@pytest.mark.parametrize(
    ("turn", "moves", "cause"),
    [
        ({"player": "red"}, [END], "It is red's turn"),
        (None, [attack(4, 0)], "must first place"),
        (ATTACKING, [END, END], "turn is over"),
        (ATTACKING, [attack(6, 7)], "Nobody has fallen"),
        (ATTACKING, [attack("a", 0)], "Attackers"),
        (ATTACKING, [{"move": "place", "territory": "Indonesia", "armies": 400}], "only attack"),
    ],
)
def test_a_move_against_the_rules_is_refused(turn, moves, cause):
    status, found = ask("play", {"scenario": game(turn=turn), "moves": moves})
    assert status == 400
    assert cause in found["detail"]


@pytest.mark.parametrize(
    ("hand", "first", "must_choose"),
    [
        ([*SET, "wild"], "inf inf inf, for 4", False),
        (5, "Cards not seen, for 4", False),
        (["infantry", "cavalry", *["unknown"] * 3], "inf cav art, for 4", True),
    ],
)
def test_the_page_trades_for_a_player_unless_that_forgets_a_card(hand, first, must_choose):
    trade = answer("board", scenario=game(cards={"blue": hand}))["choices"]["trade"]
    assert (trade["sets"][0]["label"], trade["must_choose"]) == (first, must_choose)


@pytest.mark.parametrize(
    ("turn", "fitted"),
    [
        ({"player": "gray", "phase": "attack"}, ("red", None, 0)),
        ({"player": "blue", "phase": "trade", "to_place": 4}, ("blue", "place", 4)),
        (MOVING_IN, ("blue", "attack", 0)),
    ],
)
def test_an_edit_keeps_as_much_of_the_turn_as_it_can(turn, fitted):
    scenario = game(order=["blue", "gray", "red"], turn=turn)
    now = load_scenario(answer("board", scenario=scenario)["link"])
    assert now.order == ("blue", "gray", "red", "green")
    assert (now.turn.player, now.turn.phase, now.turn.to_place) == fitted
    goals = answer("goals", scenario=scenario, player="blue")
    assert goals["wording"]["headline"].startswith("Goals for blue")


def test_an_edition_is_changed_as_the_library_changes_it():
    scenario = game(game={"fortify": "none", "sets_traded": 2}, rules={"modifiers": ["bunker"]})
    found = answer("edition", scenario=scenario, edition="risiko")
    before, after = (
        load_scenario(answer("board", scenario=one)["link"])
        for one in (scenario, found["scenario"])
    )
    assert (after, found["replaced"]) == (before.with_edition("risiko"), ["no fortifying"])
