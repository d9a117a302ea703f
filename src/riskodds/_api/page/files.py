"""Files and links that the page opens and saves. It sends their content, never a path."""

from typing import Literal, NotRequired, TypedDict

from pydantic import Base64Bytes

from ..._advice.luck import luck_in
from ..._core.errors import UnreadableError, located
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
from .shapes import RecordData, ScenarioData

_LONGEST_NAME = 200
_NO_LOG = (
    'This is not the log of a game. Give a log from Dominating12, with lines such as "Ann started '
    'the turn.", a record that was saved here, or a table of battles. A position opens under Board.'
)


class OpenRequest(WithRules):
    name: str
    content: Base64Bytes
    map: MapModel | None = None
    encoding: str | None = None
    prefer: Literal["position", "log"] = "position"  # Of a workbook that has both.
    came_with_map: bool = False  # If not, a game's log is on the map that it shows.


class ExportRequest(BoardRequest):
    kind: str


class OpenAnswer(TypedDict):
    kind: str
    summary: str
    scenario: NotRequired[ScenarioData]
    record: NotRequired[RecordData]
    log: NotRequired[str]


class ExportAnswer(TypedDict):
    text: str


def open_file(request: OpenRequest) -> OpenAnswer:
    """Return a scenario, a whole game, or a battle log. A position goes on the page's map."""
    name = request.name[:_LONGEST_NAME]
    with located(name), opened(request.content, request.encoding, request.prefer) as content:
        kind = kind_of(content)
        if kind == "log":  # It is judged whole, so that a damaged one replaces nothing.
            battles = luck_in(content, request.played()).battles
            summary = f"{name}: {plural(len(battles), 'battle')}."
            return OpenAnswer(kind=kind, log=_as_text(content), summary=summary)
        uses_map = kind == "position" or (kind == "game" and request.came_with_map)
        board = request.map.value() if request.map and uses_map else None
        if kind == "game":
            record = game_in(content, board)
            return OpenAnswer(
                kind=kind,
                scenario=scenario_data(scenario_of(record.end)),
                record=record_data(record),
                summary=f"{name}: a game of {length_of(turns_of(record))}.",
            )
        try:
            scenario = scenario_in(content, board)
        except UnreadableError as error:
            # Any text that is nothing else is taken for a position, which Review did not ask for.
            if kind == "position" and request.prefer == "log":
                raise UnreadableError(_NO_LOG) from error
            raise
    summary = f"{name}: {_contents_of(scenario)}."
    return OpenAnswer(kind=kind, scenario=scenario_data(scenario), summary=summary)


def export(request: ExportRequest) -> ExportAnswer:
    scenario, _ = mended(request.scenario)
    return ExportAnswer(text=exported(scenario, request.kind))


def _as_text(content: Content) -> str:
    """Return a log as text, which the page keeps so as to ask about it under other rules."""
    if isinstance(content, str):
        return content
    width = max(len(line.cells) for line in content.lines)
    rows = [[line.cell(column) for column in range(width)] for line in content.lines]
    return write_rows(rows, "\t")


def _contents_of(scenario: Scenario) -> str:
    """Return what a scenario holds in a few words, so that a player sees what was read."""
    held = [holding for holding in scenario.territories.values() if holding.armies > 0]
    whole_map = territories(len(scenario.map.territories))
    if not held:
        return f"a map of {whole_map}, with no armies"
    players = plural(len(scenario.position.players), "player")
    return f"armies on {len(held):,} of {whole_map}, for {players}"
