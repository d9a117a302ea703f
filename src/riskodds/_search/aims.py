"""Aims: what an attack list may set out to take, on its way to a goal.

To take Australia, one aim is just its four territories. If green is weak and holds cards, another
aim is to kill green first, and to take Australia with the trade that this forces.
"""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from .attack_lists import Stage
from .battlefield import Battlefield
from .goal_targets import GoalTargets
from .paying_kills import LUCKY_COST_SHARE

Aim = tuple[Stage, ...]
"""Stages that have their targets, but no attacks yet."""

_MOST_AIMS_WITH_KILLS = 30
_MOST_CHAINS_TRIED = 600
_MOST_DOORS = 6
_ENDINGS_AFTER_KILLS = 3
_STAYS_HOME = 0.9
"""A little under the one army that cannot leave, so that a stack of one divides nothing by 0."""
_VARIANCE_OF_ANY_BATTLE = 4
"""It is added to a cost, so that even a cheap kill counts as somewhat uncertain."""


class _KillChain(NamedTuple):
    """The `victims` so far, the `spare_armies` after them, and the least margin along the way."""

    victims: tuple[str, ...]
    spare_armies: float
    worst_margin: float


def aims_for(battlefield: Battlefield, targets: GoalTargets) -> list[Aim]:
    """Return the aims to search: the goal itself, and the goal after each likely chain of kills.

    A kill can force a trade, so a detour to kill a weak player may pay for the rest of the turn.
    """
    in_reach = frozenset(target for target in targets.territories if target in battlefield.enemies)
    endings = _choices_of_doors(battlefield, in_reach) if targets.any_one else [in_reach]
    aims: list[Aim] = [(Stage(ending),) for ending in endings]

    endings = endings[:_ENDINGS_AFTER_KILLS]
    safest_first = sorted(_paying_chains(battlefield, GoalTargets(in_reach, targets.any_one)))[::-1]
    for _, victims in safest_first[: _MOST_AIMS_WITH_KILLS // len(endings)]:
        kills = tuple(Stage(battlefield.card_holders[victim], victim) for victim in victims)
        taken = frozenset[int]().union(*(kill.targets for kill in kills))
        aims += ((*kills, Stage(ending - taken)) for ending in endings if ending - taken)
    return aims


def _choices_of_doors(battlefield: Battlefield, targets: frozenset[int]) -> list[frozenset[int]]:
    """Return what to go for where any one target will do: each easy door, and a few together.

    To break a continent, for example, it may be best to try one door, or to try a second if the
    first fails. Each choice is then searched as an aim of its own.
    """

    def cost_for_each_army(door: int) -> float:
        """Return how hard the door is for the stack best placed for it, to rank the doors by."""
        distances = battlefield.distances_to(door)
        return min(
            distances[stack] / (armies - _STAYS_HOME + battlefield.new_armies)
            for stack, armies in battlefield.stacks.items()
        )

    all_doors = [
        target for target in targets if not targets.issuperset(battlefield.entries[target])
    ]
    doors = sorted(all_doors, key=cost_for_each_army)[:_MOST_DOORS]
    alone = [[door] for door in doors]
    together = [*combinations(doors[:3], 2), doors[:3], doors[:4]]
    return list(dict.fromkeys(frozenset(choice) for choice in [*alone, *together]))


def _paying_chains(
    battlefield: Battlefield, targets: GoalTargets
) -> Iterator[tuple[float, tuple[str, ...]]]:
    """Yield each chain of kills whose trades may repay its detour from the goal's `targets`.

    A kill can force a trade, so these are the detours worth searching on the way to a goal. Each is
    a pair: the worst margin along the way, by which the caller ranks them, and the victims in the
    order in which they are killed.
    """
    lands = battlefield.card_holders
    kill_costs = {victim: _cost_of(battlefield, land) for victim, land in lands.items()}
    detours = {
        victim: _cost_of(battlefield, land - targets.territories) for victim, land in lands.items()
    }
    goal_cost = 0.0 if targets.any_one else _cost_of(battlefield, targets.territories)
    for chain in _affordable_chains(battlefield, kill_costs):
        victims = chain.victims
        trades = [
            battlefield.reward_for(victims[:kills]).armies for kills in range(1, len(victims) + 1)
        ]
        detour = sum(detours[victim] for victim in victims)
        if trades[-1] and sum(trades) > LUCKY_COST_SHARE * detour:
            taken_on_the_way = sum(kill_costs[victim] - detours[victim] for victim in victims)
            still_to_pay = max(goal_cost - taken_on_the_way, 0)
            last_margin = _margin(chain.spare_armies + trades[-1], still_to_pay)
            yield min(chain.worst_margin, last_margin), victims


def _affordable_chains(
    battlefield: Battlefield, kill_costs: dict[str, float]
) -> Iterator[_KillChain]:
    """Yield each chain of kills, one after another, that good luck could pay for, shortest first.

    From these, the search picks the kills that are worth making on the way to a goal. Each kill's
    trade helps to pay for the next, so the order of the victims matters. The spare armies of a
    chain are counted before its last trade, and may be below 0.
    """
    to_extend = [_KillChain((), battlefield.spare_armies, worst_margin=float("inf"))]
    for victims, spare_armies, worst_margin in to_extend:
        if len(to_extend) >= _MOST_CHAINS_TRIED:
            return
        for victim, cost in kill_costs.items():
            if victim in victims or LUCKY_COST_SHARE * cost > spare_armies + 1:
                continue
            margin = min(worst_margin, _margin(spare_armies, cost))
            chain = _KillChain((*victims, victim), spare_armies - cost, margin)
            yield chain
            trade = battlefield.reward_for(chain.victims).armies
            to_extend.append(chain._replace(spare_armies=max(chain.spare_armies, 0) + trade))


def _cost_of(battlefield: Battlefield, territories: frozenset[int]) -> float:
    return sum(battlefield.expected_costs[territory] for territory in territories)


def _margin(spare_armies: float, cost: float) -> float:
    """Return about how many standard deviations the armies are above the cost."""
    return float((spare_armies - cost) / (cost + _VARIANCE_OF_ANY_BATTLE) ** 0.5)
