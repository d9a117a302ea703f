"""Campaigns: battles along a path by one moving stack.

able, weak  The stacks that can, and cannot, start the next battle.
casualties  Attackers killed since the start. Garrisons left behind are not among them.
unharmed    What the stack would be if it had lost nobody.
failed      The campaigns that were repelled, or too weak to go on, at any stage so far.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from .._core.chances import settle
from .._core.counts import count
from .._core.errors import located
from .._core.result import Record, Result, context
from .._dice.roll import Ints
from .._dice.rules import CLASSIC, Rules, with_modifiers
from .battle import remembered_battle
from .engine import Chances, DiceModel, Plane, Prospect, States, model_of, plane_of
from .outcomes import Generator, Outcome, Outcomes, StageOutcome
from .steps import Path, Step, steps_of
from .tactics import ALL_OUT, Tactics

_TOO_RARE_TO_AVERAGE = 1e-35


@dataclass(frozen=True)
class SummaryRow(Record):
    """Means counted from the start of the campaign; None if it (all but) never goes this way."""

    chance: float
    mean_attacker_losses: float | None
    mean_defender_losses: float | None
    mean_diff: float | None
    chance_exact: Fraction | None


@dataclass(frozen=True)
class Summary(Record):
    """All campaigns, those that succeed through this stage, and those that do not."""

    overall: SummaryRow
    if_won: SummaryRow
    if_lost: SummaryRow


@dataclass(frozen=True)
class Stage(Record):
    """One territory on the path. Its three chances sum to 1; all are out of all campaigns."""

    name: str
    defenders: int
    modifiers: Sequence[str]
    conquered: float
    repelled: float
    unreached: float
    summary: Summary
    outcomes: Sequence[StageOutcome]


@dataclass(frozen=True)
class Campaign(Result):
    """The odds of a campaign. `win` is the chance of taking every territory."""

    attackers: int
    win: float
    win_exact: Fraction | None
    stages: tuple[Stage, ...]
    rules: Rules = context()
    tactics: Tactics = context()
    _source: str | None = context()

    def sample(self, rng: Generator | None = None) -> tuple[Outcome, ...]:
        """One campaign at random: the outcome of each battle, up to the first that is not won."""
        stack, outcomes = self.attackers, []
        for stage in self.stages:
            rules = with_modifiers(self.rules, stage.modifiers)
            outcomes.append(
                remembered_battle(stack, stage.defenders, rules, self.tactics).sample(rng)
            )
            if not outcomes[-1].won:
                break
            _, stack = plane_of(rules, self.tactics).move_in(outcomes[-1].attackers_left)
        return tuple(outcomes)


def campaign(
    attackers: int,
    defenders: Path,
    *,
    rules: Rules = CLASSIC,
    tactics: Tactics = ALL_OUT,
    exact: bool = False,
) -> Campaign:
    """The odds of taking one territory after another, moving all but the garrison in each time.

    Each of `defenders` is a count, a `Step`, or text such as "Ontario=3:bunker". `attackers`
    includes the army that stays home. Raises `RiskError` past the limits.
    """
    steps = steps_of(defenders)
    model = model_of(rules, tactics, exact=exact)
    most, scope = model.limit(len(steps))
    attackers = count(attackers, "Attackers", least=1, most=most, scope=scope)
    count(sum(step.defenders for step in steps), "Defenders", most=most, scope=scope)
    names = [step.name or f"Stage {number}" for number, step in enumerate(steps, start=1)]
    models: dict[tuple[str, ...], DiceModel] = {(): model}
    for name, step in zip(names, steps, strict=True):
        if (modifiers := tuple(step.modifiers)) not in models:
            with located(name):
                models[modifiers] = model_of(with_modifiers(rules, modifiers), tactics, exact=exact)
    local = [models[tuple(step.modifiers)] for step in steps]
    battles = [(one.plane, step.defenders) for one, step in zip(local, steps, strict=True)]
    march = _March(model.start(attackers, 0))
    stages = tuple(map(march.attack, names, steps, local, model.unkept(attackers, battles)))
    won = stages[-1].summary.if_won
    return Campaign(attackers, won.chance, won.chance_exact, stages, rules, tactics, None)


class _Tally(NamedTuple):
    """Some of the campaigns: their chance, and their losses and kills weighted by chance."""

    chance: Any = 0
    losses: Any = 0
    kills: Any = 0

    @classmethod
    def of(cls, chances: Chances, losses: Ints, kills: Ints | int) -> "_Tally":
        return cls(chances.sum(), (chances * losses).sum(), (chances * kills).sum())

    def plus(self, other: "_Tally") -> "_Tally":
        return _Tally(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))

    def row(self, chance: float, exact: bool) -> SummaryRow:
        fraction = Fraction(self.chance) if exact else None
        if self.chance <= (0 if exact else _TOO_RARE_TO_AVERAGE):
            return SummaryRow(chance, None, None, None, fraction)
        losses, kills = float(self.losses / self.chance), float(self.kills / self.chance)
        return SummaryRow(chance, losses, kills, kills - losses, fraction)


class _March:
    """A campaign under way: the stack as a distribution, and a tally of what has failed."""

    def __init__(self, start: States) -> None:
        self.stacks, self.chances = start.attackers, start.chances
        self.unharmed, self.kills = int(start.attackers[0]), 0
        self.casualties = self.unharmed - self.stacks
        self.failed, self.can_fail = _Tally(), False

    def attack(self, name: str, step: Step, model: DiceModel, unkept: Prospect) -> Stage:
        """Fight the next battle, and move in."""
        able = self._halt_the_weak(model.plane, step.defenders)
        unreached = self.failed.chance
        ends = model.endings(able)
        can = Prospect.of(ends, stalls=able.size < len(self.stacks)).plus(unkept)
        can_miss = self.can_fail or can.stalls

        conquests, repulses = self._count_the_fallen(ends, step.defenders)
        self.failed, self.can_fail = self.failed.plus(repulses), can_miss or can.repels
        columns = self._move_in(model.plane, ends)

        conquered = settle(conquests.chance, possible=can.wins, certain=not self.can_fail)
        lost = settle(self.failed.chance, possible=self.can_fail, certain=not can.wins)
        return Stage(
            name,
            step.defenders,
            step.modifiers,
            conquered,
            settle(repulses.chance, possible=can.repels, certain=not (can.wins or can_miss)),
            settle(unreached, possible=can_miss, certain=not (can.wins or can.repels)),
            Summary(
                overall=conquests.plus(self.failed).row(1.0, model.exact),
                if_won=conquests.row(conquered, model.exact),
                if_lost=self.failed.row(lost, model.exact),
            ),
            Outcomes(
                StageOutcome,
                ends,
                certain=not (can.varies or can_miss),
                worse=float(unreached),
                **columns,
            ),
        )

    def _halt_the_weak(self, plane: Plane, defenders: int) -> States:
        """Count the weak stacks as failed, and give the states that the able ones start from."""
        weak = self.stacks < plane.fewest_attackers(defenders)
        halted = _Tally.of(self.chances[weak], self.casualties[weak], self.kills)
        self.failed = self.failed.plus(halted)
        return States(self.stacks, np.full_like(self.stacks, defenders), self.chances).where(~weak)

    def _count_the_fallen(self, ends: States, defenders: int) -> tuple[_Tally, _Tally]:
        """The tallies of the conquests among `ends`, and of the repulses."""
        self.kills += defenders
        won, casualties = ends.defenders == 0, self.unharmed - ends.attackers
        return (
            _Tally.of(ends.chances[won], casualties[won], self.kills),
            _Tally.of(ends.chances[~won], casualties[~won], self.kills - ends.defenders[~won]),
        )

    def _move_in(self, plane: Plane, ends: States) -> dict[str, Ints]:
        """Make the conquerors the next stacks, and give the columns that say who stands where."""
        won = ends.defenders == 0
        _, most = plane.move_in(ends.attackers)
        self.stacks, self.chances = most[won], ends.chances[won]
        self.casualties = self.unharmed - ends.attackers[won]
        self.unharmed -= plane.leave
        standing = np.where(won, most, ends.attackers)
        leave = np.minimum(plane.leave, standing)
        return {"moved_in": most * won, "avail": standing - leave, "leave": leave}
