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
    """Return an estimate of winning the game in words, such as "about 34%", or "" for None.

    Every report words estimates in this way, so that none passes for an exact chance. Only a game
    that is over is shown as 0% or 100%.
    """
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
    """Return the small print on what estimates assume, or on why this position has none.

    It ends the notes of `risk turn` and `risk goals`, so that the player knows how far to trust the
    figures for winning the game, or why they are missing.
    """
    if reason := why_no_estimate(position):
        return quoted_from_library(reason, position)
    return ASSUMES
