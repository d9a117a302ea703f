"""The chance of a long path for every size of stack, from one pass backwards.

With fair dice, the chance of a stack is the chance that it is at least what the path *requires*.
Each earlier battle adds its losses and its garrison to that, which is a convolution. Only a stack
that comes down to its last few armies needs more, and the corner of `Battles` has it.
"""

from collections.abc import Sequence

import numpy as np

from .._core.chances import BARELY, NEARLY
from .._dice.roll import Floats
from .engine import Battles, DiceModel, Window

_MOST_CELLS = 3_000_000


def chances_by_stack(battles: Sequence[tuple[DiceModel, int]]) -> Floats | None:
    """`wins[a]` for the (dice, defenders) in turn. Larger stacks have the last one's chance.

    None if the dice do not allow this method, or a territory is too large for it.
    """
    tables = {}
    for model in dict.fromkeys(model for model, _ in battles):
        most = max(defenders for dice, defenders in battles if dice is model)
        size = round(2 * most * model.plane.cost_of_a_kill) + 400
        suits = model.roll_by_roll and model.plane.is_open and Battles.suits(model.plane)
        if not (suits and most) or size * most > _MOST_CELLS:
            return None
        tables[model] = model.battles(size, most)
    required = Window(0, np.ones(1))
    for model, defenders in reversed(battles):
        losses, close_calls = tables[model].losses(defenders)
        if losses.chances.sum() < 1 - 1e-13:  # The table ends too soon.
            return None
        required = _before(model, defenders, required, losses, close_calls)
    fewest = _fewest(battles)
    wins = required.padded(0, max(required.stop, fewest + 1)).cumsum()
    wins[:fewest] = 0
    wins[fewest:] = np.clip(wins[fewest:], BARELY, NEARLY)
    return wins


def _before(
    model: DiceModel, defenders: int, after: Window, losses: Window, close_calls: Floats
) -> Window:
    """What is required before a battle, given what is required of the stack that moves in."""
    plane, edge = model.plane, model.plane.attacker_edge
    left = Window(after.low + plane.leave, after.chances)
    if left.low > edge:
        return left.plus(losses).trimmed()
    _, moved = plane.move_in(np.arange(edge + 1, dtype=np.int64))
    wins_with = after.padded(0, edge + 1).cumsum()[moved]
    far = Window.total([Window(edge, wins_with[edge:]), left.within(edge + 1, left.stop)])
    near = close_calls @ wins_with[2:edge]
    near[: plane.fewest_attackers(defenders)] = 0
    return Window.total([far.plus(losses), Window(0, np.diff(near, prepend=0, append=0))]).trimmed()


def _fewest(battles: Sequence[tuple[DiceModel, int]]) -> int:
    """The least stack that can win at all: it does if it never loses an army."""
    fewest = 1
    for model, defenders in reversed(battles):
        fewest = max(
            model.plane.fewest_attackers(defenders), fewest + model.plane.leave if fewest > 1 else 0
        )
    return fewest
