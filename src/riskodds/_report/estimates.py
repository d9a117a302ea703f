"""How an estimate is put into words, so that it never passes for an exact chance."""

from .._board.position import Position
from .._estimate.estimator import why_no_estimate
from .wording import quoted_from_library

ASSUMES = "Winning the game is an estimate, for equal players who are each out for themselves."


NEAR_TIE_NOTE = "The estimate cannot tell turns so close apart, so a card and safety decide."


def is_visibly_above(estimate: float, other: float) -> bool:
    """Return whether one estimate is above another, once both are put into words."""
    return estimate > other and about(estimate) != about(other)


def about(estimate: float | None) -> str:
    """Return an estimate in whole points. Only a game that is over is shown as 0% or 100%."""
    if estimate is None:
        return ""
    if estimate in (0, 1):
        return f"{estimate:.0%}"
    points = round(100 * estimate)
    if points < 1:
        return "under 1%"
    if points > 99:
        return "over 99%"
    return f"about {points}%"


def estimate_note(position: Position) -> str:
    """Return what this position's estimates assume, or else why it has none."""
    if reason := why_no_estimate(position):
        return quoted_from_library(reason, position)
    return ASSUMES
