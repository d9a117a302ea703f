"""The search for the layout that best meets one threat.

A full search of the threats is too slow for every layout. So layouts are *rated* against the
attacks known so far, and only the best is *searched*. Whatever that finds joins the known attacks,
until no layout is rated better than one that has been searched.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..._board.goals import Goal
from ..._board.position import Position
from ..._board.transitions import with_armies
from ..._core.progress import report
from ..._dice.roll import Floats
from ..._estimate.estimator import why_no_estimate
from ..._search.evolution import Evolution
from ..._search.layouts import Layout, Layouts
from ..openings import TurnOpening
from .known_attacks import SHORT_ATTACK, KnownAttacks
from .threat_search import Danger, ThreatSearch

SLIGHT = 0.001
"""A threat below this need not be made smaller."""

_LAYOUTS_TRIED, _FINALISTS = 500, 8
"""In each round, at an effort of 1; and how many of those are then rated exactly."""
_FEW_LAYOUTS = 600
"""With no more layouts than this, and only short attacks, all the layouts are rated exactly."""
_ROUNDS, _ROUNDS_IF_FEW, _ROUNDS_IF_LONG = 4, 12, 3
_MOST_LONG_ORDERS = 250
"""Known attacks with so many orders in all are slow to try, so no further round is begun."""
_LAYOUTS_TRIED_IF_LONG, _WORK_SHARE_IF_LONG = 200, 0.04
"""Long attacks are searched for briefly in each round. The guard that is chosen gets the rest."""
_CLEARLY_LOWER_SHARE = 0.995
"""A layout is searched if it is rated at less than this share of the best so far."""
_LEEWAY_IF_FEW = 0.03
"""Where every layout is rated, those this near the best, in proportion, are searched too."""
_CHANCE_DECIMALS = 10
"""Chances that differ only by rounding must tie, so that the smaller move wins."""


class _Rating(NamedTuple):
    """The least of these is the best: the lowest threat, and then the fewest armies moved."""

    threat: float
    moved: int


class GuardSearch:
    """The search from one `opening`, against the opponents' `goal`."""

    def __init__(self, opening: TurnOpening, goal: Goal, effort: float) -> None:
        """Get ready to find the placing and fortifying move that best hinder the opponents' `goal`.

        The `opening` gives the new armies to place. No attack is known yet: those are learnt as
        layouts are searched.
        """
        self._opening = opening
        self._goal = goal
        self._effort = effort
        self._position = opening.reinforcements.position
        self._player = opening.state.player
        self._layouts = Layouts(self._position, self._player, opening.reinforcements.armies)
        self._known = KnownAttacks(self._layouts.own, self._layouts.largest_possible_stack)
        self._threat_searches: dict[tuple[Position, float], ThreatSearch] = {}
        self._dangers: list[Danger] = []

    def best(self) -> Layout:
        """Return the safest layout found, or one as safe that the estimate likes better.

        This is the placing and fortifying move that a guard advises. Where several are as safe, the
        player may as well have the one that is best for the whole game.
        """
        searched = self._searched_layouts()
        safest = min(searched, key=searched.__getitem__)
        safe_enough = max(searched[safest].threat, SLIGHT)
        for layout in self._layouts_that_the_estimate_likes(safest):
            if self._layouts.fits(layout) and self.is_threat_within(layout, safe_enough):
                return layout
        return safest

    def is_threat_within(self, layout: Layout, most: float) -> bool:
        """Return whether the threat to the layout is no more than `most`.

        A guard uses it to see whether a layout that is better in some other way is still safe
        enough.
        """
        # A rating and a brief search are both floors on the threat, and often save a full search.
        if self._rated(layout).threat > most:
            return False
        if self._are_attacks_long and self._searched(layout, _WORK_SHARE_IF_LONG).threat > most:
            return False
        return self._searched(layout).threat <= most

    @property
    def _are_attacks_long(self) -> bool:
        return self._known.longest() > SHORT_ATTACK

    def threats_after(self, layout: Layout, work_share: float = 1) -> ThreatSearch:
        position = with_armies(self._position, self._layouts.armies_after(layout))
        return self.threats_in(position, work_share)

    def threats_in(self, position: Position, work_share: float = 1) -> ThreatSearch:
        """Return the threats in a position, and learn the attacks that they make on the goal.

        Other layouts can then be rated quickly against those attacks, with no search of their own.
        Each position is searched only once, with this share of the effort. A brief search starts
        from the attacks found so far. A full one must not, or it would differ from `risk threats`.
        """
        if (position, work_share) not in self._threat_searches:
            search = ThreatSearch(
                position,
                self._player,
                self._effort * work_share,
                is_brief=work_share < 1,
                earlier=tuple(self._dangers),
            )
            dangers = [search.danger(name, self._goal) for name in search.opponents]
            self._known.learn(dangers)
            self._dangers += dangers
            self._threat_searches[position, work_share] = search
        return self._threat_searches[position, work_share]

    def _searched_layouts(self) -> dict[Layout, _Rating]:
        """Return a few good layouts, each with the threat that a search finds against it.

        In each round, layouts are rated quickly against the opponents' known attacks, and only the
        best is searched. That search may find new attacks, which make the next round's ratings
        truer.
        """
        are_long = self._are_attacks_long
        are_few = self._layouts.count() <= _FEW_LAYOUTS and not are_long
        rounds = _ROUNDS_IF_FEW if are_few else _ROUNDS
        searched: dict[Layout, _Rating] = {}
        for number in range(_ROUNDS_IF_LONG if are_long else rounds):
            if searched and are_long and self._known.orders_in_all() > _MOST_LONG_ORDERS:
                break
            report(f"Guard {number + 1}")
            rivals = self._layouts.every() if are_few else self._promising_layouts(list(searched))
            ratings = {rival: self._rated(rival) for rival in rivals if rival not in searched}
            if not ratings:
                break
            layout = min(ratings, key=ratings.__getitem__)
            if searched and not _may_beat(ratings[layout], min(searched.values()), are_few):
                break
            searched[layout] = self._searched(layout, _WORK_SHARE_IF_LONG if are_long else 1)
        return searched

    def _promising_layouts(self, seeds: list[Layout]) -> list[Layout]:
        """Return the layouts that do best against the known attacks, and the best with no move.

        Where a guard has too many layouts to rate them all, this picks a few by a quick search on
        samples of the dice. It starts from the `seeds`, and brings armies only to where attacks
        come.
        """
        self._layouts.useful = self._known.own_attacked() or self._layouts.own[:1]

        def safety(layouts: Sequence[Layout], samples: int) -> Floats:
            return self._known.safety(list(map(self._layouts.armies_after, layouts)), samples)

        layouts_tried = _LAYOUTS_TRIED_IF_LONG if self._are_attacks_long else _LAYOUTS_TRIED
        evolution = Evolution(self._layouts, safety)
        evolution.run(
            first_ideas=2 * len(self._layouts.useful),
            budget=lambda _best: layouts_tried * self._effort,
            seeds=seeds,
        )
        best = evolution.ranked()[:_FINALISTS]
        return [*best, Layout(best[0].placed)]

    def _layouts_that_the_estimate_likes(self, safest: Layout) -> Iterator[Layout]:
        """Yield what the estimate would do with all the armies, or with a move that is to spare.

        Many layouts may be equally safe, and of those a guard should give the best for the whole
        game.
        """
        if why_no_estimate(self._position):
            return
        search = self._opening.no_attack_search(self._opening.valuation())
        yield search.best(self._effort)
        if not safest.move:
            yield search.fortified(safest.placed)

    def _rated(self, layout: Layout) -> _Rating:
        """Return the layout's threat from the known attacks alone, which is quick to find."""
        threat = self._known.worst_chance(self._layouts.armies_after(layout))
        return _Rating(round(threat, _CHANCE_DECIMALS), layout.moved)

    def _searched(self, layout: Layout, work_share: float = 1) -> _Rating:
        """Return the layout's threat after a search for attacks on it, which is slow."""
        threat = self.threats_after(layout, work_share).worst_chance(self._goal)
        return _Rating(round(threat, _CHANCE_DECIMALS), layout.moved)


def _may_beat(candidate: _Rating, best: _Rating, are_few: bool) -> bool:
    """Return whether a layout's rating is good enough, beside the best so far, to be searched.

    A rating is the threat from the attacks known so far. It is quick, and a full search is slow, so
    a guard stops looking once this is False. If the layouts `are_few`, it can afford to search one
    that is rated a little worse. Otherwise the layout must be rated clearly better.
    """
    if candidate.threat == best.threat:  # A tie is worth a search only to be rid of a move.
        return best.moved > 0 and candidate.moved == 0
    if are_few:
        return candidate.threat < best.threat + _LEEWAY_IF_FEW * min(best.threat, 1 - best.threat)
    return candidate.threat < best.threat * _CLEARLY_LOWER_SHARE
