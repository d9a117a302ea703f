"""A grid of win chances."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice

import numpy as np

from .._core import limits
from .._core.counts import count
from .._core.errors import RiskError
from .._core.result import OPTIONAL, Result, context
from .._dice.roll import Floats
from .._dice.rules import CLASSIC, Rules
from .engine import model_of, reach_grid
from .tactics import ALL_OUT, Tactics


@dataclass(frozen=True, eq=False)
class WinTable(Result):
    """`wins[i][j]` is the chance that `attacker_counts[i]` beat `defender_counts[j]`.

    With `until`, `reached` is the same for the chance of leaving so many defenders or fewer.
    """

    attacker_counts: tuple[int, ...]
    defender_counts: tuple[int, ...]
    wins: Floats
    rules: Rules = context()
    tactics: Tactics = context()
    reached: Floats | None = field(default=None, metadata=OPTIONAL)

    @property
    def _shown(self) -> Floats:
        return self.wins if self.reached is None else self.reached

    def __eq__(self, other: object) -> bool:
        return isinstance(other, WinTable) and self.to_dict() == other.to_dict()

    def __hash__(self) -> int:
        return hash((self.attacker_counts, self.defender_counts))


def win_table(
    attackers: Iterable[int] = range(2, 31),
    defenders: Iterable[int] = range(1, 21),
    *,
    rules: Rules = CLASSIC,
    tactics: Tactics = ALL_OUT,
) -> WinTable:
    """The chance of conquest for each of `attackers` against each of `defenders`, up to 2,000."""
    rows, columns = _axis(attackers, "Attackers", least=1), _axis(defenders, "Defenders", least=0)
    model, sizes = model_of(rules, tactics), (max(rows), max(columns))

    def asked(grid: Floats) -> Floats:
        some = grid[np.ix_(rows, columns)]
        some.flags.writeable = False
        return some

    wins, reached = asked(model.win_grid(*sizes)), None
    if tactics.until is not None:
        reached = asked(reach_grid(model.plane, *sizes)) if model.roll_by_roll else wins
    return WinTable(rows, columns, wins, rules, tactics, reached)


def _axis(counts: Iterable[int], what: str, least: int) -> tuple[int, ...]:
    given = counts if isinstance(counts, Iterable) else [counts]
    axis = tuple(
        count(n, what, least=least, most=limits.TABLE, scope="a side in a table")
        for n in islice(given, limits.TABLE + 2)
    )
    if not 0 < len(axis) <= limits.TABLE + 1:
        raise RiskError(f"A table needs from 1 to {limits.TABLE:,} counts of {what.lower()}.")
    return axis
