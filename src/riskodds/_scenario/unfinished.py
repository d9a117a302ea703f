"""A turn under way, where only a plain position will do.

A position has no place for a conquest that is waiting for its armies, for armies still to place,
or for a card that is earned. Each is put on the board or in the hand, so that nothing is lost.
"""

from typing import NamedTuple

from .._board.position import Position
from .._board.transitions import after_moving
from .._core.names import plural
from .._game.deck import can_draw
from .._game.phases import TurnSoFar


class Settled(NamedTuple):
    """A plain position, and a sentence for each choice that was made for the player."""

    position: Position
    choices: tuple[str, ...] = ()


def with_turn_ended(position: Position, turn: TurnSoFar | None) -> Settled:
    """Return the position once the player has moved in, placed every army and drawn any card."""
    position, choices = with_gains_taken(position, turn)
    if not turn or not turn.to_place or _is_only_paid(position, turn):
        return Settled(position, choices)
    on_fronts = [source for source, _ in position.fronts(turn.player)]
    territory = max(on_fronts or position.territories(turn.player), key=position.armies)
    armies = plural(turn.to_place, "army", "armies")
    choice = f"{turn.player} has {armies} still to place, which we put on {territory}."
    placed = position.after_placing(turn.player, {territory: turn.to_place})
    return Settled(placed, (*choices, choice))


def with_gains_taken(position: Position, turn: TurnSoFar | None) -> Settled:
    """Return the position once the player has moved into any conquest and drawn any card."""
    position, choices = with_conquest_occupied(position, turn)
    if turn and turn.conquered and can_draw(position):
        position = position.after_drawing(turn.player)
    return Settled(position, choices)


def with_conquest_occupied(position: Position, turn: TurnSoFar | None) -> Settled:
    """Return the position with the fewest armies moved into a territory that was just taken.

    If no `turn` says where they come from, they come from the largest stack that could attack it.
    """
    choices = []
    for target, name in enumerate(position.setup.names):
        player = position.owner_at[target]
        if not player or position.armies_at[target]:
            continue
        if turn and turn.source and turn.target == name:
            source, fewest = turn.source, turn.fewest or 1
        else:
            source, fewest = _largest_stack_beside(position, player, name), 1
        # The source may have been weakened by hand since the conquest.
        moved = min(fewest, position.armies(source) - 1)
        position = after_moving(position, position.setup.number(source), target, moved)
        choices.append(f"{player} has yet to move into {name}, so we move {moved} from {source}.")
    return Settled(position, tuple(choices))


def _largest_stack_beside(position: Position, player: str, territory: str) -> str:
    held = position.territories(player)
    beside = [name for name in held if territory in position.map.territory(name).borders]
    return max(beside or held, key=position.armies)


def _is_only_paid(position: Position, turn: TurnSoFar) -> bool:
    """Return whether just the income is left to place, which any position will pay again."""
    return not turn.conquered and turn.to_place == position.income(turn.player)
