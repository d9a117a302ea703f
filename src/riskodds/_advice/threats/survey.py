"""What each opponent can do to a player next turn, found on demand by the search behind turns.

A danger is the same whichever others are asked for, so a guard's figure is that of the threats.
"""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from ..._board.cards import Trades, sets_owed, sure_trades, trade_odds
from ..._board.goals import Goal
from ..._board.position import Position, after_sets
from ..._core.chances import BARELY, settle
from ..._search.goal import GoalSearch
from ..._search.judge import Found
from ..starts import checked_new_armies

_SEARCHES_IN_FULL = 45
"""With more goals than this over all opponents, the work of so many is shared among them."""
_BORROWING = 0.15
"""The effort for a set whose worth lies between two that have had a search of their own."""


class Danger(NamedTuple):
    """One opponent's goal. The dicts are by what they trade, which is least in the first.

    `odds` are the chances of each, and `found` the best attacks, where there are any.
    """

    opponent: str
    goal: Goal
    odds: Mapping[Trades, float]
    wins: Mapping[Trades, float]
    found: Mapping[Trades, Found]

    @property
    def win(self) -> float:
        return mean(self.odds, self.wins)


def mean(odds: Mapping[Trades, float], wins: Mapping[Trades, float]) -> float:
    """The chance over all that may be held, which is 0 or 1 only if each of them is."""
    held = [wins[trades] for trades, chance in odds.items() if chance]
    total = sum(chance * wins[trades] for trades, chance in odds.items()) / sum(odds.values())
    return held[0] if len(set(held)) == 1 else settle(total, possible=True, certain=False)


class Survey:
    """The dangers to `player`."""

    def __init__(self, position: Position, player: str, effort: float) -> None:
        self.position, self.player, self._effort = position, player, effort
        self.opponents = [name for name in position.players if name != player]
        self.goals = [
            Goal(victims=(player,)),
            *(Goal(broken=name) for name in position.continents(player)),
            *(Goal(territories=(name,)) for name in position.territories(player)),
        ]
        self.danger = cache(self._danger)
        for opponent in self.opponents:  # What is past the limits is refused at once.
            most = checked_new_armies(position.income(opponent) + max(self._odds(opponent)).armies)
            GoalSearch(position, opponent, Goal(victims=(player,), card=True), most)

    def worst(self, goal: Goal) -> Danger | None:
        dangers = (self.danger(opponent, goal) for opponent in self.opponents)
        return max(dangers, key=lambda danger: danger.win, default=None)

    def _danger(self, opponent: str, goal: Goal) -> Danger:
        odds, effort = self._odds(opponent), self._effort
        if goal.territories:
            effort *= min(_SEARCHES_IN_FULL / len(self.goals) / len(self.opponents), 1)
        wins, found = dict[Trades, float](), dict[Trades, Found]()
        least, most = min(odds), max(odds)
        for trades in dict.fromkeys([least, most, *odds]):
            position = after_sets(self.position, opponent, trades.sets)
            search = GoalSearch(position, opponent, goal, position.income(opponent) + trades.armies)
            if trades in (least, most):
                best = search.best(effort)
            else:
                best = search.best(effort * _BORROWING, [one.sketch for one in found.values()])
            # With no proof that it cannot be done, it is never put at 0.
            is_proven = search.obstacle and not search.unlisted
            wins[trades] = best.win if best else 0.0 if is_proven else BARELY
            if best:
                found[trades] = best
            # No set need be played beyond those that must be, and keeping one may pay after a kill.
            if wins[least] > wins[trades]:
                wins[trades] = wins[least]
                found |= {trades: found[least]} if least in found else {}
        return Danger(opponent, goal, odds, wins, found)

    def _odds(self, opponent: str) -> dict[Trades, float]:
        hand, game = self.position.cards(opponent), self.position.game
        least = sure_trades(hand, game, sets_owed(hand, game))
        odds = trade_odds(hand, game)
        return {least: 0.0} | {trades: float(chance) for trades, chance in odds.items()}
