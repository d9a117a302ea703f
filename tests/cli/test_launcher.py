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
OFFLINE = ChildProcessError("No network.")


class Clone:
    """The scripts in a clone of their own, with stand-ins for the commands that they run."""

    def __init__(self, root):
        self.root, self.venv = root, root / ".venv"

    def launch(self, *parts, fault=None):
        """Which of venv and pip it ran. pip raises `fault`, if there is one."""
        ran = []
        with pytest.MonkeyPatch.context() as patch:
            patch.syspath_prepend(self.root / "scripts")
            try:
                install = __import__("install")

                def run(*command):
                    if "venv" in command:
                        ran.append("venv")
                        Path(install.PYTHON).parent.mkdir()
                        Path(install.PYTHON).touch()
                    elif "install" in command:
                        ran.append("pip again" if "--force-reinstall" in command else "pip")
                        if fault:
                            raise fault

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


@pytest.mark.parametrize("fault", [OFFLINE, KeyboardInterrupt])
def test_a_part_that_was_not_finished_harms_nothing_and_is_mended(clone, fault):
    clone.launch()
    with pytest.raises(SystemExit):
        clone.launch("plot", fault=fault)
    assert [clone.launch(), clone.launch("plot"), clone.launch("plot")] == [[], ["pip again"], []]


def test_new_requirements_are_installed_in_place_and_can_wait_for_a_network(clone, capsys):
    clone.launch()
    (clone.root / "constraints.txt").write_text("numpy==2.0.0")
    assert clone.launch(fault=OFFLINE) == ["pip"]
    assert "No network.\nThe update failed" in capsys.readouterr().err
    assert [clone.launch(), clone.launch()] == [["pip"], []]


@pytest.mark.parametrize(("fault", "said"), [(OFFLINE, "to retry"), (KeyboardInterrupt, "130")])
def test_a_first_run_that_was_not_finished_starts_afresh(clone, fault, said):
    with pytest.raises(SystemExit, match=said):
        clone.launch(fault=fault)
    assert [clone.launch(), clone.launch()] == [["venv", "pip"], []]
    assert not (clone.root / ".venv-risk").exists()


def test_an_environment_whose_python_has_gone_starts_afresh(clone):
    clone.launch("plot")
    next(clone.venv.glob("*/python*")).unlink()
    assert [clone.launch(), clone.launch("plot")] == [["venv", "pip"], ["pip"]]


def test_a_moved_clone_is_mended_in_place(clone):
    clone.launch("plot")
    moved = Clone(clone.root.rename(clone.root.with_name("moved")))
    with pytest.raises(SystemExit, match="to retry"):
        moved.launch(fault=OFFLINE)
    assert [moved.launch(), moved.launch("plot")] == [["pip again"], ["pip again"]]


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
