"""Playing one game through the referee, and noting what the estimate sees at each turn."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np

from riskodds import Game
from riskodds._estimate.boards import MapArrays, Singles, board_of
from riskodds._estimate.features import Features, features_of, with_orders_of_play
from riskodds._estimate.network import Weights
from riskodds._players.simple import greedy
from riskodds._players.strong import Strong
from riskodds.play import Player, State, deal, play_game

from .maps import made_up_map

_SEATS = {2: 5, 3: 4, 4: 7, 5: 2, 6: 3}
_SETS = {"progressive": 12, "fixed": 5, (4, 6, 8): 1, (4, 6, 8, 10, 12, 15, 20): 1, "none": 1}
"""Each is played so often, in proportion."""
_MADE_UP, _WITH_NEUTRALS = 0.4, 0.1
_GREEDY, _OLDER = 0.08, 0.15
"""The seats that go to other players, so that the estimate meets more than its own habits."""
_EFFORT, _TURNS = 0.04, 100


class Seen(NamedTuple):
    """One game: the `figures` and who is `alive`, by turn and seat; and the winner's seat or -1."""

    figures: Singles
    alive: Singles
    winner: int
    features: tuple[str, ...]


def played(seed: str, weights: Weights | None, older: Weights | None) -> Seen:
    """With no weights yet, every player is `greedy`."""
    rng = Random(seed)
    start = _start(rng)
    players: dict[str, Player] = dict.fromkeys(start.order, greedy)
    for name in start.order:
        if weights and (draw := rng.random()) > _GREEDY:
            players[name] = Strong(_EFFORT, older if older and draw > 1 - _OLDER else weights)
    starts: list[State] = []

    def noting(state: State) -> object:
        if not starts or starts[-1].player != state.player:
            starts.append(state)
        return players[state.player](state)

    record = play_game(start, dict.fromkeys(players, noting), seed=seed, turns=_TURNS)  # type: ignore[arg-type]
    if record.forfeits:
        raise RuntimeError(f"In the game {seed!r}: {dict(record.forfeits)}")
    turns = [_seen(state) for state in starts]
    return Seen(
        figures=np.concatenate([turn.figures for turn in turns]),
        alive=np.concatenate([turn.alive for turn in turns]),
        winner=start.order.index(record.winner) if record.winner else -1,
        features=turns[0].names,
    )


def _start(rng: Random) -> State:
    (seats,) = rng.choices(list(_SEATS), list(_SEATS.values()))
    (sets,) = rng.choices(list(_SETS), list(_SETS.values()))
    fortify, trade_at = rng.choice(["connected", "adjacent"]), rng.choice([5, 6])
    game = Game(sets=sets, fortify=fortify, trade_at=trade_at)  # type: ignore[arg-type]
    board = made_up_map(rng) if rng.random() < _MADE_UP else None
    has_neutrals = rng.random() < _WITH_NEUTRALS
    state = deal(seats + has_neutrals, seed=rng.randrange(2**32), map=board, game=game)
    if not has_neutrals:
        return state
    *order, idle = state.order
    owners = tuple("neutral" if owner == idle else owner for owner in state.position.owner_at)
    return State(replace(state.position, owner_at=owners), tuple(order), state.turn)


def _seen(state: State) -> Features:
    features = features_of(MapArrays(state.position), board_of(state.position, state.order))
    places = (np.arange(len(state.order)) - state.order.index(state.player)) % len(state.order)
    return with_orders_of_play(features, places[None])
