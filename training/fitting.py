"""Fitting the weights to games, by temporal differences (Sutton, 1988)."""

from collections.abc import Sequence
from typing import Any

import autograd.numpy as differentiable
import numpy as np
from autograd import grad
from autograd.misc import flatten
from autograd.misc.optimizers import adam

from riskodds._estimate.boards import Singles
from riskodds._estimate.network import Layers, log_discounted_estimates

from .selfplay import Seen

_FIRST, _SECOND = 48, 32
_PATIENCE = 0.99
"""What a win keeps of its worth for each turn that it takes. Without it, players sit still."""
_TRUST = 0.8
"""TD's lambda: how much of a target is the next target, and not the next board's own prospects."""
_TRUST_IN_TIME, _STALLED = 0.95, 0.5
"""The same for how soon anyone wins, which would be slow to learn a few turns at a time. A game
that was cut off is taken to have half the hope of ending that the estimate gives it."""
_BATCH, _DECAY = 192, 3e-4


def first_weights(features: int, rng: np.random.Generator) -> Layers:
    def random(rows: int, columns: int, scale: float = 1) -> Singles:
        normal = rng.standard_normal((rows, columns))
        return np.asarray(scale * normal / rows**0.5, np.float32)

    return {
        "first": random(features, _FIRST),
        "first_bias": np.zeros(_FIRST, np.float32),
        "table": random(_FIRST, _SECOND, 0.5),
        "second": random(_FIRST, _SECOND),
        "second_bias": np.zeros(_SECOND, np.float32),
        "last": random(_SECOND, 2, 0.1),
        "direct": np.zeros((features, 2), np.float32),
        "nobody_bias": np.zeros(1, np.float32),
    }


def fitted(
    weights: Layers, games: Sequence[Seen], steps: int, rate: float, rng: np.random.Generator
) -> Layers:
    """The mean of the weights over the later of so many steps, which is steadier than the last."""
    by_seats: dict[int, list[tuple[Singles, Singles, Singles]]] = {}
    for game in games:
        lesson = game.figures, game.alive, _targets(weights, game)
        by_seats.setdefault(game.alive.shape[1], []).append(lesson)
    lessons = [list(map(np.concatenate, zip(*some, strict=True))) for some in by_seats.values()]
    sizes = np.array([len(lesson[0]) for lesson in lessons])
    start, unflatten = flatten(dict(weights))

    def loss(flat: Any, _step: int) -> Any:
        kind = rng.choice(len(lessons), p=sizes / sizes.sum())
        rows = rng.integers(sizes[kind], size=_BATCH)
        figures, alive, targets = (part[rows] for part in lessons[kind])
        logs = log_discounted_estimates(unflatten(flat), figures, alive, differentiable)
        return _DECAY * differentiable.sum(flat**2) - differentiable.sum(targets * logs) / _BATCH

    path: list[Any] = []
    adam(grad(loss), start, lambda flat, *_: path.append(flat), steps, rate)
    mean = unflatten(np.mean(path[steps // 2 :], axis=0))
    return {name: part.astype(np.float32) for name, part in mean.items()}


def _targets(weights: Layers, game: Seen) -> Singles:
    """By turn, what each seat's prospect should have been, and that of nobody."""
    prospects = np.exp(log_discounted_estimates(weights, game.figures, game.alive))[:, :-1]
    totals = prospects.sum(axis=1, keepdims=True)
    shares = prospects / totals
    if game.winner < 0:
        share, total = shares[-1], _STALLED * totals[-1]
    else:
        share, total = np.eye(shares.shape[1])[game.winner], np.ones(1)
    targets = np.empty((len(shares), shares.shape[1] + 1), np.float32)
    for turn in reversed(range(len(targets))):
        total = _PATIENCE * total
        targets[turn] = np.concatenate([total * share, 1 - total])
        share = _TRUST * share + (1 - _TRUST) * shares[turn]
        total = _TRUST_IN_TIME * total + (1 - _TRUST_IN_TIME) * totals[turn]
    return targets
