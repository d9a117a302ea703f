"""Making a sketch whole: marching stacks to the targets that it does not yet attack.

It follows the mean number of armies as it goes, so that a stack stops about where it would run out,
and another is sent to help.
"""

import random
from collections.abc import Collection, Iterable

from .field import Field
from .plays import ROLL, SOFTEN, Attack, Manner, Sketch, Stage

Border = tuple[int, int]

_FORK = 2.5
"""What it costs, in armies, to start from a territory that the stack has already left."""
_LIKED = 6.0
"""How much nearer a border seems if the sketch that is being varied used it."""
_GIVE_UP = 0.04
"""The chance, at each step, that a march stops for no reason, and leaves the rest to another."""
_LONGEST_OVERRUN = 4
_WHIMS = (0.5, 1.5, 4.0)
"""The noise, in armies, with which one sketch's choices are made. Each sketch draws one."""
_USUALLY, _BLITZES = 0.7, 0.85
"""The chance that it does what is mostly right, and that it blitzes where it may."""


class Marcher:
    """With `helpers`, a target may be attacked more than once."""

    def __init__(self, field: Field, rng: random.Random, *, helpers: bool = True) -> None:
        self.field, self.rng, self.helpers = field, rng, helpers
        self._begin((), None)

    def _begin(self, liked: Collection[Border], shunned: Border | None) -> None:
        field = self.field
        # The mean armies on each territory that is held. Below 1, they have probably run out.
        self._armies = {at: float(armies) for at, armies in field.stacks.items()}
        self._tolls, self._unplaced = dict(field.tolls), float(field.new)
        self._margins: dict[int, float] = {}  # How safely each was taken, in deviations.
        self._last_try: dict[int, int] = {}  # By source, since armies last arrived there.
        self._liked, self._shunned = liked, shunned
        self._whim = self.rng.choice(_WHIMS)
        self._attacks: list[Attack] = []
        self._targets = frozenset[int]()

    def completed(
        self,
        sketch: Sketch,
        liked: Collection[Border] = (),
        shunned: Border | None = None,
        *,
        overrun: bool = False,
    ) -> Sketch:
        """The sketch less the attacks that cannot be made, with others until it is whole."""
        self._begin(liked, shunned)
        stages, victims = [], tuple[str, ...]()
        for targets, victim, given in sketch.stages:
            self._attacks, self._targets = [], targets
            for attack in given:
                if attack[0] in self._armies and (self.helpers or attack[1] not in self._armies):
                    self._make(attack)
            if missing := {at for at in targets if at not in self._armies}:
                overrun = self.rng.random() < _USUALLY
                self._cover(missing)
            if overrun and self.helpers:
                self._overrun(targets)
            stages.append(Stage(targets, victim, tuple(self._attacks)))
            if victim:
                victims += (victim,)
                self._unplaced += self.field.spoils(victims).armies
        return sketch._replace(stages=tidied(stages))

    def route(self, source: int, target: int, held: Collection[int]) -> list[Attack]:
        """A cheap way from `source` to `target` round what is `held`, or else nothing."""
        field, chance, route = self.field, self.rng.random, list[Attack]()
        distances, seen = field.distances(target), {source}
        while source != target:
            nearest, step = 1e5, None
            for at in field.exits[source]:
                if at == target or not (at in held or at in seen):
                    distance = field.tolls[at] + distances[at] + 1.5 * chance()
                    if distance < nearest:
                        nearest, step = distance, at
            if step is None:
                return []
            route.append((source, step, self.manner()))
            seen.add(source := step)
        return route

    def manner(self) -> Manner:
        """Where there is a blitz it is mostly best, though not for an underdog."""
        manners = self.field.manners
        return manners[0] if len(manners) == 1 or self.rng.random() < _BLITZES else manners[1]

    def _make(self, attack: Attack) -> None:
        """Add it, and follow the mean armies through it."""
        source, target, manner = attack
        armies, spare = self._armies, self._armies[source] - 1
        if self._last_try.get(source) == target:  # Nothing has changed since it failed.
            return
        self._attacks.append(attack)
        if manner is not SOFTEN:
            self._last_try[source], self._last_try[target] = target, -1
        if manner is SOFTEN:
            if target not in armies and spare > 0:
                spent = min(spare, max(self._tolls[target] - 2, 0))
                armies[source] -= spent
                self._tolls[target] -= spent
        elif target not in armies:
            shortfall = self._tolls[target] - spare
            placed = min(max(shortfall, 0), self._unplaced)
            self._unplaced -= placed
            armies[source], armies[target] = 1, 1 + placed - shortfall
            if spare > 0 or source in self._margins:
                self._margins[target] = (self._unplaced + placed - shortfall) / (
                    1 + self.field.spreads[target]
                )
        elif armies[target] < 1 < armies[source]:  # A fallback that is likely to be needed.
            armies[source], armies[target] = 1, armies[target] + spare

    def _cover(self, missing: set[int]) -> None:
        for _ in range(3 * len(missing) + 3):
            if not missing:
                return
            target = self.rng.choice(tuple(missing))
            self._march(self._start_for(target), target, missing)
        for target in missing:
            self._take_somehow(target)

    def _start_for(self, target: int) -> int:
        """A territory that is held: the nearer the better, and the more armies to spare."""
        distances, chance = self.field.distances(target), self.rng.random
        armies, exits, whim = self._armies, self.field.exits, self._whim
        best, start = 1e9, -1
        for at, here in armies.items():
            spare, distance = here - 1, distances[at]
            if spare < 1:
                cost = distance + _FORK * (at not in self.field.stacks) - min(spare, 0)
            else:  # Armies that would otherwise stand idle go a long way for nothing.
                cost = distance - 0.8 * min(spare, distance + 4)
            cost += 2 * whim * chance()
            if cost < best and not all(map(armies.__contains__, exits[at])):
                best, start = cost, at
        return start

    def _march(self, here: int, heading: int, missing: set[int]) -> None:
        """On from `here` for as long as its armies last, and there is something to take."""
        armies, chance = self._armies, self.rng.random
        while missing:
            step = self._next_step(here, heading, missing)
            if step is None:
                return
            spare, toll = armies[here] - 1, self._tolls[step]
            is_doubtful = spare + self._unplaced - toll < self.field.spreads[step] * (
                2 * chance() - 1
            )
            if is_doubtful and spare >= 1 and self._can_help(here) and chance() < _USUALLY:
                self._leave_to_others(here, step)
                return
            self._make((here, step, self.manner()))
            if self.helpers and armies[step] > 5:
                self._mop_up(step, here)
            here = step
            if step in missing:
                missing.remove(step)
                if not missing or chance() < _GIVE_UP or (is_doubtful and chance() < _USUALLY):
                    return
                heading = self._nearest(here, missing)

    def _mop_up(self, here: int, came_from: int) -> None:
        """Before it moves on, a stack tries any target beside it that others may have left."""
        for at in self.field.exits[here]:
            if (
                at != came_from
                and at in self._targets
                and self._margins.get(at, 9) < 3 * self.rng.random()
            ):
                self._attacks.append((here, at, self.manner()))

    def _next_step(self, here: int, heading: int, missing: set[int]) -> int | None:
        field, armies, chance = self.field, self._armies, self.rng.random
        distances, best, step = field.distances(heading), 1e5, None
        for at in field.exits[here]:
            if at in armies or (here, at) == self._shunned:
                continue
            if at in missing:
                # Those with few ways on go first, or they would be cut off and need a fork.
                cost = 0.5 * sum(map(missing.__contains__, field.exits[at]))
            else:
                cost = self._tolls[at] + distances[at] - field.tolls[heading] + 1
            cost += self._whim * chance() - _LIKED * ((here, at) in self._liked)
            if cost < best:
                best, step = cost, at
        return step

    def _nearest(self, here: int, missing: set[int]) -> int:
        for at in self.field.exits[here]:
            if at in missing:
                return at
        field, chance, whim = self.field, self.rng.random, self._whim
        return min(
            missing, key=lambda at: field.distances(at)[here] - field.tolls[at] + whim * chance()
        )

    def _can_help(self, here: int) -> bool:
        """Whether some other stack has armies to spare."""
        return self.helpers and any(n > 2 and at != here for at, n in self._armies.items())

    def _leave_to_others(self, source: int, target: int) -> None:
        """Wear the target down, but leave it for another stack to take."""
        can_soften = self.field.can_soften(target)
        spare = self._armies[source] - 1
        manner = SOFTEN if can_soften and self.rng.random() < _USUALLY else self.manner()
        self._attacks.append((source, target, manner))
        self._armies[source] = 1
        self._tolls[target] = max(self._tolls[target] - spare, 1)

    def _take_somehow(self, target: int) -> None:
        """By the shortest way from anything that is held, which always exists."""
        field, armies = self.field, self._armies
        distances = field.distances(target)
        while target not in armies:
            borders = ((source, at) for source in armies for at in field.exits[source])
            ways = [
                (distances[at] + field.tolls[at], s, at) for s, at in borders if at not in armies
            ]
            _, source, at = min(ways, key=lambda way: (distances[way[2]], way))
            self._make((source, at, self.manner()))

    def _overrun(self, targets: frozenset[int]) -> None:
        """Let each stack go on past its last target, in case another has fallen short."""
        attacks, exits = self._attacks, self.field.exits
        origins = {at: at for at in self._armies}
        for source, target, manner in attacks:
            if manner is not SOFTEN:
                origins[target] = origins[source]
        sources = {source for source, _, _ in attacks}
        ends = [
            target for _, target, manner in attacks if target not in sources and manner != SOFTEN
        ]
        for here in dict.fromkeys(ends):
            origin, seen = origins[here], {here}
            for _ in range(_LONGEST_OVERRUN):
                others = [at for at in exits[here] if at in targets and origins[at] != origin]
                others = [at for at in others if at not in seen]
                if not others:
                    break
                weakest = min(others, key=lambda at: (at in sources, self._armies[at]))
                attacks.append((here, weakest, self.manner()))
                seen.add(here := weakest)


def tidied(stages: Iterable[Stage]) -> tuple[Stage, ...]:
    """The stages less the attacks that serve nothing, and those that are repeated."""
    stages, tidy = list(stages), list[Stage]()
    wanted: set[int] = set()
    for targets, victim, attacks in reversed(stages):
        wanted |= targets
        kept: list[Attack] = []
        nexts: dict[int, Attack] = {}  # The next attack that may take each target.
        onward: dict[int, Attack] = {}  # The next attack from each source.
        for attack in reversed(attacks):
            source, target, manner = attack
            if manner is SOFTEN:
                # To soften and then roll on from the same place is just to attack.
                goes_on = nexts.get(target) == (source, target, ROLL) == onward.get(source)
                if goes_on or target not in nexts:
                    continue
            elif target in wanted:
                nexts[target] = attack
            else:
                continue
            if not kept or kept[-1] != attack:
                kept.append(attack)
                wanted.add(source)
                onward[source] = attack
        tidy.append(Stage(targets, victim, tuple(reversed(kept))))
    return tuple(reversed(tidy))


def possible_part(stage: Stage, held: set[int]) -> Stage:
    """The stage less attacks from places never reached. It adds its conquests to `held`."""
    kept = []
    for source, target, manner in stage.attacks:
        if source in held:
            kept.append((source, target, manner))
            if manner is not SOFTEN:
                held.add(target)
    return stage._replace(attacks=tuple(kept))
