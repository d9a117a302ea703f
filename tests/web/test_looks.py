"""What a sighted player sees: boxes, computed colours and pixels."""

import io
import re
from dataclasses import replace
from itertools import combinations

import pytest
from PIL import Image
from playwright.sync_api import expect

from riskodds import Scenario, load_map, load_scenario, scenario_link
from riskodds._board.map import Continent, Map, Territory
from riskodds._scenario.question import PageQuestion
from tests.conftest import ROOT

from . import journey

ASIA = ["Ukraine", "Ural", "Siberia", "China", "Mongolia", "Irkutsk", "Yakutsk", "Kamchatka"]
SEARCH_MS = 90_000
BOXES = "all => all.map(one => one.getBoundingClientRect().toJSON())"
TEXT_PIXELS = """all => all.map(one =>
    parseFloat(getComputedStyle(one).fontSize) * one.getScreenCTM().a)"""
POINTS = """all => all.flatMap(path => Array.from({length: 41}, (_, i) => {
    const point = path.getPointAtLength(path.getTotalLength() * i / 40);
    const {x, y} = point.matrixTransform(path.getScreenCTM());
    return [x, y];
}))"""
# The server's answers do not call for every kind of arrow at once, so they are put in its mouth.
TANGLE = [
    ("Middle East", "Egypt", "soften"),
    ("North Africa", "Egypt", "attack"),
    ("North Africa", "Egypt", "fallback"),
    ("Egypt", "North Africa", "attack"),
]


def example(name, path=()):
    scenario = load_scenario(ROOT / "examples" / name)
    return scenario_link(Scenario(scenario.territories, path=path))


def held_by(**owners):
    held = {name: {"owner": owner, "armies": 3} for owner, name in owners.items()}
    return scenario_link(Scenario(held))


def grid(columns, rows, *, wraps=False, points=True):
    """A map of long names, listed in an order that says nothing of where they are."""
    cells = sorted(((x, y) for x in range(columns) for y in range(rows)), key=hash)
    names = {(x, y): f"Principality {x}-{y}" for x, y in cells}

    def borders(x, y):
        near = [(x, y - 1), (x, y + 1)]
        near += [((x + dx) % columns if wraps and y == 1 else x + dx, y) for dx in (-1, 1)]
        return tuple(names[cell] for cell in near if cell in names)

    territories = tuple(
        Territory(name, "Realm", borders(*cell), cell if points else None)
        for cell, name in names.items()
    )
    held = {name: {"owner": "red", "armies": 2} for name in names.values()}
    return scenario_link(Scenario(held, map=Map(territories, (Continent("Realm", 4),))))


def each(player, selector, script=BOXES):
    return player.page.locator(selector).evaluate_all(script)


def within(point, box):
    return box["left"] < point[0] < box["right"] and box["top"] < point[1] < box["bottom"]


def overlap(a, b, slack=2.5):
    """A line of text has a box a little taller than its letters."""
    return all(
        min(a[end], b[end]) - max(a[start], b[start]) > slack
        for start, end in (("left", "right"), ("top", "bottom"))
    )


def centre(player, name):
    box = player.marker(name).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def land_colours(player, *names):
    """The pixel just above each marker. Labels fall where the fonts put them, so are taken off."""
    each(player, ".names, .pills", "all => all.forEach(one => { one.style.opacity = 0; })")
    screen = Image.open(io.BytesIO(player.page.screenshot())).convert("RGB")
    return [screen.getpixel((x, y - 22)) for x, y in (centre(player, name) for name in names)]


def apart(one, other):
    return sum(abs(a - b) for a, b in zip(one, other, strict=True))


def luminance(colour):
    linear = [((part / 255 + 0.055) / 1.055) ** 2.4 for part in colour[:3]]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def plan_africa(player):
    """By a link, which saves waiting for the advised turn and the goals."""
    asked = PageQuestion(ask="turn", player="blue", continent=("Africa",))
    game = replace(load_scenario(ROOT / "examples/online-game.csv"), question=asked)
    player.page.goto(player.url + scenario_link(game))
    expect(player.page.locator(".advised")).to_be_visible(timeout=SEARCH_MS)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_land_has_its_owners_colour_and_each_owner_a_shape(visit, theme):
    owners = {"rot": "Ukraine", "blue": "Brazil", "black": "North Africa", "white": "China"}
    player = visit(held_by(**owners, gray="Siberia"), color_scheme=theme)
    red, blue, *rest = colours = land_colours(player, *owners.values(), "Siberia", "Afghanistan")
    assert red[0] > red[2] + 50
    assert blue[2] > blue[0] + 50
    assert all(apart(one, other) > 30 for one, other in combinations(colours, 2)), rest
    shapes = "all => all.map(one => one.getAttribute('d'))"
    on_map = each(player, ".marker path.disc", shapes)
    assert len(set(on_map)) == 5
    assert set(each(player, "#player-key path", shapes)) == set(on_map)
    titles = each(player, ".names .title", "all => all.map(one => one.textContent)")
    assert len(titles) == 6
    assert "Asia+7" in titles


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_every_players_line_stands_out_from_the_page(visit, theme):
    card, *lines = visit(color_scheme=theme).page.evaluate("""async () => {
        const { palette } = await import("./js/players.js");
        const owners = ["black", "white", "yellow", "gray", "blue", "brown", "pink", "orange"];
        const pen = document.createElement("canvas").getContext("2d", {willReadFrequently: true});
        return ["var(--card)", ...owners.map((one) => palette(owners)(one).line)].map((colour) => {
            document.body.style.color = colour;
            pen.fillStyle = getComputedStyle(document.body).color;
            pen.fillRect(0, 0, 1, 1);
            return [...pen.getImageData(0, 0, 1, 1).data];
        });
    }""")
    for line in lines:
        dim, bright = sorted(luminance(colour) + 0.05 for colour in (card, line))
        assert bright / dim >= 3, line


def test_no_label_hides_an_arrow(visit):
    player = visit(example("position.csv", ASIA))
    expect(player.page.locator(".pies g")).to_have_count(7)
    labels = each(player, ".names text")
    assert not [
        p for p in each(player, ".arrows .shaft", POINTS) if any(within(p, b) for b in labels)
    ]
    assert all(max(box["width"], box["height"]) > 18 for box in each(player, ".arrows .arrow"))
    expect(player.page.locator(".name")).to_have_count(42)


def test_arrows_between_one_pair_are_told_apart(visit):
    player = visit(example("online-game.csv"))

    def tangled(route):
        turn = route.fetch().json()
        turn["orders"] = [
            {"source": source, "target": target, "kind": kind} for source, target, kind in TANGLE
        ]
        turn["wording"]["steps"] = [{"text": kind, "table": []} for _, _, kind in TANGLE]
        route.fulfill(json=turn | {"fortify": []})

    player.page.route("**/page/turn", tangled)
    plan_africa(player)
    player.page.unroute_all(behavior="ignoreErrors")
    points = each(player, ".arrows .shaft", POINTS)
    assert all(apart(one, other) > 8 for one, other in combinations(points[20::41], 2))
    tags = each(player, "#map .pills rect")
    assert not any(overlap(one, other) for one, other in combinations(tags, 2))
    assert not any(within(point, tag) for point in points for tag in tags)
    dashes = "all => all.map(one => getComputedStyle(one).strokeDasharray)"
    assert len(set(each(player, ".arrows .shaft", dashes))) == 3
    for kind in ("Attack", "Softening", "Fallback"):
        expect(player.page.locator("#sign-key").get_by_text(kind)).to_be_in_viewport()


def test_danger_is_shaded_and_given_in_figures(visit):
    player = visit(example("online-game.csv"))
    player.tab("Threats").click()
    player.page.select_option("#asker-player", "blue")
    expect(player.marker("Brazil")).to_have_attribute(
        "aria-label", re.compile("falls"), timeout=SEARCH_MS
    )
    expect(player.page.locator(".pills .danger")).to_have_count(6)
    safe, doomed = land_colours(player, "Brazil", "Middle East")
    assert luminance(safe) > 2 * luminance(doomed)


def test_names_are_in_the_players_language(visit):
    player = visit(locale="de")
    expect(player.page.locator('.name[data-of="Egypt"]')).to_have_text("Ägypten")
    expect(player.marker("Egypt")).to_have_attribute("aria-label", "Ägypten, not listed")


def test_a_phone_shows_every_count_and_follows_a_turn(visit):
    player = visit(example("online-game.csv"), phone=True)
    (stage,) = each(player, "#stage")
    assert stage["height"] > 0.45 * player.page.viewport_size["height"]
    assert all(within(centre(player, one.name), stage) for one in load_map().territories)
    assert min(each(player, ".count", TEXT_PIXELS)) >= 11.5
    assert min(box["width"] for box in each(player, ".disc")) >= 19
    expect(player.page.locator(".title")).to_have_count(6)
    plan_africa(player)
    player.finds_it_accessible()
    (stage,) = each(player, "#stage")
    assert all(within(point, stage) for point in each(player, ".arrows .attack .shaft", POINTS))
    assert not within(centre(player, "Alaska"), stage)
    expect(player.page.locator(".advised")).to_be_in_viewport(ratio=1)
    player.marker("Egypt").tap()
    expect(player.page.locator("#toast")).to_be_in_viewport(ratio=1)
    assert not overlap(*each(player, "#toast, #stage"))

    def pictured():
        return Image.open(player.download("Save a picture")).convert("RGB").height

    height = pictured()
    player.tab("Set up").tap()
    orders = player.page.locator(".orders li").count()
    assert height - pictured() > 48 * orders


@pytest.mark.smoke
def test_small_screens_hide_and_cut_off_nothing(visit):
    player = visit(journey.LINK, phone=True)
    page = player.page
    player.tab("Turn").tap()
    page.locator("#turn-goals h2").evaluate("title => title.scrollIntoView()")
    expect(page.locator("#turn-goals .goals li").nth(1)).to_be_in_viewport(ratio=1)
    player.tab("Set up").tap()
    cards = player.field("Cards of blue")
    cards.fill("cav cav inf art wild")
    cards.press("Enter")
    expect(cards).to_have_value("inf cav cav art wild")
    player.expects_refusals = True
    cards.fill("dragons")
    cards.press("Enter")
    expect(cards).to_have_value("inf cav cav art wild")
    for width, height in (390, 844), (667, 375), (320, 568):
        page.set_viewport_size({"width": width, "height": height})
        assert cards.evaluate("field => field.scrollWidth <= field.clientWidth")
        page.locator("#board-rules").scroll_into_view_if_needed()
        for tab in page.get_by_role("tab").all():
            expect(tab).to_be_in_viewport(ratio=1)
    player.tab("Quick battle").tap()
    expect(page.locator("#quick-rolls button")).to_have_count(3)
    (card,) = each(player, ".card:has(#quick-rolls)")
    assert all(box["right"] < card["right"] - 8 for box in each(player, "#quick-rolls button"))


def test_the_example_names_its_modifiers_and_a_whole_pie_opens_its_table(visit):
    player = visit(phone=True)
    player.button("Show me an example").tap()
    player.reads("board-sentence", "is 37.6%. Ontario has defend-high+1. Quebec has attack-all+1.")
    player.reads("stages", "Ontario 3 defending, defend-high+1")
    written = """() => {
        const { serializeToString } = XMLSerializer.prototype;
        XMLSerializer.prototype.serializeToString = function (sheet) {
            window.pictured = [...sheet.querySelectorAll("text")].map((one) => one.textContent);
            return serializeToString.call(this, sheet);
        };
    }"""
    player.page.evaluate(written)
    player.download("Save a picture")
    pictured = player.page.evaluate("pictured")
    assert {"93.5%", "3. Ontario (3\u00a0defending, defend-high+1): 93.5% conquered."} <= {
        *pictured
    }
    player.marker("Ontario").tap()
    expect(player.page.locator("#result-title")).to_be_in_viewport()
    player.reads("result-title", "Ontario")


def test_a_player_keeps_one_colour(visit):
    player = visit(held_by(Mia="Peru", Tom="Egypt"))

    def colours(*names):
        fill = "disc => getComputedStyle(disc).fill"
        return [player.marker(name).locator(".disc").evaluate(fill) for name in names]

    before = colours("Peru", "Egypt")
    player.types("china Ann 2")
    assert colours("Peru", "Egypt") == before
    player.types("peru Ann")
    player.page.reload()
    assert colours("Egypt") == before[1:]
    for name in "Bea", "Cy":
        player.button("Add a player").click()
        player.page.keyboard.type(f"{name}\n")
    brushes = each(player, "#brush path", "all => all.map(one => getComputedStyle(one).fill)")
    assert len(set(brushes)) == len(brushes) == 9  # Cy wears green.


def test_selects_are_not_cut_off_on_a_laptop(visit):
    player = visit(example("position.csv", ASIA))
    player.page.set_viewport_size({"width": 1280, "height": 720})
    spare = """all => all.map(select => {
        const pen = document.createElement("canvas").getContext("2d");
        pen.font = getComputedStyle(select).font;
        const widths = [...select.options].map(({text}) => pen.measureText(text).width);
        return select.clientWidth - Math.max(...widths);
    })"""
    assert min(each(player, ".panel select:visible", spare)) > 38  # Its padding and its arrow.


def test_names_on_a_crowded_map_are_legible_and_apart(visit):
    player = visit(grid(15, 10))
    assert min(each(player, ".name text", TEXT_PIXELS)) > 8.9
    names = each(player, ".name")
    assert len(names) > 50
    assert not any(overlap(one, other) for one, other in combinations(names, 2))


def test_a_border_round_the_world_leaves_by_the_sides(visit):
    player = visit(grid(10, 3, wraps=True))
    longest = max(each(player, ".link", "all => all.map(one => one.getTotalLength())"))
    assert longest < 300
    spread = max(box["width"] for box in each(player, ".link"))
    assert spread > 0.95 * each(player, "#stage")[0]["width"]


def test_a_map_without_points_is_laid_out_by_its_borders(visit):
    player = visit(grid(6, 5, points=False))
    player.page.wait_for_function(
        "() => [...document.querySelectorAll('.link')].every(one => one.getTotalLength() < 200)"
    )
    expect(player.page.locator(".name")).to_have_count(30)


def test_a_picture_has_a_key_and_a_wrapped_caption_and_no_selection(visit):
    player = visit(example("online-game.csv"))

    def saved():
        return Image.open(player.download("Save a picture")).convert("RGB")

    plain = saved()
    foot = plain.crop((0, plain.height - 130, plain.width, plain.height))
    assert {(0xD0, 0x2F, 0x2F), (0x25, 0x63, 0xC9)} <= {c for _, c in foot.getcolors(1 << 20)}
    player.button("Zoom in").click()
    player.marker("Egypt").press("Enter")
    assert saved().tobytes() == plain.tobytes()

    height = """async (caption) => {
        const { picture } = await import("./js/board/picture.js");
        const box = {x: 0, y: 0, width: 1600, height: 960};
        const [root, key] = document.querySelectorAll("#map, #keys");
        const png = await picture({root, box, key, caption, written: []});
        return (await createImageBitmap(png)).height;
    }"""
    short, long = (player.page.evaluate(height, "A caption. " * times) for times in (1, 30))
    assert long >= short + 100


def test_the_style_sheets_ask_nothing_that_safari_16_lacks():
    css = "".join(path.read_text() for path in (ROOT / "src/riskodds/_web/static/css").iterdir())
    assert not re.search(r"light-dark\(|\(from |^\s+&|@starting-style|@scope", css, re.MULTILINE)
    assert css.count(" user-select") == css.count("-webkit-user-select")
