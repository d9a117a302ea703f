"""What each player has on many boards, and how far their stacks reach. Features are made of these.

The axes of an array are the territory or continent, the seat and the board, in that order, leaving
out any that do not apply. So `own[territory, seat, board]` is 1 or 0, and `land[seat, board]` is
its sum over the territories.
"""

import numpy as np

from .._board.territories import TERRITORIES_PER_ARMY
from .boards import Boards, MapArrays, Singles

TINY = 1e-6
"""It is added to what is divided by, which is 0 for a player who is out."""
COST_OF_A_DEFENDER, COST_OF_MOVING_IN = 0.86, 0.7
"""About how many armies a conquest uses up, for each defender and once."""

_SETS_IN_A_HAND = np.array([0, 0, 0, 0.42, 0.82, 1, 1.2, 1.7, 2], np.float32)
"""About how many sets a hand of each size holds."""
_STEPS_FOLLOWED = 3
"""How many conquests deep a stack is followed."""


class Measures:
    """The measures of some boards on one map."""

    def __init__(self, map_arrays: MapArrays, boards: Boards) -> None:
        """Work out the raw quantities on these boards, from which the features are made."""
        self.map_arrays = map_arrays
        self._count_land_and_armies(boards)
        self._count_income()
        self._count_cards(boards)
        self._follow_stacks()

    def mean_over_players(self, figures: Singles) -> Singles:
        """Return the mean over the players who are left."""
        mean: Singles = figures.sum(axis=0) / self.players + TINY
        return mean

    def sum_over_own(self, *figures: Singles) -> Singles:
        """Return each figure of a territory, added up over the territories of each player."""
        sums: Singles = np.einsum("ftb,tsb->fsb", np.array(figures), self.own)
        return sums

    def sum_by_continent(self, figures: Singles) -> Singles:
        return weighted_sum(self.map_arrays.members, figures)

    def about_greatest_by_continent(self, figures: Singles) -> Singles:
        """Return about each continent's greatest figure. A sum of fourth powers is far quicker."""
        return fourth_root(self.sum_by_continent(fourth_power(figures)))

    def reach_after(self, more_conquests: int) -> Singles:
        """Return what `reach` would be if each stack were followed for so many more conquests."""
        reach: Singles = self.reach.copy()
        is_foreign = 1 - self.own
        for _ in range(more_conquests):
            further = self.map_arrays.greatest_beside(reach - self.costs[:, None]) * is_foreign
            np.maximum(reach, further, out=reach)
        return reach

    def _count_land_and_armies(self, boards: Boards) -> None:
        """Work out who holds what, each player's totals, and who is still in the game.

        Most of the estimate's features are made from these. `own` is 1 or 0 by territory, seat and
        board, and the totals go by seat and board.
        """
        seats = np.arange(len(boards.cards))[:, None]
        self.own = (boards.owners[:, None] == seats).astype(np.float32)
        self.standing = boards.armies.astype(np.float32)
        """The armies on each territory, whoever holds it."""
        self.stacks = self.own * self.standing[:, None]
        self.land = self.own.sum(axis=0)
        self.armies = self.stacks.sum(axis=0)
        self.alive = np.sign(self.land)
        self.players = self.alive.sum(axis=0)
        self.usual_armies = self.mean_over_players(self.armies)

    def _count_income(self) -> None:
        """Work out how much of each continent each player holds, and the income of their land.

        The estimate's features for income and bonuses are made from these. A player who is out gets
        no income.
        """
        continent_sizes = self.map_arrays.members.sum(axis=1)[:, None, None]
        self.part_held = self.sum_by_continent(self.own) / continent_sizes
        self.holds_continent = np.floor(self.part_held)
        bonus = weighted_sum(self.map_arrays.bonuses, self.holds_continent)
        for_land = np.maximum(self.land // TERRITORIES_PER_ARMY, self.map_arrays.least_income)
        if self.map_arrays.capital_income:
            bonus += self.map_arrays.capital_income * self.own[self.map_arrays.capitals].sum(axis=0)
        self.income = np.maximum(for_land + bonus, 0) * self.alive

    def _count_cards(self, boards: Boards) -> None:
        """Work out what each hand is worth, and so about each player's new armies next turn.

        The estimate's features for cards, and for how far a stack could reach, are made from these.
        Only the size of a hand is known, so `sets` is the mean for that size.
        """
        self.set_value = self.map_arrays.set_values.take(boards.sets, mode="clip")
        self.set_growth = np.maximum(self.map_arrays.set_growth.take(boards.sets, mode="clip"), 0)
        # A card is traded later than it is drawn: by then everyone may have traded once more.
        sets_by_then = boards.sets + self.players.astype(int)
        self.later_set_value = self.map_arrays.set_values.take(sets_by_then, mode="clip")
        useful_cards = np.where(self.set_value > 0, boards.cards, 0)
        self.cards = useful_cards.astype(np.float32)
        self.sets = _SETS_IN_A_HAND.take(useful_cards, mode="clip")
        self.new_armies = self.income + self.sets * self.set_value

    def _follow_stacks(self) -> None:
        """Work out what each player could bring against each territory that is not theirs.

        It follows each stack for a few conquests, paying the expected cost of each. `can_take` is
        then the rough chance of each conquest, from which the features for threats and kills are
        made.
        """
        greatest_beside = self.map_arrays.greatest_beside
        defence: Singles = self.standing * self.map_arrays.toughness[:, None]
        self.costs = COST_OF_A_DEFENDER * defence + COST_OF_MOVING_IN
        """The expected cost of taking each territory."""
        is_foreign = 1 - self.own
        self.stack_beside = greatest_beside(self.stacks) * is_foreign
        """Each player's largest stack next to each foreign territory."""
        self.enemy_beside = self.stack_beside.max(axis=1)
        self.reach = (self.stack_beside - 1 + self.new_armies) * np.sign(self.stack_beside)
        """The most spare armies that each player could bring there, with their new ones."""
        self.reach = self.reach_after(_STEPS_FOLLOWED - 1)
        self.can_take = rough_chance(self.reach, self.costs[:, None])


def rough_chance(spare_armies: Singles, cost: Singles) -> Singles:
    """Return about the chance that the armies can pay the cost: a half if they just match it.

    The estimate's features use this smooth curve in place of exact battle odds, which would be far
    too slow for thousands of boards.
    """
    odds = fourth_power(spare_armies / cost)
    chance: Singles = odds / (1 + odds)
    return chance


def weighted_sum(weights: Singles, figures: Singles) -> Singles:
    """Return the sum over the first axis of `figures`, for each row of `weights`.

    The estimate's features use it for totals by continent, with a row for each continent's members,
    and to add up the continents' bonuses. The axes for the seat and the board are kept.
    """
    rows, seats, boards = figures.shape
    flat = weights @ figures.reshape(rows, seats * boards)
    return flat.reshape(*weights.shape[:-1], seats, boards)


def fourth_power(figures: Singles) -> Singles:
    """Return what `** 4` would, several times as fast."""
    return np.square(np.square(figures))


def fourth_root(figures: Singles) -> Singles:
    return np.sqrt(np.sqrt(figures))
