import os
import subprocess
import sys
import zipfile

import pytest

from tests.conftest import ROOT

from .conftest import serving


@pytest.mark.smoke
def test_the_page_works_from_a_wheel(visit, tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
        assert "riskodds/py.typed" in wheel.namelist()
    outside = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(tmp_path / "site")}}
    where = [sys.executable, "-c", "import riskodds; print(riskodds.__file__)"]
    assert subprocess.check_output(where, text=True, **outside).startswith(str(tmp_path))
    with serving(**outside) as address:
        player = visit(at=address)
        player.button("Show me an example").click()
        player.reads("board-sentence", "Greenland")
        player.page.close()
