"""Targets for trusting the advice: figures that agree, a steady estimate, and games that are won.

The boards are settled ones, made as training makes its own, but from seeds that it never uses.
"""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from importlib import import_module
from itertools import combinations
from pathlib import Path
from random import Random
from statistics import fmean
from typing import NamedTuple, TypeVar

from riskodds import Game, best_turn, standings, turn_goals
from riskodds._players.strong import Strong
from riskodds.play import Player, State, match, play_game, strong
from timing import Row

sys.path.append(str(Path(__file__).parent.parent))
_settled_start = import_module("training.settled").settled_start

Given = TypeVar("Given")
Found = TypeVar("Found")

_PLAY_OUTS = 4
_MOST_TURNS = 120
_MOST_DRIFT_BY_SEATS = {(2, 3): 12, (4, 5, 6): 7}


def agreement() -> Iterator[Row]:
    boards = [settled_board(f"agreement {number}", number % 4 == 0) for number in range(100)]
    faults = sum(bool(found) for found in on_every_core(disagreements_on, boards))
    work = "Settled boards on which `turn`, `goals` and `standings` disagree"
    yield Row(work, "none", f"{faults} of {len(boards)}", faults == 0)


def drift() -> Iterator[Row]:
    boards = [settled_board(f"drift {number}") for number in range(180)]
    drifts = on_every_core(drift_from, boards)
    overall = points_of_drift(drifts)
    yield Row("Drift of the estimate over a round", "9 points", f"{overall:.1f}", overall <= 9)
    calm = points_of_drift(found for found in drifts if not found.has_a_kill)
    yield Row("The same where nobody is killed", "9 points", f"{calm:.1f}", calm <= 9)
    for seats, most in _MOST_DRIFT_BY_SEATS.items():
        pairs = zip(boards, drifts, strict=True)
        points = points_of_drift(found for board, found in pairs if len(board.order) in seats)
        work = f"The same with {seats[0]} to {seats[-1]} players"
        yield Row(work, f"{most} points", f"{points:.1f}", points <= most)


def styles() -> Iterator[Row]:
    for opponent in ("turtle", "raider"):
        for way in ("world", "capitals", "70%"):
            played = match(["strong", *[opponent] * 3], games=60, game=Game(win_by=way))
            share = played.players[0].wins / played.games
            work = f"`strong` against three `{opponent}`, for {way}"
            yield Row(work, "40%", f"{share:.0%} of {played.games}", share >= 0.4)


def near_ties() -> Iterator[Row]:
    """Two seats follow the rule for near ties, and two always take the highest figure."""
    winners = on_every_core(_sensible_side_wins, range(160))
    finished = [has_won for has_won in winners if has_won is not None]
    share = fmean(finished)
    least = 0.5 - 1 / len(finished) ** 0.5  # Two standard errors below an even share.
    work = "The rule for near ties, against always taking the highest figure"
    yield Row(work, f"{least:.0%}", f"{share:.0%} of {len(finished)}", share >= least)


def settled_board(seed: str, capitals: bool = False, seats: int | None = None) -> State:
    rng = Random(f"bench {seed}")
    game = Game(sets=rng.choice(["progressive", "progressive", "fixed"]))
    seats = seats or rng.choice([2, 3, 4, 4, 5, 6])
    state: State = _settled_start(rng, None, seats, game, capitals=capitals)
    return state


def on_every_core(work: Callable[[Given], Found], several: Iterable[Given]) -> list[Found]:
    with ProcessPoolExecutor() as pool:
        return list(pool.map(work, several))


def disagreements_on(state: State) -> list[str]:
    """Return each way in which the three views of the board's analysis contradict each other."""
    player = state.player
    turn, goals = best_turn(state, player=player), turn_goals(state, player=player)
    shares = {other.name: other.estimate for other in standings(state, player=player).players}
    estimates = [row.estimate for row in goals.goals] + [sweep.estimate for sweep in goals.sweeps]
    best_of_the_goals = max(estimate or 0 for estimate in estimates)
    is_fault = {
        "the standings differ from the turn": shares[player] != turn.estimate,
        "a goal beats the advised turn": best_of_the_goals > (turn.estimate or 0) + 0.03,
        "failing is rated above working": (turn.estimate_if_lost or 0)
        > (turn.estimate_if_won or 1),
    }
    return [fault for fault, is_found in is_fault.items() if is_found]


class Drift(NamedTuple):
    """The `square` of the mean change in the mover's estimate over a round, without the dice."""

    square: float
    has_a_kill: bool


def drift_from(state: State) -> Drift:
    """Play one round several times. In the product of two changes, their dice cancel."""
    ends = [_after_a_round(state, seed) for seed in range(_PLAY_OUTS)]
    before = _instant_estimate(state, state.player)
    changes = [_instant_estimate(end, state.player) - before for end in ends]
    return Drift(
        square=fmean(first * second for first, second in combinations(changes, 2)),
        has_a_kill=any(len(end.position.players) < len(state.order) for end in ends),
    )


def points_of_drift(drifts: Iterable[Drift]) -> float:
    return float(100 * max(fmean(found.square for found in drifts), 0) ** 0.5)


def _after_a_round(state: State, seed: int) -> State:
    """Return the state once everyone who is still in has had a turn."""
    dice = Random(f"{seed} {state.position.armies_at}")
    for player in state.order:
        while state.player == player and not state.winner:
            state = state.play(strong(state.seen_by(player)), dice)
    return state


def _instant_estimate(state: State, player: str) -> float:
    players = standings(state, player=state.player, effort=0).players
    return sum(contender.estimate or 0 for contender in players if contender.name == player)


def _sensible_side_wins(number: int) -> bool | None:
    """Play one game. Each board is played twice, with the sides swapped."""
    state = settled_board(f"near ties {number // 2}", seats=4)
    sensible: Sequence[str] = state.order[number % 2 :: 2]
    make = partial(Strong, effort=0.04)
    players: dict[str, Player] = {
        name: make() if name in sensible else make(near_tie=0) for name in state.order
    }
    winner = play_game(state, players, seed=number, turns=_MOST_TURNS).winner
    return winner in sensible if winner else None
