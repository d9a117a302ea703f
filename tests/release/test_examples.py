"""A program that follows a release's docs keeps working.

Each numbered folder holds what one release documented, and the example files that it added. Add a
folder for each new release, and never change an old one.
"""

import doctest
import json
import re
import shutil
from functools import cache
from pathlib import Path

import pytest
from pytest import approx

from riskodds._api.door import respond
from riskodds._files.games.records import record_text
from tests.review.test_review import BLUNDER

RELEASES = sorted(Path(__file__).parent.glob("[0-9]*"), key=lambda folder: int(folder.name))
SEARCHES = ("turn", "goals", "threats", "guard", "review")
"""These take an effort, and the tests give them little."""
INEXACT = (*SEARCHES, "standings")
"""A better search may find other orders, and a better estimate may give other figures."""
FURTHER_COMMANDS = {
    "goals": "goals examples/sweep.csv --player blue --sets-traded 8",
    "match": "match resigning.py:resign random --games 1",
    "review": "review blunder.json",
}
"""A command to ask as well, when the documented one gives a null or an empty list above a key."""
RESIGNING_BOT = "def resign(state):\n    raise RuntimeError('I resign.')\n"
UPGRADES = {
    "2": {
        'online.after_battle("Siam", "Indonesia", (9, 0)).cards("blue")': (
            'len(online.after_battle("Siam", "Indonesia", (9, 0)).cards("blue"))'
        )
    }
}
"""By release, each documented line that no longer works, with the changelog's upgrade taken."""


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request, risk, tmp_path, monkeypatch):
    """A release's folder. The test runs beside the examples that its users had."""
    for folder in RELEASES[: RELEASES.index(request.param) + 1]:
        shutil.copytree(folder / "examples", tmp_path / "examples", dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)  # After `risk`, which moves to the project's root.
    return request.param


def transcript(file):
    """Each command in the file, and the text under it."""
    found = re.findall(r"^\$ risk (.*)\n([^$]*)", file.read_text(encoding="utf-8"), re.M)
    assert found
    return found


def figures(text):
    return re.findall(r"\d+(?:\.\d+)?", text)


def briskly(line):
    """Return the command line, with little effort if it is a search."""
    if line.startswith(SEARCHES):
        return f"{line} --effort 0.1"
    return line


def objects_at(answer, keys):
    """Return every object that these keys lead to. A null or an empty list leads to none."""
    if answer is None:
        return []
    if isinstance(answer, list):
        return [found for item in answer for found in objects_at(item, keys)]
    if not keys:
        return [answer]
    return objects_at(answer[keys[0]], keys[1:])


def unseen_paths(answer, paths):
    """Return the paths that lead to no object. Every object that is there must have its key."""
    unseen = []
    for path in paths:
        *parents, key = path.split(".")
        objects = objects_at(answer, parents)
        assert all(key in found for found in objects), f"{path} is missing"
        if not objects:
            unseen.append(path)
    return unseen


def test_a_key_under_nothing_is_not_seen():
    answer = {"kills": [], "fortify": None, "orders": [{"dice": None}]}
    paths = ["kills.name", "fortify.source", "orders.dice", "fortify"]
    assert unseen_paths(answer, paths) == ["kills.name", "fortify.source"]
    with pytest.raises(AssertionError, match="is missing"):
        unseen_paths(answer, ["orders.source"])


def test_the_python_examples_give_what_was_shown(release):
    text = (release / "library.txt").read_text(encoding="utf-8")
    for shown, upgraded in UPGRADES.get(release.name, {}).items():
        text = text.replace(shown, upgraded)
    examples = doctest.DocTestParser().get_doctest(text, {}, release.name, None, 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert (failed, tried > 0) == (0, True)


def test_the_commands_run_and_print_the_figures_shown(release, risk):
    run_once = cache(risk)  # A release may show one command on several pages.
    for line, shown in transcript(release / "commands.txt"):
        status, out, err = run_once(briskly(line))
        assert status == 0, f"{line}: {err}"
        if not line.startswith(INEXACT):
            printed = iter(figures(out))  # Each is looked for after the one before.
            assert all(figure in printed for figure in figures(shown)), f"{line}: {out}"


def test_the_json_has_its_keys(release, risk):
    Path("resigning.py").write_text(RESIGNING_BOT, encoding="utf-8")
    Path("blunder.json").write_text(record_text(BLUNDER), encoding="utf-8")

    def answer_to(line):
        status, out, err = risk(briskly(line), "--json")
        assert status == 0, f"{line}: {err}"
        return json.loads(out)

    for line, keys in transcript(release / "keys.txt"):
        unseen = unseen_paths(answer_to(line), keys.split())
        further_command = FURTHER_COMMANDS.get(line.split()[0])
        if unseen and further_command:
            unseen = unseen_paths(answer_to(further_command), unseen)
        assert unseen == [], line


def test_the_requests_are_answered(release):
    for route, request in json.loads((release / "requests.json").read_bytes()).items():
        status, text = respond(route, json.dumps(request["body"]).encode())
        assert status == 200, text
        for key, rounded in request["answer"].items():
            assert json.loads(text)[key] == approx(rounded, abs=5e-4), route
