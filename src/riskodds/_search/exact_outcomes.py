"""Every way that some orders can have gone, kept small enough to work with.

An *outcome* is the signed armies on some territories, with a *weight*: its chance, and its losses
so far times that chance. After "Brazil (3) -> Peru (1)" the outcomes for (Brazil, Peru) are (1, 2),
(1, 1) and (1, -1).

Territories whose armies depend on each other form a *group*. Groups are joined only when an order
links them, since joining multiplies their outcomes. After each order, a group forgets all that no
later order reads, and outcomes that have become the same are merged.
"""

from collections.abc import Collection, Mapping, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from .._combat.engine import Battles, Mask
from .._dice.roll import Floats, Ints
from .attack_lists import BLITZ, BREAK_OFF, LEAST_STOP_AT
from .battlefield import Battlefield
from .turn_plans import PlannedOrder

CHANCE, LOSSES, CAN_FAIL = range(3)
"""The rows of a worth. A weight has the first two."""

POOL_COUNT = -1
"""It stands among the territories, and its armies go up by one for each conquest from a pool. It
starts low enough to be held, above 0, just when there have been enough."""

_MOST_OUTCOMES = 1_500_000
"""Over all the steps of one plan. It bounds time and memory, and keeps what is dropped tiny."""
_FEW_OUTCOMES, _FAINT_CHANCE = 3_000, 1e-17
"""Where a step makes more than a few outcomes, it drops those with less than this chance."""
_ARMIES_WITH_NO_FAINT_ENDING, _ARMIES_WITH_NO_FAINT_ENDING_IF_OPEN = 25, 200
"""In a battle of so few armies in all, no ending is too rare to have been kept."""
_ENDINGS_OF_ANY_BATTLE, _ENDINGS_FOR_A_ROOT = 500, 25
"""A large battle keeps about so many endings, plus so many times the root of its smaller side."""
_LARGEST_CODE = 2**62


class TooManyOutcomesError(Exception):
    """A plan can go in too many ways for its chance to be worked out."""


class TradePlaced(NamedTuple):
    """A trade's armies, placed on one territory, which is both `source` and `target`."""

    source: int
    target: int
    armies: int


Step = PlannedOrder | TradePlaced


class _Group(NamedTuple):
    """`armies` has a row for each of the `territories`. Both arrays have a column an outcome."""

    territories: list[int]
    armies: Ints
    weights: Floats

    def armies_on(self, territory: int) -> Ints:
        """Return the territory's row itself, so that changing it changes the group."""
        row: Ints = self.armies[self.territories.index(territory)]
        return row

    def only(self, outcomes: Mask | Ints) -> "_Group":
        return _Group(self.territories, self.armies[:, outcomes], self.weights[:, outcomes])

    def holds_all(self, territories: Collection[int]) -> Mask:
        """Return, for each outcome, whether the player holds all of these territories."""
        rows = [self.territories.index(territory) for territory in territories]
        return np.asarray((self.armies[rows] > 0).all(axis=0))


class ExactOutcomes:
    """The outcomes of the steps carried out so far, from the signed armies at the `start`.

    `worths` are those of the territories that must be held. `won` is the weight of the outcomes
    that have met the goal and stopped, and `can_fail` says whether any outcome has been dropped.
    """

    def __init__(
        self,
        battlefield: Battlefield,
        start: Mapping[int, int],
        worths: Mapping[int, Floats],
        stack_limit: int,
        pool: Collection[int] = (),
    ) -> None:
        """Get ready to follow a plan's orders from the signed armies at the `start`.

        Following every way that they can go gives the plan's exact chance. `worths` are those of
        the territories that must be held, and no stack can reach `stack_limit`. Conquests from the
        `pool` are counted, for a goal of any so many territories.
        """
        self._pool = pool
        self._battlefield = battlefield
        self._start = start
        self._worths = worths
        self._stack_limit = stack_limit
        self._outcomes_allowed = _MOST_OUTCOMES
        self._groups: list[_Group] = []
        self.won = np.zeros(2)
        self.can_fail = False

    def weight_going_on(self) -> Floats:
        """Return the weight of the outcomes that have neither stopped nor been dropped."""
        totals = (group.weights.sum(axis=1) for group in self._groups)
        return reduce(weight_of_both, totals, np.array([1.0, 0]))

    def is_any_going_on(self) -> bool:
        """Return whether there is any such outcome, however faint."""
        return all(group.weights.size for group in self._groups)

    def carry_out(self, step: Step, stop_at: int) -> None:
        """Apply one order, or one placing of a trade, to each outcome in which it can be made.

        Doing this for each step in turn follows every way that a plan can go, which gives its exact
        chance. `stop_at` is the size at which the plan's stacks break off.
        """
        touched = [step.source, step.target]
        if step.target in self._pool:
            touched.append(POOL_COUNT)
        group = self._take_out_group_with(touched)
        if isinstance(step, TradePlaced):
            standing = group.armies_on(step.target)
            standing[standing > 0] += step.armies
        else:
            group = self._after_order(group, step, stop_at)
        self._groups.append(group)

    def count_as_won(self, territories: Collection[int]) -> None:
        """Stop the outcomes in which the player holds all of these, and add them to `won`.

        The goal is met in those, so the player would make no more of the plan's attacks.
        """
        group = self._take_out_group_with(territories)
        is_met = group.holds_all(territories)
        weight_in_group = group.weights[:, is_met].sum(axis=1)
        self.won = self.won + weight_of_both(self.weight_going_on(), weight_in_group)
        self._groups.append(group.only(~is_met))

    def forget_unread(self, territory: int, later: Sequence[Step]) -> None:
        """Forget all about the territory's group that no `later` step reads, and merge outcomes.

        Outcomes that differ only in armies that never fight again can be counted as one. Without
        this they would multiply with every order, and a long plan's exact chance would take too
        long.
        """
        group = self._take_out_group_with([territory])
        later_targets = {step.target for step in later if isinstance(step, PlannedOrder)}
        later_targets.add(POOL_COUNT)  # Like a target, it must keep its armies below 0.
        read_later = later_targets | {step.source for step in later}
        kept = [member for member in group.territories if member in read_later]
        for member in group.territories:
            if member in self._worths and member not in later_targets:
                group = self._where_held(group, member)
                if member not in read_later:
                    group = self._times_worth(group, member)
        for member in kept:
            if member not in later_targets:
                # It only attacks from now on, and an enemy's land can no more do so than one army.
                armies = group.armies_on(member)
                np.maximum(armies, 1, out=armies)
            self._forget_an_idle_stack(group, member, later, kept)
        self._groups.append(_merged(group, kept))

    def _forget_an_idle_stack(
        self, group: _Group, source: int, later: Sequence[Step], kept: Collection[int]
    ) -> None:
        """Put one army on `source` wherever its targets are all taken, since its size is moot.

        Outcomes that differed only in that stack can then be merged, which keeps a plan's exact
        chance quick. `later` are the steps still to come, and `kept` the group's territories that
        they read. A stack whose size still matters to its worth is left alone.
        """
        orders = (step for step in later if isinstance(step, PlannedOrder))
        targets = [order.target for order in orders if order.source == source]
        one_army_will_do = source not in self._worths or self._worths[source][CHANCE, 1] == 1
        if one_army_will_do and all(target in kept for target in targets):
            group.armies_on(source)[group.holds_all([source, *targets])] = 1

    def _after_order(self, group: _Group, order: PlannedOrder, stop_at: int) -> _Group:
        """Return the group once the order is fought where it can be, and skipped elsewhere.

        It carries a plan's exact chance one order forwards. The order is skipped in an outcome
        whose target is taken already, or whose source has too few armies: one, or `stop_at` if the
        attack breaks off.
        """
        breaks_off = order.manner is BREAK_OFF
        too_few = stop_at if breaks_off else 1
        fights = (group.armies_on(order.source) > too_few) & (group.armies_on(order.target) <= 0)
        if not fights.any():
            return group
        reserve = stop_at - LEAST_STOP_AT if breaks_off else 0
        skipped = group.only(~fights)
        fought = self._after_battle(group.only(fights), order, reserve)
        armies = np.hstack([skipped.armies, fought.armies])
        return _Group(group.territories, armies, np.hstack([skipped.weights, fought.weights]))

    def _after_battle(self, group: _Group, order: PlannedOrder, reserve: int) -> _Group:
        """Return the outcomes after the order's battle and move in: one for each way it can end.

        This is the step that carries a plan's exact chance forwards. The `reserve` are armies that
        sit out a battle which may be broken off.
        """
        attackers = group.armies_on(order.source) - reserve
        defenders = -group.armies_on(order.target)
        self._spend(len(attackers) * _likely_endings(attackers, defenders))
        garrison = self._battlefield.enemies[order.target]
        battles = self._battlefield.battles(order.target, order.manner, self._stack_limit, garrison)
        if may_have_dropped_a_defeat(battles, order, int(attackers.max()), int(defenders.max())):
            self.can_fail = True
        # Many outcomes have the same battle, which is worked out only once.
        examples, battle_of = _distinct_columns(np.array([attackers, defenders]))
        attackers_left, defenders_left, chances = battles.endings(
            attackers[examples], defenders[examples]
        )
        chances = chances[battle_of]
        outcome, ending = self._worth_keeping(chances, group.weights[CHANCE]).nonzero()

        after = group.only(outcome)
        left, holding = attackers_left[ending] + reserve, defenders_left[ending]
        weights = after.weights * chances[outcome, ending]
        weights[LOSSES] += weights[CHANCE] * (after.armies_on(order.source) - left)
        moved = order.legal_move_in(left, self._battlefield.attack_dice[order.target])
        moved[holding > 0] = 0
        after.armies_on(order.source)[:] = left - moved
        after.armies_on(order.target)[:] = moved - holding
        if order.target in self._pool:
            after.armies_on(POOL_COUNT)[holding == 0] += 1
        return after._replace(weights=weights)

    def _worth_keeping(self, ending_chances: Floats, outcome_chances: Floats) -> Mask:
        """Return which endings of a battle to follow, by outcome and ending.

        Those are all that can happen. If there are very many, the ones too rare to change any digit
        are dropped, and the plan is then no longer called certain.
        """
        is_possible = ending_chances > 0
        if is_possible.size <= _FEW_OUTCOMES:
            return is_possible
        is_faint = is_possible & (ending_chances * outcome_chances[:, None] < _FAINT_CHANCE)
        self.can_fail |= bool(is_faint.any())
        return is_possible & ~is_faint

    def _where_held(self, group: _Group, territory: int) -> _Group:
        """Return the group less the outcomes that lack `territory`, which have failed.

        It is called for a territory that the goal needs, once no attack on it is left.
        """
        is_held = group.armies_on(territory) > 0
        if is_held.all():
            return group
        self.can_fail = True
        return group.only(is_held)

    def _times_worth(self, group: _Group, territory: int) -> _Group:
        """Return the group with its weights including all that is still done from `territory`.

        This joins the orders that were followed forwards to those that were worked out backwards.
        """
        worth = self._worths[territory][:, group.armies_on(territory)]
        self.can_fail |= bool(worth[CAN_FAIL].any())
        return group._replace(weights=weight_of_both(group.weights, worth))

    def _take_out_group_with(self, territories: Collection[int]) -> _Group:
        """Return one group that has all of these, joined from several if need be.

        An order makes its source and its target depend on each other, so they must share a group
        before it can be carried out. A territory that is in no group yet joins with its starting
        armies. The group is no longer among the groups, so the caller must put it back.
        """
        parts: list[_Group] = []
        others: list[_Group] = []
        untouched = dict.fromkeys(territories)
        for group in self._groups:
            members = [member for member in group.territories if member in territories]
            (parts if members else others).append(group)
            for member in members:
                del untouched[member]
        self._groups = others
        if untouched or not parts:
            armies = np.array([self._start[territory] for territory in untouched], np.int64)
            parts.append(_Group(list(untouched), armies[:, None], np.array([[1.0], [0]])))
        return reduce(self._joined, parts)

    def _joined(self, first: _Group, second: _Group) -> _Group:
        """Return a group with an outcome for each pair of theirs.

        It is needed when an order links territories whose armies were independent until then.
        """
        counts = first.weights.shape[1], second.weights.shape[1]
        self._spend(counts[0] * counts[1])
        from_first, from_second = np.indices(counts).reshape(2, -1)
        first, second = first.only(from_first), second.only(from_second)
        return _Group(
            first.territories + second.territories,
            np.concatenate([first.armies, second.armies]),
            weight_of_both(first.weights, second.weights),
        )

    def _spend(self, outcomes: int) -> None:
        """Count so many outcomes against the allowance, before they are made.

        A plan that can go in too many ways is given up at once, and does not use up time and
        memory.
        """
        self._outcomes_allowed -= outcomes
        if self._outcomes_allowed < 0:
            raise TooManyOutcomesError


def weight_of_both(first: Floats, second: Floats) -> Floats:
    """Return the weight of two independent things happening: chances multiply, and losses add.

    A weight is a chance, and the losses times that chance. This is how separate parts of a plan are
    combined into its exact chance and its mean losses.
    """
    chance = first[CHANCE] * second[CHANCE]
    losses = first[CHANCE] * second[LOSSES] + first[LOSSES] * second[CHANCE]
    return np.array([chance, losses])


def may_have_dropped_a_defeat(
    battles: Battles, order: PlannedOrder, attackers: int, defenders: int
) -> bool:
    """Return whether a battle may have a bad ending so rare that its table left it out.

    If so, the plan must not be called certain. A blitz has no rare endings.
    """
    # `counts[0]` is how many of a roll's throws cost the attacker nothing.
    attacker_never_loses = all(roll.counts[0] == roll.throws for roll in battles.plane.all_rolls)
    if order.manner is BLITZ or not defenders or attacker_never_loses:
        return False
    if battles.plane.is_open:
        return attackers + defenders > _ARMIES_WITH_NO_FAINT_ENDING_IF_OPEN
    return attackers + defenders > _ARMIES_WITH_NO_FAINT_ENDING


def _likely_endings(attackers: Ints, defenders: Ints) -> int:
    """Return about how many endings these battles have between them.

    It lets the work be counted against the allowance before it is done.
    """
    every_ending = int(attackers.max() + defenders.max())
    # In a large battle, all but some twenty standard deviations of them are left out.
    smaller_side = min(attackers.max(), defenders.max())
    of_one_battle = _ENDINGS_OF_ANY_BATTLE + round(_ENDINGS_FOR_A_ROOT * smaller_side**0.5)
    spread_of_starts = int(np.ptp(attackers) + np.ptp(defenders))
    return int(min(every_ending, spread_of_starts + of_one_battle))


def _merged(group: _Group, territories: list[int]) -> _Group:
    """Return the group with only these territories, adding up the outcomes that then agree.

    Fewer outcomes keep a plan's exact chance quick, and merging loses nothing that is still needed.
    """
    armies = group.armies[[group.territories.index(territory) for territory in territories]]
    examples, kind_of = _distinct_columns(armies)
    weights = [np.bincount(kind_of, row, len(examples)) for row in group.weights]
    return _Group(territories, armies[:, examples], np.array(weights, float))


def _distinct_columns(table: Ints) -> tuple[Ints, Ints]:
    """Return the index of one column of each kind, and the kind of every column.

    It finds the outcomes that have the same armies, so that they can be merged or share a battle.
    `np.unique` can do this along an axis, but is many times slower than with one code a column.
    """
    codes, code_limit = _column_codes(table)
    if code_limit > 16 * len(codes) + 1_000:
        _, examples, kind_of = np.unique(codes, return_index=True, return_inverse=True)
        return examples, kind_of
    # So few codes are quicker to tick off than to sort.
    example_of_code = np.full(code_limit, -1)
    example_of_code[codes] = np.arange(len(codes))
    is_seen = example_of_code >= 0
    kind_of_code = is_seen.cumsum() - 1
    return example_of_code[is_seen], kind_of_code[codes]


def _column_codes(table: Ints) -> tuple[Ints, int]:
    """Return a number for each column, whose digits are its items, and a limit on those numbers.

    Equal columns get equal numbers, so outcomes with the same armies are found by one comparison.
    """
    codes, code_limit = np.zeros(table.shape[1], np.int64), 1
    if not table.size:
        return codes, code_limit
    for row in table:
        lowest = int(row.min())
        base = int(row.max()) - lowest + 1
        if code_limit * base > _LARGEST_CODE:  # Renumber them from 0, to make room.
            codes = np.unique(codes, return_inverse=True)[1].astype(np.int64)
            code_limit = len(codes)
        codes = codes * base + (row - lowest)
        code_limit *= base
    return codes, code_limit
