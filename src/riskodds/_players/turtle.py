"""A player who sits at home and waits."""

from .._board.territories import continents_of, held_by
from .._game.moves import Move
from .._game.phases import MOVE_IN, PLACE, TRADE
from .._game.reinforcements import plain_trade
from .._game.state import State
from . import habits
from .habits import Front
from .winning import winning_move

_SURE_MARGIN = 1.3
"""The armies that it wants for each defender, before it sets out to kill or to grow."""


def turtle(state: State) -> Move:
    """Take a small continent, stack its doors, take one card a turn, and strike for a sure kill.

    It adds another continent only when it is sure to take all of it. It keeps a capital guarded.
    """
    if move := winning_move(state):
        return move
    if state.phase == TRADE:
        return plain_trade(state)
    if state.phase == PLACE:
        return _placing(state)
    if state.phase == MOVE_IN:
        return _moving_in(state)
    front = _strike(state) or _attack_for_card(state)
    if front:
        return habits.attack_on(state, front)
    return habits.fortify_or_end(state, _posts(state))


def _placing(state: State) -> Move:
    """Return where `turtle` places: on a capital in need, for its attack, or on a weak door."""
    if placing := habits.placing_for_capital(state):
        return placing
    if front := _strike(state):
        return habits.place_all_on(state, front.source)
    posts = _posts(state) or held_by(state.position, state.player)
    return habits.place_all_on(state, posts[0])


def _moving_in(state: State) -> Move:
    """Return a move in that leaves a door its stack, unless the armies have more to take."""
    position = state.position
    source, target = habits.conquest_of(state)
    advance = habits.move_in_up_to(state, habits.free_armies(position, source))
    if not habits.is_border(position, source):
        return advance
    next_strike = _strike(state.after(advance))
    if next_strike and next_strike.source == target:
        return advance
    return habits.move_in_up_to(state, 0)


def _strike(state: State) -> Front | None:
    """Return the next attack of a sure kill, or on the continent that `turtle` wants, or None.

    It fights for its first continent whenever it has the larger stack. It goes for another only
    when it can take all of it at once.
    """
    if front := habits.first_attack_to_kill(state, _SURE_MARGIN):
        return front
    wanted = habits.wanted_land(state)
    if continents_of(state.position, state.player):
        return habits.first_attack_to_take(state, wanted, _SURE_MARGIN)
    fronts = [front for front in habits.fronts_of(state) if front.target in wanted]
    favourable = [front for front in fronts if habits.lead_on(state, front) > 1]
    return max(favourable, key=lambda front: habits.lead_on(state, front), default=None)


def _attack_for_card(state: State) -> Front | None:
    """Return the cheapest favourable attack, or None once it has taken a territory this turn.

    One conquest a turn earns a card, and `turtle` risks no more than that.
    """
    if state.turn.conquered:
        return None

    def cost(front: Front) -> tuple[float, float]:
        return habits.defence_of(state.position, front.target), -habits.lead_on(state, front)

    favourable = [front for front in habits.fronts_of(state) if habits.lead_on(state, front) > 0]
    return min(favourable, key=cost, default=None)


def _posts(state: State) -> list[int]:
    """Return where it wants its armies, with the greatest need first.

    These are the doors of its continents, or its own land just outside a door. Until it has a
    continent, the one post is its largest stack that faces the continent that it wants.
    """
    position = state.position
    setup = position.setup
    fronts = habits.fronts_of(state)
    borders = sorted({front.source for front in fronts})
    home: set[int] = set()
    for continent in continents_of(position, state.player):
        home.update(setup.continents[continent])
    doors = [border for border in borders if border in home]
    doorsteps = [border for border in borders if not home.isdisjoint(setup.exits[border])]

    def safety(post: int) -> int:
        return position.armies_at[post] - habits.threat_to(position, post)

    if doors or doorsteps:
        return sorted(doors or doorsteps, key=safety)
    wanted = habits.wanted_land(state)
    facing = [front.source for front in fronts if front.target in wanted]
    return sorted(facing or borders, key=lambda post: position.armies_at[post], reverse=True)[:1]
