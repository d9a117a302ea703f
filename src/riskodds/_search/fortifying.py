"""The fortifying move that the estimate likes best."""

import numpy as np

from .._board.position import fortifiable
from .._estimate.boards import Boards
from .outlook import Outlook

Transfer = tuple[int, int, int]
"""A source, a target and the armies that go."""

_SOURCES, _TARGETS = 6, 8
_WORTHWHILE = 1.001
"""A move must multiply the player's prospect by this much."""


def fortified(outlook: Outlook, board: Boards) -> tuple[Transfer | None, Boards]:
    """The move for one board, if any helps, and the board after it."""
    moves = _moves(outlook, board)
    if not moves:
        return None, board
    boards = board.some(np.zeros(len(moves) + 1, int))
    sources, targets, armies = np.array(moves).T
    boards.armies[sources, np.arange(len(moves))] -= armies
    boards.armies[targets, np.arange(len(moves))] += armies
    prospects = outlook.estimator.prospects(boards)[:, outlook.seat]
    prospects[-1] *= _WORTHWHILE
    best = int(prospects.argmax())
    return [*moves, None][best], boards.some(np.array([best]))


def _moves(outlook: Outlook, board: Boards) -> list[Transfer]:
    """All or half of a large or idle stack, to where enemies are or may be reached."""
    position, player = outlook.position_of(board), outlook.field.front.player
    armies, owners, setting = position.armies_at, position.owner_at, position.setting
    own = [at for at, owner in enumerate(owners) if owner == player]
    facing = {
        at: sum(
            armies[to] + 1
            for to in {*setting.entries[at], *setting.exits[at]}
            if owners[to] != player
        )
        for at in own
    }
    sources = [at for at in own if armies[at] > 1]
    sources.sort(key=lambda at: (armies[at] - 1) * (1 if facing[at] else 3), reverse=True)
    moves = []
    for source in sources[:_SOURCES]:
        reached = fortifiable(position, source)
        borders = sorted(filter(facing.get, reached), key=lambda at: -facing[at] - 2 * armies[at])
        spare = armies[source] - 1
        amounts = [spare, spare // 2] if spare > 2 and facing[source] else [spare]
        targets = borders[:_TARGETS] or _towards_a_border(setting.exits, facing, source, reached)
        moves += [(source, target, amount) for target in targets for amount in amounts]
    return moves


def _towards_a_border(
    exits: tuple[tuple[int, ...], ...], facing: dict[int, int], source: int, reached: list[int]
) -> list[int]:
    """The first step of the shortest way there, where armies may only go next door."""
    firsts = {at: at for at in reached}
    pending = list(reached)
    for here in pending:
        if facing[here]:
            return [firsts[here]]
        for there in exits[here]:
            if there in facing and there not in firsts and there != source:
                firsts[there] = firsts[here]
                pending.append(there)
    return []
