"""Who is winning, for the bar over the map."""

from typing import TypedDict

from ..._advice.standings import standings as standings_of
from ..._report import standings as report
from .mending import BoardRequest, mended


class StandingsAnswer(TypedDict):
    wording: report.StandingsWording


def standings(request: BoardRequest) -> StandingsAnswer:
    """Return the instant figure. The analysed one comes with the advised turn, at no more cost."""
    scenario, _ = mended(request.scenario)
    return StandingsAnswer(wording=report.wording(standings_of(scenario, effort=0)))
