"""A closer look at one turn, by the search: what it could have been, and what other dice give."""

from random import Random
from statistics import fmean

from .._advice.analysis.candidate import Candidate
from .._advice.analysis.free_candidates import free_candidates
from .._advice.openings import openings_from
from .._combat.engine import fewest_rolls, plane_of
from .._game.history import PastBattle, PastTurn
from .._game.moves import Attack, MoveIn, Place
from .._game.phases import ATTACK, MOVE_IN, PLACE, TRADE
from .._game.reinforcements import plain_trade
from .._game.state import State

_REPLAYS, _SEARCHED = 75, 5
"""The turn is fought again so many times. A few, from the worst to the best, are searched."""


def quick_candidates(state: State, effort: float) -> list[Candidate]:
    """Return the few best ways to play the rest of the turn that a short search finds.

    They show which turns of a game deserve the full analysis, which is too slow for them all.
    """
    # Every set is traded, and everything moved in. The other starts seldom gain enough to matter.
    opening = openings_from(state, state.order)[0]
    return free_candidates({opening: opening.valuation()}, effort, quick=True)


def _best_estimate(state: State, effort: float) -> float:
    """Return the estimate of the player to move, if they finish the turn as well as we can."""
    if state.winner:
        return 1.0
    return max(candidate.estimate for candidate in quick_candidates(state, effort))


def dice_by_replay(turn: PastTurn, effort: float) -> float:
    """Return what the dice did to the player's estimate, found by fighting the battles again.

    The search finishes the turn from the real ending and from the replayed ones, so a plan that
    was cut short counts.
    """
    if not turn.battles:
        return 0.0
    rng = Random(turn.number)
    replays = [_replayed(turn.battles, rng) for _ in range(_REPLAYS)]
    replays.sort(key=_territories_and_armies)
    # The replays fall into equal groups, from worst to best, and each group's middle stands for it.
    group_size = _REPLAYS // _SEARCHED
    typical = replays[group_size // 2 :: group_size]
    real = turn.battles[-1].after
    estimates = {state: _best_estimate(state, effort) for state in dict.fromkeys([real, *typical])}
    return estimates[real] - fmean(estimates[state] for state in typical)


def _replayed(battles: list[PastBattle], rng: Random) -> State:
    """Return the state after fighting `battles` with new dice, skipping any now impossible."""
    state = battles[0].before
    names = state.position.setup.names
    for battle in battles:
        state = _ready_for(battle, state)
        if _can_fight(battle, state):
            attack = Attack(names[battle.source], names[battle.target], _rolls_in(battle))
            state = state.play(attack, rng)
    return state


def _can_fight(battle: PastBattle, state: State) -> bool:
    """Return whether the player can still attack from the battle's source to its target."""
    position = state.position
    return (
        state.phase == ATTACK
        and position.owner_at[battle.source] == state.player
        and position.armies_at[battle.source] > 1
        and position.owner_at[battle.target] != state.player
    )


def _rolls_in(battle: PastBattle) -> int | None:
    """Return the fewest rolls before `battle` was broken off, or None if it was fought out."""
    if battle.is_won or battle.is_lost:
        return None
    before = battle.attackers, battle.defenders
    after = battle.attackers_left, battle.defenders_left
    return fewest_rolls(plane_of(battle.rules), before, after)


def _ready_for(battle: PastBattle, state: State) -> State:
    """Return a replay's `state` after the moves that must be made before `battle`.

    As large a share moves in as really did. Armies from a forced trade go on the battle's source,
    or on the largest stack if the replay has not won that source.
    """
    real_position = battle.before.position
    if state.phase == MOVE_IN:
        stayed = real_position.armies(str(state.turn.source))
        moved = real_position.armies(str(state.turn.target))
        share_moved = moved / max(stayed + moved - 1, 1)
        fewest, most = state.move_in_range()
        armies = round(share_moved * most)
        state = state.after(MoveIn(min(max(armies, fewest), most)))
    while state.phase == TRADE:  # It follows a kill.
        state = state.after(plain_trade(state))
    if state.phase == PLACE:
        territory = real_position.setup.names[battle.source]
        held = state.position.territories(state.player)
        if territory not in held:
            territory = max(held, key=state.position.armies)
        state = state.after(Place(territory, state.to_place))
    return state


def _territories_and_armies(state: State) -> tuple[int, int]:
    """Return how many of each the player to move has, as a quick way to rank replays."""
    holdings = zip(state.position.owner_at, state.position.armies_at, strict=True)
    stacks = [armies for owner, armies in holdings if owner == state.player]
    return len(stacks), sum(stacks)
