"""The search for a whole turn with no goal: the one that leaves the best prospect of winning."""

from collections.abc import Iterator, Sequence

import numpy as np

from .._board.goals import Goal
from .._board.position import Position, held_by
from .._dice.roll import Floats
from .._estimate.estimator import Estimator
from .aims import likely_sweeps
from .draws import FEW, FEWER, FEWEST, SOME
from .evolution import Evolution
from .field import Field
from .front import front_of, within_limits
from .goal import TURN_LIMITS, GoalSearch
from .intents import Intents
from .outlook import Outlook
from .plays import ALL_PARTS, SOFTEN, WHILE_STRONG, Manner, Play, Sketch
from .sharing import play_of
from .thinning import thinned

_LISTS = 480
"""Those tried at an effort of 1, beyond the openings."""
_FEW_ARMIES = 12
"""With fewer to spare than this there is less to choose from, and so less work."""
_USUAL_BORDERS = 500
"""A map with more gets fewer lists, since each costs more."""
_BRISK = 0.3
"""Below this effort, lists are judged on fewer draws too."""
_FOR_A_KILL, _MOST_KILLS, _PROMISING_KILL = 0.3, 2, 0.3
"""The share of a goal's usual work that a kill gets; and the chance that calls for sweeps."""
_PER_ORDER = 5e-4
"""What a longer list takes off the score, in proportion: enough to break a tie."""


class FreeTurnSearch:
    """For `player` with so many `new` armies. Raises `RiskError` for a position past the limits."""

    def __init__(
        self, position: Position, player: str, new: int, estimator: Estimator, *, conquered: bool
    ) -> None:
        others = [at for at, owner in enumerate(position.owner_at) if owner != player]
        front = front_of(position, player, others, new)
        self.field = Field(thinned(within_limits(front, "a turn", TURN_LIMITS, any_one=True)))
        self.field.allow_breaking_off()
        self.outlook = Outlook(self.field, estimator, conquered=conquered)
        self._plays: dict[Sketch, Play] = {}

    def ranked(self, effort: float, share: float = 1) -> dict[Sketch, float]:
        """The best found, best first, with their scores. It does a `share` of the work."""
        intents = Intents(self.field)
        draws = (FEWEST, FEW) if effort < _BRISK else (FEWER, SOME)
        evolution = Evolution(intents, self.scores, draws)
        lists = _LISTS * effort * share * min(self.field.strength / _FEW_ARMIES, 1)
        lists *= min(_USUAL_BORDERS / self.outlook.estimator.ground.borders, 1) ** 0.5
        first = len(intents.openings)
        kills = [intents.marcher.completed(one) for one in self._kills(effort * share)]

        def budget(best: Sketch) -> float:
            return first + (lists if best.attacks or self.field.new else 0)

        evolution.run(first, budget, kills)
        return {sketch: evolution.scores[sketch] for sketch in evolution.ranked()}

    def play_of(self, sketch: Sketch) -> Play:
        if sketch not in self._plays:
            self._plays[sketch] = self._finished(
                sketch, play_of(self.field, sketch, sketch.conquests)
            )
        return self._plays[sketch]

    def scores(self, sketches: Sequence[Sketch], draws: int) -> Floats:
        plays = [self.play_of(sketch) for sketch in sketches]
        fuss = _PER_ORDER * np.array([len(play.orders) + (play.stop_at > 1) for play in plays])
        scores: Floats = self.outlook.scores(plays, draws) - fuss
        return scores

    def _kills(self, effort: float) -> Iterator[Sketch]:
        """The likeliest ways to make the cheapest kills, and any sweeps that those open."""
        field, player = self.field, self.field.front.player
        position = field.position
        lands = {name: held_by(position, name) for name in position.players if name != player}
        costs = {
            name: sum(field.tolls.get(at, np.inf) for at in land) for name, land in lands.items()
        }
        cheapest = sorted(costs, key=costs.__getitem__)[:_MOST_KILLS]
        goals: list[tuple[str, ...]] = [
            (name,) for name in cheapest if costs[name] <= field.strength + 1
        ]
        sweeps = likely_sweeps(position, player, field.new)[:_MOST_KILLS] if goals else []
        for victims in goals:
            search = GoalSearch(position, player, Goal(victims=victims), field.new)
            for sketch in search.sketches(_FOR_A_KILL * effort)[:1]:
                taken = {*sketch.conquests, *(at for one in sketch.stages for at in one.targets)}
                if taken <= field.enemies.keys() and not field.front.ways_in:
                    yield sketch
                if search.judge.sampled[sketch].win >= _PROMISING_KILL:
                    goals += sweeps
                    sweeps = []

    def _finished(self, sketch: Sketch, play: Play) -> Play:
        """With the sketch's rules for moving in and breaking off, and a place for every army."""
        field, shares, orders = self.field, dict(sketch.shares), []
        taken, busy = sketch.conquests, set[int]()
        for order in reversed(play.orders):
            source, target, manner = order[:3]
            if manner is not SOFTEN and busy.isdisjoint((source, target)):
                is_ahead = self._facing(target, taken) >= self._facing(source, taken)
                shares.setdefault(target, ALL_PARTS * is_ahead)
            if manner is not SOFTEN and target in shares:
                order = order._replace(share=shares[target], extra=0)
            if manner is not SOFTEN and sketch.stop_at > 1 and field.can_break_off(target):
                order = order._replace(manner=Manner.WARY)
            busy.add(source)
            orders.append(order)
        placed = dict(play.placed)
        if unplaced := field.new - sum(placed.values()):
            own = field.stacks or held_by(field.position, field.front.player)
            largest = max(own, key=field.position.armies_at.__getitem__)
            placed[largest] = placed.get(largest, 0) + unplaced
        is_wary = any(order.manner is Manner.WARY for order in orders)
        stop_at = max(sketch.stop_at, WHILE_STRONG) if is_wary else 1
        return Play(tuple(sorted(placed.items())), tuple(reversed(orders)), play.kills, stop_at)

    def _facing(self, territory: int, taken: frozenset[int]) -> int:
        """The enemies that will be left beside it."""
        enemies = self.field.enemies
        return sum(enemies[at] + 1 for at in self.field.exits[territory] if at not in taken)
