"""Moves on the map, at a real table and against the computer, and the coach."""

import re
from dataclasses import replace
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from riskodds import Game, load_scenario, scenario_link
from tests.api.test_page_game import LAST_CHANCE

from .journey import NEARLY_WON, TABLE, Journey, RealTable

WAYS = ["keyboard", pytest.param("touch", marks=pytest.mark.smoke)]
"""The site's test plays by mouse and by touch."""


def at_turn(visit, scenario, way="mouse", **options):
    """Someone in Turn, for whom the advice never comes. No move may wait for it."""
    trip = Journey(visit(scenario_link(scenario), phone=way == "touch", **options), way)
    trip.page.route(re.compile("/page/(turn|goals)"), lambda _route: None)
    trip.press(trip.player.tab("Turn"))
    return trip


@pytest.mark.parametrize("way", WAYS)
def test_three_rounds_at_a_real_table(visit, way):
    trip = at_turn(visit, TABLE, way, color_scheme="dark" if way == "touch" else "light")
    RealTable(trip).play_three_rounds()


@pytest.mark.parametrize("way", WAYS)
def test_a_game_against_the_computer_ends_on_its_review(visit, way, risk, tmp_path):
    trip = Journey(visit(scenario_link(NEARLY_WON), phone=way == "touch"), way, risk)
    trip.win_against_the_computer()
    if way == "keyboard":
        trip.press(trip.player.button("Another game"))
        trip.review_a_pasted_log(tmp_path)


def test_one_tap_starts_a_game_that_outlasts_its_tab_and_shows_no_hidden_card(visit):
    player = visit(phone=True)
    page, trip = player.page, Journey(player, "touch")
    trip.press(player.button("Play a game"))
    trip.asks("place")
    trip.move("Hint")
    trip.move(re.compile("^Advice: Place"))
    trip.move("End turn")
    trip.press(player.button("Coach"))
    player.reads("moves-say", "blue placed")
    first_frame = page.locator("#moves-say").inner_text()
    page.close()

    player = player.in_new_tab()
    page, trip = player.page, Journey(player, "touch")
    player.reads("moves-say", first_frame)
    player.finds_it_accessible()
    trip.move("Hurry")
    trip.asks("place")
    expect(page.locator(".advised, #map .arrow")).to_have_count(0)  # The hint was for one turn.
    game = trip.kept()
    hands = game["work"]["dealer"]["hands"]
    counts = {name: len(hand) for name, hand in hands.items()}
    assert counts

    saved, record = (player.download(item) for item in ("Save the scenario", "the game's record"))
    expect(page).to_have_url(re.compile(re.escape(scenario_link(load_scenario(saved))) + "$"))
    assert load_scenario("#" + urlsplit(page.url).fragment).cards == counts
    shared = page.url + saved.read_text() + record.read_text()
    for secret in game["seed"], "infantry", "cavalry", "artillery", "wild":
        assert secret not in shared


@pytest.mark.smoke
def test_the_coach_shows_a_better_turn_and_takes_the_turn_back(visit):
    trip = Journey(visit(scenario_link(LAST_CHANCE), phone=True), "touch")
    player, page = trip.player, trip.page
    trip.play_the_computer("greedy")
    start = trip.kept()["work"]

    def miss_the_win():
        trip.tap("Venezuela", "Venezuela", "Venezuela")  # In quick succession, and none is lost.
        trip.move("End turn")
        trip.asks("coach")

    miss_the_win()
    player.reads("moves-say", "Coach: red made no attack.")
    expect(page.locator("#map .kill")).to_have_text("blue out")
    expect(player.marker("Venezuela")).to_have_text("1")
    player.finds_it_accessible()
    trip.move("Take the turn back")
    trip.asks("place")
    assert trip.kept()["work"]["dealer"] == start["dealer"]
    assert trip.board().position == LAST_CHANCE.position
    assert trip.record().steps == ()

    miss_the_win()
    trip.move("Play on")
    player.reads("moves-say", "blue traded a set")
    trip.move("Skip")
    player.reads("review-sentence", "blue won in 2 turns")


def test_a_late_coach_at_a_real_table_waits_to_be_opened(visit):
    trip = at_turn(visit, replace(LAST_CHANCE, turn={"player": "red", "phase": "attack"}))
    player, held = trip.player, []
    trip.page.route("**/page/coach", lambda route: held.append(route))
    trip.press(player.button("Coach"))
    trip.move("End turn")
    trip.move("Trade for 60")
    player.reads("moves-say", "Place 63 armies")
    held[0].continue_()
    trip.press(player.button("Show me"))
    trip.move("Take the turn back")
    player.reads("moves-player", "red")
    assert trip.board().position == LAST_CHANCE.position


def test_people_who_share_a_screen_pass_it_before_their_cards_show(visit):
    trip = Journey(visit(scenario_link(replace(NEARLY_WON, cards={"blue": ["wild"], "green": 2}))))
    hand = trip.page.locator("#moves-hand")
    trip.play_the_computer("person", "turtle")
    trip.press(trip.player.button("Coach"))
    trip.move("All")
    trip.tap("Argentina")
    trip.move("End turn")
    trip.asks("pass")
    expect(hand).to_have_text("1 card")
    trip.move("I am blue")
    expect(hand).to_have_text("wild")


def test_house_rules_a_typed_figure_and_a_look_ahead(visit):
    rules = Game(fortify_moves=2, trade_after_kill=True)
    hands = {"blue": ["infantry"] * 2, "green": ["infantry"]}
    board = replace(NEARLY_WON, game=rules, cards=hands, turn={"player": "blue"})
    trip = at_turn(visit, board)
    player, page = trip.player, trip.page
    page.select_option("#asker-player", "red")
    player.reads("moves-say", "It is blue's turn.")
    trip.tap("Argentina")
    trip.move("Back to blue")
    player.field("New armies").fill("9")
    player.reads("moves-say", "Place 9 armies")
    player.marker("Venezuela").press("9")
    trip.tap("Central America")
    trip.move("Won, with attackers left: 11")
    player.field("Another number to move").fill("2")
    player.expects_refusals = True
    trip.move("Move")
    player.reads("toast", "from 3 to 10 may move in")
    player.field("Another number to move").fill("6")
    trip.move("Move")
    trip.tap("Eastern United States")
    trip.move("Won, with attackers left: 4")
    player.reads("moves-say", "green is out, and hands over 1 card")
    expect(player.button("Trade for 4")).to_be_visible()
    trip.move("Keep the cards")

    trip.tap("Peru", "Venezuela")
    trip.move("Move 1")
    trip.tap("Argentina")
    player.reads("toast", "no more attacks once it has fortified")
    trip.tap("Venezuela", "Central America")
    trip.move("Move 2")
    trip.move("cavalry")
    player.reads("moves-player", "red")
    after = trip.record().end.position
    assert [after.armies(name) for name in ("Argentina", "Peru", "Venezuela")] == [90, 2, 4]
    assert after.cards("blue") == (*["infantry"] * 3, "cavalry")


def test_a_turn_typed_into_set_up_is_asked_for_its_card_and_its_kill(visit):
    player = visit(scenario_link(replace(TABLE, turn={"player": "red"})), phone=True)
    trip = Journey(player, "touch")
    player.types("north africa congo red 1, south africa red 1")
    trip.press(player.button("red is done"))
    expect(player.field("red put green out, and takes 2 cards")).to_be_checked()
    expect(player.field("Sets traded")).to_have_value("1")
    player.finds_it_accessible()
    player.field("Drew a card").select_option("wild")
    trip.press(player.button("End the turn"))
    player.reads("toast", "red is done, and holds 4 cards. It is blue's turn.")
    record = trip.record()
    assert record.start == replace(TABLE, turn={"player": "red"}).state()
    assert record.end.position.cards("red") == ("wild", *["unknown"] * 3)
    assert record.end.position.game.sets_traded == 1


def test_the_order_and_the_turn_follow_edits_to_the_board(visit):
    player = visit(scenario_link(replace(TABLE, order=(), turn={"player": "green"}, cards={})))
    player.page.route(re.compile("/page/(turn|goals)"), lambda _route: None)
    seats = player.page.locator("#seats li")
    player.button("Move red earlier").click()
    expect(seats).to_have_text(["blue", "red", "green"])
    expect(player.button("Move red earlier")).to_be_focused()
    player.types("north africa congo yellow 4, south africa yellow 1")
    expect(seats).to_have_text(["blue", "red", "yellow"])
    player.tab("Turn").click()
    player.reads("moves-say", "It is yellow's turn.")
    now = load_scenario(player.download("Save the scenario"))
    assert (now.order, now.turn.player) == (("blue", "red", "green", "yellow"), "yellow")
    player.button("Start blue's turn").click()
    player.reads("moves-say", "Place 5 armies")
