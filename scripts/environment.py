"""The clone's own environment, made on demand, for `./risk` and the scripts to run in.

It must load under any Python from 3.6, to say that a newer one is needed.
"""

import os
import sys

from place import BASE, BIN, PYTHON, ROOT, missing

__all__ = ["BIN", "ROOT", "become", "prepare", "prepare_browser", "system_package"]


def prepare(*parts: str) -> None:
    """Install the project, and each part: an extra or a dependency group of pyproject.toml."""
    if not missing(BASE, *parts):
        return
    if sys.version_info < (3, 11):  # noqa: UP036 (this file runs before pip can say so)
        if os.path.exists(PYTHON) and os.path.dirname(sys.executable) != BIN:
            become(*sys.argv)  # A newer one made the environment, and can add to it.
        sys.exit(f"riskodds needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    try:
        from install import install

        install(BASE, *parts)
    except KeyboardInterrupt:
        sys.exit(130)


def become(*args: str) -> None:
    """Hand over to the environment's Python."""
    if os.name != "nt":
        os.execv(PYTHON, [PYTHON, *args])
    import subprocess

    try:
        sys.exit(subprocess.call([PYTHON, *args]))
    except KeyboardInterrupt:
        sys.exit(130)


def prepare_browser() -> None:
    """Point $CHROMIUM at a Chromium on this machine, or else install Playwright's own."""
    import shutil
    import subprocess

    lightest = "chromium-headless-shell"  # The tests run a quarter quicker in it.
    names = [os.environ.get("CHROMIUM", lightest), "chromium", "chromium-browser", "google-chrome"]
    if "CHROMIUM" not in os.environ and not shutil.which(lightest):
        system_package(lightest)
    browser = next(filter(None, map(shutil.which, names)), None)
    if browser:
        os.environ["CHROMIUM"] = browser
    elif subprocess.call([PYTHON, "-m", "playwright", "install", "chromium"]):
        sys.exit("No browser could be installed. Install Chromium, or set CHROMIUM to its path.")


def system_package(name: str) -> bool:
    """Install a Debian package, if this is a machine where we may."""
    import shutil
    import subprocess

    if not shutil.which("apt-get") or os.geteuid() != 0:
        return False
    print(f"Installing {name}...", file=sys.stderr)
    quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    return all(
        subprocess.call(["apt-get", "-qq", *step], env=quiet, stdout=subprocess.DEVNULL) == 0
        for step in (["update"], ["install", "-y", name])
    )
