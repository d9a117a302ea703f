"""What a defender who chooses should throw, in words."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from .._combat.replies import Reply
from .._core.names import listing, plural
from .words import RANKS


def advice(replies: Sequence[Reply] | None, when: str = "On this roll") -> str:
    """Return advice on how many dice a defender should throw, after seeing the attacker's roll.

    Some rules give the defender that choice, and `replies` has the best number against each roll. A
    player cannot remember so many, so `risk battle` and the page give one rule, by the lowest of
    the attacker's dice that will be compared, and then its exceptions. With no replies it is "".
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
    """Return how many dice the defender should usually throw, for each face of the attacker's die.

    Under some rules the defender chooses after seeing the roll, and each reply is the best number
    of `dice` `against` one roll. Grouping them by the lowest die that is compared gives a rule of
    thumb that a player can remember, such as {1: 2, 2: 2, 3: 2, 4: 1, 5: 1, 6: 1}.
    """
    usual_dice = {}
    for face in sorted({reply.against[-1] for reply in replies}):
        tally = Counter(reply.dice for reply in replies if reply.against[-1] == face)
        [(commonest, _times)] = tally.most_common(1)
        usual_dice[face] = commonest
    return usual_dice


def _rule(usual_dice: dict[int, int], die: str) -> str:
    """Return a defender's rule of thumb in words, to follow "the defender should throw".

    `usual_dice` has the dice to throw against each face of one of the attacker's dice, which the
    words `die` name. An example is "2 dice if the attacker's second-highest shows 3 or less, and
    otherwise 1 die".
    """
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
