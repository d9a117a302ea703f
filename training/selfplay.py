"""Playing games through the referee, and noting what the estimate sees at each turn.

Most games are cut short, since many different boards teach more than a few long games.
"""

from collections.abc import Mapping
from random import Random

import numpy as np

from riskodds._estimate.boards import MapArrays, board_of
from riskodds._estimate.features import Features, features_of, with_orders_of_play
from riskodds._estimate.network import Weights
from riskodds._players.strong import Strong
from riskodds.play import Move, Player, State, greedy, play_game, raider, turtle

from .lessons import NO_WINNER, Lessons
from .settled import with_stacks_shuffled
from .starts import random_start

_SPARRING_PLAYERS = (turtle, turtle, raider, raider, greedy)
_CHANCE_OF_A_SPARRING_SEAT = 0.2
"""The estimate should meet more than its own habits."""
_EFFORT = 0.04
_TURNS_FROM_A_DEAL, _TURNS_FROM_A_SETTLED_BOARD = 70, 16
_CHANCE_OF_A_SHUFFLE = 0.1
"""After each turn of a game from a settled board."""


def lessons_from(seed: str, weights: Weights | None) -> list[Lessons]:
    """Play from one start, and return each stretch of turns that was played without a shuffle.

    With no weights yet, only the sparring players play. They are quick, so they play it out.
    """
    rng = Random(seed)
    state, is_dealt = random_start(rng)
    players = {name: _random_player(rng, weights) for name in state.order}
    is_played_out = is_dealt or weights is None
    turns_left = _TURNS_FROM_A_DEAL if is_played_out else _TURNS_FROM_A_SETTLED_BOARD
    stretches = []
    while turns_left and not state.winner:
        turns = turns_left if is_played_out else _turns_until_a_shuffle(rng, turns_left)
        states = _states_of_a_game(state, players, turns, f"{seed} {turns_left}")
        stretches.append(_lessons_in(states))
        turns_left -= turns
        state = states[-1]
        if not state.winner:
            state = with_stacks_shuffled(state, states[-2].player, rng)
    return stretches


def _random_player(rng: Random, weights: Weights | None) -> Player:
    if weights is None or rng.random() < _CHANCE_OF_A_SPARRING_SEAT:
        return rng.choice(_SPARRING_PLAYERS)
    return Strong(_EFFORT, weights)


def _turns_until_a_shuffle(rng: Random, most: int) -> int:
    turns = 1
    while turns < most and rng.random() > _CHANCE_OF_A_SHUFFLE:
        turns += 1
    return turns


def _states_of_a_game(
    start: State, players: Mapping[str, Player], turns: int, seed: str
) -> list[State]:
    """Play so many turns. Return the state at the start of each, and the state at the end."""
    states: list[State] = []

    def noting_each_turn(state: State) -> Move:
        if not states or states[-1].player != state.player:
            states.append(state)
        return players[state.player](state)

    record = play_game(start, dict.fromkeys(players, noting_each_turn), seed=seed, turns=turns)
    if record.forfeits:
        raise RuntimeError(f"In the game {seed!r}: {dict(record.forfeits)}")
    return [*states, record.end]


def _lessons_in(states: list[State]) -> Lessons:
    order, winner = states[0].order, states[-1].winner
    features = [features_at(state, order) for state in states]
    winners = np.full(len(states), NO_WINNER)
    winners[-1] = order.index(winner) if winner else NO_WINNER
    return Lessons(
        figures=np.concatenate([turn.figures for turn in features]),
        alive=np.concatenate([turn.alive for turn in features]),
        turns_to_come=np.arange(len(states))[::-1],
        winners=winners,
    )


def features_at(state: State, order: tuple[str, ...]) -> Features:
    """Return what the estimate sees of a state, with a seat for each player in the `order`."""
    position = state.seen_by(state.player).position
    features = features_of(MapArrays(position), board_of(position, order))
    places = (np.arange(len(order)) - order.index(state.player)) % len(order)
    return with_orders_of_play(features, places[None])
