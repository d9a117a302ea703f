"""A result's main table as a data frame. pandas is an extra, so it loads only for one."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from math import nan
from typing import TYPE_CHECKING

from .._combat.table import WinTable
from .._core.errors import RiskError
from .._core.result import Result

if TYPE_CHECKING:
    from pandas import DataFrame


def frame_of(result: Result, rows: Iterable[Sequence[object]]) -> "DataFrame":
    """Return a result's `rows`, the first of which is the header, as a pandas data frame.

    It is what `Result.to_frame` gives to someone who wants to analyse an answer. A win table is
    indexed by attackers and defenders. Columns whose names end in "_exact" become fractions.
    """
    try:
        from pandas import DataFrame, Index
    except ModuleNotFoundError:
        raise RiskError('Data frames need pandas. Install it with "pip install pandas".') from None
    if isinstance(result, WinTable):
        down = Index(result.attacker_counts, name="attackers")
        across = Index(result.defender_counts, name="defenders")
        return DataFrame(result.figures, down, across, copy=True)
    header, *body = rows
    # With None, a column of numbers that happens to be all empty would be one of objects.
    cells = [[nan if cell is None else cell for cell in row] for row in body]
    frame = DataFrame(cells, columns=list(header))
    for column in frame.filter(regex="_exact$"):
        frame[column] = frame[column].map(_fraction)
    return frame


def _fraction(text: str) -> Fraction:
    """Return the fraction in text such as "5/12", by Decimal, as `int` refuses long text."""
    return Fraction(*(int(Decimal(part)) for part in text.split("/")))
