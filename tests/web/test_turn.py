"""Turns, threats and guards, with the command's own figures."""

import json
import re
from dataclasses import replace
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from riskodds import Game, Scenario, best_spread, best_turn, load_scenario, scenario_link
from riskodds._core.chances import percent
from riskodds._files.games.records import record_from
from riskodds._report.estimates import about
from tests.conftest import ROOT
from tests.faults.test_odds import A_SET_AND_A_SPARE, SAMPLES, australia

from . import journey

CAPITALS = ROOT / "bench/positions/capitals.csv"
SEARCH_MS = 90_000
ISLAND = Scenario(
    {
        "Siam": {"blocked": True},
        "Indonesia": {"owner": "blue", "armies": 5},
        "New Guinea": {"owner": "blue", "armies": 6},
        "Western Australia": {"owner": "green", "armies": 9},
        "Eastern Australia": {"owner": "green", "armies": 2},
    }
)


@pytest.mark.smoke
def test_the_advice_has_the_command_s_figures_and_the_bar_has_the_same(visit, risk):
    player = visit(journey.LINK)
    page, trip = player.page, journey.Journey(player, "mouse", risk)
    trip.press(player.tab("Turn"))
    expect(page.locator("#turn-goals[aria-busy=false]")).to_be_visible(timeout=SEARCH_MS)
    turn = trip.command("turn --player blue")
    player.sees_chance(percent(turn["win"], 2) if turn["orders"] else "No attack")
    shares = [
        f"{row['name']} {about(row['estimate'])}" for row in trip.command("standings")["players"]
    ]
    expect(page.locator("#contenders > *")).to_have_text(shares)
    player.reads("turn-result", f"Then blue wins {about(turn['estimate'])} of games")
    player.finds_it_accessible()
    assert trip.board() == journey.GAME  # Nothing is done unasked.

    trip.press(page.get_by_role("button", name=re.compile("^Eliminate green, then yellow")))
    expect(page.locator("#map .kill")).to_have_text(["green out", "yellow out"])
    expect(page.locator("#map .traded").first).to_be_in_viewport()
    player.reads("standings-label", "After this turn")
    expect(page.locator("#turn-result[aria-busy=false]")).to_be_visible(timeout=SEARCH_MS)
    blue = page.locator("#contenders .contender", has_text="blue").locator("b").inner_text()
    player.reads("turn-result", f"Then blue wins {blue} of games")


def test_threats_and_a_guard_have_the_command_s_figures(visit, risk):
    player = visit(journey.LINK, phone=True)
    page, trip = player.page, journey.Journey(player, "touch", risk)
    player.types("north africa green 9")
    trip.press(player.tab("Threats"))
    threats = trip.command("threats --player blue")["threats"]
    broken = next(threat for threat in threats if threat["name"] == "South America")
    trip.press(page.get_by_role("button", name="South America broken"))
    expect(page.locator("#threats-result[aria-busy=false]")).to_be_visible()
    player.sees_chance(percent(broken["win"], 0))
    expect(page.locator("#map .arrow").first).to_be_visible()
    player.finds_it_accessible()

    trip.press(player.button("Guard South America"))
    apply = page.get_by_role("button", name="Make this move")
    expect(apply).to_be_in_viewport()
    guard = trip.command("guard --player blue --continent SA")
    player.sees_chance(percent(guard["after"]))
    player.finds_it_accessible()
    (placed_on, *_) = guard["reinforce"]
    trip.press(apply)
    before = journey.ARMIES["blue"][placed_on]
    expect(player.marker(placed_on)).not_to_have_text(re.compile(f"^{before}$"))
    held = sum(map(trip.board().position.armies, journey.ARMIES["blue"]))
    assert held == sum(journey.ARMIES["blue"].values()) + sum(guard["reinforce"].values())


def test_a_turn_that_keeps_its_set_is_followed_and_a_safe_player_is_given_no_move(visit):
    scenario = australia(blue=A_SET_AND_A_SPARE, green=4)
    player = visit(scenario_link(scenario), phone=True)
    page, trip = player.page, journey.Journey(player, "touch")
    advice = re.compile("^Advice: ")

    player.tab("Turn").click()
    page.get_by_role("button", name=re.compile("^Eliminate yellow(?!,)")).click()
    player.sees_chance("98.03%")
    player.reads("turn-result", "Keep your set")
    expect(page.locator("#map .kill")).to_have_text(["green out", "yellow out"])
    trip.move(advice)
    trip.move(re.compile("^Advice: Attack"))
    placed = trip.board().position
    assert (placed.armies("Siam"), len(placed.cards("blue"))) == (11, 4)

    # Green's four cards make eight, and so two trades: of 8 armies, and then of 10.
    trip.press(page.locator("#moves .won button").first)
    trip.move(re.compile(r"^Advice: Move \d+ in"))
    for chosen_set in "inf inf inf, for 8", "inf cav art, for 10":
        player.reads("moves-say", "blue must trade a set.")
        trip.move("Trade…")
        trip.move(chosen_set)
    trip.move("Advice: Place 18 on Indonesia")
    trip.asks("attack")
    assert trip.record().end.position.game.sets_traded == 4

    player.drop("safe.json", (SAMPLES / "nothing-to-guard.json").read_bytes())
    player.reads("toast", "safe.json")
    player.tab("Threats").click()
    page.locator("#asker-player").select_option("blue")
    player.button("Guard my life").click()
    expect(page.locator("#threats-result[aria-busy=false]")).to_be_visible()
    player.reads("board-sentence", "blue is already safe")
    expect(page.get_by_text("No move is needed to guard it.")).to_be_in_viewport()
    expect(page.get_by_role("button", name="Make this move")).to_have_count(0)
    expect(page.locator("#map .arrow, #map .placed")).to_have_count(0)


def reversed_without_the_first_row(answer):
    wording = answer["wording"]
    return answer | {"wording": wording | {"rows": wording["rows"][:0:-1]}}


def test_a_first_answer_is_marked_and_its_rows_stay_put(visit):
    player = visit(journey.LINK)
    page, held = player.page, []

    def hold_the_full_search(route):
        if "effort" in route.request.post_data_json:
            return route.continue_()
        return held.append(route)

    def release(change=lambda answer: answer):
        while not held:
            page.wait_for_timeout(50)
        route = held.pop()
        route.fulfill(json=change(route.fetch().json()))

    page.route(re.compile("/page/(turn|goals)"), hold_the_full_search)
    player.tab("Turn").click()
    expect(page.get_by_text("Finding the advice")).to_be_in_viewport()
    player.reads("board-sentence", "So far:")
    expect(page.locator(".advised")).to_have_count(0)
    player.reads("standings-label", "so far")
    release()
    release()  # The goals come from the same analysis, with no first answer.
    player.reads("standings-label", "analysed")
    expect(page.locator("#turn-goals[aria-busy=false]")).to_be_visible()

    partial = {name: journey.GAME.territories[name] for name in journey.HELD}
    player.drop("part.txt", scenario_link(replace(journey.GAME, territories=partial)).encode())
    player.reads("toast", "part.txt")
    player.tab("Turn").click()
    expect(page.locator("#turn-goals").get_by_text("Still searching")).to_be_visible()
    places = "all => all.map(one => [one.dataset.goal, one.getBoundingClientRect().top])"
    rows = page.locator("#turn-goals > .goals button")
    before = rows.evaluate_all(places)
    release(reversed_without_the_first_row)
    expect(page.get_by_text("Still searching")).to_have_count(0)
    assert len(before) > 2
    assert rows.evaluate_all(places)[: len(before)] == before
    expect(rows.first).to_contain_text("The full search left this out")


def test_a_goal_or_a_guard_that_an_edit_undoes_gives_way(visit):
    player = visit(journey.LINK)
    page, player.expects_refusals = player.page, True
    player.tab("Turn").click()
    page.get_by_role("button", name=re.compile("^Eliminate green(?![,:])")).click()
    player.tab("Threats").click()
    player.button("Guard South America").click()
    player.types("north africa yellow, peru red")
    player.tab("Threats").click()
    expect(page.get_by_role("list", name="Threats")).to_be_in_viewport()
    player.tab("Turn").click()
    expect(page.get_by_text("That goal is set aside")).to_be_in_viewport()
    page.locator(".advised").click()
    expect(page.locator("#asker-reinforce")).to_have_attribute("placeholder", "0")


def test_a_game_entered_round_by_round_has_a_record(visit):
    player = visit(journey.LINK, phone=True)

    def armies_on_peru():
        saved = player.download("Save the game's record").read_bytes()
        return [one.position.armies("Peru") for one in record_from(json.loads(saved)).states()]

    def mark(name):
        player.field("Who is to move").select_option(name)
        player.button("This is the board now").tap()
        player.reads("mover-said", f"on the game's record, with {name} to move")

    player.types("peru 3")
    mark("blue")
    player.types("peru 4")
    player.types("peru 5")
    mark("red")
    player.types("peru 6")
    player.page.reload()
    assert armies_on_peru() == [3, 5, 6]
    for _ in range(3):
        player.button("Undo").tap()
    assert armies_on_peru() == [3, 4]
    player.menu("Clear the board")
    player.types("peru blue 9")
    assert armies_on_peru() == [9]


def test_a_link_and_a_file_show_what_their_sender_saw(visit):
    sender = visit(scenario_link(ISLAND))
    sender.tab("Turn").click()
    sender.page.locator("#asker-reinforce").fill("4")
    sender.button("Choose land…").click()
    sender.marker("Western Australia").click()
    sender.reads("board-sentence", "to take Western Australia is")
    chance = sender.page.locator("#board-chance").text_content()
    file = sender.download("Save the scenario")
    expect(sender.page).to_have_url(re.compile(re.escape(scenario_link(load_scenario(file))) + "$"))
    visit("#" + urlsplit(sender.page.url).fragment).sees_chance(chance)
    receiver = visit()
    receiver.drop("turn.json", file.read_bytes())
    receiver.sees_chance(chance)
    sender.page.reload()
    sender.sees_chance(chance)


def test_placed_armies_count_once_and_a_double_tap_is_one_move(visit):
    player = visit(scenario_link(ISLAND))
    page = player.page
    player.field("Leave behind").fill("2")
    player.tab("Turn").click()
    page.get_by_role("button", name="Eliminate green").click(timeout=SEARCH_MS)
    player.reads("board-sentence", "to eliminate green is")
    player.reads_first(page.locator(".advised")).dblclick()
    player.reads("moves-say", "Attack or fortify")
    saved = load_scenario(player.download("Save the scenario"))
    turn = best_turn(saved.position, player="blue", eliminate="green", reinforce=0)
    player.sees_chance(percent(turn.win, 2))
    assert (sum(held.armies for held in saved.territories.values()), saved.tactics.leave) == (25, 2)

    player.marker("Eastern Australia").click()
    player.button("Other…").click()
    page.get_by_role("textbox", name="Attackers left").fill("99")
    page.get_by_role("textbox", name="Defenders left").fill("0")
    player.expects_refusals = True
    player.button("It ended so").click()
    expect(page.locator("#toast").get_by_text("cannot end at 99 v 0")).to_be_in_viewport()
    player.button("Undo").click()
    player.reads("moves-say", "Place 3 armies")


def test_a_tap_chooses_land_to_take_or_keep_only_when_that_is_asked_for(visit):
    player = visit(journey.LINK, phone=True)
    trip = journey.Journey(player, "touch")
    trip.press(player.tab("Turn"))
    trip.press(player.button("Choose land…"))
    trip.tap("North Africa")
    player.reads("board-sentence", "to take North Africa is")
    trip.tap("Peru")
    player.reads("turn-result", "Peru survives the worst attack found")
    assert trip.board().position == journey.GAME.position
    trip.move("Done")
    trip.tap("Peru")
    expect(player.marker("Peru")).to_have_text("3")


def test_an_edition_is_the_library_s_and_says_what_it_replaces(visit):
    game = replace(load_scenario(CAPITALS), game=Game(fortify="none"))
    player = visit(scenario_link(game))
    player.field("Edition").select_option("dutch")
    player.reads("toast", "replaces your own rules: no fortifying")
    expect(player.page.locator("#board-unusual span")).to_have_text("Dutch rules")
    assert load_scenario(player.download("Save the scenario")) == game.with_edition("dutch")
    player.button("Undo that").click()
    assert load_scenario(player.download("Save the scenario")) == game


def test_a_defence_s_spread_follows_its_numbers(visit):
    player = visit()
    player.button("Set up my game").click()
    player.tab("Turn").click()
    player.page.get_by_text("Spread a defence").click()
    player.button("Find the best spread").click()
    player.reads("defend-result", "2, 2, 2, 14")
    player.field("Your armies").fill("")
    player.page.keyboard.type("12")
    expect(player.page.locator("#defend-result")).not_to_contain_text("14")
    player.reads("defend-result", f"{best_spread(12, territories=4, against=20).holds:.2%}")


def test_names_follow_the_browser_s_language(visit):
    player = visit(scenario_link(ISLAND), locale="de-DE")
    expect(player.page.locator("#map").get_by_text("Indonesien")).to_be_visible()
    player.tab("Turn").click()
    player.reads("turn-goals", "Take Australien")
    player.page.get_by_text("File", exact=True).click()
    player.field("Map names").select_option("en")
    expect(player.page.locator("#map").get_by_text("Indonesia")).to_be_visible()
