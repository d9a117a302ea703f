"""What the README and the docs show is what happens."""

import doctest
import re
import shlex
from collections import defaultdict
from pathlib import Path

import pytest

from riskodds import load_map, load_scenario
from riskodds._cli.app import risk as group
from riskodds._dice.modifiers import NAMED
from riskodds._files.files import scenario_in
from riskodds.play import load_record
from tests.conftest import ROOT

PAGES = {
    page.name: page.read_text(encoding="utf-8")
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
}
SHOWN = defaultdict(list)
for text in PAGES.values():
    for line, output in re.findall(r"^\$ (?:\./)?risk (.*)\n((?:(?![$`]).*\n)+)", text, re.M):
        SHOWN[line].append(output)
HELP_EXAMPLES = "\n".join(command.epilog or "" for command in group.commands.values())
ASKED = [
    line
    for line in (
        *re.findall(r"`risk ([^`]+)`", "".join(re.findall(r"\| .*\? \|.*", PAGES["commands.md"]))),
        *re.findall(r"^ *risk (.+?)(?:  |$)", HELP_EXAMPLES, re.M),
    )
    if not line.startswith(("serve", "completion", "bot")) and line not in SHOWN
]
ANSWERS = {
    "advise": r"^\d+ v \d+.*The best mix +\d+\.\d+%",
    "assault": r"^[\d+]+ v \d+.*: the attacker wins \d+\.\d%",
    "battle": r"^When \d+ armies attack \d+.*Attacker: 0\.\d{3}",
    "curve": r"^Attackers needed to take a territory.*Defenders +50%\s.*\d",
    "defend": r"^\d+ armies on \d+ territories.*Best +\d+\.\d+%",
    "dice": r"^Highest die.*\d\.\d%",
    "goals": r"^Goals for blue.*Eliminate .*\d%",
    "guard": r"^The greatest chance to .*\d%|already safe",
    "luck": r"^Over \d+ battles, \w+ had the best dice.*Percentile",
    "map": r"^\d+ territories, \d+ borders.*bonus \d",
    "match": r"^\d+ games.*greedy +\d+ +\d+%",
    "need": r"^To take .*Wanted +Attackers +Chance\s+\d+% +\d+",
    "path": r"Conquered +Repelled.*Chance of taking them all: [<>]?\d+\.\d+%",
    "plan": r"^The chance for blue to .* is \d+\.\d+%.*From +Attack",
    "review": r"^red won in 27 turns.*Kills +Losses",
    "rolls": r"^3 attacker die vs\. 2 defender die.*\d+ / 7776",
    "standings": r"^Who is winning.*red +about \d+%",
    "table": r"Attackers down the side.*\d+ \| +\d",
    "threats": r"^Threats to blue next turn.*Red .*\d%",
    "turn": r"\bblue\b.*\d%.*[Pp]lace \d+ on ",
}
"""What the examples of each command must print, as a pattern."""
SIGNATURES = {".png": b"\x89PNG", ".pdf": b"%PDF"}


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
    status, out, err = risk(line)
    assert status == 0, err
    words = shlex.split(line)
    if words[0] == "convert":
        check_conversion(words, out, err)
        return
    assert re.search(ANSWERS[command_in(words)], out, re.S | re.M), out
    assert [remark for remark in err.splitlines() if not remark.startswith("Saved ")] == []
    if "--plot" in words:
        plot = Path(words[words.index("--plot") + 1])
        assert plot.read_bytes().startswith(SIGNATURES[plot.suffix])
    if "--record" in words:
        records = list(Path(words[words.index("--record") + 1]).iterdir())
        assert len(records) == int(words[words.index("--games") + 1])
        assert load_record(records[0]).steps


def command_in(words):
    """Return the command that a line asks for, with or without the command's word."""
    if words[0] in group.commands:
        return words[0]
    if words[0] == "-s":
        return "rolls"
    return "assault" if "+" in words[0] else "battle"


def check_conversion(words, out, err):
    """Check that the link or the file that `convert` made opens as the same board."""
    source, *rest = words[1:]
    turn = int(rest[rest.index("--turn") + 1]) if "--turn" in rest else None
    made = rest[0] if rest else out.strip()
    if made.endswith(".map"):
        assert load_map(made).to_dict()["continents"] == load_map().to_dict()["continents"]
    else:
        assert load_scenario(made).territories == load_scenario(source, turn=turn).territories
    remarks = [remark for remark in err.splitlines() if "A table has no place for" not in remark]
    assert remarks == ([f"Saved {made}."] if rest else [])


def test_every_command_is_documented():
    assert [name for name in group.commands if f"`risk {name}" not in PAGES["commands.md"]] == []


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
