"""The fortifying move that the estimate likes best."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .._board.position import Position
from .._board.territories import fortifiable, held_by
from .._board.transitions import with_armies
from .._estimate.boards import Boards
from .._estimate.valuation import Valuation

_MOST_SOURCES, _MOST_TARGETS = 6, 8
_MOST_TRANSFERS_PLANNED = 6
_WEIGHT_OF_AN_INLAND_ARMY = 3
"""An army with no enemy beside it is so many times as worth moving."""
_WEIGHT_OF_A_STANDING_ARMY = 2
"""A border is worth fortifying for the enemies beside it, and so many times for its own stack."""
_WORTHWHILE = 1.001
"""A move must multiply the board's value by this much."""


class Transfer(NamedTuple):
    """A fortifying move, by territory numbers."""

    source: int
    target: int
    armies: int


def best_transfers(
    valuation: Valuation, position: Position, board: Boards, most: int
) -> tuple[tuple[Transfer, ...], Boards]:
    """Return up to `most` fortifying moves, each the best that is left, and the board after them.

    It stops as soon as no move helps. Most games allow only one.
    """
    transfers: list[Transfer] = []
    while len(transfers) < min(most, _MOST_TRANSFERS_PLANNED):
        if transfers:
            position = with_armies(position, tuple(board.armies[:, 0].tolist()))
        transfer, board = best_transfer(valuation, position, board)
        if transfer is None:
            break
        transfers.append(transfer)
    return tuple(transfers), board


def best_transfer(
    valuation: Valuation, position: Position, board: Boards
) -> tuple[Transfer | None, Boards]:
    """Return the fortifying move with the best value, if any helps, and the board after it.

    `board` is `position` in the form that the estimate reads.
    """
    transfers = _transfers_worth_trying(position, valuation.player)
    if not transfers:
        return None, board
    boards = board.repeated(len(transfers) + 1)  # The last one is left as it is.
    sources, targets, armies = np.array(transfers).T
    boards.armies[sources, np.arange(len(transfers))] -= armies
    boards.armies[targets, np.arange(len(transfers))] += armies
    values = valuation.values_of_fortifying(boards)
    values[-1] *= _WORTHWHILE
    best = int(values.argmax())
    choices: list[Transfer | None] = [*transfers, None]
    return choices[best], boards.picked(np.array([best]))


def _transfers_worth_trying(position: Position, player: str) -> list[Transfer]:
    """Return moves of all or half of a large or idle stack, to the borders that matter most.

    There are too many legal fortifying moves for the estimate to judge them all.
    """
    armies = position.armies_at
    enemies_beside = {own: _enemies_beside(position, own) for own in held_by(position, player)}

    def worth_moving(source: int) -> int:
        spare = armies[source] - 1
        return spare if enemies_beside[source] else spare * _WEIGHT_OF_AN_INLAND_ARMY

    def worth_fortifying(target: int) -> int:
        return enemies_beside[target] + _WEIGHT_OF_A_STANDING_ARMY * armies[target]

    sources = sorted(filter(worth_moving, enemies_beside), key=worth_moving, reverse=True)
    transfers = []
    for source in sources[:_MOST_SOURCES]:
        in_reach = fortifiable(position, source)
        borders = [target for target in in_reach if enemies_beside[target]]
        targets = sorted(borders, key=worth_fortifying, reverse=True)[:_MOST_TARGETS]
        capitals = (target for target in in_reach if target in position.setup.capitals)
        targets += [capital for capital in capitals if capital not in targets]
        if not targets:
            targets = _first_step_to_a_border(position, enemies_beside, source, in_reach)
        spare = armies[source] - 1
        amounts = [spare, spare // 2] if spare > 2 and enemies_beside[source] else [spare]
        transfers += [Transfer(source, target, amount) for target in targets for amount in amounts]
    return transfers


def _enemies_beside(position: Position, territory: int) -> int:
    """Return the armies of others that border the territory, plus one for each of their lands."""
    owner = position.owner_at[territory]
    neighbours = {*position.setup.entries[territory], *position.setup.exits[territory]}
    others = (neighbour for neighbour in neighbours if position.owner_at[neighbour] != owner)
    return sum(position.armies_at[other] + 1 for other in others)


def _first_step_to_a_border(
    position: Position, enemies_beside: dict[int, int], source: int, first_steps: Sequence[int]
) -> list[int]:
    """Return the step that starts the shortest way to any border, or no step if there is none.

    It is for games in which armies may only go next door, and so take several turns to get there.
    """
    first_step_to = {step: step for step in first_steps}
    queue = list(first_steps)
    for territory in queue:
        if enemies_beside[territory]:
            return [first_step_to[territory]]
        for neighbour in position.setup.exits[territory]:
            is_own = neighbour in enemies_beside
            if is_own and neighbour not in first_step_to and neighbour != source:
                first_step_to[neighbour] = first_step_to[territory]
                queue.append(neighbour)
    return []
