"""The moves that a player reports, put to the referee."""

from dataclasses import replace
from typing import Any

from pydantic import Field

from ..._board.goals import Goal, turn_goal
from ..._core.errors import IllegalMoveError, RiskError
from ..._files.scenarios import scenario_data
from ..._game.moves import Attack, End, Fortify, Hold, Move, MoveIn, Trade, move_from
from ..._game.phases import TurnSoFar
from ..._game.state import State
from ..._game.supply import supplied
from ..._scenario.question import PageQuestion
from .board import BoardRequest
from .mending import mended


class PlayRequest(BoardRequest):
    """The scenario's question says who moves, with what new armies, and for what goal."""

    moves: list[dict[str, Any]] = Field(min_length=1)


def play(request: PlayRequest) -> dict[str, Any]:
    """The scenario after the moves, what is left of the question, and any news.

    Each move is as in a record, with its `result`.
    """
    scenario, _ = mended(request.scenario)
    if not (question := scenario.question):
        raise RiskError("The scenario needs a question, to say who moves.")
    state = start = scenario.state(question.player)
    if scenario.turn and scenario.turn.player != state.player:
        raise IllegalMoveError(f"It is {scenario.turn.player}'s turn, not {state.player}'s.")

    reinforce, has_attacked, has_ended = question.reinforce, False, False
    for data in request.moves:
        move = move_from({key: value for key, value in data.items() if key != "result"})
        if has_ended:
            raise IllegalMoveError(f"{start.player}'s turn is over.")
        if not isinstance(move, Trade | Hold | MoveIn):
            state, reinforce = supplied(state, reinforce), None
        state = _after(state, move, data.get("result"))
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
        is_met = goal.is_met(start.position, state.position, start.player)
        changes["goal"] = None if is_met else _still_to_do(goal, state).keywords()
        news = f"Done: {goal}." if is_met else None
    return {"scenario": scenario_data(after), "question": changes, "news": news}


def _after(state: State, move: Move, result: Any) -> State:
    """A player says how a battle stands, and not how many rolls it took. One an army will do."""
    match move, result:
        case Attack(source, target, None), [int(left), int(held)] if left > 1 and held:
            armies = state.position.armies(source) + state.position.armies(target)
            if armies == left + held:
                raise IllegalMoveError("Nobody has fallen, so there is no battle to enter.")
            move = Attack(source, target, rolls=max(armies - left - held, 1))
    return state.after(move, result)


def _goal_of(question: PageQuestion, state: State) -> Goal:
    names = question.continent or None, question.eliminate or None, question.take or None
    return turn_goal(state.position, state.player, *names, question.break_continent, question.card)


def _still_to_do(goal: Goal, state: State) -> Goal:
    """A turn cannot be asked to eliminate someone who is out."""
    return replace(
        goal, victims=tuple(one for one in goal.victims if one in state.position.players)
    )
