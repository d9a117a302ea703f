"""What a defender who chooses should throw, in words."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from .._combat.replies import Reply
from .._core.names import listing, plural
from .words import RANKS


def advice(replies: Sequence[Reply] | None, when: str = "On this roll") -> str:
    """A rule that goes by the lowest die to be compared, and its exceptions; or nothing."""
    if not replies:
        return ""
    faces = sorted({reply.against[-1] for reply in replies})
    usual = {
        face: Counter(one.dice for one in replies if one.against[-1] == face).most_common()[0][0]
        for face in faces
    }
    runs = [(dice, list(some)) for dice, some in groupby(faces, usual.__getitem__)]
    die = f"the attacker's {RANKS[len(replies[0].against) - 1].lower()}"
    clauses = [
        f"{_dice(dice)} if {'it' if number else die} shows {some[-1]} or less"
        for number, (dice, some) in enumerate(runs[:-1])
    ]
    rule = ", ".join([*clauses, "and otherwise " * bool(clauses) + _dice(runs[-1][0])])
    odd = [one for one in replies if one.dice != usual[one.against[-1]]]
    exceptions = []
    for dice in sorted({one.dice for one in odd}):
        throws = ["-".join(map(str, one.against)) for one in odd if one.dice == dice]
        exceptions.append(f" But throw {dice} against {listing(throws, 'or', len(throws))}.")
    return f"{when} the defender should throw {rule}.{''.join(exceptions)}"


def _dice(number: int) -> str:
    return plural(number, "die", "dice")
