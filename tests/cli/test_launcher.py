"""`./risk` and its environment. Running pip is left to the real thing: every test run does it."""

import importlib.util
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.conftest import ROOT


@pytest.fixture
def clone(tmp_path, monkeypatch):
    """`scripts/environment.py` in a clone of its own, which only notes what it would run."""
    (tmp_path / "scripts").mkdir()
    for name in ("scripts/environment.py", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path / name)
    spec = importlib.util.spec_from_file_location(
        "environment", tmp_path / "scripts/environment.py"
    )
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.ran, module.interrupt = [], False

    def run(*command):
        module.ran.append(command[2])
        Path(module.BIN).mkdir(parents=True, exist_ok=True)
        Path(module.PYTHON).touch()
        if module.interrupt and command[2] == "pip":
            raise KeyboardInterrupt

    monkeypatch.setattr(module, "_run", run)
    return module


def test_it_installs_once_and_adds_a_part_when_first_needed(clone):
    clone.prepare()
    clone.prepare()
    assert (clone.ran.count("venv"), clone.ran.count("pip")) == (1, 1)
    clone.prepare("plot")
    assert (clone.ran.count("venv"), clone.ran.count("pip")) == (1, 2)


@pytest.mark.parametrize("already_installed", [False, True])
def test_an_interrupted_install_starts_afresh(clone, already_installed):
    if already_installed:
        clone.prepare()
    clone.interrupt = True
    with pytest.raises(SystemExit, match="130"):
        clone.prepare("plot")
    clone.interrupt, clone.ran = False, []
    clone.prepare()
    assert clone.ran[:2] == ["venv", "pip"]


@pytest.mark.parametrize("python", [[], [sys.executable]], ids=["shell", "python"])
def test_it_works_from_any_folder(tmp_path, python):
    (tmp_path / "click.py").write_text("raise SystemExit('a stray file was imported')")
    command = [*python, ROOT / "risk", "20", "10"]
    ran = subprocess.run(command, cwd=tmp_path, text=True, capture_output=True, check=True)
    assert ("Attacker: 0.965" in ran.stdout, ran.stderr) == (True, "")
