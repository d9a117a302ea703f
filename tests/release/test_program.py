"""A program written against release 0.1.0. Add to it, but never change what is here."""

import json
import random
from dataclasses import replace
from fractions import Fraction
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest
from pytest import approx

import riskodds as risk
from tests.web.conftest import serving

from .surface import ROOT

SAMPLE = ROOT / "tests/board/samples/format-1.json"
LINK = SAMPLE.with_suffix(".link").read_text().strip()
HELD = {
    "Siam": {"owner": "blue", "armies": 12},
    "Indonesia": {"owner": "green", "armies": 4, "modifiers": ["bunker"]},
}


def test_battles_and_campaigns():
    rules, tactics = risk.Rules(modifiers=["bunker"]), risk.Tactics(attack_while="3+", leave=2)
    odds = risk.battle(attackers=9, defenders=4, rules=rules, tactics=tactics, exact=True)
    assert (odds.rules, odds.tactics, type(odds.win_exact)) == (rules, tactics, Fraction)
    assert isinstance(odds.sample(rng=random.Random(1)), risk.Outcome)
    path = risk.campaign(9, [1, risk.Step(2, name="Peru", modifiers=["wall"]), "Siam=1"])
    assert path.stages[1].summary.if_won.chance == path.stages[1].conquered
    assert path.sample()[0].attackers_left <= 9
    assert risk.win_chance(20, 10) == approx(risk.win_table([20], [10]).wins[0][0])
    assert risk.mean_losses(20, 10) == approx((8.267, 9.9), abs=5e-4)


def test_a_scenario_is_a_dataclass():
    game = risk.Scenario(HELD, path=["siam", "indo"], tactics=risk.Tactics(leave=2))
    held = game.territories["Indonesia"]
    assert (held.owner, held.armies, held.modifiers) == ("green", 4, ("bunker",))
    assert (game.path, list(game.territories)) == (("Siam", "Indonesia"), list(HELD))
    weaker = replace(game, territories={**game.territories, "Indonesia": replace(held, armies=1)})
    assert weaker.campaign().win > game.campaign(via=["Siam", "Indonesia"]).win
    assert replace(game, rules=risk.Rules(dice="balanced-3.3")).holding("peru").owner is None
    assert game.map.continent("oceania").bonus == 2
    assert game.map.territory("Siam").borders == ("China", "India", "Indonesia")
    with pytest.raises(risk.IllegalMoveError):
        replace(game, path=["Siam", "Peru"])


def test_a_plan_s_attributes():
    plan = risk.best_plan(scenario=risk.Scenario(HELD), player="blue", eliminate="green")
    assert (plan.goal, plan.reason, plan.proven) == ("eliminate green", None, True)
    assert (plan.attacks[0].move_in[12], plan.path) == (11, ("Siam", "Indonesia"))


def test_an_error_is_a_value_error_with_its_message():
    with pytest.raises(ValueError, match=r"^nowhere\.json: There is no such file") as raised:
        risk.load_scenario("nowhere.json")
    assert isinstance(raised.value, risk.UnreadableError)
    assert raised.value.args == (str(raised.value),)
    assert str(risk.RiskError("mine")) == "mine"


@pytest.mark.parametrize("source", [SAMPLE, LINK], ids=["file", "link"])
def test_a_scenario_on_an_imported_map_is_saved_as_it_was(source, tmp_path):
    game = risk.load_scenario(source)
    risk.save_scenario(game, tmp_path / "game.json")
    assert json.loads((tmp_path / "game.json").read_bytes()) == json.loads(SAMPLE.read_bytes())
    assert risk.scenario_link(game).startswith("#s1=")
    assert risk.load_scenario(risk.scenario_link(game)) == game
    risk.save_scenario(game, tmp_path / "game.csv")
    lines = (tmp_path / "game.csv").read_text(encoding="utf-8-sig").splitlines()
    assert lines[:2] == ["territory,owner,armies,modifiers", "Höhe,Zoë,14,"]
    table = risk.load_scenario(tmp_path / "game.csv", map=risk.load_map(SAMPLE))
    assert table.territories == game.territories


def test_the_routes():
    def post(route, **body):
        with urlopen(f"{url}api/v1/{route}", json.dumps(body).encode()) as response:
            return json.load(response)

    with serving() as url:
        assert post("path", scenario=LINK) == risk.load_scenario(LINK).campaign().to_dict()
        scenario = json.loads(SAMPLE.read_bytes())
        plan = post("plan", scenario=scenario, player="Zoë", continent="Land", reinforce=1)
        assert (plan["goal"], plan["path"]) == ("take Land", ["Höhe", "Tal", "See"])
        with pytest.raises(HTTPError) as refusal:
            post("battle", attackers=0, defenders=1)
        with refusal.value as response:
            assert (response.code, list(json.load(response))) == (400, ["detail"])
