"""Several fortifying moves, and trading after a kill, in the referee and in the advice."""

from dataclasses import replace
from random import Random

import pytest

from riskodds import (
    Game,
    IllegalMoveError,
    RiskError,
    Scenario,
    best_turn,
    load_scenario,
    scenario_link,
)
from riskodds._files.games.records import record_data, record_from
from riskodds._game.history import turns_of
from riskodds.play import (
    Attack,
    End,
    Fortify,
    Hold,
    MoveIn,
    Trade,
    deal,
    greedy,
    play_game,
    raider,
    random,
    strong,
    turtle,
)
from tests.review.test_review import duel

HOLDINGS = {
    "Argentina": {"owner": "blue", "armies": 6},
    "Peru": {"owner": "blue", "armies": 5},
    "Brazil": {"owner": "blue", "armies": 8},
    "Venezuela": {"owner": "green", "armies": 1},
    "Central America": {"owner": "red", "armies": 20},
}
ATTACKING = {"player": "blue", "phase": "attack"}
CARDS = {"blue": ["infantry", "infantry"], "green": ["infantry"]}


def attacking(**rules):
    game = Game(sets_traded=7, **rules)
    return Scenario(HOLDINGS, cards=CARDS, game=game, turn=ATTACKING).state()


def after_the_kill(state):
    return state.after(Attack("Brazil", "Venezuela"), (8, 0))


def saved_and_opened(state):
    return load_scenario(scenario_link(state)).state()


def test_a_turn_goes_on_until_its_last_fortifying_move():
    state = after_the_kill(attacking(fortify_moves=2)).after(MoveIn(3))
    state = state.play(Fortify("Argentina", "Venezuela", 5), Random(0))
    assert (state.player, state.phase, len(state.hand)) == ("blue", "fortify", 3)
    assert {type(move) for move in state.legal_moves()} == {Fortify, End}
    assert saved_and_opened(state).turn == state.turn
    with pytest.raises(IllegalMoveError, match="has begun to fortify"):
        state.after(Attack("Venezuela", "Central America"), (8, 0))
    with pytest.raises(RiskError, match="has begun to fortify"):
        best_turn(state, player="blue", take="Central America")
    for last_move in (End(), Fortify("Peru", "Venezuela", 4)):
        ended = state.play(last_move, Random(0))
        assert (ended.player, len(ended.position.cards("blue"))) == ("red", 4)


def test_a_kill_lets_three_cards_be_traded_only_where_the_rules_say_so():
    assert after_the_kill(attacking()).after(MoveIn(7)).phase == "attack"
    state = saved_and_opened(after_the_kill(attacking(trade_after_kill=True))).after(MoveIn(7))
    assert state.after(Trade()).to_place == 25
    assert state.after(Hold()).phase == "attack"


def test_a_conquest_that_kills_nobody_allows_no_trade():
    holdings = HOLDINGS | {"Alaska": {"owner": "green", "armies": 1}}
    game, cards = Game(trade_after_kill=True), {"blue": ["infantry"] * 3}
    state = Scenario(holdings, cards=cards, game=game, turn=ATTACKING).state()
    assert after_the_kill(state).after(MoveIn(7)).phase == "attack"


def test_the_advice_counts_on_that_trade_and_makes_it():
    usual = best_turn(attacking(), player="blue", take="Central America")
    state = attacking(trade_after_kill=True)
    turn = best_turn(state, player="blue", take="Central America")
    assert usual.win < 0.1
    assert turn.win > 0.9
    assert [(kill.name, kill.trade) for kill in turn.kills] == [("green", 25)]
    rng, moves = Random(0), []
    while End() not in moves:
        moves.append(turn.next_move(state))
        state = state.play(moves[-1], rng)
    assert Trade() in moves
    assert state.position.owner("Central America") == "blue"


def test_the_advice_makes_several_fortifying_moves_where_it_may():
    start = duel(Argentina=15, Peru=15, Alberta=15, Kamchatka=12, Iceland=12)
    position = replace(start.position, game=Game(fortify_moves=3))
    state = replace(start, position=position, turn=replace(start.turn, phase="attack", to_place=0))
    state = state.after(Fortify("Congo", "Egypt", 1))
    turn = best_turn(state, player="blue", effort=0.1)
    assert (turn.orders, len(turn.later_fortify)) == ((), 1)
    assert "; then " in " ".join(str(turn).split())
    for move in (turn.fortify, *turn.later_fortify):
        state = state.after(move)
    assert state.player != "blue"


def test_every_built_in_player_keeps_to_both_rules():
    players = [strong, turtle, raider, greedy, random]
    start = deal(5, seed=1, game=Game(fortify_moves=3, trade_after_kill=True))
    record = play_game(start, dict(zip(start.order, players, strict=True)), seed=1, turns=25)
    assert not record.forfeits
    assert any(state.phase == "fortify" for state in record.states())
    assert len(turns_of(record)) == 25
    assert record_from(record_data(record)).end == record.end


@pytest.mark.parametrize("rules", [{"fortify_moves": 0}, {"trade_after_kill": "yes"}])
def test_a_setting_that_makes_no_sense_is_refused(rules):
    with pytest.raises(RiskError, match=r"Fortifying moves|true or false"):
        Game(**rules)
