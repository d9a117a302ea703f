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
    """Return the next move towards a win this turn, if the armies look enough. Otherwise None.

    It is only for a win by capitals or by a share of the map. Simple players kill as they go.
    """
    position, player = state.position, state.player
    way = way_to_win(position)
    if not way.counted or state.phase not in (PLACE, ATTACK, MOVE_IN):
        return None
    armies = {own: float(position.armies_at[own]) for own in held_by(position, player)}
    if state.phase == MOVE_IN:  # It sees whether the win is on, if everything moves in.
        most = state.move_in_range()[1]
        armies[position.setup.number(str(state.turn.source))] -= most
        armies[position.setup.number(str(state.turn.target))] += most
    lacking = way.needed - sum(territory in armies for territory in way.counted)
    if not 0 < lacking <= sum(armies.values()) - len(armies) + state.to_place:
        return None
    first_step, placed = _marches_to_win(position, armies, state.to_place, lacking)
    if first_step is None:
        return None
    names = position.setup.names
    if state.phase == MOVE_IN:
        return MoveIn(state.move_in_range()[1])
    if state.phase == PLACE:
        neediest = max(placed, key=placed.__getitem__, default=first_step[0])
        wanted = state.to_place if len(placed) < 2 else max(round(placed[neediest]), 1)
        return Place(names[neediest], min(wanted, state.to_place))
    return Attack(names[first_step[0]], names[first_step[1]])


def _marches_to_win(
    position: Position, armies: dict[int, float], new_armies: float, lacking: int
) -> tuple[tuple[int, int] | None, Counter[int]]:
    """Return the first attack of marches that would win the game, and where they need new armies.

    The player is `lacking` so many of the territories that the way to win counts, such as capitals.
    It imagines the best march to one of them after another, and changes `armies` to match. The
    attack is None if the armies run out first.
    """
    counted = set(way_to_win(position).counted)
    stack_of = {own: own for own in armies}
    placed = Counter[int]()
    first_step = None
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
            placed[stack_of[start]] += round(shortfall + 0.5)
        for territory in march:
            armies[territory] = 1
            stack_of[territory] = stack_of[start]
        armies[march[-1]] = left + shortfall
        lacking -= len(counted.intersection(taken))
        first_step = first_step or (start, taken[0])
    return first_step, placed


def _best_march(position: Position, armies: dict[int, float], counted: set[int]) -> March | None:
    """Return the march to a `counted` territory that leaves its stack the most armies, or None.

    The counted territories are those that the way to win counts, and `armies` has the player's own.
    Each of the largest stacks is tried, by its shortest way.
    """
    exits = position.setup.exits
    foreign = [land for land in range(len(exits)) if land not in armies]
    stacks = [own for own in armies if not armies.keys() >= set(exits[own])]
    marches = []
    for stack in sorted(stacks, key=armies.__getitem__, reverse=True)[:_STACKS_TRIED]:
        nearest = [land for land in exits[stack] if land in counted and land not in armies]
        if nearest:
            marches += [[stack, target] for target in nearest]
            continue
        reached_from = shortest_ways([stack], exits, foreign)
        if (target := next((land for land in reached_from if land in counted), None)) is not None:
            march = [target]
            while march[0] != stack:
                march.insert(0, reached_from[march[0]])
            marches.append(march)
    return max(
        marches, key=lambda march: armies[march[0]] - _cost_of(position, march[1:]), default=None
    )


def _cost_of(position: Position, territories: list[int]) -> float:
    """Return the armies that a march through these should have: their expected cost, and more.

    The extra allows for bad luck, so that a simple player does not throw everything at a long shot.
    """
    losses = sum(
        position.armies_at[land] * plane_of(position.setup.rules_at(land)).cost_of_a_kill
        for land in territories
    )
    return _SAFETY * losses + len(territories)
