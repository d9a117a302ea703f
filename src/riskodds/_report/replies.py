"""What a defender who chooses should throw, in words."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from .._combat.replies import Reply
from .._core.names import listing, plural
from .words import RANKS


def advice(replies: Sequence[Reply] | None, when: str = "On this roll") -> str:
    """Return a rule for how many dice to throw, with its exceptions, or nothing without replies.

    The rule goes by the lowest of the attacker's dice that will be compared.
    """
    if not replies:
        return ""
    usual_dice = _usual_dice_by_face(replies)
    rank = RANKS[len(replies[0].against) - 1].lower()
    rule = _rule(usual_dice, die=f"the attacker's {rank}")
    unusual = [reply for reply in replies if reply.dice != usual_dice[reply.against[-1]]]
    sentences = [f"{when} the defender should throw {rule}."]
    for dice in sorted({reply.dice for reply in unusual}):
        throws = ["-".join(map(str, reply.against)) for reply in unusual if reply.dice == dice]
        sentences.append(f"But throw {dice} against {listing(throws, 'or', most=len(throws))}.")
    return " ".join(sentences)


def _usual_dice_by_face(replies: Sequence[Reply]) -> dict[int, int]:
    """Return the commonest reply to each face of the attacker's lowest die, in order of face."""
    usual_dice = {}
    for face in sorted({reply.against[-1] for reply in replies}):
        tally = Counter(reply.dice for reply in replies if reply.against[-1] == face)
        [(commonest, _times)] = tally.most_common(1)
        usual_dice[face] = commonest
    return usual_dice


def _rule(usual_dice: dict[int, int], die: str) -> str:
    """Return words such as "2 dice if (the `die`) shows 3 or less, and otherwise 1 die"."""
    runs = [(dice, max(faces)) for dice, faces in groupby(usual_dice, key=usual_dice.__getitem__)]
    *earlier_runs, (last_dice, _) = runs
    if not earlier_runs:
        return _dice(last_dice)
    clauses = []
    subject = die
    for dice, highest_face in earlier_runs:
        clauses.append(f"{_dice(dice)} if {subject} shows {highest_face} or less")
        subject = "it"
    return f"{', '.join(clauses)}, and otherwise {_dice(last_dice)}"


def _dice(number: int) -> str:
    return plural(number, "die", "dice")
