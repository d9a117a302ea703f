"""Rounds of self-play and fitting. Each is kept in a folder, so a run goes on where it stopped."""

from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import click
import numpy as np

from riskodds._estimate.network import Layers, Weights, check_features

from .fitting import first_weights, fitted
from .selfplay import Seen, played

_SHIPPED = Path(__file__).parent.parent / "src/riskodds/_estimate/weights.npz"
_FIRST_ROUND_TIMES = 8
"""The first round is played by `greedy`, whose games are so quick that it plays many more."""
_KEPT_ROUNDS = 15
_AVERAGED_ROUNDS = 12
"""Each round's weights follow the luck of its games a little. Their mean is steadier."""
_PASSES, _FIRST_PASSES = 3, 10
"""Targets are worked out again so many times in a round, from the weights so far."""
_STEPS_FOR_A_GAME, _RATE = 5, 2e-3


@click.command(context_settings={"show_default": True})
@click.option("--rounds", default=20, type=click.IntRange(1))
@click.option("--games", default=100, type=click.IntRange(1), help="In each round.")
@click.option("--seed", default=0, type=click.IntRange(0))
@click.option("--cores", type=click.IntRange(1), help="By default, all.")
@click.option("--work", default=".cache/training", type=Path, help="The folder to go on from.")
@click.option("--out", default=_SHIPPED, type=Path, show_default="the shipped weights")
def train(rounds: int, games: int, seed: int, cores: int | None, work: Path, out: Path) -> None:
    """Train the estimate's weights by self-play."""
    folder = work / f"seed-{seed}-games-{games}"
    folder.mkdir(parents=True, exist_ok=True)
    history: list[Weights] = []
    seen: list[list[Seen]] = []
    with ProcessPoolExecutor(cores, get_context("spawn")) as pool:
        for number in range(rounds):
            file = folder / f"round-{number}.npz"
            if not file.exists():
                new = _games(pool, f"{seed} {number}", games, history)
                lessons = [*_worth_keeping(seen), new]
                weights = _refitted(history, lessons, games, np.random.default_rng([seed, number]))
                _save(file, weights, new)
            weights, new = _load(file)
            history.append(weights)
            seen.append(new)
            turns = sum(len(one.alive) for one in new)
            ended = f"{sum(one.winner >= 0 for one in new)} of {len(new)} games finished"
            click.echo(f"Round {number + 1} of {rounds}: {turns} turns, {ended}")
    with out.open("wb") as shipped:
        layers = _mean([weights.layers for weights in history[-_AVERAGED_ROUNDS:]])
        Weights(history[-1].features, layers).save(shipped)


def _mean(some: list[Layers]) -> Layers:
    return {name: np.mean([one[name] for one in some], axis=0) for name in some[0]}


def _games(pool: Executor, seed: str, games: int, history: list[Weights]) -> list[Seen]:
    seeds = [f"{seed} {game}" for game in range(games if history else games * _FIRST_ROUND_TIMES)]
    latest, older = (history[-1], history[-4:][0]) if history else (None, None)
    return list(pool.map(partial(played, weights=latest, older=older), seeds))


def _worth_keeping(seen: list[list[Seen]]) -> list[list[Seen]]:
    """The latest rounds, and half of `greedy`'s games. Few players are as steady as `strong`, and
    an estimate that had seen only its games would be too sure of a lead."""
    return [seen[0][::2], *seen[1:][-_KEPT_ROUNDS:]] if seen else []


def _refitted(
    history: list[Weights], rounds: list[list[Seen]], games: int, rng: np.random.Generator
) -> Weights:
    lessons = [game for some in rounds for game in some]
    features = lessons[-1].features
    for game in lessons:
        check_features(game.features, features)
    weights = history[-1].layers if history else first_weights(len(features), rng)
    for _ in range(_PASSES if history else _FIRST_PASSES):
        weights = fitted(weights, lessons, _STEPS_FOR_A_GAME * games, _RATE, rng)
    return Weights(features, weights)


def _save(file: Path, weights: Weights, games: list[Seen]) -> None:
    """It gets its name only once it is whole."""
    arrays = {f"weights {name}": part for name, part in weights.layers.items()}
    for number, game in enumerate(games):
        arrays |= {f"{key} {number}": part for key, part in game._asdict().items()}
    with file.with_suffix(".part").open("wb") as part:
        np.savez(part, **arrays)
    file.with_suffix(".part").replace(file)


def _load(file: Path) -> tuple[Weights, list[Seen]]:
    with np.load(file) as arrays:
        names = [key.split() for key in arrays]
        weights = {name: arrays[f"{kind} {name}"] for kind, name in names if kind == "weights"}
        features = tuple(arrays["features 0"].tolist())
        games = [
            Seen(arrays[f"figures {n}"], arrays[f"alive {n}"], int(arrays[f"winner {n}"]), features)
            for kind, n in names
            if kind == "winner"
        ]
    return Weights(features, weights), games


if __name__ == "__main__":
    train()
