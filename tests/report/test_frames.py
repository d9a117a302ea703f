"""`to_frame()` is the table that `--csv` prints."""

import io
import sys
from fractions import Fraction

import pandas as pd
import pytest

from riskodds import RiskError, Scenario, battle, best_plan, campaign, win_table
from riskodds._core.questions import QUESTIONS, question_of
from riskodds._report import _report
from tests.api.test_api import SMALL, TWINS

LINES = {line.split()[0]: line.replace(" --exact", "") for line, _ in TWINS}
LINES["match"] = "match greedy random --games 2 --cores 1"


@pytest.mark.parametrize("name", sorted(QUESTIONS.keys() - {"table"}))
def test_a_frame_is_what_pandas_reads_from_the_csv(risk, monkeypatch, name):
    results = []
    monkeypatch.setattr("riskodds._report._report", lambda r: results.append(r) or _report(r))
    printed = risk(LINES[name], "--csv").out
    assert question_of(results[0]).name == name
    pd.testing.assert_frame_equal(results[0].to_frame(), pd.read_csv(io.StringIO(printed)))


def test_a_win_table_is_a_labelled_grid_of_its_own():
    table = win_table([5, 10], [1, 3, 6])
    frame = table.to_frame()
    assert (frame.index.name, frame.columns.name, frame.shape) == ("attackers", "defenders", (2, 3))
    assert frame.loc[10, 3] == pytest.approx(battle(10, 3).win)
    frame.loc[10, 3] = 0
    assert table.wins[1, 1] > 0


def test_values_keep_their_types():
    frame = battle(2, 1, exact=True).to_frame()
    assert frame.won.dtype == bool
    assert list(frame.chance_exact) == [Fraction(5, 12), Fraction(7, 12)]
    assert list(campaign(5, ["@home=1"]).to_frame().name) == ["@home"]


def test_a_result_with_no_rows_keeps_its_columns():
    frame = best_plan(Scenario(SMALL), player="blue", take="Peru").to_frame()
    assert (len(frame), list(frame.columns[:2])) == (0, ["source", "target"])


def test_without_pandas(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(RiskError, match="pip install pandas"):
        battle(2, 1).to_frame()
