"""The errors we raise. Each message names the cause and the way out."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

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


class RiskError(ValueError):
    """Input that riskodds cannot answer for."""

    def __init__(self, message: str) -> None:
        super().__init__(printable(message))


class UnreadableError(RiskError):
    """A file, link or request that is damaged, or is not what it should be."""


class IllegalMoveError(RiskError):
    """A path or an ending that is understood, but that the rules do not allow."""


@contextmanager
def located(place: str) -> Iterator[None]:
    """Put `place` in front of any of our errors raised inside."""
    try:
        yield
    except RiskError as error:
        raise type(error)(f"{place}: {error}") from None
