"""Sketches for a turn that has no goal: what to set out for is varied too."""

from collections.abc import Callable, Hashable, Iterator
from itertools import accumulate

from .._board.position import held_by
from .changes import Changes
from .field import Field
from .marching import possible_part, tidied
from .plays import ALL_PARTS, SOFTEN, WHILE_STRONG, Attack, Sketch, Stage

PASSING = Sketch((Stage(frozenset()),))

_STACKS, _CHEAPEST, _CONTINENTS = 3, 6, 4
"""How many of the largest stacks, the cheapest conquests and the nearest continents are tried."""
_HOPE = 1.3
"""What costs more than this, times the armies in reach, is not tried at first."""
_LONGEST_MARCH = 30


class Intents:
    """`openings` are a sketch for each thing that looks worth doing. Kills are left to others."""

    def __init__(self, field: Field) -> None:
        self.field, self._routes = field, Changes(field, [PASSING.stages])
        self.rng, self.marcher = self._routes.rng, self._routes.marcher
        self._largest = sorted(field.stacks, key=field.stacks.__getitem__, reverse=True)
        sketches = [*self._waits(), *self._conquests(), *self._continents(), *self._marches()]
        self.openings = list(dict.fromkeys(sketches))
        often: dict[Callable[[Sketch, Sketch], Sketch], int] = {
            self._go_further: 22,
            self._stop_short: 12,
            self._do_both: 16,
            self._move_otherwise: 18,
            self._post: 14 * bool(field.new),
            self._break_off: 10 * field.breaks_off,
            self._reroute: 12,
        }
        self._changes, self._totals = list(often), list(accumulate(often.values()))

    def fresh(self, number: int) -> Sketch:
        """The openings in turn, and then variations on them."""
        sketch = self.openings[number % len(self.openings)]
        return sketch if number < len(self.openings) else self.varied(sketch, PASSING)

    def varied(self, sketch: Sketch, other: Sketch) -> Sketch:
        child = sketch
        for _ in range(4):
            (change,) = self.rng.choices(self._changes, cum_weights=self._totals)
            child = change(child, other)
            if child != sketch and self.rng.random() < 0.8:
                break
        return child

    def outline(self, sketch: Sketch) -> Hashable:
        return sketch.conquests

    def _waits(self) -> Iterator[Sketch]:
        yield PASSING
        for at in self._largest[1 : _STACKS + 1] if self.field.new else ():
            yield PASSING._replace(posted=((at, self.field.new),))

    def _conquests(self) -> Iterator[Sketch]:
        """Each neighbour of the largest stacks, and the cheapest of the rest."""
        field = self.field
        pairs = [
            (source, target)
            for source in self._largest
            for target in field.exits[source]
            if field.tolls[target] <= _HOPE * self._force(source)
        ]
        cheapest = sorted(
            pairs, key=lambda pair: field.tolls[pair[1]] / self._force(pair[0]) ** 0.5
        )
        chosen = [
            *cheapest[:_CHEAPEST],
            *(one for one in pairs if one[0] in self._largest[:_STACKS]),
        ]
        for source, target in chosen[: 3 * _CHEAPEST]:
            yield _with(PASSING, [(source, target, field.manners[0])])

    def _continents(self) -> Iterator[Sketch]:
        """Taking those in reach, and breaking those that others hold."""
        field, position = self.field, self.field.position
        own, costs = set(held_by(position, field.front.player)), dict[frozenset[int], float]()
        for name, members in position.setting.continents.items():
            lacking = frozenset(members) - own
            if not lacking or not lacking <= field.enemies.keys():
                continue
            if position.setting.bonuses[name] > 0:
                costs[lacking] = sum(field.tolls[at] for at in lacking)
                owners = {position.owner_at[at] for at in members}
                if len(owners) == 1 and owners <= {*position.players}:
                    door = min(lacking, key=self._hardship)
                    if self._hardship(door) <= _HOPE:
                        yield self._taking(frozenset([door]))
        for lacking in sorted(costs, key=costs.__getitem__)[:_CONTINENTS]:
            if costs[lacking] <= field.strength:
                yield from (self._taking(lacking), self._taking(lacking))

    def _marches(self) -> Iterator[Sketch]:
        """Through weak neighbours, with a part of a large stack or with all of it."""
        field = self.field
        for start in self._largest[:_STACKS]:
            for part in (0.4, 0.7, 1.0):
                here, spare, attacks = start, part * self._force(start), list[Attack]()
                taken: set[int] = set()
                while spare > 0 and len(attacks) < _LONGEST_MARCH:
                    if (step := self._weak_neighbour(here, taken)) is None:
                        break
                    attacks.append((here, step, field.manners[0]))
                    taken.add(here := step)
                    spare -= field.tolls[step]
                if len(attacks) > 1:
                    careful = field.breaks_off and len(field.manners) == 1
                    yield _with(PASSING, attacks)._replace(stop_at=WHILE_STRONG if careful else 1)

    def _go_further(self, sketch: Sketch, _other: Sketch) -> Sketch:
        """One more conquest: from the end of a march, or from a stack that has not moved."""
        taken, busy = sketch.conquests, {source for source, _, _ in sketch.attacks}
        idle = [at for at in self._largest[: 2 * _STACKS] if self.field.stacks[at] > 2]
        sources = [*taken, *busy, *(3 * [at for at in (*taken, *idle) if at not in busy])]
        for source in self.rng.sample(sources, min(len(sources), 4)):
            if (target := self._weak_neighbour(source, taken)) is not None:
                return _with(sketch, [(source, target, self.marcher.manner())])
        return sketch

    def _stop_short(self, sketch: Sketch, _other: Sketch) -> Sketch:
        """Give up one of the last stage's conquests, and all that goes on from it."""
        *earlier, last = sketch.stages
        if not last.attacks:
            return sketch
        back = int(len(last.attacks) * self.rng.random() ** 2)
        rest = tuple(one for one in last.attacks if one[1] != last.attacks[-1 - back][1])
        held = {*self.field.stacks, *Sketch(tuple(earlier)).conquests}
        kept = list(possible_part(last._replace(attacks=rest), held).attacks)
        if earlier and not kept:
            return sketch._replace(stages=(*earlier[:-1], earlier[-1]._replace(victim=None)))
        shorter = _with(sketch._replace(stages=(*earlier, *PASSING.stages)), kept)
        return shorter._replace(stages=tidied(shorter.stages))

    def _do_both(self, sketch: Sketch, other: Sketch) -> Sketch:
        """Add what another sketch does elsewhere."""
        taken, held, added = sketch.conquests, set(self.field.stacks), []
        for source, target, manner in other.attacks:
            if source in held and target not in taken and manner is not SOFTEN:
                added.append((source, target, manner))
                held.add(target)
        return _with(sketch, added)

    def _move_otherwise(self, sketch: Sketch, _other: Sketch) -> Sketch:
        if not (attacks := sketch.attacks):
            return sketch
        target = attacks[-1 - int(len(attacks) * self.rng.random() ** 2)][1]
        share = self.rng.choice((0, 0, ALL_PARTS // 2, 3 * ALL_PARTS // 4, ALL_PARTS, ALL_PARTS))
        return sketch._replace(
            shares=tuple(sorted((dict(sketch.shares) | {target: share}).items()))
        )

    def _post(self, sketch: Sketch, _other: Sketch) -> Sketch:
        """Put some of the new armies on a border, whatever the attacks need."""
        if not self._largest:
            return sketch
        new, at = self.field.new, self.rng.choice(self._largest)
        posted = dict(sketch.posted) if self.rng.random() < 0.4 else {}
        spare = new - sum(posted.values())
        posted[at] = posted.get(at, 0) + min(
            self.rng.choice((new, self.rng.randint(0, new))), spare
        )
        return sketch._replace(posted=tuple(sorted(item for item in posted.items() if item[1])))

    def _break_off(self, sketch: Sketch, _other: Sketch) -> Sketch:
        if not (attacks := sketch.attacks):
            return sketch
        most = max(self._force(attacks[0][0]) * 2 // 3, WHILE_STRONG)
        choices = 1, WHILE_STRONG, self.rng.randint(WHILE_STRONG, most)
        return sketch._replace(stop_at=self.rng.choice(choices))

    def _reroute(self, sketch: Sketch, _other: Sketch) -> Sketch:
        return self._routes.varied(sketch) if sketch.attacks else sketch

    def _taking(self, targets: frozenset[int]) -> Sketch:
        return self.marcher.completed(Sketch((Stage(targets),)))

    def _force(self, stack: int) -> int:
        return self.field.stacks.get(stack, 1) - 1 + self.field.new

    def _hardship(self, target: int) -> float:
        distances = self.field.distances(target)
        return min(distances[at] / self._force(at) for at in self.field.stacks)

    def _weak_neighbour(self, source: int, taken: frozenset[int] | set[int]) -> int | None:
        tolls, chance = self.field.tolls, self.rng.random
        others = [at for at in self.field.exits[source] if at not in taken]
        return min(others, key=lambda at: tolls[at] * (0.4 + chance()), default=None)


def _with(sketch: Sketch, attacks: list[Attack]) -> Sketch:
    """With these attacks added to its last stage."""
    *earlier, (targets, victim, own) = sketch.stages
    targets |= {target for _, target, manner in attacks if manner is not SOFTEN}
    return sketch._replace(stages=(*earlier, Stage(targets, victim, (*own, *attacks))))
