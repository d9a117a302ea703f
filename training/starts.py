"""The boards that training games start from, under the rules that people play by."""

from random import Random
from typing import NamedTuple, TypeVar

from riskodds import Game
from riskodds.play import State, deal

from .maps import made_up_map
from .settled import settled_start

Choice = TypeVar("Choice")

# Each of these is played so often, in proportion.
_SEATS = {2: 4, 3: 4, 4: 9, 5: 3, 6: 2}
_SETS = {"progressive": 12, "fixed": 6, (4, 6, 8): 1, (4, 6, 8, 10, 12, 15, 20): 1, "none": 1}
_WAYS_TO_WIN = {"world": 32, "capitals": 10, "70%": 6, "75%": 1, "85%": 1}

_CHANCE_OF_A_DEAL = 1 / 10
_CHANCE_OF_A_MADE_UP_MAP = 0.3
_CHANCE_OF_A_NEUTRAL = 0.5
"""In a deal for two."""
_CHANCE_OF_CAPITALS_THAT_DO_NOT_WIN = 0.08


class Start(NamedTuple):
    state: State
    is_dealt: bool


def random_start(rng: Random) -> Start:
    """Return a settled board, or now and then a random deal."""
    seats = _drawn(_SEATS, rng)
    game = Game(
        sets=_drawn(_SETS, rng),  # type: ignore[arg-type]
        fortify=rng.choice(["connected", "connected", "adjacent"]),
        trade_at=rng.choice([5, 6]),
        win_by=_drawn(_WAYS_TO_WIN, rng),
    )
    board = made_up_map(rng) if rng.random() < _CHANCE_OF_A_MADE_UP_MAP else None
    if rng.random() < _CHANCE_OF_A_DEAL:
        neutral = seats == 2 and rng.random() < _CHANCE_OF_A_NEUTRAL
        state = deal(seats, seed=rng.randrange(2**32), map=board, game=game, neutral=neutral)
        return Start(state, is_dealt=True)
    capitals = game.win_by == "capitals" or rng.random() < _CHANCE_OF_CAPITALS_THAT_DO_NOT_WIN
    return Start(settled_start(rng, board, seats, game, capitals=capitals), is_dealt=False)


def _drawn(proportions: dict[Choice, int], rng: Random) -> Choice:
    return rng.choices(list(proportions), list(proportions.values()))[0]
