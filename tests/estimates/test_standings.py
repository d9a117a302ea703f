import random
from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from riskodds import (
    Continent,
    Game,
    Holding,
    Map,
    Scenario,
    Territory,
    best_turn,
    load_scenario,
    standings,
)
from riskodds._estimate.boards import Boards, MapArrays, board_of
from riskodds._estimate.estimator import Estimator
from riskodds.play import deal
from tests.conftest import ROOT
from training.maps import made_up_map

GAME = load_scenario(ROOT / "examples/online-game.csv")
SETS = ["progressive", "fixed", "risiko", "none", [4, 6, 8]]


def estimates(scenario, **keywords):
    instant = standings(scenario, effort=0, **keywords)
    return {player.name: player.estimate for player in instant.players}


def any_game(rng, players=None):
    """With neutrals, blocked and empty territories, capitals, and any sets."""
    board = made_up_map(rng)
    players = [f"P{seat}" for seat in range(players or rng.randint(2, 10))]
    others = [Holding("neutral", 3), Holding(None, 0), Holding(None, 0, (), True)]
    held = {}
    for number, territory in enumerate(board.territories):
        owner = players[number] if number < len(players) else rng.choice(players)
        own = Holding(owner, rng.choice([1, 1, 2, 5, 30]), rng.choice([(), (), (), ("capital",)]))
        is_own = number < len(players) or rng.random() < 0.85
        held[territory.name] = own if is_own else rng.choice(others)
    cards = {name: rng.randint(0, 4) for name in players}
    game = Game(sets=rng.choice(SETS), sets_traded=rng.randint(0, 12), win_by="world")
    return Scenario(held, map=board, cards=cards, game=game)


@given(st.integers(0, 10**6), st.booleans())
def test_estimates_are_shares_that_no_name_changes(seed, has_mover):
    rng = random.Random(seed)
    game = any_game(rng)
    players, names = list(game.position.players), [one.name for one in game.map.territories]
    mover = rng.choice(players) if has_mover else None
    before = estimates(game, player=mover)
    assert sum(before.values()) == approx(1)
    assert all(0 < share < 1 for share in before.values())

    new = dict(zip(players, rng.sample([f"Q{n}" for n in range(99)], len(players)), strict=True))
    new |= dict(zip(names, rng.sample([f"U{n}" for n in range(99)], len(names)), strict=True))
    territories = [
        Territory(new[one.name], f"X{one.continent}", tuple(map(new.get, one.borders)))
        for one in rng.sample(game.map.territories, len(names))
    ]
    continents = [Continent(f"X{one.name}", one.bonus) for one in reversed(game.map.continents)]
    renamed = Scenario(
        {
            new[name]: replace(one, owner=new.get(one.owner, one.owner))
            for name, one in game.territories.items()
        },
        map=Map(tuple(territories), tuple(continents)),
        cards={new[name]: hand for name, hand in game.cards.items()},
        game=game.game,
    )
    after = estimates(renamed, player=new.get(mover))
    assert {name: after[new[name]] for name in players} == approx(before, abs=1e-5)


def test_what_is_not_known_of_the_order_is_averaged_over():
    game = any_game(random.Random(1), players=4)
    players = game.position.players
    each = {
        one: estimates(replace(game, order=one), player=one[0]) for one in permutations(players)
    }

    def mean(orders):
        return approx({name: np.mean([each[one][name] for one in orders]) for name in players})

    assert estimates(game) == mean(each)
    assert estimates(game, player="P2") == mean([one for one in each if one[0] == "P2"])
    turns = [players[first:] + players[:first] for first in range(4)]
    assert estimates(replace(game, order=players)) == mean(turns)


def test_a_batch_of_boards_is_judged_as_each_would_be_alone():
    rng = random.Random(2)
    starts = [deal(3, seed=rng.random()).position for _ in range(700)]
    estimator = Estimator(starts[0], ("red", "blue", "green"), first="red")
    boards = [board_of(one, estimator.players) for one in starts]
    batch = Boards(*(np.concatenate(parts, axis=-1) for parts in zip(*boards, strict=True)))
    alone = [estimator.judged(one).discounted[0] for one in boards[::70]]
    assert estimator.judged(batch).discounted[::70] == approx(np.array(alone), abs=1e-5)


def test_the_greatest_beside_follows_the_borders():
    position = any_game(random.Random(3)).position
    figures = np.random.default_rng(0).random((len(position.owner_at), 2), np.float32)
    slow = [np.max(figures[list(some)], axis=0, initial=0) for some in position.setup.entries]
    assert (MapArrays(position).greatest_beside(figures) == slow).all()


@pytest.mark.parametrize("player", GAME.position.players)
def test_more_armies_help(player):
    held = {
        name: replace(one, armies=2 * one.armies) if one.owner == player else one
        for name, one in GAME.territories.items()
    }
    assert estimates(replace(GAME, territories=held))[player] > estimates(GAME)[player] + 0.05


def test_a_turn_under_way_is_not_paid_again():
    placed = GAME.position.after_placing("gray", {GAME.position.territories("gray")[0]: 3})
    midway = replace(GAME.with_position(placed), turn={"player": "gray", "phase": "attack"})
    found = standings(midway, effort=0)
    assert (found.to_move, "no more attacks" in str(found)) == ("gray", True)
    staying = best_turn(midway, player="gray", card=True).estimate_if_passing
    assert estimates(midway)["gray"] == approx(staying, abs=0.005)


def test_a_board_that_is_not_whole_has_no_estimates():
    held = {name: one for name, one in GAME.territories.items() if name != "Japan"}
    found = standings(replace(GAME, territories=held))
    assert {one.estimate for one in found.players} == {None}
    assert "Japan is not listed" in str(found)


def test_the_last_player_has_won():
    held = {name: replace(one, owner="red") for name, one in GAME.territories.items()}
    found = standings(Scenario(held))
    assert (found.players[0].estimate, found.remark) == (1, "The game is over: red has won.")


def test_an_estimate_never_passes_for_a_chance(risk):
    out = risk("standings examples/online-game.csv").out
    assert out.count("%") == out.count("about ") == 6
    assert " ".join(out.split()).count("equal players who are each out for themselves") == 1
    assert "the most armies (42)" in out
