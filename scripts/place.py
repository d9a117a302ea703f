"""Where the clone's environment is, and what it is ready for.

Every `./risk` passes through here, under any Python from 3.6, so it imports next to nothing.
"""

import os

ROOT = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))

UNSOUND = "installing"
"""A file that is in the environment for as long as anything there may be half written."""


def read(*path: str) -> bytes:
    try:
        with open(os.path.join(*path), "rb") as file:
            return file.read()
    except OSError:
        return b""


def recipe() -> bytes:
    """All that an installation depends on. A moved clone needs a new one too."""
    return os.fsencode(ROOT) + read(ROOT, "pyproject.toml") + read(ROOT, "constraints.txt")


def is_sound() -> bool:
    return os.path.exists(PYTHON) and not os.path.exists(os.path.join(VENV, UNSOUND))


def missing(*parts: str) -> "list[str]":
    return [p for p in ("base", *parts) if not is_sound() or read(VENV, f"ready-{p}") != recipe()]


def _will_do(folder: str) -> bool:
    """Whether it is ready, or else is ours to write in. One that the user made never is."""
    if read(folder, "ready-base") == recipe():
        return True
    if not os.access(ROOT, os.W_OK):
        return False
    try:
        names = set(os.listdir(folder))
    except OSError:
        return not os.path.lexists(folder)
    return os.access(folder, os.W_OK) and (not names or bool(names & {"ready-base", UNSOUND}))


def _in_the_cache() -> str:
    from hashlib import sha256

    cache = os.environ.get("LOCALAPPDATA" if os.name == "nt" else "XDG_CACHE_HOME")
    name = sha256(os.fsencode(ROOT)).hexdigest()[:12]
    return os.path.join(cache or os.path.expanduser("~/.cache"), "riskodds", name)


_BESIDE = (os.path.join(ROOT, name) for name in (".venv", ".venv-risk"))
VENV = next(filter(_will_do, _BESIDE), None) or _in_the_cache()
BIN = os.path.join(VENV, "Scripts" if os.name == "nt" else "bin")
PYTHON = os.path.join(BIN, "python.exe" if os.name == "nt" else "python")
