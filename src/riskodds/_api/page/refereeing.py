"""Moves played on the whole game, and recorded as the screen may show them.

In a game against the computer those two differ. The referee knows that blue drew a wild card, and
the record says only that blue drew a card. At a real table they are the same.
"""

from dataclasses import replace
from typing import NamedTuple, TypedDict

from ..._board.cards import best_known_set
from ..._files.games.records import record_data
from ..._files.scenarios import scenario_data
from ..._game.moves import Hold, Move, Trade
from ..._game.phases import TRADE, TurnSoFar
from ..._game.record import GameRecord, Played
from ..._game.state import MoveResult, State, state_at
from ..._scenario.scenario import Scenario
from .dealer import Dealer
from .shapes import DealerData, RecordData, ScenarioData


class AfterMoves(TypedDict):
    scenario: ScenarioData
    record: RecordData
    dealer: DealerData


class MadeMove(NamedTuple):
    """A move and its result, between the states `before` and `after` it, all as on the screen."""

    before: State
    move: Move
    result: MoveResult
    after: State


class Refereeing:
    """Some moves of one turn, from where a scenario stands. `state` has every card face up."""

    def __init__(self, scenario: Scenario, player: str | None, dealer: Dealer, seed: str) -> None:
        self._scenario = scenario
        self._dealer = dealer
        self._seed = seed
        self._start = scenario.state(player)
        self._recorded = self._start
        self._steps: list[Played | State] = []
        self.state = dealer.with_cards_face_up(self._start, seed)
        self.made: list[MadeMove] = []
        self.has_ended = False

    @property
    def is_over(self) -> bool:
        """Whether the turn has ended, or has won the game."""
        return self.has_ended or self.state.winner is not None

    @property
    def record(self) -> GameRecord:
        return GameRecord(self._start, tuple(self._steps))

    def play_by_chance(self, move: Move) -> None:
        """Play a move, with any dice thrown and any card drawn by the dealer."""
        self.play(move, self._dealer.throw(self.state, move, self._seed))

    def play(self, move: Move, result: MoveResult = None) -> None:
        """Play a move with this result, or raise `IllegalMoveError`."""
        before = self.state
        if move == Trade() and self._dealer.deals_cards:  # A set is shown as it is handed in.
            move = Trade(best_known_set(before.hand, before.position.game))
        after = before.after(move, result)
        if isinstance(result, str) and not self._dealer.shows_cards_of(before.player):
            result = None
        self._catch_up()
        recorded_before = self._recorded
        self._record(move, result)
        hand_left_on_screen = self._dealer.on_screen(after).position.cards(before.player)
        if isinstance(result, str) and isinstance(hand_left_on_screen, int):
            result = None  # The screen is about to be passed on, so the news must not name it.
        self.made.append(MadeMove(recorded_before, move, result, self._recorded))
        self.state = after
        self.has_ended = before.is_ended_by(move)

    def jump_to(self, state: State) -> None:
        """Go on from a state that no move leads to, such as one with armies that were typed in."""
        self.state = state

    def finish(self) -> AfterMoves:
        """Return what the page keeps after these moves. No more can then be played."""
        on_screen = self._dealer.on_screen(self.state)
        # An order of play that nobody gave stays unknown.
        scenario = replace(
            self._scenario.with_position(on_screen), order=self._scenario.order, question=None
        )
        if not self.is_over:
            self._catch_up()
        elif not self.state.winner:
            # The next turn is left unbegun. Its income then follows any edit, and its phase does
            # not tell whether a hidden hand holds a set.
            unbegun = TurnSoFar(self.state.player)
            scenario = replace(scenario, turn=unbegun)
            self._record_state(state_at(on_screen.position, on_screen.order, unbegun))
            self._dealer.start_next_turn()
        self._dealer.remember_hands(self.state)
        return AfterMoves(
            scenario=scenario_data(scenario),
            record=record_data(self.record),
            dealer=self._dealer.model_dump(),
        )

    def _catch_up(self) -> None:
        """Bring the record to what the screen shows of the game, as after a kill shows cards."""
        has_no_set = self._recorded.phase == TRADE and self.state.phase != TRADE
        if has_no_set and Hold() in self._recorded.legal_moves():
            self._record(Hold())
        self._record_state(self._dealer.on_screen(self.state))

    def _record(self, move: Move, result: MoveResult = None) -> None:
        self._recorded = self._recorded.after(move, result)
        self._steps.append(Played(move, result))

    def _record_state(self, state: State) -> None:
        if state != self._recorded:
            self._recorded = state
            self._steps.append(state)
