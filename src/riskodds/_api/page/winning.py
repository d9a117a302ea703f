"""How the game on the board is won, and whether it has been."""

from typing import TypedDict

from ..._board.position import Position
from ..._board.winning import WORLD, way_to_win, winner_of


class Winning(TypedDict):
    way: str
    """The way to win that is in force, as `win_by` names it."""
    reminder: str
    """A sentence that names the way to win, unless nobody could expect another."""
    game_over: str
    """A sentence that says who has won, if anyone has."""
    capitals: list[str]


def winning(position: Position) -> Winning:
    way, setup = way_to_win(position), position.setup
    goes_without_saying = way.name == WORLD and len(setup.capitals) < 2
    return Winning(
        way=way.name,
        reminder="" if goes_without_saying else f"This game is won by {way.description}.",
        game_over=_game_over(position),
        capitals=[setup.names[capital] for capital in setup.capitals],
    )


def _game_over(position: Position) -> str:
    """Return a sentence that says who has won and how, or nothing while the game goes on."""
    winner = winner_of(position)
    if winner is None:
        return ""
    if len(position.players) == 1:
        return f"{winner} has won the game."
    return f"{winner} has won the game, by {way_to_win(position).description}."
