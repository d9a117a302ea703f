"""How many armies it takes, for each of a range of defenders."""

from collections.abc import Iterable
from dataclasses import dataclass

from .._combat.engine import model_of
from .._combat.table import axis
from .._combat.tactics import ALL_OUT, Tactics
from .._core import limits
from .._core.errors import RiskError
from .._core.result import Result, context
from .._dice.rules import CLASSIC, Rules
from .need import NEVER_CERTAIN, USEFUL, even_guess, least_enough, wanted_chances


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
    """What `armies_needed` gives for each of `defenders`, up to 2,000. At 50%, it is break-even."""
    counts, model = axis(defenders, "Defenders", least=0), model_of(rules, tactics)
    wanted = tuple(dict.fromkeys(USEFUL if chance is None else wanted_chances(chance)))
    if 1 in wanted and model.roll_by_roll and model.plane.is_open and any(counts):
        raise RiskError(NEVER_CERTAIN)
    most = min(limits.CURVE, model.limit()[0])
    size = 5 * even_guess([(model, max(counts))]) // 4 + 40
    while True:
        size = min(size, most)
        grid = model.aim_grid(size, max(counts))[1:, counts]
        enough = (grid >= least_enough(one) for one in wanted)
        fewest = [((some.argmax(axis=0) + 1) * some.any(axis=0)).tolist() for some in enough]
        if size == most or all(map(all, fewest)):
            attackers = tuple(tuple(n or None for n in row) for row in zip(*fewest, strict=True))
            return NeedCurve(counts, wanted, attackers, most, rules, tactics)
        size *= 3
