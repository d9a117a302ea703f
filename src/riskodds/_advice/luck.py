"""Who was lucky, in one battle or over a game."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

import numpy as np

from .._combat.engine import FairDice, Plane, States, Window, can_reach, model_of, rank
from .._core import limits
from .._core.chances import settle
from .._core.counts import count
from .._core.errors import IllegalMoveError, RiskError, located
from .._core.names import Spellings
from .._core.result import Record, Result, context
from .._dice.rules import CLASSIC, Rules, cups_of, with_modifiers
from .._files.files import log_in, opened
from .._files.log import LOG, LoggedBattle
from .._files.tables.frames import Table, is_table, sheet_of
from .._files.text import FilePath, read_bytes


@dataclass(frozen=True)
class PlayerLuck(Record):
    """`luck` is kills less casualties, less its mean. Above percentile 50, the dice were kind."""

    name: str
    percentile: float
    luck: float


@dataclass(frozen=True)
class BattleLuck(Record):
    """One battle, with the attacker's percentile and luck. `line` is its place in a log."""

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


@dataclass(frozen=True)
class Luck(Result):
    """Each player's luck, and the battles that made it."""

    players: tuple[PlayerLuck, ...]
    battles: tuple[BattleLuck, ...]
    rules: Rules = context()
    _of_game: bool = context()


def battle_luck(
    attackers: int,
    defenders: int,
    attackers_left: int,
    defenders_left: int,
    *,
    rules: Rules = CLASSIC,
) -> Luck:
    """How lucky each side was. Count `attackers_left` before anyone moves in.

    Raises `IllegalMoveError` for an ending that the dice cannot produce.
    """
    armies = attackers, defenders, attackers_left, defenders_left
    battle, _ = _judged(LoggedBattle("attacker", "defender", *armies), rules)
    players = (
        PlayerLuck("attacker", battle.percentile, battle.luck),
        PlayerLuck("defender", 100 - battle.percentile, 0 - battle.luck),
    )
    return Luck(players, (battle,), rules, _of_game=False)


def game_luck(
    log: "FilePath | Table",
    *,
    rules: Rules = CLASSIC,
    encoding: str | None = None,
) -> Luck:
    """Each player's luck over a battle log: a file, a data frame, or a dict for each row.

    Raises a `RiskError` that names the line of any battle that cannot have happened.
    """
    if is_table(log):
        return luck_over(log_in(sheet_of(log, LOG.required, "Battle")), rules)
    with located(str(log)), opened(read_bytes(log), encoding, "log") as content:
        return luck_over(log_in(content), rules)


def luck_over(log: list[LoggedBattle], rules: Rules) -> Luck:
    """Each player's luck, in the order they first appear."""
    if not log:
        raise RiskError("This log has no battles. Add a row for each.")
    if len(log) > limits.LOG_BATTLES:
        raise RiskError(f"This log is past the limit of {limits.LOG_BATTLES:,} battles.")
    battles, names = [], Spellings()
    gains: defaultdict[str, list[Window]] = defaultdict(list)
    luck: defaultdict[str, float] = defaultdict(float)
    for entry in log:
        with located(entry.place):
            entry = replace(
                entry, attacker=names.of(entry.attacker), defender=names.of(entry.defender)
            )
            if entry.attacker == entry.defender:
                raise RiskError(f"{entry.attacker} is both the attacker and the defender.")
            battle, gain = _judged(entry, rules)
        battles.append(battle)
        gains[entry.attacker].append(gain)
        gains[entry.defender].append(Window(1 - gain.stop, gain.chances[::-1]))
        luck[entry.attacker] += battle.luck
        luck[entry.defender] -= battle.luck
    players = []
    for name, windows in gains.items():
        total = _sum(windows)
        worse, same, better = (total.chances[np.sign(total.values) == s].sum() for s in (-1, 0, 1))
        players.append(PlayerLuck(name, _percentile(worse, same, better), luck[name]))
    return Luck(tuple(players), tuple(battles), rules, _of_game=True)


def compared_with(battle: BattleLuck, rules: Rules) -> States:
    """The ranked outcomes that `battle` is judged against."""
    floor = battle.attackers_left + battle.defenders_left if battle.broken_off else 0
    return _outcomes(battle.attackers, battle.defenders, floor, rules)


def _judged(entry: LoggedBattle, rules: Rules) -> tuple[BattleLuck, Window]:
    """The attacker's luck, and how far above what happened their kills less casualties could be."""
    cups_of(rules)
    rules = with_modifiers(
        replace(rules, dice=entry.dice) if entry.dice else rules, entry.modifiers
    )
    most, scope = min((limits.ROLL_BY_ROLL, "a side for luck"), model_of(rules).limit())
    limit: dict[str, Any] = {"most": most, "scope": scope}
    a = count(entry.attackers, "Attackers", least=1, **limit)
    d = count(entry.defenders, "Defenders", **limit)
    a_left = count(entry.attackers_left, "Attackers left", **limit)
    d_left = count(entry.defenders_left, "Defenders left", **limit)
    broken_off = a_left > 1 and d_left > 0
    battle = BattleLuck(
        entry.attacker, entry.defender, a, d, a_left, d_left, broken_off, 0, 0, entry.line
    )
    _check_ending(battle, rules)
    ends = compared_with(battle, rules)
    order = np.sign(rank(ends.attackers, ends.defenders) - rank(a_left, d_left))
    better, same, worse = (ends.chances[order == sign].sum() for sign in (-1, 0, 1))
    if not same:
        _check_rare_ending(battle, rules, ends)
    gain = Window.of((ends.attackers - a_left) - (ends.defenders - d_left), ends.chances)
    luck = 0 - float(gain.values @ gain.chances)
    return replace(battle, percentile=_percentile(worse, same, better), luck=luck), gain


@lru_cache(maxsize=512)
def _outcomes(attackers: int, defenders: int, floor: int, rules: Rules) -> States:
    model = FairDice(Plane(cups_of(rules), floor=floor)) if floor else model_of(rules)
    return model.endings(model.start(attackers, defenders))


def _check_ending(battle: BattleLuck, rules: Rules) -> None:
    a, d, a_left, d_left = (
        battle.attackers,
        battle.defenders,
        battle.attackers_left,
        battle.defenders_left,
    )
    if a_left > a or d_left > d:
        reason = "nobody gains armies in a battle. Give the counts before it, then after."
    elif a_left == 0:
        reason = "one attacker always stays home. Count it among those left."
    elif d_left == 0 < d and a_left == 1:
        reason = "a conquest leaves at least two attackers. Count them before any move in."
    elif battle.broken_off and not model_of(rules).roll_by_roll:
        reason = (
            "a blitz cannot be broken off. If the slider was used, count only the armies "
            "committed, plus one. Rolls made by hand use fair dice."
        )
    else:
        return
    raise IllegalMoveError(f"{_cannot_end(battle)}: {reason}")


def _check_rare_ending(battle: BattleLuck, rules: Rules, ends: States) -> None:
    """An ending that is not among `ends` is impossible, or else just too rare to have been kept."""
    model = model_of(rules)
    if not model.roll_by_roll:
        (a_best, a_worst), (d_best, d_worst) = ends.attackers[[0, -1]], ends.defenders[[0, -1]]
        raise IllegalMoveError(
            f"{_cannot_end(battle)} with Balanced Blitz, which only gives endings from "
            f"{a_best} v {d_best} to {a_worst} v {d_worst}. Was it rolled with fair dice?"
        )
    plane, start = model.plane, (battle.attackers, battle.defenders)
    if not can_reach(plane, start, (battle.attackers_left, battle.defenders_left)):
        when = f"each side rolls all the dice it may. {_obstacle(battle, plane)}"
        raise IllegalMoveError(
            f"{_cannot_end(battle)}: no run of rolls leads there, when "
            f"{'the defender chooses best' if plane.chooses else when}. "
            "Check the counts and the modifiers."
        )


def _obstacle(battle: BattleLuck, plane: Plane) -> str:
    first = plane.roll(battle.attackers, battle.defenders)
    if not first:
        return "No roll can be made"
    lost = battle.attackers + battle.defenders - battle.attackers_left - battle.defenders_left
    # Dice only get fewer, so if as many would meet at the end, as many met all the way.
    last = plane.roll(battle.attackers_left, battle.defenders_left)
    if last and last.pairs == first.pairs and lost % first.pairs:
        total = f"an odd number, as here ({lost})" if first.pairs == 2 else lost
        return f"Every roll removes {first.pairs} armies, so the losses cannot add up to {total}"
    return f"The first roll removes {first.pairs}"


def _cannot_end(battle: BattleLuck) -> str:
    return (
        f"{battle.attackers} v {battle.defenders} cannot end at "
        f"{battle.attackers_left} v {battle.defenders_left}"
    )


def _percentile(worse: float, same: float, better: float) -> float:
    return 100 * settle((worse + same / 2) / (worse + same + better), possible=True, certain=False)


def _sum(windows: list[Window]) -> Window:
    """Summed by halves, so that most convolutions are short."""
    if len(windows) == 1:
        return windows[0]
    one, other = _sum(windows[: len(windows) // 2]), _sum(windows[len(windows) // 2 :])
    if len(one.chances) * len(other.chances) < 10**8:
        return one.plus(other).trimmed()
    # A percentile needs no far tails, so the longest sums can afford an FFT's noise.
    size = len(one.chances) + len(other.chances) - 1
    padded = 1 << size.bit_length()
    chances = np.fft.irfft(np.fft.rfft(one.chances, padded) * np.fft.rfft(other.chances, padded))
    return Window(
        one.low + other.low, np.where(chances[:size] > 1e-17, chances[:size], 0)
    ).trimmed()
