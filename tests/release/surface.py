"""All that a release offers a program, gathered from outside it.

To pin a release, run this in it: `.venv/bin/python -m tests.release.surface > VERSION.json`.
"""

import csv
import inspect
import io
import json
import re
import shlex
from contextlib import chdir, redirect_stderr, redirect_stdout
from dataclasses import is_dataclass
from importlib.metadata import entry_points
from pathlib import Path
from unittest.mock import patch
from urllib.request import urlopen

import riskodds
from tests.web.conftest import serving

ROOT = Path(__file__).parents[2]

LINES = [
    "4 2 --exact --with bunker",
    "9 4 --while 6+ --leave 2",
    "7 5 --balanced --attack-faces 8,6,6 --defend-dice 1",
    "-s --exact --attack-dice 1",
    "dice --exact --defend-faces 8,8",
    "path 4 1 Peru=1:wall --exact",
    "path 4 2 --stage all",
    "path tests/board/samples/format-1.json",
    "path tests/board/samples/format-1.link --fair --via Höhe,Tal",
    "table --attackers 2-3 --defenders 1-2",
    "need 3 2",
    "need examples/australia.json --chance 80% --balanced",
    "advise 30 10",
    "plan examples/australia.json --player blue --continent Australia --reinforce 2",
    "plan examples/australia.json --player blue --take Indonesia,Siam",
    "plan examples/australia.json --player blue --take Siam",
    "plan examples/australia.json --player blue --eliminate nobody",
    "plan examples/australia.json --player blue --continent Asia",
    "plan examples/australia.json --player blue --take Argentina,Peru,Brazil,Alaska,Japan,Ural",
    "plan examples/position.csv --player green --take Argentina",
    "plan examples/position.csv --player purple --eliminate yellow",
    "plan examples/position.csv --player yellow --eliminate purple",
    "defend 8 --territories 2 --against 9",
    "luck 21 8 17 6",
    "luck examples/game-log.csv",
    "map examples/archipelago.map",
]


def printed(line):
    (script,) = entry_points(group="console_scripts", name="risk")
    out, argv = io.TextIOWrapper(io.BytesIO(), "utf-8"), ["risk", *shlex.split(line)]
    with chdir(ROOT), patch("sys.argv", argv), redirect_stdout(out), redirect_stderr(io.StringIO()):
        try:
            script.load()()
        except SystemExit as ending:
            status = ending.code
    out.seek(0)
    assert status == 0, line
    return out.read()


def answer(line):
    return {
        "json": json.loads(printed(f"{line} --json")),
        "columns": next(csv.reader(printed(f"{line} --csv").splitlines())),
    }


def parameters(function):
    """For each: its name, whether it may be given by position or by name, and its default."""
    return [
        [p.name, p.kind.name, "required" if p.default is p.empty else plain(p.default)]
        for p in inspect.signature(function).parameters.values()
        if not p.name.startswith("_")
    ]


def plain(default):
    return default if isinstance(default, str | int | None) else "given"


def calls():
    """Public functions, the values that users make, and the methods of both."""
    found = {}
    for name in riskodds.__all__:
        thing = getattr(riskodds, name)
        if inspect.isfunction(thing) or (is_dataclass(thing) and not hasattr(thing, "to_dict")):
            found[name] = parameters(thing)
        if inspect.isclass(thing):
            for method, function in inspect.getmembers(thing, inspect.isfunction):
                if not method.startswith("_"):
                    found[f"{name}.{method}"] = parameters(function)
    return found


def options():
    listed = printed("--help").partition("\nOptions:\n")[2].partition("\n\nModifiers")[0]
    return {
        command: sorted(set(re.findall(r"(?<= )--?[a-z][a-z-]*", options)))
        for command in ["", *re.findall(r"^  (\w+)  ", listed, re.M)]
        for options in re.findall(r"\nOptions:\n(.*?)(?:\n\n|$)", printed(f"{command} -h"), re.S)
    }


def routes():
    """Each route's keys, and those of them that are required."""
    with serving() as url, urlopen(url + "openapi.json") as response:
        spec = json.load(response)
    found = {}
    for path, route in spec["paths"].items():
        reference = route["post"]["requestBody"]["content"]["application/json"]["schema"]["$ref"]
        body = spec["components"]["schemas"][reference.split("/")[-1]]
        found[path] = {"keys": sorted(body["properties"]), "required": body.get("required", [])}
    return found


if __name__ == "__main__":
    surface = {
        "names": dict.fromkeys(riskodds.__all__),
        "calls": calls(),
        "options": options(),
        "routes": routes(),
        "answers": {line: answer(line) for line in LINES},
    }
    parts = (
        f'"{part}": {{\n'
        + ",\n".join(f"{json.dumps(key)}: {json.dumps(item)}" for key, item in items.items())
        + "\n}"
        for part, items in surface.items()
    )
    print("{\n" + ",\n".join(parts) + "\n}")
