"""The games that the browser keeps: none is lost, copied needlessly, or mixed with another."""

import base64
import json
import zlib
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from riskodds import Game, Scenario, load_scenario, scenario_link
from riskodds._files.games.records import record_from
from riskodds._files.scenarios import scenario_from
from tests.conftest import ROOT
from tests.review.test_logs import PASTED

from .conftest import serving
from .test_board import EXAMPLE, LINK
from .test_looks import each, overlap
from .test_state import sees

SAMPLES = Path(__file__).parent / "samples"
RELEASED = json.loads((SAMPLES / "storage-0.1.0.json").read_text("utf-8"))
ONLINE = ROOT / "examples/online-game.csv"
FILL_STORAGE = """() => {
    for (let size = 2 ** 22, key = 0; size >= 1; ) {
        try { localStorage.setItem(key++, "x".repeat(size)); } catch { size /= 2; }
    }
}"""


def with_a_game(visit, **options):
    player = visit(**options)
    player.button("Set up my game").click()
    player.types("peru red 7")
    return player


def shows(player, game, **armies):
    expect(player.page.locator("#game-name")).to_have_text(game)
    for name, count in armies.items():
        expect(player.marker(name)).to_have_text(str(count))


def open_list(player):
    player.page.get_by_role("button", name="Games:").click()
    return player.page.get_by_role("dialog", name="Your games")


def lists(player, *names):
    expect(open_list(player).locator("b")).to_have_text(names)
    player.button("Close").click()


def switch_to(player, name):
    open_list(player).get_by_text(name, exact=True).click()


def test_looking_at_a_link_or_changing_view_leaves_the_last_game_alone(visit):
    older = with_a_game(visit)
    mine = older.in_new_tab()
    mine.menu("New game")
    mine.types("siam blue 4")
    friend = mine.in_new_tab(LINK)
    friend.sees_chance("8.3%")
    friend.tab("Threats").click()
    friend.page.select_option("#asker-player", "red")
    friend.tab("Attack").click()
    friend.button("Take back a step").click()
    friend.tab("Quick battle").click()
    friend.page.fill("#quick-attackers-0", "11")
    friend.field("Balanced Blitz").check()
    friend.tab("Review").click()
    friend.field("Attackers").fill("30")
    for _ in range(4):  # The path is put back, for the odds below.
        friend.button("Undo").click()
    friend.page.close()
    older.tab("Dice").click()

    later = mine.in_new_tab()
    shows(later, "My game 2", Siam=4, Peru="")
    switch_to(later, "My game")
    shows(later, "My game", Siam="", Peru=7)
    switch_to(later, "Shared board")
    later.sees_chance("8.3%")
    later.types("alaska 12")
    shows(later.in_new_tab(), "Shared board", Alaska=12)


def test_opening_the_same_thing_again_makes_no_copy(visit):
    player = with_a_game(visit)
    player.field("Edition").select_option("RisiKo!")
    sees(player, "RisiKo!", "#board-unusual")
    player.page.wait_for_url(lambda url: "#" in url and "risiko" in str(load_scenario(url).game))
    shows(player.in_new_tab("#" + urlsplit(player.page.url).fragment), "My game")
    for _ in range(2):
        player.page.goto(player.url + LINK)
        player.sees_chance("8.3%")
        player.drop(ONLINE.name, ONLINE.read_bytes())
        shows(player, "online-game")
    lists(player, "online-game", "Shared board", "My game")

    switch_to(player, "Shared board")
    player.types("alaska 12")
    again = player.in_new_tab(LINK)
    shows(again, "Shared board 2", Alaska=10)
    again.button("Open that game").click()
    shows(again, "Shared board", Alaska=12)
    shows(player, "Shared board", Alaska=12)


@pytest.mark.smoke
def test_two_tabs_on_one_game_keep_each_other_s_work(visit):
    one = with_a_game(visit)
    other = one.in_new_tab()
    other.types("siam blue 4")
    shows(one, "My game", Siam=4)
    one.types("ural green 2")
    shows(other, "My game", Peru=7, Siam=4, Ural=2)
    other.page.reload()
    shows(other, "My game", Peru=7, Siam=4, Ural=2)
    lists(other, "My game")


def test_games_are_named_switched_and_deleted(visit):
    name = "<img src=x onerror=alert(1)> at Ann's, on a Tuesday"
    player = with_a_game(visit, phone=True, color_scheme="dark")
    open_list(player)
    player.button("Rename My game").click()
    player.page.keyboard.type(name)
    player.finds_it_accessible()
    player.page.keyboard.press("Enter")
    expect(player.button(f"Rename {name}")).to_be_focused()
    player.button("New game").click()
    shows(player, "My game", Peru="")
    player.types("siam blue 4")
    switch_to(player, name)
    player.button("Undo").click()
    shows(player, name, Peru="", Siam="")
    player.button("Redo").click()

    open_list(player)
    player.button(f"Delete {name}").click()
    shows(player, "My game", Siam=4)
    player.finds_it_accessible()
    player.page.keyboard.press("Enter")  # On the Undo that took its place.
    player.reads_first(player.button("Delete My game")).click()
    player.page.reload()
    shows(player, name, Peru=7)
    lists(player, name)
    expect(player.page.locator("img[src=x]")).to_have_count(0)
    player.finds_it_accessible()


def test_pasted_cells_a_served_file_and_the_back_button_spare_the_game_in_view(visit):
    with serving("--port", 0, EXAMPLE) as address:
        player = visit(at=address)
        player.types("alaska 12")
        player.menu("Paste a board")
        player.page.keyboard.insert_text("territory,owner,armies\nSiam,red,2")
        player.button("Open it").click()
        shows(player, "Pasted board", Siam=2, Alaska="")
        player.button("Back to “From the command”").click()
        player.page.goto(address + scenario_link(Scenario({"Ural": {"owner": "a", "armies": 5}})))
        shows(player, "Shared board", Ural=5)
        player.page.go_back()
        shows(player, "From the command", Alaska=12)
        again = player.in_new_tab()
        shows(again, "From the command", Alaska=12)
        again.button("Open the file afresh").click()
        shows(again, "From the command 2", Alaska=10)
        again = player.in_new_tab()
        shows(again, "From the command", Alaska=12)
        again.button("Open my latest game").click()
        shows(again, "Pasted board", Siam=2)
        player.page.reload()
        shows(player, "From the command", Alaska=12)
        player.page.context.close()  # No tab may still be asking when its server stops.


def test_a_reload_returns_to_the_game_though_the_address_has_lost_it(visit):
    player = visit(LINK)
    player.types("alaska 12")
    player.page.evaluate(
        "link => { history.replaceState(null, '', link); history.replaceState = () => {}; }", LINK
    )
    player.page.reload()
    shows(player, "Shared board", Alaska=12)


def test_a_malformed_link_changes_nothing(visit):
    player = with_a_game(visit)
    player.expects_refusals = True
    held = {"Peru": {"owner": "blue", "armies": 1}}
    for damage in ({"rules": 7}, {"question": {"take": 7}}, {"territories": {"Peru": None}}):
        data = json.dumps({"format": 3, "territories": held} | damage).encode()
        code = base64.urlsafe_b64encode(zlib.compress(data, wbits=-15)).decode().rstrip("=")
        player.page.goto(f"{player.url}#s3={code}")
        sees(player, "The link")
        shows(player, "My game", Peru=7)
        player.button("OK").click()
    lists(player, "My game")


def test_a_game_s_progress_stays_in_it_and_its_rules_are_named(visit):
    game = Game(sets_traded=9, fortify="adjacent")
    online = load_scenario(ONLINE)
    played = replace(online, game=game, order=online.position.players, turn={"player": "red"})
    player = visit(scenario_link(played))
    unplayed = Scenario(game=Game(fortify="adjacent"))
    for item in ("Clear", "New game"):
        player.menu(item)
        assert load_scenario(player.download("Save the scenario")) == unplayed
        switch_to(player, "Shared board")
    player.reads("next-set", "9 traded")
    player.drop(ONLINE.name, ONLINE.read_bytes())
    shows(player, "online-game")
    player.tab("Turn").click()
    sees(player, "fortifying next door", "#board-unusual")
    player.page.select_option("#asker-player", "blue")
    expect(player.field("New armies")).to_have_attribute("placeholder", "9")
    player.button("Reset the rules").click()
    expect(player.page.locator("#board-unusual")).to_be_empty()
    player.tab("Set up").click()
    assert load_scenario(player.download("Save the scenario")) == online


@pytest.mark.smoke
def test_what_the_release_stored_opens_whole_and_once(visit, url, tmp_path):
    stored = RELEASED | {"riskodds:scenario": EXAMPLE.read_text("utf-8")}
    items = [{"name": name, "value": value} for name, value in stored.items()]
    player = visit(storage_state={"origins": [{"origin": url.rstrip("/"), "localStorage": items}]})
    work = json.loads(RELEASED["riskodds:work"])
    (tmp_path / "old.json").write_text(json.dumps(work["scenario"]))
    player.reads("board-sentence", "19 armies from North Africa take Egypt")
    assert load_scenario(player.download("Save the scenario")) == replace(
        load_scenario(tmp_path / "old.json"), turn={"player": "blue", "phase": "attack"}
    )
    expect(player.button("Dark theme")).to_have_attribute("aria-pressed", "true")
    player.tab("Turn").click()
    expect(player.field("New armies")).to_have_attribute("placeholder", "0")
    player.reads("board-sentence", "for blue to take Africa")
    player.tab("Quick battle").click()
    player.sees_chance("98.5%", "quick")
    player.tab("Review").click()
    player.reads("luck-sentence", "Over 4 battles, Blue had the best dice")

    player.page.reload()
    lists(player, "My game 2", "My game")
    switch_to(player, "My game")
    player.sees_chance("8.3%")
    assert {"riskodds:work", "riskodds:scenario"}.isdisjoint(
        player.page.evaluate("Object.keys(localStorage)")
    )


@pytest.mark.smoke
def test_a_released_list_of_games_opens_whole(visit, url):
    """The sample holds what the release's page stored, and the record that it saved of one game."""
    sample = json.loads((SAMPLES / "storage-list-of-games.json").read_text("utf-8"))
    items = [{"name": name, "value": value} for name, value in sample["storage"].items()]
    player = visit(storage_state={"origins": [{"origin": url.rstrip("/"), "localStorage": items}]})
    shows(player, "My game", Indonesia=1)
    lists(player, "Friday", "My game")
    assert json.loads(player.download("Save the game's record").read_bytes()) == sample["record"]
    player.tab("Quick battle").click()
    player.sees_chance("69.0%", "quick")  # It stops at 2 defenders, as it did in the release.

    switch_to(player, "Friday")
    kept = next(game for game in map(json.loads, sample["storage"].values()) if not game["edited"])
    record = record_from(json.loads(player.download("Save the game's record").read_bytes()))
    assert len(record.steps) == len(kept["work"]["record"]["steps"]) - 1
    assert record.end == scenario_from(kept["work"]["scenario"]).state()


def address_holding(player, territory, armies):
    """Return what follows the site in the address bar, once that has caught up with an edit."""
    player.page.wait_for_url(
        lambda url: "#" in url and load_scenario(url).holding(territory).armies == armies
    )
    return player.page.url.removeprefix(player.url)


def test_a_bookmark_opens_the_game_as_it_now_stands_and_a_copied_link_as_it_was(visit):
    player = with_a_game(visit, permissions=["clipboard-read", "clipboard-write"])
    bookmark = address_holding(player, "Peru", 7)
    player.menu("Copy a link")
    copied = player.page.evaluate("navigator.clipboard.readText()").removeprefix(player.url)
    player.types("peru 9")

    later = player.in_new_tab(bookmark)
    shows(later, "My game", Peru=9)
    later.button("Open it as it was").click()
    shows(later, "Shared board", Peru=7)
    linked = player.in_new_tab(copied)
    shows(linked, "Shared board", Peru=7)
    linked.button("Open that game").click()
    shows(linked, "My game", Peru=9)


def test_named_players_keep_their_colours_through_a_link(visit):
    def colours(player):
        discs = (player.marker(name).locator(".disc") for name in ("Peru", "Siam"))
        return [disc.evaluate("disc => getComputedStyle(disc).fill") for disc in discs]

    sender = visit()
    sender.types("peru Zoe 7")
    sender.types("siam Ann 4")
    address = address_holding(sender, "Siam", 4)
    sent = colours(sender)
    assert sent[0] != sent[1]
    friend = visit(address)
    shows(friend, "Shared board", Siam=4)
    assert colours(friend) == sent
    other_friend = visit()
    other_friend.drop("link.txt", (sender.url + address).encode())
    shows(other_friend, "link", Siam=4)
    assert colours(other_friend) == sent


def test_clearing_the_board_keeps_the_game_and_the_way_back_covers_no_control(visit):
    player = with_a_game(visit, phone=True)
    player.menu("Clear the board")
    shows(player, "My game 2", Peru="")
    expect(player.button("Back to “My game”")).to_be_in_viewport(ratio=1)
    assert not overlap(*each(player, "#toast, .top"))
    player.page.set_viewport_size({"width": 844, "height": 390})
    assert not overlap(*each(player, "#toast, .top"))
    assert not overlap(*each(player, "#toast, #modes"))
    player.page.close()
    shows(player.in_new_tab(), "My game", Peru=7)


def test_a_log_that_is_opened_again_is_not_the_edited_copy_of_it(visit):
    player = visit()
    player.drop("Friday.txt", PASTED.encode())
    shows(player, "Friday")
    player.tab("Board").click()
    player.page.locator(".marker").first.press("9")
    player.drop("Friday.txt", PASTED.encode())
    shows(player, "Friday 2")


def test_full_storage_is_said_until_there_is_room(visit):
    player = with_a_game(visit, phone=True)
    player.drop(ONLINE.name, ONLINE.read_bytes())
    player.button("Back to “My game”").click()
    player.page.evaluate(FILL_STORAGE)
    player.types("siam blue 4")
    sees(player, "storage is full")
    player.finds_it_accessible()
    player.page.reload()
    shows(player, "My game", Siam=4)
    open_list(player)
    player.button("Delete online-game").click()
    expect(player.page.get_by_text("storage is full")).to_be_hidden()
    shows(player.in_new_tab(), "My game", Siam=4)


def test_forbidden_storage_is_said_and_the_address_still_holds_the_game(visit):
    player = visit()
    player.page.add_init_script("""for (const place of ["localStorage", "sessionStorage"])
        Object.defineProperty(window, place, {
            get() { throw new DOMException("Forbidden", "SecurityError"); }
        })
    """)
    player.page.reload()
    player.types("peru red 7")
    sees(player, "forbids storage")
    with player.page.expect_download() as saved:
        player.button("Save this game").click()
    assert load_scenario(saved.value.path()).holding("Peru").armies == 7
    player.page.wait_for_url(lambda url: "#s4=" in url)
    player.page.reload()
    expect(player.marker("Peru")).to_have_text("7")
