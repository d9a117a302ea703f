"""An assault: several stacks against one territory, each fighting what the last one left."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import chain, islice, permutations, product

import numpy as np

from .._core import limits
from .._core.chances import settle
from .._core.counts import count
from .._core.errors import RiskError, quoted
from .._core.result import Result, context
from .._dice.roll import Floats
from .._dice.rules import CLASSIC, Rules
from .engine import model_of
from .waves import KILLED, LOST, START, WON, Stacks, Waves, groups, less, more, waves_of

_SAME_CHANCE, _SAME_LOSSES = 1e-12, 1e-9
_Layer = dict[Stacks, Floats]
"""Rows for each choice of so many stacks that have fought."""


@dataclass(frozen=True)
class Assault(Result):
    """The odds of an assault in its best `order`: the stacks' sizes, first to attack first."""

    stacks: tuple[int, ...]
    defenders: int
    win: float
    order: tuple[int, ...]
    mean_attacker_losses: float
    mean_defender_losses: float
    worst_order: tuple[int, ...] = context()
    worst_win: float = context()
    rules: Rules = context()


def assault(stacks: Iterable[int], defenders: int, *, rules: Rules = CLASSIC) -> Assault:
    """The best order for `stacks` to attack one territory, each to the end, until it falls.

    Every order is tried. Of those that are equally likely to win, it is the one that loses fewest
    armies. Count all the armies of each stack: one of them stays home.
    """
    model, stacks, scope = model_of(rules), _checked(stacks), "in an assault"
    defenders = count(defenders, "Defenders", most=limits.STACK, scope=scope)
    able = tuple(sorted((stack for stack in stacks if stack > 1), reverse=True))
    idle = (1,) * (len(stacks) - len(able))
    waves = waves_of(model, able, defenders)
    best, worst = _best_and_worst(waves, able)
    win, lost, killed = _fought(waves, best)
    worst_win = win if worst == best else _fought(waves, worst)[0]
    return Assault(
        stacks=stacks,
        defenders=defenders,
        win=win,
        order=best + idle,
        mean_attacker_losses=lost,
        mean_defender_losses=killed,
        worst_order=worst + idle,
        worst_win=worst_win,
        rules=rules,
    )


def led_by(odds: Assault, stack: int) -> Assault:
    """The same assault once `stack` has begun: it goes first, and the others keep their order."""
    rest = list(odds.order)
    rest.remove(stack)
    able = (stack, *(other for other in rest if other > 1))
    waves = waves_of(model_of(odds.rules), tuple(sorted(able, reverse=True)), odds.defenders)
    win, lost, killed = _fought(waves, able)
    return replace(
        odds, order=(stack, *rest), win=win, mean_attacker_losses=lost, mean_defender_losses=killed
    )


def _checked(stacks: Iterable[int]) -> Stacks:
    if isinstance(stacks, str | bytes) or not isinstance(stacks, Iterable):
        raise RiskError(f"Give a list of stacks, such as [15, 15], not {quoted(stacks)}.")
    listed = list(stacks)
    count(len(listed), "Stacks", least=1, most=limits.ASSAULT_STACKS, scope="in an assault")
    return tuple(
        count(stack, "A stack", least=1, most=limits.STACK, scope="in an assault")
        for stack in listed
    )


def _fought(waves: Waves, order: Stacks) -> tuple[float, float, float]:
    """The chance of winning in this order, and each side's mean losses."""
    state, done = START, Stacks()
    for stack in order:
        state, done = state @ waves.step(done, stack), more(done, stack)
    can_win, can_fail = waves.prospect(order, state) if order else (False, True)
    win = settle(state[WON], possible=can_win, certain=not can_fail)
    return win, float(state[LOST]), float(state[KILLED])


def _best_and_worst(waves: Waves, stacks: Stacks) -> tuple[Stacks, Stacks]:
    """Tries every order, by meeting in the middle.

    Ten stacks have 3.6 million orders, but only 30,240 first halves and as many second halves.
    The first give states, the second what a state is worth, and one product joins them all.
    """
    middle = len(stacks) // 2
    states: _Layer = {}
    for size in range(middle):
        states = {done: _states(waves, done, states) for done in groups(stacks, size)}
    worths: _Layer = {}
    for size in range(len(stacks), middle, -1):
        worths = {done: _worths(waves, done, stacks, worths) for done in groups(stacks, size)}
    # The middle is by far the largest layer, so it is never held whole.
    halves = groups(stacks, middle)
    scores = np.concatenate(
        [
            (_states(waves, half, states) @ _worths(waves, half, stacks, worths).T).ravel()
            for half in halves
        ]
    )
    wins, losses = scores[::2], scores[1::2]

    def order(index: int) -> Stacks:
        every = (product(_orders(half[::-1]), _orders(less(stacks, half))) for half in halves)
        backwards, rest = next(islice(chain.from_iterable(every), index, None))
        return backwards[::-1] + rest

    likeliest = wins >= wins.max() * (1 - _SAME_CHANCE)
    best = order(int(np.argmax(likeliest & (losses <= losses[likeliest].min() + _SAME_LOSSES))))
    return best, best if likeliest.all() else order(int(wins.argmin()))


def _states(waves: Waves, done: Stacks, earlier: _Layer) -> Floats:
    """The state after each order of `done`, sorted by the last stack, smallest first."""
    if not done:
        return np.array([START])
    before = [(less(done, [last]), last) for last in sorted(set(done))]
    return np.concatenate([earlier[others] @ waves.step(others, last) for others, last in before])


def _worths(waves: Waves, done: Stacks, stacks: Stacks, later: _Layer) -> Floats:
    """For each order of the other stacks, the weights on a state that give its win and losses."""
    if done == stacks:
        return np.eye(waves.width(done))[[WON, LOST]]
    rest = dict.fromkeys(less(stacks, done))
    return np.concatenate([later[more(done, first)] @ waves.step(done, first).T for first in rest])


def _orders(stacks: Stacks) -> list[Stacks]:
    return list(dict.fromkeys(permutations(stacks)))
