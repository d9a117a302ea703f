"""Making the clone's environment: `venv`, pip, and a stamp for each part that pip finished."""

import os
import shutil
import subprocess
import sys
import tomllib
from contextlib import suppress
from pathlib import Path

from place import ADDRESS, BASE, PYTHON, RECIPE, ROOT, VENV, missing, read, stamp

_OWN_PYTHON = os.path.realpath(sys.executable)  # It may be a link inside the environment.
_PIP_OPTIONS = "--retries=2", "--constraint=constraints.txt"
_LOAD_IT_ALL = "import riskodds._cli.app, riskodds._web.server, rich.progress"


def install(*parts: str) -> None:
    """Install whichever of these parts is missing, or exit saying why not."""
    try:
        Path(VENV).parent.mkdir(parents=True, exist_ok=True)
        with open(VENV + ".lock", "w") as lock:
            if sys.platform != "win32":
                import fcntl

                fcntl.flock(lock, fcntl.LOCK_EX)  # Another first run may be under way.
            _install(missing(*parts))
    except OSError as error:
        _say(str(error))
        if not (all(map(_was_finished_here, parts)) and _succeeds(PYTHON, "-c", _LOAD_IT_ALL)):
            sys.exit(f"The set-up in {VENV} failed, for the reason above. Run this again to retry.")
        _say("The update failed, for the reason above. Going on with what is already installed.")


def _install(parts: list[str]) -> None:
    if not (os.path.exists(PYTHON) and read(stamp(VENV, BASE))):
        _start_afresh()  # It never worked, or its Python has gone, so nothing is lost.
        _add(parts)
    elif any(os.path.exists(stamp(VENV, part)) and not _was_finished_here(part) for part in parts):
        _add(parts, "--force-reinstall")  # It is half written, or names the clone's old place.
    elif parts:
        _add(parts)


def _was_finished_here(part: str) -> bool:
    return read(stamp(VENV, part)).startswith(ADDRESS)


def _start_afresh() -> None:
    _say(f"Setting up riskodds in {VENV.removeprefix(ROOT + os.sep)} (only this once)...")
    shutil.rmtree(VENV, ignore_errors=True)
    Path(VENV).mkdir(exist_ok=True)
    Path(stamp(VENV, BASE)).touch()  # From now on the folder is known to be ours.
    _run(_OWN_PYTHON, "-m", "venv", "--without-pip", VENV)


def _add(parts: list[str], *options: str) -> None:
    _say(f"  Installing packages: {', '.join(parts)}...")
    for part in parts:
        Path(stamp(VENV, part)).touch()
    if parts == [BASE]:
        options += ("--no-compile",)  # Most modules are never loaded. The rest are, below.
    _run(*_pip(), "install", *_PIP_OPTIONS, *options, *_requirements(parts))
    if BASE in parts:
        _succeeds(PYTHON, "-m", "compileall", "-q", "src")  # The clone may be read-only.
        _run(PYTHON, "-c", _LOAD_IT_ALL)
    for part in parts:
        Path(stamp(VENV, part)).write_bytes(RECIPE)


def _requirements(parts: list[str]) -> list[str]:
    project = tomllib.loads(read(ROOT, "pyproject.toml").decode())
    groups = project["project"]["optional-dependencies"] | project["dependency-groups"]
    groups[BASE] = ["pip", "--editable", "."]
    return [requirement for part in parts for requirement in groups[part]]


def _pip() -> list[str]:
    """The machine's own if it can serve: `ensurepip` takes seconds, and Debian leaves it out."""
    pip = [_OWN_PYTHON, "-m", "pip", "--python", PYTHON]
    if _succeeds(*pip, "--version"):
        return pip
    _run(PYTHON, "-m", "ensurepip", "--default-pip")
    return [PYTHON, "-m", "pip"]


def _succeeds(*command: str) -> bool:
    with suppress(OSError):
        _run(*command)
        return True
    return False


def _run(*command: str) -> None:
    """Quietly. If it fails, what it said is the error."""
    ran = subprocess.run(
        command,
        cwd=ROOT,
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": ""},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        errors="replace",
    )
    if ran.returncode:
        raise ChildProcessError((ran.stderr or ran.stdout).strip())


def _say(text: str) -> None:
    if sys.stderr:  # If it is closed, `print` would write into the answer.
        print(text, file=sys.stderr)
