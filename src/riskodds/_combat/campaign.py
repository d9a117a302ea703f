"""Campaigns: battles along a path by one moving stack."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from .._core.chances import settle
from .._core.counts import count
from .._core.errors import located
from .._core.result import Record, Result, context
from .._dice.roll import Ints
from .._dice.rules import CLASSIC, Rules, is_balanced, with_modifiers
from .battle import remembered_battle
from .engine.endings import endings, one_blitz, start_of
from .engine.plane import Plane, plane_of, size_limit
from .engine.possible import extreme
from .engine.states import Chances, States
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

    _topic = "path"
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
            stack = max(1, outcomes[-1].attackers_left - self.tactics.leave)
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
    most, scope = size_limit(
        rules, plane_of(rules, tactics, exact=exact), stages=len(steps), exact=exact
    )
    attackers = count(attackers, "Attackers", least=1, most=most, scope=scope)
    count(sum(step.defenders for step in steps), "Defenders", most=most, scope=scope)
    names = [step.name or f"Stage {number}" for number, step in enumerate(steps, start=1)]
    planes = []
    for name, step in zip(names, steps, strict=True):
        with located(name):
            planes.append(plane_of(with_modifiers(rules, step.modifiers), tactics))
    march = _March(attackers, blitz=is_balanced(rules), exact=exact)
    stages = tuple(map(march.attack, names, steps, planes))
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

    def __init__(self, attackers: int, *, blitz: bool, exact: bool) -> None:
        self.blitz, self.blitz_of, self.exact = blitz, cache(one_blitz), exact
        self.stacks, _, self.chances = start_of(attackers, 0, exact=exact)
        self.casualties = attackers - self.stacks
        self.unharmed, self.kills = attackers, 0
        self.failed, self.can_fail = _Tally(), False
        # The luckiest and unluckiest stacks, which may be too rare for `stacks` to hold.
        self.extremes = {} if blitz else {True: attackers, False: attackers}

    def attack(self, name: str, step: Step, plane: Plane) -> Stage:
        """Fight the next battle, and move in."""
        fewest = plane.fewest_attackers(step.defenders)
        weak = self.stacks < fewest
        self.failed = self.failed.plus(
            _Tally.of(self.chances[weak], self.casualties[weak], self.kills)
        )
        unreached = self.failed.chance
        can_miss = self.can_fail or weak.any() or any(n < fewest for n in self.extremes.values())

        start = States(self.stacks, np.full_like(self.stacks, step.defenders), self.chances)
        ends = endings(plane, start.where(~weak), blitz=self.blitz, blitz_of=self.blitz_of)
        won = ends.defenders == 0
        casualties, self.kills = self.unharmed - ends.attackers, self.kills + step.defenders
        conquests = _Tally.of(ends.chances[won], casualties[won], self.kills)
        repulses = _Tally.of(
            ends.chances[~won], casualties[~won], self.kills - ends.defenders[~won]
        )
        rare_win, rare_repulse = self._follow_extremes(plane, step.defenders)
        can_win, can_repel = rare_win or bool(won.any()), rare_repulse or not won.all()
        self.failed, self.can_fail = self.failed.plus(repulses), bool(can_miss or can_repel)

        moved_in = np.where(won, np.maximum(1, ends.attackers - plane.leave), 0)
        self.stacks, self.chances, self.casualties = (
            moved_in[won],
            ends.chances[won],
            casualties[won],
        )
        self.unharmed -= plane.leave

        conquered = settle(conquests.chance, possible=can_win, certain=not self.can_fail)
        lost = settle(self.failed.chance, possible=self.can_fail, certain=not can_win)
        standing = np.where(won, moved_in, ends.attackers)
        leave = np.minimum(plane.leave, standing)
        return Stage(
            name,
            step.defenders,
            step.modifiers,
            conquered,
            settle(repulses.chance, possible=can_repel, certain=not (can_win or can_miss)),
            settle(unreached, possible=bool(can_miss), certain=not (can_win or can_repel)),
            Summary(
                overall=conquests.plus(self.failed).row(1.0, self.exact),
                if_won=conquests.row(conquered, self.exact),
                if_lost=self.failed.row(lost, self.exact),
            ),
            Outcomes(
                StageOutcome,
                ends,
                certain=ends.size == 1 and can_win != can_repel and not can_miss,
                worse=float(unreached),
                moved_in=moved_in,
                avail=standing - leave,
                leave=leave,
            ),
        )

    def _follow_extremes(self, plane: Plane, defenders: int) -> tuple[bool, bool]:
        """Whether the rules allow a conquest here, and whether a repulse, however rare."""
        fewest = plane.fewest_attackers(defenders)
        ends = {
            (was_lucky, lucky): extreme(plane, stack, defenders, lucky=lucky)
            for was_lucky, stack in self.extremes.items()
            for lucky in (True, False)
            if stack >= fewest
        }
        self.extremes = {
            lucky: attackers - plane.leave
            for (was_lucky, lucky), (attackers, left) in ends.items()
            if was_lucky == lucky and left == 0
        }
        held = [left > 0 for _, left in ends.values()]
        return not all(held), any(held)
