"""A map in words."""

from .._board.map import Map
from .._core.names import plural
from .style import Lines, Rows, Style, cell_width, records
from .words import territories


def text(board: Map, style: Style) -> Lines:
    links = {(t.name, other) for t in board.territories for other in t.borders}
    one_way = {(source, target) for source, target in links if (target, source) not in links}
    borders = plural((len(links) + len(one_way)) // 2, "border")
    yield style.paint(
        f"{territories(len(board.territories))}, "
        f"{borders}{f' ({len(one_way)} one-way)' if one_way else ''}, "
        f"{plural(len(board.continents), 'continent')}",
        "strong",
    )
    width = min(max(cell_width(territory.name) for territory in board.territories), 30)
    for continent in board.continents:
        members = [t for t in board.territories if t.continent == continent.name]
        size = territories(len(members))
        yield from ["", f"{style.paint(continent.name, 'strong')}: {size}, bonus {continent.bonus}"]
        for t in members:
            names = (name + " (one-way)" * ((t.name, name) in one_way) for name in t.borders)
            # Joined by no-break spaces while wrapping, so that no name is split.
            listed = ", ".join(name.replace(" ", "\xa0") for name in names) or "(attacks nothing)"
            first, *rest = (
                line.replace("\xa0", " ") for line in style.wrap(listed, " " * (width + 4))
            )
            gap = " " * (width - cell_width(t.name))
            yield f"  {t.name}{gap}  {style.paint(first.lstrip(), 'faint')}"
            yield from (style.paint(line, "faint") for line in rest)


def rows(board: Map, _style: Style) -> Rows:
    bonuses = {continent.name: continent.bonus for continent in board.continents}
    return records(
        {
            "territory": t.name,
            "continent": t.continent,
            "bonus": bonuses[t.continent],
            "borders": "; ".join(t.borders),
        }
        for t in board.territories
    )
