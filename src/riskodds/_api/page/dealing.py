"""The start of a game that is played on the page: a deal, or seats at the board as it stands."""

from dataclasses import replace
from typing import TypedDict

from pydantic import Field, StrictBool

from ..._board.winning import refuse_if_won
from ..._core.errors import RiskError
from ..._estimate.estimator import why_no_estimate
from ..._files.scenarios import scenario_data
from ..._game.deal import deal as deal_game
from ..._game.phases import TurnSoFar
from ..._scenario.scenario import Scenario, scenario_of
from .dealer import PERSON, Dealer, Seat
from .mending import BoardRequest, mended
from .shapes import DealerData, ScenarioData


class DealRequest(BoardRequest):
    """The scenario gives the map and the rules, which `edition`, `sets` and `win_by` change.

    The `seats` are in the order of play. With `keeps_board` nothing is dealt, and they take over
    the scenario's own players.
    """

    seats: dict[str, Seat]
    seed: str = Field(max_length=100)
    edition: str | None = None
    sets: str | None = None
    win_by: str | None = None
    neutral: StrictBool = False
    keeps_board: StrictBool = False


class DealAnswer(TypedDict):
    scenario: ScenarioData
    dealer: DealerData


def deal(request: DealRequest) -> DealAnswer:
    """Return a new game. A turn is left unbegun, so that its income follows any edit."""
    if PERSON not in request.seats.values():
        raise RiskError("A game needs a person. Give one of the seats to a person.")
    given, _ = mended(request.scenario)
    scenario = _as_it_stands(given) if request.keeps_board else _dealt(given, request)
    dealer = Dealer(seats=request.seats)
    state = dealer.with_cards_face_up(scenario.state(), request.seed)
    dealer.remember_hands(state)
    is_under_way = scenario.turn and scenario.turn.phase
    turn = state.turn if is_under_way else TurnSoFar(state.player)
    on_screen = replace(scenario_of(dealer.on_screen(state)), turn=turn)
    return DealAnswer(scenario=scenario_data(on_screen), dealer=dealer.model_dump())


def _as_it_stands(scenario: Scenario) -> Scenario:
    if reason := why_no_estimate(scenario.position):
        raise RiskError(f"A game cannot be played on this board. {reason}")
    refuse_if_won(scenario.position)
    return scenario


def _dealt(empty: Scenario, request: DealRequest) -> Scenario:
    # Naming the same edition again would drop the scenario's house rules.
    if request.edition and request.edition != empty.game.edition:
        empty = empty.with_edition(request.edition)
    sets, win_by = request.sets or empty.game.sets, request.win_by or empty.game.win_by
    state = deal_game(
        list(request.seats),
        seed=request.seed,
        map=empty.map,
        rules=empty.rules,
        game=replace(empty.game, sets=sets, win_by=win_by),
        neutral=request.neutral,
    )
    return replace(scenario_of(state), turn=TurnSoFar(state.player))
