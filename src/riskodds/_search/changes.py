"""Varying a sketch. Most changes cut something out, and leave the marcher to mend it."""

import random
from collections.abc import Callable, Hashable, Sequence
from itertools import accumulate

from .field import Field
from .marching import Border, Marcher
from .plays import ALL_ONE_WAY, SOFTEN, Attack, Sketch, Stage

Aim = tuple[Stage, ...]
"""What a sketch sets out to take: stages that have no attacks yet."""

_Change = Callable[[Sketch, int, list[Attack]], Sketch | None]
"""It edits the attacks of the stage with this number in place, or else gives a new sketch."""

_LAST_CHANGE = 0.7
"""The chance, after each change to a sketch, that there is no other."""
_KEEPS_HABITS = 0.8
"""The chance that the marcher favours the borders that the sketch already crossed."""


class Changes:
    """Makes sketches for any of the `aims`, afresh or from others.

    The weights and the chances in here were found by trial. None bears on what is right, only on
    how soon a good list turns up.
    """

    def __init__(self, field: Field, aims: Sequence[Aim], *, helpers: bool = True) -> None:
        self.field, self.aims, self.rng = field, aims, random.Random(0)
        self.marcher = Marcher(field, self.rng, helpers=helpers)
        often: dict[_Change, int] = {
            self._cut: 26,
            self._cut_around: 10,
            self._start_anew: 8,
            self._borrow: 12,
            self._help: 20 * helpers,
            self._fall_back: 10 * helpers,
            self._join_in: 14 * helpers,
            self._hand_over: 10 * helpers,
            self._probe: 4 * helpers,
            self._drop: 8 * helpers,
            self._reorder: 7,
            self._change_manner: 5 * helpers * len(field.manners),
            self._lean: 14,
            self._aim_elsewhere: 6 * (len(aims) > 1),
        }
        self._changes, self._totals = list(often), list(accumulate(often.values()))
        # Notes that a change leaves for the marcher, and the sketch that it may borrow from.
        self._shunned: Border | None = None
        self._overruns, self._other = False, Sketch(())

    def fresh(self, number: int) -> Sketch:
        """A sketch from nothing. The aims take turns, by its number."""
        return self.marcher.completed(Sketch(self.aims[number % len(self.aims)]))

    def varied(self, sketch: Sketch, other: Sketch | None = None) -> Sketch:
        self._other = other or sketch
        borders = [attack[:2] for attack in sketch.attacks]
        liked = {*borders, *((target, source) for source, target in borders)}
        self._shunned, self._overruns = None, False
        while True:
            sizes = [len(stage.attacks) + 0.1 for stage in sketch.stages]
            number = self.rng.choices(range(len(sizes)), sizes)[0] if len(sizes) > 1 else 0
            targets, victim, given = sketch.stages[number]
            if attacks := list(given):
                (change,) = self.rng.choices(self._changes, cum_weights=self._totals)
                stages = list(sketch.stages)
                whole = change(sketch, number, attacks)
                stages[number] = Stage(targets, victim, tuple(attacks))
                sketch = whole or sketch._replace(stages=tuple(stages))
            if self.rng.random() < _LAST_CHANGE:
                return self.marcher.completed(
                    sketch,
                    liked if self.rng.random() < _KEEPS_HABITS else (),
                    self._shunned,
                    overrun=self._overruns,
                )

    def outline(self, sketch: Sketch) -> Hashable:
        """Which stack comes first to each target. Sketches that agree on that are much alike."""
        stacks: dict[int, int] = {}
        for source, target, manner in sketch.attacks:
            if manner is not SOFTEN:
                stacks.setdefault(target, stacks.get(source, source))
        firsts = [frozenset((at, stacks[at]) for at in stage.targets) for stage in sketch.stages]
        return tuple(firsts)

    def _cut(self, _sketch: Sketch, _number: int, attacks: list[Attack]) -> None:
        """Take one attack out, and with it all that went on from its target."""
        self._shunned = attacks.pop(self._any(attacks))[:2]

    def _cut_around(self, _sketch: Sketch, _number: int, attacks: list[Attack]) -> None:
        """Take out all the attacks on a target, and on some beside it."""
        self._shunned = _, target = attacks[self._any(attacks)][:2]
        near = {target, *(at for at in self.field.exits[target] if self.rng.random() < 0.5)}
        attacks[:] = [attack for attack in attacks if attack[1] not in near]

    def _start_anew(self, sketch: Sketch, _number: int, attacks: list[Attack]) -> None:
        """Send any stack to a target, in place of those that went there."""
        target = attacks[self._any(attacks)][1]
        if route := self.marcher.route(self._stack_near(target, sketch), target, self.field.stacks):
            crossed = {at for _, at, _ in route}
            others = [one for one in attacks if one[1] not in crossed and one[0] != route[0][0]]
            attacks[:] = route + others

    def _borrow(self, _sketch: Sketch, number: int, attacks: list[Attack]) -> None:
        """Take a stack or two's attacks from the other sketch, in place of their own."""
        if number >= len(self._other.stages) or not (theirs := self._other.stages[number].attacks):
            return
        origins = _origins(theirs)
        stacks = {self.rng.choice(origins), self.rng.choice(origins)}
        borrowed = [one for one, at in zip(theirs, origins, strict=True) if at in stacks]
        own = [one for one, at in zip(attacks, _origins(attacks), strict=True) if at not in stacks]
        attacks[:] = borrowed + own if self.rng.random() < 0.5 else own + borrowed
        self._overruns = self.rng.random() < 0.3

    def _help(self, sketch: Sketch, _number: int, attacks: list[Attack]) -> None:
        """Bring another stack to a target, to soften it first or to finish it afterwards."""
        spreads = self.field.spreads
        sources = {source for source, _, _ in attacks}
        # The large garrisons are at risk, and so are the ends of marches.
        weights = [0.5 + spreads[at] ** 2 + 8 * (at not in sources) for _, at, _ in attacks]
        (index,) = self.rng.choices(range(len(attacks)), weights)
        target = attacks[index][1]
        held = {at for _, at, _ in attacks}
        helper = self._stack_near(target, sketch, but=attacks[index][0])
        if not (route := self.marcher.route(helper, target, held)):
            return
        *approach, last = route
        way = self.rng.random()
        if way < 0.4 and self.field.can_soften(target):
            attacks.insert(index, (last[0], target, SOFTEN))
        else:
            attacks.insert(index + (way > 0.5), last)
            self._overruns = self.rng.random() < 0.6
        # The helper may itself be the end of a march, which must have arrived by then.
        arrival = max((i + 1 for i, one in enumerate(attacks) if one[1] == helper), default=0)
        if arrival > index:
            attacks[:] = _brought_forward(attacks, helper, index)
            index = next(
                i for i, one in enumerate(attacks) if one[1] == target and one[0] == last[0]
            )
        attacks[index:index] = approach

    def _fall_back(self, sketch: Sketch, number: int, attacks: list[Attack]) -> None:
        """Let whatever is left on a territory try its neighbours, in case they still stand."""
        targets, index = sketch.stages[number].targets, self._any(attacks)
        here = attacks[index][self.rng.random() < 0.8]
        attacked, added = {at for _, at, _ in attacks}, []
        while others := [at for at in self.field.exits[here] if at in attacked]:
            target = self.rng.choice(others)
            added.append((here, target, self.marcher.manner()))
            attacked.discard(here)
            here = target
            if target in targets and self.rng.random() < 0.55:
                break
            attacked.discard(here)
        leaving = [i for i, one in enumerate(attacks) if added and one[0] == added[0][0]]
        at = leaving[0] if leaving and self.rng.random() < 0.7 else len(attacks)
        attacks[at:at] = added

    def _join_in(self, _sketch: Sketch, _number: int, attacks: list[Attack]) -> None:
        """Let any neighbour that is held by then attack a target too, before or after the rest."""
        target = attacks[self._any(attacks)][1]
        arrivals = dict.fromkeys(self.field.stacks, 0)
        for index, (_, at, manner) in enumerate(attacks):
            if manner is not SOFTEN:
                arrivals.setdefault(at, index + 1)
        if sources := [at for at in self.field.entries[target] if at in arrivals]:
            source = self.rng.choice(sources)
            index = self.rng.randint(arrivals[source], len(attacks))
            softens = self.field.can_soften(target) and self.rng.random() < 0.5
            if softens:
                index = min(index, max(arrivals[source], arrivals.get(target, 1) - 1))
            attacks.insert(index, (source, target, SOFTEN if softens else self.marcher.manner()))
            self._overruns = self.rng.random() < 0.2

    def _hand_over(self, _sketch: Sketch, _number: int, attacks: list[Attack]) -> None:
        """Let two stacks take turns at a target: one softens it, the other tries, then the first.

        Whichever wins, the first stack's next attack is also tried from there.
        """
        index = self._any(attacks)
        source, target, _ = attacks[index]
        held = {*self.field.stacks, *(at for _, at, how in attacks[:index] if how is not SOFTEN)}
        others = [at for at in self.field.entries[target] if at in held and at != source]
        if not others:
            return
        first, second = self.rng.sample((source, self.rng.choice(others)), 2)
        turns = [(at, target, self.marcher.manner()) for at in (second, first)]
        if self.field.can_soften(target) and self.rng.random() < 0.7:
            turns.insert(0, (first, target, SOFTEN))
        rest = [one for one in attacks[index:] if one[1] != target]
        for place, (start, onward, manner) in reversed(list(enumerate(rest))):
            if start in (first, second) and onward in self.field.exits[target]:
                rest.insert(place + (self.rng.random() < 0.5), (target, onward, manner))
        attacks[index:] = turns + rest
        self._overruns = self.rng.random() < 0.3

    def _probe(self, _sketch: Sketch, _number: int, attacks: list[Attack]) -> None:
        """At a fork, fight for the later target first, while the stack is whole."""
        index = self._any(attacks)
        source, target, _ = attacks[index]
        earlier = [i for i, one in enumerate(attacks[:index]) if one[0] == source]
        if earlier and self.field.can_soften(target):
            attacks.insert(self.rng.choice(earlier), (source, target, SOFTEN))

    def _drop(self, _sketch: Sketch, _number: int, attacks: list[Attack]) -> None:
        """Take out an attack on a target that has others."""
        targets = [target for _, target, _ in attacks]
        if shared := [index for index, at in enumerate(targets) if targets.count(at) > 1]:
            del attacks[self.rng.choice(shared)]

    def _reorder(self, _sketch: Sketch, _number: int, attacks: list[Attack]) -> None:
        """Make an attack sooner, together with those that bring its stack there."""
        index = self._any(attacks)
        source, target, _ = attacks[index]
        rivals = [
            i for i, one in enumerate(attacks[:index]) if one[1] == target or one[0] == source
        ]
        sooner = self.rng.choice(rivals) if rivals else self.rng.randint(0, index)
        moved = attacks.pop(index)
        ahead = _brought_forward(attacks[:index], source, sooner)
        arrival = max((i + 1 for i, one in enumerate(ahead) if one[1] == source), default=0)
        attacks[:index] = ahead
        attacks.insert(max(arrival, sooner), moved)

    def _change_manner(self, _sketch: Sketch, _number: int, attacks: list[Attack]) -> None:
        index = self._any(attacks)
        source, target, manner = attacks[index]
        can_soften = self.field.can_soften(target)
        if others := [
            one for one in (*self.field.manners, *[SOFTEN] * can_soften) if one != manner
        ]:
            changed = source, target, self.rng.choice(others)
            # A stack may also soften its own target, and then blitz it.
            is_both = (
                changed[2] is SOFTEN and len(self.field.manners) > 1 and self.rng.random() < 0.5
            )
            attacks[index : index + 1] = [changed, attacks[index]] if is_both else [changed]

    def _lean(self, sketch: Sketch, _number: int, attacks: list[Attack]) -> Sketch | None:
        """Give a stack, or one side of a fork, more armies or fewer."""
        sources = [source for source, _, _ in attacks]
        choices = [target for source, target, _ in attacks if sources.count(source) > 1]
        if self.field.new or len(sketch.stages) > 1:
            choices += (at for at in sources if at in self.field.stacks)
        if not choices:
            return None
        leanings, at = dict(sketch.leanings), self.rng.choice(choices)
        most = 2 + (self.field.new + max(self.field.stacks.values())) // 4
        step, now = 1 + int(most * self.rng.random() ** 2), leanings.get(at, 0)
        if abs(now) == ALL_ONE_WAY:
            leanings[at] = 0
        elif at not in self.field.stacks and self.rng.random() < 0.5:
            leanings[at] = self.rng.choice((-ALL_ONE_WAY, ALL_ONE_WAY, ALL_ONE_WAY))
        else:
            leanings[at] = now + self.rng.choice((-step, step))
        return sketch._replace(leanings=tuple(sorted(one for one in leanings.items() if one[1])))

    def _aim_elsewhere(self, sketch: Sketch, _number: int, _attacks: list[Attack]) -> Sketch:
        """Keep the stages that another aim shares with this one."""
        stages = list(self.rng.choice(self.aims))
        for number, (own, other) in enumerate(zip(sketch.stages, stages, strict=False)):
            if own.victim != other.victim:
                break
            stages[number] = Stage(other.targets, other.victim, own.attacks)
        return Sketch(tuple(stages))

    def _stack_near(self, target: int, sketch: Sketch, but: int | None = None) -> int:
        """A stack, or the end of a march: likelier the more armies it would arrive with."""
        field, chance = self.field, self.rng.random
        distances, attacks = field.distances(target), sketch.attacks
        busy = {source for source, _, _ in attacks}
        armies = {at: 3 if at in busy else n + field.new / 3 for at, n in field.stacks.items()}
        armies |= {at: 5 for _, at, manner in attacks if at not in busy and manner is not SOFTEN}
        armies.pop(target, None)
        if len(armies) > 1:
            armies.pop(-1 if but is None else but, None)
        toll = field.tolls[target]
        return max(
            armies, key=lambda at: (armies[at] - 1) / (distances[at] - toll + 2) * chance() ** 2
        )

    def _any(self, attacks: list[Attack]) -> int:
        return int(self.rng.random() * len(attacks))


def _brought_forward(attacks: list[Attack], territory: int, index: int) -> list[Attack]:
    """The attacks, with those after `index` that lead to `territory` moved up to there."""
    needed, leading, rest = {territory}, [], []
    for attack in reversed(attacks[index:]):
        if attack[1] in needed:
            needed.discard(attack[1])
            needed.add(attack[0])
            leading.append(attack)
        else:
            rest.append(attack)
    return attacks[:index] + leading[::-1] + rest[::-1]


def _origins(attacks: Sequence[Attack]) -> list[int]:
    """For each attack, where the stack that makes it began."""
    began: dict[int, int] = {}
    origins = []
    for source, target, manner in attacks:
        origins.append(began.get(source, source))
        if manner is not SOFTEN:
            began[target] = origins[-1]
    return origins
