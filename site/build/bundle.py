"""Joins the page's scripts, since a phone would fetch fifty of them in seven rounds."""

import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import downloads

_ENTRIES = ("transport.js", "main.js", "worker.js")


def bundle(scripts: Path) -> None:
    """Leave only the entries in the folder, and `shared.js` for what they have in common."""
    with TemporaryDirectory() as name:
        esbuild, out = (
            downloads.unpack("esbuild-wasm", Path(name)) / "bin/esbuild",
            Path(name, "js"),
        )
        options = (
            "--bundle --splitting --minify --format=esm --chunk-names=shared --log-level=warning"
        )
        command = ["node", str(esbuild), *_ENTRIES, *options.split(), f"--outdir={out}"]
        subprocess.run(command, cwd=scripts, check=True)
        shutil.rmtree(scripts)
        shutil.move(out, scripts)
