"""The small network that turns features into prospects, and its weights."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from types import ModuleType
from typing import Any

import numpy as np

Weights = Mapping[str, Any]

_OUT = -1e4
"""The score of a player who has been eliminated."""


@cache
def shipped() -> Weights:
    """Those that `scripts/train` made."""
    with (files(__package__) / "weights.npz").open("rb") as file:
        return dict(np.load(file, allow_pickle=False))


def log_prospects(weights: Weights, figures: Any, alive: Any, arrays: ModuleType = np) -> Any:
    """By board: a column for each seat, and a last for "nobody wins in time".

    Every player is scored by the same two layers, and the second also sees the mean of the first
    over all who are left. Training passes its own `arrays` module, which can take gradients.
    """
    boards, seats, _ = figures.shape
    parts = (alive / alive.sum(axis=1, keepdims=True))[:, :, None]

    def layer(inputs: Any, name: str) -> Any:
        flat = arrays.dot(arrays.reshape(inputs, (boards * seats, -1)), weights[name])
        return arrays.reshape(flat, (boards, seats, -1))

    def rectified(sums: Any) -> Any:
        return sums * (sums > 0)

    first = rectified(layer(figures, "first") + weights["first_bias"])
    table = arrays.dot(arrays.sum(first * parts, axis=1), weights["table"]) + weights["second_bias"]
    second = rectified(layer(first, "second") + table[:, None, :])
    both = layer(second, "last") + layer(figures, "direct")
    nobody = arrays.sum(both[:, :, 1:] * parts, axis=1) + weights["nobody_bias"]
    scores = arrays.concatenate([both[:, :, 0] + _OUT * (1 - alive), nobody], axis=1)
    scores = scores - arrays.max(scores, axis=1, keepdims=True)
    return scores - arrays.log(arrays.sum(arrays.exp(scores), axis=1, keepdims=True))
