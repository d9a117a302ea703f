"""The rules of a game beyond its dice: what sets are worth, and how far one may fortify."""

from collections.abc import Iterable
from dataclasses import dataclass

from .._core import limits
from .._core.counts import count
from .._core.frozen import assign
from .._core.names import find
from .._dice.editions import EDITIONS, FORTIFYING, SETS, edition_name


@dataclass(frozen=True, kw_only=True)
class Game:
    """Which game is being played, and how many sets all its players have traded so far.

    `sets` is "progressive" or "fixed", and `fortify` is "connected", "adjacent" or "none". Left
    out, they are the edition's. Raises `RiskError` for a name that is none of its choices.
    """

    edition: str = "classic"
    sets: str | None = None
    sets_traded: int = 0
    fortify: str | None = None

    def __post_init__(self) -> None:
        name = edition_name(self.edition)
        assign(
            self,
            edition=name,
            sets=_chosen(self.sets, SETS, "rule for sets") or EDITIONS[name].sets,
            sets_traded=count(self.sets_traded, "Sets traded", most=limits.SETS_TRADED),
            fortify=_chosen(self.fortify, FORTIFYING, "fortifying rule") or EDITIONS[name].fortify,
        )


def _chosen(given: str | None, choices: Iterable[str], kind: str) -> str | None:
    return None if given is None else find(given, choices, kind)


USUAL = Game()
