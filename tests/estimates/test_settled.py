"""The made-up boards that the estimate learns from."""

from collections import Counter
from random import Random

import pytest

from riskodds import Game
from riskodds._board.hands import hand_size
from riskodds._board.territories import armies_of
from training.maps import made_up_map
from training.settled import settled_start, with_stacks_shuffled


@pytest.fixture(scope="module")
def starts():
    return [settled_start(Random(seed), None, 4, Game(), capitals=True) for seed in range(100)]


def capital_owners(state):
    position = state.position
    holdings = [position.holding(name) for name in position.setup.names]
    return [holding.owner for holding in holdings if "capital" in holding.modifiers]


@pytest.mark.parametrize("seats", [2, 3, 4, 5, 6])
@pytest.mark.parametrize("capitals", [False, True])
def test_a_start_is_a_whole_game_that_nobody_has_nearly_won(seats, capitals):
    for seed in range(10):
        rng = Random(seed)
        board = made_up_map(rng) if seed % 2 else None
        state = settled_start(rng, board, seats, Game(), capitals=capitals)
        position = state.position
        land = Counter(position.owner_at)
        assert len(state.order) == seats
        assert set(land) == set(state.order)
        assert max(land.values()) < 0.65 * land.total()
        assert state.player == state.order[0]
        assert state.to_place == position.income(state.player)
        assert all(hand_size(hand) <= 5 for _, hand in position.hands)
        if capitals:
            assert seats <= len(capital_owners(state)) <= seats + 2
            assert len(set(capital_owners(state))) > 1
        else:
            assert capital_owners(state) == []


def test_most_players_have_a_home(starts):
    homes = [bool(state.position.continents(name)) for state in starts for name in state.order]
    assert sum(homes) > 0.6 * len(homes)


def test_the_starts_vary(starts):
    mean_armies = [sum(state.position.armies_at) / 4 for state in starts]
    assert 12 <= min(mean_armies) < 20
    assert 70 < max(mean_armies) < 100
    assert {state.position.game.sets_traded for state in starts} >= set(range(10))
    assert len({state.player for state in starts}) == 4
    assert {len(capital_owners(state)) for state in starts} == {4, 5, 6}
    assert {len(set(capital_owners(state))) for state in starts} == {3, 4}


def test_a_seed_gives_the_same_start(starts):
    assert settled_start(Random(0), None, 4, Game(), capitals=True) == starts[0]


def test_a_game_with_no_sets_has_no_cards():
    state = settled_start(Random(0), None, 6, Game(sets="none"), capitals=False)
    assert state.position.hands == ()


def test_shuffling_moves_only_the_players_spare_armies(starts):
    rng = Random(0)
    changed = 0
    for state in starts:
        before = state.position
        after = with_stacks_shuffled(state, "red", rng).position
        assert after.owner_at == before.owner_at
        assert armies_of(after, "red") == armies_of(before, "red")
        assert min(after.armies_at) >= 1
        for name in before.setup.names:
            assert before.owner(name) == "red" or after.armies(name) == before.armies(name)
        changed += after != before
    assert changed > 80
