"""The engine's files: Pyodide, and the Python that runs in it."""

import hashlib
import re
import shutil
import subprocess
import sys
import zipfile
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import downloads

_HERE = Path(__file__).parent
_SOURCE = downloads.SITE.parent / "src" / "riskodds"
_PLAYERS = ("__init__", "habits", "raider", "simple", "strong", "turtle", "winning")
"""The computers that a person can play. The rest of `_players` runs matches, in processes."""
_RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")


def build_engine(folder: Path) -> None:
    """Others' code is packed once for each set of pins, since that is most of the wait."""
    package, wheels = downloads.package("pyodide"), downloads.wheels()
    recipe = b"".join(file.read_bytes() for file in (package, *wheels, _HERE / "pack.py"))
    kept = downloads.CACHE / f"packed-{hashlib.sha256(recipe).hexdigest()[:16]}"
    with TemporaryDirectory(dir=downloads.CACHE) as name:
        work = Path(name)
        downloads.unpack("pyodide", work)
        _copy_own_code(work / "own" / "riskodds")
        for wheel in () if kept.exists() else wheels:
            zipfile.ZipFile(wheel).extractall(work / "others")
        (work / "out").mkdir()
        print("Compiling the Python...", file=sys.stderr)
        subprocess.run(["node", _HERE / "pack.mjs", work, _HERE / "pack.py"], check=True)
        folder.mkdir()
        shutil.move(work / "out" / "riskodds.pack", folder)
        for file in _RUNTIME:
            shutil.copyfile(work / "package" / file, folder / file)
        if (work / "others").exists():
            with suppress(OSError):  # Another build got there first.
                (work / "out").rename(kept)
    shutil.copytree(kept, folder, dirs_exist_ok=True)


def _copy_own_code(folder: Path) -> None:
    """Copy the package, without the parts that no route uses."""
    unused = ("_cli", "_web", "_players", "plots", "openapi.py", "__pycache__")
    shutil.copytree(_SOURCE, folder, ignore=shutil.ignore_patterns(*unused))
    (folder / "play.py").unlink()  # As a pattern, this name would also match the page's route.
    (folder / "_players").mkdir()
    for module in _PLAYERS:
        shutil.copy(_SOURCE / "_players" / f"{module}.py", folder / "_players")


def licences() -> str:
    """Those of all that the folder ships."""
    own, (version, _) = downloads.SITE / "licences", downloads.PACKAGES["pyodide"]
    texts = {
        "riskodds": (downloads.SITE.parent / "LICENSE").read_text("utf-8"),
        f"Pyodide {version}, unchanged; its source is at github.com/pyodide/pyodide": (
            own / "pyodide.txt"
        ).read_text("utf-8"),
        "Python, compiled and less the modules that are not used": (own / "python.txt").read_text(
            "utf-8"
        ),
    }
    for wheel in map(zipfile.ZipFile, downloads.wheels()):
        for name in filter(re.compile(r".*\.dist-info/.*LICEN[CS]E").match, wheel.namelist()):
            texts[name] = wheel.read(name).decode()
    return "\n".join(f"{'=' * 78}\n{title}\n\n{text}" for title, text in texts.items())
