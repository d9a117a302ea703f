import pytest
from pytest import approx

from riskodds import Rules, Tactics, battle
from riskodds._api.openapi import description

from .test_api import post


@pytest.mark.parametrize(
    ("rules", "tactics"),
    [({"modifiers": ["bunker"]}, {"attack_while": "4+"}), ({"dice": "balanced-3.3"}, {})],
)
def test_each_battle_is_answered_in_order(rules, tactics):
    a, d = [20, 1, 5, 20], [10, 3, 0, 4]
    body = {"attackers": a, "defenders": d, "rules": rules, "tactics": tactics}
    options = {"rules": Rules(**rules), "tactics": Tactics(**tactics)}
    battles = [battle(*pair, **options) for pair in zip(a, d, strict=True)]
    keys = description()["components"]["schemas"]["Batch"]["required"]
    assert keys == ["win", "mean_attacker_losses", "mean_defender_losses"]
    expected = {key: approx([getattr(one, key) for one in battles]) for key in keys}
    assert post("batch", body) == (200, expected)


@pytest.mark.parametrize(("attackers", "size"), [([2, 2], 2), (2, 1), ([], 0)])
def test_one_number_stands_for_all(attackers, size):
    _, answer = post("batch", {"attackers": attackers, "defenders": 1})
    assert answer["win"] == approx([5 / 12] * size)


@pytest.mark.parametrize(
    ("attackers", "message"),
    [
        ([2], "attackers lists 1 and defenders 2"),
        ([2, True], "attackers[1]: Attackers must be a whole number"),
        ([[2], 2], "attackers[0]: Attackers must be a whole number"),
        (-1, "cannot be negative"),
        (1001, "limit of 1,000 a side"),
        ([2] * 10_001, "limit of 10,000"),
    ],
    ids=range(6),
)
def test_refusals(attackers, message):
    status, answer = post("batch", {"attackers": attackers, "defenders": [1, 2]})
    assert (status, message in answer["detail"]) == (400, True)
