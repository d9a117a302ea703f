"""The page's moves, the choices that it is offered, and a turn that outlives edits."""

import pytest

from riskodds import battle, load_map, load_scenario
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
        ([*SET, "wild"], None, [*SET, "wild"], 2),
        ([*SET, "wild"], 9, ["wild"], 8),
        ([*SET, "wild"], 3, [*SET, "wild"], 2),
        ([*SET, "cavalry", "cavalry"], 3, ["cavalry", "cavalry"], 2),
    ],
)
def test_placing_trades_only_the_sets_that_a_typed_figure_includes(hand, figure, left, to_place):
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
        (
            ["green"],
            (4, 3),
            {"eliminate": ["green"]},
            "lost 2 at Western Australia, and green lost 4.",
        ),
        (["green"], (4, 0), None, "green is out. Done: eliminate green."),
        (["green", "red"], (4, 0), {"eliminate": ["red"]}, "lost 2 armies. green is out."),
        (["gray"], (4, 3), None, "green lost 4."),
    ],
)
def test_a_battle_leaves_what_is_still_to_do(victims, left, goal, news):
    scenario = game({"ask": "turn", "eliminate": victims}, turn=ATTACKING)
    found = answer("play", scenario=scenario, moves=[attack(*left)])
    assert found["question"]["goal"] == goal
    assert found["news"].endswith(news)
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
    ("hand", "figure", "to_place", "is_due"),
    [
        (SET, None, 3, False),
        (SET, 9, None, True),
        (SET, 2, 2, None),
        ([*SET, *SET], None, None, True),
        (2, None, 3, None),
    ],
)
def test_placing_counts_no_set_and_waits_for_one_that_is_due(hand, figure, to_place, is_due):
    offered = answer("board", scenario=game({"reinforce": figure}, cards={"blue": hand}))["choices"]
    assert offered.get("place", {}).get("armies") == to_place
    assert offered.get("trade", {}).get("is_due") == is_due


def test_the_trade_that_a_typed_figure_includes_is_a_press_of_its_own():
    scenario = game({"reinforce": 9}, cards={"blue": SET})
    (offer,) = answer("board", scenario=scenario)["choices"]["trade"]["sets"]
    after = answer("play", scenario=scenario, moves=offer["moves"])["scenario"]
    assert ("cards" in after, after["turn"]["to_place"]) == (False, 9)


def test_a_battle_has_its_odds_and_the_likeliest_endings_of_each_kind():
    held = HELD | {"New Guinea": {"owner": "blue", "armies": 14}}
    scenario = game(territories=held, turn=ATTACKING)
    found = answer("battle", scenario=scenario, source="New Guinea", target="Western Australia")
    odds = battle(14, 7)
    likeliest = sorted(odds.outcomes, key=lambda outcome: -outcome.chance)
    wins = [[row.attackers_left, 0] for row in likeliest if not row.defenders_left]
    won, lost = ([ending["left"] for ending in group["endings"]] for group in found["groups"])
    assert found["win"]["chance"] == odds.win
    assert won == sorted(wins[:8], reverse=True)
    assert lost == [[1, defenders] for defenders in range(1, 8)]


def test_land_that_was_never_entered_is_not_offered_as_a_target():
    held = {name: HELD[name] for name in ("Indonesia", "Western Australia")}
    offered = answer("board", scenario=game(territories=held, turn=ATTACKING))["choices"]
    assert offered["attacks"] == {"Indonesia": ["Western Australia"]}


@pytest.mark.parametrize(("left", "phase"), [(4, "attack"), (5, "move_in")])
def test_a_move_in_is_asked_for_only_if_there_is_a_choice(left, phase):
    after = answer("play", scenario=game(turn=ATTACKING), moves=[attack(left, 0)])["scenario"]
    assert after["turn"]["phase"] == phase


def test_several_fortifying_moves_draw_the_card_with_the_last():
    scenario = game(turn=CONQUERED, game={"fortify_moves": 2})
    fortify = {"move": "fortify", "source": "Indonesia", "target": "New Guinea", "armies": 1}
    first = answer("play", scenario=scenario, moves=[fortify])
    offered = answer("board", scenario=game(**first["scenario"]))["choices"]
    assert (first["has_ended"], "attacks" in offered) == (False, False)
    assert offered["end"]["fortify_moves_left"] == 1
    last = answer("play", scenario=game(**first["scenario"]), moves=[fortify | {"result": "wild"}])
    assert (last["has_ended"], last["scenario"]["cards"]) == (True, {"blue": ["wild"]})


def test_a_kill_offers_a_trade_that_can_be_declined_where_the_rules_allow_one():
    scenario = game(turn=ATTACKING, game={"trade_after_kill": True}, cards={"green": SET})
    after = answer("play", scenario=scenario, moves=[attack(4, 0)])["scenario"]
    offered = answer("board", scenario=game(**after))["choices"]
    assert offered["trade"]["is_due"] is False
    kept = answer("play", scenario=game(**after), moves=[offered["hold"]])["scenario"]
    assert (kept["turn"]["phase"], kept["cards"]) == ("attack", {"blue": SET})


TOOK_GREEN = {"Western Australia": {"owner": "blue", "armies": 3}}


@pytest.mark.parametrize(
    ("edits", "hands", "typed_hand", "suggested", "cards_after"),
    [
        ({}, {"blue": 2}, None, ([], 0, False), {"blue": 2}),
        (TOOK_GREEN, {"blue": 1, "green": 2}, None, (["green"], 0, True), {"blue": 4}),
        (TOOK_GREEN, {"blue": 4, "green": 4}, None, (["green"], 2, True), {"blue": 3}),
        ({}, {"blue": 5}, None, ([], 1, False), {"blue": 2}),
        ({"Indonesia": {"owner": "blue", "armies": 12}}, {"blue": 3}, None, ([], 1, False), {}),
        (TOOK_GREEN, {"blue": 1}, 2, ([], 0, False), {"blue": 2}),
    ],
    ids=["pass", "kill", "paying kill", "due", "more than income", "card typed too"],
)
def test_a_typed_turn_suggests_its_cards(edits, hands, typed_hand, suggested, cards_after):
    before = game(cards=hands, turn={"player": "blue"})
    typed = before | {"territories": HELD | edits}
    if typed_hand:
        typed["cards"] = {"blue": typed_hand}
    turn = {"scenario": typed, "before": before, "player": "blue"}
    found = answer("changes", **turn)
    victims = [victim["name"] for victim in found["victims"]]
    assert (victims, found["sets"], found["draws_card"]) == suggested
    card = "unknown" if found["draws_card"] else None
    done = answer("done", **turn, victims=victims, sets=found["sets"], card=card)
    after = scenario_from(done["scenario"])
    assert (dict(after.cards), after.game.sets_traded) == (cards_after, found["sets"])
    assert after.turn.player == ("red" if "Western Australia" in edits else "green")
    record = record_from(done["record"])
    assert (record.start, record.end) == (scenario_from(before).state(), after.state())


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
    ("hand", "sets", "labels"),
    [
        ([*SET, "wild"], "progressive", ["inf inf inf, for 4", "inf inf wild, for 4"]),
        (3, "progressive", ["A set, for 4"]),
        (5, "fixed", [f"A set, for {armies}" for armies in (4, 6, 8, 10)]),
        (["infantry", "cavalry", "unknown"], "fixed", ["inf cav art, for 10"]),
    ],
)
def test_the_sets_on_offer_are_those_that_really_differ(hand, sets, labels):
    scenario = game(cards={"blue": hand}, game={"sets": sets})
    offers = answer("board", scenario=scenario)["choices"]["trade"]["sets"]
    assert sorted(offer["label"] for offer in offers) == sorted(labels)
    for offer in offers:
        after = answer("play", scenario=scenario, moves=offer["moves"])["scenario"]
        assert after["turn"]["to_place"] == 3 + offer["armies"]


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
