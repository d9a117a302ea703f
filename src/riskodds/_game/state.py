"""The state of a game, the moves that it allows, and where each leads."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

from .._board.cards import possible_sets, worth
from .._board.hands import Hand, hand_of, hand_size
from .._board.legality import checked_attack, checked_ending, checked_move_in
from .._board.position import Position
from .._board.territories import described
from .._board.transitions import after_conquest, after_losses, after_moving, with_hands
from .._board.winning import way_to_win, winner_of
from .._combat.engine import fewest_rolls, plane_of
from .._combat.outcomes import Generator
from .._combat.samples import sample_battles, sample_rolls
from .._core import limits
from .._core.counts import count
from .._core.errors import IllegalMoveError, RiskError, quoted
from .._dice.rules import is_balanced
from . import deck
from .moves import NAMES, Attack, End, Fortify, Hold, Move, MoveIn, Place, Trade
from .phases import (
    ATTACK,
    FORTIFY,
    MOVE_IN,
    OVER,
    PLACE,
    TRADE,
    TurnSoFar,
    beginning,
    moved_in,
    moving_in,
    next_player,
    placing,
    sets_due,
    trading,
)

MoveResult = tuple[int, int] | str | None
"""What chance adds to a move: an attack's attackers and defenders left, or the card drawn."""

_PHASES_OF = {
    Trade: (TRADE,),
    Hold: (TRADE,),
    Place: (PLACE,),
    Attack: (ATTACK,),
    MoveIn: (MOVE_IN,),
    Fortify: (ATTACK, FORTIFY),
    End: (ATTACK, FORTIFY),
}
_DUE = {
    TRADE: "must first trade a set, or hold",
    PLACE: "must first place the new armies",
    ATTACK: "may only attack, fortify or end the turn",
    MOVE_IN: "must first move into the territory just taken",
    FORTIFY: "has begun to fortify, and so may only fortify again or end the turn",
    OVER: "has won, so the game is over",
}


@dataclass(frozen=True, slots=True)
class State:
    """A game at one moment: its `position`, the `order` of play, and the `turn` so far.

    It is immutable and hashable. `deal` and `scenario.state()` make one. The order keeps those who
    are out, who are passed over.
    """

    position: Position
    order: tuple[str, ...]
    turn: TurnSoFar

    @property
    def player(self) -> str:
        """Whose move it is."""
        return self.turn.player

    @property
    def phase(self) -> str:
        """One of "trade", "place", "attack", "move_in" and "fortify"; or "over"."""
        return str(self.turn.phase)

    @property
    def to_place(self) -> int:
        """The new armies that are not yet on the board."""
        return self.turn.to_place

    @property
    def hand(self) -> Hand:
        """The cards of the player whose move it is. `position.cards` gives anyone's."""
        return self.position.cards(self.turn.player)

    @property
    def deck(self) -> dict[str, int]:
        """How many cards of each kind are not known to be in a hand."""
        return deck.deck_of(self.position)

    @property
    def earns_card(self) -> bool:
        """Whether the player will draw a card at the end of this turn."""
        return self.turn.conquered and deck.can_draw(self.position)

    @property
    def winner(self) -> str | None:
        """The player who has won, once the game is over."""
        return self.turn.player if self.turn.phase == OVER else None

    def legal_moves(self) -> list[Move]:
        """Return every move that may be made. An `Attack` may also be given a number of `rolls`."""
        position, player, phase = self.position, self.player, self.phase
        if phase == TRADE:
            moves: list[Move] = [Trade()] if position.set_value(player) else []
            moves += [Trade(cards) for cards in possible_sets(self.hand, position.game)]
            if not sets_due(position, self.turn):
                moves.append(Hold())
            return moves
        if phase == PLACE:
            counts = range(1, self.to_place + 1)
            own = position.territories(player)
            return [Place(territory, armies) for territory in own for armies in counts]
        if phase == MOVE_IN:
            fewest, most = self.move_in_range()
            return [MoveIn(armies) for armies in range(fewest, most + 1)]
        if phase == OVER:
            return []
        fortifying = (
            Fortify(source, target, armies)
            for source, target in position.fortify_moves(player)
            for armies in range(1, position.armies(source))
        )
        borders = position.attacks(player) if phase == ATTACK else []
        return [*(Attack(*border) for border in borders), *fortifying, End()]

    def is_ended_by(self, move: Move) -> bool:
        """Return whether the move ends the turn, as `End` and the last fortifying move do."""
        if isinstance(move, Fortify):
            return self.fortify_moves_left == 1
        return isinstance(move, End)

    @property
    def fortify_moves_left(self) -> int:
        """How many more fortifying moves this turn may make."""
        return self.position.game.fortify_moves - (self.turn.fortified or 0)

    def move_in_range(self) -> tuple[int, int]:
        """Return the fewest and the most armies that may move into the territory just taken."""
        self._check_phase(MoveIn(0))
        return self.turn.fewest or 1, self.position.armies(str(self.turn.source)) - 1

    def play(self, move: Move, rng: Generator | None = None) -> "State":
        """Return the state after `move`, with any dice thrown and any card drawn by `rng`."""
        return self.after(move, self.sample(move, rng))

    def sample(self, move: Move, rng: Generator | None = None) -> MoveResult:
        """Return a result for `move` at random, or None if chance has no part in it."""
        self._check_phase(move)
        if self.is_ended_by(move) and self.earns_card:
            return deck.drawn(self.position, rng or random)
        if not isinstance(move, Attack):
            return None
        source, target = self._checked_attack(move)
        armies = self.position.armies_at[source], self.position.armies_at[target]
        rules = self.position.setup.rules_at(target)
        if move.rolls is None and is_balanced(rules):
            return sample_battles(*armies, rng=rng, rules=rules)
        return sample_rolls(*armies, move.rolls or sum(armies), rng or random, rules)

    def after(self, move: Move, result: MoveResult = None) -> "State":
        """Return the state after `move` with this `result`, or raise `IllegalMoveError`.

        An attack needs its result. A card that is earned, and is not given, is unknown.
        """
        self._check_phase(move)
        try:
            match move:
                case Attack():
                    return self._attacked(move, result)
                case End():
                    return self._ended(self.position, result)
                case Fortify():
                    return self._fortified(move, result)
                case _ if result is not None:
                    raise IllegalMoveError(f'The move "{NAMES[type(move)]}" has no result.')
                case MoveIn(armies):
                    return self._moved_in(armies)
                case Place(territory, armies):
                    return self._placed(territory, armies)
                case Trade(cards):
                    return self._traded(cards)
                case Hold():
                    return self._held()
        except RiskError as error:  # A name or a count that makes no sense is no move either.
            raise IllegalMoveError(str(error)) from None

    def seen_by(self, player: str) -> "State":
        """Return the state as `player` may see it, with only the size of the other hands."""
        hands = tuple(
            (name, hand if name == player else hand_size(hand))
            for name, hand in self.position.hands
        )
        return State(with_hands(self.position, hands), self.order, self.turn)

    def _traded(self, cards: Sequence[str] | None) -> "State":
        before, player = self.position, self.player
        position = before.after_trading(player, cards)
        named = None if cards is None else hand_of(cards)
        armies = worth(named, before.game) if isinstance(named, tuple) else before.set_value(player)
        turn = trading(position, player, self.to_place + armies, conquered=self.turn.conquered)
        return State(position, self.order, turn)

    def _held(self) -> "State":
        if sets_due(self.position, self.turn):
            raise IllegalMoveError(
                f"With {hand_size(self.hand)} cards, {self.player} must trade a set."
            )
        turn = placing(self.player, self.to_place, conquered=self.turn.conquered)
        return State(self.position, self.order, turn)

    def _placed(self, territory: str, armies: int) -> "State":
        placed = count(armies, "Armies to place", least=1)
        if placed > self.to_place:
            raise IllegalMoveError(f"{self.player} has {self.to_place} to place, not {placed}.")
        name = self.position.setup.names[self.position.setup.number(territory)]
        position = self.position.after_placing(self.player, {name: placed})
        turn = placing(self.player, self.to_place - placed, conquered=self.turn.conquered)
        return State(position, self.order, turn)

    def _attacked(self, move: Attack, result: MoveResult) -> "State":
        position, player = self.position, self.player
        source, target = self._checked_attack(move)
        attackers_left, defenders_left = checked_ending(position, source, target, result)
        _check_rolls(position, source, target, move.rolls, (attackers_left, defenders_left))
        if defenders_left:
            position = after_losses(position, source, target, attackers_left, defenders_left)
            return State(position, self.order, self.turn)
        victim = position.owner_at[target]
        position = after_conquest(position, source, target, staying=attackers_left, moving_in=0)
        is_a_kill = victim not in position.owner_at
        winner = winner_of(position) if is_a_kill else _winner_in_mid_turn(position)
        if winner == player:
            position = after_moving(position, source, target, attackers_left - 1)
            return State(position, self.order, TurnSoFar(player, OVER))
        fewest, _ = plane_of(position.setup.rules_at(target)).move_in(attackers_left)
        names = position.setup.names
        turn = moving_in(player, names[source], names[target], fewest)
        if is_a_kill and position.game.trade_after_kill and victim in self.order:
            turn = replace(turn, killed=True)
        return State(position, self.order, turn)

    def _moved_in(self, armies: int) -> "State":
        number = self.position.setup.number
        source, target = number(str(self.turn.source)), number(str(self.turn.target))
        moved = checked_move_in(armies, *self.move_in_range())
        position = after_moving(self.position, source, target, moved)
        return state_at(position, self.order, moved_in(position, self.turn))

    def _fortified(self, move: Fortify, card: MoveResult) -> "State":
        self._check_own(move.source)
        position = self.position.after_fortifying(move.source, move.target, move.armies)
        if self.is_ended_by(move):
            return self._ended(position, card)
        if card is not None:
            raise IllegalMoveError("A card is drawn only at the end of the turn.")
        moves_made = (self.turn.fortified or 0) + 1
        return State(position, self.order, replace(self.turn, phase=FORTIFY, fortified=moves_made))

    def _ended(self, position: Position, card: MoveResult) -> "State":
        if self.earns_card:
            position = position.after_drawing(self.player, deck.checked_card(position, card))
        elif card is not None:
            raise IllegalMoveError(f"{self.player} has earned no card this turn.")
        return self._next_turn(position)

    def _next_turn(self, position: Position) -> "State":
        player = next_player(position, self.order, self.player) or self.player
        return state_at(position, self.order, TurnSoFar(player))

    def _check_phase(self, move: object) -> None:
        if type(move) not in _PHASES_OF:
            raise IllegalMoveError(f"{quoted(move)} is not a move of riskodds.play.")
        if self.turn.phase not in _PHASES_OF[type(move)]:
            raise IllegalMoveError(f"{self.player} {_DUE[self.phase]}.")

    def _check_own(self, territory: str) -> None:
        position = self.position
        number = position.setup.number(territory)
        if position.owner_at[number] != self.player:
            raise IllegalMoveError(f"{self.player} does not hold {described(position, number)}.")

    def _checked_attack(self, move: Attack) -> tuple[int, int]:
        try:
            self._check_own(move.source)
            if move.rolls is not None:
                count(move.rolls, "Rolls", least=1, most=2 * limits.BATTLE)
            return checked_attack(self.position, move.source, move.target)
        except RiskError as error:
            raise IllegalMoveError(str(error)) from None


def state_at(position: Position, order: Sequence[str], turn: TurnSoFar) -> State:
    """Return the state at a turn that has been checked. One that has not begun is paid."""
    if turn.phase is None:
        winner = winner_of(position)
        turn = TurnSoFar(winner, OVER) if winner else beginning(position, turn.player)
    elif turn.phase != MOVE_IN and (winner := _winner_in_mid_turn(position)):
        turn = TurnSoFar(winner, OVER)
    return State(position, tuple(order), turn)


def _winner_in_mid_turn(position: Position) -> str | None:
    """Return who has won a game for capitals or for a share, which may end at any moment.

    A game for the world ends only at a kill, or as a turn starts. A record may show a player who
    is left alone in some other way, as when an opponent resigns, and who then finishes the turn.
    """
    return winner_of(position) if way_to_win(position).counted else None


def _check_rolls(
    position: Position, source: int, target: int, rolls: int | None, ending: tuple[int, int]
) -> None:
    """Raise `IllegalMoveError` unless the attack can have lasted as long as its move says.

    The `ending` is the attackers and the defenders left. Each roll costs at least one army.
    """
    attackers, defenders = position.armies_at[source], position.armies_at[target]
    attackers_left, defenders_left = ending
    has_ended = attackers_left == 1 or defenders_left == 0
    if rolls is None:
        is_possible, attack = has_ended, "fought to the end"
    else:
        fallen = attackers - attackers_left + defenders - defenders_left
        plane = plane_of(position.setup.rules_at(target))
        is_long_enough = has_ended or fallen >= rolls
        is_possible = is_long_enough and (
            rolls >= fallen or rolls >= fewest_rolls(plane, (attackers, defenders), ending)
        )
        attack = f"with rolls={rolls}"
    if not is_possible:
        raise IllegalMoveError(
            f"{attackers} v {defenders} {attack} cannot stop at "
            f"{attackers_left} v {defenders_left}."
        )
