"""How a player with no search goes for a win that it can see, by counting armies."""

from collections import Counter

from .._board.position import Position
from .._board.territories import held_by
from .._board.winning import way_to_win
from .._combat.engine import plane_of
from .._game.moves import Attack, Move, MoveIn, Place
from .._game.phases import ATTACK, MOVE_IN, PLACE
from .._game.state import State
from .._search.walking import shortest_ways

March = list[int]
"""A stack's territory, and then those that it takes."""

_STACKS_TRIED = 5
_SAFETY = 1.1
"""A march is made only with this many times the armies that it is expected to use up."""


def winning_move(state: State) -> Move | None:
    """Return the next move towards winning the game this turn, or None if the armies look too few.

    The bots with no search (`greedy`, `turtle` and `raider`) ask this before anything else, so that
    they do not overlook a win by capitals or by a share of the map. It counts armies along marches
    to the territories that they lack. In a game for the whole world it is always None.
    """
    position = state.position
    way = way_to_win(position)
    if not way.counted or state.phase not in (PLACE, ATTACK, MOVE_IN):
        return None
    armies = _armies_after_moving_in(state)
    lacking = way.needed - sum(territory in armies for territory in way.counted)
    spare_armies = sum(armies.values()) - len(armies) + state.to_place
    if not 0 < lacking <= spare_armies:  # Each conquest takes at least one army to hold.
        return None
    first_attack, placed = _marches_to_win(position, armies, state.to_place, lacking)
    if first_attack is None:
        return None
    source, target = first_attack
    names = position.setup.names
    if state.phase == MOVE_IN:
        _fewest, most = state.move_in_range()
        return MoveIn(most)
    if state.phase == PLACE:
        neediest = max(placed, key=lambda stack: placed[stack], default=source)
        wanted = state.to_place if len(placed) < 2 else max(round(placed[neediest]), 1)
        return Place(names[neediest], min(wanted, state.to_place))
    return Attack(names[source], names[target])


def _armies_after_moving_in(state: State) -> dict[int, float]:
    """Return the armies on each of the player's territories, after any move in that is due.

    If a conquest is waiting for its armies, all that may move in are counted there. A bot with no
    search starts from these stacks when it counts whether it can win the game this turn.
    """
    position = state.position
    armies = {own: float(position.armies_at[own]) for own in held_by(position, state.player)}
    if state.phase == MOVE_IN:
        _fewest, most = state.move_in_range()
        armies[position.setup.number(str(state.turn.source))] -= most
        armies[position.setup.number(str(state.turn.target))] += most
    return armies


def _marches_to_win(
    position: Position, armies: dict[int, float], new_armies: float, lacking: int
) -> tuple[tuple[int, int] | None, Counter[int]]:
    """Return the first attack of marches that would win the game, and where they need new armies.

    The player is `lacking` so many of the territories that the way to win counts, such as capitals.
    It imagines the best march to one of them after another, and changes `armies` to match. The
    attack is None if the armies run out first.

    A bot with no search uses this to decide whether to go for the win now, and where to place.
    """
    counted = set(way_to_win(position).counted)
    # Each territory maps to where its armies started, which is where any new ones must be placed.
    origin_of = {own: own for own in armies}
    placed = Counter[int]()
    first_attack = None
    while lacking > 0:
        march = _best_march(position, armies, counted)
        if march is None:
            return None, placed
        start, *taken = march
        left = armies[start] - _cost_of(position, taken)
        shortfall = max(1 - left, 0)
        if shortfall > new_armies:
            return None, placed
        if shortfall:
            new_armies -= shortfall
            placed[origin_of[start]] += round(shortfall + 0.5)
        for territory in march:
            armies[territory] = 1
            origin_of[territory] = origin_of[start]
        armies[march[-1]] = left + shortfall
        lacking -= len(counted.intersection(taken))
        first_attack = first_attack or (start, taken[0])
    return first_attack, placed


def _best_march(position: Position, armies: dict[int, float], counted: set[int]) -> March | None:
    """Return the march to a `counted` territory that leaves its stack the most armies, or None.

    The counted territories are those that the way to win counts, and `armies` has the player's own.
    Each of the largest stacks is tried, by its shortest way.

    A bot with no search strings such marches together, to see whether it can win this turn.
    """
    exits = position.setup.exits
    foreign = {land for land in range(len(exits)) if land not in armies}
    stacks = [own for own in armies if not foreign.isdisjoint(exits[own])]
    stacks.sort(key=lambda stack: armies[stack], reverse=True)
    marches = []
    for stack in stacks[:_STACKS_TRIED]:
        marches += _shortest_marches(position, stack, foreign, counted)
    return max(
        marches, key=lambda march: armies[march[0]] - _cost_of(position, march[1:]), default=None
    )


def _shortest_marches(
    position: Position, stack: int, foreign: set[int], counted: set[int]
) -> list[March]:
    """Return the shortest marches from `stack`, over `foreign` land, to a `counted` territory.

    The counted territories are those that count towards a win, such as capitals. There is a march
    to each one next to the stack, or else a march to the nearest, if any can be reached. A bot with
    no search chooses among these when it tries to win the game this turn.
    """
    exits = position.setup.exits
    neighbours = [land for land in exits[stack] if land in counted and land in foreign]
    if neighbours:
        return [[stack, target] for target in neighbours]
    reached_from = shortest_ways([stack], exits, foreign)  # The nearest land comes first.
    nearest = next((land for land in reached_from if land in counted), None)
    if nearest is None:
        return []
    march = [nearest]
    while march[0] != stack:
        march.insert(0, reached_from[march[0]])
    return [march]


def _cost_of(position: Position, territories: list[int]) -> float:
    """Return the armies that a march through these should have: their expected cost, and more.

    The extra allows for bad luck, so that a simple player does not throw everything at a long shot.
    """
    losses = sum(
        position.armies_at[land] * plane_of(position.setup.rules_at(land)).cost_of_a_kill
        for land in territories
    )
    return _SAFETY * losses + len(territories)
