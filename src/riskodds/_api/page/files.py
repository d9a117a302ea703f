"""Files and links that the page opens and saves. It sends their content, never a path."""

from typing import Any, Literal

from pydantic import Base64Bytes

from ..._core.errors import located
from ..._files.files import exported, kind_of, opened, scenario_in
from ..._files.scenarios import scenario_data, scenario_from
from ..._files.schema import MapModel, Model
from .board import BoardRequest


class OpenRequest(Model):
    name: str
    content: Base64Bytes
    map: MapModel | None = None
    encoding: str | None = None
    prefer: Literal["position", "log"] = "position"  # Of a workbook that has both.


class ExportRequest(BoardRequest):
    kind: str


def open_file(request: OpenRequest) -> dict[str, Any]:
    """A scenario, or the text of a battle log. A position is laid on the page's current map."""
    with (
        located(request.name[:200]),
        opened(request.content, request.encoding, request.prefer) as text,
    ):
        kind = kind_of(text)
        if kind == "log":
            return {"kind": kind, "log": text}
        board = request.map.value() if request.map and kind == "position" else None
        return {"kind": kind, "scenario": scenario_data(scenario_in(text, board))}


def export(request: ExportRequest) -> dict[str, Any]:
    return {"text": exported(scenario_from(request.scenario), request.kind)}
