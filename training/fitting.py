"""Fitting the network's layers to games, by temporal differences (Sutton, 1988)."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import autograd.numpy as differentiable
import numpy as np
from autograd import grad
from autograd.misc import flatten
from autograd.misc.optimizers import adam

from riskodds._estimate.boards import Singles
from riskodds._estimate.network import Layers, log_discounted_estimates

from .lessons import NO_WINNER, Lessons

_FIRST_WIDTH, _SECOND_WIDTH = 48, 32
_DISCOUNT = 0.99
"""What a win keeps of its worth for each turn that it takes."""
_LAMBDA_FOR_TIME = 0.95
"""A `Fit`'s lambda for how soon anyone wins, which would be slow to learn a turn at a time."""
_BATCH, _RATE = 192, 2e-3


class Fit(NamedTuple):
    """How to fit: so many `passes` of so many `steps`, with the targets worked out afresh for each.

    `td_lambda` is how much of a target comes from the next target, and not from the next board's
    own estimate. A high one learns quickly from how games end, and a low one gives a steady figure.
    """

    passes: int
    steps: int
    td_lambda: float
    weight_decay: float


def first_layers(features: int, rng: np.random.Generator) -> Layers:
    def random(rows: int, columns: int, scale: float = 1) -> Singles:
        normal = rng.standard_normal((rows, columns))
        return np.asarray(scale * normal / rows**0.5, np.float32)

    return {
        "first": random(features, _FIRST_WIDTH),
        "first_bias": np.zeros(_FIRST_WIDTH, np.float32),
        "table": random(_FIRST_WIDTH, _SECOND_WIDTH, 0.5),
        "second": random(_FIRST_WIDTH, _SECOND_WIDTH),
        "second_bias": np.zeros(_SECOND_WIDTH, np.float32),
        "last": random(_SECOND_WIDTH, 2, 0.1),
        "direct": np.zeros((features, 2), np.float32),
        "nobody_bias": np.zeros(1, np.float32),
    }


def fitted(layers: Layers, groups: Sequence[Lessons], fit: Fit, rng: np.random.Generator) -> Layers:
    for _ in range(fit.passes):
        layers = _after_one_pass(layers, groups, fit, rng)
    return layers


def softened(layers: Layers, factor: float) -> Layers:
    """Return the layers with every score multiplied by `factor`, which makes them less sure."""
    outputs = {name: factor * layers[name] for name in ("last", "direct", "nobody_bias")}
    return {**layers, **outputs}


def _after_one_pass(
    layers: Layers, groups: Sequence[Lessons], fit: Fit, rng: np.random.Generator
) -> Layers:
    """Return the mean of the layers over the later half of the steps, which is steadier."""
    targets = [targets_for(layers, lessons, fit.td_lambda) for lessons in groups]
    taught_rows = [np.flatnonzero(lessons.turns_to_come) for lessons in groups]
    sizes = np.array([len(rows) for rows in taught_rows])
    start, unflatten = flatten(dict(layers))

    def loss(flat: Any, _step: int) -> Any:
        group = rng.choice(len(groups), p=sizes / sizes.sum())
        lessons, rows = groups[group], rng.choice(taught_rows[group], _BATCH)
        figures, alive = lessons.figures[rows], lessons.alive[rows]
        logs = log_discounted_estimates(unflatten(flat), figures, alive, differentiable)
        cross_entropy = -differentiable.sum(targets[group][rows] * logs) / _BATCH
        return cross_entropy + fit.weight_decay * differentiable.sum(flat**2)

    path: list[Any] = []
    adam(grad(loss), start, lambda flat, *_: path.append(flat), fit.steps, _RATE)
    mean = unflatten(np.mean(path[fit.steps // 2 :], axis=0))
    return {name: layer.astype(np.float32) for name, layer in mean.items()}


def targets_for(layers: Layers, lessons: Lessons, td_lambda: float) -> Singles:
    """Return, by row, what each seat's discounted estimate should have been, and then nobody's.

    A discounted estimate is a share of wins times a discount, and each part is learned by itself.
    """
    discounted = np.exp(log_discounted_estimates(layers, lessons.figures, lessons.alive))[:, :-1]
    is_won = lessons.winners != NO_WINNER
    discounted[is_won] = np.eye(lessons.seats)[lessons.winners[is_won]]
    discounts = discounted.sum(axis=1, keepdims=True)
    shares = discounted / discounts

    # A game's last row keeps its own figures. The others are worked out backwards from there.
    target_shares, target_discounts = shares.copy(), discounts.copy()
    for turns_to_come in range(1, lessons.turns_to_come.max() + 1):
        rows = np.flatnonzero(lessons.turns_to_come == turns_to_come)
        after = rows + 1
        target_shares[rows] = _blend(shares[after], target_shares[after], td_lambda)
        later_discount = _blend(discounts[after], target_discounts[after], _LAMBDA_FOR_TIME)
        target_discounts[rows] = _DISCOUNT * later_discount
    return np.concatenate([target_discounts * target_shares, 1 - target_discounts], axis=1)


def _blend(own: Singles, target: Singles, part_from_target: float) -> Singles:
    blend: Singles = own + part_from_target * (target - own)
    return blend
