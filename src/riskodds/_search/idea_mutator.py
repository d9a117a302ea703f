"""Varying the attack list of a turn with no goal. Here what to set out for is varied too.

From "take Peru", it may go on to Brazil, stop short of Peru, add what another list does in Asia,
move fewer armies in, or post the new armies on a border. The weights and chances were found by
trial, and bear only on how soon a good list turns up.
"""

from collections.abc import Callable, Hashable
from itertools import accumulate

from .attack_lists import (
    LEAST_STOP_AT,
    SOFTEN,
    AttackList,
    without_idle_attacks,
    without_unreachable_attacks,
)
from .battlefield import Battlefield
from .list_mutator import AttackListMutator
from .starting_ideas import LARGE_STACKS, NO_ATTACK, StartingIdeas, with_attacks_added
from .turn_plans import HALF_SHARE, WHOLE_SHARE

_MOST_CHANGES, _STOP_CHANGING_CHANCE = 4, 0.8
_MOVE_IN_SHARES = (0, 0, HALF_SHARE, 3 * WHOLE_SHARE // 4, WHOLE_SHARE, WHOLE_SHARE)
_WEIGHT_OF_AN_IDLE_SOURCE = 3
_SOURCES_TRIED = 4
_ADD_TO_POSTED_CHANCE = 0.4


class IdeaMutator:
    """Makes attack lists for a turn with no goal: the `ideas`, and then changes to them."""

    def __init__(self, battlefield: Battlefield) -> None:
        """Make the starting ideas for a turn with no goal, and list the changes to try on them.

        A change with twice the weight is picked twice as often, and one that cannot apply has none.
        """
        self._battlefield = battlefield
        self._route_mutator = AttackListMutator(battlefield, [NO_ATTACK.stages])
        self._rng = self._route_mutator.rng
        self.builder = self._route_mutator.builder
        self._starting = StartingIdeas(self.builder)
        self.ideas = self._starting.all()
        self._mate = NO_ATTACK
        weights: dict[Callable[[AttackList], AttackList], int] = {
            self._go_further: 22,
            self._stop_short: 12,
            self._add_what_the_mate_does: 16,
            self._move_in_otherwise: 18,
            self._post_new_armies: 14 if battlefield.new_armies else 0,
            self._break_off_otherwise: 10 if battlefield.allows_breaking_off else 0,
            self._take_another_route: 12,
        }
        self._changes = list(weights)
        self._running_weights = list(accumulate(weights.values()))

    def fresh(self, number: int) -> AttackList:
        """Return the idea of this number. Once they run out, return variations on them."""
        idea = self.ideas[number % len(self.ideas)]
        return idea if number < len(self.ideas) else self.varied(idea, NO_ATTACK)

    def varied(self, attack_list: AttackList, mate: AttackList) -> AttackList:
        """Return the list after one or more changes, which may borrow attacks from the `mate`.

        This is the random step by which the search for a turn with no goal moves on. A change may
        do nothing, so it tries a few times to get a list that differs.
        """
        self._mate = mate
        changed = attack_list
        for _ in range(_MOST_CHANGES):
            (change,) = self._rng.choices(self._changes, cum_weights=self._running_weights)
            changed = change(changed)
            if changed != attack_list and self._rng.random() < _STOP_CHANGING_CHANCE:
                break
        return changed

    def outline(self, attack_list: AttackList) -> Hashable:
        """Return what the list takes. Lists that agree on that are much alike."""
        return attack_list.conquests

    def _go_further(self, attack_list: AttackList) -> AttackList:
        """Return the list with one more conquest, mostly by a stack that has nothing else to do.

        It is one of the random changes by which the search with no goal learns how far to push.
        """
        taken = attack_list.conquests
        busy = {attack.source for attack in attack_list.attacks}
        largest = self._starting.stacks_by_size[: 2 * LARGE_STACKS]
        strong = [stack for stack in largest if self._battlefield.stacks[stack] > 2]
        idle = [territory for territory in (*taken, *strong) if territory not in busy]
        sources = [*taken, *busy, *(idle * _WEIGHT_OF_AN_IDLE_SOURCE)]
        for source in self._rng.sample(sources, min(len(sources), _SOURCES_TRIED)):
            target = self._starting.weak_neighbour(source, taken)
            if target is not None:
                return with_attacks_added(attack_list, [self.builder.attack(source, target)])
        return attack_list

    def _stop_short(self, attack_list: AttackList) -> AttackList:
        """Return the list without one of its last conquests, and all that goes on from that.

        It is one of the random changes by which the search with no goal learns how far to push. A
        shorter turn may be better, since it leaves more armies for defence.
        """
        *earlier, last = attack_list.stages
        if not last.attacks:
            return attack_list
        given_up = last.attacks[self._late_index(len(last.attacks))].target
        others = tuple(attack for attack in last.attacks if attack.target != given_up)
        held = {*self._battlefield.stacks, *AttackList(tuple(earlier)).conquests}
        (shortened,) = without_unreachable_attacks([last._replace(attacks=others)], held)
        if earlier and not shortened.attacks:  # The turn now ends with the kill before.
            return attack_list._replace(stages=(*earlier[:-1], earlier[-1]._replace(victim=None)))
        emptied = attack_list._replace(stages=(*earlier, *NO_ATTACK.stages))
        shorter = with_attacks_added(emptied, shortened.attacks)
        return shorter._replace(stages=without_idle_attacks(shorter.stages))

    def _add_what_the_mate_does(self, attack_list: AttackList) -> AttackList:
        """Return the list with the mate's conquests added, where they are of other territories.

        Two good ideas in different parts of the map can often both be played in one turn.
        """
        taken = attack_list.conquests
        held = set(self._battlefield.stacks)
        added = []
        for attack in self._mate.attacks:
            if attack.source in held and attack.target not in taken and attack.manner is not SOFTEN:
                added.append(attack)
                held.add(attack.target)
        return with_attacks_added(attack_list, added)

    def _move_in_otherwise(self, attack_list: AttackList) -> AttackList:
        """Return the list with another share moving into one of its last conquests.

        Where the armies stand at the end decides how well the new border can be held.
        """
        attacks = attack_list.attacks
        if not attacks:
            return attack_list
        target = attacks[self._late_index(len(attacks))].target
        shares = dict(attack_list.move_in_shares)
        shares[target] = self._rng.choice(_MOVE_IN_SHARES)
        return attack_list._replace(move_in_shares=tuple(sorted(shares.items())))

    def _post_new_armies(self, attack_list: AttackList) -> AttackList:
        """Return the list with some or all new armies on one border, whatever the attacks need.

        This lets the search find turns that defend in one place and attack in another.
        """
        if not self._starting.stacks_by_size:
            return attack_list
        new_armies = self._battlefield.new_armies
        border = self._rng.choice(self._starting.stacks_by_size)
        posted = dict(attack_list.posted) if self._rng.random() < _ADD_TO_POSTED_CHANCE else {}
        wanted = self._rng.choice((new_armies, self._rng.randint(0, new_armies)))
        unposted = new_armies - sum(posted.values())
        posted[border] = posted.get(border, 0) + min(wanted, unposted)
        placing = ((territory, armies) for territory, armies in posted.items() if armies)
        return attack_list._replace(posted=tuple(sorted(placing)))

    def _break_off_otherwise(self, attack_list: AttackList) -> AttackList:
        """Return the list fighting to the end, or breaking off with up to two thirds of a stack.

        Stopping an attack that goes badly saves armies for defence, so the search tries several
        limits.
        """
        attacks = attack_list.attacks
        if not attacks:
            return attack_list
        most = max(self._starting.force_of(attacks[0].source) * 2 // 3, LEAST_STOP_AT)
        choices = 1, LEAST_STOP_AT, self._rng.randint(LEAST_STOP_AT, most)
        return attack_list._replace(stop_at=self._rng.choice(choices))

    def _take_another_route(self, attack_list: AttackList) -> AttackList:
        """Return a list that takes the same targets in another way."""
        return self._route_mutator.varied(attack_list) if attack_list.attacks else attack_list

    def _late_index(self, length: int) -> int:
        """Return an index at random, mostly one near the end."""
        return length - 1 - int(length * self._rng.random() ** 2)
