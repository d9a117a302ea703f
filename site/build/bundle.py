"""Joins the page's scripts and styles, since a phone would fetch sixty of them in seven rounds."""

import re
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import downloads

_ENTRIES = ("browser.js", "transport.js", "main.js", "worker.js")
_STYLE = re.compile(r'  <link rel="stylesheet" href="(.+)">\n')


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


def join_styles(page: Path) -> None:
    """Put one style sheet in place of those that the page links, in their order."""
    html = page.read_text("utf-8")
    first, *rest = (page.parent / name for name in _STYLE.findall(html))
    first.write_bytes(b"".join(sheet.read_bytes() for sheet in (first, *rest)))
    for sheet in rest:
        sheet.unlink()
    links = [found[0] for found in _STYLE.finditer(html)]
    page.write_text(html.replace("".join(links), links[0]), "utf-8", newline="\n")
