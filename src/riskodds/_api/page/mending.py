"""A board is edited freely, so its path, its order of play and its turn are made to fit it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

from ..._board.languages import spelt_as
from ..._board.position import Position
from ..._core.errors import RiskError
from ..._files.scenarios import scenario_data, scenario_from
from ..._files.schema import Model, ScenarioModel, validated
from ..._game.phases import MOVE_IN, TurnSoFar, checked_turn, moved_in, next_player, placing
from ..._scenario.path import legal_part
from ..._scenario.scenario import Scenario

if TYPE_CHECKING:  # It loads every reader of files, which the first answer need not wait for.
    from ..requests import ThreatsRequest

Request = TypeVar("Request", bound="ThreatsRequest")


class BoardRequest(Model):
    scenario: dict[str, Any]


def mended(data: dict[str, Any]) -> tuple[Scenario, str | None]:
    """Return as much of the scenario as its board allows, and any reason that its path is cut."""
    with suppress(RiskError):
        return scenario_from(data), None
    scenario = scenario_from(data | {"path": [], "order": None, "turn": None})
    given = validated(ScenarioModel, data)
    order = _fitted_order(scenario.position, given.order or ())
    turn = None
    if given.turn:
        turn = _fitted_turn(scenario.position, order, TurnSoFar(**dict(given.turn)))
    scenario = replace(scenario, order=order, turn=turn)
    path, error = legal_part(scenario.position, given.path)
    return replace(scenario, path=path), f"The path stops short. {error}" if error else None


def mended_request(request: Request) -> Request:
    """Return the request with its order of play and its turn fitted to its board."""
    if not isinstance(request.scenario, dict):
        return request
    return request.model_copy(update={"scenario": scenario_data(mended(request.scenario)[0])})


def _fitted_order(position: Position, order: Sequence[str]) -> list[str]:
    """Return the order of play with any newcomers at its end. An unknown order stays unknown."""
    if not order:
        return []
    seated = [spelt_as(name, position.players) for name in order]
    return list(dict.fromkeys([*seated, *sorted(position.players)]))


def _fitted_turn(position: Position, order: Sequence[str], turn: TurnSoFar) -> TurnSoFar | None:
    """Return as much of a turn as can go on, after the board has been changed by hand.

    The turn of a player who has left the board passes to the next player. A turn that can no longer
    trade, or move in, goes to the phase that comes next, and is not paid again.
    """
    player = spelt_as(turn.player, position.players)
    if player not in position.players:
        seats = order if player in order else sorted([player, *position.players])
        following = next_player(position, seats, player)
        return TurnSoFar(following) if following else None
    unchanged = replace(turn, player=player)
    with_fewest_worked_out_again = replace(unchanged, fewest=None)
    for attempt in (unchanged, with_fewest_worked_out_again):
        with suppress(RiskError):
            return checked_turn(position, attempt)
    if turn.phase == MOVE_IN:
        return moved_in(position, unchanged)
    return placing(player, turn.to_place, conquered=turn.conquered)
