"""`turtle` and `raider` make legal moves, beat `greedy`, and each play in their own style."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest

from riskodds import Game, Map
from riskodds._board.holding import Holding
from riskodds._board.map import classic_map
from riskodds._board.position import position_of
from riskodds._dice.rules import CLASSIC
from riskodds._game.state import state_at
from riskodds.play import Attack, End, Place, State, TurnSoFar, match, play_game, raider, turtle
from training.maps import made_up_map

both_players = pytest.mark.parametrize("player", [turtle, raider])


def continent(name, owner):
    territories = classic_map().territories
    return {land.name: Holding(owner, 1) for land in territories if land.continent == name}


def red_to_move(holdings):
    """Return a classic board on which the neutral has 2 armies on all that is not given."""
    board = classic_map()
    neutral_land = {land.name: Holding("neutral", 2) for land in board.territories}
    far_away = {"Greenland": Holding("blue", 200)}
    position = position_of(board, CLASSIC, Game(), neutral_land | far_away | holdings, {})
    return state_at(position, sorted(position.players, reverse=True), TurnSoFar("red"))


def after_turn(player, state):
    """Return the position after red's turn, in which no attack costs red an army."""
    while state.player == "red" and not state.winner:
        move = player(state)
        if isinstance(move, Attack):
            whole_battle = Attack(move.source, move.target)
            state = state.after(whole_battle, (state.position.armies(move.source), 0))
        else:
            state = state.after(move)
    return state.position


def awkward_start(rng, game):
    """Return a start with one-way borders, bad bonuses, odd land, and full hands of any cards."""
    plain = made_up_map(rng)
    territories = [replace(land, borders=land.borders[1:]) for land in plain.territories]
    continents = [replace(group, bonus=rng.randint(-9, 5)) for group in plain.continents]
    board = Map(tuple(territories), tuple(continents))
    order = ("red", "blue", "green")
    holdings = {}
    for land, owner in zip(territories, order * len(territories), strict=False):
        modifiers = ["capital"] if rng.random() < 0.1 else []
        holdings[land.name] = Holding(owner, rng.randint(1, 6), modifiers)
    odd_land = [Holding("neutral", 3), Holding("neutral", 1), Holding(), Holding(blocked=True)]
    for land, holding in zip(territories, odd_land, strict=False):
        holdings[land.name] = holding
    hands = {} if game.sets == "none" else {"red": 5, "blue": 4, "green": ("infantry",) * 5}
    position = position_of(board, CLASSIC, game, holdings, hands)
    return state_at(position, order, TurnSoFar("red"))


@pytest.mark.parametrize(
    ("sets", "fortify"),
    list(product(["progressive", "fixed", "risiko", "none"], ["connected", "adjacent", "none"])),
)
def test_every_move_is_legal(sets, fortify):
    start = awkward_start(Random(sets + fortify), Game(sets=sets, fortify=fortify))
    players = {"red": turtle, "blue": raider, "green": turtle}
    record = play_game(start, players, seed=1, turns=45)
    assert not record.forfeits
    assert any(isinstance(step.move, Attack) for step in record.steps)


@both_players
def test_with_no_armies_to_use_it_ends_the_turn(player):
    start = red_to_move({"Siam": Holding("red", 1)})
    assert player(State(start.position, start.order, TurnSoFar("red", "attack"))) == End()


@both_players
def test_it_beats_three_greedy_players(player):
    # An equal player would win 10, and would reach 20 in fewer than one match in a thousand.
    score = match([player, "greedy", "greedy", "greedy"], games=40, cores=1).players[0]
    assert score.wins >= 20
    assert score.forfeits == 0


@both_players
def test_it_guards_its_capital(player):
    holdings = {"Siam": Holding("red", 2, ["capital"]), "India": Holding("blue", 9)}
    state = red_to_move(holdings | {"Peru": Holding("red", 20)})
    assert player(state) == Place("Siam", 3)


@both_players
def test_it_leaves_a_garrison_when_it_attacks_from_its_capital(player):
    position = after_turn(player, red_to_move({"Siam": Holding("red", 20, ["capital"])}))
    assert len(position.territories("red")) > 1
    assert position.armies("Siam") >= 4


@both_players
def test_it_makes_a_sure_kill(player):
    victim = {"India": Holding("green", 3), "Middle East": Holding("green", 3)}
    position = after_turn(player, red_to_move(victim | {"Siam": Holding("red", 15)}))
    assert "green" not in position.players


def test_only_the_raider_tries_a_doubtful_kill():
    state = red_to_move({"Siam": Holding("red", 10), "India": Holding("green", 11)})
    assert "green" in after_turn(turtle, state).players
    assert "green" not in after_turn(raider, state).players


def test_the_turtle_stacks_its_door_and_takes_one_card():
    state = red_to_move(continent("Australia", "red") | {"Indonesia": Holding("red", 15)})
    assert turtle(state) == Place("Indonesia", 5)
    position = after_turn(turtle, state)
    assert len(position.territories("red")) == 5
    assert position.armies("Siam") == 19


def test_only_the_raider_marches_to_break_a_bonus():
    holdings = continent("Africa", "blue") | continent("Australia", "red")
    state = red_to_move(holdings | {"Siam": Holding("red", 12)})
    assert after_turn(raider, state).continents("blue") == []
    assert after_turn(turtle, state).continents("blue") == ["Africa"]


def test_the_raider_hits_back_in_its_home():
    holdings = continent("Australia", "red") | {"Indonesia": Holding("red", 6)}
    state = red_to_move(holdings | {"New Guinea": Holding("blue", 5)})
    assert after_turn(raider, state).continents("red") == ["Australia"]


def test_the_raider_marches_on_a_capital():
    state = red_to_move({"Siam": Holding("red", 12), "Ural": Holding("blue", 3, ["capital"])})
    assert after_turn(raider, state).owner("Ural") == "red"
