"""`./risk` and its environment. Running pip is left to the real thing: every test run does it."""

import ast
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.conftest import ROOT

SCRIPTS = ("place", "install", "environment")


class Clone:
    """The scripts in a clone of their own, with stand-ins for the commands that they run."""

    def __init__(self, root):
        self.root, self.venv = root, root / ".venv"

    def launch(self, *parts, fetching=None, installing=None):
        """Which of venv and pip it ran. pip raises `fetching` or `installing` at that step."""
        ran = []
        with pytest.MonkeyPatch.context() as patch:
            patch.syspath_prepend(self.root / "scripts")
            try:
                install = __import__("install")

                def run(*command, heard=None):
                    if "venv" in command:
                        ran.append("venv")
                        Path(install.PYTHON).parent.mkdir()
                        Path(install.PYTHON).touch()
                        Path(install.VENV, "pyvenv.cfg").write_text(
                            f"command = {' '.join(command)}"
                        )
                    elif "install" in command:
                        ran.append("pip")
                        if fetching:
                            raise install.StepError if fetching == "offline" else fetching
                        heard("Installing collected packages: numpy")
                        if installing:
                            raise installing

                patch.setattr(install, "_run", run)
                __import__("environment").prepare(*parts)
            finally:
                for name in SCRIPTS:
                    sys.modules.pop(name, None)
        return ran


@pytest.fixture
def clone(tmp_path):
    root = tmp_path / "clone"
    (root / "scripts").mkdir(parents=True)
    for name in (
        "risk",
        "pyproject.toml",
        "constraints.txt",
        *map("scripts/{}.py".format, SCRIPTS),
    ):
        shutil.copy(ROOT / name, root / name)
    return Clone(root)


def test_it_installs_once_and_adds_a_part_when_first_needed(clone):
    assert [clone.launch(), clone.launch(), clone.launch("plot")] == [["venv", "pip"], [], ["pip"]]


@pytest.mark.parametrize("fault", ["offline", KeyboardInterrupt])
def test_a_part_that_cannot_be_fetched_harms_nothing(clone, fault):
    clone.launch()
    with pytest.raises(SystemExit):
        clone.launch("plot", fetching=fault)
    assert clone.launch() == []


def test_new_requirements_are_installed_in_place_and_can_wait_for_a_network(clone, capsys):
    clone.launch()
    (clone.root / "constraints.txt").write_text("numpy==2.0.0")
    assert clone.launch(fetching="offline") == ["pip"]
    assert "Going on with what is already installed" in capsys.readouterr().err
    assert [clone.launch(), clone.launch()] == [["pip"], []]


def test_a_half_written_environment_is_kept_until_its_replacement_works(clone):
    clone.launch()
    (old := clone.venv / "old").touch()
    with pytest.raises(SystemExit, match="130"):
        clone.launch("plot", installing=KeyboardInterrupt)
    assert (clone.launch(fetching="offline"), old.exists()) == (["venv", "pip"], True)
    assert (clone.launch(), old.exists()) == (["venv", "pip"], False)
    assert not (clone.root / ".venv.previous").exists()


def test_an_interrupted_first_run_starts_afresh(clone):
    with pytest.raises(SystemExit, match="130"):
        clone.launch(installing=KeyboardInterrupt)
    assert clone.launch() == ["venv", "pip"]


def test_a_moved_clone_gets_a_new_environment(clone):
    clone.launch()
    assert Clone(clone.root.rename(clone.root.with_name("moved"))).launch() == ["venv", "pip"]


def test_an_environment_that_the_user_made_is_left_alone(clone):
    clone.venv.mkdir()
    (clone.venv / "pyvenv.cfg").write_text("theirs")
    assert [clone.launch(), clone.launch()] == [["venv", "pip"], []]
    assert [file.read_text() for file in clone.venv.iterdir()] == ["theirs"]
    assert (clone.root / ".venv-risk/ready-base").exists()


def test_a_read_only_clone_keeps_its_environment_in_the_cache(clone, tmp_path, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, mode: False)
    for name in ("XDG_CACHE_HOME", "LOCALAPPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "cache"))
    (tmp_path / "cache").touch()
    with pytest.raises(SystemExit, match=r"The set-up in .*cache.* failed"):
        clone.launch()
    (tmp_path / "cache").unlink()
    assert [clone.launch(), clone.launch()] == [["venv", "pip"], []]
    assert not list(clone.root.glob(".venv*"))


def test_an_old_python_is_told_so(clone, monkeypatch):
    for name in ("risk", "scripts/environment.py", "scripts/place.py"):
        tree = ast.parse((ROOT / name).read_text(), feature_version=(3, 6))
        # An annotation such as `list[str]` is evaluated, and fails there.
        hints = (getattr(n, key, None) for n in ast.walk(tree) for key in ("annotation", "returns"))
        assert not any(isinstance(hint, ast.Subscript | ast.BinOp) for hint in hints)
    monkeypatch.setattr(sys, "version_info", (3, 8, 0))
    with pytest.raises(SystemExit, match=r"needs Python 3\.11 or newer"):
        clone.launch()


def test_it_can_start_on_windows_and_from_a_checkout_made_there():
    assert (ROOT / "risk").read_bytes().startswith(b"#!/usr/bin/env python3\n")
    assert "* text=auto eol=lf" in (ROOT / ".gitattributes").read_text()


@pytest.mark.parametrize("python", [[], [sys.executable]], ids=["shell", "python"])
def test_it_works_from_any_folder(tmp_path, python):
    (tmp_path / "click.py").write_text("raise SystemExit('a stray file was imported')")
    command = [*python, ROOT / "risk", "20", "10"]
    ran = subprocess.run(command, cwd=tmp_path, text=True, capture_output=True, check=True)
    assert ("Attacker: 0.965" in ran.stdout, ran.stderr) == (True, "")
