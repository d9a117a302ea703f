import json

from riskodds import load_map
from tests.conftest import ROOT


def test_the_drawn_world_is_the_classic_board():
    world = json.loads((ROOT / "src/riskodds/_web/static/world.json").read_text())
    board = load_map()
    assert world["territories"].keys() == {territory.name for territory in board.territories}
    lanes = [lane["between"] for lane in world["lanes"]]
    assert len(lanes) == 24
    assert all(other in board.territory(one).borders for one, other in lanes)
