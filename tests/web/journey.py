"""What people do on the page, by mouse, touch or keyboard, on the server and on the site.

No step depends on what is advised.
"""

import json
import math
import re
import time

from playwright.sync_api import expect

from riskodds import Game, Scenario, load_map, scenario_link
from riskodds._files.games.records import record_from
from riskodds._files.scenarios import scenario_from
from riskodds._report.estimates import about
from riskodds.play import Attack, End, Fortify, Hold, MoveIn, Place
from tests.api.test_page_game import small_board
from tests.review.test_logs import PASTED

SEARCH_MS = 90_000
MOST_TABS = 120
DOUBLE_TAP_SECONDS, DOUBLE_TAP_PIXELS = 0.42, 32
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
TABLE = small_board(
    {
        "blue": ARMIES["blue"],
        "green": {"North Africa": 2, "Congo": 3, "South Africa": 4},
        "red": {"Egypt": 8, "East Africa": 6, "Madagascar": 2},
    },
    cards={"blue": ["infantry", "infantry"], "green": 2, "red": 4},
)
NEARLY_WON = small_board(
    {
        "red": {"Argentina": 90},
        "blue": {"Peru": 3, "Venezuela": 2},
        "green": {"Central America": 3, "Eastern United States": 1},
    },
    cards={"blue": ["wild"], "green": ["wild"]},
)
KEPT_GAME = """() => {
    const { game } = JSON.parse(sessionStorage["riskodds:place"]);
    return JSON.parse(localStorage[`riskodds:game:${game}`]);
}"""
FIX_THE_SEED = """() => {
    crypto.getRandomValues = (numbers) => {
        delete crypto.getRandomValues;
        return numbers.fill(1n);
    };
}"""
"""The next random id, which is the seed of the game that is started, will be 1."""
_answers = {}
"""The command's, by question. Each way of playing asks the same ones."""


class Journey:
    """`player` has the page open, and presses things one `way`: by mouse, touch or keyboard."""

    def __init__(self, player, way="mouse", risk=None):
        self.player, self.page, self.way, self.risk = player, player.page, way, risk
        self.presses = 0
        self._earlier_presses = []

    def press(self, target):
        """Press a control, which must already be in view if it is on the map or in the move bar."""
        self.presses += 1
        target.wait_for(timeout=SEARCH_MS)
        if self.way == "keyboard":
            return by_keyboard(target)
        x, y, is_out_of_reach = target.evaluate(_CENTRE)
        assert not is_out_of_reach, target
        near = [
            moment
            for point, moment in self._earlier_presses
            if math.dist((x, y), point) < DOUBLE_TAP_PIXELS
        ]
        if near and not target.get_attribute("data-name"):  # The map counts every tap.
            self.page.wait_for_timeout(
                1000 * max(near[-1] + DOUBLE_TAP_SECONDS - time.monotonic(), 0)
            )
        target.tap() if self.way == "touch" else target.click()
        self._earlier_presses.append(((x, y), time.monotonic()))
        return None

    def move(self, name):
        """Press the button of the move bar that has this name, or whose name matches."""
        bar = self.page.locator("#moves[aria-busy=false]")
        self.press(bar.get_by_role("button", name=name, exact=True))

    def tap(self, *territories):
        for name in territories:
            self.press(self.player.marker(name))

    def asks(self, kind):
        bar = self.page.locator(f'#moves[aria-busy=false][data-kind="{kind}"]')
        expect(bar).to_be_visible(timeout=SEARCH_MS)

    def kept(self):
        return self.page.evaluate(KEPT_GAME)

    def board(self):
        return scenario_from(self.kept()["work"]["scenario"])

    def record(self):
        return record_from(json.loads(self.player.download("Save the game's record").read_bytes()))

    def command(self, line):
        """What the command says of the board that is on the page."""
        key = line, scenario_link(self.board())
        if key not in _answers:
            _answers[key] = json.loads(self.risk(f"{line} --json", key[1]).out)
        return _answers[key]

    def play_the_computer(self, *computers):
        """Start a game on the board in view, with the first player as the one person."""
        self.press(self.page.locator("#game"))
        self.press(self.player.button("Play a game…"))
        self.page.locator("#play-map").select_option("this board")
        seats = self.page.locator("#play-seats select").all()
        for seat, name in zip(seats, ["person", *computers], strict=True):
            seat.select_option(name)
        self.player.finds_it_accessible()
        self.page.evaluate(FIX_THE_SEED)
        self.press(self.player.button("Start the game"))
        self.asks("place")

    def win_against_the_computer(self):
        """Play `NEARLY_WON` for two turns, to its review."""
        player, page = self.player, self.page
        self.play_the_computer("raider", "strong")
        expect(page.locator("#map .arrow, #map .placed, .advised")).to_have_count(0)
        self.move("All")
        expect(page.locator("#contenders:not(.stale) b").first).to_be_visible(timeout=SEARCH_MS)
        self.tap("Argentina", "Peru")
        player.reads("standings-label", "Before this turn")
        player.reads("moves-say", "It wins >99%")
        self.move("Roll it out")
        self.asks("move in")
        conquered = self.board()
        self.press(player.button("Undo"))
        self.tap("Peru")
        self.move("Roll it out")
        self.asks("move in")
        assert self.board() == conquered
        self.move(re.compile("^Move all"))
        self.press(player.button("Coach"))  # It would speak of the win that is put off.
        self.move("End turn")

        player.reads("moves-say", "blue placed 3 on Venezuela")
        expect(page.locator("#map .placed")).to_have_text("+3")
        self.move("Skip")
        self.asks("place")
        player.reads("scoreboard", "red drew a card:")
        expect(page.locator(".story li")).to_have_count(3)
        player.finds_it_accessible()
        assert isinstance(self.board().cards["green"], int)
        work = self.kept()["work"]
        self.press(player.button("Undo"))  # The computers' turns go back with the end of ours.
        player.reads("moves-always", "End turn")
        self.press(player.button("Redo"))
        self.asks("place")
        assert self.kept()["work"] == work

        self.tap("Peru")
        for target in "Venezuela", "Central America", "Eastern United States":
            self.tap(target)
            expect(page.locator("#moves-say")).not_to_contain_text("It wins")
            self.move("Roll it out")
            if target != "Eastern United States":
                self.move(re.compile("^Move all"))
        player.reads("moves-say", "red has won the game")
        expect(page.locator("#review-game[aria-busy=false]")).to_be_visible(timeout=SEARCH_MS)
        player.reads("review-sentence", "red won in 4 turns")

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
            name = page.get_by_text(one["name"], exact=True)
            row = page.locator("#review-luck tr", has=name).locator("td")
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


class RealTable:
    """Three rounds of `TABLE`, entered on the map and checked against the library's referee."""

    def __init__(self, trip):
        self.trip, self.player, self.state = trip, trip.player, TABLE.state()

    def play_three_rounds(self):
        self.trip.press(self.player.tab("Turn"))
        self.place("Brazil", 5, each_tap="5")
        self.conquer("Brazil", "North Africa", left=12, move_in=7)
        self.end(card="infantry")

        for _ in range(3):
            self.place("South Africa", 1, each_tap="1")
        self.conquer("South Africa", "Madagascar", left=6, move_in=5)
        self.fortify("Congo", "South Africa", 2, card="unknown")

        self.place("East Africa", 3)  # Red may hold a set, and is not made to trade it.
        self.conquer("East Africa", "Congo", left=9, move_in=3)
        self.lose("Egypt", "North Africa", defenders_left=4)
        self.end(card="unknown")

        self.trade(4)
        self.place("North Africa", 9)
        self.conquer("North Africa", "Egypt", left=13, move_in=3)
        self.break_off("North Africa", "Congo", left=(7, 1))
        self.end(card="cavalry")

        self.trade(6)
        self.place("South Africa", 9)
        self.conquer("South Africa", "Congo", left=12, move_in=11)
        self.end(card="unknown")

        self.trade(8)
        self.place("East Africa", 11)
        self.conquer("East Africa", "Madagascar", left=14, move_in=3)
        self.conquer("East Africa", "South Africa", left=11, move_in=3)
        self.end(card="unknown")

        self.place("Peru", 5)
        self.fortify("Peru", "North Africa", 6)

        self.place("Congo", 3)
        self.lose("Congo", "North Africa", defenders_left=6)
        self.end()

        self.place("East Africa", 3)
        self.conquer("East Africa", "Congo", left=11, move_in=3)
        self.end(card="wild")
        assert dict(self.state.position.hands) == {
            "blue": ("cavalry",),
            "red": ("wild", *["unknown"] * 4),  # Three of its own, green's one, and the one drawn.
        }
        assert self.trip.record().end == self.state

    def trade(self, armies):
        self.trip.move(f"Trade for {armies}")
        self._play(self.state.legal_moves()[0])
        self.player.reads("moves-say", f"Place {self.state.to_place} armies")

    def place(self, territory, armies, each_tap="All"):
        self.trip.asks("place")
        if self.player.button(each_tap).get_attribute("aria-pressed") == "false":
            self.trip.move(each_tap)
        self.trip.tap(territory)
        if self.state.phase == "trade":
            self._play(Hold())
        self._play(Place(territory, armies))

    def conquer(self, source, target, left, move_in):
        presses_before = self.trip.presses
        self.trip.tap(source)
        expect(self.player.marker(target)).to_have_class(re.compile(r"\btarget\b"))
        self.trip.tap(target)
        self.trip.move(f"Won, with attackers left: {left}")
        self.trip.move(re.compile(f"^Move (all )?{move_in}$"))
        assert self.trip.presses - presses_before <= 4
        self._play(Attack(source, target), (left, 0))
        self._play(MoveIn(move_in))

    def lose(self, source, target, defenders_left):
        self.trip.tap(source, target)
        ending = self.player.button(f"Lost, with defenders left: {defenders_left}")
        if self.state.player == "red":
            self.trip.press(self.player.button("Advice"))  # Axe would wait for it.
            ending.wait_for()
            self.player.finds_it_accessible()
            self.trip.press(self.player.button("Advice"))
        self.trip.press(ending)
        self._play(Attack(source, target), (1, defenders_left))

    def break_off(self, source, target, left):
        self.trip.tap(source, target)
        self.trip.move("Other…")
        for label, armies in zip(("Attackers left", "Defenders left"), left, strict=True):
            self.player.page.get_by_role("textbox", name=label).fill(str(armies))
        self.trip.move("It ended so")
        self.trip.asks("battle")
        self._play(Attack(source, target, rolls=3), left)

    def fortify(self, source, target, armies, card=None):
        self.trip.tap(source, target)
        self.trip.move(re.compile(f"^Move (all )?{armies}$"))
        self._finish(Fortify(source, target, armies), card)

    def end(self, card=None):
        self.trip.move("End turn")
        self._finish(End(), card)

    def _play(self, move, result=None):
        self.state = self.state.after(move, result)

    def _finish(self, move, card):
        """Name any card, and check every territory on the map and every hand."""
        if card:
            self.trip.move("I did not see it" if card == "unknown" else card)
        self._play(move, card)
        self.player.reads("moves-player", self.state.player)
        position = self.state.position
        held = [name for name in position.setup.names if position.owner(name)]
        labels = self.player.page.locator(".marker:not(.empty)").evaluate_all(
            "markers => markers.map(marker => marker.ariaLabel.split(/ arm(y|ies)/)[0])"
        )
        assert sorted(labels) == sorted(
            f"{name}, {position.owner(name)}, {position.armies(name)}" for name in held
        )
        assert self.trip.board().state() == self.state


_CENTRE = """element => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const centre = [x + width / 2, y + height / 2];
    const isUncovered = element.contains(document.elementFromPoint(...centre));
    return [...centre, Boolean(element.closest("#moves, #map")) && !isUncovered];
}"""


def by_keyboard(target):
    if name := target.get_attribute("data-name"):
        _reach(target.page.locator('.marker[tabindex="0"]'))
        _reach(target, name[0])
        target.page.keyboard.press("Enter")
    elif target.get_attribute("role") == "tab":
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
