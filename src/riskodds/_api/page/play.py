"""The moves that a player reports, put to the referee."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from pydantic import Field

from ..._board.goal_names import goal_named
from ..._board.goals import Goal
from ..._board.hands import hand_size
from ..._core.errors import IllegalMoveError, RiskError
from ..._core.names import plural
from ..._files.games.records import record_data
from ..._files.scenarios import scenario_data
from ..._game.moves import Attack, End, Fortify, Hold, Move, MoveIn, Trade, move_from
from ..._game.phases import MOVE_IN, TRADE, TurnSoFar
from ..._game.record import GameRecord, Played
from ..._game.reinforcements import ready_to_place
from ..._game.state import State
from ..._scenario.question import PageQuestion
from ..._scenario.scenario import Scenario
from .mending import BoardRequest, mended


class PlayRequest(BoardRequest):
    """The scenario's question says who moves, with what new armies, and for what goal."""

    moves: list[dict[str, Any]] = Field(min_length=1)


class BeginRequest(BoardRequest):
    player: str
    is_next_turn: bool = False  # If not, a turn of this player's that is under way goes on.


def begin(request: BeginRequest) -> dict[str, Any]:
    """Return the scenario with this player to move, a record that starts there, and any news.

    A turn that goes on is not paid again. A turn that is cut short still draws its card.
    """
    scenario, _ = mended(request.scenario)
    scenario = replace(scenario, question=None)
    player = scenario.state(request.player).player
    goes_on = scenario.turn and scenario.turn.player == player and not request.is_next_turn
    news = None
    if not goes_on:
        scenario, news = _with_turn_ended(scenario)
        scenario = replace(scenario, turn=TurnSoFar(player))
    return {
        "scenario": scenario_data(scenario),
        "record": record_data(GameRecord(scenario.state())),
        "news": news,
    }


def _with_turn_ended(scenario: Scenario) -> tuple[Scenario, str | None]:
    """Return the scenario once the turn under way has drawn any card it earned, and the news."""
    state = scenario.state()
    if state.phase == MOVE_IN:
        raise IllegalMoveError(
            f"{state.player} has yet to move into {state.turn.target}. "
            "Say how many move in, under Turn, or put them there in Set up."
        )
    if not state.earns_card:
        return scenario, None
    position = state.position.after_drawing(state.player)
    held = plural(hand_size(position.cards(state.player)), "card")
    news = f"{state.player} draws the card earned this turn, and holds {held}."
    return scenario.with_position(position), news


def play(request: PlayRequest) -> dict[str, Any]:
    """The scenario after the moves, their record, what is left of the question, and any news.

    Each move is as in a record, with its `result`.
    """
    scenario, _ = mended(request.scenario)
    if not (question := scenario.question):
        raise RiskError("The scenario needs a question, to say who moves.")
    state = start = scenario.state(question.player)
    if scenario.turn and scenario.turn.player != state.player:
        raise IllegalMoveError(f"It is {scenario.turn.player}'s turn, not {state.player}'s.")

    reinforce, has_attacked, has_ended = question.reinforce, False, False
    steps: list[Played | State] = []
    for data in request.moves:
        move = move_from({key: value for key, value in data.items() if key != "result"})
        if has_ended:
            raise IllegalMoveError(f"{start.player}'s turn is over.")
        if not isinstance(move, Trade | Hold | MoveIn):
            ready = ready_to_place(state, reinforce)
            steps += _steps_between(state, ready)
            state, reinforce = ready, None
        steps.append(played := _played(state, move, data.get("result")))
        state = state.after(*played)
        has_attacked |= isinstance(move, Attack)
        has_ended = isinstance(move, End | Fortify)
        if state.winner:
            break

    # An order that nobody gave stays unknown.
    after = replace(scenario.with_position(state), order=scenario.order, question=None)
    changes: dict[str, Any] = {"player": state.player, "reinforce": reinforce}
    news = None
    if has_ended:  # The next turn is left unbegun, so that its income follows any edit.
        after = replace(after, turn=TurnSoFar(state.player))
        changes |= {"goal": None, "guard": None, "threat": None}
        news = f"{start.player}'s turn is over. It is {state.player}'s turn."
    elif has_attacked and question.ask == "turn":
        goal = _goal_of(question, start)
        is_met = goal and goal.is_met(start.position, state.position, start.player)
        changes["goal"] = _still_to_do(goal, state).keywords() if goal and not is_met else None
        news = f"Done: {goal}." if is_met else None
    return {
        "scenario": scenario_data(after),
        "record": record_data(GameRecord(start, tuple(steps))),
        "question": changes,
        "news": news,
    }


def _steps_between(state: State, ready: State) -> list[Played | State]:
    """The trades that the page made for the player. No move gives armies that were typed in."""
    steps: list[Played | State] = []
    with suppress(IllegalMoveError):
        while state.phase == TRADE:
            is_owed = state.position.game.sets_traded < ready.position.game.sets_traded
            move = Trade() if is_owed else Hold()
            state = state.after(move)
            steps.append(Played(move))
    return steps if state == ready else [ready]


def _played(state: State, move: Move, result: Any) -> Played:
    """A player says how a battle stands, and not how many rolls it took.

    One roll for each army lost is always enough.
    """
    match move, result:
        case Attack(source, target, None), [int(left), int(held)] if left > 1 and held:
            armies = state.position.armies(source) + state.position.armies(target)
            if armies == left + held:
                raise IllegalMoveError("Nobody has fallen, so there is no battle to enter.")
            move = Attack(source, target, rolls=max(armies - left - held, 1))
    return Played(move, result)


def _goal_of(question: PageQuestion, state: State) -> Goal | None:
    """None if an edit has taken away what it was about."""
    with suppress(RiskError):
        return goal_named(state.position, state.player, **question.goal_keywords())
    return None


def _still_to_do(goal: Goal, state: State) -> Goal:
    """A turn cannot be asked to eliminate someone who is out."""
    return replace(
        goal, victims=tuple(one for one in goal.victims if one in state.position.players)
    )
