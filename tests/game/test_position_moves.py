"""The moves of a position that a whole game needs."""

import pytest

from riskodds import IllegalMoveError, RiskError, Rules, Scenario, battle

HELD = {
    "Siam": {"owner": "blue", "armies": 1},
    "Indonesia": {"owner": "green", "armies": 4},
    "India": {"blocked": True},
}


def test_fronts_need_no_armies_and_go_round_blocked_territories():
    now = Scenario(HELD).position
    assert (now.fronts("blue"), now.attacks("blue")) == (
        [("Siam", "China"), ("Siam", "Indonesia")],
        [],
    )


def test_cards_are_drawn_and_traded():
    start = now = Scenario(HELD).position
    for value in 4, 6:
        for _ in range(3):
            assert now.set_value("blue") == 0
            now = now.after_drawing("Blue", "horse")
        assert (now.cards("blue"), now.set_value("blue")) == (("cavalry",) * 3, value)
        now = now.after_trading("blue")
    assert now == Scenario(HELD, game=now.game).position
    assert (now.game.sets_traded, start.game.sets_traded) == (2, 0)


def test_a_hand_that_is_a_count_is_sure_of_a_set_at_five():
    now = Scenario(HELD, cards={"blue": 4}).position
    with pytest.raises(IllegalMoveError, match="not sure of a set"):
        now.after_trading("blue")
    assert now.after_drawing("blue", "wild").after_trading("blue").cards("blue") == 2


def test_cards_that_cannot_be_drawn():
    now = Scenario(HELD, cards={"blue": ["wild", "wild"]}).position
    with pytest.raises(RiskError, match="only 2 wild"):
        now.after_drawing("blue", "wild")
    with pytest.raises(IllegalMoveError, match="not in the game"):
        now.after_drawing("red")


def test_a_third_wild_cannot_be_drawn_into_any_hand():
    now = Scenario(HELD, cards={"green": ["wild"], "blue": ["wild"]}).position
    with pytest.raises(IllegalMoveError, match="only 2 wild"):
        now.after_drawing("blue", "wild")


def test_an_empty_territory_costs_nothing():
    now = Scenario(HELD).position
    assert now.after_battle("Indonesia", "New Guinea", (4, 0)).armies("New Guinea") == 3
    with pytest.raises(IllegalMoveError, match="empty, so all 4 attackers are left"):
        now.after_battle("Indonesia", "New Guinea", (3, 0))


@pytest.mark.parametrize(
    "other", [battle(3, 1), battle(4, 0), battle(4, 1, rules=Rules(modifiers=["bunker"]))]
)
def test_an_outcome_of_another_battle_is_refused(other):
    game = Scenario(HELD, path=["Indonesia", "Siam"])
    for own in battle(4, 1).outcomes[0], game.campaign().stages[0].outcomes[0]:
        assert game.position.after_battle("Indonesia", "Siam", own).owner("Siam") == "green"
    with pytest.raises(IllegalMoveError, match=r"That outcome is of (another|other)"):
        game.position.after_battle("Indonesia", "Siam", other.outcomes[0])
