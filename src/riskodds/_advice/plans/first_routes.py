"""The routes that a proof starts from, which come from the search for a turn.

That search may send two stacks against one territory, and a plan may not. So every attack list is
cut down to one attack on each territory before it is scored.
"""

from collections.abc import Hashable
from dataclasses import replace

from ..._search.attack_lists import SOFTEN, Attack, AttackList, Stage, without_idle_attacks
from ..._search.battlefield import Battlefield
from ..._search.evolution import Evolution
from ..._search.goal_judge import GoalChanceJudge
from ..._search.goal_search import SLACK, lists_worth_trying
from ..._search.goal_targets import GoalTargets
from ..._search.list_mutator import AttackListMutator

_FIRST_LISTS, _ROUTES_KEPT = 32, 12


def first_routes(battlefield: Battlefield, effort: float) -> list[list[Attack]]:
    """Return good ways to take the battlefield's targets, with one attack on each territory.

    `risk plan` hands the best of them to its proof, which is quicker the better its start is. A
    route counts on no trade after a kill, so the search is run with the cards taken away.
    """
    with_no_cards = replace(battlefield, position=replace(battlefield.position, hands=()))
    judge = GoalChanceJudge(with_no_cards, GoalTargets(frozenset(battlefield.targets)))
    evolution = Evolution(_RouteMutator(with_no_cards), judge.scores, slack=SLACK)
    evolution.run(_FIRST_LISTS, lambda best: effort * lists_worth_trying(best, judge.sampled[best]))
    return [route.attacks for route in evolution.ranked()[:_ROUTES_KEPT]]


class _RouteMutator:
    """Makes and varies attack lists as the search does, and keeps only each first attack."""

    def __init__(self, battlefield: Battlefield) -> None:
        self._manner = battlefield.manners[0]
        self._mutator = AttackListMutator(battlefield, [(Stage(frozenset(battlefield.targets)),)])

    def fresh(self, number: int) -> AttackList:
        return self._cut_down(self._mutator.fresh(number))

    def varied(self, route: AttackList, mate: AttackList) -> AttackList:
        return self._cut_down(self._mutator.varied(route, mate))

    def outline(self, route: AttackList) -> Hashable:
        return self._mutator.outline(route)

    def _cut_down(self, attack_list: AttackList) -> AttackList:
        """Return the list with only the first attack that could take each territory.

        A route may attack each territory only once, so the search's helpers must go.
        """
        (stage,) = attack_list.stages
        firsts: dict[int, Attack] = {}
        for source, target, manner in stage.attacks:
            if manner is not SOFTEN:
                firsts.setdefault(target, Attack(source, target, self._manner))
        route = stage._replace(attacks=tuple(firsts.values()))
        return attack_list._replace(stages=without_idle_attacks([route]))
