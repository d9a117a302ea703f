"""The North America campaign, built three ways."""

import json

import pytest
from playwright.sync_api import expect

from riskodds._core.chances import percent

from .player import NORTH_AMERICA


def set_up(player, press):
    press(player.button("Set up my game"))
    for name, armies in NORTH_AMERICA.items():
        press(player.button("gray" if name == "Alaska" else "red"))
        press(player.marker(name))
        for _ in range((armies - 1) // 3):
            press(player.button("Add three armies"))
        for _ in range((armies - 1) % 3):
            press(player.button("Add one army"))
    press(player.tab("Attack"))
    for name in NORTH_AMERICA:
        press(player.marker(name))
    player.sees_chance("8.3%")


def test_by_clicks_alone(visit, risk):
    def from_the_command(ontario, options):
        return percent(
            json.loads(risk(f"path 10 1 1 {ontario} 1 2 1 1 {options} --json").out)["win"]
        )

    player = visit()
    page = player.page
    set_up(player, lambda target: target.click())
    expect(page.locator(".arrow")).to_have_count(7)
    expect(page.locator(".marker.target")).to_have_attribute("data-name", "Iceland")
    player.reads("board-needs", "for 95%")
    player.finds_it_accessible()

    page.mouse.move(*player.on_pie("Ontario", 0.05))
    player.reads("tip", "10.7%")
    player.reads("tip", "7 armies")
    page.mouse.click(*player.on_pie("Ontario", 0.05))
    expect(page.get_by_role("row", name="win")).to_contain_text("2.44")
    player.finds_it_accessible()
    player.button("Close").click()

    player.field("Attack while").select_option("3+")
    player.sees_chance(from_the_command("3", "--while 3+"))
    player.tab("Set up").click()
    player.marker("Ontario").click()
    page.locator("#local-modifiers").get_by_role("button", name="attack-all+1").click()
    player.sees_chance(from_the_command("3:attack-all+1", "--while 3+"))
    expect(player.marker("Ontario").locator(".symbol.top")).to_have_text("+++")
    player.finds_it_accessible()

    player.button("Leave more behind").click()
    player.sees_chance("0%")
    assert from_the_command("3:attack-all+1", "--while 3+ --leave 2") == "0%"
    expect(page.locator('.pies [data-name="Greenland"] path')).to_have_class(["unreached"])
    player.tab("Attack").click()
    for _ in range(4):
        player.button("Take back a step").click()
    shorter = risk("path 10 1 1 3:attack-all+1 --while 3+ --leave 2 --json").out
    player.sees_chance(percent(json.loads(shorter)["win"]))


@pytest.mark.smoke
def test_by_keyboard_alone(visit):
    player = visit()
    keys = player.page.keyboard

    def reach(target, key="Tab"):
        for _ in range(60):
            if target.evaluate("element => element === document.activeElement"):
                return
            keys.press(key)
        raise AssertionError(f"{key} never reaches {target}")

    def on_the_map():
        reach(player.page.locator('.marker[tabindex="0"]'), "Shift+Tab")

    reach(player.button("Set up my game"))
    keys.press("Enter")
    keys.type("10")
    reach(player.button("red"))
    keys.press("Space")
    on_the_map()
    for name, armies in list(NORTH_AMERICA.items())[1:]:
        reach(player.marker(name), name[0])
        keys.type(str(armies))
    reach(player.tab("Set up"))
    keys.press("ArrowRight")
    on_the_map()
    reach(player.marker("Alaska"), "a")
    keys.press("Enter")
    for arrow in ("Right", "Down", "Right"):
        keys.press(f"Arrow{arrow}")
        keys.press("Enter")
    for name in list(NORTH_AMERICA)[4:]:
        reach(player.marker(name), name[0])
        keys.press("Enter")
    player.sees_chance("8.3%")
    expect(player.marker("Ontario")).to_have_accessible_name(
        "Ontario, red, 3 armies, conquered 82.6%"
    )

    ontario = player.page.locator("#stages").get_by_role("button", name="Ontario")
    reach(ontario)
    keys.press("Enter")
    player.reads("result-summary", "2.44")
    player.reads("result-outcomes", "10.7%")
    keys.press("Escape")
    expect(ontario).to_be_focused()
    keys.press("Control+z")
    player.sees_chance("19.9%")
    keys.press("Control+Shift+z")
    player.sees_chance("8.3%")


def test_by_touch_on_a_phone(visit):
    player = visit(phone=True)
    page = player.page
    set_up(player, lambda target: target.tap())
    player.finds_it_accessible()
    page.touchscreen.tap(*player.on_pie("Ontario", 0.05))
    player.reads("tip", "10.7%")
    player.button("Show the table").tap()
    player.reads("result-summary", "2.44")
    player.finds_it_accessible()
    player.button("Close").tap()

    def gesture(*steps):
        for kind, points in [
            ("touchStart", steps[0]),
            *(("touchMove", step) for step in steps[1:]),
            ("touchEnd", []),
        ]:
            fingers = [{"x": x, "y": y, "id": i} for i, (x, y) in enumerate(points)]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        return player.marker("Ontario").bounding_box()

    touch, before = page.context.new_cdp_session(page), player.marker("Ontario").bounding_box()
    pinched = gesture(*([(180 - n, 300), (220 + n, 300)] for n in range(0, 41, 10)))
    assert pinched["width"] > 2 * before["width"]
    dragged = gesture(*([(250 - n, 300)] for n in range(0, 101, 20)))
    assert dragged["x"] < pinched["x"] - 60
    player.sees_chance("8.3%")
