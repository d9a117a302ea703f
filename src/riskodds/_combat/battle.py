"""One battle."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._core.chances import settle
from .._core.counts import count
from .._core.result import OPTIONAL, Result, context
from .._dice.rules import CLASSIC, Rules
from .engine import Prospect, model_of
from .outcomes import Generator, Outcome, Outcomes, Start, arrays, draw
from .replies import Reply, replies
from .tactics import ALL_OUT, Tactics
from .tally import Tally
from .until import reached


@dataclass(frozen=True)
class Battle(Result):
    """The odds of a battle. `loss` is `1 - win`, but keeps its digits when it is tiny.

    With `until`, `reached` is the chance of leaving so many defenders or fewer. Where the defender
    chooses, `replies` are the best for the first roll.
    """

    attackers: int
    defenders: int
    win: float
    loss: float
    win_exact: Fraction | None
    mean_attacker_losses: float
    mean_defender_losses: float
    outcomes: Sequence[Outcome]
    rules: Rules = context()
    tactics: Tactics = context()
    reached: float | None = field(default=None, metadata=OPTIONAL)
    reached_exact: Fraction | None = field(default=None, metadata=OPTIONAL)
    replies: tuple[Reply, ...] | None = field(default=None, metadata=OPTIONAL)
    std_attacker_losses: float = field(kw_only=True)
    std_defender_losses: float = field(kw_only=True)

    def to_arrays(self) -> dict[str, NDArray[Any]]:
        """The `outcomes` as an array for each of their fields."""
        return arrays(self.outcomes)

    def sample(self, rng: Generator | None = None) -> Outcome:
        """One outcome at random, drawn with a `random.Random` or a NumPy generator."""
        return draw(self.outcomes, rng)


def battle(
    attackers: int,
    defenders: int,
    *,
    rules: Rules = CLASSIC,
    tactics: Tactics = ALL_OUT,
    exact: bool = False,
) -> Battle:
    """The odds of every way a battle can end.

    Count armies as they stand on the territories: of 20 attackers, 19 fight and one stays home.
    `exact` adds fractions. Raises `RiskError` unless the counts are whole and within the limits.
    """
    model = model_of(rules, tactics, exact=exact)
    most, scope = model.limit()
    attackers = count(attackers, "Attackers", least=1, most=most, scope=scope)
    defenders = count(defenders, "Defenders", most=most, scope=scope)
    starts = attackers >= model.plane.fewest_attackers(defenders)
    ends, can = model.start(attackers, defenders), Prospect(stalls=True)
    if starts:
        ends = model.endings(ends)
        can = Prospect.of(ends)
        if tactics.until or not (can.wins and can.repels):
            can = can.plus(*model.unkept(attackers, [(model.plane, defenders)]))
    won = (ends.defenders == 0) & starts
    conquests = int(np.count_nonzero(won))
    win, loss = ends.chances[:conquests].sum(), ends.chances[conquests:].sum()
    can_lose = can.stalls or can.repels
    losses = Tally.of(ends.chances, attackers - ends.attackers)
    kills = Tally.of(ends.chances, defenders - ends.defenders)
    down = fraction = None
    if tactics.until is not None:
        down, fraction = reached(ends, tactics.until, can, can_miss=False, exact=exact)
    return Battle(
        attackers,
        defenders,
        win=settle(win, possible=can.wins, certain=not can_lose),
        loss=settle(loss, possible=can_lose, certain=not can.wins),
        win_exact=Fraction(win) if exact else None,
        mean_attacker_losses=float(losses.mean),
        mean_defender_losses=float(kills.mean),
        std_attacker_losses=losses.std,
        std_defender_losses=kills.std,
        outcomes=Outcomes(
            Outcome,
            Start(attackers, defenders, model.plane.cups),
            ends,
            certain=not can.varies,
            won=won,
        ),
        rules=rules,
        tactics=tactics,
        reached=down,
        reached_exact=fraction,
        replies=replies(model.plane, attackers, defenders),
    )


@lru_cache(maxsize=256)
def remembered_battle(attackers: int, defenders: int, rules: Rules, tactics: Tactics) -> Battle:
    """For callers that ask about the same modest battles again and again."""
    return battle(attackers, defenders, rules=rules, tactics=tactics)
