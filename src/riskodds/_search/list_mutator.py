"""Varying an attack list at random, so that the search can find a better one near it.

Most changes only cut something out, and leave the builder to mend the list. Cut "Siam -> Indonesia"
from a march on Australia, and the builder must find another way in, perhaps with another stack.
Other changes add a helper: a second stack that softens a target first, or finishes it afterwards.

The weights and chances in here were found by trial. They bear only on how soon a good list turns
up, and never on whether its chance is right.
"""

import random
from collections.abc import Callable, Hashable, Sequence
from itertools import accumulate

from .aims import Aim
from .attack_lists import ALL_ONE_WAY, SOFTEN, Attack, AttackList, Border, Stage
from .battlefield import Battlefield
from .list_builder import AttackListBuilder

_STOP_CHANGING_CHANCE = 0.7
"""How often a change to a list is the last one before it is mended."""
_KEEP_BORDERS_CHANCE = 0.8
"""How often the builder favours the borders that the list crossed before it was changed."""
_WEIGHT_OF_AN_EMPTY_STAGE = 0.1
_WEIGHT_OF_ANY_TARGET, _WEIGHT_OF_A_MARCH_END = 0.5, 8
_ARMIES_OF_A_BUSY_STACK, _ARMIES_AT_A_MARCH_END = 3, 5
"""Guesses at what each could lend to another attack."""


class AttackListMutator:
    """Makes attack lists for any of the `aims`, from nothing or by changing other lists.

    Each change edits `_attacks`, which are those of one stage of `_list`, or else replaces `_list`.
    """

    def __init__(self, battlefield: Battlefield, aims: Sequence[Aim]) -> None:
        """List the random changes that the search can make to a list, each with its weight.

        A change with twice the weight is picked twice as often.
        """
        self.battlefield = battlefield
        self.aims = aims
        self.rng = random.Random(0)
        self.builder = AttackListBuilder(battlefield, self.rng)
        weights: dict[Callable[[], AttackList | None], int] = {
            self._cut_an_attack: 26,
            self._cut_around_a_target: 10,
            self._send_another_stack: 8,
            self._borrow_from_the_mate: 12,
            self._bring_a_helper: 20,
            self._add_fallbacks: 10,
            self._let_a_neighbour_join_in: 14,
            self._take_turns_at_a_target: 10,
            self._soften_before_a_fork: 4,
            self._drop_a_helper: 8,
            self._attack_sooner: 7,
            self._change_a_manner: 5 * len(battlefield.manners),
            self._shift_armies: 14,
            self._change_the_aim: 6 if len(aims) > 1 else 0,
        }
        self._changes = list(weights)
        self._running_weights = list(accumulate(weights.values()))
        self._list = self._mate = AttackList(())
        self._stage_number = 0
        self._attacks: list[Attack] = []
        # What the changes ask of the builder.
        self._avoided: Border | None = None
        self._overrun = False

    def fresh(self, number: int) -> AttackList:
        """Return a list that is built from nothing. The aims take turns, by its number."""
        aim = self.aims[number % len(self.aims)]
        return self.builder.completed(AttackList(aim))

    def varied(self, attack_list: AttackList, mate: AttackList | None = None) -> AttackList:
        """Return the list after one or more changes, which may borrow attacks from the `mate`.

        This is the random step by which the search for a goal moves on. A change may leave targets
        untaken, so the builder then mends the list, mostly along the borders that it used before.
        """
        self._list = attack_list
        self._mate = mate or attack_list
        self._avoided = None
        self._overrun = False
        self._change_a_stage()
        while not self._chance(_STOP_CHANGING_CHANCE):
            self._change_a_stage()
        favoured = _borders_either_way(attack_list) if self._chance(_KEEP_BORDERS_CHANCE) else ()
        return self.builder.completed(self._list, favoured, self._avoided, overrun=self._overrun)

    def outline(self, attack_list: AttackList) -> Hashable:
        """Return which stack comes first to each target. Lists that agree on it are much alike.

        The search keeps only the best of each outline to breed from, so that its routes stay
        varied.
        """
        first_stack: dict[int, int] = {}
        for source, target, manner in attack_list.attacks:
            if manner is not SOFTEN:
                first_stack.setdefault(target, first_stack.get(source, source))
        return tuple(
            frozenset((target, first_stack[target]) for target in stage.targets)
            for stage in attack_list.stages
        )

    def _change_a_stage(self) -> None:
        """Make one random change to one stage of the list that the search is varying.

        A longer stage is likelier to be picked. Most changes edit `_attacks` in place, and return
        nothing. The others return a whole new list.
        """
        stages = list(self._list.stages)
        self._stage_number = 0
        if len(stages) > 1:
            weights = [len(stage.attacks) + _WEIGHT_OF_AN_EMPTY_STAGE for stage in stages]
            (self._stage_number,) = self.rng.choices(range(len(stages)), weights)
        stage = stages[self._stage_number]
        if not stage.attacks:
            return
        self._attacks = list(stage.attacks)
        (change,) = self.rng.choices(self._changes, cum_weights=self._running_weights)
        replacement = change()
        stages[self._stage_number] = Stage(stage.targets, stage.victim, tuple(self._attacks))
        self._list = replacement or self._list._replace(stages=tuple(stages))

    # Changes of route.

    def _cut_an_attack(self) -> None:
        """Take one attack out. The builder drops all that went on from it, and finds a new way."""
        cut = self._attacks.pop(self._any_index())
        self._avoided = cut.source, cut.target

    def _cut_around_a_target(self) -> None:
        """Take out all the attacks on one target, and those on about half of its neighbours.

        The builder must then find a new way through that area, which lets the search try routes
        that no change of a single attack would reach.
        """
        source, target, _ = self._any_attack()
        self._avoided = source, target
        neighbours = self.battlefield.exits[target]
        cleared = {target, *(neighbour for neighbour in neighbours if self._chance(0.5))}
        self._attacks = [attack for attack in self._attacks if attack.target not in cleared]

    def _send_another_stack(self) -> None:
        """Start the stage with a new march to one target, in place of the attacks it overlaps.

        This is how the search finds out that a different stack should do the job.
        """
        target = self._any_attack().target
        stack = self._stack_near(target)
        route = self.builder.route(stack, target, held=self.battlefield.stacks)
        if not route:
            return
        crossed = {attack.target for attack in route}
        others = [
            attack
            for attack in self._attacks
            if attack.target not in crossed and attack.source != stack
        ]
        self._attacks = route + others

    def _borrow_from_the_mate(self) -> None:
        """Give one or two stacks the marches that they make in the mate's list.

        So a good march that was found in one list can be joined to a good one from another.
        """
        if self._stage_number >= len(self._mate.stages):
            return
        theirs = _by_stack(self._mate.stages[self._stage_number].attacks)
        if not theirs:
            return
        stacks = {self.rng.choice(theirs)[0], self.rng.choice(theirs)[0]}
        borrowed = [attack for stack, attack in theirs if stack in stacks]
        own = [attack for stack, attack in _by_stack(self._attacks) if stack not in stacks]
        self._attacks = borrowed + own if self._chance(0.5) else own + borrowed
        self._overrun = self._chance(0.3)

    def _attack_sooner(self) -> None:
        """Move an attack earlier, with those that bring its stack, ahead of one that competes.

        Where two attacks share a source or a target, which goes first changes the chance.
        """
        attacks, index = self._attacks, self._any_index()
        moved = attacks[index]
        competing = [
            earlier
            for earlier, attack in enumerate(attacks[:index])
            if attack.target == moved.target or attack.source == moved.source
        ]
        sooner = self.rng.choice(competing) if competing else self.rng.randint(0, index)
        before = _with_approach_moved_up(attacks[:index], moved.source, sooner)
        before.insert(max(_arrival_index(before, moved.source), sooner), moved)
        self._attacks = before + attacks[index + 1 :]

    # Changes that add or remove helpers.

    def _bring_a_helper(self) -> None:
        """March another stack to a risky target, to soften it first or to finish it afterwards.

        It is one of the search's random changes to a list. Two stacks together may take a garrison
        that would probably stop either alone.
        """
        attacks, index = self._attacks, self._index_of_a_risky_attack()
        main_source, target, _ = attacks[index]
        attacked = {attack.target for attack in attacks}
        helper = self._stack_near(target, other_than=main_source)
        route = self.builder.route(helper, target, held=attacked)
        if not route:
            return
        *approach, helping = route
        # Four times in ten it softens the target, once it goes first, and otherwise it goes second.
        role = self.rng.random()
        if role < 0.4 and self.battlefield.can_soften(target):
            attacks.insert(index, Attack(helping.source, target, SOFTEN))
        else:
            attacks.insert(index + 1 if role > 0.5 else index, helping)
            self._overrun = self._chance(0.6)
        # The helper may itself be the end of a march, which must have arrived by then.
        if _arrival_index(attacks, helper) > index:
            self._attacks = attacks = _with_approach_moved_up(attacks, helper, index)
            borders = [(attack.source, attack.target) for attack in attacks]
            index = borders.index((helping.source, target))
        attacks[index:index] = approach

    def _index_of_a_risky_attack(self) -> int:
        """Return an attack at random, mostly one on a large garrison or at the end of a march.

        Those are the likeliest to fail, and so gain most from a helper.
        """
        deviations = self.battlefield.cost_deviations
        sources = {attack.source for attack in self._attacks}
        weights = []
        for attack in self._attacks:
            weight = _WEIGHT_OF_ANY_TARGET + deviations[attack.target] ** 2
            is_march_end = attack.target not in sources
            weights.append(weight + _WEIGHT_OF_A_MARCH_END if is_march_end else weight)
        (index,) = self.rng.choices(range(len(weights)), weights)
        return index

    def _add_fallbacks(self) -> None:
        """Let whatever is left on one territory attack nearby targets, in case they still stand.

        It is one of the search's random changes to a list. Such fallbacks can rescue a turn in
        which an earlier attack has failed.
        """
        attack = self._any_attack()
        start = attack.target if self._chance(0.8) else attack.source
        fallbacks = self._wander_from(start)
        leaving = [index for index, other in enumerate(self._attacks) if other.source == start]
        is_before_leaving = bool(fallbacks and leaving) and self._chance(0.7)
        index = leaving[0] if is_before_leaving else len(self._attacks)
        self._attacks[index:index] = fallbacks

    def _wander_from(self, here: int) -> list[Attack]:
        """Return a random march through territories that the stage already attacks.

        Its attacks serve as fallbacks, which are made only where the earlier ones have failed.
        """
        stage_targets = self._list.stages[self._stage_number].targets
        unvisited = {attack.target for attack in self._attacks} - {here}
        march = []
        while steps := [step for step in self.battlefield.exits[here] if step in unvisited]:
            step = self.rng.choice(steps)
            march.append(self.builder.attack(here, step))
            if step in stage_targets and self._chance(0.55):
                break
            unvisited.remove(step)
            here = step
        return march

    def _let_a_neighbour_join_in(self) -> None:
        """Add an attack on one target from any neighbour of it, at a time when that is held.

        It softens the target or is a fallback, so that armies which would stand idle can help.
        """
        target = self._any_attack().target
        held_from = dict.fromkeys(self.battlefield.stacks, 0)
        for index, attack in enumerate(self._attacks):
            if attack.manner is not SOFTEN:
                held_from.setdefault(attack.target, index + 1)
        sources = [source for source in self.battlefield.entries[target] if source in held_from]
        if not sources:
            return
        source = self.rng.choice(sources)
        index = self.rng.randint(held_from[source], len(self._attacks))
        if self.battlefield.can_soften(target) and self._chance(0.5):
            main_attack = held_from.get(target, 1) - 1  # Softening is of no use after that.
            index = min(index, max(held_from[source], main_attack))
            self._attacks.insert(index, Attack(source, target, SOFTEN))
        else:
            self._attacks.insert(index, self.builder.attack(source, target))
        self._overrun = self._chance(0.2)

    def _take_turns_at_a_target(self) -> None:
        """Let two stacks take turns at a target: one softens it, the other tries, then the first.

        It is one of the search's random changes, for a garrison that is too strong for either stack
        alone. Either may end up on the target, so their later attacks are also tried from there.
        """
        attacks, index = self._attacks, self._any_index()
        source, target, _ = attacks[index]
        taken = (attack.target for attack in attacks[:index] if attack.manner is not SOFTEN)
        others = {*self.battlefield.stacks, *taken} - {source}
        partners = [partner for partner in self.battlefield.entries[target] if partner in others]
        if not partners:
            return
        first, second = self.rng.sample((source, self.rng.choice(partners)), 2)
        turns = [self.builder.attack(second, target), self.builder.attack(first, target)]
        if self.battlefield.can_soften(target) and self._chance(0.7):
            turns.insert(0, Attack(first, target, SOFTEN))
        later = [attack for attack in attacks[index:] if attack.target != target]
        for place, attack in reversed(list(enumerate(later))):
            if attack.source in (first, second) and attack.target in self.battlefield.exits[target]:
                from_the_target = attack._replace(source=target)
                later.insert(place + 1 if self._chance(0.5) else place, from_the_target)
        attacks[index:] = turns + later
        self._overrun = self._chance(0.3)

    def _soften_before_a_fork(self) -> None:
        """Where a stack attacks two ways, soften the later target first, while it is whole.

        It is one of the search's random changes to a list. A stack that fights before it is split
        may do better than its parts would.
        """
        attacks, index = self._attacks, self._any_index()
        source, target, _ = attacks[index]
        earlier = [place for place, attack in enumerate(attacks[:index]) if attack.source == source]
        if earlier and self.battlefield.can_soften(target):
            attacks.insert(self.rng.choice(earlier), Attack(source, target, SOFTEN))

    def _drop_a_helper(self) -> None:
        """Take out one attack on a target that is attacked more than once.

        The search adds helpers at random, so it must also be able to shed those that do no good.
        """
        targets = [attack.target for attack in self._attacks]
        shared = [index for index, target in enumerate(targets) if targets.count(target) > 1]
        if shared:
            del self._attacks[self.rng.choice(shared)]

    # Changes that leave the route as it is.

    def _change_a_manner(self) -> None:
        """Fight one attack in another manner.

        The search then learns whether to roll, to blitz or only to soften there.
        """
        index = self._any_index()
        attack = self._attacks[index]
        manners = list(self.battlefield.manners)
        has_a_blitz = len(manners) > 1
        if self.battlefield.can_soften(attack.target):
            manners.append(SOFTEN)
        others = [manner for manner in manners if manner != attack.manner]
        if not others:
            return
        changed = attack._replace(manner=self.rng.choice(others))
        if changed.manner is SOFTEN and has_a_blitz and self._chance(0.5):
            self._attacks.insert(index, changed)  # It softens its own target, and then blitzes it.
        else:
            self._attacks[index] = changed

    def _shift_armies(self) -> AttackList | None:
        """Return the list with more armies or fewer for one stack, or for one side of a fork.

        Needs are only rough, so the search also tries sharing the armies a little differently.
        """
        stacks = self.battlefield.stacks
        sources = [attack.source for attack in self._attacks]
        choices = [attack.target for attack in self._attacks if sources.count(attack.source) > 1]
        has_armies_to_place = self.battlefield.new_armies > 0 or len(self._list.stages) > 1
        if has_armies_to_place:
            choices += (source for source in sources if source in stacks)
        if not choices:
            return None
        territory = self.rng.choice(choices)
        extra_armies = dict(self._list.extra_armies)
        extra_armies[territory] = self._other_extra_armies(
            territory, extra_armies.get(territory, 0)
        )
        kept = ((territory, extra) for territory, extra in extra_armies.items() if extra)
        return self._list._replace(extra_armies=tuple(sorted(kept)))

    def _other_extra_armies(self, territory: int, extra: int) -> int:
        """Return a random change to a territory's `extra` armies, for the search to try.

        The `extra` is added to the territory's need, and so changes how many are placed or moved
        there. It usually goes up or down by a few. At a fork it may become `ALL_ONE_WAY`, which
        sends every army in, or the minus of that, which sends the fewest.
        """
        stacks = self.battlefield.stacks
        largest_shift = 2 + (self.battlefield.new_armies + max(stacks.values())) // 4
        shift = 1 + int(largest_shift * self.rng.random() ** 2)
        if abs(extra) == ALL_ONE_WAY:
            return 0
        if territory not in stacks and self._chance(0.5):
            return self.rng.choice((-ALL_ONE_WAY, ALL_ONE_WAY, ALL_ONE_WAY))
        return extra + self.rng.choice((-shift, shift))

    def _change_the_aim(self) -> AttackList:
        """Return a list for another aim, which keeps the attacks of the stages that both share.

        So the search can add or drop a kill on the way, or try another door, and keep its progress.
        """
        stages = list(self.rng.choice(self.aims))
        for number, (old, new) in enumerate(zip(self._list.stages, stages, strict=False)):
            if old.victim != new.victim:
                break
            stages[number] = new._replace(attacks=old.attacks)
        return AttackList(tuple(stages))

    # Picking at random.

    def _stack_near(self, target: int, other_than: int | None = None) -> int:
        """Return a stack or the end of a march: likelier the more armies it would arrive with.

        It picks, at random, who is to march on `target` in a changed list.
        """
        armies = self._armies_to_lend()
        armies.pop(target, None)
        if other_than is not None and len(armies) > 1:
            armies.pop(other_than, None)
        distances = self.battlefield.distances_to(target)
        cost_of_target = self.battlefield.expected_costs[target]

        def appeal(stack: int) -> float:
            cost_of_the_way = distances[stack] - cost_of_target
            return (armies[stack] - 1) / (cost_of_the_way + 2) * self.rng.random() ** 2

        return max(armies, key=appeal)

    def _armies_to_lend(self) -> dict[int, float]:
        """Return a guess at the armies that each stack, and each end of a march, has free.

        The search uses it to pick a helper that has armies to help with.
        """
        attacks = self._list.attacks
        busy = {attack.source for attack in attacks}
        share_of_new = self.battlefield.new_armies / 3
        armies = {
            stack: _ARMIES_OF_A_BUSY_STACK if stack in busy else standing + share_of_new
            for stack, standing in self.battlefield.stacks.items()
        }
        for attack in attacks:
            if attack.target not in busy and attack.manner is not SOFTEN:
                armies[attack.target] = _ARMIES_AT_A_MARCH_END
        return armies

    def _any_index(self) -> int:
        return int(self.rng.random() * len(self._attacks))

    def _any_attack(self) -> Attack:
        return self._attacks[self._any_index()]

    def _chance(self, probability: float) -> bool:
        return self.rng.random() < probability


def _borders_either_way(attack_list: AttackList) -> set[Border]:
    """Return the borders that the list crosses, each in both directions.

    When the builder mends a changed list it favours these, so that most of a good route survives.
    """
    borders = set()
    for source, target, _ in attack_list.attacks:
        borders.add((source, target))
        borders.add((target, source))
    return borders


def _arrival_index(attacks: Sequence[Attack], territory: int) -> int:
    """Return the index just after the last attack on `territory`, or 0 if there is none."""
    afterwards = (index + 1 for index, attack in enumerate(attacks) if attack.target == territory)
    return max(afterwards, default=0)


def _with_approach_moved_up(attacks: list[Attack], territory: int, index: int) -> list[Attack]:
    """Return the attacks, with the march that leads to `territory` moved up to start by `index`.

    An attack can be made sooner only if the stack that makes it has arrived by then.
    """
    approach, others = [], []
    for attack in reversed(attacks[index:]):
        if attack.target == territory:
            approach.append(attack)
            territory = attack.source
        else:
            others.append(attack)
    return attacks[:index] + approach[::-1] + others[::-1]


def _by_stack(attacks: Sequence[Attack]) -> list[tuple[int, Attack]]:
    """Return each attack, after the territory on which the stack that makes it began.

    That parts a list into each stack's own marches, so that one can be swapped for another list's.
    """
    began_on: dict[int, int] = {}
    labelled = []
    for attack in attacks:
        stack = began_on.get(attack.source, attack.source)
        labelled.append((stack, attack))
        if attack.manner is not SOFTEN:
            began_on[attack.target] = stack
    return labelled
