"""Two players that need no search, to measure others against."""

from random import Random

from .._board.territories import held_by
from .._game.moves import Attack, End, Fortify, Move, MoveIn, Place
from .._game.phases import FORTIFY, MOVE_IN, PLACE, TRADE
from .._game.reinforcements import plain_trade
from .._game.state import State
from .winning import winning_move

_ATTACK_CHANCE = 0.8
"""How often `random` attacks when it can."""
_FORTIFY_CHANCE = 0.5
"""How often it fortifies, when it does not attack."""


def random(state: State) -> Move:
    """Return a legal move at random. This built-in bot is a baseline to measure others against."""
    # Seeded by the state, so that a game is the same wherever it is played.
    rng = Random(hash((state.position.armies_at, state.to_place)))
    position, player = state.position, state.player
    if state.phase == PLACE:
        return Place(rng.choice(position.territories(player)), rng.randint(1, state.to_place))
    if state.phase == MOVE_IN:
        return MoveIn(rng.randint(*state.move_in_range()))
    if state.phase == FORTIFY:
        return End()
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
    """Return the next move of `greedy`, a quick built-in bot to measure others against.

    It builds up its largest border stack, attacks while it outnumbers a neighbour, and moves
    everything in. It goes for a win by capitals, or by a share of the map, when it sees one.
    """
    if move := winning_move(state):
        return move
    if state.phase == FORTIFY:
        return End()
    if state.phase == TRADE:
        return plain_trade(state)
    if state.phase == MOVE_IN:
        _fewest, most = state.move_in_range()
        return MoveIn(most)
    if state.phase == PLACE:
        return _place_on_largest_border_stack(state)
    return _attack_on_largest_weaker_enemy(state) or End()


def _place_on_largest_border_stack(state: State) -> Place:
    """Return how `greedy` places: all its new armies go on its largest stack that can attack.

    If none of its territories faces foreign land, they go on its largest stack of all.
    """
    position, player = state.position, state.player
    exits, owner_at = position.setup.exits, position.owner_at
    own = held_by(position, player)
    borders = [land for land in own if any(owner_at[other] != player for other in exits[land])]
    largest = max(borders or own, key=lambda land: position.armies_at[land])
    return Place(position.setup.names[largest], state.to_place)


def _attack_on_largest_weaker_enemy(state: State) -> Attack | None:
    """Return `greedy`'s next attack, or None if it has none and so should end its turn.

    It attacks the largest garrison that the spare armies of a neighbouring stack outnumber, from
    the largest such stack.
    """
    position, player = state.position, state.player
    armies, owner_at = position.armies_at, position.owner_at
    attacks = [
        (armies[target], armies[source], source, target)
        for source in held_by(position, player)
        if armies[source] > 1
        for target in position.setup.exits[source]
        if owner_at[target] != player and armies[source] - 1 > armies[target]
    ]
    if not attacks:
        return None
    _defenders, _attackers, source, target = max(attacks)
    return Attack(position.setup.names[source], position.setup.names[target])
