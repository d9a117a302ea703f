"""Errors and warnings. Each names its cause and place; a front end adds its own way out."""

import re
import sys
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from enum import Enum, auto

# Control codes, marks that reorder text, and lone surrogates: a terminal must not see them.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """`text` with whatever could steer a terminal replaced by U+FFFD."""
    return _UNPRINTABLE.sub("\ufffd", text)


def quoted(value: object) -> str:
    """A user's value as a message shows it: in quotes if it is text, and never very long."""
    if isinstance(value, int) and abs(value) > 10**40:
        return "a number that large"
    text = str(value)
    text = text if len(text) <= 60 else text[:57] + "..."
    return f'"{text}"' if isinstance(value, str) else text


class Remedy(Enum):
    """Ways out that differ between the command, the API and the page."""

    NAME_A_PATH = auto()
    LIST_TERRITORIES = auto()
    LIST_MODIFIERS = auto()
    OPEN_AS_GAME = auto()
    OPEN_AS_LOG = auto()
    OPEN_AS_POSITION = auto()
    TRY_A_PATH = auto()
    USE_FAIR_DICE = auto()


class RiskError(ValueError):
    """Input that riskodds cannot answer for.

    `cause` says what is wrong, and `place` where, as in ("game.csv", "line 3").
    """

    def __init__(
        self, message: str, *, place: tuple[str, ...] = (), remedy: Remedy | None = None
    ) -> None:
        self.cause, self.place = printable(message), tuple(map(printable, place))
        self._remedy = remedy
        super().__init__(": ".join([*self.place, self.cause]))


class UnreadableError(RiskError):
    """A file, link or request that is damaged, or is not what it should be."""


class IllegalMoveError(RiskError):
    """A path or an ending that is understood, but that the rules do not allow."""


class RiskWarning(UserWarning):
    """Input that was answered for, but may not be what was meant."""


_place: ContextVar[tuple[str, ...]] = ContextVar("place", default=())
_noted: ContextVar[dict[str, str] | None] = ContextVar("noted", default=None)


def explained(error: RiskError, ways_out: Mapping[Remedy, str]) -> str:
    """The message, and the way out that a front end offers for it."""
    way_out = ways_out.get(error._remedy) if error._remedy else None
    return f"{error} {way_out}" if way_out else str(error)


@contextmanager
def located(place: str) -> Iterator[None]:
    """Put `place` in front of any of our errors and warnings raised inside."""
    outer = _place.set((*_place.get(), place))
    try:
        yield
    except RiskError as error:
        raise type(error)(error.cause, place=(place, *error.place), remedy=error._remedy) from None
    finally:
        _place.reset(outer)


def warn(cause: str) -> None:
    """Tell the front end that is `noting`, or else the program that called the library."""
    message = printable(": ".join([*_place.get(), cause]))
    if (noted := _noted.get()) is not None:
        noted.setdefault(cause, message)
        return
    level, ours = 1, ("riskodds.", "dataclasses")
    while sys._getframe(level).f_globals.get("__name__", "").startswith(ours):
        level += 1
    warnings.warn(message, RiskWarning, stacklevel=level + 1)


@contextmanager
def noting() -> Iterator[Mapping[str, str]]:
    """Gather the warnings given inside, once each, by cause. Other threads keep their own."""
    noted: dict[str, str] = {}
    outer = _noted.set(noted)
    try:
        yield noted
    finally:
        _noted.reset(outer)
