"""Many states of a battle at once, as arrays."""

from collections.abc import Iterable, Mapping
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..._dice.roll import Ints, Roll

Mask = NDArray[np.bool_]
Chances = NDArray[Any]
"""Doubles, or for exact work `Fraction` objects."""

# Typed, since NumPy's default integer has only 32 bits in a browser.
_FAILED, _MARGIN = np.int64(2**56), np.int64(2**24)


class States(NamedTuple):
    """Armies standing on each side, and the chance of each such state. States may repeat."""

    attackers: Ints
    defenders: Ints
    chances: Chances

    @classmethod
    def of(cls, chances: Mapping[tuple[int, int], Any], dtype: type = float) -> "States":
        armies = np.fromiter(chain.from_iterable(chances), np.int64).reshape(-1, 2)
        return cls(armies[:, 0], armies[:, 1], np.array(list(chances.values()), dtype=dtype))

    @classmethod
    def joined(cls, parts: Iterable["States"]) -> "States":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    @property
    def size(self) -> int:
        return len(self.chances)

    def where(self, chosen: Mask | Ints | slice) -> "States":
        return States(self.attackers[chosen], self.defenders[chosen], self.chances[chosen])

    def scaled(self, factor: Any) -> "States":
        return States(self.attackers, self.defenders, self.chances * factor)

    def to_mapping(self) -> dict[tuple[int, int], Any]:
        total: dict[tuple[int, int], Any] = {}
        for attackers, defenders, chance in zip(*(part.tolist() for part in self), strict=True):
            total[attackers, defenders] = total.get((attackers, defenders), 0) + chance
        return total

    def after(self, roll: Roll) -> "States":
        """Where one more roll leads."""
        lost = np.arange(roll.pairs + 1, dtype=np.int64)[:, None]
        return States(
            (self.attackers - lost).ravel(),
            (self.defenders + (lost - roll.pairs)).ravel(),
            (np.array(roll.chances)[:, None] * self.chances).ravel(),
        )

    def ranked(self) -> "States":
        """Each possible state once, from the attacker's best to worst."""
        attackers, defenders, chances = self.where(self.chances > 0)
        if not len(chances):
            return States(attackers, defenders, chances)
        keys = rank(attackers, defenders)
        order = keys.argsort(kind="stable")
        keys = keys[order]
        firsts = np.concatenate(([True], keys[1:] != keys[:-1])).nonzero()[0]
        kept = order[firsts]
        return States(attackers[kept], defenders[kept], np.add.reduceat(chances[order], firsts))


def rank(attackers: Any, defenders: Any) -> Any:
    """Lower for a better outcome: conquests first, then by margin, then by fewer defenders."""
    return (defenders > 0) * _FAILED + (defenders - attackers) * _MARGIN + defenders


NOTHING = States.of({})
