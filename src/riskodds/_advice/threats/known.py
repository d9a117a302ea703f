"""The attacks found so far, tried again on other layouts of the player's armies."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from ..._board.cards import Trades
from ..._dice.roll import Floats, Ints
from ..._search.draws import Draws
from ..._search.exact import chance_of
from ..._search.judge import MOST_ROWS, Found
from ..._search.scoring import GoalScorer
from ..._search.ways import TooManyWaysError
from .survey import Danger, mean

_SHARPNESS = 3
"""How far the greatest of several dangers outweighs the rest, in a layout's score."""
_LESSER = 0.05
"""What each attack counts for by itself, beside the best of an opponent's."""
_JUST_OVER_1 = 1.002
"""It keeps the odds on a certain attack finite."""
_HARMLESS = 1e-6
"""An attack with less than this share of the greatest chance is not worth trying again."""


class _Attack:
    """One opponent's play against the territories in `own`, none of which will hold over `most`."""

    def __init__(self, danger: Danger, found: Found, own: Sequence[int], most: int) -> None:
        self.play, self._field, self._any_one = found.play, found.field, danger.goal.any_one
        self._targets = danger.goal.targets(found.field.position, danger.opponent)
        self.struck = [at for at in own if any(order.target == at for order in self.play.orders)]
        self._scorer = GoalScorer(self._field, self._targets, any_one=self._any_one)
        self._draws = Draws(self._field, most)
        self._chances: dict[tuple[int, ...], float] = {}

    def sampled(self, layouts: Ints, draws: int) -> Floats:
        """About its chance against each row of armies."""
        _, firsts, same = np.unique(
            layouts[:, self.struck], axis=0, return_index=True, return_inverse=True
        )
        plays = [self.play] * len(firsts)
        ends = self._draws.ends(plays, draws, garrisons=layouts[firsts])
        return self._scorer.credits(self._scorer.shortfalls(plays, ends))[same.ravel()]

    def chance(self, armies: Sequence[int]) -> float:
        """Its exact chance, or 0 if that takes too long to work out."""
        key = tuple(armies[at] for at in self.struck)
        if key not in self._chances:
            self._chances[key], field = 0.0, self._field.against(armies)
            with suppress(TooManyWaysError):
                self._chances[key] = chance_of(
                    field, self.play, self._targets, any_one=self._any_one, most_rows=MOST_ROWS
                ).win
        return self._chances[key]


class Known:
    """Attacks on the territories in `own`, by opponent and by what they trade."""

    def __init__(self, own: Sequence[int], most: int) -> None:
        self._own, self._most = own, most
        self._odds: dict[str, dict[Trades, float]] = {}
        self._attacks: dict[tuple[str, Trades], list[_Attack]] = {}

    def learn(self, dangers: Sequence[Danger]) -> None:
        greatest = max((danger.win for danger in dangers), default=0)
        for danger in dangers:
            odds = self._odds[danger.opponent] = {one: p for one, p in danger.odds.items() if p}
            for trades, found in danger.found.items():
                attacks = self._attacks.setdefault((danger.opponent, trades), [])
                is_new = all(found.play != attack.play for attack in attacks)
                if is_new and trades in odds and found.win >= _HARMLESS * greatest:
                    attacks.append(_Attack(danger, found, self._own, self._most))

    def longest(self) -> int:
        """Return the most territories that any one of the attacks goes for."""
        attacks = (attack for some in self._attacks.values() for attack in some)
        return max(
            (len({order.target for order in attack.play.orders}) for attack in attacks), default=0
        )

    def struck(self) -> list[int]:
        """The territories on which armies would hinder one of the attacks."""
        return sorted({at for some in self._attacks.values() for one in some for at in one.struck})

    def safety(self, layouts: Sequence[Sequence[int]], draws: int) -> Floats:
        """For each layout, about the log odds against the greatest danger.

        It also rises when a lesser attack gets weaker. A search needs that, as no one army can
        help where two doors are equally weak.
        """
        rows, total = np.array(layouts), np.full(len(layouts), 1e-300)
        for opponent, odds in self._odds.items():
            win = np.zeros(len(layouts))
            for trades, chance in odds.items():
                each = [
                    one.sampled(rows, draws) for one in self._attacks.get((opponent, trades), ())
                ]
                if each:
                    win += chance * np.max(each, axis=0)
                    total += _LESSER * chance * sum(_odds_on(one) ** _SHARPNESS for one in each)
            total += _odds_on(win) ** _SHARPNESS
        safety: Floats = -np.log(total) / _SHARPNESS
        return safety

    def worst(self, armies: Sequence[int]) -> float:
        """The greatest chance that any opponent is known to have against this layout."""
        worst = 0.0
        for opponent, odds in self._odds.items():
            attacks = {trades: self._attacks.get((opponent, trades), ()) for trades in odds}
            wins = {
                trades: max((one.chance(armies) for one in some), default=0.0)
                for trades, some in attacks.items()
            }
            worst = max(worst, mean(odds, wins))
        return worst


def _odds_on(win: Floats) -> Floats:
    return win / (_JUST_OVER_1 - win)
