"""Where the clone's environment is, and what its stamps say that it is ready for.

Every `./risk` passes through here, under any Python from 3.6, so it imports next to nothing.
"""

import os

ROOT = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))

BASE = "base"
"""The part that is the project itself. The others are extras and groups of pyproject.toml."""


def read(*path: str) -> bytes:
    try:
        with open(os.path.join(*path), "rb") as file:
            return file.read()
    except OSError:
        return b""


ADDRESS = os.fsencode(ROOT) + b"\n"
RECIPE = ADDRESS + read(ROOT, "pyproject.toml") + read(ROOT, "constraints.txt")
"""All that an installation depends on. A part's stamp is empty at first, and then holds this."""


def stamp(folder: str, part: str) -> str:
    return os.path.join(folder, f"ready-{part}")


def missing(*parts: str) -> "list[str]":
    has_python = os.path.exists(PYTHON)
    return [part for part in parts if not has_python or read(stamp(VENV, part)) != RECIPE]


def _will_do(folder: str) -> bool:
    """Whether it is ready, or else is ours to write in. One that the user made never is."""
    if read(stamp(folder, BASE)) == RECIPE:
        return True
    if not os.access(ROOT, os.W_OK):
        return False
    if not os.path.lexists(folder):
        return True
    if not (os.path.isdir(folder) and os.access(folder, os.R_OK | os.W_OK)):
        return False
    return os.path.exists(stamp(folder, BASE)) or not os.listdir(folder)


def _in_the_cache() -> str:
    from hashlib import sha256

    cache = os.environ.get("LOCALAPPDATA" if os.name == "nt" else "XDG_CACHE_HOME")
    name = sha256(os.fsencode(ROOT)).hexdigest()[:12]
    return os.path.join(cache or os.path.expanduser("~/.cache"), "riskodds", name)


_BESIDE = (os.path.join(ROOT, name) for name in (".venv", ".venv-risk"))
VENV = next(filter(_will_do, _BESIDE), None) or _in_the_cache()
BIN = os.path.join(VENV, "Scripts" if os.name == "nt" else "bin")
PYTHON = os.path.join(BIN, "python.exe" if os.name == "nt" else "python")
