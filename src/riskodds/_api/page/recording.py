"""Putting a board that was edited in Set up on the record: as it stands, or as a turn's end."""

from dataclasses import replace
from typing import Annotated, Any, TypedDict

from pydantic import Field

from ..._board.cards import SET_SIZE, best_known_set, possible_sets, sets_owed
from ..._board.hands import hand_size
from ..._board.position import Position
from ..._board.territories import armies_of
from ..._board.transitions import after_taking_cards
from ..._core import limits
from ..._core.errors import IllegalMoveError
from ..._core.names import plural
from ..._files.games.records import record_data
from ..._files.scenarios import scenario_data
from ..._files.schema import Whole
from ..._game import deck
from ..._game.phases import MOVE_IN, TRADE, TurnSoFar, next_player, sets_due
from ..._game.record import GameRecord
from ..._game.state import State
from ..._scenario.scenario import Scenario
from .choices import kinds_in_deck, likeliest_first
from .mending import BoardRequest, mended
from .shapes import RecordData, ScenarioData


class BeginRequest(BoardRequest):
    player: str
    is_next_turn: bool = False  # If not, a turn of this player's that is under way goes on.


class ChangesRequest(BoardRequest):
    """`before` is the board as it was before `player`'s turn was typed in, if that is known."""

    player: str
    before: dict[str, Any] | None = None


class DoneRequest(ChangesRequest):
    """The `victims` hand over their cards, so many `sets` are traded, and any `card` is drawn."""

    victims: list[str] = Field(default_factory=list)
    sets: Annotated[Whole, Field(ge=0, le=limits.CARDS)] = 0
    card: str | None = None


class Victim(TypedDict):
    name: str
    cards: int


class ChangesAnswer(TypedDict):
    """What to ask about a turn that was typed in, each with the answer that the board suggests."""

    victims: list[Victim]
    """Those who hold cards, and no longer any land."""
    most_sets: int
    sets: int
    cards: list[str]
    """The kinds that a card may be. There are none if no card can be drawn."""
    draws_card: bool


class BeginAnswer(TypedDict):
    scenario: ScenarioData
    record: RecordData
    news: str | None


def begin(request: BeginRequest) -> BeginAnswer:
    """Return the scenario with this player to move, a record that starts there, and any news.

    A turn that goes on is not paid again. A turn that is cut short still draws its card.
    """
    scenario = _unasked(request.scenario)
    player = scenario.state(request.player).player
    goes_on = scenario.turn and scenario.turn.player == player and not request.is_next_turn
    news = None
    if not goes_on:
        scenario, news = _with_turn_ended(scenario)
        scenario = replace(scenario, turn=TurnSoFar(player))
    record = record_data(GameRecord(scenario.state()))
    return BeginAnswer(scenario=scenario_data(scenario), record=record, news=news)


def changes(request: ChangesRequest) -> ChangesAnswer:
    """Return what a turn that was typed in may have done to the cards."""
    state = _state_to_end(_unasked(request.scenario), request.player)
    position, player = state.position, state.player
    before = _state_before(request, player) or state
    victims = [
        Victim(name=name, cards=hand_size(hand))
        for name, hand in position.hands
        if name not in position.players
    ]
    cards_held = hand_size(state.hand) + sum(victim["cards"] for victim in victims)
    most_sets = cards_held // SET_SIZE if position.game.sets != "none" else 0
    has_new_land = bool(
        set(position.territories(player)) - set(before.position.territories(player))
    )
    is_hand_as_it_was = state.hand == before.hand  # If not, the cards have been typed in too.
    can_draw = deck.can_draw(position)
    return ChangesAnswer(
        victims=victims,
        most_sets=most_sets,
        sets=min(_likely_sets(before, state, cards_held), most_sets) if is_hand_as_it_was else 0,
        cards=kinds_in_deck(position) if can_draw else [],
        draws_card=can_draw and is_hand_as_it_was and (has_new_land or state.turn.conquered),
    )


def done(request: DoneRequest) -> BeginAnswer:
    """Return the scenario once a turn that was typed in has ended, its record, and the news."""
    scenario = _unasked(request.scenario)
    state = _state_to_end(scenario, request.player)
    position, player = state.position, state.player
    for victim in request.victims:
        if victim in position.players:
            raise IllegalMoveError(f"{victim} still holds land, and so keeps their cards.")
        position = after_taking_cards(position, player, victim)
    for _ in range(request.sets):
        position = _after_any_set(position, player)
    if request.card is not None:
        position = position.after_drawing(player, deck.checked_card(position, request.card))
    following = next_player(position, state.order, player) or player
    after = replace(scenario.with_position(position), turn=TurnSoFar(following))
    before = _state_before(request, player)
    record = GameRecord(before, (after.state(),)) if before else GameRecord(after.state())
    held = plural(hand_size(position.cards(player)), "card")
    news = f"{player} is done, and holds {held}. It is {following}'s turn."
    return BeginAnswer(scenario=scenario_data(after), record=record_data(record), news=news)


def _unasked(data: dict[str, Any]) -> Scenario:
    scenario, _ = mended(data)
    return replace(scenario, question=None)


def _state_to_end(scenario: Scenario, player: str | None = None) -> State:
    """Return the state of a turn that is to be ended, which no conquest may be waiting in."""
    state = scenario.state(player)
    if state.phase == MOVE_IN:
        raise IllegalMoveError(
            f"{state.player} has yet to move into {state.turn.target}. "
            "Say how many move in, under Turn, or put them there in Set up."
        )
    return state


def _state_before(request: ChangesRequest, player: str) -> State | None:
    """Return the player's turn as it stood before the edits, if they were on that board."""
    if request.before is None:
        return None
    before = _unasked(request.before)
    return before.state(player) if player in before.position.players else None


def _likely_sets(before: State, after: State, cards_held: int) -> int:
    """Return how many sets a turn seems to have traded.

    Those are the sets that the rules called for, or one if the player has more armies than their
    income can have given them.
    """
    player, trade_at = after.player, after.position.game.trade_at
    gained = armies_of(after.position, player) - armies_of(before.position, player)
    is_beyond_income = before.phase == TRADE and gained > before.to_place
    sets = max(sets_due(before.position, before.turn), 1 if is_beyond_income else 0)
    has_killed = cards_held > hand_size(after.hand)
    if has_killed and isinstance(trade_at, int) and cards_held - SET_SIZE * sets >= trade_at:
        return sets_owed(cards_held, after.position.game, after_kill=True)
    return sets


def _after_any_set(position: Position, player: str) -> Position:
    """Return the position once the player has traded their best set, or else their likeliest."""
    hand, game = position.cards(player), position.game
    sets = likeliest_first(possible_sets(hand, game), hand)
    if not sets:
        raise IllegalMoveError(f"{player} holds no such set. Correct their cards first.")
    return position.after_trading(player, best_known_set(hand, game) or sets[0])


def _with_turn_ended(scenario: Scenario) -> tuple[Scenario, str | None]:
    """Return the scenario once the turn under way has drawn any card it earned, and the news."""
    state = _state_to_end(scenario)
    if not state.earns_card:
        return scenario, None
    position = state.position.after_drawing(state.player)
    held = plural(hand_size(position.cards(state.player)), "card")
    news = f"{state.player} draws the card earned this turn, and holds {held}."
    return scenario.with_position(position), news
