"""The dice rule, stated once. Every other figure is derived from it."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .cups import Cup, Cups

Ints = NDArray[np.signedinteger[Any]]
Floats = NDArray[np.float64]


class Roll(NamedTuple):
    """The odds of one roll. Index `i` is the attacker losing `i`, and the defender the rest."""

    pairs: int
    throws: int
    counts: tuple[int, ...]
    chances: tuple[float, ...]


def shown(cup: Cup, thrown: Ints) -> Ints:
    """What each row of thrown faces counts as, highest first."""
    dice = thrown.shape[1] - len(cup.extra)
    tops = np.broadcast_to(cup.thrown(dice), thrown.shape)
    # Larger dice come first in a cup, so a stable sort ranks them higher among equal faces.
    order = np.argsort(-thrown, axis=1, kind="stable")[:, :dice]
    values = np.take_along_axis(thrown, order, axis=1) + cup.shift_all
    values[:, 0] += cup.shift_high
    values[:, -1] += cup.shift_low
    held = np.clip(values, 1, np.take_along_axis(tops, order, axis=1))
    final: Ints = -np.sort(-held, axis=1)
    final[:, 0] += cup.bonus
    return final


def beats(cups: Cups, attack: Ints, defend: Ints) -> NDArray[np.bool_]:
    """Whether each attacking die (rows) beats each defending die (columns)."""
    return attack[:, None] >= defend if cups.attacker_wins_ties else attack[:, None] > defend


@lru_cache(maxsize=256)
def top_dice(cup: Cup, dice: int, kept: int) -> tuple[Ints, Ints]:
    """Each distinct row of the best `kept` of `dice` dice, and how many throws give it."""
    sides = [faces - cup.lowest_face + 1 for faces in cup.thrown(dice)]
    thrown = np.indices(sides, dtype=np.int64).reshape(len(sides), -1).T + cup.lowest_face
    rows = shown(cup, thrown)[:, :kept]
    # As digits of one number, rows are told apart far faster than by `unique(axis=0)`.
    codes = rows @ (int(rows.max()) + 1) ** np.arange(kept, dtype=np.int64)
    _, first, throws = np.unique(codes, return_index=True, return_counts=True)
    # Products of counts pass 32 bits, which is all that NumPy counts with in a browser.
    return rows[first], throws.astype(np.int64)


def throws_against(cups: Cups, attack_dice: int, defend_dice: int, kept: int) -> tuple[Ints, Ints]:
    """Each distinct row of the attacker's best `kept` dice, and its share of a `Roll`'s counts."""
    pairs = min(attack_dice, defend_dice)
    attack, attack_throws = top_dice(cups.attack, attack_dice, kept)
    defend, defend_throws = top_dice(cups.defend, defend_dice, pairs)
    losses = np.full((len(attack), len(defend)), pairs, dtype=np.int8)
    for rank in range(pairs):
        losses -= beats(cups, attack[:, rank], defend[:, rank])
    by_losses = [np.einsum("ij,j->i", losses == lost, defend_throws) for lost in range(pairs + 1)]
    return attack, (attack_throws * np.array(by_losses)).T


@lru_cache(maxsize=4096)
def roll(cups: Cups, attack_dice: int, defend_dice: int) -> Roll:
    """The odds when each side throws that many of its dice."""
    pairs = min(attack_dice, defend_dice)
    counts = tuple(throws_against(cups, attack_dice, defend_dice, pairs)[1].sum(axis=0).tolist())
    throws = sum(counts)
    return Roll(pairs, throws, counts, tuple(ways / throws for ways in counts))
