"""How many armies it takes."""

import math
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from numbers import Real
from statistics import NormalDist
from typing import Any

from .._combat.battle import battle
from .._combat.campaign import campaign
from .._combat.engine.plane import plane_of, size_limit
from .._combat.steps import Path, Step, steps_of
from .._combat.tactics import ALL_OUT, Tactics
from .._core.errors import RiskError, quoted
from .._core.result import Record, Result, context
from .._dice.rules import CLASSIC, Rules, is_balanced, with_modifiers
from .._game.scenario import Scenario, attack_along

_USEFUL = (0.5, 0.8, 0.9, 0.95, 0.99)
_TOLERANCE = 1e-12
_MOST_CHANCES = 100


@dataclass(frozen=True)
class Need(Record):
    """The fewest `attackers` whose chance, `win`, is at least the `wanted` one."""

    wanted: float
    attackers: int
    win: float


@dataclass(frozen=True)
class Needs(Result):
    """The armies needed for each wanted chance."""

    _topic = "need"
    needs: tuple[Need, ...]
    _steps: tuple[Step, ...] = context()
    rules: Rules = context()
    tactics: Tactics = context()


def armies_needed(
    defenders: Path,
    *,
    chance: float | str | Iterable[float | str] | None = None,
    rules: Rules = CLASSIC,
    tactics: Tactics = ALL_OUT,
) -> Needs:
    """The fewest attackers that take one territory, or a path, with at least `chance`.

    A chance is 0.8 or "80%"; 1 asks for certainty. Give several, or none for a few useful ones.
    Counts include the army that stays home. Raises `RiskError`, saying why, if none is enough.
    """
    steps = steps_of(defenders)
    most, scope = size_limit(rules, plane_of(rules, tactics), stages=len(steps))

    @cache
    def win(attackers: int) -> float:
        if len(steps) > 1:
            return campaign(attackers, steps, rules=rules, tactics=tactics).win
        local = with_modifiers(rules, steps[0].modifiers)
        return battle(attackers, steps[0].defenders, rules=local, tactics=tactics).win

    def need(wanted: float) -> Need:
        attackers = _fewest(win, wanted, min(most, _guess(steps, rules, tactics)), most)
        if attackers is None:
            raise RiskError(_why_not(wanted, win(most), f"{most:,} {scope}", rules, tactics))
        return Need(wanted, attackers, win(attackers))

    if chance is not None:
        return Needs(tuple(map(need, _wanted(chance))), steps, rules, tactics)
    needs = [need(_USEFUL[0])]
    with suppress(RiskError):  # Those past the limit are left out, as nobody asked for them.
        needs.extend(map(need, (*_USEFUL[1:], 1.0) if is_balanced(rules) else _USEFUL[1:]))
    return Needs(tuple(needs), steps, rules, tactics)


def needed_along(scenario: Scenario, chance: Any) -> Needs:
    """The same for a scenario's path, whatever stands at its start."""
    _, steps = attack_along(scenario, scenario.path)
    return armies_needed(steps, chance=chance, rules=scenario.rules, tactics=scenario.tactics)


def _wanted(chance: float | str | Iterable[float | str]) -> list[float]:
    given: Any = (
        chance
        if isinstance(chance, Iterable) and not isinstance(chance, str | Mapping)
        else [chance]
    )
    chances = [_parse_chance(one) if isinstance(one, str) else one for one in given]
    if not 0 < len(chances) <= _MOST_CHANCES:
        raise RiskError(f"Ask for at least one chance, and at most {_MOST_CHANCES}.")
    for one in chances:
        if isinstance(one, bool) or not isinstance(one, Real | Decimal) or one <= 0 or not one <= 1:
            raise RiskError(
                f'A wanted chance is above 0 and at most 1, as in 0.8 or "80%", not {quoted(one)}.'
            )
    return list(map(float, chances))


def _parse_chance(text: str) -> float:
    number = text.strip().removesuffix("%").strip().replace(",", ".")
    try:
        # Shifting the point in the text keeps "99.9%" the same double as 0.999.
        chance = float(number + "e-2" if "%" in text else number)
    except ValueError:
        raise RiskError(f"Write a chance as 80% or 0.8, not {quoted(text)}.") from None
    if "%" not in text and 1 <= chance <= 100:
        also = " For certainty, write 100%." if chance == 1 else ""
        raise RiskError(f"A bare chance must be below 1. Did you mean {number}%?{also}")
    if not 0 < chance <= 1:
        raise RiskError(f"A wanted chance is above 0% and at most 100%, not {quoted(text)}.")
    return chance


def _guess(steps: tuple[Step, ...], rules: Rules, tactics: Tactics) -> int:
    """About the number for an even chance, from what a full roll costs each side."""
    total = 1.0
    for step in steps:
        roll = plane_of(with_modifiers(rules, step.modifiers)).full_roll
        lost = sum(n * chance for n, chance in enumerate(roll.chances))
        total += tactics.leave + step.defenders * lost / max(roll.pairs - lost, 1e-9)
    return round(total)


def _fewest(win: Callable[[int], float], wanted: float, guess: int, most: int) -> int | None:
    """Bracket the answer from `guess` outwards, then close in."""

    def enough(attackers: int) -> bool:
        return win(attackers) >= (1 if wanted == 1 else max(wanted - _TOLERANCE, math.ulp(0)))

    low, high, stride = guess, guess, 1 + math.isqrt(guess)
    while not enough(high):
        if high == most:
            return None
        low, high, stride = high, min(most, high + stride), 4 * stride
    while low > 1 and enough(low):
        low, high, stride = max(1, low - stride), low, 4 * stride
    tries = 0
    while high - low > 1:
        middle, tries = (low + high) // 2, tries + 1
        if tries % 3 and 0 < win(low) < wanted < win(high) < 1:
            # On the normal scale the chance is nearly a straight line, so aim along it.
            below, aim, above = map(NormalDist().inv_cdf, (win(low), wanted, win(high)))
            aimed = math.ceil(low + (high - low) * (aim - below) / (above - below))
            middle = min(max(aimed, low + 1), high - 1)
        low, high = (low, middle) if enough(middle) else (middle, high)
    return high


def _why_not(wanted: float, best: float, limit: str, rules: Rules, tactics: Tactics) -> str:
    if best == 0 and not is_balanced(rules):
        cause = "these dice cannot win it"
        if tactics.attack_while == "dice-advantage":
            cause = 'these dice cannot win it, or never give the "dice-advantage" to attack with'
        return f"No number of attackers up to the limit of {limit} has any chance: {cause}."
    if wanted == 1 and not is_balanced(rules):
        return (
            "No number of attackers makes this certain, since fair dice can always fail. "
            "Ask for less, such as 99.9%, or use Balanced Blitz."
        )
    return f"A chance of {100 * wanted:.10g}% takes more attackers than the limit of {limit}."
