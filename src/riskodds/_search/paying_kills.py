"""Which kills could pay for more of a turn, by forcing a trade. It is judged by counting armies."""

from functools import lru_cache

from .._board.cards import most_armies
from .._board.goals import Goal
from .._board.hands import hand_size
from .._board.position import Position
from .._board.territories import held_by, opponents_of
from .._game.reinforcements import reinforcements_from_kill
from .battlefield import Battlefield, battlefield_for
from .goal_targets import GoalTargets
from .out_of_reach import why_not_all_targets

LUCKY_COST_SHARE = 0.6
"""With rare good luck, a conquest takes this share of its expected cost."""

_MOST_SWEEPS = 3


def victims_who_could_pay(position: Position, player: str) -> list[str]:
    """Return the opponents with cards, if killing all of them would force a trade. Else none.

    Only a forced trade brings armies in mid-turn, so no other kill can help to meet a goal.
    """
    holders = [name for name in opponents_of(position, player) if hand_size(position.cards(name))]
    for victim in holders:
        reward = reinforcements_from_kill(position, player, victim)
        if reward.sets:
            return holders
        position = reward.position
    return []


def paying_victims_in_reach(position: Position, player: str, new_armies: int) -> list[str]:
    """Return the card holders whom the player might kill, cheapest first, if any kill pays.

    A kill pays if it forces a trade. The search for a goal considers a detour only for these.
    """
    lucky_costs = {
        victim: LUCKY_COST_SHARE * _armies_and_land(position, victim)
        for victim in victims_who_could_pay(position, player)
    }
    spare_armies = new_armies + sum(
        position.armies_at[own] - 1 for own in held_by(position, player)
    )
    victims = []
    has_traded = False
    for victim in sorted(lucky_costs, key=lucky_costs.__getitem__):
        if lucky_costs[victim] <= spare_armies + 1:
            reward = reinforcements_from_kill(position, player, victim)
            position = reward.position
            spare_armies += reward.armies
            has_traded |= reward.sets > 0
            victims.append(victim)
    return victims if has_traded else []


def likely_sweeps(position: Position, player: str, new_armies: int) -> list[tuple[str, ...]]:
    """Return groups of opponents who might all be killed in one turn, the largest group first.

    Those are all the opponents together, and the cheapest two, three and four whose kills pay. They
    are picked by a quick count of armies, and only they are given a search as sweeps.
    """
    opponents = opponents_of(position, player)
    paying = paying_victims_in_reach(position, player, new_armies)
    groups = [paying[:size] for size in range(len(paying), 1, -1)][-_MOST_SWEEPS:]
    from_all_cards = most_armies(position.hands, position.game)
    strength = _armies_and_land(position, player) + new_armies + from_all_cards
    cost_of_everyone = sum(_armies_and_land(position, name) for name in opponents)
    if len(opponents) > 1 and LUCKY_COST_SHARE * cost_of_everyone <= strength:
        groups.insert(0, opponents)
    in_one_order = (tuple(name for name in opponents if name in group) for group in groups)
    return list(dict.fromkeys(in_one_order))


def has_any_hope(battlefield: Battlefield, goal: Goal) -> bool:
    """Return whether rare good luck, and trades after kills, could pay for the goal's targets.

    It is a quick count, which saves searching for a win that is plainly too far off.
    """
    position, player = battlefield.position, battlefield.player
    targets = GoalTargets.of(goal, position, player)
    if not targets.are_met_by(battlefield.enemies):
        return False
    costs = battlefield.expected_costs
    named_costs = [costs[target] for target in targets.territories if target in costs]
    pool_costs = sorted(costs[target] for target in targets.pool if target in costs)
    if targets.any_one:
        cost = min(named_costs)
    else:
        cost = sum(named_costs + pool_costs[: targets.from_pool])
    armies = battlefield.spare_armies
    if paying_victims_in_reach(position, player, battlefield.new_armies):
        armies += most_armies(position.hands, position.game)
    return LUCKY_COST_SHARE * cost <= armies


@lru_cache(maxsize=64)
def most_armies_from_kills(position: Position, player: str, new_armies: int) -> int:
    """Return a ceiling on the armies that kills could bring this turn: 0 if none can be made.

    A goal may be called impossible only if even so many more armies would not be enough.
    """
    for victim in victims_who_could_pay(position, player):
        land = held_by(position, victim)
        battlefield = battlefield_for(position, player, land, new_armies, position.unlisted)
        if not why_not_all_targets(battlefield):
            return most_armies(position.hands, position.game)
    return 0


def _armies_and_land(position: Position, player: str) -> int:
    """Return the player's armies, plus one for each territory: about what killing them costs."""
    return sum(position.armies_at[territory] + 1 for territory in held_by(position, player))
