"""Builds the site: the page as `risk serve` has it, with site/page laid over it, and the engine."""

import hashlib
import json
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from bundle import bundle, join_styles
from downloads import SITE
from engine import build_engine, licences
from icons import icon
from riskodds._api.page.catalogue import catalogue
from riskodds._report import as_json

_STATIC = SITE.parent / "src" / "riskodds" / "_web" / "static"
_POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' blob:"
_HEAD = f"""  <meta http-equiv="Content-Security-Policy" content="{_POLICY}">
  <link rel="manifest" href="manifest.webmanifest">
  <link rel="apple-touch-icon" href="icon-192.png">
  <link rel="modulepreload" href="js/shared.js">
  <link rel="preload" href="page/catalogue" as="fetch" crossorigin>
  <link rel="preload" href="world.json" as="fetch" crossorigin>
  <script defer src="js/browser.js"></script>
  <script type="module" src="js/transport.js"></script>
"""


def build(folder: Path) -> None:
    shutil.copytree(_STATIC, folder)
    shutil.copytree(SITE / "page", folder, dirs_exist_ok=True)
    bundle(folder / "js")
    join_styles(folder / "index.html")
    _edit(folder / "index.html", "  <script ", f"{_HEAD}  <script ")
    (folder / "page").mkdir()
    (folder / "page" / "catalogue").write_text("".join(as_json(catalogue(None))), "utf-8")
    (folder / "LICENSES.txt").write_text(licences(), "utf-8")
    for size in (192, 512):
        (folder / f"icon-{size}.png").write_bytes(icon(folder / "icon.svg", size))
    build_engine(folder / "engine")
    list_files(folder)


def list_files(folder: Path) -> None:
    """Tell the service worker what makes up this version. Any change makes it a new one."""
    files = {
        file.relative_to(folder).as_posix(): [len(data), hashlib.sha256(data).hexdigest()]
        for file in sorted(folder.rglob("*"))
        if file.is_file() and file.name != "sw.js" and (data := file.read_bytes())
    }
    version = hashlib.sha256(json.dumps(files).encode()).hexdigest()[:16]
    _edit(folder / "sw.js", 'const VERSION = "";', f'const VERSION = "{version}";')
    _edit(folder / "sw.js", "const FILES = {};", f"const FILES = {json.dumps(files)};")


def _edit(file: Path, old: str, new: str) -> None:
    before, after = file.read_text("utf-8").split(old)
    file.write_text(before + new + after, "utf-8", newline="\n")


def main(target: Path) -> None:
    """An earlier build is replaced only once the new one is whole. Nothing else ever is."""
    ours = ("sw.js", "engine/pyodide.mjs")
    is_ours = all((target / name).is_file() for name in ours)
    if target.exists() and not is_ours and (not target.is_dir() or any(target.iterdir())):
        sys.exit(f"{target} already holds something that is not this site. Name a new folder.")
    with TemporaryDirectory() as work:
        build(draft := Path(work, "site"))
        target.mkdir(parents=True, exist_ok=True)
        # What is not ours, such as a CNAME or a .git, stays.
        for part in draft.iterdir():
            if part.is_dir():
                shutil.rmtree(target / part.name, ignore_errors=True)
            shutil.move(part, target / part.name)
    print(f"Built the site in {target}. Any file host can serve it.")


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1].startswith("-"):
        sys.exit("Give the folder to build the site in, as in: scripts/site dist/site")
    main(Path(sys.argv[1]))
