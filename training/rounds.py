"""One round of training as a file, so that a run that is stopped can go on."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from riskodds._estimate.network import Weights

from .lessons import Lessons


class Round(NamedTuple):
    """The `lessons` of a round's games, and the `weights` after learning from them."""

    weights: Weights
    lessons: list[Lessons]

    @property
    def turns(self) -> int:
        return sum(int(np.count_nonzero(lessons.turns_to_come)) for lessons in self.lessons)


def save_round(file: Path, played: Round) -> None:
    """Write the round. The file gets its name only once it is whole."""
    arrays = {f"layer {name}": layer for name, layer in played.weights.layers.items()}
    for lessons in played.lessons:
        arrays |= {f"{field} {lessons.seats}": array for field, array in lessons._asdict().items()}
    unfinished = file.with_suffix(".part")
    with unfinished.open("wb") as part:
        np.savez(part, features=np.array(played.weights.features), **arrays)
    unfinished.replace(file)


def load_round(file: Path) -> Round:
    arrays = dict(np.load(file))
    features = tuple(arrays.pop("features").tolist())
    keys = [key.split() for key in arrays]
    layers = {name: arrays[f"layer {name}"] for kind, name in keys if kind == "layer"}
    lessons = [
        Lessons(*(arrays[f"{field} {seats}"] for field in Lessons._fields))
        for kind, seats in keys
        if kind == "winners"
    ]
    return Round(Weights(features, layers), lessons)
