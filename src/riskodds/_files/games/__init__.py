"""Whole games: our own records, and other sites' logs. Every reader gives a `GameRecord`.

A site's reader only turns its sentences into `events`. `rebuilding` does the rest for all of them.
"""

import re
from contextlib import suppress

from ..._board.map import Map
from ..._core.errors import RiskError, UnreadableError
from ..._game.record import GameRecord
from ..schema import parse_json
from . import dominating12
from .rebuilding import rebuilt
from .records import is_record, record_from

__all__ = ["is_game", "parse_game"]


def is_game(text: str) -> bool:
    if re.match(r'\s*\{.*"record"', text, re.DOTALL):
        with suppress(RiskError):  # It may only be a player called "record", in a broken scenario.
            return is_record(parse_json(text))
    return dominating12.is_log(text)


def parse_game(text: str, board: Map | None = None) -> GameRecord:
    """Return the game in a record or a log.

    A record has its own map. A log is on `board`, or else on the map that it shows.
    """
    if re.match(r'\s*\{(?!\s*"message")', text):
        record = record_from(parse_json(text))
        if board and board != record.start.position.map:
            raise RiskError("This record has a map of its own. Leave out the other.")
        return record
    if not dominating12.is_log(text):
        raise UnreadableError(
            "This is not the log of a game. Give a record that riskodds saved, or a log from "
            'Dominating12, with lines such as "Ann started the turn."'
        )
    return rebuilt(dominating12.events_in(text), board, dominating12.SITE)
