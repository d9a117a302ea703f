"""The ways to win, and the advised turn's reasons and rivals, as a player meets them."""

import json
import re
from dataclasses import replace
from urllib.parse import urlsplit

from playwright.sync_api import expect

from riskodds import Game, Scenario, load_map, load_scenario, scenario_link
from riskodds._files.games.records import record_from
from riskodds._files.scenarios import scenario_data

from . import journey

BLOCKED = {land.name: {"blocked": True} for land in load_map().territories}
HELD = {
    "Indonesia": {"owner": "blue", "armies": 12, "modifiers": ["capital"]},
    "Siam": {"owner": "blue", "armies": 1},
    "New Guinea": {"owner": "red", "armies": 1, "modifiers": ["capital"]},
    "India": {"owner": "red", "armies": 30},
    "China": {"owner": "red", "armies": 30},
}
CAPITALS = Scenario(BLOCKED | HELD, turn={"player": "blue"})


def saved(player):
    return load_scenario(player.download("Save the scenario"))


def test_a_win_by_capitals_leads_and_ends_the_game(visit):
    player = visit(scenario_link(CAPITALS), phone=True)
    page = player.page
    expect(page.locator(".marker .star")).to_have_count(2)
    player.tab("Threats").click()
    player.reads("won-by", "won by holding every capital")
    expect(page.locator("#threats-result .goals button").first).to_contain_text("The game lost")
    player.button("Guard against defeat").click()
    player.reads("board-sentence", "for an opponent to win the game")

    player.tab("Turn").click()
    win = page.locator("#turn-goals .goals button").first
    expect(win).to_contain_text("Win the game")
    win.click()
    player.reads("board-sentence", "The chance for blue")
    trip = journey.Journey(player, "touch")
    trip.move(re.compile("^Advice: Place"))
    trip.move(re.compile("^Advice: Attack New Guinea"))
    trip.press(page.locator(".endings.won button").first)
    player.reads("board-sentence", "blue has won the game, by holding every capital.")
    expect(page.locator(".advised, #moves-always button")).to_have_count(0)
    page.reload()
    page.locator("#asker-player").select_option("red")
    player.reads("board-sentence", "blue has won the game")
    record = record_from(json.loads(player.download("Save the game's record").read_bytes()))
    assert record.end.winner == "blue"
    for _ in range(2):
        player.button("Undo").click()
    player.reads("moves-say", "Attack or fortify")


def test_the_way_to_win_is_set_undone_and_dealt(visit):
    player = visit(scenario_link(CAPITALS))
    expect(player.field("Won by")).to_have_value("capitals")
    player.field("Won by").select_option("70%")
    player.field("Share of the map").fill("75")
    player.page.keyboard.press("Enter")
    player.field("A capital's income").fill("3")
    player.field("Fortifying moves").fill("2")
    player.field("After a kill, trade").select_option("any")
    house_rules = {"fortify_moves": 2, "trade_after_kill": True}
    assert saved(player).game == Game(win_by="75%", capital_income=3, **house_rules)
    player.field("Edition").select_option("global-domination")
    expect(player.field("A capital's income")).to_have_value("2")
    player.button("Undo").click()
    expect(player.field("A capital's income")).to_have_value("3")
    player.finds_it_accessible()

    player.menu("Play against the computer")
    for _ in range(2):
        player.button("Remove a seat").click()
    player.field("Who plays blue").select_option("person")
    for switch in "With a neutral", "With our own dice":
        player.field(switch).check()
    player.field("To win, hold").select_option("capitals")
    player.button("Start the game").click()
    player.reads("game-name", "Our game")
    expect(player.field("New armies")).to_be_visible()  # It is a game at a real table.
    assert saved(player).game == Game(win_by="capitals", capital_income=3, **house_rules)
    holdings = saved(player).territories.values()
    assert {held.owner for held in holdings} == {"red", "blue", "neutral"}
    assert sorted(held.owner for held in holdings if held.modifiers) == ["blue", "red"]
    expect(player.page.locator("#warnings")).to_be_hidden()


def test_an_old_game_with_capitals_is_still_for_the_world_after_an_edit(visit):
    online = scenario_data(CAPITALS) | {"format": 3, "game": {"edition": "global-domination"}}
    game = {"format": 1, "id": "old", "name": "Old", "started": 1, "edited": 1}
    player = visit()
    keep = "game => localStorage.setItem('riskodds:game:old', JSON.stringify(game))"
    player.page.evaluate(keep, game | {"work": {"scenario": online}})
    player = player.in_new_tab()
    player.types("siam 2")
    player.page.reload()
    expect(player.field("Won by")).to_have_value("world")
    after = saved(player)
    assert after.holding("Siam").armies == 2
    assert after.game == Game(edition="global-domination", win_by="world", capital_income=0)


def test_keeping_and_no_attack_are_asked_shared_and_followed(visit):
    player = visit(scenario_link(replace(journey.GAME, cards={})))
    page = player.page

    def receiver():
        link = scenario_link(saved(player))
        expect(page).to_have_url(re.compile(re.escape(link) + "$"))
        return visit("#" + urlsplit(page.url).fragment)

    player.tab("Turn").click()
    player.reads("standings-label", "analysed")
    blue = page.locator("#contenders .contender", has_text="blue").locator("b").inner_text()
    expect(page.locator(".why")).to_contain_text(f"Then blue wins {blue} of games")
    expect(page.get_by_role("list", name="Alternatives").locator("button").first).to_be_visible()
    player.button("Keep South America").click()
    player.reads("turn-result", "South America survives the worst attack found")
    receiver().reads("turn-result", "South America survives the worst attack found")

    page.locator("#turn-goals").get_by_role("button", name="No attack").click()
    player.reads("board-sentence", "that makes no attack")
    receiver().reads("board-sentence", "that makes no attack")
    player.reads_first(page.locator(".advised")).click()
    expect(page.locator(".advised")).to_have_text(re.compile("Advice: (Fortify|End the turn)"))

    page.get_by_text("Hold any so many").click()
    player.field("How many").fill("5")
    player.button("Plan for that").click()
    player.reads("board-sentence", "to hold 5 territories is")
