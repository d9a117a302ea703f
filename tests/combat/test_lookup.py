import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from riskodds import (
    RiskError,
    Rules,
    Step,
    Tactics,
    battle,
    campaign,
    mean_losses,
    path_chance,
    sample_battles,
    win_chance,
    win_table,
)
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
        assert list(pool.map(ask, range(60))) == list(map(ask, range(60)))


@pytest.mark.parametrize(
    ("attackers", "message"),
    [
        (-1, "negative"),
        ([3, -1], "negative"),
        ([2.5], "whole"),
        (2.0, "whole"),
        ([5, np.nan], "missing value"),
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


steps = st.builds(Step, st.integers(0, 9), modifiers=st.sampled_from([(), (), ("bunker",)]))


@given(
    st.lists(st.integers(1, 45), min_size=1, max_size=3),
    st.lists(steps, min_size=1, max_size=4),
    options,
)
def test_paths_agree_with_campaigns(attackers, path, options):
    for stack, win in zip(attackers, path_chance(attackers, path, **options), strict=True):
        whole = campaign(stack, path, **options).win
        assert win == approx(whole, rel=1e-9, abs=1e-38)
        assert (win == 0, win == 1) == (whole == 0, whole == 1)
        assert win == path_chance(stack, path, **options)


@pytest.mark.parametrize("dice", ["fair", "balanced-3.3"])
def test_paths_of_every_size_and_spelling(dice):
    rules, stacks = Rules(dice=dice), [[0, 90, 260], [500, 501, 700]]
    for path in [40, "Ural=30:bunker"], np.array([250, 250]), 520:
        whole = [[campaign(max(n, 1), path, rules=rules).win for n in row] for row in stacks]
        assert path_chance(stacks, path, rules=rules) == approx(np.array(whole), abs=1e-10)
    assert type(path_chance(700, [3])) is type(path_chance(np.int8(7), [3])) is float


def test_a_path_that_only_equals_a_known_one_is_still_checked():
    path_chance(9, [1, 2])
    for path in [True, 2], [1.0, 2], [], [[1], 2]:
        with pytest.raises(RiskError):
            path_chance(9, path)
    with pytest.raises(RiskError, match=r"rules must be a riskodds\.Rules"):
        path_chance(9, [1, 2], rules=["bunker"])


def test_large_blitzes_lose_what_their_battles_do():
    rules = Rules(dice="balanced-3.3")
    odds = battle(130, 120, rules=rules)
    losses = odds.mean_attacker_losses, odds.mean_defender_losses
    assert mean_losses(130, 120, rules=rules) == losses
    assert np.array(mean_losses([130, 9], [120, 4], rules=rules))[:, 0] == approx(losses)


class Evenly(np.random.Generator):
    """Luck spread evenly, so that each ending comes up as often as its chance says."""

    def random(self, size):
        return (np.arange(size) + 0.5) / size


@settings(max_examples=settings().max_examples // 2)
@given(st.integers(1, 130), st.integers(0, 110), options)
def test_samples_come_as_often_as_their_chances_say(attackers, defenders, options):
    many, rng = 4_000, Evenly(np.random.PCG64())
    left, held = sample_battles(np.full(many, attackers), defenders, rng=rng, **options)
    seen = Counter(zip(left.tolist(), held.tolist(), strict=True))
    for outcome in battle(attackers, defenders, **options).outcomes:
        times = seen.pop((outcome.attackers_left, outcome.defenders_left), 0)
        assert abs(times - many * outcome.chance) <= 1.001
    assert not seen


@pytest.mark.parametrize("dice", ["fair", "balanced-3.3"])
def test_samples_of_mixed_sizes_stay_with_their_own_battles(dice):
    attackers, defenders = np.array([0, 1, 20, 7, 3_000, 90]), np.array([4, 0, 10, 60, 2_900, 0])
    asked = np.tile(attackers, (8_000, 1)), defenders
    left, held = sample_battles(*asked, rng=np.random.default_rng(1), rules=Rules(dice=dice))
    lost, killed = mean_losses(attackers, defenders, rules=Rules(dice=dice))
    assert (attackers - left).mean(axis=0) == approx(lost, rel=0.03)
    assert (defenders - held).mean(axis=0) == approx(killed, rel=0.03)


def test_samples_repeat_with_their_seed_and_counts_give_ints():
    for make in random.Random, np.random.default_rng:
        for attackers in 20, np.int64(20), 5_000:
            ending = sample_battles(attackers, 10, rng=make(3))
            assert ending == sample_battles(attackers, 10, rng=make(3))
            assert list(map(type, ending)) == [int, int]
    rng = random.Random(0)
    wins = sum(sample_battles(2, 1, rng=rng) == (2, 0) for _ in range(6_000))
    assert wins == approx(2_500, rel=0.05)
    with pytest.raises(RiskError, match="rng is a generator"):
        sample_battles(5, 5, rng=7)
