"""Work is never lost, and a figure never stands under the wrong rules."""

import json
import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from riskodds import Scenario, Tactics, battle, load_scenario, scenario_link
from riskodds._core.chances import percent
from tests.conftest import ROOT

from .test_board import EXAMPLE, LINK, chance_with, set_alaska
from .test_looks import each, overlap

FOURTEEN = Scenario(
    {"Peru": {"owner": "red", "armies": 14}, "Brazil": {"owner": "blue", "armies": 10}},
    path=["Peru", "Brazil"],
)


def sees(player, text, within="body"):
    expect(player.page.locator(within).get_by_text(text).first).to_be_in_viewport()


def test_a_stage_s_row_shows_its_repelled_chance(visit):
    player = visit(LINK)
    words = player.page.locator("#stages li", has_text="Ontario").get_by_text("17.0% repelled")
    expect(words).to_be_in_viewport()
    assert words.bounding_box()["width"] > 80


def test_a_failing_server_undoes_nothing(visit):
    player = visit(LINK)
    player.expects_refusals = True
    player.sees_chance("8.3%")
    player.page.route("**/page/board", lambda route: route.fulfill(status=500, body="oops"))
    set_alaska(player, 14)
    expect(player.page.locator("#offline")).to_be_in_viewport()
    player.page.reload()
    expect(player.marker("Alaska")).to_contain_text("14")
    player.page.unroute("**/page/board")
    player.sees_chance(chance_with(14))
    player.button("Undo").click()
    player.sees_chance("8.3%")


def test_a_link_outlasts_a_server_that_fails_to_read_it(visit):
    player = visit()
    player.expects_refusals = True
    player.page.route("**/page/link", lambda route: route.fulfill(status=500, body="oops"))
    link = scenario_link(Scenario({"Peru": {"owner": "blue", "armies": 7}}))
    with player.page.expect_response("**/page/link"):
        player.page.goto(player.url + link)
    expect(player.button("OK")).to_be_visible()
    player.page.unroute("**/page/link")
    player.page.reload()
    expect(player.marker("Peru")).to_have_text("7")


def test_a_refused_edit_keeps_redo(visit):
    player = visit(scenario_link(FOURTEEN))
    player.expects_refusals = True
    player.field("Balanced Blitz").check()
    player.sees_chance("93.1%")
    player.button("Leave more behind").click()
    player.button("Undo").click()
    player.field("Attack while").select_option("3+")
    sees(player, "cannot be broken off")
    player.button("Redo").click()
    expect(player.field("Leave behind")).to_have_value("2")
    expect(player.button("Redo")).to_be_focused()


def test_the_edition_is_undone_with_its_rules_and_named_beside_every_answer(visit):
    player = visit(scenario_link(FOURTEEN))
    edition = player.field("Edition")
    edition.select_option("RisiKo!")
    sees(player, "RisiKo!", "#board-unusual")
    player.button("Undo").click()
    player.sees_chance("78.7%")
    expect(edition).to_have_value("classic")
    edition.select_option("RISK: Global Domination")
    player.sees_chance("93.1%")
    edition.select_option("Classic")
    player.sees_chance("78.7%")

    player.field("Balanced Blitz").check()
    player.sees_chance("93.1%")
    player.page.keyboard.press("Control+z")
    player.sees_chance("78.7%")
    player.page.keyboard.press("Control+Shift+z")
    for tab, view in (
        ("Quick battle", "quick"),
        ("Dice", "dice"),
        ("Review", "luck"),
        ("Board", "board"),
    ):
        player.tab(tab).click()
        sees(player, "Balanced Blitz", f"#{view}-unusual")
    player.button("Reset the rules").click()
    player.sees_chance("78.7%")


def test_an_attacker_s_modifier_on_the_start_is_said_to_be_ignored(visit):
    peru = replace(FOURTEEN.holding("Peru"), modifiers=["attack-all+1"])
    player = visit(
        scenario_link(replace(FOURTEEN, territories={**FOURTEEN.territories, "Peru": peru}))
    )
    player.sees_chance("78.7%")
    sees(player, "attack-all+1 on Peru counts only in a battle for it")
    player.button("Apply it to the whole attack").click()
    rules = replace(FOURTEEN.rules, modifiers=["attack-all+1"])
    player.sees_chance(percent(battle(14, 10, rules=rules).win))
    expect(player.page.locator("#ignored")).to_be_hidden()


@pytest.mark.smoke
def test_files_open_all_or_nothing_and_say_what_they_held(visit):
    player = visit(LINK)
    player.expects_refusals = True
    files = [
        {"name": name, "mimeType": "text/plain", "buffer": content}
        for name, content in (
            ("islands.map", (ROOT / "examples/archipelago.map").read_bytes()),
            ("game.csv", b"territory,owner,armies\nCliffs,Ann,many"),
        )
    ]
    player.page.set_input_files("#file", files)
    sees(player, "game.csv: line 2")
    player.sees_chance("8.3%")
    player.drop("again.json", EXAMPLE.read_bytes())
    sees(player, f"{len(load_scenario(EXAMPLE).territories)} of 42 territories")

    log = (ROOT / "examples/game-log.csv").read_bytes()
    player.drop("good.csv", log)
    player.reads("luck-sentence", "had the best dice")
    player.drop("bad.csv", log + b"Red,Blue,21,8,22,0,,\n")
    sees(player, "bad.csv: line 30")
    player.reads("luck-sentence", "had the best dice")


def test_the_paste_box_starts_empty(visit):
    player = visit(LINK)
    for _ in range(2):
        player.menu("Paste a board")
        expect(player.page.locator("#cells")).to_have_value("")
        player.page.keyboard.insert_text("territory,owner,armies\nPeru,red,7")
        player.button("Open it").click()
        expect(player.marker("Peru")).to_contain_text("7")


def test_a_double_tap_adds_one_step(visit):
    player = visit(scenario_link(replace(FOURTEEN, path=["Peru"])))
    player.page.locator("#targets button").first.dblclick(delay=90)
    player.reads("attack-hint", "Next, from")
    assert len(load_scenario(player.download("Save the scenario")).path) == 2


def test_a_browser_that_refuses_to_change_the_address_still_gets_its_odds(visit):
    player = visit(LINK)
    player.page.evaluate("""() => {
        window.allow = () => delete history.replaceState;
        history.replaceState = () => { throw new DOMException("Too many", "SecurityError"); };
    }""")
    set_alaska(player, 14)
    player.sees_chance(chance_with(14))
    player.page.evaluate("allow()")
    link = scenario_link(load_scenario(player.download("Save the scenario")))
    expect(player.page).to_have_url(re.compile(re.escape(link) + "$"))


def test_a_blitz_sets_the_rules_for_stopping_aside_and_says_so(visit):
    tactics = Tactics(attack_while="4+", until=2)
    player = visit(scenario_link(replace(FOURTEEN, tactics=tactics)))
    stopping = "81.7%"
    player.sees_chance(stopping)
    player.field("Balanced Blitz").check()
    player.sees_chance("93.1%")
    sees(player, "Attack while 4+ armies, and Stop at 2")
    player.finds_it_accessible()
    player.page.reload()
    player.field("Balanced Blitz").uncheck()
    player.sees_chance(stopping)

    player.field("Edition").select_option("RISK: Global Domination")
    player.sees_chance("93.1%")
    sees(player, "Attack while 4+ armies, and Stop at 2")
    player.field("Edition").select_option("Classic")
    player.sees_chance(stopping)
    expect(player.field("Stop at")).to_have_value("2")
    expect(player.page.get_by_text("Set aside")).to_have_count(0)


@pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])
def test_every_warning_can_be_read_until_it_is_closed(visit, phone):
    player = visit(phone=phone)
    page = player.page
    doubts = [f"Doubt {number}: <b>{'a long word ' * 9}</b>" for number in range(9)]
    page.route(
        "**/page/open",
        lambda route: route.fulfill(json=route.fetch().json() | {"warnings": doubts}),
    )
    page.clock.install()
    player.drop("game.json", EXAMPLE.read_bytes())
    sees(player, "9 warnings")
    assert not overlap(*each(player, "#toast, #warnings"))
    page.clock.fast_forward("10:00")
    set_alaska(player, 14)
    for doubt in doubts:
        page.get_by_text(doubt).scroll_into_view_if_needed()
        sees(player, doubt)
    player.sees_chance(chance_with(14))
    player.finds_it_accessible()
    player.button("Close the warnings").click()
    expect(page.get_by_text("9 warnings")).to_be_hidden()


def test_a_refusal_shows_the_warnings_that_came_with_it(visit):
    player = visit()
    player.expects_refusals = True
    refusal = {"detail": "There is no player called Zoë.", "warnings": ["It was read as Latin-1."]}
    player.page.route("**/page/open", lambda route: route.fulfill(status=400, json=refusal))
    player.drop("game.json", EXAMPLE.read_bytes())
    sees(player, "There is no player called Zoë.", "#toast")
    sees(player, "It was read as Latin-1.", "#warnings")
    player.menu("Paste a board")
    player.button("Open it").click()
    sees(player, "There is no player called Zoë. It was read as Latin-1.", "#paste-problem")


def test_a_territory_emptied_on_purpose_is_told_from_one_not_listed(visit):
    player = visit(scenario_link(FOURTEEN))
    player.tab("Set up").click()
    player.marker("Siam").press("0")
    player.types("brazil empty, peru capital")
    for name in ("Siam", "Brazil"):
        expect(player.marker(name)).to_have_text("0")
    expect(player.marker("India")).to_have_text("")
    saved = json.loads(player.download("Save the scenario").read_text())
    assert (saved["format"], saved["territories"]) == (
        4,
        {
            "Peru": {"owner": "red", "armies": 14, "modifiers": ["capital"]},
            "Brazil": {"armies": 0},
            "Siam": {"armies": 0},
        },
    )
