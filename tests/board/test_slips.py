"""A slip of the keyboard makes no new player, in a typed line, a typed list or a table."""

import pytest

from riskodds import RiskError, RiskWarning, Scenario, load_map
from riskodds._files.files import exported, scenario_in
from riskodds._files.text import decode
from riskodds._files.typed import Reader

PLAYERS = ["green", "Ann", "Robert", "Mario"]
SLIPS = {
    "Capitol": "capital",
    "Kapital": "capital",
    "Bunkr": "bunker",
    "Ammo Shortge": "ammo-shortage",
    "Blokced": "blocked",
    "Emtpy": "empty",
    "Nuetral": "neutral",
    "Gren": "green",
    "Grean": "green",
    "Yelow": "yellow",
    "Bule": "blue",
    "Robret": "Robert",
    "Robart": "Robert",
}
NAMES = ["Anna", "Maria", "Roberta", "Fred", "Greg", "Gary", "Walt", "Sam", "Mary Lou", "Alberto"]


def on_the_page(line):
    return [entry.owner for entry in Reader(load_map(), PLAYERS).entries(line)]


def in_a_file(layout, owner):
    places = ["Peru", "Siam", "Ural", "Japan", "Ontario"]
    rows = [layout.format(*row) for row in zip(places, [*PLAYERS, owner], strict=True)]
    header = ["territory,owner,armies"] if "," in layout else []
    return scenario_in("\n".join([*header, *rows])).holding("Ontario").owner


@pytest.mark.parametrize(("slip", "meant"), SLIPS.items())
def test_a_slip_is_refused(slip, meant):
    hint = f"Did you mean (the modifier )?{meant}\\?"
    for line in f"Ontario {slip}", f"Ontario {slip} 5":
        with pytest.raises(RiskError, match=hint):
            on_the_page(line)
    for layout in "{} {} 5", "{},{},5":
        with pytest.raises(RiskError, match=f"line [56]: .*{hint}"):
            in_a_file(layout, slip)


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("Ontario Cap", "capital"),
        ("Ontario Yel 3", "yellow"),
        ("Ontario Wal", "wall"),
        ("Ontario Fortified", "fortification"),
        ("Ontario Defend-hihg+1", "defend-high"),
        ("Ontario 5 Yelow", "yellow"),
        ("Ontario green 3 Capitol", "capital"),
        ("Ontario Zoe Capitol 3", "capital"),
        ("Ontario Quebce 3", "Quebec"),
    ],
)
def test_other_slips_in_a_line(line, meant):
    with pytest.raises(RiskError, match=f"Did you mean {meant}"):
        on_the_page(line)


@pytest.mark.parametrize("name", NAMES)
def test_a_real_name_is_a_new_player(name):
    assert on_the_page(f"Ontario {name} 5") == [name]
    assert in_a_file("{} {} 5", name) == in_a_file("{},{},5", name) == name


def test_a_slip_is_caught_before_the_name_that_it_misses():
    with pytest.raises(RiskError, match=r"line 1: .*Did you mean Robert"):
        scenario_in("Peru Robret 1\nSiam Robert 2\nUral Robert 3")


def test_a_modifier_is_no_owner_but_zombies_are():
    with pytest.raises(RiskError, match="Did you mean the modifier capital"):
        in_a_file("{},{},5", "Capital")
    assert in_a_file("{},{},5", "Zombies") == "Zombies"


@pytest.mark.parametrize("name", ["Gren", "Capitol Hill"])
def test_a_name_in_quotes_is_a_player(name):
    assert on_the_page(f'Ontario "{name}" 5, Peru {name}') == [name, name]
    assert in_a_file("{} {} 5", f"\u201c{name}\u201d") == name
    assert in_a_file("{} {} 5", f'"{name}"') == name


def test_a_table_that_we_save_opens_whatever_its_names():
    game = Scenario(
        {"Peru": {"owner": "green", "armies": 1}, "Siam": {"owner": "Gren", "armies": 2}}
    )
    with pytest.warns(RiskWarning, match='"Gren" is read as a player of their own'):
        assert scenario_in(decode(exported(game, "csv").encode())) == game
