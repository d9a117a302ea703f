"""Whole games: a state with its legal moves, the deal, the referee, players and matches.

>>> state = deal(["red", "blue"], seed=1)
>>> state.player, state.phase
('red', 'place')
>>> play_game(state, {"red": greedy, "blue": random}, seed=1).winner
'red'
"""

from ._files.files import load_record, save_record
from ._game.deal import deal
from ._game.moves import Attack, End, Fortify, Hold, Move, MoveIn, Place, Trade
from ._game.phases import TurnSoFar
from ._game.record import GameRecord, Played, Reported
from ._game.referee import Player, play_game
from ._game.state import State
from ._players.match import Forfeit, Match, Score, match
from ._players.raider import raider
from ._players.simple import greedy, random
from ._players.strong import strong
from ._players.turtle import turtle

__all__ = [
    "Attack",
    "End",
    "Forfeit",
    "Fortify",
    "GameRecord",
    "Hold",
    "Match",
    "Move",
    "MoveIn",
    "Place",
    "Played",
    "Player",
    "Reported",
    "Score",
    "State",
    "Trade",
    "TurnSoFar",
    "deal",
    "greedy",
    "load_record",
    "match",
    "play_game",
    "raider",
    "random",
    "save_record",
    "strong",
    "turtle",
]
