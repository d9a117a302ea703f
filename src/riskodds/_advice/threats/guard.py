"""The placing and the fortifying move that best protect a continent, or a player's life.

A full search of the threats is too slow to make for every layout. So layouts are rated against the
attacks known so far, and only the best is searched. Whatever that finds joins the known attacks,
until no layout is rated better than one that has been searched.
"""

import random
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from ..._board.goals import Goal
from ..._board.position import Position, vacant, with_armies
from ..._core.errors import RiskError
from ..._core.frozen import FrozenMapping
from ..._core.names import listing
from ..._core.progress import report
from ..._core.result import Record, Result, context
from ..._game.moves import Fortify
from ..._game.supply import Supply
from ..._scenario.scenario import Scenario
from ..budget import Budget
from ..turns.arena import Arena
from ..turns.attempt import supply_for
from .known import Known
from .layouts import Layout, Layouts
from .survey import Survey

_WORK, _ROUND, _STEPS = 5.5e6, 4e5, 1_200
_FEW_LAYOUTS = 2_500
_DOUBT = 0.03
"""Where every layout is rated, those this near the best, in proportion, are searched too."""
_NOTABLE = 0.02
"""A rise in another threat that is worth telling."""


@dataclass(frozen=True)
class Opening(Record):
    """Another threat that a guard's move makes worse: the greatest chance, and whose it is."""

    opponent: str
    kind: str
    name: str
    before: float
    after: float


@dataclass(frozen=True)
class Guard(Result):
    """Where to `reinforce` and `fortify`, with the greatest threat `before` and `after`.

    The threat is to break `continent`, or if that is None, to eliminate the player. `opponent` is
    the one who poses it afterwards. `opens` lists the other threats that the move makes worse.
    """

    player: str
    continent: str | None
    before: float
    after: float
    reinforce: Mapping[str, int]
    fortify: Fortify | None
    opponent: str | None
    opens: tuple[Opening, ...]
    empty: tuple[str, ...]
    _position: Position = context()
    _supply: Supply = context()


def best_guard(
    scenario: Scenario | Position,
    *,
    player: str,
    continent: str | None = None,
    reinforce: int | None = None,
) -> Guard:
    """The placing and the one fortifying move found to best protect `continent`, with no attack.

    With no continent, they protect the player's life. The figures are those of `threats`.
    `reinforce` replaces the new armies that the player is sure of. If those include a set, it is
    traded, so the opponents' sets may be worth more afterwards.
    """
    state, supply = supply_for(scenario, player, reinforce)
    position, player = state.position, state.player
    if reinforce is not None:
        supply = Supply(position, 0, supply.armies)
    goal = Goal(victims=(player,)) if continent is None else _held(position, player, continent)
    search = _Search(position, player, goal, supply)
    layout, after = search.best()
    names, worst = position.setting.names, after.worst(goal)
    move = layout.move and Fortify(names[layout.move[0]], names[layout.move[1]], layout.move[2])
    return Guard(
        player,
        goal.broken,
        _figure(search.before, goal),
        _figure(after, goal),
        FrozenMapping((names[at], new) for at, new in layout.placed),
        move,
        worst.opponent if worst and worst.win else None,
        tuple(_openings(search.before, after, goal, move.source)) if move else (),
        vacant(position),
        position,
        supply,
    )


class _Search:
    def __init__(self, position: Position, player: str, goal: Goal, supply: Supply) -> None:
        self.position, new = supply.position, supply.armies
        self.player, self.goal = player, goal
        self.arena, self.budget, self.random = Arena(), Budget(_WORK), random.Random(0)
        self.layouts = Layouts(position, player, new)
        self.known = Known(self.layouts.own)
        self.surveys: dict[Position, Survey] = {}
        self.before = self._survey_of(position)
        self.pool: dict[tuple[int, ...], Layout] = {}
        self.is_whole = self.layouts.count() <= _FEW_LAYOUTS
        for layout in self.layouts.every() if self.is_whole else [self.layouts.first()]:
            self._pooled(layout)
        if not self.pool:
            raise RiskError("These new armies take a territory past the limit for a turn.")

    def best(self) -> tuple[Layout, Survey]:
        searched: dict[tuple[int, ...], float] = {}
        while not searched or self.budget.used < 1:
            report(f"Guard {len(searched) + 1}")
            rated = self._all_rated() if self.is_whole else self._annealed(searched)
            ranks = {
                armies: (_rounded(worst), bool(self.pool[armies].move), guide)
                for armies, (worst, guide) in rated.items()
                if armies not in searched
            }
            armies = min(ranks, key=ranks.__getitem__, default=None)
            if armies is None or (
                searched and not self._may_beat(armies, ranks[armies][0], searched)
            ):
                break
            searched[armies] = _rounded(_figure(self._surveyed(armies), self.goal))
        armies = min(searched, key=lambda one: (searched[one], bool(self.pool[one].move)))
        return self.pool[armies], self._surveyed(armies)

    def _may_beat(
        self, armies: tuple[int, ...], rated: float, searched: dict[tuple[int, ...], float]
    ) -> bool:
        best = min(searched.values())
        if rated == best:  # A tie is worth a search only to be rid of a move.
            tied = [self.pool[one].move for one in searched if searched[one] == best]
            return all(tied) and not self.pool[armies].move
        if self.is_whole:
            return rated < best + _DOUBT * min(best, 1 - best)
        return rated < best * 0.995

    def _all_rated(self) -> dict[tuple[int, ...], tuple[float, float]]:
        return {armies: self.known.rate(armies, self.budget) for armies in self.pool}

    def _annealed(
        self, searched: dict[tuple[int, ...], float]
    ) -> dict[tuple[int, ...], tuple[float, float]]:
        """The ratings of the layouts met on a walk from the best so far."""
        here = min(searched, key=searched.__getitem__, default=next(iter(self.pool)))
        budget, useful = Budget(_ROUND), self.known.struck()
        rated = {here: self.known.rate(here, budget)}
        for step in range(_STEPS if useful else 0):
            progress = max(step / _STEPS, budget.used)
            if progress >= 1:
                break
            budget.spend(30)
            if there := self._pooled(self.layouts.near(self.pool[here], useful)):
                if there not in rated:
                    rated[there] = self.known.rate(there, budget)
                heat = 0.3 * 0.01**progress
                if rated[there].guide <= rated[here].guide + heat * self.random.expovariate(1):
                    here = there
        self.budget.spend(budget.spent)
        return dict(rated)

    def _pooled(self, layout: Layout) -> tuple[int, ...] | None:
        """Its armies. Of layouts that come to the same, the one that moves fewest is kept."""
        if armies := self.layouts.armies(layout):
            both = self.pool.get(armies, layout), layout
            self.pool[armies] = min(both, key=lambda one: one.move[2] if one.move else 0)
        return armies

    def _surveyed(self, armies: tuple[int, ...]) -> Survey:
        return self._survey_of(with_armies(self.position, armies))

    def _survey_of(self, position: Position) -> Survey:
        if position not in self.surveys:
            survey = self.surveys[position] = Survey(position, self.player, self.arena, self.budget)
            for opponent in survey.opponents:
                self.known.learn(survey.danger(opponent, self.goal))
        return self.surveys[position]


def _held(position: Position, player: str, continent: str) -> Goal:
    goal = Goal(broken=position.map.continent(continent).name)
    if goal.broken not in position.continents(player):
        lacking = [position.setting.names[at] for at in goal.targets(position, player)]
        why = f"it lacks {listing(lacking, 'and', 5)}" if lacking else "all of it is blocked"
        raise RiskError(f"{player} does not hold {goal.broken}: {why}. There is no bonus to guard.")
    return goal


def _figure(survey: Survey, goal: Goal) -> float:
    worst = survey.worst(goal)
    return worst.win if worst else 0.0


def _rounded(chance: float) -> float:
    return round(chance, 10)


def _openings(before: Survey, after: Survey, goal: Goal, source: str) -> Iterator[Opening]:
    """The kill, the other continents, and the territory that the armies leave.

    The guard's own figure covers that territory if it is in the continent, and is no capital.
    """
    is_guarded = before.position.map.territory(source).continent == goal.broken
    is_guarded &= "capital" not in before.position.holding(source).modifiers
    for other in before.goals:
        if other != goal and other.territories in ((), (source,) * (not is_guarded)):
            report("Checking what the move opens")
            worst = after.worst(other)
            if worst and worst.win >= _NOTABLE:
                was = _figure(before, other)
                if worst.win >= was + _NOTABLE:
                    yield Opening(worst.opponent, other.kind, str(other.name), was, worst.win)
