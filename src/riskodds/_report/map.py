"""A map in words."""

from .._board.map import Map
from .._core.names import plural
from .style import Lines, Rows, Style, cell_width, records
from .words import territories

_WIDEST_NAME = 30
_NO_BREAK_SPACE = "\xa0"


def text(board: Map, style: Style) -> Lines:
    """Yield the lines that `risk map` prints, from which a user can check how a map was read.

    They give its size, and then each continent with its bonus, its territories and their exits. A
    border that can be crossed only one way is marked.
    """
    links = {
        (territory.name, target) for territory in board.territories for target in territory.borders
    }
    one_way = {(source, target) for source, target in links if (target, source) not in links}
    two_way_count = (len(links) - len(one_way)) // 2
    borders = plural(two_way_count + len(one_way), "border")
    if one_way:
        borders += f" ({len(one_way)} one-way)"
    continents = plural(len(board.continents), "continent")
    yield style.paint(f"{territories(len(board.territories))}, {borders}, {continents}", "strong")
    width = min(max(cell_width(territory.name) for territory in board.territories), _WIDEST_NAME)
    for continent in board.continents:
        members = [
            territory for territory in board.territories if territory.continent == continent.name
        ]
        size = territories(len(members))
        yield from ["", f"{style.paint(continent.name, 'strong')}: {size}, bonus {continent.bonus}"]
        for territory in members:
            exits = [
                f"{target} (one-way)" if (territory.name, target) in one_way else target
                for target in territory.borders
            ]
            yield from _territory_lines(territory.name, exits, width, style)


def _territory_lines(name: str, exits: list[str], name_width: int, style: Style) -> Lines:
    """Yield one territory's entry in `risk map`: its name, and beside it those that it can attack.

    The name is padded to `name_width`, so that the lists line up. A long list is wrapped, but never
    inside a name such as "North Africa".
    """
    unbreakable = [target.replace(" ", _NO_BREAK_SPACE) for target in exits]
    listed = ", ".join(unbreakable) or "(attacks nothing)"
    wrapped = style.wrap(listed, indent=" " * (name_width + 4))
    first_line, *other_lines = (line.replace(_NO_BREAK_SPACE, " ") for line in wrapped)
    gap = " " * (name_width - cell_width(name))
    yield f"  {name}{gap}  {style.paint(first_line.lstrip(), 'faint')}"
    for line in other_lines:
        yield style.paint(line, "faint")


def rows(board: Map, _style: Style) -> Rows:
    """Return a row for each territory, with its continent and borders, for CSV or a data frame."""
    bonuses = {continent.name: continent.bonus for continent in board.continents}
    return records(
        {
            "territory": territory.name,
            "continent": territory.continent,
            "bonus": bonuses[territory.continent],
            "borders": "; ".join(territory.borders),
        }
        for territory in board.territories
    )
