"""The search for one goal, from a position to the play that is chosen for it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache

from .._board.cards import most_armies
from .._board.goals import Goal
from .._board.position import Position, held_by
from .._core import limits
from .aims import aims_for, could_pay, within_reach
from .changes import Changes
from .draws import MANY, MOST, SOME
from .evolution import Evolution
from .field import Field
from .finalists import finalists, least_as_good, plainer, pruned
from .front import Front, front_of, within_limits
from .judge import Found, Judge
from .outlook import Outlook
from .plays import Sketch
from .reach import obstacle, unlisted_needed
from .settling import preferred, with_last_moves
from .thinning import thinned

_MOST_LISTS = 1350
"""The lists of orders tried at an effort of 1, for a long turn whose chance is in doubt."""
_LISTS_FOR_AN_ORDER = 65
"""A shorter turn gets so many for each of its orders, times its targets."""
_FAINT, _LIKELY = 0.05, 0.1
"""A chance this near to 0 or 1 leaves little to gain, and so gets less of the work."""
_CLOSE_QUARTERS, _LISTS_AT_CLOSE_QUARTERS = 6, 4500
"""With so few enemies in all, routes are few and teamwork decides. That is harder to find, but
each list is cheap to try, so it gets more lists."""
_FEW_TARGETS = 6
_ROUTES = 8
"""Of the routes about as likely as any, the estimate chooses among so many."""
_SLACK = 0.1
"""In log odds: how much worse a step may be, on the way to something better."""
_ROUND_NUMBER, _SEEDS, _STEP_SHARE = 6, 30, 0.06
"""Each army past a round number gets so many sketches from the last, and this share of the work."""
_FEW_TARGETS_SHARE = 0.25
"""With few targets, one more army is likelier to call for other orders."""
_STEADY_TARGETS = 3
"""A goal with no more targets than this is searched afresh for each number of armies."""
_GLIMPSE, _HOPELESS, _AS_GOOD_AS_SURE = 0.03, 0.005, 0.95
"""With this share of the work we can tell whether the chance is outside those two."""


class GoalSearch:
    """For `player` with so many `new` armies. `obstacle` is a proof that the goal is out of reach,
    and `unlisted` are territories that it needs, but of which the position says nothing.

    A `plan` has one attacker for each territory, counts no kills, and takes the unlisted for empty.
    Raises `RiskError` at once for a position past the limits.
    """

    def __init__(
        self, position: Position, player: str, goal: Goal, new: int, *, plan: bool = False
    ) -> None:
        self.goal, self._is_plan, any_one = goal, plan, goal.any_one
        closed = () if plan else position.unlisted
        self.front = front = front_of(position, player, goal.targets(position, player), new, closed)
        self.targets = frozenset(front.targets)
        self.is_met = not front.targets and not any_one
        self.unlisted = [] if plan else unlisted_needed(front, any_one=any_one)
        self.obstacle = None if self.is_met else obstacle(front, any_one=any_one)
        if self.obstacle and not plan and (more := _most_from_kills(position, player, new)):
            richer = front_of(position, player, front.targets, new + more, closed)
            self.obstacle = obstacle(richer, any_one=any_one)
        self.is_open = not (self.is_met or self.obstacle or self.unlisted)
        if self.is_open:
            self.front = self._searched_front()

    @cached_property
    def judge(self) -> Judge:
        field = Field(self.front, counts_kills=not self._is_plan)
        if self._is_plan:
            field.manners = field.manners[:1]
        return Judge(field, self.targets, any_one=self.goal.any_one)

    def sketches(self, effort: float = 1, seeds: Iterable[Sketch] = ()) -> list[Sketch]:
        """The best that were found, best first. `seeds` may be from a search with other armies."""
        if not self.is_in_reach:
            return []
        field = self.judge.field
        aims = aims_for(field, self.targets, any_one=self.goal.any_one)
        changes = Changes(field, aims, helpers=not self._is_plan)
        # A few targets make short lists, which differ by little and are cheap to try more often.
        draws = SOME, MOST if 1 < len(self.targets) <= _FEW_TARGETS else MANY
        evolution = Evolution(changes, self.judge.scores, draws, _SLACK)
        first = round((8 + 2 * min(len(self.targets), 12) + 2 * len(aims)) * min(effort, 1))
        known = [changes.marcher.completed(one) for one in seeds if self._can_follow(one)]
        evolution.run(max(first, len(aims)), lambda best: effort * self._lists_for(best), known)
        return evolution.ranked()

    def best(
        self,
        effort: float = 1,
        seeds: Sequence[Sketch] = (),
        at_least: float = 0,
        outlook: Outlook | None = None,
    ) -> Found | None:
        """One of the plays about as likely as any, less its idle helpers.

        It is the one that the `outlook` prefers, or else that wastes least. It gives up no chance
        to go below `at_least`.
        """
        if not seeds and (seeds := self._groundwork(effort)):
            effort *= self._step_share
        if not (ranked := self.sketches(effort, seeds)):
            return None
        judge = self.judge

        def chosen(sketches: Sequence[Sketch]) -> Sketch:
            thrifty = sorted(sketches, key=judge.trouble)[:_ROUTES]
            return thrifty[preferred(outlook, list(map(judge.play_of, thrifty))) if outlook else 0]

        near = {one.sketch: one for one in finalists(judge, ranked, chosen, at_least)}
        if not near:
            return None
        least = least_as_good(max(one.win for one in near.values()), at_least)
        found = near[chosen(list(near))]
        if found is not next(iter(near.values())):  # The first has been pruned already.
            found = pruned(judge, found, least)
        found = plainer(judge, found, least)
        if not outlook:
            return found
        return found._replace(play=with_last_moves(outlook, found.play, self.enough))

    @property
    def enough(self) -> frozenset[int]:
        """The territories of which any one meets the goal, if it is that kind."""
        return self.targets if self.goal.any_one else frozenset()

    def following(self, sketch: Sketch) -> Found | None:
        """What a sketch from a search with other armies comes to here."""
        is_fit = self.is_in_reach and self._can_follow(sketch)
        return self.judge.exactly(sketch) if is_fit else None

    def _groundwork(self, effort: float) -> list[Sketch]:
        """The best sketches for one new army fewer, if they are likely.

        Most of the work is done with a round number of armies, and a little with each one more. So
        what is found for one number is kept for the next, and one more army seldom looks worse.
        """
        front = self.front
        odd = front.new % _ROUND_NUMBER
        if not odd or self.goal.any_one or len(self.targets) <= _STEADY_TARGETS:
            return []
        glimpse = self.sketches(effort * _GLIMPSE)
        if not glimpse or not _HOPELESS < self.judge.sampled[glimpse[0]].credit < _AS_GOOD_AS_SURE:
            return []
        seeds: list[Sketch] = []
        for new in range(front.new - odd, front.new):
            search = GoalSearch(front.position, front.player, self.goal, new)
            seeds = search.sketches(effort * (self._step_share if seeds else 1), seeds)[:_SEEDS]
            if not seeds or search.judge.sampled[seeds[0]].win < _FAINT:
                return []
        return seeds

    @property
    def _step_share(self) -> float:
        return _FEW_TARGETS_SHARE if len(self.targets) <= _FEW_TARGETS else _STEP_SHARE

    @property
    def _is_close(self) -> bool:
        front = self.front
        is_teamwork = len(front.stacks) > 1 and not (self._is_plan or self.goal.any_one)
        return is_teamwork and len(self.targets) > 1 and len(front.enemies) <= _CLOSE_QUARTERS

    def _lists_for(self, best: Sketch) -> float:
        """How many lists the search is worth, going by the best so far."""
        win, credit, _ = self.judge.sampled[best]
        at_stake = min(credit / _FAINT, (1 - win + 0.5 / MANY) / _LIKELY, 1) ** 0.75
        if self._is_close:
            return float(_LISTS_AT_CLOSE_QUARTERS * at_stake)
        targets = sum(len(stage.targets) for stage in best.stages)
        return float(min(_LISTS_FOR_AN_ORDER * len(best.attacks) * targets, _MOST_LISTS) * at_stake)

    def _searched_front(self) -> Front:
        """The front of the goal, and of any players who could be killed on the way."""
        front, any_one = self.front, self.goal.any_one
        position, player, new = front.position, front.player, front.new
        if self._is_plan:
            return thinned(within_limits(front, "a plan", (limits.PLAN, limits.TABLE)))
        checked = within_limits(front, "a turn", TURN_LIMITS, any_one=any_one)
        if victims := within_reach(position, player, new):
            lands = [at for name in victims for at in held_by(position, name)]
            closed = position.unlisted | (front.enemies.keys() - checked.enemies.keys())
            # A trade can make a stack of a territory with one army.
            wider = front_of(position, player, {*front.targets, *lands}, max(new, 1), closed)
            checked = replace(within_limits(wider, "a turn", TURN_LIMITS, any_one=True), new=new)
        return thinned(checked)

    @property
    def is_in_reach(self) -> bool:
        reached = (at in self.front.enemies for at in self.targets)
        return self.is_open and (any(reached) if self.goal.any_one else all(reached))

    def _can_follow(self, sketch: Sketch) -> bool:
        field = self.judge.field
        is_on_field = all(to in field.exits.get(at, ()) for at, to, _ in sketch.attacks)
        return is_on_field and all(stage.victim in (None, *field.lands) for stage in sketch.stages)


TURN_LIMITS = limits.STACK, limits.STACK
"""On a stack, and on a garrison."""


@lru_cache(maxsize=64)
def _most_from_kills(position: Position, player: str, new: int) -> int:
    """A ceiling on the armies that kills could bring this turn, or 0 if none can be made."""
    fronts = (
        front_of(position, player, held_by(position, name), new, position.unlisted)
        for name in could_pay(position, player)
    )
    can_kill = any(not obstacle(front) for front in fronts)
    return most_armies(position.hands, position.game) if can_kill else 0
