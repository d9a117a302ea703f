"""The clone's own `.venv`, made and mended on demand.

Every `./risk` passes through here, so the check that all is ready imports next to nothing.
"""

import os
import sys

ROOT = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))
VENV = os.path.join(ROOT, ".venv")
BIN = os.path.join(VENV, "Scripts" if os.name == "nt" else "bin")
PYTHON = os.path.join(BIN, "python.exe" if os.name == "nt" else "python")

_BUSY = os.path.join(VENV, "installing")


def prepare(*parts: str) -> None:
    """Install the project, and each part: an extra or a dependency group of pyproject.toml."""
    if _missing(parts):
        try:
            _install(parts)
        except KeyboardInterrupt:
            sys.exit(130)


def become(*args: str) -> None:
    """Hand over to the environment's Python."""
    if os.name != "nt":
        os.execv(PYTHON, [PYTHON, *args])
    import subprocess

    try:
        sys.exit(subprocess.call([PYTHON, *args]))
    except KeyboardInterrupt:
        sys.exit(130)


def prepare_browser() -> None:
    """Point $CHROMIUM at a Chromium on this machine, or else install Playwright's own."""
    import shutil
    import subprocess

    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    if not any(map(shutil.which, names)):
        system_package("chromium")
    if browser := next(filter(None, map(shutil.which, names)), None):
        os.environ["CHROMIUM"] = browser
    elif subprocess.call([PYTHON, "-m", "playwright", "install", "chromium"]):
        sys.exit("No browser could be installed. Install Chromium, or set CHROMIUM to its path.")


def system_package(name: str) -> bool:
    """Install a Debian package, if this is a machine where we may."""
    import shutil
    import subprocess

    if not shutil.which("apt-get") or os.geteuid() != 0:
        return False
    print(f"Installing {name}...", file=sys.stderr)
    quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    return all(
        subprocess.call(["apt-get", "-qq", *step], env=quiet, stdout=subprocess.DEVNULL) == 0
        for step in (["update"], ["install", "-y", name])
    )


def _read(*path: str) -> bytes:
    try:
        with open(os.path.join(*path), "rb") as file:
            return file.read()
    except OSError:
        return b""


def _recipe() -> bytes:
    """All that an installation depends on. A moved clone needs a new one too."""
    return os.fsencode(ROOT) + _read(ROOT, "pyproject.toml") + _read(ROOT, "constraints.txt")


def _missing(parts: tuple[str, ...]) -> list[str]:
    sound, recipe = os.path.exists(PYTHON) and not os.path.exists(_BUSY), _recipe()
    return [p for p in ("base", *parts) if not sound or _read(VENV, f"ready-{p}") != recipe]


def _install(parts: tuple[str, ...]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file runs before pip can say so)
        sys.exit(f"riskodds needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    import shutil
    import tomllib
    from pathlib import Path

    with open(VENV + ".lock", "w") as lock:
        if sys.platform != "win32":
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_EX)  # Another first run may be under way.
        missing = _missing(parts)
        if not missing:
            return
        if "base" in missing:
            # An install that was cut short may have left anything half written: start afresh.
            print("Setting up riskodds in .venv (only this once)...", file=sys.stderr)
            python = os.path.realpath(sys.executable)  # It may be a link inside the old one.
            shutil.rmtree(VENV, ignore_errors=True)
            _run(python, "-m", "venv", VENV)
            missing = ["base", *parts]
        else:
            print(f"Installing what is needed to {' and '.join(missing)}...", file=sys.stderr)
        project = tomllib.loads(_read(ROOT, "pyproject.toml").decode())
        groups = project["project"]["optional-dependencies"] | project["dependency-groups"]
        wanted = [item for part in missing for item in groups.get(part, ["--editable", "."])]
        Path(_BUSY).touch()
        _run(PYTHON, "-m", "pip", "install", "--constraint", "constraints.txt", *wanted)
        _run(PYTHON, "-m", "compileall", "-q", "src")
        for part in missing:
            Path(VENV, f"ready-{part}").write_bytes(_recipe())
        Path(_BUSY).unlink()


def _run(*command: str) -> None:
    import subprocess

    done = subprocess.run(command, cwd=ROOT, stdin=subprocess.DEVNULL, capture_output=True)
    if done.returncode:
        print((done.stdout + done.stderr).decode(errors="replace")[-3000:], file=sys.stderr)
        sys.exit("The set-up failed, for the reason above. Running this again starts it afresh.")
