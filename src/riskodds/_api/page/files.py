"""Files and links that the page opens and saves. It sends their content, never a path."""

from typing import Any, Literal

from pydantic import Base64Bytes

from ..._advice.luck import luck_in
from ..._core.errors import located
from ..._core.names import plural
from ..._files.files import Content, exported, game_in, kind_of, opened, scenario_in
from ..._files.games.records import record_data
from ..._files.scenarios import scenario_data
from ..._files.schema import MapModel
from ..._files.tables.delimited import write_rows
from ..._game.history import length_of, turns_of
from ..._report.words import territories
from ..._scenario.scenario import Scenario, scenario_of
from ..requests import WithRules
from .mending import BoardRequest, mended


class OpenRequest(WithRules):
    name: str
    content: Base64Bytes
    map: MapModel | None = None
    encoding: str | None = None
    prefer: Literal["position", "log"] = "position"  # Of a workbook that has both.
    came_with_map: bool = False  # If not, a game's log is on the map that it shows.


class ExportRequest(BoardRequest):
    kind: str


def open_file(request: OpenRequest) -> dict[str, Any]:
    """A scenario, a whole game, or the text of a battle log. A position goes on the page's map."""
    name = request.name[:200]
    with located(name), opened(request.content, request.encoding, request.prefer) as content:
        kind = kind_of(content)
        if kind == "log":  # It is judged whole, so that a damaged one replaces nothing.
            battles = luck_in(content, request.played()).battles
            return {
                "kind": kind,
                "log": _as_text(content),
                "summary": f"{name}: {plural(len(battles), 'battle')}.",
            }
        uses_map = kind == "position" or (kind == "game" and request.came_with_map)
        board = request.map.value() if request.map and uses_map else None
        if kind == "game":
            record = game_in(content, board)
            return {
                "kind": kind,
                "scenario": scenario_data(scenario_of(record.end)),
                "record": record_data(record),
                "summary": f"{name}: a game of {length_of(turns_of(record))}.",
            }
        scenario = scenario_in(content, board)
    return {
        "kind": kind,
        "scenario": scenario_data(scenario),
        "summary": f"{name}: {_held(scenario)}.",
    }


def export(request: ExportRequest) -> dict[str, Any]:
    return {"text": exported(mended(request.scenario)[0], request.kind)}


def _as_text(content: Content) -> str:
    """The page keeps a log as text, to ask about it again under other rules."""
    if isinstance(content, str):
        return content
    width = max(len(line.cells) for line in content.lines)
    return write_rows(([*map(line.cell, range(width))] for line in content.lines), "\t")


def _held(scenario: Scenario) -> str:
    held = sum(one.armies > 0 for one in scenario.territories.values())
    whole = territories(len(scenario.map.territories))
    if not held:
        return f"a map of {whole}, with no armies"
    return f"armies on {held:,} of {whole}, for {plural(len(scenario.position.players), 'player')}"
