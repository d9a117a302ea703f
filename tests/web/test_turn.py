"""A whole turn, from goals to guard, with the command's own figures."""

import json
import re
from dataclasses import replace
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from riskodds import Game, Scenario, best_spread, best_turn, load_scenario, scenario_link
from riskodds._core.chances import percent
from tests.conftest import ROOT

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


@pytest.fixture(scope="module")
def answers():
    """The command's answers, by question. Each way of playing asks the same ones."""
    return {}


def by_keyboard(target):
    target.wait_for(timeout=SEARCH_MS)
    if target.get_attribute("role") == "tab":
        by_keyboard_to(target.locator("xpath=../*[@aria-selected='true']"), "Tab")
        by_keyboard_to(target, "ArrowRight")
    else:
        by_keyboard_to(target, "Tab")
        target.page.keyboard.press("Enter")


def by_keyboard_to(target, key):
    for _ in range(90):
        if target.evaluate("element => element === document.activeElement"):
            return
        target.page.keyboard.press(key)
    raise AssertionError(f"{key} never reaches {target}")


PRESSES = {
    "touch": lambda target: target.tap(timeout=SEARCH_MS),
    "keyboard": by_keyboard,
}


@pytest.mark.xdist_group("turn")
@pytest.mark.parametrize("way", PRESSES)
def test_a_whole_turn(visit, risk, answers, way):
    player = visit(scenario_link(load_scenario(CAPITALS)), phone=way == "touch")
    page = player.page

    def press(target):
        PRESSES[way](target if way == "keyboard" else player.reads_first(target))

    def command(line):
        """What the command says of the board that is on the page."""
        key = line, scenario_link(load_scenario(player.download("Save the scenario")))
        if key not in answers:
            answers[key] = json.loads(risk(f"{line} --player blue --json", key[1]).out)
        return answers[key]

    def sees(chance):
        expect(page.locator("#board-chance")).to_have_text(chance, timeout=SEARCH_MS)
        expect(page.locator("#board-chance")).to_be_in_viewport()

    def named(name):
        return page.get_by_role("button", name=name)

    press(player.tab("Turn"))
    page.locator("#asker-player").select_option("blue")
    row = next(row for row in command("goals")["goals"] if row["name"] == "Africa")
    expect(named("Take Africa")).to_contain_text(percent(row["win"]), timeout=SEARCH_MS)
    player.finds_it_accessible()
    press(named("Take Africa"))
    turn = command("turn --continent Africa")
    sees(percent(turn["win"], 2))
    expect(page.locator(".orders li")).to_have_count(len(turn["orders"]))
    expect(named("I have placed them")).to_be_in_viewport()
    press(named("I have placed them"))

    # The small stack's battles go badly, and the others as well as they can.
    while named("All goals").is_visible():
        expect(page.locator("#asker-reinforce")).to_have_attribute("placeholder", "0")
        turn = command("turn --continent Africa")
        sees(percent(turn["win"], 2))
        first, before = turn["orders"][0], page.locator("#map").text_content()
        expect(page.locator(".next:visible")).to_contain_text(
            f"{first['target']} from {first['source']}"
        )
        expect(page.locator(".endings button").first).to_be_in_viewport()
        press(page.locator(".endings button").nth(-(first["source"] == "Middle East")))
        expect(page.locator("#map")).not_to_have_text(before)
        if player.marker(first["target"]).locator(".count").text_content() == "0":
            press(player.button("Move in"))
            expect(player.button("Move in")).to_have_count(0)
    expect(player.marker("Madagascar")).to_have_accessible_name(re.compile("blue"))

    press(player.tab("Threats"))
    worst = command("threats")["threats"]
    broken = next(threat for threat in worst if threat["name"] == "South America")
    press(named("South America broken"))
    sees(percent(broken["win"], 0))
    expect(page.locator("#map .arrow").first).to_be_visible()
    player.finds_it_accessible()

    press(named("Guard South America"))
    guard = command("guard --continent SA")
    sees(percent(guard["after"]))
    player.finds_it_accessible()
    move = guard["fortify"]
    armies = load_scenario(player.download("Save the scenario")).position.armies(move["target"])
    expect(page.get_by_role("radio", name="unknown")).to_be_checked()
    press(named("Make this move, and end the turn"))
    player.reads("toast", "blue's turn is over")
    expect(player.marker(move["target"])).to_contain_text(str(armies + move["armies"]))


def test_a_link_and_a_file_show_what_their_sender_saw(visit):
    sender = visit(scenario_link(ISLAND))
    sender.tab("Turn").click()
    sender.page.locator("#asker-reinforce").fill("4")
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


def test_placed_armies_count_once_and_a_double_tap_is_one_battle(visit):
    player = visit(scenario_link(ISLAND))
    page = player.page
    player.field("Leave behind").fill("2")
    player.tab("Turn").click()
    page.get_by_role("button", name="Eliminate green").click(timeout=SEARCH_MS)
    player.reads("board-sentence", "to eliminate green is")
    player.reads_first(player.button("I have placed them")).dblclick()
    player.reads("turn-result", "How did it end?")
    saved = load_scenario(player.download("Save the scenario"))
    turn = best_turn(saved.position, player="blue", eliminate="green", reinforce=0)
    player.sees_chance(percent(turn.win, 2))
    assert (sum(held.armies for held in saved.territories.values()), saved.tactics.leave) == (25, 2)

    page.get_by_text("Another ending").click()
    page.get_by_role("textbox", name="Attackers left").fill("99")
    page.get_by_role("textbox", name="Defenders left").fill("0")
    player.expects_refusals = True
    player.button("It ended so").click()
    expect(page.locator("#toast").get_by_text("cannot end at 99 v 0")).to_be_in_viewport()
    player.button("Undo").click()
    expect(player.button("I have placed them")).to_be_visible()


def test_a_goal_chosen_on_the_map_can_be_taken_back(visit):
    player = visit(scenario_link(ISLAND), phone=True)
    player.tab("Turn").click()
    expect(player.page.get_by_text("not listed")).to_be_in_viewport()
    player.page.get_by_role("button", name="Eliminate green").click()
    player.marker("Western Australia").click()
    player.button("Back to the goal before").click()
    player.reads("board-sentence", "to eliminate green is")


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
    player.button("Start with an empty board").click()
    player.tab("Turn").click()
    player.page.get_by_text("Spread a defence").click()
    player.button("Find the best spread").click()
    player.reads("defend-result", "2, 2, 2, 14")
    player.field("Your armies").fill("12")
    expect(player.page.locator("#defend-result")).not_to_contain_text("14")
    player.reads("defend-result", f"{best_spread(12, territories=4, against=20).holds:.2%}")


def test_names_follow_the_browser_s_language(visit):
    player = visit(scenario_link(ISLAND), locale="de-DE")
    expect(player.page.locator("#map").get_by_text("Indonesien")).to_be_visible()
    player.tab("Turn").click()
    player.reads("turn-result", "Take Australien")
    player.page.get_by_text("File", exact=True).click()
    player.field("Map names").select_option("en")
    expect(player.page.locator("#map").get_by_text("Indonesia")).to_be_visible()
