"""Spelling a plan out: where the new armies go, how many move in, and how likely each step is."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..._dice.roll import Floats, Ints
from .proof_board import Forest, ProofBoard, Tree, walk


class Odds(NamedTuple):
    """Success and failure by number of armies. Each keeps its digits when the other is near 1."""

    win: Floats
    loss: Floats


class Moves(NamedTuple):
    """A plan's chance, the new armies `placed` on each stack, and each attack's `move_in`."""

    forest: Forest
    win: float
    placed: dict[int, int]
    move_in: dict[Tree, Ints]


class Leg(NamedTuple):
    """An attack. `moves[n]` go in when `n` attackers are left, which has the chance `left[n]`.

    `left[0]` is the chance that this attack or one on the way here fails.
    """

    source: int
    target: int
    moves: Ints
    left: Floats


def best_moves(board: ProofBoard, forest: Forest) -> Moves:
    """The placing and the moves in that give the plan its best chance."""
    done = Odds(np.ones(board.size), np.zeros(board.size))
    odds: dict[Tree | None, Odds] = {None: done}
    moves: dict[Tree, Ints] = {}
    for tree in reversed(list(walk(forest.values()))):
        moves[tree], odds[tree] = _attack(board, tree, odds[tree.onward], odds[tree.then])

    new = np.arange(board.reinforce + 1)
    total, shares = None, {}
    for stack, tree in forest.items():
        own = Odds(*(board.reinforced(stack, side) for side in odds[tree]))
        shares[stack], total = _shared(own, total, 0 * new, new) if total else (new, own)
    assert total
    placed, spare = {}, board.reinforce
    for stack in reversed(forest):
        placed[stack] = int(shares[stack][spare])
        spare -= placed[stack]
    return Moves(forest, float(total.win[-1]), placed, moves)


def legs(board: ProofBoard, moves: Moves) -> list[Leg]:
    """The attacks in order."""
    return [
        leg
        for stack, tree in moves.forest.items()
        for leg in _carried_out(
            board, stack, board.stacks[stack] + moves.placed[stack], tree, moves.move_in
        )
    ]


def _attack(board: ProofBoard, tree: Tree, onward: Odds, then: Odds) -> tuple[Ints, Odds]:
    fewest, most = board.planes[tree.target].move_in(np.arange(board.size))
    fewest[:2] = most[:2] = 0  # With so few left, it is no conquest.
    if tree.then is None:
        fewest = most
    elif tree.onward is None:
        most = fewest
    moves, after = _shared(onward, then, fewest, most)
    after.win[0], after.loss[0] = 0, 1
    battle = board.battle(tree.target)
    return moves, Odds(battle @ after.win, battle @ after.loss)


def _shared(one: Odds, other: Odds, fewest: Ints, most: Ints) -> tuple[Ints, Odds]:
    """For each number of armies, how many to give to `one` so that both succeed, and the odds."""
    armies = np.arange(len(one.win))
    choices = fewest[:, None] + np.arange((most - fewest).max() + 1)
    allowed = choices <= most[:, None]
    choices = np.minimum(choices, most[:, None])
    rest = armies[:, None] - choices
    win = one.win[choices] * other.win[rest]
    loss = one.loss[choices] + one.win[choices] * other.loss[rest]
    likely = (win * allowed).max(axis=1, keepdims=True) > 0.5
    merit = np.where(allowed, np.where(likely, -loss, win), -np.inf)
    # Of equally good numbers, the middle one leaves a margin on both sides.
    ties = (merit == merit.max(axis=1, keepdims=True)).cumsum(axis=1)
    best = armies, (2 * ties >= ties[:, -1:]).argmax(axis=1)
    return choices[best], Odds(win[best], loss[best])


def _carried_out(
    board: ProofBoard, stack: int, armies: int, root: Tree, moves: dict[Tree, Ints]
) -> Iterator[Leg]:
    size = board.size
    arrivals: dict[Tree | None, tuple[int, int, Floats]] = {
        root: (stack, armies, np.eye(size)[armies])
    }
    for tree in walk([root]):
        source, most, stacks = arrivals[tree]
        left, moved = stacks @ board.battle(tree.target), moves[tree]
        stayed = np.arange(size) - moved
        for following, place, counts in (
            (tree.onward, tree.target, moved),
            (tree.then, source, stayed),
        ):
            arrivals[following] = (
                place,
                int(counts[: most + 1].max()),
                np.bincount(counts, left, size).astype(np.float64),
            )
        yield Leg(source, tree.target, moved[: most + 1], left[: most + 1])
