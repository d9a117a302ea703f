"""Turning an attack list into a turn plan: where the new armies go, and each kill's trade.

Armies are placed so that every stack has the same margin over its need, which `army_needs` works
out. Say that one stack is 4 short of its need and another just meets it, with equal deviations.
Of 6 new armies, the first gets 5 and the second 1.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from .army_needs import GARRISON_ONLY, LEAST_DEVIATION, Need, orders_and_needs
from .attack_lists import SOFTEN, Attack, AttackList, Placing, main_attacks
from .battlefield import Battlefield
from .goal_targets import GoalTargets
from .turn_plans import WHOLE_SHARE, PlannedKill, PlannedOrder, TurnPlan


def plan_for(battlefield: Battlefield, attack_list: AttackList, targets: GoalTargets) -> TurnPlan:
    """Return the attack list as a turn plan, with its placings and its rules for moving in.

    The search varies only the attacks. Working the numbers out from each stack's need saves it from
    having to search for those too.
    """
    attacks = attack_list.attacks
    if not attacks:
        return TurnPlan(attack_list.posted)
    victims = _victims_who_pay(battlefield, attacks, targets)
    attacks, kill_points = _split_at_kills(battlefield, attacks, victims)
    trades = {
        next_order: battlefield.reward_for(victims[:kills]).armies
        for kills, next_order in enumerate(kill_points, start=1)
    }
    extra_armies = dict(attack_list.extra_armies)
    orders, needs_before = orders_and_needs(battlefield, attacks, extra_armies, trades)
    placed = _opening_placing(battlefield, attack_list.posted, needs_before[0])
    kills: tuple[PlannedKill, ...] = ()
    for victim, next_order in zip(victims, kill_points, strict=True):
        so_far = TurnPlan(placed, orders[:next_order], kills)
        trade = _trade_placing(battlefield, so_far, victim, needs_before[next_order])
        kills += (PlannedKill(victim, next_order, trade),)
    return TurnPlan(placed, orders, kills)


def _victims_who_pay(
    battlefield: Battlefield, attacks: Sequence[Attack], targets: GoalTargets
) -> tuple[str, ...]:
    """Return those whom the attacks kill before the goal, in order, up to the last who pays.

    A kill pays if it forces a trade. The plan counts on those armies, and so depends on these
    kills.
    """
    # A plan stops at a kill that fails, but any territories of a pool could still meet the goal.
    if not battlefield.card_holders or targets.from_pool:
        return ()
    main = main_attacks(attacks)
    on_targets = [main[target] for target in targets.territories if target in main]
    may_be_met_at = min(on_targets, default=0) if targets.any_one else max(on_targets, default=0)
    falls_at = {
        victim: max(main[territory] for territory in land)
        for victim, land in battlefield.card_holders.items()
        if land <= main.keys()
    }
    in_time = [victim for victim, index in falls_at.items() if index < may_be_met_at]
    victims = tuple(sorted(in_time, key=falls_at.__getitem__))
    while victims and not battlefield.reward_for(victims).armies:
        victims = victims[:-1]
    return victims


def _split_at_kills(
    battlefield: Battlefield, attacks: list[Attack], victims: Sequence[str]
) -> tuple[list[Attack], list[int]]:
    """Return the attacks, and for each victim the index at which they must be out.

    The turn stops there unless they are out, so later attacks on their land are left out.
    """
    if not victims:
        return attacks, []
    main = main_attacks(attacks)
    kept: list[Attack] = []
    kill_points = []
    surely_taken: set[int] = set()
    start = 0
    for victim in victims:
        land = battlefield.card_holders[victim]
        end = max(main[territory] for territory in land) + 1
        while attacks[end].target in land:  # Fallbacks that come straight after are part of it.
            end += 1
        kept += (attack for attack in attacks[start:end] if attack.target not in surely_taken)
        kill_points.append(len(kept))
        surely_taken |= land
        start = end
    kept += (attack for attack in attacks[start:] if attack.target not in surely_taken)
    return kept, kill_points


def _opening_placing(
    battlefield: Battlefield, posted: Placing, needs: Mapping[int, Need]
) -> Placing:
    """Return where the new armies go: first any that are `posted`, and the rest by need.

    This is the placing that a turn plan starts with. Posted armies go on a border for defence,
    whatever the attacks need.
    """
    if not posted:
        return _shared_by_need(battlefield.new_armies, needs, battlefield.stacks)
    placed = Counter(dict(posted))
    standing = {stack: armies + placed[stack] for stack, armies in battlefield.stacks.items()}
    placed.update(dict(_shared_by_need(battlefield.new_armies - placed.total(), needs, standing)))
    return tuple(placed.items())


def _trade_placing(
    battlefield: Battlefield, so_far: TurnPlan, victim: str, needs: Mapping[int, Need]
) -> Placing:
    """Return where a kill's trade goes: where armies are needed, on land that is surely held.

    Killing `victim` forces a trade in mid-turn, and the plan must say where to put those armies.
    `so_far` is the plan up to that kill, and `needs` are those of the attacks that follow it.
    """
    victims = (*(kill.victim for kill in so_far.kills), victim)
    surely_held = _surely_held(battlefield, so_far, victim)
    open_needs = {territory: need for territory, need in needs.items() if territory in surely_held}
    if not open_needs:
        open_needs = {so_far.orders[-1].target: GARRISON_ONLY}
    trade = battlefield.reward_for(victims).armies
    return _shared_by_need(trade, open_needs, _expected_armies(battlefield, so_far))


def _surely_held(battlefield: Battlefield, so_far: TurnPlan, victim: str) -> set[int]:
    """Return the territories that the player must hold, if the plan has got to `victim`'s end.

    A plan can place the kill's trade only there, since any other conquest may have failed. They are
    the stacks, the victims' land, and any territory that was the only way into that land.
    """
    held = set(battlefield.stacks)
    kill_points = [(kill.victim, kill.next_order) for kill in so_far.kills]
    for name, next_order in [*kill_points, (victim, len(so_far.orders))]:
        sources_of = defaultdict[int, set[int]](set)
        for order in so_far.orders[:next_order]:
            if order.manner is not SOFTEN:
                sources_of[order.target].add(order.source)
        newly_held = list(battlefield.card_holders[name])
        while newly_held:
            territory = newly_held.pop()
            held.add(territory)
            if len(sources_of[territory]) == 1:
                newly_held += sources_of[territory] - held
    return held


def _expected_armies(battlefield: Battlefield, plan: TurnPlan) -> dict[int, float]:
    """Return the armies on each territory held, if each of the plan's battles goes as expected.

    A kill's trade is shared out by how far these fall short of the needs.
    """
    armies: dict[int, float] = dict(battlefield.stacks)
    placings = plan.placings
    for index, order in enumerate(plan.orders):
        for territory, new_armies in placings.get(index, ()):
            armies[territory] += new_armies
        if order.manner is not SOFTEN and order.target not in armies:
            _expect_conquest(battlefield, order, armies)
    return armies


def _expect_conquest(
    battlefield: Battlefield, order: PlannedOrder, armies: dict[int, float]
) -> None:
    """Take the expected losses off the source's `armies`, and move in as the order says.

    It is one step of guessing where the armies will stand after a kill, so that the kill's trade
    can be placed where it is needed.
    """
    left = max(armies[order.source] - battlefield.expected_costs[order.target] + 1, 2)
    wanted = left * order.share / WHOLE_SHARE + order.extra
    moved = min(max(wanted, battlefield.attack_dice[order.target]), left - 1)
    armies[order.target] = moved
    armies[order.source] = left - moved


def _shared_by_need(
    new_armies: int, needs: Mapping[int, Need], standing: Mapping[int, float]
) -> Placing:
    """Return the new armies, placed so that the worst margin is as good as it can be.

    Every stack must succeed, so the one that is furthest below its need matters most. `standing`
    are the armies that each has already.
    """
    if not new_armies:
        return ()
    if len(needs) == 1:
        (only_territory,) = needs
        return ((only_territory, new_armies),)
    shortfalls = {territory: mean - standing[territory] for territory, (mean, _) in needs.items()}
    deviations = {territory: own + LEAST_DEVIATION for territory, (_, own) in needs.items()}
    sharing = list(needs)
    while True:
        surplus = new_armies - sum(shortfalls[territory] for territory in sharing)
        margin = surplus / sum(deviations[territory] for territory in sharing)
        wanted = {
            territory: shortfalls[territory] + margin * deviations[territory]
            for territory in sharing
        }
        if min(wanted.values()) >= 0:
            return _in_whole_armies(wanted)
        # A stack that is above the margin already gets nothing, and the others share again.
        sharing = [territory for territory in sharing if wanted[territory] > 0]


def _in_whole_armies(wanted: Mapping[int, float]) -> Placing:
    """Return the `wanted` share of new armies for each territory as a placing, in whole armies.

    Rounding the running total, and not each share, means that no army is gained or lost.
    """
    placing = []
    given, running_total = 0, 0.0
    for territory in sorted(wanted):
        running_total += wanted[territory]
        armies = round(running_total) - given
        if armies:
            placing.append((territory, armies))
            given += armies
    return tuple(placing)
