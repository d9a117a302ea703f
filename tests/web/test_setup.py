"""Setting up a position, and keeping it up to date."""

import csv
import re

import pytest
from playwright.sync_api import expect

from riskodds import Scenario, load_scenario, scenario_link
from riskodds.play import load_record
from tests.conftest import ROOT

GAME = ROOT / "examples" / "online-game.csv"
# A round: each player's conquests in order, with the armies that end on the last.
CONQUESTS = [
    ("blue", ["Egypt", "Congo", "South Africa"], 4),
    ("purple", ["Mongolia", "Irkutsk", "Yakutsk"], 6),
    ("yellow", ["Afghanistan", "Ural"], 3),
    ("red", ["Venezuela", "Peru"], 5),
]
COUNTS = {
    "Alaska": 9,
    "Central America": 2,
    "Greenland": 11,
    "Brazil": 20,
    "North Africa": 1,
    "Ukraine": 2,
    "Iceland": 7,
    "East Africa": 12,
    "Siam": 8,
    "Kamchatka": 6,
}


@pytest.fixture
def game(visit):
    def open_game(**options):
        player = visit(**options)
        player.drop(GAME.name, GAME.read_bytes())
        sees(player, "Egypt", "green", 2)
        return player

    return open_game


def sees(player, name, owner, armies):
    expect(player.marker(name).locator(".count")).to_have_text(str(armies))
    expect(player.marker(name).locator(".count")).to_be_visible()
    expect(player.marker(name)).to_have_accessible_name(re.compile(f", {owner}, "))


def centre(player, name):
    box = player.marker(name).locator(".disc").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(player, points, *, phone=False, hold_ms=550):
    if phone:
        touch = player.page.context.new_cdp_session(player.page)
        for i, (x, y) in enumerate(points):
            kind = "touchMove" if i else "touchStart"
            touch.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]}
            )
            if not i:
                player.page.wait_for_timeout(hold_ms)
        player.page.wait_for_timeout(
            150
        )  # Lifted at speed, it is a fling, which eats the next tap.
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        return
    mouse = player.page.mouse
    mouse.move(*points[0])
    mouse.down()
    for point in points[1:]:
        mouse.move(*point)
    mouse.up()


def holdings(path):
    rows = csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines())
    return {row["territory"]: (row["owner"], int(row["armies"])) for row in rows}


def after_the_round():
    held = holdings(GAME)
    held |= {name: (held[name][0], armies) for name, armies in COUNTS.items()}
    for owner, names, armies in CONQUESTS:
        held |= dict.fromkeys(names, (owner, 1)) | {names[-1]: (owner, armies)}
    return held


@pytest.mark.parametrize("phone", [False, True], ids=["mouse", "touch"])
def test_a_round_takes_at_most_forty_taps(game, phone):
    player = game(phone=phone)
    page = player.page
    page.evaluate("presses = 0; addEventListener('pointerdown', () => presses++, true)")

    def press(target):
        expect(target).to_be_in_viewport(ratio=0.9)
        (target.tap if phone else target.click)()

    def count(armies):
        for digit in str(armies):
            press(page.locator("#editor").get_by_role("button", name=digit, exact=True))

    for owner, names, armies in CONQUESTS:
        press(player.button(owner))
        drag(player, [centre(player, name) for name in names], phone=phone)
        count(armies)
    for name, armies in COUNTS.items():
        press(player.marker(name))
        count(armies)
    assert page.evaluate("presses") == 35
    player.finds_it_accessible()
    assert holdings(player.download("Save the position as CSV")) == after_the_round()


@pytest.mark.smoke
def test_a_round_takes_one_line_and_one_undo(game):
    player = game()
    player.field("Type changes").fill(
        "egy congo blue 1 south af blue 4, mon irk p 1 yak p 6; afg y 1 ural y 3 ven r 1 peru r 5 "
        "alas 9 mexico 2 greenl 11 bra 20 n africa 1 ukr 2 ice 7 east africa 12 siam 8 kam 6"
    )
    player.page.keyboard.press("Enter")
    sees(player, "Kamchatka", "gray", 6)
    expect(player.field("Type changes")).to_have_value("")
    assert holdings(player.download("Save the position as CSV")) == after_the_round()
    player.field("Type changes").press("Control+z")
    sees(player, "Egypt", "green", 2)
    sees(player, "Kamchatka", "gray", 4)


def test_a_stroke_is_one_undo_and_the_map_still_moves(game):
    player = game()
    player.button("red").click()
    for names in (["Egypt", "Congo"], ["China", "India"]):
        drag(player, [centre(player, name) for name in names])
    sees(player, "India", "red", 1)
    player.button("Undo").click()
    sees(player, "China", "purple", 1)
    sees(player, "India", "purple", 3)
    sees(player, "Egypt", "red", 1)

    player.marker("Brazil").press("Shift+ArrowLeft")
    sees(player, "Brazil", "red", 1)
    sees(player, "Peru", "red", 1)

    player.button("Zoom in").click()
    player.page.wait_for_timeout(300)
    before = centre(player, "Congo")
    sea = ((before[0] + centre(player, "Brazil")[0]) / 2, before[1] + 60)
    drag(player, [sea, (sea[0] - 80, sea[1])])
    x, y = centre(player, "Congo")
    assert x == pytest.approx(before[0] - 80, abs=2)
    player.button("Move the map").click()
    drag(player, [(x, y), (x + 80, y)])
    assert centre(player, "Congo") == pytest.approx(before, abs=2)


@pytest.mark.smoke
def test_a_swipe_moves_the_map_and_paints_nothing(game):
    player = game(phone=True)
    player.button("red").tap()
    x, y = centre(player, "Egypt")
    player.marker("Egypt").dispatch_event("wheel", {"deltaY": -400, "clientX": x, "clientY": y})
    player.page.wait_for_timeout(300)
    x, y = centre(player, "Egypt")
    drag(player, [(x, y), (x + 20, y), (x + 60, y)], phone=True, hold_ms=0)
    player.page.wait_for_timeout(300)
    assert centre(player, "Egypt")[0] == pytest.approx(x + 60, abs=2)
    sees(player, "Egypt", "green", 2)
    expect(player.button("Undo")).to_have_attribute("aria-disabled", "true")


def test_a_player_is_renamed_and_given_a_colour_in_the_record_too(game):
    player = game()
    page, disc = player.page, player.marker("Alaska").locator(".disc")
    player.button("This is the board now").click()
    player.reads("mover-said", "on the game's record")
    red = disc.evaluate("disc => getComputedStyle(disc).fill")
    player.button("Rename red, or change their colour").click()
    player.finds_it_accessible()
    page.keyboard.type("Blue\n")
    player.reads("identity-problem", "Another player is called Blue.")
    page.locator("#identity-name").fill("<b>Ann")
    page.get_by_role("radio", name="teal").check()
    player.button("Done").click()
    sees(player, "Alaska", "<b>Ann", 6)
    expect(disc).not_to_have_css("fill", red)
    record = load_record(player.download("Save the game's record"))
    assert (record.steps, record.start.position.cards("<b>Ann")) == ((), 3)
    player.button("Undo").click()
    sees(player, "Alaska", "red", 6)


def test_a_path_through_land_that_was_never_entered_asks_for_its_armies(visit):
    held = {"Peru": {"owner": "red", "armies": 5}}
    player = visit(scenario_link(Scenario(held, path=["Peru", "Brazil"])))
    player.reads("board-sentence", "How many armies stand on Brazil?")
    expect(player.page.locator("#board-chance")).to_be_empty()
    player.finds_it_accessible()
    player.field("Armies on Brazil").fill("3")
    player.button("Enter them").click()
    player.sees_chance("64.2%")
    expect(player.page.locator("#unentered")).to_be_hidden()


def test_completion_by_keyboard_in_the_players_language(game):
    player = game(locale="de-DE")
    line, keys = player.field("Type changes"), player.page.keyboard
    offered = player.page.locator('#completions[aria-busy="false"]')
    line.press_sequentially("agy")
    expect(offered).to_have_text("Ägypten")
    player.finds_it_accessible()
    keys.press("Tab")
    expect(offered).to_contain_text("yellow")
    for key in ("ArrowDown", "ArrowDown", "Enter", "7"):
        keys.press(key)
    expect(line).to_have_value("Ägypten gray 7")
    keys.press("Enter")
    sees(player, "Egypt", "gray", 7)


def test_completion_by_touch_and_a_bad_line(game):
    player = game(phone=True)
    line, said = player.field("Type changes"), player.page.locator("#line-said")
    player.expects_refusals = True
    line.fill("egy blue 5 ea")
    player.page.get_by_role("listbox").get_by_role("option", name="East Africa").tap()
    expect(line).to_be_focused()
    player.page.keyboard.type("3 brazl 2\n")
    expect(said).to_contain_text("Did you mean Brazil?")
    expect(said).to_be_in_viewport(ratio=0.9)
    expect(line).to_have_value("egy blue 5 East Africa 3 brazl 2")
    sees(player, "Egypt", "green", 2)


def test_a_new_player_and_a_blocked_territory(game):
    player = game()
    player.button("Add a player").click()
    player.page.keyboard.type("<b>Ann\n")
    expect(player.button("Add a player")).to_be_focused()
    drag(player, [centre(player, "Egypt"), centre(player, "Congo")])
    expect(player.page.locator("#players tr", has_text="<b>Ann")).to_be_visible()

    player.button("Blocked").dblclick()
    expect(player.marker("Congo").locator(".cross")).to_be_visible()
    expect(player.button("Blocked")).to_be_focused()
    player.button("Add one army").click()
    player.reads("toast", "Congo is blocked")
    player.button("Blocked").press("Enter")
    expect(player.marker("Congo").locator(".cross")).to_have_count(0)


def test_cards_and_the_next_set(game):
    player = game()
    page = player.page
    expect(page.locator("#players tr", has_text="red").locator("td")).to_have_text(
        ["9", "42", "8", ""]
    )
    player.field("Cards of red").fill("2 horses and a joker")
    for _ in ("the next player's name", "their cards"):
        page.keyboard.press("Tab")
    player.expects_refusals = True
    page.keyboard.type("tank")
    expect(player.field("Cards of red")).to_have_value("cav cav wild")
    expect(player.field("Cards of yellow")).to_have_value("tank")
    page.keyboard.press("Enter")
    player.reads("toast", "tank")
    player.field("Next set").select_option(label="25 (7 traded)")
    player.field("Fortifying").select_option(label="Next door")
    saved = load_scenario(player.download("Save the scenario"))
    assert saved.position.new_armies("red") == 8 + 25
    assert (saved.game.fortify, saved.cards["yellow"]) == ("adjacent", 2)
    for _ in range(3):
        player.button("Undo").click()
    expect(player.field("Cards of red")).to_have_value("3")
    expect(player.field("Next set").locator(":checked")).to_have_text("4 (0 traded)")


def test_passing_through_an_illegal_position_loses_nothing(visit):
    held = {"Peru": {"owner": "red", "armies": 5}, "Brazil": {"owner": "blue", "armies": 3}}
    link = scenario_link(Scenario(held, path=["Peru", "Brazil"]))
    player = visit(link[link.index("#") :])
    chance = player.page.locator("#board-chance")
    expect(chance).to_contain_text("%")
    before = chance.inner_text()
    player.tab("Set up").click()
    player.marker("Brazil").click()
    for key in ["ArrowUp"] * 4 + ["ArrowDown"] * 3:
        player.page.locator("#owner").press(key)
    sees(player, "Brazil", "blue", 3)
    player.sees_chance(before)
    player.button("Remove three armies").click()
    expect(chance).not_to_have_text(before)
    player.button("Add three armies").click()
    sees(player, "Brazil", "blue", 3)
    player.sees_chance(before)


def test_coming_back_begins_a_new_number(game):
    player = game()
    keys = player.page.keyboard
    player.marker("Alaska").click()
    for digits, away, back in [("12", "ArrowRight", "ArrowLeft"), ("15", "Tab", "Shift+Tab")] * 2:
        keys.type(digits)
        sees(player, "Alaska", "red", digits)
        keys.press(away)
        keys.press(back)


def test_a_click_only_selects_but_steppers_count_fast_presses(game):
    player = game()
    player.marker("Alaska").dblclick()
    player.tab("Attack").click()
    player.tab("Set up").click()
    player.button("blue").click()
    player.marker("Alaska").click()
    sees(player, "Alaska", "red", 6)
    player.button("Add one army").dblclick()
    sees(player, "Alaska", "red", 8)
    player.button("Remove three armies").click(click_count=3)
    expect(player.page.locator("#armies")).to_have_value("0")
    expect(player.button("Remove three armies")).to_be_focused()
