"""Making and mending the clone's environment. What works is kept until its replacement does."""

import os
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from place import PYTHON, ROOT, UNSOUND, VENV, is_sound, missing, read, recipe

_HOME, _PREVIOUS = Path(VENV), Path(VENV + ".previous")
_BASE = os.path.realpath(sys.executable)  # It may be a link inside the environment.
_IMPORTS = "import riskodds._cli.app, riskodds._web.server, rich.progress"


class StepError(Exception):
    """A command failed. It holds the last that the command said."""


def install(*parts: str) -> None:
    """Install whichever of the project and these parts is missing, or exit saying why not."""
    try:
        _HOME.parent.mkdir(parents=True, exist_ok=True)
        with open(VENV + ".lock", "w") as lock:
            if sys.platform != "win32":
                import fcntl

                fcntl.flock(lock, fcntl.LOCK_EX)  # Another first run may be under way.
            if not missing(*parts):
                return
            if is_sound() and _was_made_here():
                _add(missing(*parts))
            else:
                _rebuild(["base", *parts])
    except (StepError, OSError) as error:
        _say(str(error))
        if not _still_serves(parts):
            sys.exit(f"The set-up in {VENV} failed, for the reason above. Run this again to retry.")
        _say("The update failed, for the reason above. Going on with what is already installed.")


def _was_made_here() -> bool:
    """An environment's scripts hold its path, so one that was moved or copied cannot be kept."""
    lines = read(VENV, "pyvenv.cfg").decode(errors="replace").splitlines()
    return any(line.startswith("command") and line.endswith(f" {VENV}") for line in lines)


def _still_serves(parts: tuple[str, ...]) -> bool:
    if not (_was_made_here() and all(read(VENV, f"ready-{part}") for part in ("base", *parts))):
        return False
    try:
        _run(PYTHON, "-c", _IMPORTS)
    except (StepError, OSError):
        return False
    return True


def _rebuild(parts: list[str]) -> None:
    _say(f"Setting up riskodds in {VENV.removeprefix(ROOT + os.sep)} (only this once)...")
    if read(VENV, "ready-base"):
        shutil.rmtree(_PREVIOUS, ignore_errors=True)
        _HOME.rename(_PREVIOUS)
    try:
        shutil.rmtree(_HOME, ignore_errors=True)
        _HOME.mkdir(exist_ok=True)
        (_HOME / UNSOUND).touch()
        _run(_BASE, "-m", "venv", "--without-pip", VENV)
        _add(parts)
    except BaseException:
        shutil.rmtree(_HOME, ignore_errors=True)
        if _PREVIOUS.exists():
            _PREVIOUS.rename(_HOME)
        raise
    shutil.rmtree(_PREVIOUS, ignore_errors=True)


def _add(parts: list[str]) -> None:
    project = tomllib.loads(read(ROOT, "pyproject.toml").decode())
    groups = project["project"]["optional-dependencies"] | project["dependency-groups"]
    groups["base"] = ["pip", "--editable", "."]
    wanted = [item for part in parts for item in groups[part]]
    if parts == ["base"]:  # Most modules are never imported. Those that are get compiled below.
        wanted.append("--no-compile")

    def heard(line: str) -> None:
        # Until then pip has only fetched, so a failure or a Ctrl-C has harmed nothing.
        if line.startswith("Installing collected packages"):
            (_HOME / UNSOUND).touch()

    extras = " and ".join(part for part in parts if part != "base")
    _say(f"  Installing what is needed to {extras or 'run'}...")
    _run(*_pip(), "install", "--retries=2", "--constraint=constraints.txt", *wanted, heard=heard)
    if "base" in parts:
        _say("  Compiling...")
        with suppress(StepError):  # The clone may be read-only.
            _run(PYTHON, "-m", "compileall", "-q", "src")
        _run(PYTHON, "-c", _IMPORTS)
    for part in parts:
        (_HOME / f"ready-{part}").write_bytes(recipe())
    (_HOME / UNSOUND).unlink(missing_ok=True)


def _pip() -> list[str]:
    """The machine's own pip if it has one, which saves the seconds that `ensurepip` takes."""
    pip = [_BASE, "-m", "pip", "--python", PYTHON]
    try:
        _run(*pip, "--version")
    except StepError:
        _run(PYTHON, "-m", "ensurepip", "--default-pip")
        return [PYTHON, "-m", "pip"]
    return pip


def _run(*command: str, heard: Callable[[str], None] = lambda line: None) -> None:
    """On a terminal, the command's latest line is shown while it runs."""
    said = ""
    with subprocess.Popen(
        command,
        cwd=ROOT,
        env=os.environ | {"PYTHONUNBUFFERED": "1", "PYTHONDONTWRITEBYTECODE": ""},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    ) as process:
        assert process.stdout
        try:
            for line in process.stdout:
                said += line
                heard(line)
                _show(f"    {line.strip()}")
        except BaseException:
            process.kill()
            raise
        finally:
            _show("")
    if process.returncode:
        raise StepError(said[-3000:].rstrip())


def _say(text: str) -> None:
    if sys.stderr:
        print(text, file=sys.stderr)


def _show(text: str) -> None:
    if sys.stderr and sys.stderr.isatty():
        width = shutil.get_terminal_size().columns - 1
        print(f"{text:{width}.{width}}", end="\r", file=sys.stderr, flush=True)
