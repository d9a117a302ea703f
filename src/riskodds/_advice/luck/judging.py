"""The luck of one battle."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ..._combat.engine import States, Window, model_of, rank
from ..._core import limits
from ..._core.counts import count
from ..._core.result import Record
from ..._dice.rules import Rules, cups_of, with_modifiers
from ..._files.log import LoggedBattle
from ..._game.history import PastBattle
from .checks import check_ending, check_rare_ending
from .gains import Tails, endings, gain_of


@dataclass(frozen=True)
class BattleLuck(Record):
    """One battle, with the attacker's percentile and luck. `line` is its place in a table."""

    attacker: str
    defender: str
    attackers: int
    defenders: int
    attackers_left: int
    defenders_left: int
    broken_off: bool
    percentile: float
    luck: float
    line: int | None


class Judged(NamedTuple):
    """A `battle`, and a distribution: the `gain` in its attacker's luck, with other dice."""

    battle: BattleLuck
    gain: Window


def luck_of(entry: LoggedBattle, rules: Rules) -> Judged:
    """Raises `IllegalMoveError` for an ending that the dice cannot produce."""
    cups_of(rules)
    rules = replace(rules, dice=entry.dice) if entry.dice else rules
    rules = with_modifiers(rules, entry.modifiers)
    most, scope = min((limits.ROLL_BY_ROLL, "a side for luck"), model_of(rules).limit())
    entry = replace(
        entry,
        attackers=count(entry.attackers, "Attackers", least=1, most=most, scope=scope),
        defenders=count(entry.defenders, "Defenders", most=most, scope=scope),
        attackers_left=count(entry.attackers_left, "Attackers left", most=most, scope=scope),
        defenders_left=count(entry.defenders_left, "Defenders left", most=most, scope=scope),
    )
    check_ending(entry, rules)
    alternatives = compared_with(entry, rules)
    ranks = rank(alternatives.attackers, alternatives.defenders)
    behind = np.sign(ranks - rank(entry.attackers_left, entry.defenders_left))
    tails = Tails(*(alternatives.chances[behind == sign].sum() for sign in (1, 0, -1)))
    if not tails.same:
        check_rare_ending(entry, rules, alternatives)
    luck, gain = gain_of(entry, rules, alternatives)
    sides, verdict = (entry.attacker, entry.defender), (tails.percentile, luck)
    return Judged(BattleLuck(*sides, *entry.armies, entry.broken_off, *verdict, entry.line), gain)


def luck_of_past(past: PastBattle) -> Judged:
    armies = past.attackers, past.defenders, past.attackers_left, past.defenders_left
    return luck_of(LoggedBattle(past.attacker, past.defender, *armies), past.rules)


def compared_with(battle: BattleLuck | LoggedBattle, rules: Rules) -> States:
    """All its endings; or if it was broken off, all states after as many losses."""
    floor = battle.attackers_left + battle.defenders_left if battle.broken_off else 0
    return endings(battle.attackers, battle.defenders, rules, floor)
