"""A player who sits at home and waits."""

from .._board.territories import continents_of, held_by
from .._game.moves import End, Move
from .._game.phases import FORTIFY, MOVE_IN, PLACE, TRADE
from .._game.reinforcements import plain_trade
from .._game.state import State
from . import habits
from .habits import Front
from .winning import winning_move

_ARMIES_PER_DEFENDER = 1.3
"""The armies that it wants for each defender, before it sets out to kill or to grow."""


def turtle(state: State) -> Move:
    """Return the next move of `turtle`, a defensive built-in bot that plays as some people do.

    It is an opponent to test other bots against. It takes a small continent, stacks its doors,
    takes one card a turn, and strikes for a sure kill. It adds another continent only when it is
    sure to take all of it. It keeps a capital guarded.
    """
    if move := winning_move(state):
        return move
    if state.phase == FORTIFY:
        return End()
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
    """Return where the bot `turtle` places its new armies.

    A capital that is short of guards comes first. The rest go on the source of its attack for a
    kill or a continent, or if it has none, on the border that needs them most.
    """
    if placing := habits.placing_for_capital(state):
        return placing
    if front := _strike(state):
        return habits.place_all_on(state, front.source)
    posts = _posts(state) or held_by(state.position, state.player)
    return habits.place_all_on(state, posts[0])


def _moving_in(state: State) -> Move:
    """Return how many armies the defensive bot `turtle` moves in after a conquest.

    All its free armies go in if the source no longer faces an enemy, or if its attack for a kill or
    a continent goes on from the conquest. Otherwise the fewest go, so that the source stays
    guarded.
    """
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
    """Return the bot `turtle`'s next attack for a sure kill or for a continent, or None.

    It fights for its first continent whenever it has the larger stack. It goes for another only
    when it can take all of it at once.
    """
    if front := habits.first_attack_to_kill(state, _ARMIES_PER_DEFENDER):
        return front
    wanted = habits.wanted_land(state)
    if continents_of(state.position, state.player):
        return habits.first_attack_to_take(state, wanted, _ARMIES_PER_DEFENDER)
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
    """Return the territories on which the bot `turtle` wants its armies, the neediest first.

    It places and fortifies towards these. They are the doors of its continents, or else its own
    land just outside a door, and the neediest is the weakest against the stack that faces it. Until
    it has a continent, the one post is its largest stack that faces the continent it wants.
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
