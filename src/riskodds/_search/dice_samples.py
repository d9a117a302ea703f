"""Playing many turn plans on many samples of the dice, all in one batch of array operations.

In one sample, the battle for Peru is equally lucky in every plan. So plans differ only by their
merits, and a few dozen samples can rank them.

Armies are *signed* here: 5 is five of the player's, and -5 is five defenders.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from .._board.cards import most_armies
from .._board.territories import held_by
from .._combat.quick import LEVELS, QuickBattles
from .._dice.roll import Ints
from .attack_lists import BREAK_OFF, SOFTEN, Manner
from .battlefield import Battlefield, dice_for
from .turn_plans import WHOLE_SHARE, PlannedOrder, TurnPlan

SAMPLES_7, SAMPLES_13, SAMPLES_23, SAMPLES_127 = 7, 13, 23, 127
FEW_SAMPLES, MANY_SAMPLES, MOST_SAMPLES = 61, 509, 2039
_LATTICE_STRIDES = {1: 1, 7: 3, 13: 7, 23: 10, 61: 17, 127: 29, 509: 63, 2039: 653}
"""The numbers of samples that may be asked for. Each is a prime, with the stride of a Korobov
lattice, which spreads luck more evenly than chance would."""

_INT = np.int32
"""Most of the time goes in moving numbers through memory, so they are kept short."""
_ATTACKS_WITH_OWN_LUCK = 3
"""So many attacks on one target each have luck of their own, and so many that soften it."""
_STREAMS_FOR_A_TERRITORY = 2 * _ATTACKS_WITH_OWN_LUCK
_PLACING = len(Manner)
"""Stands in for the manner, in a step that places armies."""


class Endings(NamedTuple):
    """`armies[plan, row, sample]` are the signed armies on `territories[row]` at the end.

    No plan touches any other territory.
    """

    territories: Ints
    armies: Ints

    def rows_of(self, territories: Sequence[int]) -> Ints:
        return self.territories.searchsorted(territories)


class _Steps(NamedTuple):
    """The orders and placings of all the plans, end to end. Each array has one item for a step.

    The rows are those of the table of armies, which has one for each plan and territory. After a
    conquest, a `share` of the survivors moves in, plus `extra`, but never under `fewest_in`. A
    placing goes from a territory to itself, and has its armies in `extra`. The `reserve` sits out a
    battle that may be broken off. `dice` picks the table of battles, and `luck` has a row for each
    step, which says how well its battle goes in each sample.
    """

    source_row: Ints
    target_row: Ints
    is_placing: Ints
    share: Ints
    extra: Ints
    reserve: Ints
    dice: Ints
    fewest_in: Ints
    luck: Ints


class DiceSamples:
    """Plays plans on one battlefield, whose enemies may be given up to `largest_garrison`."""

    def __init__(self, battlefield: Battlefield, largest_garrison: int = 0) -> None:
        """Build the tables of battles for each kind of dice and manner that a plan could use.

        They are built once, so that the search can then play thousands of plans by looking battles
        up. A guard gives a `largest_garrison`, since it will try more defenders than stand there
        now.
        """
        position = battlefield.position
        self._start = -np.array(position.armies_at, _INT)
        self._start[held_by(position, battlefield.player)] *= -1

        manners = [*battlefield.manners, SOFTEN]
        if battlefield.allows_breaking_off:
            manners.append(BREAK_OFF)
        distinct_rules = list(dict.fromkeys(battlefield.rules.values()))
        all_dice = [dice_for(rules, manner) for rules in distinct_rules for manner in manners]
        largest_garrison = max([largest_garrison, *battlefield.enemies.values()])
        self._battles = QuickBattles(all_dice, _largest_stack(battlefield), largest_garrison)

        # By target and manner, the index in `all_dice`. One past the end means no battle.
        self._dice_index = np.full((len(self._start), _PLACING + 1), len(all_dice), _INT)
        enemies = np.array(list(battlefield.enemies), int)
        rules_index = [distinct_rules.index(rules) for rules in battlefield.rules.values()]
        first_index = len(manners) * np.array(rules_index, int)
        for offset, manner in enumerate(manners):
            self._dice_index[enemies, manner] = first_index + offset
        self._fewest_in = np.ones(len(self._start), _INT)
        self._fewest_in[enemies] = list(battlefield.attack_dice.values())

    def endings(
        self,
        plans: Sequence[TurnPlan],
        samples: int,
        garrisons: Ints | None = None,
        tilt: float = 1,
    ) -> Endings:
        """Return the armies that each plan leaves, in each of so many samples of the dice.

        This is how the search compares plans quickly. `garrisons` may have a row for each plan,
        with the enemies' armies on every territory. A `tilt` above 1 favours the player, and one
        below 1 the defenders, which shows endings that are too rare to turn up otherwise.
        """
        steps_by_plan = [_steps_of(plan) for plan in plans]
        territories, steps = self._as_arrays(plans, steps_by_plan, samples, tilt)
        armies = np.empty((len(plans), len(territories), samples), _INT)
        armies[:] = self._start[territories, None]
        if garrisons is not None:
            is_enemy = self._start[territories] <= 0
            armies[:, is_enemy] = -garrisons[:, territories[is_enemy], None]
        table = armies.reshape(-1, samples)
        for batch in _batches([len(own_steps) for own_steps in steps_by_plan]):
            self._attack(table, steps, batch)
            _place(table, steps, batch[steps.is_placing[batch]])
        return Endings(territories, armies)

    def _as_arrays(
        self,
        plans: Sequence[TurnPlan],
        steps_by_plan: Sequence[Sequence[tuple[int, ...]]],
        samples: int,
        tilt: float,
    ) -> tuple[Ints, _Steps]:
        """Return the territories that the plans touch, and all their orders and placings as arrays.

        In this form NumPy can play one step of every plan, in every sample, in one operation. That
        is what lets the search try thousands of plans. Each step is also given its luck in each
        sample, which a `tilt` above 1 bends towards the player, and one below 1 towards the
        defenders.
        """
        numbers = chain.from_iterable(chain.from_iterable(steps_by_plan))
        flat = np.fromiter(numbers, _INT).reshape(-1, len(PlannedOrder._fields))
        # A `share` of the survivors moves in after a conquest, plus a fixed `extra` number.
        _, target, manner, share, extra = flat.T
        plan_index = np.arange(len(plans)).repeat([len(steps) for steps in steps_by_plan])
        # The table of armies has a row for each plan and each territory that any plan touches.
        territories, places = np.unique(flat[:, :2], return_inverse=True)
        source_row, target_row = places.reshape(-1, 2).T + plan_index * len(territories)
        # An attack that breaks off keeps its plan's reserve out of the battle.
        reserves = np.array([plan.reserve for plan in plans], _INT)
        # Attacks on one target get the same stream of luck in every plan, so plans compare fairly.
        streams = _luck_streams(target, manner, target_row)
        return territories, _Steps(
            source_row=source_row,
            target_row=target_row,
            is_placing=manner == _PLACING,
            share=share,
            extra=extra,
            reserve=np.where(manner == BREAK_OFF, reserves[plan_index], 0),
            dice=self._dice_index[target, manner],
            fewest_in=self._fewest_in[target],
            luck=_luck(samples, len(self._start), tilt)[streams],
        )

    def _attack(self, table: Ints, steps: _Steps, batch: Ints) -> None:
        """Fight a batch of steps and move in, changing the `table` of armies.

        This plays one order of every plan, in every sample, as the search compares them. The table
        has signed armies, with a column for each sample. A placing has no dice, so it changes
        nothing here. It is the search's hottest code, which is why it works in place.
        """
        source_rows, target_rows = steps.source_row[batch], steps.target_row[batch]
        attackers, defenders = table[source_rows], table[target_rows]
        fighting = attackers - steps.reserve[batch, None]
        lost, killed = self._battles.fought(
            steps.dice[batch], fighting, defenders, steps.luck[batch]
        )
        attackers -= lost
        defenders += killed

        moved = attackers * steps.share[batch, None]
        moved //= WHOLE_SHARE
        moved += steps.extra[batch, None]
        np.maximum(moved, steps.fewest_in[batch, None], out=moved)
        np.minimum(moved, attackers - 1, out=moved)
        is_conquest = (defenders == 0) & (attackers > 1)
        moved *= is_conquest
        table[source_rows] = attackers - moved
        table[target_rows] = defenders + moved


def sampled_attackers_left(battlefield: Battlefield, plan: TurnPlan, index: int) -> Ints:
    """Return the attackers left in each of many samples in which the order `index` conquers.

    They show which rows of that order's table for moving in a player is likely to need.
    """
    order = plan.orders[index]
    with_order = plan.before(index + 1)
    without_order = with_order._replace(orders=with_order.orders[:-1])
    endings = DiceSamples(battlefield).endings([without_order, with_order], MANY_SAMPLES)
    before, after = endings.armies
    source, target = endings.rows_of([order.source, order.target])
    has_conquered = (before[target] <= 0) & (after[target] > 0)
    attackers_left: Ints = (after[source] + after[target])[has_conquered]
    return attackers_left


def _largest_stack(battlefield: Battlefield) -> int:
    """Return a ceiling on any stack, with all the new armies and all that kills could bring.

    The tables of battles must be built that large.
    """
    position = battlefield.position
    traded = most_armies(position.hands, position.game) if battlefield.card_holders else 0
    return max(battlefield.stacks.values(), default=0) + battlefield.new_armies + traded


def _steps_of(plan: TurnPlan) -> Sequence[tuple[int, ...]]:
    """Return the plan's orders, with each placing among them in the shape of an order.

    With one shape for both, all the steps of many plans fit in one array.
    """
    steps: list[tuple[int, ...]] = list(plan.orders)
    for index, placed in reversed(plan.placings.items()):
        steps[index:index] = [(own, own, _PLACING, 0, armies) for own, armies in placed]
    return steps


def _batches(plan_lengths: Sequence[int]) -> Iterator[Ints]:
    """Yield the indexes of every plan's first step, then of every second step, and so on.

    A plan's steps must be played in turn, but different plans can be played side by side.
    """
    lengths = np.array(plan_lengths)
    first_steps = lengths.cumsum() - lengths
    for number in range(max(plan_lengths, default=0)):
        yield first_steps[lengths > number] + number


def _place(table: Ints, steps: _Steps, placings: Ints) -> None:
    """Add each placing's armies to the `table`, in the samples where its territory is held.

    This plays the steps that place new armies, or a kill's trade, when plans are run on samples of
    the dice. The table has signed armies, so a territory is held where it is above 0.
    """
    if placings.size:
        rows = steps.target_row[placings]
        standing = table[rows]
        table[rows] = np.where(standing > 0, standing + steps.extra[placings, None], standing)


def _luck_streams(target: Ints, manner: Ints, target_row: Ints) -> Ints:
    """Return, for each step, the number of the stream of luck that decides its battle.

    The stream goes by the target, and by how many like attacks on it came before in the same plan.
    So a battle is as lucky when the route changes, or when a helper softens the target first, and
    plans differ only by their merits.
    """
    cannot_conquer = manner >= SOFTEN
    kinds = target_row * 2 + cannot_conquer
    by_kind = kinds.argsort(kind="stable")
    first_of_its_kind = kinds[by_kind].searchsorted(kinds[by_kind])
    earlier_alike = np.empty_like(kinds)
    earlier_alike[by_kind] = np.arange(len(kinds)) - first_of_its_kind
    first_stream = (target * 2 + cannot_conquer) * _ATTACKS_WITH_OWN_LUCK
    streams: Ints = first_stream + earlier_alike % _ATTACKS_WITH_OWN_LUCK
    return streams


@cache
def _luck(samples: int, territories: int, tilt: float) -> Ints:
    """Return how lucky each stream is in each sample, as a level at which to read a battle's table.

    A stream has good and bad luck about equally often, in an order of its own. That is more even
    than real dice, so a few dozen samples can rank plans. A `tilt` bends all of it one way.
    """
    streams = np.arange(territories * _STREAMS_FOR_A_TERRITORY)
    territory, attack_number = np.divmod(streams, _STREAMS_FOR_A_TERRITORY)
    # The first attack on each territory matters most, so those get the lattice's first strides.
    powers = territory + territories * attack_number
    strides = np.array([pow(_LATTICE_STRIDES[samples], int(power), samples) for power in powers])
    # Any scramble will do. It keeps one sample from being the luckiest in every battle.
    shifts = (streams + 1) ** 2 * 31 % samples
    ranks = (np.arange(samples) * strides[:, None] + shifts[:, None]) % samples
    luck: Ints = (((ranks + 0.5) / samples) ** tilt * LEVELS).astype(_INT)
    return luck
