"""What each opponent can do to a player next turn. It is the search for a goal, made for them.

An opponent's cards are usually unknown, so each threat is searched once for each trade that they
might make. With three cards, red breaks a bonus 1% of the time with no set and 38% with one. A set
is 42% likely, so the threat is 17%.

A threat is the same whichever others are asked for, so a guard's figure is that of the threats.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..._board.cards import Trades, sets_owed, sure_trades, trade_odds
from ..._board.goals import Goal, winning_goals
from ..._board.position import Position
from ..._board.territories import continents_of, income_of, opponents_of
from ..._board.transitions import after_sets
from ..._board.winning import way_to_win
from ..._core.chances import BARELY, settle
from ..._search.attack_lists import AttackList
from ..._search.goal_judge import PlanWithChance
from ..._search.goal_search import GoalSearch
from ..openings import checked_new_armies

_SEARCHES_IN_FULL = 45
"""With more threats than this over all opponents, those to single territories share the work."""
_EFFORT_FOR_A_MIDDLING_TRADE = 0.15
"""It can start from the attacks that were found for the least trade and for the greatest."""


class Danger(NamedTuple):
    """One opponent's chance of one goal. Each mapping goes by the trade that they make first.

    `trade_chances` say how likely their hand is to allow each trade. The first is the least that
    they may make, even if they are sure to have more. `attacks` are the best found, if any was.
    """

    opponent: str
    goal: Goal
    trade_chances: Mapping[Trades, float]
    wins: Mapping[Trades, float]
    attacks: Mapping[Trades, PlanWithChance]
    is_to_a_capital: bool

    @property
    def win(self) -> float:
        return mean_over_trades(self.trade_chances, self.wins)


def mean_over_trades(trade_chances: Mapping[Trades, float], wins: Mapping[Trades, float]) -> float:
    """Return a threat's chance, averaged over the trades that the opponent's hand may allow.

    Their cards are usually unknown, so `wins` has the chance after each trade, and `trade_chances`
    say how likely each is. Rounding never makes the mean look impossible or certain.
    """
    possible_wins = {wins[trades] for trades, chance in trade_chances.items() if chance}
    if len(possible_wins) == 1:
        return possible_wins.pop()
    total = sum(chance * wins[trades] for trades, chance in trade_chances.items())
    return settle(total / sum(trade_chances.values()), possible=True, certain=False)


class ThreatSearch:
    """Finds the dangers to `player` as they are asked for.

    `goals` are all that could be tried, the gravest first. In a game for capitals or for a share of
    the map, the first is `to_win`, which stands for whatever each opponent must do to win.
    """

    def __init__(
        self,
        position: Position,
        player: str,
        effort: float,
        *,
        is_brief: bool = False,
        earlier: Sequence[Danger] = (),
    ) -> None:
        """List all that an opponent could try against `player`, to be searched when asked for.

        That is to win, to kill them, to break each of their continents, and to take each territory.
        A search that `is_brief` does not polish its attacks, and starts from any `earlier` dangers
        that were found on a board much like this one.
        Raises `RiskError` at once if an opponent's turn would be past the limits of a search.
        """
        self.position = position
        self.player = player
        self._effort = effort
        self._is_brief = is_brief
        self._earlier = earlier
        self.opponents = opponents_of(position, player)
        way = way_to_win(position)
        can_be_won = bool(way.counted) and way.is_known_in(position) and not way.winner(position)
        self.to_win = Goal(wins_by=way.name) if can_be_won else None
        self.goals = [
            *([self.to_win] if self.to_win else []),
            Goal(victims=(player,)),
            *(Goal(broken=name) for name in continents_of(position, player)),
            *(Goal(territories=(name,)) for name in position.territories(player)),
        ]
        setup = position.setup
        self._to_capitals = [Goal(territories=(setup.names[land],)) for land in setup.capitals]
        self._dangers: dict[tuple[str, Goal], Danger] = {}
        for opponent in self.opponents:
            self._refuse_if_past_the_limits(opponent)

    @property
    def grave_goals(self) -> list[Goal]:
        """The goals against the game, the player's life, a capital or a bonus, in that order."""
        grave = [goal for goal in self.goals if not goal.territories or goal in self._to_capitals]
        return sorted(grave, key=lambda goal: goal.broken is not None)

    def danger(self, opponent: str, goal: Goal) -> Danger:
        """Return the opponent's chance of the goal next turn. It is searched for only once.

        The list of threats, a guard and the reasons for a turn are all made from these. The goal
        `to_win` stands for whatever this opponent must do to win the game.
        """
        if goal == self.to_win:
            goal = winning_goals(self.position, opponent)[0]
        if (opponent, goal) not in self._dangers:
            self._dangers[opponent, goal] = self._searched(opponent, goal)
        return self._dangers[opponent, goal]

    def worst(self, goal: Goal) -> Danger | None:
        """Return the danger from the opponent who is likeliest to meet the goal, if any."""
        dangers = (self.danger(opponent, goal) for opponent in self.opponents)
        return max(dangers, key=lambda danger: danger.win, default=None)

    def worst_chance(self, goal: Goal) -> float:
        worst = self.worst(goal)
        return worst.win if worst else 0.0

    def _searched(self, opponent: str, goal: Goal) -> Danger:
        """Return the danger, after a search for each trade that the opponent might make.

        Their cards are usually unknown, so the threat is the mean over what the hand may hold.
        """
        trade_chances = self._trade_chances(opponent)
        least, most = min(trade_chances), max(trade_chances)
        effort = self._effort_for(goal)
        wins: dict[Trades, float] = {}
        attacks: dict[Trades, PlanWithChance] = {}
        for trades in dict.fromkeys([least, most, *trade_chances]):
            search = self._goal_search(opponent, goal, trades)
            seeds = [known.attack_list for known in attacks.values()]
            if self._is_brief:
                seeds += self._earlier_attacks(opponent, goal)
                attack = search.first_found(effort, seeds=seeds)
            elif trades in (least, most):
                attack = search.best(effort)
            else:
                attack = search.best(effort * _EFFORT_FOR_A_MIDDLING_TRADE, seeds=seeds)
            wins[trades] = attack.win if attack else _chance_with_no_attack_found(search)
            # No set need be played beyond those that must be, and keeping one may pay after a kill.
            if wins[least] > wins[trades]:
                wins[trades] = wins[least]
                attack = attacks.get(least, attack)
            if attack:
                attacks[trades] = attack
        return Danger(opponent, goal, trade_chances, wins, attacks, goal in self._to_capitals)

    def _earlier_attacks(self, opponent: str, goal: Goal) -> list[AttackList]:
        return [
            attack.attack_list
            for danger in self._earlier
            if (danger.opponent, danger.goal) == (opponent, goal)
            for attack in danger.attacks.values()
        ]

    def _effort_for(self, goal: Goal) -> float:
        """Return how much work to spend on searching for one threat.

        A win, a kill or a break gets the full effort. Threats to single territories are many and
        matter less, so they share it, which keeps the whole list quick.
        """
        if goal.kind != "take":
            return self._effort
        return self._effort * min(_SEARCHES_IN_FULL / len(self.goals) / len(self.opponents), 1)

    def _goal_search(self, opponent: str, goal: Goal, trades: Trades) -> GoalSearch:
        position = after_sets(self.position, opponent, trades.sets)
        return GoalSearch(position, opponent, goal, income_of(position, opponent) + trades.armies)

    def _trade_chances(self, opponent: str) -> dict[Trades, float]:
        """Return the chance of each trade that the opponent's hand may allow next turn.

        A threat is searched once for each, and averaged by these chances. The least that they must
        trade comes first, even if its chance is 0, since they may choose to keep a set.
        """
        hand, game = self.position.cards(opponent), self.position.game
        least = sure_trades(hand, game, sets_owed(hand, game))
        chances = trade_odds(hand, game)
        return {least: 0.0} | {trades: float(chance) for trades, chance in chances.items()}

    def _refuse_if_past_the_limits(self, opponent: str) -> None:
        """Raise `RiskError` if this opponent's turn could be too large to search.

        The user then hears at once, and not after long work. Setting up a search is the check, so
        it sets up the widest one, with the most new armies that the opponent could have.
        """
        most = income_of(self.position, opponent) + max(self._trade_chances(opponent)).armies
        any_of_our_land = Goal(victims=(self.player,), card=True)
        GoalSearch(self.position, opponent, any_of_our_land, checked_new_armies(most))


def _chance_with_no_attack_found(search: GoalSearch) -> float:
    """Return 0 only if the goal is proven to be out of reach."""
    is_proven = search.obstacle is not None and not search.unlisted
    return 0.0 if is_proven else BARELY
