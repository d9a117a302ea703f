"""How many armies it takes to conquer a territory, or a path, with a wanted chance.

The chance usually rises with the stack, so the answer can be bracketed and then closed in on. Under
some rules one more army lowers the chance a little, and the search must then look at more sizes.
"""

import math
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from numbers import Real
from statistics import NormalDist
from typing import Any, NamedTuple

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
"""A chance that falls short by no more than this is only rounding, and counts as enough."""
_MOST_CHANCES = 100

_STAGES_OF_A_LONG_PATH = 10
"""From so many stages on, one pass for every stack is quicker than a search."""

_LARGEST_SMALL_STACK = 500
"""Where more armies can hurt, every number up to this is tried."""

_STRIDE_GROWTH = 4
"""While an answer is being bracketed, each stride is so many times as long as the last."""

_HALVE_EVERY = 3
"""One try in so many halves the bracket, in case aiming at the answer makes slow progress."""

_Battles = list[tuple[DiceModel, int]]
"""The dice and the defenders of each territory."""

_ChanceWith = Callable[[int], float]
"""The chance of success with a given number of attackers."""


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
    """Return the fewest attackers that take one territory, or a path, with at least `chance`.

    A chance is 0.8 or "80%"; 1 asks for certainty. Give several, or none for a few useful ones.
    Counts include the army that stays home. Raises `RiskError`, saying why, if none is enough.
    """
    steps = steps_of(defenders)
    search = _NeedSearch(steps, rules, tactics)
    if chance is None:
        needs = search.useful_needs()
    else:
        needs = [search.need(wanted) for wanted in wanted_chances(chance)]
    return Needs(tuple(needs), steps, rules, tactics)


def needed_along(scenario: Scenario, chance: Any) -> Needs:
    """Return the attackers needed for a scenario's path, whatever stands at its start."""
    _, steps = attack_along(scenario.position, scenario.path)
    return armies_needed(steps, chance=chance, rules=scenario.rules, tactics=scenario.tactics)


class _Chances(NamedTuple):
    """A stack's chance to `win`, and its chance to have `reached` the tactics' `until`, if any."""

    win: float
    reached: float | None


class _NeedSearch:
    """The search for the fewest attackers along one path. It remembers each stack's chances."""

    def __init__(self, steps: tuple[Step, ...], rules: Rules, tactics: Tactics) -> None:
        """Get ready to find the fewest attackers that take the path of `steps` with some chance.

        Raises `RiskError` if there are too many defenders, or if they are already down to the
        tactics' `until`, at which the attack would stop. On a long path, every stack's chance is
        worked out at once, which is quicker than trying them one by one.
        """
        self._steps = steps
        self._rules = rules
        self._tactics = tactics
        self._models = models_along(steps, rules, tactics)
        self._most, scope = limit_along(self._models)
        self._limit_in_words = f"{self._most:,} {scope}"
        garrisons = [step.defenders for step in steps]
        self._battles = list(zip(self._models, garrisons, strict=True))
        until = tactics.until
        if len(steps) == 1 and until is not None and garrisons[0] <= until:
            raise RiskError(f"The defenders are already {until:,} or fewer: none are needed.")
        count(sum(garrisons), "Defenders", most=self._most, scope=scope)

        self._known_chances: dict[int, _Chances] = {}
        self._win_by_stack = None
        if len(steps) >= _STAGES_OF_A_LONG_PATH and until is None:
            self._win_by_stack = chances_by_stack(self._battles)

    def useful_needs(self) -> list[Need]:
        """Return the fewest attackers for each of a few usual chances, from 50% to 99%.

        This is the answer when the user names no chance. A blitz can be certain, so it also gets
        100%.
        """
        lowest, *higher = USEFUL
        if not self._models[0].roll_by_roll:
            higher.append(1.0)
        needs = [self.need(lowest)]
        with suppress(RiskError):  # Those past the limit are left out, as nobody asked for them.
            for wanted in higher:
                needs.append(self.need(wanted))
        return needs

    def need(self, wanted: float) -> Need:
        """Return the fewest attackers with the `wanted` chance, or raise `RiskError` saying why.

        This is one row of the answer to "how many armies do I need?". What the dice alone rule out
        is refused before any search.
        """
        limit = self._limit_in_words
        if reason := _ruled_out(wanted, limit, self._battles, self._tactics.attack_while):
            raise RiskError(reason)
        attackers = self._fewest_attackers(wanted)
        if attackers is None:
            raise RiskError(_not_found(wanted, limit, self._battles))
        chances = self._chances(attackers)
        return Need(wanted=wanted, attackers=attackers, win=chances.win, reached=chances.reached)

    def _fewest_attackers(self, wanted: float) -> int | None:
        """Return the fewest attackers with the `wanted` chance, or None if no number has it.

        It picks the cheapest search that is right for these dice. Usually more armies never hurt,
        so the answer can be bracketed. Under some rules the chance dips every `period` armies, and
        the sizes just below an answer must be checked too.
        """
        guess = min(self._most, even_guess(self._battles))
        period = math.lcm(*(model.plane.period for model in self._models))
        if not all(model.more_never_hurts(defenders) for model, defenders in self._battles):
            return _fewest_unsteady(
                self._success, wanted, guess=guess, most=self._most, period=period
            )
        attackers = _fewest(self._success, wanted, guess=guess, most=self._most)
        if attackers and self._chance_may_dip():
            while fewer := _first_enough(self._success, wanted, _run_up_to(attackers - 1, period)):
                attackers = fewer
        return attackers

    def _chance_may_dip(self) -> bool:
        """Return whether a larger stack may do a little worse along the path, though not at once.

        A blitz, or a defender's choice of dice, can leave a larger stack slightly fewer survivors.
        The search for the fewest attackers must then also check the sizes just below its answer.
        """
        is_blitz = not self._models[0].roll_by_roll
        defender_chooses = any(model.plane.chooses for model in self._models)
        return len(self._steps) > 1 and (is_blitz or defender_chooses)

    def _success(self, attackers: int) -> float:
        """Return the chance of this stack that must reach the wanted one.

        That is the chance to win, unless the tactics stop once the defenders are down to `until`.
        Then it is the chance of getting them that low.
        """
        chances = self._chances(attackers)
        return chances.win if chances.reached is None else chances.reached

    def _chances(self, attackers: int) -> _Chances:
        """Return the chances of this stack. The search comes back to sizes, so each is kept."""
        if attackers not in self._known_chances:
            self._known_chances[attackers] = self._work_out_chances(attackers)
        return self._known_chances[attackers]

    def _work_out_chances(self, attackers: int) -> _Chances:
        """Return the exact chances of this stack, in one battle or along the whole path.

        The search for the fewest attackers calls this for each size that it tries. On a long path
        they were all worked out beforehand, and are only looked up.
        """
        if self._win_by_stack is not None:
            largest_listed = len(self._win_by_stack) - 1
            return _Chances(self._win_by_stack.item(min(attackers, largest_listed)), reached=None)
        report(f"Working it out for {attackers:,} attackers")
        if len(self._steps) > 1:
            whole_path = campaign(attackers, self._steps, rules=self._rules, tactics=self._tactics)
            return _Chances(whole_path.win, whole_path.reached)
        step = self._steps[0]
        rules = with_modifiers(self._rules, step.modifiers)
        odds = battle(attackers, step.defenders, rules=rules, tactics=self._tactics)
        return _Chances(odds.win, odds.reached)


def wanted_chances(chance: float | str | Iterable[float | str]) -> list[float]:
    """Return one chance or several, such as 0.8 or "80%", as a list of checked numbers.

    These are the chances of success for which a user asks how many armies are needed. Raises
    `RiskError` for one that is no chance, or for too few or too many.
    """
    given: Any = [chance]
    if isinstance(chance, Iterable) and not isinstance(chance, str | Mapping):
        given = chance
    chances = [_parse_chance(value) if isinstance(value, str) else value for value in given]
    if not 0 < len(chances) <= _MOST_CHANCES:
        raise RiskError(f"Ask for at least one chance, and at most {_MOST_CHANCES}.")
    return [_checked_chance(value) for value in chances]


def _checked_chance(value: Any) -> float:
    """Return a chance of success that the user wants, as a float.

    Raises `RiskError` unless it is a number above 0 and at most 1.
    """
    is_number = isinstance(value, Real | Decimal) and not isinstance(value, bool)
    if not is_number or not 0 < value <= 1:
        raise RiskError(
            f'A wanted chance is above 0 and at most 1, as in 0.8 or "80%", not {quoted(value)}.'
        )
    return float(value)


def _parse_chance(text: str) -> float:
    """Return the chance in "80%", "0.8" or "0,8". A bare "80" is refused as ambiguous.

    It reads the chance of success that a user types when asking how many armies are needed. Raises
    `RiskError`, saying how to write one, for any other text.
    """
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
    """Return about how many attackers have an even chance, from the cost of a full roll.

    The search for the armies needed starts from there.
    """
    costs = []
    for model, defenders in battles:
        kills = max(defenders - model.plane.until, 0)
        costs.append(model.plane.leave + kills * model.plane.cost_of_a_kill)
    return round(1 + sum(costs))


def least_enough(wanted: float) -> float:
    """Return the least chance that counts as reaching the `wanted` one.

    A stack that falls short only by rounding must not be told to bring one more army. Nothing is
    allowed for 100%, which must be truly certain, and a chance of 0 is never enough.
    """
    if wanted == 1:
        return 1
    return max(wanted - _TOLERANCE, math.ulp(0))


def is_enough(chance: float, wanted: float) -> bool:
    return chance >= least_enough(wanted)


def _first_enough(chance_with: _ChanceWith, wanted: float, sizes: range) -> int | None:
    """Return the first stack among `sizes` that has the wanted chance, if any does."""
    return next((size for size in sizes if is_enough(chance_with(size), wanted)), None)


def _run_up_to(attackers: int, length: int) -> range:
    """Return the `length` sizes of stack that end with `attackers`, leaving out any below 1."""
    return range(max(attackers - length, 0) + 1, attackers + 1)


def _fewest_unsteady(
    chance_with: _ChanceWith, wanted: float, *, guess: int, most: int, period: int
) -> int | None:
    """Return the fewest attackers with the wanted chance, where more armies can hurt.

    It answers how many armies are needed under unusual dice, where a plain search could miss a
    smaller stack that is enough. Small stacks follow no rule, so each is tried. The chance of large
    ones rises and dips every `period` armies, so they are searched by the best chance of each such
    run. It is None if even `most` are too few.
    """
    if small_stack := _first_enough(chance_with, wanted, range(1, _LARGEST_SMALL_STACK + 1)):
        return small_stack
    # The plain search is far cheaper, and right unless the run below its answer has a better one.
    plain_answer = _fewest(chance_with, wanted, guess=guess, most=most)
    largest_ruled_out = plain_answer - 1 if plain_answer else most
    if not _first_enough(chance_with, wanted, _run_up_to(largest_ruled_out, period)):
        return plain_answer

    def best_of_run(attackers: int) -> float:
        return max(chance_with(size) for size in _run_up_to(attackers, period))

    end_of_run = _fewest(best_of_run, wanted, guess=guess, most=most)
    if end_of_run is None:
        return None
    return _first_enough(chance_with, wanted, _run_up_to(end_of_run, period))


def _fewest(chance_with: _ChanceWith, wanted: float, *, guess: int, most: int) -> int | None:
    """Return the fewest attackers with the wanted chance, where more armies never hurt.

    This is the usual search for how many armies are needed. Each call of `chance_with` may be slow,
    so the answer is bracketed from a `guess`, and the bracket is then narrowed. It is None if even
    `most` are too few.
    """
    bracket = _bracket(chance_with, wanted, guess=guess, most=most)
    if bracket is None:
        return None
    low, high = bracket
    tries = 0
    while high - low > 1:
        tries += 1
        is_time_to_halve = tries % _HALVE_EVERY == 0
        if not is_time_to_halve and 0 < chance_with(low) < wanted < chance_with(high) < 1:
            middle = _aimed_between(low, high, chance_with, wanted)
        else:
            middle = (low + high) // 2
        if is_enough(chance_with(middle), wanted):
            high = middle
        else:
            low = middle
    return high


def _bracket(
    chance_with: _ChanceWith, wanted: float, *, guess: int, most: int
) -> tuple[int, int] | None:
    """Return a stack that is too small (or is 1) and one that is enough, by strides from `guess`.

    The fewest attackers with the `wanted` chance lie between the two, and the search for them goes
    on from there. It is None if even `most` are too few.
    """
    low = high = guess
    stride = 1 + math.isqrt(guess)
    while not is_enough(chance_with(high), wanted):
        if high == most:
            return None
        low, high = high, min(most, high + stride)
        stride *= _STRIDE_GROWTH
    while low > 1 and is_enough(chance_with(low), wanted):
        low, high = max(1, low - stride), low
        stride *= _STRIDE_GROWTH
    return low, high


def _aimed_between(low: int, high: int, chance_with: _ChanceWith, wanted: float) -> int:
    """Return the stack strictly between `low` and `high` that looks nearest to the wanted chance.

    The search for the fewest attackers tries that stack next, which takes fewer tries than halving.
    On the normal scale the chance is nearly a straight line, so this aims along that line.
    """
    on_normal_scale = NormalDist().inv_cdf
    below = on_normal_scale(chance_with(low))
    above = on_normal_scale(chance_with(high))
    aimed = math.ceil(low + (high - low) * (on_normal_scale(wanted) - below) / (above - below))
    return min(max(aimed, low + 1), high - 1)


def _ruled_out(wanted: float, limit: str, battles: _Battles, attack_while: str) -> str | None:
    """Return why no number of attackers will do, if the dice alone show that.

    It saves a search for the armies needed, and gives a clearer error. `limit` is the most
    attackers allowed, in words. `attack_while` is the tactics' rule for when to keep attacking,
    which some dice can never satisfy.
    """
    fights = [(dice, defenders) for dice, defenders in battles if defenders > dice.plane.until]
    hopeless = f"No number of attackers up to the limit of {limit} has any chance"
    if any(dice.plane.fewest_attackers(defenders) == NEVER for dice, defenders in fights):
        return f'{hopeless}: these dice never give the "{attack_while}" to attack with.'
    if any(_attacker_always_loses(dice) for dice, _ in fights):
        return f"{hopeless}: these dice cannot win it."
    if wanted == 1 and any(dice.roll_by_roll and dice.plane.is_open for dice, _ in fights):
        return NEVER_CERTAIN
    return None


def _attacker_always_loses(dice: DiceModel) -> bool:
    """Return whether, in every throw of every roll, all of the losses are the attacker's."""
    return all(roll.counts[-1] == roll.throws for roll in dice.plane.all_rolls)


def _not_found(wanted: float, limit: str, battles: _Battles) -> str:
    """Return the message for a search that reached its `limit` without the wanted chance.

    It tells a user who asked how many armies are needed that there is no answer. With usual dice
    more attackers would get there, but with others they might never, so the words differ.
    """
    chance = f"{100 * wanted:.10g}%"
    if all(dice.plane.is_open for dice, defenders in battles if defenders):
        return f"A chance of {chance} takes more attackers than the limit of {limit}."
    return f"With these dice, no number of attackers up to the limit of {limit} reaches {chance}."
