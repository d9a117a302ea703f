"""Seating the players of a match, and playing its games one after another in one process.

A game depends only on the terms of the match and on its own number. So it is the same game
whichever process plays it, and whatever that process played before.
"""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from .._core.frozen import FrozenMapping
from .._files.files import save_record
from .._game.deal import deal
from .._game.record import GameRecord
from .._game.referee import Player, RemotePlayer, play_game
from .named import BUILT_IN, Command, FunctionInFile, player_named
from .terms import GameEnd, MatchTerms
from .timing import TimedFunction

if TYPE_CHECKING:
    from .outside import OutsideBot


class Host:
    """Plays whichever games of a match it is given. It must be closed once it has played any."""

    def __init__(self, terms: MatchTerms) -> None:
        """Get a player ready for each name or function in a match's `terms`, to play its games.

        A name that means no player raises `RiskError`. No bot's process is started yet.
        """
        self._terms = terms
        self._outside_bots: list[OutsideBot] = []
        self._players = [self._seat(player) for player in terms.players]

    def play(self, game_number: int) -> GameEnd:
        """Deal and play one game of the match, save it if asked, and return who won or forfeited.

        With three players, games 0 to 2 share one deal and games 3 to 5 the next. The players move
        one seat along for each game, so that every deal is played from every seat and the match is
        fair. All seeds come from the game's number, so the game is the same whichever process plays
        it.
        """
        terms = self._terms
        seat_count = len(self._players)
        deal_number, seats_moved = divmod(game_number, seat_count)
        start = deal(
            seat_count,
            seed=f"{terms.seed} deal {deal_number}",
            map=terms.map,
            rules=terms.rules,
            game=terms.game,
            neutral=terms.neutral,
        )
        index_by_colour = {
            colour: (seat - seats_moved) % seat_count for seat, colour in enumerate(start.order)
        }
        players = {colour: self._players[index] for colour, index in index_by_colour.items()}

        random_seed = f"{terms.seed} players {game_number}"
        dice_seed = f"{terms.seed} dice {game_number}"
        for bot in self._outside_bots:
            bot.begin_game(random_seed)
        with _random_seeded_with(random_seed):
            record = play_game(start, players, seed=dice_seed, turns=terms.turns)
        for bot in self._outside_bots:
            bot.end_game(record.winner)

        self._save(record, game_number, index_by_colour)
        return GameEnd(
            number=game_number,
            winner=index_by_colour[record.winner] if record.winner else None,
            forfeits={index_by_colour[colour]: cause for colour, cause in record.forfeits.items()},
        )

    def close(self, *, gently: bool) -> None:
        """End every bot's process. If `gently`, each may first finish by itself."""
        for bot in self._outside_bots:
            bot.stop(gently=gently)

    def _seat(self, given: str | Player) -> Player | RemotePlayer:
        """Return the player that the referee will ask for moves, for a name or function in a match.

        A user's bot must not hang the match. So a program or a Python file gets a process of its
        own, and a function gets a time limit. Built-in players need neither.
        """
        player = player_named(given) if isinstance(given, str) else given
        if isinstance(player, Command | FunctionInFile):
            return self._seat_outside(player)
        if player in BUILT_IN.values():
            return player
        return TimedFunction(player, self._terms.timeout)

    def _seat_outside(self, player: Command | FunctionInFile) -> Player | RemotePlayer:
        """Return a player whose moves come from a user's program or file, in another process.

        The host keeps a list of these, to tell them when a game starts and ends, and to stop their
        processes after the match.
        """
        from .outside import ProgramBot, PythonFileBot

        bot: ProgramBot | PythonFileBot
        if isinstance(player, Command):
            bot = ProgramBot(player, self._terms.timeout)
        else:
            bot = PythonFileBot(player, self._terms.timeout)
        self._outside_bots.append(bot)
        return bot

    def _save(self, record: GameRecord, game_number: int, index_by_colour: dict[str, int]) -> None:
        """Save a finished game as a file such as "game-007.json", if the match has a record folder.

        The user can then replay or review it. A game knows its players only by colour, so the
        record also gets the name of the bot that played each colour.
        """
        terms = self._terms
        if terms.record_folder is None:
            return
        names = {colour: terms.names[index] for colour, index in index_by_colour.items()}
        digits = len(str(terms.games))
        file = terms.record_folder / f"game-{game_number + 1:0{digits}}.json"
        save_record(replace(record, players=FrozenMapping(names)), file)


@contextmanager
def _random_seeded_with(seed: str) -> Iterator[None]:
    """Seed Python's `random` inside the `with` block, and then put it back as it was.

    A bot that uses `random` then plays the same game for the same seed of a match, and the program
    that called `match` keeps its own random numbers.
    """
    earlier_state = random.getstate()
    random.seed(seed)
    try:
        yield
    finally:
        random.setstate(earlier_state)
