import re

import pytest
from playwright.sync_api import expect

from riskodds import assault, campaign, game_luck, load_scenario
from riskodds._core.chances import percent
from tests.conftest import ROOT

from .test_board import LINK

either_screen = pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])
LOG = ROOT / "examples/game-log.csv"

# The text that is drawn: large enough to read, within the screen's width, and clear of the rest.
LEGIBLE = """(box) => {
    const walker = document.createTreeWalker(box, NodeFilter.SHOW_TEXT), found = [];
    while (walker.nextNode()) {
        const node = walker.currentNode, range = new Range(), parent = node.parentElement;
        range.selectNode(node);
        const at = range.getBoundingClientRect();
        const isDrawn = parent.checkVisibility() && !parent.closest(".unseen") && at.width;
        const isLarge = parseFloat(getComputedStyle(parent).fontSize) >= 10.5;
        if (isDrawn && isLarge && at.left >= 0 && at.right <= innerWidth)
            found.push({ text: node.data.trim(), at });
    }
    const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    return found.filter((one) => !found.some((two) => two !== one && meet(one.at, two.at)))
        .map((one) => one.text);
}"""

# Each line's dashes, and the brightest channel of its colour.
STROKES = """(paths) => paths.map((path) => {
    const style = getComputedStyle(path), pen = new OffscreenCanvas(1, 1).getContext("2d");
    pen.fillStyle = style.stroke;
    pen.fillRect(0, 0, 1, 1);
    return [style.strokeDasharray, Math.max(...pen.getImageData(0, 0, 1, 1).data.slice(0, 3))];
})"""


def legible(player, selector):
    return player.page.locator(selector).first.evaluate(LEGIBLE)


def sees(player, selector, text):
    expect(player.page.locator(selector).get_by_text(text).first).to_be_visible()


def settled(player):
    expect(player.page.locator(".stale:visible")).to_have_count(0)


def enter(player, attackers, defenders):
    player.page.locator("#quick-attackers-0").fill(str(attackers))
    player.page.locator("#quick-defenders-0").fill(str(defenders))


def add(player, what, armies):
    player.button(f"Add a {what}").click()
    player.page.keyboard.type(str(armies))


def roll(player, *names):
    """By keyboard, since a quick tap on another result in the same place is dropped."""
    for name in names:
        settled(player)
        player.page.locator("#quick-rolls").get_by_role("button", name=name).press("Enter")


def sees_path(player, attackers, *defenders):
    player.sees_chance(percent(campaign(attackers, defenders).win), "quick")


@pytest.fixture
def quick(visit):
    player = visit()
    player.tab("Quick battle").click()
    return player


@either_screen
def test_a_quick_battle_labels_every_bar(visit, phone):
    player = visit(phone=phone)
    player.tab("Quick battle").click()
    player.sees_chance("96.5%", "quick")
    for attackers, defenders in (200, 200), (20, 10), (11, 10):
        enter(player, attackers, defenders)
        sees_path(player, attackers, defenders)
        bars = player.page.locator("#quick-endings .bar").count()
        assert len(legible(player, "#quick-endings .bars")) == 2 * bars
    sees(player, "#quick-blitz", "66.16%")
    player.finds_it_accessible()


def test_following_a_path_loses_nothing_and_keeps_its_luck(quick):
    enter(quick, 20, 4)
    settled(quick)
    quick.page.get_by_role("button", name="Attacker loses 2").click(click_count=3)
    expect(quick.page.locator("#quick-attackers-0")).to_have_value("14")
    add(quick, "territory", 9)
    quick.button("Take back a roll").click()
    sees_path(quick, 16, 4, 9)
    roll(quick, "Attacker loses 2", "Defender loses 2", "Defender loses 2")
    sees_path(quick, 13, 9)
    sees(quick, "#quick-luck", "percentile 14.62")

    quick.field("Edition").select_option("risiko")
    expect(quick.button("Reset the rules")).to_be_in_viewport()
    quick.page.reload()
    sees(quick, "#quick-luck", "percentile 14.62")
    quick.button("Reset the rules").click()
    enter(quick, 30, 12)
    expect(quick.button("Take back a roll")).to_be_disabled()
    quick.button("Undo").click()
    quick.button("Undo").click()
    sees_path(quick, 13, 9)


def test_an_empty_stage_a_modifier_and_a_lost_battle(quick):
    enter(quick, 4, 0)
    add(quick, "territory", 2)
    second = quick.page.locator("#quick-path > div").last
    second.get_by_text("Modifiers here").click()
    second.get_by_role("button", name="defend-high+1").click()
    sees_path(quick, 4, 0, "2:defend-high+1")
    roll(quick, "Move in")
    sees_path(quick, 3, "2:defend-high+1")
    roll(quick, "Attacker loses 2")
    quick.sees_chance("Lost", "quick")
    expect(quick.page.locator("#quick-rolls")).to_be_focused()
    for _ in range(2):
        quick.button("Take back a roll").press("Enter")
    expect(quick.button("Take back a roll")).to_be_focused()


@pytest.mark.smoke
def test_several_stacks(quick):
    quick.expects_refusals = True
    enter(quick, 3, 2)
    add(quick, "stack", 3)
    quick.sees_chance(percent(assault([3, 3], 2).win), "quick")
    sees(quick, "#quick-counting", "do not apply")
    add(quick, "territory", 1)
    expect(quick.page.get_by_text("one territory, not a path")).to_be_in_viewport()
    quick.button("Remove a territory").click()
    roll(quick, "Attacker loses 2", "Defender loses 2")
    quick.sees_chance("Won", "quick")
    quick.finds_it_accessible()
    add(quick, "territory", 4)
    sees_path(quick, 2, 4)


def test_old_answers_fade_and_cannot_be_pressed(quick):
    add(quick, "territory", 3)
    sees_path(quick, 20, 10, 3)
    quick.tab("Review").click()
    sees(quick, "#luck-endings", "Pick what really happened")
    quick.page.route(re.compile("/page/(quick|endings)"), lambda _: None)
    quick.field("Attackers").fill("30")
    expect(quick.page.locator("#luck-endings")).to_have_css("opacity", "0.4")
    quick.page.get_by_role("button", name="Attacker wins by 8:").click()
    expect(quick.field("Attackers left")).to_have_value("")
    quick.tab("Quick battle").click()
    enter(quick, 30, 10)
    expect(quick.page.locator("#quick-endings")).to_have_css("opacity", "0.4")
    quick.page.get_by_role("button", name="Attacker loses 2").click()
    expect(quick.page.locator("#quick-attackers-0")).to_have_value("30")


@either_screen
def test_dice(visit, phone):
    player = visit(phone=phone)
    player.tab("Dice").click()
    player.sees_chance("0.853", "dice")
    second = legible(player, "#dice-ranks .card:nth-child(2) table")
    assert (second[1], second[4::5]) == ("Attacker, of 216", ["16", "40", "52", "52", "40", "16"])
    assert "2,275 of 7,776" in legible(player, "#dice-rolls")
    sees(player, "#dice-why", "second die averages 3.5, and the defender's only 2.5")
    player.finds_it_accessible()
    player.page.get_by_role("button", name="defend-high+1").click()
    sees(player, "#dice-rolls", "1,860 of 7,776")
    player.button("Reset the rules").click()
    player.sees_chance("0.853", "dice")


@either_screen
def test_luck(visit, phone):
    player = visit(phone=phone, color_scheme="dark")
    player.expects_refusals = True
    player.drop("game.csv", LOG.read_bytes().replace(b"Red", b"Black"))
    player.sees_chance(f"{max(p.percentile for p in game_luck(LOG).players):.2f}", "luck")
    expect(player.page.locator("#luck-log table")).to_be_in_viewport()
    assert {"-10", "0", "+10", "25"} <= set(legible(player, ".plot"))
    strokes = player.page.locator(".samples path").evaluate_all(STROKES)
    assert len({dashes for dashes, _ in strokes}) == len(strokes)
    assert all(brightest > 100 for _, brightest in strokes)
    player.finds_it_accessible()

    player.page.locator("#luck-rules").get_by_role("switch").check()
    expect(player.page.locator("#luck-sentence").get_by_text("game.csv: line")).to_be_in_viewport()
    player.button("Reset the rules").click()
    sees(player, "#luck-log", "Luckiest attack")
    player.button("Close this log").press("Enter")
    expect(player.button("Open a file…")).to_be_focused()

    player.page.get_by_role("button", name="Attacker wins by 8:").click()
    player.sees_chance("7.10", "luck")
    player.field("Attackers left").fill("22")
    expect(player.page.get_by_text("nobody gains armies")).to_be_in_viewport()


def test_stopping_early_and_a_defender_who_chooses(quick):
    enter(quick, 7, 5)
    quick.field("Stop at").fill("2")
    quick.sees_chance("80.0%", "quick")
    quick.field("Stop at").fill("")
    enter(quick, 11, 10)
    quick.expects_refusals = True  # Advice on blitzing may be asked before the odds come.
    quick.field("Edition").select_option("dutch")
    quick.sees_chance("45.3%", "quick")
    quick.reads("quick-replies", "But throw 2 against 4-4.")
    roll(quick, "Defender loses 1")
    expect(quick.page.locator("#quick-defenders-0")).to_have_value("9")
    quick.finds_it_accessible()


def test_a_capital_counts_once_and_goes_with_a_reset_or_an_edition(quick):
    here, everywhere = (quick.page.locator(box) for box in ("#quick-path", "#quick-rules"))
    capital = {"role": "button", "name": "capital helps"}
    here.get_by_text("such as a capital").click()
    here.get_by_role(**capital).click()
    sees_path(quick, 20, "10:capital")
    expect(quick.button("One more capital")).to_have_count(0)
    everywhere.get_by_text("Modifiers for every battle").click()
    everywhere.get_by_role(**capital).click()
    sees(quick, "#toast", "capital already counts")
    sees_path(quick, 20, "10:capital")
    quick.button("Reset the rules").click()
    sees_path(quick, 20, 10)
    here.get_by_role(**capital).click()
    quick.field("Edition").select_option("legacy")
    sees(quick, "#toast", "replaces your own rules: capital")
    sees_path(quick, 20, 10)


def test_what_is_tried_in_one_view_changes_no_other(visit):
    player = visit(LINK)
    player.tab("Quick battle").click()
    enter(player, 11, 10)
    player.page.get_by_text("such as a capital").click()
    player.button(re.compile("^capital helps")).click()
    player.sees_chance("19.0%", "quick")
    player.tab("Dice").click()
    player.button(re.compile("^capital helps")).click()
    sees(player, "#dice-unusual", "capital")
    player.tab("Review").click()
    player.field("Balanced Blitz").check()
    sees(player, "#luck-unusual", "Balanced Blitz")
    player.tab("Board").click()
    player.sees_chance("8.3%")
    player.field("Stop at").fill("1")
    player.tab("Quick battle").click()
    settled(player)
    player.sees_chance("19.0%", "quick")

    player.field("Edition").select_option("legacy")
    sees_path(player, 11, 10)
    player.button("Use the board's rules").click()
    expect(player.field("Stop at")).to_have_value("1")
    expect(player.button("Use the board's rules")).to_be_hidden()
    player.expects_refusals = True
    player.field("Balanced Blitz").check()
    sees(player, "#quick-unusual", "Balanced Blitz")
    player.field("Attack while").select_option("3+")
    sees(player, "#toast", "cannot be broken off")
    expect(player.field("Attack while")).to_have_value("2+")
    board = load_scenario(player.download("Save the scenario"))
    assert (board.rules, board.game) == (load_scenario(LINK).rules, load_scenario(LINK).game)


def test_tactics_are_kept_to_and_a_field_shows_what_is_used(quick):
    sees(quick, "#quick-blitz", "Blitz now")
    quick.field("Stop at").fill("2")
    sees(quick, "#quick-blitz", "Roll by hand.")
    expect(quick.page.locator("#quick-blitz table")).to_have_count(0)
    quick.field("Leave behind").fill("0")
    expect(quick.field("Leave behind")).to_have_value("1")
    sees(quick, "#toast", "At least 1 army")
