"""A new game, dealt at random."""

from dataclasses import replace
from typing import TypedDict

from pydantic import StrictBool

from ..._files.scenarios import scenario_data, scenario_from
from ..._files.schema import Whole
from ..._game.deal import deal as deal_game
from ..._game.phases import TurnSoFar
from ..._scenario.scenario import scenario_of
from .mending import BoardRequest
from .shapes import ScenarioData


class DealRequest(BoardRequest):
    """The scenario gives the map and the rules, and nothing else of it is used."""

    players: Whole
    neutral: StrictBool = False
    seed: Whole | None = None


class DealAnswer(TypedDict):
    scenario: ScenarioData


def deal(request: DealRequest) -> DealAnswer:
    """Return a new game. Its first turn is left unbegun, so that its income follows any edit."""
    empty = scenario_from(request.scenario)
    state = deal_game(
        request.players,
        seed=request.seed,
        map=empty.map,
        rules=empty.rules,
        game=empty.game,
        neutral=request.neutral,
    )
    dealt = replace(scenario_of(state), turn=TurnSoFar(state.player))
    return DealAnswer(scenario=scenario_data(dealt))
