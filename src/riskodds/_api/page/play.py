"""The moves that a person makes on the map, put to the referee."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from ..._board.goal_names import goal_named
from ..._board.goals import Goal
from ..._core.errors import IllegalMoveError, RiskError
from ..._game.moves import Attack, Hold, Move, MoveIn, Place, Trade, move_from
from ..._game.phases import MOVE_IN, TRADE
from ..._game.reinforcements import ready_to_place
from ..._game.state import State
from ..._report.wording import said
from ..._scenario.question import PageQuestion
from .dealer import DealtRequest
from .mending import mended
from .narration import deeds_in, sentence_for
from .refereeing import AfterMoves, Refereeing
from .shapes import QuestionChanges
from .translating import translatable

_NOTHING_ASKED: QuestionChanges = {"goal": None, "keep": [], "guard": None, "threat": None}


class PlayRequest(DealtRequest):
    """The scenario's question says who moves, with what new armies, and for what goal.

    Each move is as in a record. The dice are thrown for an attack that has no `result`. With no
    moves, the player only takes the new armies that were typed in, and trades the sets among them.
    """

    moves: list[dict[str, Any]]


class PlayAnswer(AfterMoves):
    question: QuestionChanges
    news: str
    has_ended: bool
    """Whether the moves ended the turn, and the game goes on."""


def play(request: PlayRequest) -> PlayAnswer:
    """Return the game after the moves, what is left of the question, and what happened.

    No set is traded unless a move says so, or a typed number of new armies includes it.
    """
    scenario, _ = mended(request.scenario)
    if not (question := scenario.question):
        raise RiskError("The scenario needs a question, to say who moves.")
    game = Refereeing(scenario, question.player, request.dealer, request.seed)
    start = game.state
    if scenario.turn and scenario.turn.player != start.player:
        raise IllegalMoveError(f"It is {scenario.turn.player}'s turn, not {start.player}'s.")
    if not request.dealer.shows_cards_of(start.player):
        raise IllegalMoveError(f"The computer plays for {start.player}.")
    typed_armies = _play_all(game, request, question.reinforce)

    changes: QuestionChanges = {"player": game.state.player, "reinforce": typed_armies}
    deeds = deeds_in(game.made)
    news = sentence_for(deeds[-1]) if deeds else ""
    has_attacked = any(isinstance(made.move, Attack) for made in game.made)
    if game.is_over:
        changes |= _NOTHING_ASKED
    elif has_attacked and question.ask == "turn":
        goal = _goal_of(question, start)
        changes["goal"] = None
        if goal and goal.is_met(start.position, game.state.position, start.player):
            news = " ".join(said(news, f"Done: {translatable(str(goal))}."))
        elif goal:
            changes["goal"] = _still_to_do(goal, game.state).keywords()
    has_ended = game.has_ended and not game.state.winner
    return PlayAnswer(**game.finish(), question=changes, news=news, has_ended=has_ended)


def _play_all(game: Refereeing, request: PlayRequest, typed_armies: int | None) -> int | None:
    """Play the moves, up to any that wins the game. Return the typed armies if they are unused."""
    player = game.state.player
    if not request.moves:
        _take_typed_armies(game, typed_armies)
        return None
    for data in request.moves:
        move = move_from({key: value for key, value in data.items() if key != "result"})
        if game.has_ended:
            raise IllegalMoveError(f"{player}'s turn is over.")
        if typed_armies is not None and not isinstance(move, Trade | Hold | MoveIn):
            _take_typed_armies(game, typed_armies)
            typed_armies = None
        if isinstance(move, Place) and game.state.phase == TRADE:
            game.play(Hold())
        _play_one(game, move, data.get("result"), is_dealt=request.dealer.deals_cards)
        if game.state.winner:
            break
    if game.state.phase == MOVE_IN:
        fewest, most = game.state.move_in_range()
        if fewest == most:  # There is nothing to ask.
            game.play(MoveIn(most))
    return typed_armies


def _play_one(game: Refereeing, move: Move, result: Any, *, is_dealt: bool) -> None:
    if is_dealt and result is not None:
        raise IllegalMoveError("In this game the page throws the dice and draws the cards.")
    if is_dealt or (isinstance(move, Attack) and result is None):
        game.play_by_chance(move)
    else:
        game.play(_with_rolls(game.state, move, result), result)


def _take_typed_armies(game: Refereeing, typed_armies: int | None) -> None:
    """Trade the sets that a typed number of new armies includes, and give the player that many."""
    if typed_armies is None:
        raise IllegalMoveError("There is no move to make.")
    ready = ready_to_place(game.state, typed_armies)
    with suppress(IllegalMoveError):  # The record has these as moves, as far as moves can say it.
        while game.state.phase == TRADE:
            is_owed = game.state.position.game.sets_traded < ready.position.game.sets_traded
            game.play(Trade() if is_owed else Hold())
    game.jump_to(ready)


def _with_rolls(state: State, move: Move, result: Any) -> Move:
    """Return the move, with a number of rolls if it is an attack that was broken off.

    A player says only how the battle stands. One roll for each army lost is always enough.
    """
    match move, result:
        case Attack(source, target, None), [int(left), int(held)] if left > 1 and held:
            armies = state.position.armies(source) + state.position.armies(target)
            if armies == left + held:
                raise IllegalMoveError("Nobody has fallen, so there is no battle to enter.")
            return Attack(source, target, rolls=max(armies - left - held, 1))
    return move


def _goal_of(question: PageQuestion, state: State) -> Goal | None:
    """Return the question's goal, or None if an edit has taken away what it was about."""
    with suppress(RiskError):
        return goal_named(state.position, state.player, **question.goal_keywords())
    return None


def _still_to_do(goal: Goal, state: State) -> Goal:
    """Return the goal without the victims who are out, since no turn can be asked to kill them."""
    still_in = [victim for victim in goal.victims if victim in state.position.players]
    return replace(goal, victims=tuple(still_in))
