"""Targets for whole games, and for the estimate of who will win them."""

import gzip
import json
import math
import random
import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import Path
from timeit import timeit

import numpy as np

from riskodds import Game, Scenario, best_turn, load_scenario, review, standings, turn_goals
from riskodds._advice.analysis.analysis import forget_analyses
from riskodds._game.history import turns_of
from riskodds.play import End, Fortify, Move, State, deal, greedy, match, play_game, strong
from timing import Row, seconds, within

_ROOT = Path(__file__).parent.parent

sys.path.append(str(_ROOT))
_made_up_map = import_module("training.maps").made_up_map


def games() -> Iterator[Row]:
    began, played = time.perf_counter(), 100
    match(["greedy"] * 4, games=played, cores=1)
    rate = played / (time.perf_counter() - began)
    yield Row("Games of four `greedy`, on one core", "10 a second", f"{rate:.1f}", rate >= 10)

    game = load_scenario(_ROOT / "examples/online-game.csv")
    instant = partial(standings, game, effort=0)
    yield within("The instant `standings`, six players in no known order", 0.005, instant, 50)

    def first_turn() -> None:
        forget_analyses()
        best_turn(game, player="blue")

    yield within("`turn` with no goal, six players", 2, first_turn, 3)
    yield within("`goals` after it", 0.05, partial(turn_goals, game, player="blue"), 1)
    taken = _turn_of_strong()
    yield Row("A turn by `strong`, on average", "150 ms", seconds(taken), taken <= 0.15)


def reviews() -> Iterator[Row]:
    """The longer game is the shorter, ten times over."""
    starts = (deal(6, seed=seed, game=Game(sets="fixed")) for seed in range(100))
    played = (play_game(one, dict.fromkeys(one.order, greedy), seed=1, turns=100) for one in starts)
    short = next(record for record in played if not record.winner)
    long = replace(short, steps=(*short.steps, short.start) * 9 + short.steps)
    assert len(turns_of(short)) == 100
    first, second = (timeit(partial(review, record), number=1) for record in (short, long))
    yield Row("A review of 100 turns, six players", "15 s", seconds(first), first <= 15)
    measured = f"{second / first:.1f} times ({seconds(second)})"
    yield Row("A review of ten times as many", "10 times", measured, second <= 10 * first)


def strength() -> Iterator[Row]:
    for name, board in (
        ("the classic board", None),
        ("a made-up map", _made_up_map(random.Random("bench"))),
    ):
        found = match(["strong", *["greedy"] * 3], games=60, map=board)
        share = found.players[0].wins / found.games
        work = f"`strong` against three `greedy`, on {name}"
        yield Row(work, "60%", f"{share:.0%} of {found.games}", share >= 0.6)
    found = match(["strong"] * 4, games=60, turns=300)
    share = 1 - found.unfinished / found.games
    work = "Games of four `strong` that end within 300 turns"
    yield Row(work, "95%", f"{share:.0%} of {found.games}", share >= 0.95)


def estimates() -> Iterator[Row]:
    """On positions from games between the Hard AIs of Domination, which are never trained on."""
    shown, has_won = list[float](), list[bool]()
    with gzip.open(_ROOT / "bench/positions/bot-positions.jsonl.gz") as lines:
        for line in map(json.loads, lines):
            given = line["scenario"]
            game = Scenario(
                given["territories"],
                cards=given.get("cards", {}),
                game=Game(**given["game"]),
                order=given["order"],
            )
            for player in standings(game, player=given["order"][0], effort=0).players:
                shown.append(player.estimate or 0)
                has_won.append(player.name == line["winner"])
    shares, wins = np.array(shown), np.array(has_won)
    loss = sum(-math.log(share) for share in shares[wins]) / wins.sum()
    work = "Estimates: log loss in naming the winner"
    yield Row(work, "0.91", f"{loss:.3f}", loss <= 0.91)
    tenths = np.minimum(shares * 10, 9).astype(int)
    error = 100 * max(abs((wins - shares)[tenths == tenth].mean()) for tenth in set(tenths))
    work = "Estimates: the greatest error of any tenth of the scale"
    yield Row(work, "5 points", f"{error:.1f} points", error <= 5)


def _turn_of_strong() -> float:
    """In four games of its own."""
    turns = 0

    def counting(state: State) -> Move:
        nonlocal turns
        move = strong(state)
        turns += isinstance(move, End | Fortify)
        return move

    began = time.perf_counter()
    for seed in range(4):
        start = deal(4, seed=seed)
        play_game(start, dict.fromkeys(start.order, counting), seed=seed, turns=100)
    return (time.perf_counter() - began) / turns
