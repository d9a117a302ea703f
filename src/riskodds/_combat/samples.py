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
from .arrays import LARGE, SMALL, codes, paired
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
        and 0 < attackers <= LARGE >= defenders
    ):
        ends = _near_endings(attackers, defenders, rules, tactics)
        index = ends.chances.searchsorted(rng.random(), "right")
        return ends.attackers.item(index), ends.defenders.item(index)
    model = model_of(rules, tactics)
    a, d = paired(attackers, defenders, *model.limit())
    shape, a, d = a.shape, a.ravel(), d.ravel()
    luck, ends = _luck(rng, a.size), np.stack([a, d])
    on_grid = np.maximum(a, d) <= (
        LARGE if model.roll_by_roll and Battles.suits(model.plane) else -1
    )
    if (near := np.flatnonzero(on_grid)).size:
        larger = max(a[near].max(), d[near].max())
        size = SMALL if larger <= SMALL else LARGE
        battles = model.battles(size + 1, size)
        for start in range(0, near.size, _AT_ONCE):
            some = near[start : start + _AT_ONCE]
            ends[0, some], ends[1, some] = battles.drawn(a[some], d[some], luck[some])
    if (far := np.flatnonzero(~on_grid & (a > 0))).size:
        ends[0, far], ends[1, far] = _pair_by_pair(a[far], d[far], luck[far], rules, tactics)
    left, held = ends.reshape(2, *shape)
    return (left, held) if shape else (int(left), int(held))


def sample_rolls(
    attackers: int, defenders: int, rolls: int, rng: Generator, rules: Rules
) -> tuple[int, int]:
    """The attackers and defenders left after at most so many rolls by hand, with fair dice."""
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
    if not isinstance(rng, np.random.Generator | np.random.RandomState):
        rng = np.random.default_rng(int(rng.random() * 2**53))
    luck: Floats = rng.random(size)
    return luck


def _pair_by_pair(a: Ints, d: Ints, luck: Floats, rules: Rules, tactics: Tactics) -> Ints:
    """Each distinct battle is worked out once, and all its samples are drawn together."""
    pairs = codes(a, d)
    order = pairs.argsort()
    pairs, luck, found = pairs[order], luck[order], np.empty((2, len(order)), np.int64)
    starts = np.flatnonzero(np.diff(pairs, prepend=-1)).tolist()
    for start, stop in zip(starts, [*starts[1:], len(pairs)], strict=True):
        pair = divmod(pairs.item(start), 1 << 32)
        ends = (_near_endings if max(pair) <= LARGE else _endings)(*pair, rules, tactics)
        index = ends.chances.searchsorted(luck[start:stop], "right")
        found[0, start:stop], found[1, start:stop] = ends.attackers[index], ends.defenders[index]
    found[:, order] = found.copy()
    return found


def _endings(attackers: int, defenders: int, rules: Rules, tactics: Tactics) -> States:
    """The endings that a double can pick, each with the chance of it or a better one."""
    found = columns(battle(attackers, defenders, rules=rules, tactics=tactics).outcomes)
    ends = States(found["attackers_left"], found["defenders_left"], found["chance"])
    ends = ends.where(ends.chances > 1e-18)
    running = ends.chances.cumsum()
    return ends._replace(chances=running / running[-1])


_near_endings = lru_cache(maxsize=16_384)(_endings)
