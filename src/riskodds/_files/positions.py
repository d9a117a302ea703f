"""Positions as tables: who holds each territory, and with what."""

from .._core.errors import UnreadableError, located
from .._dice.modifiers import parse_modifiers
from .._game.holding import Holding
from .._game.map import Map
from .._game.scenario import Scenario
from .sheet import read_rows, write_rows

COLUMNS = ("territory", "owner", "armies")


def parse_position(text: str, board: Map) -> Scenario:
    """The position in a table, as a scenario with no path."""
    held: dict[str, Holding] = {}
    lines: dict[str, int] = {}
    for row in read_rows(text, COLUMNS, ["modifiers"]):
        with located(f"line {row.line}"):
            if not row.text("territory"):
                raise UnreadableError("The territory cell is empty. Name it, or remove the row.")
            name = board.territory(row.text("territory")).name
            if name in lines:
                raise UnreadableError(f"{name} is listed twice: here and on line {lines[name]}.")
            armies = row.number("armies") if row.text("owner") or row.text("armies") else 0
            modifiers = parse_modifiers(row.text("modifiers"))
            held[name] = Holding(row.text("owner"), armies, modifiers)
            lines[name] = row.line
    return Scenario(held, map=board)


def position_text(scenario: Scenario, separator: str = ",") -> str:
    """A row for every territory, the empty ones included, ready to be filled in."""
    rows: list[tuple[object, ...]] = [(*COLUMNS, "modifiers")]
    for territory in scenario.map.territories:
        held = scenario.holding(territory.name)
        rows.append((territory.name, held.owner, held.armies, " ".join(held.modifiers)))
    return write_rows(rows, separator)
