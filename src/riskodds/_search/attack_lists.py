"""Attack lists, which are what the search varies. They say whom to attack, but not with how many.

This list kills green in its first stage, and goes on to Western Australia in its second:

    Stage({Indonesia}, "green", [Siam -> Indonesia])
    Stage({Western Australia}, None, [Indonesia -> Western Australia])
"""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple


class Manner(IntEnum):
    """How an attack is fought."""

    ROLL = 0
    """By hand, to the end."""
    BLITZ = 1
    """With Balanced Blitz, to the end."""
    BREAK_OFF = 2
    """By hand, until the stack is down to the plan's `stop_at`."""
    SOFTEN = 3
    """By hand, stopping before any roll that could take the target."""


ROLL, BLITZ, BREAK_OFF, SOFTEN = Manner

LEAST_STOP_AT = 3
"""No stack breaks off later than this. With more armies it always throws all its dice."""

ALL_ONE_WAY = 10**6
"""As `extra_armies` for one side of a fork, this sends every army there, or with a minus none."""

Border = tuple[int, int]
"""A source and a target."""

Placing = tuple[tuple[int, int], ...]
"""Each territory that gets new armies, with their number."""


class Attack(NamedTuple):
    source: int
    target: int
    manner: Manner


class Stage(NamedTuple):
    """The `attacks` that are to take all of `targets`, and so to eliminate any `victim`."""

    targets: frozenset[int]
    victim: str | None = None
    attacks: tuple[Attack, ...] = ()


class AttackList(NamedTuple):
    """The `stages` of a turn, in order. Each but the last ends in a kill.

    `extra_armies` gives some territories more, or fewer, than they seem to need. Only a turn with
    no goal uses the rest: new armies that are `posted` on a border whatever the attacks need, the
    `move_in_shares` of some conquests, and the size at which stacks break off.
    """

    stages: tuple[Stage, ...]
    extra_armies: tuple[tuple[int, int], ...] = ()
    posted: Placing = ()
    move_in_shares: tuple[tuple[int, int], ...] = ()
    stop_at: int = 1

    @property
    def attacks(self) -> list[Attack]:
        return [attack for stage in self.stages for attack in stage.attacks]

    @property
    def conquests(self) -> frozenset[int]:
        """The territories that the list takes, if all goes well."""
        return frozenset(attack.target for attack in self.attacks if attack.manner is not SOFTEN)


def main_attacks(attacks: Sequence[Attack]) -> dict[int, int]:
    """Return, for each target, the index of the first attack that could take it.

    That is its *main* attack, and any other attack on it is a helper. When a plan's armies are
    shared out, the main attack must pay the target's whole cost, and a helper only a part of it.
    """
    indexes: dict[int, int] = {}
    for index, attack in enumerate(attacks):
        if attack.manner is not SOFTEN:
            indexes.setdefault(attack.target, index)
    return indexes


def without_unreachable_attacks(stages: Iterable[Stage], stacks: Iterable[int]) -> list[Stage]:
    """Return the stages, less each attack whose source is no stack and is not taken before it.

    The search often cuts one attack out of a march. That strands all the attacks that went on from
    it, and this clears those away.
    """
    held = set(stacks)
    reachable_stages = []
    for stage in stages:
        kept = []
        for attack in stage.attacks:
            if attack.source in held:
                kept.append(attack)
                if attack.manner is not SOFTEN:
                    held.add(attack.target)
        reachable_stages.append(stage._replace(attacks=tuple(kept)))
    return reachable_stages


def without_idle_attacks(stages: Sequence[Stage]) -> tuple[Stage, ...]:
    """Return the stages, less the attacks that lead to no target, and those that are repeated.

    The search's random changes leave such attacks behind. They would only waste armies, and
    lengthen the orders that a player is shown.
    """
    wanted: set[int] = set()
    tidy_stages = []
    for stage in reversed(stages):
        wanted |= stage.targets
        useful = _useful_attacks(stage.attacks, wanted)
        tidy_stages.append(Stage(stage.targets, stage.victim, useful))
    return tuple(reversed(tidy_stages))


def _useful_attacks(attacks: Sequence[Attack], wanted: set[int]) -> tuple[Attack, ...]:
    """Return the attacks that help to take something `wanted`, and add their sources to `wanted`.

    This is how one stage of an attack list is rid of idle attacks. It goes backwards, since an
    attack is also useful if a later one starts from its target. An attack that softens is kept only
    if a later one could finish its work.
    """
    kept: list[Attack] = []
    next_attack_on: dict[int, Attack] = {}
    next_attack_from: dict[int, Attack] = {}
    for attack in reversed(attacks):
        source, target, manner = attack
        if manner is SOFTEN:
            finishing = next_attack_on.get(target)
            if finishing is None:
                continue
            # To soften a territory and then roll on from the same place is just to attack it.
            if finishing.manner is ROLL and finishing == next_attack_from.get(source):
                continue
        elif target in wanted:
            next_attack_on[target] = attack
        else:
            continue
        is_repeated = bool(kept) and kept[-1] == attack
        if not is_repeated:
            kept.append(attack)
            wanted.add(source)
            next_attack_from[source] = attack
    return tuple(reversed(kept))
