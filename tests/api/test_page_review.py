"""A whole game, opened and reviewed through the page's routes."""

import pytest

from riskodds import load_scenario, review
from riskodds._files.games import parse_game
from riskodds._files.games.records import record_data
from riskodds._files.scenarios import scenario_from
from tests.api.test_page import answer, upload
from tests.conftest import ROOT
from tests.review.test_logs import PASTED
from tests.review.test_review import BLUNDER


@pytest.mark.filterwarnings("ignore:The map was built from the log")
def test_each_stop_has_the_board_and_the_estimates_of_the_library(tmp_path):
    (file := tmp_path / "log.txt").write_text(PASTED)
    opened = answer("open", **upload("log.txt", PASTED.encode()))
    found, board = review(file), parse_game(PASTED).start.position.map
    *stops, end = answer("review", record=opened["record"], moments=False)["stops"]
    for number, (stop, turn) in enumerate(zip(stops, found.turns, strict=True), start=1):
        shares = {one["name"]: one["estimate"] for one in stop["standings"]}
        assert shares == {name: share for name, share in turn.estimates.items() if share}
        start = load_scenario(file, turn=number).state()
        assert scenario_from(stop["scenario"], board).state() == start
    assert [order["text"] for order in stops[0]["played"]["orders"]] == [
        "Moor from Fell (Upper), 8 v 3: won, with 7 left.",
        "Fen from Moor, 5 v 3: broke off at 3 v 3.",
    ]
    assert (stops[0]["played"]["placed"], end["played"]) == ({"Fell (Upper)": 5}, None)


def test_only_the_whole_answer_has_the_moments():
    record = record_data(BLUNDER)
    assert answer("review", record=record, moments=False)["moments"] == []
    (moment,) = answer("review", record=record)["moments"]
    assert (moment["stop"], moment["change"]) == (0, review(BLUNDER).moments[0].change)
    assert moment["preferred"]["wording"]["first_moves"]


def test_a_log_ignores_the_map_that_happens_to_be_in_view():
    islands = load_scenario(ROOT / "examples/archipelago.map").map.to_dict()
    found = answer("open", map=islands, **upload("log.txt", PASTED.encode()))
    assert "Moor" in found["scenario"]["territories"]
