import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import matplotlib
import pytest
from playwright.sync_api import sync_playwright

from .player import Player

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1440, "height": 900}}


@contextmanager
def server(*args, risk=(sys.executable, "-m", "riskodds"), **options):
    """The process of a running `risk serve`. Its workers end with it."""
    command = [*risk, "serve", "--no-browser", *map(str, args or ["--port", 0])]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def serving(*args, **options):
    """The address of a running `risk serve`."""
    with server(*args, **options) as process:
        yield process.stdout.readline().strip()


@pytest.fixture(scope="session")
def url():
    with serving() as address:
        yield address


def own_fonts(folder):
    """Settings that leave a browser on Linux only Matplotlib's font, whatever is installed."""
    for font in ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf"):
        shutil.copy(Path(matplotlib.get_data_path(), "fonts/ttf", font), folder)
    settings = folder / "fonts.conf"
    settings.write_text(
        f"<fontconfig><dir>{folder}</dir><cachedir>{folder}</cachedir></fontconfig>"
    )
    return settings


@pytest.fixture(scope="session")
def browser(tmp_path_factory):
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=os.environ.get("CHROMIUM"),
            env=os.environ | {"FONTCONFIG_FILE": str(own_fonts(tmp_path_factory.mktemp("fonts")))},
        )
        yield chromium
        chromium.close()


@pytest.fixture
def visit(browser, url):
    """Opens the page as a new visitor. Afterwards, nothing may have gone wrong behind it."""
    players = []

    def open_page(link="", *, at=url, phone=False, **options):
        context = browser.new_context(**(PHONE if phone else DESKTOP), **options)
        players.append(Player(context.new_page(), at, link))
        return players[-1]

    yield open_page
    for player in players:
        player.page.context.close()
        assert player.faults == []
