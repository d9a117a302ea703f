"""Targets for the static site, in headless Chromium."""

import gzip
import json
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page, sync_playwright

from page import edit_times, launched, long_path
from riskodds import load_scenario, scenario_link
from riskodds._api.door import respond
from riskodds._files.scenarios import scenario_data
from riskodds._game.phases import TurnSoFar
from riskodds._scenario.scenario import scenario_of
from riskodds.play import deal
from timing import Row, seconds
from varied_boards import varied_board
from waiting import QUESTIONS, SAMPLE

_HERE = Path(__file__).parent
# The page's own clock starts as the navigation does.
_WATCH = """
window.seen = {};
new MutationObserver(() => {
    const now = performance.now() / 1000;
    if (document.body?.hasAttribute("data-ready")) seen.board ??= now;
    if (document.querySelector("#board-chance:not(:empty)")) seen.answer ??= now;
}).observe(document, {subtree: true, childList: true, attributes: true});
"""
_TIMED = """async ([route, body]) => {
    const {send} = await import("./js/transport.js");
    const began = performance.now();
    const {status} = await send(route, body);
    return status === 200 ? (performance.now() - began) / 1000 : Infinity;
}"""
_TURN_TO_ADVICE = """async () => {
    const advised = new Promise((done) => new MutationObserver(done).observe(
        document.querySelector("#board-chance"), {childList: true}));
    const began = performance.now();
    document.querySelector('#modes [value="turn"]').click();
    await advised;
    return (performance.now() - began) / 1000;
}"""
# A message posted from an animation frame arrives once that frame has been painted.
_TAP_TO_PAINT = """async (name) => {
    const marker = document.querySelector(`.marker[data-name="${name}"]`);
    const before = marker.textContent;
    const changed = new Promise((done) => new MutationObserver(
        () => marker.textContent !== before && done()).observe(marker, {childList: true}));
    const began = performance.now();
    marker.dispatchEvent(new MouseEvent("click", {bubbles: true}));
    await changed;
    await new Promise((done) => requestAnimationFrame(() => {
        const channel = new MessageChannel();
        channel.port1.onmessage = done;
        channel.port2.postMessage(0);
    }));
    return (performance.now() - began) / 1000;
}"""
_COMPUTER_TURNS = """async ([game, turns]) => {
    const {send} = await import("./js/transport.js");
    const times = [];
    while (times.length < turns && game.scenario.turn) {
        const began = performance.now();
        const {text} = await send("/page/computer", JSON.stringify(game));
        times.push((performance.now() - began) / 1000);
        const {scenario, dealer} = JSON.parse(text);
        game = {...game, scenario, dealer};
    }
    return times;
}"""
_MOVES, _TURNS = 20, 32
_SETTLING_MS = 6000
"""Time for the second engine to start, as it does while a visitor looks at the board."""


def site() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        subprocess.run([_HERE.parent / "scripts/site", folder], check=True, capture_output=True)
        files = [file for file in Path(folder).rglob("*") if file.is_file()]
        size = sum(len(gzip.compress(file.read_bytes())) for file in files) / 1e6
        yield Row("Site: the whole folder, gzipped", "12 MB", f"{size:.1f} MB", size <= 12)
        serve = [sys.executable, "-um", "http.server", "0", "-b", "127.0.0.1", "-d", folder]
        with (
            subprocess.Popen(serve, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as host,
            sync_playwright() as playwright,
        ):
            assert host.stdout
            try:
                port = int(host.stdout.readline().split()[5])
                yield from _rows(launched(playwright), f"http://127.0.0.1:{port}/")
            finally:
                host.kill()


def _rows(browser: Browser, address: str) -> Iterator[Row]:
    starts = []
    for _ in range(5):
        for context in browser.contexts:
            context.close()
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.add_init_script(_WATCH)
        page.goto(address + long_path())
        page.wait_for_selector("#board-chance:not(:empty)")
        starts.append(page.evaluate("seen"))
    for key, work, limit in (
        ("board", "the board on screen", 0.5),
        ("answer", "the first answer, from a cold start", 4),
    ):
        taken = statistics.median(start[key] for start in starts)
        yield Row(f"Site: {work}", seconds(limit), seconds(taken), taken <= limit)
    page.evaluate(_TIMED, ["/page/need", '{"defenders": 1}'])  # The second engine is up.
    taken = statistics.median(edit_times(page))
    yield Row("Site: an edit to repainted odds", "150 ms", seconds(taken), taken <= 0.15)
    yield _median_row("a move drawn, while the advice is searched", _moves(page, address), 0.1)
    yield _median_row("a turn of strong", _turns_of_strong(page), 1)
    taken = _first_advice(page, address)
    yield Row("Site: something useful, from asking for a turn", "1 s", seconds(taken), taken <= 1)
    yield from _questions(page)


def _median_row(work: str, times: list[float], limit: float) -> Row:
    median = statistics.median(times)
    measured = f"{seconds(median)} (slowest {seconds(max(times))})"
    return Row(f"Site: {work}", seconds(limit), measured, median <= limit)


def _moves(page: Page, address: str) -> list[float]:
    """From a tap that places an army to its painted count. Each starts the advice afresh."""
    start = deal(4, seed=1)
    placing = TurnSoFar(start.player, "place", to_place=_MOVES)
    page.goto("about:blank")
    page.goto(address + scenario_link(replace(start, turn=placing)))
    page.get_by_role("tab", name="Turn").click()
    page.wait_for_selector(".advised", timeout=120_000)
    territory = start.position.territories(start.player)[0]
    times = []
    for _ in range(_MOVES):
        times.append(page.evaluate(_TAP_TO_PAINT, territory))
        page.wait_for_timeout(400)
    return times


def _turns_of_strong(page: Page) -> list[float]:
    """Each of the first turns of a game between four, from the request to its answer."""
    page.get_by_role("tab", name="Set up").click()
    page.evaluate(_TIMED, ["/page/need", '{"defenders": 1}'])  # The last search has been stopped.
    start = deal(4, seed=1)
    game = {
        "scenario": scenario_data(scenario_of(start)),
        "dealer": {"seats": dict.fromkeys(start.order, "strong")},
        "seed": "1",
    }
    return list(page.evaluate(_COMPUTER_TURNS, [game, _TURNS]))


def _first_advice(page: Page, address: str) -> float:
    """From pressing Turn to the first advice, each time in a page that has searched for nothing."""
    times = []
    for name in "01", "02", "03", "capitals", "chain":
        page.goto("about:blank")
        page.goto(address + scenario_link(load_scenario(_HERE / f"positions/{name}.csv")))
        page.wait_for_selector("#contenders b")
        page.wait_for_timeout(_SETTLING_MS)
        times.append(page.evaluate(_TURN_TO_ADVICE))
    page.wait_for_selector("#turn-goals[aria-busy=false]", timeout=120_000)
    return float(statistics.median(times))


def _questions(page: Page) -> Iterator[Row]:
    """Each question on a sample of the varied boards, beside native Python's time for them."""
    boards = [scenario_of(varied_board(number)) for number in SAMPLE]
    for question in QUESTIONS:
        route, times, native = f"/page/{question}", [], 0.0
        for board in boards:
            body = json.dumps({"scenario": scenario_data(board), "player": board.state().player})
            times.append(page.evaluate(_TIMED, [route, body]))
            began = time.perf_counter()
            respond(route, body.encode())
            native += time.perf_counter() - began
        ratio, median = sum(times) / native, statistics.median(times)
        measured = f"{ratio:.1f} times (median {seconds(median)}, slowest {seconds(max(times))})"
        yield Row(f"Site: `{question}`, against native Python", "4 times", measured, ratio <= 4)
