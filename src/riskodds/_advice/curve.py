"""How many armies it takes, for each of a range of defenders."""

from collections.abc import Iterable
from dataclasses import dataclass

from .._combat.engine import DiceModel, model_of
from .._combat.table import axis
from .._combat.tactics import ALL_OUT, Tactics
from .._core import limits
from .._core.errors import RiskError
from .._core.result import Result, context
from .._dice.roll import Floats
from .._dice.rules import CLASSIC, Rules
from .need import NEVER_CERTAIN, USEFUL, even_guess, least_enough, wanted_chances

_FIRST_FACTOR, _FIRST_EXTRA = 1.25, 40
"""The first table goes this far past the attackers for an even chance, which is usually enough."""
_GROWTH = 3
"""A table that proves too small is made so many times as large."""

_Row = tuple[int | None, ...]
"""The fewest attackers for each wanted chance, against one number of defenders."""


@dataclass(frozen=True)
class NeedCurve(Result):
    """`attackers[i][j]` is the fewest with the chance `wanted[j]` against `defender_counts[i]`.

    It is None where no number up to `most_attackers` has.
    """

    defender_counts: tuple[int, ...]
    wanted: tuple[float, ...]
    attackers: tuple[tuple[int | None, ...], ...]
    most_attackers: int
    rules: Rules = context()
    tactics: Tactics = context()


def need_curve(
    defenders: Iterable[int] = range(1, 31),
    *,
    chance: float | str | Iterable[float | str] | None = None,
    rules: Rules = CLASSIC,
    tactics: Tactics = ALL_OUT,
) -> NeedCurve:
    """Return what `armies_needed` gives for each of `defenders`, which may go up to 2,000.

    The curve for a chance of 50% is where attack and defence break even.
    """
    defender_counts = axis(defenders, "Defenders", least=0)
    model = model_of(rules, tactics)
    wanted = tuple(dict.fromkeys(USEFUL if chance is None else wanted_chances(chance)))
    can_always_fail = model.roll_by_roll and model.plane.is_open
    if 1 in wanted and can_always_fail and any(defender_counts):
        raise RiskError(NEVER_CERTAIN)
    limit_of_the_dice, _ = model.limit()
    most = min(limits.CURVE, limit_of_the_dice)
    return NeedCurve(
        defender_counts=defender_counts,
        wanted=wanted,
        attackers=_rows(model, defender_counts, wanted, most=most),
        most_attackers=most,
        rules=rules,
        tactics=tactics,
    )


def _rows(
    model: DiceModel, defender_counts: tuple[int, ...], wanted: tuple[float, ...], *, most: int
) -> tuple[_Row, ...]:
    """Return, for each number of defenders, the fewest attackers for each `wanted` chance.

    These are the points of the curve of armies needed. They are all read from one table of chances,
    which grows until it holds every answer, or has `most` attackers.
    """
    most_defenders = max(defender_counts)
    size = int(_FIRST_FACTOR * even_guess([(model, most_defenders)])) + _FIRST_EXTRA
    while True:
        size = min(size, most)
        chances = model.aim_grid(size, most_defenders)[1:, defender_counts]
        columns = [_fewest_in(chances, chance) for chance in wanted]
        if size == most or all(None not in column for column in columns):
            return tuple(zip(*columns, strict=True))
        size *= _GROWTH


def _fewest_in(chances: Floats, wanted: float) -> list[int | None]:
    """Return, for each column of `chances`, the fewest attackers that are enough, or None.

    It reads one line of the curve of armies needed, for the `wanted` chance. The table has a column
    for each number of defenders, and its first row is for 1 attacker.
    """
    is_enough = chances >= least_enough(wanted)
    first_rows = is_enough.argmax(axis=0).tolist()
    # Where no row is enough, `argmax` gives the first row all the same.
    return [row + 1 if is_enough[row, column] else None for column, row in enumerate(first_rows)]
