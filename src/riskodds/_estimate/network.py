"""The small network that turns features into discounted estimates, and its weights."""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from types import ModuleType
from typing import IO, Any, NamedTuple

import numpy as np

Layers = Mapping[str, Any]
"""The network's arrays, by name. In training they are Autograd's, and not NumPy's."""

_SCORE_IF_OUT = -1e4


class Weights(NamedTuple):
    """The network's `layers`, and the names of the `features` that they were trained on."""

    features: tuple[str, ...]
    layers: Layers

    @classmethod
    def load(cls, file: IO[bytes]) -> "Weights":
        """Return the weights that `save` wrote, with the names of their features."""
        layers = dict(np.load(file, allow_pickle=False))
        return cls(tuple(layers.pop("features").tolist()), layers)

    def save(self, file: IO[bytes]) -> None:
        np.savez(file, features=np.array(self.features), **self.layers)


@cache
def shipped_weights() -> Weights:
    """Return the weights that `scripts/train` made."""
    with (files(__package__) / "weights.npz").open("rb") as file:
        return Weights.load(file)


def check_features(stored: Sequence[str], wanted: Sequence[str]) -> None:
    """Refuse weights or games that were made with other features, or with another order of them.

    The network knows its inputs only by position, so it would otherwise give nonsense in silence.
    """
    if stored != wanted:
        changed = sorted(set(stored) ^ set(wanted)) or ["their order"]
        raise RuntimeError(
            f"The estimate's features have changed since this was made: {', '.join(changed)}. "
            "Delete .cache/training, and run scripts/train."
        )


def log_discounted_estimates(
    layers: Layers, figures: Any, alive: Any, arrays: ModuleType = np
) -> Any:
    """Return the log of each player's discounted estimate: this is the network itself.

    `figures` are the features, by board, seat and feature, and `alive` is 1 for each player still
    in. The answer has a row for each board: a column for each seat, and a last for "nobody wins in
    time".

    Every player is scored by the same two layers, so any number can play. The second also sees the
    mean of the first over all who are left. Training passes its own `arrays` module, which can take
    gradients.
    """
    boards, seats, _ = figures.shape
    share_of_the_table = (alive / alive.sum(axis=1, keepdims=True))[:, :, None]

    def through(layer: str, inputs: Any) -> Any:
        flat = arrays.dot(arrays.reshape(inputs, (boards * seats, -1)), layers[layer])
        return arrays.reshape(flat, (boards, seats, -1))

    def mean_over_players(outputs: Any) -> Any:
        return arrays.sum(outputs * share_of_the_table, axis=1)

    def rectified(sums: Any) -> Any:
        return sums * (sums > 0)

    first = rectified(through("first", figures) + layers["first_bias"])
    from_the_table = arrays.dot(mean_over_players(first), layers["table"]) + layers["second_bias"]
    second = rectified(through("second", first) + from_the_table[:, None, :])
    # Each player has two outputs: their own score, and a vote that nobody wins in time.
    outputs = through("last", second) + through("direct", figures)
    own_scores = outputs[:, :, 0] + _SCORE_IF_OUT * (1 - alive)
    nobodys_score = mean_over_players(outputs[:, :, 1:]) + layers["nobody_bias"]

    scores = arrays.concatenate([own_scores, nobodys_score], axis=1)
    scores = scores - arrays.max(scores, axis=1, keepdims=True)  # So that no power overflows.
    return scores - arrays.log(arrays.sum(arrays.exp(scores), axis=1, keepdims=True))
