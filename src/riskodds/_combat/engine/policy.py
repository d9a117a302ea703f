"""How many dice a defender throws who has seen the attacker's, worked backwards from the endings.

throw  What the attacker's dice show, as far as they can be compared.
reply  The number of dice to throw against each throw. Many states share one.
move   The (attackers, defenders) that a roll removes.
"""

from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..._dice.cups import Cups
from ..._dice.roll import Floats, Ints, Roll, roll, throws_against

if TYPE_CHECKING:
    from .plane import Plane

_Dice = NDArray[np.int8]

_SAME = 1e-12
"""Choices whose chances differ by less than this share are equal, but for rounding."""

_SMALLEST_POLICY = 16

_NO_CHANCE = -1e9
"""A logarithm below that of any chance, and yet safe to subtract."""


class Reply(NamedTuple):
    """The `dice` for each row of `throws`, and the part of the roll that each number makes."""

    throws: Ints
    dice: tuple[int, ...]
    rolls: tuple[Roll, ...]


class Policy:
    """The replies on `plane`, up to the given sizes, that leave the attacker least chance.

    `replies[index[a, d]]` is the reply wherever a roll is made, and the same row of `chances`
    holds the chance of each of `moves`.
    """

    def __init__(self, plane: "Plane", attackers: int, defenders: int) -> None:
        self._cups, width = plane.cups, defenders + 1
        self.moves = _moves(plane.full_roll.pairs)
        self.replies: list[Reply] = []
        self.chances: Floats = np.zeros((0, len(self.moves)))
        self.index = np.zeros((attackers + 1, width), np.int32)
        self._known: dict[tuple[tuple[int, int], bytes], int] = {}
        # A lopsided battle is settled beyond what a double can hold, and still the choice bears on
        # the losses. So we keep logarithms, of the attacker's chance and of the defender's.
        ends = np.zeros((2, attackers + 1, width))
        ends[0, :, plane.until + 1 :] = ends[1, :, : plane.until + 1] = -np.inf
        logs, index = ends.reshape(2, -1), self.index.reshape(-1)
        backs = np.array([[lost * width + killed] for lost, killed in self.moves])
        for total in range(attackers + width):
            field, strips = plane.diagonal(total, attackers, defenders)
            for run in filter(None, [field, *(range(held, held + 1) for held, _ in strips)]):
                pairing = plane.pairing(total - run.start, run.start)
                weights = _weights(self._cups, *pairing)
                cells = total * width - np.arange(run.start, run.stop) * (width - 1)
                next_logs = logs.take(cells - backs[: weights.shape[-1]], axis=1)
                scale = next_logs.max(axis=1, initial=_NO_CHANCE)
                wins, holds = after = np.exp(next_logs - scale[:, None])
                # The smaller of the two chances is the one that has kept its digits.
                harm = weights @ np.where(scale[0] < scale[1], wins, -holds)
                index[cells] = numbers = self._numbered(pairing, _least(harm))
                mean = (after * self.chances[numbers, : len(wins)].T).sum(axis=1)
                with np.errstate(divide="ignore"):
                    logs[:, cells] = np.log(mean) + scale

    def reply(self, attackers: int, defenders: int) -> Reply:
        return self.replies[self.index.item(attackers, defenders)]

    def _numbered(self, pairing: tuple[int, int], dice: _Dice) -> Ints:
        """Return the place in `replies` of each column of `dice`, adding any that are new."""
        changes = (dice[:, 1:] != dice[:, :-1]).any(axis=0).nonzero()[0] + 1
        numbers = np.empty(dice.shape[1], np.int64)
        for start, stop in pairwise([0, *changes.tolist(), len(numbers)]):
            key = pairing, dice[:, start].tobytes()
            if key not in self._known:
                self._known[key] = len(self.replies)
                self._add(_reply(self._cups, *pairing, dice[:, start]))
            numbers[start:stop] = self._known[key]
        return numbers

    def _add(self, reply: Reply) -> None:
        chances = np.zeros(len(self.moves))
        for part in reply.rolls:
            chances[_places(part.pairs)] += part.chances
        self.replies.append(reply)
        self.chances = np.vstack([self.chances, chances])


def policy_of(plane: "Plane", attackers: int, defenders: int) -> Policy:
    """Return a policy for at least these sizes. They are rounded up, so that near ones share it."""
    return _kept(plane, _rounded_up(attackers), _rounded_up(defenders))


def _rounded_up(armies: int) -> int:
    power_of_two = 1 << (int(armies) - 1).bit_length()
    return max(power_of_two, _SMALLEST_POLICY)


_kept = lru_cache(maxsize=48)(Policy)


def _moves(most_pairs: int) -> list[tuple[int, int]]:
    """Return every move that a roll of up to so many pairs can make, fewest pairs first."""
    return [(lost, pairs - lost) for pairs in range(1, most_pairs + 1) for lost in range(pairs + 1)]


def _places(pairs: int) -> slice:
    """Return where the moves of a roll with so many pairs stand among all moves."""
    return slice(len(_moves(pairs - 1)), len(_moves(pairs)))


@lru_cache(maxsize=256)
def _weights(cups: Cups, attack_dice: int, most_dice: int) -> Floats:
    """`weights[dice - 1, throw, move]` is the chance of that move, given the other two."""
    kept = min(attack_dice, most_dice)
    throws = throws_against(cups, attack_dice, most_dice, kept)[0]
    weights = np.zeros((most_dice, len(throws), len(_moves(kept))))
    for dice in range(1, most_dice + 1):
        _, counts = throws_against(cups, attack_dice, dice, kept)
        weights[dice - 1, :, _places(min(dice, kept))] = counts / counts.sum(axis=1, keepdims=True)
    return weights


def _least(harm: Floats) -> _Dice:
    """Return the number of dice (the first axis) that does least harm; of equals, the most."""
    least = harm.min(axis=0)
    enough, dice = least + _SAME * np.abs(least), np.ones(least.shape, np.int8)
    for fewer in range(1, len(harm)):
        dice[harm[fewer] <= enough] = fewer + 1
    return dice


def _reply(cups: Cups, attack_dice: int, most_dice: int, chosen: _Dice) -> Reply:
    """Return the reply that throws the `chosen` number of dice against each throw."""
    rolls = []
    for dice in sorted(set(chosen.tolist())):
        throws, counts = throws_against(cups, attack_dice, dice, min(attack_dice, most_dice))
        whole = roll(cups, attack_dice, dice)
        chosen_counts = counts[chosen == dice].sum(axis=0).tolist()
        chances = tuple(count / whole.throws for count in chosen_counts)
        rolls.append(whole._replace(counts=tuple(chosen_counts), chances=chances))
    return Reply(throws, tuple(chosen.tolist()), tuple(rolls))
