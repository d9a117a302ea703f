from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from riskodds import RiskError, Rules, Tactics, battle, mean_losses, win_chance, win_table
from tests import strategies

options = st.fixed_dictionaries(
    {"rules": strategies.rules(), "tactics": strategies.tactics}
) | st.fixed_dictionaries(
    {
        "rules": strategies.rules("balanced-3.3"),
        "tactics": st.builds(Tactics, leave=st.integers(1, 3)),
    }
)


@given(
    st.lists(st.integers(1, 90), min_size=1, max_size=4),
    st.lists(st.integers(0, 60), min_size=1, max_size=4),
    options,
)
def test_grids_agree_with_battles(attackers, defenders, options):
    table = win_table(attackers, defenders, **options).wins
    column = np.array(attackers)[:, None]
    wins, losses = (
        win_chance(column, defenders, **options),
        mean_losses(column, defenders, **options),
    )
    for (i, j), win in np.ndenumerate(table):
        odds = battle(attackers[i], defenders[j], **options)
        assert win == approx(odds.win, rel=1e-9, abs=1e-38)
        assert (win == 0, win == 1) == (odds.win == 0, odds.win == 1)
        assert win == wins[i, j] == win_chance(attackers[i], defenders[j], **options)
        assert (losses[0][i, j], losses[1][i, j]) == approx(
            (odds.mean_attacker_losses, odds.mean_defender_losses), abs=1e-9
        )


def test_edge_values_do_not_abort_an_array():
    assert win_chance([0, 1, 1, 2, 5000], [3, 3, 0, 0, 0]).tolist() == [0, 0, 0, 1, 1]
    assert win_chance(np.zeros((0, 3), dtype=int), 4).shape == (0, 3)


def test_counts_give_floats():
    for attackers in (20, np.int64(20), np.int8(20), 20_000):
        assert type(win_chance(attackers, 10)) is float
        assert list(map(type, mean_losses(attackers, 10))) == [float, float]


def test_near_and_far_pairs_mix():
    attackers, defenders = [20, 900, 1500, 42_000], [10, 1000, 1800, 50_000]
    battles = list(map(battle, attackers, defenders))
    assert win_chance(attackers, defenders) == approx([b.win for b in battles], abs=1e-10)
    assert mean_losses(attackers, defenders)[1] == approx([b.mean_defender_losses for b in battles])


def test_many_far_pairs_share_a_grid():
    attackers = np.arange(1001, 1601)
    assert win_chance(attackers, 1500)[::100] == approx(
        [battle(a, 1500).win for a in attackers[::100]], abs=1e-10
    )


def test_threads_get_the_same_answers():
    def ask(n):
        return win_chance(20 + n % 5, 10, rules=Rules(modifiers=[f"defend-low+{n % 20}"]))

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(ask, range(120))) == list(map(ask, range(120)))


@pytest.mark.parametrize(
    ("attackers", "message"),
    [
        (-1, "negative"),
        ([3, -1], "negative"),
        ([2.5], "whole"),
        (2.0, "whole"),
        (True, "whole"),
        (np.array([True]), "whole"),
        ([10**7], "limit"),
        ([10**30], "limit"),
        ([2, 3, 4], "pair up"),
    ],
)
def test_refusals(attackers, message):
    with pytest.raises(RiskError, match=message):
        win_chance(attackers, [1, 2])


def test_a_table_past_the_limit_is_refused_at_once():
    with pytest.raises(RiskError, match="limit of 2,000"):
        win_table(range(2, 10**12))


def test_the_largest_table():
    wins = win_table(range(1, 2001), range(1, 2001)).wins
    assert wins[1000, 999] == approx(0.99891132343, abs=5e-12)
    assert wins[99, 299] == approx(6.3042307e-15, rel=1e-8, abs=0)
    assert 0 < wins[1:].min() < wins.max() < 1
