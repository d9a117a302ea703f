"""What the estimate sees of each player. Shipped weights fit only these features, in this order.

Arrays go by territory or continent, then by seat, then by board, leaving out any that do not apply.
Every figure is a share or a ratio, so that it means the same on any map.
"""

from typing import NamedTuple

import numpy as np

from .._dice.roll import Ints
from .boards import Boards, Ground, Singles

_SET_CHANCE = np.array([0, 0, 0, 0.42, 0.82, 1, 1.2, 1.7, 2], np.float32)
"""About how many sets a hand of each size holds."""
_TOLL_PER_DEFENDER, _TOLL = 0.86, 0.7
"""A conquest takes about so many armies, the one left behind included."""
_STEPS = 3
"""How many conquests deep a stack is followed."""
_TURNS_AHEAD, _TURNS_FAR_AHEAD = 2, 4
"""A player's strength counts so many turns of income, and their promise so many."""
_TINY = 1e-6


class Features(NamedTuple):
    """`figures[board, seat]` hold in any order of play. `kills[i, j]` guess at i's killing j."""

    figures: Singles
    alive: Singles
    kills: Singles
    prizes: Singles


class _Sides:
    """What each player has, and how far their stacks reach."""

    def __init__(self, ground: Ground, boards: Boards) -> None:
        seats = np.arange(len(boards.cards))[:, None]
        self.own = own = (boards.owners[:, None] == seats).astype(np.float32)
        self.standing = boards.armies.astype(np.float32)
        self.stacks = own * self.standing[:, None]
        self.land, self.armies = own.sum(axis=0), self.stacks.sum(axis=0)
        self.alive = np.sign(self.land)
        self.players = self.alive.sum(axis=0)
        self.usual = self.mean(self.armies)

        sizes = ground.members.sum(axis=1)[:, None, None]
        self.parts = _by_continent(ground, own) / sizes
        self.holds = np.floor(self.parts)
        self.bonus = _summed(ground.bonuses, self.holds)
        for_land = np.maximum(self.land // 3, ground.least_income)
        self.income = np.maximum(for_land + self.bonus, 0) * self.alive
        self.set_value = ground.set_values.take(boards.sets, mode="clip")
        # A card is traded later than it is drawn: by then everyone may have traded once more.
        later = boards.sets + self.players.astype(int)
        self.later_value = ground.set_values.take(later, mode="clip")
        cards = boards.cards * (self.set_value > 0)
        self.cards, self.sets = cards.astype(np.float32), _SET_CHANCE.take(cards, mode="clip")
        self.new = self.income + self.sets * self.set_value

        defence: Singles = self.standing * ground.toughness[:, None]
        self.tolls = _TOLL_PER_DEFENDER * defence + _TOLL
        foreign = 1 - own
        beside = ground.greatest_beside(self.stacks) * foreign
        self.beside, self.enemy_beside = beside, beside.max(axis=1)
        # The most armies that each player could bring to each territory.
        self.reach = (beside - 1 + self.new) * np.sign(beside)
        for _ in range(_STEPS - 1):
            further = ground.greatest_beside(self.reach - self.tolls[:, None]) * foreign
            np.maximum(self.reach, further, out=self.reach)
        self.can_take = _odds(self.reach, self.tolls[:, None])

    def mean(self, figures: Singles) -> Singles:
        """Over the players who are left."""
        mean: Singles = figures.sum(axis=0) / self.players + _TINY
        return mean

    def sum_own(self, *figures: Singles) -> Singles:
        """Each figure of a territory, added up over those of each player."""
        sums: Singles = np.einsum("ftb,tsb->fsb", np.array(figures), self.own)
        return sums


def features_of(ground: Ground, boards: Boards) -> Features:
    sides = _Sides(ground, boards)
    kills, prizes, of_kills = _kills(sides)
    figures = [
        *_wealth(sides),
        *_continents(ground, sides),
        *_shape(sides),
        *of_kills,
        *(np.broadcast_to(one, sides.land.shape) for one in _game(ground, boards, sides)),
    ]
    return Features(np.array(figures, np.float32).T, sides.alive.T, kills, prizes)


def in_order(features: Features, places: Ints) -> Singles:
    """All the figures, by board and seat: for the first order of play, then the second, and so on.

    `places` are by order and seat.
    """
    alive, kills, prizes = features.alive.T, features.kills, features.prizes
    is_before = (places[:, :, None] < places[:, None]).astype(np.float32)
    waits = is_before.transpose(0, 2, 1) @ alive
    first_strikes = kills * is_before[..., None]
    by_order = [
        waits / np.maximum(alive.sum(axis=0) - 1, 1),
        waits == 0,
        (waits == 0) * (kills * (1 + prizes)).max(axis=1),
        first_strikes.max(axis=1),
        (first_strikes * prizes).max(axis=2),
    ]
    boards, seats, width = features.figures.shape
    figures = np.empty((len(places), boards, seats, width + len(by_order)), np.float32)
    figures[..., :width] = np.ascontiguousarray(features.figures)
    figures[..., width:] = np.array(by_order, np.float32).transpose(1, 3, 2, 0)
    return figures.reshape(len(places) * boards, seats, -1)


def _wealth(s: _Sides) -> list[Singles]:
    in_hand = s.cards * s.set_value / 3
    in_time = s.cards * s.later_value / 3
    strength = s.armies + in_hand + _TURNS_AHEAD * s.income
    promise = s.armies + in_time + _TURNS_FAR_AHEAD * s.income
    return [
        _log_ratio(strength, s.mean(strength)),
        _log_ratio(promise, s.mean(promise)),
        _share(in_time, s.usual),
        _log_ratio(s.armies, s.usual),
        _log_ratio(s.land, s.mean(s.land)),
        _log_ratio(s.income, s.mean(s.income)),
        strength / (strength.max(axis=0) + _TINY),
        _share(s.income, s.usual),
        _share(in_hand, s.usual),
        _share(s.new, s.usual),
        np.minimum(s.cards / 4, 2),
        s.sets,
    ]


def _continents(ground: Ground, s: _Sides) -> list[Singles]:
    usual_income = np.maximum(s.mean(s.income), 1)

    def worth(parts: Singles) -> Singles:
        return np.minimum(_summed(ground.bonuses, parts) / usual_income, 3)

    breaks = np.minimum(_about_the_greatest(ground, s.can_take), 1)
    pressure = ground.members @ _odds(np.maximum(s.enemy_beside - 1, 0), s.tolls)
    inside = _by_continent(ground, s.stacks)
    presence = inside / ((ground.members @ s.standing)[:, None] + _TINY)
    cost = _by_continent(ground, (1 - s.own) * s.tolls[:, None])
    at_home = (inside - _by_continent(ground, s.own) + s.new) * np.sign(inside)
    force = np.maximum(at_home, _about_the_greatest(ground, s.reach))
    takes = _odds(force, cost + _TOLL) * (1 - s.holds)
    return [
        worth(s.holds),
        worth(s.holds * (1 - breaks.max(axis=1, keepdims=True))),
        worth(s.holds * np.exp(-pressure)[:, None]),
        worth(takes),
        worth(takes * s.parts),
        worth(np.square(np.square(s.parts))),
        worth(np.square(presence)),
        (np.square(presence) * s.parts * (ground.bonuses > 0)[:, None, None]).max(
            axis=0, initial=0
        ),
        worth(breaks * s.holds.sum(axis=1, keepdims=True)),
    ]


def _shape(s: _Sides) -> list[Singles]:
    is_border, spare = np.sign(s.enemy_beside), np.maximum(s.standing - 1, 0)
    danger = s.can_take.max(axis=1)
    outgunned = _odds(s.enemy_beside, s.tolls)
    sums = s.sum_own(
        is_border,
        danger,
        outgunned,
        spare * is_border,
        spare * (1 - is_border),
        s.standing * danger,
        s.standing * outgunned,
        np.minimum(s.standing, s.enemy_beside),
    )
    land, armies = s.land + _TINY, s.armies + _TINY
    easy = _odds(s.beside, s.tolls[:, None] + 1)
    return [
        *(sums[:3] / land),
        *(sums[3:] / armies),
        s.stacks.max(axis=0) / armies,
        np.sqrt(np.square(s.stacks).sum(axis=0)) / armies,
        _share(s.beside.max(axis=0), s.usual),
        s.can_take.max(axis=0),
        _share(s.can_take.sum(axis=0), s.mean(s.land)),
        _share(easy.sum(axis=0), s.mean(s.land)),
        1 / np.maximum(s.land, 1),
    ]


def _kills(s: _Sides) -> tuple[Singles, Singles, list[Singles]]:
    """Who could kill whom, what each kill would bring, and the features of those."""
    (cost,) = s.sum_own(s.tolls)
    whole = s.armies - s.land + s.new
    nearest = np.einsum("tib,tjb->ijb", np.square(np.square(s.reach)), s.own)
    force = np.minimum(np.sqrt(np.sqrt(nearest)), whole[:, None])
    covered = np.einsum("tib,tjb->ijb", s.can_take, s.own) / (s.land + _TINY)
    kills = _odds(force, cost + _TOLL) * (0.3 + 0.7 * np.square(covered))
    others = (1 - np.eye(len(cost), dtype=np.float32))[..., None] * s.alive
    by_numbers = _odds(whole[:, None], 1.5 * cost + _TOLL) * others
    prizes = 2 * _share(s.cards * s.set_value / 3, cost + _TOLL)
    figures = [
        *(kills.max(axis=0), kills.max(axis=1), (kills * prizes).max(axis=1)),
        *(by_numbers.max(axis=0), by_numbers.max(axis=1), (by_numbers * prizes).sum(axis=1)),
        prizes,
    ]
    return kills, prizes, figures


def _game(ground: Ground, boards: Boards, s: _Sides) -> list[Singles]:
    growth = np.maximum(ground.set_growth.take(boards.sets, mode="clip"), 0)
    return [
        2 / s.players,
        (s.players == 2).astype(np.float32),
        _share(s.set_value, s.usual),
        _share(4 * growth, s.usual),
        _share(s.later_value, s.usual),
        _share(s.usual, 40),
        _share(s.usual, 3 * s.mean(s.land)),
        1 - s.land.sum(axis=0) / ground.size,
    ]


def _odds(armies: Singles, toll: Singles) -> Singles:
    """Roughly, the chance that so many armies to spare can pay the toll."""
    power = np.square(np.square(armies / toll))
    odds: Singles = power / (1 + power)
    return odds


def _share(part: Singles, rest: Singles | float) -> Singles:
    share: Singles = part / (part + rest)
    return share


def _log_ratio(figures: Singles, mean: Singles) -> Singles:
    ratio: Singles = np.log(figures / mean + 0.03)
    return ratio


def _by_continent(ground: Ground, figures: Singles) -> Singles:
    return _summed(ground.members, figures)


def _summed(weights: Singles, figures: Singles) -> Singles:
    """Over the first axis of `figures`."""
    flat = weights @ figures.reshape(len(figures), figures.shape[1] * figures.shape[2])
    return flat.reshape(*weights.shape[:-1], *figures.shape[1:])


def _about_the_greatest(ground: Ground, figures: Singles) -> Singles:
    """In each continent. A sum of fourth powers is far quicker than the greatest itself."""
    return np.sqrt(np.sqrt(_by_continent(ground, np.square(np.square(figures)))))
