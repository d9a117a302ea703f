"""Many battles in one request, for bots in other languages. In Python, arrays do this."""

from dataclasses import dataclass

import numpy as np
from pydantic import Field, SkipValidation

from .._combat.lookup import mean_losses, win_chance
from .._core import limits
from .._core.counts import count
from .._core.errors import RiskError, located
from .._core.result import Record
from .._dice.roll import Ints
from .requests import WithTactics

_COUNTS = (
    f"A count for each battle, or one for all. At most {limits.BATCH_BATTLES:,} battles, "
    f"and {limits.BATCH_ARMIES:,} armies a side."
)


class BatchRequest(WithTactics):
    attackers: SkipValidation[list[int] | int] = Field(description=_COUNTS)
    defenders: SkipValidation[list[int] | int] = Field(description=_COUNTS)


@dataclass(frozen=True)
class Batch(Record):
    """Each list has a figure for each battle, in the order asked."""

    win: list[float]
    mean_attacker_losses: list[float]
    mean_defender_losses: list[float]


def answer_batch(request: BatchRequest) -> Batch:
    """The chance of conquest and the mean losses in many battles."""
    a, d = _counts(request.attackers, "attackers"), _counts(request.defenders, "defenders")
    if a.ndim and d.ndim and a.size != d.size:
        raise RiskError(
            f"attackers lists {a.size:,} and defenders {d.size:,}. "
            "Give as many of each, or one number for all."
        )
    options = request.options()
    figures = win_chance(a, d, **options), *mean_losses(a, d, **options)
    return Batch(*(np.ravel(figure).tolist() for figure in figures))


def _counts(given: object, side: str) -> Ints:
    def checked(armies: object) -> int:
        return count(armies, side.capitalize(), most=limits.BATCH_ARMIES, scope="a side in a batch")

    if not isinstance(given, list):
        return np.array(checked(given))
    count(len(given), "Battles", most=limits.BATCH_BATTLES, scope="in a batch")
    counts = []
    for index, armies in enumerate(given):
        with located(f"{side}[{index}]"):
            counts.append(checked(armies))
    return np.array(counts, dtype=np.int64)
