"""Two turns followed, the first a sweep, and then a log reviewed, with the command's figures.

No step depends on which turn is advised: the player does as the page says.
"""

import json
import re

from playwright.sync_api import expect

from riskodds import Game, Scenario, load_map, scenario_link
from riskodds._core.chances import percent
from riskodds._files.games.records import record_from
from riskodds._files.scenarios import scenario_from
from riskodds._game.moves import End, Fortify, Trade
from riskodds._report.estimates import about
from tests.review.test_logs import PASTED

SEARCH_MS = 90_000
MOST_STEPS, MOST_TABS = 30, 120
ARMIES = {
    "blue": {"Venezuela": 3, "Peru": 2, "Argentina": 2, "Brazil": 9},
    "green": {"North Africa": 2},
    "yellow": {"Egypt": 14},
    "red": {"East Africa": 12, "Congo": 12, "South Africa": 12, "Madagascar": 30},
}
HELD = {
    name: {"owner": owner, "armies": armies}
    for owner, lands in ARMIES.items()
    for name, armies in lands.items()
}
# A whole board, so that it has estimates, but a small one, so that its searches are short.
GAME = Scenario(
    {one.name: {"blocked": True} for one in load_map().territories} | HELD,
    cards={"blue": 4, "green": 2, "yellow": 3},
    game=Game(sets_traded=5),
    order=["blue", "green", "yellow", "red"],
    turn={"player": "blue"},
)
LINK = scenario_link(GAME)
KEPT_SCENARIO = """() => {
    const { game } = JSON.parse(sessionStorage["riskodds:place"]);
    return JSON.parse(localStorage[`riskodds:game:${game}`]).work.scenario;
}"""
_answers = {}
"""The command's, by question. Each way of playing asks the same ones."""


class Journey:
    """`player` has opened `LINK`, and presses things one `way`: by mouse, touch or keyboard."""

    def __init__(self, player, way, risk):
        self.player, self.page, self.way, self.risk = player, player.page, way, risk

    def press(self, target):
        target.wait_for(timeout=SEARCH_MS)
        if self.way == "keyboard":
            by_keyboard(target)
        elif self.way == "touch":
            self.player.reads_first(target).tap()
        else:
            self.player.reads_first(target).click()

    def board(self):
        return scenario_from(self.page.evaluate(KEPT_SCENARIO))

    def command(self, line):
        """What the command says of the board that is on the page."""
        key = line, scenario_link(self.board())
        if key not in _answers:
            _answers[key] = json.loads(self.risk(f"{line} --json", key[1]).out)
        return _answers[key]

    def follow_two_turns(self):
        """Gives the record that the page has kept of them."""
        player, page = self.player, self.page
        self.press(player.tab("Turn"))
        self.sees_turn("blue")
        self.sees_standings()
        sweeps = self.command("goals --player blue")["sweeps"]
        (sweep,) = (one for one in sweeps if one["names"] == ["green", "yellow"])
        row = page.get_by_role("button", name=re.compile("^Eliminate green, then yellow"))
        expect(page.locator("#turn-goals[aria-busy=false]")).to_be_visible(timeout=SEARCH_MS)
        expect(row).to_contain_text(percent(sweep["win"]))
        expect(row).to_contain_text(about(sweep["estimate"]))
        player.finds_it_accessible()

        self.press(row)
        self.sees_turn("blue", "--eliminate green --eliminate yellow")
        expect(page.locator("#map .kill")).to_have_text(["green out", "yellow out"])
        expect(page.locator("#map .traded").first).to_be_in_viewport()
        while "yellow" in self.board().position.players:
            self.take_step(is_lucky=True)
        self.finish_turn("blue")
        self.sees_standings()
        self.finish_turn("red")
        self.sees_standings()

        record = record_from(json.loads(player.download("Save the game's record").read_bytes()))
        assert (record.start, record.end) == (GAME.state(), self.board().state())
        moves = [type(step.move) for step in record.steps]
        assert (Trade in moves, moves.count(End) + moves.count(Fortify)) == (True, 2)
        return record

    def review_a_pasted_log(self, folder):
        player, page = self.player, self.page
        (folder / "log.txt").write_text(PASTED, "utf-8")
        review = json.loads(self.risk("review --json", str(folder / "log.txt")).out)
        self.press(player.tab("Review"))
        self.press(player.button("Paste a log…"))
        page.keyboard.insert_text(PASTED)
        self.press(player.button("Open it"))
        expect(page.locator("#review-game[aria-busy=false]")).to_be_visible(timeout=SEARCH_MS)
        player.reads("review-sentence", "Ann Lee won in 3 turns")
        expect(page.locator(".moments button")).to_have_count(len(review["moments"]))
        for one in review["players"]:
            row = page.locator("#review-luck tr", has_text=one["name"]).locator("td")
            assert row.all_inner_texts()[:3] == [
                *map(str, (one["kills"], one["losses"])),
                f"{one['luck']:+z.1f}",
            ]
        self.move_along_chart(to=1, of=3)
        player.reads("review-title", "Turn 2: Bo")
        expect(player.marker("Moor")).to_have_attribute("aria-label", re.compile("Ann Lee"))
        for name, share in review["turns"][1]["estimates"].items():
            player.reads("review-standings", f"{name} {about(share)}")
        player.reads("review-stop", "Holm from Dale")
        player.finds_it_accessible()
        self.press(player.button("Try it in Turn"))
        expect(page.locator("#asker-player")).to_have_value("Bo")
        expect(page.locator("#turn-result[aria-busy=false]")).to_be_visible(timeout=SEARCH_MS)

    def move_along_chart(self, to, of):
        if self.way == "keyboard":
            _reach(self.player.field("The turn on the board"))
            for key in ["Home", *["ArrowRight"] * to]:
                self.page.keyboard.press(key)
            return
        box = self.page.locator("#review-chart").bounding_box()
        x, y = box["x"] + box["width"] * to / of, box["y"] + box["height"] * 0.7
        if self.way == "touch":
            self.page.touchscreen.tap(x, y)
        else:
            self.page.mouse.move(box["x"] + box["width"] - 20, y)
            self.page.mouse.down()
            self.page.mouse.move(x, y, steps=5)
            self.page.mouse.up()

    def sees_standings(self):
        players = self.command("standings")["players"]
        words = [f"{one['name']} {about(one['estimate'])}" for one in players]
        expect(self.page.locator("#contenders > *")).to_have_text(words, timeout=SEARCH_MS)
        expect(self.page.locator("#contenders b").first).to_be_in_viewport(ratio=1)

    def sees_turn(self, name, goal=""):
        expect(self.page.locator("#turn-result[aria-busy=false]")).to_be_visible(timeout=SEARCH_MS)
        turn = self.command(f"turn --player {name} {goal}")
        self.player.sees_chance(percent(turn["win"], 2) if turn["orders"] else "No attack")
        expect(self.page.locator(".orders li")).to_have_count(len(turn["orders"]))
        return turn

    def next_button(self, is_lucky):
        buttons = self.page.locator(".next .primary, .endings button").filter(visible=True)
        return buttons.first if is_lucky else buttons.last

    def take_step(self, is_lucky):
        """Press what the page offers. A battle goes as well as it can, or as badly."""
        button = self.next_button(is_lucky)
        expect(button).to_be_in_viewport(timeout=SEARCH_MS)
        element = button.element_handle()
        self.press(button)
        element.wait_for_element_state("hidden")

    def finish_turn(self, name):
        """Follow the advised turn, with bad dice, to its fortifying move and the next player."""
        end = self.player.button(f"End {name}'s turn")
        for _ in range(MOST_STEPS):
            expect(self.next_button(False)).to_be_visible(timeout=SEARCH_MS)
            if end.is_visible():
                break
            self.take_step(is_lucky=False)
        move, before = self.sees_turn(name)["fortify"], self.board().position
        if name == "blue":
            expect(self.page.get_by_text("You have earned a card")).to_be_visible()
            self.player.finds_it_accessible()
        self.take_step(is_lucky=False)
        self.player.reads("toast", f"{name}'s turn is over")
        if move:
            armies = before.armies(move["target"]) + move["armies"]
            expect(self.player.marker(move["target"])).to_have_text(re.compile(f"^{armies}$"))


def by_keyboard(target):
    if target.get_attribute("role") == "tab":
        _reach(target.locator("xpath=../*[@aria-selected='true']"))
        _reach(target, "ArrowRight")
    else:
        _reach(target)
        target.page.keyboard.press("Enter")


def _reach(target, key=None):
    way = """element => element === document.activeElement ? null
        : element.compareDocumentPosition(document.activeElement) & 2 ? "Tab" : "Shift+Tab" """
    for _ in range(MOST_TABS):
        if not (towards := target.evaluate(way)):
            return
        target.page.keyboard.press(key or towards)
    raise AssertionError(f"The keyboard never reaches {target}")
