"""The way to win and the income from capitals, in new files and in those from before them."""

import json

import pytest

from riskodds import Game, Holding, PageQuestion, load_scenario, scenario_link
from riskodds._files.files import exported, scenario_in

from .test_scenarios import SAMPLES


@pytest.mark.parametrize("name", ["format-4.json", "format-4.link"])
def test_format_4_opens_whole(name):
    """These samples must open like this in every later version."""
    scenario = load_scenario(SAMPLES / name)
    assert dict(scenario.territories) == {
        "Siam": Holding("blue", 9, ["capital"]),
        "India": Holding("red", 4, ["headquarters"]),
        "Congo": Holding(blocked=True),
    }
    assert scenario.game == Game(win_by="70%", capital_income=3)
    assert scenario.question == PageQuestion(
        ask="turn", player="blue", hold_territories=2, hold_continents=1
    )
    assert scenario.position.income("red") == 3 + 3
    stored = json.loads((SAMPLES / "format-4.json").read_bytes())
    assert json.loads(exported(scenario, "json")) == stored
    assert scenario_link(scenario).startswith("#s4=")


@pytest.mark.parametrize("name", ["format-3-capitals.json", "format-3-capitals.link"])
def test_an_older_game_with_capitals_keeps_its_rules_even_when_saved_again(name):
    """Version 0.3 saved these samples."""
    scenario = load_scenario(SAMPLES / name)
    assert dict(scenario.territories) == {
        "Siam": Holding("blue", 9, ["capital"]),
        "India": Holding("red", 4, ["capital"]),
    }
    assert scenario.game == Game(edition="global-domination", win_by="world", capital_income=0)
    assert scenario.position.income("blue") == 3
    assert scenario_in(exported(scenario, "json")) == scenario


@pytest.mark.parametrize(
    ("version", "win_by", "income"),
    [(1, "world", 0), (2, "world", 0), (3, "world", 0), (4, None, 2)],
)
def test_only_format_4_takes_its_defaults_from_the_board_and_the_edition(version, win_by, income):
    territories = {
        "Siam": {"owner": "blue", "armies": 9, "modifiers": ["Capital"]},
        "India": {"owner": "red", "armies": 4, "modifiers": ["CAPITAL", "wall"]},
    }
    stored = {"format": version, "territories": territories}
    assert scenario_in(json.dumps(stored)).game.win_by == win_by
    stored["game"] = {"edition": "global-domination"}
    assert scenario_in(json.dumps(stored)).game.capital_income == income
