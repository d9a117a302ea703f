"""What the README and the docs show is what happens."""

import doctest
import re
import runpy
from collections import defaultdict
from pathlib import Path

import pytest

from riskodds._cli.app import risk as group
from riskodds._dice.modifiers import NAMED
from riskodds._files.files import scenario_in
from tests.conftest import ROOT

PAGES = {
    page.name: page.read_text(encoding="utf-8")
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
}
SHOWN = defaultdict(list)
for text in PAGES.values():
    for line, output in re.findall(r"^\$ (?:\./)?risk (.*)\n((?:(?![$`]).*\n)+)", text, re.M):
        SHOWN[line].append(output)
ASKED = [
    line
    for line in (
        *re.findall(r"`risk ([^`]+)`", "".join(re.findall(r"\| .*\? \|.*", PAGES["commands.md"]))),
        *re.findall(r"^ +risk (.+?)(?:  |$)", PAGES["commands.md"], re.M),
    )
    if not line.startswith(("serve", "completion", "bot")) and line not in SHOWN
]


@pytest.mark.parametrize("page", ["README.md", "docs/library.md", "docs/bots.md"])
def test_python_examples(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    failed, tried = doctest.testfile(str(ROOT / page), module_relative=False, encoding="utf-8")
    assert (failed, tried > 0) == (0, True)


@pytest.mark.parametrize("line", SHOWN)
def test_the_output_shown(risk, line):
    printed, flags = risk(line).out, doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    for output in SHOWN[line]:
        assert doctest.OutputChecker().check_output(output, printed, flags), printed


@pytest.mark.parametrize("line", dict.fromkeys(ASKED))
def test_example_commands(risk, tmp_path, monkeypatch, line):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    assert risk(line).status == 0


def test_the_command_reference_is_current():
    assert PAGES["commands.md"] == runpy.run_path(str(ROOT / "scripts/docs.py"))["reference"]()
    assert all(f"## risk {name}" in PAGES["commands.md"] for name in group.commands)


def test_the_documented_scenario_opens():
    assert (
        scenario_in(re.search(r"```json\n(.*?)```", PAGES["files.md"], re.S)[1]).campaign().win > 0
    )


def test_every_modifier_is_documented():
    assert [name for name in NAMED if f"`{name}`" not in PAGES["editions.md"]] == []


def test_links_lead_somewhere():
    for name, text in PAGES.items():
        folder = ROOT if name == "README.md" else ROOT / "docs"
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
            assert (folder / file).exists(), f"{name}: {file}"
            headings = re.findall(r"(?m)^#+ (.*)", PAGES.get(Path(file).name or name, ""))
            anchors = [re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings]
            assert anchor in ("", *anchors), f"{name}: {file}#{anchor}"
