"""A result's wording, which is made once for both the terminal and the page.

The report of each question about a turn has a function, `wording`, that gives one of these. Its
`text` lays that out for a terminal, and its route sends the same value to the page. Both show
whatever lines they find, so a new sentence needs only to be added to one of the lists.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from .._core.places import with_places_marked
from .._core.result import Record
from .style import Lines, Style

if TYPE_CHECKING:
    from .._board.position import Position

INDENT = "  "


@dataclass(frozen=True, kw_only=True)
class Wording(Record):
    """The sentences that any result may have. Each question adds its own steps or rows."""

    headline: str
    """The answer, in one sentence."""
    caution: str = ""
    """What must be read before the answer is trusted, if anything."""
    summary: tuple[str, ...] = ()
    """More about the answer as a whole."""
    closing: tuple[str, ...] = ()
    """What follows the steps or the rows."""
    notes: tuple[str, ...] = ()
    """The small print."""


def said(*sentences: str) -> tuple[str, ...]:
    """Return the sentences that are not empty, since an empty one means nothing to say."""
    return tuple(sentence for sentence in sentences if sentence)


def quoted_from_library(sentence: str, position: "Position") -> str:
    """Return a plain sentence of the library's, such as a `reason`, with its places marked."""
    setup = position.setup
    return with_places_marked(sentence, [*setup.names, *setup.continents])


def top_lines(wording: Wording, style: Style) -> Lines:
    """Yield a report's headline, caution and summary for a terminal, and then an empty line.

    The reports on a turn, goals, threats and a guard all open with these, and so look alike.
    """
    yield from style.heading(wording.headline)
    yield from style.caution(wording.caution)
    yield from paragraphs(wording.summary, style)
    yield ""


def paragraphs(sentences: Iterable[str], style: Style) -> Lines:
    """Yield each sentence on lines of its own."""
    for sentence in sentences:
        yield from style.wrap(sentence, INDENT)


def small_print(notes: Iterable[str], style: Style) -> Lines:
    """Yield each note on faint lines of its own."""
    for note in notes:
        yield from style.note(note, INDENT)
