import json
import re
from dataclasses import replace
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from riskodds import Holding, Rules, Scenario, campaign, load_scenario, scenario_link
from riskodds._core.chances import percent
from riskodds._files.games.records import record_from
from tests.conftest import ROOT

from .conftest import serving
from .player import NORTH_AMERICA

EXAMPLE = ROOT / "examples/north-america.json"
LINK = scenario_link(load_scenario(EXAMPLE))


def chance_with(attackers, **options):
    return percent(campaign(attackers, list(NORTH_AMERICA.values())[1:], **options).win)


def set_alaska(player, armies):
    player.tab("Set up").click()
    player.page.locator("#territory").select_option("Alaska")
    player.page.locator("#armies").fill(str(armies))


def test_the_first_visit_offers_an_example_and_later_ones_return_to_it(visit, url):
    player = visit(color_scheme="dark")
    player.finds_it_accessible()
    player.button("Show me an example").click()
    chance = percent(load_scenario(ROOT / "src/riskodds/_web/static/example.json").campaign().win)
    player.sees_chance(chance)
    player.finds_it_accessible()
    later = player.page.context.new_page()
    later.goto(url)
    expect(later.locator("#board-chance")).to_have_text(chance)
    expect(later.locator("#welcome")).to_be_hidden()


def test_a_refused_click_says_why(visit):
    held = {"Peru": ("red", 9), "Brazil": ("red", 2), "Venezuela": ("blue", 1)}
    scenario = Scenario(
        {n: {"owner": o, "armies": a} for n, (o, a) in held.items()}, path=["Peru", "Venezuela"]
    )
    player = visit(scenario_link(scenario))
    for name, why in (
        ("Siam", "does not border"),
        ("Brazil", "own territory"),
    ):
        player.marker(name).click()
        player.reads("toast", why)
    player.button("Discard the path and start from Brazil").click()
    player.reads("attack-hint", "from Brazil")
    player.marker("Venezuela").click()
    player.sees_chance("41.7%")
    player.button("New attack").click()
    player.button("Keep it").click()
    player.sees_chance("41.7%")
    player.button("New attack").click()
    player.button("Discard it").click()
    expect(player.page.locator("#map .arrow")).to_have_count(0)


@pytest.mark.smoke
def test_a_click_on_a_territory_already_in_the_path_leaves_the_path_be(visit):
    player = visit(LINK)
    page = player.page
    player.sees_chance("8.3%")
    player.marker("Alaska").click()
    player.reads("toast", "already on the path")
    expect(page.locator("#toast button")).to_have_count(0)

    # Any later territory opens its table, by a key or by a click.
    player.marker("Ontario").press("Enter")
    expect(page.locator("#result")).to_be_visible()
    player.reads("result-title", "Ontario")
    page.keyboard.press("Escape")
    player.marker("Quebec").click()
    expect(page.locator("#result")).to_be_visible()
    player.reads("result-title", "Quebec")
    page.keyboard.press("Escape")
    assert load_scenario(player.download("Save the scenario")) == load_scenario(EXAMPLE)


def test_the_last_army_takes_its_owner_with_it(visit):
    player = visit(LINK)
    player.tab("Set up").click()
    player.marker("Quebec").click()
    player.button("Remove three armies").click()
    expect(player.marker("Quebec")).to_have_accessible_name(re.compile("Quebec, empty"))
    player.page.locator("#owner").select_option("gray")
    player.reads("toast", "The path stops short. Quebec is gray's own territory.")
    player.sees_chance("34.1%")


def test_retyping_a_count_keeps_the_owner_and_the_path(visit):
    player = visit(LINK)
    keys = player.page.keyboard
    player.tab("Set up").click()
    player.marker("Alaska").click()
    keys.press("Backspace")
    keys.press("Backspace")
    player.reads("toast", "Alaska is empty")
    keys.type("14")
    keys.press("Enter")
    player.sees_chance(chance_with(14))
    expect(player.marker("Alaska")).to_have_accessible_name(re.compile("gray, 14 armies"))
    keys.type("25")
    keys.press("Control+z")
    keys.type("30")
    player.sees_chance(chance_with(30))
    player.page.locator("#armies").fill("2000000")
    player.reads("toast", "at most 1,000,000")
    player.sees_chance(chance_with(30))


@pytest.mark.smoke
def test_a_reload_loses_nothing_and_the_address_holds_the_scenario(visit):
    player = visit(LINK)
    set_alaska(player, 14)
    player.sees_chance(chance_with(14))
    assert load_scenario(player.page.url).holding("Alaska").armies == 14
    visit("#" + urlsplit(player.page.url).fragment).sees_chance(chance_with(14))
    player.page.reload()
    player.sees_chance(chance_with(14))
    player.button("Undo").click()
    player.sees_chance("8.3%")


def test_saving(visit):
    player = visit(LINK, permissions=["clipboard-read", "clipboard-write"])
    player.sees_chance("8.3%")
    scenario = load_scenario(EXAMPLE)
    assert load_scenario(player.download("Save the scenario")) == scenario
    assert load_scenario(player.download("Save the position")).territories == scenario.territories
    from matplotlib.image import imread

    with player.download("Save a picture").open("rb") as file:
        pixels = (255 * imread(file)[110:700, :900, :3]).round()
    assert (pixels == [0x35, 0xB5, 0x8A]).all(axis=2).sum() > 10_000  # The pies' green.
    player.button("Copy the sentence").click()
    assert player.page.evaluate("navigator.clipboard.readText()").endswith("is 8.3%.")


@pytest.mark.smoke
def test_a_slow_answer_never_overwrites_a_newer_one(visit):
    player = visit(LINK)
    player.sees_chance("8.3%")
    # This server answers 30 armies only when told to, and takes no notice of being hung up on.
    player.page.evaluate("""() => {
        const real = fetch;
        window.fetch = async (url, {signal, ...options}) => {
            const response = await real(url, options);
            const slow = options.body.includes('"armies":30');
            if (slow) await new Promise((go) => { window.release = go; });
            return response;
        };
    }""")
    set_alaska(player, 30)
    expect(player.marker("Alaska")).to_contain_text("30")
    set_alaska(player, 12)
    player.sees_chance(chance_with(12))
    player.page.evaluate(
        "async () => { release(); await new Promise((go) => setTimeout(go, 300)); }"
    )
    player.sees_chance(chance_with(12))


def test_the_page_outlives_its_server(visit):
    with serving("--port", 0, EXAMPLE) as address:
        player = visit(at=address)
        player.sees_chance("8.3%")
    player.expects_refusals = True
    set_alaska(player, 14)
    expect(player.page.locator("#offline")).to_be_visible()
    expect(player.marker("Alaska")).to_contain_text("14")
    player.menu("Save a picture")
    player.reads("toast", "still being worked out")
    assert load_scenario(player.download("Save the scenario")).holding("Alaska").armies == 14
    record = record_from(json.loads(player.download("Save the game's record").read_bytes()))
    assert record.end.position.armies("Alaska") == 14
    with serving("--port", urlsplit(address).port):
        player.sees_chance(chance_with(14))
        expect(player.page.locator("#offline")).to_be_hidden()


@pytest.mark.smoke
def test_an_owner_is_only_ever_text(visit):
    owner = "<img src=x onerror=alert(1)>"
    empty = {name: {"armies": 0} for name in ("Brazil", "Argentina", "Venezuela")}
    player = visit(scenario_link(Scenario({"Peru": {"owner": owner, "armies": 9}, **empty})))
    expect(player.button(owner)).to_be_visible()
    player.tab("Turn").click()
    player.page.get_by_role("button", name="Take South America").click()
    player.reads("board-sentence", f"The chance for {owner}")
    expect(player.page.locator("main img")).to_have_count(0)


def test_damage_leaves_the_position_alone(visit, url):
    player = visit()
    player.expects_refusals = True
    player.drop("mine.json", EXAMPLE.read_bytes())
    player.sees_chance("8.3%")
    player.drop("game.json", b'{"format": 1, "terr')
    player.reads("toast", "game.json: line 1")
    player.drop("map.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1")
    player.reads("toast", "not a text file")
    player.page.goto(url + LINK[:-20])
    player.reads("toast", "damaged")
    player.sees_chance("8.3%")
    player.page.goto("about:blank")
    player.page.goto(url + LINK[:-20])
    player.reads("toast", "damaged")
    player.sees_chance("8.3%")


def test_editions_and_balanced_blitz(visit):
    player = visit(LINK)
    player.expects_refusals = True
    player.field("Edition").select_option("RisiKo!")
    player.sees_chance(chance_with(10, rules=Rules(modifiers=["risiko"])))
    player.field("Edition").select_option("RISK: Global Domination")
    player.page.get_by_role("button", name="zombies").click()
    expect(player.field("Balanced Blitz")).to_be_checked()
    blitzed = chance_with(10, rules=Rules(modifiers=["zombies"], dice="balanced-3.3"))
    player.sees_chance(blitzed)
    player.field("Attack while").select_option("3+")
    player.reads("toast", "cannot be broken off")
    expect(player.field("Attack while")).to_have_value("2+")
    player.sees_chance(blitzed)


def test_an_imported_map_with_pasted_cells(visit):
    player = visit()
    player.drop("archipelago.map", (ROOT / "examples/archipelago.map").read_bytes())
    expect(player.page.locator(".marker")).to_have_count(8)
    expect(player.page.locator(".link.one-way")).to_have_count(1)
    player.menu("Paste a board")
    player.page.locator("#cells").fill("Territory\tOwner\tArmies\nCliffs\tAnn\t9\nWreck\tBo\t3\n")
    player.button("Open it").click()
    expect(player.marker("Cliffs")).to_contain_text("9")
    player.tab("Attack").click()
    player.marker("Cliffs").click()
    player.marker("Wreck").click()
    chance = percent(campaign(9, [3]).win)
    player.sees_chance(chance)
    player.finds_it_accessible()
    visit("#" + urlsplit(player.page.url).fragment).sees_chance(chance)
    assert (
        len(json.loads(player.download("Save the scenario").read_text())["map"]["territories"]) == 8
    )


def test_the_mouse_pans_and_zooms_without_choosing(visit):
    player = visit(LINK)
    before, mouse = player.marker("Peru").bounding_box(), player.page.mouse
    player.marker("Peru").hover()
    mouse.wheel(0, -500)
    expect(player.page.locator("#map")).not_to_have_attribute("viewBox", re.compile("^0 "))
    zoomed = player.marker("Peru").bounding_box()
    assert zoomed["width"] > 2 * before["width"]
    mouse.down()
    mouse.move(before["x"] + 150, before["y"], steps=3)
    mouse.up()
    assert player.marker("Peru").bounding_box()["x"] > zoomed["x"] + 100
    expect(player.page.locator("#toast")).to_be_empty()


def test_cards_the_game_and_blocked_territories_survive_the_page(visit):
    scenario = load_scenario(ROOT / "tests/board/samples/format-2.json")
    player = visit(scenario_link(scenario))
    player.tab("Set up").click()
    player.marker("Congo").click()
    player.page.keyboard.press("5")
    player.reads("toast", "Congo is blocked")
    expect(player.marker("Congo")).to_have_accessible_name("Congo, selected, blocked")
    player.page.locator("#local-modifiers").get_by_role("button", name="wall").click()
    player.button("yellow").click()
    player.marker("Peru").click()
    edits = {"Congo": Holding(modifiers=["wall"], blocked=True), "Peru": Holding("yellow", 1)}
    edited = replace(scenario, territories={**scenario.territories, **edits})
    assert load_scenario(player.download("Save the scenario")) == edited
    expect(player.page).to_have_url(re.compile(re.escape(scenario_link(edited)) + "$"))
    player.finds_it_accessible()

    player.drop(
        "next.csv", b"territory,owner,armies,modifiers,cards\nSiam,red,2,,3\nUral,,,blizzard"
    )
    expect(player.marker("Ural")).to_have_accessible_name("Ural, blocked")
    opened = load_scenario(player.download("Save the scenario"))
    assert (opened.cards, opened.game) == ({"red": 3}, replace(scenario.game, sets_traded=0))
    player.marker("Ural").click()
    player.page.keyboard.press("5")
    player.button("Unblock it").click()
    expect(player.marker("Ural")).to_have_accessible_name("Ural, not listed, selected")
    player.menu("Clear")
    emptied = Scenario(rules=scenario.rules, game=opened.game)
    assert load_scenario(player.download("Save the scenario")) == emptied
