"""The rules of Risk, written slowly and obviously, with nothing taken from the engine."""

import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product
from typing import NamedTuple

OTHER_NAMES = {
    "bunker": "defend-high+1",
    "fortification": "defend-all+1",
    "ammo-shortage": "defend-high-1",
    "wall": "capital",
    "war-god": "zombies",
    "castle": "zombie-attack",
    "stronghold": "defend-leader",
}


class Hand(NamedTuple):
    faces: tuple
    shift_high: int
    shift_low: int
    shift_all: int
    bonus: int
    lowest_face: int
    bonus_dice: tuple


def modifiers(rules):
    return [OTHER_NAMES.get(name, name) for name in rules.modifiers if name != "headquarters"]


@cache
def hand_of(rules, side):
    """The dice of "attack" or "defend", changed in the order that docs/editions.md gives."""
    names, defends = modifiers(rules), side == "defend"
    most, house = getattr(rules, f"{side}_dice"), getattr(rules, f"{side}_faces")
    faces = sorted(house, reverse=True)[:most] if house else [6] * (most or 3 - defends)
    if defends and "risiko" in names:
        faces = [*faces, 6, 6][:3]
    if defends:
        faces += [6] * names.count("capital")
    for _ in range(names.count(f"{side}-commander")):
        if small := [top for top in faces if top < 8]:
            faces[faces.index(max(small))] = 8
    faces.sort(reverse=True)
    if not defends and "zombie-attack" in names:
        faces = faces[:2]
    if defends and "space-station" in names:
        faces = [8] * len(faces)

    def shift(which):
        found = (re.fullmatch(rf"{side}-{which}([+-]\d+)", name) for name in names)
        return sum(int(match[1]) for match in found if match)

    return Hand(
        tuple(faces),
        *map(shift, ("high", "low", "all")),
        bonus=names.count(f"{side}-leader"),
        lowest_face=2 if defends and "temple" in names else 1,
        bonus_dice=(8 if defends and "space-station" in names else 6,)
        * names.count(f"bonus-{side}-die"),
    )


def counted(hand, throw):
    """`throw` has the faces of the bonus dice first."""
    dice = sorted(zip(throw, hand.bonus_dice + hand.faces, strict=False), reverse=True)
    for _ in hand.bonus_dice:
        dice.pop()
    values = []
    for place, (face, top) in enumerate(dice):
        face += hand.shift_all + hand.shift_high * (place == 0)
        face += hand.shift_low * (place == len(dice) - 1)
        values.append(min(max(face, 1), top))
    values.sort(reverse=True)
    return (values[0] + hand.bonus, *values[1:])


@cache
def throws(hand, dice):
    faces = (range(hand.lowest_face, top + 1) for top in hand.bonus_dice + hand.faces[:dice])
    return Counter(counted(hand, throw) for throw in product(*faces))


@cache
def roll(rules, attack_dice, defend_dice):
    """{(attacker's losses, defender's losses): chance}"""
    return averaged(rules, attack_dice, lambda attack: defend_dice)


def averaged(rules, attack_dice, dice_against):
    attacks, chances = throws(hand_of(rules, "attack"), attack_dice), Counter()
    for attack, times in attacks.items():
        for losses, chance in answered(rules, attack, dice_against(attack)).items():
            chances[losses] += times * chance
    return {losses: chance / attacks.total() for losses, chance in chances.items()}


@cache
def answered(rules, attack, defend_dice):
    """The same, once the attacker has thrown."""
    counts, wins_ties = Counter(), "zombies" in modifiers(rules)
    for defend, times in throws(hand_of(rules, "defend"), defend_dice).items():
        wins = [a > d or (a == d and wins_ties) for a, d in zip(attack, defend, strict=False)]
        counts[wins.count(False), wins.count(True)] += times
    return {losses: Fraction(n, counts.total()) for losses, n in counts.items()}


@cache
def roll_at(a, d, rules, tactics):
    """The roll made with so many armies, or nothing."""
    if not (thrown := dice_thrown(a, d, rules, tactics)):
        return {}
    if "defender-chooses" not in rules.modifiers:
        return roll(rules, *thrown)
    return averaged(rules, thrown[0], lambda attack: reply(a, d, rules, tactics, attack))


def reply(a, d, rules, tactics, attack):
    """The dice to throw against `attack`. `min` keeps the first of equals, so the most go first."""
    return min(
        range(dice_thrown(a, d, rules, tactics)[1], 0, -1),
        key=lambda dice: success_after(answered(rules, attack, dice), a, d, rules, tactics),
    )


def success_after(losses, a, d, rules, tactics):
    return sum(p * success(a - x, d - y, rules, tactics) for (x, y), p in losses.items())


@cache
def success(a, d, rules, tactics):
    """The chance that the attacker takes the territory, or else gets as far as `until`."""
    if losses := roll_at(a, d, rules, tactics):
        return success_after(losses, a, d, rules, tactics)
    return int(d <= (tactics.until or 0))


def dice_thrown(a, d, rules, tactics):
    """The dice each side throws here, or None if no roll is made."""
    leave, rule = tactics.leave, tactics.attack_while
    mine = min(len(hand_of(rules, "attack").faces), a - leave)
    theirs = min(len(hand_of(rules, "defend").faces), d)
    named = {"dice-advantage": mine > theirs, "more": a - leave > d, "at-least": a - leave >= d}
    named["equal-dice"] = mine >= theirs
    willing = named[rule] if rule in named else a >= int(rule[:-1])
    return (mine, theirs) if d > (tactics.until or 0) and a >= 2 * leave and willing else None


def battle(attackers, defenders, rules, tactics, floor=0):
    """{(attackers left, defenders left): chance}"""
    live, ends = Counter({(attackers, defenders): Fraction(1)}), Counter()
    while live:
        a, d = max(live, key=sum)
        chance, losses = live.pop((a, d)), roll_at(a, d, rules, tactics)
        if not losses or a + d <= floor:
            ends[a, d] += chance
            continue
        for (lost, killed), share in losses.items():
            live[a - lost, d - killed] += chance * share
    return dict(ends)


def ranked(ends):
    def merit(end):
        a, d = end
        return (d == 0, a - d, -d)

    return {end: ends[end] for end in sorted(ends, key=merit, reverse=True)}


def balanced(ends):
    ends = {end: float(chance) for end, chance in ranked(ends).items()}

    def won(chances):
        return sum(chance for (_, d), chance in chances.items() if d == 0)

    def rescaled(chances, win):
        totals = {
            side: sum(p for (_, d), p in chances.items() if (d == 0) == side)
            for side in (True, False)
        }
        return {
            (a, d): p / totals[d == 0] * (win if d == 0 else 1 - win)
            for (a, d), p in chances.items()
            if p
        }

    win = won(ends)
    win = 0 if win <= 0.05 else 1 if win >= 0.95 else win
    ends = rescaled(ends, win**1.3 / (win**1.3 + (1 - win) ** 1.3))
    for order in list(ends), list(ends)[::-1]:
        to_cut = 0.1
        for end in order:
            cut = min(ends[end], to_cut)
            ends[end], to_cut = ends[end] - cut, to_cut - cut
    return rescaled({end: p**1.8 for end, p in ends.items()}, won(ends) / sum(ends.values()))


def campaign(attackers, steps, fight, leave):
    """For each stage, every history as (chance, kind, ending, casualties, kills).

    `steps` are (defenders, rules). `fight(a, d, rules)` gives endings, or None if none can start.
    """
    going, failed, stages = Counter({(attackers, 0, 0): 1}), [], []
    for defenders, rules in steps:
        here = [(p, "unreached", None, lost, killed) for p, _, _, lost, killed in failed]
        after = Counter()
        for (stack, lost, killed), chance in going.items():
            ends = fight(stack, defenders, rules)
            if ends is None:
                here.append((chance, "unreached", None, lost, killed))
            for (a, d), share in (ends or {}).items():
                tally = lost + stack - a, killed + defenders - d
                here.append((chance * share, "repelled" if d else "conquered", (a, d), *tally))
                if d == 0:
                    after[max(1, a - leave), *tally] += chance * share
        going, failed = after, [history for history in here if history[1] != "conquered"]
        stages.append(here)
    return stages
