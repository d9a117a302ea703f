"""A turn under way loses no land, armies or cards when it becomes a plain position."""

from dataclasses import replace

import pytest

from riskodds import RiskWarning, Scenario, best_turn, load_scenario, save_scenario, threats
from riskodds._core.errors import noting

BOARD = {
    "Siam": {"owner": "blue", "armies": 9},
    "India": {"owner": "blue", "armies": 2},
    "China": {"owner": "red", "armies": 4},
}
MOVE_IN = {"phase": "move_in", "source": "Siam", "target": "Indonesia", "fewest": 3}


def during(**turn):
    taken = {"Indonesia": {"armies": 0}} if "target" in turn else {}
    return Scenario(BOARD | taken, cards={"blue": 2}, turn={"player": "blue", **turn})


def blues(position):
    armies = {name: position.armies(name) for name in position.territories("blue")}
    return armies, position.cards("blue")


@pytest.mark.parametrize(
    ("turn", "armies", "cards", "said"),
    [
        (MOVE_IN, {"India": 2, "Siam": 6, "Indonesia": 3}, 3, "we move 3 from Siam"),
        ({"phase": "attack", "conquered": True}, {"India": 2, "Siam": 9}, 3, "card that blue"),
        ({"phase": "attack"}, {"India": 2, "Siam": 9}, 2, "turn under way"),
        ({"phase": "place", "to_place": 11}, {"India": 2, "Siam": 20}, 2, "11 armies still"),
        ({"phase": "place", "to_place": 1}, {"India": 2, "Siam": 10}, 2, "1 army still"),
        ({"phase": "place", "to_place": 3}, {"India": 2, "Siam": 9}, 2, "turn under way"),
        (
            {"phase": "place", "to_place": 3, "conquered": True},
            {"India": 2, "Siam": 12},
            3,
            "put on Siam",
        ),
    ],
)
def test_a_table_holds_the_end_of_the_turn(tmp_path, turn, armies, cards, said):
    with noting() as warnings:
        save_scenario(during(**turn), tmp_path / "out.csv")
    assert said in " ".join(warnings)
    assert blues(load_scenario(tmp_path / "out.csv").position) == (armies, cards)


def test_convert_keeps_the_conquest(risk, tmp_path):
    save_scenario(during(**MOVE_IN), tmp_path / "moving-in.json")
    assert load_scenario(tmp_path / "moving-in.json") == during(**MOVE_IN)
    ran = risk("convert", tmp_path / "moving-in.json", tmp_path / "out.csv")
    assert "blue has yet to move into Indonesia" in ran.err
    assert "Indonesia,blue,3," in (tmp_path / "out.csv").read_text(encoding="utf-8")


def test_a_bare_position_keeps_the_conquest(tmp_path):
    game = during(**MOVE_IN)
    with pytest.warns(RiskWarning, match="we move 1 from Siam"):
        save_scenario(game.position, tmp_path / "out.json")
    saved = load_scenario(tmp_path / "out.json").position
    assert blues(saved)[0] == {"India": 2, "Siam": 8, "Indonesia": 1}
    with pytest.warns(RiskWarning, match="we move 3 from Siam"):
        moved = game.with_position(game.position)
    assert blues(moved.position)[0] == {"India": 2, "Siam": 6, "Indonesia": 3}


def test_another_player_starts_from_the_end_of_the_turn():
    game = during(**MOVE_IN)
    ended = game.state("red").position
    assert blues(ended) == ({"India": 2, "Siam": 6, "Indonesia": 3}, 3)
    plain = replace(game, turn=None).with_position(ended)
    with pytest.warns(RiskWarning, match="we move 3 from Siam"):
        turn = best_turn(game, player="red", take="Siam", effort=0.1)
    assert turn.win == best_turn(plain, player="red", take="Siam", effort=0.1).win


def test_a_threat_counts_the_card_that_is_earned():
    found = threats(during(phase="attack", conquered=True), player="red", effort=0.1)
    assert found.opponents[0].set_chance > 0
