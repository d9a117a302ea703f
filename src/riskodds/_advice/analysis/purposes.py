"""What a candidate gains if it works. Two turns really differ only if their purposes do."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..._board.position import Position
from ..._board.territories import continents_of, held_by, opponents_of
from ..._board.winning import winner_of
from .candidate import Candidate

_MOST_ALTERNATIVES = 3
_FAINT_CHANCE, _FAINT_CHANCE_OF_WINNING = 0.05, 0.01
"""A turn that is less likely to work is not worth offering."""


class Purpose(NamedTuple):
    """What a turn is sure to have done if it meets its goal. `broken` are others' continents."""

    attacks: bool = False
    wins: bool = False
    victims: tuple[str, ...] = ()
    continents: tuple[str, ...] = ()
    broken: tuple[str, ...] = ()
    capitals: tuple[str, ...] = ()


def purpose_of(candidate: Candidate) -> Purpose:
    """Return what the candidate is sure to gain if it meets its goal: kills, bonuses and capitals.

    Two turns are real alternatives only if this differs. Conquests beyond the goal do not count.
    """
    goal, state = candidate.goal, candidate.opening.state
    position, player = state.position, state.player
    if not candidate.plan.orders:
        return Purpose()
    end = candidate.typical_end
    is_all_for_the_goal = candidate.orders_for_goal == len(candidate.plan.orders)
    wins_on_the_way = is_all_for_the_goal and end is not None and winner_of(end)
    if goal.wins_by or wins_on_the_way:
        return Purpose(attacks=True, wins=True)
    if goal.any_one:
        return Purpose(attacks=True, broken=(goal.broken,) if goal.broken else ())
    taken = set(goal.targets(position, player))
    for kill in candidate.plan.kills:
        # The orders stop at a kill that fails, so a goal that ends beyond it is sure to include it.
        if not taken.issubset(candidate.plan.before(kill.next_order).conquests):
            taken.update(held_by(position, kill.victim))
    return purpose_of_taking(taken, position, player)


def purpose_of_taking(taken: set[int], position: Position, player: str) -> Purpose:
    """Return the kills, bonuses and capitals that `player` gains by taking these territories."""
    setup = position.setup
    held_after = taken.union(held_by(position, player))
    opponents = opponents_of(position, player)
    victims = tuple(name for name in opponents if taken.issuperset(held_by(position, name)))
    entered = [name for name, members in setup.continents.items() if not taken.isdisjoint(members)]
    survivors_bonuses = [
        continent
        for name in opponents
        if name not in victims
        for continent in continents_of(position, name)
    ]
    return Purpose(
        attacks=bool(taken),
        victims=victims,
        continents=tuple(name for name in entered if held_after.issuperset(setup.continents[name])),
        broken=tuple(name for name in entered if name in survivors_bonuses),
        capitals=tuple(setup.names[capital] for capital in setup.capitals if capital in taken),
    )


def usual_purpose_of(candidate: Candidate) -> Purpose:
    """Return the most that all the orders gain in at least half of the turns that meet the goal.

    It is what an answer may call typical. One typical board will not do, since it may hold two
    continents that are seldom both taken.
    """
    if candidate.if_won is None:
        return Purpose()
    state, valuation = candidate.opening.state, candidate.valuation
    is_own = candidate.if_won.samples.owners == valuation.seat
    is_taken = is_own & (valuation.estimator.board.owners != valuation.seat)
    counts = Counter[Purpose]()
    for sample in is_taken.T:
        taken = set(np.flatnonzero(sample).tolist())
        counts[purpose_of_taking(taken, state.position, state.player)] += 1

    def is_usual(purpose: Purpose) -> bool:
        times = sum(count for other, count in counts.items() if _parts(purpose) <= _parts(other))
        return times >= counts.total() / 2

    return max(filter(is_usual, counts), key=lambda usual: len(_parts(usual)), default=Purpose())


def _parts(purpose: Purpose) -> set[tuple[str, str]]:
    """Return each kill, bonus and capital of a purpose, so that two purposes can be compared."""
    kinds = ("victims", "continents", "broken", "capitals")
    return {(kind, name) for kind in kinds for name in getattr(purpose, kind)}


def alternatives_to(advised: Candidate, candidates: Sequence[Candidate]) -> list[Candidate]:
    """Return the best candidate for each of a few other purposes. Any chance to win comes first.

    These are shown under the advised turn, so that a player sees real choices, and not the same
    idea by another route.
    """
    best_by_purpose: dict[Purpose, Candidate] = {purpose_of(advised): advised}
    for candidate in sorted(candidates, key=_rank, reverse=True):
        least = _FAINT_CHANCE_OF_WINNING if candidate.goal.wins_by else _FAINT_CHANCE
        if candidate.win >= least:
            best_by_purpose.setdefault(purpose_of(candidate), candidate)
    return list(best_by_purpose.values())[1 : 1 + _MOST_ALTERNATIVES]


def _rank(candidate: Candidate) -> tuple[float, float]:
    """Return a key that puts the likeliest win first, and then goes by the estimate."""
    return candidate.win if candidate.goal.wins_by else 0, candidate.estimate
