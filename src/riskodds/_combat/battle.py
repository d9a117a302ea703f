"""One battle."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

import numpy as np

from .._core.chances import settle
from .._core.counts import count
from .._core.result import Result, context
from .._dice.rules import CLASSIC, Rules, is_balanced
from .engine.endings import endings, start_of
from .engine.plane import plane_of, size_limit
from .engine.possible import extreme
from .outcomes import Generator, Outcome, Outcomes, draw
from .tactics import ALL_OUT, Tactics


@dataclass(frozen=True)
class Battle(Result):
    """The odds of a battle. `loss` is `1 - win`, but keeps its digits when it is tiny."""

    _topic = "battle"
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
    plane, blitz = plane_of(rules, tactics, exact=exact), is_balanced(rules)
    most, scope = size_limit(rules, plane, stages=1, exact=exact)
    attackers = count(attackers, "Attackers", least=1, most=most, scope=scope)
    defenders = count(defenders, "Defenders", most=most, scope=scope)
    starts = attackers >= plane.fewest_attackers(defenders)
    ends = start_of(attackers, defenders, exact=exact)
    if starts:
        ends = endings(plane, ends, blitz=blitz)
    won = (ends.defenders == 0) & starts
    conquests = int(np.count_nonzero(won))
    win, loss = ends.chances[:conquests].sum(), ends.chances[conquests:].sum()

    # Fair dice may allow an ending too rare to have been kept.
    can_win, can_lose, varies = conquests > 0, conquests < ends.size, ends.size > 1
    if starts and not blitz and not (can_win and can_lose):
        best, worst = (extreme(plane, attackers, defenders, lucky=lucky) for lucky in (True, False))
        can_win, can_lose = can_win or best[1] == 0, can_lose or worst[1] > 0
    return Battle(
        attackers,
        defenders,
        win=settle(win, possible=can_win, certain=not can_lose),
        loss=settle(loss, possible=can_lose, certain=not can_win),
        win_exact=Fraction(win) if exact else None,
        mean_attacker_losses=float((attackers - ends.attackers) @ ends.chances),
        mean_defender_losses=float((defenders - ends.defenders) @ ends.chances),
        outcomes=Outcomes(Outcome, ends, certain=not varies and can_win != can_lose, won=won),
        rules=rules,
        tactics=tactics,
    )


@lru_cache(maxsize=256)
def remembered_battle(attackers: int, defenders: int, rules: Rules, tactics: Tactics) -> Battle:
    """For callers that ask about the same modest battles again and again."""
    return battle(attackers, defenders, rules=rules, tactics=tactics)
