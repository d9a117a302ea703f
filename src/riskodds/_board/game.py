"""The rules of a game beyond its dice: sets of cards, fortifying, and the way to win."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from .._core import limits
from .._core.counts import count, parse_count
from .._core.errors import RiskError, quoted
from .._core.frozen import assign
from .._core.names import find
from .._dice.editions import EDITIONS, FORTIFYING, SETS, TRADING_AT, edition_name
from .winning import checked_way

BY_EDITION = "edition"
"""The `trade_at` of a game that does not give one. None could not say so, since it means never."""


@dataclass(frozen=True, kw_only=True)
class Game:
    """Which game is being played, and how many sets all its players have traded so far.

    `sets` is "progressive", "fixed", "risiko", "none", or a list of values whose last repeats.
    `trade_at` is the hand that must be traded at once after a kill: 6, 5, or None for never.
    `fortify` is "connected", "adjacent" or "none". `capital_income` is the armies that each capital
    brings its holder. Left out, all four are the edition's. `win_by` is a way to win, such as
    "world", "capitals" or "70%". Left out, a board with two capitals or more is won by those.
    A turn may end with so many `fortify_moves`. With `trade_after_kill`, a player who has just made
    a kill trades as at the start of a turn, and so may hand in a set from three or four cards.
    Raises `RiskError` for a value that is none of its choices.
    """

    edition: str = "classic"
    sets: str | Sequence[int] | None = None
    sets_traded: int = 0
    trade_at: int | str | None = BY_EDITION
    fortify: str | None = None
    win_by: str | None = None
    capital_income: int | None = None
    fortify_moves: int = 1
    trade_after_kill: bool = False

    def __post_init__(self) -> None:
        name = edition_name(self.edition)
        edition = EDITIONS[name]
        fortify = edition.fortify if self.fortify is None else self.fortify
        income = edition.capital_income if self.capital_income is None else self.capital_income
        if not isinstance(self.trade_after_kill, bool):
            given = quoted(self.trade_after_kill)
            raise RiskError(f"trade_after_kill is true or false, not {given}.")
        moves = count(self.fortify_moves, "Fortifying moves", least=1, most=limits.FORTIFY_MOVES)
        assign(
            self,
            edition=name,
            sets=_sets(edition.sets if self.sets is None else self.sets),
            sets_traded=count(self.sets_traded, "Sets traded", most=limits.SETS_TRADED),
            trade_at=edition.trade_at if self.trade_at == BY_EDITION else _trade_at(self.trade_at),
            fortify=find(fortify, FORTIFYING, "fortifying rule"),
            win_by=None if self.win_by is None else checked_way(self.win_by),
            capital_income=count(income, "A capital's income", most=limits.CAPITAL_INCOME),
            fortify_moves=moves,
        )


def _sets(given: object) -> str | tuple[int, ...]:
    """Return the name of a rule for sets, or the values in a list or in text such as "4,6,8"."""
    if isinstance(given, str) and not re.match(r"\s*[\[(]?\d", given):
        return find(given, SETS, "rule for sets")
    if isinstance(given, str):
        given = [parse_count(value, "A set") for value in re.findall(r"[^\s,;()\[\]]+", given)]
    values = list(given) if isinstance(given, Iterable) else [given]
    count(len(values), "Values of sets", least=1, most=limits.SETS_TRADED)
    return tuple(count(value, "A set", least=1, most=limits.STACK) for value in values)


def _trade_at(given: object) -> int | None:
    """Return the hand that a kill forces a trade at, which is None for never."""
    for word, cards in TRADING_AT.items():
        if str(given).strip().lower() == word:
            return cards
    raise RiskError(f"A kill forces a trade at 6 cards, at 5, or none; not at {quoted(given)}.")


USUAL = Game()
