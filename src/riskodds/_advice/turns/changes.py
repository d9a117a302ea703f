"""Proposing plays: random changes for the annealing, and small tweaks for the polish."""

import heapq
import random
from collections.abc import Collection, Iterator
from itertools import accumulate, permutations

from ..budget import Budget
from .grammar import completed, missing, placed_on, scheduled, tidied
from .plays import ALL, FEWEST, Manner, Move, Play, Strike
from .task import Task

_SHARES = (0.25, 0.33, 0.5, 0.5, 0.67, 0.75)


class Changes:
    """Random neighbours of a play. Any target that a change strands gets a new way to it."""

    def __init__(self, task: Task, budget: Budget, seed: int) -> None:
        self.task, self.budget, self.random = task, budget, random.Random(seed)
        front = task.front
        self._entries = {
            at: [one for one in front.entries[at] if one in front.enemies or one in front.stacks]
            for at in front.enemies
        }
        kinds = {
            self._help: 30,
            self._reroute: 18,
            self._drop: 10,
            self._rebuild: 6,
            self._reorder: 8,
            self._swap_roles: 8,
            self._change_move: 10,
            self._change_manner: 4 * len(task.manners),
            self._replace: 8 * (front.new > 0),
            self._aim_elsewhere: 10 * (task.any_one and len(task.targets) > 1),
        }
        self._kinds, self._odds = list(kinds), list(accumulate(kinds.values()))

    def first(self) -> Play:
        """A play from nothing."""
        placed = ((self.random.choice(list(self.task.front.stacks)), self.task.front.new),)
        return self._mended(Play(placed if self.task.front.new else (), ()), [])

    def of(self, play: Play) -> Play:
        strikes = list(play.strikes)
        self.budget.spend(18 + 2.2 * len(strikes))
        while True:
            (change,) = self.random.choices(self._kinds, cum_weights=self._odds)
            play = change(play, strikes, self.random.randrange(len(strikes))) or play
            if not strikes or self.random.random() > 0.2:
                return self._mended(play, strikes)

    # Each change edits `strikes` in place, about the one at `index`.

    def _help(self, _play: Play, strikes: list[Strike], index: int) -> None:
        """Soften its target from elsewhere, or add a fallback at once or later."""
        target, kind = strikes[index].target, self.random.random()
        at = index if kind < 0.45 else index + 1
        if kind > 0.8:
            at = self.random.randint(at, len(strikes))
        # A stack may soften its own target, to blitz it then or to come round by another way.
        way = self._way_to([target], strikes, strikes[index].source if kind > 0.06 else None)
        if way and kind < 0.35:
            way[-1] = way[-1]._replace(manner=Manner.SPARE)
        self._insert(strikes, at, way)

    def _reroute(self, _play: Play, strikes: list[Strike], index: int) -> None:
        old = strikes.pop(index)
        if way := self._way_to([old.target], strikes, old.source):
            way[-1] = old._replace(source=way[-1].source)
        if way and self.random.random() < 0.15:  # The old attacker may still soften it first.
            strikes.insert(index, old._replace(manner=Manner.SPARE))
            index += 1
        self._insert(strikes, index, way)

    def _drop(self, _play: Play, strikes: list[Strike], index: int) -> None:
        del strikes[index]

    def _rebuild(self, _play: Play, strikes: list[Strike], index: int) -> None:
        """Drop all the strikes on a target, and on some beside it."""
        target = strikes[index].target
        near = {target, *(at for at in self._entries[target] if self.random.random() < 0.5)}
        strikes[:] = [strike for strike in strikes if strike.target not in near]

    def _reorder(self, _play: Play, strikes: list[Strike], index: int) -> None:
        strikes.insert(self.random.randrange(len(strikes)), strikes.pop(index))

    def _swap_roles(self, _play: Play, strikes: list[Strike], index: int) -> None:
        """Let two stacks with one target change places, or else turn a strike round."""
        one = strikes[index]
        others = [i for i, other in enumerate(strikes) if other.target == one.target and i != index]
        if others:
            other = strikes[at := self.random.choice(others)]
            strikes[index] = one._replace(source=other.source)
            strikes[at] = other._replace(source=one.source)
        elif one.target in self._entries.get(one.source, ()):
            strikes[:] = [strike for strike in strikes if strike.target != one.source]
            strikes[strikes.index(one)] = Strike(one.target, one.source, self._manner())

    def _change_move(self, _play: Play, strikes: list[Strike], index: int) -> None:
        if choices := forks(strikes):
            strike = strikes[index := self.random.choice(choices)]
            step = self.random.choice((-1, 1)) * self._some(self.task.size / 12)
            nudged = strike.move._replace(extra=strike.move.extra + step)
            move = nudged if self.random.random() < 0.4 else self._move()
            strikes[index] = strike._replace(move=move)

    def _change_manner(self, _play: Play, strikes: list[Strike], index: int) -> None:
        others = [one for one in (*self.task.manners, Manner.SPARE) if one != strikes[index].manner]
        strikes[index] = strikes[index]._replace(manner=self.random.choice(others))

    def _replace(self, play: Play, strikes: list[Strike], _index: int) -> Play | None:
        stacks = [strike.source for strike in strikes if strike.source in self.task.front.stacks]
        stack, new = self.random.choice(play.placed)
        moved = new if self.random.random() < 0.4 else self.random.randint(1, new)
        return _shifted(play, stack, self.random.choice(stacks), moved) if stacks else None

    def _aim_elsewhere(self, _play: Play, strikes: list[Strike], index: int) -> None:
        way = self._way_to([self.random.choice(self.task.targets)], strikes)
        self._insert(strikes, self.random.choice((0, len(strikes))), way)

    def _mended(self, play: Play, strikes: list[Strike]) -> Play:
        done = scheduled(self.task, strikes)
        while lacking := missing(self.task, done):
            self.budget.spend(10 + len(strikes))
            way = self._way_to([self.random.choice(lacking)], done)
            # Strikes that were stranded may be in reach again.
            self._insert(strikes, len(strikes), way)
            done = scheduled(self.task, strikes)
        return placed_on(play, tidied(self.task, done))

    def _insert(self, strikes: list[Strike], index: int, way: list[Strike]) -> None:
        """Put a way in. Its source was perhaps left with one army, so perhaps keep more there."""
        if way and self.random.random() < 0.6:
            for at, strike in enumerate(strikes):
                if way[0].source in strike[:2] and strike.move in (ALL, FEWEST):
                    is_idle = strike.move == (ALL if strike.source == way[0].source else FEWEST)
                    if is_idle and at < index:
                        strikes[at] = strike._replace(move=self._move())
            way[0] = way[0]._replace(move=self._move())
        strikes[index:index] = way

    def _way_to(
        self, targets: Collection[int], strikes: list[Strike], barred: int | None = None
    ) -> list[Strike]:
        """A cheap way, by chance, from somewhere that the player may hold, but not `barred`."""
        front, chance = self.task.front, self.random.random
        held = {strike.target for strike in strikes if strike.manner is not Manner.SPARE}
        busy = {strike.source for strike in strikes}
        patience = self.random.choice((1, 1, 4, 12))
        queue = [(0.0, at, at, False) for at in targets]
        leads_to: dict[int, int] = {}
        while queue:
            cost, here, following, is_start = heapq.heappop(queue)
            if is_start:
                way = [Strike(here, following, self._manner())]
                while (ahead := leads_to[following]) != following:
                    way.append(Strike(following, ahead, self._manner()))
                    following = ahead
                return way
            if here in leads_to:
                continue
            leads_to[here] = following
            self.budget.spend(2 + len(self._entries[here]))
            for source in self._entries[here]:
                if source in leads_to or (source == barred and here in targets):
                    continue
                if source in front.stacks or source in held:
                    # An idle stack is worth a detour, and the more so the larger it is.
                    armies = 2 if source in busy else front.stacks.get(source, 3) + front.new / 2
                    toll = patience * 6 * chance() / armies**0.7
                    heapq.heappush(queue, (cost + toll, source, here, True))
                if source in front.enemies and source not in held:
                    toll = (front.enemies[source] + 1) * (0.1 + chance()) / 2
                    heapq.heappush(queue, (cost + toll, source, here, False))
        return []

    def _manner(self) -> Manner:
        return self.task.manners[0 if self.random.random() < 0.7 else -1]

    def _move(self) -> Move:
        kind, some = self.random.random(), 2 + self._some(self.task.size / 3)
        if kind < 0.3:
            return self.random.choice((ALL, FEWEST))
        if kind < 0.65:
            return Move(self.random.choice(_SHARES))
        return self.random.choice((Move(0, some + 1), Move(1, -some)))

    def _some(self, most: float) -> int:
        return 1 + int(self.random.random() ** 2 * most)


def forks(strikes: list[Strike] | tuple[Strike, ...]) -> list[int]:
    """The strikes after which both those who move in and those who stay have more to do."""
    sources, found = set[int](), []
    for index in reversed(range(len(strikes))):
        source, target, manner, _ = strikes[index]
        if manner is not Manner.SPARE and source in sources and target in sources:
            found.append(index)
        sources.add(source)
    return found


def tweaks(task: Task, play: Play) -> Iterator[Play]:
    """Every small change of a placing, a move or a manner."""
    strikes, step = play.strikes, 1 + task.size // 40
    stacks = list(dict.fromkeys(s.source for s in strikes if s.source in task.front.stacks))
    for one, other in permutations(stacks, 2):
        new = dict(play.placed).get(one, 0)
        for moved in sorted({min(new, step), new // 2, new} - {0}):
            yield _shifted(play, one, other, moved)
    changed: list[tuple[int, Strike]] = []
    for index in forks(strikes):
        move = strikes[index].move
        moves = [move._replace(extra=move.extra + by) for by in (step, -step)]
        moves += [ALL, FEWEST, *map(Move, (0.33, 0.5, 0.67))]
        changed += [(index, strikes[index]._replace(move=one)) for one in moves]
    for index, strike in enumerate(strikes):
        if strike.manner is not Manner.SPARE:
            changed += [(index, strike._replace(manner=one)) for one in task.manners]
    for index, strike in changed:
        if other_play := completed(task, play, (*strikes[:index], strike, *strikes[index + 1 :])):
            yield other_play


def _shifted(play: Play, source: int, target: int, armies: int) -> Play:
    placed = dict(play.placed)
    placed[source] -= armies
    placed[target] = placed.get(target, 0) + armies
    return play._replace(placed=tuple(sorted(item for item in placed.items() if item[1])))
