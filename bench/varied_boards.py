"""A hundred boards of every kind that people ask about. Only the slowest few were ever profiled.

They are early and late, for 2 to 6 players, with large hands, stacks of hundreds, and other maps.
"""

import sys
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from random import Random

from riskodds import Game
from riskodds._board.transitions import with_armies, with_hands
from riskodds._game.phases import TurnSoFar
from riskodds._game.state import state_at
from riskodds.play import State, deal, greedy, play_game, raider, turtle

sys.path.append(str(Path(__file__).parent.parent))
_made_up_map = import_module("training.maps").made_up_map
_settled_start = import_module("training.settled").settled_start

BOARDS = 100
_ON_OTHER_MAPS = 20
_SCALE_FOR_HUNDREDS = 12


def is_classic(number: int) -> bool:
    return number < BOARDS - _ON_OTHER_MAPS


def varied_board(number: int) -> State:
    """Return the board of this number. The five kinds take turns, and so do the sizes of table."""
    rng = Random(f"varied {number}")
    seats = 2 + number // 5 % 5
    game = Game(sets=rng.choice(["progressive", "progressive", "fixed"]))
    board = None if is_classic(number) else _made_up_map(rng)
    kind = ("early", "late", "settled", "large hands", "hundreds")[number % 5]
    if kind in ("early", "late"):
        start = deal(seats, seed=number, map=board, game=game)
        return _after_rounds(start, 1 if kind == "early" else 8, rng)
    state: State = _settled_start(rng, board, seats, game, capitals=rng.random() < 0.2)
    position = state.position
    if kind == "large hands":
        hands = tuple((name, rng.randint(3, 5)) for name in sorted(position.players))
        later_game = replace(position.game, sets_traded=rng.randint(4, 10))
        position = replace(with_hands(position, hands), game=later_game)
    if kind == "hundreds":
        stacks = [
            armies * _SCALE_FOR_HUNDREDS if armies > 4 else armies for armies in position.armies_at
        ]
        position = with_armies(position, stacks)
    return state_at(position, state.order, TurnSoFar(state.player))


def _after_rounds(start: State, rounds: int, rng: Random) -> State:
    """Return the game after so many rounds between simple players, or fewer if it would be over."""
    players = {name: rng.choice([turtle, turtle, raider, greedy]) for name in start.order}
    end = play_game(start, players, seed=0, turns=rounds * len(players)).end
    if end.winner:
        return _after_rounds(start, rounds // 2, rng) if rounds > 1 else start
    return end.seen_by(end.player)
