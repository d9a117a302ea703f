"""The values of the estimate's features, worked out by hand on a small board."""

import math

import numpy as np
import pytest
from pytest import approx

from riskodds import Continent, Game, Map, Scenario, Territory
from riskodds._estimate.boards import MapArrays, board_of
from riskodds._estimate.estimator import Estimator
from riskodds._estimate.features import features_of, with_orders_of_play
from riskodds._estimate.network import shipped_weights

# A line of five: a - b - c - d - e. Home is a and b, and is worth 2. Away is the rest, and worth 4.
LINE = Map(
    tuple(
        Territory(name, continent, tuple(borders))
        for name, continent, borders in [
            ("a", "Home", "b"),
            ("b", "Home", "ac"),
            ("c", "Away", "bd"),
            ("d", "Away", "ce"),
            ("e", "Away", "d"),
        ]
    ),
    (Continent("Home", 2), Continent("Away", 4)),
)
HELD = {"a": ("me", 3), "b": ("me", 9), "c": ("foe", 2), "d": ("foe", 2), "e": ("neutral", 5)}
POSITION = Scenario(
    {name: {"owner": owner, "armies": armies} for name, (owner, armies) in HELD.items()},
    map=LINE,
    cards={"foe": 3},
    game=Game(sets_traded=1),
).position


def rough_chance(spare, cost):
    return spare**4 / (spare**4 + cost**4)


COST_OF_TWO, COST_OF_NINE = 0.86 * 2 + 0.7, 0.86 * 9 + 0.7
FOES_NEW_ARMIES = 3 + 0.42 * 6
BY_HAND = {  # For me, and for the foe. The usual player has 8 armies and an income of 4.
    "armies": (math.log(12 / 8 + 0.03), math.log(4 / 8 + 0.03)),
    "land": (math.log(1.03), math.log(1.03)),
    "income": (math.log(5 / 4 + 0.03), math.log(3 / 4 + 0.03)),
    "strength": (math.log(22 / 19 + 0.03), math.log(16 / 19 + 0.03)),
    "strength_to_the_leaders": (1, 16 / 22),
    "cards": (0, 0.75),
    "sets": (0, 0.42),
    "cards_worth_now": (0, 6 / (6 + 8)),
    "cards_worth_later": (0, 10 / (10 + 8)),
    "new_armies": (5 / 13, FOES_NEW_ARMIES / (FOES_NEW_ARMIES + 8)),
    "bonus_held": (2 / 4, 0),
    "bonus_nearly_held": (2 / 4, (2 / 3) ** 4),
    "bonus_dominated": (2 / 4, (4 / 9) ** 2),
    "borders": (1 / 2, 1 / 2),
    "armies_on_borders": (8 / 12, 1 / 4),
    "armies_inland": (2 / 12, 1 / 4),
    "armies_tied_down": (2 / 12, 2 / 4),
    "largest_stack": (9 / 12, 2 / 4),
    "land_outgunned": (rough_chance(2, COST_OF_NINE) / 2, rough_chance(9, COST_OF_TWO) / 2),
    "nearly_out": (1 / 2, 1 / 2),
    "own_prize": (0, 2 * 6 / (6 + 2 * COST_OF_TWO + 0.7)),
    "is_duel": (1, 1),
    "set_value": (6 / 14, 6 / 14),
    "neutral_land": (1 / 5, 1 / 5),
    "is_next": (1, 0),
    "wait": (0, 1),
}


@pytest.mark.parametrize("name", BY_HAND)
def test_a_feature_has_the_value_worked_out_by_hand(name):
    features = features_of(MapArrays(POSITION), board_of(POSITION, ["me", "foe"]))
    features = with_orders_of_play(features, np.array([[0, 1]]))
    assert features.figures[0, :, features.names.index(name)] == approx(BY_HAND[name], abs=1e-4)


def test_weights_for_other_features_are_refused():
    weights = shipped_weights()
    first, second, *rest = weights.features
    for features, named in (
        ((second, first, *rest), "their order"),
        (("luck", second, *rest), "luck"),
    ):
        with pytest.raises(RuntimeError, match=named):
            Estimator(POSITION, weights=weights._replace(features=features)).shares()
