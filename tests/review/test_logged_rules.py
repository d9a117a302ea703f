"""The rules and the map that are read from a log, and correcting that map."""

import pytest

from riskodds import (
    RiskError,
    RiskWarning,
    Scenario,
    best_turn,
    load_map,
    load_scenario,
    save_scenario,
)
from riskodds._cli.app import run
from riskodds._files.games.records import record_data, record_from
from riskodds.play import load_record
from tests.review.test_logs import PASTED

SWEEP = """Game started.
Al started the turn.
Al received 3 troops for 1 territory.
Fell (Al) was reinforced by Al with 3 troops.
Fell (Al) attacked Fen (Cy) conquering it, killing 3, losing 0.
Fell (Al) occupied Fen with 5 troops.
Al received a card.
Al ended the turn.
Bo started the turn.
Bo received 3 troops for 1 territory.
Moor (Bo) was reinforced by Bo with 3 troops.
Moor (Bo) attacked Fell (Al) conquering it, killing 1, losing 2.
Bo received a card.
Bo ended the turn.
Bo started the turn.
Bo received 3 troops for 2 territories.
Moor (Bo) was reinforced by Bo with 3 troops.
Moor (Bo) attacked Tarn (Cy) conquering it, killing 3, losing 3.
Bo received a card.
Bo ended the turn.
Al started the turn.
Al received 3 troops for 1 territory.
Fen (Al) was reinforced by Al with 3 troops.
Fen (Al) attacked Fell (Bo) conquering it, killing 1, losing 0.
Fen (Al) occupied Fell with 7 troops.
Fell (Al) attacked Moor (Bo) conquering it, killing 2, losing 0.
Fell (Al) occupied Moor with 6 troops.
Moor (Al) attacked Tarn (Bo) conquering it, killing 1, losing 0.
Moor (Al) occupied Tarn with 5 troops.
Bo was defeated by Al.
Al received 8 troops for turning in cards Fell, Fen, and Moor.
Tarn (Al) was reinforced by Al with 8 troops.
Tarn (Al) attacked Holm (Cy) conquering it, killing 3, losing 1.
Cy was defeated by Al.
Al won the game.
"""


def saved(tmp_path, text, name="log.txt"):
    file = tmp_path / name
    file.write_text(text, encoding="utf-8")
    return file


def test_the_game_has_as_many_fortifying_moves_as_the_log_shows(tmp_path):
    assert load_record(saved(tmp_path, PASTED)).start.position.game.fortify_moves == 2
    assert load_record(saved(tmp_path, SWEEP)).start.position.game.fortify_moves == 1


def test_a_sweep_that_traded_three_cards_can_be_found_again(tmp_path):
    with pytest.warns(RiskWarning):
        scenario = load_scenario(saved(tmp_path, SWEEP), turn=4)
    assert scenario.game.trade_after_kill
    assert [len(scenario.cards[name]) for name in ("Al", "Bo")] == [1, 2]
    turn = best_turn(scenario, player="Al", eliminate=["Bo", "Cy"])
    assert [(kill.name, kill.trade) for kill in turn.kills] == [("Bo", 8)]


@pytest.mark.parametrize("name", ["Moor", "Moor, The", "Mühle = 2"])
def test_a_guessed_map_can_be_saved_corrected_and_given_back(tmp_path, name):
    log, map_file = saved(tmp_path, PASTED.replace("Moor", name)), tmp_path / "out.map"
    assert run(["convert", str(log), str(map_file)]) == 0
    assert len(load_map(map_file).territories) == 6
    if "," not in name:
        assert load_record(log, map=map_file).guessed_map, "It is still only the guess."
    text = map_file.read_text(encoding="utf-8")
    map_file.write_text(text.replace("\nHolm,,,Elsewhere,", "\nHolm,,,Elsewhere,Fen,"), "utf-8")
    corrected = load_record(log, map=map_file)
    assert not corrected.guessed_map
    assert "Fen" in corrected.start.position.map.territory("Holm").borders


def test_the_classic_board_is_saved_as_a_map_and_read_back(tmp_path):
    save_scenario(Scenario(), tmp_path / "classic.map")
    board = load_map(tmp_path / "classic.map")
    assert board.continents == load_map().continents
    for read, classic in zip(board.territories, load_map().territories, strict=True):
        assert (read.name, read.continent, read.borders) == (
            classic.name, classic.continent, classic.borders,
        )  # fmt: skip


def test_a_name_that_the_format_cannot_hold_is_refused_and_nothing_is_written(tmp_path):
    board = load_record(saved(tmp_path, PASTED.replace("Holm", ";Holm"))).start.position.map
    with pytest.raises(RiskError, match="cannot hold the name"):
        save_scenario(Scenario(map=board), tmp_path / "out.map")
    assert not (tmp_path / "out.map").exists()


def test_a_record_remembers_that_its_map_was_guessed_even_an_old_one(tmp_path):
    data = record_data(load_record(saved(tmp_path, PASTED)))
    assert record_from(data).guessed_map
    del data["guessed_map"]
    assert record_from(data).guessed_map
