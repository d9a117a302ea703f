"""Cards, the game and blocked territories, in scenarios, links and tables."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from riskodds import Game, Holding, RiskError, RiskWarning, Scenario, load_scenario, scenario_link
from riskodds._board.hands import KINDS
from riskodds._core.errors import noting
from riskodds._dice.editions import EDITIONS, FORTIFYING, SETS
from riskodds._files.files import exported, scenario_in
from riskodds._files.text import decode

from .test_scenarios import SAMPLES, holdings, text_of

SAMPLE = SAMPLES / "format-2.json"
PERU = {"Peru": Holding("a", 3)}


@pytest.mark.parametrize("name", ["format-2.json", "format-2.link"])
def test_format_2_opens_whole(name):
    """These samples must open like this in every later version."""
    scenario = load_scenario(SAMPLES / name)
    assert dict(scenario.territories) == {
        "Egypt": Holding("blue", 9),
        "East Africa": Holding("green", 3, ["capital"]),
        "Congo": Holding(blocked=True),
    }
    assert scenario.cards == {"green": 4, "blue": ("infantry", "wild")}
    assert scenario.game == Game(
        edition="global-domination",
        sets="fixed",
        sets_traded=3,
        fortify="adjacent",
        capital_income=0,
    )
    assert scenario_in(exported(scenario, "json")) == scenario


@pytest.mark.parametrize(
    ("rules", "dice"), [({}, "balanced-3.3"), ({"dice": "fair"}, "fair")], ids=["absent", "given"]
)
def test_an_edition_gives_the_dice(rules, dice):
    text = text_of(format=2, game={"edition": "global-domination"}, rules=rules)
    assert scenario_in(text).rules.dice == dice


hands = st.integers(0, 30) | st.lists(st.sampled_from(KINDS), max_size=6).filter(
    lambda hand: hand.count("wild") <= 2
)
games = st.builds(
    Game,
    edition=st.sampled_from(list(EDITIONS)),
    sets=st.sampled_from(SETS),
    sets_traded=st.integers(0, 20),
    fortify=st.sampled_from(FORTIFYING),
)


@given(holdings, games, st.data())
def test_it_all_reads_back_as_written(held, game, data):
    with noting():
        scenario = Scenario(held | {"Congo": Holding(modifiers=["wall"], blocked=True)})
        cards = {player: data.draw(hands) for player in scenario.position.players}
        scenario = replace(scenario, cards=cards)
        for kind in "csv", "tsv":
            assert scenario_in(decode(exported(scenario, kind).encode())) == scenario
        scenario = replace(scenario, game=game)
        assert scenario_in(exported(scenario, "json")) == scenario
        assert load_scenario(scenario_link(scenario)) == scenario


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"cards": {"a": 40}}, "cards: a: Cards: 40 is past the limit of 30"),
        ({"cards": {"a": ["wlid"]}}, "cards: a: .*Did you mean wild"),
        ({"cards": [4]}, "cards: Expected an object"),
        ({"game": {"set": "fixed"}}, "game: .*Did you mean sets"),
        ({"game": {"fortify": "anywhere"}}, "game: .*Choose connected, adjacent or none"),
        ({"territories": {"Peru": {"blocked": "yes"}}}, "blocked: Expected true or false"),
        ({"territories": {"Peru": {"owner": "a"}}}, 'Peru: The key "armies" is missing'),
        ({"territories": {"Peru": {"blocked": True, "armies": 1}}}, "Peru: Nobody can hold"),
    ],
)
def test_a_broken_scenario_names_the_place_and_the_cause(keys, message):
    with pytest.raises(RiskError, match=message):
        scenario_in(text_of(format=2, **keys))


def table(*rows):
    with noting() as warnings:
        scenario = scenario_in("\n".join(["territory,owner,armies,modifiers,Cards", *rows]))
    return scenario, list(warnings.values())


def test_a_hand_may_be_on_any_of_its_owner_s_rows():
    scenario, warnings = table(
        "Peru,Red,1,,-",
        "Siam,red,1,,4.0",
        "Ural,RED,1,,4",
        'Japan,blue,1,,"Wild, inf"',
        "China,,,,0",
        "Total,,4,,6",
    )
    assert (scenario.cards, warnings) == ({"Red": 4, "blue": ("infantry", "wild")}, [])


@pytest.mark.parametrize(
    "cells", [",,blocked", ",0,Blizzard", "nobody,,BLOCKED", "-,-,blizzard; blocked"]
)
def test_a_blocked_row(cells):
    assert table(f"Congo,{cells}") == (Scenario({"Congo": {"blocked": True}}), [])


def test_armies_on_a_blocked_row_are_an_error():
    with pytest.raises(RiskError, match="line 2: Nobody can hold a blocked territory"):
        table("Congo,red,2,blizzard")


def test_a_table_has_a_cards_column_only_if_needed_and_says_what_it_leaves_out():
    assert exported(Scenario(PERU), "csv").splitlines()[0].endswith("armies,modifiers")
    with pytest.warns(RiskWarning, match="no place for the path, the rules or the game's settings"):
        assert exported(load_scenario(SAMPLE), "csv").splitlines()[0].endswith("modifiers,cards")


def test_the_command_saves_cards_and_the_game(risk):
    options = (
        "--cards Green=4 --cards blue=infantry,wild --sets fixed --sets-traded 2 --fortify none"
    )
    scenario = load_scenario(risk("convert examples/position.csv " + options).out.strip())
    assert scenario.cards == {"green": 4, "blue": ("infantry", "wild")}
    assert scenario.game == Game(sets="fixed", sets_traded=2, fortify="none")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--cards gren=4", "Did you mean green?"),
        ("--cards green=40", "limit of 30"),
        ("--cards green", "For example: --cards green=4"),
        ("--cards green=4,blue=2", "one player's hand"),
        ("--cards green=", "A hand is a count"),
        ("--sets fixd", "Did you mean fixed?"),
    ],
)
def test_the_command_refuses_a_slip(risk, options, message):
    status, out, err = risk("convert examples/position.csv " + options)
    assert (status, out, message in err) == (2, "", True)


@pytest.mark.parametrize("command", ["path", "need"])
def test_older_questions_do_not_enter_a_blocked_territory(risk, command):
    status, _, err = risk(command, SAMPLE, "--via", "Egypt,East Africa,Congo")
    assert (status, "Congo is blocked" in err) == (2, True)
