"""The luck of one battle, found by ranking its ending among all that it could have had."""

from dataclasses import dataclass, replace
from typing import NamedTuple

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
    """Return how lucky the attacker was in one battle, beside all the ways it could have ended.

    The answer has the battle's percentile and its luck in armies. It also has the `gain`: the
    chance of each amount by which other dice would have done better or worse. Gains can be added
    up, to rank a player's luck over a whole game.

    The entry's own dice and modifiers are added to `rules`. Raises `IllegalMoveError` for an ending
    that the dice cannot produce.
    """
    cups_of(rules)  # Working out each side's dice refuses rules that make no sense.
    if entry.dice:
        rules = replace(rules, dice=entry.dice)
    rules = with_modifiers(rules, entry.modifiers)
    entry = _with_checked_counts(entry, rules)
    check_ending(entry, rules)
    alternatives = compared_with(entry, rules)
    tails = _tails_among(alternatives, entry)
    if not tails.same:  # The real ending is not among them, so it is very rare or impossible.
        check_rare_ending(entry, rules, alternatives)
    luck, gain = gain_of(entry, rules, alternatives)
    battle = BattleLuck(
        attacker=entry.attacker,
        defender=entry.defender,
        attackers=entry.attackers,
        defenders=entry.defenders,
        attackers_left=entry.attackers_left,
        defenders_left=entry.defenders_left,
        broken_off=entry.broken_off,
        percentile=tails.percentile,
        luck=luck,
        line=entry.line,
    )
    return Judged(battle, gain)


def luck_of_past(past: PastBattle) -> Judged:
    """Return how lucky the attacker was in a battle of a recorded game, under its own rules.

    It puts the battle in the form of a row of a table, so that games and tables are judged alike.
    """
    entry = LoggedBattle(
        attacker=past.attacker,
        defender=past.defender,
        attackers=past.attackers,
        defenders=past.defenders,
        attackers_left=past.attackers_left,
        defenders_left=past.defenders_left,
    )
    return luck_of(entry, past.rules)


def compared_with(battle: BattleLuck | LoggedBattle, rules: Rules) -> States:
    """Return the endings against which a battle's luck is judged, and which its plot draws.

    For a battle that was broken off, these are all the states after as many losses in all.
    """
    floor = battle.attackers_left + battle.defenders_left if battle.broken_off else 0
    return endings(battle.attackers, battle.defenders, rules, floor)


def _with_checked_counts(entry: LoggedBattle, rules: Rules) -> LoggedBattle:
    """Return `entry` with whole numbers for counts. Raises `RiskError` if any is out of range.

    The counts come from a user, so they are checked before any luck is worked out. The limit is
    that for luck, or that of the dice if it is lower.
    """
    most, scope = min((limits.ROLL_BY_ROLL, "a side for luck"), model_of(rules).limit())
    return replace(
        entry,
        attackers=count(entry.attackers, "Attackers", least=1, most=most, scope=scope),
        defenders=count(entry.defenders, "Defenders", most=most, scope=scope),
        attackers_left=count(entry.attackers_left, "Attackers left", most=most, scope=scope),
        defenders_left=count(entry.defenders_left, "Defenders left", most=most, scope=scope),
    )


def _tails_among(alternatives: States, entry: LoggedBattle) -> Tails:
    """Return the chances of an ending that is worse for the attacker, the same, and better.

    They give the battle's percentile: how often the dice would have treated the attacker worse.
    """
    ranks = rank(alternatives.attackers, alternatives.defenders)  # The lowest rank is the best.
    real_rank = rank(entry.attackers_left, entry.defenders_left)
    return Tails(
        worse=alternatives.chances[ranks > real_rank].sum(),
        same=alternatives.chances[ranks == real_rank].sum(),
        better=alternatives.chances[ranks < real_rank].sum(),
    )
