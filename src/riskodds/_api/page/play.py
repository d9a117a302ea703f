"""The moves that a player reports, put to the referee."""

from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple, TypedDict

from pydantic import Field

from ..._board.goal_names import goal_named
from ..._board.goals import Goal
from ..._board.hands import hand_size
from ..._core.errors import IllegalMoveError, RiskError
from ..._core.names import plural
from ..._files.games.records import record_data
from ..._files.scenarios import scenario_data
from ..._game.moves import Attack, Hold, Move, MoveIn, Trade, move_from
from ..._game.phases import MOVE_IN, TRADE, TurnSoFar
from ..._game.record import GameRecord, Played
from ..._game.reinforcements import ready_to_place
from ..._game.state import State
from ..._scenario.question import PageQuestion
from ..._scenario.scenario import Scenario
from .mending import BoardRequest, mended
from .shapes import QuestionChanges, RecordData, ScenarioData
from .translating import translatable

_NOTHING_ASKED: QuestionChanges = {"goal": None, "keep": [], "guard": None, "threat": None}


class PlayRequest(BoardRequest):
    """The scenario's question says who moves, with what new armies, and for what goal."""

    moves: list[dict[str, Any]] = Field(min_length=1)


class BeginRequest(BoardRequest):
    player: str
    is_next_turn: bool = False  # If not, a turn of this player's that is under way goes on.


class BeginAnswer(TypedDict):
    scenario: ScenarioData
    record: RecordData
    news: str | None


class PlayAnswer(BeginAnswer):
    question: QuestionChanges


class _Refereed(NamedTuple):
    """What came of some moves. `reinforce` is the typed number of armies, if it is still unused."""

    state: State
    steps: tuple[Played | State, ...]
    reinforce: int | None
    has_attacked: bool
    has_ended: bool


def begin(request: BeginRequest) -> BeginAnswer:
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
    record = record_data(GameRecord(scenario.state()))
    return BeginAnswer(scenario=scenario_data(scenario), record=record, news=news)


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


def play(request: PlayRequest) -> PlayAnswer:
    """Return the scenario after the moves, their record, what is left of the question, and news.

    Each move is as in a record, with its `result`.
    """
    scenario, _ = mended(request.scenario)
    if not (question := scenario.question):
        raise RiskError("The scenario needs a question, to say who moves.")
    start = scenario.state(question.player)
    if scenario.turn and scenario.turn.player != start.player:
        raise IllegalMoveError(f"It is {scenario.turn.player}'s turn, not {start.player}'s.")
    refereed = _refereed(start, request.moves, question.reinforce)
    state = refereed.state

    # An order that nobody gave stays unknown.
    after = replace(scenario.with_position(state), order=scenario.order, question=None)
    changes: QuestionChanges = {"player": state.player, "reinforce": refereed.reinforce}
    news = None
    if state.winner:
        changes |= _NOTHING_ASKED
    elif refereed.has_ended:  # The next turn is left unbegun, so that its income follows any edit.
        after = replace(after, turn=TurnSoFar(state.player))
        changes |= _NOTHING_ASKED
        news = f"{start.player}'s turn is over. It is {state.player}'s turn."
    elif refereed.has_attacked and question.ask == "turn":
        goal = _goal_of(question, start)
        changes["goal"] = None
        if goal and goal.is_met(start.position, state.position, start.player):
            news = f"Done: {translatable(str(goal))}."
        elif goal:
            changes["goal"] = _still_to_do(goal, state).keywords()
    return PlayAnswer(
        scenario=scenario_data(after),
        record=record_data(GameRecord(start, refereed.steps)),
        question=changes,
        news=news,
    )


def _refereed(start: State, moves: list[dict[str, Any]], reinforce: int | None) -> _Refereed:
    """Return what comes of the moves, up to any that wins the game. An illegal one is refused."""
    state = start
    steps: list[Played | State] = []
    has_attacked = has_ended = False
    for data in moves:
        move = move_from({key: value for key, value in data.items() if key != "result"})
        if has_ended:
            raise IllegalMoveError(f"{start.player}'s turn is over.")
        if not isinstance(move, Trade | Hold | MoveIn):
            ready = ready_to_place(state, reinforce)
            steps += _steps_between(state, ready)
            state, reinforce = ready, None
        played = _played(state, move, data.get("result"))
        steps.append(played)
        has_ended = state.is_ended_by(move)
        state = state.after(*played)
        has_attacked = has_attacked or isinstance(move, Attack)
        if state.winner:
            break
    return _Refereed(
        state=state,
        steps=tuple(steps),
        reinforce=reinforce,
        has_attacked=has_attacked,
        has_ended=has_ended,
    )


def _steps_between(state: State, ready: State) -> list[Played | State]:
    """Return the trades that the page made for the player, for the record.

    No move gives armies that were typed in, so the record then jumps to the `ready` state.
    """
    steps: list[Played | State] = []
    with suppress(IllegalMoveError):
        while state.phase == TRADE:
            is_owed = state.position.game.sets_traded < ready.position.game.sets_traded
            move = Trade() if is_owed else Hold()
            state = state.after(move)
            steps.append(Played(move))
    return steps if state == ready else [ready]


def _played(state: State, move: Move, result: Any) -> Played:
    """Return a move with its result. An attack that was broken off is given a number of rolls.

    A player says only how the battle stands. One roll for each army lost is always enough.
    """
    match move, result:
        case Attack(source, target, None), [int(left), int(held)] if left > 1 and held:
            armies = state.position.armies(source) + state.position.armies(target)
            if armies == left + held:
                raise IllegalMoveError("Nobody has fallen, so there is no battle to enter.")
            move = Attack(source, target, rolls=max(armies - left - held, 1))
    return Played(move, result)


def _goal_of(question: PageQuestion, state: State) -> Goal | None:
    """Return the question's goal, or None if an edit has taken away what it was about."""
    with suppress(RiskError):
        return goal_named(state.position, state.player, **question.goal_keywords())
    return None


def _still_to_do(goal: Goal, state: State) -> Goal:
    """Return the goal without the victims who are out, since no turn can be asked to kill them."""
    still_in = [victim for victim in goal.victims if victim in state.position.players]
    return replace(goal, victims=tuple(still_in))
