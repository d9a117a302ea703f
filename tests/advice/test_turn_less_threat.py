from riskodds import best_turn, load_scenario
from riskodds._advice.turn import best_turn_less_threat
from tests.conftest import ROOT


def test_it_is_the_same_turn():
    game = load_scenario(ROOT / "bench/positions/capitals.csv")
    asked = {"player": "blue", "reinforce": None, "effort": 0.02}
    whole = best_turn(game, **asked).to_dict()
    assert best_turn_less_threat(game, **asked).to_dict() == whole | {"threat": None}
