"""Targets for the page, in headless Chromium."""

import json
import os
import statistics
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.request import urlopen

from playwright.sync_api import Browser, Page, Playwright, sync_playwright

from riskodds import Scenario, scenario_link
from riskodds._board.map import Continent, Map, Territory
from timing import Row, seconds

_PATH = (
    "Argentina,Peru,Venezuela,Central America,Eastern US,Western US,Alberta,Alaska,NW Territory,"
    "Ontario,Quebec,Greenland,Iceland,Great Britain,Scandinavia,Northern Europe,Southern Europe,"
    "Ukraine,Ural,Siberia,Yakutsk"
)
# A message posted from an animation frame arrives once that frame has been painted.
_EDIT_TO_PAINT = """async (step) => {
    const changed = new Promise((done) =>
        new MutationObserver(done).observe(document.querySelector(".pies"), {childList: true}));
    const began = performance.now();
    document.querySelector(`#editor [data-add="${step}"]`).click();
    await changed;
    await new Promise((done) => requestAnimationFrame(() => {
        const channel = new MessageChannel();
        channel.port1.onmessage = done;
        channel.port2.postMessage(0);
    }));
    return (performance.now() - began) / 1000;
}"""
_FRAME_WHILE_ZOOMING = """async () => {
    const began = performance.now();
    for (let frame = 0; frame < 120; frame++) {
        const wheel = {bubbles: true, deltaY: frame < 60 ? -9 : 9, clientX: 500, clientY: 400};
        document.querySelector("#map").dispatchEvent(new WheelEvent("wheel", wheel));
        await new Promise(requestAnimationFrame);
    }
    return (performance.now() - began) / 120 / 1000;
}"""


def page() -> Iterator[Row]:
    serve = [sys.executable, "-m", "riskodds", "serve", "--port", "0", "--no-browser"]
    with (
        subprocess.Popen(
            serve, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        ) as server,
        sync_playwright() as playwright,
    ):
        try:
            assert server.stdout
            url = server.stdout.readline().strip()
            tab = launched(playwright).new_page(viewport={"width": 1440, "height": 900})
            tab.goto(url + long_path())
            times = edit_times(tab)
            median = statistics.median(times)
            measured = f"{seconds(median)} (slowest {seconds(max(times))})"
            yield Row(
                "Page: edit to repainted pies, 200 armies, 20 stages",
                "100 ms",
                measured,
                median < 0.1,
            )

            with ThreadPoolExecutor() as pool:
                board = (Path(__file__).parent / "positions/capitals.csv").read_text()
                body = json.dumps({"scenario": board, "player": "blue", "effort": 10}).encode()
                search = pool.submit(lambda: urlopen(f"{url}page/goals", body).close())
                median = statistics.median(edit_times(tab, 10))
                met = median < 0.1 and not search.done()
            yield Row("Page: the same while a search runs", "100 ms", seconds(median), met)

            tab.goto(url + scenario_link(_large_map()))
            tab.wait_for_selector('.marker[data-name="Land 16-14"]')
            frame = tab.evaluate(_FRAME_WHILE_ZOOMING)
            yield Row(
                "Page: a frame while zooming 255 territories",
                "33 ms",
                seconds(frame),
                frame <= 0.033,
            )
        finally:
            server.kill()


def launched(playwright: Playwright) -> Browser:
    return playwright.chromium.launch(executable_path=os.environ.get("CHROMIUM"))


def edit_times(tab: Page, edits: int = 30) -> list[float]:
    """Each edit is to a count that the page has not seen, so none is answered from memory."""
    tab.get_by_role("tab", name="Set up").click()
    tab.select_option("#territory", "Argentina")
    times = []
    for _ in range(edits):
        tab.wait_for_timeout(100)
        times.append(tab.evaluate(_EDIT_TO_PAINT, 1))
    return times


def long_path() -> str:
    """A link to an even fight, which is the most work."""
    start, *rest = path = _PATH.split(",")
    held = {name: {"owner": "red", "armies": 10} for name in rest}
    return scenario_link(Scenario(held | {start: {"owner": "blue", "armies": 185}}, path=path))


def _large_map() -> Scenario:
    """A triangular grid with as many territories and borders as the largest community maps."""
    names = {(x, y): f"Land {x}-{y}" for x in range(17) for y in range(15)}
    steps = (1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1)
    territories = tuple(
        Territory(
            name,
            f"Region {x // 4}-{y // 3}",
            tuple(names[x + i, y + j] for i, j in steps if (x + i, y + j) in names),
            (x + y / 2, 0.87 * y),
        )
        for (x, y), name in names.items()
    )
    continents = tuple(Continent(name, 3) for name in sorted({t.continent for t in territories}))
    held = {name: {"owner": "red", "armies": 3} for name in names.values()}
    return Scenario(held, map=Map(territories, continents))
