"""What is possible: a state is, if and only if some run of rolls that the dice allow leads there.

This follows from which counts of a roll are not zero, and never from a rounded sum. A *row* is
a set of attacker counts that face the same defenders, held in an int: bit `a` stands for `a`.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ..._dice.roll import Roll
from . import chosen
from .plane import Plane
from .states import States

_MARGIN = 100
"""Beyond so many rolls from a corner, its effects have died out or begun to repeat."""


class Prospect(NamedTuple):
    """Whether a battle can fail to start, be won, be repelled, and end in more than one way.

    It `reaches` if it can leave no more defenders than the plane's `until`, and `misses` if more.
    """

    stalls: bool = False
    wins: bool = False
    repels: bool = False
    varies: bool = False
    reaches: bool = False
    misses: bool = False

    @classmethod
    def of(cls, ends: States, *, stalls: bool = False) -> "Prospect":
        """What ranked endings show to be possible."""
        if not ends.size:
            return cls(stalls)
        return cls(stalls, not ends.defenders[0], bool(ends.defenders[-1]), ends.size > 1)

    def plus(self, other: "Prospect") -> "Prospect":
        return Prospect(*map(max, self, other))


def prospects(attackers: int, battles: Sequence[tuple[Plane, int]]) -> list[Prospect]:
    """The prospect of each (plane, defenders) that one moving stack attacks in turn."""
    if len(battles) == 1:
        ((plane, defenders),) = battles
        attackers, defenders = shrunk(plane, attackers, defenders)
        battles = [(plane, defenders)]
    odd = (index for index, (plane, _) in enumerate(battles) if plane.until or not plane.is_open)
    last_odd = max(odd, default=-1)
    stacks, prospects_so_far = 1 << attackers, []
    for stage, (plane, defenders) in enumerate(battles):
        able = _at_least(stacks, plane.fewest_attackers(defenders))
        if able and defenders and stage > last_odd:
            # Any stack may be repelled here, so the strongest alone decides what else can follow.
            conquerors, stops, repulses = 1 << (able.bit_length() - 1), 0, 1
        else:
            conquerors, stops, repulses = _endings(plane, able, defenders)
        wins, varies = conquerors > 0, conquerors.bit_count() + stops + repulses > 1
        reaches, misses = wins or stops > 0, repulses > 0
        prospects_so_far.append(
            Prospect(able != stacks, wins, misses or stops > 0, varies, reaches, misses)
        )
        stacks = conquerors >> plane.leave
    return prospects_so_far


def can_reach(plane: Plane, start: tuple[int, int], end: tuple[int, int]) -> bool:
    """Whether any run of rolls leads from `start` to `end`."""
    for defenders, row in _rows(plane, 1 << start[0], start[1]):
        if defenders <= end[1]:
            return defenders == end[1] and bool(row >> end[0] & 1)
    return False


def fewest_rolls(plane: Plane, start: tuple[int, int], end: tuple[int, int]) -> int:
    """Return the fewest rolls that lead from `start` to `end`, if any number of dice may be thrown.

    It undoes the rolls, last first. Neither side can lose more in a roll than the other threw dice.
    So a roll that left 5 v 1 killed at most 4, and cost the attacker at most 1.
    """
    most_pairs = plane.full_roll.pairs
    states, rolls = {end}, 0
    while start not in states:
        for attackers, defenders in states:
            if attackers > most_pairs and defenders >= most_pairs:
                # Both sides had all their dice before this, so no other way back can be quicker.
                fallen = sum(start) - max(map(sum, states))
                return rolls + math.ceil(fallen / most_pairs)
        earlier = {
            (attackers + lost, defenders + killed)
            for attackers, defenders in states
            for lost in range(min(start[0] - attackers, defenders, most_pairs) + 1)
            for killed in range(min(start[1] - defenders, attackers - 1, most_pairs - lost) + 1)
        }
        most_armies = max(map(sum, earlier))
        states = {state for state in earlier if sum(state) == most_armies}
        rolls += 1
    return rolls


def shrunk(plane: Plane, attackers: int, defenders: int) -> tuple[int, int]:
    """A battle of modest size with the same prospect.

    Seen from the field's corner, the two edges and the luckiest and unluckiest rolls point in
    up to four directions. Between two neighbours, prospects repeat along each of them.
    """
    if plane.lead is not None or plane.chooses or max(attackers, defenders) <= _MARGIN:
        return attackers, defenders
    moves = _moves(plane.full_roll)
    directions = [(0, 1), moves[0], moves[-1], (1, 0)]
    place = max(attackers - plane.attacker_edge, 0), max(defenders - plane.defender_edge, 0)
    for first, second in pairwise(directions):
        area = _cross(second, first)
        lengths = _cross(second, place), _cross(place, first)
        if area and min(lengths) >= 0:
            period = math.lcm(area, plane.period)
            for (lost, killed), length in zip((first, second), lengths, strict=True):
                rolls = max(length // area - _MARGIN, 0) // period * period
                attackers, defenders = attackers - rolls * lost, defenders - rolls * killed
            break
    return attackers, defenders


def _endings(plane: Plane, stacks: int, defenders: int) -> tuple[int, int, int]:
    """The row of possible conquests; how many other endings reach `until`; and how many do not."""
    conquerors = stops = repulses = 0
    for left, row in _rows(plane, stacks, defenders):
        if left == 0:
            conquerors = row
        elif left <= plane.until:
            stops += row.bit_count()
        else:
            repulses += (row ^ _at_least(row, plane.fewest_attackers(left))).bit_count()
    return conquerors, stops, repulses


def _rows(plane: Plane, stacks: int, defenders: int) -> Iterator[tuple[int, int]]:
    """Each count of defenders that can occur, largest first, with the row that can face it."""
    if plane.chooses:
        yield from chosen.rows(plane, stacks, defenders)
        return
    pending = defaultdict(int, {defenders: stacks})
    while pending:
        defenders = max(pending)
        row = pending.pop(defenders)
        fewest = plane.fewest_attackers(defenders)
        edge = max(fewest, plane.attacker_edge)
        # From the edge up, all make the same roll. Each count below it makes its own.
        for attackers in range(edge, fewest - 1, -1):
            alike = _at_least(row, edge) if attackers == edge else row & 1 << attackers
            if not alike or not (roll := plane.roll(attackers, defenders)):
                continue
            if roll.counts[-1] and attackers == edge:
                alike = _ground_down(alike, roll.pairs, edge)
                row |= alike
            for lost, killed in _moves(roll):
                if killed:
                    pending[defenders - killed] |= alike >> lost
                else:
                    row |= alike >> lost
        yield defenders, row


def _ground_down(row: int, stride: int, edge: int) -> int:
    """`row`, with all that losing `stride` again and again leads to from `edge` up."""
    while (more := row | _at_least(row >> stride, edge)) != row:
        row, stride = more, 2 * stride
    return row


def _at_least(row: int, fewest: int) -> int:
    return row >> fewest << fewest


def _moves(roll: Roll) -> list[tuple[int, int]]:
    """The (attackers, defenders) that a roll can remove, from the luckiest."""
    return [(lost, roll.pairs - lost) for lost, throws in enumerate(roll.counts) if throws]


def _cross(first: tuple[int, int], second: tuple[int, int]) -> int:
    return first[0] * second[1] - first[1] * second[0]
