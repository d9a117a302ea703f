"""A closer look at one turn, by the search: what it could have been, and what other dice give."""

from random import Random
from statistics import fmean

from .._advice.choice import choices
from .._advice.openings import openings_from
from .._combat.engine import fewest_rolls, plane_of
from .._game.history import PastBattle, PastTurn
from .._game.moves import Attack, MoveIn, Place
from .._game.phases import ATTACK, MOVE_IN, PLACE, TRADE
from .._game.reinforcements import plain_trade
from .._game.state import State
from .._search.dice_samples import SAMPLES_23

_REPLAYS, _SEARCHED = 75, 5
"""The turn is fought again so many times. A few, from the worst to the best, are searched."""


def best_estimate(state: State, effort: float) -> float:
    """The estimate of the player to move, after the best that is found for the rest of the turn."""
    if state.winner:
        return 1.0
    # Every set is traded, and everything moved in. The other starts seldom gain enough to matter.
    starts = openings_from(state, state.order)[:1]
    _, _, search, attack_list = choices(starts, effort)[0]
    scorer = search.scorer
    estimates, _ = scorer.estimator.judged(
        scorer.boards_after([search.plan_for(attack_list)], SAMPLES_23)
    )
    return float(estimates[:, scorer.seat].mean())


def dice_by_replay(turn: PastTurn, effort: float) -> float:
    """What the dice did to the turn, found by fighting its battles again.

    The search finishes the turn from the real ending and from the replayed ones, so a plan that
    was cut short counts.
    """
    if not turn.battles:
        return 0.0
    rng = Random(turn.number)
    ends = sorted((_replayed(turn.battles, rng) for _ in range(_REPLAYS)), key=_how_far_ahead)
    apart = _REPLAYS // _SEARCHED
    typical = ends[apart // 2 :: apart]  # The middle one of each equal part.
    real = turn.battles[-1].after
    estimates = {state: best_estimate(state, effort) for state in dict.fromkeys([real, *typical])}
    return estimates[real] - fmean(estimates[state] for state in typical)


def _replayed(battles: list[PastBattle], rng: Random) -> State:
    """Any battle that can no longer be fought is passed over."""
    state = battles[0].before
    names = state.position.setup.names
    for battle in battles:
        state = _ready_for(battle, state)
        position, source, target = state.position, battle.source, battle.target
        has_source = position.owner_at[source] == state.player and position.armies_at[source] > 1
        if state.phase == ATTACK and has_source and position.owner_at[target] != state.player:
            state = state.play(Attack(names[source], names[target], _rolls_in(battle)), rng)
    return state


def _rolls_in(battle: PastBattle) -> int | None:
    """None if it was fought to the end."""
    if battle.is_won or battle.is_lost:
        return None
    before, after = (
        (battle.attackers, battle.defenders),
        (battle.attackers_left, battle.defenders_left),
    )
    return fewest_rolls(plane_of(battle.rules), before, after)


def _ready_for(battle: PastBattle, state: State) -> State:
    """With as large a share moved in as really was, and any trade placed for this battle."""
    real, player = battle.before.position, state.player
    if state.phase == MOVE_IN:
        fewest, most = state.move_in_range()
        stayed, moved = real.armies(str(state.turn.source)), real.armies(str(state.turn.target))
        share = moved / max(stayed + moved - 1, 1)
        state = state.after(MoveIn(min(max(round(share * most), fewest), most)))
    while state.phase == TRADE:
        state = state.after(plain_trade(state))
    if state.phase == PLACE:
        source, own = real.setup.names[battle.source], state.position.territories(player)
        largest = max(own, key=state.position.armies)
        state = state.after(Place(source if source in own else largest, state.to_place))
    return state


def _how_far_ahead(state: State) -> tuple[int, int]:
    position = state.position
    own = zip(position.owner_at, position.armies_at, strict=True)
    armies = [number for owner, number in own if owner == state.player]
    return len(armies), sum(armies)
