"""A whole game, reviewed on the page."""

import json
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from riskodds import load_map, review
from riskodds._core.places import unmarked
from riskodds._files.games import parse_game
from riskodds._files.games.records import record_from, record_text
from riskodds._report import moments
from riskodds.play import deal, greedy, play_game
from tests.conftest import ROOT
from tests.review.test_logs import PASTED
from tests.review.test_no_invention import SIMULTANEOUS
from tests.review.test_review import BLUNDER

from . import journey

WORLD = json.loads((ROOT / "src/riskodds/_web/static/world.json").read_bytes())
ENDS_OF_ARROWS = """(arrows, mapWidth) => {
    const edge = 8;
    const placeOf = (element) => element.transform.baseVal.getItem(0).matrix;
    const markers = [...document.querySelectorAll("#map .marker")];
    const nameAt = (x, y) => {
        if (x < edge || x > mapWidth - edge) return null;
        const distance = (marker) => Math.hypot(placeOf(marker).e - x, placeOf(marker).f - y);
        return markers.toSorted((a, b) => distance(a) - distance(b))[0].dataset.name;
    };
    return arrows.map((arrow) => {
        const tail = arrow.querySelector(".shaft").getPointAtLength(0);
        const tip = placeOf(arrow.querySelector(".head"));
        return [nameAt(tail.x, tail.y), nameAt(tip.e, tip.f)];
    });
}"""


def reviewed(player):
    whole = player.page.locator("#review-game[aria-busy=false]")
    expect(whole).to_be_visible(timeout=journey.SEARCH_MS)


def attacks_on_the_map(page):
    """The territories that each attack's arrow joins, in the order in which they are drawn."""
    arrows = page.locator("#map .arrow:not(.fortify)")
    ends = arrows.evaluate_all(ENDS_OF_ARROWS, WORLD["width"])
    # An attack that goes round the world is two arrows, one off each side of the map.
    territories = [name for pair in ends for name in pair if name]
    return list(zip(territories[::2], territories[1::2], strict=True))


@pytest.mark.smoke
def test_a_mistake_is_shown_beside_the_better_turn_and_can_be_tried_again(visit):
    found, player = review(BLUNDER), visit(phone=True)
    page = player.page
    player.drop("Friday.json", record_text(BLUNDER).encode())
    reviewed(player)
    expect(page.locator(".moments span")).to_have_text([*map(moments.heading, found.moments)])
    mistake = next(one for one in found.moments if one.preferred)
    page.locator(".letter text").nth(found.moments.index(mistake)).tap()
    expect(page.get_by_text(unmarked(moments.sentence(mistake)))).to_be_in_viewport()
    assert attacks_on_the_map(page) == [("Alaska", "Kamchatka")]
    player.button("Preferred").tap()
    expect(player.button("Preferred")).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#review-stop .lines").last).to_contain_text(
        mistake.preferred.orders[0].target
    )
    assert attacks_on_the_map(page) == [
        (order.source, order.target) for order in mistake.preferred.orders
    ]
    player.finds_it_accessible()

    player.button("Try it in Turn").tap()
    player.reads("game-name", f"Friday, turn {mistake.turn}")
    expect(page.locator("#asker-player")).to_have_value(mistake.player)
    player.types("peru +1")  # The way back outlasts an edit, as no passing message does.
    player.button("Back to the review").tap()
    expect(player.button("Preferred")).to_have_attribute("aria-pressed", "true")


def test_a_narrow_phone_shows_every_share_and_steps_through_the_turns(visit):
    start = deal(6, seed=1)
    record = play_game(start, dict.fromkeys(start.order, greedy), seed=1, turns=3)
    player = visit(phone=True)
    page = player.page
    page.set_viewport_size({"width": 320, "height": 640})
    player.drop("Six.json", record_text(record).encode())
    reviewed(player)
    page.locator("#review-chart input").press("Home")
    names = page.locator("#review-standings .contender span")
    expect(names).to_have_text(list(start.order))
    for name in names.all():
        expect(name).to_be_in_viewport(ratio=1)
    expect(player.button("Previous turn")).to_have_attribute("aria-disabled", "true")
    player.button("Next turn").tap()
    player.reads("review-title", "Turn 2: blue")
    player.finds_it_accessible()

    page.locator("#review-panel").evaluate("panel => panel.scrollTo(0, 300)")
    player.drop("Friday.json", record_text(BLUNDER).encode())
    player.reads("game-name", "Friday")
    reviewed(player)
    assert page.locator("#review-panel").evaluate("panel => panel.scrollTop") == 0
    player.field("Moments of").select_option("red")
    headings = map(moments.heading, review(BLUNDER, player="red").moments)
    expect(page.locator(".moments span")).to_have_text(list(headings))
    expect(page.locator("#review-luck thead")).to_contain_text("Gave away")
    player.tab("Board").tap()
    for panel in ("Set up", "Attack", "Threats"):
        player.tab(panel).tap()
        assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_opening_a_log_shows_that_it_waits_and_can_be_cancelled(visit):
    player = visit()
    page, held_requests = player.page, []
    page.route("**/page/open", lambda route: held_requests.append(route))
    player.tab("Review").click()
    player.button("Paste a log…").click()
    page.keyboard.insert_text(PASTED)
    with page.expect_request("**/page/open"):
        player.button("Open it").click()
    expect(player.button("Opening…")).to_be_visible()
    with page.expect_event("requestfailed"):
        player.button("Cancel").click()
    held_requests[0].abort()
    player.reads("game-name", "My game")


def test_a_review_is_kept_saved_and_pictured_and_leaves_ones_own_game_be(visit):
    player = visit(color_scheme="dark")
    player.types("peru blue 7")
    for _ in range(2):
        player.drop("Friday.txt", PASTED.encode())
        player.reads("game-name", "Friday")
    player.page.reload()
    reviewed(player)
    player.finds_it_accessible()
    with player.page.expect_download() as saved:
        player.button("Save").click()
    assert record_from(json.loads(saved.value.path().read_bytes())) == parse_game(PASTED)
    with player.page.expect_download() as saved:
        player.button("Picture").click()
    picture = Image.open(saved.value.path()).convert("RGB")
    assert len({picture.getpixel((60, y)) for y in range(250, 900, 25)}) >= 3  # A band each.
    with player.page.expect_download() as saved:
        player.button("Save the guessed map").click()
    guessed = parse_game(PASTED).start.position.setup.names
    assert {place.name for place in load_map(saved.value.path()).territories} == set(guessed)

    player.button("Another game").click()
    expect(player.page.locator("#review-kept button")).to_have_text(["Friday"])
    expect(player.in_new_tab().marker("Peru")).to_have_text(re.compile("^7$"))


def test_text_that_is_no_log_says_so_and_changes_nothing(visit):
    player = visit()
    player.expects_refusals = True
    player.tab("Review").click()
    player.button("Paste a log…").click()
    for text, problem in (
        ("Ann started the turn.\nAnd then it rained.", "What you pasted"),
        ("We played on Friday, and it rained.", "This is not the log of a game."),
    ):
        player.page.locator("#cells").fill(text)
        player.button("Open it").click()
        player.reads("paste-problem", problem)
    player.reads("game-name", "My game")


def test_a_game_whose_play_cannot_be_judged_shows_its_luck_and_says_why(visit):
    player = visit(phone=True)
    page = player.page
    player.drop("Friday.txt", SIMULTANEOUS.encode())
    reviewed(player)
    player.reads("review-sentence", "After 2 turns nobody has won. Only the luck is judged.")
    expect(page.locator("#review-moments")).to_contain_text("at the same time")
    expect(page.locator("#review-chart .band")).to_have_count(0)
    expect(page.locator("#review-luck tbody tr")).to_have_count(2)
    page.locator("#review-chart input").press("ArrowRight")
    player.reads("review-title", "Turn 2: Bo")
    with page.expect_download() as saved:
        player.button("Save").click()
    assert record_from(json.loads(saved.value.path().read_bytes())) == parse_game(SIMULTANEOUS)
