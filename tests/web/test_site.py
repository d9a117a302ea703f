"""The static site, built and served as a plain file host would, from a subfolder."""

import gzip
import json
import re
import runpy
import shutil
import subprocess
import sys
import threading
from base64 import b64encode
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect
from pytest import approx

from riskodds import Rules, load_map, load_scenario, scenario_link
from riskodds._api.door import ROUTES, respond
from riskodds._files.games import parse_game
from riskodds._files.games.records import record_data
from riskodds._files.scenarios import scenario_data
from tests.api.test_api import TWINS
from tests.api.test_page_game import LAST_CHANCE, small_board
from tests.api.test_page_turns import ASKED, DATA
from tests.board.test_workbooks import ods, xlsx
from tests.conftest import ROOT
from tests.review.test_logs import PASTED

from . import journey
from .test_board import LINK, chance_with, set_alaska
from .test_journeys import test_by_touch_on_a_phone  # noqa: F401 (run here on the site too)

pytestmark = pytest.mark.xdist_group("site")  # So that it is built once.

START_MS = 60_000
EXAMPLE = ROOT / "src/riskodds/_web/static/example.json"
ROWS = [["territory", "owner", "armies"], ["Perú", "Zoë", 7]]
TABLE = "territory,owner,armies\nPeru,{},7\nBrazil,{},2\n"
FILES = {
    "a.xlsx": xlsx(Board=ROWS),
    "a.ods": ods(Board=ROWS),
    "1251.csv": TABLE.format("Владимир", "Наталья").encode("cp1251"),
    "sjis.csv": TABLE.format("たなか", "すずき").encode("shift_jis"),
    "16.csv": TABLE.format("Zoë", "Åsa").encode("utf-16"),
    "de.csv": b"Land;Spieler;Armeen\nOstaustralien;rot;3",
    "typo.csv": b"territory,owner,armies\nPerru,red,3",
    "link": (ROOT / "tests/board/samples/format-1.link").read_bytes(),
    **{
        file.name: file.read_bytes()
        for file in (ROOT / "examples").glob("*.*")
        if file.suffix != ".py"
    },
}
PATH = {"scenario": DATA | {"path": ["Indonesia", "Western Australia"]}}
TURN = {"scenario": DATA | {"question": {"ask": "goals", "player": "blue"}}}
ISLANDS = {
    "format": 1,
    "territories": {},
    "map": load_map(ROOT / "examples/archipelago.map").to_dict(),
}
BATTLE = {"attackers": 9, "defenders": 4}
SEATS = {"red": "person", "blue": "greedy"}
BLITZED = scenario_data(
    small_board({"blue": {"Peru": 1500}, "red": {"Brazil": 1200}}, rules=Rules(dice="balanced-3.3"))
)
MISSED_WIN = scenario_data(replace(LAST_CHANCE, turn={"player": "red", "phase": "attack"}))
REQUESTS = [
    *((f"/api/v1/{line.split()[0]}", body) for line, body in TWINS if "review" not in line),
    ("/api/v1/review", {"log": PASTED}),
    ("/api/v1/battle", {"attackers": 853_400, "defenders": 1_000_000}),
    ("/api/v1/batch", {"attackers": [2, 20, 300], "defenders": [1, 10, 350]}),
    *(("/page/open", {"name": n, "content": b64encode(c).decode()}) for n, c in FILES.items()),
    *((f"/page/{name}", ASKED) for name in ("goals", "threats", "guard")),
    *((f"/page/{name}", BATTLE) for name in ("blitz", "endings")),
    ("/page/turn", ASKED | {"eliminate": ["green"], "reinforce": 0}),
    ("/page/play", TURN | {"moves": [{"move": "place", "territory": "Indonesia", "armies": 3}]}),
    ("/page/begin", TURN | {"player": "red"}),
    ("/page/standings", {"scenario": json.loads(EXAMPLE.read_bytes())}),
    ("/page/deal", {"scenario": DATA, "seats": SEATS, "seed": "one"}),
    ("/page/computer", {"scenario": BLITZED, "dealer": {"seats": SEATS}, "seed": "one"}),
    ("/page/battle", {"scenario": DATA, "source": "Indonesia", "target": "Western Australia"}),
    ("/page/changes", TURN | {"player": "blue", "before": DATA}),
    ("/page/done", TURN | {"player": "blue", "sets": 1, "card": "cavalry"}),
    ("/page/coach", {"record": {"record": 1, "start": MISSED_WIN, "steps": [{"move": "end"}]}}),
    ("/page/edition", PATH | {"edition": "dutch"}),
    ("/page/board", TURN),
    ("/page/board", PATH),
    ("/page/step", PATH | {"target": "Peru"}),
    ("/page/stage", PATH | {"index": 0}),
    ("/page/export", PATH | {"kind": "csv"}),
    ("/page/quick", {"stacks": [9000], "stages": [{"defenders": 8000}, {"defenders": 30}]}),
    ("/page/link", {"link": LINK}),
    ("/page/dice", {}),
    ("/page/points", {"scenario": ISLANDS}),
    ("/page/line", {"scenario": DATA, "text": "egy blue 5, Ostaustralien 3"}),
    ("/page/complete", {"text": "äg", "language": "de"}),
    ("/page/hand", {"text": "2 cavalry"}),
    ("/page/cards", {"cards": DATA["cards"]}),
    ("/page/need", {"defenders": [3, 2]}),
    ("/page/defend", {"armies": 6, "territories": 2, "against": 6}),
    ("/page/luck", {"log": (ROOT / "examples/game-log.csv").read_text("utf-8")}),
    ("/page/review", {"record": record_data(parse_game(PASTED))}),
]


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host") / "risk"
    subprocess.run([sys.executable, ROOT / "site/build", folder], check=True)
    return folder


@contextmanager
def hosting(folder, cut=(), gate=None):
    """A plain file host. It breaks off the files named in `cut`. The engine waits for `gate`."""

    class Host(SimpleHTTPRequestHandler):
        def copyfile(self, source, out):
            # To hold every file would use up the browser's six connections, and block a reload.
            if gate and "/engine/pyodide" in self.path:
                gate.wait(START_MS / 1000)
            out.write(source.read(1000 if self.path.endswith(tuple(cut)) else -1))

        def log_message(self, *_):
            pass

    host = ThreadingHTTPServer(("127.0.0.1", 0), partial(Host, directory=folder.parent))
    host.handle_error = lambda *_: None  # A browser may hang up.
    threading.Thread(target=host.serve_forever, daemon=True).start()
    try:
        yield f"http://127.0.0.1:{host.server_port}/{folder.name}/"
    finally:
        host.shutdown()
        host.server_close()


@pytest.fixture(scope="module")
def url(built):
    with hosting(built) as address:
        yield address


def first_answer(player, chance="8.3%"):
    expect(player.page.locator("#board-chance")).to_have_text(chance, timeout=START_MS)


SINGLE_PRECISION = "estimate|(dice|play|change|given_away)$"


def alike(ours, native):
    """Equal, but for the last digits of a sum."""
    if isinstance(native, dict):
        return ours.keys() == native.keys() and all(
            ours[k] == approx(native[k], abs=1e-5)
            if isinstance(native[k], float | dict) and re.match(SINGLE_PRECISION, k)
            else alike(ours[k], native[k])
            for k in native
        )
    if isinstance(native, list):
        return len(ours) == len(native) and all(map(alike, ours, native))
    if str(native).startswith("#s"):  # Another zlib may pack a link otherwise.
        return load_scenario(ours) == load_scenario(native)
    return ours == (approx(native, rel=1e-8, abs=1e-12) if isinstance(native, float) else native)


def test_every_route_answers_as_native_python_does(visit):
    assert {route for route, _ in REQUESTS} == set(ROUTES)
    page = visit().page
    send = "async ([route, body]) => (await import('./js/transport.js')).send(route, body)"
    for route, body in REQUESTS:
        status, text = respond(route, json.dumps(body).encode())
        reply = page.evaluate(send, [route, json.dumps(body)])
        assert (status == 200) != (body.get("name") == "typo.csv"), text
        assert reply["status"] == status, (route, reply["text"])
        assert alike(json.loads(reply["text"]), json.loads(text)), (route, body.get("name"))


@pytest.mark.smoke
def test_it_works_offline_from_its_first_answer_and_outlives_its_engine(visit, built):
    with hosting(built) as address:
        player = visit(LINK, at=address, permissions=["clipboard-read", "clipboard-write"])
        first_answer(player)
    page, player.expects_refusals = player.page, True
    page.reload()
    set_alaska(player, 14)  # While the engine is still starting.
    first_answer(player, chance_with(14))
    player.menu("Copy a link")
    assert page.evaluate("navigator.clipboard.readText()").startswith(f"{address}#s4=")
    player.drop("a.xlsx", FILES["a.xlsx"])
    expect(player.marker("Peru")).to_contain_text("7", timeout=START_MS)
    player.button("Back to “Shared board”").click()

    page.workers[0].evaluate("setTimeout(close)")
    set_alaska(player, 20)
    first_answer(player, chance_with(20))


@pytest.mark.parametrize("way", ["touch", "mouse"])
def test_games_are_played_offline(visit, built, risk, tmp_path, way):
    with hosting(built) as address:
        player = visit(scenario_link(journey.TABLE), at=address, phone=way == "touch")
        expect(player.page.locator("#contenders b").first).to_be_visible(timeout=START_MS)
    player.expects_refusals = True
    trip = journey.Journey(player, way, risk)
    journey.RealTable(trip).play_three_rounds()
    player.drop("next.txt", scenario_link(journey.NEARLY_WON).encode())
    player.reads("game-name", "next")
    trip.win_against_the_computer()
    if way == "touch":
        trip.press(player.button("Another game"))
        trip.review_a_pasted_log(tmp_path)
        player.page.locator("#game").tap()
        expect(player.page.get_by_text("Safari does after seven days")).to_be_in_viewport()


def test_a_link_s_board_is_drawn_before_the_engine_comes_and_takes_edits(visit, built):
    gate, rules = threading.Event(), Rules(modifiers=["attack-all+1"])
    with hosting(built, gate=gate) as address:
        player = visit(scenario_link(replace(load_scenario(LINK), rules=rules)), at=address)
        expect(player.marker("Alaska")).to_contain_text("10")
        expect(player.page.locator("#loading progress")).to_be_in_viewport()
        player.reads("board-sentence", "Working out the odds")
        player.tab("Quick battle").click()
        player.reads("quick-rolls", "Working out the odds")
        player.menu("Copy a link")
        player.reads("toast", "still being worked out")
        player.tab("Board").click()
        set_alaska(player, 14)
        player.page.reload()
        expect(player.marker("Alaska")).to_contain_text("14")
        gate.set()
        first_answer(player, chance_with(14, rules=rules))
        player.button("Undo").click()
        player.sees_chance(chance_with(10, rules=rules))


def test_a_search_holds_nothing_up_and_can_be_cancelled(visit):
    page = visit().page
    order = page.evaluate(
        """async (endless) => {
            const { send } = await import("./js/transport.js");
            const [order, search] = [[], new AbortController()];
            const need = () => send("/page/need", '{"defenders": 3}');
            await need();
            send("/page/need", endless, search.signal).catch(() => order.push("cancelled"));
            // Not even a first answer to Turn may get in the way of a move.
            const draft = send("/page/turn", '{"effort": 0.02}').then(() => order.push("draft"));
            order.push((await send("/page/dice", "{}")).status);
            search.abort();
            await draft;
            return [(await need()).status, ...order];
        }""",
        json.dumps({"defenders": [280] * 300, "rules": {"modifiers": ["defend-low+5"]}}),
    )
    assert order == [200, 200, "cancelled", "draft"]


def test_a_broken_download_says_so_and_is_tried_again(visit, built):
    cut = ["native.pack"]
    with hosting(built, cut) as address:
        player = visit(LINK, at=address)
        player.expects_refusals = True
        expect(player.page.get_by_text("The download broke off")).to_be_in_viewport()
        cut.clear()
        player.button("Try again").click()
        first_answer(player)


def test_a_site_that_cannot_be_kept_still_answers_and_says_so(visit, built):
    with hosting(built, cut=["LICENSES.txt"]) as address:
        player = visit(LINK, at=address)
        first_answer(player)
        expect(player.page.get_by_text("works only online")).to_be_in_viewport()
        player.page.context.close()  # A spare engine may still be loading from this host.


@pytest.mark.parametrize(
    ("lacking", "told"), [("WebAssembly", "lacks WebAssembly"), ("DecompressionStream", "iOS 16.4")]
)
def test_a_browser_that_will_not_do_is_told(browser, url, lacking, told):
    with browser.new_context() as context:
        context.add_init_script(f"delete globalThis.{lacking}")
        page = context.new_page()
        page.goto(url)
        expect(page.locator("body")).to_have_attribute("data-ready", "")
        expect(page.get_by_text(told)).to_be_in_viewport()
        expect(page.locator("#loading")).to_be_empty()


def test_a_new_version_replaces_the_old_and_keeps_the_board(visit, built, tmp_path, monkeypatch):
    older = shutil.copytree(built, tmp_path / "risk")
    index = older / "index.html"
    index.write_text(index.read_text("utf-8").replace("Quick battle<", "Older battle<"), "utf-8")
    shutil.copy(ROOT / "site/page/sw.js", older)
    monkeypatch.syspath_prepend(ROOT / "site/build")
    runpy.run_path(str(ROOT / "site/build/__main__.py"))["list_files"](older)
    with hosting(older) as address:
        player = visit(LINK, at=address)
        first_answer(player)
        set_alaska(player, 14)
        shutil.copytree(built, older, dirs_exist_ok=True, copy_function=shutil.copyfile)
        player.page.reload()
        expect(player.tab("Older battle")).to_be_visible()
        player.button("Use it now").click(timeout=START_MS)
        expect(player.tab("Quick battle")).to_be_visible()
        first_answer(player, chance_with(14))
        assert len(player.page.evaluate("caches.keys()")) == 1


def test_the_folder_can_be_installed_holds_its_licences_and_is_small(built, tmp_path):
    from matplotlib.image import imread

    for icon in json.loads((built / "manifest.webmanifest").read_bytes())["icons"]:
        assert "{}x{}".format(*imread(built / icon["src"]).shape) == icon["sizes"]
    licences = (built / "LICENSES.txt").read_text("utf-8")
    shipped = re.findall(r"(?m)^(\w+)==", (ROOT / "site/wheels.txt").read_text("utf-8"))
    assert [name for name in (*shipped, "Pyodide", "Python") if f"\n{name}" not in licences] == []

    files = (file for file in built.rglob("*") if file.is_file())
    assert sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) <= 12e6

    (tmp_path / "mine.txt").write_text("mine")
    ran = subprocess.run([sys.executable, ROOT / "site/build", tmp_path], capture_output=True)
    assert (ran.returncode, [file.name for file in tmp_path.iterdir()]) == (1, ["mine.txt"])
