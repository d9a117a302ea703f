"""Writing a map as a Conquest file, which is the easiest form for a person to correct."""

from ..._board.map import Map, Territory
from ..._core.errors import RiskError, quoted

_HEADER = "[Map]\nauthor=riskodds"


def conquest_text(board: Map) -> str:
    """Return the map as a Conquest file: each continent's bonus, and a line for each territory."""
    continents = [f"{_field(continent.name)}={continent.bonus}" for continent in board.continents]
    territories = [_territory_line(territory) for territory in board.territories]
    sections = [[_HEADER], ["[Continents]", *continents], ["[Territories]", *territories]]
    return "\n\n".join("\n".join(lines) for lines in sections) + "\n"


def _territory_line(territory: Territory) -> str:
    """Return NAME,X,Y,CONTINENT and the neighbours. X and Y are empty if it has no point."""
    x, y = (str(round(figure)) for figure in territory.point) if territory.point else ("", "")
    neighbours = map(_field, territory.borders)
    return ",".join([_field(territory.name), x, y, _field(territory.continent), *neighbours])


def _field(name: str) -> str:
    """Return a name without its commas, since the format has no way to quote one.

    Names are matched without their punctuation, so a log's names still fit the map.
    """
    written = " ".join(name.replace(",", " ").split())
    if not written or written.startswith(("[", ";")):
        raise RiskError(f"A Conquest map cannot hold the name {quoted(name)}. Save it as .json.")
    return written
