"""Turning a sketch into a play: how the armies are shared at each fork, and where new ones go.

A *need* is the armies that must stand on a territory for all that is still to be done from it: a
mean, and a standard deviation. Armies are shared so that every need gets the same margin, counted
in its own deviations. That is about the likeliest way for all to be met.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence

from .field import Field
from .plays import ALL_ONE_WAY, ALL_PARTS, SOFTEN, Attack, Kill, Order, Placing, Play, Sketch

Need = tuple[float, float]

_LEAST_SPREAD = 0.3
_HELPERS_SHARE = 0.35
"""The part of a target's toll that falls to an attack which only softens it, or is a fallback."""
_SAFE = 1.5
"""The deviations of margin with which a trade is taken to pay for all that follows it."""


def play_of(field: Field, sketch: Sketch, targets: Collection[int], any_one: bool = False) -> Play:
    """The play for a sketch that takes all of `targets`, or `any_one` of them."""
    attacks, kills = sketch.attacks, list[tuple[str, int]]()
    if field.lands:
        attacks, kills = _with_kills(field, attacks, targets, any_one)
    victims = tuple(victim for victim, _ in kills)
    trades = {
        index: field.spoils(victims[: number + 1]).armies for number, (_, index) in enumerate(kills)
    }
    orders, needs = _orders(field, attacks, dict(sketch.leanings), trades)
    placed = sketch.posted
    if attacks:
        armies = field.stacks | {at: field.stacks[at] + new for at, new in placed}
        shared = _placing(field.new - sum(new for _, new in placed), needs[0], armies)
        placed = (
            tuple((Counter(dict(placed)) + Counter(dict(shared))).items()) if placed else shared
        )
    if not kills:
        return Play(placed, orders)
    return Play(placed, orders, _kills(field, orders, placed, kills, trades, needs))


def _with_kills(
    field: Field, attacks: list[Attack], targets: Collection[int], any_one: bool
) -> tuple[list[Attack], list[tuple[str, int]]]:
    """The kills that the attacks go on from, up to the last that pays, each with its next order.

    Once a player must be out, later attacks on their land are left out.
    """
    firsts: dict[int, int] = {}
    for index, (_, target, manner) in enumerate(attacks):
        if manner is not SOFTEN:
            firsts.setdefault(target, index)
    earliest = sorted(
        (max(map(firsts.__getitem__, land)), victim)
        for victim, land in field.lands.items()
        if land <= firsts.keys()
    )
    may_be_met = (min if any_one else max)(
        (firsts[at] for at in targets if at in firsts), default=0
    )
    earliest = [(index, victim) for index, victim in earliest if index < may_be_met]
    while earliest and not field.spoils(tuple(victim for _, victim in earliest)).armies:
        earliest.pop()
    kept, kills, taken, start = list[Attack](), [], set[int](), 0
    for index, victim in earliest:
        stop = index + 1
        while attacks[stop][1] in field.lands[victim]:
            stop += 1
        kept += (attack for attack in attacks[start:stop] if attack[1] not in taken)
        kills.append((victim, len(kept)))
        taken |= field.lands[victim]
        start = stop
    return kept + [attack for attack in attacks[start:] if attack[1] not in taken], kills


def _orders(
    field: Field, attacks: Sequence[Attack], leanings: Mapping[int, int], trades: Mapping[int, int]
) -> tuple[tuple[Order, ...], dict[int, dict[int, Need]]]:
    """The orders, and the needs at the start and at each of the `trades`, by the next order."""
    tolls, spreads = field.tolls, field.spreads
    mains: dict[int, int] = {}
    for index, (_, target, manner) in enumerate(attacks):
        if manner is not SOFTEN:
            mains.setdefault(target, index)
    needs: dict[int, Need] = {}
    firm: set[int] = set()  # The territories whose needs are for more than fallbacks.
    aims = defaultdict[int, set[int]](set)  # What each territory goes on to attack.
    orders, needs_before = [], {}
    for index in reversed(range(len(attacks))):
        source, target, manner = attacks[index]
        toll, spread = tolls[target], spreads[target]
        ahead, behind = needs.get(target), needs.get(source)
        if mains[target] != index:
            toll, spread = toll * _HELPERS_SHARE, spread * _HELPERS_SHARE
        leaning = leanings.get(target, 0)
        if ahead and behind:  # Nobody is held back for a mere fallback, unless it is leant towards.
            is_covered = aims[source] <= aims[target] or source not in firm
            if leaning == ALL_ONE_WAY or (is_covered and leaning >= 0):
                behind = None
            elif leaning == -ALL_ONE_WAY or (target not in firm and leaning <= 0):
                ahead = None
        if manner is not SOFTEN:
            aims[source].add(target)
        if manner is SOFTEN or mains[target] == index or target in firm:
            firm.add(source)
        if manner is SOFTEN:
            share, extra, (mean, deviation) = ALL_PARTS, 0, needs.get(source, (1, 0))
        elif not behind:
            share, extra, (mean, deviation) = ALL_PARTS, 0, ahead or (1, 0)
        elif not ahead:  # As few as the dice must go in, and are lost to the rest.
            share, extra, mean, deviation = 0, 0, behind[0] + field.dice[target] - 1, behind[1]
        else:
            going = ahead[0] + leaning
            mean, deviation = going + behind[0], ahead[1] + behind[1] + 2 * _LEAST_SPREAD
            share = round(ALL_PARTS * (ahead[1] + _LEAST_SPREAD) / deviation)
            extra = round(going - mean * share / ALL_PARTS + 0.5)
            mean -= 1
        orders.append(Order(source, target, manner, share, extra))
        needs[source] = mean + toll, math.hypot(deviation, spread)
        if index in trades or not index:
            needs_before[index] = {
                at: (mean + leanings.get(at, 0) * (at in field.stacks), deviation)
                for at, (mean, deviation) in needs.items()
                if mains.get(at, -1) < index
            }
            needs = _less_paid(needs, needs_before[index], trades.get(index, 0))
    return tuple(reversed(orders)), needs_before


def _less_paid(needs: dict[int, Need], live: Mapping[int, Need], trade: int) -> dict[int, Need]:
    """What the stacks must bring with them, once a trade has paid for its part."""
    total = sum(mean - 1 + _SAFE * deviation for mean, deviation in live.values())
    unpaid = 1 - trade / total if total > trade else 0
    if not trade:
        return needs
    if not unpaid:
        return {}
    return {at: (1 + (needs[at][0] - 1) * unpaid, needs[at][1] * unpaid) for at in live}


def _kills(
    field: Field,
    orders: Sequence[Order],
    placed: Placing,
    kills: Sequence[tuple[str, int]],
    trades: Mapping[int, int],
    needs: Mapping[int, Mapping[int, Need]],
) -> tuple[Kill, ...]:
    """Each trade goes where the mean armies fall short, among places sure to be held by then."""
    armies: dict[int, float] = dict(field.stacks)
    sure, start, found = set(field.stacks), 0, []
    for victim, stop in kills:
        for at, new in placed:
            armies[at] += new
        sources: dict[int, set[int]] = {}
        for source, target, manner, share, extra in orders[start:stop]:
            if manner is not SOFTEN and target not in armies:
                left = max(armies[source] - field.tolls[target] + 1, 2)
                armies[target] = min(
                    max(left * share / ALL_PARTS + extra, field.dice[target]), left - 1
                )
                armies[source] = left - armies[target]
        for source, target, manner, _, _ in orders[:stop]:
            if manner is not SOFTEN:
                sources.setdefault(target, set()).add(source)
        pending = list(field.lands[victim])
        while pending:  # What was taken from one side only shows that that side was held.
            sure.add(at := pending.pop())
            pending += sources[at] - sure if len(sources.get(at, ())) == 1 else ()
        open_needs = {at: need for at, need in needs[stop].items() if at in sure}
        placed = _placing(trades[stop], open_needs or {orders[stop - 1].target: (1, 0)}, armies)
        found.append(Kill(victim, stop, placed))
        start = stop
    return tuple(found)


def _placing(new: int, needs: Mapping[int, Need], armies: Mapping[int, float]) -> Placing:
    """The new armies, shared so that the worst margin is as good as it can be."""
    if not new or len(needs) == 1:
        return tuple((at, new) for at in needs if new)
    short = {
        at: (mean - armies[at], spread + _LEAST_SPREAD) for at, (mean, spread) in needs.items()
    }
    while True:
        lacking, spread = (sum(column) for column in zip(*short.values(), strict=True))
        margin = (new - lacking) / spread
        wanted = {at: lack + margin * own for at, (lack, own) in short.items()}
        if min(wanted.values()) >= 0:
            break
        short = {at: need for at, need in short.items() if wanted[at] > 0}
    placing, given, total = [], 0, 0.0
    for at in sorted(wanted):
        total += wanted[at]
        if more := round(total) - given:
            placing.append((at, more))
            given += more
    return tuple(placing)
