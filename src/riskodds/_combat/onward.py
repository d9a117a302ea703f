"""The chance of a whole path for every size of stack at once, for bots.

It works backwards: the chance from one territory on is a matrix of conquests times the chance
from the next territory on.
"""

from functools import lru_cache
from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike

from .._core.chances import BARELY, NEARLY
from .._dice.roll import Floats
from .._dice.rules import CLASSIC, Rules, with_modifiers
from .arrays import INTEGERS, SMALL, counts
from .campaign import campaign, limit_along, models_along
from .engine import Battles, model_of
from .steps import Path, Step, steps_of
from .tactics import ALL_OUT, Tactics

_LARGE = 500
"""The largest stack or garrison in the matrices that we keep."""

_STEPS = INTEGERS | {str, Step}


@overload
def path_chance(
    attackers: int, defenders: Path, *, rules: Rules = ..., tactics: Tactics = ...
) -> float: ...
@overload
def path_chance(
    attackers: ArrayLike, defenders: Path, *, rules: Rules = ..., tactics: Tactics = ...
) -> Any: ...
def path_chance(
    attackers: Any, defenders: Any, *, rules: Rules = CLASSIC, tactics: Tactics = ALL_OUT
) -> Any:
    """The `win` of a `campaign` along `defenders`: a float for a count, an array for an array.

    Fewer than two attackers give 0. Safe across threads.
    """
    plain = type(defenders) in (list, tuple) and _STEPS.issuperset(map(type, defenders))
    path = tuple(defenders) if plain else steps_of(defenders)
    if type(rules) is not Rules or type(tactics) is not Tactics:
        model_of(rules, tactics)  # It says what is wrong, before they are used as a key.
    if type(attackers) in INTEGERS and 0 <= attackers <= _LARGE:
        wins = _wins(path, rules, tactics, SMALL if attackers <= SMALL else _LARGE)
        if wins is not None:
            return wins.item(attackers)
    stacks = counts(attackers, "Attackers", *_limit(path, rules, tactics))
    largest = stacks.max(initial=0)
    wins = _wins(path, rules, tactics, SMALL if largest <= SMALL else _LARGE)
    if wins is not None and largest <= _LARGE:
        answers = wins[stacks]
    else:
        sizes, inverse = np.unique(stacks, return_inverse=True)
        chances = [
            wins[stack]
            if wins is not None and stack <= _LARGE
            else _fought(stack, path, rules, tactics)
            for stack in sizes.tolist()
        ]
        answers = np.array(chances)[inverse].reshape(stacks.shape)
    return answers if answers.ndim else float(answers)


@lru_cache(maxsize=1_024)
def _limit(path: Any, rules: Rules, tactics: Tactics) -> tuple[int, str]:
    return limit_along(models_along(steps_of(path), rules, tactics))


@lru_cache(maxsize=8_192)
def _fought(attackers: int, path: Any, rules: Rules, tactics: Tactics) -> float:
    return campaign(max(attackers, 1), path, rules=rules, tactics=tactics).win


@lru_cache(maxsize=8_192)
def _wins(path: Any, rules: Rules, tactics: Tactics, size: int) -> Floats | None:
    """Return the path's chance for each stack up to `size`, or None if a stage has no matrix."""
    steps = steps_of(path)
    models = models_along(steps, rules, tactics)
    depth = max(step.defenders for step in steps)
    most, _ = limit_along(models)
    if (
        depth > _LARGE
        or sum(step.defenders for step in steps) > most
        or not all(Battles.suits(model.plane) for model in models)
    ):
        return None
    stacks = np.arange(size + 1, dtype=np.int64)
    # Beside the chance goes whether a win, and a loss, are possible at all.
    wins, possible = np.ones(size + 1), np.tile([1.0, 0.0], (size + 1, 1))
    for step, model in zip(steps[::-1], models[::-1], strict=True):
        local = with_modifiers(rules, step.modifiers)
        dice, deepest = model_of(local, tactics), SMALL if depth <= SMALL else _LARGE
        chances = dice.battles(size + 1, deepest).conquests(step.defenders)
        even = dice.battles(size + 1, deepest, even=True).conquests(step.defenders)
        _, moved = model.plane.move_in(stacks)
        wins, possible = wins[moved], possible[moved]
        wins[0], possible[0] = 0, (0, 1)  # The column of failures.
        wins, possible = chances @ wins, np.sign(even @ possible)
        weak = slice(min(model.plane.fewest_attackers(step.defenders), size + 1))
        wins[weak], possible[weak] = 0, (0, 1)
    return np.where(possible.all(axis=1), np.clip(wins, BARELY, NEARLY), possible[:, 0])
