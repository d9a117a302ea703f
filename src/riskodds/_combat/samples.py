"""Battles drawn at random, for bots that play games out."""

import random
from bisect import bisect
from functools import lru_cache
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._core.errors import RiskError, quoted
from .._dice.roll import Floats, Ints
from .._dice.rules import CLASSIC, Rules
from .arrays import LARGE, SMALL, codes, pair_of, paired
from .battle import battle
from .engine import Battles, States, model_of, plane_of
from .outcomes import Generator, columns
from .tactics import ALL_OUT, Tactics

_AT_ONCE = 32_768
"""So many battles' arrays stay in the processor's cache."""


def sample_battles(
    attackers: ArrayLike,
    defenders: ArrayLike,
    *,
    rng: Generator | None = None,
    rules: Rules = CLASSIC,
    tactics: Tactics = ALL_OUT,
) -> tuple[Any, Any]:
    """The attackers and defenders left after one random battle for each pair of counts.

    Counts give ints and arrays give arrays, as in `win_chance`. `rng` is a NumPy generator or a
    `random.Random`. A battle that cannot start ends as it began.
    """
    if rng is not None and not hasattr(rng, "random"):
        raise RiskError(
            f"rng is a generator, such as numpy.random.default_rng(7), not {quoted(rng)}."
        )
    rng = rng or random
    plain = type(rules) is Rules and type(tactics) is Tactics
    if (
        plain
        and type(attackers) is int
        and type(defenders) is int
        and 0 < attackers <= LARGE
        and defenders <= LARGE
    ):
        ends = _near_endings(attackers, defenders, rules, tactics)
        index = ends.chances.searchsorted(rng.random(), "right")
        return ends.attackers.item(index), ends.defenders.item(index)
    stacks, garrisons = paired(attackers, defenders, *model_of(rules, tactics).limit())
    luck = _luck(rng, stacks.size)
    endings = _drawn(stacks.ravel(), garrisons.ravel(), luck, rules, tactics)
    left, held = endings.reshape(2, *stacks.shape)
    return (left, held) if stacks.shape else (int(left), int(held))


def _drawn(stacks: Ints, garrisons: Ints, luck: Floats, rules: Rules, tactics: Tactics) -> Ints:
    """Return the ending that each battle's luck picks: a row of attackers, and one of defenders.

    Battles that lie within a kept grid are drawn from it, and the rest are worked out singly.
    """
    model = model_of(rules, tactics)
    endings = np.stack([stacks, garrisons])
    has_grid = model.roll_by_roll and Battles.suits(model.plane)
    is_on_grid = (np.maximum(stacks, garrisons) <= LARGE) & has_grid
    near = np.flatnonzero(is_on_grid)
    if near.size:
        largest = max(stacks[near].max(), garrisons[near].max())
        size = SMALL if largest <= SMALL else LARGE
        battles = model.battles(size + 1, size)
        for start in range(0, near.size, _AT_ONCE):
            batch = near[start : start + _AT_ONCE]
            left, held = battles.drawn(stacks[batch], garrisons[batch], luck[batch])
            endings[0, batch], endings[1, batch] = left, held
    far = np.flatnonzero(~is_on_grid & (stacks > 0))
    if far.size:
        endings[:, far] = _pair_by_pair(stacks[far], garrisons[far], luck[far], rules, tactics)
    return endings


def sample_rolls(
    attackers: int, defenders: int, rolls: int, rng: Generator, rules: Rules
) -> tuple[int, int]:
    """Return the attackers and defenders left after at most `rolls` fair rolls by hand."""
    plane = plane_of(rules)
    pairs = plane.full_roll.pairs
    while rolls and (moves := plane.moves(attackers, defenders)):
        # So many rolls are sure to be made with all the dice, and so are all alike.
        room = min(attackers - plane.attacker_edge, defenders - plane.defender_edge)
        alike = 1 if plane.chooses else min(max(room // pairs, 0) + 1, rolls)
        *bounds, _ = accumulate(chance for _, _, chance in moves)
        start = attackers, defenders
        for _ in range(alike):
            left, held, _ = moves[bisect(bounds, rng.random())]
            attackers, defenders = attackers - start[0] + left, defenders - start[1] + held
        rolls -= alike
    return attackers, defenders


def _luck(rng: Any, size: int) -> Floats:
    """Return `size` random numbers from 0 to 1. Any generator but NumPy's only seeds them."""
    if not isinstance(rng, np.random.Generator | np.random.RandomState):
        rng = np.random.default_rng(int(rng.random() * 2**53))
    luck: Floats = rng.random(size)
    return luck


def _pair_by_pair(
    stacks: Ints, garrisons: Ints, luck: Floats, rules: Rules, tactics: Tactics
) -> Ints:
    """Return what `_drawn` does, working each distinct battle out once for all its samples."""
    pairs = codes(stacks, garrisons)
    order = pairs.argsort()
    pairs, luck = pairs[order], luck[order]
    survivors = np.empty((2, len(order)), np.int64)
    starts = np.flatnonzero(np.diff(pairs, prepend=-1)).tolist()
    for start, stop in zip(starts, [*starts[1:], len(pairs)], strict=True):
        pair = pair_of(pairs.item(start))
        endings_of = _near_endings if max(pair) <= LARGE else _endings
        ends = endings_of(*pair, rules, tactics)
        index = ends.chances.searchsorted(luck[start:stop], "right")
        survivors[0, start:stop] = ends.attackers[index]
        survivors[1, start:stop] = ends.defenders[index]
    survivors[:, order] = survivors.copy()
    return survivors


def _endings(attackers: int, defenders: int, rules: Rules, tactics: Tactics) -> States:
    """Return the endings that a float can pick, each with the chance of it or a better one."""
    outcomes = columns(battle(attackers, defenders, rules=rules, tactics=tactics).outcomes)
    ends = States(outcomes["attackers_left"], outcomes["defenders_left"], outcomes["chance"])
    ends = ends.where(ends.chances > 1e-18)
    running = ends.chances.cumsum()
    return ends._replace(chances=running / running[-1])


_near_endings = lru_cache(maxsize=16_384)(_endings)
