"""Pyodide, the wheels and the bundler, pinned by version and hash, and kept between builds."""

import hashlib
import re
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

SITE = Path(__file__).resolve().parent.parent
CACHE = SITE.parent / ".cache" / "site"
PACKAGES = {
    "pyodide": ("314.0.8", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"),
    "esbuild-wasm": ("0.28.2", "61594de12ce998652be2aa0ab72dda54bfa49407fb37ee3464468a2aac306baa"),
}
_TARGET = ["--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32", "--only-binary=:all:"]


def package(name: str) -> Path:
    """One from npm."""
    version, sha256 = PACKAGES[name]
    command = [shutil.which("npm") or "npm", "pack", "--silent", f"{name}@{version}"]
    return _kept([sha256], command, name)[0]


def unpack(name: str, folder: Path) -> Path:
    with tarfile.open(package(name)) as archive:
        archive.extractall(folder, filter="data")
    return folder / "package"


def wheels() -> list[Path]:
    pins = SITE / "wheels.txt"
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", *_TARGET]
    hashes = re.findall(r"sha256:(\w+)", pins.read_text("utf-8"))
    return _kept(hashes, [*command, "--require-hashes", "--requirement", str(pins)], "the wheels")


def _kept(hashes: list[str], download: list[str], what: str) -> list[Path]:
    """The files with these hashes. If any is missing or damaged, `download` is run first."""
    CACHE.mkdir(parents=True, exist_ok=True)
    if not _by_hash().keys() >= set(hashes):
        print(f"Downloading {what}...", file=sys.stderr)
        with TemporaryDirectory(dir=CACHE) as work:  # Another build may be reading the cache.
            subprocess.run(download, cwd=work, stdout=subprocess.DEVNULL, check=False)
            for file in Path(work).iterdir():
                file.replace(CACHE / file.name)
    found = _by_hash()
    if not found.keys() >= set(hashes):
        sys.exit(f"Could not download {what}, or what came has the wrong hash.")
    return [found[one] for one in hashes]


def _by_hash() -> dict[str, Path]:
    files = (file for file in CACHE.iterdir() if file.is_file())
    return {hashlib.sha256(file.read_bytes()).hexdigest(): file for file in files}
