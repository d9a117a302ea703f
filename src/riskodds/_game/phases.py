"""How far a turn has got, and what comes next."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from .._board.cards import possible_sets, sets_owed
from .._board.game import Game
from .._board.hands import Hand, hand_size
from .._board.legality import why_no_attack
from .._board.position import Position
from .._board.territories import described
from .._combat.engine import plane_of
from .._core.counts import count
from .._core.errors import RiskError, quoted
from .._core.names import find

PHASES = ("trade", "place", "attack", "move_in", "fortify")
TRADE, PLACE, ATTACK, MOVE_IN, FORTIFY = PHASES
"""Only a game with several fortifying moves has the last, which comes after the first of them."""
OVER = "over"
"""The phase of a game that has been won."""


@dataclass(frozen=True, slots=True)
class TurnSoFar:
    """Whose turn it is, its `phase`, the armies still `to_place`, and whether it has `conquered`.

    With no phase, the turn has not begun. While moving in, at least `fewest` must go from `source`
    to `target`, and `killed` is true if that conquest was a kill that lets the player trade.
    `fortified` counts the fortifying moves, in a game that allows several.
    """

    player: str
    phase: str | None = None
    to_place: int = 0
    conquered: bool = False
    source: str | None = None
    target: str | None = None
    fewest: int | None = None
    killed: bool | None = None
    fortified: int | None = None


def beginning(position: Position, player: str) -> TurnSoFar:
    """Return the start of a turn, with its income paid."""
    return trading(position, player, position.income(player), conquered=False)


def trading(position: Position, player: str, to_place: int, *, conquered: bool) -> TurnSoFar:
    """Return the turn as it goes on to trading, if the player may trade, and else to placing."""
    hand = position.cards(player)
    is_free = trades_freely(position.game, conquered=conquered)
    may_trade = is_free or sets_owed(hand, position.game, after_kill=True) > 0
    if may_trade and possible_sets(hand, position.game):
        return TurnSoFar(player, TRADE, to_place, conquered)
    return placing(player, to_place, conquered=conquered)


def trades_freely(game: Game, *, conquered: bool) -> bool:
    """Return whether a player who comes to trade may hand in any sets, and not only those owed.

    That is so at the start of a turn. A trade once they have `conquered` follows a kill.
    """
    return not conquered or game.trade_after_kill


def placing(player: str, to_place: int, *, conquered: bool) -> TurnSoFar:
    """Return the turn as it goes on to placing, or with nothing to place, to attacking."""
    return TurnSoFar(player, PLACE if to_place else ATTACK, to_place, conquered)


def moving_in(player: str, source: str, target: str, fewest: int) -> TurnSoFar:
    """Return the turn as it waits for at least `fewest` armies to move into a conquest."""
    return TurnSoFar(player, MOVE_IN, conquered=True, source=source, target=target, fewest=fewest)


def moved_in(position: Position, turn: TurnSoFar) -> TurnSoFar:
    """Return a turn that was moving in, as it goes on from that conquest."""
    player = turn.player
    # Only a kill can have made the hand so large, since the turn began with trading down.
    if turn.killed or forces_trade(position.cards(player), position.game):
        return trading(position, player, 0, conquered=True)
    return placing(player, 0, conquered=True)


def next_player(position: Position, order: Sequence[str], player: str) -> str | None:
    """Return the first after `player` who is still on the board."""
    next_seat = order.index(player) + 1
    following = (*order[next_seat:], *order[:next_seat])
    return next((name for name in following if name in position.owner_at), None)


def sets_due(position: Position, turn: TurnSoFar) -> int:
    """Return how many sets the player must trade before the turn can go on."""
    if turn.phase != TRADE:
        return 0
    is_free = trades_freely(position.game, conquered=turn.conquered)
    return sets_owed(position.cards(turn.player), position.game, after_kill=not is_free)


def forces_trade(hand: Hand, game: Game) -> bool:
    """Return whether the hand that a kill leaves must be traded at once."""
    return isinstance(game.trade_at, int) and hand_size(hand) >= game.trade_at


def checked_turn(position: Position, turn: TurnSoFar) -> TurnSoFar:
    """Return the turn with its names in full. Raises `RiskError` unless it can have got so far.

    The caller has checked that its player is on the board.
    """
    phase = None if turn.phase is None else find(turn.phase, PHASES, "phase")
    to_place = count(turn.to_place, "Armies to place")
    if not isinstance(turn.conquered, bool):
        raise RiskError(f"conquered is true or false, not {quoted(turn.conquered)}.")
    if phase is None and (to_place or turn.conquered):
        raise RiskError("A turn that has begun needs its phase.")
    if phase == TRADE and not possible_sets(position.cards(turn.player), position.game):
        raise RiskError(f'{turn.player} holds no set, so the phase cannot be "trade".')
    if phase == PLACE and not to_place:
        raise RiskError('In the phase "place", to_place must be 1 or more.')
    if phase in (ATTACK, MOVE_IN, FORTIFY) and to_place:
        raise RiskError(f'All armies are placed before the phase "{phase}", so to_place must be 0.')
    if phase != FORTIFY and turn.fortified is not None:
        raise RiskError('fortified goes with the phase "fortify".')
    if phase == MOVE_IN:
        return _checked_move_in(position, turn)
    if (turn.source, turn.target, turn.fewest, turn.killed) != (None, None, None, None):
        raise RiskError('source, target, fewest and killed go with the phase "move_in".')
    fortified = _checked_fortified(position.game, turn) if phase == FORTIFY else None
    return replace(turn, phase=phase, to_place=to_place, fortified=fortified)


def _checked_fortified(game: Game, turn: TurnSoFar) -> int:
    """Return the fortifying moves that a turn has made, which must leave it at least one more."""
    if game.fortify_moves == 1:
        raise RiskError('The phase "fortify" needs a game with several fortify_moves.')
    made = 1 if turn.fortified is None else turn.fortified
    return count(made, "fortified", least=1, most=game.fortify_moves - 1, scope="in this game")


def _checked_move_in(position: Position, turn: TurnSoFar) -> TurnSoFar:
    """Return a turn that is moving in. In `position`, nobody is on its target yet."""
    if turn.source is None or turn.target is None:
        raise RiskError('The phase "move_in" needs its source and its target.')
    setup = position.setup
    source, target = setup.number(turn.source), setup.number(turn.target)
    if position.owner_at[source] != turn.player or position.armies_at[source] < 2:
        raise RiskError(f"{turn.player} has nobody to move from {described(position, source)}.")
    if position.armies_at[target]:
        raise RiskError(f"Until they move in, {setup.names[target]} must have 0 armies.")
    if reason := why_no_attack(position, turn.player, source, target):
        raise RiskError(reason)
    fewest, most = plane_of(setup.rules_at(target)).move_in(position.armies_at[source])
    if turn.fewest is not None:
        fewest = count(turn.fewest, "fewest", least=1, most=most, scope="that can move in")
    checked = moving_in(turn.player, setup.names[source], setup.names[target], fewest)
    lets_trade = turn.killed and position.game.trade_after_kill
    return replace(checked, killed=True) if lets_trade else checked
