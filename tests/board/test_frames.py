"""Logs and positions given as data frames, or as rows of dicts."""

from itertools import repeat

import numpy as np
import pandas as pd
import pytest

from riskodds import RiskError, RiskWarning, game_luck, load_scenario
from tests.conftest import ROOT

LOG, POSITION = ROOT / "examples/game-log.csv", ROOT / "examples/online-game.csv"
FORMS = {
    "as read": lambda frame: frame,
    "nullable": lambda frame: frame.convert_dtypes(),
    "floats": lambda frame: frame.astype(dict.fromkeys(frame.select_dtypes("number"), "float32")),
    "other headings": lambda frame: frame.rename(columns=str.upper).assign(note="a\tb\n", n=1.5),
    "indexed": lambda frame: frame.set_index(frame.columns[0]),
    "an empty row": lambda frame: frame.reindex([-1, *frame.index]),
    "dicts with NaN": lambda frame: frame.to_dict("records"),
    "dicts with NA": lambda frame: (dict(row) for _, row in frame.convert_dtypes().iterrows()),
    "dicts with None": lambda frame: frame.replace(np.nan, None).to_dict("records"),
}
FIGHT = {"attacker": "a", "defender": "b", "attackers": 5, "defenders": 1}
FIGHT |= {"attackers_left": 5, "defenders_left": 0}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_rows_are_read_as_their_file_is(form):
    luck = game_luck(form(pd.read_csv(LOG)))
    assert luck.players == game_luck(LOG).players
    assert {battle.line for battle in luck.battles} == {None}
    assert load_scenario(form(pd.read_csv(POSITION))) == load_scenario(POSITION)


def test_a_cell_may_be_a_list():
    row = {"territory": "Siam", "owner": "nan", "armies": 3}
    game = load_scenario([row | {"modifiers": ["wall", "bunker"], "cards": ("wild", "cavalry")}])
    assert set(game.holding("Siam").modifiers) == {"wall", "bunker"}
    assert game.cards == {"nan": ("cavalry", "wild")}


@pytest.mark.parametrize(
    ("read", "rows", "message"),
    [
        (game_luck, [FIGHT, FIGHT | {"attackers": 5.5}], "Battle 2: Attackers must be a whole"),
        (game_luck, [FIGHT | {"attackers": True}], "Battle 1: Attackers must be a number"),
        (game_luck, pd.DataFrame([FIGHT | {"attackers": 4}], [7]), "index 7: 4 v 1 cannot end"),
        (game_luck, pd.DataFrame([FIGHT | {"defenders": None}]), "index 0: The defenders cell is"),
        (game_luck, pd.DataFrame([FIGHT]).iloc[:, 1:], "The header has no attacker column"),
        (game_luck, pd.DataFrame(), "No header row"),
        (game_luck, pd.DataFrame([FIGHT])[:0], "no battles"),
        (game_luck, [], "no battles"),
        (game_luck, FIGHT, "Battle 1: A row is a dict of attacker, defender"),
        (game_luck, repeat({"attacker": "a"}), "limit of 20,000 rows"),
        (load_scenario, pd.DataFrame([FIGHT]), "a battle log, not a position"),
        (load_scenario, [{"territory": "Qq", "owner": "a", "armies": 1}], "row 1: There is no"),
    ],
    ids=range(12),
)
def test_refusals(read, rows, message):
    with pytest.raises(RiskError, match=message):
        read(rows)


def test_a_misspelt_key_is_not_passed_over_in_silence():
    with pytest.warns(RiskWarning, match='"modifers" is read as modifiers'):
        luck = game_luck([FIGHT | {"modifers": ["bunker"]}])
    assert luck.players == game_luck([FIGHT | {"modifiers": ["bunker"]}]).players
    assert luck.players != game_luck([FIGHT]).players
