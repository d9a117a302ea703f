from dataclasses import replace

import pytest

from riskodds import Game, Holding, IllegalMoveError, RiskError, RiskWarning, Scenario, best_plan
from riskodds._api.requests import WithGame
from riskodds._board.transitions import with_armies
from riskodds._files.scenarios import scenario_data
from riskodds._scenario.path import targets
from riskodds._scenario.scenario import overridden

BLOCKED = Holding(blocked=True)
GAME = Scenario(
    {
        "Venezuela": Holding("blue", 9),
        "Peru": Holding("blue", 2),
        "Argentina": Holding("blue", 1),
        "Brazil": {"blocked": True},
        "Central America": Holding("Green", 2),
        "North Africa": Holding("red", 1),
    },
    cards={"green": 4, "BLUE": ["wild", "infantry", "cavalry"], "red": 0},
    game=Game(sets_traded=2),
)
NOW = GAME.position


def test_hands_belong_to_owners_however_they_are_cased():
    assert dict(GAME.cards) == {"Green": 4, "blue": ("infantry", "cavalry", "wild")}
    assert [NOW.cards(name) for name in ("Green", "GREEN", "red", "nobody")] == [4, 4, 0, 0]
    with pytest.raises(RiskError, match="Green is listed twice"):
        replace(GAME, cards={"green": 1, "Green": 2})


def test_new_armies_count_a_set_only_if_it_is_sure():
    assert [NOW.new_armies(name) for name in ("blue", "green", "nobody")] == [3 + 2 + 8, 3, 0]


def test_cards_with_no_territory_are_kept_with_a_warning():
    with pytest.warns(RiskWarning, match='"gren" has cards, but no territory. Did you mean Green'):
        scenario = replace(GAME, cards={"gren": 5})
    with pytest.warns(RiskWarning):
        assert scenario.with_position(scenario.position).cards == {"gren": 5}
    assert scenario.position.new_armies("gren") == 0


@pytest.mark.parametrize(
    ("own", "victims", "after"),
    [
        (["wild"], 2, ("wild", "unknown", "unknown")),
        (2, 3, 5),
        (2, ["wild"], ("wild", "unknown", "unknown")),
        (["wild"], ["infantry"], ("infantry", "wild")),
        (0, ["wild"], ("wild",)),
        (["wild"], 0, ("wild",)),
    ],
)
def test_a_kill_wins_the_cards(own, victims, after):
    scenario = replace(GAME, cards={"blue": own, "green": victims})
    killed = scenario.position.after_battle("Venezuela", "Central America", (5, 0))
    assert scenario.with_position(killed).cards == {"blue": after}


def test_other_moves_leave_the_cards_alone():
    wider = replace(GAME, territories={**GAME.territories, "Japan": Holding("green", 1)}).position
    for moved in (
        wider.after_battle("Venezuela", "Central America", (5, 0)),
        NOW.after_battle("Venezuela", "Central America", (1, 1)),
        NOW.after_placing("blue", {"Peru": 1}).after_fortifying("Peru", "Argentina", 1),
        with_armies(NOW, list(NOW.armies_at)),
    ):
        assert GAME.with_position(moved).cards == GAME.cards
    assert len({NOW, GAME.with_position(NOW).position, replace(GAME, cards={}).position}) == 2


@pytest.mark.parametrize(
    ("rule", "reached", "why_not"),
    [
        ("connected", ["Argentina", "Peru"], "joined by their own"),
        ("adjacent", ["Peru"], "next door"),
        ("none", [], "no fortifying"),
    ],
)
def test_fortifying_rules(rule, reached, why_not):
    now = replace(GAME, game=Game(fortify=rule)).position
    assert sorted(to for at, to in now.fortify_moves("blue") if at == "Venezuela") == reached
    with pytest.raises(IllegalMoveError, match=rf"Brazil \(blocked\): .*{why_not}"):
        now.after_fortifying("Venezuela", "Brazil", 1)


def test_the_rest_of_a_continent_earns_its_bonus():
    assert NOW.continents("blue") == ["South America"]
    australia = [t.name for t in GAME.map.territories if t.continent == "Australia"]
    frozen = Scenario({"Siam": Holding("blue", 1), **dict.fromkeys(australia, BLOCKED)})
    assert frozen.position.income("blue") == 3


def test_nobody_holds_or_enters_a_blocked_territory():
    assert NOW.attacks("blue") == [("Venezuela", "Central America")]
    assert targets(GAME.position, ["Venezuela"]) == ["Central America"]
    for move in (
        lambda: NOW.battle("Peru", "Brazil"),
        lambda: NOW.after_placing("blue", {"Brazil": 1}),
        lambda: GAME.campaign(via=["Peru", "Brazil", "North Africa"]),
        lambda: GAME.campaign(via=["Brazil", "North Africa"]),
    ):
        with pytest.raises(IllegalMoveError, match=r"Brazil (is |\()blocked"):
            move()
    with pytest.raises(RiskError, match="Peru: Nobody can hold a blocked territory"):
        Scenario({"Peru": {"owner": "red", "armies": 1, "blocked": True}})


def test_a_plan_goes_round_a_blocked_territory():
    plan = best_plan(GAME, player="blue", eliminate="red", reinforce=9)
    assert plan.win > 0
    assert "Brazil" not in [attack.target for attack in plan.attacks]


def test_an_edition_brings_the_modifiers_that_it_always_has():
    once = replace(GAME, game=Game(edition="risiko"))
    assert once.rules.modifiers == replace(once).rules.modifiers == ("risiko",)


def test_overriding_cards_and_the_game():
    changed = overridden(GAME, cards={"green": "wild", "blue": 0}, game={"sets": "fixed"})
    assert (changed.cards, changed.game) == (
        {"Green": ("wild",)},
        Game(sets="fixed", sets_traded=2),
    )
    request = WithGame(
        scenario=scenario_data(GAME),
        cards={"green": ["wild"], "blue": 0.0},
        game={"sets": "progressive"},
        sets="fixed",
    )
    assert request.opened() == changed
    with pytest.raises(RiskError, match=r'no player called "gren"\. Did you mean Green'):
        overridden(GAME, cards={"gren": 4})
