"""What a defender who chooses should throw."""

from dataclasses import dataclass

from .._core.result import Record
from .engine import Plane


@dataclass(frozen=True)
class Reply(Record):
    """Throw so many `dice` when the attacker's best dice count as `against`, highest first."""

    against: tuple[int, ...]
    dice: int


def replies(plane: Plane, attackers: int, defenders: int) -> tuple[Reply, ...] | None:
    """The reply to each throw of the next roll, or None unless the defender chooses."""
    if not plane.chooses:
        return None
    if not plane.roll(attackers, defenders):
        return ()
    throws, dice, _ = plane.policy(attackers, defenders).reply(attackers, defenders)
    pairs = zip(map(tuple, throws.tolist()), dice, strict=True)
    return tuple(Reply(*pair) for pair in sorted(pairs, reverse=True))
