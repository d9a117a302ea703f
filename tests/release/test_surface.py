"""What each release offered, as `surface.py` recorded it there, is still offered."""

import json
from pathlib import Path

import pytest
from pytest import approx

import riskodds

from . import surface

RELEASES = {
    file.stem: json.loads(file.read_text()) for file in Path(__file__).parent.glob("*.json")
}
each_release = pytest.mark.parametrize("release", RELEASES.values(), ids=RELEASES)


@each_release
def test_names(release):
    assert [name for name in release["names"] if name not in riskodds.__all__] == []


@each_release
def test_arguments(release):
    today = surface.calls()
    for call, before in release["calls"].items():
        now = today[call]
        by_position = [p for p in before if p[1] != "KEYWORD_ONLY"]
        assert now[: len(by_position)] == by_position, call
        assert [p for p in before if p not in now] == [], call
        assert [p for p in now if p not in before and p[2] == "required"] == [], call


@each_release
def test_options(release):
    today = surface.options()
    for command, before in release["options"].items():
        assert set(before) <= set(today[command]), command


@each_release
def test_routes(release):
    today = surface.routes()
    for path, before in release["routes"].items():
        assert set(before["keys"]) <= set(today[path]["keys"]), path
        assert set(today[path]["required"]) <= set(before["required"]), path


def assert_kept(before, now, place):
    """Objects may have gained keys. All else is as it was, text to the letter."""
    if isinstance(before, dict):
        for key, item in before.items():
            assert_kept(item, now[key], f"{place}.{key}")
    elif isinstance(before, list):
        for index, pair in enumerate(zip(before, now, strict=True)):
            assert_kept(*pair, f"{place}[{index}]")
    elif isinstance(before, float):
        assert now == approx(before, rel=1e-9, abs=1e-12), place
    else:
        assert (now, type(now)) == (before, type(before)), place


@pytest.mark.parametrize(
    ("line", "before"),
    [
        pytest.param(line, answer, id=f"{version}: {line}")
        for version, release in RELEASES.items()
        for line, answer in release["answers"].items()
    ],
)
def test_json_keys_and_csv_columns(line, before):
    now = surface.answer(line)
    assert_kept(before["json"], now["json"], "")
    assert now["columns"][: len(before["columns"])] == before["columns"]
