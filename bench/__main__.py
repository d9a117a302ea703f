"""Prints the rows of docs/speed.md, and fails if a target is missed."""

import os
import platform
import re
import sys
from pathlib import Path

import numpy

from games import estimates, games, reviews, strength
from judgement import blunders
from library import advice, bots, engine, startup
from page import page
from server import server
from static_site import site
from trust import agreement, drift, near_ties, styles
from turns import play, search, thousands, threats, turns
from waiting import waiting

GROUPS = {
    group.__name__: group
    for group in (
        *(engine, bots, advice, search, play, waiting, turns, threats, thousands, games),
        *(reviews, blunders, estimates, strength, agreement, drift, styles, near_ties),
        *(startup, server, page, site),
    )
}


def hardware() -> str:
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    return (
        f"{model[1] if model else platform.processor()}, {os.cpu_count()} cores, "
        f"{platform.system()}, Python {platform.python_version()}, NumPy {numpy.__version__}"
    )


def main(names: list[str]) -> int:
    if not set(names) <= GROUPS.keys():
        sys.exit(f"The groups are {', '.join(GROUPS)}.")
    print(f"{hardware()}\n\n| Work | Target | Measured |\n|---|---|---|")
    missed = 0
    for name in names or GROUPS:
        for row in GROUPS[name]():
            mark = "" if row.met else ", **MISSED**"
            print(f"| {row.work} | {row.target} | {row.measured}{mark} |", flush=True)
            missed += not row.met
    return int(missed > 0)


sys.exit(main(sys.argv[1:]))
