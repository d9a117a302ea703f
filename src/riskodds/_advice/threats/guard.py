"""The placing and the fortifying move that best protect a continent, or a player's life.

A full search of the threats is too slow to make for every layout. So layouts are rated against the
attacks known so far, and only the best is searched. Whatever that finds joins the known attacks,
until no layout is rated better than one that has been searched.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from ..._board.goals import Goal
from ..._board.position import Position, vacant, with_armies
from ..._core.errors import RiskError
from ..._core.frozen import FrozenMapping
from ..._core.names import listing
from ..._core.progress import report
from ..._core.result import OPTIONAL, Record, Result, context
from ..._dice.roll import Floats
from ..._game.moves import Fortify
from ..._game.state import State
from ..._game.supply import Supply, supply_of
from ..._scenario.scenario import Situation
from ..._search.evolution import Evolution
from ..._search.fortifying import fortified
from ..._search.plays import Play
from ..orders import fortify_of
from ..prospects import passing_if_whole
from ..starts import Start, checked_effort, starts_of
from .known import Known
from .layouts import Layout, Layouts
from .survey import Survey

_LAYOUTS_TRIED, _FINALISTS = 500, 8
"""In each round, at an effort of 1; and how many of those are then rated exactly."""
_FEW_LAYOUTS, _SHORT_ATTACK = 600, 8
"""With no more layouts than this, and no attack on more territories, all are rated exactly."""
_ROUNDS, _ROUNDS_IF_FEW = 4, 12
_WORTH_A_SEARCH = 0.995
"""A layout is searched if it is rated at less than this share of the best so far."""
_DOUBT = 0.03
"""Where every layout is rated, those this near the best, in proportion, are searched too."""
SLIGHT = 0.001
"""A threat below this need not be made smaller, so the armies may go where they do most good."""
SMALL_GAIN = 0.01
"""To lower a threat by less than this is not worth raising another."""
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


@dataclass(frozen=True, kw_only=True)
class Guard(Result):
    """Where to `reinforce` and `fortify`, with the greatest threat `before` and `after`.

    The threat is to break `continent`, or if that is None, to eliminate the player. `opponent` is
    the one who poses it afterwards. `opens` lists the other threats that the move makes worse.
    So many `sets` are traded first, and `move_in` is as in a `Turn`.
    """

    player: str
    continent: str | None
    before: float
    after: float
    reinforce: Mapping[str, int]
    sets: int
    move_in: int | None = field(default=None, metadata=OPTIONAL)
    fortify: Fortify | None
    opponent: str | None
    opens: tuple[Opening, ...]
    empty: tuple[str, ...]
    _position: Position = context()
    _supply: Supply = context()


def best_guard(
    scenario: Situation,
    *,
    player: str,
    continent: str | None = None,
    reinforce: int | None = None,
    effort: float = 1,
) -> Guard:
    """The placing and the one fortifying move found to best protect `continent`, with no attack.

    With no continent, they protect the player's life. The figures are those of `threats`.
    The sets that the player is sure of are traded, so the opponents' may be worth more afterwards.
    `reinforce` replaces the new armies, and trades only what must be. A player who is already safe
    is given no move.
    """
    starts, effort = starts_of(scenario, player, reinforce), checked_effort(effort)
    if reinforce is not None:
        starts = [start._replace(supply=_fewest_sets(start.state, reinforce)) for start in starts]
    position, player = starts[0].state.position, starts[0].state.player
    goal = Goal(victims=(player,)) if continent is None else _held(position, player, continent)
    return min((_guard(start, goal, effort) for start in starts), key=lambda guard: guard.after)


def _fewest_sets(state: State, armies: int) -> Supply:
    """Return a supply of so many armies, with only those sets traded that must be."""
    return supply_of(state, 0)._replace(armies=armies, income=None)


def _guard(start: Start, goal: Goal, effort: float) -> Guard:
    position, player = start.state.position, start.state.player
    search = _LayoutSearch(start, goal, effort)
    unguarded = _fewest_sets(start.state, 0)
    after = search.survey_of(unguarded.position)
    if _figure(after, goal) < SLIGHT:
        start, layout = start._replace(supply=Supply(position, 0, 0)), Layout(())
    else:
        layout = search.without_harm(search.best())
        after = search.surveyed(layout)
    names, worst = position.setting.names, after.worst(goal)
    move = fortify_of(position, layout.move)
    return Guard(
        player=player,
        continent=goal.broken,
        before=_figure(search.before, goal),
        after=_figure(after, goal),
        reinforce=FrozenMapping((names[at], new) for at, new in layout.placed),
        sets=start.supply.sets,
        move_in=start.move_in,
        fortify=move,
        opponent=worst.opponent if worst and worst.win else None,
        opens=tuple(_openings(search.before, after, goal, move.source)) if move else (),
        empty=vacant(position),
        _position=position,
        _supply=start.supply,
    )


class _LayoutSearch:
    def __init__(self, start: Start, goal: Goal, effort: float) -> None:
        self._position, self._player = start.supply.position, start.state.player
        self._start, self._goal, self._effort = start, goal, effort
        self._layouts = layouts = Layouts(self._position, self._player, start.supply.armies)
        self._known = Known(layouts.own, layouts.most_armies)
        self._surveys: dict[Position, Survey] = {}
        self.before = self.survey_of(start.state.position)

    def without_harm(self, layout: Layout) -> Layout:
        """Return the layout, less a move that gains little and risks a bonus or a life."""
        if not layout.move:
            return layout
        after, source = self.surveyed(layout), self._position.setting.names[layout.move[0]]
        unmoved = Layout(layout.placed)
        # The known attacks give a floor on the threat, which often saves a search.
        enough = _figure(after, self._goal) + SMALL_GAIN
        openings = _openings(self.before, after, self._goal, source)
        if (
            self._rating(unmoved)[0] < enough
            and any(opening.kind != "take" for opening in openings)
            and _figure(self.surveyed(unmoved), self._goal) < enough
        ):
            return unmoved
        return layout

    def best(self) -> Layout:
        is_few = self._layouts.count() <= _FEW_LAYOUTS and self._known.longest() <= _SHORT_ATTACK
        searched: dict[Layout, float] = {}
        for number in range(_ROUNDS_IF_FEW if is_few else _ROUNDS):
            report(f"Guard {number + 1}")
            rivals = self._layouts.every() if is_few else self._promising(list(searched))
            ratings = {one: self._rating(one) for one in rivals if one not in searched}
            layout = min(ratings, key=ratings.__getitem__, default=None)
            if layout is None or not self._may_beat(ratings[layout], searched, is_few):
                break
            searched[layout] = _rounded(_figure(self.surveyed(layout), self._goal))
        layout = min(searched, key=lambda one: (searched[one], one.moved))
        enough = max(searched[layout], SLIGHT)
        for other in filter(self._layouts.fits, self._by_estimate(layout)):
            is_hopeful = self._rating(other)[0] <= enough
            if is_hopeful and _rounded(_figure(self.surveyed(other), self._goal)) <= enough:
                return other
        return layout

    def _by_estimate(self, layout: Layout) -> Iterator[Layout]:
        """What the estimate would do instead: with all the armies, or with a move that is spare."""
        if stay := passing_if_whole([self._start]):
            yield Layout(stay.play.placed, stay.ending.fortify)
            if not layout.move:
                board = stay.outlook.boards([Play(layout.placed, ())], 1)
                yield Layout(layout.placed, fortified(stay.outlook, board)[0])

    def _rating(self, layout: Layout) -> tuple[float, int]:
        return _rounded(self._known.worst(self._layouts.armies(layout))), layout.moved

    def _may_beat(
        self, rating: tuple[float, int], searched: dict[Layout, float], is_few: bool
    ) -> bool:
        if not searched:
            return True
        best, moved = min((figure, layout.moved) for layout, figure in searched.items())
        if rating[0] == best:  # A tie is worth a search only to be rid of a move.
            return moved > 0 == rating[1]
        if is_few:
            return rating[0] < best + _DOUBT * min(best, 1 - best)
        return rating[0] < best * _WORTH_A_SEARCH

    def _promising(self, searched: list[Layout]) -> list[Layout]:
        """The layouts that do best against the known attacks, and the same with no move."""
        self._layouts.useful = self._known.struck() or self._layouts.own[:1]

        def scores(layouts: Sequence[Layout], draws: int) -> Floats:
            return self._known.safety([self._layouts.armies(one) for one in layouts], draws)

        evolution = Evolution(self._layouts, scores)
        evolution.run(
            2 * len(self._layouts.useful), lambda _: _LAYOUTS_TRIED * self._effort, searched
        )
        best = evolution.ranked()[:_FINALISTS]
        return [*best, Layout(best[0].placed)]

    def surveyed(self, layout: Layout) -> Survey:
        return self.survey_of(with_armies(self._position, self._layouts.armies(layout)))

    def survey_of(self, position: Position) -> Survey:
        if position not in self._surveys:
            survey = self._surveys[position] = Survey(position, self._player, self._effort)
            self._known.learn([survey.danger(name, self._goal) for name in survey.opponents])
        return self._surveys[position]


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
    left_behind = [] if is_guarded else [Goal(territories=(source,))]
    for other in before.goals:
        if other != goal and (not other.territories or other in left_behind):
            report("Checking what the move opens")
            worst = after.worst(other)
            if worst and worst.win >= _NOTABLE:
                was = _figure(before, other)
                if worst.win >= was + _NOTABLE:
                    yield Opening(worst.opponent, other.kind, str(other.name), was, worst.win)
