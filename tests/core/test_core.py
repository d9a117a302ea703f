import ast
import copy
import inspect
import pickle
import re
import subprocess
import sys

import numpy as np
import pytest

import riskodds
from riskodds import RiskError, battle
from riskodds._core.chances import one_in, percent
from riskodds._core.counts import parse_count
from tests.conftest import ROOT


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        (0, "0%"),
        (1, "100%"),
        (1e-300, "<0.1%"),
        (0.00049, "<0.1%"),
        (0.0829, "8.3%"),
        (1 - 1e-16, ">99.9%"),
    ],
)
def test_a_percentage_never_hides_doubt(chance, text):
    assert percent(chance) == text


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        (1 / 2403, "1 in 2,400"),
        (1e-6, "1 in 1 million"),
        (4e-11, "1 in 25 billion"),
        (2e-20, "1 in 5.0 x 10^19"),
    ],
)
def test_one_in(chance, text):
    assert one_in(chance) == text


@pytest.mark.parametrize(
    "text", ["1000", "1,000", "1 000", "1_000", "1'000", "+1000", " 1\u202f000 "]
)
def test_a_thousand(text):
    assert parse_count(text, "Armies") == 1000


@pytest.mark.parametrize(
    "text", ["", "1,00", "1.000", "0,500", "1e3", "1,000 000", "²", "9" * 5000]
)
def test_not_a_count(text):
    with pytest.raises(RiskError, match="Armies"):
        parse_count(text, "Armies")


def test_numpy_integers_are_counts():
    assert battle(np.int64(20), np.uint8(10)) == battle(20, 10)


@pytest.mark.parametrize(
    "bad", [2.5, 3.0, True, np.True_, np.float64(3), "3", None, np.array([3, 4])]
)
def test_other_things_are_not(bad):
    with pytest.raises(ValueError, match="whole number"):
        battle(bad, 1)


RESULTS = {
    "battle": lambda: battle(5, 3, exact=True),
    "campaign": lambda: riskodds.campaign(5, ["<b>=1", 2]),
    "rolls": riskodds.roll_odds,
    "dice": riskodds.die_odds,
    "table": riskodds.win_table,
    "need": lambda: riskodds.armies_needed(3),
    "advice": lambda: riskodds.advise(5, 3),
    "defence": lambda: riskodds.best_spread(6, territories=2, against=6),
    "luck": lambda: riskodds.battle_luck(5, 3, 5, 0),
    "map": riskodds.load_map,
    "plan": lambda: riskodds.best_plan(
        riskodds.Scenario({"Peru": {"owner": "a", "armies": 9}}),
        player="a",
        continent="South America",
    ),
}


@pytest.mark.parametrize("make", RESULTS.values(), ids=RESULTS)
def test_results_are_values_that_show_themselves(make):
    result = make()
    assert result == make() == pickle.loads(pickle.dumps(result)) == copy.deepcopy(result)
    assert hash(result) == hash(make())
    assert str(result).count("\n") >= 3
    assert "<b>" not in result._repr_html_()
    for key in result.to_dict():
        with pytest.raises(AttributeError):
            setattr(result, key, getattr(result, key))


@pytest.mark.parametrize("name", riskodds.__all__)
def test_every_public_name_is_documented(name):
    # Read from the source, since a dataclass with no docstring makes one up.
    (definition,) = ast.parse(inspect.getsource(getattr(riskodds, name))).body
    assert ast.get_docstring(definition)
    # As code, since "battle" and "Rules" are also plain words.
    docs = "\n".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs").glob("*.md"))
    assert re.search(rf"`{name}`|\b{name}\(", docs)


def test_every_public_name_has_a_home():
    assert sorted(name for names in riskodds._HOMES.values() for name in names) == sorted(
        riskodds.__all__
    )


def test_the_page_s_first_answer_waits_for_no_reader_and_no_search():
    code = "import sys, riskodds._api.door, riskodds._api.page.board; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"riskodds._files.files", "riskodds._search"} & set(loaded)


def test_a_battle_imports_only_numpy_and_click():
    code = "import sys; from riskodds._cli.app import run; run(['20', '10']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"numpy", "click"} <= set(loaded)
    assert not {"pydantic", "rich", "fastapi", "matplotlib"} & set(loaded)


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: riskodds.win_chance(5, 3, rules=["bunker"]),
        lambda: riskodds.win_chance(5, 3, tactics={}),
        lambda: riskodds.save_scenario("game.json", riskodds.Scenario()),
        lambda: riskodds.scenario_link({}),
        lambda: riskodds.game_luck(None),
        lambda: riskodds.load_scenario("game.json", map=5),
    ],
)
def test_a_wrong_kind_of_argument_gets_our_own_error(mistake):
    with pytest.raises(RiskError):
        mistake()
