"""The page's state has no DOM in it, so Node tests it: the one that Playwright brings."""

import os
import subprocess
from pathlib import Path

import playwright
import pytest

NODE = Path(playwright.__file__).parent / "driver" / ("node.exe" if os.name == "nt" else "node")


@pytest.mark.parametrize("file", sorted(Path(__file__).parent.glob("*.mjs")), ids=lambda f: f.stem)
def test_in_node(file):
    command = [NODE, "--test", "--test-reporter=tap", file]
    ran = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    assert "# pass 0" not in ran.stdout
