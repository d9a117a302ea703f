"""The opponents' attacks that have been found so far, tried again on other layouts of our armies.

That is far quicker than a new search, and gives a floor on the threat to each layout.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from ..._board.cards import Trades
from ..._dice.roll import Floats, Ints
from ..._search.dice_samples import MOST_SAMPLES, DiceSamples
from ..._search.exact_chance import exact_chance
from ..._search.exact_outcomes import TooManyOutcomesError
from ..._search.goal_judge import PlanWithChance
from ..._search.goal_scorer import GoalScorer
from ..._search.goal_targets import GoalTargets
from .threat_search import Danger, mean_over_trades

SHORT_ATTACK = 8
"""An attack on more territories than this is slow to search for, and to work out."""

_SHARPNESS = 3
"""Dangers are raised to this power before they are added, so that the greatest counts most."""
_WEIGHT_OF_A_LESSER_ATTACK = 0.05
_JUST_OVER_1 = 1.002
"""It keeps the odds on a certain attack finite."""
_HARMLESS_SHARE = 1e-6
"""An attack with less than this share of the greatest chance is not worth trying again."""


class _KnownAttack:
    """One opponent's plan against our territories, none of which will hold over `largest_stack`."""

    def __init__(
        self, danger: Danger, found: PlanWithChance, own: Sequence[int], largest_stack: int
    ) -> None:
        """Keep an opponent's plan, so that a guard can try it again on other layouts.

        `own` are the guarding player's territories, and no layout puts over `largest_stack` on one.
        """
        self.plan = found.plan
        self._battlefield = found.battlefield
        self._targets = GoalTargets.of(danger.goal, found.battlefield.position, danger.opponent)
        self.attacked = {order.target for order in self.plan.orders}
        self.own_attacked = [territory for territory in own if territory in self.attacked]
        self._scorer = GoalScorer(self._battlefield, self._targets)
        self._dice_samples = DiceSamples(self._battlefield, largest_stack)
        self._chances: dict[tuple[int, ...], float] = {}

    def sampled_chances(self, layouts: Ints, samples: int) -> Floats:
        """Return about this attack's chance against each of the `layouts`, from samples.

        Each row has the armies on every territory. Rows that agree on all that it attacks are
        played only once. A guard uses this to rank many layouts without searching for new attacks.
        """
        _, examples, kind_of = np.unique(
            layouts[:, self.own_attacked], axis=0, return_index=True, return_inverse=True
        )
        plans = [self.plan] * len(examples)
        endings = self._dice_samples.endings(plans, samples, garrisons=layouts[examples])
        return self._scorer.credits(self._scorer.shortfalls(plans, endings))[kind_of.ravel()]

    def chance(self, armies: Sequence[int]) -> float:
        """Return this attack's chance if the territories held these `armies`.

        A guard rates a layout by it, with no new search. It is exact for a short attack. A long one
        would be slow to work out, so its chance is sampled. No rating is ever shown.
        """
        garrisons = tuple(armies[territory] for territory in self.own_attacked)
        if garrisons not in self._chances:
            is_short = len(self.attacked) <= SHORT_ATTACK
            self._chances[garrisons] = self._exact(armies) if is_short else self._sampled(armies)
        return self._chances[garrisons]

    def _exact(self, armies: Sequence[int]) -> float:
        battlefield = self._battlefield.with_garrisons(armies)
        try:
            return exact_chance(battlefield, self.plan, self._targets).win
        except TooManyOutcomesError:
            return self._sampled(armies)

    def _sampled(self, armies: Sequence[int]) -> float:
        plans, garrisons = [self.plan], np.array([armies])
        endings = self._dice_samples.endings(plans, MOST_SAMPLES, garrisons=garrisons)
        return float((self._scorer.shortfalls(plans, endings) == 0).mean())


class KnownAttacks:
    """Attacks on the territories in `own`, by opponent and by the trade that they start with."""

    def __init__(self, own: Sequence[int], largest_stack: int) -> None:
        """Start with no attacks known. A guard adds those it finds, and rates layouts by them."""
        self._own = own
        self._largest_stack = largest_stack
        self._trade_chances: dict[str, dict[Trades, float]] = {}
        self._attacks: dict[tuple[str, Trades], list[_KnownAttack]] = {}

    def learn(self, dangers: Sequence[Danger]) -> None:
        """Add the attacks behind these dangers, unless they are known already, or harmless.

        A guard tries them again on other layouts, which is far quicker than searching each for
        threats.
        """
        least_harmful = _HARMLESS_SHARE * max((danger.win for danger in dangers), default=0)
        for danger in dangers:
            possible = {trades: chance for trades, chance in danger.trade_chances.items() if chance}
            self._trade_chances[danger.opponent] = possible
            for trades, found in danger.attacks.items():
                known = self._attacks.setdefault((danger.opponent, trades), [])
                is_new = all(found.plan != attack.plan for attack in known)
                if is_new and trades in possible and found.win >= least_harmful:
                    known.append(_KnownAttack(danger, found, self._own, self._largest_stack))

    def longest(self) -> int:
        """Return the most territories that any one of the attacks goes for."""
        return max((len(attack.attacked) for attack in self._every_attack()), default=0)

    def orders_in_all(self) -> int:
        """Return how many orders the attacks have together, which is the cost of one rating."""
        return sum(len(attack.plan.orders) for attack in self._every_attack())

    def own_attacked(self) -> list[int]:
        """Return the territories on which more armies would hinder one of the attacks."""
        attacks = self._every_attack()
        return sorted({territory for attack in attacks for territory in attack.own_attacked})

    def safety(self, layouts: Sequence[Sequence[int]], samples: int) -> Floats:
        """Return, for each layout, about the log odds against the greatest danger.

        This is the score that the search for a guard maximises, from samples of the known attacks.
        It also rises when a lesser attack gets weaker. The search needs that, since where two doors
        are equally weak, no one army can lower the greatest danger.
        """
        rows = np.array(layouts)
        total_danger = np.full(len(layouts), 1e-300)
        for opponent, trade_chances in self._trade_chances.items():
            opponents_chance = np.zeros(len(layouts))
            for trades, trade_chance in trade_chances.items():
                attacks = self._attacks.get((opponent, trades), ())
                chances = [attack.sampled_chances(rows, samples) for attack in attacks]
                if chances:
                    opponents_chance += trade_chance * np.max(chances, axis=0)
                    lesser_weight = _WEIGHT_OF_A_LESSER_ATTACK * trade_chance
                    total_danger += lesser_weight * sum(map(_sharpened_odds, chances))
            total_danger += _sharpened_odds(opponents_chance)
        safety: Floats = -np.log(total_danger) / _SHARPNESS
        return safety

    def worst_chance(self, armies: Sequence[int]) -> float:
        """Return the greatest chance that any opponent is known to have against this layout.

        `armies` are those on every territory. A guard rates layouts by this, since it is far
        quicker than a search. It is only a floor on the threat, as a search might find a better
        attack.
        """
        worst = 0.0
        for opponent, trade_chances in self._trade_chances.items():
            wins = {}
            for trades in trade_chances:
                attacks = self._attacks.get((opponent, trades), ())
                wins[trades] = max((attack.chance(armies) for attack in attacks), default=0.0)
            worst = max(worst, mean_over_trades(trade_chances, wins))
        return worst

    def _every_attack(self) -> Iterator[_KnownAttack]:
        for attacks in self._attacks.values():
            yield from attacks


def _sharpened_odds(chances: Floats) -> Floats:
    return (chances / (_JUST_OVER_1 - chances)) ** _SHARPNESS
