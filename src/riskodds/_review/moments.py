"""Choosing the few turns that decided a game. Only those are worth a close look.

There are three kinds of moment: a mistake, fine play and luck. For each kind, the turns are ranked
by a cheap first look. The top few get the close look of `verdict.py`, which has the last word.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from .._core.progress import report
from .verdict import FINE_PLAY, NOTABLE_DICE, Moment, TurnJudge

_RESERVES, _SUSPECTS_FOR_A_MISTAKE = 1, 3
"""A first look can mislead, so this many more turns of each kind may get a close one. Far more are
replayed in the search for mistakes, since that is much quicker than the full analysis."""


class Quota(NamedTuple):
    """The most moments of each kind that a review shows."""

    mistakes: int
    fine_plays: int
    strokes_of_luck: int


FOR_A_GAME = Quota(mistakes=3, fine_plays=1, strokes_of_luck=3)
FOR_ONE_PLAYER = Quota(mistakes=6, fine_plays=2, strokes_of_luck=5)


def moments_in(judges: Sequence[TurnJudge], quota: Quota) -> list[Moment]:
    """Return the greatest moments of each kind in these turns, in the order in which they came."""
    suspects = _ranked(judges, TurnJudge.suspicion, least=0)
    replayed = suspects[: _SUSPECTS_FOR_A_MISTAKE * quota.mistakes]
    still_suspect = (judge for judge in replayed if judge.is_still_suspect())
    mistakes = _confirmed(still_suspect, TurnJudge.mistake, quota.mistakes)

    mistaken_turns = {mistake.turn for mistake in mistakes}
    sound = [judge for judge in judges if judge.account.turn.number not in mistaken_turns]
    gainers = _ranked(sound, lambda judge: judge.account.play, least=FINE_PLAY)
    fine_plays = _confirmed(gainers, TurnJudge.fine_play, quota.fine_plays)

    swingers = _ranked(judges, lambda judge: abs(judge.account.dice), least=NOTABLE_DICE)
    strokes_of_luck = _confirmed(swingers, TurnJudge.luck, quota.strokes_of_luck)
    return sorted([*mistakes, *fine_plays, *strokes_of_luck], key=lambda moment: moment.turn)


def _ranked(
    judges: Sequence[TurnJudge], size_of: Callable[[TurnJudge], float], least: float
) -> list[TurnJudge]:
    """Return the turns whose size at first sight is the `least` or more, the greatest first."""
    sizes = {judge: size_of(judge) for judge in judges}
    large_enough = [judge for judge in judges if sizes[judge] >= least]
    return sorted(large_enough, key=sizes.__getitem__, reverse=True)


def _confirmed(
    ranked: Iterable[TurnJudge], close_look: Callable[[TurnJudge], Moment | None], most: int
) -> list[Moment]:
    """Return the moments that a close look finds in the first few `ranked` turns, up to `most`."""
    moments = []
    for judge in islice(ranked, most + _RESERVES):
        report(f"Looking closely at turn {judge.account.turn.number}")
        if moment := close_look(judge):
            moments.append(moment)
        if len(moments) == most:
            break
    return moments
