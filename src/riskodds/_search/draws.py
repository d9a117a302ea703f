"""Trying many plays on many draws of the dice, all in one batch.

Plays that meet the same luck differ only by their merits, so a few dozen draws can rank them.
"""

from collections.abc import Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from .._board.cards import most_armies
from .._board.position import held_by
from .._combat.quick import LEVELS, QuickBattles
from .._dice.roll import Ints
from .field import Field, dice_for
from .plays import ALL_PARTS, SOFTEN, WARY, Manner, Play

FEWEST, FEWER, FEW, SOME, MANY, MOST = 7, 13, 23, 61, 509, 2039
_STRIDES = {1: 1, FEWEST: 3, FEWER: 7, FEW: 10, SOME: 17, MANY: 63, MOST: 653}
"""Korobov lattices, which spread luck more evenly than chance would."""

_SMALL = np.int32
"""Most of the time goes in moving these numbers through memory, so they are kept short."""
_TIMES = 3
"""So many attacks on one target each have luck of their own."""
_PLACE = len(Manner)
"""The manner of a step that places a trade."""


class Ends(NamedTuple):
    """`states[play, i, draw]` is how `territories[i]` ends. No play touches any other."""

    territories: Ints
    states: Ints


class Draws:
    """Tries plays on one field, whose enemies may be given up to `garrison` armies."""

    def __init__(self, field: Field, garrison: int = 0) -> None:
        position = field.position
        traded = most_armies(position.hands, position.game) if field.lands else 0
        stack = max(field.stacks.values(), default=0) + field.new + traded
        garrison = max([garrison, *field.enemies.values()])
        self._start = -np.array(position.armies_at, _SMALL)
        self._start[held_by(position, field.front.player)] *= -1
        kinds = list(dict.fromkeys(field.rules.values()))
        manners = (*field.manners, SOFTEN, *[WARY] * field.breaks_off)
        dice = [dice_for(rules, manner) for rules in kinds for manner in manners]
        self._battles = QuickBattles(dice, stack, garrison)
        # By target and manner: which of those dice it is fought with. A placing has none.
        self._dice_of = np.full((len(self._start), _PLACE + 1), len(dice), _SMALL)
        self._most_dice = np.ones(len(self._start), _SMALL)
        enemies = np.array(list(field.rules), int)
        firsts = len(manners) * np.array([kinds.index(one) for one in field.rules.values()], int)
        self._dice_of[np.ix_(enemies, np.array(manners))] = firsts[:, None] + np.arange(
            len(manners)
        )
        self._most_dice[enemies] = list(field.dice.values())

    def ends(
        self, plays: Sequence[Play], draws: int, garrisons: Ints | None = None, tilt: float = 1
    ) -> Ends:
        """Where each play ends in each of so many draws, such as `SOME` or `MANY`.

        `garrisons` may have a row for each play, with the enemies' armies on every territory.
        A `tilt` above 1 favours the player, and one below 1 the defenders.
        """
        steps = [_steps(play) for play in plays]
        lengths = np.array([len(some) for some in steps])
        flat = np.fromiter(chain.from_iterable(chain.from_iterable(steps)), _SMALL).reshape(-1, 5)
        _, target, manner, share, extra = flat.T
        territories, places = np.unique(flat[:, :2], return_inverse=True)
        play_of = np.arange(len(plays)).repeat(lengths)
        rows = places.reshape(-1, 2) + (play_of * len(territories))[:, None]
        luck = _luck(draws, len(self._start), tilt)[_streams(target, manner, rows[:, 1])]
        dice, fewest = self._dice_of[target, manner], self._most_dice[target]
        reserves = np.array([play.reserve for play in plays], _SMALL)[play_of] * (manner == WARY)

        states = np.empty((len(plays), len(territories), draws), _SMALL)
        states[:] = self._start[territories, None]
        if garrisons is not None:
            is_enemy = self._start[territories] <= 0
            states[:, is_enemy] = -garrisons[:, territories[is_enemy], None]
        flat_states = states.reshape(-1, draws)
        # Every play makes its first step together, then its second, and so on.
        numbers = np.arange(len(flat)) - (lengths.cumsum() - lengths).repeat(lengths)
        in_turn = np.split(numbers.argsort(kind="stable"), np.bincount(numbers).cumsum()[:-1])
        for now in in_turn:
            sources, targets = rows[now].T
            attackers, defenders = flat_states[sources], flat_states[targets]
            fighting = attackers - reserves[now, None]
            lost, killed = self._battles.fought(dice[now], fighting, defenders, luck[now])
            attackers -= lost
            defenders += killed
            moved = attackers * share[now, None]
            moved //= ALL_PARTS
            moved += extra[now, None]
            np.minimum(np.maximum(moved, fewest[now, None], out=moved), attackers - 1, out=moved)
            moved *= (defenders == 0) & (attackers > 1)
            flat_states[sources] = attackers - moved
            flat_states[targets] = defenders + moved
            if (placing := now[manner[now] == _PLACE]).size:
                held = flat_states[rows[placing, 1]]
                flat_states[rows[placing, 1]] = held + extra[placing, None] * (held > 0)
        return Ends(territories, states)


def lefts_after(field: Field, play: Play, index: int) -> Ints:
    """The attackers left in each of many draws in which the order of this number conquers."""
    source, target = play.orders[index][:2]
    whole = play.until(index + 1)
    parts = [whole._replace(orders=whole.orders[:-1]), whole]
    territories, (before, after) = Draws(field).ends(parts, MANY)
    source, target = territories.searchsorted([source, target])
    lefts: Ints = (after[source] + after[target])[(before[target] <= 0) & (after[target] > 0)]
    return lefts


def _steps(play: Play) -> Sequence[tuple[int, ...]]:
    """The orders, with each placing as a step from a territory to itself."""
    steps: list[tuple[int, ...]] = list(play.orders)
    for index, placed in [*(kill[1:] for kill in reversed(play.kills)), (0, play.placed)]:
        steps[index:index] = [(at, at, _PLACE, 0, armies) for at, armies in placed]
    return steps


def _streams(target: Ints, manner: Ints, row: Ints) -> Ints:
    """Luck goes with the target, and with how often the play has attacked it before.

    So a play keeps its luck when its route changes, or when a helper softens a target first.
    """
    keys = row * 2 + (manner >= SOFTEN)
    ranked = keys.argsort(kind="stable")
    times = np.empty_like(keys)
    times[ranked] = np.arange(len(keys)) - keys[ranked].searchsorted(keys[ranked])
    streams: Ints = (target * 2 + (manner >= SOFTEN)) * _TIMES + times % _TIMES
    return streams


@cache
def _luck(draws: int, territories: int, tilt: float) -> Ints:
    """A row for each stream: every level of luck about equally often, in an order of its own."""
    streams = np.arange(territories * 2 * _TIMES)
    # The first attack on each territory matters most, so those get the lattice's first strides.
    powers = streams // (2 * _TIMES) + territories * (streams % (2 * _TIMES))
    strides = np.array([pow(_STRIDES[draws], int(power), draws) for power in powers])
    shifts = (streams + 1) ** 2 * 31 % draws
    ranks = (np.arange(draws) * strides[:, None] + shifts[:, None]) % draws
    luck: Ints = (((ranks + 0.5) / draws) ** tilt * LEVELS).astype(_SMALL)
    return luck
