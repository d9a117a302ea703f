"""Sentences that the library gives as plain text, made ready for the page to translate."""

from functools import cache

from ..._board.map import classic_map
from ..._core.places import with_places_marked


def translatable(sentence: str) -> str:
    """Return a plain sentence, such as an error's, with the classic board's places marked.

    That is the only board whose names the page translates.
    """
    return with_places_marked(sentence, _classic_places())


@cache
def _classic_places() -> list[str]:
    board = classic_map()
    territories = [territory.name for territory in board.territories]
    return territories + [continent.name for continent in board.continents]
