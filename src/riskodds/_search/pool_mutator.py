"""Making and varying attack lists for a goal of "any so many territories".

Such a goal leaves open which territories to take, so those are varied too. To take any three, a
list may start as Peru, Argentina and Venezuela, and then swap Venezuela for North Africa. It may
also gain a fourth target, which is a fallback for whichever of the three fails.

The *pool* is all the land that such a goal may choose from, beside any territories that it names.
"""

from collections.abc import Hashable

from .attack_lists import Attack, AttackList, Stage, without_unreachable_attacks
from .battlefield import Battlefield
from .goal_targets import GoalTargets
from .list_mutator import AttackListMutator

_CHANGE_TARGETS_CHANCE = 0.5
_TARGETS_DROPPED = (0, 1, 1, 2, 4)
"""A change gives up so many of the pool's territories. One of these is picked at random."""
_CONQUESTS_BEYOND_THE_GOAL = (0, 0, 1, 1, 2)
"""A list tries so many more conquests than the goal needs, in case some fail. One is picked."""
_COST_OF_A_FORK = 2
"""What it costs, in armies, to attack again from a territory that a march has already left."""
_RANDOMNESS = 3.0
"""The noise, in armies, with which the next target is chosen."""
_WORTH_OF_A_SPARE_ARMY = 0.1
"""Of two conquests that are both affordable, that of the stronger stack is a little better."""
_HARM_OF_A_MISSING_ARMY = 2
"""A conquest that even the new armies cannot pay for is marked down by this for each army short."""


class PoolMutator:
    """Makes attack lists that take all of the goal's territories, and enough from its pool."""

    def __init__(self, battlefield: Battlefield, targets: GoalTargets) -> None:
        """Get ready to search for a goal of any so many territories.

        The usual mutator varies the routes, and this one varies which territories are taken.
        """
        self._battlefield = battlefield
        self._targets = targets
        self._route_mutator = AttackListMutator(battlefield, [(Stage(targets.territories),)])
        self._rng = self._route_mutator.rng
        self.builder = self._route_mutator.builder

    def fresh(self, number: int) -> AttackList:
        """Return an attack list for the search to start on, for a goal of any so many territories.

        It marches on the territories that the goal names, and then adds enough cheap conquests.
        """
        return self._with_enough_conquests(self._route_mutator.fresh(number).attacks)

    def varied(self, attack_list: AttackList, mate: AttackList) -> AttackList:
        """Return the list with another route, or with some of its conquests swapped for others.

        A goal of any so many territories does not say which to take, so the search must vary that
        too. The territories that the goal names are never given up.
        """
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
        """Return what the list takes. Lists that agree on that are much alike."""
        return attack_list.conquests

    def _with_enough_conquests(self, attacks: list[Attack]) -> AttackList:
        """Return a list of these attacks, with cheap conquests added until there are enough.

        The goal is to take any so many territories, so the cheapest will do. Sometimes it adds one
        or two more than are needed, which stand in for any that fail.
        """
        tally = _SpareArmies(self._battlefield)
        for attack in attacks:
            tally.spend_on(attack)
        wanted = self._targets.fewest_conquests + self._rng.choice(_CONQUESTS_BEYOND_THE_GOAL)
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
        """Start the count with every stack whole, no new army placed, and nothing taken.

        The count shows which stack can afford another conquest, where any territory will do.
        """
        self._battlefield = battlefield
        self._spare = {stack: armies - 1.0 for stack, armies in battlefield.stacks.items()}
        self._unplaced: float = battlefield.new_armies
        self._stack_of = {stack: stack for stack in battlefield.stacks}
        self._left_behind: set[int] = set()
        self.taken: list[int] = []

    def spend_on(self, attack: Attack) -> None:
        """Charge a conquest to its stack, and to the new armies if the stack runs short.

        This running count shows which stacks can still afford another conquest.
        """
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
        """Return each border from a territory that is held to one that is not.

        These are the attacks that could come next, in a list that still needs more conquests.
        """
        exits, held = self._battlefield.exits, self._stack_of
        return [
            (source, target) for source in held for target in exits[source] if target not in held
        ]

    def appeal(self, source: int, target: int) -> float:
        """Return how good this attack looks as the next conquest, where any territory will do.

        A list for a goal of any so many territories grows by the attack that looks best. A cheaper
        one is better, and one that the stack and the new armies cannot pay for is much worse.
        """
        cost = self._cost(source, target)
        surplus = self._spare[self._stack_of[source]] - cost
        is_unaffordable = surplus < -self._unplaced
        worth_of_an_army = _HARM_OF_A_MISSING_ARMY if is_unaffordable else _WORTH_OF_A_SPARE_ARMY
        return -cost + worth_of_an_army * surplus

    def _cost(self, source: int, target: int) -> float:
        cost = self._battlefield.expected_costs[target]
        return cost + _COST_OF_A_FORK if source in self._left_behind else cost


def _conquests_of(stage: Stage) -> frozenset[int]:
    return AttackList((stage,)).conquests
