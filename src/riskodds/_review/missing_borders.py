"""Whether a better turn stays better, if the map was guessed from a log and so lacks borders.

Such a map is sure only of the borders that were attacked across, so it makes land look safe that
was not. Orders that keep to those borders can be played on any map with more. So both turns are
judged again on some maps that the real one might be.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from random import Random

from .._advice.analysis.candidate import Candidate
from .._board.map import Map
from .._board.position import Position
from .._estimate.estimator import Estimator
from .._game.history import PastTurn

_MAPS_TRIED = 12
_USUAL_NEIGHBOURS, _LEAST_GROWTH = 4.2, 1.3
"""A likely map has so many neighbours to a territory, and so many times the known borders."""
_WEIGHT_OF_A_FAR_BORDER = 0.03
"""Most missing borders join territories with a neighbour in common. A few are sea lanes."""


def keeps_to_sure_borders(turn: PastTurn, better: Candidate) -> bool:
    """Return whether the game saw a battle on every border that `better` attacks across.

    A guessed map also has a few borders that only join its pieces, and those may not exist.
    """
    crossed = {frozenset((order.source, order.target)) for order in better.plan.orders}
    return crossed <= turn.borders_fought_over


def most_lead_lost(turn: PastTurn, better: Candidate) -> float:
    """Return the most of its lead over the played turn that `better` loses, on any likely map."""
    guessed = turn.start.position.map
    lead = _lead_on(guessed, turn, better)
    return max(0, *(lead - _lead_on(board, turn, better) for board in _likely_maps(guessed)))


def _lead_on(board: Map, turn: PastTurn, better: Candidate) -> float:
    """Return by how much the better turn's typical endings beat the played turn's, on this map."""

    def estimate_at(end: Position) -> float:
        on_this_map = replace(end, setup=replace(end.setup, map=board))
        return Estimator(on_this_map, turn.start.order, last=turn.player).shares()[turn.player]

    won, lost = better.if_won or better.if_lost, better.if_lost or better.if_won
    assert won is not None
    assert lost is not None
    if_won, if_lost = (estimate_at(better.position_after(ending)) for ending in (won, lost))
    return better.win * if_won + (1 - better.win) * if_lost - estimate_at(turn.end.position)


def _likely_maps(guessed: Map) -> list[Map]:
    """Return maps that the real one might be. The continents are guesses too, so some pay none."""
    maps = [_with_more_borders(guessed, Random(number)) for number in range(_MAPS_TRIED)]
    unpaid = tuple(replace(continent, bonus=0) for continent in guessed.continents)
    return [*maps, *(Map(board.territories, unpaid) for board in maps[:2])]


def _with_more_borders(guessed: Map, rng: Random) -> Map:
    """Return the map with borders added at random, until it has as many as real maps do."""
    neighbours = {territory.name: list(territory.borders) for territory in guessed.territories}
    known = sum(map(len, neighbours.values())) / 2
    wanted = max(_USUAL_NEIGHBOURS * len(neighbours) / 2, _LEAST_GROWTH * known)
    weights = dict(_weights_of_missing_borders(neighbours))
    if not weights:
        return guessed
    added = rng.choices(list(weights), list(weights.values()), k=round(wanted - known))
    for first, second in dict.fromkeys(added):
        neighbours[first].append(second)
        neighbours[second].append(first)
    territories = (replace(old, borders=tuple(neighbours[old.name])) for old in guessed.territories)
    return Map(tuple(territories), guessed.continents)


def _weights_of_missing_borders(
    neighbours: dict[str, list[str]],
) -> Iterator[tuple[tuple[str, str], float]]:
    """Yield each pair of territories with no known border, and how likely it is to have one."""
    for first, second in combinations(neighbours, 2):
        if second not in neighbours[first]:
            in_common = set(neighbours[first]).intersection(neighbours[second])
            yield (first, second), len(in_common) + _WEIGHT_OF_A_FAR_BORDER
