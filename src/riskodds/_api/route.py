"""One row of a table of routes."""

from typing import NamedTuple

from .._core.questions import Lane


class Route(NamedTuple):
    """The function that answers, by name, so that a phone loads only what its question needs."""

    module: str
    function: str
    lane: Lane
