"""A grid of win chances."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice

import numpy as np

from .._core import limits
from .._core.counts import count
from .._core.errors import RiskError, quoted
from .._core.result import OPTIONAL, Result, context
from .._dice.roll import Floats
from .._dice.rules import CLASSIC, Rules
from .arrays import SMALL
from .engine import model_of
from .lookup import mean_losses
from .tactics import ALL_OUT, Tactics

SHOWS = ("wins", "losses", "kills")


@dataclass(frozen=True, eq=False)
class WinTable(Result):
    """`wins[i][j]` is the chance that `attacker_counts[i]` beat `defender_counts[j]`.

    With `until`, `reached` is the same for the chance of leaving so many defenders or fewer.
    `mean_attacker_losses` is there if it shows "losses", and `mean_defender_losses` for "kills".
    """

    attacker_counts: tuple[int, ...]
    defender_counts: tuple[int, ...]
    wins: Floats
    rules: Rules = context()
    tactics: Tactics = context()
    reached: Floats | None = field(default=None, metadata=OPTIONAL)
    mean_attacker_losses: Floats | None = field(default=None, metadata=OPTIONAL)
    mean_defender_losses: Floats | None = field(default=None, metadata=OPTIONAL)

    @property
    def chances(self) -> Floats:
        """Return the chances of the attack's aim: `reached` with `until`, and otherwise `wins`."""
        return self.wins if self.reached is None else self.reached

    @property
    def mean_losses(self) -> Floats | None:
        """Return the mean losses of whichever side the table shows, or None if it shows wins."""
        if self.mean_attacker_losses is not None:
            return self.mean_attacker_losses
        return self.mean_defender_losses

    @property
    def figures(self) -> Floats:
        """Return the grid that is printed: the mean losses if asked for, or else the chances."""
        return self.chances if self.mean_losses is None else self.mean_losses

    def __eq__(self, other: object) -> bool:
        return isinstance(other, WinTable) and self.to_dict() == other.to_dict()

    def __hash__(self) -> int:
        return hash((self.attacker_counts, self.defender_counts))


def win_table(
    attackers: Iterable[int] = range(2, 31),
    defenders: Iterable[int] = range(1, 21),
    *,
    show: str = "wins",
    rules: Rules = CLASSIC,
    tactics: Tactics = ALL_OUT,
) -> WinTable:
    """The chance of conquest for each of `attackers` against each of `defenders`, up to 2,000.

    `show` may ask for the attacker's mean "losses" too, or the mean "kills".
    """
    if show not in SHOWS:
        raise RiskError(f'A table shows "wins", "losses" or "kills", not {quoted(show)}.')
    rows, columns = axis(attackers, "Attackers", least=1), axis(defenders, "Defenders", least=0)
    model, sizes = model_of(rules, tactics), (max(rows), max(columns))

    cells = np.ix_(rows, columns)
    grids = {}
    if show != "wins":
        if not model.roll_by_roll and max(sizes) > SMALL:
            scope = f"for the losses of blitzes past {SMALL} a side"
            count(len(rows) * len(columns), "Cells", most=limits.BLITZ_CELLS, scope=scope)
        losses, kills = mean_losses(*cells, rules=rules, tactics=tactics)
        grids = (
            {"mean_attacker_losses": losses}
            if show == "losses"
            else {"mean_defender_losses": kills}
        )
    grids["wins"] = model.win_grid(*sizes)[cells]
    if tactics.until is not None:
        grids["reached"] = model.aim_grid(*sizes)[cells]
    for grid in grids.values():
        grid.flags.writeable = False
    return WinTable(rows, columns, rules=rules, tactics=tactics, **grids)


def axis(counts: Iterable[int], what: str, least: int) -> tuple[int, ...]:
    """The checked counts along one side of a table."""
    if isinstance(counts, str):
        raise RiskError(
            f"{what} are a list or a range, such as range(1, 21), not {quoted(counts)}."
        )
    given = counts if isinstance(counts, Iterable) else [counts]
    axis = tuple(
        count(armies, what, least=least, most=limits.TABLE, scope="a side in a table")
        for armies in islice(given, limits.TABLE + 2)
    )
    if not 0 < len(axis) <= limits.TABLE + 1:
        raise RiskError(f"A table needs from 1 to {limits.TABLE:,} counts of {what.lower()}.")
    return axis
