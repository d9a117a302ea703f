"""Being a program that another engine can seat, which is what `risk bot` does.

The engine writes a scenario on each line, and we answer each with a move on one line. After a game
the engine writes `{"winner": NAME}`, which takes no answer. `outside.py` is the engine's side.
"""

import json
from collections.abc import Callable, Iterable

from .._core.errors import RiskError, located
from .._files.scenarios import scenario_from
from .._files.schema import parse_json
from .._game.moves import Move, move_data
from .._game.referee import Player, describe_crash
from .named import Command, FunctionInFile, player_named
from .printing import printing_safely


def serve(player_name: str, lines: Iterable[str], write_line: Callable[[str], None]) -> None:
    """Answer each scenario in `lines` with the named player's move, until the lines run out.

    This is `risk bot`, which lets another program's game engine seat one of our players. Each line
    in or out is JSON. A line that only announces a game's winner takes no answer.
    """
    with printing_safely():
        player = _function_named(player_name)
        for line_number, line in enumerate(lines, start=1):
            if not line.strip():
                continue
            with located(f"line {line_number}"):
                message = parse_json(line)
                if isinstance(message, dict) and "winner" in message:
                    continue
                move = _move_for(player, message)
                write_line(json.dumps(move_data(move)))


def _function_named(name: str) -> Player:
    """Return the player that `risk bot` is to serve. It must be one that runs in Python."""
    player = player_named(name)
    if isinstance(player, Command):
        raise RiskError("That player is a program already. Run it directly.")
    if isinstance(player, FunctionInFile):
        return player.load()
    return player


def _move_for(player: Player, scenario_json: object) -> Move:
    """Return the player's move in a scenario that another game engine sent to `risk bot`.

    The player sees only what it is allowed to. A scenario with no move to make, a crash or an
    illegal move raises `RiskError`, so that the engine is never sent a bad move.
    """
    scenario = scenario_from(scenario_json)
    if not scenario.turn:
        raise RiskError('A scenario for a bot needs a "turn", which says whose move it is.')
    state = scenario.state()
    if state.winner:
        raise RiskError(f"{state.winner} has won, so there is no move to make.")
    try:
        move = player(state.seen_by(state.player))
    except Exception as error:
        raise RiskError(f"The player failed: {describe_crash(error)}") from None
    state.play(move)  # An illegal move is better explained here than by the other engine.
    return move
