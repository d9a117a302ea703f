"""Someone at the page."""

import math
from urllib.parse import urljoin

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

NORTH_AMERICA = {
    "Alaska": 10,
    "Northwest Territory": 1,
    "Alberta": 1,
    "Ontario": 3,
    "Western United States": 1,
    "Eastern United States": 2,
    "Quebec": 1,
    "Greenland": 1,
}
expect.set_options(timeout=30_000)


class Player:
    def __init__(self, page, url, link, faults=None):
        self.page, self.url, self.faults = page, url, [] if faults is None else faults
        # The browser itself logs each refused request. A test that causes one says so.
        self.expects_refusals = False
        page.set_default_timeout(30_000)
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("dialog", lambda dialog: self.faults.append(dialog.message))
        page.on("console", self._logged)
        own = (url, "blob:" + urljoin(url, "/"), "data:")
        page.on(
            "request",
            lambda request: request.url.startswith(own) or self.faults.append(request.url),
        )
        page.goto(url + link)
        expect(page.locator("body")).to_have_attribute("data-ready", "")
        expect(page.locator("#board-view")).not_to_have_attribute("inert", "")

    def in_new_tab(self, link=""):
        return Player(self.page.context.new_page(), self.url, link, self.faults)

    def _logged(self, message):
        refused = self.expects_refusals and message.text.startswith("Failed to load resource")
        if message.type in ("error", "warning") and not refused:
            self.faults.append(message.text)

    def reads_first(self, target):
        """Wait as a person would: two quick presses in one place count as a double tap."""
        self.page.wait_for_timeout(400)
        return target

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def tab(self, name):
        return self.page.get_by_role("tab", name=name)

    def field(self, label):
        return self.page.get_by_label(label).filter(visible=True).first

    def marker(self, name):
        return self.page.locator(f'.marker[data-name="{name}"]')

    def menu(self, item):
        self.page.get_by_text("File", exact=True).click()
        self.page.get_by_role("button", name=item).click()

    def types(self, line):
        self.tab("Set up").click()
        self.field("Type changes").fill(line)
        self.page.keyboard.press("Enter")
        expect(self.field("Type changes")).to_have_value("")

    def download(self, item):
        with self.page.expect_download() as saved:
            self.menu(item)
        return saved.value.path()

    def drop(self, name, content):
        make = """([name, bytes]) => {
            const data = new DataTransfer();
            data.items.add(new File([new Uint8Array(bytes)], name));
            return data;
        }"""
        data = self.page.evaluate_handle(make, [name, list(content)])
        self.page.dispatch_event("body", "drop", {"dataTransfer": data})

    def on_pie(self, name, turns):
        """The point on the screen that is so many turns round a territory's pie."""
        box = self.page.locator(f'.pies [data-name="{name}"] .plate').bounding_box()
        radius, angle = 0.39 * box["width"], 2 * math.pi * turns
        return (
            box["x"] + box["width"] / 2 + radius * math.sin(angle),
            box["y"] + box["height"] / 2 - radius * math.cos(angle),
        )

    def reads(self, element, text):
        expect(self.page.locator(f"#{element}")).to_contain_text(text)

    def sees_chance(self, chance, view="board"):
        expect(self.page.locator(f"#{view}-chance")).to_have_text(chance)
        expect(self.page.locator(f"#{view}-chance")).to_be_in_viewport()

    def finds_it_accessible(self):
        expect(self.page.locator(".stale:visible")).to_have_count(0)
        # Names on the map stand on a halo, which Axe does not see.
        found = Axe().run(self.page, {"exclude": [".names"]}).response["violations"]
        assert not found, [
            (one["id"], one["nodes"][0]["failureSummary"], one["nodes"][0]["html"]) for one in found
        ]
        assert (
            self.page.evaluate("document.documentElement.scrollWidth")
            <= self.page.viewport_size["width"]
        )
