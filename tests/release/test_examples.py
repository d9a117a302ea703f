"""A program that follows a release's docs keeps working.

Each numbered folder holds what one release documented, and the example files that it added. Add a
folder for each new release, and never change an old one.
"""

import doctest
import json
import re
import shutil
from pathlib import Path

import pytest
from pytest import approx

from riskodds._api.door import respond

RELEASES = sorted(Path(__file__).parent.glob("[0-9]*"), key=lambda folder: int(folder.name))
SEARCHES = ("turn", "goals", "threats", "guard")
"""A better search may find other orders, and so other figures."""
BRISKLY = " --effort 0.1"
UPGRADES = {
    'online.after_battle("Siam", "Indonesia", (9, 0)).cards("blue")': (
        'len(online.after_battle("Siam", "Indonesia", (9, 0)).cards("blue"))'
    )
}
"""Each documented line that no longer works, with the changelog's upgrade step taken."""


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


def has_key(answer, path):
    """Whether each object on the path has its key. A null or an empty list holds no objects."""
    if answer is None or not path:
        return True
    if isinstance(answer, list):
        return all(has_key(item, path) for item in answer)
    key, _, rest = path.partition(".")
    return key in answer and has_key(answer[key], rest)


def test_the_python_examples_give_what_was_shown(release):
    text = (release / "library.txt").read_text(encoding="utf-8")
    for shown, upgraded in UPGRADES.items():
        text = text.replace(shown, upgraded)
    examples = doctest.DocTestParser().get_doctest(text, {}, release.name, None, 0)
    failed, tried = doctest.DocTestRunner().run(examples)
    assert (failed, tried > 0) == (0, True)


def test_the_commands_run_and_print_the_figures_shown(release, risk):
    for line, shown in transcript(release / "commands.txt"):
        status, out, err = risk(line + BRISKLY * line.startswith(SEARCHES))
        assert status == 0, f"{line}: {err}"
        if not line.startswith(SEARCHES):
            printed = iter(figures(out))  # Each is looked for after the one before.
            assert all(figure in printed for figure in figures(shown)), f"{line}: {out}"


def test_the_json_has_its_keys(release, risk):
    for line, keys in transcript(release / "keys.txt"):
        answer = json.loads(risk(line + BRISKLY * line.startswith(SEARCHES), "--json").out)
        assert [path for path in keys.split() if not has_key(answer, path)] == [], line


def test_the_requests_are_answered(release):
    for route, request in json.loads((release / "requests.json").read_bytes()).items():
        status, text = respond(route, json.dumps(request["body"]).encode())
        assert status == 200, text
        for key, rounded in request["answer"].items():
            assert json.loads(text)[key] == approx(rounded, abs=5e-4), route
