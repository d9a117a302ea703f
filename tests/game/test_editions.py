import json

import pytest

from riskodds import (
    Game,
    Rules,
    Scenario,
    Tactics,
    battle,
    edition_rules,
    load_scenario,
    scenario_link,
)
from riskodds._api.door import respond
from tests.conftest import ROOT

BLITZ = "balanced-3.3"
FILE = ROOT / "examples/north-america.json"


def answer(route, **body):
    status, text = respond(route, json.dumps(body).encode())
    assert status == 200, text
    return json.loads(text) if isinstance(text, str | bytes) else text


@pytest.mark.parametrize(
    ("edition", "changes", "options", "rules"),
    [
        ("Global Domination", {}, "", Rules(dice=BLITZ)),
        ("global-domination", {"dice": "fair"}, "--fair", Rules()),
        (
            "dutch",
            {"modifiers": ["wall"]},
            "--with wall",
            Rules(modifiers=["defender-chooses", "wall"]),
        ),
        ("RisiKo!", {}, "", Rules(modifiers=["risiko"])),
        ("risiko", {"defend_dice": 2}, "--defend-dice 2", Rules(defend_dice=2)),
    ],
)
def test_an_edition_sets_the_dice_at_every_door(risk, edition, changes, options, rules):
    assert edition_rules(edition, **changes) == rules
    asked = {"edition": edition, "rules": changes}
    wins = [
        json.loads(risk(f"9 6 --json {options} --edition", edition).out)["win"],
        answer("/api/v1/battle", attackers=9, defenders=6, **asked)["win"],
    ]
    assert wins == [battle(9, 6, rules=rules).win] * 2
    saved = load_scenario(FILE)
    expected = Scenario(saved.territories, path=saved.path, rules=rules, tactics=saved.tactics)
    wins = [
        json.loads(risk(f"path --json {options} --edition", edition, FILE).out)["win"],
        answer("/api/v1/path", scenario=FILE.read_text(), **asked)["win"],
    ]
    assert wins == [expected.campaign().win] * 2


def test_another_edition_takes_the_place_of_the_last():
    game = Game(edition="dutch", sets="fixed", sets_traded=3)
    changed = Scenario(game=game, rules=Rules(modifiers=["wall"])).with_edition("global-domination")
    assert changed.rules == Rules(modifiers=["wall"], dice=BLITZ)
    assert changed.game == Game(edition="global-domination", sets_traded=3)


def test_single_rolls_are_fair_in_every_edition(risk):
    rolls = json.loads(risk("rolls --json --edition global-domination").out)
    assert answer("/api/v1/rolls", edition="global-domination") == rolls == answer("/api/v1/rolls")


@pytest.mark.parametrize(
    "new",
    [
        {"tactics": Tactics(until=2)},
        {"tactics": Tactics(attack_while="equal-dice")},
        {"rules": Rules(modifiers=["defender-chooses"])},
        {"territories": {"Peru": {"owner": "a", "armies": 1, "modifiers": ["bonus-defend-die"]}}},
    ],
)
def test_other_boxes_rules_are_kept_in_a_link(new):
    link = scenario_link(Scenario(**new))
    assert (link[:4], load_scenario(link)) == ("#s4=", Scenario(**new))


def test_the_page_advises_the_defender_and_leads_with_the_aim():
    asked = {"stacks": [11], "stages": [{"defenders": 10}], "edition": "dutch"}
    quick = answer("/page/quick", **asked)
    assert "3 or less" in quick["replies"]
    assert [roll["left"] for roll in quick["rolls"]] == [
        [11, 8],
        [10, 9],
        [9, 10],
        [11, 9],
        [10, 10],
    ]
    assert sum(roll["chance"] for roll in quick["rolls"]) == pytest.approx(1)
    assert "3 or less" in answer("/page/dice", edition="dutch")["sentence"]
    quick = answer("/page/quick", stacks=[7], stages=[{"defenders": 5}], tactics={"until": 2})
    assert quick["win"]["text"] == "80.0%"
