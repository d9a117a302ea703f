"""The attack lists that a turn with no goal starts from: one for each thing that looks worth doing.

Those are to make no attack, to take one neighbour, to take or break a continent, and to march
through weak land. Kills need a search of their own, so `free_search` adds them.
"""

from collections.abc import Collection, Iterator, Sequence

from .._board.territories import held_by
from .attack_lists import LEAST_STOP_AT, SOFTEN, Attack, AttackList, Stage
from .list_builder import AttackListBuilder

NO_ATTACK = AttackList((Stage(frozenset()),))

LARGE_STACKS = 3
"""So many of the largest stacks each get ideas of their own."""
_CHEAPEST_CONQUESTS, _MOST_SINGLE_CONQUESTS, _NEAREST_CONTINENTS = 6, 18, 4
_MOST_COST_FOR_AN_ARMY = 1.3
"""What costs more than this, times the armies that could go for it, is no starting idea."""
_MARCH_SHARES = (0.4, 0.7, 1.0)
"""A stack is sent on a march that spends each of these shares of it."""
_LONGEST_MARCH = 30
_LEAST_COST_FACTOR = 0.4
"""A neighbour's cost is multiplied by this plus a random number, so the cheapest need not win."""


class StartingIdeas:
    """Makes the starting ideas on the builder's battlefield."""

    def __init__(self, builder: AttackListBuilder) -> None:
        """Rank the player's stacks, the largest first, since most ideas start from those."""
        self._builder = builder
        self._battlefield = battlefield = builder.battlefield
        self.stacks_by_size = sorted(
            battlefield.stacks, key=battlefield.stacks.__getitem__, reverse=True
        )

    def all(self) -> list[AttackList]:
        """Return each attack list that the search for a turn with no goal starts from, once.

        Random changes improve an idea only a little at a time, so every kind of turn needs a start.
        """
        ideas = [
            *self._without_attacks(),
            *self.single_conquests(),
            *self._continents(),
            *self._marches(),
        ]
        return list(dict.fromkeys(ideas))

    def single_conquests(self) -> Iterator[AttackList]:
        """Yield the cheapest conquests of all, and then those that the largest stacks can make.

        Each is a starting idea, since one conquest is all that it takes to earn a card.
        """
        battlefield, costs = self._battlefield, self._battlefield.expected_costs
        affordable = [
            Attack(source, target, battlefield.manners[0])
            for source in self.stacks_by_size
            for target in battlefield.exits[source]
            if costs[target] <= _MOST_COST_FOR_AN_ARMY * self.force_of(source)
        ]
        cheapest = sorted(
            affordable,
            key=lambda attack: costs[attack.target] / self.force_of(attack.source) ** 0.5,
        )
        large_stacks = self.stacks_by_size[:LARGE_STACKS]
        by_large_stacks = [attack for attack in affordable if attack.source in large_stacks]
        for attack in [*cheapest[:_CHEAPEST_CONQUESTS], *by_large_stacks][:_MOST_SINGLE_CONQUESTS]:
            yield with_attacks_added(NO_ATTACK, [attack])

    def force_of(self, territory: int) -> int:
        """Return the armies that could attack from `territory`, if it got all the new ones."""
        return self._battlefield.stacks.get(territory, 1) - 1 + self._battlefield.new_armies

    def weak_neighbour(self, source: int, taken: Collection[int]) -> int | None:
        """Return an enemy beside `source` that is not yet `taken`, and is probably the cheapest.

        It picks the next conquest of a march that has no goal. It is a little random, so marches
        vary.
        """
        costs, rng = self._battlefield.expected_costs, self._builder.rng

        def random_cost(enemy: int) -> float:
            return costs[enemy] * (_LEAST_COST_FACTOR + rng.random())

        enemies = [enemy for enemy in self._battlefield.exits[source] if enemy not in taken]
        return min(enemies, key=random_cost, default=None)

    def _without_attacks(self) -> Iterator[AttackList]:
        """Yield turns that only place: on the largest stack, and on each of the next few.

        They are starting ideas for the search with no goal, which weighs them against attacking.
        """
        yield NO_ATTACK
        new_armies = self._battlefield.new_armies
        if new_armies:
            for stack in self.stacks_by_size[1 : LARGE_STACKS + 1]:
                yield NO_ATTACK._replace(posted=((stack, new_armies),))

    def _continents(self) -> Iterator[AttackList]:
        """Yield attack lists that break an opponent's continent, or take one of the cheapest.

        Bonuses decide most games, so the search with no goal starts from each that looks
        affordable.
        """
        battlefield, position = self._battlefield, self._battlefield.position
        own = set(held_by(position, battlefield.player))
        costs_to_take: dict[frozenset[int], float] = {}
        for continent, members in position.setup.continents.items():
            lacking = frozenset(members) - own
            is_in_reach = bool(lacking) and lacking <= battlefield.enemies.keys()
            if not is_in_reach or position.setup.bonuses[continent] <= 0:
                continue
            costs_to_take[lacking] = sum(battlefield.expected_costs[enemy] for enemy in lacking)
            owners = {position.owner_at[member] for member in members}
            if len(owners) == 1 and owners.issubset(position.players):
                door = min(lacking, key=self._cost_for_each_army)
                if self._cost_for_each_army(door) <= _MOST_COST_FOR_AN_ARMY:
                    yield self._list_that_takes(frozenset([door]))
        for lacking in sorted(costs_to_take, key=costs_to_take.__getitem__)[:_NEAREST_CONTINENTS]:
            if costs_to_take[lacking] <= battlefield.spare_armies:
                # The builder's randomness gives two different routes.
                yield self._list_that_takes(lacking)
                yield self._list_that_takes(lacking)

    def _marches(self) -> Iterator[AttackList]:
        """Yield marches through weak neighbours, by a part of a large stack or by all of it.

        They start the search on turns that simply take land, with no continent or kill in view.
        """
        battlefield = self._battlefield
        # Where there is a blitz, breaking off would mean giving the blitz up.
        breaks_off = battlefield.allows_breaking_off and len(battlefield.manners) == 1
        stop_at = LEAST_STOP_AT if breaks_off else 1
        for stack in self.stacks_by_size[:LARGE_STACKS]:
            for share in _MARCH_SHARES:
                march = self._march(stack, share * self.force_of(stack))
                if len(march) > 1:
                    yield with_attacks_added(NO_ATTACK, march)._replace(stop_at=stop_at)

    def _march(self, here: int, armies_to_spend: float) -> list[Attack]:
        """Return attacks on one weak neighbour after another, until the armies are spent.

        Such a march is a starting idea for the search with no goal: a turn that simply takes land.
        """
        march: list[Attack] = []
        while armies_to_spend > 0 and len(march) < _LONGEST_MARCH:
            step = self.weak_neighbour(here, taken={attack.target for attack in march})
            if step is None:
                break
            march.append(Attack(here, step, self._battlefield.manners[0]))
            armies_to_spend -= self._battlefield.expected_costs[step]
            here = step
        return march

    def _list_that_takes(self, targets: frozenset[int]) -> AttackList:
        return self._builder.completed(AttackList((Stage(targets),)))

    def _cost_for_each_army(self, target: int) -> float:
        """Return the cost of reaching `target`, over the force of the stack best placed for it."""
        distances = self._battlefield.distances_to(target)
        return min(distances[stack] / self.force_of(stack) for stack in self._battlefield.stacks)


def with_attacks_added(attack_list: AttackList, attacks: Sequence[Attack]) -> AttackList:
    """Return the list with these attacks, and their targets, added to its last stage.

    A turn with no goal has no fixed targets, so its search builds and extends lists in this way.
    The targets must be added too, or the new attacks would later be cleared away as idle.
    """
    *earlier, last = attack_list.stages
    targets = last.targets | {attack.target for attack in attacks if attack.manner is not SOFTEN}
    longer = Stage(targets, last.victim, (*last.attacks, *attacks))
    return attack_list._replace(stages=(*earlier, longer))
