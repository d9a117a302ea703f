"""How many armies it takes."""

import math
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache
from numbers import Real
from statistics import NormalDist
from typing import Any

from .._combat.battle import battle
from .._combat.campaign import campaign, limit_along, models_along
from .._combat.engine import DiceModel
from .._combat.required import chances_by_stack
from .._combat.steps import Path, Step, steps_of
from .._combat.tactics import ALL_OUT, NEVER, Tactics
from .._core.counts import count
from .._core.errors import RiskError, quoted
from .._core.progress import report
from .._core.result import OPTIONAL, Record, Result, context
from .._dice.rules import CLASSIC, Rules, with_modifiers
from .._scenario.path import attack_along
from .._scenario.scenario import Scenario

USEFUL = (0.5, 0.8, 0.9, 0.95, 0.99)
NEVER_CERTAIN = (
    "No number of attackers makes this certain, since fair dice can always fail. "
    "Ask for less, such as 99.9%, or use Balanced Blitz."
)
_TOLERANCE = 1e-12
_MOST_CHANCES = 100

_LONG = 10
"""From so many stages on, one pass for every stack is quicker than a search."""

_TRY_ALL = 500
"""Where more armies can hurt, every number up to this is tried."""

_Battles = list[tuple[DiceModel, int]]
"""The dice and the defenders of each territory."""


@dataclass(frozen=True)
class Need(Record):
    """The fewest `attackers` whose chance, `win`, is at least the `wanted` one.

    With `until`, it is `reached` that must be.
    """

    wanted: float
    attackers: int
    win: float
    reached: float | None = field(default=None, metadata=OPTIONAL)


@dataclass(frozen=True)
class Needs(Result):
    """The armies needed for each wanted chance."""

    needs: tuple[Need, ...]
    steps: tuple[Step, ...] = context()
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
    models = models_along(steps, rules, tactics)
    model, (most, scope) = models[0], limit_along(models)
    battles = [(dice, step.defenders) for dice, step in zip(models, steps, strict=True)]
    if len(steps) == 1 and tactics.until is not None and steps[0].defenders <= tactics.until:
        raise RiskError(f"The defenders are already {tactics.until:,} or fewer: none are needed.")
    steady = all(dice.more_never_hurts(defenders) for dice, defenders in battles)
    # Reshaping, or a defender's choice, can leave a larger stack slightly fewer survivors.
    dips = len(steps) > 1 and (not model.roll_by_roll or any(m.plane.chooses for m in models))
    period = math.lcm(*(dice.plane.period for dice, _ in battles))
    guess, limit = min(most, even_guess(battles)), f"{most:,} {scope}"

    count(sum(step.defenders for step in steps), "Defenders", most=most, scope=scope)
    known = chances_by_stack(battles) if len(steps) >= _LONG and tactics.until is None else None

    @cache
    def chances(attackers: int) -> tuple[float, float | None]:
        if known is not None:
            return known.item(min(attackers, len(known) - 1)), None
        report(f"Working it out for {attackers:,} attackers")
        if len(steps) > 1:
            whole = campaign(attackers, steps, rules=rules, tactics=tactics)
            return whole.win, whole.reached
        local = with_modifiers(rules, steps[0].modifiers)
        odds = battle(attackers, steps[0].defenders, rules=local, tactics=tactics)
        return odds.win, odds.reached

    def win(attackers: int) -> float:
        conquered, reached = chances(attackers)
        return conquered if reached is None else reached

    def need(wanted: float) -> Need:
        if reason := _ruled_out(wanted, limit, battles, tactics.attack_while):
            raise RiskError(reason)
        if not steady:
            attackers = _fewest_unsteady(win, wanted, guess, most, period)
        elif (attackers := _fewest(win, wanted, guess, most)) and dips:
            while fewer := _first(win, wanted, _run_up_to(attackers - 1, period)):
                attackers = fewer
        if attackers is None:
            raise RiskError(_not_found(wanted, limit, battles))
        return Need(wanted, attackers, *chances(attackers))

    if chance is not None:
        return Needs(tuple(map(need, wanted_chances(chance))), steps, rules, tactics)
    needs = [need(USEFUL[0])]
    with suppress(RiskError):  # Those past the limit are left out, as nobody asked for them.
        needs.extend(map(need, USEFUL[1:] if model.roll_by_roll else (*USEFUL[1:], 1.0)))
    return Needs(tuple(needs), steps, rules, tactics)


def needed_along(scenario: Scenario, chance: Any) -> Needs:
    """The same for a scenario's path, whatever stands at its start."""
    _, steps = attack_along(scenario.position, scenario.path)
    return armies_needed(steps, chance=chance, rules=scenario.rules, tactics=scenario.tactics)


def wanted_chances(chance: float | str | Iterable[float | str]) -> list[float]:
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


def even_guess(battles: _Battles) -> int:
    """About the number for an even chance, from what a full roll costs each side."""
    planes = ((dice.plane, defenders) for dice, defenders in battles)
    return round(1 + sum(p.leave + max(d - p.until, 0) * p.cost_of_a_kill for p, d in planes))


def least_enough(wanted: float) -> float:
    """The least chance that counts as the wanted one, allowing for rounding."""
    return 1 if wanted == 1 else max(wanted - _TOLERANCE, math.ulp(0))


def is_enough(chance: float, wanted: float) -> bool:
    return chance >= least_enough(wanted)


def _first(win: Callable[[int], float], wanted: float, sizes: range) -> int | None:
    return next((n for n in sizes if is_enough(win(n), wanted)), None)


def _run_up_to(attackers: int, length: int) -> range:
    return range(max(attackers - length, 0) + 1, attackers + 1)


def _fewest_unsteady(
    win: Callable[[int], float], wanted: float, guess: int, most: int, period: int
) -> int | None:
    """The answer where more armies can hurt.

    Small stacks follow no rule, so each is tried. The chance of large ones rises and dips every
    `period` armies, so they are searched by the best chance of each such run.
    """
    if small := _first(win, wanted, range(1, _TRY_ALL + 1)):
        return small
    # The plain search is far cheaper, and right unless the run below its answer has a better one.
    large = _fewest(win, wanted, guess, most)
    if not _first(win, wanted, _run_up_to(large - 1 if large else most, period)):
        return large
    large = _fewest(lambda n: max(map(win, _run_up_to(n, period))), wanted, guess, most)
    return large and _first(win, wanted, _run_up_to(large, period))


def _fewest(win: Callable[[int], float], wanted: float, guess: int, most: int) -> int | None:
    """The answer where more armies never hurt: bracket it from `guess`, then close in."""

    def enough(attackers: int) -> bool:
        return is_enough(win(attackers), wanted)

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


def _ruled_out(wanted: float, limit: str, battles: _Battles, rule: str) -> str | None:
    """Why the dice alone show that no number will do, if they do."""
    fights = [(dice, defenders) for dice, defenders in battles if defenders > dice.plane.until]
    hopeless = f"No number of attackers up to the limit of {limit} has any chance"
    if any(dice.plane.fewest_attackers(defenders) == NEVER for dice, defenders in fights):
        return f'{hopeless}: these dice never give the "{rule}" to attack with.'
    if any(all(r.counts[-1] == r.throws for r in dice.plane.all_rolls) for dice, _ in fights):
        return f"{hopeless}: these dice cannot win it."
    if wanted == 1 and any(dice.roll_by_roll and dice.plane.is_open for dice, _ in fights):
        return NEVER_CERTAIN
    return None


def _not_found(wanted: float, limit: str, battles: _Battles) -> str:
    chance = f"{100 * wanted:.10g}%"
    if all(dice.plane.is_open for dice, defenders in battles if defenders):
        return f"A chance of {chance} takes more attackers than the limit of {limit}."
    return f"With these dice, no number of attackers up to the limit of {limit} reaches {chance}."
