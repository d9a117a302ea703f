from fractions import Fraction

import pytest
from hypothesis import given

from riskodds import RiskError, Rules, die_odds, roll_odds
from riskodds._dice.cups import Cup, Cups
from riskodds._dice.modifiers import NAMED, parse_modifiers
from riskodds._dice.rules import cups_of
from tests import reference, strategies


def test_three_dice_against_two():
    odds = roll_odds(exact=True)
    full = odds.rolls[0]
    assert len(odds.rolls) == 6
    assert ([o.count for o in full.outcomes], full.throws) == ([2890, 2611, 2275], 7776)
    assert (full.mean_attacker_losses, full.mean_defender_losses) == (2387 / 2592, 2797 / 2592)
    assert odds.break_even_exact == Fraction(2387, 2797)


def test_second_highest_die():
    first, second = die_odds().ranks
    assert second.attack_counts == (16, 40, 52, 52, 40, 16)
    assert second.defend_counts == (11, 9, 7, 5, 3, 1)
    assert (first.attacker_wins, second.attacker_wins, first.throws) == (3667, 4724, 7776)


def assert_rolls_match(rules):
    for roll in roll_odds(rules=rules, exact=True).rolls:
        found = {(o.attacker_losses, o.defender_losses): o.chance_exact for o in roll.outcomes}
        assert found == reference.roll(rules, roll.attack_dice, roll.defend_dice)


@given(strategies.rules())
def test_rolls_match_the_reference(rules):
    assert_rolls_match(rules)


@pytest.mark.parametrize("name", [name for name in NAMED if name != "defender-chooses"])
def test_each_named_modifier_matches_the_reference(name):
    assert_rolls_match(Rules(modifiers=[name]))


@given(strategies.rules())
def test_pairs_won_add_up_to_the_mean_kills(rules):
    pairs_won = sum(rank.win for rank in die_odds(rules=rules).ranks)
    assert pairs_won == pytest.approx(roll_odds(rules=rules).rolls[0].mean_defender_losses)


@pytest.mark.parametrize(
    ("options", "attack", "defend"),
    [
        ({"modifiers": ["bunker", "bunker"]}, None, Cup((6, 6), shift_high=2)),
        ({"modifiers": ["fortification", "ammo-shortage"]}, None, Cup((6, 6), -1, 0, 1)),
        ({"modifiers": ["wall", "capital", "risiko"]}, None, Cup((6,) * 5)),
        ({"modifiers": ["risiko"], "defend_dice": 5}, None, Cup((6, 6, 6))),
        ({"modifiers": ["attack-commander", "castle"]}, Cup((8, 6)), None),
        ({"modifiers": ["zombie-attack"], "attack_dice": 1}, Cup((6,)), None),
        ({"modifiers": ["defend-commander"] * 3}, None, Cup((8, 8))),
        ({"modifiers": ["capital"] + ["defend-commander"] * 3}, None, Cup((8, 8, 8))),
        ({"modifiers": ["space-station", "capital"]}, None, Cup((8, 8, 8))),
        (
            {"modifiers": ["stronghold", "defend-leader", "attack-leader"]},
            Cup((6, 6, 6), bonus=1),
            Cup((6, 6), bonus=2),
        ),
        ({"modifiers": ["temple"]}, None, Cup((6, 6), lowest_face=2)),
        ({"attack_faces": [6, 12, 8], "attack_dice": 2}, Cup((12, 8)), None),
        ({"attack_faces": [10, 6], "modifiers": ["attack-commander"]}, Cup((10, 8)), None),
    ],
)
def test_what_modifiers_do(options, attack, defend):
    assert cups_of(Rules(**options)) == Cups(attack or Cup((6, 6, 6)), defend or Cup((6, 6)))


@pytest.mark.parametrize("name", ["zombies", "war-god"])
def test_attacker_wins_ties(name):
    assert roll_odds(rules=Rules(modifiers=[name])).rolls[-1].outcomes[0].count == 21


def test_a_leader_passes_the_top_face_and_a_shift_does_not():
    def highest(name):
        return die_odds(rules=Rules(modifiers=[name])).ranks[0].defend_counts

    assert highest("stronghold") == (0, 1, 3, 5, 7, 9, 11)
    assert highest("bunker") == (0, 1, 3, 5, 7, 20)


def test_names_are_read_as_people_type_them():
    assert Rules(modifiers=["Wall", "Ammo Shortage"]) == Rules(modifiers=["ammo-shortage", "wall"])
    assert parse_modifiers("ammo shortage; wall capital, Defend high +1") == (
        "ammo-shortage",
        "capital",
        "defend-high+1",
        "wall",
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"modifiers": ["bunkr"]}, "Did you mean bunker"),
        ({"modifiers": ["defend-hi-1"]}, "Did you mean defend-high-1"),
        ({"modifiers": ["wall"] * 4}, "6 dice, past the limit of 5"),
        ({"attack_faces": [13]}, "limit of 12"),
        ({"attack_dice": 0}, "at least 1"),
        ({"attack_dice": 3, "attack_faces": [8]}, "8,6,6"),
        ({"defend_faces": [1], "modifiers": ["temple"]}, "for ever"),
        ({"dice": "loaded"}, "balanced-3.3"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(RiskError, match=message):
        Rules(**options)


def test_the_largest_dice():
    full = roll_odds(rules=Rules(attack_faces=[12] * 5, defend_faces=[12] * 5)).rolls[0]
    assert sum(outcome.count for outcome in full.outcomes) == full.throws == 12**10
