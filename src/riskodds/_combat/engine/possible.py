"""What is possible at all, which follows from the rules and not from a rounded sum."""

from bisect import bisect_left
from collections import defaultdict

from .plane import Plane


def extreme(plane: Plane, attackers: int, defenders: int, *, lucky: bool) -> tuple[int, int]:
    """Where a battle ends if every roll goes as well, or as badly, as the dice allow."""
    while roll := plane.roll(attackers, defenders):
        possible = [lost for lost, throws in enumerate(roll.counts) if throws]
        lost = possible[0 if lucky else -1]
        rolls = _run_length(plane, attackers, defenders, lost, roll.pairs - lost)
        attackers, defenders = attackers - rolls * lost, defenders - rolls * (roll.pairs - lost)
    return attackers, defenders


def can_reach(plane: Plane, start: tuple[int, int], end: tuple[int, int]) -> bool:
    """Whether any run of rolls leads from `start` to `end`."""
    # For each total of armies, bit `d` is set if the state with `d` defenders can occur.
    reached: defaultdict[int, int] = defaultdict(int, {sum(start): 1 << start[1]})
    for total in range(sum(start), sum(end), -1):
        states, field = reached.pop(total, 0), plane.open_field(total)
        in_field = states & ((1 << field.stop) - (1 << field.start))
        groups = [(in_field, plane.full_roll)] if in_field else []
        states ^= in_field
        while states:
            defenders = states.bit_length() - 1
            states ^= 1 << defenders
            if roll := plane.roll(total - defenders, defenders):
                groups.append((1 << defenders, roll))
        for group, roll in groups:
            for lost, throws in enumerate(roll.counts):
                if throws:
                    reached[total - roll.pairs] |= group >> (roll.pairs - lost)
    return bool(reached[sum(end)] >> end[1] & 1)


def _run_length(plane: Plane, attackers: int, defenders: int, lost: int, killed: int) -> int:
    """How many such rolls in a row are made at the same odds."""
    roll = plane.roll(attackers, defenders)

    def differs(n: int) -> bool:
        left = defenders - n * killed
        return left < 0 or plane.roll(attackers - n * lost, left) != roll

    return bisect_left(range(attackers + defenders + 1), True, key=differs)
