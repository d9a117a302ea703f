"""Commands that play whole games, or look back on one."""

import sys
from functools import partial
from typing import Any

import click

import riskodds

from .._core.result import Result
from .advice import EFFORT
from .options import FILE, GAME_RULES, READING, RULES, Choices, Count, examples, question


@question(
    "review",
    click.argument("file", type=FILE),
    click.option("--player", metavar="NAME", help="Show only this player's moments, and more."),
    click.option("--turn", type=Count("--turn"), help="Judge only turn N."),
    EFFORT,
    *READING,
    epilog=examples(
        "risk review examples/game.json --plot game.png",
        "risk review examples/game.json --player red",
    ),
)
def review(choices: Choices, file: str, **options: Any) -> Result:
    """A finished game: was it the dice, or the play?

    FILE is a record that riskodds saved, or a log from Dominating12, pasted into a text file or as
    JSON. With no --map, a log's map is built from the log itself.
    """
    return riskodds.review(file, map=choices.map(), encoding=choices.encoding, **options)


@question(
    "match",
    click.argument("players", metavar="PLAYER PLAYER...", nargs=-1, required=True, type=FILE),
    click.option("--games", type=Count("--games"), help="How many to play (about 120)."),
    click.option("--seed", type=Count("--seed"), help="Chooses the deals and the dice (0)."),
    click.option("--record", type=FILE, metavar="DIR", help="Save each game in this folder."),
    click.option("--turns", type=Count("--turns"), help="Leave a game unfinished after N (500)."),
    click.option("--timeout", type=float, metavar="SECONDS", help="The longest for a move (10)."),
    click.option("--cores", type=Count("--cores"), help="How many to use. By default, all."),
    click.option("--neutral", is_flag=True, help="Hasbro's game for two: deal a third to neutral."),
    *GAME_RULES,
    *READING,
    *RULES,
    epilog=examples(
        "risk match greedy random --games 20",
        "risk match examples/bot.py:careful greedy greedy --games 12 --record games",
    ),
)
def match(choices: Choices, players: tuple[str, ...], **options: Any) -> Result:
    """Whole games between bots, with every deal played from every seat.

    A PLAYER is random, greedy, turtle, raider, strong, FILE.py:function, or cmd:COMMAND for a
    program. An illegal move, a crash or a timeout forfeits that game. A first move may take twelve
    times as long.
    """
    from .. import play

    given = {key: value for key, value in options.items() if value is not None}
    game = riskodds.Game(**choices.game_changes())
    return play.match(players, map=choices.map(), rules=choices.rules(), game=game, **given)


@click.command(epilog=examples("risk bot", "risk bot examples/bot.py:careful"))
@click.argument("player", required=False, type=FILE)
def bot(player: str | None) -> None:
    """Play as a program, so that another engine can seat a bot.

    It reads a scenario on each line, with its order and turn, and writes a move on each line.
    PLAYER is as for "risk match", and is strong unless given.
    """
    from .._players.named import DEFAULT_PLAYER
    from .._players.serving import serve

    lines = (line.decode("utf-8-sig", "replace") for line in sys.stdin.buffer)
    # The stream is named now, because `serve` sends all other printing to standard error.
    write_line = partial(click.echo, file=sys.stdout)
    serve(player or DEFAULT_PLAYER, lines, write_line)
