"""Making an attack list whole, by marching stacks to the targets that it does not yet attack.

The builder follows the expected armies as it goes, so a stack stops about where it would run out.
Say that a stack of 8 faces three targets in a row, which cost 3, 3 and 5. It takes the first two,
and has 1 to spare. If another stack is free, the first only softens the last target, and the other
is sent to take it.

Every choice has some randomness in it, so that building the same list twice gives two routes.
"""

import random
from collections.abc import Collection

from .attack_lists import SOFTEN, Attack, AttackList, Border, Manner, Stage, without_idle_attacks
from .battlefield import UNREACHABLE, Battlefield

# These figures were found by trial. They bear only on how soon a good list turns up.
_RANDOMNESS_LEVELS = (0.5, 1.5, 4.0)
"""The noise, in armies, that is added to costs. Each list is built with one of these."""
_ROUTE_RANDOMNESS = 1.5
_USUALLY = 0.7
"""How often the builder does what is mostly right."""
_BLITZ_CHANCE = 0.85
_GIVE_UP_CHANCE = 0.04
"""How often a march stops after a target for no reason, and leaves the rest to another stack."""

_IDLE_ARMY_WORTH = 0.8
_ARMIES_FOR_THE_TARGET = 4
_COST_OF_TURNING_BACK = 2.5
"""What it costs, in armies, to start again from a territory that a march has already left."""
_COST_OF_A_WAY_ON = 0.5
_FAVOURED_DISCOUNT = 6.0
_TOO_FAR = UNREACHABLE / 10

_LEFT_BY_SOFTENING = 2
_ENOUGH_TO_HELP = 2
_ENOUGH_TO_MOP_UP = 5
_SAFE_MARGIN = 3
_LONGEST_OVERRUN = 4
_MARCHES_FOR_A_TARGET = 3


class AttackListBuilder:
    """Builds attack lists on one battlefield, with the random choices of `rng`."""

    def __init__(self, battlefield: Battlefield, rng: random.Random) -> None:
        """Get ready to build attack lists for the search, which seeds `rng` so that it repeats."""
        self.battlefield = battlefield
        self.rng = rng
        self._exits = battlefield.exits
        self._attacks: list[Attack] = []
        self._targets: frozenset[int] = frozenset()
        self._start_afresh()

    def completed(
        self,
        attack_list: AttackList,
        favoured: Collection[Border] = (),
        avoided: Border | None = None,
        *,
        overrun: bool = False,
    ) -> AttackList:
        """Return the list without the attacks that cannot be made, and with all that it lacks.

        The search changes a list by cutting attacks out, and relies on this to make it take all its
        targets again. New marches prefer the `favoured` borders, and do not cross the `avoided`
        one. With `overrun`, each march goes on past its end, as a fallback for the others.
        """
        self._start_afresh(favoured, avoided)
        stages = []
        victims: tuple[str, ...] = ()
        for stage in attack_list.stages:
            self._attacks = []
            self._targets = stage.targets
            for attack in stage.attacks:
                if attack.source in self._armies:
                    self._add(attack)
            missing = {target for target in stage.targets if target not in self._armies}
            if missing:
                overrun = self.rng.random() < _USUALLY
                self._march_on_all(missing)
            if overrun:
                self._add_overruns()
            stages.append(Stage(stage.targets, stage.victim, tuple(self._attacks)))
            if stage.victim:
                victims += (stage.victim,)
                self._unplaced += self.battlefield.reward_for(victims).armies
        return attack_list._replace(stages=without_idle_attacks(stages))

    def route(self, source: int, target: int, held: Collection[int]) -> list[Attack]:
        """Return a cheap march from `source` to `target` that goes round `held`, or no attacks.

        The search uses it to bring another stack to a target. It is a little random, so routes
        vary.
        """
        costs, distances = self.battlefield.expected_costs, self.battlefield.distances_to(target)
        visited = {source}
        route: list[Attack] = []
        while source != target:
            step_costs = {
                step: costs[step] + distances[step] + _ROUTE_RANDOMNESS * self.rng.random()
                for step in self._exits[source]
                if step == target or not (step in held or step in visited)
            }
            step = _cheapest(step_costs)
            if step is None:
                return []
            route.append(self.attack(source, step))
            visited.add(step)
            source = step
        return route

    def attack(self, source: int, target: int) -> Attack:
        """Return an attack that is fought to the end."""
        return Attack(source, target, self._any_manner())

    def _any_manner(self) -> Manner:
        """Return how a new attack is fought: mostly as a blitz, if the game has one, or by hand.

        A blitz suits the favourite, but an underdog does better by hand, so the search tries both.
        """
        manners = self.battlefield.manners
        if len(manners) == 1 or self.rng.random() < _BLITZ_CHANCE:
            return manners[0]
        return manners[1]

    def _start_afresh(
        self, favoured: Collection[Border] = (), avoided: Border | None = None
    ) -> None:
        """Forget the last list, and put the armies back as they stand before the turn.

        The builder follows the expected armies as it adds attacks, and each list needs its own
        count. The next list will prefer the `favoured` borders, and not cross the `avoided` one.
        """
        battlefield = self.battlefield
        # The expected armies on each territory held. Below 1, the stack has probably run out.
        self._armies: dict[int, float] = dict(battlefield.stacks)
        self._unplaced: float = battlefield.new_armies
        # What each enemy still costs, which falls when it is softened.
        self._costs = dict(battlefield.expected_costs)
        # The margin with which each conquest was made.
        self._margins: dict[int, float] = {}
        # What each territory last attacked, since armies last arrived there.
        self._last_target: dict[int, int | None] = {}
        self._favoured = favoured
        self._avoided = avoided
        self._randomness = self.rng.choice(_RANDOMNESS_LEVELS)

    # Following the expected armies through an attack.

    def _add(self, attack: Attack) -> None:
        """Add the attack to the stage, and move the expected armies as it would.

        This running count of `_armies` tells the builder which stacks can still afford the targets
        that are left.
        """
        source, target, manner = attack
        if self._last_target.get(source) == target:
            return  # The same attack has just failed, so there is nobody left to make it.
        self._attacks.append(attack)
        if manner is SOFTEN:
            self._expect_softening(source, target)
            return
        self._last_target[source] = target
        self._last_target[target] = None
        if target not in self._armies:
            self._expect_conquest(source, target)
        elif self._armies[target] < 1 < self._armies[source]:
            # The first attack on the target has probably failed, so this fallback will be made.
            self._armies[target] += self._armies[source] - 1
            self._armies[source] = 1

    def _expect_softening(self, source: int, target: int) -> None:
        """Spend the source's spare armies on making the target cheaper.

        It keeps the builder's running count right, so that the stack which finishes the target is
        charged only for the defenders who are left.
        """
        spare = self._armies[source] - 1
        if target not in self._armies and spare > 0:
            spent = min(spare, max(self._costs[target] - _LEFT_BY_SOFTENING, 0))
            self._armies[source] -= spent
            self._costs[target] -= spent

    def _expect_conquest(self, source: int, target: int) -> None:
        """Move the whole stack in, less the cost. Any shortfall is met from the new armies.

        This running count tells the builder where a march will probably run out.
        """
        spare = self._armies[source] - 1
        shortfall = self._costs[target] - spare
        placed = min(max(shortfall, 0), self._unplaced)
        self._unplaced -= placed
        self._armies[source] = 1
        self._armies[target] = 1 + placed - shortfall
        is_a_real_stack = spare > 0 or source in self._margins
        if is_a_real_stack:
            surplus = self._unplaced + placed - shortfall
            self._margins[target] = surplus / (1 + self.battlefield.cost_deviations[target])

    # Marching on the targets that no attack takes yet.

    def _march_on_all(self, missing: set[int]) -> None:
        """Send one march after another, until every target in `missing` is attacked.

        This is how an attack list gets the attacks that it lacks. Targets are picked at random, so
        that the search sees many routes. Any that the marches miss are taken by the shortest way.
        """
        for _ in range(_MARCHES_FOR_A_TARGET * (len(missing) + 1)):
            if not missing:
                return
            target = self.rng.choice(tuple(missing))
            self._march(self._best_source_for(target), target, missing)
        for target in missing:
            self._take_by_the_shortest_way(target)

    def _best_source_for(self, target: int) -> int:
        """Return the held territory from which it looks cheapest to march on `target`.

        The builder starts its next march there. A little noise is added, so that the search also
        gets to try other stacks.
        """
        distances = self.battlefield.distances_to(target)
        costs = {
            source: self._march_cost(source, distances[source]) + 2 * self._noise()
            for source in self._armies
        }
        cheapest_first = sorted(costs, key=costs.__getitem__)
        return next(source for source in cheapest_first if self._borders_an_enemy(source))

    def _march_cost(self, source: int, distance: float) -> float:
        """Return about how many armies must be found elsewhere to march `distance` from here.

        It ranks the territories that could start a march, so that idle stacks are used first.
        """
        spare = self._armies[source] - 1
        if spare >= 1:
            # These armies would otherwise stand idle, so they pay for most of the march.
            return distance - _IDLE_ARMY_WORTH * min(spare, distance + _ARMIES_FOR_THE_TARGET)
        shortfall = max(-spare, 0)
        if source in self.battlefield.stacks:
            return distance + shortfall
        return distance + _COST_OF_TURNING_BACK + shortfall

    def _borders_an_enemy(self, territory: int) -> bool:
        return any(neighbour not in self._armies for neighbour in self._exits[territory])

    def _march(self, here: int, destination: int, missing: set[int]) -> None:
        """March to `destination` and on to other `missing` targets, while the armies last.

        It adds one stack's attacks to the list that is being built, and removes each target that it
        takes from `missing`. Where the stack will probably run out, it usually stops, or only wears
        the target down, and leaves the rest to another stack.
        """
        chance = self.rng.random
        while missing:
            step = self._next_step(here, destination, missing)
            if step is None:
                return
            is_doubtful = self._is_doubtful(here, step)
            if is_doubtful and self._could_hand_over(here) and chance() < _USUALLY:
                self._wear_down(here, step)
                return
            self._add(self.attack(here, step))
            if self._armies[step] > _ENOUGH_TO_MOP_UP:
                self._mop_up(step, came_from=here)
            here = step
            if step in missing:
                missing.remove(step)
                if not missing or chance() < _GIVE_UP_CHANCE:
                    return
                if is_doubtful and chance() < _USUALLY:
                    return
                destination = self._nearest_target(here, missing)

    def _next_step(self, here: int, destination: int, missing: set[int]) -> int | None:
        """Return the neighbour to attack next: a missing target, or one on the way to them.

        It steers a march from `here` as an attack list is built, and is None at a dead end. Cheap
        steps and the list's favoured borders are preferred, with some noise so that routes vary.
        """
        distances = self.battlefield.distances_to(destination)
        cost_of_destination = self.battlefield.expected_costs[destination]
        step_costs = {}
        for step in self._exits[here]:
            if step in self._armies or (here, step) == self._avoided:
                continue
            if step in missing:
                # Targets with few ways on go first, or they would be cut off and need a fork.
                cost = _COST_OF_A_WAY_ON * len(missing.intersection(self._exits[step]))
            else:
                cost = self._costs[step] + distances[step] - cost_of_destination + 1
            discount = _FAVOURED_DISCOUNT if (here, step) in self._favoured else 0
            step_costs[step] = cost + (self._noise() - discount)
        return _cheapest(step_costs)

    def _is_doubtful(self, source: int, target: int) -> bool:
        """Return whether the stack and the new armies fall short, with some luck either way.

        A march usually stops at such a target, or leaves it for another stack to finish.
        """
        surplus = self._armies[source] - 1 + self._unplaced - self._costs[target]
        bad_luck = self.battlefield.cost_deviations[target] * (2 * self.rng.random() - 1)
        return surplus < bad_luck

    def _could_hand_over(self, source: int) -> bool:
        """Return whether `source` can still attack, and another stack could finish its work.

        If so, a stack that is too weak for a target can soften it, and leave the conquest to the
        other.
        """
        return self._armies[source] - 1 >= 1 and any(
            armies > _ENOUGH_TO_HELP and territory != source
            for territory, armies in self._armies.items()
        )

    def _wear_down(self, source: int, target: int) -> None:
        """Spend the stack on the target, but leave the target for another stack to take.

        The builder does this where a stack is probably too weak to conquer alone. It usually adds
        an attack that softens, and it lowers the cost that is left for the next stack.
        """
        if self.battlefield.can_soften(target) and self.rng.random() < _USUALLY:
            self._attacks.append(Attack(source, target, SOFTEN))
        else:
            self._attacks.append(self.attack(source, target))
        spare = self._armies[source] - 1
        self._armies[source] = 1
        self._costs[target] = max(self._costs[target] - spare, 1)

    def _mop_up(self, here: int, came_from: int) -> None:
        """Add a fallback on each target beside `here` that another stack may not have taken.

        A stack that arrives with armies to spare can rescue a conquest that failed. The thinner the
        margin of that conquest was, the likelier it is to get a fallback.
        """
        for neighbour in self._exits[here]:
            if neighbour == came_from or neighbour not in self._targets:
                continue
            wanted_margin = _SAFE_MARGIN * self.rng.random()
            if self._margins.get(neighbour, _SAFE_MARGIN) < wanted_margin:
                self._attacks.append(self.attack(here, neighbour))

    def _nearest_target(self, here: int, missing: set[int]) -> int:
        """Return a missing target beside `here`, or else the one that is cheapest to get to.

        It is where a march heads next, once it has taken one target.
        """
        for neighbour in self._exits[here]:
            if neighbour in missing:
                return neighbour

        def cost_of_the_way(target: int) -> float:
            distance = self.battlefield.distances_to(target)[here]
            return distance - self.battlefield.expected_costs[target] + self._noise()

        return min(missing, key=cost_of_the_way)

    def _take_by_the_shortest_way(self, target: int) -> None:
        """Reach `target` with no thought for the armies. It is the last resort, and cannot fail.

        An attack list must attack all its targets before the search can score it, however poor its
        chance then is.
        """
        distances = self.battlefield.distances_to(target)
        costs = self.battlefield.expected_costs
        while target not in self._armies:
            steps = [
                (distances[step], costs[step], source, step)
                for source in self._armies
                for step in self._exits[source]
                if step not in self._armies
            ]
            _, _, source, step = min(steps)
            self._add(self.attack(source, step))

    # Fallbacks at the end of a stage.

    def _add_overruns(self) -> None:
        """Let each march go on into other stacks' targets, in case those have fallen short.

        These fallbacks, called overruns, raise a plan's chance by using the armies that a lucky
        march has left over.
        """
        conquering = [attack for attack in self._attacks if attack.manner is not SOFTEN]
        stack_of = {territory: territory for territory in self._armies}
        for attack in conquering:
            stack_of[attack.target] = stack_of[attack.source]
        sources = {attack.source for attack in self._attacks}
        march_ends = [attack.target for attack in conquering if attack.target not in sources]
        for march_end in dict.fromkeys(march_ends):
            others_targets = {
                target for target in self._targets if stack_of[target] != stack_of[march_end]
            }
            self._overrun(march_end, others_targets, sources)

    def _overrun(self, here: int, targets: set[int], sources: set[int]) -> None:
        """Add fallbacks that carry a march on from `here`, into other stacks' `targets`.

        They are made only if those stacks have failed. So it goes for the targets that are
        likeliest to be still standing: the ends of other marches, which are not `sources`, with few
        armies expected.
        """
        for _ in range(_LONGEST_OVERRUN):
            steps = [step for step in self._exits[here] if step in targets]
            if not steps:
                return
            step = min(steps, key=lambda step: (step in sources, self._armies[step]))
            self._attacks.append(self.attack(here, step))
            targets.remove(step)
            here = step

    def _noise(self) -> float:
        return self._randomness * self.rng.random()


def _cheapest(step_costs: dict[int, float]) -> int | None:
    """Return the neighbour that a march should attack next: the one whose cost is least.

    It is None if there is none, or if none leads to where the march is going.
    """
    if not step_costs:
        return None
    step = min(step_costs, key=step_costs.__getitem__)
    return step if step_costs[step] < _TOO_FAR else None
