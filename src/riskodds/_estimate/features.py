"""What the estimate sees of each player: named figures that mean the same on any map.

Each is a share or a ratio. A player with 30 armies, where the mean is 20, has an `armies` of about
log(1.5). To add a feature, add one named line to a group below, and train the weights again. The
weights store the names that they were trained on, and refuse any others.
"""

from typing import NamedTuple

import numpy as np

from .._board.cards import SET_SIZE
from .._dice.roll import Ints
from .boards import Boards, MapArrays, Singles
from .measures import (
    COST_OF_MOVING_IN,
    TINY,
    Measures,
    fourth_power,
    fourth_root,
    rough_chance,
    weighted_sum,
)

Named = dict[str, Singles]
"""Features by name. Each is by seat and board, or only by board if it is the same for all."""

_TURNS_AHEAD, _TURNS_FAR_AHEAD = 2, 4
"""A player's strength counts so many turns of income, and their promise so many."""
_MOST_BONUS_WORTH = 3
_LEAST_RATIO = 0.03
"""It keeps the log of a ratio finite for a player who has nothing."""
_KILL_CHANCE_OUT_OF_REACH = 0.3
"""The part of a kill's chance that is left even if the victim's land is far from the stacks."""
_KILL_COST_FROM_AFAR = 1.5
_LARGE_ARMY, _DEEP_GARRISON = 40, 3


class Kills(NamedTuple):
    """`chances[killer, victim, board]` guess at each kill. `prizes[victim, board]` are its pay."""

    chances: Singles
    prizes: Singles


class Features(NamedTuple):
    """`figures[board, seat, feature]` go with the `names`. `alive[board, seat]` is 1 or 0."""

    names: tuple[str, ...]
    figures: Singles
    alive: Singles
    kills: Kills

    def named(self, name: str) -> Singles:
        """Return one feature, by board and seat."""
        return self.figures[:, :, self.names.index(name)]


def features_of(map_arrays: MapArrays, boards: Boards) -> Features:
    """Return the features of every player on these boards, as input for the estimate's network.

    These are the ones that hold in any order of play. `with_orders_of_play` adds the rest.
    """
    measures = Measures(map_arrays, boards)
    kills, kill_features = _kills(measures)
    named = dict(  # Unlike braces, this refuses a name that two groups both use.
        **_wealth_features(measures),
        **_continent_features(measures),
        **_shape_features(measures),
        **kill_features,
        **_game_features(measures),
        **_way_to_win_features(measures),
    )
    figures = np.empty((len(named), *measures.land.shape), np.float32)
    for row, feature in zip(figures, named.values(), strict=True):
        row[...] = feature
    return Features(tuple(named), figures.T, measures.alive.T, kills)


def with_orders_of_play(features: Features, places: Ints) -> Features:
    """Return the features, with those added that depend on who moves before whom.

    A kill or a win in reach counts for more if its player moves first. The boards are repeated for
    each order of play in turn. `places[order_of_play, seat]` is 0 for the player who moves next, 1
    for the one after, and so on.
    """
    alive, (chances, prizes) = features.alive.T, features.kills
    moves_before = (places[:, :, None] < places[:, None]).astype(np.float32)
    turns_to_wait = moves_before.transpose(0, 2, 1) @ alive
    is_next = turns_to_wait == 0
    first_strikes = chances * moves_before[..., None]
    can_win = features.named("win_in_reach").T
    named = {
        "wait": turns_to_wait / np.maximum(alive.sum(axis=0) - 1, 1),
        "is_next": is_next,
        "best_kill_if_next": is_next * (chances * (1 + prizes)).max(axis=1),
        "risk_of_a_first_strike": first_strikes.max(axis=1),
        "best_first_strike": (first_strikes * prizes).max(axis=2),
        "win_if_next": is_next * can_win,
        "risk_of_an_earlier_win": (can_win[:, None] * moves_before[..., None]).max(axis=1),
    }
    orders, (boards, seats, width) = len(places), features.figures.shape
    figures = np.empty((orders, boards, seats, width + len(named)), np.float32)
    figures[..., :width] = np.ascontiguousarray(features.figures)
    figures[..., width:] = np.array(list(named.values()), np.float32).transpose(1, 3, 2, 0)
    return Features(
        names=(*features.names, *named),
        figures=figures.reshape(orders * boards, seats, -1),
        alive=np.tile(features.alive, (orders, 1)),
        kills=features.kills,
    )


def _wealth_features(measures: Measures) -> Named:
    """Return the features for each player's armies, land, income and cards.

    The estimate's network reads these to judge who is winning. Most are measured against what the
    others have, so that they mean the same on any map.
    """
    armies, income, usual_armies = measures.armies, measures.income, measures.usual_armies
    cards_now = measures.cards * measures.set_value / SET_SIZE
    cards_later = measures.cards * measures.later_set_value / SET_SIZE
    strength = armies + cards_now + _TURNS_AHEAD * income
    promise = armies + cards_later + _TURNS_FAR_AHEAD * income

    def against_the_mean(figures: Singles) -> Singles:
        ratio: Singles = np.log(figures / measures.mean_over_players(figures) + _LEAST_RATIO)
        return ratio

    return {
        "strength": against_the_mean(strength),
        "promise": against_the_mean(promise),
        "cards_worth_later": _share(cards_later, usual_armies),
        "armies": against_the_mean(armies),
        "land": against_the_mean(measures.land),
        "income": against_the_mean(income),
        "strength_to_the_leaders": strength / (strength.max(axis=0) + TINY),
        "income_to_armies": _share(income, usual_armies),
        "cards_worth_now": _share(cards_now, usual_armies),
        "new_armies": _share(measures.new_armies, usual_armies),
        "cards": np.minimum(measures.cards / 4, 2),
        "sets": measures.sets,
    }


def _continent_features(measures: Measures) -> Named:
    """Return the features for the bonuses that each player holds, could take, lose or break.

    The estimate's network reads these to judge who is winning. Most weigh every continent's bonus
    by a figure from 0 to 1, such as the chance of taking it, and give the sum in turns of a usual
    player's income.
    """
    members, bonuses = measures.map_arrays.members, measures.map_arrays.bonuses
    holds, part_held = measures.holds_continent, measures.part_held
    usual_income = np.maximum(measures.mean_over_players(measures.income), 1)

    def bonus_worth(weights: Singles) -> Singles:
        return np.minimum(weighted_sum(bonuses, weights) / usual_income, _MOST_BONUS_WORTH)

    can_break = np.minimum(measures.about_greatest_by_continent(measures.can_take), 1)
    spare_enemies = np.maximum(measures.enemy_beside - 1, 0)
    pressure = members @ rough_chance(spare_enemies, measures.costs)
    armies_inside = measures.sum_by_continent(measures.stacks)
    presence = armies_inside / ((members @ measures.standing)[:, None] + TINY)
    can_take = _chances_of_taking_continents(measures, armies_inside)
    pays = (bonuses > 0)[:, None, None]
    return {
        "bonus_held": bonus_worth(holds),
        "bonus_out_of_reach": bonus_worth(holds * (1 - can_break.max(axis=1, keepdims=True))),
        "bonus_under_no_pressure": bonus_worth(holds * np.exp(-pressure)[:, None]),
        "bonus_to_take": bonus_worth(can_take),
        "bonus_to_finish": bonus_worth(can_take * part_held),
        "bonus_nearly_held": bonus_worth(fourth_power(part_held)),
        "bonus_dominated": bonus_worth(np.square(presence)),
        "best_home": (np.square(presence) * part_held * pays).max(axis=0, initial=0),
        "bonus_to_break": bonus_worth(can_break * holds.sum(axis=1, keepdims=True)),
    }


def _chances_of_taking_continents(measures: Measures, armies_inside: Singles) -> Singles:
    """Return about each player's chance to finish each continent, from inside it or outside.

    The estimate's features for bonuses in reach are made from it. It goes by continent, seat and
    board. The cost of all that the player lacks there is set against their spare armies inside it,
    or the most that they could bring to it, whichever is more.
    """
    cost = measures.sum_by_continent((1 - measures.own) * measures.costs[:, None])
    spare_inside = armies_inside - measures.sum_by_continent(measures.own)
    from_inside = (spare_inside + measures.new_armies) * np.sign(armies_inside)
    from_outside = measures.about_greatest_by_continent(measures.reach)
    chances = rough_chance(np.maximum(from_inside, from_outside), cost + COST_OF_MOVING_IN)
    not_yet_held: Singles = chances * (1 - measures.holds_continent)
    return not_yet_held


def _shape_features(measures: Measures) -> Named:
    """Return the features for how each player's armies lie: on borders or inland, safe or exposed.

    The estimate's network needs these, because two players with as many armies are not equal if
    one's are shut in, or are spread thin.
    """
    standing, enemy_beside = measures.standing, measures.enemy_beside
    is_border, spare = np.sign(enemy_beside), np.maximum(standing - 1, 0)
    danger = measures.can_take.max(axis=1)
    outgunned = rough_chance(enemy_beside, measures.costs)
    of_land = {"borders": is_border, "land_in_danger": danger, "land_outgunned": outgunned}
    of_armies = {
        "armies_on_borders": spare * is_border,
        "armies_inland": spare * (1 - is_border),
        "armies_in_danger": standing * danger,
        "armies_outgunned": standing * outgunned,
        "armies_tied_down": np.minimum(standing, enemy_beside),
    }
    land, armies = measures.land + TINY, measures.armies + TINY
    sums = measures.sum_over_own(*of_land.values(), *of_armies.values())
    shares = [*(sums[: len(of_land)] / land), *(sums[len(of_land) :] / armies)]
    usual_land = measures.mean_over_players(measures.land)
    easy_to_take = rough_chance(measures.stack_beside, measures.costs[:, None] + 1)
    return {
        **dict(zip([*of_land, *of_armies], shares, strict=True)),
        "largest_stack": measures.stacks.max(axis=0) / armies,
        "concentration": np.sqrt(np.square(measures.stacks).sum(axis=0)) / armies,
        "largest_free_stack": _share(measures.stack_beside.max(axis=0), measures.usual_armies),
        "chance_of_a_card": measures.can_take.max(axis=0),
        "land_in_reach": _share(measures.can_take.sum(axis=0), usual_land),
        "easy_land_beside": _share(easy_to_take.sum(axis=0), usual_land),
        "nearly_out": 1 / np.maximum(measures.land, 1),
    }


def _kills(measures: Measures) -> tuple[Kills, Named]:
    """Return who could kill whom and for what prize, and the features that follow from that.

    A kill hands over cards and can decide a game, so the estimate's network must see one coming. A
    victim's prize is what their cards are worth, against what killing them costs. A kill is likely
    if the killer has enough armies (`by_force`), and they are near the victim's land (`by_place`).
    """
    (cost_to_kill,) = measures.sum_over_own(measures.costs)
    spare = (measures.armies - measures.land + measures.new_armies)[:, None]
    # These go by killer, victim and board.
    nearest_force = fourth_root(_over_victims_land(fourth_power(measures.reach), measures))
    part_in_reach = _over_victims_land(measures.can_take, measures) / (measures.land + TINY)
    by_force = rough_chance(np.minimum(nearest_force, spare), cost_to_kill + COST_OF_MOVING_IN)
    by_place = _KILL_CHANCE_OUT_OF_REACH + (1 - _KILL_CHANCE_OUT_OF_REACH) * np.square(
        part_in_reach
    )
    chances = by_force * by_place
    is_opponent = (1 - np.eye(len(cost_to_kill), dtype=np.float32))[..., None] * measures.alive
    cost_from_afar = _KILL_COST_FROM_AFAR * cost_to_kill + COST_OF_MOVING_IN
    by_numbers = rough_chance(spare, cost_from_afar) * is_opponent
    cards_worth = measures.cards * measures.set_value / SET_SIZE
    prizes = 2 * _share(cards_worth, cost_to_kill + COST_OF_MOVING_IN)
    return Kills(chances, prizes), {
        "risk_of_being_killed": chances.max(axis=0),
        "likeliest_kill": chances.max(axis=1),
        "best_paying_kill": (chances * prizes).max(axis=1),
        "outnumbered_to_death": by_numbers.max(axis=0),
        "outnumbers_to_death": by_numbers.max(axis=1),
        "prizes_outnumbered": (by_numbers * prizes).sum(axis=1),
        "own_prize": prizes,
    }


def _over_victims_land(figures: Singles, measures: Measures) -> Singles:
    """Return each killer's figures, added up over the territories of each victim."""
    sums: Singles = np.einsum("tkb,tvb->kvb", figures, measures.own)
    return sums


def _game_features(measures: Measures) -> Named:
    """Return the features for what kind of game it is, and how far it has got.

    They are the same for every player. They let one network serve duels and full tables, early and
    late, and with any values of sets.
    """
    usual_armies = measures.usual_armies
    usual_land = measures.mean_over_players(measures.land)
    return {
        "few_players": 2 / measures.players,
        "is_duel": (measures.players == 2).astype(np.float32),
        "set_value": _share(measures.set_value, usual_armies),
        "set_growth": _share(4 * measures.set_growth, usual_armies),
        "later_set_value": _share(measures.later_set_value, usual_armies),
        "size_of_armies": _share(usual_armies, _LARGE_ARMY),
        "depth_of_garrisons": _share(usual_armies, _DEEP_GARRISON * usual_land),
        "neutral_land": 1 - measures.land.sum(axis=0) / measures.map_arrays.open_territories,
    }


def _way_to_win_features(measures: Measures) -> Named:
    """Return the features for how near each player is to a win by capitals or by a share.

    Without them, the estimate's network would judge every game as one for the world. They are made
    from the territories that count towards the win, so they serve any such way to win. In a game
    for the world they are all 0.
    """
    way = measures.map_arrays.way_to_win
    counted = list(way.counted)
    own, standing = measures.own[counted], measures.standing[counted, None]
    held = own.sum(axis=0)
    needed = max(way.needed, 1)
    in_danger = own * measures.can_take[counted].max(axis=1, keepdims=True)
    needs_all = bool(counted) and way.needed == len(counted)
    return {
        "needs_all_that_count": np.full(measures.players.shape, needs_all, np.float32),
        "part_that_counts": np.full(
            measures.players.shape, len(counted) / len(measures.own), np.float32
        ),
        "progress_to_win": held / needed,
        "nearness_to_win": fourth_power(held / needed),
        "win_in_reach": _chance_of_winning_now(measures, counted, needed - held),
        "counted_land_in_danger": in_danger.sum(axis=0) / np.maximum(held, 1),
        "counted_land_in_reach": np.minimum(measures.can_take[counted].sum(axis=0) / needed, 1),
        "armies_on_counted_land": _share((own * standing).sum(axis=0), measures.usual_armies),
        "safest_counted_land": (own - in_danger).max(axis=0, initial=0),
    }


def _chance_of_winning_now(measures: Measures, counted: list[int], lacking: Singles) -> Singles:
    """Return about each player's chance of winning on their next turn, by seat and board.

    It is the feature by which the estimate sees a win coming. The `counted` territories are those
    that the way to win counts, such as the capitals, and each player is `lacking` so many. A win
    needs enough of them in reach, and spare armies for them all.
    """
    if not counted:
        return np.zeros_like(lacking)
    lacking = np.maximum(lacking, 1)
    can_take = measures.can_take[counted]
    in_reach = can_take.sum(axis=0) + TINY
    usual_cost = (can_take * measures.costs[counted, None]).sum(axis=0) / in_reach
    spare = measures.armies - measures.land + measures.new_armies
    can_pay = rough_chance(spare, lacking * usual_cost + COST_OF_MOVING_IN)
    chance: Singles = can_pay * fourth_power(np.minimum(in_reach / lacking, 1))
    return chance


def _share(part: Singles, rest: Singles | float) -> Singles:
    """Return `part` as a share of both together, which is from 0 to 1 however large it is."""
    share: Singles = part / (part + rest)
    return share
