"""The dealer of a game on the page, who throws its dice and holds the cards that are face down.

The page keeps the dealer and the game's seed beside the scenario, and never in it. So nothing that
is made from a scenario, such as a link or a hint, can give away a card or the dice to come.
"""

from collections import Counter
from dataclasses import replace
from random import Random
from typing import Annotated, Literal

from pydantic import Field

from ..._board.hands import KINDS, UNKNOWN, cards_in, hand_of, hand_size, hand_with
from ..._board.position import Position
from ..._board.transitions import with_hand
from ..._combat.outcomes import draw
from ..._core import limits
from ..._dice.rules import is_balanced
from ..._files.schema import Model, Whole
from ..._game import deck
from ..._game.moves import Attack, Move
from ..._game.phases import TRADE, trading
from ..._game.state import MoveResult, State
from .mending import BoardRequest

Seat = Literal["person", "greedy", "turtle", "raider", "strong"]
PERSON = "person"
SEATS: dict[Seat, str] = {
    "person": "Someone at this screen.",
    "greedy": "Easy. It attacks whatever it outnumbers.",
    "turtle": "Careful. It holds a small continent, and waits.",
    "raider": "Fierce. It breaks bonuses, and hunts the weak.",
    "strong": "Hard. It plays the advised turn.",
}
"""Who can take a seat, each with a description for a player to choose by."""

_NOBODY = ""
_MOST_ROLLS = 10 * limits.BATTLE


class Dealer(Model):
    """What a game needs beyond its scenario. In a game at a real table, it has no `seats`."""

    turn: Whole = 1
    """The number of the turn under way, over all players."""
    rolls: dict[str, Annotated[Whole, Field(ge=0, le=_MOST_ROLLS)]] = Field(default_factory=dict)
    """How many rolls each battle has had in this turn."""
    seats: dict[str, Seat] = Field(default_factory=dict)
    hands: dict[str, list[str]] = Field(default_factory=dict)

    @property
    def deals_cards(self) -> bool:
        return bool(self.seats)

    def seat_of(self, player: str) -> Seat:
        """Return who plays for `player`. Someone who was added in Set up is a person."""
        return self.seats.get(player, "person")

    def shows_cards_of(self, player: str) -> bool:
        return self.seat_of(player) == PERSON

    def on_screen(self, state: State) -> State:
        """Return the state with only the cards that the screen may show.

        Those are the cards of the only person in the game. Where several share the screen, they are
        the cards of the one who is to move.
        """
        if not self.deals_cards:
            return state
        people = [player for player in state.order if self.seat_of(player) == PERSON]
        if len(people) == 1:
            return state.seen_by(people[0])
        return state.seen_by(state.player if state.player in people else _NOBODY)

    def with_cards_face_up(self, state: State, seed: str) -> State:
        """Return a state that was on the screen, with every card as it really is."""
        if not self.deals_cards:
            return state
        position = state.position
        for player, _ in position.hands:
            position = self._with_remembered_cards(position, player)
        rng = Random(f"{seed} {self.turn} unknown cards")
        for player, _ in position.hands:
            position = _with_unknown_cards_dealt(position, player, rng)
        turn = state.turn
        if turn.phase == TRADE:  # Unknown cards might have been a set, and these may not be.
            turn = trading(position, turn.player, turn.to_place, conquered=turn.conquered)
        return replace(state, position=position, turn=turn)

    def _with_remembered_cards(self, position: Position, player: str) -> Position:
        """Return the position with the player's unknown cards replaced by those that were dealt.

        The hand on the screen decides wherever the two differ, since it may have been edited.
        """
        hand = position.cards(player)
        known = [card for card in cards_in(hand) if card != UNKNOWN]
        dealt = cards_in(hand_of(self.hands.get(player, [])))
        hidden = Counter(dealt) - Counter(known)
        cards = [*known, *hidden.elements(), *[UNKNOWN] * hand_size(hand)]
        return with_hand(position, player, hand_with(cards[: hand_size(hand)]))

    def throw(self, state: State, move: Move, seed: str) -> MoveResult:
        """Return what chance makes of a move: how a battle ends, or which card is drawn.

        Each battle of each turn has a run of rolls of its own. So a battle goes the same way after
        Undo, after other battles, and whether it is rolled at once or one roll at a time.
        """
        if not isinstance(move, Attack):
            return state.sample(move, Random(f"{seed} {self.turn} card"))
        position = state.position
        source, target = position.setup.number(move.source), position.setup.number(move.target)
        battle = f"{source} attacks {target}"
        rolls = _RunOfRolls(f"{seed} {self.turn} {battle}", used=self.rolls.get(battle, 0))
        is_blitz = move.rolls is None and is_balanced(position.setup.rules_at(target))
        result: MoveResult
        if is_blitz:  # For a large blitz `State.sample` needs numpy.random, which the site lacks.
            outcome = draw(position.battle(move.source, move.target).outcomes, rolls)
            result = outcome.attackers_left, outcome.defenders_left
        else:
            result = state.sample(move, rolls)
        self.rolls[battle] = rolls.used
        return result

    def start_next_turn(self) -> None:
        self.turn += 1
        self.rolls = {}

    def remember_hands(self, state: State) -> None:
        if self.deals_cards:
            self.hands = {player: list(cards_in(hand)) for player, hand in state.position.hands}


class DealtRequest(BoardRequest):
    """A request for which dice may be thrown, or cards drawn."""

    dealer: Dealer = Field(default_factory=Dealer)
    seed: str = Field("", max_length=100)


class _RunOfRolls:
    """A battle's random numbers, one for each roll, from after those that it has `used`."""

    def __init__(self, seed: str, *, used: int) -> None:
        self._rng = Random(seed)
        self.used = 0
        for _ in range(used):
            self.random()

    def random(self) -> float:
        self.used += 1
        return self._rng.random()


def _with_unknown_cards_dealt(position: Position, player: str, rng: Random) -> Position:
    """Return the position with a card from the deck for each of the player's that is unknown."""
    while UNKNOWN in (cards := list(cards_in(position.cards(player)))):
        is_any_left = any(deck.deck_of(position).values())  # Hands can be typed in past the deck.
        cards[cards.index(UNKNOWN)] = deck.drawn(position, rng) if is_any_left else KINDS[0]
        position = with_hand(position, player, hand_with(cards))
    return position
