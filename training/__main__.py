"""Rounds of self-play and fitting. Each is kept in a folder, so a run goes on where it stopped."""

from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from itertools import chain
from multiprocessing import get_context
from pathlib import Path

import click
import numpy as np

from riskodds._estimate.network import Layers, Weights, check_features
from riskodds.play import deal

from .fitting import Fit, first_layers, fitted, softened
from .lessons import Lessons, joined_by_seats
from .rounds import Round, load_round, save_round
from .selfplay import features_at, lessons_from

_SHIPPED = Path(__file__).parent.parent / "src/riskodds/_estimate/weights.npz"
_FIRST_ROUND_TIMES = 3
"""The first round is played by the sparring players, who are so quick that they play more."""
_EARLY_ROUNDS = 21
"""These learn quickly from how games end. The later ones make the estimate steady."""
_KEPT_ROUNDS = 30
_AVERAGED_ROUNDS = 8
"""Each round's weights follow the luck of its games a little. Their mean is steadier."""
_PASSES, _FIRST_PASSES = 3, 10
_STEPS_FOR_A_GAME, _LAST_STEPS_FOR_A_GAME = 3, 5
_SOFTENING = 0.92
"""Few players are as steady as `strong`, so its games make an estimate too sure of a lead."""


@click.command(context_settings={"show_default": True})
@click.option("--rounds", default=34, type=click.IntRange(1))
@click.option("--games", default=250, type=click.IntRange(1), help="In each round.")
@click.option("--seed", default=0, type=click.IntRange(0))
@click.option("--cores", type=click.IntRange(1), help="By default, all.")
@click.option("--work", default=".cache/training", type=Path, help="The folder to go on from.")
@click.option("--out", default=_SHIPPED, type=Path, show_default="the shipped weights")
def train(rounds: int, games: int, seed: int, cores: int | None, work: Path, out: Path) -> None:
    """Train the estimate's weights by self-play."""
    folder = work / f"seed-{seed}-games-{games}"
    folder.mkdir(parents=True, exist_ok=True)
    features = _feature_names()
    history: list[Round] = []
    with ProcessPoolExecutor(cores, get_context("spawn")) as pool:
        for number in range(rounds):
            file = folder / f"round-{number}.npz"
            if not file.exists():
                lessons = _played(pool, f"{seed} {number}", games, history)
                layers = _refitted(history, lessons, games, np.random.default_rng([seed, number]))
                save_round(file, Round(Weights(features, layers), lessons))
            history.append(load_round(file))
            check_features(history[-1].weights.features, features)
            click.echo(f"Round {number + 1} of {rounds}: {history[-1].turns} turns")
    click.echo("Steadying the estimate")
    # The mean of two fits, from early on and from the end, judges others' games better than either.
    fits = [
        _steadied(history[:length], games, np.random.default_rng([seed, length]))
        for length in sorted({min(_EARLY_ROUNDS, rounds), rounds})
    ]
    with out.open("wb") as shipped:
        Weights(features, _mean(fits)).save(shipped)


def _feature_names() -> tuple[str, ...]:
    any_state = deal(2, seed=0)
    return features_at(any_state, any_state.order).names


def _played(pool: Executor, seed: str, games: int, history: list[Round]) -> list[Lessons]:
    """Return the lessons from a round of games, played with the latest weights."""
    weights = history[-1].weights if history else None
    seeds = [f"{seed} {game}" for game in range(games if history else games * _FIRST_ROUND_TIMES)]
    by_game = pool.map(partial(lessons_from, weights=weights), seeds)
    return joined_by_seats(chain.from_iterable(by_game))


def _refitted(
    history: list[Round], new_lessons: list[Lessons], games: int, rng: np.random.Generator
) -> Layers:
    """Return the latest layers, fitted further to the new lessons and those of recent rounds."""
    layers = history[-1].weights.layers if history else first_layers(len(_feature_names()), rng)
    passes, steps = _PASSES if history else _FIRST_PASSES, _STEPS_FOR_A_GAME * games
    if len(history) < _EARLY_ROUNDS:
        older_rounds = history
        fit = Fit(passes, steps, td_lambda=0.8, weight_decay=1e-4)
    else:
        older_rounds = history[1:][-_KEPT_ROUNDS:]  # `strong` did not play in the first.
        fit = Fit(passes, steps, td_lambda=0.4, weight_decay=1e-5)
    older_lessons = [lessons for kept in older_rounds for lessons in kept.lessons]
    return fitted(layers, joined_by_seats([*older_lessons, *new_lessons]), fit, rng)


def _steadied(history: list[Round], games: int, rng: np.random.Generator) -> Layers:
    """Return the layers to ship, fitted so that each estimate is its own mean a turn later.

    The first round is left out where there are others, since `strong` did not play in it.
    """
    layers = _mean([latest.weights.layers for latest in history[-_AVERAGED_ROUNDS:]])
    groups = joined_by_seats(lessons for kept in history[1:] or history for lessons in kept.lessons)
    fit = Fit(passes=6, steps=_LAST_STEPS_FOR_A_GAME * games, td_lambda=0, weight_decay=1e-5)
    return softened(fitted(layers, groups, fit, rng), _SOFTENING)


def _mean(several: list[Layers]) -> Layers:
    return {name: np.mean([layers[name] for layers in several], axis=0) for name in several[0]}


if __name__ == "__main__":
    train()
