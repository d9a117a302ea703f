"""Files and links that the page opens and saves. It sends their content, never a path."""

from typing import Any, Literal

from pydantic import Base64Bytes

from ..._advice.luck import luck_in
from ..._core.errors import located
from ..._files.files import Content, exported, kind_of, opened, scenario_in
from ..._files.scenarios import scenario_data
from ..._files.schema import MapModel
from ..._files.tables.delimited import write_rows
from ..._report.words import plural, territories
from ..._scenario.scenario import Scenario
from ..requests import WithRules
from .board import BoardRequest
from .mending import mended


class OpenRequest(WithRules):
    name: str
    content: Base64Bytes
    map: MapModel | None = None
    encoding: str | None = None
    prefer: Literal["position", "log"] = "position"  # Of a workbook that has both.


class ExportRequest(BoardRequest):
    kind: str


def open_file(request: OpenRequest) -> dict[str, Any]:
    """A scenario, or the text of a battle log. A position is laid on the page's current map."""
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
        board = request.map.value() if request.map and kind == "position" else None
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
