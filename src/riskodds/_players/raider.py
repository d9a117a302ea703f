"""A player who leaves nobody in peace."""

from typing import NamedTuple

from .._board.territories import continents_of, held_by, opponents_of
from .._game.moves import End, Move
from .._game.phases import FORTIFY, MOVE_IN, PLACE, TRADE
from .._game.reinforcements import plain_trade
from .._game.state import State
from . import habits
from .habits import Front
from .winning import winning_move

_ARMIES_PER_DEFENDER = 0.9
"""The armies that it wants for each defender before it hunts, which is about an even chance."""
_RAIDING_STACKS = 3
"""How many of its largest stacks look for a raid."""


class _Raid(NamedTuple):
    """A march to a territory: about how many armies arrive, and the attack that it starts with."""

    armies_left: float
    first_attack: Front


def raider(state: State) -> Move:
    """Return the next move of `raider`, an aggressive built-in bot that plays as some people do.

    It is an opponent to test other bots against. It hunts the weak for their cards, raids every
    capital and bonus in reach, and keeps its own capital guarded.

    A state has no history, so it hits back by what the board shows: at whoever stands in its home,
    which is the continent that it is nearest to holding.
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
        source = habits.conquest_of(state).source
        return habits.move_in_up_to(state, habits.free_armies(state.position, source))
    if front := _next_attack(state):
        return habits.attack_on(state, front)
    return habits.fortify_or_end(state, _largest_border_stacks(state)[:1])


def _placing(state: State) -> Move:
    """Return where the bot `raider` places its new armies.

    A capital that is short of guards comes first. The rest go on the source of its next attack, or
    if it has none, on its largest border stack.
    """
    if placing := habits.placing_for_capital(state):
        return placing
    if front := _next_attack(state):
        return habits.place_all_on(state, front.source)
    stacks = _largest_border_stacks(state) or held_by(state.position, state.player)
    return habits.place_all_on(state, stacks[0])


def _next_attack(state: State) -> Front | None:
    """Return the bot `raider`'s next attack: for a kill, or else a raid, or else a card, or None.

    A raid is a march on a capital, or else on an opponent's bonus, or else on the continent that
    `raider` wants for itself. Of several, it makes the one that leaves the most armies.
    """
    if front := habits.first_attack_to_kill(state, _ARMIES_PER_DEFENDER):
        return front
    raids = _raids_in_reach(state)
    for prizes in (_foreign_capitals(state), _bonus_land(state), habits.wanted_land(state)):
        choices = [raids[prize] for prize in prizes if prize in raids]
        if choices:
            return max(choices).first_attack
    if raids and not state.turn.conquered:
        return max(raids.values()).first_attack
    return None


def _raids_in_reach(state: State) -> dict[int, _Raid]:
    """Return the best raid on each foreign territory that a stack can expect to reach and take.

    A raid is a march by one of the largest stacks, counted at one army for each defender and one
    left behind. The best leaves the most armies. `raider` chooses its attacks from these.
    """
    raids: dict[int, _Raid] = {}
    for stack in _largest_border_stacks(state)[:_RAIDING_STACKS]:
        for target, raid in _raids_from(state, stack).items():
            raids[target] = max(raid, raids.get(target, raid))
    return raids


def _raids_from(state: State, stack: int) -> dict[int, _Raid]:
    """Return this stack's best march to each foreign territory that it can afford to take.

    The stack sets out with its free armies and any still to be placed. A conquest costs one army
    for each defender, and one left behind. The best march arrives with the most armies. The bot
    `raider` uses these to see which capitals and bonuses are in reach, and how to get there.
    """
    position = state.position
    armies_at: dict[int, float] = {stack: habits.free_armies(position, stack) + state.to_place}
    first_attacks: dict[int, Front] = {}
    reached = [stack]
    for source in reached:  # The list grows as the loop finds more land.
        for target in position.setup.exits[source]:
            if position.owner_at[target] == state.player:
                continue
            armies_left = armies_at[source] - habits.defence_of(position, target) - 1
            if armies_left < 0 or armies_left <= armies_at.get(target, -1):
                continue
            armies_at[target] = armies_left
            first_attacks[target] = first_attacks.get(source, Front(source, target))
            reached.append(target)
    return {target: _Raid(armies_at[target], attack) for target, attack in first_attacks.items()}


def _largest_border_stacks(state: State) -> list[int]:
    """Return the player's territories that face foreign land, with the most free armies first.

    The bot `raider` raids from the first few, and gathers its idle armies on the first.
    """
    position = state.position
    borders = [own for own in held_by(position, state.player) if habits.is_border(position, own)]
    return sorted(borders, key=lambda stack: habits.free_armies(position, stack), reverse=True)


def _foreign_capitals(state: State) -> list[int]:
    """Return the capitals that the player does not hold, which `raider` goes for first."""
    return [
        territory
        for territory, owner in enumerate(state.position.owner_at)
        if owner != state.player and habits.is_capital(state.position, territory)
    ]


def _bonus_land(state: State) -> list[int]:
    """Return the territories of every continent that pays an opponent.

    To take any one of them breaks a bonus, so `raider` aims its raids at these.
    """
    position = state.position
    land: list[int] = []
    for opponent in opponents_of(position, state.player):
        for continent in continents_of(position, opponent):
            if position.setup.bonuses[continent] > 0:
                land.extend(position.setup.continents[continent])
    return land
