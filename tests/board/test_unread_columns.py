"""A column whose heading we do not know is judged by its cells. A slash here ends a line."""

import openpyxl
import pandas as pd
import pytest

from riskodds import RiskError, RiskWarning, load_scenario
from riskodds._files.files import log_in, scenario_in

HEADER = "territory,owner,armies"
BATTLES = "attacker,defender,attackers,defenders,attackers_left,defenders_left"
ROWS = [
    ["territory", "owner", "armies", "Special"],
    ["Siam", "a", 12, None],
    ["Indonesia", "b", 4, "capital"],
    ["New Guinea", "b", 2, None],
]


def read(text):
    return scenario_in(text.replace("/", "\n"))


def position_with(heading, first, second=""):
    return read(f'{HEADER},{heading}/Siam,a,12,"{first}"/Peru,b,4,"{second}"')


def battles_with(heading, first, second=""):
    return log_in(f"{BATTLES},{heading}\na,b,9,4,6,0,{first}\nb,a,9,4,6,0,{second}\n")


@pytest.mark.parametrize("form", ["csv", "xlsx", "frame"])
def test_a_capital_under_any_heading_counts(tmp_path, form):
    source = pd.DataFrame(ROWS[1:], columns=ROWS[0])
    if form == "csv":
        source.to_csv(tmp_path / "special.csv", index=False)
        source = tmp_path / "special.csv"
    if form == "xlsx":
        workbook = openpyxl.Workbook()
        for row in ROWS:
            workbook.active.append(row)
        source = tmp_path / "special.xlsx"
        workbook.save(source)
    with pytest.warns(RiskWarning, match='The column "Special" is read as modifiers'):
        game = load_scenario(source)
    assert round(game.campaign(via=["Siam", "Indonesia", "New Guinea"]).win, 3) == 0.701


@pytest.mark.parametrize(
    "heading",
    ["modifers", "modifyers", "mdoifeirs", "Other modifiers", "Bonus", "Besonderes", "Notes"],
)
def test_modifiers_are_read_in_positions_and_in_battles(heading):
    with pytest.warns(RiskWarning, match="is read as modifiers"):
        game = position_with(heading, "Capital, ammo shortage", "no")
    assert [held.modifiers for held in game.territories.values()] == [
        ("ammo-shortage", "capital"),
        (),
    ]
    with pytest.warns(RiskWarning, match="is read as modifiers"):
        assert [battle.modifiers for battle in battles_with(heading, "wall")] == [("wall",), ()]


@pytest.mark.parametrize(
    "text",
    [
        f"State,{HEADER}/capital,Peru,red,2/blocked,Ural,,",
        f"{HEADER},modifiers,More/Peru,red,2,capital,capital/Ural,,,,blizzard",
        f"{HEADER},Extra,,{HEADER},Extra/Peru,red,2,capital,,Ural,,,blocked",
        "Territory,red,blue,Special/Peru,2,,capital/Ural,,,blocked/Siam,,,no",
    ],
)
def test_every_layout_is_judged(text):
    with pytest.warns(RiskWarning, match="is read as modifiers"):
        game = read(text)
    assert (game.holding("Peru").modifiers, game.holding("Ural").blocked) == (("capital",), True)


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (("Special", "capital", "airfield"), 'line 2: "capital" is under "Special"'),
        (("", "capital"), 'line 2: "capital" is in a column with no heading'),
        (("Special", "captial"), "line 2: .*Did you mean capital"),
        (("modifyers", "airfield"), 'line 2: There is no modifier called "airfield"'),
        (("Holding", "inf, cav"), 'If that column means "cards"'),
        (("Stuff", "", "3 cards"), 'line 3: .*If that column means "cards"'),
        (("Blatt", "I A W"), 'If that column means "cards"'),
        (("cardz", "3"), 'If that column means "cards"'),
    ],
)
@pytest.mark.filterwarnings("ignore:.*is read as modifiers")
def test_a_column_in_doubt_is_refused(cells, message):
    with pytest.raises(RiskError, match=message):
        position_with(*cells)


def test_a_key_beside_the_table_is_not_read():
    with pytest.raises(RiskError, match='"capital" is under "Key"'):
        read(f"{HEADER},,Key/Siam,a,1,,capital/Peru,b,1,,wall")


@pytest.mark.parametrize(
    "cells",
    [
        ("Notes", "my capital", "build a wall here"),
        ("Comment", "a", "in"),
        ("Misc", "attack next turn", "he will go for my capital after this"),
        ("Status", "safe", "weak"),
        ("Will attack", "yes", "no"),
        ("Continent", "Castle", "Temple"),
        ("Score", "3", "4"),
    ],
)
def test_an_ordinary_column_is_passed_over(cells):
    assert position_with(*cells) == position_with("Notes", "")
    assert battles_with(*cells) == battles_with("Notes", "")


@pytest.mark.parametrize("cells", [("Notes", "capital", "weak"), ("Special", "red capital")])
def test_a_note_that_names_a_modifier_is_pointed_out(cells):
    with pytest.warns(RiskWarning, match="line 2: .* is taken for a note"):
        assert position_with(*cells).holding("Siam").modifiers == ()


@pytest.mark.parametrize("heading", ["die", "dcie", "Mode"])
def test_dice_under_any_heading_count(heading):
    with pytest.warns(RiskWarning, match="is read as dice"):
        battles = battles_with(heading, "Balanced Blitz", "fair")
    assert [battle.dice for battle in battles] == ["balanced-3.3", "fair"]


def test_a_verdict_is_not_taken_for_dice():
    assert [battle.dice for battle in battles_with("Luck", "fair", "awful")] == [None, None]
