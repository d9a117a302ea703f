"""A board is edited freely, so its path, its order of play and its turn are made to fit it."""

from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

from ..._board.languages import spelt_as
from ..._core.errors import RiskError
from ..._files.scenarios import scenario_data, scenario_from
from ..._files.schema import Model, ScenarioModel, validated
from ..._game.phases import TurnSoFar, fitted_turn
from ..._scenario.path import legal_part
from ..._scenario.scenario import Scenario

if TYPE_CHECKING:  # It loads every reader of files, which the first answer need not wait for.
    from ..requests import ThreatsRequest

Request = TypeVar("Request", bound="ThreatsRequest")


class BoardRequest(Model):
    scenario: dict[str, Any]


def mended(data: dict[str, Any]) -> tuple[Scenario, str | None]:
    """The scenario with as much as the board allows, and why its path stops short, if it does."""
    with suppress(RiskError):
        return scenario_from(data), None
    scenario = scenario_from(data | {"path": [], "order": None, "turn": None})
    given, players = validated(ScenarioModel, data), scenario.position.players
    seats = [spelt_as(name, players) for name in given.order or ()]
    order = list(dict.fromkeys([*seats, *sorted(players)])) if seats else []
    turn = given.turn and fitted_turn(scenario.position, order, TurnSoFar(**dict(given.turn)))
    scenario = replace(scenario, order=order, turn=turn)
    path, error = legal_part(scenario.position, given.path)
    return replace(scenario, path=path), f"The path stops short. {error}" if error else None


def mended_request(request: Request) -> Request:
    """With its order of play and its turn fitted to a board that may have been edited."""
    if not isinstance(request.scenario, dict):
        return request
    return request.model_copy(update={"scenario": scenario_data(mended(request.scenario)[0])})
