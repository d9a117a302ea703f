"""Spelling a plan out: where the new armies go, how many move in, and how likely each step is."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..._dice.roll import Floats, Ints
from .proof_board import Forest, ProofBoard, Tree, walk

_LIKELY = 0.5
"""Above this chance of success, choices are compared by their chance of failure instead."""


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

    @property
    def can_fail(self) -> bool:
        return bool(self.left[0] > 0)


class _Arrival(NamedTuple):
    """A stack about to attack from `source`: the `most` it can be, and each size's chance."""

    source: int
    most: int
    chances: Floats


def best_moves(proof_board: ProofBoard, forest: Forest) -> Moves:
    """Return the placing and the moves in that give the plan its best chance.

    The `forest` says only which attacks a route makes, and a player also needs the numbers. They
    are chosen from the last attack to the first, since each move in depends on what is left to do.
    """
    nothing_to_do = Odds(win=np.ones(proof_board.size), loss=np.zeros(proof_board.size))
    odds: dict[Tree | None, Odds] = {None: nothing_to_do}
    move_in: dict[Tree, Ints] = {}
    for tree in reversed(list(walk(forest.values()))):
        move_in[tree], odds[tree] = _best_move_in(
            proof_board, tree, odds[tree.onward], odds[tree.then]
        )
    placed, win = _best_placing(proof_board, {stack: odds[tree] for stack, tree in forest.items()})
    return Moves(forest, win, placed, move_in)


def legs(proof_board: ProofBoard, moves: Moves) -> list[Leg]:
    """Return the plan's attacks in order, each with the chances of what it leaves."""
    return [leg for stack in moves.forest for leg in _legs_from(stack, proof_board, moves)]


def _best_placing(
    proof_board: ProofBoard, stack_odds: dict[int, Odds]
) -> tuple[dict[int, int], float]:
    """Return the new armies to place on each stack, and the chance that all stacks then succeed.

    This is the placing that a route is shown with. `stack_odds` have each stack's odds for each
    size that it could be. Stacks are added one at a time, noting what each should get of any number
    that it shares with those before it. Going back from the last stack then hands out the armies
    that there really are.
    """
    new_armies = np.arange(proof_board.new_armies + 1)
    combined: Odds | None = None
    shares: dict[int, Ints] = {}
    for stack, odds in stack_odds.items():
        alone = Odds(
            proof_board.reinforced(stack, odds.win), proof_board.reinforced(stack, odds.loss)
        )
        if combined is None:
            shares[stack], combined = new_armies, alone
        else:
            shares[stack], combined = _best_shares(
                alone, combined, fewest=np.zeros_like(new_armies), most=new_armies
            )
    assert combined is not None

    placed = {}
    unplaced = proof_board.new_armies
    for stack in reversed(stack_odds):
        placed[stack] = int(shares[stack][unplaced])
        unplaced -= placed[stack]
    return placed, float(combined.win[-1])


def _best_move_in(
    proof_board: ProofBoard, tree: Tree, onward: Odds, then: Odds
) -> tuple[Ints, Odds]:
    """Return how many should move in for each number of attackers left, and the tree's odds.

    This gives the table for moving in that is shown with one attack of a route. `onward` are the
    odds of what those who move in must still do, and `then` of what those who stay must. The best
    split makes it likeliest that both succeed.
    """
    fewest, most = proof_board.planes[tree.target].move_in(np.arange(proof_board.size))
    fewest[:2] = most[:2] = 0  # With so few left, it is no conquest.
    if tree.then is None:
        fewest = most
    elif tree.onward is None:
        most = fewest
    move_in, after = _best_shares(onward, then, fewest=fewest, most=most)
    after.win[0], after.loss[0] = 0, 1  # Entry 0 stands for an attack that failed.
    battle = proof_board.battle(tree.target)
    return move_in, Odds(battle @ after.win, battle @ after.loss)


def _best_shares(first: Odds, second: Odds, *, fewest: Ints, most: Ints) -> tuple[Ints, Odds]:
    """Return, for each total of armies, how many to give the `first` task, and the odds of both.

    The tasks are the two sides of a fork, or stacks that share the new armies, so this decides a
    route's moves in and its placing. Both must succeed. The first task gets from `fewest[total]` to
    `most[total]`, and the second gets the rest.
    """
    # These tables have a row for each total, and a column for each way to share it.
    totals = np.arange(len(first.win))
    given = fewest[:, None] + np.arange((most - fewest).max() + 1)
    is_allowed = given <= most[:, None]
    given = np.minimum(given, most[:, None])
    rest = totals[:, None] - given
    win = first.win[given] * second.win[rest]
    loss = first.loss[given] + first.win[given] * second.loss[rest]

    # Chances of success near 1 round to the same float, while those of failure still differ.
    is_likely = np.where(is_allowed, win, 0).max(axis=1, keepdims=True) > _LIKELY
    merit = np.where(is_likely, -loss, win)
    best = totals, _middle_of_the_best(np.where(is_allowed, merit, -np.inf))
    return given[best], Odds(win[best], loss[best])


def _middle_of_the_best(merit: Floats) -> Ints:
    """Return each row's best column. Of equals it is the middle, which leaves room both ways.

    The columns are ways to share armies. Where several are as good, an extreme one would look odd.
    """
    is_best = merit == merit.max(axis=1, keepdims=True)
    best_so_far = is_best.cumsum(axis=1)
    is_past_halfway = 2 * best_so_far >= best_so_far[:, -1:]
    columns: Ints = is_past_halfway.argmax(axis=1)
    return columns


def _legs_from(stack: int, proof_board: ProofBoard, moves: Moves) -> Iterator[Leg]:
    """Yield one stack's attacks in order, carrying the chance of each size from one to the next.

    This gives the chance, shown beside each attack of a route, that the stack gets that far.
    """
    root = moves.forest[stack]
    armies = proof_board.stacks[stack] + moves.placed[stack]
    certain_size = np.zeros(proof_board.size)
    certain_size[armies] = 1
    arrivals = {root: _Arrival(stack, armies, certain_size)}
    for tree in walk([root]):
        source, most, chances = arrivals[tree]
        left = chances @ proof_board.battle(tree.target)
        moved = moves.move_in[tree]
        stayed = np.arange(proof_board.size) - moved
        if tree.onward:
            arrivals[tree.onward] = _arrival(tree.target, moved, left, most_left=most)
        if tree.then:
            arrivals[tree.then] = _arrival(source, stayed, left, most_left=most)
        yield Leg(source, tree.target, moves=moved[: most + 1], left=left[: most + 1])


def _arrival(territory: int, armies: Ints, left: Floats, *, most_left: int) -> _Arrival:
    """Return the chance of each size of stack on `territory`, after a conquest and its move in.

    The route's next attack from there starts with that stack, so its chance follows from this. The
    territory has `armies[n]` when `n` attackers are left, which has the chance `left[n]`. No more
    than `most_left` can be left.
    """
    chances = np.bincount(armies, weights=left, minlength=len(left)).astype(np.float64)
    return _Arrival(territory, most=int(armies[: most_left + 1].max()), chances=chances)
