"""Two players that need no search, to measure others against."""

from random import Random

from .._board.territories import held_by
from .._game.moves import Attack, End, Fortify, Move, MoveIn, Place
from .._game.phases import MOVE_IN, PLACE, TRADE
from .._game.reinforcements import plain_trade
from .._game.state import State
from .winning import winning_move

_ATTACK_CHANCE = 0.8
"""How often `random` attacks when it can."""
_FORTIFY_CHANCE = 0.5
"""How often it fortifies, when it does not attack."""


def random(state: State) -> Move:
    """Return any legal move, with no thought."""
    # Seeded by the state, so that a game is the same wherever it is played.
    rng = Random(hash((state.position.armies_at, state.to_place)))
    position, player = state.position, state.player
    if state.phase == PLACE:
        return Place(rng.choice(position.territories(player)), rng.randint(1, state.to_place))
    if state.phase == MOVE_IN:
        return MoveIn(rng.randint(*state.move_in_range()))
    if state.phase == TRADE:
        return rng.choice(state.legal_moves())
    attacks, fortifying = position.attacks(player), position.fortify_moves(player)
    if attacks and rng.random() < _ATTACK_CHANCE:
        return Attack(*rng.choice(attacks))
    if fortifying and rng.random() < _FORTIFY_CHANCE:
        source, target = rng.choice(fortifying)
        return Fortify(source, target, rng.randrange(1, position.armies(source)))
    return End()


def greedy(state: State) -> Move:
    """Return a move that builds up the largest border stack, or attacks the largest weaker enemy.

    It goes for a win by capitals, or by a share of the map, when it sees one.
    """
    position, player = state.position, state.player
    if move := winning_move(state):
        return move
    if state.phase == TRADE:
        return plain_trade(state)
    if state.phase == MOVE_IN:
        return MoveIn(state.move_in_range()[1])
    names, exits = position.setup.names, position.setup.exits
    armies, owner = position.armies_at, position.owner_at
    own = held_by(position, player)
    if state.phase == PLACE:
        borders = [land for land in own if any(owner[other] != player for other in exits[land])]
        return Place(names[max(borders or own, key=armies.__getitem__)], state.to_place)
    attacks = [
        (armies[target], armies[source], source, target)
        for source in own
        if armies[source] > 1
        for target in exits[source]
        if owner[target] != player and armies[source] - 1 > armies[target]
    ]
    if not attacks:
        return End()
    *_, source, target = max(attacks)
    return Attack(names[source], names[target])
