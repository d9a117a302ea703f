"""From the sketches that scored best to the few that are fit to show: likely, short and plain."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from .draws import MANY, MOST, lefts_after
from .judge import Found, Judge
from .marching import possible_part, tidied
from .plays import ALL_PARTS, Sketch

NEAR = 0.001
"""A tenth of a point. Plays this close are as good as each other."""

_CONTENDERS, _SEMIFINALISTS, _FINALISTS = 40, 12, 2
_SHORT = 3
"""With no more attacks than this, many draws rank the leaders well enough."""
_MOST_DROPS = 8
"""So many shorter lists are worked out exactly."""
_NOISE = 6 / MANY
"""On many draws, a list may seem so much worse than another that is as likely."""


def finalists(
    judge: Judge,
    ranked: Sequence[Sketch],
    chosen: Callable[[Sequence[Sketch]], Sketch],
    at_least: float,
) -> list[Found]:
    """Those about as likely as the best of the `ranked` sketches, by their exact chances.

    Beside the leaders, it tries the one that is `chosen` from all that are close to them.
    """
    sampled = judge.sampled
    floor = sampled[ranked[0]].win - 2 / MANY
    close = [one for one in ranked[:_CONTENDERS] if sampled[one].win >= floor]
    leaders = ranked[:_SEMIFINALISTS]
    if len(leaders) > _FINALISTS and len(leaders[0].attacks) > _SHORT:
        # The best on any one set of draws are partly just those that it suits.
        leaders = _by_score(judge, leaders, MOST)
    judged = [
        _workable(judge, one) for one in dict.fromkeys([*leaders[:_FINALISTS], chosen(close)])
    ]
    found = sorted(filter(None, judged), key=_likelihood, reverse=True)
    if not found:
        return []
    least = least_as_good(found[0].win, at_least)
    near = [pruned(judge, found[0], least), *(one for one in found[1:] if one.win >= least)]
    shortest = min(len(one.play.orders) for one in near)
    # One more order may leave the stack better placed, unless any conquest ends the turn.
    return [one for one in near if len(one.play.orders) <= shortest + (not judge.any_one)]


def least_as_good(best: float, at_least: float) -> float:
    """The least chance that is as good as the `best`. Certainty is never given up."""
    return best if best == 1 else max(best - NEAR, best / 2, min(at_least, best))


def plainer(judge: Judge, found: Found, least: float) -> Found:
    """With a fixed number to move in or to keep, in place of a table, wherever that will do."""
    for index, order in enumerate(found.play.orders):
        if 0 < order.share < ALL_PARTS and len(
            lefts := lefts_after(judge.field, found.play, index)
        ):
            # It matters most when few are left.
            left = int(np.quantile(lefts, min(0.5, 1.05 - found.win)))
            moved = left * order.share // ALL_PARTS + order.extra
            share, extra = (0, moved) if 2 * order.share < ALL_PARTS else (ALL_PARTS, moved - left)
            plain = judge.exactly(found.sketch, found.play.moving(index, share, extra))
            found = plain if plain and plain.win >= least else found
    return found


def _likelihood(found: Found) -> tuple[float, int]:
    """Chances that differ only by rounding tie, and the shorter list wins."""
    return float(f"{found.win:.12g}") + (found.win == 1), -len(found.play.orders)


def _workable(judge: Judge, sketch: Sketch) -> Found | None:
    """It is judged, less as few helpers as make that quick enough."""
    while not judge.chance(judge.play_of(sketch)):
        if not (shorter := _shorter(judge, sketch)):
            return None
        sketch = shorter[0]
    return judge.exactly(sketch)


def pruned(judge: Judge, found: Found, least: float) -> Found:
    """Without the helpers that it can lose and still have the `least` chance."""
    drops = _MOST_DROPS
    while True:
        floor = judge.sampled[found.sketch].win - _NOISE
        options = [one for one in _shorter(judge, found.sketch) if judge.sampled[one].win >= floor]
        for sketch in options[:drops]:
            drops -= 1
            if (less := judge.exactly(sketch)) and less.win >= least:
                found = less
                break
        else:
            return found


def _shorter(judge: Judge, sketch: Sketch) -> list[Sketch]:
    """The sketch without each of its helpers in turn, the best first."""
    return _by_score(judge, list(dict.fromkeys(_without_each_helper(judge, sketch))), MANY)


def _by_score(judge: Judge, sketches: Sequence[Sketch], draws: int) -> list[Sketch]:
    if not sketches:
        return []
    return [sketches[index] for index in (-judge.scores(sketches, draws)).argsort(kind="stable")]


def _without_each_helper(judge: Judge, sketch: Sketch) -> Iterator[Sketch]:
    """Each sketch that lacks one attack, and what served only that, but can still meet the goal."""
    for number, stage in enumerate(sketch.stages):
        for index in range(len(stage.attacks)):
            stages = list(sketch.stages)
            rest = stage.attacks[:index] + stage.attacks[index + 1 :]
            stages[number] = stage._replace(attacks=rest)
            held = set(judge.field.stacks)
            stages = [possible_part(one, held) for one in stages]
            if judge.any_one and judge.targets & held:
                stages[-1] = stages[-1]._replace(targets=judge.targets & held)
            if all(one.targets <= held for one in stages):
                yield sketch._replace(stages=tidied(stages))
