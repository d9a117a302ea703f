"""A rough and quick guess at how exposed a player is, for choosing between turns.

It is never shown. What an answer says about a threat comes from a search.
"""

from collections.abc import Sequence

import numpy as np

from .._dice.roll import Floats
from .boards import Boards, MapArrays
from .features import features_of
from .measures import Measures

_HARM_OF_A_LOST_CAPITAL, _HARM_OF_ALL_BONUSES_LOST = 0.7, 0.5
"""Against 1 for losing the game."""
_LEAST_HOLD = 0.4
_FURTHER_CONQUESTS = 4
"""The estimate follows a stack for only three conquests, but a march through ones goes further."""


def danger_to(groups: Sequence[Sequence[int]], map_arrays: MapArrays, boards: Boards) -> Floats:
    """Return, by group and board, about the chance that someone takes a territory of the group.

    A group is some territories that matter together, such as a continent to be kept. The figure is
    the rough chance of the one likeliest conquest in it, so that no search is needed.
    """
    by_territory = Measures(map_arrays, boards).can_take.max(axis=1)
    dangers = [by_territory[list(group)].max(axis=0) for group in groups]
    return np.array(dangers, float).reshape(len(groups), boards.size)


def safety_of(seat: int, map_arrays: MapArrays, start: Boards, boards: Boards) -> Floats:
    """Return, from 0 to 1 for each board, how safe the seat's life, capitals and bonuses look.

    It helps to choose between candidates that are in a near tie.
    """
    features = features_of(map_arrays, boards)
    is_killed = features.named("risk_of_being_killed")[:, seat]
    another_wins = np.delete(features.named("win_in_reach"), seat, axis=1).max(axis=1, initial=0)
    of_life = (1 - is_killed) * (1 - another_wins)
    safety: Floats = of_life * safety_of_home(seat, map_arrays, start, boards)
    return safety


def safety_of_home(seat: int, map_arrays: MapArrays, start: Boards, boards: Boards) -> Floats:
    """Return, from 0 to 1 for each board, how safe the seat's capitals and bonuses look.

    Only those that it holds on the first board of `start` count, so gaining one costs nothing.
    """
    safety = np.ones(boards.size)
    capitals = [[capital] for capital in map_arrays.capitals if start.owners[capital, 0] == seat]
    continents = _bonuses_held(seat, map_arrays, start)
    if capitals or continents:
        dangers = danger_to([*capitals, *map(list, continents)], map_arrays, boards)
        if capitals:
            safety *= 1 - _HARM_OF_A_LOST_CAPITAL * dangers[: len(capitals)].mean(axis=0)
        if continents:
            lost = np.average(dangers[len(capitals) :], axis=0, weights=list(continents.values()))
            safety *= 1 - _HARM_OF_ALL_BONUSES_LOST * lost
    return safety


def openness_of_bonuses(seat: int, map_arrays: MapArrays, boards: Boards) -> Floats:
    """Return, from 0 to 1 for each board, how cheaply the opponents could break the seat's bonuses.

    A stack of 20 breaks a door of 10 almost as surely as a door of 1, but must pay for it. So this
    tells doors apart where their chances of falling cannot. It is the mean over all who are left.
    """
    continents = _bonuses_held(seat, map_arrays, boards)
    if not continents:
        return np.zeros(boards.size)
    measures = Measures(map_arrays, boards)
    reach = np.maximum(measures.reach_after(_FURTHER_CONQUESTS), 0)
    share_left = reach / (reach + measures.costs[:, None])
    by_continent = [share_left[list(members)].max(axis=0).sum(axis=0) for members in continents]
    total = np.average(by_continent, axis=0, weights=list(continents.values()))
    openness: Floats = total / np.maximum(measures.players - 1, 1)
    return openness


def hold_on_a_new_bonus(seat: int, map_arrays: MapArrays, start: Boards, board: Boards) -> float:
    """Return, from 0 to 1, how well the seat holds a continent gained since the `start`.

    It is 0 if none was gained. A bonus that is easy to break still counts for a little, since
    someone must spend armies on breaking it.
    """
    held_before = _bonuses_held(seat, map_arrays, start)
    gained = [land for land in _bonuses_held(seat, map_arrays, board) if land not in held_before]
    if not gained:
        return 0.0
    return max(float(1 - danger_to(gained, map_arrays, board).min()), _LEAST_HOLD)


def _bonuses_held(seat: int, map_arrays: MapArrays, boards: Boards) -> dict[tuple[int, ...], float]:
    """Return the territories and the bonus of each continent that pays the seat, on board 0."""
    is_own = boards.owners[:, 0] == seat
    all_members = (np.flatnonzero(row).tolist() for row in map_arrays.members)
    return {
        tuple(members): bonus
        for members, bonus in zip(all_members, map_arrays.bonuses, strict=True)
        if bonus > 0 and is_own[members].all()
    }
