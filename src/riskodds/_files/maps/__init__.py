"""Map files: the community's Conquest and Domination formats, and a JSON graph."""

from ..._board.map import Map
from .conquest import conquest
from .domination import domination
from .entries import connected
from .graph import is_graph, parse_graph
from .sections import MapText, is_map
from .writing import conquest_text

__all__ = ["connected", "conquest_text", "is_graph", "is_map", "parse_graph", "parse_map"]


def parse_map(text: str) -> Map:
    """Return the map in a Conquest or a Domination file, told apart by their sections."""
    file = MapText(text)
    if file.has("territories") or file.has("countries"):
        is_conquest = file.has("territories")
    else:
        is_conquest = file.has("map") or any("=" in line for _, line in file.under("continents"))
    return connected(conquest(file) if is_conquest else domination(file))
