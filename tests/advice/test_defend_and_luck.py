import random
from collections import Counter
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from riskodds import (
    IllegalMoveError,
    RiskError,
    Rules,
    Tactics,
    battle,
    battle_luck,
    best_spread,
    campaign,
    game_luck,
)
from riskodds._files.log import LOG
from tests import reference, strategies

BLITZ = Rules(dice="balanced-3.3")


def test_twenty_on_four():
    defence = best_spread(20, territories=4, against=20)
    assert (defence.spread, defence.even_spread, defence.proven) == (
        (2, 2, 2, 14),
        (5, 5, 5, 5),
        True,
    )
    assert (defence.holds, defence.even_holds) == approx((0.5881, 0.5723), abs=5e-5)


@given(
    st.integers(0, 6),
    st.integers(1, 4),
    st.integers(1, 14),
    strategies.rules() | strategies.rules("balanced-3.3"),
)
def test_spreads_match_a_search_of_them_all(spare, territories, against, rules):
    armies = territories + spare
    spreads = [s for s in product(range(1, spare + 2), repeat=territories) if sum(s) == armies]
    holds = {
        s: campaign(against, s, rules=rules).stages[-1].summary.if_lost.chance for s in spreads
    }
    defence = best_spread(armies, territories=territories, against=against, rules=rules)
    assert defence.proven
    assert defence.holds == holds[defence.spread] == approx(max(holds.values()), rel=1e-10)
    as_good = [s for s in spreads if holds[s] >= max(holds.values()) * (1 - 1e-14)]
    assert np.var(defence.spread) <= min(map(np.var, as_good)) + 1e-9


def test_what_is_proven():
    assert best_spread(40, territories=5, against=500).proven
    large = best_spread(100, territories=10, against=100)
    assert not large.proven
    assert (sum(large.spread), min(large.spread) >= 1, large.holds > large.even_holds) == (
        100,
        True,
        True,
    )


def test_too_few_armies_for_the_line():
    with pytest.raises(RiskError, match="one on each"):
        best_spread(3, territories=4, against=5)


def test_one_battle():
    attacker, defender = battle_luck(21, 8, 8, 0).players
    assert (attacker.name, attacker.percentile, attacker.luck) == (
        "attacker",
        approx(7.10, abs=5e-3),
        approx(-6.38, abs=5e-3),
    )
    assert (defender.percentile, defender.luck) == (100 - attacker.percentile, -attacker.luck)


@given(st.integers(2, 30), st.integers(1, 20), strategies.rules(), st.data())
def test_luck_matches_the_reference(a, d, rules, data):
    stop = data.draw(st.integers(0, a + d))
    left = data.draw(st.sampled_from(sorted(reference.battle(a, d, rules, Tactics(), stop))))
    floor = sum(left) if left[0] > 1 and left[1] else 0
    ends = reference.ranked(reference.battle(a, d, rules, Tactics(), floor))
    worse = list(ends.values())[list(ends).index(left) + 1 :]
    before, after = (
        sum(p * (x - y) for (x, y), p in reference.battle(*armies, rules, Tactics()).items())
        for armies in ((a, d), left)
    )
    luck = battle_luck(a, d, *left, rules=rules).players[0]
    assert luck.percentile == approx(float(100 * (sum(worse) + ends[left] / 2)), abs=1e-9)
    assert luck.luck == approx(float(after - before), abs=1e-9)


def test_a_blitz_is_judged_as_a_blitz():
    outcome = battle(21, 8, rules=BLITZ).outcomes[3]
    luck = battle_luck(21, 8, outcome.attackers_left, 0, rules=BLITZ)
    assert luck.players[0].percentile == approx(outcome.percentile)


def test_an_ending_too_rare_to_keep_is_still_judged():
    assert 99.99 < battle_luck(500, 400, 500, 0).players[0].percentile < 100


@pytest.mark.parametrize(
    ("armies", "rules", "message"),
    [
        ((5, 3, 6, 0), Rules(), "nobody gains"),
        ((5, 3, 0, 2), Rules(), "stays home"),
        ((5, 3, 1, 0), Rules(), "at least two"),
        ((21, 8, 21, 7), Rules(), "no run of rolls"),
        ((21, 8, 8, 8), Rules(), "cannot add up to an odd number"),
        ((21, 8, 20, 7), Rules(modifiers=["risiko"]), "removes 3 armies.* add up to 2"),
        ((5, 3, 5, 0), Rules(modifiers=["defend-all+5"]), "The first roll removes 2"),
        ((500, 400, 500, 3), Rules(), "no run of rolls"),
        ((1, 3, 1, 2), Rules(), "No roll can be made"),
        ((5, 3, 5, 0), Rules(modifiers=["defend-all+5"]), "no run of rolls"),
        ((21, 8, 1, 2), BLITZ, "only gives endings from"),
        ((21, 8, 19, 4), BLITZ, "cannot be broken off"),
    ],
)
def test_impossible_endings(armies, rules, message):
    with pytest.raises(IllegalMoveError, match=message):
        battle_luck(*armies, rules=rules)


def log_of(*rows):
    return [dict(zip(LOG.required, row, strict=True)) for row in rows]


def test_a_game_is_the_convolution_of_its_battles():
    first, second = (reference.battle(a, d, Rules(), Tactics()) for a, d in [(6, 3), (4, 4)])
    totals = Counter()
    for ((a, d), p), ((x, y), q) in product(first.items(), second.items()):
        totals[(a - d) - (x - y)] += p * q
    seen = (5 - 0) - (1 - 2)
    ann = game_luck(log_of(("Ann", "Bo", 6, 3, 5, 0), ("Cy", "Ann", 4, 4, 1, 2))).players[0]
    assert ann.percentile == approx(
        float(100 * (sum(p for n, p in totals.items() if n < seen) + totals[seen] / 2))
    )
    assert ann.luck == approx(float(seen - sum(n * p for n, p in totals.items())))


def test_percentiles_of_simulated_games_are_uniform():
    rng, battles = random.Random(3), [battle(a, d) for a in (4, 7, 12, 20) for d in (2, 5, 9)]
    percentiles, games = [], strategies.seeds(600)
    for _ in games:
        rows = []
        for odds in rng.choices(battles, k=12):
            ending = odds.sample(rng)
            rows.append(
                (
                    *rng.sample("ab", 2),
                    odds.attackers,
                    odds.defenders,
                    ending.attackers_left,
                    ending.defenders_left,
                )
            )
        percentiles += [
            player.percentile for player in game_luck(log_of(*rows)).players if player.name == "a"
        ]
    bound = 163 / len(games) ** 0.5  # Kolmogorov and Smirnov's, at 1%.
    assert np.abs(np.sort(percentiles) - np.linspace(0, 100, len(games))).max() < bound


def test_a_long_game_of_large_battles():
    typical = next(o for o in battle(9000, 8000).outcomes if o.percentile <= 50)
    luck = game_luck(log_of(*[("a", "b", 9000, 8000, typical.attackers_left, 0)] * 200))
    # The sum of 200 is all but normal, so the percentile follows from the mean and the spread.
    outcomes = battle(9000, 8000).outcomes
    mean = sum(o.chance * o.attackers_left for o in outcomes)
    spread = (200 * sum(o.chance * (o.attackers_left - mean) ** 2 for o in outcomes)) ** 0.5
    from statistics import NormalDist

    assert luck.players[0].percentile == approx(
        100 * NormalDist(0, spread).cdf(luck.players[0].luck), abs=0.1
    )


def test_a_log_names_the_line_and_honours_its_columns(tmp_path):
    log = tmp_path / "game.csv"
    header = f"Our game\n{';'.join(LOG.required).title()};Modifiers;Dice\n"
    log.write_text(header + "Ann;Bo;21;8;15;0;;Balanced Blitz\n\nbo;ANN;9;3;7;0;bunker;\n")
    expected = [
        battle_luck(21, 8, 15, 0, rules=BLITZ),
        battle_luck(9, 3, 7, 0, rules=Rules(modifiers=["bunker"])),
    ]
    luck = game_luck(log)
    assert [player.name for player in luck.players] == ["Ann", "Bo"]
    assert [(b.line, b.percentile) for b in luck.battles] == [
        (n, one.players[0].percentile) for n, one in zip((3, 5), expected, strict=True)
    ]
    log.write_text(header + "Ann;Bo;21;8;15;0\nAnn;Bo;21;8;21;7\n")
    with pytest.raises(IllegalMoveError, match=r"game\.csv: line 4: 21 v 8 cannot end at 21 v 7"):
        game_luck(log)


def test_a_player_is_one_player_however_a_row_spells_them():
    luck = game_luck(log_of(("Red", "Bo", 6, 3, 5, 0), ("bo", "red", 4, 4, 1, 2)))
    assert [player.name for player in luck.players] == ["Red", "Bo"]
