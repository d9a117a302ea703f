"""Making and varying attack lists for a goal of "any so many territories".

Such a goal leaves open which territories to take, so those are varied too. To take any three, a
list may start as Peru, Argentina and Venezuela, and then swap Venezuela for North Africa. It may
also gain a fourth target, which is a fallback for whichever of the three fails.
"""

from collections.abc import Hashable

from .attack_lists import Attack, AttackList, Stage, without_unreachable_attacks
from .battlefield import Battlefield
from .goal_targets import GoalTargets
from .list_mutator import AttackListMutator

_CHANGE_TARGETS_CHANCE = 0.5
_TARGETS_DROPPED = (0, 1, 1, 2, 4)
_SPARE_TARGETS = (0, 0, 1, 1, 2)
_COST_OF_A_FORK = 2
_RANDOMNESS = 3.0
"""The noise, in armies, with which the next target is chosen."""
_WORTH_OF_A_SPARE_ARMY = 0.1
"""Of two conquests that are both affordable, that of the stronger stack is a little better."""


class PoolMutator:
    """Makes attack lists that take all of the goal's territories, and enough from its pool."""

    def __init__(self, battlefield: Battlefield, targets: GoalTargets) -> None:
        self._battlefield = battlefield
        self._targets = targets
        self._route_mutator = AttackListMutator(battlefield, [(Stage(targets.territories),)])
        self._rng = self._route_mutator.rng
        self.builder = self._route_mutator.builder

    def fresh(self, number: int) -> AttackList:
        """Return a march on the named territories, with enough cheap conquests added."""
        return self._with_enough_conquests(self._route_mutator.fresh(number).attacks)

    def varied(self, attack_list: AttackList, mate: AttackList) -> AttackList:
        """Return the list with another route, or with its last few targets chosen again."""
        if self._rng.random() >= _CHANGE_TARGETS_CHANCE:
            return self._route_mutator.varied(attack_list, mate)
        optional = sorted(attack_list.conquests - self._targets.territories)
        dropped = self._rng.sample(optional, min(self._rng.choice(_TARGETS_DROPPED), len(optional)))
        kept = tuple(attack for attack in attack_list.attacks if attack.target not in dropped)
        stage = Stage(self._targets.territories, None, kept)
        (reachable,) = without_unreachable_attacks([stage], self._battlefield.stacks)
        with_named = self.builder.completed(
            AttackList((reachable._replace(targets=stage.targets | _conquests_of(reachable)),))
        )
        return self._with_enough_conquests(with_named.attacks)

    def outline(self, attack_list: AttackList) -> Hashable:
        return attack_list.conquests

    def _with_enough_conquests(self, attacks: list[Attack]) -> AttackList:
        """Return a list of these attacks, and of cheap ones until the goal is covered, or more."""
        tally = _SpareArmies(self._battlefield)
        for attack in attacks:
            tally.spend_on(attack)
        wanted = self._targets.fewest_conquests + self._rng.choice(_SPARE_TARGETS)
        while len(tally.taken) < wanted and (borders := tally.open_borders()):
            source, target = max(
                borders, key=lambda border: tally.appeal(*border) + _RANDOMNESS * self._rng.random()
            )
            attacks.append(self.builder.attack(source, target))
            tally.spend_on(attacks[-1])
        return self.builder.completed(
            AttackList((Stage(frozenset(tally.taken), None, tuple(attacks)),))
        )


class _SpareArmies:
    """The expected armies that each stack has left, as attacks are added to a list."""

    def __init__(self, battlefield: Battlefield) -> None:
        self._battlefield = battlefield
        self._spare = {stack: armies - 1.0 for stack, armies in battlefield.stacks.items()}
        self._unplaced: float = battlefield.new_armies
        self._stack_of = {stack: stack for stack in battlefield.stacks}
        self._left_behind: set[int] = set()
        self.taken: list[int] = []

    def spend_on(self, attack: Attack) -> None:
        """Charge a conquest to its stack, and to the new armies if the stack runs short."""
        if attack.target in self._stack_of:
            return
        stack = self._stack_of[attack.source]
        self._spare[stack] -= self._cost(attack.source, attack.target)
        placed = min(max(-self._spare[stack], 0), self._unplaced)
        self._spare[stack] += placed
        self._unplaced -= placed
        self._stack_of[attack.target] = stack
        self._left_behind.add(attack.source)
        self.taken.append(attack.target)

    def open_borders(self) -> list[tuple[int, int]]:
        """Return each border from a territory that is held to one that is not."""
        exits, held = self._battlefield.exits, self._stack_of
        return [
            (source, target) for source in held for target in exits[source] if target not in held
        ]

    def appeal(self, source: int, target: int) -> float:
        """Return more for a cheaper conquest, and much less for one that is unaffordable."""
        cost = self._cost(source, target)
        surplus = self._spare[self._stack_of[source]] - cost
        return -cost + (
            2 * surplus if surplus < -self._unplaced else _WORTH_OF_A_SPARE_ARMY * surplus
        )

    def _cost(self, source: int, target: int) -> float:
        cost = self._battlefield.expected_costs[target]
        return cost + _COST_OF_A_FORK if source in self._left_behind else cost


def _conquests_of(stage: Stage) -> frozenset[int]:
    return AttackList((stage,)).conquests
