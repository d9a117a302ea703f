"""Showing what a bot prints, without letting it steer the terminal.

A bot's text goes to standard error, so that it is never taken for the answer of a command. Each
control code in it is replaced, apart from tabs and line ends.
"""

import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO, cast

from .._core.errors import printable

_BETWEEN_TABS_AND_LINE_ENDS = re.compile(r"[^\t\n]+")


def printable_lines(text: str) -> str:
    """Return `text` with its tabs and line ends, but with no other control code."""
    return _BETWEEN_TABS_AND_LINE_ENDS.sub(lambda found: printable(found.group()), text)


@contextmanager
def printing_safely() -> Iterator[None]:
    """Send what Python code prints inside this block to standard error, without control codes.

    A user's bot runs in such a block, so that what it prints is never taken for the command's
    answer, and cannot steer the terminal.
    """
    stream = cast(TextIO, _PrintableStream(sys.stderr))
    with redirect_stdout(stream), redirect_stderr(stream):
        yield


class _PrintableStream:
    """A stand-in for a text stream, which makes text printable before it is written."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        return self._stream.write(printable_lines(text))

    def writelines(self, lines: Iterable[str]) -> None:
        self.write("".join(lines))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)
