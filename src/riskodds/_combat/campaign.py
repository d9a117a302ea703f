"""Campaigns: battles along a path by one moving stack.

able, weak  The stacks that can, and cannot, start the next battle.
casualties  Attackers killed since the start. Garrisons left behind are not among them.
unharmed    What the stack would be if it had lost nobody.
failed      The campaigns that were repelled, or too weak to go on, at any stage so far.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._core.chances import settle
from .._core.counts import count
from .._core.errors import located
from .._core.result import OPTIONAL, Record, Result, context
from .._dice.roll import Ints
from .._dice.rules import CLASSIC, Rules, with_modifiers
from .battle import remembered_battle
from .engine import Chances, DiceModel, Plane, Prospect, States, model_of, plane_of
from .outcomes import Generator, Outcome, Outcomes, StageOutcome, Start, arrays
from .steps import Path, Step, steps_of
from .tactics import ALL_OUT, Tactics, along
from .tally import Tally
from .until import reached

_TOO_RARE_TO_AVERAGE = 1e-35


@dataclass(frozen=True)
class SummaryRow(Record):
    """Means counted from the start of the campaign; None if it (all but) never goes this way."""

    chance: float
    mean_attacker_losses: float | None
    mean_defender_losses: float | None
    mean_diff: float | None
    chance_exact: Fraction | None
    std_attacker_losses: float | None = None
    std_defender_losses: float | None = None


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

    def to_arrays(self) -> dict[str, NDArray[Any]]:
        """The `outcomes` as an array for each of their fields."""
        return arrays(self.outcomes)


@dataclass(frozen=True)
class Campaign(Result):
    """The odds of a campaign. `win` is the chance of taking every territory.

    With `until`, `reached` is that of taking all but the last, and leaving it so many or fewer.
    """

    attackers: int
    win: float
    win_exact: Fraction | None
    stages: tuple[Stage, ...]
    rules: Rules = context()
    tactics: Tactics = context()
    source: str | None = context()
    """The territory that the stack starts from, if it has a name."""
    reached: float | None = field(default=None, metadata=OPTIONAL)
    reached_exact: Fraction | None = field(default=None, metadata=OPTIONAL)

    def sample(self, rng: Generator | None = None) -> tuple[Outcome, ...]:
        """One campaign at random: the outcome of each battle, up to the first that is not won."""
        stack, outcomes = self.attackers, []
        for stage, tactics in zip(self.stages, along(self.tactics, len(self.stages)), strict=True):
            rules = with_modifiers(self.rules, stage.modifiers)
            outcomes.append(remembered_battle(stack, stage.defenders, rules, tactics).sample(rng))
            if not outcomes[-1].won:
                break
            _, stack = plane_of(rules, tactics).move_in(outcomes[-1].attackers_left)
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
    models = models_along(steps, rules, tactics, exact=exact)
    most, scope = limit_along(models)
    attackers = count(attackers, "Attackers", least=1, most=most, scope=scope)
    count(sum(step.defenders for step in steps), "Defenders", most=most, scope=scope)
    battles = [(model.plane, step.defenders) for model, step in zip(models, steps, strict=True)]
    march, unkept = _March(models[0].start(attackers, 0)), models[0].unkept(attackers, battles)
    stages = tuple(map(march.attack, _names(steps), steps, models, unkept))
    won = stages[-1].summary.if_won
    reached, reached_exact = march.reached(tactics.until, stages, exact)
    return Campaign(
        attackers=attackers,
        win=won.chance,
        win_exact=won.chance_exact,
        stages=stages,
        rules=rules,
        tactics=tactics,
        source=None,
        reached=reached,
        reached_exact=reached_exact,
    )


def models_along(
    steps: Sequence[Step], rules: Rules, tactics: Tactics, *, exact: bool = False
) -> list[DiceModel]:
    """The dice model of each stage. Stages that are fought alike share one."""
    plain = model_of(rules, tactics, exact=exact)
    models = {(tuple[str, ...](), tactics): plain}
    keys = list(
        zip((tuple(step.modifiers) for step in steps), along(tactics, len(steps)), strict=True)
    )
    for name, (modifiers, local) in zip(_names(steps), keys, strict=True):
        if (modifiers, local) not in models:
            with located(name):
                here = with_modifiers(rules, modifiers)
                models[modifiers, local] = model_of(here, local, exact=exact)
    return [models[key] for key in keys]


def limit_along(models: Sequence[DiceModel]) -> tuple[int, str]:
    """The tightest limit of any stage."""
    return min(model.limit(len(models)) for model in models)


def _names(steps: Sequence[Step]) -> list[str]:
    return [step.name or f"Stage {number}" for number, step in enumerate(steps, start=1)]


class _Toll(NamedTuple):
    """Some of the campaigns: their losses, and their kills."""

    losses: Tally = Tally()
    kills: Tally = Tally()

    @classmethod
    def of(cls, chances: Chances, losses: Ints, kills: Ints | int) -> "_Toll":
        if not len(chances):
            return cls()
        lost = Tally.of(chances, losses)
        return cls(
            lost, Tally(lost.chance, kills) if isinstance(kills, int) else Tally.of(chances, kills)
        )

    @property
    def chance(self) -> Any:
        return self.losses.chance

    def plus(self, other: "_Toll") -> "_Toll":
        return _Toll(self.losses.plus(other.losses), self.kills.plus(other.kills))

    def row(self, chance: float, exact: bool) -> SummaryRow:
        fraction = Fraction(self.chance) if exact else None
        if self.chance <= (0 if exact else _TOO_RARE_TO_AVERAGE):
            return SummaryRow(chance, None, None, None, fraction)
        losses, kills = float(self.losses.mean), float(self.kills.mean)
        return SummaryRow(
            chance=chance,
            mean_attacker_losses=losses,
            mean_defender_losses=kills,
            mean_diff=kills - losses,
            chance_exact=fraction,
            std_attacker_losses=self.losses.std,
            std_defender_losses=self.kills.std,
        )


class _March:
    """A campaign under way: the stack as a distribution, and a tally of what has failed."""

    def __init__(self, start: States) -> None:
        self.stacks, self.chances = start.attackers, start.chances
        self.unharmed, self.kills = int(start.attackers[0]), 0
        self.casualties = self.unharmed - self.stacks
        self.failed, self.can_fail = _Toll(), False

    def attack(self, name: str, step: Step, model: DiceModel, unkept: Prospect) -> Stage:
        """Fight the next battle, and move in."""
        able = self._halt_the_weak(model.plane, step.defenders)
        unreached = self.failed.chance
        ends = model.endings(able)
        can = Prospect.of(ends, stalls=able.size < len(self.stacks)).plus(unkept)
        can_miss = self.can_fail or can.stalls
        self._last = ends, can, can_miss

        conquests, repulses = self._count_the_fallen(ends, step.defenders)
        self.failed, self.can_fail = self.failed.plus(repulses), can_miss or can.repels
        columns = self._move_in(model.plane, ends)

        conquered = settle(conquests.chance, possible=can.wins, certain=not self.can_fail)
        lost = settle(self.failed.chance, possible=self.can_fail, certain=not can.wins)
        return Stage(
            name=name,
            defenders=step.defenders,
            modifiers=step.modifiers,
            conquered=conquered,
            repelled=settle(
                repulses.chance, possible=can.repels, certain=not (can.wins or can_miss)
            ),
            unreached=settle(unreached, possible=can_miss, certain=not (can.wins or can.repels)),
            summary=Summary(
                overall=conquests.plus(self.failed).row(1.0, model.exact),
                if_won=conquests.row(conquered, model.exact),
                if_lost=self.failed.row(lost, model.exact),
            ),
            outcomes=Outcomes(
                StageOutcome,
                Start(None, step.defenders, model.plane.cups),
                ends,
                certain=not (can.varies or can_miss),
                worse=float(unreached),
                **columns,
            ),
        )

    def reached(
        self, until: int | None, stages: Sequence[Stage], exact: bool
    ) -> tuple[float | None, Fraction | None]:
        """The chance that the last of `stages` is left with `until` defenders or fewer."""
        if until is None:
            return None, None
        if stages[-1].defenders > until:
            ends, can, can_miss = self._last
            return reached(ends, until, can, can_miss=can_miss, exact=exact)
        if len(stages) == 1:
            return 1.0, Fraction(1) if exact else None
        return stages[-2].conquered, stages[-2].summary.if_won.chance_exact

    def _halt_the_weak(self, plane: Plane, defenders: int) -> States:
        """Count the weak stacks as failed, and give the states that the able ones start from."""
        weak = self.stacks < plane.fewest_attackers(defenders)
        halted = _Toll.of(self.chances[weak], self.casualties[weak], self.kills)
        self.failed = self.failed.plus(halted)
        return States(self.stacks, np.full_like(self.stacks, defenders), self.chances).where(~weak)

    def _count_the_fallen(self, ends: States, defenders: int) -> tuple[_Toll, _Toll]:
        """The tallies of the conquests among `ends`, and of the repulses."""
        self.kills += defenders
        won, casualties = ends.defenders == 0, self.unharmed - ends.attackers
        return (
            _Toll.of(ends.chances[won], casualties[won], self.kills),
            _Toll.of(ends.chances[~won], casualties[~won], self.kills - ends.defenders[~won]),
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
