"""The example bot, and the moves that a whole game needs."""

import random
import runpy
from types import SimpleNamespace

import pytest

from riskodds import IllegalMoveError, RiskError, Scenario
from tests.conftest import ROOT

bot = SimpleNamespace(**runpy.run_path(str(ROOT / "examples/bot.py")))
HELD = {
    "Siam": {"owner": "blue", "armies": 1},
    "Indonesia": {"owner": "green", "armies": 4},
    "India": {"blocked": True},
}


def test_a_deal_is_even():
    now = bot.deal(["red", "blue"], random.Random(0))
    shares = [now.territories(player) for player in now.players]
    assert [(len(own), sum(map(now.armies, own))) for own in shares] == [(21, 40)] * 2


def test_two_games_are_played_to_the_end():
    for players in (bot.careful, bot.greedy), (bot.greedy, bot.careful):
        assert bot.play(dict(zip("ab", players, strict=True)), seed=0) in ("a", "b")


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
